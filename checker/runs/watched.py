"""The files that a run is taken to depend on without being seen to."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from checker.base.errors import UserError
from checker.base.project import inputs_among, matching, project_files, walk
from checker.runs.job import Job


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif isinstance(value, str):
        yield value


def named_paths(job: Job) -> tuple[str, ...]:
    """The files and folders that a run's arguments name."""
    words = [*_texts(job.params), *(job.arguments() if job.kind == "command" else ())]
    words += [word.partition("=")[2] for word in words]
    for name, value in job.environment().items():
        if name == "PYTHONPATH":
            words += value.split(os.pathsep)
        elif not (value.startswith("/") and os.path.isdir(value)):  # such as CUDA_HOME
            words.append(value)
    paths = {os.path.normpath(os.path.join(job.cwd, os.path.expanduser(word))) for word in words if word}
    special = ("/dev/", "/proc/", "/sys/")
    return tuple(sorted(p for p in paths if os.path.exists(p) and not f"{p}/".startswith(special)))


def watched(job: Job) -> dict[str, Path]:
    """The files that a run is taken to depend on without being seen to, by their names in a manifest."""
    project = Path(job.project)
    found: dict[str, list[Path]] = {"near": [], "arg": [], "file": []}
    if job.kind == "command" and job.inputs is None:
        found["near"] = project_files(project)
    for path in map(Path, named_paths(job)):
        if not path.is_dir():
            found["arg"].append(path)
        elif not project.is_relative_to(path):
            with suppress(*([UserError] if job.inputs else [])):  # too large, and `inputs` stands for it
                found["near"] += inputs_among(walk(path))
    for pattern in job.inputs or ():
        found["file"] += matching(pattern, Path(job.folder))
    return {f"{kind}:{job.relative(path)}": path for kind, paths in found.items() for path in paths}
