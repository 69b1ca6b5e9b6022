"""The means and standard deviations that a table shows, from a claim's grid or from arms."""

import json
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import JsonValue

from checker.base.errors import UserError, choices
from checker.report.grid import grids
from checker.report.reading import decisive
from checker.results import Arm, Claim, Results

Place = tuple[str, str]  # a row and a column


@dataclass(frozen=True)
class Summary:
    mean: float
    sd: float | None  # None: a single value, or one that is not a mean
    runs: int


@dataclass(frozen=True)
class Table:
    corner: str  # what the rows are
    subject: str  # what the cells are, where the columns do not say
    cells: dict[Place, Summary | None]  # None: a run broke, and the others alone would mislead
    column_name: str  # what the columns are, unless they are metrics
    unit: str = "seed"

    @cached_property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for row, _ in self.cells))

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for _, column in self.cells))


def of_grid(results: Results, ids: Sequence[str]) -> Table:
    """The measured values of a claim that checks a published table."""
    found = grids(_chosen(results, ids))
    if len(found) != 1:
        names = ", ".join(f"{grid.id} ({grid.file})" for grid in grids(results.claims))
        one = f", or one of these grids with --claim: {names}" if names else ""
        raise UserError(f"Name an output to tabulate with --metric{one}.")
    (grid,) = found
    cells = {place: _of_claim(claim) for place, claim in grid.cells.items()}
    return Table(
        grid.row_name, f"The measured values of {grid.id}", cells, grid.column_name, grid.claims[0].unit
    )


def of_arms(results: Results, ids: Sequence[str], metrics: Sequence[str], columns: str | None) -> Table:
    """A row for each arm and a column for each metric, or for each value of the parameter `columns`."""
    arms = _arms(results, _chosen(results, ids), metrics)
    if columns is not None:
        if len(metrics) > 1:
            raise UserError("With --columns, give one --metric.")
        known = dict.fromkeys(name for arm in arms for name in arm.params)
        arms = [arm for arm in arms if columns in arm.params]
        if not arms:
            raise UserError(f"No arm sets '{columns}'. {choices(columns, known, 'They set')}")
    corner, rows = _row_names(arms, columns)
    cells: dict[Place, Summary | None] = {}
    for arm, row in zip(arms, rows, strict=True):
        for metric in metrics:
            place = row, metric if columns is None else _text(arm.params[columns])
            if place in cells:
                raise UserError(f"Several arms would fill the row '{row}'. Choose among them with --claim.")
            cells[place] = _of_arm(arm, metric)
    return Table(corner, "" if columns is None else f"{metrics[0]} by {columns}", cells, columns or "")


def _chosen(results: Results, ids: Sequence[str]) -> list[Claim]:
    """An entry's id names all the claims that its `for_each` makes."""

    def is_named(claim: Claim, id: str) -> bool:
        return claim.id == id or claim.id.startswith(f"{id}[")

    for id in ids:
        if not any(is_named(claim, id) for claim in results.claims):
            known = dict.fromkeys(claim.cell.table if claim.cell else claim.id for claim in results.claims)
            raise UserError(f"No claim '{id}'. {choices(id, known, 'The results have')}")
    return [claim for claim in results.claims if not ids or any(is_named(claim, id) for id in ids)]


def _arms(results: Results, claims: list[Claim], metrics: Sequence[str]) -> list[Arm]:
    """The claims' arms that have any of the metrics."""
    users = {place: claim for claim in claims for place in claim.arms}
    outputs = {
        place: {name for run in results.arms[place].runs if not run.repeat for name in run.outputs}
        for place in users
    }
    known = sorted(set().union(*outputs.values()))
    for metric in metrics:
        if metric not in known:
            raise UserError(f"No run has the output '{metric}'. {choices(metric, known, 'They have')}")
    places = [place for place in users if outputs[place].intersection(metrics)]
    for place in places:
        arm, claim = results.arms[place], users[place]
        if claim.unit not in ("seed", "task"):
            raise UserError(f"--metric summarises seeds, and the claim {claim.id} is over {claim.unit}s.")
        if arm.total > len(arm.runs):
            raise UserError(
                f"results.json holds only {len(arm.runs):,} of the {arm.total:,} rows of "
                f"{arm.experiment}({arm.label}), so their mean cannot be taken from it."
            )
    return sorted((results.arms[place] for place in places), key=_order)


def _order(arm: Arm) -> tuple[str, list[float]]:
    """By experiment and then by numeric parameters. Other arms stay in the order in which claims use them."""
    return arm.experiment, [value for value in arm.params.values() if isinstance(value, int | float)]


def _row_names(arms: list[Arm], columns: str | None) -> tuple[str, list[str]]:
    """The heading of the rows, and each arm's row: its experiment and parameters, where those vary."""
    firsts: dict[str, Arm] = {}
    varied: dict[str, dict[str, None]] = {}
    for arm in arms:
        first = firsts.setdefault(arm.experiment, arm)
        names = [
            n for n in first.params | arm.params if first.params.get(n) != arm.params.get(n) and n != columns
        ]
        varied.setdefault(arm.experiment, {}).update(dict.fromkeys(names))
    if len(varied) == 1 and len(varied[arms[0].experiment]) == 1:
        (name,) = varied[arms[0].experiment]
        return name, [_text(arm.params.get(name, "")) for arm in arms]
    rows = []
    for arm in arms:
        own = [f"{name}={_text(arm.params[name])}" for name in varied[arm.experiment] if name in arm.params]
        rows.append(", ".join(own if len(varied) == 1 and own else [arm.experiment, *own]))
    return "arm", rows


def _text(value: JsonValue) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _of_arm(arm: Arm, metric: str) -> Summary | None:
    runs = [run for run in arm.runs if not run.repeat]
    values = [value for run in runs if (value := run.outputs.get(metric)) is not None]
    if len(values) < len(runs):
        return None
    return Summary(
        statistics.mean(values), statistics.stdev(values) if len(values) > 1 else None, len(values)
    )


def _of_claim(claim: Claim) -> Summary | None:
    check = decisive(claim)
    if check is None or check.left is None or check.left.estimate is None:
        return None
    side, runs = check.left, max(len(check.left.values), check.runs, 1)
    # Where the values were thinned they no longer give the mean exactly, so their spread is the yardstick.
    is_mean = bool(side.values) and math.isclose(
        statistics.fmean(side.values), check.left.estimate, abs_tol=(side.sd or 0) / 100
    )
    return Summary(check.left.estimate, side.sd if is_mean and runs > 1 else None, runs)
