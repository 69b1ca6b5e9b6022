"""One arm's observations, as its runs or as the folds or test items within them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from checker.base.errors import choices, listing
from checker.base.outputs import Outputs
from checker.judge.units import arrange
from checker.stats.designs import Design, Seeds
from checker.stats.perrun import Array, DataError, Values, evaluate, measured
from checker.study.model import Arm, Claim

Lookup = Callable[[Arm, int], Outputs]


class Ragged(Exception):
    """The runs' curves differ in length, so they fit no one array."""


class UnusableRuns(DataError):
    def __init__(self, message: str, runs: Sequence[tuple[Arm, int]] = ()) -> None:
        super().__init__(message)
        self.runs = list(runs)


def name_seeds(seeds: Sequence[int]) -> str:
    return f"{'seeds' if len(seeds) > 1 else 'seed'} {listing(seeds, 10)}"


def renamed(arm: Arm, outputs: Outputs) -> Outputs:
    rename = arm.experiment.entry.rename
    if not rename:
        return outputs
    kept = {name: value for name, value in outputs.items() if name not in rename}
    return kept | {new: outputs[old] for old, new in rename.items() if old in outputs}


def missing_output(claim: Claim, arm: Arm, seed: int, outputs: Outputs) -> str | None:
    """Checked as each run arrives, so that a misspelt metric wastes no more of them."""
    have = renamed(arm, outputs)
    for name in sorted({*claim.outputs[arm], *arm.experiment.labels.values()} - have.keys()):
        if not isinstance(arm.params.get(name), int | float | list):
            known = choices(name, [*have, *arm.experiment.metrics], "Its metrics")
            return f"{arm} returned no number or curve named '{name}' for seed {seed}. {known}"
    return None


class Frame(ABC):
    def __init__(self, arm: Arm) -> None:
        self.arm = arm
        self._read: dict[str, Values] = {}
        self.raw = cache(self._raw)

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    @abstractmethod
    def design(self) -> Design | None:
        """What the observations are. None if there is one, and it is a constant."""

    @abstractmethod
    def _raw(self, name: str) -> Array | list[Any]:
        """An output's number or curve for each observation."""

    @abstractmethod
    def name(self, places: Sequence[int]) -> str:
        """Some observations as the user knows them, such as "seeds 3, 7"."""

    @abstractmethod
    def blame(self, name: str, places: Sequence[int]) -> UnusableRuns:
        """The error for an output that is no finite number in these observations."""

    def output(self, name: str, only: int | None = None) -> Values:
        """`only` picks one observation, for curves that differ in length."""
        raw = self.raw(name)
        if only is not None and len(raw) > 1:
            raw = raw[only : only + 1]
        if not isinstance(raw, list):
            return measured(raw)
        lengths = {len(value) if isinstance(value, list) else None for value in raw}
        if len(lengths) > 1:
            raise Ragged
        if lengths == {0}:
            return measured(np.full(len(raw), np.nan))
        try:
            numbers = np.array(raw)
            return measured((numbers if numbers.dtype.kind in "iub" else numbers.astype(np.float64)).T)
        except (ValueError, TypeError):
            raise DataError(f"'{name}' is not a number or a curve") from None

    def read(self, name: str, only: int | None = None) -> Values:
        """An output or a derived metric. A metric that names itself means the output that it replaces."""
        if only is None and name in self._read:
            return self._read[name]
        metric = self.arm.experiment.metrics.get(name)
        if metric is None:
            found = self.output(name, only)
        else:
            found = evaluate(
                metric, lambda r: self.output(name, only) if r.name == name else self.read(r.name, only)
            )
        if only is None:
            self._read[name] = found
        return found


class RunFrame(Frame):
    """One observation per seed."""

    def __init__(self, arm: Arm, seeds: Sequence[int], lookup: Lookup) -> None:
        super().__init__(arm)
        self.seeds = sorted(seeds)
        self.outputs = [renamed(arm, lookup(arm, seed)) for seed in self.seeds]

    def __len__(self) -> int:
        return len(self.seeds)

    @cached_property
    def design(self) -> Design | None:
        entry = self.arm.experiment.entry
        if entry.deterministic:
            return None
        seeds = Seeds(labels=str(self.seeds), count=len(self), names=self.seeds, runnable=True)
        if entry.test_share and not entry.fold:
            return arrange(self.arm, seeds, {"seed": np.array(self.seeds, dtype=float)}).design
        return seeds

    def _raw(self, name: str) -> list[Any]:
        return [outputs.get(name, self.arm.params.get(name)) for outputs in self.outputs]

    def name(self, places: Sequence[int]) -> str:
        return name_seeds([self.seeds[place] for place in places])

    def blame(self, name: str, places: Sequence[int]) -> UnusableRuns:
        message = f"{self.arm} gave NaN or infinity as '{name}' for {self.name(places)}"
        return UnusableRuns(message, [(self.arm, self.seeds[place]) for place in places])


class UnitFrame(Frame):
    """One observation per fold or test item of each run. An output that is one number is repeated for each."""

    def __init__(self, runs: RunFrame) -> None:
        super().__init__(runs.arm)
        self._runs = runs
        lists = {role: runs.raw(name) for role, name in self.arm.experiment.labels.items()}
        self._lengths = [
            len(labels) if isinstance(labels, list) else 0 for labels in next(iter(lists.values()))
        ]
        for name in self.arm.experiment.labels.values():
            if (
                not self._has_per_unit(name)
                or not all(self._lengths)
                or any(None in own for own in runs.raw(name))
            ):
                raise DataError(f"{self.arm} must return '{name}' as a list, with a label for each score")
        labels = {role: np.concatenate(each).astype(float) for role, each in lists.items()}
        labels["seed"] = np.repeat(np.array(runs.seeds, dtype=float), self._lengths)
        seeds = runs.design
        self._layout = arrange(self.arm, seeds if isinstance(seeds, Seeds) else None, labels)
        self._run_of = np.repeat(np.arange(len(runs)), self._lengths)[self._layout.order]

    def __len__(self) -> int:
        return len(self._run_of)

    @property
    def design(self) -> Design:
        return self._layout.design

    def has_list(self, name: str) -> bool:
        return any(isinstance(value, list) for value in self._runs.raw(name))

    def _has_per_unit(self, name: str) -> bool:
        pairs = zip(self._runs.raw(name), self._lengths, strict=True)
        return all(isinstance(value, list) and len(value) == length for value, length in pairs)

    def _raw(self, name: str) -> Array:
        each = self._runs.raw(name)
        if self._has_per_unit(name):
            return np.concatenate([np.array(values, dtype=float) for values in each])[self._layout.order]
        for place, (value, length) in enumerate(zip(each, self._lengths, strict=True)):
            if self.has_list(name) and not (isinstance(value, list) and len(value) == length):
                raise DataError(
                    f"'{name}' needs a value for each of the {self.design.counted(length)} "
                    f"of {self._runs.name([place])}"
                )
        return np.array(each, dtype=float)[self._run_of]

    def _runs_of(self, places: Sequence[int]) -> list[int]:
        return sorted(set(self._run_of[list(places)].tolist()))

    def name(self, places: Sequence[int]) -> str:
        return f"{self.design.counted(len(places))} of {self._runs.name(self._runs_of(places))}"

    def blame(self, name: str, places: Sequence[int]) -> UnusableRuns:
        return self._runs.blame(name, self._runs_of(places))
