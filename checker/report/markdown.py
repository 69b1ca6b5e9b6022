"""summary.md: the gate and a row per claim, for a pull request or a CI job's page."""

import re

from checker.base.text import counted, line, shorten
from checker.report.words import MARKS, by_urgency, gate, sentence, surprise, tally, verdict
from checker.results import Claim, Results

MOST_BYTES = 1_000_000  # GitHub drops a step summary over 1 MiB

_HEADER = ["| Verdict | Claim | Evidence |", "| --- | --- | --- |"]


def render(results: Results) -> str:
    outcome, cause = gate(results)
    claims = by_urgency(results.claims)
    lines = [
        f"## reprocheck: {outcome.lower()}",
        "",
        f"{counted(len(claims), 'claim')}: {tally(claims)}. {cause.capitalize()}.",
        "",
        *_HEADER,
    ]
    room = MOST_BYTES
    for place, claim in enumerate(claims):
        row = _row(claim)
        room -= len(row.encode()) + 1
        if room < 0:
            lines += ["", f"Left out for size: {tally(claims[place:])}. The HTML report has them all."]
            break
        lines.append(row)
    runs, commit = results.runs, results.provenance.commit
    where = f" at commit {escape(commit[:10])}" if commit else ""
    where += " with uncommitted changes" * bool(results.provenance.dirty)
    lines += ["", f"{counted(runs.executed, 'run')} executed and {runs.cached:,} reused{where}.", ""]
    return "\n".join(lines)


def _row(claim: Claim) -> str:
    status = f"{MARKS[claim.status]} {verdict(claim)}"
    if not claim.as_expected:
        status = f"**{status}** ({surprise(claim)})"
    about = (
        f"{escape(claim.says or claim.assertion)}<br><sub>{escape(claim.id)} in {escape(claim.file)}</sub>"
    )
    evidence = dict.fromkeys(filter(None, (sentence(claim), claim.reason)))
    return f"| {status} | {about} | {'<br>'.join(map(escape, evidence))} |"


def escape(text: str) -> str:
    """Escape markup, tables and GitHub's maths. An underscore inside a word means nothing, so it stays."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", shorten(line(text), 600))
