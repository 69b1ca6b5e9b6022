"""Prints docs/dropout.md from reports/dropout/results.json."""

from pathlib import Path

from checker.report.markdown import escape, table_row
from checker.report.measured import measured
from checker.report.words import MARKS, tally, verdict
from checker.results import Claim, read_results

results = read_results(Path(__file__).parents[1] / "reports/dropout")
made = results.provenance
if results.runs.cached:
    raise SystemExit("The page gives the time from a cold cache, so verify with --fresh first.")


def row(claim: Claim) -> str:
    return table_row(
        [
            f"{escape(claim.says)}<br><sub>`{claim.id}` {escape(claim.note)}</sub>",
            escape(claim.published),
            "<br>".join(escape(line) for line in measured(claim)),
            str(claim.seeds),
            f"{MARKS[claim.status]} {verdict(claim)}",
        ]
    )


print(f"""# The dropout claims

{len(results.claims)} claims: {tally(results.claims)}.

"Reproduced" and "did not reproduce" are for what a source claimed. "Holds" and "does not hold" are for our own
follow-up questions. "Inconclusive" means that the seeds did not settle the claim either way.

Measured values are means over seeds. [The full report](../reports/dropout/index.html) has their intervals and runs,
and [Experiments](experiments.md) explains each parameter and output.

The runs took {made.seconds / 60:.1f} minutes from a cold cache
on {made.workers} cores ({made.cpu}), with torch {made.versions["torch"]}.

This page is generated:

```sh
reprocheck verify claims/ --fresh --out reports/dropout
python docs/dropout.py > docs/dropout.md
```""")
for study in results.studies:
    print(f"\n## {escape(study.title)}\n")
    print(f"Source: {escape(study.source)}. Study: [{study.file}](../{study.file}).\n")
    print(*map(escape, study.about.split()), end="\n\n")  # Given all at once, `escape` would shorten it.
    print("| Claim | Published | Measured | Seeds | Verdict |\n| --- | --- | --- | ---: | --- |")
    for claim in results.claims:
        if claim.file == study.file:
            print(row(claim))
