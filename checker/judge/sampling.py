"""The loop: open claims ask for runs, runs come back, claims are judged."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from checker.base.errors import listing
from checker.base.outputs import Outputs
from checker.judge.evidence import missing_output
from checker.judge.verdict import Verdict, judge
from checker.runs.cache import Finished
from checker.runs.scheduler import RunKey, Scheduler, Wanted
from checker.study.model import Arm, Claim

TICK = 0.5  # seconds between progress reports
UNJUDGED = Verdict("inconclusive", None, look=-1)


@dataclass(eq=False)
class Trial:
    """A claim on its way to a verdict."""

    claim: Claim
    look: int = 0
    awaited: dict[RunKey, list[Arm]] = field(default_factory=dict)
    verdict: Verdict = UNJUDGED


class Sampler:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._waiting: dict[RunKey, list[Trial]] = {}

    def run(self, arm: Arm, seed: int) -> Finished | None:
        return self._scheduler.finished.get(self._scheduler.key(arm, seed))

    def outputs(self, arm: Arm, seed: int) -> Outputs:
        return self._scheduler.finished[self._scheduler.key(arm, seed)].outcome.outputs

    def events(self, claims: list[Claim]) -> Iterator[Trial | tuple[Wanted, Finished] | None]:
        """Yields each run as it ends, each trial once it has its verdict, and None as time passes."""
        trials = dict.fromkeys(map(Trial, claims))  # the open ones
        for trial in list(trials):
            if self._advance(trial):
                del trials[trial]
                yield trial
        reported = time.monotonic()
        while trials and self._scheduler.busy:
            if ended := self._scheduler.next_finished(TICK):
                yield ended
                wanted, run = ended
                for trial in self._waiting.pop(wanted.key, ()):
                    if wanted.key in trial.awaited and self._receive(trial, wanted.key, run):
                        del trials[trial]
                        yield trial
            if time.monotonic() - reported >= TICK:
                reported = time.monotonic()
                yield None
        for trial in trials:
            reason = "The limit set by --max-runs was reached. Raise it, or verify again to go on."
            trial.verdict = self._failure(trial) or replace(trial.verdict, stop="run-budget", reason=reason)
            yield trial

    def _receive(self, trial: Trial, key: RunKey, run: Finished) -> bool:
        if any(self._lacks_output(trial, arm, key[1], run) for arm in trial.awaited.pop(key)):
            return True
        return not trial.awaited and self._advance(trial)

    def _advance(self, trial: Trial) -> bool:
        """Judge every look whose runs are at hand, in order, whatever else is cached. True once it is final."""
        while True:
            at_hand = []
            for arm, seed in trial.claim.needs(trial.look):
                if run := self._scheduler.request(arm, seed):
                    at_hand.append((arm, seed, run))
                else:
                    key = self._scheduler.key(arm, seed)
                    trial.awaited.setdefault(key, []).append(arm)
                    self._waiting.setdefault(key, []).append(trial)
            if any(self._lacks_output(trial, *found) for found in at_hand):
                return True
            if trial.awaited:
                return False
            trial.verdict = self._failure(trial) or judge(trial.claim, trial.look, self.outputs)
            if trial.verdict.stop:
                return True
            trial.look += 1

    def _lacks_output(self, trial: Trial, arm: Arm, seed: int, run: Finished) -> bool:
        reason = not run.outcome.error and missing_output(trial.claim, arm, seed, run.outcome.outputs)
        if reason:
            # If another run has the metric, it is this run that is at fault, and not the study's spelling.
            others = ((a, s, self.run(a, s)) for a, s in trial.claim.needs(trial.look) if a == arm)
            at_fault = any(
                r and not missing_output(trial.claim, a, s, r.outcome.outputs) for a, s, r in others
            )
            trial.verdict = Verdict("error", "error", trial.look, reason, blamed=[(arm, seed)] * at_fault)
            for key, arms in trial.awaited.items():
                for _ in arms:
                    self._scheduler.withdraw(key)
            trial.awaited.clear()
        return bool(reason)

    def _failure(self, trial: Trial) -> Verdict | None:
        """A failed run is never dropped to judge on the rest."""
        failed: dict[tuple[Arm, str], list[int]] = {}
        for arm, seed in trial.claim.needs(trial.look):
            if (run := self.run(arm, seed)) and run.outcome.error:
                failed.setdefault((arm, run.outcome.error), []).append(seed)
        if not failed:
            return None
        causes = [
            f"{arm} failed for seed{'s' * (len(seeds) > 1)} {listing(seeds, 10)}: {error[:300].rstrip('.')}."
            for (arm, error), seeds in failed.items()
        ]
        more = f" There are {len(causes) - 10} more such failures." if len(causes) > 10 else ""
        return Verdict("error", "error", trial.look, " ".join(causes[:10]) + more)
