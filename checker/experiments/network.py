"""A ReLU network with dropout: `Linear, ReLU, Dropout, ..., Linear`, with fewer passes over memory."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from checker.experiments.dropout import Dropout


class HiddenLayer(nn.Linear):
    """A linear layer followed by ReLU and dropout."""

    def __init__(self, inputs: int, units: int, dropout: Dropout) -> None:
        super().__init__(inputs, units)
        self.dropout = dropout

    def forward(self, x: Tensor) -> Tensor:
        if not self.dropout.draws_mask_for(x):
            return self.dropout.forward(super().forward(x).relu_())
        # Scaling and masking both commute with ReLU. So the scale goes on the weights, which are smaller,
        # and the mask goes on unseen by autograd: ReLU passes no gradient to a unit that is zero.
        scale = 1 / (1 - self.dropout.rate)
        z = F.linear(x, self.weight * scale, self.bias * scale)
        values = z.detach().numpy()
        values *= self.dropout.mask(z.shape)
        return z.relu_()


class Network(nn.Module):
    """Layers of the given sizes, from inputs to outputs, with dropout on the inputs and hidden units."""

    def __init__(
        self, sizes: Sequence[int], dropout: float = 0.0, input_dropout: float = 0.0, noise: str = "bernoulli"
    ) -> None:
        super().__init__()
        bits = np.random.SFC64(torch.initial_seed())  # so torch.manual_seed fixes the masks too
        self.input_dropout = Dropout(input_dropout, noise, bits)
        self.dropout = Dropout(dropout, noise, bits)
        self.hidden = nn.Sequential(*(HiddenLayer(*pair, self.dropout) for pair in pairwise(sizes[:-1])))
        self.output = nn.Linear(sizes[-2], sizes[-1])

    def forward(self, x: Tensor) -> Tensor:
        """(examples, inputs) to (examples, outputs)."""
        h = self.hidden(self.input_dropout(x))
        # Stored output by output: with few outputs, this product and the softmax after it vectorise better.
        return torch.addmm(self.output.bias[:, None], self.output.weight, h.T).T

    @torch.no_grad()
    def limit_norms(self, bound: float) -> None:
        """Max-norm: shrink each hidden unit's incoming weights to a length of at most `bound`."""
        for layer in self.hidden.modules():
            if isinstance(layer, HiddenLayer):
                layer.weight.renorm_(2, 0, bound)
