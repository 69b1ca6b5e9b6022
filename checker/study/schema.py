"""The keys of a study file. `reprocheck schema` prints this model as JSON Schema."""

import json
import math
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from checker.base import limits
from checker.base.entries import Entry, Text, Texts
from checker.sources.keys import SourceKeys
from checker.study.process_keys import ProcessKeys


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


class SeedRange(Entry):
    min: SeedCount | None = None
    """Seeds at the first look (10)."""
    max: SeedCount | None = None
    """Seeds at the last look (40)."""
    first: Seed | None = None
    """The first seed (1)."""


Tasks = Texts | dict[str, list[Value] | Literal["common"]]
Seeds = SeedCount | Annotated[list[Seed], Field(min_length=1, max_length=limits.SEEDS)] | SeedRange


class ExperimentEntry(ProcessKeys, SourceKeys):
    params: dict[str, Value] = {}
    """Every parameter, with its default."""
    metrics: dict[str, Text] = {}
    """Metrics derived from one run's outputs."""
    deterministic: bool = False
    """One run is enough, and counts as a constant."""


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
    for_each: list[dict[str, Value]] | dict[str, list[Value] | str] | None = None
    """One claim per row, or per combination of the listed values. NAME.rows and NAME.columns list a table's."""
    across: Tasks | None = None
    """A fixed set of tasks to aggregate over: a parameter and its values, or a table's column."""
    over: Tasks | None = None
    """As `across`, but the tasks are a sample, and the claim is about tasks like them."""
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
    about: Text = ""
    """The set-up in a few sentences, shown in the report."""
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
