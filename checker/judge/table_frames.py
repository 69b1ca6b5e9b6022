"""One arm's observations in a table: its rows, or one printed summary."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from checker.base.outputs import label_number
from checker.judge.frames import Frame, UnusableRuns
from checker.judge.units import Layout, arrange
from checker.sources.table import Table
from checker.stats.designs import Design, Published, Seeds
from checker.stats.perrun import Array, DataError
from checker.study.model import Arm


class TableFrame(Frame):
    """One observation per row."""

    def __init__(self, arm: Arm, table: Table) -> None:
        super().__init__(arm)
        self._table, self._selected = table, table.select(arm.params)

    def __len__(self) -> int:
        return len(self._selected)

    @cached_property
    def _layout(self) -> Layout | None:
        if not self.arm.experiment.has_units:
            return None
        labels = {}
        for role in ("seed", *self.arm.experiment.labels):
            if column := self._table.unit(role):
                codes, places = np.unique(column.codes[self._selected], return_inverse=True)
                numbers = [_as_number(column.keys[code]) for code in codes.tolist()]
                labels[role] = np.array(numbers, dtype=float)[places]
        if not labels:  # resamples that nothing names, which pair only with the same rows
            labels["seed"] = self._selected + float(label_number(self._table.digest))
        seeds = [_plain(number) for number in np.unique(labels.get("seed", 0.0)).tolist()]
        return arrange(self.arm, Seeds(labels=str(seeds), count=len(seeds), names=seeds), labels)

    @cached_property
    def _rows(self) -> Any:
        return self._selected[self._layout.order] if self._layout else self._selected

    @cached_property
    def design(self) -> Design | None:
        if self._layout:
            return self._layout.design
        if self.arm.experiment.entry.deterministic:
            return None
        if column := self._table.unit("seed"):
            seeds = [column.keys[code] for code in column.codes[self._rows].tolist()]
            return Seeds(labels=str(seeds), count=len(self), names=seeds)
        labels = f"{self._table.digest} {self._table.label} {self._rows.tolist()}"  # paired only with the same rows
        return Seeds(labels=labels, count=len(self), names=range(len(self)))

    def _raw(self, name: str) -> Array | list[Any]:
        return self._table.values(name, self._rows)

    def name(self, places: Sequence[int]) -> str:
        return self._table.name_rows(self._rows[list(places)])

    def blame(self, name: str, places: Sequence[int]) -> UnusableRuns:
        return UnusableRuns(self._table.unusable(name, self._rows[list(places)]))


def _as_number(key: object) -> float:
    return float(key) if isinstance(key, int | float) and abs(key) < 2**53 else label_number(str(key))


def _plain(number: float) -> float:
    return int(number) if number.is_integer() else number


class SummaryFrame(Frame):
    """One printed cell, as the two values that `Published` describes."""

    def __init__(self, arm: Arm, table: Table, column: str) -> None:
        super().__init__(arm)
        self._table, self._rows = table, table.select(arm.params)
        summary = table.printed(column, self._rows)
        if summary is None:
            raise DataError(table.unusable(column, self._rows))
        if summary.error is None:
            raise DataError(
                f"'{summary.text}' in {table.name_rows(self._rows)} of {table.label} has no standard error. "
                "It needs a printed spread and `runs`. For a figure from one run, use plausible"
            )
        error = max(summary.error, summary.mean_rounding)  # "± 0.0" does not mean that it is exact
        self._values = np.array([summary.mean - error, summary.mean + error])
        self._design = Published(
            labels=f"{table.digest} {arm} {column}", count=summary.runs or 0, text=summary.text
        )

    def __len__(self) -> int:
        return 2

    @property
    def design(self) -> Design:
        return self._design

    def _raw(self, name: str) -> Array:
        return self._values

    def name(self, places: Sequence[int]) -> str:
        return self._table.name_rows(self._rows)

    def blame(self, name: str, places: Sequence[int]) -> UnusableRuns:
        return UnusableRuns(self._table.unusable(name, self._rows))
