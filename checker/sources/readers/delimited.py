"""CSV and its relatives."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from checker.base import limits
from checker.base.text import plain
from checker.sources.grid import Grid, check_size
from checker.sources.keys import SourceKeys
from checker.sources.readers.layout import TOP, find_header, from_columns, from_rows, is_value, text_of

LARGE = 1_000_000  # From this many characters on, Arrow's parser saves more time than importing it takes.
_START = 1_000_000  # The header is within this many characters.
_SEPARATORS = ",;\t|"
_COMMENTS = re.compile(r"(?:(?:#[^\r\n]*)?(?:\r\n?|\n))*+")
_LINE = re.compile(r"[^\r\n]+")


def read(content: bytes, keys: SourceKeys) -> Grid:
    text = _without_comments(text_of(content, keys), keys)
    separator = _separator(text, keys)
    grid = _read_with_arrow(text, separator, keys) if len(text) > LARGE else None
    if grid is None:
        grid = from_rows(list(_rows(text, separator)), keys)
    grid.separator = separator
    return grid


def _without_comments(text: str, keys: SourceKeys) -> str:
    """Empties the lines above the header that are comments. They need not be valid CSV."""
    if keys.header == 1:
        return text
    if keys.header:
        *titles, rest = re.split(r"\r\n?|\n", text, maxsplit=keys.header - 1)
        return "\n" * len(titles) + rest
    found = _COMMENTS.match(text)
    if not found or "#" not in found[0]:
        return text
    end = found.end()
    following = _LINE.match(text, end)
    if following and not keys.wide and any(map(is_value, re.split(f"[{_SEPARATORS}]", following[0]))):
        end = len(found[0].rstrip()) - len(
            _LINE.findall(found[0])[-1].rstrip()
        )  # NumPy's header is a comment.
    return _LINE.sub("", text[:end]) + text[end:]


def _separator(text: str, keys: SourceKeys) -> str:
    top = "".join(islice(io.StringIO(text[:20_000].lstrip(), newline=""), 40))
    candidates = [separator for separator in _SEPARATORS if separator in top]
    if "," in candidates and keys.decimal == "," and not re.search(r"\D,|,\D", top):
        candidates.remove(",")
    if candidates == [","]:
        return ","
    if candidates:
        from clevercsv import Detector

        dialect = Detector().detect(plain(top), delimiters=candidates)
        if dialect and dialect.delimiter:
            return str(dialect.delimiter)
    return "\x1f"  # A lone column has no separator, and no text holds this one.


def _rows(text: str, separator: str) -> Iterator[tuple[str, ...]]:
    csv.field_size_limit(limits.TABLE_BYTES)
    # Without `strict`, a stray quote would swallow the rows after it, as it does in pandas and Arrow.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        yield from map(tuple, reader)
    except csv.Error as error:
        raise ValueError(f"a quote on or before line {reader.line_num} is out of place ({error}).") from error


def _read_with_arrow(text: str, separator: str, keys: SourceKeys) -> Grid | None:
    """None unless the file is a plain rectangle: Arrow can neither pad a short row nor notice a stray quote."""
    if '"' in text:
        return None
    top = list(islice(_rows(text[:_START], separator), keys.header or TOP))
    start = find_header(top, keys)
    header = top[start]
    if len(header) < 2 or start + 1 == len(top):
        return None
    check_size(text.count("\n") - start - 1, len(header))

    import pyarrow
    from pyarrow import csv as arrow_csv

    names = [str(place) for place in range(len(header))]
    # Cells stay text, since their digits show the precision and the decimal mark.
    as_text = dict.fromkeys(names, pyarrow.string())
    try:
        table = arrow_csv.read_csv(
            pyarrow.py_buffer(text.encode()),
            arrow_csv.ReadOptions(skip_rows=start + 1, column_names=names, use_threads=False),
            arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=as_text),
        )
    except pyarrow.ArrowInvalid:
        return None
    return from_columns(header, [column.to_pylist() for column in table.columns], start + 1, set())
