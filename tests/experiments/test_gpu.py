"""Training on a GPU, replayed as CUDA graphs, equals a plain loop there."""

import pytest
import torch
from torch import nn
from torch.nn import functional as F

from checker.experiments import mlp
from checker.experiments.data import load
from checker.experiments.gradients import cross_entropy_slopes
from checker.experiments.network import Network
from checker.experiments.training import train

# Unlike is_available, device_count does not start CUDA, which would spoil it for any later fork.
pytestmark = pytest.mark.skipif(torch.cuda.device_count() == 0, reason="needs a GPU")


@pytest.mark.parametrize("batch_size", [None, 500])
@pytest.mark.parametrize("dropout", [0.0, 0.5])
@pytest.mark.parametrize(
    ("name", "kind", "options"), [("adam", torch.optim.Adam, {}), ("sgd", torch.optim.SGD, {"momentum": 0.9})]
)
def test_the_weights_equal_a_plain_loops(name, kind, options, dropout, batch_size):
    x, y = examples = load("digits", 1, device="cuda").train
    torch.manual_seed(1)
    network = Network([64, 48, 48, 10], dropout).cuda()
    settings = {"epochs": 6, "lr_decay": 0.8, "max_norm": 0.6, "weight_decay": 0.01, "batch_size": batch_size}
    train(network, examples, cross_entropy_slopes, dict, optimiser=name, **settings)

    torch.manual_seed(1)  # The same seed gives the same weights, batches and masks.
    hidden = [nn.Linear(64, 48), nn.Linear(48, 48)]
    layers = [part for layer in hidden for part in (layer, nn.ReLU(), nn.Dropout(dropout))]
    plain = nn.Sequential(*layers, nn.Linear(48, 10)).cuda()
    optimiser = kind(plain.parameters(), lr=0.01, weight_decay=0.01, **options)
    for _ in range(6):
        for rows in torch.randperm(len(x), device="cuda").split(batch_size) if batch_size else [slice(None)]:
            optimiser.zero_grad()
            F.cross_entropy(plain(x[rows]), y[rows]).backward()
            optimiser.step()
            for layer in hidden:
                layer.weight.data.renorm_(2, 0, 0.6)
        optimiser.param_groups[0]["lr"] *= 0.8
    torch.testing.assert_close(list(network.parameters()), list(plain.parameters()))


@pytest.mark.parametrize("noise", ["bernoulli", "gaussian"])
def test_it_learns_the_digits_and_the_seed_fixes_the_run(noise):
    params = {"dropout": 0.5, "input_dropout": 0.1, "noise": noise, "per_example": True, "device": "cuda"}
    first, again, other = (mlp.run(seed, **params) for seed in (1, 1, 2))
    assert first == again != other
    assert 0.96 < first["test_acc"] < first["train_acc"]
    assert first["eval_change"] == 0 < first["train_change"]
