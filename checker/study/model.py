"""A loaded study. Nothing here changes after loading."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, cast

from checker.base.placeholders import show
from checker.sources.table import Table
from checker.stats.forms import Leaf, Proposition, Read, Series, Sum, is_inferred, leaves, reads
from checker.study.schema import ClaimEntry, ExperimentEntry


@dataclass(frozen=True, eq=False)
class Experiment:
    name: str
    file: Path  # its study's, as the user named it
    project: Path
    kind: Literal["python", "command", "table"]
    target: str
    entry: ExperimentEntry
    metrics: Mapping[str, Series]
    table: Table | None

    @cached_property
    def folder(self) -> Path:
        return self.file.resolve().parent

    @cached_property
    def cwd(self) -> Path:
        return (self.folder / self.entry.cwd).resolve()

    def sources(self, name: str) -> set[str]:
        """The outputs and parameters that a metric is made from."""
        found, seen, queue = set(), {name}, [name]
        for metric in queue:
            uses = {read.name for read in reads(self.metrics[metric])} if metric in self.metrics else {metric}
            found |= uses & {metric}  # a metric that names itself means the output that it replaces
            queue += uses - seen
            seen |= uses
        return found


@dataclass(frozen=True)
class Arm:
    experiment: Experiment
    settings: str  # the parameters as canonical JSON, which also tells `true` from 1
    repeat: bool = False  # the second set of runs that `repeatable` compares with

    @cached_property
    def params(self) -> dict[str, Any]:
        return dict(json.loads(self.settings))

    @cached_property
    def changed(self) -> dict[str, Any]:
        """The parameters that differ from their defaults."""
        defaults = self.experiment.entry.params
        return {k: v for k, v in self.params.items() if k not in defaults or v != defaults[k]}

    @property
    def label(self) -> str:
        return ", ".join(f"{name}={show(value)}" for name, value in self.changed.items())

    def __str__(self) -> str:
        return f"{self.experiment.name}({self.label})"


def arms_of(read: Read) -> tuple[Arm, ...]:
    return cast("tuple[Arm, ...]", read.arms)


@dataclass(frozen=True)
class Sweep:
    shape: Literal["increasing", "decreasing", "inverted_u", "u_shaped", "best"]
    metric: str
    parameter: str
    points: tuple[Sum, ...]  # each named by the parameter's value
    named: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Claim:
    id: str
    file: Path
    entry: ClaimEntry  # with its `for_each` row and the study's defaults filled in
    confidence: float
    proposition: Proposition
    sweeps: tuple[Sweep, ...]
    tasks: tuple[str, ...]  # their labels, under `across`
    seeds: Sequence[int]
    fewest: int

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return tuple(dict.fromkeys(leaves(self.proposition)))

    @cached_property
    def arms(self) -> dict[Arm, bool]:
        """Each arm, and whether an interval rests on it. Only those arms get seeds past the first look."""
        found: dict[Arm, bool] = {}
        for leaf in self.leaves:
            for read in reads(leaf):
                for arm in arms_of(read):
                    found[arm] = found.get(arm, False) or is_inferred(leaf)
        return found

    @cached_property
    def outputs(self) -> dict[Arm, set[str]]:
        """What each arm's runs must supply."""
        found: dict[Arm, set[str]] = {}
        for read in {read for leaf in self.leaves for read in reads(leaf)}:
            sources = arms_of(read)[0].experiment.sources(read.name)
            for arm in arms_of(read):
                found.setdefault(arm, set()).update(sources)
        return found

    @cached_property
    def looks(self) -> tuple[int, ...]:
        """The seed counts at which the claim is judged: min, twice that, and so on up to max."""
        looks = [self.fewest]
        if any(
            inferred and not arm.experiment.table and not arm.experiment.entry.deterministic
            for arm, inferred in self.arms.items()
        ):
            while looks[-1] < len(self.seeds):
                looks.append(min(2 * looks[-1], len(self.seeds)))
        return tuple(looks)

    def seeds_for(self, arm: Arm, look: int) -> Sequence[int]:
        """The seeds that an arm must have been run with by this look."""
        if arm.experiment.table:
            return ()
        if arm.experiment.entry.deterministic:
            return self.seeds[:1]
        return self.seeds[: self.looks[look if self.arms[arm] else 0]]

    def needs(self, look: int) -> list[tuple[Arm, int]]:
        return [(arm, seed) for arm in self.arms for seed in self.seeds_for(arm, look)]


@dataclass(frozen=True)
class Study:
    file: Path
    title: str
    source: str
    about: str
    experiments: Mapping[str, Experiment]
    claims: tuple[Claim, ...]
