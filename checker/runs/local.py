"""Runs jobs on this machine."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Protocol

from checker.base import limits, placeholders
from checker.base.outputs import RunError
from checker.base.privacy import MASK, Scrubber
from checker.base.text import shorten
from checker.runs import gpus, locks, logged, revisions, unobserved
from checker.runs.inputs import Inputs
from checker.runs.job import Job, Outcome, Reply, Unwanted
from checker.runs.process import seccomp
from checker.runs.process.imports import READ_LATER
from checker.runs.servers import Server, Worker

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
IDLE_SERVERS = 6  # kept alive for later looks; one that has loaded torch takes about 300 MB
# Without /proc a server cannot tell that a library has made it unfit to fork, as Apple's frameworks may. So a
# run that fails there is tried once more, importing everything for itself.
CAN_CHECK_FORKS = sys.platform == "linux"
ERROR_CHARACTERS = 2000


@cache
def usable_cores() -> int:
    """joblib counts CPU affinity and a container's quota, as `os.cpu_count` does not."""
    from joblib import cpu_count

    return int(cpu_count())


class Pool(Protocol):
    def slots(self) -> int:
        """How many runs it can do at once."""

    def backlog(self) -> int:
        """How many more runs it takes than it can do at once. They wait there."""

    def gpus(self) -> int:
        """How many GPUs its runs may hold at once."""

    def run(self, job: Job, slot: int, wanted: Callable[[], bool]) -> Outcome:
        """Blocks until the job ends, or until soon after it is no longer wanted. One thread calls per slot."""

    def close(self) -> None:
        """Stop whatever is running, and leave no process behind."""


@dataclass
class Slot:
    server: Server | None = None
    worker: Worker | None = None
    in_use: threading.Lock = field(default_factory=threading.Lock)

    def clear(self) -> None:
        if self.worker:
            self.worker.close()
        self.server = self.worker = None


class LocalPool:
    def __init__(self, size: int, inputs: Inputs | None = None) -> None:
        self._size, self._inputs = size, inputs or Inputs()
        self._inherited = dict(os.environ)
        self._slots: dict[int, Slot] = {}
        self._servers: dict[object, Server] = {}  # with the most recently used last
        self._lock = threading.Lock()
        self._is_open = True

    def slots(self) -> int:
        return self._size

    def backlog(self) -> int:
        return 0

    def gpus(self) -> int:
        return len(gpus.allotted())

    def run(self, job: Job, slot: int, wanted: Callable[[], bool] = lambda: True) -> Outcome:
        def is_wanted() -> bool:
            return self._is_open and wanted()

        if job.threads != 1:
            job = replace(job, threads=min(job.threads or usable_cores(), usable_cores()))
        place = self._slots.setdefault(slot, Slot())
        with place.in_use, ExitStack() as held:
            try:
                if job.exclusive:
                    held.enter_context(locks.hold([job.worktree or job.project], 1, is_wanted))
                variables = {}
                if job.gpus:
                    variables["CUDA_VISIBLE_DEVICES"] = held.enter_context(gpus.lease(job.gpus, is_wanted))
                if job.kind == "command" and not (job.observe and seccomp.MACHINE):
                    unobserved.refresh_bytecode(job)
                before = logged.files_before(job, slot)
                reply = self._reply(job, place, slot, variables, is_wanted)
            except (RunError, Unwanted) as error:
                place.clear()
                return Outcome(error=str(error) or "it was stopped")
            if job.read and not reply.outcome.error:
                try:
                    reply.outcome.outputs = logged.read_outputs(job, slot, reply, before)
                except RunError as error:
                    reply.outcome.error = str(error)
            return self._outcome(job, reply)

    def _reply(
        self, job: Job, slot: Slot, number: int, variables: dict[str, str], wanted: Callable[[], bool]
    ) -> Reply:
        server = self._server(job, number)
        if job.kind == "command":
            variables = _own_variables(job) | variables
        while True:
            if not slot.worker or slot.server is not server or slot.worker.modules != server.modules:
                slot.clear()
                slot.server = server
                slot.worker = server.fork(wanted)
            reply = slot.worker.run(job, number, variables, wanted)
            libraries = [
                name for name in slot.worker.modules if name.partition(".")[0] not in sys.stdlib_module_names
            ]
            if reply.spoiled_by:
                server.ban(reply.spoiled_by)
            elif reply.outcome.error and libraries and not CAN_CHECK_FORKS:
                for name in libraries:
                    server.ban(name)
            else:
                server.learn(reply.imported)
                return reply

    def _server(self, job: Job, slot: int) -> Server:
        """One for each function and set of variables, since libraries read those as they are imported."""
        changes: dict[str, str | None] = dict(job.variables)
        key: tuple[object, ...] = ()
        if job.kind == "python":
            changes |= _own_variables(job)
            for name, value in job.environment(slot=slot).items():
                if name not in READ_LATER and not placeholders.used([job.env[name]]) & {"out", "dir"}:
                    changes[name] = value
            key = (job.target, job.folder, job.cwd)
        key = (*key, job.project, *changes.items())
        with self._lock:
            server = self._servers.pop(key, None)
            if server is None:
                environment = DEFAULTS | self._inherited | changes
                server = Server(job, {name: text for name, text in environment.items() if text is not None})
            in_use = [slot.server for slot in list(self._slots.values())]
            idle = [other for other in self._servers.values() if other not in in_use]
            self._servers[key] = server
        for other in idle[:-IDLE_SERVERS]:
            other.stop()
        return server

    def _outcome(self, job: Job, reply: Reply) -> Outcome:
        outcome, seen = reply.outcome, reply.seen
        outcome.observed, outcome.clashes, outcome.shares = seen.observed, seen.clashes, seen.shares
        scrubber = Scrubber([job.environment(), job.params])
        usual = [f"{folder}/.env" for folder in (job.cwd, job.folder, job.project)]
        scrubber.add_env_files([*seen.read, *filter(os.path.isfile, usual)])
        # Code that takes a key or the name of its file first tries the key as a path.
        seen.looked = {
            path: kind for path, kind in seen.looked.items() if kind or MASK not in scrubber.text(path)
        }
        outcome.used = self._inputs.of_run(job, seen)
        outcome.error = revisions.mixed_up(job, seen) or outcome.error
        if job.timed and not outcome.error:
            outcome.outputs.setdefault("seconds", outcome.seconds)
        outcome.error = shorten(scrubber.text(outcome.error), ERROR_CHARACTERS)
        outcome.log = scrubber.text(outcome.log.replace(f"{job.project}/", ""))[-limits.LOG_BYTES :]
        return outcome

    def close(self) -> None:
        def clear(slot: Slot) -> None:
            with slot.in_use:
                slot.clear()

        self._is_open = False
        with ThreadPoolExecutor(max(len(self._slots), 1)) as threads:
            list(threads.map(clear, list(self._slots.values())))
        for server in self._servers.values():
            server.stop()


def _own_variables(job: Job) -> dict[str, str]:
    # A fixed hash seed keeps the order of sets from one process to the next. `repeatable` must see past it.
    fixed = {"PYTHONHASHSEED": str(int(job.repeat)), "PYTHONUTF8": "1"}
    own = dict.fromkeys(THREAD_VARIABLES, str(job.threads)) | fixed
    if "PYTHONHASHSEED" in job.env:  # It counts only when Python starts.
        own["PYTHONHASHSEED"] = job.environment()["PYTHONHASHSEED"]
    return {name: value for name, value in own.items() if name not in job.env or name == "PYTHONHASHSEED"}


def run_once(job: Job) -> Outcome:
    """Do one run, past the cache."""
    with closing(LocalPool(1)) as pool:
        return pool.run(job, 0)
