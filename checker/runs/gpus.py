"""Gives each run its own GPUs, out of those allotted to us."""

import os
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import takewhile

from checker.base.errors import UserError
from checker.base.text import counted
from checker.runs.locks import hold


@cache
def _installed() -> dict[str, str]:
    """Each NVIDIA device's UUID, by its number. Under Slurm, only the job's own are listed."""
    try:
        listed = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, timeout=60).stdout
    except (OSError, subprocess.SubprocessError):
        return {}
    return dict(re.findall(r"(?m)^GPU (\d+):.*\(UUID: ([^)]+)\)", listed))


def allotted() -> list[str]:
    """The devices that we may use, as CUDA_VISIBLE_DEVICES names them."""
    inherited = os.environ.get("CUDA_VISIBLE_DEVICES")
    if inherited is None:
        return list(_installed())
    # CUDA ignores an invalid entry, such as -1, and all that follow it.
    names = (name.strip() for name in inherited.split(","))
    return list(dict.fromkeys(takewhile(re.compile(r"\d+|(GPU|MIG)-.+").fullmatch, names)))


@contextmanager
def lease(count: int, wanted: Callable[[], bool]) -> Iterator[str]:
    """Wait for this many devices that no run of this user's on this machine holds. Yields them as one text."""
    devices = allotted()
    if len(devices) < count:
        raise UserError(
            f"An experiment needs {counted(count, 'GPU')}, and {len(devices)} can be used here. "
            "Check nvidia-smi and CUDA_VISIBLE_DEVICES, or change `gpus`."
        )
    # Two jobs on one machine may each have a device 0, so a lock goes by the UUID.
    by_lock = {f"gpu {_installed().get(device, device)}": device for device in devices}
    with hold(list(by_lock), count, wanted) as held:
        yield ",".join(by_lock[name] for name in held)
