"""A warm process that calls one experiment's function, run after run. Libraries stay loaded; nothing else does."""

import importlib
import importlib.util
import json
import os
import sys
import time
import traceback
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

from checker.base.outputs import RunError, as_outputs
from checker.runs.job import Job, Outcome, encode
from checker.runs.process.observer import Observer
from checker.runs.process.reset import SharedState


def _gpu() -> str:
    torch = sys.modules.get("torch")
    return str(torch.cuda.get_device_name()) if torch and torch.cuda.is_initialized() else ""


def _load(job: Job) -> Callable[..., Any]:
    source, _, name = job.target.rpartition(":")
    sys.argv = [source]
    sys.path[:0] = [job.folder]
    sys.path += [job.cwd, job.project]
    module = _load_file(Path(job.folder, source).resolve()) if source.endswith(".py") else None
    module = module or importlib.import_module(source)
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
    sys.path[:0] = map(str, (root, file.parent))
    name = ".".join(parts) if parts[0] not in sys.modules and "." not in file.stem else "__experiment__"
    if "." in name:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _report(error: BaseException) -> str:
    """Print the traceback from the user's first frame, and return its last line."""
    if isinstance(error, RunError):
        return str(error)
    frame, here = error.__traceback__, str(Path(__file__).parent)
    while frame and frame.tb_frame.f_code.co_filename.startswith((here, "<frozen ")):
        frame = frame.tb_next
    traceback.print_exception(type(error), error, frame)
    return f"{type(error).__name__}: {error}".strip(": ")[:2000]


def main() -> None:
    scratch, own_pid = Path(sys.argv[1]), os.getpid()
    jobs, signals = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # The user may have a `checker` of their own, and ours may hold the experiment.
    for name in [name for name in sys.modules if name.partition(".")[0] == "checker"]:
        del sys.modules[name]
    shared, observer = SharedState(), Observer(scratch / "opened")
    for line in jobs:
        fields, start = json.loads(line)
        job, outcome = Job(**fields), Outcome()
        with shared.restored():
            observer.begin(job, start)
            try:
                shared.seed(job.seed ^ 2**31)  # what is drawn at import must not repeat the run's draws
                function = _load(job)
                os.write(signals, b"i")
                shared.seed(job.seed)
                began = time.monotonic()
                outcome.outputs = as_outputs(function(seed=job.seed, **job.params))
                outcome.seconds, outcome.device = time.monotonic() - began, _gpu()
            except BaseException as error:
                outcome.error = _report(error)
            if os.getpid() != own_pid:  # a child that the function forked has come back up here
                os._exit(bool(outcome.error))
            outcome.used, reusable = observer.end()
        (scratch / "draft").write_bytes(encode(outcome, reusable))
        (scratch / "draft").replace(scratch / "out.json")
        os.write(signals, b"d")


if __name__ == "__main__":
    try:
        main()
    except (OSError, json.JSONDecodeError) as error:
        sys.exit(f"The worker cannot write its temporary files. Is the disk full? {error}")
