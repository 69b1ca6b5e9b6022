"""Finds the table in rows of cells that may also hold titles, blank rows and repeated headers."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from checker.base.errors import UserError
from checker.sources.cells import BOOLEANS, SPREADSHEET_ERROR, clean, is_empty
from checker.sources.grid import Grid, check_size
from checker.sources.keys import SourceKeys
from checker.sources.summaries import figures

Row = Sequence[Any]
TOP = 100  # The header is among this many rows.
_VALUE_WORDS = {*BOOLEANS, "na", "n/a", "nan", "inf", "-inf", "null"}


def text_of(content: bytes, keys: SourceKeys) -> str:
    return content.decode(keys.encoding).removeprefix("\ufeff")


def _width(row: Row) -> int:
    width = len(row)
    while width and is_empty(row[width - 1]):
        width -= 1
    return width


def is_value(cell: Any) -> bool:
    """Whether a cell holds a result, or stands for a missing one, and so is no column's name."""
    text = clean(str(cell))
    if text.lower() in _VALUE_WORDS or SPREADSHEET_ERROR.fullmatch(text):
        return True
    return any(map(str.isdigit, text)) and figures(text) is not None


def find_header(top: Sequence[Row], keys: SourceKeys) -> int:
    """The place of the row above the data that is shaped most like it. The others are titles or units."""
    if keys.header:
        if keys.header > len(top) or not _width(top[keys.header - 1]):
            raise UserError(f"`header` is {keys.header}, but that row is empty.")
        return keys.header - 1
    widths = {place: width for place, width in enumerate(map(_width, top)) if width}
    if not widths:
        return 0
    counts = Counter(widths.values())
    usual = max(counts, key=lambda width: (counts[width], width))
    full = [place for place, width in widths.items() if width >= usual]
    if keys.wide:  # Its names are numbers, so they look like data.
        return full[0]
    data = next((place for place in full if any(map(is_value, top[place]))), full[0] + 1)
    above = [place for place in widths if place < data]
    if len(above) < 2:
        return min(widths)

    def likeness(place: int) -> tuple[bool, int, bool, int]:
        row = top[place]
        is_label = not is_empty(row[0]) and data < len(top) and row[0] == top[data][0]
        names = {str(cell).strip() for cell in row[:usual]} - {""}
        return not is_label, len(names), widths[place] == usual, place

    return max(above, key=likeness)


def from_rows(rows: Sequence[Row], keys: SourceKeys) -> Grid:
    if not rows:
        return Grid([], [], [])
    start = find_header(rows[: keys.header or TOP], keys)
    body = rows[start + 1 :]
    width = _width(rows[start])
    check_size(len(body), max(width, max(map(len, body), default=0)))
    columns = [list(cells) for cells in zip_longest(*body, fillvalue="")]
    # A row of one empty cell is how a lone column's missing value is written. Only a row of none is blank.
    missing = [place for place, row in enumerate(body) if len(row) == 1] if width == 1 else []
    return from_columns(rows[start], columns, start + 1, set(missing))


def from_columns(header: Row, columns: list[list[Any]], header_line: int, not_blank: set[int]) -> Grid:
    """The table below a header, without blank rows, and without the header where joined files repeat it."""
    names = [str(cell) for cell in header[: _width(header)]]
    if not names or not columns:
        return Grid([], [], [])
    count, first_line = len(columns[0]), header_line + 1
    columns = columns + [[""] * count for _ in range(len(names) - len(columns))]
    named = set(header) - {""}
    dropped = set()
    for place in _doubtful_rows(columns, len(names), named):
        row = [column[place] for column in columns]
        width = _width(row)
        if width > len(names):
            hint = "If another row is the header, give its number with `header`."
            if len(names) == 1:
                hint += ' If its numbers have decimal commas, set decimal: ",".'
            raise UserError(
                f"Row {first_line + place} has {width} cells, but the header in row {header_line} names only "
                f"{len(names)}. {hint}"
            )
        if row[:width] == list(header[: len(names)]) or (not width and place not in not_blank):
            dropped.add(place)
        elif len(named) > 1 and named.issubset(row):
            raise UserError(
                f"Row {first_line + place} is a second header, with the columns in another order."
            )
    columns = columns[: len(names)]
    if not dropped:
        return Grid(names, columns, range(first_line, first_line + count), header=header_line)
    kept = [place for place in range(count) if place not in dropped]
    columns = [[column[place] for place in kept] for column in columns]
    return Grid(names, columns, [first_line + place for place in kept], header=header_line)


def _doubtful_rows(columns: list[list[Any]], width: int, named: set[Any]) -> list[int]:
    """The rows that may be blank, a header or too long. Looking at every row whole would be slow."""
    suspects = {cell for cell in set(columns[0]) if cell in named or is_empty(cell)}
    rows = {place for place, cell in enumerate(columns[0]) if cell in suspects} if suspects else set()
    for column in columns[width:]:
        rows.update(place for place, cell in enumerate(column) if not is_empty(cell))
    return sorted(rows)
