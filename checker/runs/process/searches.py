"""Tells a folder that Python searched for modules from one that the run itself went through.

Both are listed by the same system calls. But Python lists the folder of every script, and if that counted,
any new file there would rerun everything. Python gives itself away by the calls around the listing. Where
they do not fit, the listing counts in full.
"""

import os
import re
import sys
from dataclasses import dataclass, field

# Python asks whether a new entry of its path is a zip file, whether it is a folder, and when it last changed.
LOOKS_AT_A_NEW_ENTRY = 3
METADATA = re.compile(r"-packages$|\.(dist|egg)-info(/|$)")


@dataclass
class Thread:
    looked_at: str = ""
    looks: int = 0  # in a row, at that path; 0 if it has just listed it
    came_from: str = ""  # the path that it looked at before those looks, if that was its last call
    opened: set[str] = field(default_factory=set)
    searching: str = ""  # the folder that it seems to be searching now
    doubted: list[str] = field(default_factory=list)  # Its next calls will show whether it searched these.
    is_relisting: bool = False  # One `stat` is a weak sign, so its very next call must show that.


class Searches:
    def __init__(self) -> None:
        self.folders: set[str] = set()
        self.mistaken: set[str] = set()  # those that the run turned out to list for itself
        self._threads: dict[int, Thread] = {}

    def _thread(self, number: int) -> Thread:
        return self._threads.get(number) or self._threads.setdefault(number, Thread())

    def look(self, number: int, path: str) -> None:
        thread = self._thread(number)
        if thread.doubted:
            self._settle(thread, path)
        if path == thread.looked_at:
            thread.looks += 1
        else:
            thread.came_from, thread.looked_at, thread.looks = thread.looked_at, path, 1

    def _settle(self, thread: Thread, path: str) -> None:
        is_first = not thread.looks  # of its calls since the listing
        may_be_a_new_entry = path and (is_first or path == thread.looked_at)
        if is_first and self._goes_on_searching(thread.searching, path):
            thread.doubted = []
        elif thread.is_relisting or not may_be_a_new_entry:
            self.mistaken.update(thread.doubted)
            thread.doubted = []

    def other_call(self, number: int, path: str = "") -> None:
        thread = self._thread(number)
        if not path and not (thread.looked_at or thread.doubted):
            return
        self.look(number, path if path and METADATA.search(path) else "")

    def open_folder(self, number: int, folder: str) -> None:
        thread = self._thread(number)
        looks = thread.looks if thread.looked_at == folder else 0
        came_from = thread.came_from
        is_new_entry = folder not in thread.opened and looks == LOOKS_AT_A_NEW_ENTRY
        before: list[str] = []
        if is_new_entry:  # The folders that it passed on the way here share this one's fate.
            before, thread.doubted = thread.doubted, []
        self.other_call(number)
        thread.searching, thread.is_relisting = "", not is_new_entry
        if is_new_entry:
            self.folders.add(folder)
            thread.searching = folder
            # Nothing follows the last entry of the path, so there the entry before it must tell.
            if before or not self._is_entry(came_from):
                thread.doubted = [*before, folder]
        elif folder in self.folders and looks:
            # Python lists an entry again after it has changed, and to find the packages' metadata.
            thread.searching = folder
            if not METADATA.search(came_from):
                thread.doubted = [folder]
        if thread.searching:
            thread.came_from, thread.looked_at, thread.looks = "", folder, 0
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
        return path != folder and self._is_entry(path)

    def _is_entry(self, path: str) -> bool:
        """Whether it is known to be on Python's path."""
        if path in self.folders:
            return not os.path.exists(f"{path}/__init__.py")
        name = os.path.basename(path)
        return path in sys.path or name.startswith("python3") or name.endswith("-packages")

    def finish(self) -> None:
        for number in self._threads:
            self.other_call(number)
