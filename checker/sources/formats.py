"""Reads each table format into named columns of cells."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from checker.base import limits
from checker.base.errors import UserError, choices, listing
from checker.base.outputs import flatten
from checker.base.text import plain
from checker.sources.column import WORDS, readings
from checker.sources.keys import SourceKeys


@dataclass(frozen=True)
class Grid:
    names: list[str]
    columns: list[list[Any]]
    lines: Sequence[int]  # each row's number, as the user's editor counts
    one_locale: bool = False  # one column's decimal commas say something about the others


def read_grid(path: Path, entry: SourceKeys) -> Grid:
    suffix = path.suffix.lower()
    if suffix not in READERS:
        raise UserError(f"Its name must end in one of {listing(READERS)}.")
    if path.stat().st_size > limits.TABLE_BYTES:
        raise UserError(f"It is over the limit of {limits.TABLE_BYTES:,} bytes for a table.")
    try:
        grid = READERS[suffix](path, entry)
    except UnicodeError as error:
        fix = "Save it as UTF-8" + (", or set `encoding`." if READERS[suffix] is _delimited else ".")
        raise UserError(f"It is not {entry.encoding} text. {fix}") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"It is not a valid {suffix[1:]} file: {error}") from error
    if not grid.lines:
        raise UserError("It has no rows of data.")
    return grid


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > limits.TABLE_CELLS:
        raise UserError(f"It has more cells than the limit of {limits.TABLE_CELLS:,}.")


def _width(row: Sequence[Any]) -> int:
    width = len(row)
    while width and not str(row[width - 1]).strip():
        width -= 1
    return width


def _is_data(row: Sequence[Any]) -> bool:
    return any(readings(str(cell).strip()) or str(cell).strip().lower() in WORDS for cell in row)


def _header(top: list[tuple[int, Sequence[Any], int]]) -> int:
    """Of the rows above the data, the one that is shaped most like it. The others are titles or units."""
    counts = Counter(width for _, _, width in top)
    usual = max(counts, key=lambda width: (counts[width], width))
    wide = [place for place, (_, _, width) in enumerate(top) if width >= usual]
    data = next((place for place in wide if _is_data(top[place][1])), wide[0] + 1)

    def likeness(place: int) -> tuple[int, bool, int]:
        _, row, width = top[place]
        return len({str(cell).strip() for cell in row[:usual]} - {""}), width == usual, place

    return max(range(data), key=likeness, default=0)


def _from_rows(rows: Iterable[Sequence[Any]]) -> Grid:
    # A row of one empty cell is not blank: it is how a lone column's missing value is written.
    filled = (
        (line, row, width) for line, row in enumerate(rows, 1) if (width := _width(row)) or len(row) == 1
    )
    top = list(islice(filled, 100))
    if not any(width for _, _, width in top):
        return Grid([], [], [])
    start = _header(top)
    _, header, width = top[start]
    names = {*header} - {""}
    columns: list[list[Any]] = [[] for _ in range(width)]
    lines: list[int] = []
    body = (item for item in chain(top[start + 1 :], filled) if item[1] != header and (item[2] or width == 1))
    while chunk := list(islice(body, 500)):  # less blank rows, and the header where joined files repeat it
        for line, row, cells in chunk:
            if cells > width:
                hint = ' If its numbers have decimal commas, set decimal: ",".' * (width == 1)
                raise UserError(f"Row {line} has {cells} cells, but the header names only {width}.{hint}")
            if row[cells - 1] in names and len(names) > 1 and names.issubset(row):
                raise UserError(f"Row {line} is a second header, with the columns in another order.")
        lines += [line for line, _, _ in chunk]
        _check_size(len(lines), width)
        whole = (row if len(row) >= width else [*row, *[""] * width] for _, row, _ in chunk)
        for column, part in zip(columns, zip(*whole, strict=False), strict=False):
            column += part
    return Grid([str(name) for name in header[:width]], columns, lines)


def _delimited(path: Path, entry: SourceKeys) -> Grid:
    from clevercsv import Detector

    csv.field_size_limit(limits.TABLE_BYTES)
    with path.open(encoding=entry.encoding.replace("utf-8", "utf-8-sig"), newline="") as stream:
        top = list(islice(stream, 40))
        has_commas = entry.decimal != "," or any(re.search(r"\D,|,\D", line) for line in top)
        dialect = Detector().detect(plain("".join(top)[:20_000]), delimiters=list(";\t|" + "," * has_commas))
        delimiter = (dialect and dialect.delimiter) or "\x1f"  # a lone column has none
        # Without `strict`, an unclosed quote would swallow the rows after it.
        reader = csv.reader(chain(top, stream), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            return replace(_from_rows(reader), one_locale=delimiter != ",")
        except csv.Error as error:
            raise ValueError(
                f"a quote on or before line {reader.line_num} is out of place ({error})."
            ) from error


def _workbook(path: Path, entry: SourceKeys) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
            }
    except CalamineError as error:
        raise ValueError(error) from error
    if entry.sheet is not None and entry.sheet not in sheets:
        raise UserError(f"It has no sheet '{entry.sheet}'. {choices(entry.sheet, sheets, 'Its sheets')}")
    tables = (
        [entry.sheet]
        if entry.sheet
        else [name for name in sheets if _has_numbers(sheets[name].to_python(nrows=100))]
    )
    if len(tables) > 1:
        raise UserError(f"It has several sheets ({listing(tables)}). Choose one with `sheet`.")
    return _from_rows(sheets[[*tables, *sheets][0]].to_python(skip_empty_area=False))


def _has_numbers(rows: list[list[Any]]) -> bool:
    """Tells a sheet of results from one of notes. Numbers may be stored as text."""
    return sum(any(readings(str(cell)) for cell in row) for row in rows) > 1


def _from_records(records: Iterable[tuple[int, Any]]) -> Grid:
    columns: dict[str, list[Any]] = {}
    lines: list[int] = []
    for line, record in records:
        if not isinstance(record, dict):
            raise UserError(f'Row {line} is not an object such as {{"seed": 1, "acc": 0.9}}.')
        cells = flatten(record) if dict in map(type, record.values()) else record
        if cells.keys() != columns.keys():
            columns |= {name: [None] * len(lines) for name in cells if name not in columns}
            _check_size(len(lines), len(columns))
        for name, column in columns.items():
            column.append(cells.get(name))
        lines.append(line)
    return Grid(list(columns), list(columns.values()), lines)


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError(f"the key '{Counter(key for key, _ in pairs).most_common(1)[0][0]}' is given twice")
    return record


DECODER = json.JSONDecoder(object_pairs_hook=_once)


def _json(path: Path, entry: SourceKeys) -> Grid:
    """A list of rows, perhaps under one key; or columns, as lists or in the forms that pandas writes."""
    data = DECODER.decode(path.read_text("utf-8-sig"))
    if isinstance(data, dict):
        values = list(data.values())
        rows = [v for v in values if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(rows) == 1:
            data = rows[0]
        elif data.keys() >= {"columns", "data"}:
            data = [dict(zip(data["columns"], row, strict=True)) for row in data["data"]]
        elif not rows and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
            data = [dict(zip(data, row, strict=True)) for row in zip(*values, strict=True)]
        elif all(isinstance(v, dict) and all(map(str.isdigit, v)) for v in values):
            data = [{name: v.get(i) for name, v in data.items()} for i in dict.fromkeys(chain(*values))]
    if not isinstance(data, list):
        raise UserError('It must hold one list of rows, as in [{"seed": 1, "acc": 0.9}, ...].')
    return _from_records(enumerate(data, 1))


def _json_lines(path: Path, entry: SourceKeys) -> Grid:
    def record(line: int, text: str) -> tuple[int, Any]:
        try:
            return line, DECODER.decode(text)
        except ValueError as error:
            raise ValueError(f"line {line}: {getattr(error, 'msg', error)}") from error

    with path.open(encoding="utf-8-sig") as stream:
        return _from_records(record(line, text) for line, text in enumerate(stream, 1) if text.strip())


def _parquet(path: Path, entry: SourceKeys) -> Grid:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path) as file:
        _check_size(file.metadata.num_rows, file.metadata.num_columns)
        table = file.read().flatten()
    return Grid(table.column_names, [c.to_pylist() for c in table.columns], range(1, table.num_rows + 1))


READERS = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".txt": _delimited,
    ".json": _json,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
    ".xlsx": _workbook,
}
