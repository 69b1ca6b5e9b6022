"""Verdicts on the digits and noisy-label studies, beside plain PyTorch under joblib on the same arms.

python -m benchmarks.dropout [--seeds 40] [--headline] [--timed-seeds N] [--first-seeds 1 5001]
"""

import argparse
import json
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import plain
from benchmarks.timing import REPROCHECK, ROOT, compare, cost, sweep, write_study
from checker.study.load import load_studies

STUDIES = [ROOT / "claims/dropout-digits.yaml", ROOT / "claims/noisy-labels.yaml"]
DEFAULTS = {name: each.default for name, each in signature(plain.run).parameters.items() if name != "seed"}


def arms(keyword: str | None) -> list[dict[str, Any]]:
    studies = load_studies(STUDIES, keyword).studies
    found = {arm.settings: arm.params for study in studies for claim in study.claims for arm in claim.arms}
    # These studies leave the parameters that the peer lacks at values that do nothing.
    known = [{name: value for name, value in arm.items() if name in DEFAULTS} for arm in found.values()]
    return sorted(
        known, key=lambda arm: -arm["width"]
    )  # The longest go first, to spare the peer a long tail.


def cold(folder: Path, *arguments: object) -> float:
    seconds = cost(folder, REPROCHECK, "verify", *arguments, "--fresh").seconds
    found = json.loads((folder / "reports/results.json").read_bytes())
    headline = [
        f"{c['id']} {c['status']} at {c['seeds']}" for c in found["claims"] if "headline" in c["tags"]
    ]
    print(f"({', '.join([*headline, str(found['runs']['executed'])])} runs)", end=" ")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--headline", action="store_true", help="time only the four headline claims")
    parser.add_argument(
        "--timed-seeds", type=int, help="time the peer on only so many seeds, and scale it up"
    )
    parser.add_argument(
        "--first-seeds", type=int, nargs="+", default=[1, 5001], help="for the headline claims"
    )
    options = parser.parse_args()
    seeds, timed = options.seeds, options.timed_seeds or options.seeds
    headline, every = arms("headline"), arms(None)

    def peer_time(chosen: list[dict[str, Any]]) -> float:
        start_up = sweep(ROOT / "benchmarks", "plain", [{"epochs": 1}], 2)  # which more seeds do not repeat
        return start_up + (sweep(ROOT / "benchmarks", "plain", chosen, timed) - start_up) * seeds / timed

    with TemporaryDirectory() as name:
        folder = Path(name)
        peer = peer_time(headline)
        for first in options.first_seeds:
            ours = cold(folder, *STUDIES, "-k", "headline", "--first-seed", first)
            compare(f"the four headline claims, {len(headline)} arms, seeds from {first}", ours, peer)
        if options.headline:
            return
        peer += peer_time([arm for arm in every if arm not in headline])
        compare(f"both studies, {len(every)} arms", cold(folder, *STUDIES), peer)

        # One claim per arm, which needs exactly the peer's runs. Null defaults leave each number's type alone.
        claims = [{"assert": "test_acc > 0", "given": DEFAULTS | arm} for arm in every]
        write_study(
            folder,
            {"python": "checker.experiments.mlp:run", "params": dict.fromkeys(DEFAULTS)},
            claims,
            seeds=seeds,
        )
        compare("both studies at equal seeds", cold(folder, "study.yaml"), peer)


if __name__ == "__main__":
    main()
