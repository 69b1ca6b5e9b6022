"""Under `over`, allows for seeds that move every task together, as one pretrained model does its benchmarks.

The tasks' spread cannot show that luck, and more tasks do not average it out. It shows in the seeds: one that is
high in one task is high in the others.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from checker.stats.designs import Seeds
from checker.stats.means import critical_value
from checker.stats.perrun import Array
from checker.stats.samples import Data, Estimate, Runs, Sample, SeedErrors, Weighted, mean_of, sd

METHOD = "shared seeds"
NEGLIGIBLE = 1e-12  # of a task's variance: float rounding, where no two tasks have a seed in common
WAYS_TRIED = 201  # along each direction


@dataclass(frozen=True)
class Luck:
    """How far the seeds may have moved some metrics in all tasks at once."""

    directions: Array  # (metrics, metrics): each column is one standard error along an independent direction
    scales: Array  # (metrics, tasks)
    df: float


def seed_errors(sample: Sample) -> SeedErrors:
    """Of a metric, task by task. Seeds that only redraw folds are left out."""
    seeds: list[str] = []
    tasks: list[int] = []
    errors: list[float] = []
    single: list[int] = []
    for task, runs in enumerate(sample):
        for source, values in runs.design.sources(runs.values) if runs.design else []:
            if isinstance(source, Seeds) and source.count == 1:
                single.append(task)
            elif isinstance(source, Seeds) and sd(values, runs.noise):
                seeds += map(str, source.names)
                tasks += [task] * source.count
                errors += ((values - values.mean()) / math.sqrt(source.count * (source.count - 1))).tolist()
    return SeedErrors(
        np.array(seeds, dtype=str),
        np.array(tasks, dtype=np.intp),
        np.array(errors),
        np.array(single, np.intp),
    )


def _luck(metrics: Sequence[SeedErrors], tasks: int) -> Luck | None:
    """From the covariance between different tasks under the same seed.

    All the metrics are taken together, so that what paired arms have in common cancels in their difference.
    """
    seeds = np.unique(np.concatenate([metric.seeds for metric in metrics]))
    places = [np.searchsorted(seeds, metric.seeds) * tasks + metric.tasks for metric in metrics]
    cells = np.unique(np.concatenate(places))
    seed_of, task_of = np.divmod(cells, tasks)
    # No metric and no task counts for more because of its scale.
    sizes = np.array([np.abs(metric.errors).max() for metric in metrics])
    errors = np.zeros((len(metrics), len(cells)))
    for row, metric, own, size in zip(errors, metrics, places, sizes, strict=True):
        row[np.searchsorted(cells, own)] = metric.errors / size
    scales = np.sqrt(np.bincount(task_of, np.square(errors).sum(axis=0), tasks))
    varying = np.count_nonzero(scales)
    if varying < 2:
        return None
    errors /= np.where(scales, scales, 1.0)[task_of]
    by_seed = np.array([np.bincount(seed_of, row) for row in errors])
    covariance = (by_seed @ by_seed.T - errors @ errors.T) / (varying * (varying - 1))
    # Chance makes some of its variances negative, and those count as none.
    variances, axes = np.linalg.eigh(covariance)
    if variances.max() <= NEGLIGIBLE:
        return None
    root = axes * np.sqrt(variances.clip(min=0)) @ axes.T
    seeds_per_task = min(np.median(np.unique(metric.tasks, return_counts=True)[1]) for metric in metrics)
    own_scales = np.array([_with_single_seeds(scales, metric) for metric in metrics])
    return Luck(sizes[:, None] * root, own_scales, float(seeds_per_task) - 1)


def _with_single_seeds(scales: Array, metric: SeedErrors) -> Array:
    """A task with one seed has that seed's whole luck, which is taken to be as large as in the other tasks."""
    tasks, counts = np.unique(metric.tasks, return_counts=True)
    filled = scales.copy()
    filled[metric.single] = math.sqrt(np.mean(np.square(scales[tasks]) * counts))
    return filled


def widened(interval: Callable[[Weighted, float], Estimate], weighted: Weighted, alpha: float) -> Estimate:
    """`interval`, lengthened by how far its value moves when the tasks shift together by the seeds' margin."""
    found = interval(weighted, alpha)
    means = [runs.task_means for sample, _ in weighted for runs in sample if runs.task_means]
    metrics = {metric: own for one in means for metric, own in one.errors.items() if len(own.errors)}
    luck = _luck(list(metrics.values()), len(weighted[0][0][0].values)) if metrics else None
    if luck is None:
        return found

    def shifted(way: Array) -> Weighted:
        amounts = critical_value(luck.df, alpha) * luck.directions @ way
        shifts = dict(zip(metrics, amounts[:, None] * luck.scales, strict=True))

        def one(runs: Runs) -> Runs:
            return replace(runs, values=runs.task_means.shifted(shifts)) if runs.task_means else runs

        return [(list(map(one, sample)), weight) for sample, weight in weighted]

    ways = _steepest(lambda way: interval(shifted(way), alpha).value, len(metrics), found.noise)
    if any(one.may_turn for one in means):
        ways += _scanned(lambda way: mean_of(shifted(way)), len(metrics))
    if not ways:
        return found
    every = [found, *(interval(shifted(way), alpha) for way in ways)]
    below = math.hypot(found.value - found.low, found.value - min(one.value for one in every))
    above = math.hypot(found.high - found.value, max(one.value for one in every) - found.value)
    # No end goes beyond the shifted intervals, which keeps a share or a rank within its bounds.
    low = max(found.value - below, min(one.low for one in every))
    high = min(found.value + above, max(one.high for one in every))
    return replace(found, low=low, high=high, method=f"{found.method}, {METHOD}")


def _steepest(value: Callable[[Array], float], metrics: int, noise: float) -> list[Array]:
    """The two opposite ways of length 1 that move a value most, or none if it does not move."""
    slopes = np.array([value(step) - value(-step) for step in _steps(metrics)])
    length = math.hypot(*slopes)
    return [slopes / length, -slopes / length] if length > noise else []


def _scanned(value: Callable[[Array], float], metrics: int) -> list[Array]:
    """The ways to the lowest and highest value, which may lie between the ends, as 0 does for abs(a - b)."""
    ways = [way for step in _steps(metrics) for way in np.linspace(-step, step, WAYS_TRIED)]
    values = np.array([value(way) for way in ways])
    return [ways[values.argmin()], ways[values.argmax()]] if np.ptp(values) else []


def _steps(metrics: int) -> Array:
    """One step along each direction, long enough to move a value as far as all directions could together."""
    return np.eye(metrics) * math.sqrt(metrics)


def ignored(data: Data) -> Data:
    """The same values, as if every task had seeds of its own."""
    return lambda series: [replace(runs, task_means=None) for runs in data(series)]
