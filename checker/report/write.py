"""Every output file, written together."""

import json
from pathlib import Path

from checker.files import write_whole
from checker.report import html, junit, markdown, runs_csv
from checker.results import Results


def write_reports(results: Results, out: Path) -> None:
    write_whole(
        {
            out / "index.html": html.render(results),
            out / "results.json": json.dumps(results.model_dump(), ensure_ascii=False, allow_nan=False)
            + "\n",
            out / "runs.csv": runs_csv.render(results),
            out / "junit.xml": junit.render(results),
            out / "summary.md": markdown.render(results),
        }
    )
