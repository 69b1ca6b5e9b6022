"""Runs jobs on this machine, each slot through a supervisor process of its own."""

import json
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Protocol

from checker.runs.job import Job, Outcome, encode


@cache
def usable_cores() -> int:
    """joblib counts CPU affinity and a container's quota, as `os.cpu_count` does not."""
    from joblib import cpu_count

    return int(cpu_count())


class Pool(Protocol):
    def slots(self) -> int:
        """How many runs it can take at once."""

    def run(self, job: Job, slot: int) -> Outcome:
        """Blocks until the job ends. Called from one thread per slot."""

    def close(self) -> None:
        """Stop whatever is running, and leave no process behind."""


class Slot:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job, number: int, wanted: Callable[[], bool] = lambda: True) -> Outcome:
        job = replace(job, threads=min(job.threads or usable_cores(), usable_cores()))
        with self._lock:
            if self._closed:
                return Outcome(error="it was stopped")
            if self._process is None or self._process.poll() is not None:
                # A session of its own, so that Ctrl-C reaches only us, and it outlives us to clean up.
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-Xutf8", "-m", "checker.runs.process.supervisor"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                )
            process = self._process
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError):  # ValueError: a closed pipe, or half an answer
            process.stdin.write(encode(job, number))
            process.stdin.flush()
            waiting = select.poll()
            waiting.register(process.stdout)
            while wanted():
                if waiting.poll(500):
                    return Outcome(**json.loads(process.stdout.readline())[0])
        self._stop()
        return Outcome(error="its worker process was killed")

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process and process.stdin and process.stdout:
                with suppress(OSError):
                    process.stdin.close()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(10)
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                process.stdout.close()

    def close(self) -> None:
        self._closed = True
        self._stop()


class LocalPool:
    def __init__(self, size: int) -> None:
        self._slots = [Slot() for _ in range(size)]

    def slots(self) -> int:
        return len(self._slots)

    def run(self, job: Job, slot: int) -> Outcome:
        return self._slots[slot].run(job, slot)

    def close(self) -> None:
        closing = [threading.Thread(target=slot.close) for slot in self._slots]
        for thread in closing:
            thread.start()
        for thread in closing:
            thread.join()
