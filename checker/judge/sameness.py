"""Notices a seed or a parameter that never reaches the experiment. An interval would rest on copies of one run."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from checker.base.errors import listing
from checker.base.outputs import Outputs
from checker.judge.frames import RunFrame
from checker.results import Stop
from checker.stats.forms import Leaf, reads
from checker.study.model import Arm, Claim, arms_of

# Outputs that describe the machine or the moment, and so differ even between copies of one run.
INCIDENTAL = re.compile(
    r"time|(?<![a-z])(s|ms|ns|secs?|seconds?|minutes?|hours?|fps|sps|pid|seed|mem|rss|v?ram|[kmg]i?b|[cg]pu|watts?|date|start|end|took|wall)"
    r"(?![a-z])|duration|elapsed|latency|throughput|speed|clock|memory|energy|flos"
)
MANY_VALUES = 50


@dataclass(frozen=True)
class Sameness:
    stop: Stop
    note: str
    reason: str
    sure: bool  # a flag or a count can repeat by luck, so those get the rest of their seeds


def _results(claim: Claim, frame: RunFrame, parameters: Iterable[str] = ()) -> Iterator[Outputs]:
    """Each run's outputs, except those that the claim does not read and that are times or echo the settings."""
    first, last = frame.outputs[0], frame.outputs[-1]

    def is_echo(name: str) -> bool:
        ends = first[name], last.get(name)
        settings = [(frame.arm.params[parameter],) * 2 for parameter in parameters]
        return ends in settings or (len(frame) > 1 and ends == (frame.seeds[0], frame.seeds[-1]))

    read = claim.outputs[frame.arm]
    names = [
        name for name in first if name in read or not (INCIDENTAL.search(name.casefold()) or is_echo(name))
    ]
    return ({name: outputs.get(name) for name in names} for outputs in frame.outputs)


def _beyond_luck(outputs: Outputs) -> bool:
    values = [x for value in outputs.values() for x in (value if isinstance(value, list) else [value])]
    return len(values) > MANY_VALUES or any(x and x % 1 for x in values)


def ignored_seeds(claim: Claim, frames: Iterable[RunFrame]) -> dict[str, Sameness]:
    """By name, the experiments whose every arm gives the same results with every seed."""
    sure: dict[str, bool] = {}
    varied = set()
    for frame in frames:
        name = frame.arm.experiment.name
        if name in varied or len(frame) == 1:
            continue
        results = _results(claim, frame)
        first = next(results)
        if all(outputs == first for outputs in results):
            sure[name] = sure.get(name, False) or _beyond_luck(first)
        else:
            varied.add(name)
    advice = "Pass it to every source of randomness, or set `deterministic: true` if there is none."
    return {
        name: Sameness(
            "seed-ignored",
            "the seed is ignored",
            f"{name} gave identical results for every seed, so the seed is being ignored. {advice}",
            sure[name],
        )
        for name in sure.keys() - varied
    }


def ignored_parameter(claim: Claim, leaf: Leaf, frame_of: Callable[[Arm], RunFrame]) -> Sameness | None:
    """Whether each arm of a check has a twin in it, which gives the same results seed by seed and task by task.

    A sweep that merely levels off has twins only at one end, and is sound.
    """
    sides = list(
        dict.fromkeys(arms_of(read) for read in reads(leaf) if not arms_of(read)[0].experiment.table)
    )

    def differing(one: Arm, other: Arm) -> list[str]:
        return [name for name in one.params if one.params[name] != other.params[name]]

    def are_twins(one: Arm, other: Arm) -> bool:
        names = differing(one, other) if one.experiment is other.experiment else []
        if not names or claim.outputs[one] & set(names):  # a derived metric may read a parameter itself
            return False
        pairs = zip(
            _results(claim, frame_of(one), names), _results(claim, frame_of(other), names), strict=True
        )
        return all(a == b for a, b in pairs)

    twins = []
    for side in sides:
        twin = next((other for other in sides if all(map(are_twins, side, other))), None)
        if twin is None:
            return None
        twins.append((side[0], twin[0]))
    if not twins:
        return None
    first, second = twins[0]
    names = differing(first, second)
    reason = (
        f"{first} and {second} gave identical results for every seed, so {listing(names)} had no effect. "
        "Check how the experiment reads it. To claim that they are the same, write always(a == b)."
    )
    sure = not first.experiment.takes_seeds or _beyond_luck(next(_results(claim, frame_of(first), names)))
    return Sameness("parameter-ignored", f"{listing(names)} had no effect", reason, sure)
