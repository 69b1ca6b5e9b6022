"""Which of our files and variables the workers get."""

import os
import re
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from checker.base import limits
from checker.base.errors import UserError
from checker.base.project import names_in, project_files, walk
from checker.base.secrets import is_env_file, is_secret
from checker.runs.cluster.plugins import Parcel, SentFile
from checker.runs.inputs import Inputs
from checker.runs.job import Input, Job
from checker.runs.local import DEFAULTS
from checker.runs.mentions import PREFIXES
from checker.runs.places import is_outside
from checker.runs.unobserved import named_paths

# These describe a machine or a batch job, so ours would be wrong on a worker.
OF_THE_MACHINE = re.compile(
    r"PATH|HOME|USER|LOGNAME|HOSTNAME|TMPDIR|PYTHONHOME|VIRTUAL_ENV|\w+_VISIBLE_DEVICES"
    r"|(LD|DYLD|CONDA|SLURM|PBS|LSB|SGE|SSH|DASK)_\w+"
)
SET_BY_DASK = "MALLOC_TRIM_THRESHOLD_"  # to a value that slows training


def why_not_sent(name: str) -> str | None:
    """None for a variable that may be sent."""
    if OF_THE_MACHINE.fullmatch(name):
        return "describes the machine"
    if is_secret(name, os.environ.get(name, "unset")):
        return "is a secret"
    return None


class Sender:
    def __init__(self, inputs: Inputs, deliver: Callable[[Parcel], None]) -> None:
        """`deliver` returns once the workers have the parcel."""
        self._inputs, self._deliver = inputs, deliver
        self._lock = threading.Lock()
        self._sent: dict[str, dict[str, int]] = {}  # each project's files, with their sizes
        self._prepared: set[object] = set()
        self._variables: dict[object, set[str]] = {}

    def send_files(self, job: Job) -> None:
        """Send what this job needs and the workers lack."""
        named = named_paths(job)
        key = (job.project, job.folder, str(job.inputs), named)
        with self._lock:
            if key in self._prepared:
                return
            project = Path(job.project)
            files = [] if job.project in self._sent else _own_files(job)
            for path in map(Path, named):
                if project in path.parents:
                    files += walk(path) if path.is_dir() else [path]
            names = {str(file.relative_to(project)) for file in files if not is_env_file(file.name)}
            names |= {item.name for item in self._inputs.declared(job) if item.kind == "file"}
            self._send(job, [name for name in sorted(names) if not is_outside(name)])
            self._prepared.add(key)

    def _send(self, job: Job, names: list[str]) -> None:
        sent = self._sent.get(job.project, {})
        new = {
            name: file for name in names if name not in sent and (file := Path(job.project, name)).is_file()
        }
        sizes = sent | {name: file.stat().st_size for name, file in new.items()}
        if sum(sizes.values()) > limits.SENT_BYTES:
            raise UserError(
                f"The project is over the limit of {limits.SENT_BYTES:,} bytes for sending to workers. "
                "Keep large data outside it, at a path that the workers have too."
            )
        for name in new:  # A later edit then counts as one made during this verify, not as a bad copy.
            self._inputs.now(job, Input("file", name))
        if new:
            files = [
                SentFile(name, file.read_bytes(), os.access(file, os.X_OK)) for name, file in new.items()
            ]
            self._deliver(Parcel(job.project, _folders_around(job.project, new), files))
        self._sent[job.project] = sizes

    def variables(self, job: Job, also: Iterable[str] = ()) -> dict[str, str | None]:
        """Our values of the variables that this job may read, where None unsets one.

        At first those are the ones that the project's files name. `also` adds some that a run has found.
        """
        key = (job.project, job.experiment)
        with self._lock:
            if key not in self._variables:
                self._variables[key] = self._named_in_project(job)
            self._variables[key].update(also)
            names = sorted(name for name in self._variables[key] if not why_not_sent(name))
        ours = {name: os.environ.get(name) for name in names}
        return {SET_BY_DASK: os.environ.get(SET_BY_DASK, DEFAULTS[SET_BY_DASK])} | ours | job.variables

    def _named_in_project(self, job: Job) -> set[str]:
        """Those that would count for a run that read every file and loaded the usual libraries."""
        everything = [Input("file", name) for name in self._sent[job.project]]
        everything += [Input("library", name) for name in PREFIXES]
        counted = self._inputs.differences(job, dict.fromkeys(everything))
        return {item.name for item in counted if item.kind == "variable"}


def _own_files(job: Job) -> list[Path]:
    """What git does not ignore. The checkout of a `ref` has links to what it does, which are left out."""
    files = project_files(Path(job.project))
    if job.worktree:
        return [file for file in files if file.resolve().is_relative_to(job.project)]
    return files


def _folders_around(project: str, files: Iterable[str]) -> list[str]:
    """The folders of these files, and those right inside them: a script may expect an empty `logs` to exist."""
    parents = {str(parent) for file in files for parent in Path(file).parents}
    inside = {f"{parent}/{name}" for parent in parents for name in names_in(f"{project}/{parent}") or ()}
    return sorted(parents | {name for name in inside if os.path.isdir(f"{project}/{name}")})
