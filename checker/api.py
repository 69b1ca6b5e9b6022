"""`verify`, from study files to written reports."""

import os
import secrets
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from checker import results
from checker.base.errors import UserError, listing
from checker.base.privacy import Scrubber
from checker.judge.record.arms import ArmIndex, run_record
from checker.judge.record.claims import claim_record, shown_path
from checker.judge.record.counts import never_reused, run_counts
from checker.judge.record.provenance import checkout, provenance
from checker.judge.record.studies import seed_options, selection_record, study_record
from checker.judge.sampling import Sampler, Trial
from checker.report.html import ahead
from checker.report.terminal import Terminal
from checker.report.write import check_out, write_reports
from checker.runs.cache import Cache
from checker.runs.local import LocalPool, Pool, usable_cores
from checker.runs.scheduler import RunKey, Scheduler
from checker.study.load import load_studies
from checker.study.model import Claim

StrPath = str | os.PathLike[str]

ATTEMPTS = 5  # at getting all the runs from one state of the project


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
    cluster: object = None,
    quiet: bool = False,
) -> results.Results:
    """Judge the claims in these study files and folders, as `reprocheck verify` does.

    `keyword` is the command's -k, `only` is its --claim, and `out=None` writes no report.
    `cluster` is a Dask scheduler's address or scheduler file, or a Dask client or cluster.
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
    if out is not None:
        check_out(Path(out))
    started = datetime.now(UTC)
    named = [Path(p) for item in paths for p in ([item] if isinstance(item, str | os.PathLike) else item)]
    ids = [only] if isinstance(only, str) else list(only)
    loaded = load_studies(named, keyword, first_seed, ids, max_seeds)
    studies, skipped, claims = loaded.studies, loaded.skipped, loaded.claims
    git = checkout(next(iter(studies[0].experiments.values())).project)
    entries = [experiment.entry for study in studies for experiment in study.experiments.values()]
    settings = [*(entry.env for entry in entries), *(entry.params for entry in entries)]
    scrubber = Scrubber([*settings, *(arm.params for claim in claims for arm in claim.arms)])
    options = seed_options(first_seed, max_seeds)
    visit = secrets.token_hex(8)
    executed: set[RunKey] = set()
    with Terminal(scrubber, quiet) as terminal:
        terminal.skipped(skipped)
        for attempts_left in reversed(range(ATTEMPTS)):
            store = Cache(Path(cache), visit=visit, fresh=fresh)
            open_pool = partial(_pool, jobs, cluster, store, terminal)
            scheduler = Scheduler(store, open_pool, terminal.rerun, max_runs)
            with closing(store):
                with closing(scheduler):
                    records, arms = _judge_all(
                        claims, scheduler, store, terminal, scrubber, options, executed
                    )
                edited = store.edited_meanwhile() if scheduler.workers else []
            if not edited:
                break
            if not attempts_left:
                raise UserError(
                    f"No verdict, because {listing(edited, 5)} keeps changing. "
                    "If that does not matter to the runs that read it, list it under `ignore`, "
                    "whose paths start at the study."
                )
            terminal.notice(f"{listing(edited, 5)} changed meanwhile, after runs had read it. Judging again.")
            max_runs = scheduler.budget
        if unkept := never_reused(claims, scheduler):
            terminal.notice(
                f"The runs of {listing(unkept, 5)} could not be observed, so a later verify will not reuse them. "
                "To allow that, list their data under `inputs`, or write `inputs: []` if they read none."
            )

    found = results.Results(
        runs=run_counts(records, scheduler, executed),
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
        write_reports(found, Path(out))
    terminal.summary(found, None if out is None else Path(out))
    return found


def _pool(jobs: int | None, cluster: object, store: Cache, terminal: Terminal) -> Pool:
    if cluster is None:
        return LocalPool(jobs or usable_cores(), store.inputs)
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
    executed: set[RunKey],
) -> tuple[dict[Claim, results.Claim], list[results.Arm]]:
    """Adds to `executed` the runs that were done for a claim."""
    is_timing = any(arm.experiment.entry.timed for claim in claims for arm in claim.arms)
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
            if not is_timing:
                ahead.prepare()  # We are waiting anyway.
        else:
            wanted, run = event
            executed.add(wanted.key)
            failure = run.outcome.error and run_record(wanted.arm, wanted.job.seed, run, run.outcome.log)
            terminal.ran(str(wanted.arm), failure or None)
    return records, [scrubber.record(arm) for arm in index.records()]
