"""A Markdown table, as pasted from a paper or a README."""

import re
from itertools import accumulate

from checker.base.errors import UserError, listing
from checker.base.text import plain
from checker.sources.grid import Grid
from checker.sources.keys import SourceKeys
from checker.sources.readers.layout import from_rows, text_of

_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|\s]+")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1")
# A link's text and its address may each hold one level of brackets.
_LINK = re.compile(r"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?:[^()]|\([^()]*\)){0,2000}\)")


def read(content: bytes, keys: SourceKeys) -> Grid:
    lines = plain(text_of(content, keys)).split("\n")
    # A table is a header, a rule below it, and the rows up to the first line that has no bar.
    tables: dict[int, list[list[str]]] = {}
    rows = None
    for number, line in enumerate(lines, 1):
        if "|" not in line:
            rows = None
        elif rows is not None:
            rows.append([] if _RULE.fullmatch(line) else _cells(line))
        elif number < len(lines) and _RULE.fullmatch(lines[number]):
            rows = tables[number] = [_cells(line)]
    if not tables:
        raise ValueError("it has no table, which needs a line such as |---|---| below its header.")
    header = keys.header or min(tables)
    if header not in tables or (len(tables) > 1 and not keys.header):
        raise UserError(
            f"Its tables start on lines {listing(tables)}. Choose one, as in header: {min(tables)}."
        )
    above: list[list[str]] = [[] for _ in range(header - 1)]
    grid = from_rows(above + tables[header], keys.model_copy(update={"header": header}))
    if {"Metric", "Value", "Stderr"} <= set(grid.names) and grid.names[0] in ("Task", "Tasks", "Groups"):
        # lm-evaluation-harness names each task only in the row of its first metric.
        grid.columns[0] = list(accumulate(grid.columns[0], lambda above, own: own or above))
    return grid


def _cells(line: str) -> list[str]:
    inside = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [_unmarked(cell.strip()) for cell in re.split(r"(?<!\\)\|", inside)]


def _link_text(link: re.Match[str]) -> str:
    """A citation's number keeps its brackets, so that it cannot become part of the figure before it."""
    is_citation = link[1].isdecimal() and link.string[: link.start()].strip("*_")
    return f"[{link[1]}]" if is_citation else link[1]


def _unmarked(cell: str) -> str:
    cell = _LINK.sub(_link_text, cell).strip()
    if found := _EMPHASIS.fullmatch(cell):
        cell = found[2]
    return re.sub(r"\\([|_*])", r"\1", cell)
