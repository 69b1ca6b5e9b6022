"""An ordinary training script. It knows nothing of reprocheck, and only prints its accuracy."""

import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--hidden", type=int, default=32, help="hidden units; 0 for a linear model")
parser.add_argument("--seed", type=int, default=0)
args = parser.parse_args()
torch.manual_seed(args.seed)

# Is a point inside the circle? Half of them are.
points = torch.randn(1000, 2)
inside = (points.norm(dim=1) < 1.177).long()

if args.hidden:
    model = nn.Sequential(nn.Linear(2, args.hidden), nn.ReLU(), nn.Linear(args.hidden, 2))
else:
    model = nn.Linear(2, 2)
optimiser = torch.optim.Adam(model.parameters(), lr=0.05)

for epoch in range(1, 101):
    optimiser.zero_grad()
    nn.functional.cross_entropy(model(points[:500]), inside[:500]).backward()
    optimiser.step()
    if epoch % 10 == 0:
        accuracy = (model(points[500:]).argmax(dim=1) == inside[500:]).float().mean()
        print(f"epoch {epoch}, test accuracy: {accuracy:.4f}")
