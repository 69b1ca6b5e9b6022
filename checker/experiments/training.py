"""The training loop that every bundled network shares."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import torch
from torch import Tensor

from checker.experiments.data import Examples
from checker.experiments.gradients import LossSlopes, gradients
from checker.experiments.network import Network
from checker.experiments.optimiser import Optimiser
from checker.experiments.replay import replayed


def train(
    network: Network,
    examples: Examples,
    loss_slopes: LossSlopes,
    measure: Callable[[], dict[str, float]],
    *,
    epochs: int = 300,
    batch_size: int | None = None,
    optimiser: str = "adam",
    lr: float = 0.01,
    lr_decay: float = 1.0,
    momentum: float = 0.9,
    weight_decay: float = 0.0,
    max_norm: float | None = None,
    curve_points: int = 10,
) -> dict[str, float | list[float]]:
    """Train in place and leave the network in eval mode.

    Returns each value of `measure` at the end, its curve as `<name>_curve`, and the curves' x axis, `step`.
    """
    if epochs < 1 or curve_points < 1:
        raise ValueError(f"epochs and curve_points must be at least 1, not {epochs} and {curve_points}")
    updater = Optimiser(optimiser, network.parameters(), lr, momentum, weight_decay)

    def learn_from(rows: Tensor | None) -> None:
        updater.step(gradients(network, examples.select(rows), loss_slopes))
        if max_norm is not None:
            network.limit_norms(max_norm)

    step = replayed(learn_from, examples.x.device) if examples.x.is_cuda else learn_from
    checkpoints = {epochs - epochs * point // curve_points for point in range(curve_points)}
    curves: dict[str, list[float]] = defaultdict(list)
    steps = 0
    network.train()
    with _denormals_flushed():
        for epoch in range(1, epochs + 1):
            for rows in _batches(examples, batch_size):
                step(rows)
                steps += 1
            if lr_decay != 1:
                updater.set_lr(lr * lr_decay**epoch)
            if epoch in checkpoints:
                network.eval()
                with torch.no_grad():
                    latest = measure()
                network.train()
                curves["step"].append(steps)
                for name, value in latest.items():
                    curves[f"{name}_curve"].append(value)
    network.eval()
    return {**latest, **curves}


def _batches(examples: Examples, size: int | None) -> Sequence[Tensor | None]:
    """The row numbers of each batch in an epoch. None stands for every row."""
    if size is None:
        return [None]
    return torch.split(torch.randperm(len(examples.x), device=examples.x.device), size)


@contextmanager
def _denormals_flushed() -> Iterator[None]:
    """Gradients of a fitted network sink below 1e-38, where a CPU computes many times slower."""
    before = sys.float_info.min / 2 == 0  # torch can set this mode but not read it
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(before)
