"""Intervals for metrics with two values, and for the share of comparisons won."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy

from checker.stats.designs import Published, Seeds
from checker.stats.means import critical_value, means, standard_error
from checker.stats.perrun import DataError
from checker.stats.samples import Estimate, Runs, Sample, Weighted, designs_in, exactly, mean_of, noise_of

USUAL_SCALES = ((0.0, 1.0), (0.0, 100.0))  # a rate is known to be one even if only one of these values occurs
SURE_FROM = 10  # runs; fewer may show just two values by chance
SURE_ALONE = 20  # runs; with fewer, a second value that is rare may be the mildest of many


@dataclass(frozen=True)
class Draws:
    """How many independent right-or-wrong draws some values are worth."""

    count: float
    df: float


def means_or_rates(weighted: Weighted, alpha: float) -> Estimate:
    """A weighted sum of means. If the samples hold only two values between them, it is a sum of rates."""
    varying = [(sample, weight) for sample, weight in weighted if sample[0].design]
    scale = _two_values(varying)
    if scale is None:
        return _partly_rates(weighted, alpha)
    off, on = scale
    flags = [
        ([Runs(1.0 * (runs.values == on), 0.0, runs.design) for runs in sample], weight)
        for sample, weight in varying
    ]
    found = _rates(flags, alpha) * (on - off) + exactly(off * sum(w for _, w in varying), noise_of(varying))
    found += means([(sample, weight) for sample, weight in weighted if not sample[0].design], alpha)
    if scale in USUAL_SCALES or min(design.count for design in designs_in(varying)) >= SURE_FROM:
        return found
    plain = means(weighted, alpha)  # a third value may yet turn up
    return replace(found, low=min(found.low, plain.low), high=max(found.high, plain.high))


def _partly_rates(weighted: Weighted, alpha: float) -> Estimate:
    """A rate stays one beside an independent mean. Otherwise ten successes of ten would count as certain."""
    flags = [part for part in weighted if part[0][0].design and _two_values([part]) == USUAL_SCALES[0]]
    others = [part for part in weighted if not any(part is flag for flag in flags)]
    shared = [{design.shared or design for design in designs_in(parts)} for parts in (flags, others)]
    if not flags or shared[0] & shared[1]:
        return means(weighted, alpha)
    rate, mean = _rates(flags, alpha), means(others, alpha)
    total = rate + mean
    below = math.hypot(rate.value - rate.low, mean.value - mean.low)
    above = math.hypot(rate.high - rate.value, mean.high - mean.value)
    return replace(total, low=total.value - below, high=total.value + above)


def may_hide_more_values(samples: Sequence[Sample]) -> bool:
    """Whether a few seeds look like a rate only because they hardly left a ceiling, so that more should come first."""
    arrays = [runs.values for sample in samples for runs in sample if isinstance(runs.design, Seeds)]
    if not arrays or min(map(len, arrays)) >= SURE_ALONE:
        return False
    counts = np.unique(np.concatenate(arrays), return_counts=True)[1]
    return len(counts) == 2 and counts.min() < 3


def _two_values(weighted: Weighted) -> tuple[float, float] | None:
    arrays = [runs.values for sample, _ in weighted for runs in sample]
    if not arrays or any(isinstance(design, Published) for design in designs_in(weighted)):
        return None
    low, high = min(float(x.min()) for x in arrays), max(float(x.max()) for x in arrays)
    if not all(((x == low) | (x == high)).all() for x in arrays):
        return None
    for scale in USUAL_SCALES:
        if low in scale and high in scale:
            return scale
    repeats = max(map(len, arrays)) > 2
    return (low, high) if repeats and any(x.min() < x.max() for x in arrays) else None


def _rates(flags: Weighted, alpha: float) -> Estimate:
    """A weighted sum of the means of 0s and 1s."""
    if len(flags) == 2:
        (first, weight), (second, other) = flags
        if weight == -other and all(a.design == b.design for a, b in zip(first, second, strict=True)):
            return _paired_difference(first, second, alpha) * weight
    if len(flags) > 1 and not all(isinstance(design, Seeds) for design in designs_in(flags)):
        found = means(flags, alpha)  # only this keeps the pairing of items or folds
        if found.low < found.high:
            lowest, highest = sum(min(w, 0) for _, w in flags), sum(max(w, 0) for _, w in flags)
            return replace(found, low=max(found.low, lowest), high=min(found.high, highest))
    total = exactly(0.0)
    for sample, weight in flags:
        total += share(sample, alpha / len(flags)) * weight
    return total


def _draws(sample: Sample, variance: float) -> Draws:
    """`variance` is that of one draw.

    More tasks do not add to the count of seeds, since one bad seed can fail them all at once. Where the values
    are not independent, the count is the one that would give the design's standard error.
    """
    designs = designs_in([(sample, 1.0)])
    fewest = min(design.size for design in designs)
    if all(isinstance(design, Seeds) for design in designs) or (len(designs) == 1 and designs[0].independent):
        return Draws(fewest, math.inf)
    error = standard_error([(sample, 1.0)])
    if not 0 < error.value < math.inf:
        return Draws(fewest, math.inf)
    # Clusters can happen to agree better than single items would, but not by any amount.
    return Draws(
        min(variance / error.value**2, 2 * len(designs) * max(d.count * d.growth for d in designs)), error.df
    )


def share(sample: Sample, alpha: float, most: float = math.inf) -> Estimate:
    """The mean of values from 0 to 1, by Clopper and Pearson's interval on at `most` so many draws.

    It is exact for independent 0s and 1s. For other designs it follows Korn and Graubard.
    """
    value = min(max(mean_of([(sample, 1.0)]), 0.0), 1.0)
    count = most
    if sample[0].design:
        draws = _draws(sample, value * (1 - value))
        count = min(
            most, draws.count * (critical_value(math.inf, alpha) / critical_value(draws.df, alpha)) ** 2
        )
    if math.isinf(count):
        return exactly(value)
    won, lost = value * count, (1 - value) * count
    low = float(scipy.special.betaincinv(won, lost + 1, alpha / 2)) if won > 1e-9 else 0.0
    high = float(scipy.special.betaincinv(won + 1, lost, 1 - alpha / 2)) if lost > 1e-9 else 1.0
    return Estimate(value, low, high, 1e-14, "Clopper-Pearson")


def _paired_difference(first: Sample, second: Sample, alpha: float) -> Estimate:
    """Tango's score interval for the difference of two paired rates. At a difference of 0 it is McNemar's test."""
    differences = [replace(a, values=a.values - b.values) for a, b in zip(first, second, strict=True)]
    wins = float(np.mean([np.mean(runs.values > 0) for runs in differences]))
    losses = float(np.mean([np.mean(runs.values < 0) for runs in differences]))
    value = wins - losses
    draws = _draws(differences, wins + losses - value**2)
    # Student's critical value in place of the normal one keeps a handful of pairs from settling anything.
    critical = critical_value(max(min(draws.df, draws.count - 1), 1.0), alpha)

    def rejects(difference: float) -> bool:
        # The likeliest share of losses, were this the true difference, solves a quadratic.
        b = (2 - value) * difference - wins - losses
        likeliest = (math.sqrt(max(b * b + 8 * losses * difference * (1 - difference), 0.0)) - b) / 4
        variance = 2 * likeliest + difference * (1 - difference)
        return draws.count * (value - difference) ** 2 > critical**2 * variance

    def edge(outside: float) -> float:
        inside = value
        for _ in range(45):
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if rejects(middle) else (middle, outside)
        return outside

    return Estimate(value, edge(-1.0), edge(1.0), 1e-14, "paired score (McNemar)")


def _placements(runs: Runs, rivals: Runs) -> Runs:
    """For each run, the share of its rivals that it beats, ties counting half."""
    noise = runs.noise + rivals.noise
    if all(design is None or isinstance(design, Seeds) for design in (runs.design, rivals.design)):
        ranked = np.sort(rivals.values)
        below = np.searchsorted(ranked, runs.values - noise, side="left")
        not_above = np.searchsorted(ranked, runs.values + noise, side="right")
        return Runs((below + not_above) / (2 * len(ranked)), 0.0, runs.design)
    if runs.design != rivals.design:
        raise DataError(
            "prob sets each task or test item against its own rival, and these arms do not share theirs"
        )
    lead = runs.values - rivals.values
    return Runs(np.where(np.abs(lead) <= noise, 0.5, 1.0 * (lead > 0)), 0.0, runs.design)


def prob(winner: Sample, loser: Sample, alpha: float) -> Estimate:
    """The chance that `winner` is the higher, averaged over tasks. It assumes nothing of the values' shape.

    A seed meets every seed of the other arm, and the smaller arm sets the count. A task or test item meets itself.
    """
    rivals = min((runs.design.size for runs in loser if isinstance(runs.design, Seeds)), default=math.inf)
    return share([_placements(a, b) for a, b in zip(winner, loser, strict=True)], alpha, rivals)
