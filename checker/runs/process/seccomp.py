"""The kernel's side of observation: `man 2 seccomp_unotify`.

A run's first process installs a filter, which all its descendants inherit. Each listed system call then
waits until the supervisor has looked at it. No call is ever refused or changed.
"""

import ctypes
import fcntl
import os
import re
import struct
import sys
from contextlib import suppress
from typing import NamedTuple, Protocol


class Call(NamedTuple):
    """A system call: its numbers, what it does, and what its first arguments are."""

    x86_64: int
    aarch64: int | None
    action: str
    arguments: str = ""


# The numbers are those of asm/unistd_64.h and asm-generic/unistd.h. `at` is a folder's descriptor, and
# `how` points to openat2's flags.
CALLS = {
    "open": Call(2, None, "open", "path flags"),
    "openat": Call(257, 56, "open", "at path flags"),
    "openat2": Call(437, 437, "open", "at path how"),
    "creat": Call(85, None, "create", "path"),
    "stat": Call(4, None, "look", "path"),
    "lstat": Call(6, None, "look", "path"),
    "newfstatat": Call(262, 79, "look", "at path _ at_flags"),
    "statx": Call(332, 291, "look", "at path at_flags"),
    "access": Call(21, None, "look", "path"),
    "faccessat": Call(269, 48, "look", "at path"),
    "faccessat2": Call(439, 439, "look", "at path"),
    "readlink": Call(89, None, "look", "path"),
    "readlinkat": Call(267, 78, "look", "at path"),
    "chdir": Call(80, 49, "look", "path"),
    "getdents": Call(78, None, "list", "at"),
    "getdents64": Call(217, 61, "list", "at"),
    "execve": Call(59, 221, "execute", "path"),
    "execveat": Call(322, 281, "execute", "at path"),
    "truncate": Call(76, 45, "change", "path"),
    "utime": Call(132, None, "touch", "path"),
    "utimes": Call(235, None, "touch", "path"),
    "futimesat": Call(261, None, "touch", "at path"),
    "utimensat": Call(280, 88, "touch", "at path"),
    "mkdir": Call(83, None, "make", "path"),
    "mkdirat": Call(258, 34, "make", "at path"),
    "symlink": Call(88, None, "make", "_ path"),
    "symlinkat": Call(266, 36, "make", "_ at path"),
    "unlink": Call(87, None, "remove", "path"),
    "unlinkat": Call(263, 35, "remove", "at path"),
    "rmdir": Call(84, None, "remove", "path"),
    "rename": Call(82, None, "rename", "path to_path"),
    "renameat": Call(264, 38, "rename", "at path to_at to_path"),
    "renameat2": Call(316, 276, "rename", "at path to_at to_path"),
    "link": Call(86, None, "link", "path to_path"),
    "linkat": Call(265, 37, "link", "at path to_at to_path"),
    # After these, paths mean something else, or files are opened without a system call.
    "chroot": Call(161, 51, "escape"),
    "pivot_root": Call(155, 41, "escape"),
    "mount": Call(165, 40, "escape"),
    "setns": Call(308, 268, "escape"),
    "io_uring_setup": Call(425, 425, "escape"),
}
STATS = {"stat", "newfstatat", "statx"}


class Machine(NamedTuple):
    audit_arch: int
    seccomp: int  # the number of that system call


MACHINES = {"x86_64": Machine(0xC000003E, 317), "aarch64": Machine(0xC00000B7, 277)}

LOAD, JUMP_IF_EQUAL, JUMP_IF_ANY_BIT, RETURN = 0x20, 0x15, 0x45, 0x06
NUMBER_OFFSET, ARCH_OFFSET, ARGUMENTS_OFFSET = 0, 4, 16  # in struct seccomp_data
ALLOW, NOTIFY = 0x7FFF0000, 0x7FC00000
SET_MODE_FILTER = 1
SPEC_ALLOW, NEW_LISTENER, WAIT_KILLABLE_RECV = 4, 8, 32
RECEIVE, SEND, SET_FLAGS = 0xC0502100, 0xC0182101, 0x40082104
CONTINUE = SYNC_WAKE_UP = 1
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 36, 38
AT_FDCWD, AT_SYMLINK_NOFOLLOW, AT_EMPTY_PATH, PATH_MAX = -100, 0x100, 0x1000, 4096
REQUEST, RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")

LIBC = ctypes.CDLL(None)
UNAME = os.uname()
# Before Linux 5.5 a filter can be installed, but a call cannot be told to go on.
_IS_RECENT = [int(part) for part in re.findall(r"\d+", UNAME.release)[:2]] >= [5, 5]
MACHINE = MACHINES.get(UNAME.machine) if sys.platform == "linux" and _IS_RECENT else None


class Trapped(NamedTuple):
    action: str
    places: dict[str, int]  # of its arguments, by name
    is_stat: bool


TRAPPED = {
    number: Trapped(
        call.action, {name: place for place, name in enumerate(call.arguments.split())}, kind in STATS
    )
    for kind, call in CALLS.items()
    if (number := getattr(call, UNAME.machine, None)) is not None
}


class Event(NamedTuple):
    thread: int
    action: str
    path: str = ""  # absolute, with its links and dots as they were given
    flags: int = 0
    to_path: str = ""
    is_stat: bool = False  # a look that is a plain `stat`, as against `lstat`, `access` and the like


class Handler(Protocol):
    def handle(self, event: Event) -> None:
        """Called before the system call takes effect."""


def prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        LIBC.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def _program(audit_arch: int) -> bytes:
    """Classic BPF. A step is (operation, steps to skip if true, steps to skip if false, constant)."""
    allow, notify = (RETURN, 0, 0, ALLOW), (RETURN, 0, 0, NOTIFY)
    steps = [
        (LOAD, 0, 0, ARCH_OFFSET),
        (JUMP_IF_EQUAL, 1, 0, audit_arch),
        notify,
        (LOAD, 0, 0, NUMBER_OFFSET),
    ]
    for number, call in TRAPPED.items():
        body = [notify]
        if "at_flags" in call.places:  # With AT_EMPTY_PATH it is the C library's fstat, which names no path.
            flags = ARGUMENTS_OFFSET + 8 * call.places["at_flags"]
            body = [(LOAD, 0, 0, flags), (JUMP_IF_ANY_BIT, 0, 1, AT_EMPTY_PATH), allow, notify]
        steps += [(JUMP_IF_EQUAL, 0, len(body), number), *body]
    return b"".join(struct.pack("HBBI", *step) for step in (*steps, allow))


_STEPS = _program(MACHINE.audit_arch) if MACHINE else b""
_CODE = ctypes.create_string_buffer(_STEPS)
_FILTER = ctypes.create_string_buffer(struct.pack("HP", len(_STEPS) // 8, ctypes.addressof(_CODE)))


def install() -> int | None:
    """Filter this process. Returns the descriptor to listen on, or None if the kernel refuses."""
    if MACHINE is None:
        return None
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    # SPEC_ALLOW spares the run a slow mitigation. WAIT_KILLABLE_RECV, of Linux 5.19, spares it most EINTRs.
    for flags in (NEW_LISTENER | SPEC_ALLOW | WAIT_KILLABLE_RECV, NEW_LISTENER | SPEC_ALLOW):
        descriptor: int = LIBC.syscall(
            *map(ctypes.c_long, (MACHINE.seccomp, SET_MODE_FILTER, flags)), _FILTER
        )
        if descriptor >= 0:
            return descriptor
    return None


class Listener:
    def __init__(self, descriptor: int, handler: Handler) -> None:
        self.descriptor, self._handler = descriptor, handler
        self._memories: dict[int, int] = {}
        with suppress(OSError):  # From Linux 6.6 the two sides can hand one core back and forth.
            fcntl.ioctl(descriptor, SET_FLAGS, SYNC_WAKE_UP)

    def serve(self) -> None:
        """Pass one waiting call to the handler, and then let it go on."""
        assert MACHINE
        request = bytearray(REQUEST.size)
        try:
            fcntl.ioctl(self.descriptor, RECEIVE, request)
        except (FileNotFoundError, InterruptedError):  # A signal has taken the call back.
            return
        cookie, thread, _, number, arch, _, *arguments = REQUEST.unpack(request)
        try:
            if arch != MACHINE.audit_arch:
                event = Event(thread, "escape")
            else:
                event = self._decode(thread, TRAPPED[number], arguments)
        except PermissionError:  # The process has hidden its memory.
            self._handler.handle(Event(thread, "escape"))
        except (OSError, OverflowError):
            pass  # The process is gone, or the call has a bad address or descriptor and is about to fail.
        else:
            self._handler.handle(event)
        try:
            fcntl.ioctl(self.descriptor, SEND, RESPONSE.pack(cookie, 0, 0, CONTINUE))
        except FileNotFoundError:  # The process was killed meanwhile.
            return

    def _decode(self, thread: int, call: Trapped, arguments: list[int]) -> Event:
        places = call.places
        if not places:
            return Event(thread, call.action)
        at = arguments[places["at"]] if "at" in places else AT_FDCWD
        path = self._path(thread, at, arguments[places["path"]] if "path" in places else 0)
        if call.action == "look":  # Most calls are, and this runs thousands of times for one import.
            at_flags = arguments[places["at_flags"]] if "at_flags" in places else 0
            return Event(thread, "look", path, is_stat=call.is_stat and not at_flags & AT_SYMLINK_NOFOLLOW)
        flags, to_path = 0, ""
        if "flags" in places:
            flags = arguments[places["flags"]]
        elif "how" in places:
            flags = int.from_bytes(self._read(thread, arguments[places["how"]], 8), sys.byteorder)
        elif "to_path" in places:
            at = arguments[places["to_at"]] if "to_at" in places else AT_FDCWD
            to_path = self._path(thread, at, arguments[places["to_path"]])
        if call.action == "execute":  # The thread is about to get another memory.
            self._forget_memories()
        return Event(thread, call.action, path, flags, to_path)

    def _path(self, thread: int, at: int, address: int) -> str:
        name = ""
        if address:
            data = self._read(thread, address, 256)
            if b"\0" not in data:
                data = self._read(thread, address, PATH_MAX)
            name = data.partition(b"\0")[0].decode(errors="surrogateescape")
            if name.startswith("/"):
                return name
        descriptor = ctypes.c_int(at).value
        start = os.readlink(f"/proc/{thread}/{'cwd' if descriptor == AT_FDCWD else f'fd/{descriptor}'}")
        return f"{start}/{name}" if name else start

    def _read(self, thread: int, address: int, size: int) -> bytes:
        # The memory of a thread that has ended reads as empty, and its number may be another thread's now.
        if thread in self._memories and (data := os.pread(self._memories[thread], size, address)):
            return data
        if thread in self._memories or len(self._memories) >= 64:
            self._forget_memories()
        self._memories[thread] = os.open(f"/proc/{thread}/mem", os.O_RDONLY)
        return os.pread(self._memories[thread], size, address)

    def _forget_memories(self) -> None:
        while self._memories:
            os.close(self._memories.popitem()[1])

    def close(self) -> None:
        self._forget_memories()
        os.close(self.descriptor)
