"""Results that exist already, as the rest of the program sees them: an arm's rows, and their values."""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import compress, filterfalse, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checker.base.errors import UserError
from checker.sources.ambiguity import refuse_ambiguous, repeated
from checker.sources.cells import STATISTIC, is_empty
from checker.sources.column import Column, Key, Rows
from checker.sources.columns import Columns
from checker.sources.curves import Curves
from checker.sources.endings import refuse_missing_step, refuse_uneven_ends
from checker.sources.files import Source
from checker.sources.keys import SourceKeys
from checker.sources.published import is_nothing, refuse_unstated_spread, summary_in
from checker.sources.strays import Strays
from checker.sources.summaries import Summary, figures
from checker.sources.units import BROKEN_STATE, find_units, sorted_by, starts_of_groups, suggested


class Table(Columns):
    def __init__(self, label: str, source: Source, entry: SourceKeys) -> None:
        super().__init__(label, source.grid, entry)
        self.digest = source.digest
        self.is_summary = bool(entry.runs or entry.spread or entry.errors)
        self.units = find_units(self)
        self._state = self.units.state
        self._unfinished = source.unfinished
        self._strays = Strays(self, self.units)
        self._selected: dict[str, Rows] = {}
        if self.is_summary and self.units.has_curves:
            raise UserError(
                "A table of summaries has no curves. Remove `step`, and select the step in the call."
            )
        for name in (*entry.errors, *entry.errors.values(), entry.runs):
            if isinstance(name, str):
                self.named(name)

    def unit(self, role: str) -> Column | None:
        """The column of the seed, fold, repeat, example or cluster. Without any, the rows are unpaired runs."""
        return self.units.roles.get(role)

    def labels(self, name: str) -> list[Key]:
        """A column's distinct values, in the file's order."""
        column = self.column(name)
        return [column.keys[code] for code in dict.fromkeys(column.cell_codes.tolist())]

    def result_columns(self) -> list[str]:
        """The columns that hold numbers or summaries, in the file's order."""
        about_results = [
            name for name in (*self.entry.errors.values(), self.entry.runs) if isinstance(name, str)
        ]
        others = [*self.units.roles.values(), self.units.index, *map(self.named, about_results)]
        return [column.name for column in self.all if column not in others and _holds_results(column)]

    def combinations(self, names: list[str], params: Mapping[str, Any]) -> set[tuple[Key, ...]]:
        """The values that the named columns take together, in the rows that `params` selects."""
        rows, columns = self.matching(params), [self.column(name) for name in names]
        for column in columns:
            keys = column.keys_in(rows)
            if None in keys:
                raise UserError(f"Some rows of {self.label} leave '{column.name}' empty.")
            totals = [key for key in keys if isinstance(key, str) and STATISTIC.fullmatch(key)]
            if totals and 2 * len(totals) < len(keys):
                raise UserError(
                    f"{self.label} has '{totals[0]}' among the values of '{column.name}'. "
                    f"Remove its rows, or list the tasks, as in {{{column.name}: [a, b]}}."
                )
        found = set(zip(*(column.cell_codes[rows].tolist() for column in columns), strict=True))
        return {tuple(c.keys[code] for c, code in zip(columns, codes, strict=True)) for codes in found}

    def select(self, params: Mapping[str, Any], metrics: Collection[str] = ()) -> Rows:
        """An arm's rows, sorted by and unique in their seed, repeat, fold and example.

        Rows that may not be of one set-up are refused. `metrics` names the columns that a claim reads from
        them: those are results, however much they look like settings. An arm is checked when it is first
        selected, and again for each list of metrics.
        """
        key = json.dumps(params, sort_keys=True)
        is_new = key not in self._selected
        rows = self._arrange(params) if is_new else self._selected[key]
        if is_new or metrics:
            self._check(rows, [self.column(name) for name in metrics])
        self._selected[key] = rows
        return rows

    def _arrange(self, params: Mapping[str, Any]) -> Rows:
        rows = self.matching(params)
        self._refuse_unfinished(params)
        self._strays.refuse_unlabelled(rows, params)
        if self.is_summary:
            return rows
        self._strays.refuse_totals(rows)
        if self.units.has_curves:
            start, curves = len(self) + len(self.curves), self._curves.gather(rows)
            self._refuse_cut_short(curves, params)
            self.curves += curves
            return np.arange(start, len(self) + len(self.curves))
        labels = [column.cell_codes for column in self.units.identity]
        rows = sorted_by(rows, labels)
        if labels and len(starts := starts_of_groups(rows, labels)) < len(rows):
            sizes = np.diff(starts, append=len(rows))
            first = int(np.argmax(sizes > 1))
            raise repeated(self, self.units, rows, rows[starts[first] :][: sizes[first]])
        return rows

    def _refuse_cut_short(self, curves: list[Rows], params: Mapping[str, Any]) -> None:
        step = self.unit("step")
        others = {name: value for name, value in params.items() if self.column(name) is not step}
        if step and len(others) < len(params):
            refuse_missing_step(self, step, curves, self._curves.gather(self.matching(others)))
        else:
            self._refuse_uneven(curves)

    def _refuse_uneven(self, curves: list[Rows]) -> None:
        if not self.entry.stops_early:
            # A run whose state says that it did not finish is reported as that.
            broken = self._broken(np.array([points[-1] for points in curves], np.intp))
            refuse_uneven_ends(self, self.unit("step"), list(compress(curves, ~broken)))

    def refuse_uneven_arms(self, arms: Iterable[Mapping[str, Any]], tasks: Iterable[str] = ()) -> None:
        """Arms that are compared must be trained equally long, unless they select their steps.

        `tasks` names the columns under `across` or `over`. Each task may have a length of its own.
        """
        if not self.units.has_curves:
            return
        counters = {self.unit("step"), *suggested("step", self.all)}
        task_columns = {self.get(name) for name in tasks}
        by_task: dict[frozenset[tuple[str, Key]], list[Rows]] = {}
        for params in arms:
            labels = {self.column(name): value for name, value in params.items()}
            if counters.isdisjoint(labels):
                task = frozenset((c.name, c.key(value)) for c, value in labels.items() if c in task_columns)
                by_task.setdefault(task, []).extend(map(self.points, self.select(params).tolist()))
        for curves in by_task.values():
            self._refuse_uneven(curves)

    def _check(self, rows: Rows, metrics: list[Column]) -> None:
        if self.units.has_curves:
            rows = np.array([self.points(row)[-1] for row in rows.tolist()])
        for column in metrics:
            if column.has_text:
                for row in rows[np.isnan(column.numbers[rows])][:100].tolist():
                    refuse_unstated_spread(self, column, row)
        if self.entry.wide and metrics and self.named(self.entry.wide) not in metrics:
            raise UserError(
                f"Under `wide`, only '{self.named(self.entry.wide).name}' has a value for each run or fold of "
                f"{self.label}. '{metrics[0].name}' would be one number, counted several times."
            )
        if not self.is_summary:
            refuse_ambiguous(self, self.units, rows, metrics)

    def _refuse_unfinished(self, params: Mapping[str, Any]) -> None:
        wanted = {(column := self.column(name)): column.key(value) for name, value in params.items()}
        for match in self._unfinished:
            labels = {self.named(name): label for name, label in match.labels.items()}
            if all(column.key(labels[column]) == key for column, key in wanted.items() if column in labels):
                raise UserError(
                    f"There are no results at {match.path}, and leaving that run out could change the verdict. "
                    "Finish the run, or remove its folder."
                )

    @cached_property
    def _curves(self) -> Curves:
        return Curves(self, self.units)

    def _broken(self, rows: Rows) -> NDArray[np.bool_]:
        """Which of these rows belong to a run that did not finish."""
        if not self._state:
            return np.zeros(len(rows), bool)
        return np.isin(self._state.codes[rows], self._state.codes_where(BROKEN_STATE))

    def values(self, name: str, rows: Rows) -> NDArray[np.float64] | list[Any]:
        """A column's numbers, with NaN for a cell that is none and for a broken run. Curves are lists."""
        column, broken = self.column(name), self._broken(rows)
        if self.is_summary:
            summaries = (summary_in(self, column, row) for row in rows.tolist())
            return np.array([summary.mean if summary else np.nan for summary in summaries])
        if not self.units.has_curves and not column.has_lists:
            return np.where(broken, np.nan, column.numbers[rows])
        pairs = zip(rows.tolist(), broken.tolist(), strict=True)
        return [[np.nan] if is_broken else self._value(column, row) for row, is_broken in pairs]

    def _value(self, column: Column, row: int) -> Any:
        points = self.points(row)
        cell = column.cells[points[-1]]
        if isinstance(cell, list) and len(points) == 1:
            return [column.number_or_nan(item) for item in cell]
        if self.units.has_curves:
            return self._curves.numbers(column, points).tolist()
        return column.number_or_nan(cell)

    def last_values(self, name: str, rows: Rows) -> list[float | None]:
        """For the record: each cell's number, or its curve's last. It never raises."""
        try:
            values = self.values(name, rows)
        except UserError:  # The claim that reads them reports it.
            return [None] * len(rows)
        last = (value[-1] if isinstance(value, list) and value else value for value in values)
        return [float(value) if isinstance(value, float) and value == value else None for value in last]

    def printed(self, name: str, rows: Rows) -> Summary | None:
        """The published figure in an arm's one row, or None if its cell is empty or a dash."""
        column = self.column(name)
        if len(rows) != 1:
            raise UserError(
                f"A published '{column.name}' is one cell, but {self.where(rows)} are selected. "
                "Select one row in the call."
            )
        return summary_in(self, column, int(self.points(rows[0])[-1]))

    def unusable(self, name: str, rows: Rows) -> str:
        """Says what these rows hold in place of a finite number."""
        column = self.column(name)
        if self._state and len(broken := rows[self._broken(rows)]):
            state = self._state.keys[self._state.codes[broken[0]]]
            return f"The run in {self.where(broken)} did not finish: its '{self._state.name}' is '{state}'"
        row = int(rows[0])
        if self.units.has_curves:
            row = self._first_unusable_point(column, self.points(row))
            rows = np.array([row])
        cell = column.cells[row]
        try:
            column.number(cell)
        except UserError as error:
            return f"'{name}' in {self.where(rows[:1])} is unclear. {str(error).rstrip('.')}"
        found = "nothing" if is_empty(cell) else f"{cell!r:.40}, which is not a finite number"
        return f"'{name}' in {self.where(rows)} holds {found}"

    def _first_unusable_point(self, column: Column, points: Rows) -> int:
        with suppress(UserError):
            filled = self._curves.filled(column, points)
            if len(unusable := filled[np.isnan(column.numbers[filled])]):
                return int(unusable[0])
            if (lapse := self._curves.lapse(column, points, filled)) is not None:
                return lapse
        return int(points[-1])


def _holds_results(column: Column) -> bool:
    cells = list(islice(filterfalse(is_nothing, column.cells), 1000))
    return 2 * sum(figures(str(cell)) is not None for cell in cells) > len(cells)
