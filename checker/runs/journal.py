"""Which files runs wrote, so that a checkpoint is not mistaken for an edited input."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from checker.base.project import SOURCE, digest
from checker.runs.job import Job

CHANGING = "changing"  # in place of a digest: the file changed while the run may have been reading it


def changed_since(path: Path, start: int) -> bool:
    """By ctime, which no tool can set back."""
    try:
        return path.stat().st_ctime_ns >= start
    except OSError:
        return False


def note_writes(job: Job, written: Mapping[Path, str | None]) -> None:
    """Note the files that changed during a run, with what they held at its end."""
    if job.journal and written:
        run = digest([job.experiment, job.params, job.seed])
        lines = (
            json.dumps([job.relative(path), left, job.experiment, run]) for path, left in written.items()
        )
        with suppress(OSError), Path(job.journal).open("ab", buffering=0) as journal:  # at worst a rerun
            journal.write("".join(f"\n{line}" for line in lines).encode())


class Journal:
    def __init__(self, file: Path) -> None:
        self._left: dict[tuple[str, str | None], set[str | None]] = {}
        self._routine: set[str] = set()
        seen = set()
        for line in file.read_bytes().splitlines() if file.exists() else ():
            with suppress(ValueError, TypeError):  # a line cut short only costs a rerun
                path, content, experiment, run = json.loads(line)
                for writer in (experiment, None):
                    self._left.setdefault((path, writer), set()).add(content)
                # A change during a run may be the user's edit. A checkpoint changes with run after run,
                # or whenever its own run is done again.
                if (path, run) in seen or len(self._left[path, None]) > 2:
                    self._routine.add(path)
                seen.add((path, run))

    def explains(self, name: str, then: str | None, now: str | None, experiment: str) -> bool:
        """Whether runs, and not the user, account for a difference between two manifests."""
        kind, _, path = name.partition(":")
        if kind == "dir":
            entries = {*(then or "").split("/")} ^ {*(now or "").split("/")}
            return all((str(Path(path, entry)), None) in self._left for entry in entries - {""})
        if kind not in ("near", "arg"):
            return False
        # A file in the arguments that another experiment wrote is this one's input.
        left = self._left.get((path, experiment if kind == "arg" else None), set())
        if then is None:
            return now in left
        if SOURCE.search(path):
            return False
        return then in (*left, CHANGING) if now is None else now in left and path in self._routine
