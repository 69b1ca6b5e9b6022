"""A project's files, and digests of their content."""

import glob
import hashlib
import json
import os
import re
import stat
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from checker.base import limits
from checker.base.errors import UserError

StrPath = str | os.PathLike[str]

SETTLING_NANOSECONDS = 3 * 10**9
QUICK_BYTES = 64_000_000
SOURCE = re.compile(r"\.(py|ipynb|sh|r|jl|m|c|cc|cpp|cu|h|rs|go|java|js|ts|lua|rb|pl)$", re.IGNORECASE)
LITTER = re.compile(r"\.DS_Store|.*~|\..*\.sw[a-p]|\.?#.*|nohup\.out|slurm-\d.*\.out")
SECTION_KEY = re.compile(rb"(?m)(^|[{,])[^\w\n#]{0,20}(claims|experiments)[\"' ]*:")


def digest(value: Any) -> str:
    content = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:32]


def stamp_of(path: StrPath) -> str | None:
    """What changes whenever a file does; no tool can set its ctime back. None if it is no regular file."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    if not stat.S_ISREG(found.st_mode):
        return None
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ino} {found.st_ctime_ns}"


def size_in(stamp: str) -> int:
    return int(stamp.partition(" ")[0])


def without_ctime(stamp: str) -> str:
    return stamp.rpartition(" ")[0]


def is_same_but_for_ctime(first: str, second: str | None) -> bool:
    """As a file is after a change of its mode, or a new hard link to it."""
    return without_ctime(first) == without_ctime(second or "")


def kind_of(path: StrPath) -> str | None:
    if os.path.isdir(path):
        return "folder"
    return "file" if os.path.exists(path) else None


def changed_since(path: StrPath, nanoseconds: int) -> bool:
    try:
        return os.stat(path).st_ctime_ns >= nanoseconds
    except OSError:
        return False


class Digests:
    """Digests of files, remembered for as long as a file's stamp shows that it is untouched."""

    def __init__(self) -> None:
        self.known: dict[str, list[str]] = {}  # each file's stamp and digest

    def of(self, path: StrPath) -> str | None:
        stamp = stamp_of(path)
        known_stamp, found = self.known.get(os.fspath(path), ("", ""))
        if stamp is None or stamp == known_stamp:
            return stamp and found
        # A second edit within the file system's clock tick would leave the stamp as it is.
        is_settled = not changed_since(path, time.time_ns() - SETTLING_NANOSECONDS)
        hashed = hashlib.sha256()
        try:
            with open(path, "rb", buffering=0) as stream:
                while block := stream.read(65536):
                    hashed.update(block)
        except OSError:
            return None
        found = hashed.hexdigest()[:32]
        if is_settled:
            self.known[os.fspath(path)] = [stamp, found]
        return found

    def summary(self, path: StrPath) -> str | None:
        """For a file that runs keep changing: its digest or, if that would be slow, its stamp."""
        with suppress(OSError):
            if os.stat(path).st_size > QUICK_BYTES:
                return stamp_of(path)
        return self.of(path)


def drop_stale_bytecode(source: str, compiled: str) -> None:
    """Python trusts a .pyc by its source's size and whole second, so a quick edit would run the old code."""
    with suppress(OSError):
        if os.stat(compiled).st_mtime_ns <= os.stat(source).st_ctime_ns:
            os.unlink(compiled)


def git(folder: StrPath, *arguments: str, any_owner: bool = True, **variables: str) -> bytes | None:
    """What the command prints, or None if it fails.

    Git does not look into another user's repository, as a container's mounted checkout is, unless that is
    named to it: its settings can name programs to start. So `any_owner` is for commands that start none, or
    that prepare to run the repository's code anyway. No repository gets to choose a file monitor.
    """
    place = Path(folder).resolve()
    command = ["git", "-c", "core.fsmonitor=false", "--no-optional-locks"]
    if any_owner and (top := repository_of(place)):
        command += [f"--git-dir={top / '.git'}", f"--work-tree={top}"]
    try:
        environment = os.environ | variables
        done = subprocess.run([*command, *arguments], cwd=place, env=environment, capture_output=True)
    except OSError:
        return None
    return None if done.returncode else done.stdout


def repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)


def _is_tooling(folder: StrPath) -> bool:
    name = os.path.basename(folder)
    if name.startswith(".") or name in ("__pycache__", "node_modules"):
        return True
    return any(os.path.exists(f"{folder}/{mark}") for mark in ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"))


def _is_report(folder: StrPath) -> bool:
    return all(os.path.exists(f"{folder}/{name}") for name in ("results.json", "junit.xml", "summary.md"))


def study_keys(content: bytes) -> set[bytes]:
    """Which of `claims` and `experiments` a YAML file has as keys, without parsing it. UTF-16 pads with NULs."""
    return {key for _, key in SECTION_KEY.findall(content.replace(b"\0", b""))}


def _is_study(path: str) -> bool:
    if not path.lower().endswith((".yaml", ".yml")) or not os.access(path, os.R_OK):
        return False
    content = Path(path).read_bytes()
    return len(study_keys(content)) == 2 and b"assert" in content


def _is_input(file: StrPath, in_report: bool) -> bool:
    name = os.path.basename(file)
    if in_report and name in ("index.html", "results.json", "runs.csv", "junit.xml", "summary.md"):
        return False
    return not LITTER.fullmatch(name) and not _is_study(os.fspath(file))


def walk(folder: Path) -> Iterator[Path]:
    """The files below a folder, except those in hidden folders and environments."""
    visited, count = set(), 0
    for root, folders, names in os.walk(folder, followlinks=True):
        visited.add(os.path.realpath(root))
        below = {name: Path(root, name) for name in sorted(folders)}
        folders[:] = [n for n, p in below.items() if not _is_tooling(p) and str(p.resolve()) not in visited]
        count += len(names)
        if count > limits.FOLDER_FILES:
            raise UserError(
                f"{folder} holds more files than the limit of {limits.FOLDER_FILES:,}. "
                "List the ones that matter under the experiment's `inputs`."
            )
        yield from (Path(root, name) for name in names)


def _unignored(folder: Path) -> Iterator[Path]:
    listed = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard") or b""
    if not listed:  # There is no repository, or one that ignores this whole folder.
        yield from walk(folder)
    names = listed.split(b"\0")
    for name in filter(None, names):
        path = folder / os.fsdecode(name)
        if not path.is_dir():
            yield path
        elif not _is_tooling(path) and not folder.resolve().is_relative_to(path.resolve()):
            yield from _unignored(path) if (path / ".git").exists() else walk(path)


def project_files(project: Path) -> list[Path]:
    """What git does not ignore, except studies, reports, and what is in hidden folders and environments."""

    @cache
    def excluded(folder: Path) -> bool:
        return folder != project and (_is_tooling(folder) or excluded(folder.parent))

    return inputs_among(file for file in _unignored(project) if not excluded(file.parent))


def inputs_among(files: Iterator[Path]) -> list[Path]:
    is_report = cache(_is_report)
    return [file for file in files if _is_input(file, is_report(file.parent))]


def names_in(folder: str) -> list[str] | None:
    """The names in a folder, except those of studies, reports, environments and editors' litter."""
    in_report, names = _is_report(folder), []
    try:
        for entry in os.scandir(folder):
            if entry.is_dir():
                if not _is_tooling(entry.path) and not _is_report(entry.path):
                    names.append(entry.name)
            elif _is_input(entry.path, in_report):
                names.append(entry.name)
    except OSError:
        return None
    return sorted(names)


def matching(pattern: str, folder: Path) -> Iterator[Path]:
    for name in glob.iglob(os.path.expanduser(pattern), root_dir=folder, recursive=True):  # noqa: PTH207 - Path.glob refuses '/x'
        path = folder / name
        yield from walk(path) if path.is_dir() else [path]
