"""Two-sided intervals that miss with probability `alpha`. docs/statistics.md lists them."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy  # it loads each submodule at first use, by when the runs have started

from checker.stats.perrun import Array, DataError


@dataclass(frozen=True)
class Runs:
    """One series in one task, in seed order. Runs with equal `seeds` are paired; None marks a constant."""

    values: Array
    noise: float
    seeds: Hashable | None


Sample = Sequence[Runs]
"""One series, task by task."""
Weighted = Sequence[tuple[Sample, float]]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    noise: float = 0.0  # differences up to this are float rounding
    method: str = ""

    def __add__(self, other: "Estimate") -> "Estimate":
        method = ", ".join(sorted({*self.method.split(", "), *other.method.split(", ")} - {""}))
        ends = self.low + other.low, self.high + other.high
        return Estimate(self.value + other.value, *ends, self.noise + other.noise, method)

    def __mul__(self, factor: float) -> "Estimate":
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor, low, high, self.noise * abs(factor), self.method)


def exactly(value: float, noise: float = 0.0) -> Estimate:
    return Estimate(value, value, value, noise)


def norm(x: Array) -> float:
    """The root of the summed squared deviations, scaled so that squares neither overflow nor vanish."""
    deviations = x - x.mean()
    scale = float(np.abs(deviations).max())
    return scale and scale * math.sqrt(np.square(deviations / scale).sum())


def sd(x: Array, noise: float = 0.0) -> float:
    spread = norm(x) / math.sqrt(len(x) - 1) if len(x) > 1 else 0.0
    return spread if spread > noise else 0.0


def noise_of(weighted: Weighted) -> float:
    return sum(abs(weight) * runs.noise / len(sample) for sample, weight in weighted for runs in sample)


def by_seeds(weighted: Weighted) -> dict[Hashable | None, Runs]:
    """Add up paired runs seed by seed, averaging over tasks. The groups that remain are independent."""
    groups: dict[Hashable | None, Runs] = {}
    for sample, weight in weighted:
        for runs in sample:
            share = weight / len(sample)
            values, noise = runs.values * share, runs.noise * abs(share)
            if before := groups.get(runs.seeds):
                values, noise = values + before.values, noise + before.noise
            groups[runs.seeds] = Runs(values, noise, runs.seeds)
    return groups


def _standard_error(weighted: Weighted, size: Callable[[int], float]) -> tuple[float, float]:
    """Of a sum of means, with Welch's degrees of freedom. `size` discounts n for trimming."""
    errors = []
    for group in by_seeds(weighted).values():
        n = len(group.values)
        if group.seeds is not None:
            if n < 2:
                return math.inf, 1.0
            variance_share = (n - 1) / n**2 * size(n) / (size(n) - 1)
            errors.append((sd(group.values, group.noise) * math.sqrt(variance_share), size(n) - 1))
    total = math.hypot(*(error for error, _ in errors))
    return total, 1 / sum((error / total) ** 4 / df for error, df in errors) if total else 1.0


def _t(df: float, alpha: float) -> float:
    return -float(scipy.special.stdtrit(df, alpha / 2))


def _around(
    value: float, weighted: Weighted, alpha: float, method: str, size: Callable[[int], float] = float
) -> Estimate:
    error, df = _standard_error(weighted, size)
    half = error * _t(df, alpha)
    random = [{runs.seeds for runs in sample} - {None} for sample, _ in weighted]
    if sum(map(bool, random)) > 1:
        method = ("paired " if all(seeds == random[0] for seeds in random) else "Welch ") + method
    return Estimate(value, value - half, value + half, noise_of(weighted), method if any(random) else "")


def mean_of(weighted: Weighted) -> float:
    return math.fsum(w * float(runs.values.mean()) / len(sample) for sample, w in weighted for runs in sample)


def means(weighted: Weighted, alpha: float) -> Estimate:
    return _around(mean_of(weighted), weighted, alpha, "t")


def iqms(weighted: Weighted, alpha: float) -> Estimate:
    """Yuen's interval: the spread of the winsorised values, pooled over tasks, stands for the IQM's."""
    value, shift, influences = 0.0, 0.0, []
    for sample, weight in weighted:
        pooled = np.sort(np.concatenate([runs.values for runs in sample]))
        cut, part = len(pooled) // 4, len(pooled) % 4 / 4
        middle = pooled[cut : len(pooled) - cut]
        value += weight * float(middle.mean())
        if len(sample) > 1 and sample[0].seeds is not None:
            # Whole runs are trimmed, not an exact quarter. Among tasks far apart, that is more than the noise.
            shift += weight * part * float(2 * middle.mean() - middle[0] - middle[-1]) / (len(pooled) / 2)
        stretch = len(sample) / len(middle)
        clipped = [
            replace(runs, values=runs.values.clip(middle[0], middle[-1]) * (stretch * len(runs.values)))
            for runs in sample
        ]
        influences.append((clipped, weight))
    tasks = len(weighted[0][0])
    if tasks > 1:
        alpha /= 1 + 32 / tasks**2  # set by simulation: with few tasks, a quartile rests on a few runs of one
    # Trimming costs degrees of freedom, but fewer as each seed averages over more tasks.
    found = _around(value, influences, alpha, "Yuen", lambda n: n - 2 * (n // 4) / math.sqrt(tasks))
    return replace(found, low=found.low + min(shift, 0), high=found.high + max(shift, 0))


def median(sample: Sample, alpha: float) -> Estimate:
    if len(sample) > 1:
        # The median of the lower ends overshoots only if a task in the lower half does; likewise above.
        each = [means([([runs], 1.0)], alpha / (len(sample) // 2 + 1)) for runs in sample]
        value, low, high, noise = np.median(
            [(e.value, e.low, e.high, e.noise) for e in each], axis=0
        ).tolist()
        return Estimate(value, low, high, noise, "t per task" if each[0].method else "")
    (runs,) = sample
    x, n = np.sort(runs.values), len(runs.values)
    value = float(np.median(x))
    if runs.seeds is None:
        return exactly(value, runs.noise)
    rank = int(np.searchsorted(scipy.special.bdtr(np.arange(n), n, 0.5), alpha / 2, side="right"))
    low, high = (float(x[rank - 1]), float(x[n - rank])) if rank else (-math.inf, math.inf)
    if high - low <= 2 * runs.noise:
        low = high = value
    return Estimate(value, low, high, runs.noise, "order statistics")


def share(sample: Sample, alpha: float, rivals: Sample = ()) -> Estimate:
    """Clopper-Pearson for the mean of values from 0 to 1, on the smallest arm's n.

    More tasks do not raise n, since one bad seed can fail them all at once.
    """
    value = min(max(mean_of([(sample, 1.0)]), 0.0), 1.0)
    n = min((len(runs.values) for runs in (*sample, *rivals) if runs.seeds is not None), default=0)
    if not n:
        return exactly(value)
    won, lost = value * n, (1 - value) * n
    low = float(scipy.special.betaincinv(won, lost + 1, alpha / 2)) if won > 1e-9 else 0.0
    high = float(scipy.special.betaincinv(won + 1, lost, 1 - alpha / 2)) if lost > 1e-9 else 1.0
    return Estimate(value, low, high, 1e-14, "Clopper-Pearson")


def rates(weighted: Weighted, alpha: float) -> Estimate:
    """Means of 0s and 1s. A paired difference is the share of wins less the share of losses."""
    method = "Clopper-Pearson"
    if len(weighted) == 2:
        (first, weight), (second, other) = weighted
        pairs = list(zip(first, second, strict=True))
        if weight == -other and all(a.seeds == b.seeds for a, b in pairs):
            wins = [replace(a, values=a.values * (1 - b.values)) for a, b in pairs]
            losses = [replace(a, values=b.values * (1 - a.values)) for a, b in pairs]
            weighted, method = [(wins, weight), (losses, other)], f"paired {method}"
    total = exactly(0.0)
    for sample, weight in weighted:
        total += share(sample, alpha / len(weighted)) * weight
    return replace(total, method=method)


def _placements(runs: Runs, rivals: Runs) -> Runs:
    """For each run, the share of its rivals that it beats, ties counting half."""
    ranked, noise = np.sort(rivals.values), runs.noise + rivals.noise
    below = np.searchsorted(ranked, runs.values - noise, side="left")
    not_above = np.searchsorted(ranked, runs.values + noise, side="right")
    return Runs((below + not_above) / (2 * len(ranked)), 0.0, runs.seeds)


def prob(winner: Sample, loser: Sample, alpha: float) -> Estimate:
    return share([_placements(a, b) for a, b in zip(winner, loser, strict=True)], alpha, loser)


def _sd_without_each(runs: Runs) -> Array:
    n, total = len(runs.values), norm(runs.values)
    own = np.square((runs.values - runs.values.mean()) / total) * n / (n - 1)
    return np.asarray(total * np.sqrt(np.maximum(1 - own, 1e-12) / (n - 2)))


def stds(weighted: Weighted, alpha: float) -> Estimate:
    """The span of the chi-square interval, exact for normal data, and the jackknife's, which sees tails."""
    noise = noise_of(weighted)
    parts = [(runs, weight, sd(runs.values, runs.noise)) for (runs,), weight in weighted]
    value = math.fsum(weight * spread for _, weight, spread in parts)
    if any(runs.seeds is not None and len(runs.values) < 3 for runs, _, _ in parts):
        return Estimate(value, -math.inf, math.inf, noise, "jackknife")
    parts = [part for part in parts if part[2]]
    below, above, jackknifed = [], [], []
    for runs, weight, spread in parts:
        df = len(runs.values) - 1
        reach = weight * spread * (np.sqrt(df / scipy.special.chdtri(df, [alpha / 2, 1 - alpha / 2])) - 1)
        below.append(reach.min())
        above.append(reach.max())
        without = _sd_without_each(runs)
        pseudo = np.log(without / spread) if len(parts) == 1 else without * weight
        jackknifed.append(([Runs(pseudo * df, 0.0, runs.seeds)], 1.0))
    jack = _around(0.0, jackknifed, alpha, "jackknife")
    ends = [value - math.hypot(*below), value + math.hypot(*above)]
    if len(parts) == 1:
        ends += [value * math.exp(min(end, 50.0)) for end in (jack.low, jack.high)]
    else:
        ends += [value + jack.low, value + jack.high]
    return Estimate(value, min(ends), max(ends), noise, jack.method and f"{jack.method} and chi-square")


def beyond_two_sd(weighted: Weighted, figure: float, alpha: float) -> Estimate:
    """How much further than two standard deviations `figure` lies from the mean, by the noncentral t."""
    groups = [group for group in by_seeds(weighted).values() if group.seeds is not None]
    if len(groups) > 1:
        raise DataError("plausible needs one value per seed, and these arms do not share their seeds")
    distance, noise = abs(mean_of(weighted) - figure), noise_of(weighted)
    if not groups:
        return exactly(distance, noise)
    n, spread = len(groups[0].values), sd(groups[0].values, groups[0].noise)
    # Past 10,000 runs SciPy's quantile is slow, and the interval for that many is narrow enough.
    n = min(max(n, 2), 10_000)
    near, far = scipy.special.nctdtrit(n - 1, 2 * math.sqrt(n), [alpha / 2, 1 - alpha / 2]) / math.sqrt(n)
    value, low, high = (distance - float(k) * spread for k in (2, far, near))
    return Estimate(value, low, high, noise, "noncentral t")
