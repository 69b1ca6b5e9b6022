"""A command's `read`: its metrics come from the files that this run wrote, and never from an earlier run's."""

import glob
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from checker.base.outputs import Outputs, RunError
from checker.base.placeholders import fill, show
from checker.base.project import stamp_of
from checker.runs.job import Job, Reply

END_BYTES = 256


class Earlier(NamedTuple):
    """A matching file as it was before the run."""

    stamp: str | None
    size: int
    end: bytes


def _matches(job: Job, slot: int, scratch: str) -> list[str]:
    values = {name: glob.escape(show(value)) for name, value in job.values(dir=scratch, slot=slot).items()}
    pattern = fill(job.read or "", values)
    found = glob.iglob(pattern, root_dir=job.folder, recursive=True)  # noqa: PTH207 - Path.glob refuses '/x'
    return sorted(filter(os.path.isfile, (os.path.join(job.folder, name) for name in found)))


def _end(path: str, size: int) -> bytes:
    with open(path, "rb") as stream:
        start = stream.seek(max(size - END_BYTES, 0))
        return stream.read(size - start)


def files_before(job: Job, slot: int) -> dict[str, Earlier]:
    if not job.read or "{dir}" in job.read:
        return {}
    sizes = {path: os.stat(path).st_size for path in _matches(job, slot, "")}
    return {path: Earlier(stamp_of(path), size, _end(path, size)) for path, size in sizes.items()}


def read_outputs(job: Job, slot: int, reply: Reply, before: dict[str, Earlier]) -> Outputs:
    # Only a study with `read` pays for importing the readers.
    from checker.sources.keys import SourceKeys
    from checker.sources.logs import read_run

    matches = _matches(job, slot, reply.scratch)
    own = [path for path in matches if path not in before or stamp_of(path) != before[path].stamp]
    if not own:
        others = " Those that match were there before it." if matches else ""
        raise RunError(f"it wrote no file that matches `read: {job.read}`.{others}".rstrip("."))
    for path in own:
        if path in before and os.path.realpath(path) not in reply.seen.written and _grew(path, before[path]):
            raise RunError(
                f"it added to {os.path.relpath(path, job.folder)}, which holds an earlier run's results. "
                "Have it write to {dir}, or start the file anew"
            )
    # The reader takes a pattern, so it is given a folder that holds only this run's files.
    common = os.path.commonpath([os.path.dirname(path) for path in own])
    with TemporaryDirectory(prefix="reprocheck-") as folder:
        for path in own:
            link = Path(folder, os.path.relpath(path, common))
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(path)
        try:
            return read_run(f"{folder}/**/*", SourceKeys(**job.read_keys))
        except RunError as error:
            raise RunError(
                str(error).replace(f"{folder}/**/*", job.read or "").replace(f"{folder}/", "")
            ) from error


def _grew(path: str, earlier: Earlier) -> bool:
    return 0 < earlier.size < os.stat(path).st_size and _end(path, earlier.size) == earlier.end
