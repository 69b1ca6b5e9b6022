"""The keys of an experiment that say where its results are, and how to read them."""

from typing import Literal

from checker.base.entries import Entry, Text


class SourceKeys(Entry):
    table: str | None = None
    """A file with one row per run: CSV, TSV, JSON, JSON Lines, Parquet or xlsx."""
    rename: dict[str, str] = {}
    """New names for outputs and columns."""
    seed: Text | None = None
    """The table's seed column."""
    sheet: Text | None = None
    """The workbook's sheet."""
    decimal: Literal[".", ","] | None = None
    """The table's decimal mark, where its numbers do not show it."""
    encoding: Literal["utf-8", "utf-16", "latin-1"] = "utf-8"
    """The encoding of a CSV or TSV table."""
