"""What every estimator takes and returns."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from checker.stats.designs import Design
from checker.stats.forms import Series
from checker.stats.perrun import Array


@dataclass(frozen=True)
class SeedErrors:
    """Each seed's part in the error of each task's mean. A task's parts have its variance as their sum of squares."""

    seeds: NDArray[np.str_]
    tasks: NDArray[np.intp]
    errors: Array
    single: NDArray[np.intp]  # the tasks with one seed, whose error cannot be seen


@dataclass(frozen=True)
class TaskMeans:
    errors: Mapping[Series, SeedErrors]  # of each metric that a series averages within tasks
    shifted: Callable[[Mapping[Series, Array]], Array]  # the series, had these been added to those means
    may_turn: bool  # whether the series can both fall and rise as one of those means rises


@dataclass(frozen=True)
class Runs:
    """One series in one task, in the order of its design's units."""

    values: Array
    noise: float  # differences up to this are float rounding
    design: Design | None  # None: a constant
    task_means: TaskMeans | None = None  # under `over`, what the values were worked out from


Sample = Sequence[Runs]
"""One series, task by task."""
Weighted = Sequence[tuple[Sample, float]]
"""The samples of a sum of statistics, each with its weight in the sum."""
Data = Callable[[Series], Sample]
"""Looks up a series."""


@dataclass(frozen=True)
class Estimate:
    """A value with a two-sided interval. An end is infinite where the runs do not bound it."""

    value: float
    low: float
    high: float
    noise: float = 0.0
    method: str = ""

    def __add__(self, other: "Estimate") -> "Estimate":
        methods = {*self.method.split(", "), *other.method.split(", ")} - {""}
        low, high = self.low + other.low, self.high + other.high
        return Estimate(
            self.value + other.value, low, high, self.noise + other.noise, ", ".join(sorted(methods))
        )

    def __mul__(self, factor: float) -> "Estimate":
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor, low, high, self.noise * abs(factor), self.method)


def exactly(value: float, noise: float = 0.0) -> Estimate:
    return Estimate(value, value, value, noise)


def designs_in(weighted: Weighted) -> list[Design]:
    return [runs.design for sample, _ in weighted for runs in sample if runs.design]


def norm(x: Array) -> float:
    """The root of the summed squared deviations, scaled so that squares neither overflow nor vanish."""
    deviations = x - x.mean()
    scale = float(np.abs(deviations).max())
    return scale * math.sqrt(np.square(deviations / scale).sum()) if scale else 0.0


def sd(x: Array, noise: float = 0.0) -> float:
    spread = norm(x) / math.sqrt(len(x) - 1) if len(x) > 1 else 0.0
    return spread if spread > noise else 0.0


def robust_sd(x: Array) -> float:
    """Rousseeuw and Croux's Qn, from the lower quartile of the distances between values.

    It is the standard deviation for normal values. Where they form two clumps, it is the spread within a clump.
    """
    some = np.sort(x)[:: len(x) // 500 + 1]
    distances = (some[None, :] - some[:, None])[np.triu_indices(len(some), 1)]
    return 2.22 * float(np.quantile(distances, 0.25)) if len(distances) else 0.0


def mean_of(weighted: Weighted) -> float:
    return math.fsum(w * float(runs.values.mean()) / len(sample) for sample, w in weighted for runs in sample)


def noise_of(weighted: Weighted) -> float:
    return sum(abs(weight) * runs.noise / len(sample) for sample, weight in weighted for runs in sample)


def by_design(weighted: Weighted) -> dict[Design | None, Runs]:
    """Add up paired values unit by unit, averaging over tasks. The constants are under None."""
    groups: dict[Design | None, Runs] = {}
    for sample, weight in weighted:
        share = weight / len(sample)
        for runs in sample:
            values, noise = runs.values * share, runs.noise * abs(share)
            if before := groups.get(runs.design):
                values, noise = values + before.values, noise + before.noise
            groups[runs.design] = Runs(values, noise, runs.design)
    return groups
