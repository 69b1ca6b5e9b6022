"""A check turned the way people read it, so that words and plots agree."""

from dataclasses import dataclass, replace

from checker.base.numbers import Shown, show
from checker.results import Check, Claim, Quantity

_MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


@dataclass(frozen=True)
class Reading:
    """An interval against `marks`: one threshold, or the two edges of the band for `==`."""

    op: str
    estimate: float | None
    low: float | None
    high: float | None
    marks: tuple[float, ...]
    subject: Quantity | None = None  # the side that this measures, where the other one is a constant

    @property
    def shown(self) -> Shown:
        return show(self.estimate, self.low, self.high, self.marks)

    @property
    def region(self) -> tuple[float | None, float | None]:
        """Where the check is true."""
        return None if "<" in self.op else self.marks[0], None if ">" in self.op else self.marks[-1]

    def mirrored(self) -> "Reading":
        estimate, low, high = (None if v is None else -v for v in (self.estimate, self.high, self.low))
        return Reading(_MIRROR[self.op], estimate, low, high, tuple(-mark for mark in reversed(self.marks)))

    def shifted(self, by: float, subject: Quantity) -> "Reading":
        estimate, low, high = (None if v is None else v + by for v in (self.estimate, self.low, self.high))
        return Reading(self.op, estimate, low, high, tuple(mark + by for mark in self.marks), subject)


def difference(check: Check) -> Reading:
    """Left minus right, as it was judged."""
    marks = (-check.threshold, check.threshold) if check.op == "==" else (check.threshold,)
    found = Reading(check.op, check.estimate, check.low, check.high, marks)
    if check.level is not None or check.estimate is None:
        return found
    estimate = check.estimate
    if check.kind == "matches" and check.holds:  # float noise past the edge is no miss
        estimate = min(max(estimate, marks[0]), marks[-1])
    return replace(found, estimate=estimate, low=None, high=None)


def reading(check: Check) -> Reading:
    """As `difference`, but a metric that is set against a constant stays on its own scale."""
    found, left, right = difference(check), check.left, check.right
    if check.kind != "plausible" and left and right:
        if (check.kind != "compare" or _is_yardstick(right, left)) and right.estimate is not None:
            return found.shifted(right.estimate, left)
        if _is_yardstick(left, right) and left.estimate is not None:
            return found.mirrored().shifted(left.estimate, right)
    return found


def _is_yardstick(side: Quantity, other: Quantity) -> bool:
    """In a deterministic experiment both sides are constant, and only a written number is the yardstick."""
    return side.constant and (side.literal or not other.constant)


def single_runs(check: Check) -> tuple[float, float] | None:
    """For `plausible`: the mean, less and plus two standard deviations."""
    side = check.left
    if side is None or side.estimate is None or side.sd is None:
        return None
    return side.estimate - 2 * side.sd, side.estimate + 2 * side.sd


def decisive(claim: Claim) -> Check | None:
    return claim.checks[claim.decisive] if claim.checks and claim.status != "error" else None
