"""The loop: open claims ask for runs, runs come back, claims are judged."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from checker.base.errors import listing
from checker.base.outputs import Outputs
from checker.base.text import shorten
from checker.judge.frames import missing_output, name_seeds
from checker.judge.verdict import UNJUDGED, Verdict, judge
from checker.runs.cache import Finished
from checker.runs.plan import may_run_ahead
from checker.runs.scheduler import RunKey, Scheduler, Wanted
from checker.study.model import Arm, Claim

TICK = 0.5  # seconds between progress reports
HEADLINE, ORDINARY, AHEAD = range(3)  # priorities; the lowest starts first
MOST_CAUSES = 3


@dataclass(eq=False)
class Trial:
    """A claim on its way to a verdict."""

    claim: Claim
    verdict: Verdict = UNJUDGED
    needed: list[tuple[Arm, int]] = field(default_factory=list)  # the runs that the next look adds
    awaited: dict[RunKey, list[Arm]] = field(default_factory=dict)
    ahead: dict[RunKey, Arm] = field(default_factory=dict)  # asked for early, since a slot was free

    @property
    def look(self) -> int:
        return self.verdict.look


class Sampler:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._waiting: dict[RunKey, list[Trial]] = {}
        self._spare: dict[RunKey, tuple[Wanted, Finished]] = {}  # made ahead, and not needed so far
        self._ended: list[tuple[Wanted, Finished]] = []

    def run(self, arm: Arm, seed: int) -> Finished | None:
        return self._scheduler.finished.get(self._scheduler.key(arm, seed))

    def outputs(self, arm: Arm, seed: int) -> Outputs:
        return self._scheduler.finished[self._scheduler.key(arm, seed)].outcome.outputs

    def events(self, claims: list[Claim]) -> Iterator[Trial | tuple[Wanted, Finished] | None]:
        """Yields each needed run as it ends, each trial once it has its verdict, and None as time passes."""
        trials = dict.fromkeys(map(Trial, claims))  # the open ones
        for trial in list(trials):
            if self._advance(trial):
                del trials[trial]
                yield trial
        reported = time.monotonic()
        while trials and self._scheduler.busy:
            self._run_ahead(list(trials))
            if ended := self._scheduler.next_finished(TICK):
                final = self._receive(*ended)
                yield from self._ended
                self._ended.clear()
                for trial in final:
                    del trials[trial]
                    yield trial
            if time.monotonic() - reported >= TICK:
                reported = time.monotonic()
                yield None
        for trial in trials:
            reason = "The limit set by --max-runs was reached. Raise it, or verify again to go on."
            trial.verdict = self._failure(trial) or replace(trial.verdict, stop="run-budget", reason=reason)
            yield trial

    def _receive(self, wanted: Wanted, run: Finished) -> list[Trial]:
        """The trials that this run brings to their verdict."""
        self._spare[wanted.key] = wanted, run
        final = []
        for trial in self._waiting.pop(wanted.key, ()):
            if arms := trial.awaited.pop(wanted.key, None):
                self._use(wanted.key)
                lacking = any(self._lacks_output(trial, arm, wanted.job.seed, run) for arm in arms)
                if lacking or (not trial.awaited and (self._judge(trial) or self._advance(trial))):
                    final.append(trial)
        return final

    def _use(self, key: RunKey) -> None:
        if key in self._spare:
            self._ended.append(self._spare.pop(key))

    def _advance(self, trial: Trial) -> bool:
        """Judge every look whose runs are at hand, in order, whatever else is cached. True once it is final."""
        claim = trial.claim
        priority = HEADLINE if "headline" in claim.entry.tags else ORDINARY
        while True:
            trial.needed = claim.added_at(trial.look + 1, trial.verdict.arms_wanted(claim))
            at_hand = []
            for arm, seed in trial.needed:
                key = self._scheduler.key(arm, seed)
                if run := self._scheduler.request(arm, seed, priority):
                    at_hand.append((arm, seed, run))
                    self._use(key)
                else:
                    trial.awaited.setdefault(key, []).append(arm)
                    self._waiting.setdefault(key, []).append(trial)
            if any(self._lacks_output(trial, *found) for found in at_hand):
                return True
            if trial.awaited:
                return False
            if self._judge(trial):
                return True

    def _judge(self, trial: Trial) -> bool:
        trial.verdict = self._failure(trial) or judge(trial.claim, self.outputs, trial.verdict)
        self._release(trial, [] if trial.verdict.stop else trial.verdict.arms_wanted(trial.claim))
        return bool(trial.verdict.stop)

    def _release(self, trial: Trial, still_wanted: list[Arm]) -> None:
        for key, arm in list(trial.ahead.items()):
            if arm not in still_wanted:
                del trial.ahead[key]
                self._scheduler.withdraw(key)

    def _run_ahead(self, trials: list[Trial]) -> None:
        """Give idle slots the runs that open claims would ask for next."""
        if not self._scheduler.idle_slots():
            return
        for further in count(2):
            trials = [trial for trial in trials if trial.look + further < len(trial.claim.looks)]
            if not trials:
                return
            for trial in trials:
                arms = [
                    arm for arm in trial.verdict.arms_wanted(trial.claim) if may_run_ahead(arm.experiment)
                ]
                for arm, seed in trial.claim.added_at(trial.look + further, arms):
                    key = self._scheduler.key(arm, seed)
                    if key not in trial.ahead:
                        trial.ahead[key] = arm
                        self._scheduler.request(arm, seed, AHEAD)
                        if not self._scheduler.idle_slots():
                            return

    def _lacks_output(self, trial: Trial, arm: Arm, seed: int, run: Finished) -> bool:
        claim = trial.claim
        reason = None if run.outcome.error else missing_output(claim, arm, seed, run.outcome.outputs)
        if reason is None:
            return False
        # If another run has the metric, it is this run that is at fault, and not the study's spelling.
        others = {other: self.run(arm, other) for other in claim.seeds_for(arm, trial.look + 1)}
        at_fault = any(
            run and not missing_output(claim, arm, other, run.outcome.outputs)
            for other, run in others.items()
        )
        trial.verdict = Verdict(
            "error", "error", trial.look + 1, reason, blamed=[(arm, seed)] if at_fault else []
        )
        for key, arms in trial.awaited.items():
            for _ in arms:
                self._scheduler.withdraw(key)
        trial.awaited.clear()
        self._release(trial, [])
        return True

    def _failure(self, trial: Trial) -> Verdict | None:
        """A failed run is never dropped to judge on the rest. Errors that differ only in numbers are told once."""
        alike: dict[str, list[tuple[Arm, int, str]]] = {}
        for arm, seed in trial.needed:
            if (run := self.run(arm, seed)) and run.outcome.error:
                alike.setdefault(re.sub(r"[\d.]+", "", run.outcome.error), []).append(
                    (arm, seed, run.outcome.error)
                )
        if not alike:
            return None
        causes = [_cause(runs) for runs in alike.values()]
        if len(causes) > MOST_CAUSES:
            causes[MOST_CAUSES:] = ["Other runs failed in other ways."]
        return Verdict("error", "error", trial.look + 1, " ".join(causes))


def _cause(runs: list[tuple[Arm, int, str]]) -> str:
    first_arm, _, error = runs[0]
    seeds = [seed for arm, seed, _ in runs if arm == first_arm]
    text = f"{first_arm} failed for {name_seeds(seeds)}: {shorten(error, 300).rstrip('.')}."
    if others := dict.fromkeys(arm for arm, _, _ in runs if arm != first_arm):
        text += f" {listing(others, 3)} failed in the same way."
    return text
