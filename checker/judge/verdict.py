"""Judges one claim at one look. The verdict depends on the claim and its runs' values, and on nothing else."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from checker.base.errors import listing
from checker.base.numbers import number
from checker.judge.evidence import Evidence, Lookup, UnusableRuns
from checker.results import Status, Stop
from checker.stats import logic
from checker.stats.estimate import Finding, examine
from checker.stats.forms import Check, EveryRun, Leaf, is_inferred, reads
from checker.stats.intervals import Estimate
from checker.stats.perrun import DataError
from checker.study.model import Arm, Claim, Experiment, arms_of

HOPELESS = 25  # times the runs so far; a difference that needs more than this is best read as a tie


@dataclass(frozen=True)
class Verdict:
    status: Status
    stop: Stop | None  # None: more seeds may settle it
    look: int
    reason: str = ""
    findings: dict[Leaf, Finding] = field(default_factory=dict)
    alpha: float = 0.0  # each interval's share of the error budget
    blamed: list[tuple[Arm, int]] = field(default_factory=list)  # runs that returned an unusable value


def judge(claim: Claim, look: int, lookup: Lookup) -> Verdict:
    last = look == len(claim.looks) - 1
    alpha = (1 - claim.confidence) / len(claim.looks) / logic.intervals_needed(claim.leaves)
    evidence = Evidence(claim, look, lookup)
    first = Evidence(claim, 0, lookup) if look else evidence
    try:
        with np.errstate(all="ignore"):
            findings = {
                leaf: examine(leaf, evidence if is_inferred(leaf) else first, alpha, last)
                if isinstance(leaf, Check)
                else _every_run(leaf, first, claim.tasks)
                for leaf in claim.leaves
            }
    except DataError as error:
        blamed = error.runs if isinstance(error, UnusableRuns) else []
        return Verdict("error", "error", look, f"{error}.", blamed=blamed)

    ignoring = _ignoring_seed(claim, evidence)
    for leaf in filter(is_inferred, claim.leaves if ignoring else ()):
        if any(arms_of(read)[0].experiment in ignoring for read in reads(leaf)):
            found = replace(findings[leaf].estimate, low=-math.inf, high=math.inf)
            findings[leaf] = replace(findings[leaf], estimate=found, holds=None, note="the seed is ignored")
    holds = logic.truth(claim.proposition, findings)
    if holds is not None:
        stop: Stop = "settled" if len(claim.looks) > 1 else "fixed"
        return Verdict("pass" if holds else "fail", stop, look, "", findings, alpha)
    if ignoring and (last or any(ignoring.values())):
        reason = (
            f"{listing(e.name for e in ignoring)} gave identical outputs for every seed, so the seed is being "
            "ignored. Pass it to every source of randomness, or set `deterministic: true` if there is none."
        )
        return Verdict("inconclusive", "seed-ignored", look, reason, findings, alpha)
    if not last:
        return Verdict("inconclusive", None, look, "", findings, alpha)
    stop = "seed-budget" if len(claim.looks) > 1 else "fixed"
    return Verdict("inconclusive", stop, look, advice(claim, findings), findings, alpha)


def _every_run(leaf: EveryRun, evidence: Evidence, tasks: tuple[str, ...]) -> Finding:
    sample = evidence(leaf.condition)
    if any(((runs.values != 0) & (runs.values != 1)).any() for runs in sample):
        raise DataError(f"{leaf.text} needs a comparison or a true/false output, and this is another number")
    broken = [np.flatnonzero(runs.values == 0).tolist() for runs in sample]
    total, note = float(sum(map(len, broken))), ""
    if total:
        task = next(task for task, runs in enumerate(broken) if runs)
        frame = max(evidence.frames(leaf.condition, task).values(), key=lambda frame: len(frame.places))
        note = f"broken by {frame.name_runs(broken[task])}" + (f" of {tasks[task]}" if tasks else "")
    found = Estimate(total, total, total, method="every run")
    return Finding(found, 0.0, not total, sum(len(runs.values) for runs in sample), note)


def _ignoring_seed(claim: Claim, evidence: Evidence) -> dict[Experiment, bool]:
    """The experiments whose every arm repeats itself, and whether that is already beyond chance.

    A flag or a count can repeat for a few seeds by luck, so those get the rest of their seeds.
    """
    ignoring: dict[Experiment, bool] = {}
    varied = set()
    for arm, inferred in claim.arms.items():
        if inferred and not arm.experiment.table and not arm.experiment.entry.deterministic:
            first, *others = evidence.frame(arm).outputs
            if others and all(outputs == first for outputs in others):
                values = (x for v in first.values() for x in (v if isinstance(v, list) else [v]))
                ignoring[arm.experiment] = ignoring.get(arm.experiment) or any(x and x % 1 for x in values)
            else:
                varied.add(arm.experiment)
    return {experiment: sure for experiment, sure in ignoring.items() if experiment not in varied}


def advice(claim: Claim, findings: logic.Findings) -> str:
    """What would settle an open claim."""
    _, needed = logic.outlook(claim.proposition, findings)
    unsettled = [findings[leaf] for leaf in logic.reasons(claim.proposition, findings)]
    runs = max(finding.runs for finding in unsettled)
    if runs == 1:
        return "One run settles nothing. Give every arm several seeds; about 5 is a start."
    ends = [abs(end) for finding in unsettled for end in (finding.estimate.low, finding.estimate.high)]
    if needed > HOPELESS * runs and math.inf in ends:
        return f"{runs} seeds are too few to bound it. Try twice as many or more."
    if needed <= HOPELESS * runs:
        about = math.ceil(float(f"{needed:.2g}"))
        return f"About {max(about, runs + 1):,} seeds would settle it, if the estimate stays where it is."
    return (
        f"The estimate is too close to the threshold for even {HOPELESS * runs:,} seeds to settle it. "
        f"To claim a tie, write == with a tolerance of about {number(max(ends) * 1.1, 2)}."
    )
