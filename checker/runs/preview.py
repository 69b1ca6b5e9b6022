"""What `check` prints: each claim's checks, the runs needed and cached, and the files watched."""

import os
from collections.abc import Iterator, Sequence

from checker.base.errors import listing
from checker.base.text import counted
from checker.runs.cache import Cache
from checker.runs.inputs import FILES
from checker.runs.job import Input
from checker.runs.plan import Planner
from checker.stats.forms import Check, Leaf
from checker.study.model import Arm, Experiment, Study


def plan_lines(study: Study, cache: Cache) -> Iterator[str]:
    yield f"{study.file}: {study.title}"
    for claim in study.claims:
        runs = any(not arm.experiment.table for arm in claim.arms)
        yield f"  {claim.id}" + (f" ({_seeds(claim.looks)})" if runs else "")
        yield from (f"    {_describe(leaf)}" for leaf in claim.leaves)
    for experiment in study.experiments.values():
        if table := experiment.table:
            yield f"  {experiment.name}: {counted(len(table), 'row')} of {listing(table.names)}"
        else:
            yield from _runs(study, experiment, cache)


def _seeds(looks: Sequence[int]) -> str:
    most = counted(looks[-1], "seed")
    return most if len(looks) == 1 else f"{looks[0]} to {most}"


def _describe(leaf: Leaf) -> str:
    if not isinstance(leaf, Check):
        return leaf.text
    margin = f"{leaf.margin * 100:g}% of the right side" if leaf.relative else f"{leaf.margin:g}"
    if leaf.kind == "plausible":
        return f"{leaf.text}: distance beyond 2 sd <= {margin}"
    return f"{leaf.text}: difference {'within' if leaf.op == '==' else leaf.op} {margin}"


def _runs(study: Study, experiment: Experiment, cache: Cache) -> Iterator[str]:
    def needed(look: int) -> set[tuple[Arm, int]]:
        return {run for claim in study.claims for run in claim.needs(look) if run[0].experiment is experiment}

    planner, most, cached = Planner(cache.folder, read_only=True), needed(-1), 0
    changes: set[str] = set()
    fingerprints: set[str] = set()
    inputs: set[Input] = set()
    for arm, seed in most:
        job = planner.job(arm, seed)
        if not os.path.isdir(job.folder):  # Its `ref` is not checked out yet.
            break
        found, why = cache.find(job)
        changes.update(why)
        if not inputs:
            inputs.update(cache.inputs.declared(job))
        if found:
            cached += 1
            fingerprints.add(found.fingerprint)
    yield f"  {experiment.name}: {len(needed(0)):,} to {counted(len(most), 'run')} needed, {cached:,} cached"
    if changes:
        yield f"    out of date: {listing(sorted(changes), 10)}"
    inputs.update(item for fingerprint in fingerprints for item in cache.manifests[fingerprint].inputs)
    watched = sorted({item.name for item in inputs if item.kind in FILES})
    watched += sorted(f"${item.name}" for item in inputs if item.kind == "variable")
    if not cached:
        watched.append("whatever its runs read")
    yield f"    watches: {listing(watched, 50)}"
