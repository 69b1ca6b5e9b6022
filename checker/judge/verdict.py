"""Judges a claim, look by look. A verdict depends on the claim and its runs up to that look, and on nothing else."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import cast

import numpy as np

from checker.judge.advice import advice, is_lone, is_runnable
from checker.judge.evidence import Evidence
from checker.judge.frames import Lookup, RunFrame, UnusableRuns
from checker.judge.sameness import Sameness, ignored_parameter, ignored_seeds
from checker.results import Status, Stop
from checker.stats import forecast, logic
from checker.stats.estimate import Finding, examine, leans_true, unsettled
from checker.stats.forms import Check, EveryRun, Leaf, is_inferred
from checker.stats.logic import EachWay
from checker.stats.perrun import DataError
from checker.stats.samples import Estimate
from checker.stats.schedule import HOPELESS, Schedule
from checker.study.model import Arm, Claim


@dataclass(frozen=True)
class Verdict:
    status: Status
    stop: Stop | None  # None: more seeds may settle it
    look: int
    reason: str = ""
    findings: dict[Leaf, Finding] = field(default_factory=dict)
    found_at: dict[Leaf, int] = field(default_factory=dict)  # the look of each finding; a settled one is kept
    blamed: list[tuple[Arm, int]] = field(default_factory=list)  # runs that returned an unusable value

    def arms_wanted(self, claim: Claim) -> list[Arm]:
        """The arms that the next look needs: at first all, and then those of the checks that are still open."""
        if not self.findings:
            return list(claim.arms)
        still_open = logic.reasons(claim.proposition, self.findings)
        return list(dict.fromkeys(arm for leaf in still_open for arm in claim.arms_by_leaf[leaf]))

    def look_by_arm(self, claim: Claim) -> dict[Arm, int]:
        """The last look at which each arm was needed."""
        if not self.findings:
            return dict.fromkeys(claim.arms, max(self.look, 0))
        looks: dict[Arm, int] = {}
        for leaf, look in self.found_at.items():
            for arm in claim.arms_by_leaf[leaf]:
                looks[arm] = max(looks.get(arm, 0), look)
        return looks


UNJUDGED = Verdict("inconclusive", None, look=-1)
ONE_LOOK = Schedule(1, 1)


def judge(claim: Claim, lookup: Lookup, before: Verdict = UNJUDGED) -> Verdict:
    """The verdict at the look after `before`, which needs that look's runs of `before.arms_wanted`."""
    try:
        with np.errstate(all="ignore"):
            return _Look(claim, lookup, before).verdict()
    except DataError as error:
        blamed = error.runs if isinstance(error, UnusableRuns) else []
        return Verdict("error", "error", before.look + 1, f"{error}.", blamed=blamed)


class _Look:
    def __init__(self, claim: Claim, lookup: Lookup, before: Verdict) -> None:
        self._claim, self._before, self._look = claim, before, before.look + 1
        self._last = claim.schedule.is_last(self._look)
        self._evidence_at = cache(lambda look: Evidence(claim, look, lookup))
        self._evidence = self._evidence_at(self._look)

    def verdict(self) -> Verdict:
        claim, before = self._claim, self._before
        wanted = set(before.arms_wanted(claim))
        due = [
            leaf
            for leaf in claim.leaves
            if (leaf not in before.findings or before.findings[leaf].holds is None)
            and wanted.issuperset(claim.arms_by_leaf[leaf])
        ]
        findings = before.findings | {leaf: self._finding(leaf) for leaf in due}
        verdict = Verdict(
            "inconclusive", None, self._look, "", findings, before.found_at | dict.fromkeys(due, self._look)
        )
        sameness = self._sameness(verdict, [leaf for leaf in due if is_inferred(leaf)])
        for leaf, same in sameness.items():
            findings[leaf] = unsettled(findings[leaf], same.note)

        fixed = len(claim.looks) == 1
        holds = logic.truth(claim.proposition, findings)
        if holds is not None:
            return replace(
                verdict, status="pass" if holds else "fail", stop="settled" if not fixed else "fixed"
            )
        still_open = logic.reasons(claim.proposition, findings)
        stuck = [sameness[leaf] for leaf in still_open if leaf in sameness]
        if stuck and (self._last or (len(stuck) == len(still_open) and any(same.sure for same in stuck))):
            return replace(verdict, stop=stuck[0].stop, reason=stuck[0].reason)
        if self._last:
            reason = advice(claim, findings, self._evidence)
            return replace(verdict, stop="fixed" if fixed else "seed-budget", reason=reason)
        chances = logic.chances(claim.proposition, findings, lambda leaf: self._chances(leaf, findings[leaf]))
        if chances.true + chances.false >= HOPELESS:
            return verdict
        if stuck:
            return replace(verdict, stop=stuck[0].stop, reason=stuck[0].reason)
        return replace(verdict, stop="gave-up", reason=self._why_given_up(findings, still_open))

    def _why_given_up(self, findings: logic.Findings, still_open: list[Leaf]) -> str:
        next_step = advice(self._claim, findings, self._evidence)
        if any(is_lone(design) for leaf in still_open for design in findings[leaf].designs):
            return next_step  # no number of seeds is the way on
        used, most = self._claim.looks[self._look], self._claim.schedule.most
        return (
            f"It gave up after {used:,} of {most:,} seeds, because the rest had less than a {HOPELESS:.0%} chance "
            f"of settling it. To run them anyway, set `seeds: {most}`. {next_step}"
        )

    def _finding(self, leaf: Leaf) -> Finding:
        if isinstance(leaf, EveryRun):
            return _every_run(leaf, self._evidence, self._claim.tasks)
        budget = self._claim.budgets[leaf]
        # A check that no further seed can change is looked at once, and pays for one look.
        schedule = self._claim.schedule if self._claim.can_grow(leaf) else ONE_LOOK
        finding = examine(leaf, self._evidence, schedule.alpha(budget.true))
        if budget.false != budget.true and not leans_true(leaf, finding):
            finding = examine(leaf, self._evidence, schedule.alpha(budget.false))
        if finding.waits and not self._last and self._claim.can_grow(leaf):
            return replace(finding, holds=None)
        return finding

    def _sameness(self, verdict: Verdict, leaves: list[Leaf]) -> dict[Leaf, Sameness]:
        claim, looks = self._claim, verdict.look_by_arm(self._claim)
        seeded = (arm for arm, inferred in claim.arms.items() if inferred and arm.experiment.takes_seeds)
        ignoring = ignored_seeds(
            claim, (cast("RunFrame", self._evidence_at(looks[arm]).frame(arm)) for arm in seeded)
        )
        found = {}
        for leaf in leaves:
            names = (arm.experiment.name for arm in claim.arms_by_leaf[leaf])
            same = next((ignoring[name] for name in names if name in ignoring), None)
            same = same or ignored_parameter(
                claim, leaf, lambda arm: cast("RunFrame", self._evidence.frame(arm))
            )
            if same:
                found[leaf] = same
        return found

    def _chances(self, leaf: Leaf, finding: Finding) -> EachWay:
        assert isinstance(leaf, Check)  # the other leaves are never open
        if not self._claim.can_grow(leaf) or any(map(is_lone, finding.designs)):
            return EachWay(0.0, 0.0)
        growth = self._claim.schedule.growth(self._look)
        later = forecast.grown(self._evidence, growth, is_runnable)
        return forecast.chance_to_settle(leaf, finding, later)


def _every_run(leaf: EveryRun, evidence: Evidence, tasks: tuple[str, ...]) -> Finding:
    sample = evidence.by_task(leaf.condition)
    if any(((runs.values != 0) & (runs.values != 1)).any() for runs in sample):
        raise DataError(f"{leaf.text} needs a comparison or a true/false output, and this is another number")
    broken = [np.flatnonzero(runs.values == 0).tolist() for runs in sample]
    total, note = float(sum(map(len, broken))), ""
    if total:
        task = next(task for task, places in enumerate(broken) if places)
        frame = max(evidence.frames(leaf.condition, task).values(), key=len)
        note = f"broken by {frame.name(broken[task])}" + (f" of {tasks[task]}" if tasks else "")
    found = Estimate(total, total, total, method="every run")
    return Finding(found, 0.0, not total, runs=sum(len(runs.values) for runs in sample), note=note)
