"""A first guess at what a table holds. It is for `init` to write down, and nothing is judged by it unseen."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from checker.base.errors import UserError
from checker.base.names import METHOD, TASK
from checker.base.project import walk
from checker.sources.ambiguity import forms_groups, is_label
from checker.sources.cells import STATISTIC, folded
from checker.sources.column import Column
from checker.sources.files import Source, read_files
from checker.sources.keys import SourceKeys
from checker.sources.mlflow import read_store
from checker.sources.readers import READERS, format_of, tensorboard
from checker.sources.readers.json_files import NestedRuns
from checker.sources.summaries import figures
from checker.sources.table import Table
from checker.sources.trees import is_in_report
from checker.sources.units import ROW, sorted_by, starts_of_groups, suggested
from checker.sources.wide import numbered_columns

_GROUP_NAMES = ("method", "task", "setting")
_METRIC = re.compile(r"(^|_)(acc|accuracy|score|f1|auc|reward|return|error|loss)($|_)")
_HELD_OUT = re.compile(r"(^|_)(test|val|valid|validation|eval|dev)($|_)")
_ID = re.compile(r"(.*_)?(id|idx|index)")
_CLOCK = re.compile(r"run_?time|duration|elapsed(_time)?|wall_?time|timestamp|created|updated")
_ERRORS = {
    "se": re.compile(r"(?<![^_])(se|sem|std_?err(or)?)(?![^_])"),
    "sd": re.compile(r"(?<![^_])(sd|std|std?_?dev)(?![^_])"),
}


@dataclass(frozen=True)
class Guess:
    keys: dict[str, Any]  # The experiment's, without its `table` or `mlflow`.
    choices: dict[str, Any]  # Keys that may be needed, but that the results do not settle.
    table: Table
    groups: list[Column]  # The columns that tell set-ups apart, with the likeliest method first.
    metrics: list[Column]  # With the likeliest headline first.


def locate(results: Path) -> tuple[str, str]:
    """The key that reads a file or folder, and the pattern of the files below it, if it is a tree."""
    if results.suffix in (".db", ".sqlite") or any(results.glob("*/meta.yaml")):
        return "mlflow", ""
    if not results.is_dir():
        return "table", ""
    paths = set()
    for file in walk(results):
        kind = format_of(re.sub(r"\.(gz|bz2|xz|zst)$", "", file.name))
        if kind in READERS and kind not in (".md", ".txt") and not is_in_report(str(file)):
            paths.add((file.parent if kind == tensorboard.MARK else file).relative_to(results))
    if not paths:
        raise UserError(f"{results} holds no table, TensorBoard log or MLflow store.")
    return "table", _pattern(_most_alike(sorted(paths)))


def _most_alike(paths: list[Path]) -> list[Path]:
    """The largest set of files with one name at one depth or, if names never repeat, with one suffix."""
    names = Counter((len(path.parts), path.name) for path in paths if path.suffix)

    def family(path: Path) -> tuple[int, str]:
        is_common = names[len(path.parts), path.name] > 1 and not re.search(r"\d", path.stem)
        return len(path.parts), path.name if is_common else path.suffix

    sizes = Counter(map(family, paths))
    best = max(sizes, key=lambda f: (not re.match("config|hparams|args|params", f[1]), sizes[f]))
    return [path for path in paths if family(path) == best]


def _pattern(paths: list[Path]) -> str:
    parts: list[str] = []

    def placeholder(*names: str) -> str:
        free = (name for name in (*names, f"level{len(parts)}") if f"{{{name}}}" not in "".join(parts))
        return f"{{{next(free)}}}"

    levels = [set(level) for level in zip(*(path.parts for path in paths), strict=True)]
    for level in levels:
        first = min(level)
        suffix = "".join(re.findall(r"\.[a-z]+(?=(?:\.[a-z]+)*$)", first)) if level is levels[-1] else ""
        stems = {name.removesuffix(suffix) for name in level}
        numbered = [
            re.fullmatch(r"(.*?)([_-]?(?:seed|run|version|fold|s)?[_=-]?)\d+", stem) for stem in stems
        ]
        if len(level) == 1:
            parts.append(first)
        elif len(named := {stem.partition("=")[0] for stem in stems}) == 1 and "=" in first:
            parts.append(f"{min(named)}={placeholder(folded(min(named)))}{suffix}")
        elif all(numbered) and len(joints := {found[2] for found in numbered if found}) == 1:
            heads, joint = {found[1] for found in numbered if found}, min(joints)
            unit = placeholder("fold" if "fold" in joint else "seed")
            if heads == {""} or (joint and len(heads) == 1):
                parts.append(f"{min(heads)}{joint}{unit}{suffix}")
            elif joint:
                parts.append(f"{placeholder(*_GROUP_NAMES)}{joint}{unit}{suffix}")
            else:
                parts.append(f"{placeholder(*_GROUP_NAMES)}{suffix}")
        else:
            parts.append(f"{placeholder(*_GROUP_NAMES)}{suffix}")
    return "/".join(parts)


def guess(kind: str, target: str, folder: Path) -> Guess:
    keys: dict[str, Any] = {}

    def read() -> Source:
        entry = SourceKeys.model_validate(keys | {kind: target})
        return read_store(entry, folder) if kind == "mlflow" else read_files(target, folder, entry)

    try:
        source = read()
    except UserError as error:
        if not isinstance(error.__cause__, NestedRuns):
            raise
        keys["levels"] = [*reversed(_GROUP_NAMES[: error.__cause__.depth]), "seed"]
        source = read()
    table = Table(target, source, SourceKeys(**keys))
    if wide := _wide(table):
        keys |= wide
        source = read()
        table = Table(target, source, SourceKeys(**keys))
    has_spreads = any(
        (found := figures(str(cell))) and found.spread for c in table.all for cell in c.cells[:20]
    )
    choices: dict[str, Any] = {}
    if has_spreads:  # Nothing in a cell shows what its spread is.
        choices = {"spread": "sd", "runs": 3}
    elif not wide:
        keys |= _units(table) or _errors(table, source)
    assumed = choices | keys
    table = Table(target, source, SourceKeys(**assumed))
    names = [group.name for group in _groups(table)]
    if table.is_summary:
        if assumed["spread"] == "sd":
            choices["runs"] = 3
    elif not wide and not table.units.roles.keys() & {"fold", "example"}:
        # A `seed` key turns off the checks that the rows are runs, so only a seed by name is written down.
        if seed := table.unit("seed"):
            (keys if table.units.seed_is_certain else choices)["seed"] = seed.name
        elif not table.units.has_curves:
            choices = {"seed": ROW, "step": ROW}
        if not table.units.seed_is_certain and (ids := [c for c in table.all if _is_id(c) and c is not seed]):
            choices["example"] = ids[0].name
    # This table only picks the first claim, so it takes the rows in ways that verify may refuse.
    lenient: dict[str, Any] = {"seed": choices.get("seed"), "stops_early": True} | assumed
    table = Table(target, source, SourceKeys(**lenient))
    results = [wide["wide"]] if wide else keys.get("errors") or table.result_columns()
    metrics = [table.column(name) for name in results if name not in (*names, *table.grid.settings)]
    metrics = [c for c in metrics if c not in suggested("step", metrics) and not _is_id(c)]
    if not metrics:
        raise UserError(f"{target} has no column of results.")
    groups = [table.column(name) for name in names]
    return Guess(keys, choices, table, groups, sorted(metrics, key=_as_headline))


def _is_id(column: Column) -> bool:
    name = folded(column.name)
    return bool(_ID.fullmatch(name)) and not TASK.fullmatch(name) and not _METRIC.search(name)


def _wide(table: Table) -> dict[str, str]:
    """The keys for a table that has a column for each seed or fold, as scikit-learn's cv_results_ has."""
    if table.unit("seed") and table.unit("seed") is not table.units.index:
        return {}
    families = numbered_columns(table.names)
    families = [f for f in families if f.role in ("seed", "fold") or not (f.role or f.metric)]
    if families and (len(families) == 1 or all(family.metric for family in families)):
        family = min(families, key=lambda family: not _HELD_OUT.search(family.metric))
        wide = {"wide": family.metric or "score"}
        return wide | {"fold": "fold"} if family.role == "fold" else wide
    lists = [c for c in table.all if c.has_lists and np.isnan(c.numbers).all()]
    return {"wide": min(lists, key=_as_headline).name} if lists and not table.result_columns() else {}


def _errors(table: Table, source: Source) -> dict[str, Any]:
    """The keys for a table with one row for each set-up, and columns such as acc and acc_stderr."""
    if table.units.seed_is_certain or table.units.has_curves:
        return {}
    results = {folded(name): name for name in table.result_columns()}
    for spread, word in _ERRORS.items():
        errors = {}
        for name in filter(word.search, results):
            means = [folded(word.sub(other, name)) for other in ("mean", "avg", "value", "")]
            if mean := next((results[mean] for mean in means if mean in results), None):
                errors[mean] = results[name]
        if errors:
            keys: dict[str, Any] = {"errors": errors, "spread": spread}
            summaries = Table(table.label, source, SourceKeys(**keys))
            groups = _groups(summaries)
            if len(table) == 1 or (groups and _are_unique(summaries, groups)):
                return keys
    return {}


def _units(table: Table) -> dict[str, str]:
    """The columns that are named as folds, test items or steps are, and that tell rows apart."""
    rows = np.arange(len(table))
    units: dict[str, str] = {}
    for role in ("fold", "repeat", "example", "step"):
        found = [column for column in suggested(role, table.all) if is_label(column, rows)]
        found = [column for column in found if role == "example" or not column.has_text]
        if found and (role != "repeat" or "fold" in units):
            units[role] = found[0].name
    seed = table.unit("seed")
    if "step" in units and seed and _are_unique(table, [seed, *_groups(table, without=units["step"])]):
        del units["step"]  # There is one row for each run, so it is only where the run stopped.
    return units


def _are_unique(table: Table, columns: list[Column]) -> bool:
    return _count_groups(table, columns) == len(table)


def _count_groups(table: Table, columns: list[Column]) -> int:
    labels = [column.cell_codes for column in columns]
    return len(starts_of_groups(sorted_by(np.arange(len(table)), labels), labels))


def _groups(table: Table, without: str = "") -> list[Column]:
    """The columns of words or even groups, as far as each tells more rows apart than those before it."""
    rows = np.arange(len(table))
    chosen = list(table.units.roles.values())
    others = [c for c in table.all if c not in (*chosen, table.units.index, table.units.state)]
    others = [c for c in others if c.name != without and c not in suggested("step", others)]
    results = table.result_columns()

    def is_candidate(column: Column) -> bool:
        if column.name in table.grid.settings:
            return len(column.keys) > 1
        if _CLOCK.fullmatch(folded(column.name)):
            return False
        if table.is_summary:
            return column.name not in (*results, *table.entry.errors.values())
        if _METRIC.search(folded(column.name)) and column.name in results:
            return False
        if METHOD.fullmatch(folded(column.name)) or TASK.fullmatch(folded(column.name)):
            return len(column.keys) > 1
        if table.units.identity and column.filled.all() and is_label(column, rows):
            return len(column.keys) <= min(20, len(table) // 2) or forms_groups(column, rows)
        return bool(column.filled.all()) and forms_groups(column, rows)

    candidates = [column for column in others if is_candidate(column)]
    candidates.sort(key=lambda c: (not METHOD.fullmatch(folded(c.name)), not c.has_text))
    seed = table.unit("seed")
    if seed and len(seed.keys) == len(
        table
    ):  # Such a seed tells every row apart, and says nothing of groups.
        chosen.remove(seed)
        candidates = [c for c in candidates if c.name in table.grid.settings or forms_groups(c, rows)]
    groups: list[Column] = []
    for column in candidates:
        if _count_groups(table, [*chosen, *groups, column]) > _count_groups(table, [*chosen, *groups]):
            groups.append(column)
    return groups


def _as_headline(column: Column) -> tuple[bool, ...]:
    name = folded(column.name)
    return (
        bool(STATISTIC.fullmatch(name)),
        not _METRIC.search(name),
        not _HELD_OUT.search(name),
        "loss" in name,
        bool(_CLOCK.fullmatch(name)),
    )
