"""Three-valued logic over findings, and how the error budget is shared."""

import math
from collections.abc import Iterable, Mapping

from checker.stats.estimate import Finding
from checker.stats.forms import Check, Leaf, Logic, Proposition, is_inferred
from checker.stats.perrun import meets

Findings = Mapping[Leaf, Finding]


def intervals_needed(leaves: Iterable[Leaf]) -> int:
    """`a > b` and `b > a` read the same two-sided interval, so they spend the budget once."""
    distinct = {
        leaf if leaf.relative or leaf.kind == "plausible" else frozenset((leaf.left, leaf.right))
        for leaf in leaves
        if isinstance(leaf, Check) and is_inferred(leaf)
    }
    return max(len(distinct), 1)


def truth(proposition: Proposition, findings: Findings) -> bool | None:
    if not isinstance(proposition, Logic):
        return findings[proposition].holds
    parts = [truth(part, findings) for part in proposition.parts]
    if proposition.op == "unless":
        return parts[0] is not True
    if proposition.op == "not":
        return None if parts[0] is None else not parts[0]
    decides = proposition.op == "or"
    return decides if decides in parts else None if None in parts else not decides


def shown(proposition: Proposition, findings: Findings) -> list[Leaf]:
    """The checks worth reporting: all but those of an `unless` that did not come about."""
    if not isinstance(proposition, Logic):
        return [proposition]
    if proposition.op == "unless":
        return [] if truth(proposition, findings) else reasons(proposition, findings)
    return list(dict.fromkeys(leaf for part in proposition.parts for leaf in shown(part, findings)))


def reasons(proposition: Proposition, findings: Findings) -> list[Leaf]:
    """The checks that give a proposition its truth value."""
    if not isinstance(proposition, Logic):
        return [proposition]
    value = truth(proposition, findings)
    if proposition.op == "unless" and value:
        return []
    parts = [p for p in proposition.parts if len(proposition.parts) == 1 or truth(p, findings) == value]
    return [leaf for part in parts for leaf in reasons(part, findings)]


def outlook(proposition: Proposition, findings: Findings) -> tuple[bool, float]:
    """Where the estimates point, and about how many runs would settle it if they stayed put."""
    if (value := truth(proposition, findings)) is not None:
        return value, 0.0
    if isinstance(proposition, Logic):
        parts = [outlook(part, findings) for part in proposition.parts]
        if proposition.op == "not":
            return not parts[0][0], parts[0][1]
        decides = proposition.op == "or"
        enough = [runs for leans, runs in parts if leans == decides]
        return (decides, min(enough)) if enough else (not decides, max(runs for _, runs in parts))
    assert isinstance(proposition, Check)  # the other leaves are never unknown
    finding = findings[proposition]
    found = finding.estimate
    mark = math.copysign(finding.threshold, found.value) if proposition.op == "==" else finding.threshold
    reach = found.high - found.value if mark > found.value else found.value - found.low
    if math.isinf(reach):
        runs = math.inf
    else:
        short = reach / abs(mark - found.value) if mark != found.value else math.inf
        runs = max(finding.runs * short * short, finding.runs + 1)
    return meets(found.value, proposition.op, finding.threshold, 0.0), runs
