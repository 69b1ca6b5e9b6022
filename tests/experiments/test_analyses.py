"""The layer's identities, ridge regression, the autoencoder and the activation measures."""

import pytest
import torch

from checker.experiments import activations, autoencoder, layer, ridge
from checker.experiments.masks import every_mask
from checker.experiments.network import Network


def test_every_mask_is_listed_once_with_its_probability():
    masks, chances = every_mask(2, dropout=0.2)
    assert masks.tolist() == [[0, 0], [1, 0], [0, 1], [1, 1]]
    assert chances.tolist() == pytest.approx([0.04, 0.16, 0.16, 0.64])


def test_the_layer_at_an_uneven_rate():
    result = layer.run(1, dropout=0.2)
    assert (result["share_zeroed"], result["share_back"]) == pytest.approx((0.2, 0.8), abs=0.005)
    assert (result["least_scale"], result["greatest_scale"]) == pytest.approx((1.25, 1.25))
    assert result["dropped_gradient"] == 0 < result["kept_gradient"]
    assert result["sampled_output"] == pytest.approx(result["scaled_output"], rel=0.01)
    assert result["small_average_output"] == pytest.approx(result["small_scaled_output"], rel=1e-12)


def test_the_measures_catch_a_layer_that_reuses_one_mask(monkeypatch):
    monkeypatch.setattr(torch.nn.Dropout, "forward", lambda self, x: x * (torch.arange(x.shape[-1]) % 2))
    result = layer.run(1)
    for across in ("pass", "example", "layer"):
        assert result[f"{across}_correlation"] == pytest.approx(1)
    assert (result["repeated_masks"], result["share_back"]) == (1999, 0)
    assert result["eval_change"] > 0
    assert result["train_mean"] == pytest.approx(result["input_mean"] / 2, rel=0.01)


@pytest.mark.parametrize("dropout", [0.0, 0.3, 0.8])
def test_dropout_regression_is_ridge(dropout):
    result = ridge.run(1, dropout=dropout)
    assert result["dropout_loss"] == pytest.approx(result["ridge_loss"], rel=1e-12)
    assert result["fit_distance"] < 1e-12


def test_the_autoencoder_learns_and_removing_units_hurts_it():
    result = autoencoder.run(1, width=64, epochs=100)
    assert result["test_error"] < result["test_error_curve"][0] / 5
    assert result["damaged_error"] > 1.5 * result["test_error"]


def test_activation_measures_on_known_units():
    network = Network([1, 3, 1]).eval()
    with torch.no_grad():
        network.hidden[0].weight.copy_(torch.tensor([[1.0], [-2.0], [0.0]]))
        network.hidden[0].bias.zero_()
    # The units give (1, 0), (0, 2) and (0, 0): two are opposed and the third is dead.
    assert activations.describe(network, torch.tensor([[1.0], [-1.0]])) == pytest.approx(
        {"mean_activation": 0.5, "share_active": 1 / 3, "unit_correlation": 1}
    )
