"""A ReLU network with dropout: `Linear, ReLU, Dropout, ..., Linear`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from checker.experiments.dropout import Dropout


class Network(nn.Module):
    """Layers of the given sizes, from inputs to outputs, with dropout on the inputs and hidden units."""

    def __init__(
        self, sizes: Sequence[int], dropout: float = 0.0, input_dropout: float = 0.0, noise: str = "bernoulli"
    ) -> None:
        super().__init__()
        bits = np.random.SFC64(torch.initial_seed())  # This way torch.manual_seed fixes the masks too.
        self.input_dropout = Dropout(input_dropout, noise, bits)
        self.dropout = Dropout(dropout, noise, bits)
        self.hidden = [nn.Linear(*pair) for pair in pairwise(sizes[:-1])]
        for number, layer in enumerate(self.hidden):
            self.add_module(f"hidden{number}", layer)  # A ModuleList would hide the layers' type.
        self.output = nn.Linear(sizes[-2], sizes[-1])

    def forward(self, x: Tensor) -> Tensor:
        """(examples, inputs) to (examples, outputs)."""
        outputs: Tensor = self.output(self.last_hidden(x))
        return outputs

    def last_hidden(self, x: Tensor) -> Tensor:
        """(examples, inputs) to the (examples, units) that the output layer reads."""
        units: Tensor = self.input_dropout(x)
        for layer in self.hidden:
            units = self.dropout(layer(units).relu_())
        return units

    @torch.no_grad()
    def limit_norms(self, bound: float) -> None:
        """Max-norm: shrink each hidden unit's incoming weights to a length of at most `bound`."""
        for layer in self.hidden:
            layer.weight.renorm_(2, 0, bound)
