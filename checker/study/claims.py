"""Expands a claim's entry into one claim per `for_each` row."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from checker.base import limits, placeholders
from checker.base.errors import UserError
from checker.base.placeholders import show
from checker.study.document import Document, Place, Printed
from checker.study.language.assertions import Compiler
from checker.study.language.scope import Scope, combinations, tasks_in_tables
from checker.study.language.syntax import parse
from checker.study.mistakes import validated
from checker.study.model import Claim, Experiment
from checker.study.schema import ClaimEntry, StudyEntry
from checker.study.seeds import SeedOptions, seed_budget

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
        rows = _rows(base)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    compiled: dict[object, int] = {}
    for number, row in enumerate(rows):
        row_place = (*place, "for_each", number)
        values = {name: value for name, value in row.items() if name not in ROW_KEYS}
        entry = _entry_for(base, row, study, document, row_place)
        figure = {}
        if "published" in names and re.fullmatch(r"-?\d*\.?\d+([eE][-+]?\d+)?", entry.published):
            figure = {"published": Printed(float(entry.published), entry.published)}
        scope = Scope(experiments, figure | entry.given | values)
        scope.tasks = _tasks(entry, tree, scope, document, place)
        compiler = Compiler(scope, entry.tolerance)
        with document.at(*place, "assert"):
            proposition = compiler.proposition(tree)

        mentioned = names | {"published"}
        mentioned |= placeholders.used([base.says, base.note, base.published, base.source])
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
        claim = Claim(
            id=_row_id(base.id, values),
            file=document.file,
            entry=entry,
            confidence=entry.confidence or study.confidence,
            proposition=proposition,
            sweeps=tuple(compiler.sweeps),
            tasks=tuple(", ".join(map(show, task.values())) for task in scope.tasks if task),
            seeds=budget.seeds,
            fewest=budget.fewest,
        )
        with document.at(*place, "assert"):
            _check_tables(claim)
        yield claim


def _rows(entry: ClaimEntry) -> list[dict[str, Any]]:
    if entry.for_each is None:
        return [{}]
    if not entry.for_each:
        raise UserError("`for_each` is empty, so the claim would check nothing.")
    if isinstance(entry.for_each, dict):
        return combinations(entry.for_each, limits.CLAIMS, "claims")
    return entry.for_each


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
    """Named by the row's values less `published`, so that correcting a published figure keeps the id."""
    named = [name for name in values if name != "published"] or list(values)
    if not named:
        return base
    return f"{base}[{','.join(f'{name}={show(values[name])}' for name in named)}]"


def _tasks(
    entry: ClaimEntry, tree: ast.expr, scope: Scope, document: Document, place: Place
) -> list[dict[str, Any]]:
    if entry.across is None:
        return [{}]
    with document.at(*place, "across"):
        if not entry.across:
            raise UserError("`across` is empty.")
        for name in scope.values.keys() & set(entry.across):
            raise UserError(f"'{name}' cannot be under `across` and also under `given` or `for_each`.")
        if isinstance(entry.across, dict):
            return combinations(entry.across, limits.TASKS, "tasks")
    # Compile once with blank tasks, only to learn which rows the assertion selects.
    probe = Scope(scope.experiments, scope.values, [dict.fromkeys(entry.across)])
    with document.at(*place, "assert"):
        Compiler(probe, entry.tolerance).proposition(tree)
    with document.at(*place, "across"):
        return tasks_in_tables(entry.across, probe.calls)


def _check_tables(claim: Claim) -> None:
    """A table is at hand, so a bad selection is a mistake in the study rather than a failed run."""
    for arm in claim.arms:
        if table := arm.experiment.table:
            for name in sorted(claim.outputs[arm]):
                table.column(name, also=arm.experiment.metrics)
            rows = table.select(arm.params)
            if arm.experiment.entry.deterministic and len(rows) > 1:
                raise UserError(f"{arm} is deterministic, but it selects {len(rows)} rows instead of one.")
