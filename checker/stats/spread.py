"""Intervals for how far single runs scatter."""

import math
from dataclasses import dataclass, replace

import numpy as np
import scipy

from checker.stats.means import around, standard_error
from checker.stats.perrun import Array, DataError
from checker.stats.samples import (
    Estimate,
    Runs,
    Weighted,
    by_design,
    exactly,
    mean_of,
    noise_of,
    norm,
    robust_sd,
    sd,
)

BEYOND_TWO_SD = 0.025  # about the share of normal runs in each tail


def _sd_without_each(values: Array) -> Array:
    n, total = len(values), norm(values)
    own = np.square((values - values.mean()) / total) * n / (n - 1)
    return np.asarray(total * np.sqrt(np.maximum(1 - own, 1e-12) / (n - 2)))


def stds(weighted: Weighted, alpha: float) -> Estimate:
    """A weighted sum of standard deviations, each of one task's independent runs.

    The interval spans two: the chi-square one, which is exact for normal values, and the jackknife's, which
    sees heavy tails. For a single standard deviation the jackknife is of its logarithm.
    """
    noise = noise_of(weighted)
    parts = [(runs, weight, sd(runs.values, runs.noise)) for (runs,), weight in weighted]
    value = math.fsum(weight * spread for _, weight, spread in parts)
    if any(runs.design and len(runs.values) < 3 for runs, _, _ in parts):
        return Estimate(value, -math.inf, math.inf, noise, "jackknife")
    parts = [(runs, weight, spread) for runs, weight, spread in parts if spread]
    below, above, jackknifed = [], [], []
    for runs, weight, spread in parts:
        assert runs.design
        df = runs.design.size - 1
        reach = weight * spread * (np.sqrt(df / scipy.special.chdtri(df, [alpha / 2, 1 - alpha / 2])) - 1)
        below.append(reach.min())
        above.append(reach.max())
        without = _sd_without_each(runs.values)
        pseudo = np.log(without / spread) if len(parts) == 1 else without * weight
        jackknifed.append(([Runs(pseudo * (len(pseudo) - 1), 0.0, runs.design)], 1.0))
    jack = around(0.0, jackknifed, replace(standard_error(jackknifed), skew=0.0), alpha, "jackknife")
    ends = [value - math.hypot(*below), value + math.hypot(*above)]
    if len(parts) == 1:
        ends += [value * math.exp(min(end, 50.0)) for end in (jack.low, jack.high)]
    else:
        ends += [value + jack.low, value + jack.high]
    return Estimate(value, min(ends), max(ends), noise, jack.method and f"{jack.method} and chi-square")


@dataclass(frozen=True)
class Distance:
    """Where a published figure lies among single runs."""

    beyond_two_sd: Estimate  # its distance from their mean, minus two standard deviations
    from_any_run: float = (
        0.0  # its distance from the nearest run, minus twice the spread of neighbouring runs
    )
    share_beyond: float = 0.0  # of the runs, those that are about as far out as it is, or further


def distance(weighted: Weighted, figure: float, alpha: float) -> Distance:
    """The interval is the noncentral t's, which assumes independent normal runs. The rest assumes nothing."""
    groups = [(design, runs) for design, runs in by_design(weighted).items() if design]
    if len(groups) > 1:
        raise DataError("plausible needs one value per seed, and these arms do not share their seeds")
    offset, noise = figure - mean_of(weighted), noise_of(weighted)
    if not groups:
        return Distance(exactly(abs(offset), noise))
    ((design, runs),) = groups
    deviations, spread = runs.values - runs.values.mean(), sd(runs.values, runs.noise)
    # Past 10,000 runs SciPy's quantile is slow, and the interval for that many is narrow enough.
    n = min(max(design.size, 2), 10_000)
    inner, outer = (_noncentral_quantile(n, share) for share in (alpha / 2, 1 - alpha / 2))
    value, low, high = (abs(offset) - k * spread if spread else abs(offset) for k in (2, outer, inner))
    near = 2 * robust_sd(runs.values)
    return Distance(
        Estimate(value, low, high, noise, "noncentral t"),
        float(np.abs(deviations - offset).min()) - near - noise,
        float(np.mean(deviations * np.sign(offset) >= abs(offset) - min(near, spread / 10))),
    )


def _noncentral_quantile(n: float, share: float) -> float:
    """SciPy 1.15 gets far tails wrong, so a quantile counts only if the distribution function agrees with it."""
    shift = 2 * math.sqrt(n)
    found = float(scipy.special.nctdtrit(n - 1, shift, share))
    if abs(float(scipy.special.nctdtr(n - 1, shift, found)) - share) <= 0.01 * min(share, 1 - share):
        return found / math.sqrt(n)
    return math.copysign(math.inf, share - 0.5)
