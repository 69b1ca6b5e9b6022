"""What `check` prints: each claim's checks, the runs needed and cached, and the files watched."""

from collections.abc import Iterator

from checker.base.errors import listing
from checker.base.text import counted
from checker.runs.cache import Cache
from checker.runs.inputs import Manifest
from checker.runs.plan import Planner
from checker.stats.forms import Check, Leaf
from checker.study.model import Arm, Experiment, Study


def plan_lines(study: Study, cache: Cache) -> Iterator[str]:
    yield f"{study.file}: {study.title}"
    for claim in study.claims:
        runs = any(not arm.experiment.table for arm in claim.arms)
        yield f"  {claim.id}" + (f" (looks at {listing(claim.looks)} seeds)" if runs else "")
        yield from (f"    {_describe(leaf)}" for leaf in claim.leaves)
    for experiment in study.experiments.values():
        if table := experiment.table:
            yield f"  {experiment.name}: {counted(len(table), 'row')} of {listing(table.names)}"
        else:
            yield from _runs(study, experiment, cache)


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

    planner, most, cached = Planner(None), needed(-1), 0
    changes: set[str] = set()
    manifests: dict[str, Manifest] = {}
    for arm, seed in most:
        job = planner.job(arm, seed)
        found, why = cache.find(job)
        cached += bool(found)
        changes.update(why)
        declared_digest, declared = cache.inputs.declared(job)
        manifests[declared_digest] = declared
        if found:
            manifests[found.fingerprint] = cache.manifests[found.fingerprint]
    yield f"  {experiment.name}: {len(needed(0)):,} to {counted(len(most), 'run')} needed, {cached:,} cached"
    if changes:
        yield f"    out of date: {listing(sorted(changes), 10)}"
    names = (name.partition(":") for manifest in manifests.values() for name in manifest)
    files = sorted({path for kind, _, path in names if kind in ("file", "near", "arg", "module")})
    if experiment.kind == "python" and not cached:
        files.append("the modules and project files that its runs open")
    yield f"    watches: {listing(files, 50)}"
