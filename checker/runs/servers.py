"""Starts fork servers, and gets supervisors from them."""

import os
import select
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from checker.base.outputs import RunError
from checker.runs.job import Job, Reply, Unwanted
from checker.runs.preload import Preloads, own_folders
from checker.runs.process import channel

POLL_MILLISECONDS = 50
CLEAN_UP_SECONDS = 10


def _receive(connection: socket.socket, wanted: Callable[[], bool]) -> Any:
    waiting = select.poll()
    waiting.register(connection, select.POLLIN)
    while wanted():
        if waiting.poll(POLL_MILLISECONDS):
            return channel.receive(connection)
    raise Unwanted


class Worker:
    """Our end of a supervisor."""

    def __init__(self, connection: socket.socket, pid: int, modules: list[str]) -> None:
        self._connection, self._pid = connection, pid
        self.modules = modules  # those that it has loaded ahead

    def run(self, job: Job, slot: int, variables: dict[str, str], wanted: Callable[[], bool]) -> Reply:
        try:
            channel.send(self._connection, [job, slot, variables])
            return channel.as_reply(_receive(self._connection, wanted))
        except (OSError, EOFError):
            self._kill_session()
            raise RunError("its worker process was killed") from None

    def close(self) -> None:
        """The supervisor ends its run and itself when it finds the connection closed."""
        with self._connection:
            self._connection.settimeout(CLEAN_UP_SECONDS)
            try:
                self._connection.shutdown(socket.SHUT_WR)
                while self._connection.recv(65536):
                    pass
            except TimeoutError:
                self._kill_session()
            except OSError:
                pass

    def _kill_session(self) -> None:
        import psutil

        for process in psutil.process_iter():
            with suppress(OSError, psutil.Error):
                if os.getsid(process.pid) == self._pid:
                    process.kill()


class Server:
    """Our end of a fork server. All the slots share it, so an experiment's libraries are imported once."""

    def __init__(self, job: Job, environment: dict[str, str]) -> None:
        self._job, self._environment = job, environment
        self._preloads = Preloads(job) if job.kind == "python" else None
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._requests: socket.socket | None = None

    @property
    def modules(self) -> list[str]:
        return self._preloads.modules if self._preloads else []

    def learn(self, imported: list[str]) -> None:
        if self._preloads and imported:
            with self._lock:
                self._preloads.learn(imported)

    def ban(self, module: str) -> None:
        assert self._preloads
        with self._lock:
            before = self.modules
            self._preloads.ban(module)
            if self.modules != before:
                self.stop()

    def fork(self, wanted: Callable[[], bool]) -> Worker:
        with self._lock:
            while wanted():
                is_new = self._process is None
                ours, theirs = socket.socketpair()
                last: str | int = ""
                try:
                    with theirs:
                        socket.send_fds(self._started(), [b"."], [theirs.fileno()])
                    channel.send(ours, [self.modules, self._job.project, own_folders(self._job)])
                    # It names each module before importing it, and then the supervisor sends its pid.
                    while isinstance(last, str):
                        last = _receive(ours, wanted)
                    return Worker(ours, last, self.modules)
                except (OSError, EOFError) as error:
                    ours.close()
                    self.stop()
                    if last:
                        self.ban(str(last))
                    elif is_new:
                        raise RunError(f"its worker process could not be started: {error!r}") from error
                except Unwanted:  # The server goes on importing, for the next slot that asks.
                    ours.close()
                    raise
        raise Unwanted

    def _started(self) -> socket.socket:
        if self._requests and self._process and self._process.poll() is None:
            return self._requests
        self.stop()
        self._requests, theirs = socket.socketpair()
        with theirs:
            # A session of its own, so that Ctrl-C reaches only us.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-Xutf8", "-m", "checker.runs.process.server"],
                stdin=theirs.fileno(),
                cwd=self._job.cwd,
                env=self._environment,
                start_new_session=True,
            )
        return self._requests

    def stop(self) -> None:
        """Its supervisors live on, and it is started again if another is needed."""
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.wait()
            if self._requests:
                self._requests.close()
            self._process = self._requests = None
