"""The one vocabulary of every output: verdicts, their tally, and the gate."""

from collections import Counter
from collections.abc import Sequence

from checker.base.text import counted
from checker.results import Claim, Results, Status

MARKS: dict[Status, str] = {"pass": "✓", "fail": "✗", "inconclusive": "?", "error": "!"}
PUBLISHED_VERDICTS: dict[Status, str] = {
    "pass": "reproduced",
    "fail": "did not reproduce",
    "inconclusive": "inconclusive",
    "error": "error",
}
OWN_VERDICTS: dict[Status, str] = PUBLISHED_VERDICTS | {"pass": "holds", "fail": "does not hold"}
VERDICTS = ("reproduced", "did not reproduce", "holds", "does not hold", "inconclusive", "error")
AGAINST_A_FIGURE = ("matches", "plausible", "reproduces")  # the checks whose right side is published

_PLURALS = {"holds": "hold", "does not hold": "do not hold", "error": "errors"}


def is_published(claim: Claim) -> bool:
    """Whether a source made the claim. Only such a claim can reproduce or not."""
    if "follow-up" in claim.tags:
        return False
    has_figure = any(check.kind in AGAINST_A_FIGURE for check in claim.checks)
    return bool(claim.source or claim.published or claim.cell or has_figure)


def verdict(claim: Claim) -> str:
    return (PUBLISHED_VERDICTS if is_published(claim) else OWN_VERDICTS)[claim.status]


def expectation(claim: Claim) -> str:
    """How the verdict stands to `expect`. Empty for an expected pass and for an error, which need no remark."""
    if claim.status == "error":
        return ""
    if not claim.as_expected:
        return "unexpected"
    return "" if claim.status == "pass" else "as expected"


def full_verdict(claim: Claim) -> str:
    return ", ".join(filter(None, (verdict(claim), expectation(claim))))


def next_step(claim: Claim) -> str:
    """What to do about a claim that fails the gate."""
    if claim.status == "error":
        return "Mend the cause and verify again. Good runs are kept, and `expect` cannot excuse an error."
    if claim.as_expected:
        return ""
    if claim.stop == "run-budget":
        return "A claim that --max-runs cut short fails the gate, whatever its `expect` lists."
    expected = f"The study expects {' or '.join(claim.expect)}, so this fails the gate."
    either = f"`expect: [{', '.join([*claim.expect, claim.status])}]`"
    if claim.stop in ("seed-ignored", "parameter-ignored"):
        return f"{expected} Mend the experiment and verify again."
    if claim.cell:
        return f"{expected} To accept such a cell, give the table's claim {either}."
    if claim.status == "inconclusive":
        return f"{expected} To accept an open result, give the claim {either}."
    return (
        f"{expected} If the result is right, record it with `expect: {claim.status}` and a `note`. "
        "If not, check the experiment and the assertion."
    )


def inflected(word: str, claims: int) -> str:
    """A verdict as it follows a count."""
    return word if claims == 1 else _PLURALS.get(word, word)


def tally(claims: Sequence[Claim]) -> str:
    counts = Counter(map(verdict, claims))
    return ", ".join(f"{counts[word]:,} {inflected(word, counts[word])}" for word in VERDICTS if counts[word])


def gate(results: Results) -> tuple[str, str]:
    """Whether the gate holds, and why."""
    errors = sum(claim.status == "error" for claim in results.claims)
    unexpected = sum(claim.status != "error" and not claim.as_expected for claim in results.claims)
    causes = []
    if errors:
        causes.append(f"{counted(errors, 'claim')} could not be judged")
    if unexpected:
        causes.append(f"{counted(unexpected, 'claim')} did not end as expected")
    if causes:
        return "The gate fails", " and ".join(causes)
    return "The gate holds", "every claim ended as expected"


def gate_line(results: Results) -> str:
    outcome, cause = gate(results)
    return f"{counted(len(results.claims), 'claim')}: {tally(results.claims)}. {outcome}: {cause}."


def selection(results: Results) -> str:
    """Which claims a partial verify kept. Empty for a whole one."""
    if results.selection is None:
        return ""
    total, options = results.selection.total, results.selection.options
    return f"{len(results.claims):,} of {counted(total, 'claim')}, chosen by {options}"


def partial_line(results: Results) -> str:
    return f"Partial verify: {selection(results)}." if results.selection else ""


def is_headline(claim: Claim) -> bool:
    return "headline" in claim.tags


def by_urgency(claims: Sequence[Claim]) -> list[Claim]:
    """Errors, other unexpected verdicts, headline claims, then the rest; each in the studies' order."""
    return sorted(
        claims, key=lambda claim: (claim.status != "error", claim.as_expected, not is_headline(claim))
    )
