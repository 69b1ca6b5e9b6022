"""The gradient of a loss for each of a network's parameters, in training mode."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from checker.experiments.data import Examples
from checker.experiments.network import Network
from checker.experiments.products import product

Loss = Callable[[Tensor, Tensor], Tensor]

ROUNDING = 2.0**-24  # Float32 loses anything that is this much smaller than the number it is added to.
EXAMPLE_GROUP = 32  # Examples are kept in multiples of this, since oneDNN compiles code for each new shape.


def gradients(network: Network, batch: Examples, loss: Loss) -> list[Tensor]:
    """In the order of `network.parameters()`."""
    if batch.x.is_cpu and network.dropout.noise == "bernoulli":
        return _by_hand(network, batch, loss)
    return list(torch.autograd.grad(loss(network(batch.x), batch.y), list(network.parameters())))


@torch.no_grad()
def _by_hand(network: Network, batch: Examples, loss: Loss) -> list[Tensor]:
    """Backpropagation written out, which can work in place and skip what adds nothing."""
    layers = [*network.hidden, network.output]
    # Dropout scales up the units that it keeps. Scaling the next layer's weights does the same in less time.
    scale = 1 / (1 - network.dropout.rate)
    weights = [layers[0].weight.detach(), *(layer.weight * scale for layer in layers[1:])]

    inputs = [network.input_dropout(batch.x)]  # of each layer
    for layer, weight in zip(network.hidden, weights, strict=False):
        units = product(inputs[-1], weight.T).add_(layer.bias).relu_()
        if network.dropout.rate:
            values = units.numpy()
            values *= network.dropout.mask(units.shape)
        inputs.append(units)
    # Stored output by output: with few outputs, this product and the loss after it vectorise better.
    outputs = product(weights[-1], inputs[-1].T).T.add_(network.output.bias)
    with torch.enable_grad():
        (slopes,) = torch.autograd.grad(loss(outputs.requires_grad_(), batch.y), outputs)

    rows = _examples_that_count(slopes)
    if rows is not None:
        slopes, inputs = slopes.index_select(0, rows), [each.index_select(0, rows) for each in inputs]

    found: list[Tensor] = []
    for depth in reversed(range(len(layers))):
        # `slopes` is the gradient for this layer's outputs, before any ReLU.
        for_weight, for_bias = product(slopes.T, inputs[depth]), slopes.sum(0)
        found = [for_weight, for_bias, *found]
        if depth > 0:
            for_weight *= scale
            # A unit at zero passes no gradient back, whether ReLU or dropout put it there.
            slopes = torch.ops.aten.threshold_backward(product(slopes, weights[depth]), inputs[depth], 0)
    return found


def _examples_that_count(slopes: Tensor) -> Tensor | None:
    """The rows to keep, or None for all of them.

    A fitted classifier is so sure of many examples that their gradients are lost in rounding when they are
    added to that of its least certain example.
    """
    sizes = slopes.abs().amax(1)
    lost = int((sizes < ROUNDING * sizes.max()).count_nonzero())
    kept = EXAMPLE_GROUP * math.ceil((len(sizes) - lost) / EXAMPLE_GROUP)
    if kept >= len(sizes):
        return None
    return sizes.topk(kept, sorted=False).indices
