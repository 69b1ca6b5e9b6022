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
from typing import NamedTuple

import torch
from torch import Tensor

BLOCK = 100
ROUNDING = 5e-7  # This is a few float32 roundings of a field, which is of order 1.


def activation(fields: Tensor) -> Tensor:
    return torch.erf(fields * math.sqrt(0.5))


class Block(NamedTuple):
    """Consecutive steps, solved together."""

    rows: slice  # of the examples
    coupling: Tensor  # (steps, steps): how far an earlier step's multiple moves a later step's fields
    left_before: Tensor  # (steps, 1): the share of a weight that decay has left when each step starts
    left_after: Tensor  # (steps, 1): the share of each step's update that is left when the block ends


class OnlineSGD:
    """Trains `weights` (inputs, units) on the rows of `x` (examples, inputs), always in that order.

    To keep constants out of the inner loop, fields are stored divided by sqrt 2, and multiples divided by
    `step_size`.
    """

    def __init__(self, weights: Tensor, x: Tensor, targets: Tensor, rate: float, decay: float) -> None:
        self.x, self.targets, self.shrink = x, targets[:, None], 1 - decay
        self.step_size = rate * math.sqrt(2 / math.pi)
        self.start, self.start_fields, self.start_share = weights, x @ weights / math.sqrt(2), 1.0
        self.multiples = torch.zeros_like(self.start_fields)
        self.gram = (x @ x.T).mul_(self.step_size / math.sqrt(2))
        self.blocks = [self._block(first, min(BLOCK, len(x) - first)) for first in range(0, len(x), BLOCK)]

    def _block(self, first: int, size: int) -> Block:
        rows, steps = slice(first, first + size), torch.arange(size, dtype=torch.float64)
        left = (self.shrink**steps)[:, None].to(self.x.dtype)
        fading = (self.shrink ** (steps[:, None] - steps - 1)).tril(-1).to(self.x.dtype)
        return Block(rows, self.gram[rows, rows] * fading, left, left.flip(0))

    @property
    def weights(self) -> Tensor:
        return self.start_share * self.start + self.step_size * (self.x.T @ self.multiples)

    def epoch(self, on: Tensor) -> None:
        """One step for each example. `on` (examples, units) is 1 where a unit takes part in that step."""
        for rows, coupling, left_before, left_after in self.blocks:
            before = torch.addmm(
                self.start_fields[rows], self.gram[rows], self.multiples, beta=self.start_share
            )
            updates = _solve(before.mul_(left_before), coupling, self.targets[rows], on[rows])
            if self.shrink != 1:
                self.start_share *= self.shrink ** len(updates)
                self.multiples *= self.shrink ** len(updates)
            self.multiples[rows].addcmul_(updates, left_after)


def _solve(before: Tensor, coupling: Tensor, targets: Tensor, on: Tensor) -> Tensor:
    """Each step's multiple of its example, given the fields it would see if no step had come before."""
    zero = before.new_zeros(())

    def updates_at(fields: Tensor) -> Tensor:
        errors = targets - fields.erf().mul_(on).sum(1, keepdim=True)
        slopes = torch.addcmul(zero, fields, fields, value=-1 / math.log(2)).exp2_()  # exp(-fields ** 2)
        return slopes.mul_(on).mul_(errors)

    fields, updates, last_change = before, updates_at(before), 0.0
    for _ in range(len(before)):
        previous, fields = fields, torch.addmm(before, coupling, updates)
        change = float((fields - previous).abs_().max())
        if change <= ROUNDING:
            break
        updates = updates_at(fields)
        # Each sweep shrinks the change by about the same factor, which tells how small the next would be.
        if change * change <= ROUNDING * last_change:
            break
        last_change = change
    return updates
