"""What torch's own `nn.Dropout` does, measured without training anything."""

import torch
from torch import Tensor, nn

from checker.experiments.masks import every_mask

LISTED_UNITS = 10  # few enough to list every mask


def run(seed: int, *, dropout: float = 0.5, units: int = 256, examples: int = 2000) -> dict[str, float]:
    torch.manual_seed(seed)
    x = torch.rand(examples, units) + 0.5  # positive, so a zero can only be a dropped unit
    layer = nn.Dropout(dropout)
    return _values(layer, x) | _masks(layer, x) | _gradients(layer, x[0]) | _weight_scaling(layer, x[0])


def _values(layer: nn.Dropout, x: Tensor) -> dict[str, float]:
    evaluated = layer.eval()(x)
    trained = layer.train()(x)
    scales = (trained / x)[trained != 0]
    return {
        "share_zeroed": _mean(trained == 0),
        "least_scale": float(scales.min()),
        "greatest_scale": float(scales.max()),
        "input_mean": _mean(x),
        "train_mean": _mean(trained),
        "eval_mean": _mean(evaluated),
        "eval_change": float((evaluated - x).abs().max()),
    }


def _masks(layer: nn.Dropout, x: Tensor) -> dict[str, float]:
    first, second, other_layer = layer(x) != 0, layer(x) != 0, nn.Dropout(layer.p)(x) != 0
    return {
        "pass_correlation": _correlation(first, second),
        "example_correlation": _correlation(first[:-1], first[1:]),
        "layer_correlation": _correlation(first, other_layer),
        "share_back": _mean(second[~first]),
        "repeated_masks": len(first) - len({row.tobytes() for row in first.numpy()}),
    }


def _gradients(layer: nn.Dropout, example: Tensor) -> dict[str, float]:
    """The largest gradient on any weight into or out of a unit, for one example."""
    into, out_of = nn.Linear(len(example), len(example)), nn.Linear(len(example), 1)
    h = layer(into(example).sigmoid())
    incoming, outgoing = torch.autograd.grad(out_of(h).sum(), [into.weight, out_of.weight])
    largest = torch.cat([incoming, outgoing.T], dim=1).abs().amax(1)
    return {"dropped_gradient": float(largest[h == 0].max()), "kept_gradient": float(largest[h != 0].min())}


def _weight_scaling(layer: nn.Dropout, example: Tensor) -> dict[str, float]:
    """The paper's form: no scaling in training, and weights times the keep probability at test time."""
    keep = 1 - layer.p
    x, weights = example.double(), torch.rand(len(example), dtype=torch.float64)
    unscaled = layer(x.expand(len(x), -1)) * keep
    masks, chances = every_mask(LISTED_UNITS, layer.p)
    few, their_weights = x[:LISTED_UNITS], weights[:LISTED_UNITS]
    return {
        "sampled_output": _mean(unscaled @ weights),
        "scaled_output": float(x @ (keep * weights)),
        "small_average_output": float(chances @ ((masks * few) @ their_weights)),
        "small_scaled_output": float(few @ (keep * their_weights)),
    }


def _mean(values: Tensor) -> float:
    return float(values.double().mean())


def _correlation(a: Tensor, b: Tensor) -> float:
    return float(torch.corrcoef(torch.stack([a.flatten(), b.flatten()]).double())[0, 1])
