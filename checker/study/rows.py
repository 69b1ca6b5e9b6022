"""The rows of `for_each`, listed in the study or taken from a table."""

from collections.abc import Mapping
from typing import Any

from checker.base import limits
from checker.base.errors import UserError, choices
from checker.base.placeholders import show
from checker.sources.published import without_overviews
from checker.sources.table import Table
from checker.study.language.scope import combinations
from checker.study.model import Experiment, GridPlace
from checker.study.schema import ClaimEntry

Row = dict[str, Any]


def from_table(entry: ClaimEntry) -> bool:
    return isinstance(entry.for_each, dict) and any(
        isinstance(values, str) for values in entry.for_each.values()
    )


def rows_of(entry: ClaimEntry, experiments: Mapping[str, Experiment]) -> list[Row]:
    if entry.for_each is None:
        return [{}]
    if not entry.for_each:
        raise UserError("`for_each` is empty, so the claim would check nothing.")
    if isinstance(entry.for_each, list):
        return entry.for_each
    lists: dict[str, list[Any]] = {}
    row_names: dict[str, list[str]] = {}  # by experiment, the names that take its rows
    for name, values in entry.for_each.items():
        if isinstance(values, list):
            lists[name] = values
            continue
        owner, _, part = values.rpartition(".")
        table = _table(owner, part, name, experiments)
        if part == "rows":
            lists[name] = table.labels(table.column(name).name)
            row_names.setdefault(owner, []).append(name)
        else:
            selecting = {
                table.find(other)
                for other in (*entry.for_each, *entry.given, *experiments[owner].entry.params)
            }
            results = [column for column in table.result_columns() if column not in selecting]
            lists[name] = without_overviews(table, results)
    rows = combinations(lists, limits.CLAIMS, "claims")
    for owner, names in row_names.items():  # a long table need not have every combination
        table = _table(owner, "rows", names[0], experiments)
        selection = {**experiments[owner].entry.params, **entry.given}
        selection = {
            name: value for name, value in selection.items() if table.find(name) and name not in names
        }
        present = table.combinations(names, selection)
        rows = [row for row in rows if tuple(row[name] for name in names) in present]
    return rows


def _table(owner: str, part: str, name: str, experiments: Mapping[str, Experiment]) -> Table:
    tables = {own: experiment.table for own, experiment in experiments.items() if experiment.table}
    if part not in ("rows", "columns") or not owner:
        raise UserError(f"'{name}' must be a list of values, or a table's as in paper.rows or paper.columns.")
    if owner not in tables:
        raise UserError(f"No table experiment '{owner}'. {choices(owner, tables, 'Tables')}")
    return tables[owner]


def grid_place(entry: ClaimEntry, values: Row, metric: str) -> GridPlace:
    """The name that takes a table's columns is the grid's columns, or else the last name. The others are its rows."""
    names = list(values)
    listed = entry.for_each if isinstance(entry.for_each, dict) else {}
    picked = [name for name in names if str(listed.get(name)).endswith(".columns")]
    across = picked[0] if picked else names[-1] if len(names) > 1 else ""
    down = [name for name in names if name != across]
    return GridPlace(
        row=", ".join(show(values[name]) for name in down) or metric,
        column=show(values[across]) if across else metric,
        row_name=", ".join(down),
        column_name=across,
    )
