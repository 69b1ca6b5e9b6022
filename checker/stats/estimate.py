"""An interval for any sum of statistics, and the truth of one check."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import scipy

from checker.stats import intervals
from checker.stats.forms import Check, Count, Prob, Product, Ratio, Series, Statistic, Sum, Term, reads
from checker.stats.intervals import Estimate, Sample, Weighted, exactly
from checker.stats.perrun import ROUNDING, DataError, meets

Data = Callable[[Series], Sample]


@dataclass(frozen=True)
class Finding:
    """One check, judged."""

    estimate: Estimate
    threshold: float
    holds: bool | None
    runs: int  # of the smallest arm that is not a constant; 0 if there is none
    note: str = ""


def estimate(total: Sum, data: Data, alpha: float, last: bool = True) -> Estimate:
    """Statistics of one kind share an interval. Several intervals split `alpha`, and their ends add up."""
    joint: dict[str, list[tuple[Sample, float]]] = {}
    parts: list[Callable[[float], Estimate]] = []
    for term, weight in total.terms:
        if isinstance(term, Statistic) and term.kind in JOINT:
            joint.setdefault(term.kind, []).append((data(term.series), weight))
        else:
            parts.append(partial(_single, term, weight, data, last))
    parts += [partial(JOINT[kind], weighted) for kind, weighted in joint.items()]
    result = exactly(total.constant, total.size * ROUNDING)
    for part in parts:
        result += part(alpha / len(parts))
    if not math.isfinite(result.value):
        raise DataError("the estimate is too large to compute")
    return result


def _means_or_rates(weighted: Weighted, alpha: float) -> Estimate:
    random = [part for part in weighted if part[0][0].seeds is not None]
    if random and all(((r.values == 0) | (r.values == 1)).all() for sample, _ in random for r in sample):
        constants = [part for part in weighted if part[0][0].seeds is None]
        return intervals.rates(random, alpha) + intervals.means(constants, alpha)
    return intervals.means(weighted, alpha)


JOINT: dict[str, Callable[[Weighted, float], Estimate]] = {
    "mean": _means_or_rates,
    "iqm": intervals.iqms,
    "std": intervals.stds,
}


def _single(term: Term, weight: float, data: Data, last: bool, alpha: float) -> Estimate:
    match term:
        case Statistic():
            found = intervals.median(data(term.series), alpha)
        case Prob():
            found = intervals.prob(data(term.winner), data(term.loser), alpha)
        case Count():
            found = _count(term.check, data, alpha, last)
        case Product():
            found = _product(*(estimate(side, data, alpha / 2, last) for side in (term.left, term.right)))
        case Ratio():
            found = _ratio(term, partial(estimate, data=data, alpha=alpha, last=last))
    return found * weight


def one_task(data: Data, task: int) -> Data:
    return lambda series: [data(series)[task]]


def _count(check: Check, data: Data, alpha: float, last: bool) -> Estimate:
    """From the tasks where the check is established to those where it is not refuted."""
    tasks = len(next(reads(check)).arms)
    found = [examine(check, one_task(data, task), alpha / tasks, last) for task in range(tasks)]
    seen = sum(meets(f.estimate.value, check.op, f.threshold, 0.0) for f in found)
    low, high = sum(f.holds is True for f in found), sum(f.holds is not False for f in found)
    return Estimate(float(seen), float(low), float(high), 0.0, "one test per task")


def _product(a: Estimate, b: Estimate) -> Estimate:
    corners = [x * y if x and y else 0.0 for x in (a.low, a.high) for y in (b.low, b.high)]
    noise = a.noise * abs(b.value) + b.noise * abs(a.value)
    return Estimate(a.value * b.value, min(corners), max(corners), noise, (a + b).method)


def _ratio(ratio: Ratio, measure: Callable[[Sum], Estimate]) -> Estimate:
    """Fieller's interval: every r that survives multiplying out, so that `top - r * bottom` may be 0."""
    top, bottom = measure(ratio.left), measure(ratio.right)
    if abs(bottom.value) <= bottom.noise:
        if bottom.low == bottom.high:
            raise DataError(f"it divides by {ratio.right.text}, which is 0")
        return Estimate(0.0, -math.inf, math.inf, 0.0, bottom.method)
    value = top.value / bottom.value
    residual = measure(ratio.left - ratio.right * value)
    found = Estimate(value, value, value, residual.noise / abs(bottom.value), f"{residual.method} (Fieller)")
    step = (residual.high - residual.low) / abs(bottom.value)
    if bottom.low <= 0 <= bottom.high or math.isinf(step):
        return replace(found, low=-math.inf, high=math.inf)
    if not step:
        return replace(found, method=residual.method)

    def outside(steps: float) -> float:
        at = measure(ratio.left - ratio.right * (value + steps * step))
        return max(at.low, -at.high) / (residual.high - residual.low)

    return replace(found, low=value + step * _edge(outside, -1.0), high=value + step * _edge(outside, 1.0))


def _edge(outside: Callable[[float], float], direction: float) -> float:
    near, far = 0.0, direction
    while outside(far) <= 0:
        near, far = far, far * 4
        if abs(far) > 1e6:
            return direction * math.inf
    return float(scipy.optimize.brentq(outside, near, far, xtol=1e-9)) if outside(near) < 0 else near


def _difference(check: Check, data: Data, alpha: float, last: bool) -> tuple[Estimate, float]:
    """Left minus right, and the effective threshold."""
    if check.kind == "plausible":
        weighted = [(data(series), weight) for series, weight in check.left.means() or ()]
        figure = estimate(check.right, data, alpha)
        if figure.low != figure.high:
            raise DataError("the figure given to plausible must be a constant")
        found = intervals.beyond_two_sd(weighted, figure.value - check.left.constant, alpha)
        return found + exactly(0.0, figure.noise), check.margin * (abs(figure.value) if check.relative else 1)
    plain = estimate(check.left - check.right, data, alpha, last)
    if not check.relative:
        return plain, check.margin
    threshold = check.margin * abs(estimate(check.right, data, alpha, last).value)
    # margin * |right| is one of two linear forms, whichever sign the right side has.
    a, b = (estimate(check.left - check.right * (1 + s * check.margin), data, alpha, last) for s in (1, -1))
    pick = min if check.margin > 0 else max
    low, high = pick(a.low, b.low) + threshold, pick(a.high, b.high) + threshold
    return replace(plain, low=low, high=high) if low != high else plain, threshold


def examine(check: Check, data: Data, alpha: float, last: bool) -> Finding:
    """True or false when the whole interval is on one side of the threshold, else unknown."""
    found, threshold = _difference(check, data, alpha, last)
    sizes = [len(runs.values) for read in _series(check) for runs in data(read) if runs.seeds is not None]
    runs, note = min(sizes, default=0), ""
    counted = any(isinstance(term, Count) for term, _ in (check.left - check.right).terms)
    if check.kind == "matches":
        found = replace(found, low=found.value, high=found.value, method="recomputed")
    elif runs == 1:
        found, note = replace(found, low=-math.inf, high=math.inf), "one run settles nothing"
    elif runs and found.low == found.high and not counted:
        note = f"no variation in {runs} runs"

    noise = found.noise + abs(threshold) * ROUNDING
    marks = (0.0, threshold, -threshold) if check.op == "==" else (threshold,)
    value, low, high = (
        next((mark for mark in marks if abs(x - mark) <= noise), x)
        for x in (found.value, found.low, found.high)
    )
    at_low, at_high = meets(low, check.op, threshold, 0.0), meets(high, check.op, threshold, 0.0)
    spans_band = check.op == "==" and not at_low and low < 0 < high
    holds = at_low if at_low == at_high and not spans_band and (last or not note) else None
    return Finding(Estimate(value, low, high, noise, found.method or "exact"), threshold, holds, runs, note)


def _series(form: Check | Product | Ratio) -> list[Series]:
    found: list[Series] = []
    for term, _ in form.left.terms + form.right.terms:
        match term:
            case Statistic():
                found.append(term.series)
            case Prob():
                found += [term.winner, term.loser]
            case _:
                found += _series(term.check if isinstance(term, Count) else term)
    return found
