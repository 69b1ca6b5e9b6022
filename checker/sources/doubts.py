"""Refuses selected rows that could mean two things, with the line to add for each."""

import json
import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

import numpy as np

from checker.base.errors import UserError, listing
from checker.sources.cells import NOTHING, SPREADSHEET_ERROR, STATISTIC, TIMESTAMP, folded
from checker.sources.column import Column, Rows
from checker.sources.columns import Columns
from checker.sources.units import SUGGESTIVE, Units

BROKEN_STATE = re.compile("crashed|fail(ed)?|killed|running|scheduled", re.IGNORECASE)
_READINGS = {
    "step": "a point on a run's curve",
    "fold": "a cross-validation fold",
    "repeat": "a repetition of the folds",
    "example": "a test item",
    "seed": "an independent run",
}


def state_column(table: Columns) -> Column | None:
    """The column that says how each run ended, if some run did not end well."""
    for column in table.all:
        if folded(column.name) in ("state", "status") and column.codes_where(BROKEN_STATE):
            return column
    return None


def as_yaml(text: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w./ -]*(?<! )", text) and text.lower() not in ("true", "false", "null")
    return text if is_plain else json.dumps(text, ensure_ascii=False)


class Doubts:
    def __init__(self, table: Columns, units: Units) -> None:
        self._table, self._units = table, units
        self._codes_where = cache(Column.codes_where)
        self._state = state_column(table)

    def refuse_other_rows(self, rows: Rows) -> None:
        """Totals and notes are no runs."""
        table, roles = self._table, self._units.roles
        for role, column in roles.items():
            codes = column.cell_codes[rows]
            strays = rows[np.isin(codes, self._stray_codes(column, role))]
            if len(strays):
                key = column.keys[column.cell_codes[strays[0]]]
                raise UserError(
                    f"{_capital(table.where(strays[:1]))} has {repr(key) if key else 'nothing'} for its {role}. "
                    "Remove totals, notes and other rows that are not runs, and fill in merged cells."
                )
        if roles or len(rows) < 2:
            return
        for column in table.all:
            if column.has_text and len(column.keys_in(rows)) > 1:
                for code in self._codes_where(column, STATISTIC):
                    if len(found := rows[column.cell_codes[rows] == code]) == 1:
                        raise UserError(
                            f"{table.label} has a row '{column.keys[code]}' among its runs, "
                            f"{table.name_rows(found)}. Remove it."
                        )
        labels = table.all[0]
        if len(table.all) > 1 and rows[~labels.filled[rows]].tolist() == [len(table) - 1]:
            raise UserError(
                f"{_capital(table.where(rows[-1:]))} alone leaves '{labels.name}' empty, as a row of totals "
                "would. Remove it, or fill it in."
            )

    @cache  # noqa: B019 - A table lives as long as the program does.
    def _stray_codes(self, column: Column, role: str) -> list[int]:
        texts = [code for code, key in enumerate(column.keys) if not isinstance(key, int | float)]
        is_numbered = len(texts) < len(column.keys)
        if role == "step":
            return texts
        are_hashes = any(re.fullmatch("[0-9a-f]{6,}", str(column.keys[code])) for code in texts)
        if is_numbered and not are_hashes and role in ("seed", "fold", "repeat"):
            return texts
        patterns = [SPREADSHEET_ERROR]
        if is_numbered or role not in ("example", "cluster"):  # A test item may be any word.
            patterns += [STATISTIC, NOTHING]
        empty = [code for code in texts if column.keys[code] is None]
        return empty + [code for pattern in patterns for code in column.codes_where(pattern)]

    def refuse_unlabelled(self, rows: Rows, params: Mapping[str, Any]) -> None:
        """A row that lacks a label which the arm selects by may be one of the arm's own."""
        table = self._table
        columns = [table.column(name) for name, value in params.items() if value is not None]
        for column in columns:
            own = column.cell_codes[rows[0]]
            unknown = self._unknown_codes(column)
            if not unknown or own in unknown:
                continue
            blank = np.sort(np.concatenate([column.rows(code) for code in unknown]))
            for other in columns:
                fitting = [other.cell_codes[rows[0]], *self._unknown_codes(other)]
                blank = blank[np.isin(other.cell_codes[blank], fitting)]
            errors = blank[np.isin(column.cell_codes[blank], self._codes_where(column, SPREADSHEET_ERROR))]
            blank = errors if len(errors) else self._with_results(blank)
            if len(errors) or (len(blank) and not self._is_set_up_of_its_own(blank, rows)):
                key = column.keys[column.cell_codes[blank[0]]]
                found = f"has {key!r} for '{column.name}'" if key else f"leaves '{column.name}' empty"
                raise UserError(
                    f"{_capital(table.where(blank[:1]))} {found}, and may be a run of "
                    f"{column.name}={column.keys[own]!r}. Fill it in, as in any merged cells."
                )

    @cache  # noqa: B019
    def _unknown_codes(self, column: Column) -> list[int]:
        empty = [code for code, key in enumerate(column.keys) if key is None]
        missing = [c for c in column.codes_where(NOTHING) if str(column.keys[c]).lower() != "none"]
        return empty + missing + column.codes_where(SPREADSHEET_ERROR)

    def _with_results(self, rows: Rows) -> Rows:
        """Leaves out notes, which hold no number, and totals, which have no seed."""
        labelled = [c for c in self._units.identity[-1:] if not self._units.has_curves]
        for column in labelled:
            rows = rows[column.filled[rows]]
        return rows[np.any([~np.isnan(column.numbers[rows]) for column in self._table.all], axis=0)]

    def _is_set_up_of_its_own(self, blank: Rows, rows: Rows) -> bool:
        """Whether the blank means "none", as a baseline's dropout rate might."""
        identity = self._units.identity
        if identity and not self._units.has_curves:
            ours, theirs = (
                {*zip(*(c.cell_codes[part] for c in identity), strict=True)} for part in (rows, blank)
            )
            if ours & theirs:
                return True
        if len(rows) == 1:  # A merged cell keeps its label in the first row only.
            return rows[0] + 1 not in blank and not identity
        for column in self._table.all:
            if column.has_text and column not in identity and len(own := column.keys_in(rows)) == 1:
                others = column.cell_codes[blank]
                if (
                    own[0] not in column.keys_in(blank)
                    and not np.isin(others, self._unknown_codes(column)).any()
                ):
                    return True
        if identity and not self._units.has_curves:
            seed = identity[0]
            if any(len(seed.rows(code)) > 1 for code in np.unique(seed.cell_codes[blank])):
                return False  # Other arms have the seeds that this one would lack.
        return len(blank) > 1

    def repeated(self, same: Rows) -> UserError:
        """For rows that have the same seed, fold and test item."""
        table, units = self._table, self._units
        shared = " and ".join(
            f"{role} {column.keys[column.cell_codes[same[0]]]}"
            for role, column in units.roles.items()
            if column in units.identity
        )
        start = f"{_capital(table.where(same))} repeat the {shared}."
        differing = [c for c in table.all if len({c.key(c.cells[row]) for row in same[:100]}) > 1]
        differing = [column for column in differing if column is not units.index]
        if not differing:
            return UserError(f"{start} They are copies: remove them.")
        labels = [column for column in differing if _is_label(column, same)]
        advice = self._advice(labels, ["step", "fold", "repeat", "example", "seed"])
        return UserError(f"{start} They differ in {listing(column.name for column in differing)}. {advice}")

    def refuse_ambiguous(self, rows: Rows, metrics: Collection[Column]) -> None:
        """Without a seed column, rows count as independent runs only if nothing else could tell them apart."""
        table, units = self._table, self._units
        seed = units.roles.get("seed")
        if units.rows_are_runs or units.seed_is_certain or units.roles.keys() & {"fold", "example"}:
            return
        if not seed and not units.has_curves:
            self._refuse_lists(rows, metrics)
        if len(rows) < 2:
            return
        others = [
            c for c in table.all if c not in (*metrics, *units.roles.values(), units.index, self._state)
        ]
        settings = [c for c in others if c.name in table.grid.settings and len(c.keys_in(rows)) > 1]
        if settings:
            labels = settings
        elif seed and seed is not units.index:
            # A run number that starts again for each set-up is a seed. One that never does may span several.
            if len(seed.keys) < len(table) or units.has_curves:
                return
            labels = [column for column in others if _forms_groups(column, rows)]
        elif units.has_curves:
            return
        else:
            labels = [column for column in others if _is_label(column, rows)]
        if labels:
            column = _most_telling(labels)
            roles = ["seed"] if seed or units.has_curves else ["step", "fold", "example", "seed"]
            raise UserError(
                f"The selected rows of {table.label} differ in '{column.name}' "
                f"({listing(column.keys_in(rows), 5)}), so they may not be runs of one set-up. "
                f"{self._advice(labels, roles, seed_is_doubted=True)}"
            )

    def _refuse_lists(self, rows: Rows, metrics: Collection[Column]) -> None:
        for column in metrics:
            cell = column.cells[rows[0]]
            if isinstance(cell, list) and len(cell) > 1:
                raise UserError(
                    f"'{column.name}' in {self._table.where(rows[:1])} is a list. If its items are independent "
                    f"runs, add `wide: {as_yaml(column.name)}`. If it is one run's curve, add `seed: row`."
                )

    def _advice(self, labels: list[Column], roles: list[str], seed_is_doubted: bool = False) -> str:
        """The line to add for each thing that a row may be."""
        units = self._units
        lines = []
        for role in roles:
            suggested = [
                c for c in labels if role in SUGGESTIVE and SUGGESTIVE[role].fullmatch(folded(c.name))
            ]
            name = (suggested or [_most_telling(labels)])[0].name if labels else None
            if role == "seed" and seed_is_doubted and "seed" in units.roles:
                name = units.roles["seed"].name
            elif role == "seed" and not units.has_curves:
                name = "row"
            elif role in units.roles or (role == "repeat" and "fold" not in units.roles):
                continue
            if name or role == "step":
                lines.append(f"`{role}: {as_yaml(name or 'row')}` if a row is {_READINGS[role]}")
        select = "To keep set-ups apart, select one in the call, or use `across` or `over`."
        return f"{select} Otherwise add to the experiment {'; '.join(lines)}."


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _most_telling(labels: list[Column]) -> Column:
    suggestive = (c for c in labels if any(names.fullmatch(folded(c.name)) for names in SUGGESTIVE.values()))
    return next(suggestive, labels[0])


def _texts(column: Column, rows: Rows) -> list[str]:
    """The distinct words in some rows. Times and missing values say nothing about a set-up."""
    if not column.has_text:
        return []
    texts = (key for key in column.keys_in(rows[np.isnan(column.numbers[rows])]) if isinstance(key, str))
    return [t for t in texts if not any(p.fullmatch(t) for p in (TIMESTAMP, NOTHING, SPREADSHEET_ERROR))]


def _is_label(column: Column, rows: Rows) -> bool:
    """Whether a column varies in these rows as a setting or counter would, and not as a measurement."""
    if _texts(column, rows):
        return len(column.keys_in(rows)) > 1
    numbers = column.numbers[rows]
    distinct, counts = np.unique(numbers, return_counts=True)  # All missing values count as one.
    if len(distinct) < 2:
        return False
    known = ~np.isnan(distinct)
    is_whole = bool(np.all(distinct[known] % 1 == 0))
    return is_whole or 3 * int(known.sum()) <= 2 * int(counts[known].sum())


def _forms_groups(column: Column, rows: Rows) -> bool:
    """Whether a column divides these rows as the set-ups of an experiment would."""
    if _texts(column, rows):
        counts = np.unique(column.cell_codes[rows], return_counts=True)[1]
        return len(counts) > 1 and counts.max() > 1
    counts = np.unique(column.numbers[rows], return_counts=True)[1]
    return len(counts) > 1 and counts.min() == counts.max() > 1
