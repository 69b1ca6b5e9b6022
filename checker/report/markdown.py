"""summary.md: the verdicts, the gate and a row per claim, for a pull request or a CI job's page."""

import re
from collections.abc import Iterable, Iterator

from checker.base.text import counted, line, shorten
from checker.report import words
from checker.report.grid import Grid, cell_values, chance, grids
from checker.report.sentences import sentence
from checker.results import Claim, Results

MOST_BYTES = 1_000_000  # GitHub drops a step summary over 1 MiB


def render(results: Results) -> str:
    heading = f"## reprocheck: {words.tally(results.claims)}"
    outcome, cause = words.gate(results)
    lines = [heading, ""]
    if results.selection:
        lines += [f"**{escape(words.partial_line(results))}**", ""]
    lines += [f"**{outcome}:** {cause}."]
    room = MOST_BYTES
    for text in _tables(results):
        room -= len(text.encode()) + 1
        if room < 0:
            lines += ["", "The rest is left out for size. The HTML report has every claim."]
            break
        lines.append(text)
    return "\n".join([*lines, "", _origin(results), ""])


def _tables(results: Results) -> Iterator[str]:
    """A cell of a grid gets a row of its own only if it fails the gate."""
    claims = [claim for claim in words.by_urgency(results.claims) if not (claim.cell and claim.as_expected)]
    if claims:
        yield from ("", table_row(["Verdict", "Claim", "Evidence"]), table_row(["---"] * 3))
        yield from map(_claim_row, claims)
    for grid in grids(results.claims):
        yield from _grid(grid)


def _claim_row(claim: Claim) -> str:
    verdict = f"{words.MARKS[claim.status]} {words.verdict(claim)}"
    if not claim.as_expected:
        verdict = f"**{verdict}**"
    if remark := words.expectation(claim):
        verdict += f"<br><sub>{remark}</sub>"
    about = (
        f"{escape(claim.says or claim.assertion)}<br><sub>{escape(claim.id)} in {escape(claim.file)}</sub>"
    )
    published = f"Published: {claim.published}" if claim.published else ""
    evidence = [escape(text) for text in dict.fromkeys((sentence(claim), published, claim.reason))]
    evidence.append(words.next_step(claim))  # our own words, whose backticks are meant
    return table_row([verdict, about, "<br>".join(filter(None, evidence))])


def _grid(grid: Grid) -> Iterator[str]:
    yield from ("", f"### {escape(grid.id)}: {words.tally(grid.claims)}", "")
    yield from (f"The measured value is above the published one. {chance(grid)}", "")
    yield table_row(map(escape, [grid.row_name, *grid.columns]))
    yield table_row(["---"] * (len(grid.columns) + 1))
    for row in grid.rows:
        yield table_row([escape(row), *(_cell(grid.cells.get((row, column))) for column in grid.columns)])


def _cell(claim: Claim | None) -> str:
    if claim is None:
        return ""
    printed, value = cell_values(claim)
    return f"{words.MARKS[claim.status]} {escape(value)}<br><sub>{escape(printed)}</sub>"


def _origin(results: Results) -> str:
    runs, made = results.runs, results.provenance
    text = f"{counted(runs.executed, 'run')} executed and {runs.cached:,} cached"
    if made.commit:
        text += f" at commit {escape(made.commit[:10])}"
    if made.dirty:
        text += " with uncommitted changes"
    return text + "."


def table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def escape(text: str) -> str:
    """Escape markup, tables and GitHub's maths. An underscore inside a word means nothing, so it stays."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", shorten(line(text), 600))
