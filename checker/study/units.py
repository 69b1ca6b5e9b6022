"""Validates the keys that say what an experiment's values are."""

from checker.base.errors import UserError
from checker.study.schema import ExperimentEntry


def check_units(entry: ExperimentEntry) -> None:
    if entry.example and (entry.fold or entry.test_share):
        raise UserError(
            "An experiment has test items (`example`) or splits (`fold`, `test_share`), not both. "
            "For cross-validation, give one score per fold."
        )
    if entry.cluster and not entry.example:
        raise UserError("`cluster` groups test items, so name the items too, as in `example: question`.")
    if entry.repeat and not (entry.fold or entry.test_share):
        raise UserError(
            "`repeat` numbers the repeats of a cross-validation, so name the folds too: `fold: fold`."
        )
    if entry.deterministic and entry.test_share and not (entry.fold or entry.table):
        raise UserError(
            "With `test_share`, each seed is a resample. Remove `deterministic`, or name a `fold`."
        )
