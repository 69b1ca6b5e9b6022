"""What more seeds, items or tasks would do to an open check."""

import math
from collections.abc import Callable
from dataclasses import replace
from statistics import NormalDist

from checker.stats.designs import Design
from checker.stats.estimate import Finding, examine, settles
from checker.stats.forms import Check, TaskCount, all_terms
from checker.stats.logic import EachWay
from checker.stats.samples import Data

NORMAL = NormalDist()
LIKELY = 0.9  # the chance with which advice should come true, if the effect is what it seems


def grown(data: Data, factor: float, chosen: Callable[[Design], bool]) -> Data:
    """The same values, standing for `factor` times as many units in the chosen designs."""
    return lambda series: [
        replace(runs, design=runs.design.grown(factor, chosen)) if runs.design else runs
        for runs in data(series)
    ]


def _critical(finding: Finding) -> float:
    assert finding.alpha
    return -NORMAL.inv_cdf(finding.alpha / 2)


def chance_to_settle(check: Check, now: Finding, later: Data) -> EachWay:
    """The chances that the check is true or false once it has the `later` data.

    The later estimate is taken to be normal around the present one, with the variance that the further runs
    remove. This allows for the present estimate being off, as plain conditional power does not.
    """
    if now.alpha is None:
        return EachWay(0.0, 0.0)
    present, future = now.estimate, examine(check, later, now.alpha).estimate
    below, above = future.value - future.low, future.high - future.value
    if math.isinf(present.high - present.low + below + above) or now.waits or _is_count(check):
        return EachWay(1.0, 1.0)  # no forecast is sound, so the claim goes on
    width, later_width = present.high - present.low, below + above
    if width <= later_width:
        return EachWay(0.0, 0.0)
    spread = width / 2 * math.sqrt(1 - (later_width / width) ** 2) / _critical(now)

    def under(mark: float) -> float:
        return NORMAL.cdf((mark - present.value) / spread)

    over_threshold = 1 - under(now.threshold + below)
    if check.op == "==":
        inside = max(under(now.threshold - above) - under(below - now.threshold), 0.0)
        return EachWay(inside, over_threshold + under(-now.threshold - above))
    chances = EachWay(over_threshold, under(now.threshold - above))
    return chances if ">" in check.op else chances.swapped()


def _is_count(check: Check) -> bool:
    return any(isinstance(term, TaskCount) for term in all_terms(check))


def likely_finding(check: Check, later: Data, alpha: float) -> Finding:
    """The finding on the `later` data, left open unless it would survive a somewhat unlucky draw."""
    found = examine(check, later, alpha)
    if found.holds is None or found.alpha is None or _is_count(check):
        return found
    estimate = found.estimate
    reach = min(estimate.value - estimate.low, estimate.high - estimate.value)
    luck = reach / _critical(found) * NORMAL.inv_cdf(LIKELY)
    return replace(found, holds=settles(check, estimate.low - luck, estimate.high + luck, found.threshold))
