"""The soft-committee machine's shortcuts against the slow, obvious computations."""

import math

import numpy as np
import pytest
import torch

from checker.experiments import committee
from checker.experiments.online import OnlineSGD, activation


@pytest.mark.parametrize(
    ("active", "members", "decay", "lr"),
    [(20, 1, 0, 0.01), (10, 1, 0, 0.01), (10, 2, 0, 0.01), (20, 1, 1e-3, 0.01), (14, 1, 1e-3, 0.1)],
)
def test_blocks_equal_one_step_at_a_time(active, members, decay, lr):
    torch.manual_seed(1)
    rng = np.random.default_rng(1)
    size, units = 230, 20  # two whole blocks and a part
    x, targets, start = torch.randn(size, size), torch.randn(size), torch.randn(size, units) / size**0.5
    fast = OnlineSGD(start, x, targets, lr / size, decay)
    weights = start.double()
    for _ in range(3):
        switches = committee.switches(rng, size, units, active, members)
        fast.epoch(switches)
        for example, target, on in zip(x.double(), targets, switches, strict=True):
            weights.requires_grad_()
            loss = (target - (on * torch.erf(example @ weights / math.sqrt(2))).sum()) ** 2 / 2
            weights = (1 - decay) * weights.detach() - lr / size * torch.autograd.grad(loss, weights)[0]
    assert (fast.weights - weights).norm() < 1e-4 * (weights - (1 - decay) ** (3 * size) * start).norm()


def test_dropout_redraws_its_subset_and_an_ensemble_does_not():
    rng = np.random.default_rng(1)
    redrawn, fixed = (committee.switches(rng, 2000, 100, 50, members) for members in (1, 2))
    assert (len(redrawn.unique(dim=0)), len(fixed.unique(dim=0))) == (2000, 2)
    for on in (redrawn, fixed):
        assert (on.sum(1) == 50).all()
        assert on.mean(0).tolist() == pytest.approx([0.5] * 100, abs=0.05)


def test_the_closed_form_equals_the_error_on_fresh_inputs():
    torch.manual_seed(1)
    variances = torch.linspace(0.1, 3, 10)
    teacher, student = torch.randn(10, 2) / 3, torch.randn(10, 6) / 3
    student[:, :2] += teacher
    x = torch.randn(400_000, 10) * variances.sqrt()
    errors = (activation(x @ teacher).sum(1) - 0.5 * activation(x @ student).sum(1)) ** 2 / 2
    exact = committee.expected_error(teacher, student, 0.5, variances)
    assert exact == pytest.approx(float(errors.mean()), rel=0.01)


def test_plain_sgd_memorises_and_decay_or_dropout_generalise():
    plain, decayed, dropped = (
        committee.run(1, inputs=100, time=300, **change) for change in ({}, {"decay": 0.01}, {"dropout": 0.5})
    )
    assert plain["step"] == list(range(3000, 30001, 3000))
    assert plain["learning_error"] < 0.01 < 1 < plain["test_error"]
    assert max(decayed["test_error"], dropped["test_error"]) < plain["test_error"] / 2
    assert dropped["halves_distance"] < 1e-12 < plain["halves_distance"]


def test_dropout_inside_an_ensemble_is_refused():
    with pytest.raises(ValueError, match="either"):
        committee.run(1, dropout=0.5, members=2)
