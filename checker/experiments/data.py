"""Training and test sets: scikit-learn's digits, or a user's own .npz file."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from torch import Tensor


class Examples(NamedTuple):
    x: Tensor  # (examples, inputs)
    y: Tensor  # class numbers, or the outputs wanted

    def select(self, rows: Tensor | None) -> "Examples":
        """The examples with these row numbers, or all of them for None."""
        if rows is None:
            return self
        return Examples(self.x.index_select(0, rows), self.y.index_select(0, rows))


class Dataset(NamedTuple):
    train: Examples
    test: Examples
    classes: int


def load(
    source: str,
    seed: int,
    *,
    test_size: float = 0.3,
    split_seed: int | None = 42,
    train_size: int | None = None,
    label_noise: float = 0.0,
    device: str = "cpu",
) -> Dataset:
    """Read `source`, split it unless it has a test set, then thin and corrupt the training set."""
    arrays = _read(source)
    if "x_test" in arrays:
        x, x_test, y, y_test = (arrays[name] for name in ("x", "x_test", "y", "y_test"))
    else:
        x, x_test, y, y_test = train_test_split(
            arrays["x"],
            arrays["y"],
            test_size=test_size,
            random_state=seed if split_seed is None else split_seed,
        )
    classes = np.union1d(y, y_test)
    y, y_test = np.searchsorted(classes, y), np.searchsorted(classes, y_test)

    rng = np.random.default_rng(seed)
    if train_size is not None and train_size != len(y):
        if not 0 < train_size <= len(y):
            raise ValueError(f"train_size must be from 1 to {len(y)}, not {train_size}")
        chosen = rng.permutation(len(y))[:train_size]
        x, y = x[chosen], y[chosen]
    if not 0 <= label_noise <= 1:
        raise ValueError(f"label_noise must be from 0 to 1, not {label_noise}")
    noisy = np.linspace(0, len(y), round(label_noise * len(y)), endpoint=False, dtype=int)
    y[noisy] = rng.integers(len(classes), size=len(noisy))
    return Dataset(_examples(x, y, device), _examples(x_test, y_test, device), len(classes))


def _read(source: str) -> dict[str, NDArray[Any]]:
    if source == "digits":
        x, y = load_digits(return_X_y=True)
        return {"x": x / 16, "y": y}
    if not Path(source).is_file():
        raise FileNotFoundError(f"data must be 'digits' or a .npz file, and there is no file {source}")
    with np.load(source) as file:
        arrays = dict(file)
    for x_name, y_name in [("x", "y"), ("x_test", "y_test")][: 1 + ("x_test" in arrays)]:
        if x_name not in arrays or y_name not in arrays:
            raise ValueError(f"{source} needs arrays named {x_name} and {y_name}; it has {', '.join(arrays)}")
        if arrays[y_name].shape != arrays[x_name].shape[:1]:
            raise ValueError(f"in {source}, {y_name} must hold one label for each row of {x_name}")
    return arrays


def _examples(x: NDArray[Any], y: NDArray[Any], device: str) -> Examples:
    inputs = torch.as_tensor(x.reshape(len(x), -1), dtype=torch.float32, device=device)
    return Examples(inputs, torch.as_tensor(y, device=device))
