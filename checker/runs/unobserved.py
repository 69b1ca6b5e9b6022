"""What a run that was not observed is taken to depend on."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from checker.base.errors import UserError
from checker.base.project import Digests, digest, drop_stale_bytecode, inputs_among, project_files, walk
from checker.runs import libraries
from checker.runs.job import Job


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif isinstance(value, str):
        yield value


def named_paths(job: Job) -> tuple[str, ...]:
    """The files and folders that a run's arguments name."""
    words = [*_texts(job.params), *(job.arguments() if job.kind == "command" else ())]
    words += [word.partition("=")[2] for word in words]
    for name, value in job.environment().items():
        if name == "PYTHONPATH":
            words += value.split(os.pathsep)
        elif not (value.startswith("/") and os.path.isdir(value)):  # such as CUDA_HOME
            words.append(value)
    paths = {os.path.normpath(os.path.join(job.cwd, os.path.expanduser(word))) for word in words if word}
    special = ("/dev/", "/proc/", "/sys/")
    return tuple(sorted(p for p in paths if os.path.exists(p) and not f"{p}/".startswith(special)))


def guessed_files(job: Job) -> list[Path]:
    """What its arguments name and, for a command, the project's files that git does not ignore."""
    project = Path(job.project)
    files = project_files(project) if job.kind == "command" else []
    for path in map(Path, named_paths(job)):
        if not path.is_dir():
            files.append(path)
        elif not project.is_relative_to(path):
            with suppress(UserError):  # It is too large, and only `inputs` can stand for it.
                files += inputs_among(walk(path))
    return [file for file in files if not is_our_output(file)]


def refresh_bytecode(job: Job) -> None:
    """No observer sees which compiled modules this command loads, so all that may be stale go beforehand."""
    for source in guessed_files(job):
        if source.suffix == ".py":
            for compiled in source.parent.glob(f"__pycache__/{source.stem}.*.pyc"):
                drop_stale_bytecode(str(source), str(compiled))


def is_our_output(file: Path) -> bool:
    """As in `reprocheck verify > verify.log`."""
    with suppress(OSError):
        return any(os.path.samestat(file.stat(), os.fstat(stream)) for stream in (1, 2))
    return False


def program_of(job: Job) -> str | None:
    program = job.arguments()[0]
    place = os.path.join(job.cwd, program) if os.sep in program else program
    return shutil.which(place, path=job.environment().get("PATH"))


def python_behind(program: str, search: str | None) -> str | None:
    """The program itself, or its script's interpreter, or the Python that a wrapper would find."""
    if Path(program).name.startswith(("python", "pypy")):
        return program
    with Path(program).open("rb") as stream:
        first = os.fsdecode(stream.readline(500))
    words = [word for word in first[2:].split() if "python" in word] if first.startswith("#!") else []
    return next(
        filter(None, (shutil.which(name, path=search) for name in [*words, "python", "python3"])), None
    )


def survey(python: str, cwd: str, project: str, digests: Digests) -> dict[str, str]:
    """The version of every package that this Python has. An editable one goes by its source."""
    command = [python, "-c", "import sys; sys.path = [p for p in sys.path if p]; exec(sys.stdin.read())"]
    try:
        source = Path(libraries.__file__).read_bytes()
        answer = subprocess.run(command, input=source, cwd=cwd, capture_output=True, check=True, timeout=120)
        versions, editable = json.loads(answer.stdout.splitlines()[-1])
    except (OSError, subprocess.SubprocessError, ValueError, IndexError):
        return {}  # It is no Python of 3.8 or later, and its own file stands for it.
    for folder in map(Path, editable):
        if not folder.is_relative_to(project):
            contents = [digests.of(file) for file in sorted(project_files(folder))]
            versions[f"{folder.name} (editable)"] = digest(contents)[:8]
    return dict(versions)
