"""Which figures suit each form of claim."""

from checker.report.html import comparisons, tasks, trends
from checker.report.html.draw import Plot
from checker.report.reading import decisive, reading
from checker.results import Check, Claim, Curve, Quantity

MOST_FIGURES = 4  # of each kind, for one claim
CONTEXT_POINTS = 40


def evidence(claim: Claim) -> list[Plot]:
    """What the verdict rests on: first the data, then the intervals that were judged."""
    first = decisive(claim)
    if first is None:
        return []
    others = [] if claim.sweeps else [check for check in claim.checks if check is not first]
    checks = [c for c in (first, *others) if c.left and c.right and c.estimate is not None][:MOST_FIGURES]
    sweeps = claim.sweeps[:MOST_FIGURES]
    if claim.unit == "test item":  # single items spread so widely that the interval would be a speck
        checks = [_without_values(check) for check in checks]
        sweeps = [sweep.model_copy(update={"points": list(map(_bare, sweep.points))}) for sweep in sweeps]
    plots = [trends.along_parameter(sweep, claim) for sweep in sweeps]
    plots += [tasks.critical_difference(ranking, claim) for ranking in claim.rankings[:MOST_FIGURES]]
    if first.tasks and not claim.rankings:
        plots.append(tasks.each_task(first, claim))
    elif len(checks) == 1 and not plots and checks[0].kind == "compare" and not reading(checks[0]).subject:
        plots.append(comparisons.each_side(checks[0], claim))
    for check in checks:
        is_plausible = check.kind == "plausible"
        plots.append(comparisons.among_runs(check) if is_plausible else comparisons.judged(check, claim))
    return plots + trends.learning_curves([curve for curve in claim.curves if curve.used], MOST_FIGURES)


def context(claim: Claim) -> list[Plot]:
    """The curves that the assertion does not read."""
    return trends.learning_curves([_thinned(curve) for curve in claim.curves if not curve.used], MOST_FIGURES)


def _bare(quantity: Quantity) -> Quantity:
    return quantity.model_copy(update={"values": []})


def _without_values(check: Check) -> Check:
    sides = {"left": check.left, "right": check.right}
    bare = {name: _bare(side) for name, side in sides.items() if side}
    return check.model_copy(update={**bare, "differences": []})


def _thinned(curve: Curve) -> Curve:
    """Curves are most of a report's size, so those that are only context keep fewer points."""
    last = len(curve.step) - 1
    kept = [*range(0, last, last // CONTEXT_POINTS + 1), last] if last > CONTEXT_POINTS else range(last + 1)
    lists = {name: [getattr(curve, name)[place] for place in kept] for name in ("step", "mean", "sd")}
    return curve.model_copy(update=lists)
