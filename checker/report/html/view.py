"""What the HTML report shows, worked out before any template runs."""

import json
import re
from collections import Counter
from dataclasses import dataclass

from checker.base.numbers import column, number
from checker.base.text import counted
from checker.report import words
from checker.report.html import figures
from checker.report.html.axis import Axis
from checker.report.html.figures import Plot
from checker.report.reading import decisive, reading
from checker.results import Arm, Check, Claim, Results, Run, Status, Stop, Study

MOST_RUNS = 50  # of an arm
MOST_ROWS = 5000  # of all arms together; runs.csv has the rest
MOST_OUTPUTS = 12
MOST_LOGS = 5  # of a claim
MOST_CHECKS = 60
LONG = 150  # claims; a longer report leaves out the curves that are only context

_STOPS: dict[Stop, str] = {
    "settled": "Sampling stopped at {seeds}, when the verdict was settled.",
    "fixed": "The number of runs was fixed in advance, at {runs}.",
    "seed-budget": "Sampling stopped at {seeds}, the end of the seed budget.",
    "run-budget": "Sampling stopped at {seeds}, because --max-runs allowed no more runs.",
    "seed-ignored": "Sampling stopped at {seeds}, because every seed gave the same outputs.",
    "error": "Sampling stopped at an error. A broken run is never dropped to judge on the rest.",
}


@dataclass(frozen=True)
class Mini:
    """A small interval plot, in the pixels of a box 140 wide."""

    zone: tuple[float, float]
    marks: list[float]
    bar: tuple[float, float] | None
    dot: float


@dataclass(frozen=True)
class Effect:
    check: Check
    value: str
    interval: str
    mini: Mini | None


@dataclass(frozen=True)
class ArmView:
    arm: Arm
    anchor: str
    name: str
    params: str
    columns: list[str]
    rows: list[tuple[Run, list[str]]]
    cut: bool  # some runs or outputs are only in runs.csv


@dataclass(frozen=True)
class ClaimView:
    claim: Claim
    anchor: str
    source: str
    sentence: str
    effect: Effect | None
    checks: list[Effect]
    stop: str
    plots: list[Plot]
    context: list[Plot]
    arms: list[ArmView]
    failures: list[tuple[ArmView, Run]]
    failed: int


@dataclass(frozen=True)
class Group:
    title: str
    study: Study | None  # None: the surprises of every study
    claims: list[ClaimView]


@dataclass(frozen=True)
class Count:
    status: Status
    label: str
    claims: int
    expected: int


@dataclass(frozen=True)
class Page:
    results: Results
    long: bool
    title: str
    subjects: list[str]
    counts: list[Count]
    groups: list[Group]
    arms: list[ArmView]


def page(results: Results) -> Page:
    share = min(MOST_RUNS, MOST_ROWS // max(len(results.arms), 1))
    arms = [_arm(arm, place, share) for place, arm in enumerate(results.arms, 1)]
    studies = {claim.file: Study(file=claim.file, title=claim.file) for claim in results.claims}
    studies |= {study.file: study for study in results.studies if study.file in studies}
    anchors, long = _anchors(results.claims), len(results.claims) > LONG
    groups = {None: Group("Not as expected", None, [])} | {
        file: Group(study.title or file, study, []) for file, study in studies.items()
    }
    for claim in words.by_urgency(results.claims):
        view = _claim(claim, anchors[claim.file, claim.id], studies[claim.file], arms, long)
        groups[claim.file if claim.as_expected else None].claims.append(view)
    subjects = [group.title for group in groups.values() if group.study]
    several = f"{counted(len(results.claims), 'claim')} from {len(studies):,} studies"
    title = subjects[0] if len(subjects) == 1 else several
    filled = [group for group in groups.values() if group.claims]
    return Page(results, long, title, subjects, _counts(results.claims), filled, arms)


def _counts(claims: list[Claim]) -> list[Count]:
    labels: dict[Status, str] = {
        "pass": "hold",
        "fail": "fail",
        "inconclusive": "inconclusive",
        "error": "broke",
    }
    found = Counter(claim.status for claim in claims)
    expected = Counter(claim.status for claim in claims if claim.as_expected)
    return [Count(status, label, found[status], expected[status]) for status, label in labels.items()]


def _anchors(claims: list[Claim]) -> dict[tuple[str, str], str]:
    """A claim's link comes from its id, so it outlives a change of status."""
    anchors, seen = {}, Counter[str]()
    for claim in claims:
        name = "claim-" + re.sub(r"[^\w.]+", "-", claim.id).strip("-")
        seen[name] += 1
        anchors[claim.file, claim.id] = name + f"--{seen[name]}" * (seen[name] > 1)
    return anchors


def _claim(claim: Claim, anchor: str, study: Study, every_arm: list[ArmView], long: bool) -> ClaimView:
    arms = [every_arm[place] for place in claim.arms]
    failures = [(arm, run) for arm in arms for run in arm.arm.runs if run.error and claim.status == "error"]
    stop = _STOPS[claim.stop].format(seeds=counted(claim.seeds, "seed"), runs=f"{claim.seeds:,}")
    if len(claim.looks) > 1:
        stop += f" Looks were planned at {', '.join(map(str, claim.looks[:-1]))} and {claim.looks[-1]} seeds."
    check = decisive(claim)
    return ClaimView(
        claim=claim,
        anchor=anchor,
        source=claim.source or study.source,
        sentence=words.sentence(claim),
        effect=_effect(check) if check else None,
        checks=[_effect(check) for check in claim.checks[:MOST_CHECKS]],
        stop=stop,
        plots=figures.evidence(claim),
        context=[] if long else figures.context(claim),
        arms=arms,
        failures=failures[:MOST_LOGS],
        failed=len(failures),
    )


def _effect(check: Check) -> Effect:
    if check.estimate is None:
        return Effect(check, "", "", None)
    if check.kind in ("always", "repeatable"):
        return Effect(check, f"{check.runs - check.estimate:,.0f} of {check.runs:,}", "runs agree", None)
    found = reading(check)
    axis = Axis.around([found.estimate, found.low, found.high, *found.marks], 0, 140, 0.2)
    bar = axis.span(found.low, found.high) if check.level else None
    mini = Mini(axis.span(*found.region), list(map(axis.at, found.marks)), bar, axis.at(found.estimate or 0))
    shown = found.shown
    if check.kind == "plausible" and check.left and check.right:
        return Effect(check, number(check.left.estimate or 0), f"published {check.right.label}", mini)
    absent = "recomputed" if check.kind == "matches" else "no interval" if check.level else "deterministic"
    return Effect(check, shown.estimate, shown.interval or absent, mini)


def _arm(arm: Arm, place: int, most: int) -> ArmView:
    runs = arm.runs[:most]
    outputs = list(dict.fromkeys(name for run in runs for name in run.outputs))
    columns = outputs[:MOST_OUTPUTS]
    return ArmView(
        arm=arm,
        anchor=f"arm-{place}",
        name=f"{arm.experiment}({arm.label or 'defaults'})",
        params=", ".join(f"{name}={json.dumps(v, ensure_ascii=False)}" for name, v in arm.params.items()),
        columns=columns,
        rows=[(run, row) for run, *row in zip(runs, *(_cells(runs, name) for name in columns), strict=True)],
        cut=len(runs) < arm.total or columns != outputs,
    )


def _cells(runs: list[Run], name: str) -> list[str]:
    values = [run.outputs.get(name) for run in runs]
    shown = iter(column([value for value in values if value is not None]))
    return [
        "not finite" * (name in run.outputs) if value is None else next(shown)
        for run, value in zip(runs, values, strict=True)
    ]
