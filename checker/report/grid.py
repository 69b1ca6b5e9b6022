"""The claims that check one published table, gathered into its rows and columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from checker.base.numbers import number
from checker.report import measured, words
from checker.report.reading import decisive
from checker.results import Cell, Claim, Status

_WORST_FIRST: tuple[Status, ...] = ("error", "fail", "inconclusive", "pass")


@dataclass(frozen=True)
class Grid:
    id: str
    file: str
    row_name: str
    column_name: str
    rows: list[str]
    columns: list[str]
    cells: dict[tuple[str, str], Claim]  # by row and column; a table can have gaps

    @property
    def claims(self) -> list[Claim]:
        return list(self.cells.values())

    @property
    def status(self) -> Status:
        return min((claim.status for claim in self.claims), key=_WORST_FIRST.index)


def grids(claims: Sequence[Claim]) -> list[Grid]:
    tables: dict[tuple[str, str], list[tuple[Cell, Claim]]] = {}
    for claim in claims:
        if claim.cell:
            tables.setdefault((claim.file, claim.cell.table), []).append((claim.cell, claim))
    return [
        Grid(
            id=id,
            file=file,
            row_name=placed[0][0].row_name,
            column_name=placed[0][0].column_name,
            rows=list(dict.fromkeys(cell.row for cell, _ in placed)),
            columns=list(dict.fromkeys(cell.column for cell, _ in placed)),
            cells={(cell.row, cell.column): claim for cell, claim in placed},
        )
        for (file, id), placed in tables.items()
    ]


def cell_values(claim: Claim) -> tuple[str, str]:
    """The printed value and the measured one. Either is empty where the claim has none."""
    check = decisive(claim)
    if check is None or check.left is None or check.right is None:
        return claim.published, ""
    value = measured.sides(check)[0][1]
    if check.kind in words.AGAINST_A_FIGURE or check.right.printed or check.right.constant:
        return measured.published(check), value
    return claim.published, value


def chance(grid: Grid) -> str:
    """How many of the cells' verdicts could be wrong by luck."""
    cells, error = len(grid.cells), 1 - min(claim.confidence for claim in grid.claims)
    return (
        f"Each cell's verdict is wrong at most {number(error * 100)}% of the time, so chance alone allows up to "
        f"{most_by_chance(cells, error):,} wrong among {cells:,} (a 95% bound, for independent cells). "
        "Chance explains only close calls."
    )


def most_by_chance(cells: int, error: float) -> int:
    """The 95th percentile of a binomial count. SciPy's takes longer to import than a small verify takes."""
    below = 0.0
    log_share = cells * math.log1p(-error)  # of exactly no wrong cell; logarithms keep it from underflowing
    for wrong in range(cells):
        below += math.exp(log_share)
        if below >= 0.95 - 1e-12:
            return wrong
        log_share += math.log((cells - wrong) / (wrong + 1) * error / (1 - error))
    return cells
