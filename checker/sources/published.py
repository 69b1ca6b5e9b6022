"""Reads the cells of a published table as summaries."""

import re

import numpy as np

from checker.base.errors import UserError
from checker.sources.cells import SPREADSHEET_ERROR, clean, folded
from checker.sources.column import Column
from checker.sources.columns import Columns
from checker.sources.summaries import Figures, Summary, figures, rounding_of, summarise

_STANDARD_ERROR = re.compile(r"(.*_)?(se|sem|std_?err(or)?|standard_error)(_.*)?")
_RANK = re.compile(r"((avg|average|mean)_)?rank(ing)?")
_AVERAGE = re.compile(r"(avg|average|mean|overall)(_.*)?|.*_(avg|average|mean)")
_SPREADS = (
    "`spread: sd` for a standard deviation, `spread: se` for a standard error, "
    "or `spread: ci95` for half a 95% interval"
)


def is_nothing(cell: object) -> bool:
    """Whether a cell has no figure, as with a dash, N/A or OOM. A spreadsheet's error may hide one."""
    text = clean(str(cell))
    return not any(map(str.isdigit, text)) and not SPREADSHEET_ERROR.fullmatch(text.replace("#N/A", ""))


def without_overviews(table: Columns, names: list[str]) -> list[str]:
    """A paper's columns of results, except those that rank or average the others.

    A name is not enough to tell an average, since Mean may be a method, as a kind of pooling is.
    """
    columns = [table.column(name) for name in names if not _RANK.fullmatch(folded(name))]
    plain = [column for column in columns if not _AVERAGE.fullmatch(folded(column.name))]
    return [c.name for c in columns if c in plain or not _is_average(c, plain)] or names


def _is_average(column: Column, others: list[Column]) -> bool:
    """Whether a column alone is printed without spreads, or holds the mean of each complete row."""
    own, *rest = ([figures(str(cell)) for cell in c.cells[:100]] for c in (column, *others))
    if not any(cell and cell.spread for cell in own) and any(c and c.spread for cells in rest for c in cells):
        return True
    agreements = []
    for row in zip(own, *rest, strict=True):
        means = [mean for cell in row if cell and (mean := column.notation(cell.mean))]
        if len(means) == len(row) > 2:
            gap = abs(float(means[0]) - np.mean([float(mean) for mean in means[1:]]))
            agreements.append(gap <= 2 * max(map(rounding_of, means)))
    return bool(agreements) and all(agreements)


def refuse_unstated_spread(table: Columns, column: Column, row: int) -> None:
    cell = column.cells[row]
    if not table.entry.spread and isinstance(cell, str) and (found := figures(cell)) and found.spread:
        raise UserError(
            f"'{column.name}' in {table.where(np.array([row]))} holds the summary '{clean(cell)}'. "
            f"Say what its second number is: add {_SPREADS}. Add `runs: 5` if it is of five runs."
        )


def summary_in(table: Columns, column: Column, row: int) -> Summary | None:
    printed = _figures_in(table, column, row)
    if printed is None:
        return None
    refuse_unstated_spread(table, column, row)
    text, kind = clean(str(column.cells[row])), table.entry.spread
    errors = next(
        (table.named(e) for own, e in table.entry.errors.items() if table.named(own) is column), None
    )
    if errors and (error := _figures_in(table, errors, row)):
        if not kind and not _STANDARD_ERROR.fullmatch(folded(errors.name)):
            raise UserError(f"Say what '{errors.name}' in {table.label} is: add {_SPREADS}.")
        if printed.spread or error.spread or float(error.mean) < 0:
            where = table.where(np.array([row]))
            raise UserError(f"In {where}, '{column.name}' must be a mean, and '{errors.name}' its error.")
        printed, kind = Figures(printed.mean, error.mean), kind or "se"
        text = f"{text} ± {clean(str(errors.cells[row]))}"
    return summarise(text, printed, kind, _runs_in(table, row))


def _figures_in(table: Columns, column: Column, row: int) -> Figures | None:
    """A cell's numbers in Python's notation, or None if it stands for nothing."""
    cell = column.cells[row]
    if is_nothing(cell):
        return None
    column.number(cell)  # It raises for a percentage among shares.
    found = figures(str(cell))
    mean = found and column.notation(found.mean)
    spread = column.notation(found.spread) if found and found.spread else None
    if not mean or not np.isfinite([float(mean), float(spread or 0)]).all():
        raise UserError(
            f"'{column.name}' in {table.where(np.array([row]))} holds {cell!r:.40}, "
            "which is neither a number nor a summary such as 92.3 ± 0.4."
        )
    return Figures(mean, spread)


def _runs_in(table: Columns, row: int) -> int | None:
    runs = table.entry.runs
    if not isinstance(runs, str):
        return runs
    count = table.named(runs).numbers[row]
    if not count >= 1 or count % 1:
        raise UserError(f"'{runs}' in {table.where(np.array([row]))} must be a number of runs.")
    return int(count)
