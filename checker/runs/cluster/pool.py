"""Runs jobs on a Dask cluster whose workers need not share a file system with us."""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from distributed import KilledWorker

from checker.base.errors import UserError
from checker.base.privacy import Scrubber
from checker.base.text import shorten
from checker.runs.cluster import agreement, remote
from checker.runs.cluster.connection import connect
from checker.runs.cluster.plugins import Delivery, Janitor, Parcel, Visit
from checker.runs.cluster.sending import Sender
from checker.runs.inputs import Inputs
from checker.runs.job import Job, Outcome, Unwanted
from checker.runs.places import is_within

RECOUNT_SECONDS = 1  # Workers come and go, as under Slurm.
POLL_SECONDS = 0.1
# An adaptive cluster grows until it can do the tasks that it sees in five seconds. With this many waiting,
# runs of a fifth of a second are enough to add a worker.
LEAST_BACKLOG = 32


class ClusterPool:
    def __init__(self, cluster: object, most: int | None, inputs: Inputs, say: Callable[[str], None]) -> None:
        self._most, self._inputs, self._say = most, inputs, say
        self._visit = f"reprocheck-{secrets.token_hex(8)}"
        self._sender = Sender(inputs, self._deliver)
        self._numbers = count()
        self._counting = threading.Lock()
        self._counted_at, self._threads = time.monotonic(), 0
        self._is_open, self._closing = True, threading.Lock()
        self._client = connect(cluster)
        self._address = self._client.scheduler.address
        try:
            with self._talking():
                answers = self._call(lambda: self._client.run(remote.versions, on_error="return"))
                for worker, found in answers.items():
                    if isinstance(found, dict):
                        agreement.check_versions(worker, found)
                    elif not isinstance(found, OSError):  # That would be a worker that has just left.
                        raise found
                self._call(lambda: self._client.register_plugin(Janitor(self._visit, self._client.id)))
                self._call(lambda: self._client.register_plugin(Visit(self._visit)))
                self._threads = sum(self._call(self._client.nthreads).values())
        except BaseException:
            self.close()
            raise
        if not self._threads:
            say(f"The scheduler at {self._address} has no workers yet. Waiting for one.")

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (UserError, KilledWorker, Unwanted):
            raise
        except Exception as error:  # Dask raises here whatever was raised anywhere in the cluster.
            if not self._is_open:
                raise Unwanted from error
            raise UserError(
                f"The cluster at {self._address} failed: {shorten(Scrubber().text(repr(error)), 500)}. "
                "Is the scheduler still up, and do it and its workers have the same reprocheck installed? "
                "Finished runs are kept."
            ) from error

    def _call(self, request: Callable[[], Any], wanted: Callable[[], bool] = lambda: True) -> Any:
        """Make a call on the client, and wait for it while the pool is open and the answer is wanted.

        A blocking call never returns if the client is closed meanwhile. Inside the client's event loop the
        same call gives a coroutine, which we can stop waiting for.
        """

        async def in_loop() -> Any:
            return await request()

        with self._closing:
            if not self._is_open:
                raise Unwanted
            pending = asyncio.run_coroutine_threadsafe(in_loop(), self._client.loop.asyncio_loop)
        # It is never cancelled: Dask fetches the results of several runs in one task, which would go too.
        while not futures.wait([pending], POLL_SECONDS).done:
            if not (self._is_open and wanted()):
                raise Unwanted
        return pending.result()

    def _count_threads(self) -> int:
        """Of all the workers. It also says when the last worker goes, and when one comes."""
        with self._counting:
            if time.monotonic() - self._counted_at >= RECOUNT_SECONDS and self._is_open:
                before = self._threads
                self._counted_at = time.monotonic()
                with self._talking():
                    self._threads = sum(self._call(self._client.nthreads).values())
                if before and not self._threads:
                    self._say(f"The scheduler at {self._address} has no workers left. Waiting for one.")
                elif self._threads and not before:
                    self._say("The scheduler has a worker now.")
            return self._threads

    def slots(self) -> int:
        threads = max(self._count_threads(), 1)
        return min(threads, self._most or threads)

    def backlog(self) -> int:
        slots = self.slots()
        waiting = max(slots, LEAST_BACKLOG)
        return min(waiting, self._most - slots) if self._most else waiting

    def gpus(self) -> int:
        """Each worker hands out its own, so this sets no limit."""
        return self.slots() + self.backlog()

    def run(self, job: Job, slot: int, wanted: Callable[[], bool]) -> Outcome:
        if not is_within(job.cwd, job.project):
            raise UserError("On a cluster, `cwd` must lie inside the project: only the project is sent.")
        if job.timed:
            raise UserError(
                "The times of different workers cannot be compared. Verify a `timed` experiment without --cluster."
            )
        try:
            return self._checked_run(job, wanted)
        except KilledWorker:
            return Outcome(error="every worker that took it died")
        except Unwanted:
            return Outcome(error="it was stopped")

    def _checked_run(self, job: Job, wanted: Callable[[], bool]) -> Outcome:
        self._sender.send_files(job)
        variables = self._sender.variables(job)
        while True:
            answer = self._submit(replace(job, variables=variables), wanted)
            agreement.check_versions(answer.worker, answer.versions)
            unequal = agreement.differences(job, answer.outcome, self._inputs)
            # A run may show that more variables count than we sent. It is then done again, with ours.
            needed = self._sender.variables(job, also=[i.name for i in unequal if i.kind == "variable"])
            if not unequal or needed == variables:
                return agreement.checked(answer.worker, answer.outcome, unequal)
            variables = needed

    def _submit(self, job: Job, wanted: Callable[[], bool]) -> remote.Answer:
        def goes_on() -> bool:
            self._count_threads()
            return wanted() or future.done()

        number = next(self._numbers)
        with self._talking():
            # Each has its own key, or Dask would hand back the first run as its own repeat.
            key = f"reprocheck-{secrets.token_hex(16)}"
            future = self._client.submit(
                remote.run, self._visit, job, remote.versions(), key=key, priority=-number
            )
            try:
                answer: remote.Answer = self._call(future.result, goes_on)
                return answer
            finally:
                future.release()

    def _deliver(self, parcel: Parcel) -> None:
        name = f"{self._visit}-{next(self._numbers)}"
        register = partial(self._client.register_plugin, Delivery(self._visit, parcel), name)
        with self._talking():
            try:
                self._call(register)
            except OSError:  # A worker left meanwhile, and Dask did not wait for the others.
                self._call(register)

    def close(self) -> None:
        """The scheduler then stops our runs and, through the janitor, has the workers clear up."""
        with self._closing:
            self._is_open = False
        self._client.close()
