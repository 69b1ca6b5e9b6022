"""A claim's tolerance, as the margin of each of its checks."""

from dataclasses import dataclass

from checker.base.errors import UserError
from checker.stats.forms import Series, Sum

# Differences within the tolerance count as none, which makes strict comparisons harder and the others easier.
SIGN = {">": 1, "<": -1, ">=": -1, "<=": 1, "==": 1, "!=": 1}


@dataclass(frozen=True)
class Margin:
    size: float
    relative: bool = False  # `size` is a share of a right side that is not yet known
    share: float | None = None  # the tolerance as a share of the right side, if it was written as one


@dataclass(frozen=True)
class Tolerance:
    written: float | str | None

    def margin(self, op: str, right: Sum | Series) -> Margin:
        text = str(self.written or 0)
        size = SIGN[op] * float(text.rstrip("%")) + 0.0
        if not text.endswith("%") or not size:
            return Margin(size)
        constant = right.constant if isinstance(right, Sum) and not right.terms else right
        if constant == 0:
            raise UserError(f"A tolerance of {text} of 0 is nothing. Give an absolute one, such as 0.01.")
        share = size / 100
        return (
            Margin(share * abs(constant), False, share)
            if isinstance(constant, float)
            else Margin(share, True, share)
        )

    def per_run(self, op: str, right: Series) -> tuple[float, bool]:
        """As the options of a comparison within one run."""
        margin = self.margin(op, right)
        return margin.size, margin.relative
