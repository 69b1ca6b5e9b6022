"""Refuses curves that end at different steps. Their last values would compare the length of training."""

import numpy as np
from numpy.typing import NDArray

from checker.base.errors import UserError
from checker.sources.column import Column, Rows
from checker.sources.columns import Columns

# Runs that log at steps of their own, such as the ends of episodes, may fall short by this share.
SLACK = 0.05


def refuse_uneven_ends(table: Columns, step: Column | None, curves: list[Rows]) -> None:
    def steps(points: Rows) -> NDArray[np.float64]:
        return step.numbers[points] if step else np.arange(1.0, len(points) + 1)

    ends = [steps(points)[-1] for points in curves]
    if len(set(ends)) < 2:
        return
    short, long = curves[int(np.argmin(ends))], curves[int(np.argmax(ends))]
    is_close = max(ends) - min(ends) <= SLACK * (max(ends) - steps(long)[0])
    if is_close and not np.isin(steps(short), steps(long)).all():
        return
    name = step.name if step else "point"
    select = f"Select one '{name}' in the call, or finish" if step else "Finish"
    raise UserError(
        f"Runs of {table.label} end at different steps: {name} {min(ends):.15g} in {table.name_rows(short[-1:])}, "
        f"but {max(ends):.15g} in {table.name_rows(long[-1:])}. {select} the shorter runs. "
        "If they differ in length on purpose, as with early stopping, add `stops_early: true`."
    )


def refuse_missing_step(table: Columns, step: Column, selected: list[Rows], whole: list[Rows]) -> None:
    """Selecting a step must not leave out the runs that never reached it."""
    if len(selected) == len(whole):
        return
    wanted = step.numbers[selected[0][0]]
    lacking = next(points for points in whole if wanted not in step.numbers[points])
    raise UserError(
        f"The run that ends in {table.where(lacking[-1:])} has no {step.name} {wanted:.15g}, and leaving it "
        "out could change the verdict. Select a step that every run has."
    )
