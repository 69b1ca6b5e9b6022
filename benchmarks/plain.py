"""The peer in speed comparisons: the bundled digits network as one would first write it, with no tuning."""

import numpy as np
import torch
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from torch import nn


def run(
    seed: int,
    width: int = 128,
    depth: int = 2,
    dropout: float = 0.0,
    lr: float = 0.01,
    epochs: int = 300,
    weight_decay: float = 0.0,
    test_size: float = 0.3,
    split_seed: int | None = 42,
    label_noise: float = 0.0,
    batch_size: int | None = None,
    device: str = "cpu",
) -> dict[str, float]:
    torch.manual_seed(seed)
    images, labels = load_digits(return_X_y=True)
    split = train_test_split(
        (images / 16).astype(np.float32),
        labels,
        test_size=test_size,
        random_state=seed if split_seed is None else split_seed,
    )
    x, x_test, y, y_test = (torch.tensor(part, device=device) for part in split)
    if label_noise:
        noisy = y[:: round(1 / label_noise)]
        noisy.copy_(torch.randint(10, noisy.shape))

    layers: list[nn.Module] = []
    for inputs in [64] + [width] * (depth - 1):
        layers += [nn.Linear(inputs, width), nn.ReLU(), nn.Dropout(dropout)]
    model = nn.Sequential(*layers, nn.Linear(width, 10)).to(device)
    optimiser = torch.optim.Adam(model.parameters(), lr=lr, weight_decay=weight_decay)
    criterion = nn.CrossEntropyLoss()
    for _ in range(epochs):
        batches = [slice(None)]
        if batch_size:
            batches = torch.randperm(len(x), device=device).split(batch_size)
        for rows in batches:
            optimiser.zero_grad()
            criterion(model(x[rows]), y[rows]).backward()
            optimiser.step()

    model.eval()
    with torch.no_grad():
        return {
            "train_acc": (model(x).argmax(1) == y).float().mean().item(),
            "test_acc": (model(x_test).argmax(1) == y_test).float().mean().item(),
        }
