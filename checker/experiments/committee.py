"""A soft-committee student learning from a teacher (Hara, Saitoh and Shouno 2016, arXiv 1706.06859)."""

import math

import numpy as np
import torch
from torch import Tensor

from checker.experiments.online import OnlineSGD, activation

TEACHER_UNITS = 2
CURVE_POINTS = 10


@torch.inference_mode()
def run(
    seed: int,
    *,
    units: int = 100,
    dropout: float = 0.0,
    members: int = 1,
    decay: float = 0.0,
    time: int = 1000,
    lr: float = 0.01,
    inputs: int = 1000,
    variance_ratio: float = 1.0,
) -> dict[str, float | list[float]]:
    """Train for `time` passes over as many examples as there are inputs, one example a step."""
    if time < 1 or units % members or not 0 <= dropout < 1 or (dropout and members > 1):
        raise ValueError(
            "need time >= 1, and either 0 <= dropout < 1 or members that share the units equally"
        )
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    variances = torch.ones(inputs)
    variances[: inputs // 2] = variance_ratio
    variances /= variances.mean()
    x = torch.randn(inputs, inputs) * variances.sqrt()
    teacher = torch.randn(inputs, TEACHER_UNITS) / math.sqrt(inputs)
    targets = activation(x @ teacher).sum(1)
    student = OnlineSGD(
        torch.randn(inputs, units) / math.sqrt(inputs), x, targets, lr / inputs, decay / inputs
    )

    active = round(units * (1 - dropout) / members)
    scale = active / units  # at test time every unit is on
    checkpoints = {time - time * point // CURVE_POINTS for point in range(CURVE_POINTS)}
    steps: list[float] = []
    learning: list[float] = []
    testing: list[float] = []
    for epoch in range(1, time + 1):
        student.epoch(switches(rng, inputs, units, active, members))
        if epoch in checkpoints:
            weights = student.weights
            steps.append(epoch * inputs)
            learning.append(float(((targets - scale * activation(x @ weights).sum(1)) ** 2).mean() / 2))
            testing.append(expected_error(teacher, weights, scale, variances))

    outputs = activation(x.double() @ weights.double())
    halves = outputs[:, torch.randperm(units)].tensor_split(2, dim=1)
    return {
        "learning_error": learning[-1],
        "test_error": testing[-1],
        "halves_distance": float(
            (scale * outputs.sum(1) - (halves[0].sum(1) + halves[1].sum(1)) / 2).abs().max()
        ),
        "step": steps,
        "learning_error_curve": learning,
        "test_error_curve": testing,
    }


def switches(rng: np.random.Generator, steps: int, units: int, active: int, members: int) -> Tensor:
    """(steps, units), with `active` ones in each row: one fixed member of an ensemble, or any subset."""
    if active == units:
        return torch.ones(steps, units)
    if members > 1:
        on = np.arange(units) // active == rng.integers(members, size=(steps, 1))
    else:
        # The units with the lowest draws: several times faster than shuffling each row.
        draws = rng.random((steps, units))
        on = draws < np.partition(draws, active, axis=1)[:, active, None]
    return torch.from_numpy(on.astype(np.float32))


def expected_error(teacher: Tensor, student: Tensor, scale: float, variances: Tensor) -> float:
    """Half the mean square of teacher - scale * student over all normal inputs."""
    weights = torch.cat([teacher, student], dim=1).double()
    signs = torch.tensor([1.0] * teacher.shape[1] + [-scale] * student.shape[1], dtype=torch.float64)
    overlaps = weights.T @ (variances[:, None] * weights)
    lengths = (1 + overlaps.diag()).sqrt()
    return float(signs @ torch.asin(overlaps / lengths.outer(lengths)) @ signs / math.pi)
