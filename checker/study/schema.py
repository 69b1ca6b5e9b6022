"""The keys of a study file. `reprocheck schema` prints this model as JSON Schema."""

import json
import math
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from checker import limits


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return json.dumps(value)
    return str(value) if isinstance(value, int | float) else value


def _finite(value: Any) -> Any:
    try:
        json.dumps(value, allow_nan=False)
    except ValueError:
        raise ValueError("must be finite; pass NaN or infinity as text, or use null") from None
    return value


def _tolerance(value: float | str) -> float | str:
    if isinstance(value, str) and not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*%?", value):
        raise ValueError(f"must be a number such as 0.005 or a percentage such as 5%, not '{value}'")
    if not 0 <= float(str(value).rstrip("%")) < math.inf:
        raise ValueError("must be finite and not negative")
    return value


def _expected(value: Any) -> Any:
    listed = value if isinstance(value, list) else [value]
    if "error" in listed:
        raise ValueError("cannot list error: a broken run is never an expected result")
    return [status.lower() if isinstance(status, str) else status for status in listed]


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Text = Annotated[str, BeforeValidator(_as_text, json_schema_input_type=str | float)]
Texts = Annotated[list[Text], BeforeValidator(_listed, json_schema_input_type=str | list[str | float])]
Value = Annotated[Any, AfterValidator(_finite)]
Outcome = Literal["pass", "fail", "inconclusive"]
Expect = Annotated[
    list[Outcome],
    Field(min_length=1),
    BeforeValidator(_expected, json_schema_input_type=Outcome | list[Outcome]),
]
Seed = Annotated[int, Field(ge=0, lt=2**32)]
SeedCount = Annotated[int, Field(ge=1, le=limits.SEEDS)]
Confidence = Annotated[float, Field(ge=0.5, le=0.999999999)]


class Entry(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, data: Any) -> Any:
        """`params:` with nothing after it means no parameters."""
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None or key not in cls.names()}

    @classmethod
    def names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]


class SeedRange(Entry):
    min: SeedCount | None = None
    """Seeds at the first look (5)."""
    max: SeedCount | None = None
    """Seeds at the last look (40)."""
    first: Seed | None = None
    """The first seed (1)."""


Seeds = SeedCount | Annotated[list[Seed], Field(min_length=1, max_length=limits.SEEDS)] | SeedRange


class ExperimentEntry(Entry):
    python: str | None = None
    """A function, as train.py:run or package.module:run."""
    command: str | None = None
    """A command line with {seed} and a {placeholder} for each parameter. No shell reads it."""
    table: str | None = None
    """A file with one row per run: CSV, TSV, JSON, JSON Lines, Parquet or xlsx."""
    params: dict[str, Value] = {}
    """Every parameter, with its default."""
    metrics: dict[str, Text] = {}
    """Metrics derived from one run's outputs."""
    rename: dict[str, str] = {}
    """New names for outputs and columns."""
    deterministic: bool = False
    """One run is enough, and counts as a constant."""
    timeout: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """Seconds after which a run is stopped."""
    threads: Annotated[int, Field(ge=1)] | None = None
    """Threads per run."""
    cwd: str = "."
    """The folder that runs start in."""
    env: dict[str, Text] = {}
    """Environment variables, which may hold placeholders."""
    inputs: Texts | None = None
    """Globs of files that runs depend on."""
    parallel: bool | None = None
    """Whether runs may overlap. Functions do by default, commands do not."""
    capture: dict[str, str] = {}
    """For each metric, a regular expression whose group finds it in what the command prints."""
    seed: Text | None = None
    """The table's seed column."""
    sheet: Text | None = None
    """The workbook's sheet."""
    decimal: Literal[".", ","] | None = None
    """The table's decimal mark, where its numbers do not show it."""
    encoding: Literal["utf-8", "utf-16", "latin-1"] = "utf-8"
    """The encoding of a CSV or TSV table."""


class ClaimEntry(Entry):
    id: Annotated[Text, Field(min_length=1, max_length=200)]
    """Unique in its file."""
    assertion: str = Field(alias="assert")
    """What must hold, such as acc(dropout=0.5) > acc(dropout=0)."""
    says: Text = ""
    """The claim as a plain sentence."""
    source: Text = ""
    """Where it is made."""
    published: Text = ""
    """The figures that the source gives."""
    note: Text = ""
    """Shown with the verdict."""
    tags: Texts = []
    """Words that -k can select."""
    expect: Expect = ["pass"]
    """The statuses that keep the gate green."""
    tolerance: Annotated[float | str, AfterValidator(_tolerance)] | None = None
    """Differences no larger than this count as none: 0.005, or 5% of the right side."""
    given: dict[str, Value] = {}
    """Parameters for every call in the assertion."""
    for_each: list[dict[str, Value]] | dict[str, list[Value]] | None = None
    """One claim per row, or per combination of the listed values."""
    across: Texts | dict[str, list[Value]] | None = None
    """The tasks to aggregate over: a parameter and its values, or a table's column."""
    seeds: Seeds | None = None
    """Overrides the study's."""
    confidence: Confidence | None = None
    """Overrides the study's."""


class StudyEntry(Entry):
    """A reprocheck study."""

    title: Text = ""
    """Shown in the report."""
    source: Text = ""
    """Where the claims are made."""
    seeds: Seeds = SeedRange()
    """A range {min, max, first}, an exact count, or a list."""
    confidence: Confidence = 0.95
    """One minus the chance of a wrong verdict."""
    experiments: Annotated[dict[str, ExperimentEntry], Field(min_length=1)]
    """Each has one of python, command and table."""
    metrics: dict[str, Text] = {}
    """Metrics derived from one run's outputs, for every experiment."""
    claims: Annotated[list[ClaimEntry], Field(min_length=1)]
    """Each has an id and an assert."""
