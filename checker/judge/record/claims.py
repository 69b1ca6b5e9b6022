"""A verdict as its record, with the values that the report draws."""

import math
import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from checker import results
from checker.base.placeholders import show
from checker.judge.evidence import Evidence, Lookup, Ragged
from checker.judge.verdict import Verdict
from checker.stats import intervals, logic
from checker.stats.estimate import Data, Finding, estimate, one_task
from checker.stats.forms import Check, Count, Leaf, Prob, Statistic, Sum, alone, is_inferred, reads
from checker.stats.perrun import Array, DataError
from checker.study.model import Arm, Claim, arms_of

# What one record keeps for figures. The verdict itself always uses everything.
MOST_VALUES, MOST_TASKS, MOST_POINTS, MOST_CURVE_ARMS, MOST_DRAWN_CHECKS = 500, 200, 100, 6, 20


def shown_path(file: Path) -> str:
    return str(file).removeprefix(f"{Path.cwd()}{os.sep}")


def _finite(value: float) -> float | None:
    return value + 0.0 if math.isfinite(value) else None


def _spread_out(count: int, most: int) -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def _thinned(values: Array | None) -> list[float]:
    if values is None or not np.isfinite(values).all():
        return []
    kept = values if len(values) <= MOST_VALUES else np.sort(values)[_spread_out(len(values), MOST_VALUES)]
    return list(kept.tolist())


def _per_seed(total: Sum, data: Data) -> Array | None:
    """The values whose centre is being estimated, where there is one per seed."""
    terms = [(term, weight) for term, weight in total.terms if isinstance(term, Statistic)]
    kinds = {term.kind for term, _ in terms}
    if len(terms) < len(total.terms) or "std" in kinds or (kinds != {"mean"} and len(terms) != 1):
        return None
    weighted = [(data(term.series), weight) for term, weight in terms]
    groups = intervals.by_seeds(weighted)
    constant = groups.pop(None).values if None in groups else 0.0
    if len(groups) != 1 or (kinds != {"mean"} and len(weighted[0][0]) > 1):
        return None
    return next(iter(groups.values())).values + constant + total.constant


def _quantity(total: Sum, data: Data, alpha: float, with_values: bool = True) -> results.Quantity:
    found, values = estimate(total, data, alpha), _per_seed(total, data) if with_values else None
    return results.Quantity(
        label=total.text,
        estimate=found.value,
        low=_finite(found.low),
        high=_finite(found.high),
        constant=all(arms_of(read)[0].experiment.entry.deterministic for read in reads(total)),
        values=_thinned(values),
        sd=None if values is None else _finite(intervals.sd(values)),
    )


def _task_sides(check: Check) -> tuple[Sum, Sum]:
    match (check.left - check.right).terms:
        case ((Count(inner), _),):
            return inner.left, inner.right
        case ((Prob() as prob, _),):
            winner, loser = (alone(Statistic("mean", series)) for series in (prob.winner, prob.loser))
            return winner.named(prob.labels[0]), loser.named(prob.labels[1])
    return check.left, check.right


def _tasks(claim: Claim, check: Check, data: Data) -> Iterator[results.Task]:
    for task in _spread_out(len(claim.tasks), MOST_TASKS).tolist():
        with suppress(DataError):  # such as a ratio whose denominator is 0 in this one task
            left, right = (
                _quantity(side, one_task(data, task), 1 - claim.confidence, False)
                for side in _task_sides(check)
            )
            yield results.Task(label=claim.tasks[task], left=left, right=right)


def _is_effect(side: Sum) -> bool:
    arms = {read.arms for read in reads(side)}
    return len(arms) > 1 and len({weight > 0 for _, weight in side.terms}) > 1


def _check(
    claim: Claim, leaf: Leaf, finding: Finding, data: Data, alpha: float, drawn: bool
) -> results.Check:
    found = finding.estimate
    record = results.Check(
        text=leaf.text,
        kind=leaf.kind,
        op=leaf.op if isinstance(leaf, Check) else "<=",
        estimate=found.value + 0.0,
        low=_finite(found.low),
        high=_finite(found.high),
        threshold=finding.threshold + 0.0,
        holds=finding.holds,
        method=found.method,
        level=1 - alpha if is_inferred(leaf) and finding.runs else None,
        runs=finding.runs,
        note=finding.note,
    )
    if not isinstance(leaf, Check):
        return record
    paired = drawn and leaf.left.terms and leaf.right.terms
    return record.model_copy(
        update={
            "left": _quantity(leaf.left, data, 1 - claim.confidence, drawn),
            "right": _quantity(leaf.right, data, 1 - claim.confidence, drawn),
            "differences": _thinned(_per_seed(leaf.left - leaf.right, data)) if paired else [],
            "tasks": list(_tasks(claim, leaf, data)) if drawn else [],
            "interaction": _is_effect(leaf.left) and _is_effect(leaf.right),
        }
    )


def _among(arm: Arm, arms: list[Arm]) -> str:
    """An arm by what tells it from the others."""
    if any(other.experiment is not arm.experiment for other in arms):
        return str(arm)
    own = {
        name: value for name, value in arm.params.items() if any(a.params.get(name) != value for a in arms)
    }
    return ", ".join(f"{name}={show(value)}" for name, value in own.items()) or str(arm)


def _curves(claim: Claim, evidence: Evidence) -> Iterator[results.Curve]:
    arms = [arm for arm in claim.arms if not arm.repeat]
    for arm in arms if len(arms) <= MOST_CURVE_ARMS else ():
        frame, used = evidence.frame(arm), claim.outputs[arm]
        outputs = {} if arm.experiment.table else frame.outputs[0]
        context = [
            name for name, value in outputs.items() if isinstance(value, list) and name not in {*used, "step"}
        ]
        for name in [*sorted(used), *context[:4]]:
            with suppress(Ragged, DataError):
                curve = frame.output(name).x
                if name == "step" or curve.ndim < 2 or len(curve) < 2:
                    continue
                step = outputs.get("step")
                fits = isinstance(step, list) and len(step) == len(curve) and None not in step
                kept = _spread_out(len(curve), MOST_POINTS)
                kept = kept[np.isfinite(curve[kept].std(axis=1))]
                yield results.Curve(
                    metric=name,
                    arm=_among(arm, arms),
                    used=name in used,
                    step=np.array(step if fits else range(len(curve)), dtype=float)[kept].tolist(),
                    mean=curve[kept].mean(axis=1).tolist(),
                    sd=[intervals.sd(point) for point in curve[kept]],
                )


def _decisive(claim: Claim, findings: logic.Findings) -> Leaf:
    """Of the checks behind the status: the closest call if it passed, else the one furthest from its threshold."""

    def clearance(leaf: Leaf) -> float:
        found = findings[leaf].estimate
        return abs(found.value - findings[leaf].threshold) / ((found.high - found.low) or 1e-300)

    pick = min if logic.truth(claim.proposition, findings) is not False else max
    return pick(logic.reasons(claim.proposition, findings), key=clearance)


@np.errstate(all="ignore")
def claim_record(
    claim: Claim, verdict: Verdict, lookup: Lookup, arms: list[int], options: list[str]
) -> results.Claim:
    """`options` are those of the command line that a repeat of this claim needs too."""
    entry, file = claim.entry, shown_path(claim.file)
    evidence = Evidence(claim, verdict.look, lookup)
    sizes = {arm: len(evidence.frame(arm).places) for arm in claim.arms}
    counted = [n for arm, n in sizes.items() if not arm.experiment.entry.deterministic]
    sampled = [n for arm, n in sizes.items() if not arm.experiment.table and n > 1]
    record = results.Claim(
        id=claim.id,
        file=file,
        assertion=" ".join(entry.assertion.split()),
        **entry.model_dump(include={"says", "source", "note", "published", "tags", "expect"}),
        tolerance="" if entry.tolerance is None else str(entry.tolerance),
        confidence=claim.confidence,
        status=verdict.status,
        seeds=(max(sampled, default=0) or min(counted, default=1)) if verdict.look >= 0 else 0,
        looks=list(claim.looks) if sampled else [],
        stop=verdict.stop or "run-budget",
        reason=verdict.reason,
        tasks=len(claim.tasks),
        arms=arms,
        command=shlex.join(
            ["reprocheck", "verify", file, "--claim", claim.id, "--out", "reports/repeat", *options]
        ),
    )
    if not verdict.findings:
        return record
    first = Evidence(claim, 0, lookup) if verdict.look else evidence
    leaves, decisive = logic.shown(claim.proposition, verdict.findings), _decisive(claim, verdict.findings)
    data = {leaf: evidence if is_inferred(leaf) else first for leaf in leaves}
    drawn = {decisive, *(() if claim.sweeps else leaves[:MOST_DRAWN_CHECKS])}
    sweeps = [
        results.Sweep(
            shape=sweep.shape,
            metric=sweep.metric,
            parameter=sweep.parameter,
            points=[_quantity(point, evidence, 1 - claim.confidence) for point in sweep.points],
            named=list(sweep.named),
        )
        for sweep in claim.sweeps
    ]
    checks = [_check(claim, x, verdict.findings[x], data[x], verdict.alpha, x in drawn) for x in leaves]
    curves = list(_curves(claim, evidence))
    return record.model_copy(
        update={"checks": checks, "decisive": leaves.index(decisive), "sweeps": sweeps, "curves": curves}
    )
