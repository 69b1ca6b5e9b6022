"""Resolves `metric(param=value)` to arms, with the parameters that a claim has in force."""

import ast
import json
import keyword
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from checker.base import limits
from checker.base.errors import UserError, choices, listing
from checker.base.placeholders import show
from checker.stats.forms import Read
from checker.study.language.syntax import refuse, text_of, value_of
from checker.study.model import Arm, Experiment, Ranking


def parameter(experiment: Experiment, name: str) -> str | None:
    """The experiment's own spelling of a parameter, if it has it."""
    if keyword.iskeyword(name.removesuffix("_")) and name not in experiment.entry.params:
        name = name.removesuffix("_")
    if experiment.table:
        return experiment.table.find(name)
    return name if name in experiment.entry.params else None


def _typed(value: Any, default: Any) -> Any:
    """0 and 0.0 are one arm: a number takes its default's type where that loses nothing."""
    if isinstance(value, list) and isinstance(default, list) and default:
        return [_typed(item, default[0]) for item in value]
    numbers = all(isinstance(x, int | float) and not isinstance(x, bool) for x in (value, default))
    if not numbers or abs(value) > 2**53:
        return value  # to scikit-learn, max_features=1.0 is not 1
    return float(value) + 0.0 if isinstance(default, float) or value % 1 else int(value)


def make_arm(experiment: Experiment, *layers: Mapping[str, Any]) -> Arm:
    """The defaults, overridden by each layer in turn."""
    defaults = experiment.entry.params
    params = {}
    for layer in (defaults, *layers):
        for name, value in layer.items():
            if (own := parameter(experiment, name)) is None:
                raise unknown_parameter(name, [experiment])
            params[own] = value if value is defaults.get(own) else _typed(value, defaults.get(own, 0))
    return Arm(experiment, json.dumps(dict(sorted(params.items()))))


def unknown_parameter(name: str, experiments: Iterable[Experiment]) -> UserError:
    names = {e: e.table.names if e.table else list(e.entry.params) for e in experiments}
    what = "column" if all(e.table for e in names) else "parameter"
    valid = dict.fromkeys(name for own in names.values() for name in own)
    fix = " Declare new ones under `params`." if what == "parameter" else ""
    owners = " or ".join(e.name for e in names)
    return UserError(f"'{name}' is no {what} of {owners}. {choices(name, valid, f'Its {what}s')}{fix}")


@dataclass
class Scope:
    experiments: Mapping[str, Experiment]
    values: Mapping[str, Any]  # `given`, overridden by the `for_each` row
    tasks: list[dict[str, Any]] = field(default_factory=lambda: [{}])
    over: bool = False  # the tasks are a sample of a population
    rankings: list[Ranking] = field(default_factory=list)
    calls: list[Arm] = field(default_factory=list)  # as resolved so far, for the first task

    def read(self, node: ast.expr, swept: Mapping[str, Any]) -> Read:
        arguments: dict[str, Any] = {}
        if isinstance(node, ast.Call):
            names = [argument.arg or "" for argument in node.keywords]
            if node.args or not all(names):
                raise refuse(node, "Give a metric's parameters by name, as in acc(dropout=0.5).")
            if len(set(names)) < len(names):
                raise refuse(node, "It gives a parameter twice.")
            arguments = {a.arg or "": value_of(a.value, {**self.values, **swept}) for a in node.keywords}
            node = node.func
        experiment, metric = self._metric(node)
        if fixed := arguments.keys() & self.tasks[0].keys():
            raise UserError(
                f"The claim's tasks set {listing(sorted(fixed))}, so a call cannot. Use `for_each` instead."
            )
        if len(self.calls) * len(self.tasks) > limits.RUNS:
            raise UserError(f"The claim plans more runs than the limit of {limits.RUNS:,}.")
        shared = {k: v for k, v in {**self.values, **swept}.items() if parameter(experiment, k)}
        arms = tuple(make_arm(experiment, shared, task, arguments) for task in self.tasks)
        self.calls.append(arms[0])
        return Read(metric, arms)

    def _metric(self, node: ast.expr) -> tuple[Experiment, str]:
        match node:
            case ast.Attribute(ast.Name(name), metric):
                if name not in self.experiments:
                    raise UserError(
                        f"No experiment '{name}'. {choices(name, self.experiments, 'Experiments')}"
                    )
                return self.experiments[name], metric
            case ast.Name(metric):
                first, *others = self.experiments.values()
                if others:
                    raise UserError(
                        f"The study has several experiments ({listing(self.experiments)}), "
                        f"so say whose '{metric}' this is, as in {first.name}.{metric}."
                    )
                return first, metric
        raise refuse(node, f"Expected a metric such as acc(dropout=0.5) in place of {text_of(node)[:60]}.")

    def require(self, name: str, since: int = 0) -> None:
        """A parameter that no called experiment has would be ignored without a word."""
        called = dict.fromkeys(arm.experiment for arm in self.calls[since:])
        if not any(parameter(experiment, name) for experiment in called):
            raise unknown_parameter(name, called or self.experiments.values())


def combinations(lists: Mapping[str, list[Any]], limit: int, what: str) -> list[dict[str, Any]]:
    if math.prod(map(len, lists.values())) > limit:
        raise UserError(f"This makes more {what} than the limit of {limit:,}.")
    for name, values in lists.items():
        distinct(name, values)
    return [dict(zip(lists, values, strict=True)) for values in product(*lists.values())]


def distinct(name: str, values: list[Any]) -> None:
    if not values:
        raise UserError(f"'{name}' lists no values.")
    if len({json.dumps(_typed(value, 0)) for value in values}) < len(values):
        raise UserError(f"'{name}' lists a value twice: {listing(map(show, values))}.")
