"""Watches a function's imports, so that libraries loaded ahead give what importing them now would."""

import builtins
import importlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.machinery import PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, NamedTuple

from checker.base.project import drop_stale_bytecode, stamp_of
from checker.runs.places import is_system, library_at


class Generator(NamedTuple):
    """The names of a module's functions for its random numbers."""

    seed: str
    get_state: str
    set_state: str


GENERATORS = {
    "random": Generator("seed", "getstate", "setstate"),
    "numpy.random": Generator("seed", "get_state", "set_state"),
    "torch": Generator("manual_seed", "get_rng_state", "set_rng_state"),
}
# Scripts often set these, and no library acts on them while it is being imported.
READ_LATER = {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "CUBLAS_WORKSPACE_CONFIG", "PYTHONHASHSEED"}


@dataclass
class Preloaded:
    """What a fork server has imported."""

    loaded_by: dict[str, str] = field(default_factory=dict)  # for each package, the one that brought it in
    environment: dict[str, str] = field(default_factory=dict)  # as it left it
    missed: set[str] = field(default_factory=set)  # the project paths that those imports looked for


def settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in READ_LATER}


def is_users(path: str, project: str) -> bool:
    return not library_at(path) and not is_system(path, project)


def file_of(module: object) -> str | None:
    file = getattr(module, "__dict__", {}).get("__file__")  # A lazy module would answer getattr by importing.
    return file if isinstance(file, str) and os.path.isabs(file) else None


def _generators() -> dict[str, Generator]:
    """Those that are loaded, except one whose import has only begun."""
    return {name: own for name, own in GENERATORS.items() if hasattr(sys.modules.get(name), own.set_state)}


def _call(module: str, function: str, *arguments: Any) -> Any:
    return getattr(sys.modules[module], function)(*arguments)


class Imports:
    def __init__(self, project: str, preloaded: Preloaded, spoil: Callable[[str], None]) -> None:
        """`spoil` ends the run, which is then done again without that package loaded ahead."""
        self.own: dict[str, str] = {}  # the stamp of each of the user's modules
        self.libraries: list[str] = []  # the modules that it imported with the variables as they began
        self.seconds = 0.0  # spent on importing libraries
        self._project, self._spoil = project, spoil
        self._unasked = dict(preloaded.loaded_by)
        self._environment = preloaded.environment
        self._seed, self._is_importing = 0, False
        self._watch_execution()
        if self._unasked:
            self._watch_requests()

    def seed(self, seed: int) -> None:
        self._seed = seed
        for name, generator in _generators().items():
            _call(name, generator.seed, seed)

    def _watch_execution(self) -> None:
        execute = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            if is_users(loader.path, self._project):
                self.own.setdefault(os.path.realpath(loader.path), stamp_of(loader.path) or "")
                drop_stale_bytecode(loader.path, getattr(module, "__cached__", None) or "")
                execute(loader, module)
            elif self._is_importing:
                execute(loader, module)
            else:
                with self._library_import(loader.name):
                    execute(loader, module)

        SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign,assignment]

    @contextmanager
    def _library_import(self, name: str) -> Iterator[None]:
        """A later run may find the library loaded, so its import must leave no mark on this run's draws."""
        began, is_pristine = time.monotonic(), settings() == self._environment
        states = {module: _call(module, own.get_state) for module, own in _generators().items()}
        self._is_importing = True
        try:
            yield
            for module, own in _generators().items():
                if module in states:
                    _call(module, own.set_state, states[module])
                else:
                    _call(module, own.seed, self._seed)
        finally:
            self._is_importing = False
            self.seconds += time.monotonic() - began
        if is_pristine:
            self._environment = settings()  # What a library sets, it also sets when it is loaded ahead.
        top = name.partition(".")[0]
        if is_pristine or (top != name and (top in self.libraries or top not in self._unasked)):
            self.libraries.append(name)

    def _watch_requests(self) -> None:
        """A module that is loaded already reaches no finder or loader, so the requests themselves are seen."""
        import_statement, import_module = builtins.__import__, importlib.import_module

        def checked_statement(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> ModuleType:
            if not level:
                self._check(name)
            return import_statement(name, globals, locals, fromlist, level)

        def checked_function(name: str, package: str | None = None) -> ModuleType:
            self._check(name)
            return import_module(name, package)

        builtins.__import__, importlib.import_module = checked_statement, checked_function

    def _check(self, name: str) -> None:
        """At the first request for a preloaded package: would importing it now give the same?"""
        top = name.partition(".")[0]
        if not (cause := self._unasked.pop(top, None)):
            return
        if top not in sys.stdlib_module_names and settings() != self._environment:
            self._spoil(cause)
        if not self._is_importing and (loaded := file_of(sys.modules.get(top))):
            found = PathFinder.find_spec(top)
            if found and found.origin and found.origin != loaded and is_users(found.origin, self._project):
                self._spoil(cause)
        # A fresh interpreter would have loaded these by now, too.
        for brought in [other for other, by in self._unasked.items() if by == top]:
            if brought not in sys.stdlib_module_names:
                del self._unasked[brought]
