"""What a run depends on, as a manifest from names to digests or versions.

| name | stands for |
| `file:PATH` | a file that the run read or imported, or that `inputs` lists |
| `arg:PATH` | a file that its arguments name |
| `near:PATH` | a file that it may have read: one in the project or a named folder, or that its source names |
| `dir:PATH` | the names in a folder that it listed |
| `module:PATH` | a module from outside the project, by its place below `sys.path` |
| `lib:NAME` | the version of a library that it imported, or of Python |
| `package:NAME` | the version of a package in a command's Python |
| `program:NAME` | a command's program |
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from checker.base.project import SOURCE, Digests, digest, names_in, project_files
from checker.runs import libraries
from checker.runs.job import Job
from checker.runs.watched import named_paths, watched

Manifest = Mapping[str, str | None]

OBSERVED = ("file", "near", "dir", "module", "lib")


def describe(name: str, then: str | None, now: str | None) -> str:
    kind, _, what = name.partition(":")
    if kind in ("lib", "package"):
        return f"{what} went from {then or 'absent'} to {now or 'absent'}"
    change = "changed" if then and now else "appeared" if now else "is gone"
    return f"the files in {what} changed" if kind == "dir" else f"{what} {change}"


class Inputs:
    """The state of the inputs, each as it was first seen: one `verify` judges one version of the project."""

    def __init__(self, digests: Digests, run_programs: bool = True) -> None:
        self._digests, self._run_programs = digests, run_programs
        self._declared: dict[object, tuple[str, Manifest]] = {}
        self.now = cache(self._now)
        self._packages = cache(self._survey)

    def _now(self, project: str, name: str) -> str | None:
        kind, _, what = name.partition(":")
        if kind == "lib":
            return libraries.installed(what)
        if kind == "dir":
            return names_in(Path(project, what))
        roots = sys.path if kind == "module" else [project]
        return next(filter(None, (self._digests.of(Path(root, what)) for root in roots)), None)

    def declared(self, job: Job) -> tuple[str, Manifest]:
        """What a job depends on before it has run, and a digest of that."""
        program = job.arguments()[0] if job.kind == "command" else None
        key = (job.project, job.experiment, program, str(job.inputs), named_paths(job))
        if key not in self._declared:
            files = watched(job)
            manifest = {name: self.now(job.project, name) for name in files}
            if program:
                manifest |= self._program(job, program)
                if self._run_programs:
                    _drop_stale_bytecode(files)
            self._declared[key] = digest(manifest), manifest
        return self._declared[key]

    def _program(self, job: Job, program: str) -> Manifest:
        search = job.environment().get("PATH")
        found = shutil.which(os.path.join(job.cwd, program) if os.sep in program else program, path=search)
        if not found:
            return {}  # the run will say so
        manifest = {f"program:{Path(program).name}": self._digests.of(Path(found))}
        python = _python_behind(found, search)
        # `check` promises to run nothing of the study's, and a study can name any file as its Python.
        if python and (self._run_programs or python == shutil.which(Path(python).name)):
            manifest |= self._packages(python, job.cwd, job.project)
        return manifest

    def _survey(self, python: str, cwd: str, project: str) -> Manifest:
        try:
            command = [
                python,
                "-c",
                "import sys; sys.path = [p for p in sys.path if p]; exec(sys.stdin.read())",
            ]
            source = Path(libraries.__file__).read_bytes()
            answer = subprocess.run(
                command, input=source, cwd=cwd, capture_output=True, check=True, timeout=120
            )
            versions, editable = json.loads(answer.stdout.splitlines()[-1])
        except (OSError, subprocess.SubprocessError, ValueError, IndexError):
            return {}  # not a Python 3.8 or later; its own file stands for it
        manifest = {f"package:{name}": version for name, version in versions.items()}
        for folder in map(Path, editable):
            if not folder.is_relative_to(project):
                sources = sorted(file for file in project_files(folder) if SOURCE.search(file.name))
                manifest[f"package:{folder.name} (editable)"] = digest(list(map(self._digests.of, sources)))[
                    :8
                ]
        return manifest

    def differences(self, job: Job, stored: Manifest) -> dict[str, tuple[str | None, str | None]]:
        """Where a stored run's manifest and the present disagree, as (then, now)."""
        present = {n: self.now(job.project, n) for n in stored if n.partition(":")[0] in OBSERVED}
        present |= self.declared(job)[1]
        pairs = {name: (stored.get(name), present.get(name)) for name in sorted({*stored, *present})}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def _python_behind(program: str, search: str | None) -> str | None:
    """The program itself, or its script's interpreter, or the Python that a wrapper would find."""
    if Path(program).name.startswith(("python", "pypy")):
        return program
    with Path(program).open("rb") as stream:
        first = os.fsdecode(stream.readline(500))
    words = [word for word in first[2:].split() if "python" in word] if first.startswith("#!") else []
    return next(
        filter(None, (shutil.which(name, path=search) for name in [*words, "python", "python3"])), None
    )


def _drop_stale_bytecode(files: Mapping[str, Path]) -> None:
    """Python trusts a .pyc by its source's size and whole second, so a quick edit would run the old code."""
    for source in files.values():
        if source.suffix == ".py" and source.exists():
            for compiled in (source.parent / "__pycache__").glob(f"{source.stem}.*.pyc"):
                with suppress(OSError):
                    if compiled.stat().st_mtime_ns <= source.stat().st_ctime_ns:
                        compiled.unlink()
