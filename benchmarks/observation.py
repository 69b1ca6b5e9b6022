"""What it costs to observe runs.

python -m benchmarks.observation [--only NAME]
"""

import argparse
import json
import re
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import REPROCHECK, compare, cost, write_study

TRAINING = """
import sys, torch

torch.manual_seed(int(sys.argv[1]))
model, x = torch.nn.Linear(256, 256), torch.randn(256, 256)
optimiser = torch.optim.SGD(model.parameters(), lr=0.01)
for _ in range(int(sys.argv[2])):
    optimiser.zero_grad()
    model(x).square().mean().backward()
    optimiser.step()
torch.save(model.state_dict(), "model.pt")
print('{"y": 1}')
"""
READER = """
import glob

def run(seed):
    return {"y": sum(len(open(file, "rb").read()) for file in glob.glob("data/*/*"))}
"""


def training_script(folder: Path, options: argparse.Namespace) -> None:
    """The run's own time, with and without observation in turn."""
    (folder / "train.py").write_text(TRAINING)
    command = f"{sys.executable} train.py {{seed}} {options.steps}"
    seconds: dict[bool, list[float]] = {True: [], False: []}
    for _ in range(options.repeats):
        for observe, times in seconds.items():
            write_study(
                folder,
                {"command": command, "observe": observe, "threads": 1},
                [{"assert": "always(y)"}],
                seeds=1,
            )
            cost(folder, REPROCHECK, "verify", "study.yaml", "--fresh")
            times.append(json.loads((folder / "reports/results.json").read_text())["runs"]["seconds"])
    compare("a training script, observed and not", *map(statistics.median, seconds.values()))


def many_files(folder: Path, options: argparse.Namespace) -> None:
    (folder / "reader.py").write_text(READER)
    for number in range(options.files):
        file = folder / f"data/{number // 1000}/{number}.png"
        if number % 1000 == 0:
            file.parent.mkdir(parents=True)
        file.write_bytes(number.to_bytes(1000))
    time.sleep(3)  # A file's digest is remembered only once it is a few seconds old.
    write_study(folder, {"python": "reader.py:run"}, [{"assert": "always(y > 0)"}], seeds=1)
    plain = cost(folder, sys.executable, "-c", "import reader; reader.run(1)").seconds
    for state in ("cold", "warm"):
        ours = cost(folder, REPROCHECK, "verify", "study.yaml")
        compare(
            f"{options.files:,} files, {state} ({ours.megabytes:.0f} MB), beside the function",
            ours.seconds,
            plain,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=7000, help="of the script; 7000 take about ten seconds")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--files", type=int, default=100_000)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    for benchmark in (training_script, many_files):
        if re.search(options.only, benchmark.__name__):
            with TemporaryDirectory() as folder:
                benchmark(Path(folder), options)


if __name__ == "__main__":
    main()
