"""The tuned network, loss and optimisers compute what torch's plain ones do."""

import copy

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn import functional as F

from checker.experiments.data import Examples, load
from checker.experiments.dropout import Dropout
from checker.experiments.gradients import cross_entropy_slopes, gradients, squared_error_slopes
from checker.experiments.network import Network
from checker.experiments.optimiser import Optimiser
from checker.experiments.products import product
from checker.experiments.training import train


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(1)


def plain_twin(network):
    """An ordinary network with the same weights."""
    layers = [nn.Dropout(network.input_dropout.rate)]
    for layer in network.hidden:
        linear = nn.Linear(layer.in_features, layer.out_features)
        linear.load_state_dict(layer.state_dict())
        layers += [linear, nn.Dropout(network.dropout.rate), nn.ReLU()]  # ReLU last, so zeros show the mask
    return nn.Sequential(*layers, copy.deepcopy(network.output))


@pytest.mark.parametrize("sizes", [[7, 33, 21, 4], [7, 300, 290, 4], [7, 4]], ids=str)
@pytest.mark.parametrize(("dropout", "input_dropout"), [(0, 0), (0.5, 0), (0.7, 0.2)])
def test_equal_masks_give_equal_outputs_and_gradients(sizes, dropout, input_dropout, monkeypatch):
    network = Network(sizes, dropout, input_dropout)
    plain = plain_twin(network)
    masks = []
    for layer in plain:
        if isinstance(layer, nn.Dropout) and layer.p:
            layer.register_forward_hook(lambda _layer, _input, output: masks.append((output != 0).numpy()))
    batch = Examples(torch.randn(270, 7), torch.randint(4, (270,)))
    expected = plain(batch.x)
    F.cross_entropy(expected, batch.y).backward()

    twice = masks * 2
    monkeypatch.setattr(Dropout, "mask", lambda self, shape: twice.pop(0))
    torch.testing.assert_close(network(batch.x), expected)
    found = gradients(network, batch, cross_entropy_slopes)
    torch.testing.assert_close(found, [each.grad for each in plain.parameters()], rtol=1e-5, atol=1e-7)
    assert not twice
    torch.testing.assert_close(network.eval()(batch.x), plain.eval()(batch.x))


@pytest.mark.parametrize("dropout", [0, 0.5])
def test_a_fitted_network_skips_examples_and_is_as_exact_as_plain_float32(dropout, monkeypatch):
    batch = load("digits", 1).train
    network = Network([64, 256, 256, 10], dropout)
    train(network, batch, cross_entropy_slopes, dict, epochs=60, lr=0.02)
    mask = network.dropout.mask(torch.Size([len(batch.x), 256]))
    monkeypatch.setattr(Dropout, "mask", lambda self, shape: mask)

    def through_autograd(dtype):
        twin = copy.deepcopy(network).to(dtype)
        return torch.autograd.grad(F.cross_entropy(twin(batch.x.to(dtype)), batch.y), [*twin.parameters()])

    network.train()
    exact, plain = through_autograd(torch.float64), through_autograd(torch.float32)
    multiplied = []
    monkeypatch.setattr(
        "checker.experiments.gradients.product", lambda a, b: multiplied.append(len(a)) or product(a, b)
    )
    ours = gradients(network, batch, cross_entropy_slopes)
    assert any(256 < rows < len(batch.x) for rows in multiplied)
    for our, their, true in zip(ours, plain, exact, strict=True):
        assert (our - true).norm() < 2 * (their - true).norm() + 1e-6 * true.norm()


def test_off_the_cpu_the_masks_are_torchs_own(monkeypatch):
    monkeypatch.delattr(Dropout, "mask")
    network = Network([7, 16, 4], 0.5, 0.2).to("meta")
    batch = Examples(torch.empty(5, 7, device="meta"), torch.zeros(5, dtype=int, device="meta"))
    assert gradients(network, batch, cross_entropy_slopes)[0].shape == (16, 7)


@pytest.mark.parametrize("noise", ["bernoulli", "gaussian"])
def test_both_losses_have_torchs_gradients(noise):
    network, x = Network([7, 16, 7], noise=noise), torch.randn(20, 7)
    losses = [(F.mse_loss, squared_error_slopes, x), (F.cross_entropy, cross_entropy_slopes, x.argmax(1))]
    for loss, slopes, y in losses:
        expected = torch.autograd.grad(loss(network(x), y), [*network.parameters()])
        torch.testing.assert_close(gradients(network, Examples(x, y), slopes), list(expected))


@pytest.mark.parametrize("rate", [0.01, 0.2, 0.5, 0.9])
def test_masks_have_the_rate_asked_for_and_are_independent(rate):
    layer = Dropout(rate, "bernoulli", np.random.SFC64(1))
    first, second = (~layer.mask(torch.Size([1001, 999])) for _ in range(2))
    assert first.mean() == pytest.approx(rate, abs=5 * (rate * (1 - rate) / first.size) ** 0.5)
    for both in (first & second, first[1:] & first[:-1], first[:, 1:] & first[:, :-1]):
        assert both.mean() == pytest.approx(rate**2, abs=5 * rate / 1000)


@pytest.mark.parametrize("noise", ["bernoulli", "gaussian"])
def test_both_noises_have_the_papers_mean_and_variance(noise):
    values = Dropout(0.2, noise, np.random.SFC64(1))(torch.ones(1000, 1000))
    assert float(values.mean()) == pytest.approx(1, abs=0.003)
    assert float(values.var()) == pytest.approx(0.2 / 0.8, rel=0.01)
    assert (len(values[0].unique()) == 2) == (noise == "bernoulli")


def test_max_norm_shortens_only_hidden_units_that_are_too_long():
    network = Network([4, 3, 2])
    with torch.no_grad():
        network.hidden[0].weight.copy_(torch.tensor([[0.1], [1.0], [5.0]]))
        network.output.weight.fill_(9)
    network.limit_norms(1.5)
    assert network.hidden[0].weight.norm(dim=1).tolist() == pytest.approx([0.2, 1.5, 1.5])
    assert (network.output.weight == 9).all()


@pytest.mark.parametrize(
    ("name", "momentum", "kind", "options"),
    [
        ("adam", 0.9, torch.optim.Adam, {}),
        ("sgd", 0.95, torch.optim.SGD, {"momentum": 0.95}),
        ("sgd", 0.0, torch.optim.SGD, {}),
    ],
)
def test_updates_equal_torchs_optimisers(name, momentum, kind, options):
    network = Network([7, 16, 9, 4])
    plain = plain_twin(network)
    ours = Optimiser(name, network.parameters(), 0.05, momentum, weight_decay=0.01)
    theirs = kind(plain.parameters(), lr=0.05, weight_decay=0.01, **options)
    x, y = torch.randn(50, 7), torch.randint(4, (50,))
    for _ in range(10):
        ours.step(gradients(network, Examples(x, y), cross_entropy_slopes))
        theirs.zero_grad()
        F.cross_entropy(plain(x), y).backward()
        theirs.step()
    torch.testing.assert_close(list(network.parameters()), list(plain.parameters()))
