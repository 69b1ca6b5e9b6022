"""Sees which modules, files and libraries a function uses, from inside its worker."""

import importlib
import json
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.machinery import SourceFileLoader
from itertools import product
from pathlib import Path
from types import CodeType
from typing import Any

from checker.runs import libraries
from checker.runs.job import Job
from checker.runs.journal import changed_since, note_writes
from checker.runs.project import Digests, digest, listing_digest

EVENTS = frozenset({"open", "os.listdir", "os.scandir", "subprocess.Popen", "sqlite3.connect"})
STANDARD = f"{sysconfig.get_path('stdlib')}/"
# `pip install --target` makes a folder of libraries under any name.
LIBRARY_FOLDERS = (STANDARD, *(f"{entry}/" for entry in sys.path if any(Path(entry).glob("*.dist-info"))))


def is_library(path: str) -> bool:
    return path.startswith(LIBRARY_FOLDERS) or "/site-packages/" in path or "/dist-packages/" in path


@lru_cache(maxsize=4096)
def _compile(source: bytes, path: str) -> tuple[CodeType, frozenset[str]]:
    code = compile(source, path, "exec", dont_inherit=True)
    return code, frozenset(_file_names(code.co_consts))


def _file_names(constants: Any) -> Iterator[str]:
    for constant in constants:
        if isinstance(constant, CodeType | tuple | frozenset):
            yield from _file_names(getattr(constant, "co_consts", constant))
        elif isinstance(constant, str) and 0 < len(constant) < 256 and constant.isprintable():
            yield constant


class Observer:
    def __init__(self, notes: Path) -> None:
        # A file rather than a list, so that forked children such as DataLoader workers can add to it.
        self._notes = os.open(notes, os.O_RDWR | os.O_CREAT | os.O_APPEND)
        self._job: Job | None = None
        self._start = 0
        self._seen: set[tuple[str, str]] = set()
        self._literals: set[tuple[str, str]] = set()
        self._digests = Digests()
        self._search_path = sorted(sys.path, key=len, reverse=True)
        self._kept = set(sys.modules)
        self._versions: dict[str, str | None] = {"lib:Python": libraries.installed("Python")}
        self._packages = cache(libraries.by_top_level)
        from_bytecode = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if is_library(loader.path) or not self._job:
                return from_bytecode(loader, name)
            # Never the .pyc: Python would trust it after a same-size edit within the same second.
            source = loader.get_data(loader.path)
            self._note("code", loader.path, digest(source))
            code, literals = _compile(source, loader.path)
            self._literals |= {(os.path.dirname(loader.path), literal) for literal in literals}
            return code

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]
        sys.addaudithook(self._audit)

    def begin(self, job: Job, start: int) -> None:
        os.ftruncate(self._notes, 0)
        importlib.invalidate_caches()
        self._job, self._start, self._seen, self._literals = job, start, set(), set()

    def _note(self, kind: str, path: str, content: str | None = None) -> None:
        os.write(self._notes, json.dumps([kind, path, content]).encode() + b"\n")

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in EVENTS or not self._job:
            return
        if event == "open":
            self._touch("write" if args[2] & (os.O_WRONLY | os.O_RDWR) else "read", args[0])
            if args[2] & os.O_RDWR:
                self._touch("read", args[0])
        elif event == "subprocess.Popen":
            for word in args[1]:
                self._touch("maybe", word)
        elif event == "sqlite3.connect":
            self._touch("read", args[0])
        elif "importlib" not in sys._getframe(1).f_code.co_filename:  # imports list folders too
            self._touch("list", args[0] or ".")

    def _touch(self, kind: str, name: Any) -> None:
        if isinstance(name, int) or not self._job:
            return
        path = os.path.abspath(os.fsdecode(name))
        inside = f"{path}/".startswith(f"{self._job.project}/")
        if (kind, path) in self._seen or not inside or is_library(path + "/") or "/__pycache__/" in path:
            return
        self._seen.add((kind, path))
        if kind in ("write", "maybe"):
            self._note(kind, path)
        elif not changed_since(Path(path), self._start):  # else this run made it
            self._note(
                kind, path, self._digests.of(Path(path)) if kind == "read" else listing_digest(Path(path))
            )

    def end(self) -> tuple[dict[str, str | None], bool]:
        """What the run depended on, and whether the process can be made fresh for another."""
        job, self._job = self._job, None
        assert job
        lines = os.pread(self._notes, os.fstat(self._notes).st_size, 0).splitlines()
        notes = [json.loads(line) for line in lines]
        written = {path for kind, path, _ in notes if kind == "write"}
        used: dict[str, str | None] = {}
        for kind, path, content in notes:
            if kind == "code":
                used[self._code_name(job, path)] = content
            elif kind in ("read", "list"):
                own_doing = (kind == "list" or path in written) and changed_since(Path(path), self._start)
                if not own_doing:
                    used[f"{'dir' if kind == 'list' else 'file'}:{job.relative(path)}"] = content
        guesses = self._named_files(job) | {path for kind, path, _ in notes if kind == "maybe"}
        for path in map(Path, guesses):
            unseen = f"file:{job.relative(path)}" not in used and not changed_since(path, self._start)
            if unseen and (content := self._digests.of(path)):
                used[f"near:{job.relative(path)}"] = content
        with suppress(OSError):
            note_writes(job, map(Path, guesses), self._start)
        extensions = self._unload(job)
        return used | extensions | self._versions, not extensions

    def _named_files(self, job: Job) -> set[str]:
        """Native readers (Arrow, HDF5, OpenCV) open files unseen, so a file that the source names counts."""
        found: set[str] = set()
        for folder in {folder for folder, _ in self._literals}:
            names = {name for owner, name in self._literals if owner == folder}
            files = [name for name in names if re.search(r"\.[a-zA-Z]\w*$", name)]
            roots = {job.cwd, folder, job.project}
            if files:  # as in Path("data") / "train.h5"
                roots |= {path for root in roots for name in names if os.path.isdir(path := f"{root}/{name}")}
            for root, name in product(roots, files):
                # A bare ending is what is left of f"data/{name}.h5".
                ending = re.fullmatch(r"\*?(\.\w+)", name)
                matches = Path(root).glob(f"*{ending[1]}") if ending else [Path(root, name)]
                found.update(map(os.path.normpath, matches))
        return {path for path in found if path.startswith(f"{job.project}/") and os.path.isfile(path)}

    def _code_name(self, job: Job, path: str) -> str:
        relative = job.relative(path)
        root = next((root for root in self._search_path if relative.startswith(f"{root}/")), None)
        return f"module:{relative.removeprefix(f'{root}/')}" if root else f"file:{relative}"

    def _unload(self, job: Job) -> dict[str, str | None]:
        """Forget the user's modules and note new libraries. Returns the extensions, which cannot be unloaded."""
        extensions, tops = {}, set()
        for name in sys.modules.keys() - self._kept:
            # Not getattr: lazy modules answer it by importing.
            attributes = getattr(sys.modules[name], "__dict__", {})
            spec = attributes.get("__spec__")
            file = attributes.get("__file__") or next(
                iter((spec and spec.submodule_search_locations) or ()), None
            )
            top = name.partition(".")[0]
            if isinstance(file, str) and os.path.isabs(file) and not is_library(file + "/"):
                del sys.modules[name]
                if file.endswith(".so"):
                    extensions[self._code_name(job, file)] = self._digests.of(Path(file))
            else:
                self._kept.add(name)
                tops |= {top} - sys.stdlib_module_names if name == top else set()
        for package in (package for top in tops for package in self._packages().get(top, ())):
            self._versions[f"lib:{package.name}"] = libraries.installed(package.name)
        return extensions
