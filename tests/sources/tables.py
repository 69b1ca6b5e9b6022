"""Opens throwaway tables without a study around them."""

import pytest

from checker.base.errors import UserError
from checker.sources.files import read_files
from checker.sources.keys import SourceKeys
from checker.sources.table import Table


def opened(project, pattern, **keys):
    entry = SourceKeys(**keys)
    return Table(pattern, read_files(pattern, project.root, entry), entry)


def table_of(project, content, name="t.csv", **keys):
    (project.root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return opened(project, name, **keys)


def values(table, metric="acc", **params):
    found = table.values(metric, table.select(params, [metric]))
    return found if isinstance(found, list) else found.tolist()


def labels(table, role="seed", **params):
    rows, column = table.select(params, ["acc"]), table.unit(role)
    return column and [column.keys[code] for code in column.codes[rows]]


def refusal(action, *arguments, **keys):
    with pytest.raises(UserError) as caught:
        action(*arguments, **keys)
    return str(caught.value)
