"""The runs that a claim has at one look, as arrays."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from checker.base.errors import UserError, choices, listing
from checker.base.outputs import Outputs
from checker.stats.forms import Read, Series, reads
from checker.stats.intervals import Runs, Sample
from checker.stats.perrun import DataError, Values, evaluate, measured
from checker.study.model import Arm, Claim, arms_of

Lookup = Callable[[Arm, int], Outputs]


class Ragged(Exception):
    """The runs' curves differ in length, so they fit no one array."""


class UnusableRuns(DataError):
    def __init__(self, message: str, runs: list[tuple[Arm, int]]) -> None:
        super().__init__(message)
        self.runs = runs


def renamed(arm: Arm, outputs: Outputs) -> Outputs:
    rename = arm.experiment.entry.rename
    if not rename:
        return outputs
    kept = {name: value for name, value in outputs.items() if name not in rename}
    return kept | {new: outputs[old] for old, new in rename.items() if old in outputs}


def missing_output(claim: Claim, arm: Arm, seed: int, outputs: Outputs) -> str | None:
    """Checked as each run arrives, so that a misspelt metric wastes no more of them."""
    have = renamed(arm, outputs)
    for name in sorted(claim.outputs[arm] - have.keys()):
        if not isinstance(arm.params.get(name), int | float | list):
            known = choices(name, [*have, *arm.experiment.metrics], "Its metrics")
            return f"{arm} returned no number or curve named '{name}' for seed {seed}. {known}"
    return None


class Frame:
    """One arm's runs, in seed order. `places` are seeds, or a table's row numbers."""

    def __init__(self, arm: Arm, places: Any, lookup: Lookup) -> None:
        self.arm, self.places, self._lookup = arm, places, lookup
        self._table = arm.experiment.table
        self._read: dict[str, Values] = {}

    def only(self, run: int) -> "Frame":
        return self if len(self.places) == 1 else Frame(self.arm, self.places[run : run + 1], self._lookup)

    @cached_property
    def seeds(self) -> list[Any]:
        if not self._table:
            return list(self.places)
        column = self._table.unit("seed")
        return (
            [column.keys[code] for code in column.codes[self.places]] if column else [None] * len(self.places)
        )

    @cached_property
    def pairing(self) -> Hashable | None:
        if self.arm.experiment.entry.deterministic:
            return None
        if self._table and not self._table.unit("seed"):
            return f"{self._table.digest} {self.places.tolist()}"  # only with the same rows
        return str(self.seeds)  # text, whose hash is computed once

    @cached_property
    def outputs(self) -> list[Outputs]:
        return [renamed(self.arm, self._lookup(self.arm, seed)) for seed in self.places]

    def name_runs(self, runs: Sequence[int]) -> str:
        plural = "s" * (len(runs) > 1)
        if self._table:
            return self._table.name_rows(self.places[list(runs)])
        return f"seed{plural} {listing((self.places[run] for run in runs), 10)}"

    def read(self, name: str) -> Values:
        if name not in self._read:
            metric = self.arm.experiment.metrics.get(name)
            if metric is None:
                found = self.output(name)
            else:
                found = evaluate(metric, lambda r: self.output(name) if r.name == name else self.read(r.name))
            self._read[name] = found
        return self._read[name]

    def output(self, name: str) -> Values:
        if self._table:
            raw = self._table.values(name, self.places)
            if not isinstance(raw, list):
                return measured(raw)
        else:
            raw = [outputs.get(name, self.arm.params.get(name)) for outputs in self.outputs]
        lengths = {len(value) if isinstance(value, list) else None for value in raw}
        if len(lengths) > 1:
            raise Ragged
        if lengths == {0}:
            return measured(np.full(len(raw), np.nan))
        numbers = np.array(raw)
        try:
            return measured((numbers if numbers.dtype.kind in "iub" else numbers.astype(np.float64)).T)
        except (ValueError, TypeError):
            raise DataError(f"'{name}' is not a number or a curve") from None


class Evidence:
    def __init__(self, claim: Claim, look: int, lookup: Lookup) -> None:
        self._claim, self._look, self._lookup = claim, look, lookup
        self._frames: dict[Arm, Frame] = {}
        self._samples: dict[Series, Sample] = {}

    def frame(self, arm: Arm) -> Frame:
        if arm not in self._frames:
            table = arm.experiment.table
            places = table.select(arm.params) if table else sorted(self._claim.seeds_for(arm, self._look))
            self._frames[arm] = Frame(arm, places, self._lookup)
        return self._frames[arm]

    def __call__(self, series: Series) -> Sample:
        if series not in self._samples:
            used = list(dict.fromkeys(reads(series)))
            self._samples[series] = [self._runs(series, used, task) for task in range(len(used[0].arms))]
        return self._samples[series]

    def frames(self, series: Series, task: int) -> dict[Read, Frame]:
        return {read: self.frame(arms_of(read)[task]) for read in reads(series)}

    def _runs(self, series: Series, used: list[Read], task: int) -> Runs:
        frames = {read: self.frame(arms_of(read)[task]) for read in used}
        varying = {frame.pairing: frame for frame in frames.values() if frame.pairing is not None}
        if len(varying) > 1:
            raise DataError(
                f"{listing(frame.arm for frame in varying.values())} are compared run by run, "
                "but do not have the same seeds. Give them the same, or compare their means"
            )
        lead = next(iter(varying.values() or frames.values()))
        try:
            try:
                values = evaluate(series, lambda read: frames[read].read(read.name)).last()
            except Ragged:
                each = [_one_run(series, frames, run) for run in range(len(lead.places))]
                values = Values(np.concatenate([v.x for v in each]), np.concatenate([v.noise for v in each]))
        except (DataError, UserError) as error:
            raise DataError(
                f"Cannot compute {_names(used)} for {lead.arm}: {str(error).rstrip('.')}"
            ) from error
        x = np.broadcast_to(values.x, len(lead.places))
        if len(bad := np.flatnonzero(np.isnan(x))):
            raise _unusable(frames, lead, bad.tolist())
        return Runs(x, float(values.noise.max()), lead.pairing)


def _one_run(series: Series, frames: dict[Read, Frame], run: int) -> Values:
    return evaluate(series, lambda read: frames[read].only(run).read(read.name)).last()


def _names(used: Any) -> str:
    return listing(dict.fromkeys(read.name for read in used))


def _unusable(frames: dict[Read, Frame], lead: Frame, runs: list[int]) -> UnusableRuns:
    """Name the output at fault if there is one; otherwise the formula made a NaN of good numbers."""
    for read, frame in frames.items():
        table, own = frame.arm.experiment.table, runs if len(frame.places) > 1 else [0]
        for name in sorted(frame.arm.experiment.sources(read.name)):
            if broken := [run for run in own[:1000] if np.isnan(frame.only(run).output(name).x).any()]:
                where = frame.name_runs(broken)
                if table:
                    return UnusableRuns(table.unusable(name, frame.places[broken]), [])
                blamed = [(frame.arm, frame.places[run]) for run in broken]
                return UnusableRuns(f"{frame.arm} gave NaN or infinity as '{name}' for {where}", blamed)
    return UnusableRuns(
        f"{_names(frames)} works out as NaN or infinite for {lead.name_runs(runs)} of {lead.arm}", []
    )
