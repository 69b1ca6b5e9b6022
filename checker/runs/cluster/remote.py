"""One run on a Dask worker. It goes through the same pool as a local run does."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from distributed import Reschedule, get_worker

from checker.base.project import digest
from checker.runs import libraries, locks
from checker.runs.cluster.plugins import Visit, copy_of
from checker.runs.job import Job, Outcome, Unwanted
from checker.runs.places import PACKAGE

# These are checked before any run. Whatever else a run loads is checked when it ends, before it is stored.
CORE = ("Python", "numpy", "pandas", "scikit-learn", "scipy", "torch")
SLOTS = [f"slot {number}" for number in range(10_000)]

Versions = dict[str, str | None]


class Answer(NamedTuple):
    worker: str
    versions: Versions
    outcome: Outcome


@cache
def versions() -> Versions:
    code = digest(b"".join(file.read_bytes() for file in sorted(Path(PACKAGE).rglob("*.py"))))
    return {"reprocheck's code": code[:8]} | {name: libraries.installed(name) for name in CORE}


def run(visit: str, job: Job, expected: Versions) -> Answer:
    """Nothing is run on a worker that does not have the expected versions."""
    worker = get_worker()
    task, here = worker.get_current_task(), worker.plugins.get(visit)

    def wanted() -> bool:
        """Dask cannot stop a task, but it marks one that its client has given up."""
        return worker.state.tasks[task].state != "cancelled"

    outcome = Outcome(error="it was stopped")
    if isinstance(here, Visit) and versions() == expected:
        job = _moved(job, copy_of(job.project, visit, worker))
        try:
            # The lock makes {slot} unique among all the workers on this machine.
            with here.threads(job.threads), locks.hold(SLOTS, 1, wanted) as (slot,):
                outcome = here.pool.run(job, SLOTS.index(slot), wanted)
        except Unwanted:
            pass
    if visit not in worker.plugins and wanted():  # The worker is shutting down, and took the run with it.
        raise Reschedule
    return Answer(str(worker.name), versions(), outcome)


def _moved(job: Job, copy: Path) -> Job:
    """The same job in the worker's copy of the project."""
    folder, cwd = (copy / Path(path).relative_to(job.project) for path in (job.folder, job.cwd))
    for needed in (folder, cwd):
        needed.mkdir(parents=True, exist_ok=True)
    project = re.compile(rf"(?<![^:]){re.escape(job.project)}(?![^:/])")  # as in PYTHONPATH
    variables = {
        name: text and project.sub(lambda _: str(copy), text) for name, text in job.variables.items()
    }
    return replace(
        job,
        project=str(copy),
        folder=str(folder),
        cwd=str(cwd),
        cache="",
        variables=variables,
        inputs=job.inputs or [],  # An unobserved run then records all that it may have read.
    )
