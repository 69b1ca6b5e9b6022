"""Hands out the runs that claims ask for: from the cache if it can, else to whichever slot is free."""

import heapq
import queue
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from checker.runs.cache import Cache, Finished, arm_key
from checker.runs.job import Job
from checker.runs.local import Pool
from checker.runs.plan import Planner, is_parallel
from checker.study.model import Arm

RunKey = tuple[str, int]


@dataclass(frozen=True)
class Wanted:
    key: RunKey
    arm: Arm
    job: Job

    @property
    def lane(self) -> tuple[object, ...]:
        """Runs of one lane can share a warm worker."""
        return self.job.project, self.job.experiment, self.job.repeat, is_parallel(self.arm.experiment)


@dataclass(frozen=True, order=True)
class Ticket:
    """A place in the queue."""

    priority: int
    arrival: int
    key: RunKey


class Scheduler:
    def __init__(
        self,
        store: Cache,
        open_pool: Callable[[], Pool],
        explain: Callable[[str, list[str]], None],
        fresh: bool = False,
        budget: int | None = None,
    ) -> None:
        self.finished: dict[RunKey, Finished] = {}
        self.workers = 0  # the most that ran at once
        self._pool: Pool | None = None
        self._cache, self._open_pool, self._explain = store, open_pool, explain
        self._fresh, self._budget = fresh, budget
        self._planner = Planner(store.journal_file)
        self._arm_key = cache(self._identify)
        self._askers: Counter[RunKey] = Counter()
        self._queued: dict[RunKey, Wanted] = {}
        self._lanes: dict[object, list[Ticket]] = {}  # heaps, which may hold tickets that are spent
        self._arrivals = count()
        self._running: dict[int, Wanted] = {}
        self._threads = ThreadPoolExecutor(max_workers=10_000)  # started only as slots need them
        self._done: queue.SimpleQueue[Future[tuple[int, Finished]]] = queue.SimpleQueue()
        self._seconds: dict[object, list[float]] = {}

    def _identify(self, arm: Arm) -> str:
        job = self._planner.job(arm, 0)
        return f"{arm_key(job)} {job.project} {job.inputs} {job.timeout}"

    def key(self, arm: Arm, seed: int) -> RunKey:
        """The same for equal runs, whichever study or claim asks."""
        return self._arm_key(arm), seed

    def request(self, arm: Arm, seed: int, priority: int = 0) -> Finished | None:
        """The run if it is at hand; else it is queued until every asker has withdrawn.

        Lower priorities start first, and a run has the lowest that any asker gave it.
        """
        key = self.key(arm, seed)
        self._askers[key] += 1
        if key in self.finished or any(wanted.key == key for wanted in self._running.values()):
            return self.finished.get(key)
        if key not in self._queued:
            job = self._planner.job(arm, seed)
            self._cache.inputs.declared(job)  # before any run can change a file
            found, changes = (None, []) if self._fresh else self._cache.find(job)
            if found:
                self.finished[key] = found
                return found
            if changes:
                self._explain(arm.experiment.name, changes)
            self._queued[key] = Wanted(key, arm, job)
        lane = self._lanes.setdefault(self._queued[key].lane, [])
        heapq.heappush(lane, Ticket(priority, next(self._arrivals), key))
        return None

    def withdraw(self, key: RunKey) -> None:
        self._askers[key] -= 1
        if not self._askers[key]:
            self._queued.pop(key, None)

    def idle_slots(self) -> int:
        """How many slots would stay empty once everything in the queue has started."""
        if self._budget is not None or not (self._pool or self._queued):
            return 0
        slots = self._opened().slots()
        if len(self._queued) >= slots:
            return 0
        # A run with no limit on its threads fills the machine.
        taken = sum(w.job.threads or slots for w in (*self._queued.values(), *self._running.values()))
        return max(slots - taken, 0)

    def _opened(self) -> Pool:
        if self._pool is None:
            self._cache.prepare()
            self._pool = self._open_pool()
        return self._pool

    def next_finished(self, patience: float) -> tuple[Wanted, Finished] | None:
        """Fill the free slots and wait for a run. None if it takes longer than `patience`."""
        self._dispatch()
        try:
            slot, run = self._done.get(timeout=patience if self.busy else 0).result()
        except queue.Empty:
            return None
        wanted = self._running.pop(slot)
        self.finished[wanted.key] = run
        for group in (wanted.key[0], wanted.lane):
            timing = self._seconds.setdefault(group, [0.0, 0])
            timing[:] = timing[0] + run.outcome.seconds, timing[1] + 1
        return wanted, run

    @property
    def busy(self) -> bool:
        return bool(self._running or (self._queued and self._budget != 0))

    def outlook(self) -> tuple[int, float | None]:
        """How many runs are wanted so far, and about how long they will take."""
        left = [w for w in (*self._queued.values(), *self._running.values()) if self._askers[w.key]]
        timings = [self._seconds.get(w.key[0]) or self._seconds.get(w.lane) for w in left]
        known = [timing[0] / timing[1] for timing in timings if timing]
        return len(left), sum(known) / len(known) * len(left) / max(len(self._running), 1) if known else None

    def _dispatch(self) -> None:
        while self._queued and self._budget != 0:
            pool = self._opened()
            free = pool.slots() - sum(max(w.job.threads, 1) for w in self._running.values())
            slot = next(slot for slot in count() if slot not in self._running)
            if free < 1 or not (wanted := self._take(free)):
                return
            self._running[slot] = wanted
            self.workers = max(self.workers, len(self._running))
            self._budget = self._budget and self._budget - 1
            future = self._threads.submit(self._execute, pool, wanted.job, slot)
            future.add_done_callback(self._done.put)

    def _take(self, free: int) -> Wanted | None:
        """The first run in the queue that may start."""
        for lane in self._lanes.values():
            while lane and lane[0].key not in self._queued:
                heapq.heappop(lane)
        serial_running = any(not is_parallel(w.arm.experiment) for w in self._running.values())
        for ticket in sorted(lane[0] for lane in self._lanes.values() if lane):
            wanted = self._queued[ticket.key]
            if serial_running and not is_parallel(wanted.arm.experiment):
                continue
            if not self._running or wanted.job.threads <= free:
                return self._queued.pop(ticket.key)
        return None

    def _execute(self, pool: Pool, job: Job, slot: int) -> tuple[int, Finished]:
        """On the slot's thread, so that a finished run is stored even if the main thread is interrupted."""
        outcome = pool.run(replace(job, before=self._cache.inputs.declared(job)[1]), slot)
        return slot, Finished(outcome) if outcome.error else self._cache.store(job, outcome)

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._threads.shutdown()
