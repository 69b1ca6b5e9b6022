"""Sees which modules, files and libraries a function uses, from inside its worker."""

import importlib
import json
import os
import sys
import sysconfig
import traceback
from collections import defaultdict
from functools import cache, lru_cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from checker.base.project import Digests, digest, names_in, project_files
from checker.runs import libraries
from checker.runs.job import Job
from checker.runs.journal import changed_since, note_writes
from checker.runs.process import literals

EVENTS = frozenset({"open", "os.listdir", "os.scandir", "subprocess.Popen", "os.system", "sqlite3.connect"})
# These are imported only when a new Python is started, whose doings we cannot see.
SPAWNERS = {
    "multiprocessing.popen_spawn_posix",
    "multiprocessing.popen_forkserver",
    "joblib.externals.loky.backend.popen_loky_posix",
}
OURS = (
    f"{Path(__file__).parents[1]}/",
    f"{Path(__file__).parents[2]}/base/",
)
STANDARD = f"{sysconfig.get_path('stdlib')}/"
# `pip install --target` makes a folder of libraries under any name.
LIBRARY_FOLDERS = (STANDARD, *(f"{entry}/" for entry in sys.path if any(Path(entry).glob("*.dist-info"))))


def is_library(path: str) -> bool:
    return path.startswith(LIBRARY_FOLDERS) or "/site-packages/" in path or "/dist-packages/" in path


@lru_cache(maxsize=4096)
def _compile(source: bytes, path: str) -> tuple[CodeType, frozenset[str]]:
    code = compile(source, path, "exec", dont_inherit=True)
    return code, frozenset(literals.literals(code.co_consts))


def _place(module: object) -> str | None:
    attributes = getattr(module, "__dict__", {})  # not getattr, which lazy modules answer by importing
    spec = attributes.get("__spec__")
    place = attributes.get("__file__") or next(iter((spec and spec.submodule_search_locations) or ()), None)
    return place if isinstance(place, str) and os.path.isabs(place) else None


class Observer:
    def __init__(self, notes: Path) -> None:
        # A file rather than a list, so that forked children such as DataLoader workers can add to it.
        self._notes = os.open(notes, os.O_RDWR | os.O_CREAT | os.O_APPEND)
        self._job: Job | None = None
        self._start = 0
        self._seen: set[tuple[str, str]] = set()
        self._literals: dict[str, set[str]] = {}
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
            code, strings = _compile(source, loader.path)
            self._literals.setdefault(os.path.dirname(loader.path), set()).update(strings)
            return code

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]
        sys.addaudithook(self._audit)

    def begin(self, job: Job, start: int) -> None:
        os.ftruncate(self._notes, 0)
        importlib.invalidate_caches()
        self._job, self._start, self._seen, self._literals = job, start, set(), {}

    def _note(self, kind: str, path: str, content: str | None = None) -> None:
        os.write(self._notes, json.dumps([kind, path, content]).encode() + b"\n")

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in EVENTS or not self._job:
            return
        if event == "open":
            self._touch("write" if args[2] & (os.O_WRONLY | os.O_TRUNC) else "read", args[0])
        elif event == "sqlite3.connect":
            self._touch("read", args[0])
        elif event in ("subprocess.Popen", "os.system"):
            # Libraries start programs too, but only to ask about the machine.
            callers = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
            if not is_library(
                next(name for name in callers if os.path.dirname(name) not in (STANDARD[:-1], ""))
            ):
                self._note("program", "")
        elif "importlib" not in sys._getframe(1).f_code.co_filename:  # imports list folders too
            self._touch("list", args[0] or ".")

    def _touch(self, kind: str, name: Any) -> None:
        if isinstance(name, int) or not self._job:
            return
        path = os.path.abspath(os.fsdecode(name))
        inside = f"{path}/".startswith(f"{self._job.project}/") and not path.startswith(OURS)
        if (kind, path) in self._seen or not inside or is_library(path + "/") or "/__pycache__/" in path:
            return
        self._seen.add((kind, path))
        if kind == "list":
            self._note(kind, path, names_in(Path(path)))
        elif kind == "read" and not changed_since(Path(path), self._start):
            self._note(kind, path, self._digests.of(Path(path)))
        else:
            self._note("write", path)

    def end(self) -> tuple[dict[str, str | None], bool]:
        """What the run depended on, and whether the process can be made fresh for another."""
        job, self._job = self._job, None
        assert job
        notes: dict[str, dict[str, str | None]] = defaultdict(dict)
        for line in os.pread(self._notes, os.fstat(self._notes).st_size, 0).splitlines():
            kind, path, content = json.loads(line)
            notes[kind].setdefault(path, content)
        spawned = not SPAWNERS.isdisjoint(sys.modules)
        guesses = set(map(str, project_files(Path(job.project)))) if spawned or notes["program"] else set()
        for folder, strings in self._literals.items():
            files, data_sets = literals.named(strings, {job.cwd, job.project, folder})
            guesses |= files
            notes["list"] |= {path: names_in(Path(path)) for path in data_sets if path not in notes["list"]}
        used = {self._code_name(job, path): content for path, content in notes["code"].items()}
        used |= self._data(job, notes, {path for path in guesses if path.startswith(f"{job.project}/")})
        extensions = self._unload(job)
        return used | extensions | self._versions, not (extensions or spawned)

    def _data(
        self, job: Job, notes: dict[str, dict[str, str | None]], guesses: set[str]
    ) -> dict[str, str | None]:
        used: dict[str, str | None] = {}
        written: dict[Path, str | None] = {}
        for name in guesses - notes["code"].keys() | notes["read"].keys() | notes["write"].keys():
            path, relative = Path(name), job.relative(name)
            changed, content = changed_since(path, self._start), notes["read"].get(name)
            if changed and (left := self._digests.of(path)) != content:
                written[path] = left
                if name in guesses or name in notes["read"]:
                    used[f"near:{relative}"] = content  # it counts again once the user changes it
            elif name in notes["read"]:
                used[f"file:{relative}"] = content
            elif name in guesses:
                used[f"near:{relative}"] = self._digests.of(path)
        for name, entries in notes["list"].items():
            used[f"dir:{job.relative(name)}"] = entries
            if changed_since(Path(name), self._start):
                new = (entry for entry in Path(name).iterdir() if changed_since(entry, self._start))
                written |= {
                    entry: self._digests.of(entry) for entry in new if str(entry) not in notes["read"]
                }
        note_writes(job, written)
        return used

    def _code_name(self, job: Job, path: str) -> str:
        relative = job.relative(path)
        root = next((root for root in self._search_path if relative.startswith(f"{root}/")), None)
        return f"module:{relative.removeprefix(f'{root}/')}" if root else f"file:{relative}"

    def _unload(self, job: Job) -> dict[str, str | None]:
        """Forget the user's modules and note new libraries. Returns the extensions, which cannot be unloaded."""
        # All of them first: a namespace package finds its folder through its parent.
        places = {name: _place(sys.modules[name]) for name in sys.modules.keys() - self._kept}
        own = {name: place for name, place in places.items() if place and not is_library(f"{place}/")}
        for name in own:
            del sys.modules[name]
        self._kept |= places.keys() - own.keys()
        tops = places.keys() - own.keys() - sys.stdlib_module_names
        native = (file for file in own.values() if file.endswith(".so"))
        extensions = {self._code_name(job, file): self._digests.of(Path(file)) for file in native}
        for package in (package for top in tops for package in self._packages().get(top, ())):
            self._versions[f"lib:{package.name}"] = libraries.installed(package.name)
        return extensions
