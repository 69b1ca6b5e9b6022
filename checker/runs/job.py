"""One run's instructions, what it was seen to do, and its outcome."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from checker.base.outputs import Outputs
from checker.base.placeholders import fill, fill_arguments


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
    experiment: str  # a digest of all that the study says about it
    ignore: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # the outputs that may hold text
    read: str | None = None
    read_keys: dict[str, Any] = field(default_factory=dict)
    observe: bool = True
    exclusive: bool = False  # it holds the project's lock while it runs
    alone: bool = False  # no other run may overlap with it
    timed: bool = False
    gpus: int = 0
    cache: str = ""  # the cache's folder, which is no run's input
    worktree: str = ""  # under `ref`, the user's own copy of `project`
    variables: dict[str, str | None] = field(default_factory=dict)  # changes to those that it inherits

    def arguments(self, **supplied: object) -> list[str]:
        """Split first and fill in after, so that a value is always one argument."""
        return fill_arguments(shlex.split(self.target), self.values(**supplied))

    def environment(self, **supplied: object) -> dict[str, str]:
        return {name: fill(text, self.values(**supplied)) for name, text in self.env.items()}

    def values(self, **supplied: object) -> dict[str, Any]:
        """What each placeholder stands for."""
        return {**self.params, "seed": self.seed, **supplied}


class Input(NamedTuple):
    """Something that a run depends on. `inputs.py` lists the kinds."""

    kind: str
    name: str
    where: str = ""


Manifest = Mapping[Input, str | None]  # the state of each input: a digest, a version, or None for absent


@dataclass
class Seen:
    """What a run did, by real absolute paths. Of an unobserved function only its imports are known."""

    started: int = 0  # in nanoseconds, by the clock that stamps files
    observed: bool = False  # whether this record is complete
    read: dict[str, str] = field(default_factory=dict)  # each file's stamp when it was first read
    glimpsed: dict[str, str | None] = field(default_factory=dict)  # and the digests of some, at that time
    read_by_git: list[str] = field(default_factory=list)  # those that nothing else read
    listed: dict[str, str | None] = field(default_factory=dict)  # a digest of each folder's names
    looked: dict[str, str | None] = field(default_factory=dict)  # what was found at each path
    measured: list[str] = field(default_factory=list)  # the files among those whose size or age may matter
    links: dict[str, str] = field(default_factory=dict)  # each link's target
    updated: dict[str, str | None] = field(default_factory=dict)  # files that it changed, as it found them
    grown: dict[str, list[str]] = field(default_factory=dict)  # folders that it added to, as it listed them
    added: list[str] = field(default_factory=list)  # what it added to the folders that it listed
    written: list[str] = field(default_factory=list)  # the files that it made or replaced
    searched: list[str] = field(default_factory=list)  # the folders where Python looked for modules
    programs: list[str] = field(default_factory=list)
    libraries: dict[str, list[str]] = field(default_factory=dict)  # top-level names, by their site folder
    clashes: list[str] = field(default_factory=list)  # files that it read and another run wrote meanwhile
    borrowed: list[str] = field(default_factory=list)  # files that it read and another revision's run wrote
    shares: bool = False  # whether it read a file that it also wrote


@dataclass
class Outcome:
    outputs: Outputs = field(default_factory=dict)
    seconds: float = 0.0
    error: str = ""
    log: str = ""
    device: str = ""
    used: Manifest = field(default_factory=dict)
    observed: bool = False
    clashes: list[str] = field(default_factory=list)
    shares: bool = False


@dataclass
class Reply:
    """A supervisor's answer to a job."""

    outcome: Outcome = field(default_factory=Outcome)
    seen: Seen = field(default_factory=Seen)
    imported: list[str] = field(default_factory=list)  # modules that could have been loaded ahead
    spoiled_by: str = ""  # a package that this run needed to import for itself
    scratch: str = ""  # what {dir} stood for


class Unwanted(Exception):
    """Nobody waits for the run any more."""
