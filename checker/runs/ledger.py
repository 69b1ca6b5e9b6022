"""What runs did to the files and folders that they both read and change, such as a history or a log folder.

Such a file is an input only as the user last gave it: its *origin*. That stays the same from run to run for
as long as each run finds the file as the last one left it.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple


class Entry(NamedTuple):
    left: str | None
    origin: str | None


class Ledger:
    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._entries: dict[str, Entry] = {}
        self._made: set[str] = set()
        for line in file.read_bytes().splitlines() if file and file.exists() else ():
            with suppress(ValueError, TypeError, KeyError):  # A line that was cut short only costs a rerun.
                self._take(json.loads(line))

    def _take(self, note: dict[str, Any]) -> None:
        if "made" in note:
            self._made.add(note["made"])
        else:
            self._entries[note["updated"]] = Entry(note["left"], note["origin"])

    def _add(self, note: dict[str, Any]) -> None:
        self._take(note)
        if self._file:
            with suppress(OSError), self._file.open("ab", buffering=0) as stream:
                stream.write(b"\n" + json.dumps(note).encode())

    def origin(self, name: str, content: str | None) -> str | None:
        entry = self._entries.get(name)
        return entry.origin if entry and entry.left == content else content

    def note_update(self, name: str, found: str | None, left: str | None) -> str | None:
        """Returns the file's origin."""
        origin = self.origin(name, found)
        self._add({"updated": name, "left": left, "origin": origin})
        return origin

    def note_made(self, name: str) -> None:
        if name not in self._made:
            self._add({"made": name})

    def was_made(self, name: str) -> bool:
        return name in self._made
