"""Simulated experiments whose truth is known, one or more for each form of assertion."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import stats

SEEDS = 40
SHAPES: dict[str, Callable[[np.random.Generator, Any], Any]] = {  # each with mean 0 and sd 1
    "normal": lambda rng, size: rng.standard_normal(size),
    "discrete": lambda rng, size: (rng.binomial(20, 0.9, size) - 18) / np.sqrt(1.8),
    "lognormal": lambda rng, size: (rng.lognormal(size=size) - np.exp(0.5)) / np.sqrt(np.e * (np.e - 1)),
    "collapse": lambda rng, size: (
        (rng.standard_normal(size) - 20 * (rng.random(size) < 0.05) + 1) / np.sqrt(20)
    ),
}


class Noise:
    def __init__(self, shape: str, tasks: int, seed: Any) -> None:
        self._draw, self._tasks, self.rng = SHAPES[shape], tasks, np.random.default_rng(seed)

    def __call__(self) -> Any:
        """Independent values, of shape (tasks, seeds)."""
        return self._draw(self.rng, (self._tasks, SEEDS))

    def tasks(self, shared: float = 0.5, seeds: int = SEEDS) -> Any:
        """Tasks of unequal level and spread, with this share of each one's variance common to the seed."""
        own, common = self._draw(self.rng, (self._tasks, seeds)), self._draw(self.rng, seeds)
        spread = np.linspace(0.5, 1.5, self._tasks)[:, None]
        return self.levels[:, None] + spread * (np.sqrt(1 - shared) * own + np.sqrt(shared) * common)

    def flags(self, rate: float, shared: float = 0.0) -> Any:
        own, common = self.rng.standard_normal((self._tasks, SEEDS)), self.rng.standard_normal(SEEDS)
        return 1.0 * (stats.norm.cdf(np.sqrt(1 - shared) * own + np.sqrt(shared) * common) < rate)

    @cached_property
    def levels(self) -> Any:
        return np.linspace(0, 2, self._tasks) ** 2

    @cached_property
    def _population(self) -> Any:
        return self._draw(self.rng, 2_000_001)

    @cached_property
    def median(self) -> float:
        return float(np.median(self._population))

    @cached_property
    def iqm(self) -> float:
        return float(stats.trim_mean(self._population, 0.25))

    @cached_property
    def pooled_iqms(self) -> dict[float, float]:
        return {s: float(stats.trim_mean(self.tasks(s, 500_000).ravel(), 0.25)) for s in (0.0, 0.5)}


@dataclass(frozen=True)
class World:
    """`arms(d, noise)` gives the arms' values when the truth lies `d` inside the claim's boundary.

    `d` is in standard deviations where that has a meaning, and `a`, `b`, `c`, `e` name the arms.
    """

    name: str
    assertion: str
    arms: Callable[[float, Noise], list[Any]]
    holds_at_boundary: bool = False
    keys: dict[str, Any] = field(default_factory=dict)
    tasks: int = 1
    shapes: tuple[str, ...] = ("normal",)
    needs_normality: bool = True
    tasks_key: str = "across"
    experiment: dict[str, Any] = field(default_factory=dict)  # its keys for folds or test items
    labels: dict[str, Any] = field(default_factory=dict)  # the outputs that those keys name


def flags(name: str, assertion: str, arms: Callable[[float, Noise], list[Any]], **more: Any) -> World:
    return World(name, assertion, arms, shapes=("discrete",), needs_normality=False, **more)


FIVE, ALL = {"seeds": 5}, tuple(SHAPES)
WORLDS = [
    World("`a > b`", "a > b", lambda d, z: [z() + d, z()], shapes=ALL),
    World("`a > b`, Welch", "a > table", lambda d, z: [z() + 2 * d, z() * 3], shapes=ALL),
    World("`a > 0`", "a > 0", lambda d, z: [z() + d], shapes=ALL),
    World("`a >= b`, tolerance", "a >= b", lambda d, z: [z() + d - 0.5, z()], True, {"tolerance": 0.5}),
    World("`a == b`", "a == b", lambda d, z: [z() + 1 - d, z()], True, {"tolerance": 1}),
    World(
        "`a > b`, 50%", "a > b", lambda d, z: [z() / 5 + 3 + 1.5 * d, z() + 2], False, {"tolerance": "50%"}
    ),
    World("`a == b`, 10%", "a == b", lambda d, z: [z() - 11 + d, z() - 10], True, {"tolerance": "10%"}),
    World("`a - b > c - e`", "a - b > c - e", lambda d, z: [z() + 1 + d, z(), z() + 1, z()]),
    World("`a / b > 2`", "a / b > 2", lambda d, z: [z() + 1.6 + 2 * d, z() + 0.8]),
    World("`a * b > 9`", "a * b > 9", lambda d, z: [z() + 3 + 2 * d, z() + 3]),
    World("`and`", "a > 0 and b > 0", lambda d, z: [z() + d, z() + d]),
    World("`or`, `not`", "a > 0 or not b <= 0", lambda d, z: [z() + d, z() + d]),
    World("`increasing`", "increasing(x, arm=[0, 1, 2])", lambda d, z: [z(), z() + d, z() + d + 3]),
    World("`inverted_u`", "inverted_u(x, arm=[0, 1, 2, 3])", lambda d, z: [z() - 3, z() + d, z() + d, z()]),
    World("`best`", "best(x, arm=[0, 1, 2]) in [1]", lambda d, z: [z(), z() + d, z()]),
    World("`a ** 2 > 9`", "a ** 2 > 9", lambda d, z: [z() + 3 + d]),
    World("`slope`", "slope(x, arm=[0, 1, 2]) > 1", lambda d, z: [z() + arm * (1 + d) for arm in range(3)]),
    World(
        "`exponent`",
        "exponent(x, arm=[1, 2, 4]) > -1",
        lambda d, z: [np.exp(z() / 4) * max(arm, 1) ** (d / 4 - 1) for arm in range(5)],
    ),
    World("`a > 0`, from 3 seeds", "a > 0", lambda d, z: [z() + d], keys={"seeds": {"min": 3}}),
    World("`plausible`", "plausible(a, 2)", lambda d, z: [z() + d], True, shapes=ALL),
    flags("rate `> 0.8`", "a > 0.8", lambda d, z: [z.flags(0.8 + 0.18 * d)]),
    flags("rates, paired", "a > b", lambda d, z: [z.flags(0.4 + 0.5 * d), z.flags(0.4)]),
    World(
        "`median > 0`", "median(a) > 0", lambda d, z: [z() - z.median + d], needs_normality=False, shapes=ALL
    ),
    World("`median`, two arms", "median(a) > median(b)", lambda d, z: [z() + d, z()], needs_normality=False),
    World("`iqm > 0`", "iqm(a) > 0", lambda d, z: [z() - z.iqm + d], shapes=ALL),
    World("`iqm`, two arms", "iqm(a) > iqm(b)", lambda d, z: [z() + d, z()]),
    World("`iqm > 0`, 5 seeds", "iqm(a) > 0", lambda d, z: [z() - z.iqm + d], keys=FIVE),
    World("`std < 1`", "std(a) < 1", lambda d, z: [z() * 2**-d], shapes=ALL),
    World("`std`, two arms", "std(a) < std(b)", lambda d, z: [z() * 2**-d, z()]),
    World(
        "`std`, tolerance",
        "std(a) == std(b)",
        lambda d, z: [z() * 1.1 * 2**-d, z() / 10],
        True,
        {"tolerance": 1},
    ),
    World("`prob`", "prob(a > b) > 0.5", lambda d, z: [z() + d, z()], needs_normality=False, shapes=ALL),
    World("mean, 6 tasks", "a > b", lambda d, z: [z.tasks() + d, z.tasks()], tasks=6),
    flags("rate, 6 tasks", "a > 0.8", lambda d, z: [z.flags(0.8 + 0.18 * d, 0.5)], tasks=6),
    flags(
        "rate, 6 tasks that fail together",
        "a > 0.76",
        lambda d, z: [z.flags(0.95 + 0.05 * d) * z.flags(0.8 + 0.2 * d, 1.0)],
        tasks=6,
    ),
    World("`iqm`, 6 tasks", "iqm(a) > 0", lambda d, z: [z.tasks() - z.pooled_iqms[0.5] + d], tasks=6),
    *(
        World(
            f"`iqm`, {tasks} {kind} tasks, 5 seeds",
            "iqm(a) > 0",
            lambda d, z, shared=shared: [z.tasks(shared) - z.pooled_iqms[shared] + d],
            keys=FIVE,
            tasks=tasks,
        )
        for tasks, kind, shared in [(2, "correlated", 0.5), (6, "independent", 0.0), (26, "correlated", 0.5)]
    ),
    World(
        "`median`, 6 tasks, 5 seeds",
        "median(a) > 0",
        lambda d, z: [z() + np.array([[0], [0], [0], [0], [9], [9]]) + d],
        keys=FIVE,
        tasks=6,
    ),
    World(
        "`prob`, 6 tasks",
        "prob(a > b) > 0.5",
        lambda d, z: [z.tasks() + d, z.tasks()],
        tasks=6,
        needs_normality=False,
    ),
    World("`count`, 3 tasks", "count(a > 0) >= 1", lambda d, z: [z() + d], tasks=3),
]


def cross_validated(distance: float, noise: Noise) -> list[Any]:
    """Ten times ten-fold cross-validation of five nearest neighbours on 200 new points, with two sets of features.

    At a distance of 0 the sets are equally informative, so the two classifiers are equally good.
    """
    rng, classes, arms = noise.rng, np.arange(200) % 2, []
    splits = [rng.permutation(200) % 10 for _ in range(10)]
    for gain in (distance, 0):
        points = rng.standard_normal((200, 4)) + classes[:, None] * 0.6 * (1 + gain)
        apart = np.linalg.norm(points[:, None] - points, axis=2)
        scores = []
        for fold_of in splits:
            nearest = np.argpartition(np.where(fold_of[:, None] == fold_of, np.inf, apart), 5, axis=1)[:, :5]
            right = (classes[nearest].mean(axis=1) > 0.5) == classes
            scores.append(np.bincount(fold_of, right) / 20)
        arms.append(np.array([scores]))
    return arms


def resampled(distance: float, noise: Noise) -> list[Any]:
    """Thirty random 80/20 splits of 200 new points, scored by the nearer class mean."""
    rng, classes, arms = noise.rng, np.arange(200) % 2, []
    tested = np.array([rng.permutation(200) < 40 for _ in range(30)])
    for gain in (distance, 0):
        points = rng.standard_normal((200, 4)) + classes[:, None] * 0.6 * (1 + gain)
        trained = [~tested & (classes == c) for c in (0, 1)]
        centres = [own @ points / own.sum(axis=1, keepdims=True) for own in trained]
        to_zero, to_one = (np.linalg.norm(points - centre[:, None], axis=2) for centre in centres)
        arms.append(((((to_one < to_zero) == classes) & tested).sum(axis=1) / 40)[None])
    return arms


def answers(clusters: Any, seeds: int = 1) -> Callable[[float, Noise], list[Any]]:
    """Right or wrong answers of two models. Items, clusters and seeds each suit one model more than the other."""

    def arms(distance: float, noise: Noise) -> list[Any]:
        draw, items = noise.rng.standard_normal, len(clusters)
        ease = draw(items)

        def model(skill: float) -> Any:
            own = draw(items)[clusters] * 0.7 + draw((seeds, items))
            luck = draw((seeds, 1)) * 0.2 if seeds > 1 else 0
            return 1.0 * (ease + own + luck + skill > 0)[None]

        return [model(0.8 + distance), model(0.8)]

    return arms


def items(name: str, clusters: Any, seeds: int = 1) -> World:
    labels = {"item": list(range(len(clusters))), "group": clusters.tolist()}
    keys = {"example": "item", "cluster": "group", "deterministic": seeds == 1}
    return flags(
        name, "a > b", answers(clusters, seeds), experiment=keys, labels=labels, keys={"seeds": seeds}
    )


def over(
    name: str, assertion: str, tasks: int, arms: Callable[[float, Noise], list[Any]], seeds: int = 1
) -> World:
    return World(name, assertion, arms, keys={"seeds": seeds}, tasks=tasks, tasks_key="over")


def by_seeds(shared: float, distance: float, noise: Noise) -> list[Any]:
    """Three arms, in each of which a seed's luck has this share in common between the tasks."""
    return [noise.tasks(shared) + distance, noise.tasks(shared), noise.tasks(shared)]


UNIT_WORLDS = [
    World(
        "10 x 10 folds, nearest neighbours",
        "a > b",
        cross_validated,
        experiment={"fold": "fold"},
        labels={"fold": list(range(10))},
    ),
    World(
        "30 resamples, class means", "a > b", resampled, keys={"seeds": 30}, experiment={"test_share": 0.2}
    ),
    items("50 test items", np.arange(50)),
    items("500 test items", np.arange(500)),
    items("500 test items in 50 clusters", np.arange(500) // 10),
    items("500 test items in 12 unequal clusters", (12 * (np.arange(500) / 500) ** 2).astype(int)),
    items("200 test items under 3 seeds", np.arange(200), 3),
    items("200 test items in 40 clusters under 10 seeds", np.arange(200) // 5, 10),
    over("`a > b` over 8 tasks", "a > b", 8, lambda d, z: [z.tasks(0) + d, z.tasks(0)]),
    over("`a > b` over 30 tasks", "a > b", 30, lambda d, z: [z.tasks(0) + d, z.tasks(0)]),
    over("`prob` over 30 tasks", "prob(a > b) > 0.5", 30, lambda d, z: [z() + d, z()]),
    over("`rank` of 3 over 12 tasks", "rank(a, arm=[0, 1, 2]) < 2", 12, lambda d, z: [z() + d, z(), z()]),
    over("`a > b` over 20 tasks, 3 unshared seeds", "a > b", 20, partial(by_seeds, 0.0), 3),
    over("`a > b` over 20 tasks, 3 shared seeds", "a > b", 20, partial(by_seeds, 0.3), 3),
    over("`prob` over 20 tasks, 10 shared seeds", "prob(a > b) > 0.5", 20, partial(by_seeds, 0.3), 10),
    over(
        "`rank` of 3 over 20 tasks, 5 shared seeds",
        "rank(a, arm=[0, 1, 2]) < 2",
        20,
        partial(by_seeds, 0.3),
        5,
    ),
]
