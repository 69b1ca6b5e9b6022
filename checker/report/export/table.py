"""A table of means and standard deviations, as LaTeX, Markdown or CSV."""

import csv
import io
import math
import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from checker.base.errors import UserError
from checker.base.names import METHOD, TASK
from checker.report import markdown, words
from checker.report.export import latex
from checker.report.export.bold import TEST, not_worse
from checker.report.export.summaries import Place, Summary, Table, of_arms, of_grid
from checker.report.runs_csv import as_cell
from checker.results import Results


@dataclass(frozen=True)
class Sheet:
    """A table with everything decided that the formats share."""

    table: Table
    bold: set[Place]
    decimals: dict[str, int]  # by column
    caption: str

    def texts(self, row: str, plus_minus: str, emphasis: str, plain: str) -> list[str]:
        """A row's cells. `emphasis` and `plain` are templates around a cell's numbers."""
        texts = []
        for column in self.table.columns:
            summary = self.table.cells.get((row, column))
            if summary is None:
                texts.append("–")
                continue
            numbers = [value for value in (summary.mean, summary.sd) if value is not None]
            text = plus_minus.join(f"{value:z.{self.decimals[column]}f}" for value in numbers)
            texts.append((emphasis if (row, column) in self.bold else plain) % text)
        return texts


def export(
    results: Results,
    format: str = "latex",
    claims: Sequence[str] = (),
    metrics: Sequence[str] = (),
    columns: str | None = None,
    best: Sequence[str] = (),
    within: str | None = None,
    decimals: int | None = None,
) -> str:
    """The arguments are the options of `reprocheck table`. Without `metrics`, the table is a claim's grid."""
    if columns is not None and not metrics:
        raise UserError("--columns needs a --metric.")
    metrics = list(dict.fromkeys(metrics))
    table = of_arms(results, claims, metrics, columns) if metrics else of_grid(results, claims)
    by_metric = bool(metrics) and columns is None
    within = within or ("column" if by_metric else _where_methods_compete(table))
    if len(metrics) > 1 and within == "row":
        raise UserError("--within row would compare different metrics with each other.")
    if len(best) > 1 and len(best) != len(metrics):
        raise UserError("Give --best once, or once for each --metric.")
    directions = dict.fromkeys(table.columns, best[0] if best else "highest")
    if len(best) > 1:
        directions = dict(zip(metrics, best, strict=True))

    bold = _bold(table, within, directions) if table.unit == "seed" else set()
    if decimals is not None:
        places = dict.fromkeys(table.columns, decimals)
    elif by_metric:
        places = {column: _decimals(table, {column}) for column in table.columns}
    else:
        places = dict.fromkeys(table.columns, _decimals(table, set(table.columns)))
    caption = " ".join(filter(None, (_caption(table, within, directions), words.partial_line(results))))
    return FORMATS[format](Sheet(table, bold, places, caption))


def _where_methods_compete(table: Table) -> str:
    """Bold must set methods against each other, and never one data set against another."""

    def names(pattern: re.Pattern[str], heading: str) -> bool:
        return any(pattern.fullmatch(name.lower()) for name in heading.split(", "))

    in_rows = names(METHOD, table.column_name) or names(TASK, table.corner)
    in_columns = names(METHOD, table.corner) or names(TASK, table.column_name)
    if in_rows == in_columns and table.unit == "seed":
        raise UserError(
            "The names do not show which cells compete for bold. Add --within row if the methods are the "
            "columns, or --within column if they are the rows."
        )
    return "row" if in_rows else "column"


def _bold(table: Table, within: str, directions: dict[str, str]) -> set[Place]:
    contests: dict[str, dict[Place, Summary]] = {}
    for (row, column), summary in table.cells.items():
        if summary:
            contests.setdefault(row if within == "row" else column, {})[row, column] = summary
    bold: set[Place] = set()
    for rivals in contests.values():
        _, column = next(iter(rivals))
        bold |= not_worse(rivals, lower_is_better=directions[column] == "lowest")
    return bold


def _decimals(table: Table, columns: set[str]) -> int:
    """Two digits of the typical standard deviation, or four of the largest mean where nothing varies."""
    summaries = [summary for (_, column), summary in table.cells.items() if summary and column in columns]
    sds = [summary.sd for summary in summaries if summary.sd]
    largest = max((abs(summary.mean) for summary in summaries), default=0)
    size = statistics.median(sds) if sds else largest / 100
    return max(1 - math.floor(math.log10(size)), 0) if size else 0


def _caption(table: Table, within: str, directions: dict[str, str]) -> str:
    summaries = [summary for summary in table.cells.values() if summary]
    counts = sorted({summary.runs for summary in summaries}) or [0]
    runs = f"{counts[0]:,}" if len(counts) == 1 else f"{counts[0]:,} to {counts[-1]:,}"
    parts = [f"{table.subject}."] if table.subject else []
    parts.append(f"Mean ± standard deviation over {runs} {table.unit}s.")
    if table.unit != "seed":
        parts.append(f"Nothing is bold, since a t-test does not suit {table.unit}s.")
    else:
        best = " or ".join(set(directions.values()))
        if len(set(directions.values())) > 1:
            best = f"best ({', '.join(f'{way} {column}' for column, way in directions.items())})"
        parts.append(f"Bold: the {best} of each {within}, and those not shown to be worse ({TEST}).")
        if any(summary.sd is None for summary in summaries):
            parts.append("A value without a standard deviation cannot be tested.")
    if len(summaries) < len(table.cells):
        parts.append("A dash stands where a run broke or lacks the value.")
    return " ".join(parts)


def _as_latex(sheet: Sheet) -> str:
    table = sheet.table

    def row(cells: list[str]) -> str:
        return "    " + " & ".join(cells) + r" \\"

    body = [
        row([latex.escape(name), *sheet.texts(name, r" \pm ", r"{\boldmath$%s$}", "$%s$")])
        for name in table.rows
    ]
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"  \centering",
        rf"  \caption{{{latex.escape(sheet.caption)}}}",
        rf"  \begin{{tabular}}{{l{'c' * len(table.columns)}}}",
        r"    \toprule",
        row([latex.escape(name) for name in (table.corner, *table.columns)]),
        r"    \midrule",
        *body,
        r"    \bottomrule",
        r"  \end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines)


def _as_markdown(sheet: Sheet) -> str:
    table = sheet.table
    rows = [
        [markdown.escape(name) for name in (table.corner, *table.columns)],
        ["---", *["---:"] * len(table.columns)],
        *([markdown.escape(name), *sheet.texts(name, " ± ", "**%s**", "%s")] for name in table.rows),
    ]
    return "\n".join([*map(markdown.table_row, rows), "", markdown.escape(sheet.caption)])


def _as_csv(sheet: Sheet) -> str:
    """A line for each cell, with its numbers unrounded."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["row", "column", "mean", "sd", "runs", "bold", "caption"])
    for place, summary in sheet.table.cells.items():
        numbers = (summary.mean, summary.sd, summary.runs) if summary else (None, None, None)
        writer.writerow(map(as_cell, (*place, *numbers, place in sheet.bold, sheet.caption)))
    return out.getvalue().removesuffix("\n")


FORMATS: dict[str, Callable[[Sheet], str]] = {"latex": _as_latex, "markdown": _as_markdown, "csv": _as_csv}
