"""What a verify ran, reused and saved."""

from checker import results
from checker.runs.scheduler import RunKey, Scheduler
from checker.study.model import Claim


def never_reused(claims: list[Claim], scheduler: Scheduler) -> list[str]:
    """The experiments that have an unobserved run and no `inputs`."""
    unobserved = {
        key.arm
        for key, run in scheduler.finished.items()
        if not run.outcome.observed and not run.outcome.error
    }
    names = set()
    for arm in {arm for claim in claims for arm in claim.arms if not arm.experiment.table}:
        entry = arm.experiment.entry
        if entry.inputs is None and not entry.timed and scheduler.arm_key(arm) in unobserved:
            names.add(arm.experiment.name)
    return sorted(names)


def run_counts(
    records: dict[Claim, results.Claim], scheduler: Scheduler, executed: set[RunKey]
) -> results.RunCounts:
    """A run that was made ahead counts only if a claim came to need it."""
    runs = {key: run for key, run in scheduler.finished.items() if run.cached or key in executed}
    budgets = {
        (scheduler.arm_key(arm), claim.seeds_for(arm, -1))
        for claim, record in records.items()
        for arm in claim.arms
        if record.stop in ("settled", "gave-up") and not arm.experiment.table
    }
    return results.RunCounts(
        executed=len(executed),
        cached=len(runs.keys() - executed),
        failed=sum(bool(run.outcome.error) for run in runs.values()),
        saved=len({RunKey(arm, seed) for arm, seeds in budgets for seed in seeds} - runs.keys()),
        seconds=sum(run.outcome.seconds for run in runs.values()),
    )
