"""Runs jobs on a Dask cluster whose workers need not share a file system with us."""

import io
import secrets
import tarfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker

from checker.base import limits
from checker.base.errors import UserError, listing
from checker.base.project import project_files
from checker.runs.cluster import remote
from checker.runs.inputs import Inputs, Manifest
from checker.runs.job import Job, Outcome

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2  # workers come and go, as under Slurm


def _refuse(worker: str, expected: Manifest, found: Manifest) -> None:
    differences = [
        f"{name.partition(':')[2]} is {found.get(name) or 'absent'} there and {expected.get(name) or 'absent'} here"
        for name in sorted({*expected, *found})
        if expected.get(name) != found.get(name)
    ]
    if differences:
        raise UserError(
            f"Worker {worker} is refused: {listing(differences, 8)}. Give it the same environment."
        )


class ClusterPool:
    def __init__(self, address: str, most: int | None, inputs: Inputs, say: Callable[[str], None]) -> None:
        self._address, self._most, self._inputs = address, most, inputs
        self._visit = f"reprocheck-{secrets.token_hex(8)}"
        self._sent: dict[str, set[str]] = {}
        self._plugins: list[str] = []
        self._lock = threading.Lock()
        self._counted, self._threads = -float(RECOUNT_SECONDS), 0
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise UserError(
                f"Cannot reach a Dask scheduler at {address}: {error}. Start one with `dask scheduler`."
            ) from error
        try:
            with self._talking():
                workers = self._client.run(remote.environment)
            for worker, found in workers.items():
                _refuse(worker, remote.environment(), found)
        except UserError:
            self.close()
            raise
        if not workers:
            say(f"The scheduler at {address} has no workers yet. Waiting for `dask worker {address}`.")

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (UserError, KilledWorker):
            raise
        except Exception as error:  # Dask raises here whatever was raised anywhere in the cluster
            raise UserError(
                f"The cluster at {self._address} failed: {error!r:.500}. Is the scheduler still up, and "
                "do it and its workers have reprocheck installed? Finished runs are kept."
            ) from error

    def slots(self) -> int:
        if time.monotonic() - self._counted >= RECOUNT_SECONDS:
            with self._talking():
                self._counted, self._threads = time.monotonic(), sum(self._client.nthreads().values())
        return min(max(self._threads, 1), self._most or self._threads + 1)

    def run(self, job: Job, slot: int) -> Outcome:
        if not Path(job.cwd).is_relative_to(job.project):
            raise UserError("On a cluster, `cwd` must lie inside the project: only the project is sent.")
        declared = self._inputs.declared(job)[1]
        expected = {**remote.environment(), **remote.not_sent(declared)}
        try:
            with self._talking():
                self._send(job.project, declared)
                # pure=False, or Dask would hand back the first run as its own repeat.
                future = self._client.submit(remote.run, self._visit, job, expected, pure=False)
                worker, found, outcome = future.result()
        except KilledWorker:
            return Outcome(error="every worker that took it died")
        _refuse(worker, expected, found)
        return self._checked(job, worker, outcome)

    def _checked(self, job: Job, worker: str, outcome: Outcome) -> Outcome:
        """A run counts only if what it used there is what we have here."""
        here = {name: self._inputs.now(job.project, name) for name in outcome.used}
        code = [name for name in here if name.startswith(("lib:", "module:"))]
        _refuse(worker, {name: here[name] for name in code}, {name: outcome.used[name] for name in code})
        if unequal := [n for n in here if n.startswith(("file:", "dir:")) and here[n] != outcome.used[n]]:
            paths = listing(name.partition(":")[2] for name in unequal)
            fix = "Files that git ignores are sent only if `inputs` lists them"
            return replace(outcome, error=f"the worker's copy of {paths} is not the same as ours. {fix}")
        return outcome

    def _send(self, project: str, declared: Manifest) -> None:
        with self._lock:
            paths = {name.partition(":")[2] for name in declared.keys() - remote.not_sent(declared).keys()}
            first = project not in self._sent
            if first:
                paths |= {str(file.relative_to(project)) for file in project_files(Path(project))}
            new = sorted(
                p for p in paths - self._sent.setdefault(project, set()) if Path(project, p).is_file()
            )
            if not new and not first:
                return
            if sum(Path(project, path).stat().st_size for path in new) > limits.SENT_BYTES:
                raise UserError(
                    f"The project is over the limit of {limits.SENT_BYTES:,} bytes for sending to workers. "
                    "Keep large data outside it, at a path that the workers have too."
                )
            packed = io.BytesIO()
            with tarfile.open(fileobj=packed, mode="w", dereference=True) as archive:
                for path in new:
                    archive.add(Path(project, path), path)
            self._plugins.append(f"{self._visit}-{len(self._plugins)}")
            self._client.register_plugin(
                remote.Files(self._visit, project, packed.getvalue()), self._plugins[-1]
            )
            self._sent[project].update(new)

    def close(self) -> None:
        with suppress(UserError), self._talking():
            for name in self._plugins if self._client.status == "running" else ():
                self._client.unregister_worker_plugin(name)
        self._client.close()
