"""Sorts the files that one run touched into its inputs, its own, and those that another run got at."""

import os
import time
from dataclasses import dataclass

from checker.base.project import Digests, changed_since, size_in, stamp_of
from checker.runs.job import Seen
from checker.runs.process.writers import BEING_TOUCHED, SEVERAL, USER, Writer, Writers, identity_of

# A run may touch a script or marker that it reads, or change its mode. A digest shows that nothing was edited.
GLIMPSES, GLIMPSE_BYTES = 200, 100_000


@dataclass(slots=True)
class File:
    stamp: str | None  # when the run first touched it; None if there was no such file
    writer: Writer | None  # the last, as far as this run knows
    is_read: bool = False
    is_needed: bool = False  # What it held before the run, or its absence, can affect the run.
    is_written: bool = False
    is_replaced: bool = False  # Nothing is left of what it held before the run.
    is_contested: bool = False
    maker: int = USER  # of what it held before the run
    before: str | None = None  # a summary of what it held before the run first wrote to it


class Files:
    def __init__(self, writers: Writers, digests: Digests, revision: int) -> None:
        self._writers, self._digests, self._revision = writers, digests, revision
        self._me = Writer(time.time_ns(), os.getpid())
        self._glimpsed: dict[str, str | None] = {}
        self._lost: set[str] = set()
        self._retimed: dict[str, Writer] = {}  # the files of earlier runs whose times it set
        self.touched: dict[str, File] = {}

    def _touch(self, path: str) -> File:
        last, file = self._writers.last(path), self.touched.get(path)
        if file is None:
            file = self.touched[path] = File(stamp_of(path), last)
            file.is_contested = last is not None and last.is_running()
            if last and file.stamp and self._holds_the_work_of(last, path):
                file.maker = last.maker
        elif last and (file.writer is None or not last.is_same(file.writer)):
            file.is_contested = True
        return file

    def read(self, path: str) -> None:
        file = self._touch(path)
        if (
            not file.is_read
            and len(self.touched) <= GLIMPSES
            and file.stamp
            and size_in(file.stamp) <= GLIMPSE_BYTES
        ):
            self._glimpsed[path] = self._digests.of(path)
        file.is_read = True
        file.is_needed = file.is_needed or not file.is_replaced

    def write(self, path: str, replacing: bool, was_missed: bool = False) -> None:
        """`was_missed` says that the run looked for the file earlier, and did not find it."""
        file = self._touch(path)
        if not file.is_written:
            file.is_needed = file.is_needed or was_missed
            if file.stamp and (file.is_needed or not replacing):
                file.before = self._digests.summary(path)
        file.is_written, file.writer = True, self._me
        file.is_replaced = file.is_replaced or replacing or file.stamp is None
        self._writers.note(path, self._me._replace(maker=self._revision if file.is_replaced else file.maker))

    def set_times(self, path: str) -> None:
        """As a cache does to mark what it has used. That must not make a run's file look like the user's."""
        last = self._writers.last(path)
        if last and not last.is_running() and self._holds_the_work_of(last, path):
            self._retimed[path] = last
            self._writers.note(path, last._replace(identity=BEING_TOUCHED))

    def _holds_the_work_of(self, last: Writer, path: str) -> bool:
        return self.is_left_by_a_run(path) or last.identity in (BEING_TOUCHED, identity_of(path))

    def look_again(self, path: str) -> None:
        """At a file of its own, which another run may have removed."""
        if not os.path.lexists(path) and self.is_anothers(path):
            self._lost.add(path)

    def is_anothers(self, path: str) -> bool:
        """Whether another run, which is going or has ended since this one began, wrote it."""
        last = self._writers.last(path)
        return last is not None and not last.is_same(self._me) and last.overlaps(self._me)

    def is_left_by_a_run(self, path: str) -> bool:
        last = self._writers.last(path)
        return last is not None and (last.is_running() or not changed_since(path, last.ended))

    def _clashes(self, path: str, file: File, is_changed: bool, has_failed: bool) -> bool:
        if path in self._lost or (file.is_contested and (has_failed or (file.is_read and is_changed))):
            return True
        # It took what another run wrote meanwhile, as a search for the newest checkpoint does.
        is_taken = file.is_needed and file.writer is not None and self.is_anothers(path)
        return is_taken and changed_since(path, self._me.began)

    def _is_of_another_revision(self, file: File) -> bool:
        return file.maker not in (USER, self._revision)

    def _is_borrowed(self, path: str, file: File) -> bool:
        """A lock file holds no data, and nor does the index that SQLite keeps beside a database."""
        is_empty = not file.stamp or size_in(file.stamp) == 0
        holds_no_data = file.is_written and (is_empty or path.endswith("-shm"))
        return self._is_of_another_revision(file) and not holds_no_data

    def _maker_of_changed(self, path: str, file: File) -> int:
        if file.before and file.before == self._digests.summary(path):  # It was written back as it was.
            return file.maker
        builds_on_the_old = file.is_needed or not file.is_replaced
        return SEVERAL if builds_on_the_old and self._is_of_another_revision(file) else self._revision

    def report(self, seen: Seen, has_failed: bool) -> None:
        seen.glimpsed = self._glimpsed
        for path, writer in self._retimed.items():
            if (last := self._writers.last(path)) and last.is_same(writer):
                self._writers.note(path, last._replace(identity=identity_of(path)))
        for path in self.touched:
            file, stamp = self._touch(path), stamp_of(path)
            is_changed = stamp != file.stamp or (file.is_written and stamp is None)
            seen.shares = seen.shares or (file.is_read and file.is_written and is_changed)
            if self._clashes(path, file, is_changed, has_failed):
                seen.clashes.append(path)
            if file.is_written:
                if (last := self._writers.last(path)) and last.is_same(self._me):
                    maker = self._maker_of_changed(path, file) if is_changed else file.maker
                    done = self._me._replace(ended=time.time_ns(), maker=maker, identity=identity_of(path))
                    self._writers.note(path, done)
                if is_changed and file.is_replaced:
                    seen.written.append(path)
            if not file.is_needed:
                continue
            if self._is_borrowed(path, file):
                seen.borrowed.append(path)
            if not file.is_written:
                if file.stamp:
                    seen.read[path] = file.stamp
            elif is_changed and self._digests.summary(path) != file.before:
                seen.updated[path] = file.before
            elif stamp:  # It was opened for writing, as SQLite does, or written back as it was.
                seen.read[path] = stamp
