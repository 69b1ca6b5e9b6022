"""Gathers the rows of a log into one curve for each run."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from checker.base.errors import UserError, listing
from checker.sources.cells import TIMESTAMP
from checker.sources.column import Column, Rows
from checker.sources.columns import Columns
from checker.sources.units import Units, sorted_by, starts_of_groups


class Curves:
    def __init__(self, table: Columns, units: Units) -> None:
        self._table, self._units = table, units
        self._step = units.roles.get("step")
        self._steps = self._step.numbers if self._step else np.arange(len(table), dtype=np.float64)

    @cached_property
    def _run_labels(self) -> list[Rows]:
        """What tells runs apart. Without a seed column, each file is a run."""
        labels = [column.cell_codes for column in self._units.identity]
        grid = self._table.grid
        if not self._units.files_are_runs:
            return labels
        # TensorBoard writes one run to several files in a folder.
        runs = [file.rpartition("/")[0] for file in grid.files] if grid.step else grid.files
        codes = {run: code for code, run in enumerate(dict.fromkeys(runs))}
        return [np.array([codes[run] for run in runs])]

    def gather(self, rows: Rows) -> list[Rows]:
        """Each run's rows, in order of their steps."""
        rows = sorted_by(rows, [*self._run_labels, self._steps])
        starts = starts_of_groups(rows, self._run_labels)
        for column in self._table.all:
            if column.has_text:
                self._refuse_interleaved(column, rows, len(starts))
        return np.split(rows, starts[1:])

    def _refuse_interleaved(self, column: Column, rows: Rows, runs: int) -> None:
        """A label that changes along a curve and then changes back belongs to two curves."""
        labelled = rows[column.filled[rows] & np.isnan(column.numbers[rows])]
        labels = [*self._run_labels, column.cell_codes]
        stretches = len(starts_of_groups(labelled, labels))
        if stretches <= runs or TIMESTAMP.fullmatch(str(column.cells[labelled[0]])):
            return
        if stretches > len(starts_of_groups(sorted_by(labelled, labels), labels)):
            raise UserError(
                f"The curves of {self._table.label} mix several values of '{column.name}' "
                f"({listing(column.keys_in(labelled), 5)}). Select one in the call, use `across`, "
                "or name the column that tells runs apart with `seed`."
            )

    def filled(self, column: Column, points: Rows) -> Rows:
        """The points that hold a value of this column, one for each step."""
        points = points[column.filled[points]]
        steps = self._steps[points]
        again = np.flatnonzero(steps[1:] == steps[:-1])
        if not len(again):
            return points
        first, second = column.numbers[points[again]], column.numbers[points[again + 1]]
        clashes = again[(first != second) & ~(np.isnan(first) & np.isnan(second))]
        if len(clashes):
            pair = points[clashes[0] : clashes[0] + 2]
            differing = [
                c.name for c in self._table.all if c.key(c.cells[pair[0]]) != c.key(c.cells[pair[1]])
            ]
            raise UserError(
                f"'{column.name}' has two values at step {steps[clashes[0]]:g}, in {self._table.where(pair)}. "
                f"They differ in {listing(differing)}. Select one set-up in the call, name the column that "
                "tells runs apart with `seed`, or give `step` a column that counts more finely."
            )
        return np.delete(points, again)

    def numbers(self, column: Column, points: Rows) -> NDArray[np.float64]:
        """A run's curve. It ends in NaN if the run diverged."""
        filled = self.filled(column, points)
        if not len(filled) or self.lapse(column, points, filled) is not None:
            return np.append(column.numbers[filled], np.nan)
        return column.numbers[filled]

    def lapse(self, column: Column, points: Rows, filled: Rows) -> int | None:
        """The row, after the column's last value, in which another was due.

        pandas writes NaN as an empty cell, so a run that diverged looks like a sparse log. But its values came
        at even intervals, and the row in which the next is missing is of the kind that used to hold them.
        """
        if not len(filled) or filled[-1] == points[-1] or self._table.grid.step:  # Those formats store NaN.
            return None
        steps = np.unique(self._steps[points])
        places = np.searchsorted(steps, self._steps[filled])
        intervals = np.diff(places) if len(places) > 1 else places + 1
        if intervals.min() != intervals.max():
            return None
        due = points[np.searchsorted(steps, self._steps[points]) >= places[-1] + intervals[0]]
        for other in self._table.all:
            if len(due) and not other.filled[filled].any():
                due = due[~other.filled[due]]
        return int(due[0]) if len(due) else None
