"""Under `over`, allows for seeds that move every task together, as one pretrained model does its benchmarks.

The tasks' spread cannot show that luck, and more tasks do not average it out. It shows in the seeds: one that is
high in one task is high in the others.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from checker.stats.designs import Design, Seeds, SeedsByItems
from checker.stats.means import critical_value
from checker.stats.perrun import Array
from checker.stats.samples import Data, Estimate, Runs, Sample, Weighted, sd

MOST_SEEDS = 10  # that are read for a shared effect, since each costs two more intervals
USUAL_ALPHA = 0.05
METHOD = "shared seeds"


def seeds_to_read(designs: Iterable[Design | None]) -> int:
    """For the arms of one claim. They get the same number, since a seed's luck may cancel between them."""
    own = (design.seeds if isinstance(design, SeedsByItems) else design for design in designs)
    most = max((design.count for design in own if isinstance(design, Seeds)), default=0)
    return min(most, MOST_SEEDS) if most > 1 else 0


def _seed_means(runs: Runs) -> Array:
    """One value for each seed of a task. It is empty where seeds only redraw folds, or there are none."""
    sources = runs.design.sources(runs.values) if runs.design else []
    return next((values for source, values in sources if isinstance(source, Seeds)), np.empty(0))


def shifts(sample: Sample, seeds: int) -> Array:
    """How far the seeds' shared luck may have moved each task's mean, as (2 x seeds, tasks).

    Each seed gives a direction, which is taken both ways. A task's shifts have the root mean square of a 95% margin.
    """
    scores, margins = np.zeros((seeds, len(sample))), np.zeros(len(sample))
    for task, runs in enumerate(sample):
        every = _seed_means(runs)
        own = every[:seeds]
        if spread := sd(own, runs.noise):
            # Standardised, so that no task counts for more because of its scale.
            scores[: len(own), task] = (own - own.mean()) / spread * math.sqrt(seeds / (len(own) - 1))
            margins[task] = critical_value(len(own) - 1, USUAL_ALPHA) * spread / math.sqrt(len(every))
    none = np.zeros((2 * seeds, len(sample)))
    tasks = np.count_nonzero(margins)
    if tasks < 2:
        return none
    together = scores.sum(axis=1) / tasks
    size = float(np.mean(together**2))
    correlation = (tasks * size - 1) / (tasks - 1)  # between two tasks, on average
    if correlation <= 0:
        return none
    directions = together * math.sqrt(correlation / size)
    return np.outer([*directions, *-directions], margins)


def widened(interval: Callable[[Weighted, float], Estimate], weighted: Weighted, alpha: float) -> Estimate:
    """`interval`, lengthened by how far its value moves when the tasks shift together."""
    found = interval(weighted, alpha)
    seeds = max((len(runs.shifted) for sample, _ in weighted for runs in sample), default=0) // 2
    if not seeds:
        return found
    moved = [
        interval([(_shifted(sample, shift), weight) for sample, weight in weighted], alpha)
        for shift in range(2 * seeds)
    ]
    changes = np.reshape([other.value - found.value for other in moved], (2, seeds))
    reach = critical_value(seeds - 1, alpha) / critical_value(seeds - 1, USUAL_ALPHA)
    down, up = (reach * _root_mean_square(side) for side in (changes.min(axis=0), changes.max(axis=0)))
    if max(down, up) <= found.noise:
        return found
    # No end goes beyond the shifted intervals, which keeps a share or a rank within its bounds.
    low = max(found.value - math.hypot(found.value - found.low, down), min(e.low for e in (found, *moved)))
    high = min(found.value + math.hypot(found.high - found.value, up), max(e.high for e in (found, *moved)))
    return replace(found, low=low, high=high, method=f"{found.method}, {METHOD}")


def ignored(data: Data) -> Data:
    """The same values, as if every task had seeds of its own."""
    return lambda series: [replace(runs, shifted=()) for runs in data(series)]


def _shifted(sample: Sample, shift: int) -> Sample:
    return [replace(runs, values=runs.shifted[shift]) if runs.shifted else runs for runs in sample]


def _root_mean_square(values: Array) -> float:
    return math.hypot(*values) / math.sqrt(len(values))
