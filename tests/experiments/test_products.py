"""Every way of multiplying equals the product in float64."""

import pytest
import torch

from checker.experiments import products


@pytest.fixture(params=[False, True], ids=["default", "oneDNN"])
def library(request, monkeypatch):
    if request.param and not torch.backends.mkldnn.is_available():
        pytest.skip("this torch has no oneDNN")
    monkeypatch.setattr(products, "prefers_onednn", lambda: request.param)


def matrix(rows, columns, share, by_column):
    """About `share` of its entries are nonzero, and a tenth of its rows and columns are all zero."""
    values = torch.randn(rows, columns) * (torch.rand(rows, columns) < share)
    values *= (torch.rand(rows, 1) > 0.1) * (torch.rand(columns) > 0.1)
    return values.T.contiguous().T if by_column else values


@pytest.mark.parametrize("shape", [(3, 5, 2), (700, 64, 128), (300, 257, 330)], ids=str)
@pytest.mark.parametrize("shares", [(1, 1), (0.1, 1), (0.002, 0.5), (0, 1), (1, 0)], ids=str)
def test_products_are_exact_to_rounding(library, shape, shares):
    torch.manual_seed(1)
    rows, inner, columns = shape
    for a_by_column, b_by_column in [(False, False), (False, True), (True, False), (True, True)]:
        a, b = matrix(rows, inner, shares[0], a_by_column), matrix(inner, columns, shares[1], b_by_column)
        found = products.product(a, b)
        assert (found.dtype, found.shape) == (torch.float32, (rows, columns))
        assert ((found - a.double() @ b.double()).abs() <= 1e-6 * (a.abs() @ b.abs())).all()


@pytest.mark.parametrize("share", [0.1, 1])
def test_a_diverged_value_is_not_taken_for_a_zero(library, share):
    a = matrix(300, 300, share, by_column=False)
    a[5] = 0
    a[5, 7] = float("nan")
    assert products.product(a, torch.randn(300, 300))[5].isnan().all()


@pytest.mark.parametrize(
    ("name", "vp2intersect", "expected"),
    [("AMD EPYC 9755", True, True), ("AMD EPYC 7763", False, False), ("Intel Core i7-1165G7", True, False)],
)
def test_onednn_is_chosen_by_the_processor(name, vp2intersect, expected, monkeypatch):
    capabilities = {"cpu_name": name, "avx512_vp2intersect": vp2intersect}
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities, raising=False)
    assert products.prefers_onednn.__wrapped__() == (expected and torch.backends.mkldnn.is_available())
