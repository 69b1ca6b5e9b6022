"""reprocheck beside joblib, Hydra, rliable and torch's import, on work that is not the bundled training.

python -m benchmarks.overhead PEERS_PYTHON [--scores FILE] [--only NAME]

PEERS_PYTHON has benchmarks/requirements.txt. FILE is a CSV of algorithm, game, run and hns, with an algorithm IRIS;
without it, a table of the Atari 100k benchmark's shape is simulated.
"""

import argparse
import random
import re
import statistics
import sys
import timeit
from pathlib import Path
from tempfile import TemporaryDirectory

import checker
from benchmarks.timing import REPROCHECK, ROOT, compare, cost, sweep, write_study

OWN = """
import random
import torch

def run(seed, shift, steps):
    model, x = torch.nn.Linear(256, 256), torch.randn(256, 256)
    optimiser = torch.optim.SGD(model.parameters(), lr=0.01)
    for _ in range(steps):
        optimiser.zero_grad()
        model(x).square().mean().backward()
        optimiser.step()
    return {"score": shift + random.Random(f"{seed} {shift}").gauss(0, 1)}  # a known effect, in sds
"""
TRIVIAL = "def run(seed):\n    return {'y': seed % 7 + 0.5}\n"
WAITS = "import time\n\ndef run(seed):\n    time.sleep(5)\n    return {'y': seed % 7 + 0.5}\n"
HYDRA = """
import hydra

@hydra.main(version_base=None)
def run(config):
    return {"y": config.seed % 7 + 0.5}

run()
"""
RLIABLE = """
import sys, time
import numpy as np
import pandas as pd
from rliable import library, metrics

start = time.perf_counter()
table = pd.read_csv(sys.argv[1]).query("algorithm == 'IRIS'")
scores = {"IRIS": table.pivot(index="run", columns="game", values="hns").to_numpy()}
library.get_interval_estimates(scores, lambda x: np.array([metrics.aggregate_iqm(x)]))
open("seconds", "w").write(str(time.perf_counter() - start))
"""


def own_function(folder: Path, options: argparse.Namespace) -> None:
    """When sampling stops is a matter of chance, so each time is the mean over several sets of seeds."""
    (folder / "own.py").write_text(OWN)
    experiment = {"python": "own.py:run", "params": {"shift": 0.0, "steps": options.steps}}

    def ours(assertion: str, sets: int, **keys: object) -> float:
        write_study(folder, experiment, [{"assert": assertion}], **keys)
        verify = (REPROCHECK, "verify", ".", "--fresh", "--first-seed")
        return statistics.fmean(cost(folder, *verify, 101 + 100 * n).seconds for n in range(sets))

    two_arms = sweep(folder, "own", [{"shift": shift, "steps": options.steps} for shift in (0.0, 1.5)], 40)
    compare("equal seeds", ours("score(shift=1.5) > score", 1, seeds=40), two_arms)
    for effect in (1.0, 1.5):
        compare(f"an effect of {effect} sd", ours(f"score(shift={effect}) > score", options.sets), two_arms)
    shifts = [0.5, 0.0, *(-2 - n / 2 for n in range(8))]
    # Every run costs the same, so the peer's ten arms take five times as long as its two.
    compare("best of ten values", ours(f"best(score, shift={shifts}) in [0.5]", 2), 5 * two_arms)


def free_slots(folder: Path, options: argparse.Namespace) -> None:
    """The claim stays open to its last look. Its runs only wait, so that any machine has 40 slots for them."""
    (folder / "waits.py").write_text(WAITS)
    write_study(folder, {"python": "waits.py:run"}, [{"assert": "std(y) < 100"}])
    ours = cost(folder, REPROCHECK, "verify", ".", "--fresh", "--jobs", 40, repeats=3).seconds
    compare("one open claim on 40 slots, beside one run", ours, 5.0)


def trivial_runs(folder: Path, options: argparse.Namespace) -> None:
    (folder / "trivial.py").write_text(TRIVIAL)
    (folder / "app.py").write_text(HYDRA)
    peer = cost(folder, options.peers, "app.py", "-m", "hydra/launcher=joblib", "+seed=range(1,1001)").seconds
    for runs, repeats in ((1000, 3), (10_000, 1)):
        write_study(folder, {"python": "trivial.py:run"}, [{"assert": "y > 0"}], seeds=runs)
        ours = cost(
            folder, REPROCHECK, "verify", "study.yaml", "--fresh", "--cache", f".{runs}", repeats=repeats
        )
        compare(f"{runs} trivial runs ({ours.megabytes:.0f} MB), beside Hydra's 1000", ours.seconds, peer)


def start_up(folder: Path, options: argparse.Namespace) -> None:
    peer = cost(folder, sys.executable, "-c", "import torch", repeats=7).seconds
    compare("--help", cost(folder, REPROCHECK, "--help", repeats=7).seconds, peer)
    compare("check claims/", cost(ROOT, REPROCHECK, "check", "claims", repeats=7).seconds, peer)


def iqm(folder: Path, options: argparse.Namespace) -> None:
    scores = options.scores or folder / "scores.csv"
    if not options.scores:
        runs = [
            (name, game, run)
            for name, n in (("IRIS", 5), ("SPR", 100))
            for game in range(26)
            for run in range(n)
        ]
        rows = (f"{name},g{game},{run},{random.lognormvariate(game / 10, 1)}\n" for name, game, run in runs)
        scores.write_text("algorithm,game,run,hns\n" + "".join(rows))
    claim = {"assert": "iqm(hns(algorithm='IRIS')) > 0", "across": "game"}
    write_study(folder, {"table": str(scores.resolve()), "seed": "run"}, [claim])
    peer = cost(folder, options.peers, "-c", RLIABLE, scores.resolve()).seconds
    compare(
        "IQM with its interval, report included",
        cost(folder, REPROCHECK, "verify", ".", repeats=5).seconds,
        peer,
    )
    calls = timeit.repeat(lambda: checker.verify(folder, out=None, quiet=True), number=1, repeat=5)
    compare(
        "the same from Python, without imports",
        statistics.median(calls),
        float((folder / "seconds").read_text()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=lambda path: Path(path).absolute())
    parser.add_argument("--scores", type=Path)
    parser.add_argument(
        "--steps", type=int, default=1000, help="of the user's function; 1000 take about a second"
    )
    parser.add_argument("--sets", type=int, default=6, help="of seeds, to average early stopping over")
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    for benchmark in (start_up, iqm, trivial_runs, free_slots, own_function):
        if re.search(options.only, benchmark.__name__):
            with TemporaryDirectory() as folder:
                benchmark(Path(folder), options)


if __name__ == "__main__":
    main()
