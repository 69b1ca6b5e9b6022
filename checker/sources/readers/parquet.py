"""Parquet files."""

from checker.sources.grid import Grid, check_size
from checker.sources.keys import SourceKeys


def read(content: bytes, keys: SourceKeys) -> Grid:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(pyarrow.BufferReader(content)) as file:
            check_size(file.metadata.num_rows, file.metadata.num_columns)
            table = file.read()
    except (pyarrow.ArrowException, OSError) as error:
        raise ValueError(error) from error
    indexes = (table.schema.pandas_metadata or {}).get("index_columns", [])
    table = table.flatten()
    grid = Grid(table.column_names, [c.to_pylist() for c in table.columns], range(1, table.num_rows + 1))
    # pandas stores an evenly spaced index, such as the seeds 1 to 5, as metadata and not as a column.
    for index in indexes:
        if isinstance(index, dict):
            labels = range(index["start"], index["stop"], index["step"])
            is_default = index["name"] is None and labels == range(table.num_rows)
            if not is_default and len(labels) == table.num_rows and index["name"] not in grid.names:
                grid.names.insert(0, str(index["name"] or ""))
                grid.columns.insert(0, list(labels))
    return grid
