"""Real training runs of the classifier."""

import math
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from checker.experiments import mlp
from checker.experiments.data import load

SMALL = {"width": 32, "epochs": 50}


@pytest.fixture(scope="module")
def baseline():
    return mlp.run(1, **SMALL)


def test_it_learns_the_digits_and_dropout_acts_only_in_training():
    result = mlp.run(1, dropout=0.5, epochs=100)
    assert result["train_acc"] > 0.99
    assert 0.96 < result["test_acc"] < result["train_acc"]
    assert result["eval_change"] == 0 < result["train_change"]
    assert result["step"] == list(range(10, 101, 10))
    assert result["test_acc_curve"][-1] == result["test_acc"]
    assert result["train_loss_curve"][0] > 10 * result["train_loss"]


def test_without_dropout_it_ends_where_the_plain_loop_does():
    plain = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "plain.py"))["run"]
    params = {"width": 64, "epochs": 15, "weight_decay": 0.01}
    ours, theirs = mlp.run(1, **params), plain(1, **params)
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs, abs=1e-6)


def test_the_seed_fixes_the_run():
    first, again, other = (mlp.run(seed, dropout=0.5, input_dropout=0.1, **SMALL) for seed in (1, 1, 2))
    assert first == again != other


def test_measuring_more_often_changes_nothing():
    few, many = (mlp.run(1, dropout=0.5, curve_points=points, **SMALL) for points in (1, 80))
    assert (few["step"], many["step"]) == ([50], list(range(1, 51)))
    assert few["test_loss"] == many["test_loss"]


@pytest.mark.parametrize(
    "change",
    [
        {"width": 4},
        {"depth": 0},
        {"dropout": 0.8},
        {"dropout": 0.8, "noise": "gaussian"},
        {"input_dropout": 0.8},
        {"weight_decay": 0.1},
        {"max_norm": 0.2},
        {"optimiser": "sgd"},
        {"lr": 0.001},
        {"lr_decay": 0.5},
        {"epochs": 5},
        {"label_noise": 0.5},
    ],
    ids=str,
)
def test_each_handicap_slows_the_fit(baseline, change):
    assert mlp.run(1, **SMALL | change)["train_loss"] > 1.5 * baseline["train_loss"]


def test_mini_batches_take_more_steps_and_fit_sooner(baseline):
    result = mlp.run(1, batch_size=100, **SMALL)
    assert result["step"][-1] == 50 * math.ceil(1257 / 100)
    assert result["train_loss"] < baseline["train_loss"] / 2


def test_averaging_sampled_networks_beats_one():
    one, many = (mlp.run(1, dropout=0.5, samples=samples, **SMALL) for samples in (1, 30))
    assert one["test_acc"] == many["test_acc"]
    assert many["sampled_acc"] > one["sampled_acc"] + 0.1


def test_the_score_of_each_example_averages_to_the_accuracy(baseline):
    result = mlp.run(1, dropout=0.5, per_example=True, **SMALL)
    assert result["test_example"] == list(range(540))
    assert set(result["correct"]) == {0, 1}
    assert np.mean(result["correct"]) == pytest.approx(result["test_acc"])
    assert "correct" not in baseline


def test_examples_cannot_be_paired_across_redrawn_splits():
    with pytest.raises(ValueError, match="same test set"):
        mlp.run(1, per_example=True, split_seed=None)


def test_a_diverged_run_has_no_accuracy():
    result = mlp.run(1, optimiser="sgd", lr=1e30, per_example=True, **SMALL)
    assert math.isnan(result["test_acc"])
    assert np.isnan(result["correct"]).all()


def test_denormals_work_again_after_a_run(baseline):
    assert sys.float_info.min / 2 > 0


def test_label_noise_touches_every_fourth_training_label_only():
    clean, noisy = (load("digits", 1, test_size=1597, label_noise=share) for share in (0, 0.25))
    changed = (clean.train.y != noisy.train.y).nonzero()
    assert len(noisy.train.y) == 200
    assert 38 <= len(changed) <= 50
    assert (changed % 4 == 0).all()
    assert noisy.test.y.equal(clean.test.y)


def test_the_seed_draws_the_subset_and_on_request_the_split():
    first, second = (load("digits", seed, train_size=30) for seed in (1, 2))
    assert first.train.x.shape == (30, 64)
    assert not first.train.x.equal(second.train.x)
    assert first.test.x.equal(second.test.x)
    assert not load("digits", 1, split_seed=None).test.x.equal(load("digits", 2, split_seed=None).test.x)


@pytest.mark.parametrize("own_test_set", [False, True])
def test_a_users_file_with_images_and_named_classes(tmp_path, own_test_set):
    x = np.random.default_rng(1).normal(size=(300, 2, 2))
    y = np.where(x[:, 0, 0] > 0, "cat", "dog")
    # Swapped labels show that the file's own test set is the one used.
    test_set = {"x_test": -x, "y_test": y} if own_test_set else {}
    np.savez(tmp_path / "pets.npz", x=x, y=y, **test_set)
    result = mlp.run(1, data=str(tmp_path / "pets.npz"), **SMALL)
    assert result["test_acc"] == pytest.approx(0 if own_test_set else 1, abs=0.1)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"features": [1]}, "needs arrays named x and y; it has features"),
        ({"x": [[1]], "y": [1], "x_test": [[1]]}, "needs arrays named x_test and y_test"),
        ({"x": [[1], [2]], "y": [[0, 1], [1, 0]]}, "one label for each row"),
    ],
)
def test_a_malformed_file_is_explained(tmp_path, arrays, message):
    np.savez(tmp_path / "bad.npz", **arrays)
    with pytest.raises(ValueError, match=message):
        mlp.run(1, data=str(tmp_path / "bad.npz"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("dropout", 1),
        ("noise", "pink"),
        ("optimiser", "lion"),
        ("train_size", 5000),
        ("label_noise", 2),
        ("epochs", 0),
        ("data", "absent.npz"),
    ],
)
def test_a_bad_parameter_is_named_with_its_value(name, value):
    with pytest.raises((ValueError, FileNotFoundError), match=f"{name} .*{value}"):
        mlp.run(1, **{name: value})
