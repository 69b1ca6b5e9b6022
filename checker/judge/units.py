"""Finds the design of an arm whose values are folds or test items, from their labels."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from checker.base.project import digest
from checker.stats.designs import Design, Folds, Items, Resamples, Seeds, SeedsByItems
from checker.stats.perrun import Array, DataError
from checker.study.model import Arm

USUAL_FOLDS = 10  # more are as likely to be several repeats, numbered straight through


@dataclass(frozen=True)
class Layout:
    order: NDArray[np.intp]  # puts the values in the design's order, which is the same for every arm
    design: Design


def arrange(arm: Arm, seeds: Seeds | None, labels: Mapping[str, Array]) -> Layout:
    """`labels` has each value's seed, repeat, fold, example and cluster, as far as the experiment names them."""
    roles = [role for role in ("seed", "repeat", "fold", "example") if role in labels]
    order = np.lexsort([labels[role] for role in reversed(roles)])
    ordered = {role: numbers[order] for role, numbers in labels.items()}
    rows = np.column_stack([ordered[role] for role in roles])
    if (rows[1:] == rows[:-1]).all(axis=1).any():
        raise DataError(f"{arm} gives the same `{roles[-1]}` twice in one run. Give each its own label")
    if "example" in labels:
        return Layout(order, _items(arm, seeds, ordered))
    if seeds is None or seeds.count == 1:  # one seed's folds pair with those of a table that names no seed
        rows = rows[:, 1:] if roles[0] == "seed" and len(roles) > 1 else rows
    return Layout(order, _folds(arm, rows))


def _items(arm: Arm, seeds: Seeds | None, labels: Mapping[str, Array]) -> Design:
    examples = labels["example"]
    groups = labels.get("cluster", examples)
    runs = seeds.count if seeds else 1
    count = len(examples) // runs
    if not all(np.array_equal(own, np.tile(own[:count], runs)) for own in (examples, groups)):
        raise DataError(
            f"The seeds of {arm} do not all have the same test items. Give them the same, "
            "or average each seed's items and remove `example`"
        )
    items = Items(
        labels=digest(examples[:count].tobytes() + groups[:count].tobytes()),
        count=count,
        numbers=examples[:count],
        clusters=np.unique(groups[:count], return_inverse=True)[1],
    )
    if seeds is None or runs == 1:
        return items
    return SeedsByItems(
        labels=f"{items.labels} {seeds.labels}", count=len(examples), seeds=seeds, items=items
    )


def _folds(arm: Arm, rows: Array) -> Design:
    """Each row holds the labels of one split. The last is its fold, and the others say which repeat it is in."""
    entry = arm.experiment.entry
    labels, numbers = digest(rows.tobytes()), rows @ np.pi ** np.arange(rows.shape[1])
    if entry.test_share:
        test_to_train = entry.test_share / (1 - entry.test_share)
        return Resamples(labels=labels, count=len(rows), numbers=numbers, test_to_train=test_to_train)
    sizes = np.unique(rows[:, :-1], axis=0, return_counts=True)[1] if rows.shape[1] > 1 else [len(rows)]
    folds = int(sizes[0])
    if folds < 2 or min(sizes) < max(sizes):
        raise DataError(
            f"{arm} has {min(sizes)} of {max(sizes)} folds in one repeat. Give every repeat all its folds. "
            "If they are random splits, add the share that each tests on, as in `test_share: 0.2`"
        )
    if folds > USUAL_FOLDS and not entry.repeat:
        raise DataError(
            f"{arm} has {folds} folds, which may be repeats of fewer. Name the repeats with `repeat`, or add the "
            f"share that each fold tests on: `test_share: {1 / folds:.3g}` if it is {folds}-fold, 0.1 if it is 10-fold"
        )
    return Folds(labels=labels, count=len(rows), numbers=numbers, test_to_train=1 / (folds - 1))
