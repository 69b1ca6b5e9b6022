"""Signals, crashes and full disks, with real processes."""

import os
import random
import re
import resource
import signal
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.project import COMMAND, FUNCTION, PRINT, PYTHON, SCRIPT, eventually

NOISE = "[print('x' * 99_999) for _ in range(1000)]; __import__('time').sleep(0.5)"
# The marks are outside the project, where a file's absence is no input.
HANG = (
    "import os, subprocess; open('model.pt', 'w').write(str(seed)); "
    "seed == 3 and not os.path.exists('../go') and "
    "subprocess.run(['sh', '-c', ': > .hanging; sleep 600'], start_new_session=True)\n"
)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda sent: sent.name)
@pytest.mark.parametrize("experiment", [PYTHON, COMMAND], ids=["python", "command"])
def test_no_process_survives_a_signal_and_the_next_verify_resumes(project, experiment, sent):
    source = (
        SCRIPT + HANG + PRINT
        if experiment is COMMAND
        else FUNCTION.replace("    return", f"    {HANG}    return")
    )
    project.write("train.py", source)
    project.study("y > -1", experiment=experiment)
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 - CI may ignore it
    process = project.start("verify", ".", "--jobs", 1, start_new_session=True, preexec_fn=default)
    eventually((project.root / ".hanging").exists)
    os.killpg(process.pid, sent)
    process.communicate(timeout=30)
    assert process.returncode == (-sent if sent == signal.SIGKILL else 130)
    eventually(lambda: not project.processes())
    project.write("../go", "")
    found = project.verify()
    assert (found.exit_code, found.runs.cached, found.runs.executed) == (0, 2, 1)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("ctypes.string_at(0)", "Segmentation fault"),
        ("os.kill(os.getpid(), 9)", "lack of memory"),
        ("os._exit(0)", "exited with status 0"),
        ("os.kill(os.getppid(), 9); time.sleep(600)", "worker process was killed"),
        ("time.sleep(600)", "timed out after 2 s"),
        ("ctypes.PyDLL(None).sleep(600)", "timed out after 2 s"),
    ],
)
def test_only_the_run_that_breaks_its_worker_fails(project, fault, message):
    source = FUNCTION.replace("    return", f"    if (seed, x) == (2, 1): {fault}\n    return")
    project.write("train.py", "import ctypes, os, time" + source)
    project.study("y(x=1) > 0", "y(x=2) > 0", experiment=PYTHON | {"timeout": 2})
    assert project.cli("verify", ".")[0] == 3
    found = project.results()
    assert ([claim["status"] for claim in found["claims"]], found["runs"]["failed"]) == (["error", "pass"], 1)
    assert message in found["claims"][0]["reason"]
    assert not project.processes()


@pytest.mark.parametrize(
    ("experiment", "source"),
    [
        (PYTHON, "def run(seed, x):\n    NOISE\n    return {'y': 1}"),
        (COMMAND, "print('{\"y\": 1}')\nNOISE"),
        (COMMAND | {"capture": {"y": r"y=(\d)"}}, "print('y=1')\nNOISE"),
    ],
    ids=["python", "json", "capture"],
)
def test_a_run_may_print_100_mb(project, experiment, source):
    project.write("train.py", source.replace("NOISE", NOISE))
    project.study("always(y == 1)", experiment=experiment | {"parallel": False}, seeds=2)
    process, peaks = project.start("verify", "."), {}
    while process.poll() is None:
        for child in project.processes():
            with suppress(psutil.Error, OSError, TypeError, IndexError):
                if "reprocheck" not in Path(child.cmdline()[1]).name:
                    # The kernel's own high-water mark, so that a peak between two samples counts too.
                    status = Path(f"/proc/{child.pid}/status").read_text()
                    peaks[child.pid] = 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])
    assert process.returncode == 0, process.communicate()[0]
    assert len(peaks) >= 3, "the server, the supervisor and the run should all have been measured"
    assert max(peaks.values()) < 100e6
    assert sum(file.stat().st_size for file in project.root.glob(".reprocheck/runs/*/*")) < 600_000


def test_a_function_may_start_dataloader_workers(project):
    project.write(
        "train.py",
        """
        from torch.utils.data import DataLoader

        def run(seed, x):
            return {"y": sum(DataLoader(range(10), num_workers=2, persistent_workers=True)).item()}
        """,
    )
    project.study("always(y == 45)")
    assert project.cli("verify", ".", "--jobs", 1)[0] == 0
    assert not project.processes()


def no_room_past(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_is_a_clear_error_and_spoils_no_report(project):
    project.write("train.py", FUNCTION)
    project.study()
    project.cli("verify", ".")
    before = {file: file.read_bytes() for file in project.root.glob("reports/*")}
    project.study("y(x=1) < y")
    code, output = project.cli("verify", ".", preexec_fn=no_room_past(5000))
    assert (code, "Cannot write reports/" in output) == (2, True)
    code, output = project.cli("verify", ".", "--fresh", preexec_fn=no_room_past(220))
    assert (code, "File too large" in output) == (2, True), output
    assert {file: file.read_bytes() for file in project.root.glob("reports/*")} == before
    assert project.claim().status == "fail"


def test_fifty_kills_end_like_an_undisturbed_run(project):
    slow = "    print(seed, x, file=open('.started', 'a')); __import__('time').sleep(0.02)\n    return"
    project.write("train.py", FUNCTION.replace("    return", slow))
    project.study(*(f"y(x={x / 100}) > y" for x in range(1, 31, 3)), seeds={"max": 80})
    project.cli("verify", ".", "--cache", ".undisturbed")
    expected, started = project.results(), project.root / ".started"
    started.write_text("")

    def stored():
        files = project.root.glob(".reprocheck/runs/*/*.json")
        return {file: file.stat().st_ino for file in files}

    chance, seen = random.Random(1), {}
    for _ in range(50):
        size, process = started.stat().st_size, project.start("verify", ".", "--jobs", 2)
        if chance.random() < 0.8:  # most kills should land among the runs, however slowly Python starts
            eventually(
                lambda size=size, process=process: started.stat().st_size > size or process.poll() is not None
            )
            time.sleep(chance.uniform(0, 0.06))
        else:
            time.sleep(chance.uniform(0, 0.5))
        process.send_signal(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]))
        process.communicate()
        assert seen.items() <= stored().items(), "a finished run was lost or done again"
        seen = stored()
    eventually(lambda: not project.processes())
    project.cli("verify", ".")
    found = project.results()
    assert found["claims"] == expected["claims"]
    assert found["runs"]["cached"] == len(seen) > 50
    repeats = sum(times - 1 for times in Counter(started.read_text().splitlines()).values())
    assert repeats <= 2 * 50, "a kill can cost only the runs in progress"


def test_a_timeout_ends_grandchildren_without_a_subreaper(project, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(
        "from checker.runs.process import seccomp\nseccomp.prctl = lambda *_: None"
    )
    project.write("train.sh", "(sleep 600 &); setsid sleep 600 & sleep 600")
    project.study(
        "y > 0", experiment={"command": "sh train.sh {seed}", "timeout": 0.5, "observe": False}, seeds=2
    )
    code, output = project.cli("verify", ".", env={"PYTHONPATH": str(tmp_path / "site")})
    assert (code, "timed out" in output) == (3, True)
    eventually(lambda: not project.processes(), seconds=5)
