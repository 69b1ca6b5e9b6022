"""Times whole commands, as users meet them."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
REPROCHECK = Path(sys.executable).with_name("reprocheck")

# What one would write instead: every arm at every seed, on all cores.
SWEEP = """
import importlib, json, sys
from joblib import Parallel, delayed
run, arms = importlib.import_module(sys.argv[1]).run, json.loads(sys.argv[2])
Parallel(n_jobs=-1)(delayed(run)(seed=seed, **arm) for arm in arms for seed in range(1, int(sys.argv[3]) + 1))
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of its largest process


def cost(folder: Path, *command: object, repeats: int = 1) -> Cost:
    """The median of the repeats. Exit code 1, a claim that did not end as expected, is still a verdict."""
    costs = []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / 1024))
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode > (command[0] == REPROCHECK) or process.returncode < 0:
            raise subprocess.CalledProcessError(process.returncode, process.args)
    return sorted(costs)[repeats // 2]


def sweep(folder: Path, module: str, arms: list[dict[str, Any]], seeds: int) -> float:
    return cost(folder, sys.executable, "-c", SWEEP, module, json.dumps(arms), seeds).seconds


def write_study(folder: Path, experiment: dict[str, Any], claims: list[dict[str, Any]], **keys: Any) -> None:
    numbered = [{"id": f"c{number}", **claim} for number, claim in enumerate(claims)]
    study = {"experiments": {"e": experiment}, "claims": numbered, **keys}
    (folder / "study.yaml").write_text(json.dumps(study, indent=1))


def compare(work: str, ours: float, peer: float) -> None:
    print(f"| {work} | {ours:.3g} s | {peer:.3g} s | {peer / ours:.2f}x |", flush=True)
