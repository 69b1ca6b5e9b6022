"""A process that starts runs, watches them, and sees that none of their processes outlives them.

It reads jobs from standard input. It runs no user code itself, so it can always react: when its input closes,
even because `verify` was killed, it stops everything below it.
"""

import ctypes
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from checker.base import limits
from checker.base.errors import UserError
from checker.base.outputs import RunError, as_outputs
from checker.base.project import Digests, walk
from checker.runs import printed
from checker.runs.job import Job, Outcome, encode
from checker.runs.journal import CHANGING, changed_since, note_writes
from checker.runs.watched import watched

THREAD_VARIABLES = [
    *(f"{name}_NUM_THREADS" for name in ("OMP", "MKL", "OPENBLAS", "NUMEXPR", "RAYON")),
    *("VECLIB_MAXIMUM_THREADS", "LOKY_MAX_CPU_COUNT", "POLARS_MAX_THREADS"),
]
DEFAULTS = {
    "PYTHONUNBUFFERED": "1",
    "MPLBACKEND": "agg",
    # glibc otherwise hands each freed tensor back to the kernel, and faults it in again at the next step.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
}
IMPORT_SECONDS = 60  # on top of `timeout`, since only a worker's first run pays for loading the libraries
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value, 0, 0, 0)


class Supervisor:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._out, self._dir = scratch / "out.json", scratch / "dir"
        self._stdout, self._stderr = scratch / "stdout", scratch / "stderr"
        self._child: subprocess.Popen[bytes] | None = None
        self._warm: object = None  # what the function worker was started for
        self._digests = Digests()
        self._clock = 0.0
        self._wake, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)

    def run(self, job: Job, slot: int) -> Outcome:
        outcome, start = Outcome(), time.time_ns()
        try:
            start = self._reset()
            supplied = {"out": str(self._out), "dir": str(self._dir), "slot": str(slot)}
            if job.kind == "command":
                outcome.outputs = as_outputs(self._command(job, supplied))
            else:
                outcome = self._function(job, supplied, start)
        except (RunError, OSError, ValueError) as error:
            outcome.error = str(error)
        finally:
            outcome.seconds = outcome.seconds or time.monotonic() - self._clock
            # A failed run may have left a library, or the GPU, in a state that fails the next one.
            if job.kind == "command" or outcome.error or sys.exception():
                self.stop()
            with suppress(OSError, UserError):  # at worst a rerun
                outcome.used |= self._changes(job, start)
        outcome.log = "".join(printed.tail(file) for file in (self._stdout, self._stderr) if file.exists())
        outcome.log = outcome.log[-limits.LOG_BYTES :].replace(f"{job.project}/", "")
        return outcome

    def _changes(self, job: Job, start: int) -> dict[str, str | None]:
        """Note the watched files that the run may have written, and return those that are no longer as before."""
        changes: dict[str, str | None] = {}
        written = {}
        for name, path in watched(job).items():
            if changed_since(path, job.since) and (now := self._digests.of(path)) != job.before.get(name):
                if changed_since(path, start):
                    written[path] = now
                if name in job.before:
                    changes[name] = CHANGING if path in written else now
        if job.kind == "python" and not self._out.exists():  # its worker did not live to note its own
            recent = (file for file in walk(Path(job.project)) if changed_since(file, start))
            written |= {file: self._digests.of(file) for file in recent}
        note_writes(job, written)
        return changes

    def _reset(self) -> int:
        """Clear the last run's files. Returns the time by the clock that stamps files, which lags ours."""
        self._clock = time.monotonic()
        if not self._dir.exists() or any(self._dir.iterdir()):
            shutil.rmtree(self._dir, ignore_errors=True)
            self._dir.mkdir(exist_ok=True)
        self._out.unlink(missing_ok=True)
        self._stderr.unlink(missing_ok=True)
        self._stdout.write_bytes(b"")
        return self._stdout.stat().st_ctime_ns

    def _environment(self, job: Job, supplied: dict[str, str]) -> dict[str, str]:
        # A fixed hash seed keeps the order of sets from one process to the next. `repeatable` must see past it.
        own = dict.fromkeys(THREAD_VARIABLES, str(job.threads)) | {
            "PYTHONHASHSEED": str(int(job.repeat)),
            "PYTHONUTF8": "1",
        }
        return own | job.environment(**supplied)

    def _start(
        self, arguments: list[str], job: Job, env: dict[str, str], **streams: Any
    ) -> "subprocess.Popen[bytes]":
        self.stop()
        try:
            self._child = subprocess.Popen(
                arguments,
                cwd=job.cwd,
                env=DEFAULTS | dict(os.environ) | env,
                preexec_fn=lambda: _prctl(PR_SET_PDEATHSIG, signal.SIGKILL),
                **streams,
            )
        except OSError as error:
            raise RunError(f"cannot start '{arguments[0]}': {error.strerror}") from error
        return self._child

    def _command(self, job: Job, supplied: dict[str, str]) -> Any:
        with self._stdout.open("ab") as stdout, self._stderr.open("ab") as stderr:
            streams = {
                "stdin": subprocess.DEVNULL,
                "stdout": stdout,
                "stderr": stdout if job.capture else stderr,
            }
            child = self._start(job.arguments(**supplied), job, self._environment(job, supplied), **streams)
        self._wait(child, job.timeout)
        if child.returncode:
            raise RunError(_ending(child.returncode))
        if self._out.exists():
            try:
                return json.loads(self._out.read_bytes())
            except ValueError as error:
                raise RunError(f"what it wrote to {{out}} is not JSON: {error}") from error
        return (
            printed.captured(self._stdout, job.capture) if job.capture else printed.last_object(self._stdout)
        )

    def _function(self, job: Job, supplied: dict[str, str], start: int) -> Outcome:
        env = self._environment(job, supplied)
        key = (job.folder, job.target, job.cwd, env)
        child = self._child
        warm = child is not None and child.poll() is None and self._warm == key
        if child is None or not warm:
            with self._stdout.open("ab") as log:
                arguments = [sys.executable, "-P", "-m", "checker.runs.process.worker", str(self._scratch)]
                child = self._start(
                    arguments, job, env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log
                )
            self._warm = key
        assert child.stdin and child.stdout
        child.stdin.write(encode(replace(job, before={}), start))
        child.stdin.flush()
        imported = self._wait(child, job.timeout and job.timeout + IMPORT_SECONDS * (not warm), child.stdout)
        if imported == b"i":
            self._clock = time.monotonic()
            self._wait(child, job.timeout, child.stdout)
        elif warm:  # some code can be imported only once in a process, such as code that defines absl flags
            self.stop()
            return self._function(job, supplied, self._reset())
        if not self._out.exists():
            raise RunError(_ending(child.wait()))
        outcome, reusable = json.loads(self._out.read_bytes())
        if not reusable:
            self.stop()
        return Outcome(**outcome)

    def _wait(
        self, child: "subprocess.Popen[bytes]", timeout: float | None, pipe: IO[bytes] | None = None
    ) -> bytes:
        """Until the child exits or sends a byte, which is returned."""
        pipes = [pipe.fileno()] if pipe else []
        while child.poll() is None:
            left = self._clock + timeout - time.monotonic() if timeout else 1.0
            if left <= 0:
                raise RunError(f"it timed out after {timeout:g} s")
            ready, _, _ = select.select([0, self._wake, *pipes], [], [], min(left, 0.25))
            if 0 in ready:
                raise SystemExit
            if pipes and pipes[0] in ready:
                return os.read(pipes[0], 1)
            if ready:
                os.read(self._wake, 4096)
            elif (
                sum(f.stat().st_size for f in (self._stdout, self._stderr) if f.exists())
                > limits.PRINTED_BYTES
            ):
                raise RunError(f"it printed more than the limit of {limits.PRINTED_BYTES:,} bytes")
        return b""

    def stop(self) -> None:
        """Kill every process below this one, including those that detached themselves."""
        if self._child:
            self._child.kill()
            with suppress(OSError), self._child:
                self._child = None
        with suppress(ChildProcessError):
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    import psutil  # most runs leave nothing behind

                    for process in psutil.Process().children(recursive=True):
                        with suppress(psutil.NoSuchProcess):
                            process.kill()


def _ending(code: int) -> str:
    if code >= 0:
        return f"it exited with status {code}"
    hint = ", perhaps for lack of memory" if code == -signal.SIGKILL else ""
    return f"it was killed by signal {-code} ({signal.strsignal(-code)}){hint}"


def main() -> None:
    _prctl(PR_SET_CHILD_SUBREAPER, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with TemporaryDirectory(prefix="reprocheck-", ignore_cleanup_errors=True) as scratch:
        supervisor = Supervisor(Path(scratch))
        try:
            with suppress(BrokenPipeError, json.JSONDecodeError):  # `verify` died in mid-sentence
                for line in sys.stdin.buffer:
                    job, slot = json.loads(line)
                    sys.stdout.buffer.write(encode(supervisor.run(Job(**job), slot)))
                    sys.stdout.buffer.flush()
        finally:
            supervisor.stop()
    os.killpg(0, signal.SIGKILL)  # where there is no subreaper, orphans are still in our group


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"A worker cannot make its temporary folder. Is the disk full? {error}")
