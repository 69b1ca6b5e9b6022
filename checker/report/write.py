"""Every output file, written together and never over a file of the user's."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryFile

from checker.base.errors import UserError, listing
from checker.base.files import write_whole
from checker.report import junit, markdown, runs_csv
from checker.report.html import ahead
from checker.results import Results

OPENING_BYTES = 65_536  # enough of a file to tell who wrote it


@dataclass(frozen=True)
class Output:
    render: Callable[[Results], str]
    opening: bytes  # a pattern for how the file begins, in every version of reprocheck


def _as_json(results: Results) -> str:
    return json.dumps(results.model_dump(), ensure_ascii=False, allow_nan=False) + "\n"


OUTPUTS = {
    "index.html": Output(ahead.render, rb"(?s)\s*<!doctype html>.*?<title>[^<]* \xc2\xb7 reprocheck</title>"),
    "results.json": Output(_as_json, rb'\{\s*"format":\s*\d+,\s*"runs":\s*\{\s*"executed"'),
    "runs.csv": Output(runs_csv.render, rb"file,experiment,seed(,seconds,cached,repeat,failure|\s*\Z)"),
    "junit.xml": Output(junit.render, rb'<\?xml[^>]*>\s*<testsuites name="reprocheck"'),
    "summary.md": Output(markdown.render, rb"## reprocheck: "),
}


def write_reports(results: Results, out: Path) -> None:
    check_out(out)
    write_whole({out / name: output.render(results) for name, output in OUTPUTS.items()})


def check_out(out: Path) -> None:
    """Refuse a folder that cannot be written, or where the report would replace someone else's file."""
    try:
        nearest = next(folder for folder in (out, *out.parents) if lexists(folder))
        if not nearest.is_dir():
            raise UserError(f"Cannot write the report to {out}, which is a file. Name a folder with --out.")
        TemporaryFile(dir=nearest).close()
        present = [name for name in OUTPUTS if lexists(out / name)]
        foreign = [name for name in present if not _is_ours(out / name)]
    except OSError as error:
        raise UserError(
            f"Cannot write the report to {out}: {error.strerror}. Name another folder with --out."
        ) from error
    # A table saved from `Results.dataframe()` has our header too, so that alone is no proof.
    if set(present) - set(foreign) == {"runs.csv"}:
        foreign = present
    if foreign:
        raise UserError(
            f"The report would replace {listing(out / name for name in foreign)}, which reprocheck did not write. "
            "Name another folder with --out, or move what is in the way."
        )


def _is_ours(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as stream:
        return re.match(OUTPUTS[file.name].opening, stream.read(OPENING_BYTES)) is not None
