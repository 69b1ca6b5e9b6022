"""One column's cells, read as numbers or as labels."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checker.base.errors import UserError
from checker.base.text import plain

Key = int | float | str | None
Rows = NDArray[np.intp]

NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d+|(?=[{mark}]\d))(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
WORDS = {"true": 1.0, "false": 0.0}


def clean(text: str) -> str:
    return unicodedata.normalize("NFKC", plain(text)).replace("−", "-").strip(" \t\n\ufffd")


def readings(text: str) -> dict[str, float]:
    """The number that a cell is under each decimal mark that fits it."""
    return {mark: float(text.translate(PLAIN[mark])) for mark in NUMBER if NUMBER[mark].fullmatch(text)}


def marks_shown(cells: Iterable[Any]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    found = (readings(clean(cell)) for cell in cells if isinstance(cell, str))
    return {mark for fits in found if len(fits) == 1 for mark in fits}


class Column:
    def __init__(self, name: str, cells: list[Any], decimal: str | None, elsewhere: Callable[[], set[str]]):
        self.name, self.cells = name, cells
        self._decimal, self._elsewhere = decimal, elsewhere

    @cached_property
    def _marks(self) -> set[str]:
        return {self._decimal} if self._decimal else marks_shown(self.cells[:1000]) or self._elsewhere()

    def number(self, cell: Any) -> float | None:
        if not isinstance(cell, str):
            return float(cell) if isinstance(cell, int | float | Decimal) and -1e308 < cell < 1e308 else None
        text = clean(cell)
        fits = {mark: number for mark, number in readings(text).items() if abs(number) < 1e308}
        if len(set(fits.values())) < 2:
            return next(iter(fits.values()), WORDS.get(text.lower()))
        if self._decimal or ("," in text and len(self._marks) == 1):
            return fits[min(self._marks)]
        if "." in text and self._marks != {","}:
            return fits["."]
        raise UserError(
            f"'{text}' in column '{self.name}' could be {fits['.']:g} or {fits[',']:g}. "
            'Give the experiment its decimal mark: decimal: "." or decimal: ",".'
        )

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """NaN where a cell is no number."""
        if "," not in self._marks:
            try:
                return np.fromiter(map(float, self.cells), np.float64, len(self.cells))
            except (ValueError, TypeError, OverflowError):
                pass  # not all plain, so read each with care
        return np.array([self.number(cell) for cell in self.cells], dtype=np.float64)

    def shown(self, row: int) -> float | None:
        """For the record: a cell's number, or its curve's last; None if it has none."""
        cell = self.cells[row]
        with suppress(UserError):  # the claim that reads the cell reports it
            return self.number(cell[-1] if isinstance(cell, list) and cell else cell)
        return None

    @cached_property
    def has_text(self) -> bool:
        return any(isinstance(self.cells[row], str) for row in np.flatnonzero(np.isnan(self.numbers)))

    def key(self, cell: Any) -> Key:
        """What a cell is when rows are told apart: 1, 1.0 and ' 1' are the same."""
        if type(cell) is int or (isinstance(cell, str) and cell.isdecimal() and len(cell) < 100):
            return int(cell)
        with suppress(UserError):  # what could be two numbers, such as 128,128, is still one label
            if (number := self.number(cell)) is not None:
                return int(number) if number.is_integer() else float(f"{number:.15g}")
        return None if cell is None or cell != cell else clean(str(cell)) or None

    @cached_property
    def _factors(self) -> tuple[dict[Key, int], Rows]:
        cells = [str(cell) if isinstance(cell, list | dict) else cell for cell in self.cells]
        keys = {cell: self.key(cell) for cell in set(cells)}
        # Sorted, so that codes do not depend on the order of the rows.
        distinct = set(keys.values())
        numbers = sorted(key for key in distinct if isinstance(key, int | float))
        order = {key: code for code, key in enumerate([*numbers, *sorted(distinct - {*numbers}, key=str)])}
        return order, np.fromiter((order[keys[cell]] for cell in cells), np.intp, len(cells))

    @cached_property
    def keys(self) -> list[Key]:
        return list(self._factors[0])

    @property
    def codes(self) -> Rows:
        """Each row's place in `keys`."""
        return self._factors[1]

    @cached_property
    def _index(self) -> tuple[Rows, Rows]:
        order = np.argsort(self.codes, kind="stable")
        return order, np.searchsorted(self.codes[order], np.arange(len(self.keys) + 1))

    def rows(self, code: int) -> Rows:
        order, starts = self._index
        return order[starts[code] : starts[code + 1]]

    def code(self, value: Any) -> int | None:
        """The code of the cells that equal a value from the study."""
        key, order = self.key(value), self._factors[0]
        if key not in order and isinstance(key, float) and abs(key) < 1e38:
            key = self.key(float(np.float32(key)))
        self._refuse_look_alikes(key)
        if isinstance(value, str) and not isinstance(key, str) and key in order:
            spellings = sorted({clean(str(self.cells[row])) for row in self.rows(order[key])})
            if len(spellings) > 1 and isinstance(key, float):
                raise UserError(
                    f"Column '{self.name}' has {spellings[:2]}, which read as one number. Add a letter."
                )
        return order.get(key)

    @cached_property
    def _spellings(self) -> dict[Key, list[str]]:
        found: dict[Key, list[str]] = {}
        for key in self.keys:
            if isinstance(key, str):
                found.setdefault(_skeleton(key), []).append(key)
        return found

    def _refuse_look_alikes(self, key: Key) -> None:
        """Leaving out the rows that spell a value another way would silently drop runs."""
        alike = self._spellings.get(_skeleton(key) if isinstance(key, str) else key, [])
        if key in self._factors[0] and (others := [text for text in alike if text != key]):
            raise UserError(f"Column '{self.name}' has both '{key}' and '{others[0]}'. Spell them one way.")


def _skeleton(text: str) -> Key:
    """Text less its case and full stop; for a number with a stray word, such as '~0.1', the number."""
    if number := re.fullmatch(r"(?:[a-z]+\.? |[~≈'])(\d+\.?\d*)|(\d+\.?\d*)[*?]", text):
        return float(number[1] or number[2])
    return text.casefold().rstrip(".")
