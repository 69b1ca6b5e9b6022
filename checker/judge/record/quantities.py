"""A check as its record, with the estimates and values that the report draws."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from checker import results
from checker.stats.designs import Published
from checker.stats.estimate import Finding, estimate, one_task
from checker.stats.forms import (
    Check,
    Leaf,
    Prob,
    Statistic,
    Sum,
    TaskCount,
    all_series,
    all_terms,
    alone,
    reads,
)
from checker.stats.means import means
from checker.stats.perrun import Array, DataError
from checker.stats.samples import Data, Estimate, by_design, exactly, sd
from checker.study.model import Claim

# What one record keeps for figures. The verdict itself always uses everything.
MOST_VALUES, MOST_TASKS, MOST_PARTS = 500, 200, 12


def finite(value: float) -> float | None:
    return value + 0.0 if math.isfinite(value) else None


def spread_out(count: int, most: int) -> NDArray[np.intp]:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def as_means(total: Sum) -> Sum:
    """Under `over` a check tests the typical difference, but the figure that readers know each arm by is its mean."""
    terms = tuple(
        (
            replace(term, kind="mean")
            if isinstance(term, Statistic) and term.kind == "pseudomedian"
            else term,
            weight,
        )
        for term, weight in total.terms
    )
    return replace(total, terms=terms)


def _thinned(values: Array | None) -> list[float]:
    if values is None or not np.isfinite(values).all():
        return []
    kept = values if len(values) <= MOST_VALUES else np.sort(values)[spread_out(len(values), MOST_VALUES)]
    return list(kept.tolist())


@dataclass(frozen=True)
class Recorder:
    claim: Claim
    data: Data

    def _single_values(self, total: Sum) -> Array | None:
        """The values whose centre is being estimated, where there is one per seed, fold, item or task."""
        terms = [(term, weight) for term, weight in total.terms if isinstance(term, Statistic)]
        kinds = {term.kind for term, _ in terms}
        adds_up = len(kinds) == 1 and kinds <= {"mean", "pseudomedian", "rank"}
        if len(terms) < len(total.terms) or "std" in kinds or (not adds_up and len(terms) != 1):
            return None
        weighted = [(self.data(term.series), weight) for term, weight in terms]
        groups = by_design(weighted)
        constant = groups.pop(None).values if None in groups else 0.0
        if len(groups) != 1 or (not adds_up and len(weighted[0][0]) > 1):
            return None
        ((design, runs),) = groups.items()
        return None if isinstance(design, Published) else runs.values + constant + total.constant

    def quantity(
        self, total: Sum, with_values: bool = True, found: Estimate | None = None
    ) -> results.Quantity:
        found = found or estimate(total, self.data, 1 - self.claim.confidence)
        values = self._single_values(total) if with_values else None
        designs = [runs.design for series in all_series(total) for runs in self.data(series)]
        return results.Quantity(
            label=total.text,
            estimate=found.value,
            low=finite(found.low),
            high=finite(found.high),
            constant=not any(designs),
            literal=not total.terms,
            values=_thinned(values),
            sd=None if values is None else finite(sd(values)),
            printed=designs[0].text if len(designs) == 1 and isinstance(designs[0], Published) else "",
        )

    def check(self, leaf: Leaf, finding: Finding, drawn: bool) -> results.Check:
        found = finding.estimate
        record = results.Check(
            text=leaf.text,
            kind=leaf.kind,
            op=leaf.op if isinstance(leaf, Check) else "<=",
            estimate=found.value + 0.0,
            low=finite(found.low),
            high=finite(found.high),
            threshold=finding.threshold + 0.0,
            holds=finding.holds,
            method=found.method,
            level=None if finding.alpha is None else 1 - finding.alpha,
            runs=finding.runs,
            note=finding.note,
        )
        if not isinstance(leaf, Check):
            return record.model_copy(update={"condition": leaf.inside})
        left_sum, right_sum = leaf.left, leaf.right
        if left_sum.terms and right_sum.terms:
            left_sum, right_sum = as_means(left_sum), as_means(right_sum)
        right = self.quantity(right_sum, drawn)
        paired = drawn and leaf.left.terms and leaf.right.terms
        return record.model_copy(
            update={
                "left": self.quantity(
                    left_sum, drawn, self._plain_mean(leaf.left) if leaf.kind == "plausible" else None
                ),
                "right": right.model_copy(update={"printed": leaf.printed or right.printed}),
                "differences": _thinned(self._single_values(leaf.left - leaf.right)) if paired else [],
                "tasks": list(self._tasks(leaf)) if drawn else [],
                "interaction": _is_effect(leaf.left) and _is_effect(leaf.right),
                "relative": leaf.share,
                "parts": list(self._parts(leaf)) if drawn else [],
            }
        )

    def _plain_mean(self, total: Sum) -> Estimate:
        """`plausible` does not read runs that all score 1 as a rate, so neither does what is shown beside it."""
        weighted = [(self.data(series), weight) for series, weight in total.means() or ()]
        return means(weighted, 1 - self.claim.confidence) + exactly(total.constant)

    def _parts(self, check: Check) -> Iterator[results.Quantity]:
        if all(
            len(side.terms) < 2 and all(isinstance(t, Statistic | Prob | TaskCount) for t, _ in side.terms)
            for side in (check.left, check.right)
        ):
            return
        statistics = dict.fromkeys(t for t in all_terms(check) if isinstance(t, Statistic) and t.text)
        for term in statistics if len(statistics) <= MOST_PARTS else ():
            yield self.quantity(alone(term).named(term.text))

    def _tasks(self, check: Check) -> Iterator[results.Task]:
        sides = _task_sides(check)
        if any(isinstance(term, TaskCount) for side in sides for term in all_terms(side)):
            return  # several counts have no one pair of sides to show
        shown = spread_out(len(self.claim.tasks), MOST_TASKS).tolist()
        if self.claim.over:  # each task is one value
            each = [
                self._single_values(side) if side.terms else np.full(len(self.claim.tasks), side.constant)
                for side in sides
            ]
            for task in shown if all(values is not None for values in each) else ():
                left, right = (
                    results.Quantity(
                        label=side.text, estimate=values[task], constant=True, literal=not side.terms
                    )
                    for side, values in zip(sides, each, strict=True)
                    if values is not None
                )
                yield results.Task(label=self.claim.tasks[task], left=left, right=right)
            return
        for task in shown:
            with suppress(DataError):  # such as a ratio whose denominator is 0 in this one task
                own = Recorder(self.claim, one_task(self.data, task))
                left, right = (own.quantity(side, with_values=False) for side in sides)
                yield results.Task(label=self.claim.tasks[task], left=left, right=right)


def _task_sides(check: Check) -> tuple[Sum, Sum]:
    """For `count` and `prob`, the sides of the comparison inside."""
    match (check.left - check.right).terms:
        case ((TaskCount(inner), _),):
            return inner.left, inner.right
        case ((Prob() as prob, _),):
            winner, loser = (alone(Statistic("mean", series)) for series in (prob.winner, prob.loser))
            return winner.named(prob.labels[0]), loser.named(prob.labels[1])
    return check.left, check.right


def _is_effect(side: Sum) -> bool:
    arms = {read.arms for read in reads(side)}
    return len(arms) > 1 and len({weight > 0 for _, weight in side.terms}) > 1
