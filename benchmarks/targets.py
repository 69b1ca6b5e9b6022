"""The headline figures of the calibration: skewed runs, seeds spent, and published tables."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import stats

from benchmarks.simulation import cell, final_verdict, load_claims
from benchmarks.worlds import SEEDS, World
from checker.stats.schedule import Schedule

SCREEN_TRIALS, CONFIRMED = 4000, 2
SIMULATED = {"python": "none:run", "params": {"cell": 0}}


@dataclass(frozen=True)
class Population:
    name: str
    values: Any

    def draws(self, trials: int, seeds: int) -> Any:
        """In standard deviations from the true mean."""
        standard = (self.values - self.values.mean()) / self.values.std()
        return np.random.default_rng(zlib.crc32(self.name.encode())).choice(standard, (trials, seeds))


def real_populations(specifications: list[str]) -> Iterator[Population]:
    """Each metric of each group that has 100 runs and ten distinct values, and its mirror image."""
    for specification in specifications:
        file, metric, groups = [*specification.split(":"), "", ""][:3]
        table = pd.read_csv(file)
        for group, rows in table.groupby(groups.split(",")) if groups else [((Path(file).stem,), table)]:
            for column in [metric] if metric else rows.select_dtypes("number"):
                values = rows[column].to_numpy(dtype=float)
                if len(values) >= 100 and len(set(values)) >= 10:
                    yield Population(f"{' '.join(group)} {column}", values)
                    yield Population(f"{' '.join(group)} {column}, mirrored", -values)


def collapsing_populations() -> Iterator[Population]:
    for percent in range(2, 100, 2):
        collapsed = np.arange(5000) < 50 * percent
        for noise in (0, 0.001, 0.03, 0.1):
            jitter = noise * np.random.default_rng(0).standard_normal(len(collapsed))
            yield Population(f"{percent}% collapse, noise {noise} of the fall", jitter - collapsed)


def screened(draws: Any, threshold: float, schedule: Schedule) -> Any:
    """Whether each trial passes `mean > threshold`: the method again, for all trials at once, never giving up."""
    alpha, settled = schedule.alpha(0.05), np.zeros(len(draws))
    for n in schedule.looks:
        x = draws[:, :n]
        least, most, critical = x.min(axis=1), x.max(axis=1), stats.t.isf(alpha / 2, n - 1)
        varies, error = least < most, x.std(axis=1, ddof=1) / np.sqrt(n)
        deviations = x - x.mean(axis=1, keepdims=True)
        squares = np.where(varies, np.mean(deviations**2, axis=1), 1)
        skew = np.mean(deviations * deviations * deviations, axis=1) / squares**1.5 if n >= 10 else 0
        extra = skew * (2 * critical**2 + 1) / (3 * np.sqrt(n))
        low = x.mean(axis=1) - error * (critical + np.maximum(-extra, 0))
        high = x.mean(axis=1) + error * (critical + np.maximum(extra, 0))
        won = (x == most[:, None]).sum(axis=1)
        rate = varies & (won + (x == least[:, None]).sum(axis=1) == n) & (n >= 10)
        waits = rate & (np.minimum(won, n - won) < 3) & (n < 20)
        won, span = won[rate], (most - least)[rate]
        low[rate] = least[rate] + span * stats.beta.ppf(alpha / 2, won, n - won + 1)
        high[rate] = least[rate] + span * stats.beta.isf(alpha / 2, won + 1, n - won)
        due = (settled == 0) & ((varies & ~waits) | (n == schedule.most))
        settled[due] = np.select([low > threshold, high <= threshold], [1, -1])[due]
    return settled > 0


def judged(draws: Any, threshold: float, schedule: Schedule) -> Any:
    """The same from the product's judge."""
    seeds = {"min": schedule.fewest, "max": schedule.most}
    study = {
        "experiments": {"sim": SIMULATED},
        "claims": [{"id": "c", "assert": f"x > {threshold}", "seeds": seeds}],
    }
    (claim,) = load_claims(study)
    verdicts = (
        final_verdict(claim, lambda _, seed, x=x: {"x": x[seed - 1], "other": -seed}) for x in draws.tolist()
    )
    return np.array([verdict.status == "pass" for verdict in verdicts])


def wrong(how: Any, population: Population, past: float, schedule: Schedule, trials: int) -> float:
    return float(how(population.draws(trials, schedule.most), past, schedule).mean())


def worst(
    parallel: Parallel, populations: list[Population], past: float, schedule: Schedule, trials: int
) -> str:
    """Screens every population, and gives the judge the few that did worst."""
    rates = parallel(delayed(wrong)(screened, one, past, schedule, SCREEN_TRIALS) for one in populations)
    suspects = [populations[place] for place in np.argsort(rates)[-CONFIRMED:]]
    found = parallel(delayed(wrong)(judged, one, past, schedule, trials) for one in suspects)
    name = suspects[int(np.argmax(found))].name
    over = np.mean(np.array(rates) > 0.055)
    return f"{max(found):.1%} ({name}) | {max(rates):.1%} | {over:.0%} of {len(populations)}"


def adastop(apart: float, trials: int) -> str:
    from adastop import MultipleAgentsComparator

    rng, larger, seeds = np.random.default_rng(0), 0, 0
    for trial in range(trials):
        a, b = rng.standard_normal((2, SEEDS))
        comparator = MultipleAgentsComparator(n=5, K=SEEDS // 5, B=1000, alpha=0.05, seed=trial)
        for n in range(5, SEEDS + 1, 5):
            comparator.partial_compare({"a": a[:n] + apart, "b": b[:n]}, verbose=False)
            if comparator.is_finished:
                break
        larger, seeds = larger + ("larger" in comparator.decisions.values()), seeds + n
    return f"{seeds / trials:.1f} | {larger / trials:.1%}"


def reproduced(off: float, trials: int) -> float:
    """The share of cells that pass, each printed from five runs, with the rerun `off` printed sds from the truth."""
    rng = np.random.default_rng(0)
    paper = rng.standard_normal((trials, 5))
    spreads = paper.std(axis=1, ddof=1)
    rows = (f"{row},{90 + paper[row].mean():.2f} ± {spreads[row]:.2f}" for row in range(trials))
    reruns = (90 + rng.standard_normal((trials, SEEDS)) + off * spreads[:, None]).tolist()
    study = {
        "experiments": {"sim": SIMULATED, "paper": {"table": "table.csv", "runs": 5, "spread": "sd"}},
        "claims": [{"id": "c", "assert": "reproduces(sim.x, paper.x)", "for_each": {"cell": "paper.rows"}}],
    }
    claims = load_claims(study, "\n".join(["cell,x", *rows]))
    verdicts = [
        final_verdict(claim, lambda arm, seed: {"x": reruns[arm.params["cell"]][seed - 1]})
        for claim in claims
    ]
    return float(np.mean([verdict.status == "pass" for verdict in verdicts]))


def lines(parallel: Parallel, trials: int, populations: list[str], with_adastop: bool) -> Iterator[str]:
    default, real, collapsing = (
        Schedule(10, SEEDS),
        list(real_populations(populations)),
        list(collapsing_populations()),
    )
    yield "## Skewed runs\n"
    yield "A false claim `mean > constant`, on runs drawn from each population. A quick copy of the method"
    yield f"screens every population on {SCREEN_TRIALS:,} trials."
    yield f"The judge itself then takes the worst {CONFIRMED}, on {5 * trials:,} each.\n"
    yield "| populations | seeds | false by | most wrong passes | in the screen | populations above 5.5% |"
    yield "| --- | --- | ---: | --- | ---: | ---: |"
    cases = [
        ("real", real, default, 0.25),
        ("real", real, default, 0.0),
        ("two-point or collapsing", collapsing, default, 0.6),
    ]
    cases += [
        ("two-point or collapsing", collapsing, Schedule(n, n), past)
        for n, past in ((10, 0.6), (5, 1.0), (3, 1.4))
    ]
    for name, listed, schedule, past in cases:
        if listed:
            seeds = " to ".join(map(str, sorted({schedule.fewest, schedule.most})))
            yield f"| {name} | {seeds} | {past} sd | {worst(parallel, listed, past, schedule, 5 * trials)} |"

    yield f"\n## Seeds spent\n\n`a > b` for independent normal arms, on {5 * trials:,} trials."
    if with_adastop:
        yield f"AdaStop has 8 groups of 5 seeds, a level of 5%, 1,000 permutations and {trials // 2:,} trials."
    yield "\n| arms apart | seeds an arm | passes | AdaStop's seeds | AdaStop finds a higher |"
    yield "| ---: | ---: | ---: | ---: | ---: |"
    two_arms, gaps = World("two arms", "a > b", lambda d, z: [z() + d, z()]), (0, 0.7, 1, 1.5)
    ours = parallel(delayed(cell)(two_arms, "normal", apart, 5 * trials) for apart in gaps)
    theirs = (
        parallel(delayed(adastop)(apart, trials // 2) for apart in gaps)
        if with_adastop
        else ["| "] * len(gaps)
    )
    for apart, found, peer in zip(gaps, ours, theirs, strict=True):
        yield f"| {apart} sd | {found.seeds:.1f} | {found.passed:.1%} | {peer} |"
    sweep = World(
        "ten values",
        f"best(x, arm={list(range(10))}) in [0]",
        lambda d, z: [z() + d, z(), *(z() - 2 - arm / 2 for arm in range(8))],
    )
    close = parallel(delayed(cell)(sweep, "normal", apart, trials // 2) for apart in (0.2, 0.5))
    yield "\n`best` of ten values, where the other eight are 2 to 5.5 sd behind the second, takes"
    yield f"{close[0].runs:.0f} runs if the first two are 0.2 sd apart, and {close[1].runs:.0f} if 0.5."

    true, off = parallel(delayed(reproduced)(off, 2 * trials) for off in (0, 3))
    yield "\n## Published tables\n"
    yield f"Of {2 * trials:,} cells printed from five normal runs, `reproduces` passes {true:.1%} for a"
    yield f"true reproduction, and {off:.1%} for one that is off by three printed standard deviations."
