"""What a run depends on, as a manifest of inputs and their states.

| kind | the state of |
| --- | --- |
| `file` | a file that the run read or ran, or that `inputs` lists: its digest |
| `module` | the same for source on Python's path outside the project, named by its place below that |
| `folder` | a folder that it listed: a digest of the names |
| `path` | a path that it only looked at: whether that is a file, a folder or absent |
| `guess` | a file that it only looked at, as `make` does, or that an unobserved run may have read: its digest |
| `link` | a link that it followed: the target |
| `updated`, `grown` | a file or folder that it read and changed, apart from the changes of runs |
| `library` | a library that it loaded: the version, and any edits |
| `version` | Python, or a library of a run in format 1 |
| `program` | a program that it found on PATH: where that is |
| `imports` | a folder where Python looked for modules; it stands for the `importable` ones there |
| `importable` | a module in such a folder whose name the run may have imported |
| `variable` | an inherited variable that it may have read: a digest of the value |
| `executable`, `package` | for an unobserved run: its program, and its Python's packages |

Those of the last three rows follow from the job and the other inputs, so new ones can appear.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from checker.base.project import (
    SOURCE,
    Digests,
    changed_since,
    digest,
    inputs_among,
    is_same_but_for_ctime,
    kind_of,
    matching,
    names_in,
    stamp_of,
)
from checker.runs import libraries, mentions, unobserved
from checker.runs.ignored import without_ignored
from checker.runs.installed import Installed, folders
from checker.runs.job import Input, Job, Manifest, Seen
from checker.runs.ledger import Ledger
from checker.runs.places import HOME, is_outside, is_within, name_of, path_of, site_folders

CHANGING = "changing"  # in place of a digest: the file changed while the run may have been reading it
DERIVED = {"importable", "variable", "executable", "package"}
FILES = {"file", "module", "guess", "updated"}
VERSIONED = {"library", "version", "package"}
# Every run gets these from us, whatever it would inherit.
OUR_VARIABLES = re.compile(r"\w+_NUM_THREADS|PYTHONHASHSEED|PYTHONUTF8")
PYTHON = Input("version", "Python")


class Change(NamedTuple):
    then: str | None
    now: str | None


def describe(item: Input, change: Change) -> str:
    if item.kind in VERSIONED:
        return f"{item.name} went from {change.then or 'absent'} to {change.now or 'absent'}"
    if item.kind in ("folder", "grown"):
        return f"the files in {item.name} changed"
    name = {"variable": f"${item.name}", "importable": f"the module {item.name}"}.get(item.kind, item.name)
    if change.then and change.now:
        return f"{name} changed"
    return f"{name} appeared" if change.now else f"{name} is gone"


class Inputs:
    """The state of the inputs, each as it was first seen: one `verify` judges one version of the project."""

    def __init__(
        self, digests: Digests | None = None, ledger: Ledger | None = None, run_programs: bool = True
    ) -> None:
        self._digests, self._ledger = digests or Digests(), ledger or Ledger(None)
        self._run_programs = run_programs
        self._installed = Installed(self._digests)
        self._environment = dict(os.environ)
        self._declared: dict[object, Manifest] = {}
        self._implied: dict[object, Manifest] = {}
        self._state = cache(self._read_state)
        self._survey = cache(unobserved.survey)

    def now(self, job: Job, item: Input) -> str | None:
        return self._state(job.project, job.env.get("PATH") if item.kind == "program" else None, item)

    def _read_state(self, project: str, search: str | None, item: Input) -> str | None:
        path = path_of(item.name, project)
        match item.kind:
            case "file" | "guess":
                # A file outside the project may have been named from it, and the project may have moved.
                places = {path, os.path.normpath(f"{project}/{item.where}")} if item.where else {path}
                return "+".join(sorted({found for found in map(self._digests.of, places) if found})) or None
            case "module":
                return self._digests.of(found) if (found := _module_file(item.name)) else None
            case "folder":
                return None if (names := names_in(path)) is None else digest("/".join(names))
            case "path":
                return kind_of(path)
            case "link":
                return _portable(os.readlink(path), project) if os.path.islink(path) else None
            case "updated":
                return self._ledger.origin(item.name, self._digests.summary(path))
            case "grown":
                return self._given(item.name, names_in(path) or [])
            case "library":
                return self._installed.state(item.where and path_of(item.where, project), item.name)
            case "version":
                return libraries.installed(item.name)
            case "program":
                return (found := shutil.which(item.name, path=search)) and _portable(found, project)
        return ""

    def _given(self, folder: str, names: Iterable[str]) -> str:
        """A digest of the names that no run made."""
        return digest([name for name in names if not self._ledger.was_made(f"{folder}/{name}")])

    def declared(self, job: Job) -> Manifest:
        """The files that `inputs` lists."""
        key = (job.project, job.folder, str(job.inputs))
        if key not in self._declared:
            files = (file for pattern in job.inputs or () for file in matching(pattern, Path(job.folder)))
            items = [_file(os.path.normpath(file), job.project) for file in files]
            self._declared[key] = {item: self.now(job, item) for item in items}
        return self._declared[key]

    def of_run(self, job: Job, seen: Seen) -> Manifest:
        """The manifest of a run that has just ended."""
        used = dict(self.declared(job))
        used |= self._files(job, seen)
        used |= {item: self.now(job, item) for item in self._software(job, seen)}
        guessed = [
            file for file in inputs_among(map(Path, seen.measured)) if not unobserved.is_our_output(file)
        ]
        if not seen.observed:
            # Without `inputs` the run is not kept, and only an edit during this `verify` matters.
            guessed += [
                f for f in unobserved.guessed_files(job) if job.inputs is not None or SOURCE.search(f.name)
            ]
            used |= self._unobserved_program(job)
        for file in guessed:
            content = CHANGING if changed_since(file, seen.started) else self._digests.of(file)
            used[Input("guess", name_of(str(file), job.project))] = content
        used = without_ignored(job, used)
        return used | without_ignored(job, self._mentioned(job, used))

    def _files(self, job: Job, seen: Seen) -> Manifest:
        def name(path: str) -> str:
            return name_of(path, job.project)

        used: dict[Input, str | None] = {}
        for path, stamp in seen.read.items():
            content = self._digests.of(path)
            if path in seen.glimpsed:
                is_steady = content == seen.glimpsed[path]
            else:
                is_steady = is_same_but_for_ctime(stamp, stamp_of(path))
            used[_file(path, job.project)] = content if is_steady else CHANGING
        used |= {Input("folder", name(path)): names for path, names in seen.listed.items()}
        used |= {Input("path", name(path)): kind for path, kind in seen.looked.items()}
        used |= {Input("link", name(path)): _portable(to, job.project) for path, to in seen.links.items()}
        for path, found in seen.updated.items():
            left = self._digests.summary(path)
            if found or left:
                used[Input("updated", name(path))] = self._ledger.note_update(name(path), found, left)
        for path in seen.added:
            folder, entry = os.path.split(path)
            self._ledger.note_made(f"{name(folder)}/{entry}")
        used |= {
            Input("grown", name(path)): self._given(name(path), names) for path, names in seen.grown.items()
        }
        return used

    def _software(self, job: Job, seen: Seen) -> Iterator[Input]:
        if job.kind == "python":
            yield from (PYTHON, Input("imports", ""))
        for site, tops in seen.libraries.items():
            is_ours = site in site_folders()
            where = "" if is_ours else name_of(site, job.project)
            if is_ours:
                yield PYTHON
            yield Input("imports", where)
            for top in filter(None, tops):
                yield from (
                    Input("library", name, where)
                    for name in self._installed.names("" if is_ours else site, top)
                )
        for folder in seen.searched:
            if is_within(folder, job.project):
                yield Input("imports", name_of(folder, job.project))
        for program in seen.programs:
            item = Input("program", os.path.basename(program))
            if self.now(job, item) == _portable(program, job.project):
                yield item

    def _mentioned(self, job: Job, used: Manifest) -> Manifest:
        """The variables and the importable modules that follow from the other inputs."""
        key = (job.project, job.experiment, str(job.variables), frozenset(used.items()))
        if key in self._implied:
            return self._implied[key]
        files = [path_of(item.name, job.project) for item in used if item.kind in ("file", "guess")]
        files += [_module_file(item.name) or "" for item in used if item.kind == "module"]
        words = mentions.words_in(files, job.target)
        loaded = [item.name for item in used if item.kind == "library"]
        inherited = self._environment | job.variables
        found: dict[Input, str | None] = {}
        for name in mentions.counted_variables(inherited, words, loaded):
            is_ours = (
                name in job.env
                or OUR_VARIABLES.fullmatch(name)
                or (job.gpus and name == "CUDA_VISIBLE_DEVICES")
            )
            if not is_ours and (value := inherited[name]) is not None:
                found[Input("variable", name)] = digest(_portable(value, job.project))
        for item in used:
            if item.kind == "imports":
                # A new module of the user's can also hide one that a library imports.
                wanted = words.imported | sys.stdlib_module_names | set(loaded)
                for folder in folders(item.name and path_of(item.name, job.project)):
                    is_site = not item.name or item.name.endswith("-packages")
                    for module in _modules_in(folder) & (words.imported if is_site else wanted):
                        found[Input("importable", module, item.name)] = "present"
        if len(used) < 10_000:  # Larger keys would take more memory than they save time.
            self._implied[key] = found
        return found

    def _unobserved_program(self, job: Job) -> Manifest:
        if job.kind != "command" or not (program := unobserved.program_of(job)):
            return {}
        used = {Input("executable", os.path.basename(program)): self._digests.of(program)}
        python = unobserved.python_behind(program, job.environment().get("PATH"))
        # `check` promises to run nothing of the study's, and a study can name any file as its Python.
        if python and (self._run_programs or python == shutil.which(os.path.basename(python))):
            versions = self._survey(python, job.cwd, job.project, self._digests)
            used |= {Input("package", name): version for name, version in versions.items()}
        return used

    def differences(self, job: Job, stored: Manifest, observed: bool = True) -> dict[Input, Change]:
        """Where a run's manifest and the present disagree."""
        present = {item: self.now(job, item) for item in stored if item.kind not in DERIVED}
        present |= self.declared(job)
        if not observed:
            guessed = (
                Input("guess", name_of(str(file), job.project)) for file in unobserved.guessed_files(job)
            )
            present |= {item: self.now(job, item) for item in guessed}
            present |= self._unobserved_program(job)
        present = without_ignored(job, present)
        present |= self._mentioned(job, present)
        changed = {item for item, _ in stored.items() ^ present.items()}
        changes = {item: Change(stored.get(item), present.get(item)) for item in sorted(changed)}
        return {
            item: change
            for item, change in without_ignored(job, changes).items()
            if change.then != change.now
        }


def _file(path: str, project: str) -> Input:
    name = name_of(path, project)
    if not is_outside(name):
        return Input("file", name)
    if path.endswith((".py", ".so")):
        for root in sys.path:
            below = path.removeprefix(f"{root}/")
            if root and below != path and _module_file(below) == path:
                return Input("module", below)
    return Input("file", name, os.path.relpath(path, project))


def _module_file(name: str) -> str | None:
    return next((file for root in sys.path if root and os.path.isfile(file := f"{root}/{name}")), None)


def _modules_in(folder: str) -> set[str]:
    try:
        names = [entry.name for entry in os.scandir(folder)]
    except OSError:
        return set()
    modules = (n for n in names if n.endswith((".py", ".so")) or os.path.exists(f"{folder}/{n}/__init__.py"))
    return {name.partition(".")[0] for name in modules}


def _portable(text: str, project: str) -> str:
    """Without the places that differ from one machine to the next."""
    for place, name in ((sys.prefix, "PYTHON"), (project, "PROJECT"), (HOME, "HOME")):
        if place not in ("/", "/usr"):
            text = re.sub(rf"(?<![^:]){re.escape(place)}(?![^:/])", f"${name}", text)
    return text
