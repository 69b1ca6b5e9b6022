"""A project's files, and digests of their content."""

import glob
import hashlib
import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from checker.base import limits
from checker.base.errors import UserError

# A cloned repository must not get to choose a program for git to start.
GIT = ["git", "-c", "core.fsmonitor=false", "--no-optional-locks"]
SOURCE = re.compile(r"\.(py|ipynb|sh|r|jl|m|c|cc|cpp|cu|h|rs|go|java|js|ts|lua|rb|pl)$", re.IGNORECASE)
LITTER = re.compile(r"\.DS_Store|.*~|\..*\.sw[a-p]|\.?#.*|nohup\.out|slurm-\d.*\.out")
SECTION_KEY = re.compile(rb"(?m)(^|[{,])[^\w\n#]{0,20}(claims|experiments)[\"' ]*:")


def digest(value: Any) -> str:
    content = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:32]


class Digests:
    """Digests of files, remembered for as long as a file's stamp shows that it is untouched."""

    def __init__(self) -> None:
        self.known: dict[str, list[Any]] = {}

    def of(self, path: Path) -> str | None:
        try:
            stat = path.stat()
            stamp = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]
            if (known := self.known.get(str(path), []))[:-1] == stamp:
                return str(known[-1])
            if not path.is_file():
                return None
            with path.open("rb") as stream:
                found = hashlib.file_digest(stream, "sha256").hexdigest()[:32]
        except OSError:
            return None
        # A second edit within the file system's clock tick would leave the stamp as it is.
        if time.time() - stat.st_ctime > 3:
            self.known[str(path)] = [*stamp, found]
        return found


def _is_tooling(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules"):
        return True
    return any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"))


def _is_report(folder: Path) -> bool:
    return all(os.path.exists(folder / name) for name in ("results.json", "junit.xml", "summary.md"))


def study_keys(content: bytes) -> set[bytes]:
    """Which of `claims` and `experiments` a YAML file has as keys, without parsing it. UTF-16 pads with NULs."""
    return {key for _, key in SECTION_KEY.findall(content.replace(b"\0", b""))}


def _is_study(path: Path) -> bool:
    if path.suffix.lower() not in (".yaml", ".yml") or not os.access(path, os.R_OK):
        return False
    content = path.read_bytes()
    return len(study_keys(content)) == 2 and b"assert" in content


def _is_input(file: Path, in_report: bool) -> bool:
    if in_report and file.name in ("index.html", "results.json", "runs.csv", "junit.xml"):
        return False
    return not LITTER.fullmatch(file.name) and not _is_study(file)


def walk(folder: Path) -> Iterator[Path]:
    """The files below a folder, less hidden folders and environments."""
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
    try:
        command = [*GIT, "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        names = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout.split(b"\0")
    except (OSError, subprocess.CalledProcessError):
        names = [b""]
    if names == [b""]:  # no repository, or one that ignores this whole folder
        yield from walk(folder)
    for name in filter(None, names):
        path = folder / os.fsdecode(name)
        if not path.is_dir():
            yield path
        elif not _is_tooling(path) and not folder.resolve().is_relative_to(path.resolve()):
            yield from _unignored(path) if (path / ".git").exists() else walk(path)


def project_files(project: Path) -> list[Path]:
    """What git does not ignore, less studies, Markdown, hidden folders and reports."""

    @cache
    def excluded(folder: Path) -> bool:
        return folder != project and (_is_tooling(folder) or excluded(folder.parent))

    return inputs_among(
        f for f in _unignored(project) if f.suffix.lower() != ".md" and not excluded(f.parent)
    )


def inputs_among(files: Iterator[Path]) -> list[Path]:
    is_report = cache(_is_report)
    return [file for file in files if _is_input(file, is_report(file.parent))]


def names_in(folder: Path) -> str | None:
    """The names in a folder that a function went through, so that a new data file is noticed."""
    try:
        entries, in_report = sorted(folder.iterdir()), _is_report(folder)
    except OSError:
        return None
    kept = (e for e in entries if not (_is_tooling(e) or _is_report(e)) and _is_input(e, in_report))
    return "/".join(entry.name for entry in kept)


def matching(pattern: str, folder: Path) -> Iterator[Path]:
    for name in glob.iglob(pattern, root_dir=folder, recursive=True):  # noqa: PTH207 - Path.glob refuses '/x'
        path = folder / name
        yield from walk(path) if path.is_dir() else [path]
