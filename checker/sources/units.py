"""What a row is: the columns that tell runs, folds, test items and steps apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from checker.base.errors import UserError
from checker.sources.cells import folded
from checker.sources.column import Column, Rows
from checker.sources.columns import Columns

ROW = "row"  # In place of a column's name, it stands for the rows themselves.
SORTED_BY = ("seed", "repeat", "fold", "example")

BROKEN_STATE = re.compile("crashed|fail(ed)?|killed|running|scheduled", re.IGNORECASE)

_SEED = re.compile(
    r"((params?|parameters|hparams|config|cfg|args)_)?(((random|rng|manual)_?)?seed|random_state)"
)
_RUN = re.compile(r"(run|trial|replicate)(_?(id|name|number|no|index|idx))?")
_RUN_LABEL = re.compile(r"(seed|run|trial)[-_ =#]?\d+", re.IGNORECASE)
_INDEX = re.compile(r"column_1|unnamed_0|index|index_level_0")
# Names that only suggest what a column is. A table is never judged by them.
SUGGESTIVE = {
    "step": re.compile(r"(global_|total_|train_|time_?)?(step|epoch|iter|iteration|episode|round|frame)s?"),
    "fold": re.compile(r"(cv_)?(fold|split|resample)(_id|_index)?"),
    "repeat": re.compile(r"rep(eat|etition)?"),
    "example": re.compile(
        r"(example|item|question|sample|doc|instance|prompt|problem)(_?id|_index|_idx)?|qid"
    ),
}


@dataclass(frozen=True)
class Units:
    roles: dict[str, Column]  # Of seed, repeat, fold, example, cluster and step, those that have a column.
    has_curves: bool
    files_are_runs: bool  # Nothing else tells one run's curve from another's.
    rows_are_runs: bool = False  # The study says so, as with `seed: row`.
    index: Column | None = None  # An unnamed index, which may be the seed or may only count the rows.
    state: Column | None = None  # How each run ended, if some run did not end well.
    seed_is_certain: bool = False  # The study names the seed column, or its own name does.

    @property
    def identity(self) -> list[Column]:
        """The columns whose labels no two of an arm's rows may share."""
        return [self.roles[role] for role in SORTED_BY if role in self.roles]


def find_units(table: Columns) -> Units:
    entry = table.entry
    step = entry.step or table.grid.step
    named = {role: getattr(entry, role) for role in (*SORTED_BY, "cluster")} | {"step": step}
    roles = {
        role: table.named(name)
        for role, name in named.items()
        if name and (name != ROW or role not in ("seed", "step") or table.get(ROW))
    }
    rows_are_runs = entry.seed == ROW and "seed" not in roles
    if rows_are_runs and step:
        raise UserError("`seed: row` makes each row a run, and `step` makes it a point of one. Remove one.")
    if "step" in roles and roles["step"].has_lists:  # Each row holds whole curves already.
        del roles["step"]
        step, rows_are_runs = None, True
    free = [column for column in table.all if column not in roles.values()]
    index = next(
        (c for c in free if _INDEX.fullmatch(folded(c.name)) and not isinstance(c.keys[0], str)), None
    )
    is_certain = bool(entry.seed)
    if not entry.seed:
        seed = _seed_by_name(table, free)
        is_certain = seed is not None
        seed = seed or _run_column(free)
        # An index that counts the rows from 0 pairs nothing: the rows may have been sorted by their results.
        if not seed and not roles and not step and index and not _counts_rows(table, index):
            seed = index
        if seed:
            roles["seed"] = seed
    files_are_runs = bool(table.grid.files) and not roles.keys() & set(SORTED_BY)
    return Units(roles, bool(step), files_are_runs, rows_are_runs, index, state_column(table), is_certain)


def state_column(table: Columns) -> Column | None:
    """The column that says how each run ended, if some run did not end well."""
    for column in table.all:
        if folded(column.name) in ("state", "status") and column.codes_where(BROKEN_STATE):
            return column
    return None


def suggested(role: str, columns: list[Column]) -> list[Column]:
    """The columns whose names suggest a role. Of several, such as epoch and step, the finest comes first."""
    found = [column for column in columns if SUGGESTIVE[role].fullmatch(folded(column.name))]
    return sorted(found, key=lambda column: (not column.filled.all(), -len(column.keys)))


def _seed_by_name(table: Columns, free: list[Column]) -> Column | None:
    if (seed := table.get("seed")) in free:
        return seed
    found = [column for column in free if _SEED.fullmatch(folded(column.name))]
    return found[0] if len(found) == 1 else None


def _run_column(free: list[Column]) -> Column | None:
    for column in free:
        if _RUN.fullmatch(folded(column.name)) and (len(column.keys) > 1 or len(column.cells) == 1):
            return column
    for column in free:
        if all(isinstance(cell, str) and _RUN_LABEL.fullmatch(cell.strip()) for cell in column.cells[:2]):
            return column
    return None


def _counts_rows(table: Columns, index: Column) -> bool:
    if table.grid.files:  # Each file counts from 0 again.
        return True
    return bool(np.array_equal(index.numbers, np.arange(len(table))))


def sorted_by(rows: Rows, labels: Sequence[NDArray[np.generic]]) -> Rows:
    """The rows in order of the first labels, then of the second, and so on."""
    if not labels:
        return rows
    return rows[np.lexsort([own[rows] for own in reversed(labels)])]


def starts_of_groups(rows: Rows, labels: Sequence[NDArray[np.generic]]) -> Rows:
    """The places in sorted rows at which some label changes, and the first place."""
    changes = np.zeros(len(rows), bool)
    changes[:1] = True
    for own in labels:
        selected = own[rows]
        changes[1:] |= selected[1:] != selected[:-1]
    return np.flatnonzero(changes)
