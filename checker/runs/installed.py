"""The state of a library that a run loaded: its version, and whatever was edited in place."""

import base64
import csv
import os
import re
from functools import cache
from importlib import metadata
from pathlib import Path

from checker.base.project import Digests, digest
from checker.runs import libraries
from checker.runs.places import site_folders

NEVER_LOADED = (".pyc", ".pyi", ".h", ".hpp", ".cuh", ".cmake")


class Installed:
    """A site of "" stands for this Python's own site folders, wherever they are."""

    def __init__(self, digests: Digests) -> None:
        self._digests = digests
        self._owners = cache(self._read_owners)

    def names(self, site: str, top: str) -> list[str]:
        """The packages that own a top-level module. One that has no owner goes by its own name."""
        return self._owners(site).get(top, [top])

    def _read_owners(self, site: str) -> dict[str, list[str]]:
        """As `metadata.packages_distributions`, which takes a second once torch is installed."""
        owners: dict[str, list[str]] = {}
        for record in (file for folder in folders(site) for file in Path(folder).glob("*-info")):
            listed = libraries.record(metadata.PathDistribution(record))
            for top in set(re.findall(r"\n(\w+)(?![\w-])", f"\n{listed}")):
                owners.setdefault(top, []).append(record.stem.partition("-")[0].replace("_", "-"))
        return owners

    def state(self, site: str, name: str) -> str | None:
        for package in metadata.distributions(name=name, path=list(folders(site))):
            version, edits = libraries.version(package), self._edits(package)
            return f"{version} (edited, {digest(edits)[:8]})" if edits else version
        patterns = [f"{name}.*", f"{name}/**/*.py", f"{name}/**/*.so"]
        for folder in folders(site):
            found = (file for pattern in patterns for file in Path(folder).glob(pattern))
            if contents := {str(file.relative_to(folder)): self._digests.of(file) for file in found}:
                return digest(contents)[:8]
        return None

    def _edits(self, package: metadata.Distribution) -> dict[str, str | None]:
        """The files that differ from the package's record. Only those touched after it was written are read."""
        folder, edits = str(package.locate_file("")), {}
        recorded = (
            os.stat(f"{getattr(package, '_path', folder)}/RECORD") if package.read_text("RECORD") else None
        )
        for row in csv.reader((package.read_text("RECORD") or "").splitlines()):
            if (
                not recorded
                or not row
                or row[0].endswith(NEVER_LOADED)
                or re.match(r"\.\./|[^/]*-info/", row[0])
            ):
                continue
            name, checksum = row[0], row[1] if len(row) > 1 else ""
            try:
                found = os.stat(f"{folder}/{name}")
            except OSError:
                continue
            # Copying an environment changes every ctime, and its binaries are too large to read for that.
            is_touched = found.st_mtime_ns > recorded.st_mtime_ns or (
                name.endswith(".py") and found.st_ctime_ns > recorded.st_ctime_ns
            )
            if is_touched or not checksum.startswith("sha256="):
                content = self._digests.of(f"{folder}/{name}")
                if content != base64.urlsafe_b64decode(checksum.partition("=")[2] + "==").hex()[:32]:
                    edits[name] = content
        return edits


def folders(site: str) -> tuple[str, ...]:
    return (site,) if site else site_folders()
