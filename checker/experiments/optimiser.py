"""Adam and SGD through torch's fused kernels.

torch's optimiser classes call the same functions, but they import its compiler first (over a second) and
their bookkeeping is a fifth of a small network's step.
"""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam
from torch.optim.sgd import sgd


class Optimiser:
    def __init__(
        self, name: str, weights: Iterable[Tensor], lr: float, momentum: float, weight_decay: float
    ) -> None:
        if name not in ("adam", "sgd"):
            raise ValueError(f"optimiser must be 'adam' or 'sgd', not {name!r}")
        self.name, self.momentum, self.weight_decay = name, momentum, weight_decay
        self.weights = list(weights)
        self.averages = [torch.zeros_like(weight) for weight in self.weights]
        self.squares = [torch.zeros_like(weight) for weight in self.weights]
        self.steps = [weight.new_zeros(()) for weight in self.weights]
        # On a GPU the rate is a tensor, so that a recorded step sees it change.
        self.lr: float | Tensor = self.weights[0].new_tensor(lr) if self.weights[0].is_cuda else lr

    def set_lr(self, lr: float) -> None:
        if isinstance(self.lr, Tensor):
            self.lr.fill_(lr)
        else:
            self.lr = lr

    def step(self, gradients: list[Tensor]) -> None:
        # The fused kernels read memory in order, whatever the strides.
        gradients = [gradient.contiguous() for gradient in gradients]
        with torch.no_grad():
            if self.name == "adam":
                adam(
                    self.weights,
                    gradients,
                    exp_avgs=self.averages,
                    exp_avg_sqs=self.squares,
                    max_exp_avg_sqs=[],
                    state_steps=self.steps,
                    lr=self.lr,
                    beta1=self.momentum,
                    beta2=0.999,
                    eps=1e-8,
                    weight_decay=self.weight_decay,
                    amsgrad=False,
                    maximize=False,
                    fused=True,
                )
            else:
                sgd(
                    self.weights,
                    gradients,
                    momentum_buffer_list=[*self.averages],
                    lr=self.lr,  # type: ignore[arg-type]  # The fused kernel takes a tensor too.
                    momentum=self.momentum,
                    weight_decay=self.weight_decay,
                    dampening=0,
                    nesterov=False,
                    maximize=False,
                    fused=True,
                )
