"""A table of runs: its columns by name, and the rows of an arm."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from checker.base.errors import UserError, choices, listing
from checker.base.project import Digests
from checker.sources.column import Column, Key, Rows, clean, marks_shown
from checker.sources.formats import Grid, read_grid
from checker.sources.keys import SourceKeys

SUMMARY = re.compile(r"(grand )?total|sum|mean|average|avg|median|std|stdev|sd", re.IGNORECASE)


def _folded(name: str) -> str:
    """So that `val_acc` finds 'Val Acc' and 'val/acc'."""
    return re.sub(r"[\W_]+", "_", clean(name).casefold()).strip("_")


class Table:
    def __init__(self, label: str, grid: Grid, entry: SourceKeys, digest: str) -> None:
        self.label, self.lines, self.digest = label, grid.lines, digest
        self._entry = entry
        elsewhere = cache(
            lambda: marks_shown(cell for cells in grid.columns for cell in cells[: 50 * grid.one_locale])
        )
        pairs = zip(map(clean, grid.names), grid.columns, strict=True)
        self._columns = [
            Column(name or f"column {place}", cells, entry.decimal, elsewhere)
            for place, (name, cells) in enumerate(pairs, 1)
        ]
        self._found: dict[str, Column | None] = {}
        self._selected: dict[str, Rows] = {}
        for column, name in [(self.column(old), new) for old, new in entry.rename.items()]:
            column.name = name
        self._found.clear()
        seed = entry.seed and entry.rename.get(entry.seed, entry.seed)
        self.seed = self.column(seed) if seed else self._find("seed")

    @classmethod
    def open(cls, path: Path, label: str, entry: SourceKeys) -> Self:
        if not path.is_file():
            raise UserError(f"There is no file '{label}'. Paths start at the study's folder.")
        try:
            grid = read_grid(path, entry)
        except (UserError, OSError) as error:
            raise UserError(f"Cannot read {label}. {error}") from error
        return cls(label, grid, entry, Digests().of(path) or "")

    @property
    def names(self) -> list[str]:
        return [column.name for column in self._columns]

    def _find(self, name: str) -> Column | None:
        if name not in self._found:
            found = [column for column in self._columns if column.name == name]
            found = found or [column for column in self._columns if _folded(column.name) == _folded(name)]
            if len(found) > 1:
                raise UserError(f"{self.label} has {len(found)} columns named '{name}'. Rename all but one.")
            self._found[name] = found[0] if found else None
        return self._found[name]

    def find(self, name: str) -> str | None:
        column = self._find(name)
        return column.name if column else None

    def column(self, name: str, also: Iterable[str] = ()) -> Column:
        if column := self._find(name):
            return column
        known = choices(name, [*self.names, *also], "It has")
        raise UserError(f"{self.label} has no column '{name}'. {known}")

    def __len__(self) -> int:
        return len(self.lines)

    def unit(self, role: str) -> Column | None:
        """The column that the experiment names as its seed, fold, repeat, example or cluster."""
        name = getattr(self._entry, role)
        return self.seed if role == "seed" else name and self.column(self._entry.rename.get(name, name))

    def values(self, name: str, rows: Rows) -> NDArray[np.float64] | list[Any]:
        """A column's numbers, with NaN where a cell is none. Curves come as a list of lists."""
        column = self.column(name)
        if not isinstance(column.cells[rows[0]], list):
            return column.numbers[rows]
        cells = [column.cells[row] for row in rows]
        return [list(map(column.number, c)) if isinstance(c, list) else column.number(c) for c in cells]

    def last_values(self, name: str, rows: Rows) -> list[float | None]:
        """For the record: each cell's number, or its curve's last. It never raises."""
        return list(map(self.column(name).shown, rows.tolist()))

    def name_rows(self, rows: Rows) -> str:
        return f"{'rows' if len(rows) > 1 else 'row'} {listing((self.lines[row] for row in rows), 10)}"

    def unusable(self, name: str, rows: Rows) -> str:
        """Says what these rows hold in place of a finite number."""
        cell = self.column(name).cells[rows[0]]
        found = "nothing" if cell in ("", None) else f"{cell!r:.40}, which is not a finite number"
        return f"'{name}' in {self.name_rows(rows)} of {self.label} holds {found}"

    def _matching(self, params: Mapping[str, Any]) -> Rows:
        wanted = []
        for name, value in params.items():
            column = self.column(name)
            if (code := column.code(value)) is None:
                known = choices(str(value), map(str, column.keys[:1000]), "Its values")
                raise UserError(f"No row of {self.label} has {name}={value!r}. {known}")
            wanted.append((column, code))
        rows = min((column.rows(code) for column, code in wanted), key=len, default=None)
        rows = np.arange(len(self.lines)) if rows is None else rows
        for column, code in wanted:
            rows = rows[column.codes[rows] == code]
        if not len(rows):
            raise UserError(f"No row of {self.label} has {listing(f'{k}={v!r}' for k, v in params.items())}.")
        return rows

    def combinations(self, names: list[str], params: Mapping[str, Any]) -> set[tuple[Key, ...]]:
        """The values that the named columns take together, in the rows that `params` selects."""
        rows, columns = self._matching(params), [self.column(name) for name in names]
        found = set(zip(*(column.codes[rows].tolist() for column in columns), strict=True))
        tasks = {tuple(c.keys[code] for c, code in zip(columns, codes, strict=True)) for codes in found}
        for task in tasks:
            if None in task:
                raise UserError(f"Some rows of {self.label} leave '{names[task.index(None)]}' empty.")
        return tasks

    def select(self, params: Mapping[str, Any]) -> Rows:
        """An arm's rows, in seed order. Each must be a run of its own, and of the same set-up."""
        key = json.dumps(params, sort_keys=True)
        if key not in self._selected:
            rows = self._matching(params)
            if self.seed:
                rows = self._by_seed(self.seed, rows)
                self._refuse_unlabelled(self.seed, rows, params)
            self._selected[key] = rows if self.seed else self._unmixed(rows, params)
        return self._selected[key]

    def _by_seed(self, seed: Column, rows: Rows) -> Rows:
        rows = rows[np.argsort(seed.codes[rows], kind="stable")]
        codes = seed.codes[rows]
        numbered = not isinstance(seed.keys[0], str)
        for row, code in zip(rows.tolist(), codes.tolist(), strict=True):
            key = seed.keys[code]
            if key is None or (isinstance(key, str) and (numbered or SUMMARY.fullmatch(key))):
                raise UserError(
                    f"Row {self.lines[row]} of {self.label} has {repr(key) if key else 'nothing'} for a seed. "
                    "Remove totals, notes and other rows that are not runs."
                )
        repeated = np.flatnonzero(codes[1:] == codes[:-1])
        if len(repeated):
            same = rows[codes == codes[repeated[0]]][:100]
            differing = [c.name for c in self._columns if len({c.key(c.cells[row]) for row in same}) > 1]
            fix = f"They differ in {listing(differing)}: select one set-up in the call, or use `across`."
            raise UserError(
                f"Rows {listing((self.lines[row] for row in same), 4)} of {self.label} repeat the seed "
                f"{seed.keys[codes[repeated[0]]]}. {fix if differing else 'They are copies: remove them.'}"
            )
        return rows

    def _refuse_unlabelled(self, seed: Column, rows: Rows, params: Mapping[str, Any]) -> None:
        """A blank may mean "none". But blank rows that hold just the seeds an arm lacks are probably its own."""
        for name in (name for name in params if params[name] is not None):
            column = self.column(name)
            if (code := column.code(None)) is None:
                continue
            blank = column.rows(code)
            for other in (self.column(other) for other in params if other != name):
                blank = blank[other.codes[blank] == other.codes[rows[0]]]
            seeds = [code for code in seed.codes[blank].tolist() if seed.keys[code] is not None]
            in_use = any(len(seed.rows(code)) > 1 for code in seeds)
            if in_use and not np.isin(seeds, seed.codes[rows]).any():
                raise UserError(
                    f"Row {self.lines[blank[0]]} of {self.label} leaves '{name}' empty, and may be a run of "
                    f"{name}={params[name]!r}. Fill it in, as in any merged cells."
                )

    def _unmixed(self, rows: Rows, params: Mapping[str, Any]) -> Rows:
        for column in self._columns:
            if column.name in params or not column.has_text:
                continue
            codes, counts = np.unique(column.codes[rows], return_counts=True)
            keys = [column.keys[code] for code in codes]
            texts = [key for key in keys if isinstance(key, str)]
            if len(keys) > 1 and (total := next(filter(SUMMARY.fullmatch, texts), None)):
                raise UserError(f"{self.label} has a row '{total}' among its runs. Remove it.")
            # A column that names each row differently is an id, not a set of groups.
            if (len(texts) > 1 and len(column.keys) < len(self.lines)) or (texts and (counts > 1).sum() > 1):
                raise UserError(
                    f"The selected rows of {self.label} mix groups of '{column.name}' ({listing(keys, 5)}). "
                    "Select one in the call, use `across`, or name the column of seeds with `seed`."
                )
        return rows
