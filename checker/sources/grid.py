"""Named columns of cells: what every reader gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from checker.base import limits
from checker.base.errors import UserError
from checker.base.outputs import flatten


@dataclass
class Grid:
    names: list[str]  # An empty name is an unnamed index.
    columns: list[list[Any]]
    lines: Sequence[int | str]  # Each row's number as the user's editor counts, or its name in a store.
    files: Sequence[str] = ()  # Each row's file, where there are many.
    settings: Sequence[
        str
    ] = ()  # The columns that are known to be no results, such as the {names} in a path.
    separator: str = ","
    header: int = 1  # The row that the names were taken from.
    step: str | None = None  # The column of steps, in a format that has one.


def check_size(rows: int, columns: int) -> None:
    if rows * columns > limits.TABLE_CELLS:
        raise UserError(f"It has more cells than the limit of {limits.TABLE_CELLS:,}.")


def from_records(records: Sequence[Any], lines: Sequence[int | str]) -> Grid:
    """One row for each mapping. Nested names are joined, as in val/acc."""
    for line, record in zip(lines, records, strict=True):
        if not isinstance(record, dict):
            raise UserError(f'Row {line} is not an object such as {{"seed": 1, "acc": 0.9}}.')
    if dict in map(type, chain.from_iterable(map(dict.values, records))):
        records = [flatten(record) for record in records]
    names = list(dict.fromkeys(chain.from_iterable(records)))
    check_size(len(records), len(names))
    return Grid(names, [[record.get(name) for record in records] for name in names], lines)


def stack(grids: Iterable[Grid]) -> Grid:
    """The rows of each grid in turn, with the columns matched by name."""
    columns: dict[tuple[str, int], list[Any]] = {}
    lines: list[int | str] = []
    files: list[str] = []
    whole = Grid([], [], lines, files)
    for grid in grids:
        seen: dict[str, int] = {}
        for name, cells in zip(grid.names, grid.columns, strict=True):
            seen[name] = seen.get(name, 0) + 1  # Two columns with one name stay two.
            column = columns.setdefault((name, seen[name]), [])
            column += [None] * (len(lines) - len(column))
            column += cells
        lines += grid.lines
        files += grid.files
        check_size(len(lines), len(columns))
        whole.settings = whole.settings or grid.settings
        whole.separator, whole.header, whole.step = grid.separator, grid.header, whole.step or grid.step
    for (name, _), column in columns.items():
        whole.names.append(name)
        whole.columns.append(column + [None] * (len(lines) - len(column)))
    return whole
