"""Drives the product's own judge on simulated runs."""

import json
import re
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy import stats

from benchmarks.worlds import Noise, World
from checker.judge.evidence import Evidence
from checker.judge.frames import Lookup
from checker.judge.verdict import Verdict, judge
from checker.stats import logic
from checker.stats.estimate import examine, leans_true
from checker.study.load import load_studies
from checker.study.model import Claim

TABLE_ROWS = 5


@dataclass(frozen=True)
class Cell:
    """Averages over the trials at one distance from the claim's boundary."""

    passed: float
    failed: float
    seeds: float  # of the arm that got the most
    runs: float  # of all arms
    one_seed_wrong: float
    five_seeds_wrong: float


def load_claims(study: dict[str, Any], table: str = "") -> list[Claim]:
    with TemporaryDirectory() as folder:
        Path(folder, "table.csv").write_text(table)
        Path(folder, "study.yaml").write_text(json.dumps(study))
        return load_studies([Path(folder, "study.yaml")]).claims


def claim_for(world: World, table: list[float], **keys: Any) -> Claim:
    text = re.sub(r"\b[abce]\b", lambda name: f"x(arm={'abce'.index(name[0])})", world.assertion)
    claim = {"id": "c", "assert": re.sub(r"\bx\b", "sim.x", text).replace("table", "table.x")}
    if world.tasks > 1:
        claim[world.tasks_key] = {"task": list(range(world.tasks))}
    experiments = {"sim": {"python": "none:run", "params": {"arm": 0, "task": 0}, **world.experiment}}
    if table:
        experiments["table"] = {"table": "table.csv", "seed": "row"}
    study = {"experiments": experiments, "claims": [claim | world.keys | keys]}
    return load_claims(study, "\n".join(["x", *map(str, table)]))[0]


@patch(
    "checker.judge.verdict.advice", lambda *_: ""
)  # it changes no verdict, and would take a third of the time
def final_verdict(claim: Claim, lookup: Lookup) -> Verdict:
    verdict = judge(claim, lookup)
    while not verdict.stop:
        verdict = judge(claim, lookup, verdict)
    assert verdict.status != "error", verdict.reason
    return verdict


@np.errstate(all="ignore")
def by_estimates(claim: Claim, lookup: Lookup) -> bool | None:
    """The usual practice: believe the numbers as they came out."""
    findings = {leaf: examine(leaf, Evidence(claim, 0, lookup), 0.05) for leaf in claim.leaves}
    taken = {leaf: replace(found, holds=leans_true(leaf, found)) for leaf, found in findings.items()}
    return logic.truth(claim.proposition, taken)


def cell(world: World, shape: str, distance: float, trials: int, with_usual: bool = False) -> Cell:
    noise = Noise(shape, world.tasks, zlib.crc32(f"{world.name} {shape} {distance}".encode()))
    truth = distance > 0 or (distance == 0 and world.holds_at_boundary)
    tally: Counter[str] = Counter()
    claim = None
    for _ in range(trials):
        values = [arm.tolist() for arm in world.arms(distance, noise)]
        table = values[1][0][:TABLE_ROWS] if "table" in world.assertion else []
        if claim is None or table:
            claim = claim_for(world, table)
            usual = {name: replace(claim, fewest=n) for name, n in (("one", 1), ("five", 5)) if with_usual}

        def lookup(arm: Any, seed: int, values: Any = values) -> Any:
            # The second output varies, as a real run's other outputs do when one metric happens not to.
            own = values[arm.params["arm"]][arm.params["task"]]
            return {
                "x": own[(seed - 1) % len(own)],
                "other": 2 * seed + arm.params["arm"] / 16,
                **world.labels,
            }

        verdict = final_verdict(claim, lookup)
        seeds = [len(claim.seeds_for(arm, look)) for arm, look in verdict.look_by_arm(claim).items()]
        tally.update({verdict.status: 1, "seeds": max(seeds), "runs": sum(seeds)})
        for name, smaller in usual.items():
            tally[name] += by_estimates(smaller, lookup) != truth
    return Cell(*(tally[name] / trials for name in ("pass", "fail", "seeds", "runs", "one", "five")))


def allowed(trials: int) -> float:
    """5%, plus the simulation error that a true 5% stays within 99 times in 100."""
    return float(stats.binom.ppf(0.99, trials, 0.05)) / trials
