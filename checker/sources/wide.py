"""Turns a table with a column for each seed into one with a row for each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, TypeVar

from checker.base.errors import UserError, listing
from checker.sources.cells import STATISTIC, clean, folded, is_empty, readings
from checker.sources.grid import Grid, check_size
from checker.sources.keys import SourceKeys

T = TypeVar("T")
_NUMBER = re.compile(r"\d+(\.0(?!\d))?")  # A workbook gives the name 1 as 1.0.
# The words before a column's number that say what it counts, by the key that names such a thing.
_COUNTED = {
    "seed": re.compile(r"seed|run|trial|rep(eat|licate|etition)?|exp(eriment)?|version|[sr]"),
    "fold": re.compile(r"fold|split|resample|cv"),
    "step": re.compile(r"epoch|step|iter(ation)?"),
}


@dataclass(frozen=True)
class Family:
    """Columns whose names differ in one number, such as split0_test_f1 and split1_test_f1."""

    numbers: dict[int, str]  # By each column's place.
    role: str | None  # What the names say that the number counts: a seed, a fold or a step.
    metric: str  # The rest of the names, such as test_f1. It may be empty.

    @property
    def first(self) -> int:
        return min(self.numbers)


def numbered_columns(names: Sequence[str]) -> list[Family]:
    """Any number in a name may be the one that counts, since a metric such as f1 has one too."""
    found: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for place, name in enumerate(names):
        for number in islice(_NUMBER.finditer(name), 10):
            around = folded(name[: number.start()]), folded(name[number.end() :])
            found[around][place] = number[0].removesuffix(".0")
    return [_family(*around, numbers) for around, numbers in found.items() if len(numbers) > 1]


def _family(before: str, after: str, numbers: dict[int, str]) -> Family:
    start, _, word = before.rpartition("_")
    role = next((role for role, words in _COUNTED.items() if words.fullmatch(word)), None)
    return Family(numbers, role, f"{start if role else before}_{after}".strip("_"))


def lengthen(grid: Grid, metric: str, keys: SourceKeys) -> Grid:
    runs: list[Sequence[Any]]
    if metric in grid.names:
        places = [grid.names.index(metric)]
        runs = [cell if isinstance(cell, list) and cell else [cell] for cell in grid.columns[places[0]]]
        labels: Sequence[Any] = range(max(map(len, runs)))
    else:
        family = _chosen_family(grid, metric)
        places, labels = list(family.numbers), list(family.numbers.values())
        _refuse_as_seeds(grid, family, keys)
        runs = list(zip(*(grid.columns[place] for place in places), strict=True))
    kept = [place for place in range(len(grid.names)) if place not in places]
    names = [grid.names[place] for place in kept]
    check_size(sum(map(len, runs)), len(kept) + 2)

    def repeated(cells: Sequence[T]) -> list[T]:
        return [cell for cell, own in zip(cells, runs, strict=False) for _ in own]

    return replace(
        grid,
        names=[*names, _unit_name(names, keys) or "seed", metric],
        columns=[
            *(repeated(grid.columns[place]) for place in kept),
            [label for own in runs for label in labels[: len(own)]],
            [cell for own in runs for cell in own],
        ],
        lines=repeated(grid.lines),
        files=repeated(grid.files),
    )


def _unit_name(names: list[str], keys: SourceKeys) -> str | None:
    """The columns are seeds, unless a key such as `fold` names a column that the table lacks."""
    taken = {folded(name) for name in (*names, *keys.rename.values())}
    named = (keys.fold, keys.example, keys.step, keys.repeat, keys.seed)
    return next((name for name in named if name and name != "row" and folded(name) not in taken), None)


def _refuse_as_seeds(grid: Grid, family: Family, keys: SourceKeys) -> None:
    """Folds and steps are not independent, so an interval that took them for seeds would be too narrow."""
    if family.role in ("fold", "step") and not _unit_name(grid.names, keys):
        raise UserError(
            f"Columns such as '{grid.names[family.first]}' look like {family.role}s, which are not independent "
            f"runs. Add `{family.role}: k` to read them as {family.role}s, under the name k. "
            "If they are independent runs, add `seed: k`."
        )


def _chosen_family(grid: Grid, metric: str) -> Family:
    families, wanted = numbered_columns(grid.names), folded(metric)
    if not families:
        return _unnumbered(grid)
    fitting = (
        [family for family in families if family.metric == wanted]
        or [family for family in families if family.metric.endswith(f"_{wanted}")]
        or [family for family in families if not family.metric and len(families) == 1]
    )
    if len(fitting) != 1:
        sets = listing(f"{f.metric or 'unnamed'} (as in '{grid.names[f.first]}')" for f in families)
        raise UserError(
            f"`wide: {metric}` must name one set of numbered columns. It has: {sets}. "
            "To call the metric something else, use `rename`."
        )
    return fitting[0]


def _unnumbered(grid: Grid) -> Family:
    """Every column of numbers, except totals, under its own name."""
    names = {
        place: name
        for place, (name, cells) in enumerate(zip(grid.names, grid.columns, strict=True))
        if name and not STATISTIC.fullmatch(clean(name)) and _mostly_numbers(cells)
    }
    if not names:
        raise UserError("`wide` needs a column of numbers for each seed, and it has none.")
    return Family(names, role=None, metric="")


def _mostly_numbers(cells: list[Any]) -> bool:
    filled = [clean(str(cell)) for cell in cells[:1000] if not is_empty(cell)]
    return 2 * sum(bool(readings(text)) for text in filled) > len(filled)
