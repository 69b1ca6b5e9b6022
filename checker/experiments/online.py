"""On-line SGD for a soft-committee machine, a block of steps at a time.

The machine's output is the sum over its units of erf(field / sqrt 2), where field = w . x. One step shows
one example x with its target, and for every unit that is switched on does

    w <- (1 - decay) w + rate (target - output) erf'(field) x

while the other units only decay. Every update is a multiple of an example, so the weights are kept as those
multiples, and a step moves a later step's fields by its multiple times the two examples' inner product.
Within a block the steps then form a triangular system. Sweeping it makes one more step exact each time, and
since the steps barely interact, three or four sweeps reach float32 rounding.
"""

import math

import torch
from torch import Tensor

BLOCK = 100
ROUNDING = 1e-6  # of fields, which are of order 1


def activation(fields: Tensor) -> Tensor:
    return torch.erf(fields * math.sqrt(0.5))


class OnlineSGD:
    """Trains `weights` (inputs, units) on the rows of `x` (examples, inputs), always in that order."""

    def __init__(self, weights: Tensor, x: Tensor, targets: Tensor, rate: float, decay: float) -> None:
        self.x, self.targets, self.rate, self.shrink = x, targets[:, None], rate, 1 - decay
        self.start, self.start_fields, self.start_share = weights, x @ weights, 1.0
        self.multiples = torch.zeros_like(self.start_fields)
        self.gram = x @ x.T
        steps = torch.arange(BLOCK, dtype=torch.float64)
        self.kept = (self.shrink**steps)[:, None].to(x.dtype)  # of a weight, after 0, 1, ... steps
        fading = (self.shrink ** (steps[:, None] - steps - 1)).tril(-1).to(x.dtype)
        self.blocks: list[tuple[slice, Tensor]] = []
        for first in range(0, len(x), BLOCK):
            rows, size = slice(first, first + BLOCK), min(BLOCK, len(x) - first)
            self.blocks.append((rows, self.gram[rows, rows] * fading[:size, :size]))

    @property
    def weights(self) -> Tensor:
        return self.start_share * self.start + self.x.T @ self.multiples

    def epoch(self, on: Tensor) -> None:
        """One step for each example. `on` (examples, units) is 1 where a unit takes part in that step."""
        for rows, coupling in self.blocks:
            steps = len(coupling)
            before = torch.addmm(
                self.start_fields[rows], self.gram[rows], self.multiples, beta=self.start_share
            )
            updates = self._solve(before.mul_(self.kept[:steps]), coupling, self.targets[rows], on[rows])
            self.start_share *= self.shrink**steps
            self.multiples *= self.shrink**steps
            self.multiples[rows].addcmul_(updates, self.kept[:steps].flip(0))

    def _solve(self, before: Tensor, coupling: Tensor, targets: Tensor, on: Tensor) -> Tensor:
        """Each step's multiple of its example, given the fields it would see if no step had come before."""
        fields = before
        for _ in range(len(before)):
            errors = targets - activation(fields).mul_(on).sum(1, keepdim=True)
            slopes = fields.square().mul_(-0.5).exp_().mul_(on)
            updates = slopes.mul_(errors.mul_(self.rate * math.sqrt(2 / math.pi)))
            previous, fields = fields, torch.addmm(before, coupling, updates)
            if float((fields - previous).abs_().max()) <= ROUNDING:
                break
        return updates
