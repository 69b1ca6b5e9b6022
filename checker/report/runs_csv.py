"""runs.csv: one row per run."""

import csv
import io
import json

from pydantic import JsonValue

from checker.base.text import plain
from checker.report import words
from checker.results import Results


def render(results: Results) -> str:
    rows = results.rows()
    if results.selection:
        rows = [row | {"partial verify": words.selection(results)} for row in rows]
    columns = list(dict.fromkeys(name for row in rows for name in row)) or ["file", "experiment", "seed"]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(as_cell, columns))
    writer.writerows([as_cell(row[name]) if name in row else None for name in columns] for row in rows)
    return out.getvalue()


def as_cell(value: JsonValue) -> JsonValue:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    text = plain(value)
    # A spreadsheet runs such text as a formula, unless an apostrophe comes first.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
