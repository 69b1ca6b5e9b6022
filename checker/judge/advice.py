"""What to tell the user about an open claim: why it is open, and what would settle it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from checker.base.numbers import number
from checker.judge.evidence import Evidence
from checker.stats import forecast, logic, shared_seeds
from checker.stats.designs import Design, Folds, Published, Seeds, SeedsByItems
from checker.stats.estimate import Finding, estimate, examine, leans_true
from checker.stats.forms import Apply, Check, Series, Statistic, Sum, alone, literal
from checker.stats.perrun import DataError
from checker.stats.samples import Data, robust_sd
from checker.stats.schedule import Schedule
from checker.study.model import Claim

# More units than both of these is as good as never, and the difference is best read as a tie.
MOST_ADVISED, MOST_TIMES = 1000, 25
COLLAPSE = 8  # robust standard deviations from the median; normal runs almost never get that far


def advice(claim: Claim, findings: logic.Findings, evidence: Evidence) -> str:
    checks = [leaf for leaf in logic.reasons(claim.proposition, findings) if isinstance(leaf, Check)]
    for check in checks:
        if check.kind == "plausible" and findings[check].note and not findings[check].waits:
            op = (
                ">=" if estimate(check.right - check.left, evidence, 1 - claim.confidence).value > 0 else "<="
            )
            return (
                "The runs do not form one bell-shaped group, so their mean and spread cannot settle it. "
                f"For how often a run gets that far, claim prob({check.left.text} {op} {check.right.text}) > 0.025."
            )
    units = _units(checks, findings)
    for design in units:
        count, noun = design.draws()
        if count == 1 and isinstance(design, Seeds):
            fixed = (
                "If a table gives the value's standard error, name that column under `errors`. "
                "Only if the value has no uncertainty at all, set `deterministic: true`."
            )
            return f"One run settles nothing. Give every arm several seeds; about 10 is a start. {fixed}"
        if count == 1:
            return f"One {noun} settles nothing. Give every arm several."
    collapses = (text for check in checks for text in _collapses(claim, check, findings[check], evidence))
    needs = (text for unit in units if (text := _needed(claim, checks, findings, evidence, unit)))
    next_step = next(needs, None)
    if not next_step and claim.over:
        apart = shared_seeds.ignored(evidence)
        if any(_needed(claim, checks, findings, apart, unit) for unit in units):
            next_step = (
                f"A seed that is high in one {claim.over} tends to be high in the others, so more {claim.over}s "
                f"would not settle it. Give each {claim.over} more seeds."
            )
    return f"{next(collapses, '')} {next_step or _tie(checks, findings)}".strip()


def _units(checks: list[Check], findings: logic.Findings) -> list[Design]:
    """The smallest design of each kind, starting with the seeds that reprocheck can run itself."""
    designs: list[Design] = []
    for design in (design for check in checks for design in findings[check].designs):
        designs += [design.seeds, design.items] if isinstance(design, SeedsByItems) else [design]
    smallest: dict[tuple[bool, str], Design] = {}
    for design in sorted(designs, key=lambda design: design.count):
        smallest.setdefault((not is_runnable(design), design.noun), design)
    return [design for _, design in sorted(smallest.items())]


def is_lone(design: Design) -> bool:
    """One row, item or cluster, which more seeds cannot add to."""
    own = design.shared or design
    return own.draws()[0] == 1 and not is_runnable(own) and not isinstance(own, Published)


def is_runnable(design: Design) -> bool:
    return isinstance(design, Seeds) and design.runnable


def _needed(claim: Claim, checks: list[Check], findings: logic.Findings, data: Data, unit: Design) -> str:
    """How many of this unit would settle the claim, and which way. Empty if no sensible number would."""
    if isinstance(unit, Published):
        return ""
    runnable = is_runnable(unit)

    def grows(design: Design) -> bool:
        return design.noun == unit.noun and (is_runnable(design) or not runnable)

    def outcome(count: int, schedule: Schedule) -> bool | None:
        later, likely = forecast.grown(data, count / unit.count, grows), dict(findings)
        for check in checks:
            budget = claim.budgets[check]
            overall = budget.true if leans_true(check, findings[check]) else budget.false
            likely[check] = forecast.likely_finding(check, later, schedule.alpha(overall))
        return logic.truth(claim.proposition, likely)

    least = max(unit.count, claim.schedule.most if runnable else 0) + 1
    most, schedule = max(MOST_ADVISED, MOST_TIMES * unit.count), claim.schedule
    count = _smallest(lambda count: outcome(count, schedule) is not None, least, most)
    if count and runnable:  # more seeds bring more looks, each of which needs a wider interval
        schedule = Schedule(schedule.fewest, 2 ** math.ceil(math.log2(1.5 * count)))
        count = _smallest(lambda count: outcome(count, schedule) is not None, count, 2 * most)
    if not count:
        return ""
    way = "pass" if outcome(count, schedule) else "fail"
    step = 10 ** max(len(str(count)) - 2, 0)
    count = math.ceil(count / step) * step
    text = f"About {unit.counted(count)} would probably make it {way}, if the estimate is near the truth."
    if not runnable:
        return text
    is_listed = not isinstance(claim.seeds, range)
    return f"{text} To try, {'list that many' if is_listed else f'verify with --max-seeds {count}'}."


def _smallest(is_enough: Callable[[int], bool], least: int, most: int) -> int | None:
    if least > most or not is_enough(most):
        return None
    while most - least > least // 100:
        middle = math.isqrt(least * most)
        least, most = (least, middle) if is_enough(middle) else (middle + 1, most)
    return most


def _tie(checks: list[Check], findings: logic.Findings) -> str:
    designs = [design for check in checks for design in findings[check].designs]
    text = "The estimate is so close to the threshold that no practical number of runs would settle it."
    if any(isinstance(design, Folds) for design in designs):
        text = "More folds would not settle it, since they share one data set. Compare on more data sets, with `over`."
    elif any(isinstance(design, Published) for design in designs):
        text = "The published figure is too uncertain for more runs to settle it."
    ends = [
        abs(end) for check in checks for end in (findings[check].estimate.low, findings[check].estimate.high)
    ]
    if math.inf in ends:
        return "The runs put no bound on it. If it is a ratio, its denominator may be 0: claim a difference instead."
    if any(check.kind != "compare" for check in checks):
        return text
    tolerance = number(max(ends) * 1.1, 2)
    if all(check.op == "==" for check in checks):
        return f"{text} The runs do show that the two sides are within {tolerance} of each other."
    return f"{text} To claim a tie, write == with a tolerance of about {tolerance}."


def _collapses(claim: Claim, check: Check, finding: Finding, evidence: Evidence) -> Iterator[str]:
    """For a comparison of means, a sentence on each arm in which a few runs lie far from the rest."""
    left, right = _one_series(check.left), _one_series(check.right)
    if check.kind != "compare" or claim.tasks or left is None or right is None:
        return
    for side, series in ((check.left, left), (check.right, right)):
        if isinstance(series, float):
            continue
        (runs,) = evidence(series)
        spread, offsets = robust_sd(runs.values), runs.values - np.median(runs.values)
        far = np.flatnonzero(np.abs(offsets) > COLLAPSE * spread)
        if isinstance(runs.design, Seeds) and spread > runs.noise and 0 < len(far) <= len(offsets) / 3:
            frame = max(evidence.frames(series, 0).values(), key=len)
            worst = runs.values[far[np.argmax(np.abs(offsets[far]))]]
            yield (
                f"It is open because {len(far)} of {len(offsets)} runs ended far from the rest, which makes a mean "
                f"uncertain: {side.text} is usually near {number(float(np.median(runs.values)), 3)}, but reaches "
                f"{number(float(worst), 3)} in {frame.name(far.tolist())}. "
                + _instead(claim, check, (left, right), finding, evidence)
            )


def _one_series(side: Sum) -> Series | None:
    """The side's number or metric, if it is just one of those."""
    match side.means():
        case []:
            return side.constant
        case [(series, 1.0)] if not side.constant:
            return series
    return None


def _instead(
    claim: Claim, check: Check, sides: tuple[Series, Series], finding: Finding, evidence: Evidence
) -> str:
    """The same comparison for the typical run."""
    left, right = sides
    if isinstance(left, float) or isinstance(right, float) or len(finding.designs) > 1:
        a, b = (
            side
            if isinstance(series, float)
            else alone(Statistic("median", series)).named(f"median({side.text})")
            for side, series in ((check.left, left), (check.right, right))
        )
    else:
        a = alone(Statistic("median", Apply("-", (left, right)))).named(
            f"median({check.left.text} - {check.right.text})"
        )
        b = literal(0.0).named("0")
    text = f"A claim about the typical run is not thrown by that: {a.text} {check.op} {b.text}"
    try:
        typical = replace(check, left=a, right=b, margin=finding.threshold, relative=False)
        holds = examine(typical, evidence, claim.schedule.alpha(1 - claim.confidence)).holds
    except DataError:
        holds = None
    if holds is not None:
        text += f" would {'pass' if holds else 'fail'} on these runs"
    if check.op == "==":
        return f"{text}."
    return f"{text}. For how often a run does it, claim prob({check.left.text} {check.op} {check.right.text}) > 0.5."
