"""A classifier's accuracy on one of many synthetic data sets."""

import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier


def run(seed: int, model: str, dataset: int) -> dict[str, float]:
    rng = np.random.default_rng(dataset)
    width, gap = int(rng.integers(8, 30)), rng.uniform(0.5, 1.5)
    x, y = make_classification(600, width, n_informative=width // 2, class_sep=gap, random_state=dataset)
    x_train, x_test, y_train, y_test = train_test_split(x, y, train_size=200, random_state=seed)
    models = {
        "forest": RandomForestClassifier(30, random_state=seed),
        "neighbours": KNeighborsClassifier(),
        "tree": DecisionTreeClassifier(random_state=seed),
    }
    return {"acc": models[model].fit(x_train, y_train).score(x_test, y_test)}
