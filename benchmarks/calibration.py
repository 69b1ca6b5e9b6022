"""Measures how often the product's own judge is wrong, and prints docs/calibration.md.

python -m benchmarks.calibration [--trials 250] [--only TEXT] [--populations FILE[:METRIC[:GROUPS]]...] [--adastop]
"""

import argparse
import re
import shlex
import sys
from pathlib import Path

from joblib import Parallel, delayed

from benchmarks import targets
from benchmarks.simulation import allowed, cell
from benchmarks.worlds import UNIT_WORLDS, WORLDS, World

BESIDE, CLEAR = 0.05, 1.0
HEADER = """| form | data | wrong pass | wrong fail | power | seeds | one seed | five seeds |
| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |"""
INTRODUCTION = """# Measured error rates

This page is the output of the command below, which drives the product's judge on
[simulated experiments](../benchmarks/worlds.py) at 95% confidence, with 10 to 40 seeds unless a row says otherwise.
[Statistics](statistics.md) explains the method and what it promises.

```sh
python -m benchmarks.calibration {arguments}
```

The populations are other people's runs, and are not part of this project: Atari 100k scores (eloialonso/iris), 100
fine-tunings of BERT (McCoy, Min and Linzen; tommccoy1/hans) and HalfCheetah returns (flowersteam/rl_stats).
"""
COLUMNS = """
## Every form

Each rate of wrong verdicts is from {trials:,} seeded trials, and the other columns from a quarter as many.

| Column | Meaning |
| --- | --- |
| data | Normal; discrete (successes in 20 trials at 90%, or flags for a rate); lognormal (σ = 1); collapse (5% of runs fall by 20 standard deviations). |
| wrong pass, wrong fail | With the truth on the claim's boundary, or 0.05 standard deviations beside it. Bold is above 5% by more than simulation error. |
| power, seeds | The share that passes and the mean seeds used, with the truth about one standard deviation inside. |
| one seed, five seeds | How often the usual practices, of believing one seed or the mean of five, are wrong on that clearly true claim. On the boundary they are wrong half the time. |
"""  # noqa: E501, RUF001


def row(world: World, shape: str, trials: int) -> tuple[str, bool]:
    """The table's row, and whether its wrong verdicts exceed 5%."""
    distances = (-BESIDE, 0.0) if world.holds_at_boundary else (0.0, BESIDE)
    barely_false, barely_true = (cell(world, shape, distance, trials) for distance in distances)
    clear = cell(world, shape, CLEAR, max(trials // 4, 1), with_usual=True)
    wrong = barely_false.passed, max(barely_true.failed, clear.failed)
    rates = [f"**{rate:.1%}**" if rate > allowed(trials) else f"{rate:.1%}" for rate in wrong]
    usual = [f"{clear.one_seed_wrong:.0%}", f"{clear.five_seeds_wrong:.0%}"]
    cells = [world.name, shape, *rates, f"{clear.passed:.0%}", f"{clear.seeds:.0f}", *usual]
    return f"| {' | '.join(cells)} |", max(wrong) > allowed(trials)


def is_promised(world: World, shape: str) -> bool:
    return shape == "normal" or not world.needs_normality


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=250)
    parser.add_argument("--only", default="", help="a regular expression for 'form data', or 'targets'")
    parser.add_argument("--populations", nargs="*", default=[], help="CSV files of real runs to resample")
    parser.add_argument("--adastop", action="store_true", help="compare with AdaStop (pip install adastop)")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    parallel = Parallel(options.jobs)
    print(INTRODUCTION.format(arguments=shlex.join(Path(word).name for word in sys.argv[1:])))
    if re.search(options.only, "targets"):
        print(
            *targets.lines(parallel, options.trials, options.populations, options.adastop),
            sep="\n",
            flush=True,
        )
    print(COLUMNS.format(trials=options.trials))
    pairs = [(world, shape) for world in WORLDS for shape in world.shapes]
    promised, trials, broken = "Where the promise is at most 5% wrong", options.trials, 0
    sections = {
        promised: [pair for pair in pairs if is_promised(*pair)],
        "Folds, test items and tasks": [(world, world.shapes[0]) for world in UNIT_WORLDS],
        "Other shapes of data, with the truth on the boundary": [
            pair for pair in pairs if not is_promised(*pair)
        ],
    }
    for title, listed in sections.items():
        chosen = [
            (world, shape) for world, shape in listed if re.search(options.only, f"{world.name} {shape}")
        ]
        rows = parallel(delayed(row)(*pair, trials) for pair in chosen)
        print(f"### {title}\n", HEADER, *(text for text, _ in rows), "", sep="\n", flush=True)
        if title == promised:
            broken = sum(over for _, over in rows)
    sys.exit(f"{broken} rows break the promise." if broken else 0)


if __name__ == "__main__":
    main()
