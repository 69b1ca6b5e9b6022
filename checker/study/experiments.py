"""Validates an experiment's entry."""

import keyword
import os
import re
import shlex
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, cast

from checker import limits, placeholders
from checker.errors import UserError, choices, listing
from checker.runs.project import SOURCE, matching
from checker.stats.forms import Apply, Series, reads
from checker.study.document import Document, Place
from checker.study.model import Experiment
from checker.study.schema import ExperimentEntry, StudyEntry
from checker.study.scope import make_arm
from checker.study.syntax import derived_metric
from checker.tables.table import Table

COMMON = {"params", "metrics", "rename", "deterministic"}
PROCESS = {"timeout", "threads", "cwd", "env", "inputs", "parallel"}
KEYS = {
    "python": COMMON | PROCESS,
    "command": COMMON | PROCESS | {"capture"},
    "table": COMMON | {"seed", "sheet", "decimal", "encoding"},
}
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


def load_experiment(name: str, study: StudyEntry, document: Document) -> Experiment:
    entry, place = study.experiments[name], ("experiments", name)
    kinds = [kind for kind in KEYS if getattr(entry, kind) is not None]
    if len(kinds) != 1:
        raise document.error(place, f"'{name}' needs exactly one of `python`, `command` and `table`.")
    if len(study.experiments) > 1 and (not name.isidentifier() or keyword.iskeyword(name)):
        raise document.error(place, f"Assertions cannot spell '{name}'. Use letters, digits and _ only.")
    (kind,) = kinds
    for key in sorted(entry.model_fields_set - KEYS[kind] - {kind}):
        raise document.error((*place, key), f"`{key}` has no meaning for a `{kind}` experiment. Remove it.")
    if len(set(entry.rename.values())) < len(entry.rename):
        raise document.error((*place, "rename"), "Two outputs are renamed to the same name.")

    folder, target, table = document.file.resolve().parent, getattr(entry, kind).strip(), None
    with document.at(*place, kind):
        if any("\0" in text for text in (target, entry.cwd, *entry.env, *entry.env.values())):
            raise UserError("Paths, commands and environment variables cannot hold a NUL character.")
        if kind == "table":
            table = Table.open(folder / target, target, entry)
        else:
            _check_process(entry, folder, document, place)
            (_check_function if kind == "python" else _check_command)(target, entry, folder)
    metrics = _metrics({("metrics",): study.metrics, (*place, "metrics"): entry.metrics}, document)
    experiment = Experiment(
        name, document.file, project_of(folder, entry), cast("Any", kind), target, entry, metrics, table
    )
    with document.at(*place, "params"):
        make_arm(experiment)
    return experiment


def _check_process(entry: ExperimentEntry, folder: Path, document: Document, place: Place) -> None:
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
    for name, pattern in entry.capture.items():
        with document.at(*place, "capture", name):
            try:
                groups = re.compile(pattern).groups
            except (re.error, RecursionError, OverflowError) as error:
                raise UserError(f"This is not a regular expression: {error}.") from error
            if groups != 1:
                raise UserError(r"The pattern needs exactly one group, around the number: 'accuracy: (\S+)'.")


def _check_function(target: str, entry: ExperimentEntry, folder: Path) -> None:
    source, _, function = target.rpartition(":")
    is_file = source.endswith(".py")
    if not all(part.isidentifier() for part in (function if is_file else f"{source}.{function}").split(".")):
        raise UserError(f"'{target}' must name a function, as in train.py:run or package.module:run.")
    if is_file and not (folder / source).is_file():
        nearby = sorted(path.name for path in folder.glob("*.py"))
        raise UserError(f"There is no '{source}' beside the study. {choices(source, nearby, 'Files there')}")


def _check_command(target: str, entry: ExperimentEntry, folder: Path) -> None:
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


def _metrics(sections: Mapping[Place, Mapping[str, str]], document: Document) -> dict[str, Series]:
    metrics, places = {}, {}
    for place, section in sections.items():
        for name, text in section.items():
            places[name] = (*place, name)
            with document.at(*place, name):
                metrics[name] = derived_metric(text)
    # A metric that names itself means the output that it replaces.
    uses = {name: {read.name for read in reads(series)} - {name} for name, series in metrics.items()}
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(uses).static_order():
            below = max((depths[used] for used in uses.get(name, ())), default=0)
            depths[name] = below + _depth(metrics.get(name, 0.0))
            if depths[name] > limits.NESTING:
                raise document.error(places[name], f"Metrics nest past the limit of {limits.NESTING} levels.")
    except CycleError as error:
        cycle = error.args[1]
        raise document.error(places[cycle[0]], f"Metrics define each other: {' -> '.join(cycle)}.") from error
    return metrics


def _depth(series: Series) -> int:
    return 1 + max(map(_depth, series.args)) if isinstance(series, Apply) else 1
