"""Verdicts in plain words, shared by every output."""

import re
from collections import Counter

from checker.base.numbers import number, percent, show
from checker.base.text import counted, line
from checker.report.labels import contrast
from checker.report.reading import Reading, decisive, difference, is_literal, reading
from checker.results import Check, Claim, Quantity, Results, Status, Sweep

STATUS: dict[Status, str] = {
    "pass": "holds",
    "fail": "fails",
    "inconclusive": "inconclusive",
    "error": "error",
}
MARKS: dict[Status, str] = {"pass": "✓", "fail": "✗", "inconclusive": "?", "error": "!"}
SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥"}

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_BOUND = {"<": "below", "<=": "at most", ">": "above", ">=": "at least"}


def verdict(claim: Claim) -> str:
    return "did not reproduce" if claim.status == "fail" and claim.as_expected else STATUS[claim.status]


def surprise(claim: Claim) -> str:
    """What the study expected instead; empty if the status is as expected."""
    return "" if claim.as_expected else "expected " + " or ".join(claim.expect)


def sentence(claim: Claim) -> str:
    """What the decisive check found and what that means for the claim.

    It states the fact that was established and then the status, so it is right under any `not` or `or`.
    """
    check = decisive(claim)
    if check is None or check.estimate is None:
        return claim.reason
    if check.kind in ("always", "repeatable"):
        return line(_counted_runs(claim, check))
    describe = {"compare": _compared, "matches": _matched, "plausible": _plausible}[check.kind]
    finding, interval, fact = describe(check)
    evidence = [
        f"{percent(check.level)} interval {interval}" if check.level and interval else "",
        "recomputed, not inferred" if check.kind == "matches" else "",
        _sample(claim, check),
        _remarks(claim, check),
    ]
    ending = f"which leaves open whether {fact}" if check.holds is None else _ending(claim, f"so {fact}")
    opening = _peak(claim.sweeps[0]) if claim.sweeps else ""
    if opening:
        finding = finding.replace(f", {claim.sweeps[0].metric} was ", ", it was ", 1)
    text = f"{opening}{finding} ({'; '.join(filter(None, evidence))}), {ending}."
    # A metric's name keeps its case.
    return line(re.sub(r"^(with|the) ", lambda word: word[0].title(), text))


def check_line(check: Check) -> str:
    return line(f"{check.text}: {check_result(check)}")


def check_result(check: Check) -> str:
    """The estimate, its interval, the effective threshold and the method."""
    method = "; ".join(filter(None, (check.method, check.note)))
    if check.kind in ("always", "repeatable") and check.estimate is not None:
        return f"broken in {check.estimate:,.0f} of {counted(check.runs, 'run')} ({method})"
    shown = difference(check).shown
    what = "distance beyond 2 sd" if check.kind == "plausible" else "difference"
    interval = f", {percent(check.level)} interval {shown.interval}" if check.level and shown.interval else ""
    return f"{what} {shown.estimate}{interval}, true if {needed(check)} ({method})"


def needed(check: Check) -> str:
    """The effective threshold."""
    mark = difference(check).shown.marks[-1]
    return f"within ±{mark}" if check.op == "==" else f"{SIGNS[check.op]} {mark}"


def tally(claims: list[Claim]) -> str:
    counts = Counter(map(verdict, claims))
    plurals = {"holds": "hold", "fails": "fail", "error": "errors"}
    order = ("holds", "did not reproduce", "fails", "inconclusive", "error")
    return ", ".join(
        f"{counts[word]:,} {word if counts[word] == 1 else plurals.get(word, word)}"
        for word in order
        if counts[word]
    )


def gate(results: Results) -> tuple[str, str]:
    """Whether the gate holds, and why."""
    broken = sum(claim.status == "error" for claim in results.claims)
    surprises = sum(not claim.as_expected for claim in results.claims) - broken
    causes = [f"{counted(broken, 'claim')} could not be judged"] * bool(broken)
    causes += [f"{counted(surprises, 'claim')} did not end as expected"] * bool(surprises)
    if causes:
        return "The gate fails", " and ".join(causes)
    return "The gate holds", "every claim ended as expected"


def gate_line(results: Results) -> str:
    outcome, cause = gate(results)
    return f"{counted(len(results.claims), 'claim')}: {tally(results.claims)}. {outcome}: {cause}."


def by_urgency(claims: list[Claim]) -> list[Claim]:
    """Errors, then other surprises, then the rest; each group in the studies' order."""
    return sorted(claims, key=lambda claim: (claim.status != "error", claim.as_expected))


def extreme(sweep: Sweep) -> tuple[str, Quantity] | None:
    """The peak or the valley, for a shape that has one."""
    points = [point for point in sweep.points if point.estimate is not None]
    if sweep.shape in ("increasing", "decreasing") or not points:
        return None
    pick, word = (min, "lowest") if sweep.shape == "u_shaped" else (max, "highest")
    return word, pick(points, key=lambda point: point.estimate or 0)


def _ending(claim: Claim, fact: str) -> str:
    endings = {"pass": "as claimed", "fail": "contrary to the claim"}
    return f"{fact}, {endings.get(claim.status, 'but the claim stays open')}"


def _remarks(claim: Claim, check: Check) -> str:
    among = f"the deciding one of {len(claim.checks):,} checks" if len(claim.checks) > 1 else ""
    return "; ".join(filter(None, (check.note, among)))


def _sample(claim: Claim, check: Check) -> str:
    runs = check.runs or claim.seeds
    size = counted(runs, "seed" if runs > 1 else "run")
    if not claim.tasks:
        return size
    return f"{size} on {f'these {claim.tasks:,} tasks' if claim.tasks > 1 else 'this one task'}"


def _peak(sweep: Sweep) -> str:
    if found := extreme(sweep):
        return f"{sweep.metric} was {found[0]} at {sweep.parameter}={found[1].label}; "
    return ""


def _compared(check: Check) -> tuple[str, str, str]:
    """The finding, its interval, and the fact that is established (or, if none is, in question)."""
    found = reading(check)
    op = _OPPOSITE.get(found.op, "!=") if check.holds is False else found.op
    if found.subject is None and check.left and check.right:
        return _two_sided(check.left, check.right, found, op)
    shown = found.shown
    subject = found.subject.label if found.subject else f"the difference in {check.text}"
    bound = _BOUND.get(op) or ("between" if op == "==" else "not between")
    return f"{subject} was {shown.estimate}", shown.interval, f"it is {bound} {' and '.join(shown.marks)}"


def _two_sided(left: Quantity, right: Quantity, found: Reading, op: str) -> tuple[str, str, str]:
    lower = (found.estimate or 0) < 0
    way, other = ("lower", "higher") if lower else ("higher", "lower")
    # Zero is a mark too, so that no effect is rounded away and then given a direction.
    facing = found.mirrored() if lower else found
    shown = show(facing.estimate, facing.low, facing.high, (0, abs(found.marks[0])))
    interval = shown.interval
    if interval and shown.low.startswith("−"):
        interval = f"{shown.low[1:]} {other} to {shown.high} {way}"
    size = f"{shown.estimate} {way} than" if found.estimate else "the same as"
    if settings := contrast(left.label, right.label):
        subject, first, second = settings
        finding = f"with {first}, {subject} was {size} with {second}"
    else:
        finding = f"{left.label} was {size} {right.label}"
    tolerance = shown.marks[1]
    if op in ("==", "!="):
        return finding, interval, f"they differ by {'at most' if op == '==' else 'more than'} {tolerance}"
    fact = {">": "higher", "<": "lower", ">=": "not lower", "<=": "not higher"}[op]
    return finding, interval, f"it is {fact}" + f" by more than {tolerance}" * (tolerance != "0")


def _published(figure: Quantity | None) -> str:
    if figure is None:
        return "the published figure"
    return f"the published {figure.label if is_literal(figure) else number(figure.estimate or 0, 8)}"


def _matched(check: Check) -> tuple[str, str, str]:
    found = reading(check)
    shown = found.shown
    subject = found.subject.label if found.subject else check.text
    published = _published(check.right)
    fact = "it does not match" if check.holds is False else "it matches"
    within = difference(check).shown.marks[-1]
    return f"{subject} was {shown.estimate}", "", f"{fact} {published} to within {within}"


def _plausible(check: Check) -> tuple[str, str, str]:
    found, left, right = difference(check), check.left, check.right
    inside = (found.estimate or 0) <= 0
    facing = found.mirrored() if inside else found
    shown = show(facing.estimate, facing.low, facing.high, (0, *facing.marks))
    place = f"{shown.estimate} {'inside' if inside else 'outside'}" if found.estimate else "within"
    finding = f"{_published(right)} lies {place} two standard deviations"
    if left and left.estimate is not None:
        finding = f"{left.label} averaged {number(left.estimate)}, and {finding} of that"
    fact = "it is not plausible for one run" if check.holds is False else "it is plausible for one run"
    allowed = f" with a tolerance of {shown.marks[1].lstrip('−')}" * bool(check.threshold)
    return finding, shown.interval, fact + allowed


def _counted_runs(claim: Claim, check: Check) -> str:
    broken, runs = round(check.estimate or 0), check.runs or claim.seeds
    noun = "seed" if check.kind == "repeatable" else "run"
    share = f"{broken or runs:,} of {counted(runs, noun)}"
    if check.kind == "repeatable":
        outcome = f"a second run gave {'a different' if broken else 'the identical'} value for {share}"
        finding = f"For {_inner(check.text)}, {outcome}"
    else:
        finding = f"{_inner(check.text)} was {'false' if broken else 'true'} in {share}"
    remarks = _remarks(claim, check)
    finding += f" on these {claim.tasks:,} tasks" * (claim.tasks > 1) + f" ({remarks})" * bool(remarks)
    return _ending(claim, finding) + "."


def _inner(text: str) -> str:
    return re.sub(r"^(?:always|repeatable)\((.*)\)", r"\1", text)
