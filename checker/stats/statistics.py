"""The statistics that an assertion can take of a metric. A new one is a new entry here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from checker.stats import means, ranks, rates, spread
from checker.stats.designs import Design, Tasks
from checker.stats.perrun import DataError
from checker.stats.samples import Estimate, Weighted


@dataclass(frozen=True)
class Estimator:
    interval: Callable[[Weighted, float], Estimate]  # for a weighted sum of this statistic, given alpha
    supports: Callable[[Design], bool]
    by_name: bool = True  # an assertion writes it as name(metric)
    across_tasks: bool = True
    upper_bound_waits: bool = False  # until the last look, since a few runs often miss the extremes


def _independent(design: Design) -> bool:
    return design.independent


def _tasks(design: Design) -> bool:
    return isinstance(design, Tasks)


STATISTICS = {
    "mean": Estimator(rates.means_or_rates, lambda design: True),
    "median": Estimator(ranks.medians, _independent),
    "iqm": Estimator(means.iqms, _independent),
    "std": Estimator(spread.stds, _independent, across_tasks=False, upper_bound_waits=True),
    "pseudomedian": Estimator(ranks.pseudomedians, _tasks, by_name=False),  # a bare metric under `over`
    "rank": Estimator(ranks.mean_ranks, _tasks, by_name=False),
}


def require(name: str, supports: Callable[[Design], bool], designs: Iterable[Design]) -> None:
    for design in designs:
        if not supports(design):
            raise DataError(f"{name} has no sound interval over {design.describe()}. Compare means instead")
