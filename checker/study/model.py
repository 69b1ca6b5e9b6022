"""A loaded study. Nothing here changes after loading."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, cast

from checker.base.placeholders import show
from checker.sources.table import Table
from checker.stats.forms import Leaf, Proposition, Read, Series, Sum, is_inferred, leaves, reads
from checker.stats.logic import EachWay, budgets
from checker.stats.schedule import Schedule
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

    @cached_property
    def labels(self) -> dict[str, str]:
        """The outputs or columns that say which fold or test item each value belongs to, by their role."""
        named = {role: getattr(self.entry, role) for role in ("repeat", "fold", "example", "cluster")}
        return {role: self.entry.rename.get(name, name) for role, name in named.items() if name}

    @property
    def has_folds(self) -> bool:
        return bool(self.entry.fold or self.entry.test_share)

    @property
    def has_units(self) -> bool:
        return self.has_folds or bool(self.labels)

    @property
    def takes_seeds(self) -> bool:
        return not self.table and not self.entry.deterministic

    def ingredients(self, name: str) -> dict[str, set[str]]:
        """A metric and all that it is made from, each with the names that it reads itself."""
        found: dict[str, set[str]] = {}
        queue = [name]
        for metric in queue:
            if metric not in found:
                formula = self.metrics.get(metric)
                found[metric] = {metric} if formula is None else {read.name for read in reads(formula)}
                queue += sorted(found[metric])
        return found

    def sources(self, name: str) -> set[str]:
        """The outputs and parameters that a metric is made from. One that names itself means the output."""
        return {metric for metric, uses in self.ingredients(name).items() if metric in uses}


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
    sides: tuple[str, ...]  # what the checks call those points
    named: tuple[int, ...] = ()


@dataclass(frozen=True)
class Ranking:
    metric: str
    parameter: str
    points: tuple[Sum, ...]  # each arm's mean rank, named by the parameter's value


@dataclass(frozen=True)
class GridPlace:
    """A claim's cell in a published table."""

    row: str
    column: str
    row_name: str
    column_name: str


@dataclass(frozen=True, eq=False)
class Claim:
    id: str
    file: Path
    entry: ClaimEntry  # with its `for_each` row and the study's defaults filled in
    confidence: float
    proposition: Proposition
    sweeps: tuple[Sweep, ...]
    rankings: tuple[Ranking, ...]
    tasks: tuple[str, ...]  # their labels, under `across` or `over`
    over: str  # what a task is called, if the tasks are a sample of a population
    seeds: Sequence[int]
    fewest: int
    values: Mapping[str, Any]  # from `given` and the `for_each` row
    formulas: Mapping[str, Mapping[str, str]]  # each experiment's derived metrics, as written
    cell: GridPlace | None

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return tuple(dict.fromkeys(leaves(self.proposition)))

    @cached_property
    def budgets(self) -> dict[Leaf, EachWay]:
        return budgets(self.proposition, EachWay(1 - self.confidence, 1 - self.confidence))

    @cached_property
    def arms_by_leaf(self) -> dict[Leaf, tuple[Arm, ...]]:
        return {
            leaf: tuple(dict.fromkeys(a for read in reads(leaf) for a in arms_of(read)))
            for leaf in self.leaves
        }

    @cached_property
    def arms(self) -> dict[Arm, bool]:
        """Each arm, and whether an interval rests on it. Only those arms get seeds past the first look."""
        found: dict[Arm, bool] = {}
        for leaf, arms in self.arms_by_leaf.items():
            for arm in arms:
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

    def can_grow(self, leaf: Leaf) -> bool:
        """Whether more seeds could change a check."""
        return is_inferred(leaf) and any(arm.experiment.takes_seeds for arm in self.arms_by_leaf[leaf])

    @cached_property
    def schedule(self) -> Schedule:
        """More seeds do not add tasks, and hardly narrow an interval over folds, so those have one look."""
        one_look = self.over or any(arm.experiment.has_folds for arm in self.arms)
        grows = not one_look and any(map(self.can_grow, self.leaves))
        return Schedule(self.fewest, len(self.seeds) if grows else self.fewest)

    @property
    def looks(self) -> tuple[int, ...]:
        return self.schedule.looks

    def seeds_for(self, arm: Arm, look: int) -> Sequence[int]:
        """The seeds of an arm that is still needed at this look."""
        if arm.experiment.table:
            return ()
        if arm.experiment.entry.deterministic:
            return self.seeds[:1]
        return self.seeds[: self.looks[look if self.arms[arm] else 0]]

    def added_at(self, look: int, arms: Iterable[Arm]) -> list[tuple[Arm, int]]:
        """The runs of these arms that a look needs and the one before did not, with the arms taking turns."""
        runs = []
        for arm in arms:
            had = len(self.seeds_for(arm, look - 1)) if look else 0
            runs += [(place, arm, seed) for place, seed in enumerate(self.seeds_for(arm, look)[had:])]
        return [(arm, seed) for _, arm, seed in sorted(runs, key=lambda run: run[0])]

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
