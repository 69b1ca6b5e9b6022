"""What happens on a Dask worker. Runs go through the same supervisor as they do locally."""

import io
import shutil
import tarfile
import threading
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from distributed import Reschedule, WorkerPlugin, get_worker

from checker.base.project import Digests, digest
from checker.runs import libraries
from checker.runs.inputs import Inputs, Manifest
from checker.runs.job import Job, Outcome
from checker.runs.local import Slot

# Checked before any run. Whatever else a run imports is checked when it ends, before it is stored.
CORE = ("Python", "numpy", "pandas", "scikit-learn", "scipy", "torch")


@cache
def environment() -> Manifest:
    package = Path(__file__).parents[2]
    code = digest(b"".join(file.read_bytes() for file in sorted(package.rglob("*.py"))))
    return {"lib:reprocheck's code": code[:8]} | {f"lib:{name}": libraries.installed(name) for name in CORE}


def not_sent(manifest: Manifest) -> Manifest:
    """What a worker must have already: programs, packages, and files outside the project."""
    return {n: v for n, v in manifest.items() if n.startswith(("program:", "package:")) or ":/" in n}


@dataclass
class Visit:
    """One `verify`'s stay on one worker."""

    inputs: Inputs = field(default_factory=lambda: Inputs(Digests()))
    slots: dict[int, Slot] = field(default_factory=dict)
    idle: dict[int, str] = field(default_factory=dict)  # the experiment that each is warm for
    lock: threading.Lock = field(default_factory=threading.Lock)

    def borrow(self, experiment: str) -> int:
        with self.lock:
            unused = next(number for number in count() if number not in self.slots)
            number = min(self.idle, key=lambda number: self.idle[number] != experiment, default=unused)
            self.idle.pop(number, None)
            self.slots.setdefault(number, Slot())
            return number

    def give_back(self, number: int, experiment: str) -> None:
        with self.lock:
            self.idle[number] = experiment


VISITS: dict[str, Visit] = {}


def _copy_of(project: str, visit: str, worker: Any) -> Path:
    return Path(worker.local_directory).resolve() / visit / digest(project)


class Files(WorkerPlugin):
    """Part of a project. As a plugin it also reaches the workers that join later."""

    def __init__(self, visit: str, project: str, archive: bytes) -> None:
        self._visit, self._project, self._archive = visit, project, archive

    def setup(self, worker: Any) -> None:
        VISITS.setdefault(self._visit, Visit())
        with tarfile.open(fileobj=io.BytesIO(self._archive)) as archive:
            archive.extractall(_copy_of(self._project, self._visit, worker), filter="data")

    def teardown(self, worker: Any) -> None:
        for slot in VISITS.pop(self._visit, Visit()).slots.values():
            slot.close()
        shutil.rmtree(_copy_of(self._project, self._visit, worker).parent, ignore_errors=True)


def run(visit: str, job: Job, expected: Manifest) -> tuple[str, Manifest, Outcome | None]:
    """The worker's name, what it has, and the outcome; no outcome if it does not have what is expected."""
    worker = get_worker()
    task, here = worker.get_current_task(), VISITS[visit]
    copy = _copy_of(job.project, visit, worker)
    folder, cwd = (copy / Path(path).relative_to(job.project) for path in (job.folder, job.cwd))
    for needed in (folder, cwd):
        needed.mkdir(parents=True, exist_ok=True)
    job = replace(job, project=str(copy), folder=str(folder), cwd=str(cwd), journal=None)
    found = {**environment(), **not_sent(here.inputs.declared(job)[1])}
    if found != expected:
        return str(worker.name), found, None

    def wanted() -> bool:
        """Dask cannot stop a task, but it marks one whose client has left."""
        return worker.state.tasks[task].state != "cancelled"

    number = here.borrow(job.experiment)
    outcome = here.slots[number].run(job, number, wanted)
    here.give_back(number, job.experiment)
    if visit not in VISITS:  # the worker is shutting down, and took the run with it
        raise Reschedule
    return str(worker.name), found, outcome
