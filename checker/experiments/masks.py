"""Exact expectations over dropout, for layers small enough to list every mask."""

import torch
from torch import Tensor


def every_mask(units: int, dropout: float) -> tuple[Tensor, Tensor]:
    """All (2 ** units, units) masks, 1 where a unit is kept, and the probability of each, in float64."""
    masks = ((torch.arange(2**units)[:, None] >> torch.arange(units)) & 1).double()
    return masks, (masks * (1 - dropout) + (1 - masks) * dropout).prod(1)
