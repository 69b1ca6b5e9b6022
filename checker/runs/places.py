"""Tells the user's files from those of libraries and of the system, and names them so that they can move."""

import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
HOME = os.path.realpath(os.path.expanduser("~"))

_SITE = re.compile(r"/(?:site|dist)-packages(?=/|$)")
_SYSTEM = re.compile(
    r"/(?:proc|sys|etc|s?bin|lib(?:x?32|64)?|var/(?:cache|run)|dev(?!/shm)|run(?!/media)|System|private/etc"
    r"|usr/(?:s?bin|lib\w*(?!.*/site-library/)|share|include|local/(?:cuda[^/]*|nvidia)))(?:/|$)"
)
# Python's own library, and what libraries compile or look up once and keep for speed.
_MACHINERY = re.compile(
    r"/lib(?:64)?/(?:python|pypy)3\.?\d+t?(?:\.zip)?(?:/|$)"
    r"|/(?:\.(?:cache|config)/(?:matplotlib|fontconfig)|\.nv|\.triton|torchinductor_[^/]*)(?:/|$)(?!matplotlibrc)"
)
_INSTALLER_FILES = re.compile(r"__editable__|_distutils_hack|_virtualenv|.*\.(?:pth|dist-info|egg-info)$")
_OURS = (f"{PACKAGE}/runs/", f"{PACKAGE}/base/")
_PREFIXES = {os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix)} - {"/", "/usr"}
_PYTHON = tuple(
    f"{prefix}/{part}" for prefix in _PREFIXES for part in ("bin/python", "lib/", "lib64/", "pyvenv.cfg")
)


class Library(NamedTuple):
    site: str  # the folder that it is installed in
    top: str  # its entry there, without a suffix; empty for the folder itself and the installer's records


@cache
def site_folders() -> tuple[str, ...]:
    """Where this Python's libraries are. `pip install --target` makes such a folder under any name."""
    folders = (entry for entry in sys.path if os.path.isabs(entry) and os.path.isdir(entry))
    return tuple(f for f in folders if _SITE.search(f) or any(Path(f).glob("*.dist-info")))


def library_at(path: str) -> Library | None:
    if found := _SITE.search(path):
        site = path[: found.end()]
    elif not (site := next((site for site in site_folders() if is_within(path, site)), "")):
        return None
    entry = path[len(site) + 1 :].removeprefix("__pycache__/").partition("/")[0]
    return Library(site, "" if _INSTALLER_FILES.match(entry) else entry.partition(".")[0])


def is_system(path: str, project: str) -> bool:
    """Whether it belongs to the operating system, to Python or to reprocheck itself."""
    if path.startswith(_PYTHON) or path.startswith(_OURS) or _MACHINERY.search(path):
        return True
    return bool(_SYSTEM.match(path)) and not is_within(path, project)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(f"{folder}/")


def name_of(path: str, project: str) -> str:
    """Relative to the project, or else to the home folder, so that both can move."""
    if is_within(path, project):
        return path[len(project) + 1 :] or "."
    return f"~{path[len(HOME) :]}" if HOME != "/" and is_within(path, HOME) else path


def path_of(name: str, project: str) -> str:
    return HOME + name[1:] if is_within(name, "~") else os.path.join(project, name)


def is_outside(name: str) -> bool:
    return name.startswith(("/", "~/"))
