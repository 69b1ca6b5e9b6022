"""Each arm's table of runs, and the logs of those that broke."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from checker.base.errors import listing
from checker.base.numbers import column
from checker.results import Arm, Results, Run

MOST_RUNS = 50  # of an arm
MOST_ROWS = 5000  # of all arms together; runs.csv has the rest
MOST_OUTPUTS = 12  # unless claims test more


@dataclass(frozen=True)
class ArmView:
    arm: Arm
    anchor: str
    name: str
    params: str
    columns: list[str]
    rows: list[tuple[Run, list[str]]]
    cut: bool  # some runs or outputs are only in runs.csv


@dataclass(frozen=True)
class Failure:
    """The runs of one arm that broke in the same way."""

    title: str
    first: Run


def arm_views(results: Results) -> list[ArmView]:
    most_runs = min(MOST_RUNS, MOST_ROWS // max(len(results.arms), 1))
    return [_view(arm, place, most_runs) for place, arm in enumerate(results.arms, 1)]


def settings(values: Mapping[str, JsonValue]) -> str:
    return ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values.items())


def failures(view: ArmView) -> list[Failure]:
    """A run that gave NaN has no error of its own, but like a crashed one it has a command that repeats it."""
    by_error: dict[str, list[Run]] = {}
    for run in view.arm.runs:
        if run.error or run.command:
            by_error.setdefault(run.error, []).append(run)
    found = []
    for first, *others in by_error.values():
        title = f"{view.name}, seed {first.seed}"
        if others:
            title += f", and likewise {listing((run.seed for run in others), 10)}"
        found.append(Failure(title, first))
    return found


def _view(arm: Arm, place: int, most_runs: int) -> ArmView:
    runs = arm.runs[:most_runs]
    outputs = list(dict.fromkeys(name for run in runs for name in run.outputs))
    tested = [name for name in outputs if name in arm.tested]
    columns = list(dict.fromkeys([*tested, *outputs]))[: max(MOST_OUTPUTS, len(tested))]
    return ArmView(
        arm=arm,
        anchor=f"arm-{place}",
        name=f"{arm.experiment}({arm.label or 'defaults'})",
        params=settings(arm.params),
        columns=columns,
        rows=[(run, row) for run, *row in zip(runs, *(_cells(runs, name) for name in columns), strict=True)],
        cut=len(runs) < arm.total or len(columns) < len(outputs),
    )


def _cells(runs: list[Run], name: str) -> list[str]:
    finite = iter(column([value for run in runs if (value := run.outputs.get(name)) is not None]))
    cells = []
    for run in runs:
        if name not in run.outputs:
            cells.append("")
        else:
            cells.append("not finite" if run.outputs[name] is None else next(finite))
    return cells
