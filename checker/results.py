"""The content of results.json, which is all that the renderers read."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

from checker.base.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 2  # format 1 lacks some fields, whose defaults say what it meant

Status = Literal["pass", "fail", "inconclusive", "error"]
Stop = Literal[
    "settled",
    "fixed",  # there was one look, as for a table
    "seed-budget",
    "gave-up",  # the seeds that were left had next to no chance of settling it
    "run-budget",  # --max-runs
    "seed-ignored",
    "parameter-ignored",
    "error",
]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Quantity(Record):
    """An estimate with its own interval at the claim's confidence. It is shown, never judged."""

    label: str
    estimate: float | None
    low: float | None = None  # None: unbounded
    high: float | None = None
    constant: bool = False  # a literal, or a deterministic result
    literal: bool = False  # a number written in the study, and not measured
    values: list[float] = []  # one per seed, where that has a meaning; large tables are thinned by rank
    sd: float | None = None  # of all the per-seed values
    printed: str = ""  # a published summary as its table has it, such as "92.3 ± 0.4"


class Task(Record):
    label: str
    left: Quantity
    right: Quantity


class Check(Record):
    """Left minus right against a threshold.

    `compare`: the interval is set against `threshold`; for `==` against the band from minus to plus it.
    `matches`: as `==`, with the estimate alone. The right side is the published figure.
    `plausible`: left is the metric and right the published figure. The estimate is their distance minus two
    standard deviations, which must be `<=` the threshold.
    `reproduces`: as `==`. The right side is the printed mean, and `threshold` is two printed standard deviations
    plus rounding and tolerance.
    `always`, `repeatable`: the estimate counts the runs that break it, and the sides are absent.
    """

    text: str
    kind: Literal["compare", "matches", "plausible", "reproduces", "always", "repeatable"]
    op: Literal["<", "<=", ">", ">=", "=="]
    estimate: float | None
    low: float | None  # None: unbounded
    high: float | None
    threshold: float  # effective: the tolerance with its sign, a relative one multiplied out
    holds: bool | None  # None: unknown
    method: str  # such as "paired t" or "Welch t"
    level: float | None = None  # the interval's confidence after the error budget is split; None: no interval
    runs: int = 0  # the smallest arm's
    note: str = ""  # such as "no variation in 40 runs"
    condition: str = ""  # for `always` and `repeatable`: what stands inside the brackets
    left: Quantity | None = None
    right: Quantity | None = None
    differences: list[float] = []  # left minus right per seed, where the sides are paired
    tasks: list[Task] = []  # under `across`; for `prob` and `count`, the sides of the inner comparison
    interaction: bool = False  # each side is itself a difference between arms
    relative: float | None = None  # a relative tolerance as a signed share of the right side: 0.1 for 10%
    parts: list[Quantity] = []  # each statistic that goes into the sides, where a side is made of several


class Sweep(Record):
    shape: Literal["increasing", "decreasing", "inverted_u", "u_shaped", "best"]
    metric: str
    parameter: str
    points: list[Quantity]  # each labelled with the parameter's value
    sides: list[str] = []  # the label that each point has as a side of a check
    named: list[int] = []  # for `best`: the points claimed to be best


class Ranking(Record):
    """The mean ranks of some arms over tasks, where 1 is the highest."""

    metric: str
    parameter: str
    points: list[Quantity]  # each labelled with the parameter's value
    critical_difference: float  # Nemenyi's, at the claim's confidence


class Cell(Record):
    """A claim's place in a published table that one entry of the study checks cell by cell."""

    table: str  # that entry's id
    row: str
    column: str
    row_name: str  # what the rows are, such as "dataset"
    column_name: str


class Curve(Record):
    """The mean over seeds of one arm's curve, in a band of one standard deviation."""

    metric: str
    arm: str
    used: bool  # the assertion reads it; otherwise it is context
    step: list[float]
    mean: list[float]
    sd: list[float]


class Run(Record):
    seed: int | str | None  # None: a table without a seed column
    outputs: dict[str, float | None] = {}  # a curve's last value; None: NaN or infinite
    seconds: float = 0
    cached: bool = False
    repeat: bool = False  # the second run of a seed, for `repeatable`
    error: str = ""
    log: str = ""  # the end of it, for a failed run
    command: str = ""  # repeats a failed run


class Arm(Record):
    file: str
    experiment: str
    kind: Literal["python", "command", "table"]
    target: str  # the function, command or file
    label: str  # the parameters that differ from the defaults
    params: dict[str, JsonValue]
    fingerprint: str  # of everything its runs depend on
    command: str = ""  # repeats its first run
    tested: list[str] = []  # the outputs that claims read
    total: int  # more than len(runs) for a large table, whose rows are not all copied
    runs: list[Run]


class Claim(Record):
    id: str  # unique in its file
    file: str
    says: str = ""
    assertion: str
    source: str = ""
    note: str = ""
    published: str = ""
    tags: list[str] = []
    tolerance: str = ""  # as written
    confidence: float
    status: Status
    expect: list[Status]
    seeds: int  # per arm; for tables, the rows of the smallest arm
    looks: list[int] = []  # the seed counts at which it could be judged
    stop: Stop
    reason: str = ""  # what broke, or what would settle it
    tasks: int = 0  # under `across` or `over`
    unit: str = "seed"  # what the verdict generalises over: "seed", "fold", "resample", "test item" or "task"
    evidence: str = ""  # how much of it there is, in words: "20 seeds", "1,190 test items in 240 clusters"
    caveat: str = (
        ""  # why its interval is wider than its confidence, and how rare a failure it could have missed
    )
    given: dict[str, JsonValue] = {}  # the values from `given` and the `for_each` row
    definitions: dict[str, str] = {}  # the formula of each derived metric that it reads
    cell: Cell | None = None
    checks: list[Check] = []
    decisive: int = 0  # the check that best explains the status
    sweeps: list[Sweep] = []
    rankings: list[Ranking] = []
    curves: list[Curve] = []
    arms: list[int] = []  # places in Results.arms; the claim used the first `seeds` of its own seeds
    command: str = ""  # verifies this claim alone

    @property
    def as_expected(self) -> bool:
        """A claim that --max-runs cut short has not ended at all."""
        return self.status in self.expect and self.stop != "run-budget"


class Study(Record):
    file: str
    title: str
    source: str = ""
    about: str = ""  # the set-up, in the author's words


class RunCounts(Record):
    executed: int
    cached: int
    failed: int = 0  # of those executed
    saved: int = 0  # by stopping early, against every claim's full seed budget
    seconds: float = 0  # the run time of all of them, cached ones too


class Provenance(Record):
    started: str  # ISO 8601, UTC
    seconds: float
    versions: dict[str, str]  # reprocheck, Python and the experiments' libraries
    platform: str
    cpu: str
    workers: int
    cluster: bool = False
    devices: list[str] = []  # the GPUs that runs used
    commit: str | None = None
    dirty: bool | None = None


class Selection(Record):
    """The claims that a partial verify kept."""

    options: str  # as on the command line, such as "-k headline"
    total: int  # the claims that the studies hold


class Results(Record):
    format: int = FORMAT
    runs: RunCounts
    provenance: Provenance
    studies: list[Study]
    claims: list[Claim]
    arms: list[Arm]
    skipped: list[str] = []  # YAML files that are not studies
    selection: Selection | None = None  # None: every claim was verified

    @property
    def exit_code(self) -> int:
        if any(claim.status == "error" for claim in self.claims):
            return 3
        return 0 if all(claim.as_expected for claim in self.claims) else 1

    def rows(self) -> list[dict[str, JsonValue]]:
        """One row per run. A parameter or output whose name is taken gets a prefix."""
        rows = []
        for arm in self.arms:
            for run in arm.runs:
                row: dict[str, JsonValue] = {"file": arm.file, "experiment": arm.experiment}
                row |= run.model_dump(include={"seed", "repeat", "cached", "seconds"})
                row["failure"] = run.error  # "error" is too common a name for a metric
                for prefix, values in (("param.", arm.params), ("output.", run.outputs)):
                    row |= {prefix * (name in row) + name: value for name, value in values.items()}
                rows.append(row)
        return rows

    def dataframe(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows())


def read_results(path: Path) -> Results:
    """Read a results.json, or the one in a folder."""
    file = path / "results.json" if path.is_dir() else path
    try:
        data = json.loads(file.read_bytes())
        version = data["format"]
        if version > FORMAT:
            raise UserError(
                f"{file} has format {version}, and this reprocheck reads up to {FORMAT}. Upgrade reprocheck."
            )
        return Results.model_validate(data | {"format": FORMAT})
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}. `reprocheck verify` writes it.") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise UserError(
            f"{file} is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}."
        ) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UserError(f"{file} is not a whole results.json from `reprocheck verify`.") from error
