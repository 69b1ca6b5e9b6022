"""Notices a seed or a parameter that never reaches the experiment. An interval would rest on copies of one run."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from checker.base.errors import listing
from checker.base.outputs import Outputs
from checker.judge.frames import RunFrame
from checker.results import Stop
from checker.stats.forms import Leaf, reads
from checker.study.model import Arm, Claim, arms_of

# Outputs that describe the machine or the moment, and so differ even between copies of one run.
INCIDENTAL = re.compile(
    r"time|(?<![a-z])(s|ms|ns|secs?|seconds?|minutes?|hours?|fps|sps|pid|seed|mem|rss|date|start|end|took|wall)"
    r"(?![a-z])|duration|elapsed|latency|throughput|speed|clock|memory|flos"
)
MANY_VALUES = 50


@dataclass(frozen=True)
class Sameness:
    stop: Stop
    note: str
    reason: str
    sure: bool  # a flag or a count can repeat by luck, so those get the rest of their seeds


def _results(claim: Claim, frame: RunFrame, echoes: Iterable[str] = ()) -> Iterator[Outputs]:
    """Each run's outputs, except times and the like that the claim does not read."""
    read = claim.outputs[frame.arm]
    names = [n for n in frame.outputs[0] if n in read or not (n in echoes or INCIDENTAL.search(n.casefold()))]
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
    """Whether a check compares arms of one experiment that give the same results, seed by seed, in every task."""
    sides = dict.fromkeys(arms_of(read) for read in reads(leaf) if not arms_of(read)[0].experiment.table)
    for one, other in combinations(sides, 2):
        first, second = one[0], other[0]
        if first.experiment is not second.experiment:
            continue
        differing = [name for name in first.params if first.params[name] != second.params[name]]
        if not differing or claim.outputs[first] & set(
            differing
        ):  # a derived metric may read a parameter itself
            continue
        pairs = (
            pair
            for a, b in zip(one, other, strict=True)
            for pair in zip(
                _results(claim, frame_of(a), differing), _results(claim, frame_of(b), differing), strict=True
            )
        )
        if all(a == b for a, b in pairs):
            reason = (
                f"{first} and {second} gave identical results for every seed, so {listing(differing)} had no effect. "
                "Check how the experiment reads it. To claim that they are the same, write always(a == b)."
            )
            sure = _beyond_luck(next(_results(claim, frame_of(first), differing)))
            return Sameness("parameter-ignored", f"{listing(differing)} had no effect", reason, sure)
    return None
