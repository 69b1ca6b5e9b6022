"""Measures how often the product's own judge is wrong, on simulated experiments with early stopping on.

python -m benchmarks.calibration [--trials 2000] [--only TEXT]
"""

import argparse
import json
import re
import sys
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from joblib import Parallel, delayed
from scipy import stats

from benchmarks.worlds import WORLDS, Noise, World
from checker.judge.evidence import Lookup
from checker.judge.verdict import Verdict, judge
from checker.stats import logic
from checker.stats.perrun import meets
from checker.study.load import load_studies
from checker.study.model import Claim

BESIDE, CLEAR = 0.05, 1.0
TABLE_ROWS = 5


@dataclass(frozen=True)
class Cell:
    """Shares of the trials at one distance from the boundary."""

    passed: float
    failed: float
    seeds: float
    one_seed_wrong: float
    five_seeds_wrong: float


def claim_for(world: World, **keys: Any) -> Claim:
    text = re.sub(r"\b[abce]\b", lambda name: f"x(arm={'abce'.index(name[0])})", world.assertion)
    claim = {"id": "c", "assert": re.sub(r"\bx\b", "sim.x", text).replace("table", "table.x")}
    claim |= {"across": {"task": list(range(world.tasks))}} if world.tasks > 1 else {}
    experiments = {
        "sim": {"python": "none:run", "params": {"arm": 0, "task": 0}},
        "table": {"table": "t.csv"},
    }
    with TemporaryDirectory() as folder:
        Path(folder, "t.csv").write_text("x\n" + "0\n" * TABLE_ROWS)
        study = Path(folder, "study.yaml")
        study.write_text(json.dumps({"experiments": experiments, "claims": [claim | world.keys | keys]}))
        return load_studies([study]).studies[0].claims[0]


def looks(claim: Claim, lookup: Lookup) -> list[Verdict]:
    verdicts = [judge(claim, 0, lookup)]
    while not verdicts[-1].stop:
        verdicts.append(judge(claim, len(verdicts), lookup))
    return verdicts


def by_estimates(claim: Claim, verdict: Verdict) -> bool | None:
    """The usual practice: believe the numbers as they came out."""
    taken = {
        leaf: replace(found, holds=meets(found.estimate.value, leaf.op, found.threshold, 0.0))
        for leaf, found in verdict.findings.items()
    }
    return logic.truth(claim.proposition, taken) if taken else None


def cell(world: World, shape: str, distance: float, trials: int) -> Cell:
    claim, single = claim_for(world), claim_for(world, seeds=1)
    noise = Noise(shape, world.tasks, zlib.crc32(f"{world.name} {shape} {distance}".encode()))
    truth = distance > 0 or (distance == 0 and world.holds_at_boundary)
    tally: Counter[str] = Counter()
    for _ in range(trials):
        values = [arm.tolist() for arm in world.arms(distance, noise)]
        for arm in (*claim.arms, *single.arms):
            if table := arm.experiment.table:
                table.column("x").numbers[:] = values[1][0][:TABLE_ROWS]

        def lookup(arm: Any, seed: int, values: Any = values) -> Any:
            # The second output varies, as a real run's other outputs do when one metric happens not to.
            return {"x": values[arm.params["arm"]][arm.params["task"]][seed - 1], "other": seed}

        verdicts = looks(claim, lookup)
        tally[verdicts[-1].status] += 1
        tally["seeds"] += claim.looks[verdicts[-1].look]
        tally["one"] += by_estimates(single, judge(single, 0, lookup)) != truth
        tally["five"] += by_estimates(claim, verdicts[0]) != truth
    assert not tally["error"], world.name
    return Cell(*(tally[name] / trials for name in ("pass", "fail", "seeds", "one", "five")))


def near_boundary(world: World, shape: str, trials: int) -> tuple[Cell, Cell]:
    """The cell where the claim is barely false and the one where it is barely true. One is the boundary itself."""
    distances = (-BESIDE, 0.0) if world.holds_at_boundary else (0.0, BESIDE)
    false, true = (cell(world, shape, distance, trials) for distance in distances)
    return false, true


def is_promised(world: World, shape: str) -> bool:
    return shape == "normal" or not world.needs_normality


def allowed(trials: int) -> float:
    """5%, plus the simulation error that a true 5% stays within 99 times in 100."""
    return float(stats.binom.ppf(0.99, trials, 0.05)) / trials


def row(world: World, shape: str, trials: int) -> tuple[str, bool]:
    (false, true), clear = near_boundary(world, shape, trials), cell(world, shape, CLEAR, trials)
    wrong_pass, wrong_fail = false.passed, max(true.failed, clear.failed)
    over = max(wrong_pass, wrong_fail) > allowed(trials)
    rates = [
        f"**{rate:.1%}**" if rate > allowed(trials) else f"{rate:.1%}" for rate in (wrong_pass, wrong_fail)
    ]
    usual = [
        f"{false.one_seed_wrong:.0%} / {clear.one_seed_wrong:.0%}",
        f"{false.five_seeds_wrong:.0%} / {clear.five_seeds_wrong:.0%}",
    ]
    promised = is_promised(world, shape)
    cells = [
        world.name,
        shape,
        "yes" if promised else "no",
        *rates,
        f"{clear.passed:.0%}",
        f"{clear.seeds:.0f}",
    ]
    return f"| {' | '.join(cells + usual)} |", over and promised


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    parser.add_argument("--only", default="", help="a regular expression for 'form data'")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    chosen = [
        (w, shape) for w in WORLDS for shape in w.shapes if re.search(options.only, f"{w.name} {shape}")
    ]
    chosen.sort(key=lambda pair: not is_promised(*pair))
    print("| form | data | promised | wrong pass | wrong fail | power | seeds | one seed | five seeds |")
    print("| --- | --- | --- |" + " ---: |" * 6)
    broken = 0
    rows = Parallel(options.jobs, return_as="generator")(
        delayed(row)(*pair, options.trials) for pair in chosen
    )
    for text, breaks_promise in rows:
        print(text, flush=True)
        broken += breaks_promise
    sys.exit(f"{broken} rows break the promise." if broken else 0)


if __name__ == "__main__":
    main()
