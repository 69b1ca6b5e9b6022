"""What `verify` prints: verdicts as they land, failures as they happen, and progress."""

import time
from pathlib import Path
from textwrap import indent
from typing import Self

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from checker import results
from checker.base.errors import listing
from checker.base.numbers import duration
from checker.base.privacy import Scrubber
from checker.base.text import counted, line, plain
from checker.report import words
from checker.report.grid import Grid, cell_values, chance, grids
from checker.report.measured import check_line
from checker.report.sentences import explanation

COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow", "error": "magenta"}
PLAIN_PROGRESS_SECONDS = 30
LOG_LINES = 25
MOST_CHECKS = 8
MOST_CELLS = 3  # of a grid, explained in full


class Terminal:
    def __init__(self, scrubber: Scrubber, quiet: bool) -> None:
        self._scrubber, self._ran = scrubber, 0
        self._console = Console(quiet=quiet, soft_wrap=True, highlight=False)
        self._live = self._console.is_terminal or self._console.is_jupyter
        columns = BarColumn(20), TextColumn("{task.description}"), TimeElapsedColumn()
        self._bar = Progress(*columns, console=self._console, transient=True, refresh_per_second=2)
        self._task = self._bar.add_task("", total=None, visible=False)
        self._said: set[object] = set()
        self._last_progress = time.monotonic()

    def __enter__(self) -> Self:
        if self._live:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def _print(self, *parts: str | tuple[str, str]) -> None:
        styled = [part if isinstance(part, tuple) else (part, "") for part in parts]
        self._console.print(Text.assemble(*((plain(self._scrubber.text(t)), style) for t, style in styled)))

    def _is_news(self, topic: object) -> bool:
        news = topic not in self._said
        self._said.add(topic)
        return news

    def skipped(self, files: list[Path]) -> None:
        if files:
            self._print((f"Skipped, having neither claims nor experiments: {listing(files)}", "dim"))

    def notice(self, text: str) -> None:
        self._print((text, "cyan"))

    def rerun(self, experiment: str, changes: list[str]) -> None:
        if self._is_news((experiment, *changes)):
            self.notice(f"Running {experiment} again: {listing(changes, 5)}.")

    def ran(self, arm: str, failure: results.Run | None) -> None:
        self._ran += 1
        if failure and self._is_news((arm, failure.error)):  # the verdict names the other seeds
            self._print(("Run failed: ", "magenta"), line(f"{arm}, seed {failure.seed}: {failure.error}"))
            log = failure.log.rstrip().splitlines()[-LOG_LINES:]
            if self._is_news((failure.error, *log[-3:])):
                self._print(indent("\n".join([*log, f"To repeat it: {failure.command}"]), "  | "))

    def progress(self, open_claims: int, wanted: int, seconds: float | None) -> None:
        left = "" if seconds is None else f", about {duration(round(seconds))} left unless claims need more"
        text = f"{self._ran:,}/{self._ran + wanted:,} runs, {counted(open_claims, 'claim')} open{left}"
        self._bar.update(
            self._task, description=text, completed=self._ran, total=self._ran + wanted, visible=True
        )
        if not self._live and time.monotonic() - self._last_progress >= PLAIN_PROGRESS_SECONDS:
            self._last_progress = time.monotonic()
            self._print(text)

    def verdict(self, claim: results.Claim) -> None:
        if claim.cell:  # `summary` prints its whole grid
            return
        self._heading(claim.status, claim.id, _remark(claim))
        self._details(explanation(claim))
        checks = [check_line(check) for check in claim.checks[:MOST_CHECKS]]
        if len(claim.checks) > MOST_CHECKS:
            checks.append(f"and {len(claim.checks) - MOST_CHECKS} more checks, in the report")
        self._details(checks, "dim")

    def _heading(self, status: results.Status, name: str, remark: str) -> None:
        word = (status.upper(), f"bold {COLOURS[status]}")
        self._print(word, (f" {line(name)}", "bold"), f" ({remark})" if remark else "")

    def _details(self, texts: list[str], style: str = "") -> None:
        if texts:
            self._print(("\n".join(f"    {line(text)}" for text in texts), style))

    def _grid(self, grid: Grid) -> None:
        self._heading(grid.status, grid.id, words.tally(grid.claims))
        table = [[grid.row_name, *grid.columns]]
        table += [[row, *(_cell(grid.cells.get((row, c))) for c in grid.columns)] for row in grid.rows]
        table = [[line(text) for text in row] for row in table]
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        for row in table:
            self._print("    " + "  ".join(map(set_cell_size, row, widths)).rstrip())
        self._details([f"The published value is in brackets. {chance(grid)}"])
        unexpected = [claim for claim in words.by_urgency(grid.claims) if not claim.as_expected]
        for claim in unexpected[:MOST_CELLS]:
            self._heading(claim.status, claim.id, _remark(claim))
            self._details(explanation(claim))
        if len(unexpected) > MOST_CELLS:
            self._details([f"The report explains all {len(unexpected):,} cells that fail the gate."])

    def summary(self, found: results.Results, out: Path | None) -> None:
        for grid in grids(found.claims):
            self._grid(grid)
        self._print("")
        if found.selection:
            self.notice(words.partial_line(found))
        self._print((words.gate_line(found), "bold red" if found.exit_code else "bold"))
        runs = found.runs
        self._print(
            f"Runs: {runs.executed:,} executed, {runs.cached:,} cached, {runs.saved:,} saved by stopping early, "
            f"in {duration(found.provenance.seconds)}." + (f" Report: {out / 'index.html'}" if out else "")
        )


def _remark(claim: results.Claim) -> str:
    """What the leading word leaves unsaid."""
    return words.full_verdict(claim) if claim.status == "fail" else words.expectation(claim)


def _cell(claim: results.Claim | None) -> str:
    if claim is None:
        return ""
    printed, value = cell_values(claim)
    text = f"{words.MARKS[claim.status]} {value}"
    return f"{text} ({printed})" if printed else text
