"""Turns a table with a column for each seed into one with a row for each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from checker.base.errors import UserError, listing
from checker.sources.cells import STATISTIC, clean, folded, is_empty, readings, shape
from checker.sources.grid import Grid, check_size
from checker.sources.keys import SourceKeys

T = TypeVar("T")
_NUMBERED = re.compile(r"\D*?(\d+)(\.0)?\D*")  # A workbook gives the name 1 as 1.0.


def numbered_columns(names: Sequence[str]) -> list[list[int]]:
    """The places of each family of columns, such as seed_1 and seed_2."""
    families = defaultdict(list)
    for place, name in enumerate(names):
        if _NUMBERED.fullmatch(name):
            families[shape(folded(name))].append(place)
    return [places for places in families.values() if len(places) > 1]


def lengthen(grid: Grid, metric: str, keys: SourceKeys) -> Grid:
    runs: list[Sequence[Any]]
    if metric in grid.names:
        places = [grid.names.index(metric)]
        runs = [cell if isinstance(cell, list) and cell else [cell] for cell in grid.columns[places[0]]]
        labels: Sequence[Any] = range(max(map(len, runs)))
    else:
        places = _seed_columns(grid, metric)
        runs = list(zip(*(grid.columns[place] for place in places), strict=True))
        labels = [_label(grid.names[place]) for place in places]
    kept = [place for place in range(len(grid.names)) if place not in places]
    names = [grid.names[place] for place in kept]
    check_size(sum(map(len, runs)), len(kept) + 2)

    def repeated(cells: Sequence[T]) -> list[T]:
        return [cell for cell, own in zip(cells, runs, strict=False) for _ in own]

    return replace(
        grid,
        names=[*names, _unit_name(names, keys), metric],
        columns=[
            *(repeated(grid.columns[place]) for place in kept),
            [label for own in runs for label in labels[: len(own)]],
            [cell for own in runs for cell in own],
        ],
        lines=repeated(grid.lines),
        files=repeated(grid.files),
    )


def _unit_name(names: list[str], keys: SourceKeys) -> str:
    """The columns are seeds, unless a key such as `fold` names a column that the table lacks."""
    taken = {folded(name) for name in (*names, *keys.rename.values())}
    named = (keys.fold, keys.example, keys.step, keys.repeat, keys.seed)
    return next((name for name in named if name and name != "row" and folded(name) not in taken), "seed")


def _label(name: str) -> str:
    found = _NUMBERED.fullmatch(name)
    return found[1] if found else name


def _seed_columns(grid: Grid, metric: str) -> list[int]:
    families = numbered_columns(grid.names)
    if len(families) > 1:
        own = [places for places in families if folded(metric) in folded(grid.names[places[0]])]
        if len(own) != 1:
            examples = listing(grid.names[places[0]] for places in families)
            raise UserError(
                f"It has several sets of numbered columns ({examples}). Set `wide` to one's stem."
            )
        families = own
    if families:
        return families[0]
    places = [
        place
        for place, (name, cells) in enumerate(zip(grid.names, grid.columns, strict=True))
        if name and not STATISTIC.fullmatch(clean(name)) and _mostly_numbers(cells)
    ]
    if not places:
        raise UserError("`wide` needs a column of numbers for each seed, and it has none.")
    return places


def _mostly_numbers(cells: list[Any]) -> bool:
    filled = [clean(str(cell)) for cell in cells[:1000] if not is_empty(cell)]
    return 2 * sum(bool(readings(text)) for text in filled) > len(filled)
