"""Time one training run of the bundled network beside a plain PyTorch loop, on one core.

Each time is the best of REPEATS runs (default 5).

Usage: python benchmarks/training.py [REPEATS]
"""

import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import plain

from checker.experiments import mlp
from checker.runs.local import DEFAULTS

Run = Callable[..., object]


def seconds(run: Run, **params: float) -> float:
    start = time.perf_counter()
    run(**params)
    return time.perf_counter() - start


def warm_worker(run: Run, **env: str) -> ProcessPoolExecutor:
    """A process of its own, since malloc and the thread pools read their settings at start-up."""
    os.environ.update(env)
    worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    worker.submit(run, seed=1, epochs=1).result()
    return worker


def main(repeats: int = 5) -> None:
    with (
        warm_worker(plain.run, OMP_NUM_THREADS="1", MKL_NUM_THREADS="1") as peer,
        warm_worker(mlp.run, **DEFAULTS) as ours,
    ):
        print("width  dropout  plain s  bundled s  ratio")
        for width in (128, 512):
            for dropout in (0.0, 0.5):
                times = [  # in turn, so that a busy spell slows both
                    [
                        worker.submit(seconds, run, seed=seed, width=width, dropout=dropout).result()
                        for worker, run in ((peer, plain.run), (ours, mlp.run))
                    ]
                    for seed in range(1, repeats + 1)
                ]
                slow, fast = map(min, zip(*times, strict=True))
                print(f"{width:5}  {dropout:7}  {slow:7.2f}  {fast:9.2f}  {slow / fast:5.2f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
