"""`ref`: runs another git revision of the project, from a checkout in the cache."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from checker.base.errors import UserError, listing
from checker.base.project import git, repository_of
from checker.runs.ignored import without_ignored
from checker.runs.job import Input, Job, Seen
from checker.runs.places import is_within, library_at, name_of

# These were built from the working tree's source.
COMPILED = re.compile(r"(__pycache__|\.pyc|\.so|\.dylib)/?$")


class Revision:
    def __init__(self, project: Path, ref: str, cache: Path) -> None:
        if not (repository := repository_of(project)):
            raise UserError(f"`ref: {ref}` needs a git repository, and {project} is in none.")
        self._repository, self._cache = repository, cache
        self._tree = self._resolve(ref)
        self.folder = cache / "checkouts" / self._tree
        self._is_ready = False

    def _resolve(self, ref: str) -> str:
        # A CI checkout has the other branches only under the remote's name.
        for name in (ref, f"origin/{ref}"):
            if tree := git(self._repository, "rev-parse", "--verify", "--end-of-options", f"{name}^{{tree}}"):
                return tree.decode().strip()
        branch = ref.removeprefix("origin/")
        if re.search("[~^]", ref):
            fetch = ["--unshallow", "origin"]
        else:
            is_shallow = (
                git(self._repository, "rev-parse", "--is-shallow-repository") or b""
            ).strip() == b"true"
            fetch = ["--depth=1"] if is_shallow else []
            fetch += ["origin", f"{branch}:refs/remotes/origin/{branch}"]
        raise UserError(
            f"This clone has no revision '{ref}'. If it is spelt right, run: git fetch {shlex.join(fetch)}"
        )

    def job(self, job: Job) -> Job:
        """The same job in the checkout."""
        moved = {name: self._moved(getattr(job, name)) for name in ("folder", "cwd")}
        # Ahead of an editable install, which points at the working tree.
        own = [
            entry for entry in sys.path if is_within(entry, str(self._repository)) and not library_at(entry)
        ]
        inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        roots = [*inherited, *own, f"{job.project}/src", job.project]
        search = os.pathsep.join(dict.fromkeys(map(self._moved, roots)))
        return replace(
            job,
            project=str(self.folder),
            folder=moved["folder"],
            cwd=moved["cwd"],
            worktree=str(self._repository),
            variables={"PYTHONPATH": search},
        )

    def _moved(self, path: str) -> str:
        inside = is_within(path, str(self._repository))
        return str(self.folder / os.path.relpath(path, self._repository)) if inside else path

    def prepare(self, job: Job) -> None:
        """Make the checkout if there is none, and link to it what git ignores, such as data."""
        if not self._is_ready:
            try:
                if not self.folder.exists():
                    self._check_out()
                os.utime(self.folder)  # for `prune`
                self._link_ignored()
            except OSError as error:
                raise UserError(
                    f"Cannot check a revision out into {self.folder}: {error.strerror}."
                ) from error
            self._is_ready = True
        for folder in (job.folder, job.cwd):  # The study may be newer than the revision.
            Path(folder).mkdir(parents=True, exist_ok=True)

    def _check_out(self) -> None:
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.folder.parent, prefix=".") as draft:
            # With an index of its own, so that the repository is left as it is.
            for command in (
                ["read-tree", self._tree],
                ["checkout-index", "--all", f"--prefix={draft}/tree/"],
            ):
                if git(self._repository, *command, GIT_INDEX_FILE=f"{draft}/index") is None:
                    raise UserError(f"`git {command[0]}` could not check out {self._tree}. Is the disk full?")
            Path(draft, "tree").mkdir(exist_ok=True)
            with suppress(OSError):  # Another `verify` was quicker.
                Path(draft, "tree").rename(self.folder)

    def _link_ignored(self) -> None:
        options = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"]
        for name in os.fsdecode(git(self._repository, "ls-files", *options) or b"").split("\0"):
            source, link = self._repository / name, self.folder / name
            is_cache = source.is_relative_to(self._cache) or self._cache.is_relative_to(source)
            if not name or is_cache or COMPILED.search(name):
                continue
            if link.is_symlink() and link.readlink().is_absolute() and link.readlink() != source:
                link.unlink(missing_ok=True)  # The project has moved.
            if not os.path.lexists(link):
                link.parent.mkdir(parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    link.symlink_to(source)


def mixed_up(job: Job, seen: Seen) -> str:
    """An error if a run read files of a revision that is not its own, and else nothing."""
    logged = set(seen.read_by_git)  # Scripts ask git for the tree's status only to log it.
    trespass = _trespass(job, seen.read.keys() - logged) if job.worktree else ""
    return trespass or _borrowing(job, set(seen.borrowed) - logged, seen.links)


def _trespass(job: Job, read: Iterable[str]) -> str:
    """An error if a run of another revision read the working tree's own files, and else nothing."""
    outside = (path for path in read if is_within(path, job.worktree) and not is_within(path, job.project))
    names = {os.path.relpath(path, job.worktree) for path in outside}
    if not names:
        return ""
    listed = git(job.worktree, "ls-files", "-z", "--cached", "--others", "--exclude-standard") or b""
    if not (wrong := names.intersection(os.fsdecode(listed).split("\0"))):
        return ""
    return (
        f"it read {listing(sorted(wrong), 5)} from the working tree, and not from its `ref`. "
        "Name files by relative paths, or put the package's folder in `env` as a relative PYTHONPATH"
    )


def _borrowing(job: Job, borrowed: Iterable[str], links: Iterable[str]) -> str:
    """An error if a run took a project file that another revision made, which could hide what changed."""
    root = job.worktree or job.project
    # A project's data folder is often a link to another disk.
    folders = [root, *(os.path.realpath(link) for link in links if is_within(link, root))]
    own = (path for path in borrowed if any(is_within(path, folder) for folder in folders))
    inside = {Input("file", name_of(path, job.project)): path for path in own}
    if not (paths := without_ignored(job, inside).values()):
        return ""
    names = sorted(name_of(path, root) for path in paths)
    return (
        f"it read {listing(names, 5)}, which a run of another revision wrote. Write such files to {{dir}}. "
        "If every revision would write the same, as with a download, make them before you verify, "
        "or list them under `ignore`"
    )


def prune(cache: Path, cutoff: float) -> None:
    for folder in cache.glob(f"checkouts/{'[0-9a-f]' * 40}*"):
        if folder.stat().st_mtime <= cutoff:
            shutil.rmtree(folder, ignore_errors=True)
