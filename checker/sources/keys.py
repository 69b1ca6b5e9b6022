"""The keys of an experiment that say where its results are, and how to read them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from checker.base.entries import Entry, Text, Texts


def _known_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError(f"must be an encoding such as utf-8, utf-16 or cp1252, not '{name}'") from None
    return name


class UnitKeys(Entry):
    """What a row of a table is, or an item of a list that a run returns."""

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
    rename: dict[str, str] = {}
    """New names for outputs and columns."""


class FileKeys(Entry):
    """How to read a file, whether it is a table or what a command wrote."""

    step: Text | None = None
    """The column that numbers the points of a run's curve, such as the epoch. `row` takes them in order."""
    header: Annotated[int, Field(ge=1)] | None = None
    """The row that holds the names of the columns, counted from 1."""
    levels: Texts = []
    """Names for the keys of nested JSON, from the outside in."""
    sheet: Text | None = None
    """The workbook's sheet."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, where the numbers do not show it."""
    encoding: Annotated[str, AfterValidator(_known_encoding)] = "utf-8"
    """The encoding of a text file."""


class SourceKeys(UnitKeys, FileKeys):
    table: str | None = None
    """A file of results, or many, as in results/{method}/{seed}/metrics.json."""
    mlflow: str | None = None
    """An MLflow store: its folder, its SQLite file or a tracking URI."""
    seed: Text | None = None
    """The column that names each independent run. `row` says that every row is one."""
    wide: Text | None = None
    """The metric that the cells hold, where each seed has a column of its own."""
    stops_early: bool = False
    """Whether runs end at different steps on purpose, as with early stopping."""
    runs: Annotated[int, Field(ge=1)] | str | None = None
    """How many runs each published summary is of, or the column that says so."""
    spread: Literal["sd", "se", "ci95"] | None = None
    """What follows the ± of a summary: a standard deviation, a standard error, or half a 95% interval."""
    errors: dict[str, str] = {}
    """For each column of published means, the column of their errors."""
