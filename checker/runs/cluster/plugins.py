"""What a `verify` places on the scheduler and the workers. All of it goes when that `verify` does."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from distributed import SchedulerPlugin, WorkerPlugin

from checker.base.project import digest
from checker.runs.local import LocalPool


class Janitor(SchedulerPlugin):
    """Removes a visit's plug-ins when its client leaves. A client that is killed cannot do that itself."""

    def __init__(self, visit: str, client: str) -> None:
        self.name, self._client = visit, client

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self._client:
            scheduler.remove_plugin(self.name)
            for name in scheduler.worker_plugins:
                if name.startswith(self.name):
                    scheduler.loop.add_callback(_unregister, scheduler, name)


async def _unregister(scheduler: Any, name: str) -> None:
    with suppress(OSError):  # A worker has left meanwhile.
        await scheduler.unregister_worker_plugin(None, name)


class Visit(WorkerPlugin):
    """One `verify`'s stay on one worker. As a plug-in it also reaches the workers that join later."""

    def __init__(self, name: str) -> None:
        self.name = name

    def setup(self, worker: Any) -> None:
        self._size = worker.state.nthreads
        self._free_threads = threading.Semaphore(self._size)
        self._turn = threading.Lock()
        self.pool = LocalPool(self._size)

    @contextmanager
    def threads(self, wanted: int) -> Iterator[None]:
        """Hold this many of the worker's threads, or all for 0. Dask itself counts one for each run."""
        with ExitStack() as held:
            with self._turn:
                for _ in range(min(wanted or self._size, self._size)):
                    held.enter_context(self._free_threads)
            yield

    def teardown(self, worker: Any) -> None:
        self.pool.close()
        shutil.rmtree(_folder_of(self.name, worker), ignore_errors=True)


class SentFile(NamedTuple):
    name: str  # below its project
    content: bytes
    is_executable: bool


class Parcel(NamedTuple):
    """Part of a project."""

    project: str
    folders: list[str]
    files: list[SentFile]


class Delivery(WorkerPlugin):
    def __init__(self, visit: str, parcel: Parcel) -> None:
        self._visit, self._parcel = visit, parcel

    def setup(self, worker: Any) -> None:
        copy = copy_of(self._parcel.project, self._visit, worker)
        for folder in self._parcel.folders:
            (copy / folder).mkdir(parents=True, exist_ok=True)
        for sent in self._parcel.files:
            file = copy / sent.name
            file.write_bytes(sent.content)
            if sent.is_executable:
                file.chmod(0o700)
        del self._parcel  # The worker keeps this object, and has no more use for the bytes.


def _folder_of(visit: str, worker: Any) -> Path:
    return Path(worker.local_directory).resolve() / visit


def copy_of(project: str, visit: str, worker: Any) -> Path:
    return _folder_of(visit, worker) / digest(project)
