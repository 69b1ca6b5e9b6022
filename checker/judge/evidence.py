"""The runs that a claim has at one look, as the samples that statistics take."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from checker.base.errors import UserError, listing
from checker.judge.frames import (
    Frame,
    Lookup,
    Ragged,
    RunFrame,
    UnitFrame,
    UnusableRuns,
)
from checker.judge.table_frames import SummaryFrame, TableFrame
from checker.stats import shared_seeds
from checker.stats.designs import Seeds, Tasks
from checker.stats.forms import Apply, Read, Series, reads
from checker.stats.perrun import Array, DataError, Values, apply, evaluate, is_rescaling, reduces_a_curve
from checker.stats.samples import Runs, Sample, SeedErrors, TaskMeans
from checker.study.model import Arm, Claim, arms_of

MOST_INSPECTED = 1000  # bad observations, to name the output at fault


class Averaged(NamedTuple):
    """One metric, within each task."""

    means: Values
    errors: SeedErrors


class Evidence:
    def __init__(self, claim: Claim, look: int, lookup: Lookup) -> None:
        self._claim, self._look, self._lookup = claim, look, lookup
        self._frames: dict[Arm, RunFrame | TableFrame] = {}
        self._unit_frames: dict[Arm, UnitFrame] = {}
        self._samples: dict[Series, Sample] = {}
        self._averaged = cache(self._average)

    def frame(self, arm: Arm) -> RunFrame | TableFrame:
        """An arm's runs or rows."""
        if arm not in self._frames:
            if arm.experiment.table:
                self._frames[arm] = TableFrame(arm, arm.experiment.table)
            else:
                self._frames[arm] = RunFrame(arm, self._claim.seeds_for(arm, self._look), self._lookup)
        return self._frames[arm]

    def __call__(self, series: Series) -> Sample:
        """The series task by task. Under `over`, it is one sample with a value for each task."""
        if series not in self._samples:
            sample = [self._over_tasks(series)] if self._claim.over else self.by_task(series)
            has_folds = any(arms_of(read)[0].experiment.has_folds for read in reads(series))
            if has_folds and isinstance(sample[0].design, Seeds):
                raise DataError(
                    f"{_names(reads(series))} has one value for each seed, but the seeds only redraw the folds "
                    "of one data set. Return it as a list, with a score for each fold"
                )
            self._samples[series] = sample
        return self._samples[series]

    def by_task(self, series: Series) -> Sample:
        return [self._runs(series, task) for task in range(len(next(reads(series)).arms))]

    def frames(self, series: Series, task: int) -> dict[Read, Frame]:
        """Where each output of a series comes from. If one has a value per fold or item, they all get one."""
        frames: dict[Read, Frame] = {}
        by_unit: dict[Read, UnitFrame] = {}
        for read in reads(series):
            arm = arms_of(read)[task]
            frames[read] = frame = self.frame(arm)
            sources = arm.experiment.sources(read.name)
            if (table := arm.experiment.table) and table.is_summary:
                formulas = (
                    arm.experiment.metrics.get(name, 0.0) for name in arm.experiment.ingredients(read.name)
                )
                if len(sources) != 1 or not all(map(is_rescaling, (series, *formulas))):
                    raise DataError(
                        f"{arm} is a published summary. It has no single runs, and can only be rescaled"
                    )
                frames[read] = SummaryFrame(arm, table, *sources)
            elif isinstance(frame, RunFrame) and arm.experiment.labels:
                if arm not in self._unit_frames:
                    self._unit_frames[arm] = UnitFrame(frame)
                by_unit[read] = self._unit_frames[arm]
        for read, own in by_unit.items():
            if any(map(own.has_list, own.arm.experiment.sources(read.name))):
                return {**frames, **by_unit}
        return frames

    def _runs(self, series: Series, task: int) -> Runs:
        frames = self.frames(series, task)
        varying = {frame.design: frame for frame in frames.values() if frame.design}
        if len(varying) > 1:
            noun = next(iter(varying)).noun
            raise DataError(
                f"{listing(frame.arm for frame in varying.values())} are compared one by one, "
                f"but do not have the same {noun}s. Give them the same, or compare their means"
            )
        lead = next(iter(varying.values() or frames.values()))
        try:
            values = _evaluated(series, frames, len(lead))
        except (DataError, UserError) as error:
            cause = str(error).rstrip(".")
            raise DataError(f"Cannot compute {_names(frames)} for {lead.arm}: {cause}") from error
        x = np.broadcast_to(values.x, len(lead))
        if len(bad := np.flatnonzero(np.isnan(x))):
            raise _unusable(frames, lead, bad.tolist())
        return Runs(x, float(values.noise.max()), lead.design)

    def _over_tasks(self, series: Series) -> Runs:
        """Each metric is averaged within a task first, so that arms are compared by their means in that task."""
        values, tasks = self._of_means(series, {}), self._claim.tasks
        if len(bad := np.flatnonzero(np.isnan(values.x))):
            where = listing((tasks[task] for task in bad), 10)
            raise DataError(f"{_names(reads(series))} works out as NaN or infinite for {where}")

        def shifted(shifts: Mapping[Series, Array]) -> Array:
            x = self._of_means(series, shifts).x
            return np.where(np.isnan(x), values.x, x)  # A shift can leave the domain of a logarithm.

        metrics = list(_metrics_in(series))
        errors = {metric: self._averaged(metric).errors for metric in metrics}
        may_turn = len(errors) < len(metrics) or _drops_a_sign(series)
        design = Tasks(labels="the claim's", count=len(tasks), name=self._claim.over)
        return Runs(values.x, float(values.noise.max()), design, TaskMeans(errors, shifted, may_turn))

    def _of_means(self, series: Series, shifts: Mapping[Series, Array]) -> Values:
        if isinstance(series, float):
            return evaluate(series, lambda read: self._of_means(read, shifts))
        if isinstance(series, Apply) and not reduces_a_curve(series):
            return apply(series.name, [self._of_means(arg, shifts) for arg in series.args], series.options)
        means = self._averaged(series).means
        return Values(means.x + shifts.get(series, 0.0), means.noise)

    def _average(self, metric: Series) -> Averaged:
        sample = self.by_task(metric)
        means = Values(
            np.array([runs.values.mean() for runs in sample]), np.array([runs.noise for runs in sample])
        )
        return Averaged(means, shared_seeds.seed_errors(sample))


def _metrics_in(series: Series) -> Iterator[Series]:
    """The parts of a series that have one number for each run."""
    if isinstance(series, Apply) and not reduces_a_curve(series):
        for arg in series.args:
            yield from _metrics_in(arg)
    elif not isinstance(series, float):
        yield series


def _drops_a_sign(series: Series) -> bool:
    """Whether some part of it can give the same for a negative number as for a positive one."""
    if not isinstance(series, Apply):
        return False
    return series.name in ("abs", "**", "==", "!=") or any(map(_drops_a_sign, series.args))


def _evaluated(series: Series, frames: dict[Read, Frame], count: int) -> Values:
    def of(only: int | None) -> Values:
        return evaluate(series, lambda read: frames[read].read(read.name, only)).last()

    try:
        return of(None)
    except Ragged:
        each = [of(place) for place in range(count)]
        return Values(np.concatenate([one.x for one in each]), np.concatenate([one.noise for one in each]))


def _names(used: Iterable[Read]) -> str:
    return listing(dict.fromkeys(read.name for read in used))


def _unusable(frames: dict[Read, Frame], lead: Frame, places: list[int]) -> UnusableRuns:
    """Name the output at fault if there is one; otherwise the formula made a NaN of good numbers."""
    for read, frame in frames.items():
        own = places[:MOST_INSPECTED] if len(frame) > 1 else [0]
        for name in sorted(frame.arm.experiment.sources(read.name)):
            raw = frame.raw(name)
            if broken := [place for place in own if not _is_finite(raw[place])]:
                return frame.blame(name, broken)
    return UnusableRuns(
        f"{_names(frames)} works out as NaN or infinite for {lead.name(places)} of {lead.arm}"
    )


def _is_finite(value: object) -> bool:
    numbers = np.array(value, dtype=float)
    return bool(numbers.size and np.isfinite(numbers).all())
