"""The gradient of a loss for each of a network's parameters, in training mode."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from checker.experiments.data import Examples
from checker.experiments.network import Network
from checker.experiments.products import LARGE_SIDE, product

# From a batch's outputs and targets to the gradient of its mean loss for those outputs.
LossSlopes = Callable[[Tensor, Tensor], Tensor]

ROUNDING = 2.0**-24  # Float32 loses anything that is this much smaller than the number it is added to.
GROUP = 16  # Rows and columns are kept in multiples of this, which suit the products' kernels.


class Layer(NamedTuple):
    """What a layer read in the forward pass. Inputs that were zero for every example may be left out."""

    inputs: Tensor  # (examples, kept inputs)
    weight: Tensor  # (outputs, kept inputs), times dropout's scale
    kept: Tensor | None  # the numbers of the kept inputs, or None for all of them


def cross_entropy_slopes(logits: Tensor, labels: Tensor) -> Tensor:
    chances = logits.T.softmax(0)  # As (classes, examples), this vectorises over the examples.
    chances.scatter_add_(0, labels[None], chances.new_full((1, len(labels)), -1))
    return chances.div_(len(labels)).T


def squared_error_slopes(outputs: Tensor, targets: Tensor) -> Tensor:
    return (outputs - targets).mul_(2 / outputs.numel())


def gradients(network: Network, batch: Examples, loss_slopes: LossSlopes) -> list[Tensor]:
    """In the order of `network.parameters()`."""
    if not batch.x.is_cpu or network.dropout.noise != "bernoulli":
        outputs = network(batch.x)
        slopes = loss_slopes(outputs.detach(), batch.y)
        return list(torch.autograd.grad(outputs, list(network.parameters()), slopes))
    # Written out, backpropagation can work in place and skip what adds nothing.
    outputs, layers = _forward(network, batch.x)
    return _backward(network, layers, loss_slopes(outputs, batch.y))


@torch.no_grad()
def _forward(network: Network, x: Tensor) -> tuple[Tensor, list[Layer]]:
    # Under dropout, `product` skips the dead units' zeros with all the others.
    skip_dead_units = _is_large(network, len(x)) and network.dropout.rate == 0
    modules = [*network.hidden, network.output]
    layer = Layer(network.input_dropout(x), modules[0].weight.detach(), None)
    layers = [layer]
    for module, following in pairwise(modules):
        units = product(layer.inputs, layer.weight.T).add_(module.bias).relu_()
        weight = following.weight.detach()
        if network.dropout.rate:
            values = units.numpy()
            values *= network.dropout.mask(units.shape)
            # Dropout scales up the units that it keeps. Scaling the next weights does the same in less time.
            weight = weight * network.dropout.scale
        kept = _live_units(units) if skip_dead_units else None
        layer = Layer(_select(units, 1, kept), _select(weight, 1, kept), kept)
        layers.append(layer)
    # Stored output by output: with few outputs, this product and the loss after it vectorise better.
    return product(layer.weight, layer.inputs.T).T.add_(network.output.bias), layers


def _backward(network: Network, layers: list[Layer], slopes: Tensor) -> list[Tensor]:
    """`slopes` is the gradient for the network's outputs, and then for each earlier layer's before its ReLU."""
    rows = _examples_that_count(slopes) if _is_large(network, len(slopes)) else None
    slopes = _select(slopes, 0, rows)
    kept_outputs = None
    found: list[Tensor] = []
    for module, layer in zip([network.output, *reversed(network.hidden)], reversed(layers), strict=True):
        inputs = _select(layer.inputs, 0, rows)
        for_weight = product(slopes.T, inputs)
        for_bias = _restore(slopes.sum(0), 0, kept_outputs, module.out_features)
        if layer is not layers[0]:
            if network.dropout.rate:
                for_weight *= network.dropout.scale
            slopes = product(slopes, _select(layer.weight, 0, kept_outputs))
            # A unit at zero passes no gradient back, whether ReLU or dropout put it there.
            torch.ops.aten.threshold_backward.grad_input(slopes, inputs, 0, grad_input=slopes)
        for_weight = _restore(for_weight, 1, layer.kept, module.in_features)
        found = [_restore(for_weight, 0, kept_outputs, module.out_features), for_bias, *found]
        kept_outputs = layer.kept
    return found


def _is_large(network: Network, examples: int) -> bool:
    """Whether some product is so large that leaving out rows or columns saves more than copying the rest costs."""
    return any(min(examples, *layer.weight.shape) >= LARGE_SIDE for layer in network.hidden)


def _live_units(units: Tensor) -> Tensor | None:
    """The columns to keep. Training leaves a tenth or more of ReLU units off for every example."""
    sizes = units.amax(0)
    return _largest(sizes, unneeded=sizes == 0)


def _examples_that_count(slopes: Tensor) -> Tensor | None:
    """The rows to keep.

    A fitted classifier is so sure of many examples that their gradients are lost in rounding when they are
    added to that of its least certain example.
    """
    sizes = slopes.abs().amax(1)
    return _largest(sizes, unneeded=sizes < ROUNDING * sizes.max())


def _largest(sizes: Tensor, unneeded: Tensor) -> Tensor | None:
    """The places of all but the unneeded smallest sizes, or None if too few would be left out to save time."""
    needed = len(sizes) - int(unneeded.count_nonzero())
    count = GROUP * math.ceil(needed / GROUP)
    if not 0 < count <= 0.9 * len(sizes):
        return None
    return sizes.topk(count, sorted=False).indices


def _select(values: Tensor, dim: int, kept: Tensor | None) -> Tensor:
    return values if kept is None else values.index_select(dim, kept)


def _restore(values: Tensor, dim: int, kept: Tensor | None, size: int) -> Tensor:
    """Undo `_select`, with zeros in the places that it left out."""
    if kept is None:
        return values
    shape = list(values.shape)
    shape[dim] = size
    return values.new_zeros(shape).index_copy_(dim, kept, values)
