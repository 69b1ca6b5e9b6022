"""Expands a claim's entry into one claim per `for_each` row."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from checker.base import placeholders
from checker.base.errors import UserError
from checker.base.placeholders import show
from checker.stats.forms import Check, Proposition, reads
from checker.study.document import Document, Place, Printed
from checker.study.language.assertions import Compiler
from checker.study.language.published import NothingPrinted
from checker.study.language.scope import Scope
from checker.study.language.syntax import parse, with_columns
from checker.study.language.tolerance import Tolerance
from checker.study.mistakes import validated
from checker.study.model import Claim, Experiment, Sweep
from checker.study.rows import from_table, grid_place, rows_of
from checker.study.schema import ClaimEntry, StudyEntry
from checker.study.seeds import SeedOptions, seed_budget
from checker.study.tasks import task_noun, tasks_of

ROW_KEYS = ("expect", "note", "says", "source", "tolerance")


def load_claims(
    index: int,
    study: StudyEntry,
    experiments: Mapping[str, Experiment],
    document: Document,
    options: SeedOptions,
) -> Iterator[Claim]:
    base, place = study.claims[index], ("claims", index)
    with document.at(*place, "seeds"):
        budget = seed_budget(study.seeds, base.seeds, options)
    with document.at(*place, "assert"):
        tree = parse(base.assertion)
    with document.at(*place, "for_each"):
        rows = rows_of(base, experiments)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    mentioned = names | {"published"} | placeholders.used([base.says, base.note, base.published, base.source])
    formulas = {name: study.metrics | entry.metrics for name, entry in study.experiments.items()}
    compiled: dict[object, int] = {}
    for number, row in enumerate(rows):
        row_place = (*place, "for_each", number)
        values = {name: value for name, value in row.items() if name not in ROW_KEYS}
        entry = _entry_for(base, row, study, document, row_place)
        figure = {}
        if "published" in names and re.fullmatch(r"-?\d*\.?\d+([eE][-+]?\d+)?", entry.published):
            figure = {"published": Printed(float(entry.published), entry.published)}
        scope = Scope(experiments, figure | entry.given | values, over=entry.over is not None)
        compile_in = partial(_compile, tree, entry, document, place)
        with document.at(*place, "across" if entry.over is None else "over"):
            scope.tasks = tasks_of(entry, scope, compile_in)
        result = compile_in(scope)
        if result is None:
            continue
        proposition, sweeps = result
        for name in scope.values:
            if name not in mentioned:
                with document.at(*(row_place if name in values else (*place, "given")), name):
                    scope.require(name)
        if (earlier := compiled.setdefault(proposition, number)) != number:
            raise document.error(
                row_place,
                f"Rows {earlier + 1} and {number + 1} of `for_each` check the very same thing. "
                "Is each key a parameter, and one that the assertion's calls leave unset?",
            )
        in_grid = (
            values
            and isinstance(proposition, Check)
            and (from_table(base) or proposition.kind == "reproduces")
        )
        claim = Claim(
            id=_row_id(base.id, values),
            file=document.file,
            entry=entry,
            confidence=entry.confidence or study.confidence,
            proposition=proposition,
            sweeps=sweeps,
            rankings=tuple(dict.fromkeys(scope.rankings)),
            tasks=tuple(", ".join(map(show, task.values())) for task in scope.tasks if task),
            over=task_noun(entry),
            seeds=budget.seeds,
            fewest=budget.fewest,
            values=entry.given | values,
            formulas=formulas,
            cell=grid_place(base, values, next(reads(proposition)).name)
            if in_grid and isinstance(proposition, Check)
            else None,
        )
        with document.at(*place, "assert"):
            _check_tables(claim)
        yield claim
    if not compiled:
        raise document.error(
            (*place, "for_each"), "The table has no figures, so the claim would check nothing."
        )


def _compile(
    tree: ast.expr, entry: ClaimEntry, document: Document, place: Place, scope: Scope
) -> tuple[Proposition, tuple[Sweep, ...]] | None:
    """None for a cell that the published table leaves empty, where `for_each` goes through all its cells."""
    compiler = Compiler(scope, Tolerance(entry.tolerance))
    with document.at(*place, "assert"):
        try:
            return compiler.proposition(with_columns(tree, scope.experiments, scope.values)), tuple(
                compiler.sweeps
            )
        except NothingPrinted:
            if from_table(entry):
                return None
            raise


def _entry_for(
    base: ClaimEntry, row: dict[str, Any], study: StudyEntry, document: Document, place: Place
) -> ClaimEntry:
    entry = base
    if own := {key: row[key] for key in (*ROW_KEYS, "published") if key in row}:
        checked = validated(ClaimEntry, {"id": base.id, "assert": "", **own}, document, place)
        entry = base.model_copy(update={key: getattr(checked, key) for key in own})
    printed = {name: str(value) if isinstance(value, Printed) else value for name, value in row.items()}
    texts = {
        key: placeholders.fill(getattr(entry, key), printed)
        for key in ("says", "note", "published", "source")
    }
    return entry.model_copy(update=texts | {"source": texts["source"] or study.source})


def _row_id(base: str, values: dict[str, Any]) -> str:
    """Named by the row's values other than `published`, so that correcting a published figure keeps the id."""
    named = [name for name in values if name != "published"] or list(values)
    if not named:
        return base
    return f"{base}[{','.join(f'{name}={show(values[name])}' for name in named)}]"


def _check_tables(claim: Claim) -> None:
    """A table is at hand, so a bad selection is a mistake in the study rather than a failed run."""
    for arm in claim.arms:
        if table := arm.experiment.table:
            for name in sorted(claim.outputs[arm]):
                table.column(name, also=arm.experiment.metrics)
            rows = table.select(arm.params, sorted(claim.outputs[arm]))
            if arm.experiment.entry.deterministic and not arm.experiment.has_units and len(rows) > 1:
                raise UserError(f"{arm} is deterministic, but it selects {len(rows)} rows instead of one.")
    tasks = claim.entry.across or claim.entry.over or ()
    for arms in claim.arms_by_leaf.values():
        for table in dict.fromkeys(arm.experiment.table for arm in arms):
            if table:
                table.refuse_uneven_arms([arm.params for arm in arms if arm.experiment.table is table], tasks)
