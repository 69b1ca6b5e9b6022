"""One cross-validation of a classifier, with a score for each fold."""

from typing import Any

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


def run(seed: int, model: str) -> dict[str, Any]:
    models = {"logistic": LogisticRegression(), "tree": DecisionTreeClassifier(random_state=seed)}
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    scores = cross_val_score(
        make_pipeline(StandardScaler(), models[model]), *load_breast_cancer(return_X_y=True), cv=folds
    )
    return {"fold": range(5), "acc": scores}
