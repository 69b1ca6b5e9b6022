"""JSON and JSON Lines."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from checker.base.errors import UserError
from checker.base.outputs import flatten
from checker.sources.grid import Grid, from_records, stack
from checker.sources.keys import SourceKeys
from checker.sources.readers.layout import text_of

INDEX = ""  # pandas does not store the name of its index.
_NUMBERED_LEVEL = re.compile(r"/((seed|run|trial)\W?_?)?\d+(/|$)", re.IGNORECASE)
_LINES_AT_ONCE = 500


class NestedRuns(UserError):
    def __init__(self, example: str, depth: int) -> None:
        super().__init__(
            f"Its runs are nested, as in {example}. Name the keys from the outside in, "
            "as in levels: [task, method, seed]."
        )
        self.depth = depth  # How many keys lie outside the run's number.


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError(f"the key '{Counter(key for key, _ in pairs).most_common(1)[0][0]}' is given twice")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def read(content: bytes, keys: SourceKeys) -> Grid:
    data = _DECODER.decode(text_of(content, keys))
    if keys.levels:
        records = list(_leaves(data, keys.levels, {}))
    elif isinstance(data, dict):
        records = _records_in(data)
    elif isinstance(data, list):
        records = data
    else:
        raise UserError('It must hold an object or a list of them, as in [{"seed": 1, "acc": 0.9}, ...].')
    return from_records(records, range(1, len(records) + 1))


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _is_index(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(str.isdigit, value))


def _records_in(data: dict[str, Any]) -> list[Any]:
    """The rows of an object: a list under one key, columns, a form that pandas writes, or the object itself."""
    values = list(data.values())
    if not values:
        return []
    lists_of_rows = [value for value in values if _is_rows(value)]
    if len(lists_of_rows) == 1:
        # The labels beside the list hold for each of its rows. A result beside it is no result of theirs.
        labels = {name: value for name, value in data.items() if isinstance(value, str) or name == "seed"}
        return [labels | row if labels and isinstance(row, dict) else row for row in lists_of_rows[0]]
    if isinstance(data.get("columns"), list) and isinstance(data.get("data"), list):
        return _split_records(data)
    if not lists_of_rows and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        return [dict(zip(data, row, strict=True)) for row in zip(*values, strict=True)]
    if all(map(_is_index, values)):
        index = dict.fromkeys(chain.from_iterable(values))
        return [{INDEX: label} | {name: cells.get(label) for name, cells in data.items()} for label in index]
    if _is_index(data) and all(isinstance(value, dict) for value in values):
        return [{INDEX: label} | row for label, row in data.items()]
    numbered = [_NUMBERED_LEVEL.search(name) for name in flatten(data)]
    if numbered and all(numbered) and (first := numbered[0]):
        raise NestedRuns(first.string, depth=first.string.count("/", 0, first.start()) + 1)
    return [data]


def _split_records(data: dict[str, Any]) -> list[dict[str, Any]]:
    names = [str(name) for name in data["columns"]]
    if not all(isinstance(row, list) and len(row) == len(names) for row in data["data"]):
        raise ValueError("each row of its data must have one cell for each of its columns.")
    records = [_without_repeats(list(zip(names, row, strict=True))) for row in data["data"]]
    if not isinstance(data.get("index"), list):
        return records
    return [_index_cells(label) | record for label, record in zip(data["index"], records, strict=True)]


def _index_cells(label: Any) -> dict[str, Any]:
    if isinstance(label, list):
        return {f"level_{level}": part for level, part in enumerate(label)}
    return {INDEX: label}


def _leaves(data: Any, levels: list[str], labels: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A row for each innermost value, with a column for each key on the way to it."""
    if not levels:
        for leaf in data if _is_rows(data) else [data]:
            record = leaf if isinstance(leaf, dict) else {"value": leaf}
            for name in labels.keys() & record.keys():
                if str(labels[name]) != str(record[name]):
                    raise UserError(f"'{name}' names a level, and also a value inside it. Rename the level.")
            yield labels | record
    elif isinstance(data, dict | list) and data:
        for label, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _leaves(inner, levels[1:], labels | {levels[0]: label})
    else:
        where = "/".join(map(str, labels.values())) or "the top"
        raise UserError(f"At {where} it holds {data!r:.40}, where `levels` expects keys for '{levels[0]}'.")


def read_lines(content: bytes, keys: SourceKeys) -> Grid:
    lines = enumerate(io.TextIOWrapper(io.BytesIO(content), keys.encoding), 1)
    filled = ((number, text) for number, line in lines if (text := line.strip(" \t\n\ufeff")))
    # In parts, because a mapping for every row at once would take several times the memory.
    parts = iter(lambda: dict(islice(filled, _LINES_AT_ONCE)), {})
    return stack(from_records(_decoded(part), list(part)) for part in parts)


def _decoded(lines: dict[int, str]) -> list[Any]:
    with suppress(ValueError):  # All at once is quicker, but does not say which line is at fault.
        records = _DECODER.decode(f"[{','.join(lines.values())}]")
        if len(records) == len(lines):
            return list(records)
    records = []
    for number, line in lines.items():
        try:
            records.append(_DECODER.decode(line))
        except ValueError as error:
            raise ValueError(f"line {number}: {getattr(error, 'msg', error)}") from error
    return records
