"""What a claim measured, as labelled numbers, and each check as one line."""

from collections.abc import Sequence

from checker.base.numbers import number, percent, show, together
from checker.base.text import counted, line
from checker.report.reading import difference, reading, single_runs
from checker.results import Check, Claim, Quantity, Sweep

SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥"}


def values(quantities: Sequence[Quantity], place: int | None = None) -> list[str]:
    """Estimates to be read against each other. A published summary stays as it was printed."""
    known = [quantity.estimate for quantity in quantities if quantity.estimate is not None]
    texts = dict(zip(known, together(known, place), strict=True)) if known else {}
    return [q.printed or ("unknown" if q.estimate is None else texts[q.estimate]) for q in quantities]


def published(check: Check) -> str:
    """The figure that `matches`, `plausible` or `reproduces` is given, with its printed digits."""
    figure = check.right
    if figure is None or figure.estimate is None:
        return "unknown"
    return figure.printed or (figure.label if figure.literal else number(figure.estimate, 8))


def mean_and_band(check: Check) -> tuple[str, str]:
    """For `plausible`: the mean, and the band of two standard deviations, which is empty if no run differs."""
    assert check.left and check.right
    low, high = single_runs(check) or (None, None)
    marks = [] if check.right.estimate is None else [check.right.estimate]
    if low == high:
        return show(check.left.estimate, None, None, marks).estimate, ""
    shown = show(check.left.estimate, low, high, marks)
    return shown.estimate, shown.interval


def sides(check: Check) -> list[tuple[str, str]]:
    """The label and value of each side that was measured. A threshold or a published figure is left out."""
    if check.left is None or check.right is None:
        return []
    if check.kind == "plausible":
        return [(check.left.label, mean_and_band(check)[0])]
    found = reading(check)
    if found.subject:
        return [(found.subject.label, found.subject.printed or found.shown.estimate)]
    return _labelled([check.left, check.right], found.shown.place)


def measurements(claim: Claim) -> dict[str, str]:
    """Everything that the claim measured, by label."""
    found: dict[str, str] = {}
    for sweep in claim.sweeps:
        found |= {f"{sweep.metric} at {sweep.parameter}={at}": value for at, value in _labelled(sweep.points)}
    for check in claim.checks:
        if check.kind in ("always", "repeatable"):
            found[check.condition or check.text] = runs_that_agree(check)
        elif not _is_swept(check, claim.sweeps):
            parts = _labelled([part for part in check.parts if not part.literal])
            for label, value in (*parts, *sides(check)):
                found.setdefault(label, value)
    return found


def measured(claim: Claim) -> list[str]:
    return [line(f"{label}: {value}") for label, value in measurements(claim).items()]


def runs_that_agree(check: Check) -> str:
    agreeing = check.runs - round(check.estimate or 0)
    if check.kind == "repeatable":
        return f"identical for {agreeing:,} of {counted(check.runs, 'seed')}"
    return f"true in {agreeing:,} of {counted(check.runs, 'run')}"


def check_line(check: Check) -> str:
    return line(f"{check.text}: {check_result(check)}")


def check_result(check: Check) -> str:
    """The estimate, its interval, the effective threshold and the method."""
    method = "; ".join(filter(None, (check.method, check.note)))
    if check.kind in ("always", "repeatable"):
        return f"{runs_that_agree(check)} ({method})"
    if check.kind == "plausible" and check.left and check.right:
        mean, band = mean_and_band(check)
        spread = f", mean ± 2 sd {band}" if band else ""
        return f"published {published(check)}, mean {mean}{spread} ({method})"
    shown = difference(check).shown
    interval = f", {percent(check.level)} interval {shown.interval}" if check.level and shown.interval else ""
    return f"difference {shown.estimate}{interval}, true if {needed(check)} ({method})"


def needed(check: Check) -> str:
    """The effective threshold."""
    mark = difference(check).shown.marks[-1]
    bound = f"within ±{mark}" if check.op == "==" else f"{SIGNS[check.op]} {mark}"
    return f"{bound}, which is {share(check)}" if check.relative else bound


def share(check: Check) -> str:
    """A relative tolerance, as it was written."""
    return f"{number(abs(check.relative or 0) * 100)}%"


def extreme(sweep: Sweep) -> tuple[str, Quantity] | None:
    """The peak or the valley, for a shape that has one."""
    points = [point for point in sweep.points if point.estimate is not None]
    if sweep.shape in ("increasing", "decreasing") or not points:
        return None
    pick, word = (min, "lowest") if sweep.shape == "u_shaped" else (max, "highest")
    return word, pick(points, key=lambda point: point.estimate or 0)


def _labelled(quantities: Sequence[Quantity], place: int | None = None) -> list[tuple[str, str]]:
    labels = [quantity.label for quantity in quantities]
    return list(zip(labels, values(quantities, place), strict=True))


def _is_swept(check: Check, sweeps: list[Sweep]) -> bool:
    """Whether both sides are points of a sweep, which the report gives already."""
    labels = {label for sweep in sweeps for label in sweep.sides}
    return all(side and side.label in labels for side in (check.left, check.right))
