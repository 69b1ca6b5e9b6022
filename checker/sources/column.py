"""One column's cells, read as numbers or as labels."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checker.base.errors import UserError
from checker.sources.cells import BOOLEANS, as_python, clean, is_empty, marks_shown, readings
from checker.sources.summaries import figures

Key = int | float | str | None
Rows = NDArray[np.intp]

_NAN_IF_EMPTY: dict[Any, Any] = {"": np.nan, None: np.nan}


@dataclass(frozen=True)
class Locale:
    """What is known about a file's decimal mark."""

    stated: str | None
    shown_elsewhere: Callable[[], set[str]]
    favours_commas: bool  # Spreadsheets that separate with semicolons write 1.234 for a thousand and more.


def marks_in(cells: list[Any]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    texts = [clean(cell) for cell in cells if isinstance(cell, str)]
    return marks_shown(texts) or marks_shown(
        number
        for text in texts[:50]
        if (found := figures(text))
        for number in (found.mean, found.spread or "")
    )


class Column:
    def __init__(self, name: str, cells: list[Any], locale: Locale, curves: list[Rows]) -> None:
        """`curves` is the table's growing list of curves, each of which counts as a row after the file's."""
        self.name, self.cells = name, cells
        self._locale, self._curves = locale, curves
        self._codes: Rows = np.empty(0, np.intp)
        self._matched: dict[re.Pattern[str], list[int]] = {}

    @cached_property
    def _marks(self) -> set[str]:
        if self._locale.stated:
            return {self._locale.stated}
        return marks_in(self.cells[:1000]) or self._locale.shown_elsewhere()

    def notation(self, text: str) -> str | None:
        """Clean text as Python writes that number, or None if it is none. Raises if it could be two."""
        fits = readings(text)
        if len(set(fits.values())) < 2:
            return as_python(text, next(iter(fits))) if fits else None
        if self._locale.stated or ("," in text and len(self._marks) == 1):
            return as_python(text, min(self._marks))
        if "." in text and ("." in self._marks or not (self._marks or self._locale.favours_commas)):
            return as_python(text, ".")
        raise UserError(
            f"'{text}' in column '{self.name}' could be {fits['.']:g} or {fits[',']:g}. "
            'Give the experiment its decimal mark: decimal: "." or decimal: ",".'
        )

    def number(self, cell: Any) -> float | None:
        """A cell's finite number, if it has one. Raises if it could be two."""
        if isinstance(cell, str):
            text = clean(cell)
            notation = self.notation(text)
            if notation is None:
                return BOOLEANS.get(text.lower())
            if text.endswith("%") and self._has_plain_shares:
                raise UserError(
                    f"Column '{self.name}' has both '{text}' and shares below 1. Write them one way."
                )
            cell = float(notation)
        return float(cell) if isinstance(cell, int | float | Decimal) and -1e308 < cell < 1e308 else None

    @cached_property
    def _has_plain_shares(self) -> bool:
        texts = (clean(str(cell)) for cell in self.cells)
        plain = [abs(n) for text in texts if not text.endswith("%") for n in readings(text).values()]
        return 2 * sum(0 < number <= 1 for number in plain) > len(plain)

    def number_or_nan(self, cell: Any) -> float:
        with suppress(UserError):  # The claim that reads the cell reports it.
            if (number := self.number(cell)) is not None:
                return number
        return np.nan

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """Each cell's number, or NaN where it has no finite one."""
        if "," not in self._marks and (self._marks or not self._locale.favours_commas):
            with suppress(ValueError, TypeError, OverflowError):
                # Most columns hold only what `float` reads, and it is many times quicker.
                cells: Iterable[Any] = map(_NAN_IF_EMPTY.get, self.cells, self.cells)
                quick = np.fromiter(map(float, cells), np.float64)
                if not any("_" in str(cell) for cell in self.cells[:1000]):  # `float` reads 128_64 as 12864.
                    return np.where(np.abs(quick) < 1e308, quick, np.nan)
        texts = {cell: self.number_or_nan(cell) for cell in {c for c in self.cells if isinstance(c, str)}}
        return np.array([texts[c] if isinstance(c, str) else self.number_or_nan(c) for c in self.cells])

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        filled = ~np.isnan(self.numbers)
        others = np.flatnonzero(~filled)
        filled[others] = [not is_empty(self.cells[row]) for row in others.tolist()]
        return filled

    @cached_property
    def has_lists(self) -> bool:
        return list in map(type, self.cells)

    @cached_property
    def has_text(self) -> bool:
        return any(
            isinstance(self.cells[row], str) for row in np.flatnonzero(self.filled & np.isnan(self.numbers))
        )

    def key(self, cell: Any) -> Key:
        """What a cell is when rows are told apart: 1, 1.0 and ' 1' are the same."""
        if type(cell) is int or (isinstance(cell, str) and cell.isdecimal() and len(cell) < 100):
            return int(cell)
        number = self.number_or_nan(cell)  # What could be two numbers, such as 128,128, is still one label.
        if number == number:
            return int(number) if number.is_integer() else float(f"{number:.15g}")
        return None if cell is None or cell != cell else clean(str(cell)) or None

    @cached_property
    def _factors(self) -> tuple[dict[Key, int], Rows]:
        cells = self.cells
        if not {list, dict}.isdisjoint(map(type, cells)):
            cells = [str(cell) if isinstance(cell, list | dict) else cell for cell in cells]
        keys = {cell: self.key(cell) for cell in set(cells)}
        # Sorted, so that codes do not depend on the order of the rows.
        distinct = set(keys.values())
        numbers = sorted(key for key in distinct if isinstance(key, int | float))
        order = {key: code for code, key in enumerate([*numbers, *sorted(distinct - {*numbers}, key=str)])}
        codes = {cell: order[key] for cell, key in keys.items()}
        return order, np.fromiter(map(codes.__getitem__, cells), np.intp, len(cells))

    @cached_property
    def keys(self) -> list[Key]:
        """The distinct labels: numbers in order, and then text."""
        return list(self._factors[0])

    @property
    def cell_codes(self) -> Rows:
        """Each cell's place in `keys`."""
        return self._factors[1]

    @property
    def codes(self) -> Rows:
        """Each row's place in `keys`, for any row that the table has selected so far. A curve has its last."""
        if len(self._codes) != len(self.cells) + len(self._curves):
            last_points = np.array([points[-1] for points in self._curves], np.intp)
            self._codes = np.concatenate([self.cell_codes, self.cell_codes[last_points]])
        return self._codes

    def keys_in(self, rows: Rows) -> list[Key]:
        return [self.keys[code] for code in np.unique(self.cell_codes[rows]).tolist()]

    @cached_property
    def _index(self) -> tuple[Rows, Rows]:
        order = np.argsort(self.cell_codes, kind="stable")
        return order, np.searchsorted(self.cell_codes[order], np.arange(len(self.keys) + 1))

    def rows(self, code: int) -> Rows:
        order, starts = self._index
        return order[starts[code] : starts[code + 1]]

    def code(self, value: Any) -> int | None:
        """The code of the cells that equal a value from the study."""
        key, order = self.key(value), self._factors[0]
        if key not in order and isinstance(key, float) and abs(key) < 1e38:
            key = self.key(float(np.float32(key)))
        self._refuse_look_alikes(key)
        if isinstance(value, str) and isinstance(key, float) and key in order:
            spellings = sorted({clean(str(self.cells[row])) for row in self.rows(order[key])})
            if len(spellings) > 1:
                raise UserError(
                    f"Column '{self.name}' has {spellings[:2]}, which read as one number. Add a letter."
                )
        return order.get(key)

    def codes_where(self, pattern: re.Pattern[str]) -> list[int]:
        """The codes of the labels, other than numbers, that a pattern matches. A missing one is empty text."""
        if pattern not in self._matched:
            texts = (
                (code, key or "") for code, key in enumerate(self.keys) if not isinstance(key, int | float)
            )
            self._matched[pattern] = [code for code, text in texts if pattern.fullmatch(text)]
        return self._matched[pattern]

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
            raise UserError(f"Column '{self.name}' has both '{key}' and {others[0]!r}. Spell them one way.")


def _skeleton(text: str) -> Key:
    """Text without its case and stray marks. For a number with a stray word, such as '~0.1', the number."""
    if number := re.fullmatch(r"(?:[a-z]+\.? |[~≈'])(\d+\.?\d*)|(\d+\.?\d*)[*?]", text):
        return float(number[1] or number[2])
    return " ".join(text.casefold().replace("\ufffd", "").rstrip(".").split())
