"""Where and with what the results were made."""

import platform
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from checker import results
from checker.base.project import git
from checker.runs.cache import Cache, Finished

# A command's Python may hold hundreds of packages; these are the ones that readers look for.
NOTABLE = {"Python", "torch", "numpy", "scipy", "scikit-learn", "jax", "tensorflow", "transformers", "pandas"}


def _cpu() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.machine()


class Checkout(NamedTuple):
    commit: str | None
    dirty: bool | None  # whether tracked files differ from the commit; None if that is not known


def checkout(project: Path) -> Checkout:
    """The remote is never read: its URL may hold a token."""
    if not (commit := git(project, "rev-parse", "HEAD")):
        return Checkout(None, None)
    # `status` may start a repository's filters, so in another user's it is left to git's own safe.directory.
    changes = git(project, "status", "--porcelain", "--untracked-files=no", any_owner=False)
    return Checkout(commit.decode().strip(), None if changes is None else bool(changes))


def provenance(
    started: datetime,
    state: Checkout,
    runs: Iterable[Finished],
    cache: Cache,
    workers: int,
    cluster: bool,
) -> results.Provenance:
    versions = {"Python": platform.python_version()}
    versions |= {name: metadata.version(name) for name in ("reprocheck", "numpy", "scipy")}
    found = {(run.fingerprint, run.outcome.device) for run in runs}
    for fingerprint, _ in sorted(found):
        for item, version in cache.manifests[fingerprint].inputs.items() if fingerprint else ():
            if version and (
                item.kind in ("library", "version") or (item.kind == "package" and item.name in NOTABLE)
            ):
                versions[item.name] = version
    return results.Provenance(
        started=started.isoformat(timespec="seconds"),
        seconds=(datetime.now(UTC) - started).total_seconds(),
        versions=versions,
        platform=f"{platform.system()} {platform.machine()}",
        cpu=_cpu(),
        workers=workers,
        cluster=cluster,
        devices=sorted({device for _, device in found if device}),
        commit=state.commit,
        dirty=state.dirty,
    )
