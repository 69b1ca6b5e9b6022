"""Which run last wrote each file, as all of a user's runs on this machine can see it.

It is a hash table in one sparse file, so that a note costs one system call and leaves no litter.
"""

import hashlib
import os
import struct
from contextlib import suppress
from typing import NamedTuple

from checker.base.project import stamp_of, without_ctime
from checker.runs.job import Job
from checker.runs.locks import shared_file

ROWS = 1 << 20
ROW = struct.Struct("QQQQQQ")  # the path's hash, and its writer
USER, WORKING_TREE, SEVERAL = 0, 1, 2  # makers of a file, beside each `ref`'s own number
BEING_TOUCHED = 1  # in place of a file's identity, while a run may be setting its times


class Writer(NamedTuple):
    """A run. Its times are in nanoseconds."""

    began: int
    pid: int  # its supervisor's
    ended: int = 0
    maker: int = USER  # the revision whose runs gave the file its content, which opening it need not change
    identity: int = 0  # of the file as runs left it

    def is_same(self, other: "Writer") -> bool:
        return (self.began, self.pid) == (other.began, other.pid)

    def is_running(self) -> bool:
        return not self.ended and os.path.exists(f"/proc/{self.pid}")

    def overlaps(self, running: "Writer") -> bool:
        return self.ended > running.began or self.is_running()


def revision_of(job: Job) -> int:
    """A checkout's folder is named after the revision's content."""
    return _hash(os.path.basename(job.project)) if job.worktree else WORKING_TREE


def identity_of(path: str) -> int:
    """It outlasts a change of the file's mode and a new hard link to it."""
    return _hash(without_ctime(stamp_of(path) or ""))


def _hash(path: str) -> int:
    return int.from_bytes(hashlib.blake2b(os.fsencode(path), digest_size=8).digest())


class Writers:
    def __init__(self) -> None:
        self._table = shared_file(f"writers-{ROW.size}")  # Another version may lay its rows out otherwise.

    def last(self, path: str) -> Writer | None:
        key = _hash(path)
        row = os.pread(self._table, ROW.size, key % ROWS * ROW.size)
        found, *writer = ROW.unpack(row.ljust(ROW.size, b"\0"))
        return Writer(*writer) if found == key else None

    def note(self, path: str, writer: Writer) -> None:
        key = _hash(path)
        with suppress(OSError):  # On a full disk the run itself is about to fail.
            os.pwrite(self._table, ROW.pack(key, *writer), key % ROWS * ROW.size)
