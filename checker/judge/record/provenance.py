"""Where and with what the results were made."""

import platform
import re
import subprocess
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from checker import results
from checker.base.project import GIT
from checker.runs.cache import Cache, Finished

# A command's Python may hold hundreds of packages; these are the ones that readers look for.
NOTABLE = {"Python", "torch", "numpy", "scipy", "scikit-learn", "jax", "tensorflow", "transformers", "pandas"}


def _git(project: Path, *arguments: str) -> str | None:
    try:
        return subprocess.run([*GIT, *arguments], cwd=project, capture_output=True, check=True).stdout.decode(
            errors="replace"
        )
    except (OSError, subprocess.CalledProcessError):
        return None


def _cpu() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.machine()


def checkout(project: Path) -> tuple[str | None, bool | None]:
    """The commit and whether tracked files differ from it. The remote is never read: its URL may hold a token."""
    commit = _git(project, "rev-parse", "HEAD")
    changes = commit and _git(project, "status", "--porcelain", "--untracked-files=no")
    return commit and commit.strip(), None if changes is None else bool(changes)


def provenance(
    started: datetime,
    git: tuple[str | None, bool | None],
    runs: Iterable[Finished],
    cache: Cache,
    workers: int,
    cluster: bool,
) -> results.Provenance:
    versions = {"Python": platform.python_version()}
    versions |= {name: metadata.version(name) for name in ("reprocheck", "numpy", "scipy")}
    found = {(run.fingerprint, run.outcome.device) for run in runs}
    for fingerprint, _ in sorted(found):
        for name, version in cache.manifests.get(fingerprint, {}).items():
            kind, _, library = name.partition(":")
            if version and (kind == "lib" or (kind == "package" and library in NOTABLE)):
                versions[library] = version
    return results.Provenance(
        started=started.isoformat(timespec="seconds"),
        seconds=(datetime.now(UTC) - started).total_seconds(),
        versions=versions,
        platform=f"{platform.system()} {platform.machine()}",
        cpu=_cpu(),
        workers=workers,
        cluster=cluster,
        devices=sorted({device for _, device in found if device}),
        commit=git[0],
        dirty=git[1],
    )
