"""Turns the system calls of one run's processes into a record of what it read, listed and wrote."""

import os
import stat
import sys
from contextlib import suppress

from checker.base.project import Digests, digest, drop_stale_bytecode, kind_of, names_in
from checker.runs.job import Job, Seen
from checker.runs.places import is_system, is_within, library_at
from checker.runs.process.files import Files
from checker.runs.process.searches import Searches
from checker.runs.process.seccomp import Event
from checker.runs.process.writers import Writers, revision_of

# These have their work done by a process that is not their descendant, or on another machine.
DELEGATORS = {
    "docker",
    "docker-compose",
    "podman",
    "nerdctl",
    "kubectl",
    "srun",
    "sbatch",
    "qsub",
    "bsub",
    "ssh",
}
MOST_LINKS = 40  # on the way to one file, as in Linux


class Observer:
    def __init__(self, job: Job, scratch: str, writers: Writers, digests: Digests, missed: set[str]) -> None:
        """`missed` has the paths that libraries looked for in vain when they were loaded ahead."""
        self._job, self._scratch = job, scratch
        self._seen = Seen(observed=True, looked=dict.fromkeys(missed))
        self._files, self._searches = Files(writers, digests, revision_of(job)), Searches()
        self._libraries: dict[str, set[str]] = {}
        self._known: tuple[str, ...] = ()  # the folders of those libraries
        self._measured: set[str] = set()  # the files whose size and times it was told
        self._is_git: dict[int, bool] = {}  # by thread
        self._read_by_git: set[str] = set()  # and by nothing else
        self._listings: dict[str, list[str]] = {}
        self._made: set[str] = set()  # the folders and links that it created
        self._forestalled: list[str] = []  # those that another run had just created
        self._altered: set[str] = set()  # the folders in which it created or removed something
        self._real_folders: dict[str, str] = {"": ""}
        self._watched_looks: dict[str, str | None] = {}  # what `_watched` said of each path that it looked at

    def handle(self, event: Event) -> None:
        # Most calls are an import's, inside a library that is known already.
        if event.path.startswith(self._known) and "/../" not in event.path and not event.to_path:
            self._searches.other_call(event.thread)
            return
        if event.action == "look":
            self._handle_look(event)
            return
        if event.action == "escape":
            self._seen.observed = False
            return
        if event.action == "execute" and os.path.isfile(event.path):
            self._seen.programs.append(event.path)
            self._is_git.clear()
            if os.path.basename(event.path) in DELEGATORS:
                self._seen.observed = False
        # These calls act on a link itself, and the rest on what it points to.
        follow = event.action not in ("make", "remove", "rename")
        path = self._watched(event.path, event.action, follow)
        if event.action == "open" and path and event.flags & os.O_DIRECTORY:
            self._searches.open_folder(event.thread, path)
        elif event.action != "list":
            self._searches.other_call(event.thread, event.path)
        if event.to_path:
            self._move(path, self._watched(event.to_path, event.action, follow=False), event.action)
        elif path:
            self._record(event, path)

    def _handle_look(self, event: Event) -> None:
        """`realpath` looks at the same few folders thousands of times, so a repeat must be quick."""
        if event.path not in self._watched_looks:
            self._watched_looks[event.path] = self._watched(event.path, "look", follow=True)
        path = self._watched_looks[event.path]
        if event.is_stat:
            self._searches.look(event.thread, path or event.path)
        else:  # Python's search for modules makes no other kind of look.
            self._searches.other_call(event.thread, event.path)
        if path:
            self._look(path)
            if self._seen.looked.get(path) == "file" and not self._runs_git(event.thread):
                self._measured.add(path)

    def _forget_links(self) -> None:
        """The run has changed a name, so paths may lead elsewhere now."""
        self._real_folders, self._watched_looks = {"": ""}, {}

    def _record(self, event: Event, path: str) -> None:
        match event.action:
            case "execute":
                self._read(path)
            case "open":
                is_only_gits = path in self._read_by_git or path not in self._files.touched
                self._open(path, event.flags)
                if is_only_gits and self._runs_git(event.thread):
                    self._read_by_git.add(path)
            case "create" | "change":
                self._write(path, replacing=event.action == "create")
            case "touch":
                self._files.set_times(path)
            case "list":
                if path not in self._listings and not self._searches.is_searching(event.thread, path):
                    self._listings[path] = names_in(path) or []
            case "make":
                self._seen.looked.pop(path, None)
                if not os.path.lexists(path):
                    self._made.add(path)
                    self._files.write(path, replacing=True)
                    self._altered.add(os.path.dirname(path))
                elif self._files.is_anothers(path):
                    self._forestalled.append(path)
                self._forget_links()
            case "remove":
                self._seen.looked.pop(path, None)
                self._write(path, replacing=True)
                self._forget_links()

    def _watched(self, given: str, action: str, follow: bool) -> str | None:
        """The real path, if it is one of the user's."""
        if not given.startswith("/"):  # It is a pipe or a socket.
            return None
        if "/../" not in given and not self._is_users(given, action):
            return None
        path = self._resolve(given, follow)
        if path != given and not self._is_users(path, action):
            return None
        if "/__pycache__" not in path:
            return path
        folder, _, compiled = path.rpartition("/__pycache__/")
        if action != "open" or not compiled.endswith(".pyc"):
            return None
        source = f"{folder}/{compiled.partition('.')[0]}.py"
        drop_stale_bytecode(source, path)
        self._read(self._resolve(source, follow=True))
        return None

    def _is_users(self, path: str, action: str) -> bool:
        if library := library_at(path):
            tops = self._libraries.setdefault(library.site, set())
            if action == "open" and library.top and library.top not in tops and os.path.isfile(path):
                tops.add(library.top)
                self._known = (f"{library.site}/{library.top}/", *self._known)
            return False
        job = self._job
        if job.cache and is_within(path, job.cache) and not (job.worktree and is_within(path, job.project)):
            return False
        return not is_within(path, self._scratch) and not is_system(path, job.project)

    def _resolve(self, given: str, follow: bool, links: int = 0) -> str:
        """As `os.path.realpath`, but it notes the links on the way: to point one elsewhere is an edit."""
        above, _, name = given.rpartition("/")
        if above not in self._real_folders:
            self._real_folders[above] = self._resolve(above, True, links).rstrip("/")
        folder = self._real_folders[above]
        if name in ("", ".", ".."):
            return (folder.rpartition("/")[0] if name == ".." else folder) or "/"
        path = f"{folder}/{name}"
        if not follow or links > MOST_LINKS or path.startswith("/proc/") or not os.path.islink(path):
            return path
        with suppress(OSError):
            target = os.readlink(path)
            if not self._is_own(path) and self._is_users(path, "look"):
                self._seen.links.setdefault(path, target)
            return self._resolve(os.path.join(folder or "/", target), True, links + 1)
        return path

    def _is_own(self, path: str) -> bool:
        file = self._files.touched.get(path)
        return path in self._made or (file is not None and file.is_written)

    def _look(self, path: str) -> None:
        if path in self._seen.looked:
            return
        if self._is_own(path):
            self._files.look_again(path)
        else:
            self._seen.looked[path] = kind_of(path)

    def _runs_git(self, thread: int) -> bool:
        """To say whether the tree is clean, git looks at every file. Scripts only log its answer."""
        if thread not in self._is_git:
            self._is_git[thread] = False
            with suppress(OSError), open(f"/proc/{thread}/comm", "rb") as name:
                self._is_git[thread] = name.read() == b"git\n"
        return self._is_git[thread]

    def _read(self, path: str) -> None:
        self._read_by_git.discard(path)
        if os.path.isfile(path):
            self._files.read(path)
        else:
            self._look(path)

    def _open(self, path: str, flags: int) -> None:
        access = flags & os.O_ACCMODE
        if flags & (os.O_DIRECTORY | os.O_PATH):
            self._look(path)
        elif access == os.O_RDONLY and not flags & os.O_CREAT:
            self._read(path)
        elif flags & (os.O_TRUNC | os.O_EXCL):
            self._write(path, replacing=True)
        else:
            if access != os.O_WRONLY:
                self._read(path)
            if flags & os.O_CREAT or os.path.exists(path):
                self._write(path, replacing=False)

    def _write(self, path: str, replacing: bool) -> None:
        with suppress(OSError):
            if stat.S_ISFIFO(os.lstat(path).st_mode):
                return
        was_missed = path in self._seen.looked and self._seen.looked.pop(path) is None
        self._files.write(path, replacing, was_missed)
        if replacing or not os.path.exists(path):
            self._altered.add(os.path.dirname(path))

    def _move(self, source: str | None, target: str | None, action: str) -> None:
        """A rename or a hard link. Either reads the source, and a rename also removes it."""
        pairs = [(source, target)]
        if source and os.path.isdir(source) and not os.path.islink(source):
            below = [os.path.join(root, name) for root, _, names in os.walk(source) for name in names]
            pairs += [(path, target and target + path.removeprefix(source)) for path in below]
            if target:
                self._made.add(target)
        for old, new in pairs:
            if old and not self._is_own(old):
                self._read(old)
            if old and action == "rename":
                self._write(old, replacing=True)
            if new:
                self._write(new, replacing=True)
        self._forget_links()

    def finish(self, has_failed: bool) -> Seen:
        """A run that has failed may have done so over anything that another run wrote too."""
        seen = self._seen
        self._files.report(seen, has_failed)
        if has_failed:
            seen.clashes += self._forestalled
        seen.read_by_git = sorted(self._read_by_git)
        seen.programs = list(dict.fromkeys(seen.programs))
        seen.libraries = {site: sorted(tops) for site, tops in self._libraries.items()}
        self._report_folders()
        # That a folder exists follows from the use of a file in it.
        used = {os.path.dirname(path) for path in (*self._files.touched, *self._made)}
        implied = {*self._files.touched, *self._listings, *_with_parents(used)}
        # Folders outside are looked at on the way to every file, and differ from one machine to the next.
        seen.looked = {
            path: kind
            for path, kind in seen.looked.items()
            if path not in implied and (kind != "folder" or is_within(path, self._job.project))
        }
        # Earlier runs' checkpoints beside its own are no input, if it only sorts them by age.
        seen.measured = [
            path
            for path in self._measured & seen.looked.keys()
            if os.path.dirname(path) not in self._altered or not self._files.is_left_by_a_run(path)
        ]
        return seen

    def _report_folders(self) -> None:
        seen, job = self._seen, self._job
        self._searches.finish()
        sources = {os.path.dirname(path) for path in seen.read if path.endswith((".py", ".so"))}
        added = (
            os.path.realpath(os.path.join(job.cwd, f))
            for f in job.env.get("PYTHONPATH", "").split(os.pathsep)
        )
        plausible = {job.folder, job.cwd, job.project, *sys.path, *added, *_with_parents(sources)}
        seen.searched = sorted(self._searches.folders & plausible)
        for folder in self._searches.mistaken | (self._searches.folders - plausible):
            if folder not in self._listings and (names := names_in(folder)) is not None:
                self._listings[folder] = names
        created = {path for path, file in self._files.touched.items() if file.is_written and not file.stamp}
        seen.added = [
            path for path in created if os.path.dirname(path) in self._listings and os.path.lexists(path)
        ]
        for folder, names in self._listings.items():
            if self._is_own(folder):
                continue
            if folder in self._altered:
                # What another run has only just added is not known to be a run's yet.
                seen.grown[folder] = [
                    name for name in names if not self._files.is_anothers(f"{folder}/{name}")
                ]
            else:
                seen.listed[folder] = digest("/".join(names))


def _with_parents(folders: set[str]) -> set[str]:
    found: set[str] = set()
    for folder in folders:
        while folder not in found:
            found.add(folder)
            folder = os.path.dirname(folder)
    return found
