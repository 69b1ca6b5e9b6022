"""Excel workbooks."""

import io
from typing import Any

from checker.base.errors import UserError, choices, listing
from checker.sources.grid import Grid, check_size
from checker.sources.keys import SourceKeys
from checker.sources.readers.layout import TOP, from_rows, is_value


def read(content: bytes, keys: SourceKeys) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            if keys.sheet is not None and keys.sheet not in book.sheet_names:
                known = choices(keys.sheet, book.sheet_names, "Its sheets")
                raise UserError(f"It has no sheet '{keys.sheet}'. {known}")
            names = [keys.sheet] if keys.sheet else book.sheet_names
            sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    except CalamineError as error:
        raise ValueError(error) from error
    if len(sheets) > 1:
        sheets = [sheet for sheet in sheets if _has_results(sheet.to_python(nrows=TOP))] or sheets[:1]
    if len(sheets) > 1:
        raise UserError(
            f"It has several sheets ({listing(s.name for s in sheets)}). Choose one with `sheet`."
        )
    (sheet,) = sheets
    check_size(sheet.total_height, sheet.total_width)
    rows = sheet.to_python(skip_empty_area=False)
    # A cell that is merged downwards labels each of its rows, but only the first one stores it.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return from_rows(rows, keys)


def _has_results(rows: list[list[Any]]) -> bool:
    """Tells a sheet of results from one of notes."""
    return sum(any(map(is_value, row)) for row in rows) > 1
