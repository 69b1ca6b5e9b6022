"""The figures that suit each form of claim."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from checker.base.numbers import number, percent
from checker.report.html.axis import Axis
from checker.report.html.canvas import SERIES, WIDTH, Canvas, breadth, ticks, wrapped
from checker.report.labels import contrast
from checker.report.reading import decisive, reading
from checker.report.words import extreme
from checker.results import Check, Claim, Curve, Quantity, Sweep

MOST_CHECKS = 4
MOST_TASKS = 60
MOST_CONTEXT = 4  # curves that the assertion does not read
CONTEXT_POINTS = 40

_INK = {True: "holds", False: "refuted", None: "open"}
_REGION = {"==": "from", ">": "above", "<": "below", ">=": "at or above", "<=": "at or below"}
_DASHES = [(), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (2, 2), (8, 2)]


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    svg: str
    height: float
    width: float = WIDTH


def evidence(claim: Claim) -> list[Plot]:
    """What the verdict rests on: first the data, then the intervals that were judged."""
    first = decisive(claim)
    if first is None:
        return []
    others = [] if claim.sweeps else [check for check in claim.checks if check is not first]
    checks = [c for c in (first, *others) if c.left and c.estimate is not None][:MOST_CHECKS]
    plots = [_sweep(sweep, claim) for sweep in claim.sweeps[:MOST_CHECKS]]
    if first.tasks:
        plots.append(_tasks(first, claim))
    elif len(checks) == 1 and not plots and checks[0].kind == "compare" and not reading(checks[0]).subject:
        plots.append(_sides(checks[0], claim))
    plots += [_spread(check) if check.kind == "plausible" else _judged(check) for check in checks]
    return plots + _all_curves([curve for curve in claim.curves if curve.used], MOST_CHECKS)


def context(claim: Claim) -> list[Plot]:
    return _all_curves([_thinned(curve) for curve in claim.curves if not curve.used], MOST_CONTEXT)


def _thinned(curve: Curve) -> Curve:
    """Curves are most of a report's size, so those that are only context keep fewer points."""
    last = len(curve.step) - 1
    kept = [*range(0, last, last // CONTEXT_POINTS + 1), last] if last > CONTEXT_POINTS else range(last + 1)
    lists = {name: [getattr(curve, name)[place] for place in kept] for name in ("step", "mean", "sd")}
    return curve.model_copy(update=lists)


def _judged(check: Check) -> Plot:
    """The interval that was judged, against its threshold or band."""
    found, canvas = reading(check), Canvas()
    label, values = "difference", check.differences
    if found.subject:
        label = found.subject.label
        values = found.subject.values if check.level else []  # they would dwarf a printed figure's band
    elif check.left and check.right:
        second = f"({check.right.label})" if check.interaction else check.right.label
        label = f"{check.left.label} − {second}"
        if settings := contrast(check.left.label, check.right.label):
            first, second = (f"({part})" if " and " in part else part for part in settings[1:])
            label = f"{settings[0]}: {first} minus {second}"
    axis = Axis.around([*values, found.estimate, found.low, found.high, *found.marks], 1, WIDTH - 1, 0.14)
    top = _label(canvas, 0, label) + 4
    middle, bottom = top + 40, top + 64
    canvas.box(axis.span(*found.region), (top, bottom), "zone")
    _marks(canvas, axis, found.marks, top, bottom)
    shown = found.shown
    bound = f"true {_REGION[found.op]} {' to '.join(shown.marks)}"
    _flag(canvas, axis, found.region, top + 16, bound)
    _seeds(canvas, axis, values, middle)
    ends = (found.low, found.high) if check.level else None
    _interval(canvas, axis, found.estimate, ends, middle, _INK[check.holds])
    height = _x_axis(canvas, ticks(axis), bottom)
    if not check.level:
        caption = f"The value is {shown.estimate}."
    elif shown.interval:
        caption = f"The bar is the {percent(check.level)} interval, {shown.interval}."
    else:
        caption = "The interval is unbounded."
    dots = "Dots are seeds" + ("" if found.subject else ", paired") + ". " if values else ""
    against = "tolerance band" if check.op == "==" else "threshold"
    title = f"Against the {'published figure' if check.kind == 'matches' else against}"
    return Plot(title, dots + caption, canvas.svg(height), height)


def _sides(check: Check, claim: Claim) -> Plot:
    """Each side's seeds; for an interaction, both effects against no effect."""
    canvas, sides = Canvas(), [side for side in (check.left, check.right) if side]
    zero = [0.0] * check.interaction
    axis = Axis.around([*zero, *_reach(sides)], 1, WIDTH - 1)
    y = 0.0
    for side, ink in zip(sides, SERIES, strict=False):
        top = _label(canvas, y, side.label)
        y = top + 32
        _marks(canvas, axis, zero, top + 2, y - 2)
        _seeds(canvas, axis, side.values, top + 16, ink)
        _interval(canvas, axis, side.estimate, _ends(side), top + 16, ink)
    height = _x_axis(canvas, ticks(axis), y + 2)
    caption = _own_intervals(claim, sides) + " The dashed line is no effect." * check.interaction
    return Plot("Both effects" if check.interaction else "Each side", caption, canvas.svg(height), height)


def _spread(check: Check) -> Plot:
    """A published value against the spread of the seeds."""
    assert check.left and check.right
    canvas, seeds, published = Canvas(), check.left, check.right.estimate or 0
    mean, reach = seeds.estimate or 0, 2 * (seeds.sd or 0) + check.threshold
    axis = Axis.around([*seeds.values, mean - reach, mean + reach, published], 1, WIDTH - 1, 0.14)
    top = _label(canvas, 0, seeds.label) + 4
    middle, bottom = top + 44, top + 64
    canvas.box(axis.span(mean - reach, mean + reach), (top + 24, bottom), "zone")
    _seeds(canvas, axis, seeds.values, middle)
    _interval(canvas, axis, mean, None, middle, SERIES[0])
    canvas.lines([[(axis.at(published), top + 22), (axis.at(published), bottom)]], _INK[check.holds], 2.5)
    canvas.text(
        axis.at(published), top + 15, wrapped(f"published {check.right.label}", WIDTH)[0], "ink", "center"
    )
    height = _x_axis(canvas, ticks(axis), bottom)
    caption = f"Dots are seeds. The band is their mean, {number(mean)}, ± two standard deviations"
    caption += " and the tolerance." if check.threshold else "."
    return Plot("The published value among the seeds", caption, canvas.svg(height), height)


def _tasks(check: Check, claim: Claim) -> Plot:
    canvas, tasks = Canvas(), check.tasks[:MOST_TASKS]
    names = [wrapped(task.label, 130)[0] for task in tasks]
    sides = [[task.left for task in tasks], [task.right for task in tasks]]
    left = round(max(map(breadth, names))) + 14
    axis = Axis.around(
        [v for side in sides for q in side for v in (q.estimate, q.low, q.high)], left, WIDTH - 1
    )
    fixed = {side[0].estimate or 0 for side in sides if _is_fixed(side)}
    sides = [side for side in sides if not _is_fixed(side)]
    top = 0.0
    for place, side in enumerate(sides):
        _task_marks(canvas, [(7, top + 9)], place)
        top = _label(canvas, top, side[0].label, indent=18)
    rows = [top + 16 + 20 * place for place in range(len(tasks))]
    canvas.lines([[(left, y + 10), (WIDTH - 1, y + 10)] for y in rows[:-1]], "rule", 0.5)
    _marks(canvas, axis, list(fixed), top + 6, rows[-1] + 12)
    for name, y in zip(names, rows, strict=True):
        canvas.text(0, y + 4, name, "ink")
    for place, side in enumerate(sides):
        placed = [
            (quantity, y + 7 * place - 3.5 * (len(sides) - 1)) for quantity, y in zip(side, rows, strict=True)
        ]
        bars = [[(x, y) for x in axis.span(*ends)] for q, y in placed if (ends := _ends(q))]
        canvas.lines(bars, SERIES[place], 1.5)
        _task_marks(canvas, [(axis.at(q.estimate), y) for q, y in placed if q.estimate is not None], place)
    height = _x_axis(canvas, ticks(axis), rows[-1] + 12, left)
    caption = f"Bars are {percent(claim.confidence)} intervals, for context."
    caption += "".join(f" The dashed line is {number(value, 8)}." for value in fixed)
    caption += f" Only {len(tasks)} of the {claim.tasks:,} tasks are drawn." * (claim.tasks > len(tasks))
    return Plot("Each task", caption, canvas.svg(height), height)


def _is_fixed(side: list[Quantity]) -> bool:
    return all(quantity.constant and quantity.estimate == side[0].estimate for quantity in side)


def _task_marks(canvas: Canvas, points: list[tuple[float, float]], side: int) -> None:
    canvas.dots(points, SERIES[side], 7)
    if side:  # hollow, so that colour is not the only difference
        canvas.dots(points, "paper", 3.5)


def _sweep(sweep: Sweep, claim: Claim) -> Plot:
    canvas, points = Canvas(), sweep.points
    top = _label(canvas, 0, sweep.metric) + 18
    bottom = top + 140
    up = Axis.around(_reach(points), bottom, top)
    left = _y_axis(canvas, ticks(up))
    slot = (WIDTH - left) / len(points)
    places = [round(left + slot * (place + 0.5), 1) for place in range(len(points))]
    for place in sweep.named:
        canvas.box((places[place] - slot * 0.4, places[place] + slot * 0.4), (top, bottom), "zone")
    placed = list(zip(places, points, strict=True))
    width = min(slot / 3, 12)
    seeds = [(x + width * _jitter(n), up.at(v)) for x, point in placed for n, v in enumerate(point.values)]
    canvas.dots(seeds, SERIES[0], 4.5, 0.45)
    means = [(x, up.at(point.estimate)) for x, point in placed if point.estimate is not None]
    canvas.lines([means], SERIES[0], 1.2)
    canvas.lines([[(x, y) for y in up.span(*ends)] for x, q in placed if (ends := _ends(q))], SERIES[0], 2.5)
    canvas.dots(means, "paper", 11)
    canvas.dots(means, SERIES[0], 8)
    if found := extreme(sweep):
        word, point = found
        x = places[points.index(point)]
        canvas.text(x, top - 5, f"{word}, {number(point.estimate or 0)}", "ink", "center")
        canvas.lines([[(x, top), (x, up.at(point.estimate or 0) - 6)]], "muted", 1, (1, 3))
    labels = {x: wrapped(point.label, max(56, slot - 6))[0] for x, point in placed}
    height = _x_axis(canvas, labels, bottom, left) + 16
    canvas.text((left + WIDTH) / 2, height - 5, wrapped(sweep.parameter, WIDTH - left)[0], "ink", "center")
    caption = _own_intervals(claim, points) + " Shaded values are claimed to be best." * bool(sweep.named)
    return Plot("The sweep", caption, canvas.svg(height), height)


def _all_curves(curves: list[Curve], most: int) -> list[Plot]:
    metrics = list(dict.fromkeys(curve.metric for curve in curves if curve.step))[:most]
    return [_curves([curve for curve in curves if curve.metric == name and curve.step]) for name in metrics]


def _curves(every: list[Curve]) -> Plot:
    canvas, curves = Canvas(), every[: len(SERIES)]
    means = [mean for curve in curves for mean in curve.mean]
    # A loss that falls by orders of magnitude would lie flat on the floor of a linear axis.
    floor = min(means) / 2 if 0 < min(means) < max(means) / 200 else 0

    def scaled(curve: Curve, sds: int) -> list[float]:
        values = [mean + sds * sd for mean, sd in zip(curve.mean, curve.sd, strict=True)]
        return [math.log10(max(value, floor)) for value in values] if floor else values

    top = _label(canvas, 0, curves[0].metric + " (log scale)" * bool(floor)) + 8
    bottom = top + 140
    up = Axis.around(
        [v for curve in curves for sds in (-1, 1) for v in scaled(curve, sds)], bottom, top, 0.04
    )
    powers = range(math.ceil(up.low), math.floor(up.high) + 1) if floor else range(0)
    decades = {up.at(power): f"{10.0 ** min(power, 308):g}" for power in powers[:: len(powers) // 6 + 1]}
    left = _y_axis(canvas, decades or ticks(up))
    along = Axis.around([step for curve in curves for step in curve.step], left, WIDTH - 1, 0.01)
    y = _x_axis(canvas, ticks(along), bottom, left) + 12
    canvas.text((left + WIDTH) / 2, y - 2, "step", "ink", "center")
    for curve, ink, dashes in zip(curves, SERIES, _DASHES, strict=False):
        lower, mean, upper = (
            list(zip(map(along.at, curve.step), map(up.at, scaled(curve, sds)), strict=True))
            for sds in (-1, 0, 1)
        )
        if lower != upper:
            canvas.area(lower + upper[::-1], ink, 0.16)
        canvas.lines([[mean[0], *mean], [(1, y + 9), (25, y + 9)]], ink, 1.8, dashes)
        y = _label(canvas, y, curve.arm, indent=32)
    caption = "Means over seeds, in bands of one standard deviation."
    caption += f" The first {len(curves)} of {len(every)} arms." * (len(every) > len(curves))
    return Plot("Learning curves", caption, canvas.svg(y), y)


def _own_intervals(claim: Claim, shown: Sequence[Quantity]) -> str:
    dots = "Dots are seeds. " * any(quantity.values for quantity in shown)
    return f"{dots}Bars are {percent(claim.confidence)} intervals, for context."


def _reach(quantities: Sequence[Quantity]) -> list[float | None]:
    return [value for q in quantities for value in (q.estimate, q.low, q.high, *q.values)]


def _ends(quantity: Quantity) -> tuple[float | None, float | None] | None:
    bounded = quantity.low is not None or quantity.high is not None
    return (quantity.low, quantity.high) if bounded and not quantity.constant else None


def _jitter(place: int) -> float:
    """From -1 to 1, evenly spread for any number of seeds, and the same in every report."""
    return (place * 0.618034 + 0.2) % 1 * 2 - 1


def _seeds(canvas: Canvas, axis: Axis, values: list[float], y: float, ink: str = "muted") -> None:
    canvas.dots([(axis.at(value), y + 11 * _jitter(n)) for n, value in enumerate(values)], ink, 5, 0.55)


def _interval(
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
        backs = [back * (end is None) for end, back in zip(ends, (6, -6), strict=True)]
        caps = [[(x + back, y - 4), (x, y), (x + back, y + 4)] for x, back in zip(xs, backs, strict=True)]
        canvas.lines([[(x, y) for x in xs], *caps], ink, 2)
    if estimate is not None:
        canvas.dots([(axis.at(estimate), y)], "paper", 12)
        canvas.dots([(axis.at(estimate), y)], ink, 9)


def _marks(canvas: Canvas, axis: Axis, marks: Sequence[float], top: float, bottom: float) -> None:
    canvas.lines([[(axis.at(mark), top), (axis.at(mark), bottom)] for mark in marks], "ink", 1, (4, 3))


def _flag(canvas: Canvas, axis: Axis, region: tuple[float | None, float | None], y: float, text: str) -> None:
    """Name a region from inside it where the words fit, and otherwise from beside it."""
    (left, right), size = axis.span(*region), breadth(text) + 4
    if right - left >= size:
        canvas.text((left + right) / 2, y, text, align="center")
    elif left > WIDTH - right:
        canvas.text(max(left - 6, size), y, f"{text} →", align="right")
    else:
        canvas.text(min(right + 6, WIDTH - size), y, f"← {text}")


def _label(canvas: Canvas, y: float, text: str, indent: float = 0) -> float:
    """Write up to three lines below `y`, and return where they end."""
    for part in wrapped(text, WIDTH - indent, 3):
        canvas.text(indent, y + 13, part, "ink")
        y += 16
    return y + 2


def _x_axis(canvas: Canvas, labels: Mapping[float, str], y: float, left: float = 1) -> float:
    """Draw an axis at `y`, with as many of the labels as fit, and return where it ends."""
    canvas.lines([[(left, y), (WIDTH - 1, y)], *([(x, y), (x, y + 4)] for x in labels)], "muted", 0.7)
    widest = max(map(breadth, labels.values()), default=0) + 5
    last = -math.inf
    for x, label in labels.items():
        if min(x, WIDTH - widest / 2) - last >= widest:  # a label at the edge moves inwards
            canvas.text(x, y + 18, label, align="center")
            last = x
    return y + 24


def _y_axis(canvas: Canvas, labels: Mapping[float, str]) -> float:
    """Draw the labels and their grid, and return where the plot begins."""
    left = round(max(map(breadth, labels.values()), default=0) * 1.1 + 8)
    canvas.lines([[(left, y), (WIDTH - 1, y)] for y in labels], "rule", 0.7)
    for y, label in labels.items():
        canvas.text(left - 6, y + 4, label, align="right")
    return left
