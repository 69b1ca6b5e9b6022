"""Float32 matrix products on a CPU, where most of a run's time goes.

Each way of multiplying gives `a @ b` up to rounding. The choice among them depends only on the processor
and the two matrices, never on a timing, so a run repeats exactly on the same machine.
"""

from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

LARGE_SIDE = 256  # If any side is shorter, finding the zeros takes longer than multiplying by them.
SPARSE_SHARE = 0.3  # With fewer nonzero entries than this, a sparse product is the quicker.
STRIP = 64  # A sparse product reads this many columns of `b` at a time, so that they stay in the cache.
ONEDNN_WORK = 2**22  # With fewer multiplications than this, calling oneDNN costs more than it saves.


def product(a: Tensor, b: Tensor) -> Tensor:
    """`a @ b`, skipping the zeros that ReLU and dropout leave. Autograd does not see it."""
    if min(*a.shape, b.shape[1]) < LARGE_SIDE:
        return _dense(a, b)
    share_of_a, share_of_b = _share_nonzero(a), _share_nonzero(b)
    if min(share_of_a, share_of_b) > SPARSE_SHARE:
        return _dense(a, b)
    if share_of_a <= share_of_b:
        return _sparse(a, b)
    return _sparse(b.T, a.T).T


@cache
def prefers_onednn() -> bool:
    """Whether this is an AMD processor from Zen 5 on, where oneDNN is twice as fast as torch's default.

    The default, Intel's MKL, leaves AVX-512 unused on AMD's processors. That matters from Zen 5, the first
    to run it at full width, which is also the first to have the VP2INTERSECT instruction.
    """
    if not hasattr(torch.cpu, "get_capabilities") or not hasattr(torch.ops.mkldnn, "_linear_pointwise"):
        return False
    cpu = torch.cpu.get_capabilities()
    return bool(cpu.get("cpu_name", "").startswith("AMD") and cpu.get("avx512_vp2intersect"))


def _share_nonzero(matrix: Tensor) -> float:
    return int(np.count_nonzero(matrix.numpy() != 0)) / matrix.numel()


def _dense(a: Tensor, b: Tensor) -> Tensor:
    if a.numel() * b.shape[1] >= ONEDNN_WORK and prefers_onednn():
        result: Tensor = torch.ops.mkldnn._linear_pointwise(a, b.T, None, "none", [], "")
        return result
    return a @ b


def _sparse(a: Tensor, b: Tensor) -> Tensor:
    """Each row of the result is a weighted sum of a few rows of `b`, which torch calls an embedding bag."""
    rows, inner = a.shape
    entries = a.contiguous().numpy().ravel()
    places = np.flatnonzero(entries != 0)
    factors = torch.from_numpy(entries.take(places))
    chosen = torch.from_numpy(places - places // inner * inner)  # NumPy's % is several times slower.
    row_starts = torch.from_numpy(places.searchsorted(np.arange(rows) * inner))
    strips = [
        F.embedding_bag(chosen, strip.contiguous(), row_starts, mode="sum", per_sample_weights=factors)
        for strip in torch.split(b, STRIP, dim=1)
    ]
    return torch.cat(strips, dim=1)
