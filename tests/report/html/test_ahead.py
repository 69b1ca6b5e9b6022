"""Each test uses a new interpreter, since the second process starts only before NumPy is imported."""

import os
import signal
import subprocess
import sys

import pytest

from checker.report.html.page import render
from tests.project import ROOT
from tests.report.factory import every_form

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores"
)

SCRIPT = """
import multiprocessing, os, sys
from checker.report.html import ahead
ahead.start()
(helper,) = multiprocessing.active_children()
{meanwhile}
from tests.report.factory import every_form
print(ahead.render(every_form()), "matplotlib" in sys.modules, end="")
"""


def run(meanwhile):
    command = [sys.executable, "-Xutf8", "-c", SCRIPT.format(meanwhile=meanwhile)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=60)


@pytest.mark.parametrize(("meanwhile", "drawn_here"), [("ahead.prepare()", False), ("helper.kill()", True)])
def test_the_page_is_the_same_wherever_it_is_drawn(meanwhile, drawn_here):
    done = run(meanwhile)
    assert (done.stdout, done.stderr) == (f"{render(every_form())} {drawn_here}", "")


@pytest.mark.parametrize(
    ("meanwhile", "code"), [("sys.exit(2)", 2), ("os.kill(os.getpid(), 9)", -signal.SIGKILL)]
)
def test_the_second_process_ends_quietly_with_the_first(meanwhile, code):
    done = run(meanwhile)  # returns only once no process holds the output open
    assert (done.returncode, done.stdout, done.stderr) == (code, "", "")
