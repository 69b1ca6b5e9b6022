"""Bagging on the waveform problem of Breiman, Friedman, Olshen and Stone (1984)."""

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import BaggingClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

# Three triangles on 21 points. Each class is a random mixture of two of them, plus noise.
WAVES = np.maximum(6 - np.abs(np.arange(1, 22) - np.array([[11], [15], [7]])), 0)
PAIRS = np.array([[0, 1], [0, 2], [1, 2]])


def waveform(size: int, rng: np.random.Generator) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    labels, share = rng.integers(3, size=size), rng.random((size, 1))
    first, second = WAVES[PAIRS[labels].T]
    return share * first + (1 - share) * second + rng.standard_normal((size, 21)), labels


def run(seed: int, model: str, bags: int) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    train, test = waveform(300, rng), waveform(1500, rng)
    classifier = {"tree": DecisionTreeClassifier(random_state=seed), "neighbour": KNeighborsClassifier(1)}[
        model
    ]
    if bags:
        classifier = BaggingClassifier(classifier, n_estimators=bags, random_state=seed)
    return {"error": 1 - classifier.fit(*train).score(*test)}
