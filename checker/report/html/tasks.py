"""Figures of claims over several tasks: each task's values, and the arms' mean ranks."""

from checker.base.numbers import number, percent
from checker.report.html import draw
from checker.report.html.axis import Axis
from checker.report.html.canvas import SERIES, WIDTH, Canvas, breadth, ticks, wrapped
from checker.report.html.draw import Plot
from checker.results import Check, Claim, Quantity, Ranking

MOST_TASKS = 60
NAME_ROOM = 110  # the most pixels kept for names, at each side of the critical-difference diagram


def each_task(check: Check, claim: Claim) -> Plot:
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
        top = draw.heading(canvas, top, side[0].label, indent=18)
    rows = [top + 16 + 20 * place for place in range(len(tasks))]
    canvas.lines([[(left, y + 10), (WIDTH - 1, y + 10)] for y in rows[:-1]], "rule", 0.5)
    draw.dashed(canvas, axis, list(fixed), top + 6, rows[-1] + 12)
    for name, y in zip(names, rows, strict=True):
        canvas.text(0, y + 4, name, "ink")
    for place, side in enumerate(sides):
        placed = [
            (quantity, y + 7 * place - 3.5 * (len(sides) - 1)) for quantity, y in zip(side, rows, strict=True)
        ]
        bars = [[(x, y) for x in axis.span(*ends)] for q, y in placed if (ends := draw.own_ends(q))]
        canvas.lines(bars, SERIES[place], 1.5)
        _task_marks(canvas, [(axis.at(q.estimate), y) for q, y in placed if q.estimate is not None], place)
    height = draw.x_axis(canvas, ticks(axis), rows[-1] + 12, left)
    caption = "Dots are each task's values."
    if any(draw.own_ends(quantity) for side in sides for quantity in side):
        caption += " " + draw.own_intervals(claim, [], "value")
    caption += "".join(f" The dashed line is {number(value, 8)}." for value in fixed)
    if claim.tasks > len(tasks):
        caption += f" Only {len(tasks)} of the {claim.tasks:,} tasks are drawn."
    return Plot("Each task", caption, canvas.svg(height), height)


def _is_fixed(side: list[Quantity]) -> bool:
    return all(quantity.constant and quantity.estimate == side[0].estimate for quantity in side)


def _task_marks(canvas: Canvas, points: list[tuple[float, float]], side: int) -> None:
    canvas.dots(points, SERIES[side], 7)
    if side:  # hollow, so that colour is not the only difference
        canvas.dots(points, "paper", 3.5)


def critical_difference(ranking: Ranking, claim: Claim) -> Plot:
    """Demšar's diagram: the arms along an axis of mean rank, and a bar under each group that is not told apart."""
    canvas = Canvas()
    arms = sorted((point.estimate, point.label) for point in ranking.points if point.estimate is not None)
    margin = min(max(breadth(label) for _, label in arms) + 12, NAME_ROOM)
    axis = Axis(1, max(len(arms), 2), margin, WIDTH - margin)
    top = draw.heading(canvas, 0, f"mean rank of {ranking.metric}, where 1 is the highest") + 14

    ruler = axis.span(1, 1 + ranking.critical_difference)
    draw.interval(canvas, axis, None, (1, 1 + ranking.critical_difference), top, "ink")
    canvas.text(ruler[1] + 8, top + 4, f"CD {ranking.critical_difference:.2f}", "ink")
    line = top + 34
    canvas.lines([[(axis.start, line), (axis.end, line)]], "ink")
    for rank in range(1, len(arms) + 1, len(arms) // 8 + 1):
        canvas.lines([[(axis.at(rank), line - 4), (axis.at(rank), line)]], "ink")
        canvas.text(axis.at(rank), line - 8, str(rank), align="center")

    groups = alike([rank for rank, _ in arms], ranking.critical_difference)
    first_row = line + 24 + 7 * len(groups)
    half = (len(arms) + 1) // 2
    for place, (mean_rank, label) in enumerate(arms):
        x, is_left = axis.at(mean_rank), place < half
        y = first_row + 38 * (place if is_left else len(arms) - 1 - place)
        edge = 1 if is_left else WIDTH - 1
        canvas.lines([[(x, line), (x, y), (edge, y)]], "muted")
        canvas.text(edge, y - 4, wrapped(label, abs(edge - x) - 4)[0], "ink", "left" if is_left else "right")
        canvas.text(edge, y + 12, f"{mean_rank:.2f}", align="left" if is_left else "right")
    for place, (low, high) in enumerate(groups):
        y = line + 9 + 7 * place
        canvas.lines([[(axis.at(low) - 2, y), (axis.at(high) + 2, y)]], SERIES[0], 3.5)
    height = first_row + 38 * half - 20
    caption = (
        f"The values of {ranking.parameter} are ranked on each of {claim.tasks:,} tasks. A thick bar joins those "
        "whose mean ranks differ by less than the critical difference (CD), so that Nemenyi's test at "
        f"{percent(claim.confidence)} does not tell them apart. It is context, and not what was judged."
    )
    return Plot("Critical differences", caption, canvas.svg(height), height)


def alike(ranks: list[float], critical: float) -> list[tuple[float, float]]:
    """The first and last rank of each longest stretch of sorted ranks that spans less than `critical`."""
    groups, reached = [], 0
    for first, rank in enumerate(ranks):
        last = max(
            place for place in range(first, len(ranks)) if place == first or ranks[place] - rank < critical
        )
        if last > max(first, reached):
            groups.append((rank, ranks[last]))
            reached = last
    return groups
