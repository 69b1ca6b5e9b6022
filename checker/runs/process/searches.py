"""Tells a folder that Python searched for modules from one that the run itself went through.

Both are listed by the same system calls. But Python lists the folder of every script, and if that counted,
any new file there would rerun everything. Python gives itself away by the calls around the listing. Where
they do not fit, the listing counts in full.
"""

import os
import re
from dataclasses import dataclass, field

# Python asks whether a new entry of its path is a zip file, whether it is a folder, and when it last changed.
LOOKS_AT_A_NEW_ENTRY = 3
METADATA = re.compile(r"-packages$|\.(dist|egg)-info(/|$)")


@dataclass
class Thread:
    looked_at: str = ""
    looks: int = 0  # in a row, at that path
    is_reading_metadata: bool = False  # Its last call before those looks was at an installed package's.
    opened: set[str] = field(default_factory=set)
    searching: str = ""  # the folder that it seems to be searching now
    is_in_doubt: bool = False  # Its next call will show whether that is so.


class Searches:
    def __init__(self) -> None:
        self.folders: set[str] = set()
        self.mistaken: set[str] = set()  # those that the run turned out to list for itself
        self._threads: dict[int, Thread] = {}

    def _thread(self, number: int) -> Thread:
        return self._threads.get(number) or self._threads.setdefault(number, Thread())

    def look(self, number: int, path: str) -> None:
        thread = self._thread(number)
        if thread.is_in_doubt and not self._goes_on_searching(thread.searching, path):
            self.mistaken.add(thread.searching)
        thread.is_in_doubt = False
        if path == thread.looked_at:
            thread.looks += 1
        else:
            thread.is_reading_metadata = bool(thread.looked_at and METADATA.search(thread.looked_at))
            thread.looked_at, thread.looks = path, 1

    def other_call(self, number: int, path: str = "") -> None:
        thread = self._thread(number)
        if not path and not (thread.looked_at or thread.is_in_doubt):
            return
        self.look(number, path if path and METADATA.search(path) else "")

    def open_folder(self, number: int, folder: str) -> None:
        thread = self._thread(number)
        looks = thread.looks if thread.looked_at == folder else 0
        is_scan = thread.is_reading_metadata
        self.other_call(number)
        thread.searching = ""
        if folder not in thread.opened and looks == LOOKS_AT_A_NEW_ENTRY:
            self.folders.add(folder)
            thread.searching = folder
        elif folder in self.folders and looks:
            # Python lists an entry again after it has changed, and to find the packages' metadata.
            thread.searching, thread.is_in_doubt = folder, not is_scan
        thread.opened.add(folder)

    def is_searching(self, number: int, folder: str) -> bool:
        return self._thread(number).searching == folder

    def _goes_on_searching(self, folder: str, path: str) -> bool:
        """Whether it now looks at a module in the folder, or at the next entry of its path."""
        above, name = os.path.split(path)
        if above == folder and name.endswith((".py", ".so")):
            return True
        if os.path.dirname(above) == folder and name.startswith("__init__."):
            return True
        if path != folder and path in self.folders:
            return not os.path.exists(f"{path}/__init__.py")
        return name.startswith("python3") or name.endswith("-packages")

    def finish(self) -> None:
        for number in self._threads:
            self.other_call(number)
