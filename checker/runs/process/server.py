"""The fork server: a process that has imported libraries and none of the user's code.

Each request is a socket. The server imports the modules that it names, and forks a supervisor to serve it.
"""

import atexit
import gc
import importlib
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from checker.runs.places import is_within, library_at
from checker.runs.process import channel
from checker.runs.process.imports import Preloaded, file_of, is_users, settings
from checker.runs.process.supervisor import supervise

FORKABLE_THREADS = {"jemalloc_bg_thd"}  # Arrow's allocator starts one, and looks after it across a fork.


class Server:
    def __init__(self) -> None:
        self._preloaded = Preloaded()
        self._libraries: dict[str, list[str]] = {}
        self._tried: set[str] = set()
        self._opened: list[str] | None = None
        self._is_listening = False

    def serve(self, requests: socket.socket) -> None:
        while descriptors := socket.recv_fds(requests, 1, 1)[1]:
            # A slot that no longer wants its run hangs up.
            with socket.socket(fileno=descriptors[0]) as connection, suppress(EOFError, ConnectionError):
                connection.set_inheritable(False)
                modules, project, own_folders = channel.receive(connection)
                for name in modules:
                    if name not in self._tried:
                        # If the server ends here, it is started again without the module last named.
                        channel.send(connection, name)
                        if not self._preload(name, project, own_folders):
                            return
                self._preloaded.environment = settings()
                gc.freeze()  # Otherwise each run's collections would copy every page.
                if not os.fork():
                    requests.close()
                    _forget_reprocheck(project)
                    supervise(connection, self._preloaded, self._libraries)
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass

    def _preload(self, name: str, project: str, own_folders: list[str]) -> bool:
        """Import a module, and return whether a fork is still as good as a fresh interpreter."""
        self._tried.add(name)
        if not self._is_listening and name.partition(".")[0] not in sys.stdlib_module_names:
            sys.addaudithook(self._audit)
            self._is_listening = True
        before, self._opened = set(sys.modules), []
        try:
            with _looks() as looked:
                importlib.import_module(name)
        except ModuleNotFoundError as error:
            if error.name != name:  # In `from a import b`, b need not be a module.
                return False
        except Exception:  # Each run will raise it again, and show it.
            return False
        opened, self._opened = self._opened, None
        new = sys.modules.keys() - before
        for module in new:
            if "." not in module:
                self._preloaded.loaded_by[module] = name.partition(".")[0]
            if (file := file_of(sys.modules[module])) and (library := library_at(file)):
                tops = self._libraries.setdefault(library.site, [])
                if library.top not in tops:
                    tops.append(library.top)
        # A file of the user's that the import read, such as a library's settings, must be seen in each run.
        if any(is_users(path, project) and os.path.isfile(path) for path in opened):
            return False
        # No run would be seen to miss what the import did, such as a matplotlibrc.
        sought = {path for path in (*opened, *looked) if is_within(path, project) and is_users(path, project)}
        self._preloaded.missed |= {path for path in sought if not os.path.exists(path)}
        # In a run, a module beside the function's would have been found first.
        hiding = (
            f"{folder}/{module}{end}"
            for folder in own_folders
            for module in new
            if "." not in module
            for end in (".py", "/__init__.py")
        )
        if any(map(os.path.exists, hiding)):
            return False
        return not new or _can_fork()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._opened is not None and event == "open" and not isinstance(arguments[0], int):
            self._opened.append(os.path.abspath(os.fsdecode(arguments[0])))


@contextmanager
def _looks() -> Iterator[list[str]]:
    """The paths that `os.stat` is asked about, as by `exists`. It raises no audit event."""
    looked: list[str] = []
    stat, is_watching = os.stat, True

    def noting(path: Any, **options: Any) -> os.stat_result:
        if is_watching and not isinstance(path, int):  # A library may keep this function.
            looked.append(os.path.abspath(os.fsdecode(path)))
        return stat(path, **options)

    os.stat = noting
    try:
        yield looked
    finally:
        os.stat, is_watching = stat, False


def _can_fork() -> bool:
    """A fork has no threads but one, cannot use a GPU that its parent started, and shares open sockets."""
    if threading.active_count() > 1:
        return False
    if not os.path.isdir("/proc/self/task"):
        return True
    if _has_threads():
        # OpenBLAS starts threads as it is loaded, but ends them at a fork and starts them again when needed.
        if not (child := os.fork()):
            os._exit(0)
        os.waitpid(child, 0)
    held = [os.path.realpath(entry) for entry in Path("/proc/self/fd").iterdir()]
    sockets = sum("socket:" in path for path in held)
    return (
        not _has_threads()
        and sockets <= 2
        and not any(p.startswith(("/dev/nvidia", "/dev/kfd")) for p in held)
    )


def _has_threads() -> bool:
    others = (task for task in Path("/proc/self/task").iterdir() if task.name != str(os.getpid()))
    try:
        return any((task / "comm").read_text().strip() not in FORKABLE_THREADS for task in others)
    except OSError:  # One has just ended.
        return _has_threads()


def _forget_reprocheck(project: str) -> None:
    """Leave no trace that a run could trip over, in a process that imports nothing of ours from here on."""
    atexit._clear()
    # The user may have a `checker` of their own, and ours may hold the experiment.
    for name in [name for name in sys.modules if name.partition(".")[0] == "checker"]:
        del sys.modules[name]
    for folder in [folder for folder in sys.path_importer_cache if is_users(folder, project)]:
        del sys.path_importer_cache[folder]


def main() -> None:
    requests = socket.socket(fileno=os.dup(0))
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    try:
        Server().serve(requests)
    finally:
        os._exit(0)  # A library's thread must not keep the server alive.


if __name__ == "__main__":
    main()
