"""What a claim's card shows, worked out before any template runs."""

from dataclasses import dataclass
from itertools import pairwise

from checker.base.text import counted, joined
from checker.report import measured, sentences, words
from checker.report.html import figures
from checker.report.html.arms import ArmView, Failure, failures, settings
from checker.report.html.draw import Plot
from checker.report.html.effects import Effect, effect
from checker.report.reading import decisive
from checker.results import Claim, Stop

MOST_LOGS = 5
MOST_CHECKS = 60
MOST_MEASUREMENTS = 12

_STOPS: dict[Stop, str] = {
    "settled": "Sampling stopped at {seeds}, when the verdict was settled.",
    "fixed": "The evidence was fixed in advance: {evidence}.",
    "seed-budget": "Sampling stopped at {seeds}, the most that the claim allows.",
    "gave-up": "Sampling stopped at {seeds}, because the seeds that were left were very unlikely to settle it.",
    "run-budget": "Sampling stopped at {seeds}, because --max-runs allowed no more runs.",
    "seed-ignored": "Sampling stopped at {seeds}, because every seed gave the same outputs.",
    "parameter-ignored": "Sampling stopped at {seeds}, because different parameters gave the same outputs.",
    "error": "Sampling stopped at an error. A broken run is never dropped to judge on the rest.",
}


@dataclass(frozen=True)
class Card:
    claim: Claim
    anchor: str
    terms: dict[str, str]  # what a reader needs to understand the assertion, by heading
    measurements: list[tuple[str, str]]
    unmeasured: int  # the measurements that are left out
    published: str
    sentence: str
    effect: Effect | None
    checks: list[Effect]
    stop: str
    plots: list[Plot]
    context: list[Plot]
    arms: list[ArmView]
    failures: list[Failure]
    unlogged: int  # the failures that are left out


def card(claim: Claim, anchor: str, every_arm: list[ArmView], with_context: bool) -> Card:
    arms = [every_arm[place] for place in claim.arms]
    broken = [failure for arm in arms for failure in failures(arm)] if claim.status == "error" else []
    check, published = decisive(claim), claim.published
    if not published and check and check.kind in words.AGAINST_A_FIGURE and len(claim.checks) == 1:
        published = measured.published(check)
    measurements = list(measured.measurements(claim).items()) if check else []
    if len(measurements) <= 2 and len(claim.checks) == 1 and not published:
        measurements = []  # the sentence gives them all
    return Card(
        claim=claim,
        anchor=anchor,
        terms=_terms(claim, arms),
        measurements=measurements[:MOST_MEASUREMENTS],
        unmeasured=len(measurements[MOST_MEASUREMENTS:]),
        published=published,
        sentence=sentences.sentence(claim),
        effect=effect(check) if check else None,
        checks=[effect(check) for check in claim.checks[:MOST_CHECKS]],
        stop=_stop(claim),
        plots=figures.evidence(claim),
        context=figures.context(claim) if with_context else [],
        arms=arms,
        failures=broken[:MOST_LOGS],
        unlogged=len(broken[MOST_LOGS:]),
    )


def _terms(claim: Claim, arms: list[ArmView]) -> dict[str, str]:
    terms = {
        "where": "; ".join(f"{name} = {formula}" for name, formula in claim.definitions.items()),
        "given": settings({name: value for name, value in claim.given.items() if name != "published"}),
        "by default": _defaults(claim, arms),
        "tolerance": claim.tolerance,
    }
    return {heading: text for heading, text in terms.items() if text}


def _defaults(claim: Claim, views: list[ArmView]) -> str:
    """What a metric without arguments stands for: the defaults of the parameters that the claim varies."""
    arms = [view.arm for view in views]
    plain = next((arm for arm in arms if not arm.label), None)
    if plain is None or any(arm.experiment != plain.experiment for arm in arms):
        return ""
    varied = {name for arm in arms for name, value in plain.params.items() if arm.params.get(name) != value}
    return settings(
        {name: value for name, value in plain.params.items() if name in varied - set(claim.given)}
    )


def _stop(claim: Claim) -> str:
    seeds = counted(claim.seeds, "seed")
    text = _STOPS[claim.stop].format(seeds=seeds, evidence=claim.evidence or counted(claim.seeds, "run"))
    looks = claim.looks
    if len(looks) < 2 or claim.stop == "error":
        return text
    if all(after == before + 1 for before, after in pairwise(looks)):
        return f"{text} It could be judged after each seed, from {looks[0]:,} to {looks[-1]:,} seeds."
    if len(looks) > sentences.MOST_LISTED:
        return (
            f"{text} It could be judged at {len(looks):,} points, from {looks[0]:,} to {looks[-1]:,} seeds."
        )
    return f"{text} It could be judged at {joined([f'{look:,}' for look in looks])} seeds."
