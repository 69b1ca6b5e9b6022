"""Three-valued logic over findings, and how the checks of a claim share its error budget."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from checker.stats.estimate import Finding
from checker.stats.forms import Leaf, Logic, Proposition, is_inferred, leaves

Findings = Mapping[Leaf, Finding]


@dataclass(frozen=True)
class EachWay:
    """A number for coming out true, and one for coming out false."""

    true: float
    false: float

    def swapped(self) -> "EachWay":
        return EachWay(self.false, self.true)


def budgets(proposition: Proposition, budget: EachWay) -> dict[Leaf, EachWay]:
    """The chance of error that each check may take.

    An `and` is wrongly true only if the one part that is false errs, so each part gets the whole budget for that.
    It is wrongly false if any part errs, so the parts split the budget for that. An `or` is the mirror image.
    """
    if not isinstance(proposition, Logic):
        return {proposition: budget}
    parts = dict.fromkeys(proposition.parts)
    chancy = max(sum(any(map(is_inferred, leaves(part))) for part in parts), 1)
    if proposition.op == "and":
        budget = EachWay(budget.true, budget.false / chancy)
    elif proposition.op == "or":
        budget = EachWay(budget.true / chancy, budget.false)
    else:
        budget = budget.swapped()
    found: dict[Leaf, EachWay] = {}
    for part in parts:
        for leaf, own in budgets(part, budget).items():
            before = found.get(leaf, own)
            found[leaf] = EachWay(min(own.true, before.true), min(own.false, before.false))
    return found


def truth(proposition: Proposition, findings: Findings) -> bool | None:
    if not isinstance(proposition, Logic):
        return findings[proposition].holds
    parts = [truth(part, findings) for part in proposition.parts]
    if proposition.op == "unless":
        return parts[0] is not True
    if proposition.op == "not":
        return None if parts[0] is None else not parts[0]
    deciding = proposition.op == "or"  # one part with this value decides the whole
    if deciding in parts:
        return deciding
    return None if None in parts else not deciding


def shown(proposition: Proposition, findings: Findings) -> list[Leaf]:
    """The checks worth reporting: all but those of an `unless` that did not come about."""
    if not isinstance(proposition, Logic):
        return [proposition]
    if proposition.op == "unless":
        return [] if truth(proposition, findings) else reasons(proposition, findings)
    return list(dict.fromkeys(leaf for part in proposition.parts for leaf in shown(part, findings)))


def reasons(proposition: Proposition, findings: Findings) -> list[Leaf]:
    """The checks that give a proposition its truth value. For an open one, those that could still settle it."""
    if not isinstance(proposition, Logic):
        return [proposition]
    value = truth(proposition, findings)
    if proposition.op == "unless" and value:
        return []
    parts = [p for p in proposition.parts if len(proposition.parts) == 1 or truth(p, findings) == value]
    return [leaf for part in parts for leaf in reasons(part, findings)]


def chances(proposition: Proposition, findings: Findings, of_leaf: Callable[[Leaf], EachWay]) -> EachWay:
    """Upper bounds on the chances that a proposition settles each way, given those of its open checks."""
    if (value := truth(proposition, findings)) is not None:
        return EachWay(float(value), float(not value))
    if not isinstance(proposition, Logic):
        return of_leaf(proposition)
    parts = [chances(part, findings, of_leaf) for part in proposition.parts]
    if proposition.op == "not":
        return parts[0].swapped()
    if proposition.op == "and":
        return EachWay(min(part.true for part in parts), sum(part.false for part in parts))
    return EachWay(sum(part.true for part in parts), min(part.false for part in parts))
