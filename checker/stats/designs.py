"""What one value is: a seed, a fold, a test item, a task or a published summary.

A design says how far the mean of its values may be from the truth. A new unit is a new class here.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from checker.base.text import counted
from checker.stats.perrun import Array

SKEW_FROM = 10  # independent draws; the skew of fewer is mostly noise


@dataclass(frozen=True)
class Variance:
    """Of a mean, with its degrees of freedom and its third cumulant."""

    value: float
    df: float
    third: float = 0.0


class Source(Protocol):
    """One source of chance. The values of equal sources are paired, and others are independent."""

    def variance(self, values: Array) -> Variance: ...


@dataclass(frozen=True, kw_only=True)
class Design:
    """Independent values, unless a subclass says otherwise."""

    noun: ClassVar[str]
    test: ClassVar[str] = "t"  # the name of the interval for a mean

    labels: str  # of all the units, in order: designs with equal labels are paired
    count: int
    growth: float = 1.0  # above 1 in a forecast, which imagines this many times the units

    @property
    def independent(self) -> bool:
        """Whether the values are independent draws, as most statistics other than the mean assume."""
        return True

    @property
    def size(self) -> float:
        """How many independent draws the values are worth at least."""
        return self.count * self.growth

    @property
    def shared(self) -> "Shared | None":
        """The units that two arms must have all of in common, or none of."""
        return None

    def counted(self, count: int) -> str:
        return counted(count, self.noun)

    def describe(self) -> str:
        return self.counted(self.count)

    def draws(self) -> tuple[int, str]:
        """How many independent draws there are, and what one is called."""
        return self.count, self.noun

    def sources(self, values: Array) -> list[tuple[Source, Array]]:
        """Each source of chance, with the values as it sees them."""
        return [(self, values)]

    def variance(self, values: Array) -> Variance:
        return self._with_skew(float(values.var(ddof=1)) / self.size, self.size - 1, values - values.mean())

    def _with_skew(self, variance: float, df: float, deviations: Array) -> Variance:
        """`deviations` are those of the independent draws."""
        if len(deviations) < SKEW_FROM or not variance:
            return Variance(variance, df)
        squares = deviations * deviations
        skew = math.sqrt(len(deviations)) * float(squares @ deviations) / float(squares.sum()) ** 1.5
        return Variance(variance, df, skew * variance**1.5 / math.sqrt(self.size))

    def grown(self, factor: float, chosen: Callable[["Design"], bool]) -> Self:
        return replace(self, growth=factor) if chosen(self) else self


@dataclass(frozen=True, kw_only=True)
class Seeds(Design):
    """Independent runs."""

    noun = "seed"
    names: Sequence[object] = field(compare=False)  # Rows that nothing names go by their places.
    runnable: bool = field(default=False, compare=False)  # more can be run, unlike a table's rows


@dataclass(frozen=True, kw_only=True)
class Tasks(Design):
    """Tasks drawn from a population of tasks. Each value is one task's mean."""

    noun = "task"
    name: str = "task"  # what the study calls one, such as "dataset"

    def counted(self, count: int) -> str:
        return counted(count, self.name)


@dataclass(frozen=True, kw_only=True)
class Shared(Design):
    """Units that the arms of a comparison have in common."""

    numbers: Array = field(compare=False)  # one for each unit, the same in every arm

    @property
    def shared(self) -> Self:
        return self


@dataclass(frozen=True, kw_only=True)
class Folds(Shared):
    """Splits of one data set. They share training data, so Nadeau and Bengio's correction widens the interval."""

    noun = "fold"
    test = "corrected t"
    test_to_train: float  # the ratio of the two parts' sizes

    @property
    def independent(self) -> bool:
        return False

    @property
    def size(self) -> float:
        return 1 / (1 / (self.count * self.growth) + self.test_to_train)

    def variance(self, values: Array) -> Variance:
        return Variance(float(values.var(ddof=1)) / self.size, self.count * self.growth - 1)


@dataclass(frozen=True, kw_only=True)
class Resamples(Folds):
    """Random splits of one data set."""

    noun = "resample"


@dataclass(frozen=True, kw_only=True)
class Items(Shared):
    """Test items, drawn independently or in independent clusters."""

    noun = "test item"
    clusters: NDArray[np.intp] = field(compare=False)  # each item's, from 0; an item may be its own

    @property
    def _cluster_count(self) -> int:
        return int(self.clusters.max()) + 1

    @property
    def independent(self) -> bool:
        return self._cluster_count == self.count

    @property
    def size(self) -> float:
        return self._cluster_count * self.growth

    def draws(self) -> tuple[int, str]:
        return self._cluster_count, self.noun if self.independent else "cluster"

    def describe(self) -> str:
        clusters = "" if self.independent else f" in {counted(self._cluster_count, 'cluster')}"
        return super().describe() + clusters

    def variance(self, values: Array) -> Variance:
        """Bell and McCaffrey's cluster-robust variance and degrees of freedom.

        For clusters of equal size these are the usual ones, and for single items they are Student's.
        """
        if self._cluster_count < 2:
            return Variance(math.inf, 1.0)
        shares = np.bincount(self.clusters) / self.count
        pulls = np.bincount(self.clusters, values - values.mean()) / self.count
        leverage = shares**2 / (1 - shares)
        df = 1 / float(np.sum(shares**2) + leverage.sum() ** 2 - np.sum(leverage**2))
        return self._with_skew(float(np.sum(pulls**2 / (1 - shares))) / self.growth, df * self.growth, pulls)


@dataclass(frozen=True, kw_only=True)
class SeedsByItems(Design):
    """Every test item under every seed, seed by seed. Both the seeds and the items could have been others."""

    noun = "test item"
    seeds: Seeds
    items: Items

    @property
    def independent(self) -> bool:
        return False

    @property
    def size(self) -> float:
        return min(self.seeds.size, self.items.size)

    @property
    def shared(self) -> Items:
        return self.items

    def draws(self) -> tuple[int, str]:
        return min(self.seeds.draws(), self.items.draws())

    def describe(self) -> str:
        return f"{self.items.describe()} under {self.seeds.describe()}"

    def sources(self, values: Array) -> list[tuple[Source, Array]]:
        grid = values.reshape(self.seeds.count, self.items.count)
        return [(self.seeds, grid.mean(axis=1)), (self.items, grid.mean(axis=0)), (self, grid)]

    def variance(self, values: Array) -> Variance:
        """Negative: the seeds' and the items' variances both hold the noise of single scores, and once is enough."""
        rows = [self.items.variance(row) for row in values - values.mean(axis=0)]
        twice = sum(row.value for row in rows) / (len(rows) - 1) / self.seeds.size
        return Variance(-twice if math.isfinite(twice) else 0.0, rows[0].df * (self.seeds.size - 1))

    def grown(self, factor: float, chosen: Callable[[Design], bool]) -> Self:
        seeds, items = self.seeds.grown(factor, chosen), self.items.grown(factor, chosen)
        return replace(self, seeds=seeds, items=items, growth=seeds.growth * items.growth)


@dataclass(frozen=True, kw_only=True)
class Published(Design):
    """A printed mean and its standard error. `count` is 0 if the number of runs is unknown.

    Its two values are the mean minus and plus the error, so that rescaling the values rescales both.
    """

    noun = "published run"
    text: str

    @property
    def independent(self) -> bool:
        return False

    def describe(self) -> str:
        return super().describe() if self.count else "a published standard error"

    def variance(self, values: Array) -> Variance:
        return Variance(float(values.var()), self.count - 1 if self.count else math.inf)
