"""Whether a classifier gets each test image right."""

from typing import Any

from sklearn.datasets import load_digits
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier


def run(seed: int, model: str) -> dict[str, Any]:
    images, labels = load_digits(return_X_y=True)
    classifier = {"neighbours": KNeighborsClassifier(), "bayes": GaussianNB()}[model].fit(
        images[::2], labels[::2]
    )
    return {"image": range(1, len(images), 2), "correct": classifier.predict(images[1::2]) == labels[1::2]}
