"""Locks that all of a user's `verify`s and Dask workers on one machine share."""

import fcntl
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from checker.base.project import digest
from checker.runs.job import Unwanted

RETRY_SECONDS = 0.02


def shared_file(name: str) -> int:
    path = os.path.join(tempfile.gettempdir(), f"reprocheck-{os.getuid()}.{name}")
    return os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)


@contextmanager
def hold(names: list[str], count: int, wanted: Callable[[], bool]) -> Iterator[list[str]]:
    """Wait until this many of the locks are free, and hold them. Yields their names."""
    while wanted():
        with ExitStack() as locks:
            held: list[str] = []
            for name in names:
                lock = shared_file(f"{digest(name)[:16]}.lock")
                locks.callback(os.close, lock)
                with suppress(BlockingIOError):
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    held.append(name)
                if len(held) == count:
                    yield held
                    return
        time.sleep(RETRY_SECONDS)
    raise Unwanted
