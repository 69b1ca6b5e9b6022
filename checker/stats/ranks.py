"""Intervals that rest on the order of the values: medians, signed ranks and mean ranks."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import scipy

from checker.stats.designs import Tasks
from checker.stats.means import around, critical_value, means, standard_error
from checker.stats.samples import Estimate, Runs, Sample, Weighted, by_design, exactly, mean_of

EXACT_UP_TO = 200  # tasks; beyond, the signed-rank sum is as good as normal


def medians(weighted: Weighted, alpha: float) -> Estimate:
    """A weighted sum of medians. Each gets an interval with a share of `alpha`, and the ends are added."""
    total = exactly(0.0)
    for sample, weight in weighted:
        share = alpha / len(weighted)
        total += (
            _median_of_runs(sample[0], share) if len(sample) == 1 else _median_of_tasks(sample, share)
        ) * weight
    return total


def _median_of_runs(runs: Runs, alpha: float) -> Estimate:
    """Between two order statistics. It assumes independent values, of any shape."""
    x = np.sort(runs.values)
    value = float(np.median(x))
    if runs.design is None:
        return exactly(value, runs.noise)
    n = round(runs.design.size)  # more than len(x) in a forecast
    outside = int(np.searchsorted(scipy.special.bdtr(np.arange(n // 2 + 1), n, 0.5), alpha / 2, side="right"))
    if not outside:
        return Estimate(value, -math.inf, math.inf, runs.noise, "order statistics")
    place = (outside - 1) * len(x) // n
    low, high = float(x[place]), float(x[-1 - place])
    if high - low <= 2 * runs.noise:
        low = high = value
    return Estimate(value, low, high, runs.noise, "order statistics")


def _median_of_tasks(sample: Sample, alpha: float) -> Estimate:
    """The median of a fixed set of tasks' means, from an interval for each task.

    The median of the lower ends is too high only if the end of a task in the lower half is, and likewise above.
    """
    each = [means([([runs], 1.0)], alpha / (len(sample) // 2 + 1)) for runs in sample]
    value, low, high, noise = np.median([(e.value, e.low, e.high, e.noise) for e in each], axis=0).tolist()
    return Estimate(value, low, high, noise, "t per task" if each[0].method else "")


def _task_by_task(weighted: Weighted) -> tuple[Runs, Tasks]:
    (runs,) = by_design(weighted).values()  # under `over`, every sample has the claim's tasks
    assert isinstance(runs.design, Tasks)
    return runs, runs.design


@lru_cache(maxsize=256)
def _rank_sums_rejected(n: int, alpha: float) -> int:
    """How many of the lowest sums of signed ranks, from 0 up, have together a chance of at most `alpha` / 2."""
    most = n * (n + 1) // 2
    if n > EXACT_UP_TO:
        return max(
            math.floor((most + 1) / 2 - critical_value(math.inf, alpha) * math.sqrt(most * (2 * n + 1) / 12)),
            0,
        )
    chances = np.zeros(most + 1)
    chances[0] = 1.0
    for rank in range(1, n + 1):
        chances = (chances + np.roll(chances, rank)) / 2
    return int(np.searchsorted(np.cumsum(chances), alpha / 2, side="right"))


def pseudomedians(weighted: Weighted, alpha: float) -> Estimate:
    """The typical value of a weighted sum over a population of tasks, by Hodges and Lehmann.

    It is the median of the averages of all pairs of tasks, and its interval inverts Wilcoxon's signed-rank test.
    That test assumes independent tasks whose values are symmetric. In case they are not, the interval always
    reaches the median task.
    """
    runs, tasks = _task_by_task(weighted)
    halves = np.sort(runs.values) / 2
    if tasks.growth > 1:  # a forecast is asked for many times, and needs only the shape
        halves = halves[:: tasks.count // 300 + 1]
    averages = np.concatenate([halves[task:] + halves[task] for task in range(len(halves))])
    averages.sort()
    value = float(averages[len(averages) // 2] / 2 + averages[(len(averages) - 1) // 2] / 2)
    n = round(tasks.size)  # more than tasks.count in a forecast
    outside = _rank_sums_rejected(n, alpha)
    if not outside:
        return Estimate(value, -math.inf, math.inf, runs.noise, "signed ranks")
    place = (outside - 1) * len(averages) // (n * (n + 1) // 2)
    low, high, median = float(averages[place]), float(averages[-1 - place]), float(np.median(runs.values))
    if high - low <= 2 * runs.noise:  # most tasks are tied, which is no reason to ignore the others
        low = float(averages[averages < low - runs.noise].max(initial=min(averages[0], low)))
        high = float(averages[averages > high + runs.noise].min(initial=max(averages[-1], high)))
    return Estimate(value, min(low, median), max(high, median), runs.noise, "signed ranks")


def mean_ranks(weighted: Weighted, alpha: float) -> Estimate:
    """A weighted sum of mean ranks over a population of tasks. Each rank comes scaled to lie from 0 to 1.

    Each end is Student's, after adding one task with the ranks that are worst for that end. Without it, a few
    tasks that all agree would give an interval of no width.
    """
    runs, tasks = _task_by_task(weighted)
    lowest, highest = sum(min(w, 0) for _, w in weighted), sum(max(w, 0) for _, w in weighted)
    one_more = replace(tasks, count=tasks.count + 1)
    value = float(runs.values.mean())

    def with_task(extreme: float) -> Estimate:
        # In a forecast the added task is one of more, so it pulls less.
        pulled = value + (extreme - value) / tasks.growth
        extended = [([Runs(np.append(runs.values, pulled), runs.noise, one_more)], 1.0)]
        return around(mean_of(extended), extended, replace(standard_error(extended), skew=0.0), alpha, "t")

    low, high = max(with_task(lowest).low, lowest), min(with_task(highest).high, highest)
    return Estimate(value, low, high, runs.noise, "t on ranks")


def critical_difference(arms: int, tasks: int, alpha: float) -> float:
    """Nemenyi's: two of the arms' mean ranks that are further apart than this differ."""
    reach = float(scipy.stats.studentized_range.ppf(1 - alpha, arms, math.inf))
    return reach * math.sqrt(arms * (arms + 1) / (12 * tasks))
