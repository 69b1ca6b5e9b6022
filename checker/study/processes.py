"""Validates the entry of a function or a command."""

import os
import re
import shlex
from pathlib import Path

from checker.base import placeholders
from checker.base.errors import UserError, choices, listing
from checker.base.project import SOURCE, matching
from checker.study.document import Document, Place
from checker.study.schema import ExperimentEntry

SHELL_WORDS = {"|", "||", "&&", "&", ";", ">", ">>", "<", "2>", "2>&1"}


def project_of(folder: Path, entry: ExperimentEntry) -> Path:
    """Without a repository to go by, it reaches as far up as the experiment's code does."""
    for above in (folder, *folder.parents):
        if (above / ".git").exists() or (above / "pyproject.toml").exists():
            return above
    cwd = folder / entry.cwd
    scripts = [cwd / word for word in shlex.split(entry.command or "")] + [
        folder / (entry.python or "").rpartition(":")[0]
    ]
    places = [cwd, *(script.parent for script in scripts if SOURCE.search(script.name))]
    relative = [
        place.resolve() for place in places if place.is_relative_to(folder)
    ]  # as ../src is, but not /src
    return Path(os.path.commonpath([folder, *relative]))


def check_process(entry: ExperimentEntry, folder: Path, document: Document, place: Place) -> None:
    for name in entry.params.keys() & (placeholders.BUILT_IN if entry.command else {"seed"}):
        fix = "Choose seeds with the study's `seeds`" if name == "seed" else "Give the parameter another name"
        raise document.error((*place, "params", name), f"reprocheck itself supplies '{name}'. {fix}.")
    if not (folder / entry.cwd).is_dir():
        raise document.error((*place, "cwd"), f"There is no folder '{entry.cwd}' beside the study.")
    for name in entry.env:
        if not name or "=" in name:
            raise document.error((*place, "env", name), f"'{name}' cannot name an environment variable.")
    for pattern in entry.inputs or ():
        if not any(matching(pattern, folder)):
            raise document.error((*place, "inputs"), f"'{pattern}' matches no file. It starts at the study.")
    if entry.ref is not None and not re.fullmatch(r"[^-\s\0][^\s\0:]*", entry.ref):
        raise document.error((*place, "ref"), f"'{entry.ref}' cannot name a git revision.")
    if entry.timed and entry.parallel:
        raise document.error((*place, "parallel"), "Timed runs go one at a time. Remove `parallel`.")
    if entry.gpus and "CUDA_VISIBLE_DEVICES" in entry.env:
        raise document.error((*place, "gpus"), "`gpus` sets CUDA_VISIBLE_DEVICES. Remove that from `env`.")
    if entry.read is not None:
        with document.at(*place, "read"):
            _check_read(entry.read, entry)
    for name, pattern in entry.capture.items():
        with document.at(*place, "capture", name):
            try:
                groups = re.compile(pattern).groups
            except (re.error, RecursionError, OverflowError) as error:
                raise UserError(f"This is not a regular expression: {error}.") from error
            if groups != 1:
                raise UserError(r"The pattern needs exactly one group, around the number: 'accuracy: (\S+)'.")


def _check_read(pattern: str, entry: ExperimentEntry) -> None:
    if entry.capture:
        raise UserError("The metrics come from `read` or from `capture`. Remove one of them.")
    used, known = placeholders.used([pattern]), [*entry.params, "seed", "dir", "slot"]
    for name in sorted(used.difference(known)):
        raise UserError(f"{{{name}}} is not declared in `params`. {choices(name, known, 'Known')}")
    if "dir" in used and "dir" not in placeholders.used([entry.command or "", *entry.env.values()]):
        raise UserError("The command is never told {dir}, so it cannot write there. Pass it on.")
    may_overlap = bool(entry.gpus) if entry.parallel is None else entry.parallel
    if may_overlap and not used & {"dir", "slot"} and not used >= {"seed", *entry.params}:
        raise UserError(
            "Runs that overlap could not tell their files apart. Have the command write to {dir}, "
            "or put {seed} and every parameter in this pattern, or set `parallel: false`."
        )


def _check_flags(words: list[str], entry: ExperimentEntry) -> None:
    for word in words:
        if flag := placeholders.FLAG.fullmatch(word):
            name = flag["name"]
            if name not in entry.params:
                raise UserError(f"{word} needs '{name}' in `params`. {choices(name, entry.params, 'Known')}")
            if not isinstance(entry.params[name], bool):
                raise UserError(f"{word} is a flag, so the default of '{name}' must be true or false.")


def check_function(target: str, entry: ExperimentEntry, folder: Path) -> None:
    source, _, function = target.rpartition(":")
    is_file = source.endswith(".py")
    if not all(part.isidentifier() for part in (function if is_file else f"{source}.{function}").split(".")):
        raise UserError(f"'{target}' must name a function, as in train.py:run or package.module:run.")
    if is_file and not (folder / source).is_file():
        nearby = sorted(path.name for path in folder.glob("*.py"))
        raise UserError(f"There is no '{source}' beside the study. {choices(source, nearby, 'Files there')}")


def check_command(target: str, entry: ExperimentEntry, folder: Path) -> None:
    try:
        words = shlex.split(target)
    except ValueError as error:
        raise UserError(f"Cannot split the command into arguments: {error}.") from error
    if not words:
        raise UserError("The command is empty.")
    if SHELL_WORDS & set(shlex.split(target, posix=False)) or re.match(r"\w+=", words[0]):
        raise UserError(
            "No shell reads the command, so pipes, redirections and NAME=value do not work. "
            "Use `env` and `cwd`, or put those steps in a script."
        )
    _check_flags(words, entry)
    used = placeholders.used([*words, *entry.env.values()])
    known = [*entry.params, *placeholders.BUILT_IN]
    for word in words:
        # Other braces pass through, but an argument that is nothing else can only be a slip.
        if (slip := re.fullmatch(r"(?:[-\w.]+=)?\{([^\W\d]\w*)\}", word)) and slip[1] not in known:
            raise UserError(f"{{{slip[1]}}} is not declared in `params`. {choices(slip[1], known, 'Known')}")
    if unused := [name for name in entry.params if name not in used]:
        raise UserError(f"The command never uses {listing(f'{{{name}}}' for name in unused)}. Pass it on.")
    if "seed" not in used and not entry.deterministic:
        raise UserError("The command never uses {seed}. Pass it on, or set `deterministic: true`.")
