"""The curves of a claim's arms, averaged over seeds."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from checker import results
from checker.base.placeholders import show
from checker.judge.frames import Frame, Ragged, RunFrame
from checker.judge.record.quantities import spread_out
from checker.stats.perrun import DataError
from checker.stats.samples import sd
from checker.study.model import Arm, Claim

MOST_POINTS, MOST_ARMS, MOST_CONTEXT = 100, 6, 4


def has_curves(arm: Arm) -> bool:
    """The lists of an experiment with folds or test items are scores, which have no order."""
    experiment = arm.experiment
    return not (arm.repeat or experiment.labels or (experiment.table and experiment.table.is_summary))


def curves(claim: Claim, frames: Mapping[Arm, Frame]) -> Iterator[results.Curve]:
    for arm, frame in frames.items():
        used = claim.outputs[arm]
        outputs = frame.outputs[0] if isinstance(frame, RunFrame) else {}
        context = [
            name for name, value in outputs.items() if isinstance(value, list) and name not in {*used, "step"}
        ]
        for name in [*sorted(used), *context[:MOST_CONTEXT]]:
            with suppress(Ragged, DataError):
                curve = frame.output(name).x
                if name == "step" or curve.ndim < 2 or len(curve) < 2:
                    continue
                step = outputs.get("step")
                fits = isinstance(step, list) and len(step) == len(curve) and None not in step
                kept = spread_out(len(curve), MOST_POINTS)
                kept = kept[np.isfinite(curve[kept].std(axis=1))]
                yield results.Curve(
                    metric=name,
                    arm=_among(arm, list(frames)),
                    used=name in used,
                    step=np.array(step if fits else range(len(curve)), dtype=float)[kept].tolist(),
                    mean=curve[kept].mean(axis=1).tolist(),
                    sd=[sd(point) for point in curve[kept]],
                )


def _among(arm: Arm, arms: list[Arm]) -> str:
    """An arm by what tells it from the others."""
    if any(other.experiment is not arm.experiment for other in arms):
        return str(arm)
    own = {
        name: value for name, value in arm.params.items() if any(a.params.get(name) != value for a in arms)
    }
    return ", ".join(f"{name}={show(value)}" for name, value in own.items()) or str(arm)
