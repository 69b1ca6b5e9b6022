"""Hands out the runs that claims ask for: from the cache if it can, else to whichever slot is free."""

import heapq
import os
import queue
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from typing import NamedTuple

from checker.base.errors import listing
from checker.runs.cache import Cache, Finished, arm_key
from checker.runs.job import Job
from checker.runs.local import Pool
from checker.runs.plan import Planner
from checker.study.model import Arm

TRIES_ALONE = 3  # for a run whose files another `verify` keeps writing


class RunKey(NamedTuple):
    """The same for equal runs, whichever study or claim asks."""

    arm: str
    seed: int


class Ticket(NamedTuple):
    """A place in the queue. Lower ones go first."""

    priority: int
    round: int  # the seed of a timed run, so that its arms take turns
    arrival: int
    key: RunKey


class Lane(NamedTuple):
    """Runs that need the same of the machine."""

    project: str
    experiment: str
    gpus: int


@dataclass
class Wanted:
    key: RunKey
    arm: Arm
    job: Job
    priority: int
    clashes: int = 0  # how often it has overlapped with another run on a file
    is_alone: bool = False
    cancelled: threading.Event = field(default_factory=threading.Event)

    @property
    def lane(self) -> Lane:
        return Lane(self.job.project, self.job.experiment, self.job.gpus)


@dataclass
class Timing:
    seconds: float = 0.0
    runs: int = 0


class Scheduler:
    def __init__(
        self,
        store: Cache,
        open_pool: Callable[[], Pool],
        explain: Callable[[str, list[str]], None],
        budget: int | None = None,
    ) -> None:
        self.finished: dict[RunKey, Finished] = {}
        self.workers = 0  # the most that ran at once
        self.budget = budget  # how many more runs may start
        self._pool: Pool | None = None
        self._cache, self._open_pool, self._explain = store, open_pool, explain
        self._planner = Planner(store.folder)
        self.arm_key = cache(self._identify)
        self._askers: Counter[RunKey] = Counter()
        self._queued: dict[RunKey, Wanted] = {}
        self._lanes: dict[Lane, list[Ticket]] = {}  # heaps, which may hold tickets that are spent
        self._clashing: set[Lane] = set()  # Their runs share a file, so each goes alone.
        self._arrivals = count()
        self._running: dict[int, Wanted] = {}
        self._threads = ThreadPoolExecutor(max_workers=10_000)  # They start only as slots need them.
        self._done: queue.SimpleQueue[Future[tuple[int, Finished]]] = queue.SimpleQueue()
        self._timings: dict[object, Timing] = {}

    def _identify(self, arm: Arm) -> str:
        job = self._planner.job(arm, 0)
        return f"{arm_key(job)} {job.project} {job.inputs} {job.timeout}"

    def key(self, arm: Arm, seed: int) -> RunKey:
        return RunKey(self.arm_key(arm), seed)

    def request(self, arm: Arm, seed: int, priority: int = 0) -> Finished | None:
        """The run if it is at hand; else it is queued until every asker has withdrawn.

        Lower priorities start first, and a run has the lowest that any asker gave it.
        """
        key = self.key(arm, seed)
        self._askers[key] += 1
        if key in self.finished or any(wanted.key == key for wanted in self._running.values()):
            return self.finished.get(key)
        if wanted := self._queued.get(key):
            wanted.priority = min(wanted.priority, priority)
        else:
            job = self._planner.job(arm, seed)
            found, changes = self._cache.find(job)
            if found:
                self.finished[key] = found
                return found
            if changes:
                self._explain(arm.experiment.name, changes)
            self._cache.inputs.declared(job)  # before any run can change those files
            wanted = Wanted(key, arm, job, priority)
        self._enqueue(wanted)
        return None

    def _enqueue(self, wanted: Wanted) -> None:
        self._queued[wanted.key] = wanted
        turn = wanted.job.seed if wanted.job.timed else 0
        ticket = Ticket(wanted.priority, turn, next(self._arrivals), wanted.key)
        heapq.heappush(self._lanes.setdefault(wanted.lane, []), ticket)

    def withdraw(self, key: RunKey) -> None:
        self._askers[key] -= 1
        if not self._askers[key]:
            self._queued.pop(key, None)

    def idle_slots(self) -> int:
        """How many slots would stay empty once everything in the queue has started."""
        if self.budget is not None or self._clashing or not (self._pool or self._queued):
            return 0
        pool = self._opened()
        if len(self._queued) >= pool.slots():
            return 0
        jobs = [wanted.job for wanted in (*self._queued.values(), *self._running.values())]
        if (gpus := sum(job.gpus for job in jobs)) and gpus >= pool.gpus():
            return 0
        # A run with no limit on its threads fills the machine.
        return max(pool.slots() - sum(job.threads or pool.slots() for job in jobs), 0)

    def _opened(self) -> Pool:
        if self._pool is None:
            self._cache.prepare()
            self._pool = self._open_pool()
        return self._pool

    def next_finished(self, patience: float) -> tuple[Wanted, Finished] | None:
        """Fill the free slots and wait for a run. None if it takes longer than `patience`, or does not count."""
        self._dispatch()
        try:
            slot, run = self._done.get(timeout=patience if self.busy else 0).result()
        except queue.Empty:
            return None
        wanted, outcome = self._running.pop(slot), run.outcome
        if outcome.clashes:
            wanted.clashes += 1
            self._clashing.add(wanted.lane)
        elif wanted.is_alone and not outcome.shares:  # It was a download, say, which is done now.
            self._clashing.discard(wanted.lane)
        if outcome.clashes and wanted.clashes > TRIES_ALONE:
            names = listing(sorted(map(os.path.basename, outcome.clashes)), 5)
            error = f"another verify's runs kept writing {names} meanwhile. Write to {{dir}}, or wait for it"
            run = Finished(replace(outcome, error=error))
        elif outcome.clashes or (wanted.cancelled.is_set() and outcome.error):
            self.budget = None if self.budget is None else self.budget + 1
            if self._askers[wanted.key]:
                self._enqueue(replace(wanted, cancelled=threading.Event()))
            return None
        self.finished[wanted.key] = run
        for group in (wanted.key.arm, wanted.lane):
            timing = self._timings.setdefault(group, Timing())
            timing.seconds += outcome.seconds
            timing.runs += 1
        return wanted, run

    @property
    def busy(self) -> bool:
        return bool(self._running or (self._queued and self.budget != 0))

    def outlook(self) -> tuple[int, float | None]:
        """How many runs are wanted so far, and about how long they will take."""
        left = [w for w in (*self._queued.values(), *self._running.values()) if self._askers[w.key]]
        timings = [self._timings.get(w.key.arm) or self._timings.get(w.lane) for w in left]
        known = [timing.seconds / timing.runs for timing in timings if timing]
        if not known:
            return len(left), None
        at_once = max(min(len(self._running), self.workers), 1)
        return len(left), sum(known) / len(known) * len(left) / at_once

    def _dispatch(self) -> None:
        while self._queued and self.budget != 0 and (wanted := self._take(pool := self._opened())):
            slot = next(slot for slot in count() if slot not in self._running)
            self._running[slot] = wanted
            self.workers = max(self.workers, min(len(self._running), max(pool.slots(), 1)))
            self.budget = self.budget and self.budget - 1
            self._threads.submit(self._execute, pool, wanted, slot).add_done_callback(self._done.put)
        # A run that was made ahead in vain gives way to those that are waiting, here or in the pool.
        if self._pool and (self._queued or len(self._running) > self._pool.slots()):
            for running in self._running.values():
                if not self._askers[running.key]:
                    running.cancelled.set()

    def _take(self, pool: Pool) -> Wanted | None:
        """The first run in the queue that may start."""
        running = [wanted.job for wanted in self._running.values()]
        free = pool.slots() + pool.backlog() - sum(max(job.threads, 1) for job in running)
        if free < 1 or any(wanted.is_alone for wanted in self._running.values()):
            return None
        for lane in self._lanes.values():
            while lane and lane[0].key not in self._queued:
                heapq.heappop(lane)
        for ticket in sorted(lane[0] for lane in self._lanes.values() if lane):
            wanted = self._queued[ticket.key]
            job = wanted.job
            wanted.is_alone = job.alone or bool(wanted.clashes) or wanted.lane in self._clashing
            if running and wanted.is_alone:
                return None  # Nothing overtakes it, or it might wait for ever.
            is_blocked = (
                job.threads > free
                or (job.exclusive and any(other.exclusive for other in running))
                or (job.gpus and job.gpus + sum(other.gpus for other in running) > pool.gpus())
            )
            if not running or not is_blocked:
                return self._queued.pop(ticket.key)
        return None

    def _execute(self, pool: Pool, wanted: Wanted, slot: int) -> tuple[int, Finished]:
        """On the slot's thread, so that a finished run is stored even if the main thread is interrupted."""
        job = replace(wanted.job, exclusive=True) if wanted.is_alone else wanted.job
        outcome = pool.run(job, slot, lambda: not wanted.cancelled.is_set())
        return slot, Finished(outcome) if outcome.clashes else self._cache.store(job, outcome)

    def close(self) -> None:
        for wanted in self._running.values():
            wanted.cancelled.set()
        if self._pool:
            self._pool.close()
        self._threads.shutdown()
