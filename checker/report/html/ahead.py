"""Gets ready to draw the page while the claims are still being judged.

Importing matplotlib and compiling the templates is a third of a small verify. A second process does both
meanwhile, and then draws the page. Without that process, or if it fails, the page is drawn in this one.
"""

import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from checker.results import Results

_helper: "Connection | None" = None


def start() -> None:
    """Call it before any large import: a fork is safe only until a library such as NumPy starts threads."""
    global _helper
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if cores < 2 or "numpy" in sys.modules:
        return
    import multiprocessing

    ours, theirs = multiprocessing.Pipe()
    with theirs, suppress(OSError):
        multiprocessing.get_context("fork").Process(target=_serve, args=(theirs, ours), daemon=True).start()
        _helper = ours


def prepare() -> None:
    """Do the slow part in this process, unless the second one does. For a caller that is waiting anyway."""
    if _helper is None:
        import_module("checker.report.html.page").templates()


def render(results: "Results") -> str:
    global _helper
    helper, _helper = _helper, None
    if helper is not None:
        with helper, suppress(EOFError, OSError):
            helper.send(results)
            return str(helper.recv())
    from checker.report.html import page

    return page.render(results)


def _serve(connection: "Connection", parents_end: "Connection") -> None:
    parents_end.close()  # so that this process sees the pipe end if its parent is killed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C, and then ends this process
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(Exception):  # the parent then draws the page itself, and shows any error once
        from checker.report.html import page

        page.templates()
        connection.send(page.render(connection.recv()))
