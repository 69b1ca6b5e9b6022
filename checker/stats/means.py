"""Intervals for means and trimmed means. Like every interval here, each misses with probability `alpha`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import scipy  # it loads each submodule at first use, by when the runs have started

from checker.stats.designs import Source, Variance
from checker.stats.perrun import Array
from checker.stats.samples import Estimate, Weighted, by_design, designs_in, mean_of, noise_of, sd

Adjustment = Callable[[Variance], Variance]


@dataclass(frozen=True)
class StandardError:
    value: float
    df: float
    skew: float = 0.0  # of the mean, which is that of the values divided by the root of their number


def standard_error(weighted: Weighted, adjust: Adjustment = lambda variance: variance) -> StandardError:
    """Of a weighted sum of means, with Welch and Satterthwaite's degrees of freedom."""
    paired: dict[Source, Array] = {}
    for design, runs in by_design(weighted).items():
        if design is None:
            continue
        if len(runs.values) < 2:
            return StandardError(math.inf, 1.0)
        if sd(runs.values, runs.noise):
            for source, values in design.sources(runs.values - runs.values.mean()):
                paired[source] = paired.get(source, 0.0) + values
    # Squares and cubes of the raw values could overflow or vanish.
    scale = max((float(np.abs(values).max()) for values in paired.values()), default=0.0)
    if not scale:
        return StandardError(0.0, 1.0)
    parts = [adjust(source.variance(values / scale)) for source, values in paired.items()]
    total = max(sum(part.value for part in parts), *(part.value for part in parts))
    if not 0 < total < math.inf:
        return StandardError(total, 1.0)
    inverse_df = sum((part.value / total) ** 2 / part.df for part in parts)
    df = max(1 / inverse_df, 1.0) if inverse_df else math.inf
    return StandardError(scale * math.sqrt(total), df, sum(part.third for part in parts) / total**1.5)


def critical_value(df: float, alpha: float) -> float:
    return -float(scipy.special.stdtrit(df, alpha / 2))


def around(value: float, weighted: Weighted, error: StandardError, alpha: float, method: str) -> Estimate:
    """Student's interval, lengthened on the side of the values' long tail.

    A sample tends to show too little of a long tail, and then its mean and its spread mislead together.
    The extra length is twice the first Cornish-Fisher term, since the sample's skew falls short as well.
    """
    critical = critical_value(error.df, alpha)
    extra = error.skew * (2 * critical**2 + 1) / 3
    low = value - error.value * (critical + max(-extra, 0.0))
    high = value + error.value * (critical + max(extra, 0.0))
    return Estimate(value, low, high, noise_of(weighted), _method(weighted, method))


def _method(weighted: Weighted, name: str) -> str:
    designs = [
        {runs.design.shared or runs.design for runs in sample if runs.design} for sample, _ in weighted
    ]
    varying = [own for own in designs if own]
    if len(varying) < 2:
        return name if varying else ""
    return f"paired {name}" if all(own == varying[0] for own in varying) else f"Welch {name}"


def means(weighted: Weighted, alpha: float) -> Estimate:
    """A weighted sum of means, each averaged over its tasks.

    It assumes that the design is right about which values are independent, and that the mean is roughly normal.
    """
    test = min((design.test for design in designs_in(weighted)), default="t")
    return around(mean_of(weighted), weighted, standard_error(weighted), alpha, test)


def iqms(weighted: Weighted, alpha: float) -> Estimate:
    """A weighted sum of interquartile means, each over the runs of all its tasks pooled.

    This is Yuen's interval: the spread of the values, once clipped to the quartiles, gives the standard error.
    It assumes independent runs. Tasks that share a seed may move together.
    """
    value, shift, influences = 0.0, 0.0, []
    for sample, weight in weighted:
        pooled = np.sort(np.concatenate([runs.values for runs in sample]))
        cut, leftover = len(pooled) // 4, len(pooled) % 4 / 4
        middle = pooled[cut : len(pooled) - cut]
        value += weight * float(middle.mean())
        if len(sample) > 1 and sample[0].design:
            # Whole runs are trimmed, not an exact quarter. Among tasks far apart, that is more than the noise.
            shift += weight * leftover * float(2 * middle.mean() - middle[0] - middle[-1]) / (len(pooled) / 2)
        stretch = len(sample) / len(middle)
        if middle[0] == middle[-1]:
            # Clipping to tied quartiles would leave no spread, so clip to how far out they could truly be.
            cut = max(cut - math.ceil(critical_value(math.inf, alpha) * math.sqrt(3 * len(pooled)) / 4), 0)
        clipped = [
            replace(
                runs, values=runs.values.clip(pooled[cut], pooled[-1 - cut]) * (stretch * len(runs.values))
            )
            for runs in sample
        ]
        influences.append((clipped, weight))
    tasks = len(weighted[0][0])
    if tasks > 1:
        # With few tasks a quartile rests on a few runs of one task, and the interval comes out too short.
        # This factor restores the coverage in the calibration benchmark. It is 9 for 2 tasks and 1.05 for 26.
        alpha /= 1 + 32 / tasks**2

    def trimmed(variance: Variance) -> Variance:
        """Trimming costs degrees of freedom, but fewer as each seed averages over more tasks."""
        n = variance.df + 1
        kept = n - 2 * (n // 4) / math.sqrt(tasks)
        return Variance(variance.value * (n - 1) / n * kept / (kept - 1), kept - 1)

    found = around(value, influences, standard_error(influences, trimmed), alpha, "Yuen")
    return replace(found, low=found.low + min(shift, 0), high=found.high + max(shift, 0))
