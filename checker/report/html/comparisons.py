"""Figures of one check: its two sides, and the interval that was judged."""

from checker.base.numbers import percent
from checker.report import measured
from checker.report.html import draw
from checker.report.html.axis import Axis
from checker.report.html.canvas import SERIES, WIDTH, Canvas, ticks, wrapped
from checker.report.html.draw import Plot
from checker.report.reading import Reading, reading, single_runs
from checker.results import Check, Claim

_INK = {True: "holds", False: "refuted", None: "open"}
_REGION = {"==": "from", ">": "above", "<": "below", ">=": "at or above", "<=": "at or below"}


def judged(check: Check, claim: Claim) -> Plot:
    """The interval that was judged, against its threshold or band."""
    assert check.left and check.right
    found, canvas = reading(check), Canvas()
    if found.subject:
        label = found.subject.label
        values = found.subject.values if check.level else []  # they would dwarf a printed figure's band
    else:
        second = f"({check.right.label})" if check.interaction or check.parts else check.right.label
        label, values = f"{check.left.label} minus {second}", check.differences
    axis = Axis.around([*values, found.estimate, found.low, found.high, *found.marks], 1, WIDTH - 1, 0.14)
    top = draw.heading(canvas, 0, label) + 4
    middle, bottom = top + 40, top + 64
    canvas.box(axis.span(*found.region), (top, bottom), "zone")
    draw.dashed(canvas, axis, found.marks, top, bottom)
    draw.flag(canvas, axis, found.region, top + 16, _region(check, found))
    draw.scatter(canvas, axis, values, middle)
    ends = (found.low, found.high) if check.level else None
    draw.interval(canvas, axis, found.estimate, ends, middle, _INK[check.holds])
    height = draw.x_axis(canvas, ticks(axis), bottom)

    caption = _judged_caption(check, found)
    if values:
        dots = f"Dots are {claim.unit}s." if found.subject else f"Each dot is one {claim.unit}'s difference."
        caption = f"{dots} {caption}"
    against = "tolerance band" if check.op == "==" else "threshold"
    title = f"Against the {against if check.kind == 'compare' else 'published figure'}"
    return Plot(title, caption, canvas.svg(height), height)


def _region(check: Check, found: Reading) -> str:
    """Names the shade, where the check is true."""
    marks = " to ".join(found.shown.marks)
    if check.relative and check.op == "==":
        return f"true within {measured.share(check)}: {marks}"
    if check.relative:
        marks += f" ({measured.share(check)})"
    return f"true {_REGION[found.op]} {marks}"


def _judged_caption(check: Check, found: Reading) -> str:
    shown, what = found.shown, "value" if found.subject else "difference"
    if not check.level:
        return f"The {what} is {shown.estimate}."
    if not shown.interval:
        return f"The interval of the {what} is unbounded."
    return f"The bar is the {percent(check.level)} interval of the {what}, {shown.interval}."


def each_side(check: Check, claim: Claim) -> Plot:
    """Each side's values; for an interaction, both effects against no effect."""
    canvas, sides = Canvas(), [side for side in (check.left, check.right) if side]
    zero = [0.0] if check.interaction else []
    axis = Axis.around([*zero, *draw.reach(sides)], 1, WIDTH - 1)
    y = 0.0
    for side, ink in zip(sides, SERIES, strict=False):
        top = draw.heading(canvas, y, side.label)
        y = top + 32
        draw.dashed(canvas, axis, zero, top + 2, y - 2)
        draw.scatter(canvas, axis, side.values, top + 16, ink)
        draw.interval(canvas, axis, side.estimate, draw.own_ends(side), top + 16, ink)
    height = draw.x_axis(canvas, ticks(axis), y + 2)
    caption = draw.own_intervals(claim, sides, "side")
    if check.interaction:
        return Plot("Both effects", f"{caption} The dashed line is no effect.", canvas.svg(height), height)
    return Plot("Each side", caption, canvas.svg(height), height)


def among_runs(check: Check) -> Plot:
    """A published value against the spread of single runs."""
    assert check.left and check.right
    canvas, runs, published = Canvas(), check.left, check.right.estimate or 0
    band = single_runs(check) or (runs.estimate, runs.estimate)
    axis = Axis.around([*runs.values, *band, published], 1, WIDTH - 1, 0.14)
    top = draw.heading(canvas, 0, runs.label) + 4
    middle, bottom, x = top + 44, top + 64, axis.at(published)
    canvas.box(axis.span(*band), (top + 24, bottom), "zone")
    draw.scatter(canvas, axis, runs.values, middle)
    draw.interval(canvas, axis, runs.estimate, None, middle, SERIES[0])
    canvas.lines([[(x, top + 22), (x, bottom)]], _INK[check.holds], 2.5)
    canvas.text(x, top + 15, wrapped(f"published {measured.published(check)}", WIDTH)[0], "ink", "center")
    height = draw.x_axis(canvas, ticks(axis), bottom)
    mean, spans = measured.mean_and_band(check)
    caption = f"Every run gave {mean}."
    if spans:
        caption = f"Small dots are single runs. The shade is their mean, {mean}, ± 2 standard deviations."
    return Plot("The published value among the runs", caption, canvas.svg(height), height)
