"""Which files runs wrote, so that a checkpoint is not mistaken for an edited input."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from checker.runs.job import Job
from checker.runs.project import SOURCE, Digests


def changed_since(path: Path, start: int) -> bool:
    """By ctime, which no tool can set back."""
    try:
        return path.stat().st_ctime_ns >= start
    except OSError:
        return False


def note_writes(job: Job, paths: Iterable[Path], start: int) -> None:
    digests = Digests()
    written = [path for path in set(paths) if changed_since(path, start)]
    if job.journal and written:
        lines = (json.dumps([job.relative(path), digests.of(path), job.experiment]) for path in written)
        with Path(job.journal).open("ab", buffering=0) as journal:
            journal.write("".join(f"\n{line}" for line in lines).encode())


class Journal:
    def __init__(self, file: Path) -> None:
        self._left: dict[tuple[str, str | None], set[str]] = {}
        for line in file.read_bytes().splitlines() if file.exists() else ():
            with suppress(ValueError, TypeError):  # a line cut short only costs a rerun
                path, content, experiment = json.loads(line)
                for writer in (experiment, None):
                    self._left.setdefault((path, writer), set()).add(content)

    def explains(self, name: str, then: str | None, now: str | None, experiment: str) -> bool:
        """Whether runs, and not the user, account for a difference between two manifests."""
        kind, _, path = name.partition(":")
        if kind not in ("near", "arg"):
            return False
        # A file in the arguments that another experiment wrote is this one's input.
        left = self._left.get((path, experiment if kind == "arg" else None), set())
        if then is None:
            return now in left
        if SOURCE.search(path):
            return False
        # One change during a run may be the user's edit; a checkpoint changes with every run.
        return then in left if now is None else now in left and len(left) > 1
