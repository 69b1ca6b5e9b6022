"""Linear regression under dropout, beside the ridge regression it equals (Srivastava et al. 2014, 9.1)."""

import torch

from checker.experiments.masks import every_mask


def run(seed: int, *, dropout: float = 0.5, inputs: int = 8, examples: int = 50) -> dict[str, float]:
    torch.manual_seed(seed)
    keep = 1 - dropout
    # Inputs of unequal scale, so that the penalty's dependence on them is put to the test.
    x = (torch.randn(examples, inputs) * torch.linspace(0.5, 3, inputs)).double()
    y = x @ torch.randn(inputs).double() + torch.randn(examples)
    w = torch.randn(inputs).double()
    penalty = keep * dropout * (x**2).sum(0)

    # The expected loss is a weighted least-squares problem with a copy of the data for every mask.
    masks, chances = every_mask(inputs, dropout)
    root = chances.sqrt()[:, None]
    copies, targets = ((root * masks)[:, None] * x).flatten(0, 1), (root * y).flatten()
    dropout_fit = torch.linalg.lstsq(copies, targets[:, None]).solution[:, 0]
    ridge_fit = torch.linalg.solve(keep**2 * x.T @ x + penalty.diag(), keep * x.T @ y)
    return {
        "dropout_loss": float(((targets - copies @ w) ** 2).sum()),
        "ridge_loss": float(((y - keep * x @ w) ** 2).sum() + penalty @ w**2),
        "fit_distance": float((dropout_fit - ridge_fit).norm() / ridge_fit.norm()),
    }
