"""An interval for any sum of statistics, and the truth of one check."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np
import scipy

from checker.stats import rates, shared_seeds, spread
from checker.stats.designs import Design, Folds, Published, Seeds
from checker.stats.forms import (
    Check,
    Power,
    Prob,
    Product,
    Ratio,
    Statistic,
    Sum,
    TaskCount,
    Term,
    all_series,
    all_terms,
    reads,
)
from checker.stats.perrun import DataError, meets
from checker.stats.precision import ROUNDING
from checker.stats.samples import Data, Estimate, Sample, Weighted, designs_in, exactly, sd
from checker.stats.statistics import STATISTICS, require


@dataclass(frozen=True)
class Finding:
    """One check, judged."""

    estimate: Estimate  # of left minus right
    threshold: float
    holds: bool | None
    alpha: float | None = None  # the chance that the interval misses; None if nothing is left to chance
    designs: tuple[Design, ...] = ()
    runs: int = 0  # the units of the smallest arm that is not a constant
    note: str = ""
    waits: bool = False  # `holds` counts only if no more seeds can follow


def estimate(total: Sum, data: Data, alpha: float) -> Estimate:
    """Statistics of one kind share an interval. Several intervals split `alpha`, and their ends add up."""
    by_kind: dict[str, list[tuple[Sample, float]]] = {}
    parts: list[Callable[[float], Estimate]] = []
    for term, weight in total.terms:
        if isinstance(term, Statistic):
            by_kind.setdefault(term.kind, []).append((data(term.series), weight))
        else:
            parts.append(partial(_compound, term, weight, data))
    for kind, weighted in by_kind.items():
        require(kind, STATISTICS[kind].supports, designs_in(weighted))
        parts.append(partial(shared_seeds.widened, STATISTICS[kind].interval, weighted))
    result = exactly(total.constant, total.size * ROUNDING)
    for part in parts:
        result += part(alpha / len(parts))
    if not math.isfinite(result.value):
        raise DataError("the estimate is too large to compute")
    return result


def _compound(term: Term, weight: float, data: Data, alpha: float) -> Estimate:
    match term:
        case Prob():
            rivals = [(data(term.winner), 1.0), (data(term.loser), -1.0)]
            require("prob", lambda design: not isinstance(design, Folds | Published), designs_in(rivals))
            return shared_seeds.widened(_prob, rivals, alpha) * weight
        case TaskCount():
            return _count(term.check, data, alpha) * weight
        case Product():
            return (
                _product(estimate(term.left, data, alpha / 2), estimate(term.right, data, alpha / 2)) * weight
            )
        case Power():
            return _power(estimate(term.base, data, alpha), term.exponent) * weight
        case Ratio():
            return _ratio(term, partial(estimate, data=data, alpha=alpha)) * weight
    raise TypeError(term)


def _prob(rivals: Weighted, alpha: float) -> Estimate:
    (winner, _), (loser, _) = rivals
    return rates.prob(winner, loser, alpha)


def one_task(data: Data, task: int) -> Data:
    return lambda series: [data(series)[task]]


def _count(check: Check, data: Data, alpha: float) -> Estimate:
    """From the tasks where the check is established to those where it is not refuted."""
    tasks = len(next(reads(check)).arms)
    found = [examine(check, one_task(data, task), alpha / tasks) for task in range(tasks)]
    seen = sum(leans_true(check, finding) for finding in found)
    low, high = sum(f.holds is True for f in found), sum(f.holds is not False for f in found)
    return Estimate(float(seen), float(low), float(high), 0.0, "one test per task")


def _product(a: Estimate, b: Estimate) -> Estimate:
    corners = [x * y if x and y else 0.0 for x in (a.low, a.high) for y in (b.low, b.high)]
    noise = a.noise * abs(b.value) + b.noise * abs(a.value)
    return Estimate(a.value * b.value, min(corners), max(corners), noise, (a + b).method)


def _power(base: Estimate, exponent: float) -> Estimate:
    """A power rises or falls steadily on each side of 0, so its extremes are at the base's ends or at 0."""
    value, nudged = np.power([base.value, base.value + base.noise], exponent).tolist()
    if math.isnan(value):
        raise DataError(f"a negative mean cannot be raised to the power {exponent:g}")
    spans_zero = base.low <= 0 <= base.high
    if spans_zero and exponent < 0:
        return Estimate(value, -math.inf, math.inf, 0.0, base.method)
    ends = np.power([base.low, base.high, 0.0 if spans_zero else base.value], exponent)
    noise = abs(nudged - value) + abs(value) * ROUNDING
    return Estimate(value, float(np.nanmin(ends)), float(np.nanmax(ends)), noise, base.method)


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
    """Where `outside` turns positive, going from 0 in this direction."""
    near, far = 0.0, direction
    while outside(far) <= 0:
        near, far = far, far * 4
        if abs(far) > 1e6:
            return direction * math.inf
    return float(scipy.optimize.brentq(outside, near, far, xtol=1e-9)) if outside(near) < 0 else near


def _difference(check: Check, data: Data, alpha: float) -> tuple[Estimate, float]:
    """Left minus right, and the threshold with a relative tolerance multiplied out."""
    plain = estimate(check.left - check.right, data, alpha)
    if not check.relative:
        return plain, check.margin
    right = abs(estimate(check.right, data, alpha).value)
    if plain.low == plain.high:
        return plain, check.margin * right

    def against(margin: float) -> Estimate:
        """The interval that allows for the uncertainty of a threshold at `margin` times the right side's size."""
        # The size is the right side or its negative, whichever is larger.
        a, b = (estimate(check.left - check.right * (1 + sign * margin), data, alpha) for sign in (1, -1))
        pick = min if margin > 0 else max
        return replace(
            plain, low=pick(a.low, b.low) + margin * right, high=pick(a.high, b.high) + margin * right
        )

    threshold, upper = check.margin * right, against(check.margin)
    if check.op != "==":
        return upper, threshold
    # Each end of the interval is set against the edge of the band that it would have to clear.
    lower = against(-check.margin)
    low = upper.low if plain.value > threshold else lower.low
    high = lower.high if plain.value < -threshold else upper.high
    return replace(plain, low=low, high=high), threshold


def _against(check: Check, found: Estimate, threshold: float) -> Finding:
    """True or false when the whole interval is on one side of the threshold, else unknown."""
    noise = found.noise + abs(threshold) * ROUNDING
    marks = (0.0, threshold, -threshold) if check.op == "==" else (threshold,)

    def snapped(x: float) -> float:
        return next((mark for mark in marks if abs(x - mark) <= noise), x)

    found = Estimate(
        snapped(found.value), snapped(found.low), snapped(found.high), noise, found.method or "exact"
    )
    return Finding(found, threshold, settles(check, found.low, found.high, threshold))


def settles(check: Check, low: float, high: float, threshold: float) -> bool | None:
    at_low, at_high = meets(low, check.op, threshold, 0.0), meets(high, check.op, threshold, 0.0)
    spans_band = check.op == "==" and not at_low and low < 0 < high
    return at_low if at_low == at_high and not spans_band else None


def leans_true(check: Check, finding: Finding) -> bool:
    """Whether the estimate itself meets the check. An interval can only settle it that way."""
    return bool(meets(finding.estimate.value, check.op, finding.threshold, 0.0))


def _plausible(check: Check, data: Data, alpha: float) -> Finding:
    """The mean and spread must allow the figure. So must the runs, where they form clumps or have outliers."""
    weighted = [(data(series), weight) for series, weight in check.left.means() or ()]
    require("plausible", lambda design: isinstance(design, Seeds), designs_in(weighted))
    figure = estimate(check.right, data, alpha)
    if figure.low != figure.high:
        raise DataError("the figure given to plausible must be a constant")
    distance = spread.distance(weighted, figure.value - check.left.constant, alpha)
    threshold = check.margin * abs(figure.value) if check.relative else check.margin
    finding = _against(check, distance.beyond_two_sd + exactly(0.0, figure.noise), threshold)
    if leans_true(check, finding) and distance.from_any_run > threshold + check.rounding + figure.noise:
        return replace(finding, holds=None, note="no run came near the figure")
    if finding.holds is False and distance.share_beyond > spread.BEYOND_TWO_SD:
        return replace(finding, holds=None, note="some runs are as far out as the figure")
    return finding


def examine(check: Check, data: Data, alpha: float) -> Finding:
    """Judge one check on these runs, with an interval that misses with probability `alpha`."""
    samples = [data(series) for series in all_series(check)]
    _require_same_units(samples)
    designs = tuple(dict.fromkeys(runs.design for sample in samples for runs in sample if runs.design))
    fewest = min((design.count for design in designs if design.count), default=0)
    if check.kind == "plausible":
        finding = _plausible(check, data, alpha)
    else:
        found, threshold = _difference(check, data, alpha)
        if check.kind == "matches":
            recomputed = replace(found, low=found.value, high=found.value, method="recomputed")
            return replace(_against(check, recomputed, threshold), designs=designs, runs=fewest)
        finding = _against(check, found, threshold)
    finding = replace(finding, alpha=alpha if designs else None, designs=designs, runs=fewest)
    if finding.runs == 1:
        return unsettled(finding, "one run settles nothing")
    if any(isinstance(term, TaskCount) for term in all_terms(check)):
        constant = any(
            runs.design and not sd(runs.values, runs.noise) for sample in samples for runs in sample
        )
        return replace(finding, waits=constant)
    if designs and finding.estimate.low == finding.estimate.high:
        return replace(finding, note=finding.note or f"no variation in {finding.runs} runs", waits=True)
    waits = _rests_on_upper_bound(check, finding) or rates.may_hide_more_values(samples)
    return replace(finding, waits=waits and finding.holds is not None)


def unsettled(finding: Finding, note: str) -> Finding:
    unbounded = replace(finding.estimate, low=-math.inf, high=math.inf)
    return replace(finding, estimate=unbounded, holds=None, note=note, waits=False)


def _rests_on_upper_bound(check: Check, finding: Finding) -> bool:
    """Whether the finding needs an upper bound on a statistic whose upper bound must wait for the last look."""
    waiting = [
        t for t in all_terms(check) if isinstance(t, Statistic) and STATISTICS[t.kind].upper_bound_waits
    ]
    if not waiting:
        return False
    if check.op == "==" and finding.holds:
        return True
    weights = dict((check.left - check.right).terms)
    needs_high_end = finding.estimate.value < finding.threshold
    return any(term not in weights or (weights[term] > 0) == needs_high_end for term in waiting)


def _require_same_units(samples: list[Sample]) -> None:
    """Leaving out the folds or items that one arm lacks, or not pairing the rest, could change the verdict."""
    for task in zip(*samples, strict=True):
        designs = dict.fromkeys(runs.design.shared for runs in task if runs.design and runs.design.shared)
        for one, other in combinations(designs, 2):
            if shared := len(np.intersect1d(one.numbers, other.numbers)):
                raise DataError(
                    f"One arm has {one.describe()} and another has {other.describe()}, with {shared:,} in common. "
                    "They are compared in pairs, so give them the same ones"
                )
