"""An experiment's `ignore`: the files and variables whose changes rerun nothing."""

import os
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase, translate
from functools import lru_cache
from typing import TypeVar

from checker.runs.job import Input, Job
from checker.runs.places import name_of

T = TypeVar("T")

PATHS = {"file", "module", "guess", "updated", "folder", "grown", "path", "link"}


@lru_cache(maxsize=256)
def _ignored_paths(folder: str, project: str, worktree: str, patterns: tuple[str, ...]) -> re.Pattern[str]:
    """A pattern starts at the study, and covers all that is below what it matches."""
    starts = [folder]
    if (
        worktree
    ):  # A run of another revision also reaches the working tree's .git, and what git ignores there.
        starts.append(os.path.join(worktree, os.path.relpath(folder, project)))
    paths = [
        os.path.normpath(os.path.join(start, os.path.expanduser(glob)))
        for start in starts
        for glob in patterns
    ]
    paths += [os.path.realpath(path) for path in paths]  # Inputs go by where their links lead.
    globs = [name_of(path, project) for path in paths]
    globs += [glob.replace("**/", "") for glob in globs] + [glob.removesuffix("/**") for glob in globs]
    return re.compile("|".join(translate(glob + below) for glob in globs for below in ("", "/*")))


def without_ignored(job: Job, items: Mapping[Input, T]) -> dict[Input, T]:
    if not job.ignore:
        return dict(items)
    paths = _ignored_paths(job.folder, job.project, job.worktree, tuple(job.ignore))

    def is_ignored(item: Input) -> bool:
        if item.kind == "variable":
            return any(fnmatchcase(f"${item.name}", pattern) for pattern in job.ignore if pattern[:1] == "$")
        return item.kind in PATHS and bool(paths.match(item.name))

    return {item: value for item, value in items.items() if not is_ignored(item)}
