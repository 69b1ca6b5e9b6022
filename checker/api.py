"""`verify`, from study files to written reports."""

import os
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from checker import results
from checker.base.errors import UserError, listing
from checker.base.privacy import Scrubber
from checker.judge.record.arms import ArmIndex, run_record
from checker.judge.record.claims import claim_record, shown_path
from checker.judge.record.provenance import checkout, provenance
from checker.judge.record.studies import seed_options, selection_record, study_record
from checker.judge.sampling import Sampler, Trial
from checker.report.terminal import Terminal
from checker.runs.cache import Cache
from checker.runs.local import LocalPool, Pool, usable_cores
from checker.runs.scheduler import RunKey, Scheduler
from checker.study.load import load_studies
from checker.study.model import Claim

StrPath = str | os.PathLike[str]

ATTEMPTS = 3  # at getting all the runs from one state of the project


def verify(
    *paths: StrPath | Iterable[StrPath],
    out: StrPath | None = "reports",
    cache: StrPath = ".reprocheck",
    jobs: int | None = None,
    keyword: str | None = None,
    only: str | Iterable[str] = (),
    first_seed: int | None = None,
    max_seeds: int | None = None,
    max_runs: int | None = None,
    fresh: bool = False,
    cluster: str | None = None,
    quiet: bool = False,
) -> results.Results:
    """Judge the claims in these study files and folders, as `reprocheck verify` does.

    `keyword` is the command's -k, `only` is its --claim, and `out=None` writes no report.
    A bad study raises `UserError`.
    """
    counts = [
        ("jobs", jobs, 1),
        ("max_runs", max_runs, 0),
        ("first_seed", first_seed, 0),
        ("max_seeds", max_seeds, 1),
    ]
    for name, value, least in counts:
        if value is not None and (not isinstance(value, int) or value < least):
            raise UserError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    if out is not None and any(p.exists() and not p.is_dir() for p in (Path(out), *Path(out).parents)):
        raise UserError(f"Cannot write the report to {out}, which is a file. Name a folder with --out.")
    started = datetime.now(UTC)
    named = [Path(p) for item in paths for p in ([item] if isinstance(item, str | os.PathLike) else item)]
    ids = [only] if isinstance(only, str) else list(only)
    loaded = load_studies(named, keyword, first_seed, ids, max_seeds)
    studies, skipped, claims = loaded.studies, loaded.skipped, loaded.claims
    git = checkout(next(iter(studies[0].experiments.values())).project)
    scrubber = Scrubber(e.entry.env for study in studies for e in study.experiments.values())
    options = seed_options(first_seed, max_seeds)
    executed: set[RunKey] = set()
    with Terminal(scrubber, quiet) as terminal:
        terminal.skipped(skipped)
        for attempts_left in reversed(range(ATTEMPTS)):
            store = Cache(Path(cache))
            open_pool = partial(_pool, jobs, cluster, store, terminal)
            scheduler = Scheduler(store, open_pool, terminal.rerun, fresh, max_runs)
            with closing(store), closing(scheduler):
                records, arms = _judge_all(claims, scheduler, store, terminal, scrubber, options)
            ran = {key for key, run in scheduler.finished.items() if not run.cached}
            executed |= ran
            if not (edited := store.edited_meanwhile()):
                break
            if not attempts_left:
                raise UserError(
                    f"No verdict, because {listing(edited, 5)} keeps changing. Have runs write to another place."
                )
            terminal.notice(
                f"{listing(edited, 5)} changed meanwhile, so the runs may mix two versions. Judging again."
            )
            fresh, max_runs = False, max_runs and max_runs - len(ran)

    found = results.Results(
        runs=_counts(records, scheduler, executed),
        provenance=provenance(
            started, git, scheduler.finished.values(), store, scheduler.workers, cluster is not None
        ),
        studies=[scrubber.record(study_record(study)) for study in studies],
        claims=[records[claim] for claim in claims],
        arms=arms,
        skipped=[scrubber.text(shown_path(file)) for file in skipped],
        selection=scrubber.record(selection_record(loaded, keyword, ids)),
    )
    if out is not None:
        from checker.report.write import write_reports  # matplotlib is slow to import

        write_reports(found, Path(out))
    terminal.summary(found, None if out is None else Path(out))
    return found


def _pool(jobs: int | None, cluster: str | None, store: Cache, terminal: Terminal) -> Pool:
    if cluster is None:
        return LocalPool(jobs or usable_cores())
    if not find_spec("distributed"):
        raise UserError('--cluster needs Dask. In a clone of reprocheck, run: pip install ".[cluster]"')
    from checker.runs.cluster.pool import ClusterPool

    return ClusterPool(cluster, jobs, store.inputs, terminal.notice)


def _judge_all(
    claims: list[Claim],
    scheduler: Scheduler,
    store: Cache,
    terminal: Terminal,
    scrubber: Scrubber,
    options: list[str],
) -> tuple[dict[Claim, results.Claim], list[results.Arm]]:
    sampler, index = Sampler(scheduler), ArmIndex(claims, scheduler)
    records: dict[Claim, results.Claim] = {}
    for event in sampler.events(claims):
        if isinstance(event, Trial):
            for arm, seed in event.verdict.blamed:
                index.keep_log(arm, seed, store.forget(scheduler.finished[scheduler.key(arm, seed)]))
            arms = index.use(event.claim, event.verdict)
            record = claim_record(event.claim, event.verdict, sampler.outputs, arms, options)
            records[event.claim] = scrubber.record(record)
            terminal.verdict(records[event.claim])
        elif event is None:
            terminal.progress(len(claims) - len(records), *scheduler.outlook())
            import_module("checker.report.write")  # while we wait anyway
        else:
            wanted, run = event
            failure = run.outcome.error and run_record(wanted.arm, wanted.job.seed, run, run.outcome.log)
            terminal.ran(str(wanted.arm), failure or None)
    return records, [scrubber.record(arm) for arm in index.records()]


def _counts(
    records: dict[Claim, results.Claim], scheduler: Scheduler, executed: set[RunKey]
) -> results.RunCounts:
    runs = scheduler.finished.values()
    budgets = {
        (scheduler.key(arm, 0)[0], claim.seeds_for(arm, -1))
        for claim, record in records.items()
        for arm in claim.arms
        if record.stop == "settled" and not arm.experiment.table
    }
    return results.RunCounts(
        executed=len(executed),
        cached=len(scheduler.finished.keys() - executed),
        failed=sum(bool(run.outcome.error) for run in runs),
        saved=len({(arm, seed) for arm, seeds in budgets for seed in seeds} - scheduler.finished.keys()),
        seconds=sum(run.outcome.seconds for run in runs),
    )
