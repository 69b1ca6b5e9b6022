"""Refuses rows that would join an arm, or drop out of it, by accident: totals, notes and missing labels."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from checker.base.errors import UserError
from checker.sources.cells import NOTHING, SPREADSHEET_ERROR, STATISTIC
from checker.sources.column import Column, Rows
from checker.sources.columns import Columns
from checker.sources.units import Units

_HASH = re.compile("[0-9a-f]{6,}")
_UNKNOWN = re.compile(f"(?!none$)(?:{NOTHING.pattern}|{SPREADSHEET_ERROR.pattern})", re.IGNORECASE)


class Strays:
    def __init__(self, table: Columns, units: Units) -> None:
        self._table, self._units = table, units
        self._bad_labels = cache(_bad_labels)

    def refuse_totals(self, rows: Rows) -> None:
        """Totals and notes are no runs."""
        table, roles = self._table, self._units.roles
        for role, column in roles.items():
            bad = self._bad_labels(column, role)
            if bad and len(strays := rows[np.isin(column.cell_codes[rows], bad)]):
                key = column.keys[column.cell_codes[strays[0]]]
                raise UserError(
                    f"In {table.where(strays[:1])}, '{column.name}' holds {repr(key) if key else 'nothing'}, "
                    f"which is no {role}. Remove totals, notes and other rows that are not runs, and fill in "
                    "merged cells."
                )
        if not roles and len(rows) > 1:
            self._refuse_unnumbered_totals(rows)

    def _refuse_unnumbered_totals(self, rows: Rows) -> None:
        table = self._table
        for column in table.all:
            for code in column.codes_where(STATISTIC) if column.has_text else ():
                if len(found := rows[column.cell_codes[rows] == code]) == 1:
                    raise UserError(
                        f"{table.label} has a row '{column.keys[code]}' among its runs, "
                        f"{table.name_rows(found)}. Remove it."
                    )
        first = table.all[0]
        if len(table.all) > 1 and rows[~first.filled[rows]].tolist() == [len(table) - 1]:
            raise UserError(
                f"Only {table.where(rows[-1:])} leaves '{first.name}' empty, as a row of totals would. "
                "Remove it, or fill it in."
            )

    def refuse_unlabelled(self, rows: Rows, params: Mapping[str, Any]) -> None:
        """A row that lacks a label which the arm selects by may be one of the arm's own."""
        table = self._table
        columns = [table.column(name) for name, value in params.items() if value is not None]
        for column in columns:
            own, unknown = column.cell_codes[rows[0]], column.codes_where(_UNKNOWN)
            if not unknown or own in unknown:
                continue
            blank = np.sort(np.concatenate([column.rows(code) for code in unknown]))
            for other in columns:
                fitting = [other.cell_codes[rows[0]], *other.codes_where(_UNKNOWN)]
                blank = blank[np.isin(other.cell_codes[blank], fitting)]
            errors = blank[np.isin(column.cell_codes[blank], column.codes_where(SPREADSHEET_ERROR))]
            blank = errors if len(errors) else self._with_results(blank)
            if len(errors) or (len(blank) and not self._is_set_up_of_its_own(blank, rows)):
                key = column.keys[column.cell_codes[blank[0]]]
                raise UserError(
                    f"In {table.where(blank[:1])}, '{column.name}' holds {repr(key) if key else 'nothing'}, so "
                    f"it may be a run of {column.name}={column.keys[own]!r}. Fill it in, as in any merged cells."
                )

    def _with_results(self, rows: Rows) -> Rows:
        """Leaves out notes, which hold no number, and totals, which have no seed, fold, test item or step."""
        if roles := self._units.roles.values():
            rows = rows[np.any([column.filled[rows] for column in roles], axis=0)]
        return rows[np.any([~np.isnan(column.numbers[rows]) for column in self._table.all], axis=0)]

    def _is_set_up_of_its_own(self, blank: Rows, rows: Rows) -> bool:
        """Whether the blank means "none", as a baseline's dropout rate might."""
        units = list(self._units.roles.values())
        ours, theirs = (set(zip(*(c.cell_codes[part] for c in units), strict=True)) for part in (rows, blank))
        if ours & theirs:  # One set-up has no seed twice.
            return True
        if len(rows) == 1 and rows[0] + 1 in blank:  # A merged cell keeps its label in the first row only.
            return False
        if any(_tells_apart(column, rows, blank) for column in self._table.all if column not in units):
            return True
        if units and any(len(units[0].rows(code)) > 1 for code in np.unique(units[0].cell_codes[blank])):
            return False  # Other arms have the seeds that this one would lack.
        return len(blank) > 1


def _tells_apart(column: Column, rows: Rows, others: Rows) -> bool:
    """Whether the rows share a label, such as their method, for which the others all have another."""
    if not column.has_text or len(column.keys) == len(column.cells) or len(column.keys_in(rows)) > 1:
        return False
    not_another = [column.cell_codes[rows[0]], *column.codes_where(_UNKNOWN)]
    return not np.isin(column.cell_codes[others], not_another).any()


def _bad_labels(column: Column, role: str) -> list[int]:
    """The codes of the labels that name no seed, fold, test item or step."""
    texts = [code for code, key in enumerate(column.keys) if not isinstance(key, int | float)]
    is_numbered = len(texts) < len(column.keys)
    if role == "step":
        return texts
    if role in ("example", "cluster"):
        if not is_numbered:  # A test item may be any word.
            return [code for code in texts if column.keys[code] is None]
    elif is_numbered and not column.codes_where(_HASH):
        return texts
    return column.codes_where(STATISTIC) + column.codes_where(_UNKNOWN)
