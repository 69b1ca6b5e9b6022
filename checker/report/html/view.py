"""The page as a whole: its score, its list of claims, and the cards of each study."""

from collections import Counter
from dataclasses import dataclass

from checker.base.text import counted
from checker.report import words
from checker.report.grid import Grid, grids
from checker.report.html.arms import ArmView, arm_views
from checker.report.html.cards import Card, card
from checker.report.html.markup import Anchors
from checker.results import Claim, Results, Status, Study

LONG = 150  # claims; a longer report leaves out the curves that are only context


@dataclass(frozen=True)
class Entry:
    """A row of the list and what it leads to: one claim's card, or a grid with a card for each cell."""

    anchor: str
    cards: dict[str, Card]  # by claim id
    grid: Grid | None = None

    @property
    def claims(self) -> list[Claim]:
        return [card.claim for card in self.cards.values()]

    @property
    def is_headline(self) -> bool:
        return any(map(words.is_headline, self.claims))

    @property
    def as_expected(self) -> bool:
        return all(claim.as_expected for claim in self.claims)

    @property
    def has_error(self) -> bool:
        return any(claim.status == "error" for claim in self.claims)


@dataclass(frozen=True)
class Chapter:
    """One study's part of the evidence."""

    study: Study
    anchor: str
    entries: list[Entry]


@dataclass(frozen=True)
class Group:
    """Rows of the list under one heading."""

    title: str
    anchor: str
    entries: list[Entry]
    chapter: Chapter | None = None  # None: the rows come from any study


@dataclass(frozen=True)
class Count:
    status: Status
    label: str
    claims: int


@dataclass(frozen=True)
class Score:
    """The verdicts of the claims that sources made, or of the studies' own."""

    title: str
    counts: list[Count]


@dataclass(frozen=True)
class Page:
    results: Results
    long: bool
    title: str
    scores: list[Score]
    verdicts: list[str]  # those that occur
    groups: list[Group]
    chapters: list[Chapter]
    arms: list[ArmView]


def page(results: Results) -> Page:
    arms, long, anchors = arm_views(results), len(results.claims) > LONG, Anchors()
    cards: dict[str, list[Card]] = {}
    for claim in results.claims:
        made = card(claim, anchors.new("claim", claim.id), arms, with_context=not long)
        cards.setdefault(claim.file, []).append(made)
    studies = {study.file: study for study in results.studies}
    chapters = [
        Chapter(
            studies.get(file, Study(file=file, title=file)),
            anchors.new("study", file),
            _entries(own, anchors),
        )
        for file, own in cards.items()
    ]
    chapters.sort(key=lambda chapter: not any(entry.is_headline for entry in chapter.entries))
    title = f"{counted(len(results.claims), 'claim')} from {len(chapters):,} studies"
    if len(chapters) == 1:
        title = chapters[0].study.title or chapters[0].study.file
    found = set(map(words.verdict, results.claims))
    verdicts = [verdict for verdict in words.VERDICTS if verdict in found]
    return Page(results, long, title, _scores(results.claims), verdicts, _groups(chapters), chapters, arms)


def _entries(cards: list[Card], anchors: Anchors) -> list[Entry]:
    """One study's entries, with its headline claims first."""
    by_id = {card.claim.id: card for card in cards}
    waiting = {grid.id: grid for grid in grids([card.claim for card in cards])}
    entries = []
    for id, own in by_id.items():
        if own.claim.cell is None:
            entries.append(Entry(own.anchor, {id: own}))
        elif grid := waiting.pop(own.claim.cell.table, None):
            cells = {claim.id: by_id[claim.id] for claim in grid.claims}
            entries.append(Entry(anchors.new("claim", grid.id), cells, grid))
    return sorted(entries, key=lambda entry: not entry.is_headline)


def _groups(chapters: list[Chapter]) -> list[Group]:
    """Headline claims, then the others that fail the gate, then the rest of each study."""
    entries = [entry for chapter in chapters for entry in chapter.entries]
    unexpected = [entry for entry in entries if not entry.is_headline and not entry.as_expected]
    groups = [
        Group("Headline claims", "headline", [entry for entry in entries if entry.is_headline]),
        Group("Claims that fail the gate", "unexpected", sorted(unexpected, key=lambda e: not e.has_error)),
    ]
    several = len(chapters) > 1
    alone = "Other claims" if any(group.entries for group in groups) else "Claims"
    for chapter in chapters:
        rest = [entry for entry in chapter.entries if not entry.is_headline and entry.as_expected]
        title = (chapter.study.title or chapter.study.file) if several else alone
        groups.append(Group(title, f"list-{chapter.anchor}", rest, chapter if several else None))
    return [group for group in groups if group.entries]


def _scores(claims: list[Claim]) -> list[Score]:
    published = [claim for claim in claims if words.is_published(claim)]
    own = [claim for claim in claims if not words.is_published(claim)]
    scores = []
    if published:
        title = counted(len(published), "published claim")
        scores.append(Score(title, _counts(published, words.PUBLISHED_VERDICTS)))
    if own:
        title = counted(len(own), "further claim" if published else "claim")
        scores.append(Score(title, _counts(own, words.OWN_VERDICTS)))
    return scores


def _counts(claims: list[Claim], verdicts: dict[Status, str]) -> list[Count]:
    found = Counter(claim.status for claim in claims)
    return [
        Count(status, words.inflected(verdict, found[status]), found[status])
        for status, verdict in verdicts.items()
        if found[status] or status != "error"
    ]
