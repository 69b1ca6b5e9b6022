"""Time one training run of the bundled network beside a plain PyTorch loop, on a GPU.

Each time is the median of REPEATS runs (default 7), in a process that has started CUDA already. A run
returns Python numbers, so the GPU has finished when it ends.

Usage: python benchmarks/gpu.py [REPEATS]
"""

import statistics
import sys
import time

import plain
import torch

from checker.experiments import mlp

SETUPS = [
    {"width": 128, "dropout": 0.5},
    {"width": 128, "dropout": 0.0},
    {"width": 512, "dropout": 0.5},
    {"width": 128, "dropout": 0.5, "batch_size": 100, "epochs": 100},
    {"width": 1024, "depth": 3, "dropout": 0.5, "batch_size": 100, "epochs": 100},  # the paper's layers
]


def main(repeats: int = 7) -> None:
    torch.set_num_threads(1)
    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}")
    print("plain s  bundled s  ratio  set-up")
    for setup in SETUPS:
        times: dict[object, list[float]] = {plain.run: [], mlp.run: []}
        for seed in range(repeats + 1):
            for run, seconds in times.items():
                start = time.perf_counter()
                run(seed, device="cuda", **setup)
                seconds.append(time.perf_counter() - start)
        # The first run of each loads the kernels that it uses.
        slow, fast = (statistics.median(seconds[1:]) for seconds in times.values())
        print(f"{slow:7.3f}  {fast:9.3f}  {slow / fast:5.2f}  {setup}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
