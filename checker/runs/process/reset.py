"""Seeds the libraries, and undoes what a run did to the state that its worker shares with the next."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any

from checker.runs.process.observer import is_library

# Each module's functions to seed its generator, get its state and set it.
GENERATORS = {
    "random": ("seed", "getstate", "setstate"),
    "numpy.random": ("seed", "get_state", "set_state"),
    "torch": ("manual_seed", "get_rng_state", "set_rng_state"),
}
TORCH_SETTINGS = {
    "get_default_dtype": "set_default_dtype",
    "is_grad_enabled": "set_grad_enabled",
    "get_num_threads": "set_num_threads",
    "get_float32_matmul_precision": "set_float32_matmul_precision",
    "are_deterministic_algorithms_enabled": "use_deterministic_algorithms",
    "get_default_device": "set_default_device",
}


def _call(module: str, function: str, *arguments: Any) -> Any:
    return getattr(sys.modules[module], function)(*arguments)


def _loaded() -> dict[str, tuple[str, str, str]]:
    """Less one that has only begun to be imported."""
    return {name: own for name, own in GENERATORS.items() if hasattr(sys.modules.get(name), own[-1])}


class SharedState:
    def __init__(self) -> None:
        self._seed, self._importing = 0, False
        self._torch_defaults: dict[str, Any] = {}
        execute = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            if self._importing or not is_library(loader.path):
                return execute(loader, module)
            with self._library_import():
                return execute(loader, module)

        SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign,assignment]

    @contextmanager
    def _library_import(self) -> Iterator[None]:
        """Only a worker's first run imports a library, so the import must leave no mark on the run's draws."""
        self._importing = True
        states = {name: _call(name, get) for name, (_, get, _) in _loaded().items()}
        try:
            yield
            for name, (seed, _, restore) in _loaded().items():
                _call(name, *((restore, states[name]) if name in states else (seed, self._seed)))
            if "torch" in _loaded().keys() - states.keys():
                self._torch_defaults = {getter: _call("torch", getter) for getter in TORCH_SETTINGS}
        finally:
            self._importing = False

    def seed(self, seed: int) -> None:
        self._seed = seed
        for name, (function, _, _) in _loaded().items():
            _call(name, function, seed)

    @contextmanager
    def restored(self) -> Iterator[None]:
        environment, path, cwd, streams = (
            dict(os.environ),
            list(sys.path),
            os.getcwd(),
            (sys.stdout, sys.stderr),
        )
        yield
        sys.path[:], (sys.stdout, sys.stderr) = path, streams
        os.chdir(cwd)
        if dict(os.environ) != environment:
            os.environ.clear()
            os.environ.update(environment)
        for getter, default in self._torch_defaults.items():
            if _call("torch", getter) != default:
                _call("torch", TORCH_SETTINGS[getter], default)
        if multiprocessing := sys.modules.get("multiprocessing"):
            multiprocessing.set_start_method(None, force=True)
        if logging := sys.modules.get("logging"):
            for name, logger in [("", logging.root), *logging.root.manager.loggerDict.items()]:
                if name.partition(".")[0] not in sys.modules:  # libraries add their handlers only once
                    getattr(logger, "handlers", []).clear()
