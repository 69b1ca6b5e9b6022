"""Versions of installed packages. Run as a script, it lists those of the Python that runs it.

That may be any Python 3.8 or later, without reprocheck, so this file stands alone.
"""

from __future__ import annotations

import hashlib
import json
import os
import platform
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlparse


def version(package: metadata.Distribution) -> str:
    """A package from a path or from git can change under one version, so its files count too."""
    if package.read_text("direct_url.json") is None:
        return package.version
    # Scripts and the install's own records differ from one environment to the next.
    own = re.findall(r"(?m)^(?!\.\./|[^/\n]*\.dist-info/|[^\n]*\.pth,).*,sha256=[^,]*", record(package))
    return f"{package.version} ({hashlib.sha256(str(sorted(own)).encode()).hexdigest()[:8]})"


def record(package: metadata.Distribution) -> str:
    return package.read_text("RECORD") or package.read_text("top_level.txt") or ""


def installed(name: str) -> str | None:
    if name == "Python":
        return platform.python_version()
    try:
        return version(metadata.distribution(name))
    except metadata.PackageNotFoundError:
        return None


def survey() -> tuple[dict[str, str], list[str]]:
    """Every package's version, and the folders of source that can change in place."""
    versions, editable = {"Python": platform.python_version()}, []
    for package in metadata.distributions():
        name = package.metadata["Name"]
        if name and name not in versions:
            versions[name] = version(package)
            origin = json.loads(package.read_text("direct_url.json") or "{}")
            if origin.get("dir_info", {}).get("editable") and name != "reprocheck":
                editable.append(str(Path(unquote(urlparse(origin["url"]).path))))
    folders = [Path(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    editable += [str(folder.resolve()) for folder in folders if not any(folder.glob("*.dist-info"))]
    return versions, editable


if __name__ == "__main__":
    print(json.dumps(survey()))
