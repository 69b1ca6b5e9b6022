"""Prints docs/dropout.md from reports/dropout/results.json."""

from pathlib import Path

from checker.report.markdown import escape
from checker.report.reading import decisive, reading
from checker.report.words import MARKS, tally, verdict
from checker.results import Claim, read_results

results = read_results(Path(__file__).parents[1] / "reports/dropout")
made = results.provenance


def ours(claim: Claim) -> str:
    check = decisive(claim)
    assert check and check.estimate is not None
    if not check.left:
        return f"true in {check.runs - check.estimate:.0f} of {check.runs} runs"
    if check.kind == "plausible":
        side = check.left
        return f"{side.label} = {side.estimate:.4f} ({side.low:.4f} to {side.high:.4f}), sd {side.sd:.4f}"
    found = reading(check)
    right = check.right.label if check.right else ""
    subject = (
        found.subject.label
        if found.subject
        else f"{check.left.label} − " + (f"({right})" if " - " in right else right)
    )
    return f"{subject} = {found.shown.estimate}" + (f" ({found.shown.interval})" if check.level else "")


print(f"""# The dropout claims

{len(results.claims)} claims: {tally(results.claims)}.

"Ours" is the check that decided each verdict, with its interval. `dropout` is the probability of dropping a unit.
[The full report](../reports/dropout/index.html) has every check, seed and figure, and [Experiments](experiments.md) has
the set-ups. The run took {made.seconds / 60:.1f} minutes from a cold cache on {made.workers} cores ({made.cpu}),
with torch {made.versions["torch"]}.

This page is generated:

```sh
reprocheck verify claims/ --fresh --out reports/dropout
python docs/dropout.py > docs/dropout.md
```""")
for study in results.studies:
    print(f"\n## {escape(study.title)}\n\n{escape(study.source)}. [{study.file}](../{study.file})\n")
    print("| Claim | Published | Ours | Seeds | Status |\n| --- | --- | --- | ---: | --- |")
    for claim in (claim for claim in results.claims if claim.file == study.file):
        about = f"{escape(claim.says)}<br><sub>`{claim.id}` {escape(claim.note)}</sub>"
        cells = (
            about,
            escape(claim.published),
            escape(ours(claim)),
            claim.seeds,
            f"{MARKS[claim.status]} {verdict(claim)}",
        )
        print(f"| {' | '.join(map(str, cells))} |")
