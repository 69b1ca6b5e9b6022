"""Dropout with cheap masks, in its Bernoulli and Gaussian forms."""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

LEVELS = 2**16  # A mask spends 16 random bits on a unit, so its rate is within 1e-5 of the one asked for.


class Dropout(nn.Module):
    """In training, multiply each unit by noise of mean 1 and variance rate / (1 - rate)."""

    def __init__(self, rate: float, noise: str, bits: np.random.BitGenerator) -> None:
        super().__init__()
        if not 0 <= rate < 1:
            raise ValueError(f"a dropout rate must be at least 0 and below 1, not {rate}")
        if noise not in ("bernoulli", "gaussian"):
            raise ValueError(f"noise must be 'bernoulli' or 'gaussian', not {noise!r}")
        self.rate = rate
        self.scale = 1 / (1 - rate)  # of the units that are kept
        self.noise = noise
        self.bits = bits

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or self.rate == 0:
            return x
        if self.noise == "gaussian":
            return x * torch.empty_like(x).normal_(1, math.sqrt(self.rate / (1 - self.rate)))
        if x.is_cpu:  # Here torch's own mask costs as much as several small matrix products.
            return x * torch.from_numpy(self.mask(x.shape).astype(np.float32)).mul_(self.scale)
        return F.dropout(x, self.rate)

    def mask(self, shape: torch.Size) -> NDArray[np.bool_]:
        """True where a unit is kept."""
        units = shape.numel()
        if self.rate == 0.5:  # The usual rate needs only one random bit for each unit.
            coins = np.unpackbits(self.bits.random_raw(units // 64 + 1).view(np.uint8), count=units)
            return coins.view(np.bool_).reshape(shape)
        draws = self.bits.random_raw(units // 4 + 1).view(np.uint16)[:units]
        return draws.reshape(shape) >= round(self.rate * LEVELS)
