"""A verdict as its record."""

import math
import os
import shlex
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from checker import results
from checker.base.numbers import percent
from checker.base.text import counted
from checker.judge.evidence import Evidence
from checker.judge.frames import Lookup
from checker.judge.record import curves
from checker.judge.record.quantities import Recorder, as_means
from checker.judge.verdict import Verdict
from checker.stats import logic, ranks
from checker.stats.designs import Design, Folds, Published, Seeds, SeedsByItems
from checker.stats.estimate import Finding
from checker.stats.forms import Leaf, Statistic, Sum, all_terms, is_inferred, reads
from checker.study.model import Claim, arms_of

MOST_DRAWN_CHECKS = 20


def shown_path(file: Path) -> str:
    return str(file).removeprefix(f"{Path.cwd()}{os.sep}")


def _decisive(claim: Claim, findings: logic.Findings) -> Leaf:
    """Of the checks behind the status: the closest call, unless it failed, and then the clearest one."""

    def clearance(leaf: Leaf) -> float:
        found = findings[leaf].estimate
        return abs(found.value - findings[leaf].threshold) / ((found.high - found.low) or 1e-300)

    pick = max if logic.truth(claim.proposition, findings) is False else min
    return pick(logic.reasons(claim.proposition, findings), key=clearance)


def _seeds(claim: Claim, verdict: Verdict) -> int:
    """The most that any arm was run with. For tables, the rows of the smallest arm."""
    if verdict.look < 0:
        return 0
    looks = verdict.look_by_arm(claim)
    run = [len(claim.seeds_for(arm, look)) for arm, look in looks.items() if arm.experiment.takes_seeds]
    tables = [(arm, arm.experiment.table) for arm in looks if not arm.experiment.entry.deterministic]
    return max(run, default=0) or min(
        (len(table.select(arm.params)) for arm, table in tables if table), default=1
    )


def _evidence(claim: Claim, designs: Iterable[Design]) -> str:
    """How much the decisive check rests on, such as "10 seeds" or "5 to 100 seeds on each of 26 tasks"."""
    by_noun: dict[str, list[Design]] = {}
    for design in sorted(designs, key=lambda design: (isinstance(design, Published), design.count)):
        by_noun.setdefault(design.noun, []).append(design)
    texts = []
    for smallest, *others in by_noun.values():
        largest = others[-1] if others else smallest
        varies = largest.count > smallest.count and not isinstance(largest, SeedsByItems)
        texts.append(f"{smallest.count:,} to {largest.describe()}" if varies else largest.describe())
    text = " and ".join(texts)
    return (
        f"{text} on each of {counted(len(claim.tasks), 'task')}"
        if text and claim.tasks and not claim.over
        else text
    )


def _caveat(claim: Claim, verdict: Verdict) -> str:
    """n seeds all miss an event of chance p with probability (1 - p) ** n."""
    draws = []
    for leaf in filter(is_inferred, logic.reasons(claim.proposition, verdict.findings)):
        if any(isinstance(term, Statistic) and term.kind == "mean" for term in all_terms(leaf)):
            draws += [
                d.draws() for d in verdict.findings[leaf].designs if not isinstance(d, Folds | Published)
            ]
    if verdict.status not in ("pass", "fail") or not draws:
        return ""
    count, noun = min(draws)
    one_in = round(1 / (1 - (1 - claim.confidence) ** (1 / count)))
    how_often = f"fewer than about 1 {noun} in {one_in:,}" if one_in > 1 else f"even most {noun}s"
    return (
        f"{counted(count, noun)} could have missed a failure, such as a collapse, that strikes {how_often}."
    )


def _why_wider(claim: Claim, finding: Finding) -> str:
    """Readers who see a 99% interval that only just clears its threshold suspect stopping at significance."""
    if finding.alpha is None or math.isclose(finding.alpha, 1 - claim.confidence):
        return ""
    cause = "a look after every seed" if len(claim.looks) > 1 else "the claim's several checks"
    return f"The interval's level allows for {cause}, so that the verdict keeps {percent(claim.confidence)} confidence."


def _definitions(claim: Claim) -> dict[str, str]:
    found = {}
    for read in dict.fromkeys(read for leaf in claim.leaves for read in reads(leaf)):
        experiment = arms_of(read)[0].experiment
        for name in experiment.ingredients(read.name):
            if name in claim.formulas[experiment.name]:
                found[name] = " ".join(claim.formulas[experiment.name][name].split())
    return found


@np.errstate(all="ignore")
def claim_record(
    claim: Claim, verdict: Verdict, lookup: Lookup, arms: list[int], options: list[str]
) -> results.Claim:
    """`options` are those of the command line that a repeat of this claim needs too."""
    entry, file = claim.entry, shown_path(claim.file)
    # The report goes to a folder of its own, so that one claim's does not replace that of them all.
    repeat = ["reprocheck", "verify", file, "--claim", claim.id, "--out", "reports/repeat", *options]
    record = results.Claim(
        id=claim.id,
        file=file,
        assertion=" ".join(entry.assertion.split()),
        **entry.model_dump(include={"says", "source", "note", "published", "tags", "expect"}),
        tolerance="" if entry.tolerance is None else str(entry.tolerance),
        confidence=claim.confidence,
        status=verdict.status,
        seeds=_seeds(claim, verdict),
        looks=list(claim.looks) if any(arm.experiment.takes_seeds for arm in claim.arms) else [],
        stop=verdict.stop or "run-budget",
        reason=verdict.reason,
        tasks=len(claim.tasks),
        given=dict(claim.values),
        definitions=_definitions(claim),
        cell=results.Cell(table=entry.id, **vars(claim.cell)) if claim.cell else None,
        arms=arms,
        command=shlex.join(repeat),
    )
    return record.model_copy(update=_findings(claim, verdict, lookup)) if verdict.findings else record


def _findings(claim: Claim, verdict: Verdict, lookup: Lookup) -> dict[str, Any]:
    """The fields that only a judged claim has. Each check is shown with the runs that settled it."""
    evidence_at = cache(lambda look: Evidence(claim, look, lookup))
    looks = verdict.look_by_arm(claim)

    def point(total: Sum) -> results.Quantity:
        look = min((looks[arm] for read in reads(total) for arm in arms_of(read)), default=0)
        return Recorder(claim, evidence_at(look)).quantity(as_means(total))

    leaves, decisive = logic.shown(claim.proposition, verdict.findings), _decisive(claim, verdict.findings)
    drawn = {decisive} if claim.sweeps else {decisive, *leaves[:MOST_DRAWN_CHECKS]}
    designs = verdict.findings[decisive].designs
    with_curves = list(filter(curves.has_curves, claim.arms))
    frames = {
        arm: evidence_at(looks[arm]).frame(arm) for arm in with_curves if len(with_curves) <= curves.MOST_ARMS
    }
    return {
        "checks": [
            Recorder(claim, evidence_at(verdict.found_at[leaf])).check(
                leaf, verdict.findings[leaf], leaf in drawn
            )
            for leaf in leaves
        ],
        "decisive": leaves.index(decisive),
        "unit": next((d.noun for d in designs if not isinstance(d, Seeds | Published)), "seed"),
        "evidence": _evidence(claim, designs),
        "caveat": f"{_why_wider(claim, verdict.findings[decisive])} {_caveat(claim, verdict)}".strip(),
        "sweeps": [
            results.Sweep(
                shape=sweep.shape,
                metric=sweep.metric,
                parameter=sweep.parameter,
                points=list(map(point, sweep.points)),
                sides=list(sweep.sides),
                named=list(sweep.named),
            )
            for sweep in claim.sweeps
        ],
        "rankings": [
            results.Ranking(
                metric=ranking.metric,
                parameter=ranking.parameter,
                points=list(map(point, ranking.points)),
                critical_difference=ranks.critical_difference(
                    len(ranking.points), len(claim.tasks), 1 - claim.confidence
                ),
            )
            for ranking in claim.rankings
        ],
        "curves": list(curves.curves(claim, frames)),
    }
