"""One run's instructions and its outcome. Both cross process boundaries as JSON."""

import json
import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from checker.base.outputs import Outputs
from checker.base.placeholders import fill


@dataclass(frozen=True)
class Job:
    kind: str
    target: str
    params: dict[str, Any]
    seed: int
    repeat: bool
    project: str
    folder: str  # the study's
    cwd: str
    env: dict[str, str]
    capture: dict[str, str]
    inputs: list[str] | None
    threads: int  # 0: every usable core
    timeout: float | None
    experiment: str  # its identity, under which the files that it writes are noted
    journal: str | None  # where to note them
    since: int  # when the inputs were fingerprinted, in nanoseconds
    before: Mapping[str, str | None] = field(default_factory=dict)  # the digests taken then

    def arguments(self, **supplied: object) -> list[str]:
        """Split first and fill in after, so that a value is always one argument."""
        return [
            fill(word, {**self.params, "seed": self.seed, **supplied}) for word in shlex.split(self.target)
        ]

    def environment(self, **supplied: object) -> dict[str, str]:
        return {k: fill(v, {**self.params, "seed": self.seed, **supplied}) for k, v in self.env.items()}

    def relative(self, path: str | os.PathLike[str]) -> str:
        """Paths inside the project are stored relative to it, so that it can move."""
        return os.path.normpath(path).removeprefix(self.project + os.sep)


@dataclass
class Outcome:
    outputs: Outputs = field(default_factory=dict)
    seconds: float = 0.0
    error: str = ""
    log: str = ""
    device: str = ""
    used: dict[str, str | None] = field(default_factory=dict)  # what it was seen to depend on; see `inputs`


def encode(*items: Any) -> bytes:
    return json.dumps(items, default=vars).encode() + b"\n"
