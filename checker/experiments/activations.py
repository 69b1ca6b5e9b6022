"""How sparse and how alike a trained network's last hidden units are."""

import torch
from torch import Tensor

from checker.experiments.network import Network


@torch.no_grad()
def describe(network: Network, x: Tensor) -> dict[str, float]:
    h = network.last_hidden(x)
    # A unit that never varies has no correlation; with fewer than two that do, the mean is NaN.
    varying = h[:, h.amax(0) > h.amin(0)]
    units = varying.shape[1]
    correlations = torch.corrcoef(varying.T).reshape(units, units).abs()
    return {
        "mean_activation": float(h.mean()),
        "share_active": int(h.count_nonzero()) / h.numel(),
        "unit_correlation": float(correlations.triu(1).sum() / (units * (units - 1) / 2)),
    }
