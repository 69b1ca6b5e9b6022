"""The tasks of a claim, from `across` or `over`."""

from collections.abc import Callable
from typing import Any

from checker.base import limits
from checker.base.errors import UserError, listing
from checker.base.placeholders import show
from checker.study.language.scope import Scope, combinations, parameter, unknown_parameter
from checker.study.model import Arm
from checker.study.schema import ClaimEntry

Task = dict[str, Any]


def tasks_of(entry: ClaimEntry, scope: Scope, compile_in: Callable[[Scope], object]) -> list[Task]:
    if entry.across is not None and entry.over is not None:
        raise UserError(
            "A claim takes `across` for a fixed set of tasks or `over` for a sample of them, not both."
        )
    key, listed = ("across", entry.across) if entry.over is None else ("over", entry.over)
    if listed is None:
        return [{}]
    if not listed:
        raise UserError(f"`{key}` is empty.")
    for name in scope.values.keys() & set(listed):
        raise UserError(f"'{name}' cannot be under `{key}` and also under `given` or `for_each`.")
    lists = {name: v for name, v in listed.items() if isinstance(v, list)} if isinstance(listed, dict) else {}
    if len(lists) == len(listed):
        return combinations(lists, limits.TASKS, "tasks")
    if lists:
        raise UserError(
            f"Under `{key}`, either list the values of every name, or write `common` for all of them."
        )
    # Compile once with blank tasks, only to learn which rows the assertion selects.
    probe = Scope(scope.experiments, scope.values, [dict.fromkeys(listed)], scope.over)
    compile_in(probe)
    return _in_tables(key, list(listed), probe.calls, only_common=isinstance(listed, dict))


def _in_tables(key: str, columns: list[str], arms: list[Arm], only_common: bool) -> list[Task]:
    """For `over: game`, the games of the claim's table arms."""
    by_arm = {}
    for arm in dict.fromkeys(arms):
        if table := arm.experiment.table:
            own = []
            for column in columns:
                if (name := parameter(arm.experiment, column)) is None:
                    raise unknown_parameter(column, [arm.experiment])
                own.append(name)
            selection = {name: value for name, value in arm.params.items() if name not in own}
            label = ", ".join(f"{name}={show(value)}" for name, value in selection.items())
            by_arm[f"{arm.experiment.name}({label})"] = table.combinations(own, selection)
    if not by_arm:
        raise UserError(f"Only a table knows its tasks. List them, as in {key}: {{{columns[0]}: [a, b]}}.")
    every, common = set.union(*by_arm.values()), set.intersection(*by_arm.values())
    if not common:
        raise UserError(f"{listing(by_arm)} have no {listing(columns)} in common.")
    for arm_name, tasks in by_arm.items():
        if not only_common and (lacking := sorted(every - tasks, key=repr)):
            names = listing(("/".join(map(show, task)) for task in lacking), 5)
            raise UserError(
                f"{arm_name} lacks {len(lacking):,} of the {len(every):,} tasks: {names}. To use the {len(common):,} "
                f"that every arm has, write `{key}: {{{', '.join(f'{column}: common' for column in columns)}}}`."
            )
    if len(common) > limits.TASKS:
        raise UserError(f"This makes more tasks than the limit of {limits.TASKS:,}.")
    return [dict(zip(columns, task, strict=True)) for task in sorted(common, key=repr)]


def task_noun(entry: ClaimEntry) -> str:
    """What the verdict calls a task under `over`: the study's own word, if a plural can be made of it."""
    names = list(entry.over or ())
    if not names:
        return ""
    is_plain = len(names) == 1 and names[0].isalpha() and not names[0].endswith(("s", "y", "x"))
    return names[0].lower() if is_plain else "task"
