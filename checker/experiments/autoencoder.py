"""An autoencoder with one ReLU layer, for what dropout does to features (Srivastava et al. 2014, 7.1-7.2)."""

from typing import Any

import torch
from torch.nn import functional as F

from checker.experiments import activations
from checker.experiments.data import Examples, load
from checker.experiments.gradients import squared_error_slopes
from checker.experiments.network import Network
from checker.experiments.training import train


def run(
    seed: int,
    *,
    width: int = 256,
    dropout: float = 0.0,
    removed: float = 0.1,
    data: str = "digits",
    **training: Any,
) -> dict[str, float | list[float]]:
    """One run. `training` takes the keyword arguments of `train`."""
    torch.manual_seed(seed)
    dataset = load(data, seed)
    x, x_test = dataset.train.x, dataset.test.x
    network = Network([x.shape[1], width, x.shape[1]], dropout)

    def measure() -> dict[str, float]:
        return {
            "train_error": float(F.mse_loss(network(x), x)),
            "test_error": float(F.mse_loss(network(x_test), x_test)),
        }

    results = train(network, Examples(x, x), squared_error_slopes, measure, **training)
    with torch.no_grad():
        # Each image loses its own random share of the units; the rest are scaled up to keep the mean.
        damaged = network.output(F.dropout(network.last_hidden(x_test), removed))
    return {
        **results,
        **activations.describe(network, x_test),
        "damaged_error": float(F.mse_loss(damaged, x_test)),
    }
