"""A check at a glance: its numbers and a small plot, for a row of the list."""

from dataclasses import dataclass

from checker.report import measured, words
from checker.report.html.axis import Axis
from checker.report.reading import reading, single_runs
from checker.results import Check

WIDTH = 140  # of the small plot, in pixels


@dataclass(frozen=True)
class Mini:
    zone: tuple[float, float]
    marks: list[float]
    bar: tuple[float, float] | None
    dot: float


@dataclass(frozen=True)
class Effect:
    check: Check
    value: str = ""
    detail: str = ""
    mini: Mini | None = None


def effect(check: Check) -> Effect:
    if check.kind in ("always", "repeatable"):
        return Effect(check, measured.runs_that_agree(check))
    if check.estimate is None or check.left is None or check.right is None:
        return Effect(check)
    value = " against ".join(text for _, text in measured.sides(check))
    found = reading(check)
    if check.kind in words.AGAINST_A_FIGURE:
        detail = f"published {measured.published(check)}"
    elif found.subject:
        detail = f"{'band' if check.op == '==' else 'threshold'} {' to '.join(found.shown.marks)}"
    else:
        detail = f"difference {found.shown.estimate}"
    return Effect(check, value, detail, _among_runs(check) if check.kind == "plausible" else _judged(check))


def _judged(check: Check) -> Mini:
    found = reading(check)
    axis = Axis.around([found.estimate, found.low, found.high, *found.marks], 0, WIDTH, 0.2)
    bar = axis.span(found.low, found.high) if check.level else None
    return Mini(axis.span(*found.region), list(map(axis.at, found.marks)), bar, axis.at(found.estimate or 0))


def _among_runs(check: Check) -> Mini | None:
    """The published figure as the dot, and the band where single runs fall as the shade."""
    band = single_runs(check)
    if band is None or check.right is None or check.right.estimate is None:
        return None
    axis = Axis.around([*band, check.right.estimate], 0, WIDTH, 0.2)
    return Mini(axis.span(*band), list(map(axis.at, band)), None, axis.at(check.right.estimate))
