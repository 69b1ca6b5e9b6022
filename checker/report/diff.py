"""What changed between two results.json files."""

from itertools import zip_longest

from checker.base.numbers import show
from checker.base.text import line
from checker.report import words
from checker.report.measured import check_line, needed
from checker.report.reading import difference
from checker.results import Check, Claim, Results


def diff(old: Results, new: Results) -> list[str]:
    """Partial sides, changed statuses, removed and added claims, and changed effects, in that order."""
    statuses, removed, added, effects = [], [], [], []
    for before, after in _pairs(old, new):
        if before and after:
            details = _details(before, after)
            if before.status != after.status:
                statuses += [f"status   {_name(after)}: {before.status} -> {after.status}", *details]
            elif details:
                effects += [f"changed  {_name(after)}: still {after.status}", *details]
        elif before:
            removed.append(f"removed  {_name(before)}: was {before.status}")
        elif after:
            added.append(f"added    {_name(after)}: {after.status}")
    partial = [
        f"partial  the {when} results have {words.selection(results)}"
        for when, results in (("old", old), ("new", new))
        if results.selection
    ]
    return partial + statuses + removed + added + effects


def status_changed(old: Results, new: Results) -> bool:
    """Whether a claim changed its status or was removed."""
    return any(before and (not after or before.status != after.status) for before, after in _pairs(old, new))


def _pairs(old: Results, new: Results) -> list[tuple[Claim | None, Claim | None]]:
    before, after = ({(claim.file, claim.id): claim for claim in side.claims} for side in (old, new))
    return [(before.get(key), after.get(key)) for key in before | after]


def _name(claim: Claim) -> str:
    return line(f"{claim.id} ({claim.file})")


def _details(before: Claim, after: Claim) -> list[str]:
    settings = (
        ("assert", line(before.assertion), line(after.assertion)),
        ("expect", ", ".join(sorted(before.expect)), ", ".join(sorted(after.expect))),
        ("seeds", before.seeds, after.seeds),
    )
    details = [f"{name}: {was} -> {now}" for name, was, now in settings if was != now]
    if after.status == "error" and before.status != "error":
        details.append(after.reason.partition("\n")[0])
    for was, now in zip_longest(before.checks, after.checks):
        if was and now and was.text == now.text:
            details += _effect(was, now)
        else:
            details += [
                f"{when}: {check_line(check)}" for when, check in (("was", was), ("now", now)) if check
            ]
    return [f"         {line(detail)}" for detail in details]


def _effect(was: Check, now: Check) -> list[str]:
    if (was.estimate, was.low, was.high, was.threshold) == (now.estimate, now.low, now.high, now.threshold):
        return []
    moved = f"{_estimate(was)} -> {_estimate(now)}"
    if _estimate(was) == _estimate(now) and was.estimate is not None and now.estimate is not None:
        moved = f"{_estimate(now)}, moved by {show(now.estimate - was.estimate, None, None).estimate}"
    if was.threshold != now.threshold:
        moved += f"; true if {needed(was)} -> {needed(now)}"
    return [f"{now.text}: {moved}"]


def _estimate(check: Check) -> str:
    shown = difference(check).shown
    return f"{shown.estimate} ({shown.interval})" if shown.interval else shown.estimate
