"""A verdict's evidence in plain sentences, shared by every output.

They give what was measured, then the fact that the deciding check established, then what that means for the
claim. In that order they are right under any `not` or `or`.
"""

import math

from checker.base.numbers import number, percent, show
from checker.base.text import counted, joined, line
from checker.report import measured, words
from checker.report.reading import decisive, difference, reading
from checker.results import Check, Claim, Sweep

MOST_LISTED = 6  # values or conditions, in one sentence

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!="}
_BOUNDS = {
    "<": "below",
    "<=": "at most",
    ">": "above",
    ">=": "at least",
    "==": "between",
    "!=": "not between",
}
_ENDINGS = {"pass": "as claimed", "fail": "contrary to the claim", "inconclusive": "but the claim stays open"}


def explanation(claim: Claim) -> list[str]:
    """The evidence, what broke or would settle the claim, and what to do if it fails the gate."""
    return list(dict.fromkeys(filter(None, (sentence(claim), claim.reason, words.next_step(claim)))))


def sentence(claim: Claim) -> str:
    check = decisive(claim)
    if check is None or check.estimate is None:
        return claim.reason
    if check.kind in ("always", "repeatable"):
        parts = [_every_run(claim, check)]
    elif check.kind == "plausible":
        parts = _plausible(claim, check)
    elif check.kind == "matches":
        parts = _matches(claim, check)
    elif check.kind == "reproduces":
        parts = _reproduces(claim, check)
    elif reading(check).subject is None and check.left and check.right:
        parts = _two_sides(claim, check)
    else:
        parts = _one_side(claim, check)
    return line(" ".join(parts))


def _evidence(claim: Claim) -> str:
    """How much the deciding check rests on. Results of format 1 do not say, and have only seeds."""
    if claim.evidence:
        return claim.evidence
    size = counted(claim.checks[claim.decisive].runs or claim.seeds, "seed")
    return f"{size} on each of {claim.tasks:,} tasks" if claim.tasks > 1 else size


def _which(claim: Claim) -> str:
    """Introduces the one check that is described, where the claim has several."""
    if len(claim.checks) < 2:
        return ""
    role = {"pass": "is the closest call", "fail": "decides"}.get(claim.status, "keeps the claim open")
    return f"Of {len(claim.checks):,} checks, this one {role}:"


def _opening(claim: Claim, check: Check) -> str:
    """The words before a measured value. A metric's name keeps its case, so it never begins a sentence."""
    over = f"over {_evidence(claim)}," if claim.evidence or check.runs > 1 else "as measured,"
    return f"{_which(claim)} {over}" if _which(claim) else _capitalised(over)


def _conclusion(claim: Claim, check: Check, fact: str) -> str:
    """`fact` is what was established or, if nothing was, what is in question."""
    note = f" ({check.note})" if check.note else ""
    if check.holds is None:
        return f"This does not show whether {fact}{note}."
    return f"This shows that {fact}{note}, {_ENDINGS[claim.status]}."


def _interval(check: Check, of: str, ends: str) -> str:
    return f" ({percent(check.level)} interval of {of}: {ends})" if check.level and ends else ""


def _established(check: Check, op: str) -> str:
    return _OPPOSITE[op] if check.holds is False else op


def _one_side(claim: Claim, check: Check) -> list[str]:
    found = reading(check)
    shown = found.shown
    subject = found.subject.label if found.subject else f"the difference in {check.text}"
    fact = f"it is {_BOUNDS[_established(check, found.op)]} {' and '.join(shown.marks)}"
    value = f"{subject} was {shown.estimate}{_interval(check, 'that value', shown.interval)}."
    return [_opening(claim, check), value, _conclusion(claim, check, fact)]


def _two_sides(claim: Claim, check: Check) -> list[str]:
    assert check.left and check.right and check.estimate is not None
    (left, first), (right, second) = measured.sides(check)
    found = difference(check)
    way, other = ("lower", "higher") if check.estimate < 0 else ("higher", "lower")
    facing = found.mirrored() if check.estimate < 0 else found
    # Zero is a mark too, so that no effect is rounded away and then given a direction.
    shown = show(facing.estimate, facing.low, facing.high, (0, abs(check.threshold)))
    ends = f"{shown.interval} {way}" if shown.interval else ""
    if ends and shown.low.startswith("−"):
        ends = f"{shown.low.removeprefix('−')} {other} to {shown.high} {way}"
    size = f"{shown.estimate} {way}" if check.estimate else "neither higher nor lower"
    interval = _interval(check, "the difference", ends)
    margin = f"{measured.share(check)} ({shown.marks[1]})" if check.relative else shown.marks[1]
    conclusion = _conclusion(claim, check, _relation(check, margin))
    if claim.sweeps:
        detail = f"{left} was {size} than {right}{interval}."
        return [_sweep(claim, claim.sweeps[0]), _opening(claim, check), detail, conclusion]
    plain = (check.left.estimate or 0) - (check.right.estimate or 0)
    # Signed ranks estimate the difference on a typical task, which is not the difference of the two means.
    typical = claim.unit == "task" and not math.isclose(plain, check.estimate, rel_tol=1e-6)
    subject = "On a typical task the first" if typical else "The first"
    verb = "averaged" if typical else "was"
    both = f"{left} {verb} {first} and {right} {verb} {second}."
    return [_opening(claim, check), both, f"{subject} is {size}{interval}.", conclusion]


def _relation(check: Check, margin: str) -> str:
    """How the left side stands to the right."""
    op = _established(check, check.op)
    if op == "==":
        return f"the two are within {margin} of each other"
    if op == "!=":
        return f"the two differ by more than {margin}"
    way = "higher" if op in (">", "<=") else "lower"
    # An open question is asked without a negation, since both forms have the same answer.
    denied = op in ("<=", ">=") and check.holds is not None
    if check.threshold == 0 and denied and _excludes_zero(check):
        return f"it is {'lower' if way == 'higher' else 'higher'}"
    if check.threshold == 0:
        return f"it is not {way}" if denied else f"it is {way}"
    return f"it is no more than {margin} {way}" if denied else f"it is more than {margin} {way}"


def _excludes_zero(check: Check) -> bool:
    return (check.low is not None and check.low > 0) or (check.high is not None and check.high < 0)


def _sweep(claim: Claim, sweep: Sweep) -> str:
    """Points that settle early get fewer seeds, so their means need not differ by what a check found."""
    fewest = min(check.runs for check in claim.checks)
    start = f"As measured, {sweep.metric}"
    if len(claim.looks) > 1 and claim.unit == "seed" and fewest < claim.seeds:
        start = f"With up to {claim.seeds:,} seeds at each point, {sweep.metric}"
    values = measured.values(sweep.points)
    if len(values) <= MOST_LISTED:
        places = joined([point.label for point in sweep.points])
        return f"{start} was {joined(values)} at {sweep.parameter} {places}."
    if found := measured.extreme(sweep):
        word, point = found
        return f"{start} was {word} at {sweep.parameter}={point.label}, with {values[sweep.points.index(point)]}."
    first, last = (f"{sweep.parameter}={sweep.points[end].label}" for end in (0, -1))
    return f"{start} went from {values[0]} at {first} to {values[-1]} at {last}."


def _plausible(claim: Claim, check: Check) -> list[str]:
    assert check.left
    mean, band = measured.mean_and_band(check)
    runs = f"was {mean} every time"
    if band:
        runs = f"averaged {mean}{_range(check.left.values)}. The mean ± 2 standard deviations spans {band}"
    figure = f"the published {measured.published(check)}"
    if check.holds is None:
        conclusion = _conclusion(claim, check, f"one such run could give {figure}")
    else:
        place = "within reach of" if check.holds else "out of reach for"
        conclusion = f"So {figure} is {place} one such run, {_ENDINGS[claim.status]}."
    return [_opening(claim, check), f"{check.left.label} {runs}.", conclusion]


def _range(values: list[float]) -> str:
    if not values:
        return ""
    return f", with single runs from {number(min(values))} to {number(max(values))}"


def _matches(claim: Claim, check: Check) -> list[str]:
    ((subject, value),) = measured.sides(check)
    place = "within" if check.holds else "more than"
    margin = f"{difference(check).shown.marks[-1]} {'of' if check.holds else 'from'}"
    return [
        _opening(claim, check),
        f"{subject} comes to {value}.",
        f"That is {place} {margin} the published {measured.published(check)}, {_ENDINGS[claim.status]}.",
    ]


def _reproduces(claim: Claim, check: Check) -> list[str]:
    assert check.left
    shown = reading(check).shown
    place = "outside" if check.holds is False else "inside"
    return [
        _opening(claim, check),
        f"{check.left.label} averaged {shown.estimate}{_interval(check, 'the mean', shown.interval)}.",
        f"The published {measured.published(check)} allows a mean from {' to '.join(shown.marks)}:",
        f"two standard deviations each way, plus rounding{' and the tolerance' if claim.tolerance else ''}.",
        _conclusion(claim, check, f"the mean is {place} that range"),
    ]


def _every_run(claim: Claim, check: Check) -> str:
    broken, runs = round(check.estimate or 0), check.runs or claim.seeds
    condition = check.condition or check.text
    alike = all((other.kind, other.holds, other.runs) == ("always", True, runs) for other in claim.checks)
    if alike and 1 < len(claim.checks) <= MOST_LISTED:
        conditions = joined([other.condition or other.text for other in claim.checks])
        return f"The conditions {conditions} were true in {runs:,} of {counted(runs, 'run')}, {_ENDINGS[claim.status]}."
    if check.kind == "repeatable":
        outcome = f"a different value for {broken:,} of" if broken else "the identical value for each of"
        finding = f"a second run of {condition} gave {outcome} {counted(runs, 'seed')}"
    elif broken:
        finding = f"the condition {condition} was false in {broken:,} of {counted(runs, 'run')}"
    else:
        finding = f"the condition {condition} was true in {runs:,} of {counted(runs, 'run')}"
    if check.note:
        finding += f" ({check.note})"
    finding += f", {_ENDINGS[claim.status]}."
    return f"{_which(claim)} {finding}" if _which(claim) else _capitalised(finding)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
