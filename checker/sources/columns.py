"""A grid's columns by name, and its rows by their labels."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np

from checker.base.errors import UserError, choices, listing
from checker.sources.cells import clean, folded
from checker.sources.column import Column, Locale, Rows, marks_in
from checker.sources.grid import Grid
from checker.sources.keys import SourceKeys
from checker.sources.wide import numbered_columns


class Columns:
    def __init__(self, label: str, grid: Grid, entry: SourceKeys) -> None:
        self.label, self.grid, self.entry = label, grid, entry
        # Under `step`, each selected run is a curve. Curve number n goes by the row number len(self) + n.
        self.curves: list[Rows] = []
        locale = Locale(entry.decimal, cache(self._marks_anywhere), favours_commas=grid.separator == ";")
        self.all = [
            Column(clean(name) or f"column {place}", cells, locale, self.curves)
            for place, (name, cells) in enumerate(zip(grid.names, grid.columns, strict=True), 1)
        ]
        self._found: dict[str, Column | None] = {}
        for column, name in [(self.column(old), new) for old, new in entry.rename.items()]:
            column.name = name
        self._found.clear()

    def _marks_anywhere(self) -> set[str]:
        if self.grid.separator == ",":  # There a cell such as "64,64" is a label, and shows no decimal mark.
            return set()
        return marks_in([cell for cells in self.grid.columns for cell in cells[:50]])

    def __len__(self) -> int:
        return len(self.grid.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.all]

    def get(self, name: str) -> Column | None:
        if name not in self._found:
            found = [column for column in self.all if column.name == name]
            found = found or [column for column in self.all if folded(column.name) == folded(name)]
            if len(found) > 1:
                raise UserError(f"{self.label} has {len(found)} columns named '{name}'. Rename all but one.")
            self._found[name] = found[0] if found else None
        return self._found[name]

    def find(self, name: str) -> str | None:
        """The table's own spelling of a column's name, if it has that column."""
        column = self.get(name)
        return column.name if column else None

    def column(self, name: str, also: Iterable[str] = ()) -> Column:
        if column := self.get(name):
            return column
        message = f"{self.label} has no column '{name}'. {choices(name, [*self.names, *also], 'It has')}"
        if not self.entry.wide and numbered_columns(self.grid.names):
            message += f" If each numbered column is a seed, add `wide: {name}`."
        if not self.entry.header and self.grid.header > 1:
            message += f" Those names are in row {self.grid.header}. To use another row, add `header: 1`."
        raise UserError(message)

    def named(self, name: str) -> Column:
        """The column that a key of the experiment names, by its name before or after `rename`."""
        return self.column(self.entry.rename.get(name, name))

    def points(self, row: int) -> Rows:
        """The file's rows that a selected row is made of."""
        return self.curves[row - len(self)] if row >= len(self) else np.array([row])

    def name_rows(self, rows: Rows) -> str:
        last = [self.points(row)[-1] for row in rows[:10].tolist()]
        lines, files = self.grid.lines, self.grid.files
        names = dict.fromkeys(f"{lines[row]} ({files[row]})" if files else str(lines[row]) for row in last)
        rest = f" and {len(rows) - len(last)} more" if len(rows) > len(last) else ""
        return f"{'rows' if len(names) > 1 else 'row'} {listing(names)}{rest}"

    def where(self, rows: Rows) -> str:
        return f"{self.name_rows(rows)} of {self.label}"

    def matching(self, params: Mapping[str, Any]) -> Rows:
        """The file's rows that have these labels, in order."""
        wanted = []
        for name, value in params.items():
            column = self.column(name)
            if (code := column.code(value)) is None:
                known = choices(str(value), map(str, column.keys[:1000]), "Its values")
                raise UserError(f"No row of {self.label} has {name}={value!r}. {known}")
            wanted.append((column, code))
        if not wanted:
            return np.arange(len(self))
        rows = min((column.rows(code) for column, code in wanted), key=len)
        for column, code in wanted:
            rows = rows[column.cell_codes[rows] == code]
        if not len(rows):
            raise UserError(f"No row of {self.label} has {listing(f'{k}={v!r}' for k, v in params.items())}.")
        return rows
