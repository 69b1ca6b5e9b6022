"""Training steps on a GPU, replayed as CUDA graphs.

A small network's step is a few dozen kernels, and Python takes longer to launch each one than the GPU takes
to run it. A CUDA graph records the launches once and repeats them in one call, with new dropout masks.
"""

from collections.abc import Callable

import torch
from torch import Tensor

Step = Callable[[Tensor | None], None]  # It takes a batch's row numbers, or None for every row.


def replayed(step: Step, device: torch.device) -> Step:
    """`step`, recorded once for each size of batch. Whatever else it reads must change in place on the GPU."""
    graphs: dict[int | None, torch.cuda.CUDAGraph] = {}
    recorded_rows: dict[int, Tensor] = {}  # A graph always reads the same memory.

    def replay(rows: Tensor | None) -> None:
        size = None
        if rows is not None:
            size = len(rows)
            if size not in recorded_rows:
                recorded_rows[size] = torch.empty_like(rows)
            rows = recorded_rows[size].copy_(rows)
        if size in graphs:
            graphs[size].replay()
        else:
            graphs[size] = _run_and_record(step, rows, device)

    return replay


def _run_and_record(step: Step, rows: Tensor | None, device: torch.device) -> torch.cuda.CUDAGraph:
    graph = torch.cuda.CUDAGraph()
    # CUDA cannot record on the default stream.
    side = torch.cuda.Stream(device)  # type: ignore[no-untyped-call]
    usual = torch.cuda.current_stream(device)
    side.wait_stream(usual)
    with torch.cuda.stream(side):
        step(rows)  # This one trains. It also lets cuBLAS set itself up, which it cannot do in a recording.
        graph.capture_begin()
        step(rows)  # This one is only recorded.
        graph.capture_end()
    usual.wait_stream(side)
    return graph
