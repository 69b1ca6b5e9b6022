"""Reads the files that one run of a command wrote."""

from pathlib import Path
from typing import Any

import numpy as np

from checker.base.errors import UserError
from checker.base.outputs import Outputs, RunError, as_outputs
from checker.sources.cells import NOTHING
from checker.sources.column import Column, Rows
from checker.sources.columns import Columns
from checker.sources.curves import Curves
from checker.sources.files import read_files
from checker.sources.keys import SourceKeys
from checker.sources.units import BROKEN_STATE, ROW, Units, state_column, suggested


def read_run(pattern: str, keys: SourceKeys) -> Outputs:
    """The numbers and curves in the files that `pattern` matches, under their names before `rename`."""
    try:
        return _outputs(pattern, keys)
    except UserError as error:
        raise RunError(f"`read` failed: {str(error).rstrip('.')}") from error


def _outputs(pattern: str, keys: SourceKeys) -> Outputs:
    table = Columns(pattern, read_files(pattern, Path(), keys).grid, keys.model_copy(update={"rename": {}}))
    before_rename = {new: old for old, new in keys.rename.items()}

    def named(name: str) -> Column:
        return table.column(before_rename.get(name, name))

    if state := state_column(table):
        last = str(state.cells[np.flatnonzero(state.filled)[-1]])
        if BROKEN_STATE.fullmatch(last):
            raise UserError(f"The run's '{state.name}' is '{last}'.")
    labels = {
        named(n): before_rename.get(n, n) for n in (keys.fold, keys.repeat, keys.example, keys.cluster) if n
    }
    step = named(keys.step) if keys.step and (keys.step != ROW or table.get(ROW)) else None
    metrics = [c for c in table.all if c not in labels and (c.has_lists or _holds_numbers(c))]
    if len(table) == 1 or (not labels and all(column.filled.sum() == 1 for column in metrics)):
        outputs = {column.name: _only_value(column) for column in metrics}
        outputs |= {name: np.ravel(column.cells[0]).tolist() for column, name in labels.items()}
    elif labels:
        outputs = _items(table, metrics, labels, step, has_curves=bool(keys.step))
    else:
        outputs = _curves(table, metrics, step if keys.step else _usual_step(table))
    return as_outputs(outputs, labels.values())


def _holds_numbers(column: Column) -> bool:
    """A metric that is NaN throughout still counts, so that it is reported as NaN and not as missing."""
    if not np.isnan(column.numbers).all():
        return True
    cells = [str(column.cells[row]).strip() for row in np.flatnonzero(column.filled)]
    return bool(cells) and all(NOTHING.fullmatch(cell) or cell.lower() in ("inf", "-inf") for cell in cells)


def _only_value(column: Column) -> Any:
    cell = column.cells[column.filled.argmax()]
    return cell if isinstance(cell, list) else column.number(cell)


def _usual_step(table: Columns) -> Column:
    """The counter of a log that names none."""
    counters = suggested("step", table.all)
    if not counters:
        raise UserError(
            f"{table.label} has {len(table):,} rows. Add `step: row` if they are the points of a curve, "
            "or name the column that labels them with `step`, `fold` or `example`."
        )
    return counters[0]


def _gather(table: Columns, roles: dict[str, Column | None]) -> tuple[Curves, list[Rows]]:
    present = {role: column for role, column in roles.items() if column}
    if (step := present.get("step")) and len(stepless := np.flatnonzero(np.isnan(step.numbers))):
        raise UserError(f"'{step.name}' in {table.where(stepless)} holds no number. Try `step: row`.")
    curves = Curves(table, Units(present, has_curves=True, files_are_runs=False))
    return curves, curves.gather(np.arange(len(table)))


def _curves(table: Columns, metrics: list[Column], step: Column | None) -> dict[str, Any]:
    curves, (points,) = _gather(table, {"step": step})
    outputs, troubles = {}, []
    for column in metrics:
        try:
            outputs[column.name] = curves.numbers(column, points)
        except UserError as error:  # Under `step: epoch`, what is logged for each batch is no curve.
            troubles.append(error)
    if troubles and outputs.keys() <= {step and step.name}:
        raise troubles[0]
    return outputs


def _items(
    table: Columns, metrics: list[Column], labels: dict[Column, str], step: Column | None, has_curves: bool
) -> dict[str, Any]:
    """One value of each metric for each fold or test item, in the order of their labels' lists."""
    rows = np.arange(len(table))
    outputs: dict[str, Any] = {column.name: column.numbers for column in metrics}
    if has_curves:
        roles: dict[str, Column | None] = dict(zip(("repeat", "fold", "example"), labels, strict=False))
        curves, groups = _gather(table, roles | {"step": step})
        rows = np.array([points[-1] for points in groups])
        outputs = {c.name: [curves.numbers(c, points)[-1] for points in groups] for c in metrics}
    return outputs | {
        name: [column.keys[code] for code in column.cell_codes[rows]] for column, name in labels.items()
    }
