"""Refuses selected rows that could mean two things, with the line to add for each reading."""

import json
import re
from collections.abc import Collection

import numpy as np

from checker.base.errors import UserError, listing
from checker.sources.cells import NOTHING, SPREADSHEET_ERROR, TIMESTAMP, folded
from checker.sources.column import Column, Rows
from checker.sources.columns import Columns
from checker.sources.units import ROW, SUGGESTIVE, Units, suggested

_READINGS = {
    "step": "a point on a run's curve",
    "fold": "a cross-validation fold",
    "repeat": "a repetition of the folds",
    "example": "a test item",
    "seed": "an independent run",
}

_SETTING = re.compile(
    r"(.*_)?(lr|learning_?rate|dropout|decay|wd|momentum|temperature|alpha|beta|gamma|lambda|eps(ilon)?|top_p)"
    r"(_rate|_prob|_init|_?\d)?"
)


def as_yaml(text: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w./ -]*(?<! )", text) and text.lower() not in ("true", "false", "null")
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def repeated(table: Columns, units: Units, rows: Rows, same: Rows) -> UserError:
    """The error for those of an arm's `rows` that have the `same` seed, fold and test item."""
    shared = " and ".join(f"{column.name} {column.keys_in(same)[0]}" for column in units.identity)
    start = f"{table.label} repeats the {shared}, in {table.name_rows(same[:4])}."
    differing = [
        column
        for column in table.all
        if column is not units.index and len({column.key(column.cells[row]) for row in same[:100]}) > 1
    ]
    if not differing:
        return UserError(f"{start} They are copies: remove them.")
    labels = [column for column in differing if is_label(column, rows)]
    advice = _advice(table, units, labels, seed=labels[0].name if labels else None)
    return UserError(f"{start} They differ in {listing(column.name for column in differing)}. {advice}")


def refuse_ambiguous(table: Columns, units: Units, rows: Rows, metrics: Collection[Column]) -> None:
    """Without a seed column, rows count as independent runs only if nothing else could tell them apart."""
    if units.rows_are_runs or units.seed_is_certain or units.roles.keys() & {"fold", "example"}:
        return
    seed = units.roles.get("seed")
    if not seed and not units.has_curves:
        _refuse_lists_and_sparse_logs(table, rows, metrics)
    if len(rows) < 2:
        return
    others = [c for c in table.all if c not in (*metrics, *units.roles.values(), units.index, units.state)]
    labels = [c for c in others if c.name in table.grid.settings and len(c.keys_in(rows)) > 1]
    if not labels and not units.has_curves:
        if not seed or seed is units.index:
            labels = [column for column in others if is_label(column, rows)]
        elif len(seed.keys) == len(table):
            # A run number that starts again for each set-up is a seed. One that never does may span several.
            labels = [column for column in others if forms_groups(column, rows)]
    if not labels:
        return
    labels.sort(key=lambda column: not any(suggested(role, [column]) for role in SUGGESTIVE))
    seed_line = ROW
    if seed or units.has_curves:
        seed_line = (seed or labels[0]).name
    raise UserError(
        f"The selected rows of {table.label} differ in '{labels[0].name}' "
        f"({listing(labels[0].keys_in(rows), 5)}), so they may not be runs of one set-up. "
        f"{_advice(table, units, labels, seed_line)}"
    )


def _refuse_lists_and_sparse_logs(table: Columns, rows: Rows, metrics: Collection[Column]) -> None:
    for column in metrics:
        cell = column.cells[rows[0]]
        if isinstance(cell, list) and len(cell) > 1:
            raise UserError(
                f"'{column.name}' in {table.where(rows[:1])} is a list. If its items are independent runs, "
                f"add `wide: {as_yaml(column.name)}`. If it is one run's curve, add `seed: row`."
            )
        empty = rows[~column.filled[rows]]
        if 0 < len(empty) < len(rows) and (steps := suggested("step", table.all)):
            raise UserError(
                f"'{column.name}' is empty in {table.where(empty[:4])}. If the rows are points on a run's "
                f"curve, add `step: {as_yaml(steps[0].name)}`. If they are independent runs, add `seed: row`."
            )


def _advice(table: Columns, units: Units, labels: list[Column], seed: str | None) -> str:
    """The line to add for each thing that a row may be. `labels` are the columns that tell the rows apart."""
    numbered = [column for column in labels if not column.has_text]
    candidates = {
        "step": suggested("step", labels) or numbered or suggested("step", table.all),
        "fold": suggested("fold", labels) or labels,
        "repeat": suggested("repeat", labels) or labels,
        "example": suggested("example", labels) or labels,
    }
    names = {role: columns[0].name for role, columns in candidates.items() if columns}
    if not labels:
        names.setdefault("step", ROW)
    names.pop("example" if "fold" in units.roles else "repeat", None)
    names = {role: name for role, name in names.items() if role not in units.roles}
    if seed:
        names["seed"] = seed
    lines = "; ".join(f"`{role}: {as_yaml(name)}` if it is {_READINGS[role]}" for role, name in names.items())
    select = "If those are set-ups, select one in the call, or use `across`."
    return f"{select} Otherwise say what a row is: {lines}." if lines else select


def _has_words(column: Column, rows: Rows) -> bool:
    """Times and missing values do not count, since they say nothing about a set-up."""
    if not column.has_text:
        return False
    texts = (key for key in column.keys_in(rows[np.isnan(column.numbers[rows])]) if isinstance(key, str))
    return any(not any(p.fullmatch(text) for p in (TIMESTAMP, NOTHING, SPREADSHEET_ERROR)) for text in texts)


def is_label(column: Column, rows: Rows) -> bool:
    """Whether a column varies in these rows as a setting or counter would, and not as a measurement."""
    if _has_words(column, rows):
        return len(column.keys_in(rows)) > 1
    distinct, counts = np.unique(column.numbers[rows], return_counts=True)  # Missing values count as one.
    if len(distinct) < 2:
        return False
    known = ~np.isnan(distinct)
    is_whole = bool(np.all(distinct[known] % 1 == 0))
    repeats = 3 * int(known.sum()) <= 2 * int(counts[known].sum())  # More than rounding would by chance.
    is_round = all(float(f"{value:.1g}") == value for value in distinct[known])  # as 0.001, 0.03 and 0.5 are
    return is_whole or repeats or is_round or bool(_SETTING.fullmatch(folded(column.name)))


def forms_groups(column: Column, rows: Rows) -> bool:
    """Whether a column divides these rows as the set-ups of an experiment would."""
    if _has_words(column, rows):
        counts = np.unique(column.cell_codes[rows], return_counts=True)[1]
        return len(counts) > 1 and counts.max() > 1
    counts = np.unique(column.numbers[rows], return_counts=True)[1]
    return len(counts) > 1 and bool(counts.min() == counts.max() > 1)
