"""Figures of a metric along a parameter, or along training."""

import math

from checker.base.numbers import number
from checker.report.html import draw
from checker.report.html.axis import Axis
from checker.report.html.canvas import SERIES, WIDTH, Canvas, ticks, wrapped
from checker.report.html.draw import Plot
from checker.report.measured import extreme
from checker.results import Claim, Curve, Sweep

_DASHES = [(), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (2, 2), (8, 2)]


def along_parameter(sweep: Sweep, claim: Claim) -> Plot:
    canvas, points = Canvas(), sweep.points
    top = draw.heading(canvas, 0, sweep.metric) + 18
    bottom = top + 140
    up = Axis.around(draw.reach(points), bottom, top)
    left = draw.y_axis(canvas, ticks(up))
    slot = (WIDTH - left) / len(points)
    places = [round(left + slot * (place + 0.5), 1) for place in range(len(points))]
    for place in sweep.named:
        canvas.box((places[place] - slot * 0.4, places[place] + slot * 0.4), (top, bottom), "zone")
    placed = list(zip(places, points, strict=True))
    width = min(slot / 3, 12)
    seeds = [
        (x + width * draw.jitter(n), up.at(v)) for x, point in placed for n, v in enumerate(point.values)
    ]
    canvas.dots(seeds, SERIES[0], 4.5, 0.45)
    means = [(x, up.at(point.estimate)) for x, point in placed if point.estimate is not None]
    canvas.lines([means], SERIES[0], 1.2)
    canvas.lines(
        [[(x, y) for y in up.span(*ends)] for x, q in placed if (ends := draw.own_ends(q))], SERIES[0], 2.5
    )
    canvas.dots(means, "paper", 11)
    canvas.dots(means, SERIES[0], 8)
    if found := extreme(sweep):
        word, point = found
        x = places[points.index(point)]
        canvas.text(x, top - 5, f"{word}, {number(point.estimate or 0)}", "ink", "center")
        canvas.lines([[(x, top), (x, up.at(point.estimate or 0) - 6)]], "muted", 1, (1, 3))
    labels = {x: wrapped(point.label, max(56, slot - 6))[0] for x, point in placed}
    height = draw.x_axis(canvas, labels, bottom, left) + 16
    canvas.text((left + WIDTH) / 2, height - 5, wrapped(sweep.parameter, WIDTH - left)[0], "ink", "center")
    caption = draw.own_intervals(claim, points, "value")
    if sweep.named:
        caption += " Shaded values are claimed to be best."
    return Plot("The sweep", caption, canvas.svg(height), height)


def learning_curves(curves: list[Curve], most: int) -> list[Plot]:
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

    top = draw.heading(canvas, 0, f"{curves[0].metric} (log scale)" if floor else curves[0].metric) + 8
    bottom = top + 140
    up = Axis.around(
        [v for curve in curves for sds in (-1, 1) for v in scaled(curve, sds)], bottom, top, 0.04
    )
    powers = range(math.ceil(up.low), math.floor(up.high) + 1) if floor else range(0)
    decades = {up.at(power): f"{10.0 ** min(power, 308):g}" for power in powers[:: len(powers) // 6 + 1]}
    left = draw.y_axis(canvas, decades or ticks(up))
    along = Axis.around([step for curve in curves for step in curve.step], left, WIDTH - 1, 0.01)
    y = draw.x_axis(canvas, ticks(along), bottom, left) + 12
    canvas.text((left + WIDTH) / 2, y - 2, "step", "ink", "center")
    for curve, ink, dashes in zip(curves, SERIES, _DASHES, strict=False):
        lower, mean, upper = (
            list(zip(map(along.at, curve.step), map(up.at, scaled(curve, sds)), strict=True))
            for sds in (-1, 0, 1)
        )
        if lower != upper:
            canvas.area(lower + upper[::-1], ink, 0.16)
        canvas.lines([[mean[0], *mean], [(1, y + 9), (25, y + 9)]], ink, 1.8, dashes)
        y = draw.heading(canvas, y, curve.arm, indent=32)
    caption = "Means over runs, in bands of one standard deviation."
    if len(every) > len(curves):
        caption += f" The first {len(curves)} of {len(every)} arms."
    return Plot("Learning curves", caption, canvas.svg(y), y)
