"""Every output file, written together."""

import json
from collections.abc import Callable
from pathlib import Path

from checker.base.files import write_whole
from checker.report import junit, markdown, runs_csv
from checker.report.html import page
from checker.results import Results


def _as_json(results: Results) -> str:
    return json.dumps(results.model_dump(), ensure_ascii=False, allow_nan=False) + "\n"


RENDERERS: dict[str, Callable[[Results], str]] = {
    "index.html": page.render,
    "results.json": _as_json,
    "runs.csv": runs_csv.render,
    "junit.xml": junit.render,
    "summary.md": markdown.render,
}


def write_reports(results: Results, out: Path) -> None:
    write_whole({out / name: render(results) for name, render in RENDERERS.items()})
