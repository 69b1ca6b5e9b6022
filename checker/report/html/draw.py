"""The parts that figures share: intervals, dots, labels and axes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from checker.base.numbers import percent
from checker.report.html.axis import Axis
from checker.report.html.canvas import WIDTH, Canvas, breadth, wrapped
from checker.results import Claim, Quantity


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    svg: str
    height: float
    width: float = WIDTH


def own_intervals(claim: Claim, shown: Sequence[Quantity], each: str) -> str:
    """The caption for quantities that are drawn with their own intervals."""
    bars = (
        f"Bars are {percent(claim.confidence)} intervals of each {each} alone, and are not what was judged."
    )
    return f"Dots are {claim.unit}s. {bars}" if any(quantity.values for quantity in shown) else bars


def reach(quantities: Sequence[Quantity]) -> list[float | None]:
    return [value for q in quantities for value in (q.estimate, q.low, q.high, *q.values)]


def own_ends(quantity: Quantity) -> tuple[float | None, float | None] | None:
    bounded = quantity.low is not None or quantity.high is not None
    return (quantity.low, quantity.high) if bounded and not quantity.constant else None


def jitter(place: int) -> float:
    """From -1 to 1, evenly spread for any number of dots, and the same in every report."""
    return (place * 0.618034 + 0.2) % 1 * 2 - 1


def scatter(canvas: Canvas, axis: Axis, values: list[float], y: float, ink: str = "muted") -> None:
    canvas.dots([(axis.at(value), y + 11 * jitter(n)) for n, value in enumerate(values)], ink, 5, 0.55)


def interval(
    canvas: Canvas,
    axis: Axis,
    estimate: float | None,
    ends: tuple[float | None, float | None] | None,
    y: float,
    ink: str,
) -> None:
    if ends:
        xs = axis.span(*ends)
        # An arrowhead for an unbounded end, a cap for a bounded one.
        backs = [back if end is None else 0 for end, back in zip(ends, (6, -6), strict=True)]
        caps = [[(x + back, y - 4), (x, y), (x + back, y + 4)] for x, back in zip(xs, backs, strict=True)]
        canvas.lines([[(x, y) for x in xs], *caps], ink, 2)
    if estimate is not None:
        canvas.dots([(axis.at(estimate), y)], "paper", 12)
        canvas.dots([(axis.at(estimate), y)], ink, 9)


def dashed(canvas: Canvas, axis: Axis, marks: Sequence[float], top: float, bottom: float) -> None:
    canvas.lines([[(axis.at(mark), top), (axis.at(mark), bottom)] for mark in marks], "ink", 1, (4, 3))


def flag(canvas: Canvas, axis: Axis, region: tuple[float | None, float | None], y: float, text: str) -> None:
    """Name a region from inside it where the words fit, and otherwise from beside it."""
    (left, right), size = axis.span(*region), breadth(text) + 4
    if right - left >= size:
        canvas.text((left + right) / 2, y, text, align="center")
    elif left > WIDTH - right:
        canvas.text(max(left - 6, size), y, f"{text} →", align="right")
    else:
        canvas.text(min(right + 6, WIDTH - size), y, f"← {text}")


def heading(canvas: Canvas, y: float, text: str, indent: float = 0) -> float:
    """Write up to three lines below `y`, and return where they end."""
    for part in wrapped(text, WIDTH - indent, 3):
        canvas.text(indent, y + 13, part, "ink")
        y += 16
    return y + 2


def x_axis(canvas: Canvas, labels: Mapping[float, str], y: float, left: float = 1) -> float:
    """Draw an axis at `y`, with as many of the labels as fit, and return where it ends."""
    canvas.lines([[(left, y), (WIDTH - 1, y)], *([(x, y), (x, y + 4)] for x in labels)], "muted", 0.7)
    widest = max(map(breadth, labels.values()), default=0) + 5
    last = -math.inf
    for x, label in labels.items():
        if min(x, WIDTH - widest / 2) - last >= widest:  # a label at the edge moves inwards
            canvas.text(x, y + 18, label, align="center")
            last = x
    return y + 24


def y_axis(canvas: Canvas, labels: Mapping[float, str]) -> float:
    """Draw the labels and their grid, and return where the plot begins."""
    left = round(max(map(breadth, labels.values()), default=0) * 1.1 + 8)
    canvas.lines([[(left, y), (WIDTH - 1, y)] for y in labels], "rule", 0.7)
    for y, label in labels.items():
        canvas.text(left - 6, y + 4, label, align="right")
    return left
