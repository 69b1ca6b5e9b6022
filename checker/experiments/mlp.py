"""Train a classifier with dropout, and measure it."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from checker.experiments import activations
from checker.experiments.data import Examples, load
from checker.experiments.gradients import cross_entropy_slopes
from checker.experiments.network import Network
from checker.experiments.training import train


def run(
    seed: int,
    *,
    width: int = 128,
    depth: int = 2,
    dropout: float = 0.0,
    input_dropout: float = 0.0,
    noise: str = "bernoulli",
    data: str = "digits",
    test_size: float = 0.3,
    split_seed: int | None = 42,
    train_size: int | None = None,
    label_noise: float = 0.0,
    samples: int = 1,
    per_example: bool = False,
    device: str = "cpu",
    **training: Any,
) -> dict[str, float | list[float]]:
    """One run. `training` takes the keyword arguments of `train`."""
    if per_example and split_seed is None:
        raise ValueError("per_example needs the same test set in every run, so split_seed cannot be null")
    torch.manual_seed(seed)
    train_set, test_set, classes = load(
        data,
        seed,
        test_size=test_size,
        split_seed=split_seed,
        train_size=train_size,
        label_noise=label_noise,
        device=device,
    )
    sizes = [train_set.x.shape[1], *[width] * depth, classes]
    network = Network(sizes, dropout, input_dropout, noise).to(device)

    def measure() -> dict[str, float]:
        return _scores(network, train_set, "train") | _scores(network, test_set, "test")

    return {
        **train(network, train_set, cross_entropy_slopes, measure, **training),
        **activations.describe(network, test_set.x),
        **_modes(network, test_set, samples),
        **(_each_example(network, test_set) if per_example else {}),
    }


def _scores(network: Network, examples: Examples, name: str) -> dict[str, float]:
    logits = network(examples.x)
    loss = F.cross_entropy(logits, examples.y)
    return {f"{name}_acc": _accuracy(logits, examples.y), f"{name}_loss": float(loss)}


def _accuracy(scores: Tensor, labels: Tensor) -> float:
    if not scores.isfinite().all():
        return float("nan")  # argmax would pass a diverged network off as a poor one
    return int((scores.argmax(1) == labels).sum()) / len(labels)


@torch.no_grad()
def _each_example(network: Network, examples: Examples) -> dict[str, list[float]]:
    """Each example's place in the test set, and 1 if it is classified correctly or else 0."""
    logits = network.eval()(examples.x)
    correct = (logits.argmax(1) == examples.y).float()
    correct[~logits.isfinite().all(1)] = float("nan")
    return {"test_example": list(range(len(correct))), "correct": correct.tolist()}


@torch.no_grad()
def _modes(network: Network, examples: Examples, samples: int) -> dict[str, float]:
    """What the trained network does in eval mode, and with dropout left on."""

    def change_between_passes() -> float:
        return float((network(examples.x) - network(examples.x)).abs().max())

    network.eval()
    eval_change = change_between_passes()
    network.train()
    train_change = change_between_passes()
    votes = torch.stack([network(examples.x).softmax(1) for _ in range(samples)]).mean(0)
    return {
        "eval_change": eval_change,
        "train_change": train_change,
        "sampled_acc": _accuracy(votes, examples.y),
    }
