"""The keys of an experiment that say where its results are, and how to read them."""

from typing import Annotated, Literal

from pydantic import Field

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
    step: Text | None = None
    """The column that numbers the points of a run's curve, such as the epoch."""
    fold: Text | None = None
    """The column, or list-valued output, that names each cross-validation fold or random resample."""
    repeat: Text | None = None
    """The column, or list-valued output, that names each repetition of the cross-validation."""
    test_share: Annotated[float, Field(gt=0, lt=1)] | None = None
    """The share of the data that each random resample tests on."""
    example: Text | None = None
    """The column, or list-valued output, that names each test item."""
    cluster: Text | None = None
    """The column, or list-valued output, that groups test items which are not independent."""
