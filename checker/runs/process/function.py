"""Calls an experiment's function, in a process that was forked for this one run."""

import atexit
import gc
import importlib
import importlib.util
import io
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from checker.base.outputs import RunError, as_outputs
from checker.base.privacy import Scrubber
from checker.base.project import stamp_of
from checker.runs.job import Job, Reply
from checker.runs.places import library_at
from checker.runs.process.channel import encode
from checker.runs.process.imports import Imports, Preloaded, file_of, is_users


def call(job: Job, preloaded: Preloaded, answer: int, loaded: Callable[[], None]) -> NoReturn:
    """Write a `Reply` to the file `answer`, and exit. `loaded` is called once the function is imported."""
    reply, own_pid = Reply(), os.getpid()

    def end() -> NoReturn:
        if os.getpid() == own_pid:  # A child that the function forked may come back up here too.
            try:
                with open(answer, "wb") as stream:
                    stream.write(encode(reply))
            except OSError:
                os._exit(os.EX_IOERR)
        os._exit(bool(reply.outcome.error))

    def spoil(package: str) -> None:
        if os.getpid() == own_pid:
            reply.spoiled_by = package
            end()

    inherited = set(sys.modules)
    imports, outcome = Imports(job.project, preloaded, spoil), reply.outcome
    try:
        imports.seed(job.seed ^ 2**31)  # What is drawn at import must not repeat the run's draws.
        function = _load(job)
        loaded()
        imports.seed(job.seed)
        began, importing = time.monotonic(), imports.seconds
        returned = function(seed=job.seed, **job.params)
        outcome.seconds = time.monotonic() - began - (imports.seconds - importing)
        outcome.outputs, outcome.device = as_outputs(returned, job.labels), _gpu()
    except BaseException as error:
        # The function may have set secret variables, which only this process knows.
        outcome.error = Scrubber().text(_report(error))
    if os.getpid() == own_pid:
        _wind_up()
    reply.imported, reply.seen.read = imports.libraries, imports.own
    for file in filter(None, (file_of(sys.modules.get(name)) for name in sys.modules.keys() - inherited)):
        if library := library_at(file):
            reply.seen.libraries.setdefault(library.site, []).append(library.top)
        elif is_users(file, job.project):  # An extension module passes no source loader.
            reply.seen.read.setdefault(os.path.realpath(file), stamp_of(file) or "")
    end()


def _wind_up() -> None:
    """What of Python's own exit a run can tell. The rest takes a second once torch is loaded."""
    for handler in reversed(threading._threading_atexits):  # type: ignore[attr-defined]
        handler()  # Pools of workers end here.
    if multiprocessing := sys.modules.get("multiprocessing.util"):
        for child in multiprocessing.process.active_children():
            child.kill()
        multiprocessing._exit_function()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr, *gc.get_objects()):
        if type(stream) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):
                stream.flush()


def _gpu() -> str:
    torch = sys.modules.get("torch")
    return str(torch.cuda.get_device_name()) if torch and torch.cuda.is_initialized() else ""


def _load(job: Job) -> Callable[..., Any]:
    source, _, name = job.target.rpartition(":")
    sys.argv = [source]
    sys.path.insert(0, job.folder)
    sys.path += [folder for folder in dict.fromkeys([job.cwd, job.project]) if folder not in sys.path]
    if source.endswith(".py"):
        module = _load_file(Path(job.folder, source).resolve())
    else:
        module = importlib.import_module(source)
    try:
        function: Callable[..., Any] = attrgetter(name)(module)
    except AttributeError:
        own = [n for n, f in vars(module).items() if getattr(f, "__module__", None) == module.__name__]
        raise RunError(f"{source} has no function '{name}'. It defines: {', '.join(own) or 'none'}") from None
    return function


def _load_file(file: Path) -> ModuleType:
    """As Python would run it; a file inside a package keeps its dotted name, for its relative imports."""
    root, parts = file.parent, [file.stem]
    while (root / "__init__.py").exists():
        root, parts = root.parent, [root.name, *parts]
    sys.path[:] = dict.fromkeys([str(root), str(file.parent), *sys.path])
    name = ".".join(parts) if parts[0] not in sys.modules and "." not in file.stem else "__experiment__"
    if "." in name:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _report(error: BaseException) -> str:
    """Print the traceback without our own frames, and return its last line."""
    if isinstance(error, RunError):
        return str(error)
    report, ours = traceback.TracebackException.from_exception(error), (os.path.dirname(__file__), "<frozen ")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    print(*report.format(), sep="", end="", file=sys.__stderr__)
    return f"{type(error).__name__}: {error}".strip(": ")
