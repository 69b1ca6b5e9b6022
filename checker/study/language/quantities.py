"""Compiles one side of a comparison into a sum of statistics."""

import ast
import copy
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from checker.base import limits
from checker.base.errors import UserError, choices
from checker.base.placeholders import show
from checker.stats import forms
from checker.stats.forms import (
    Apply,
    Check,
    Power,
    Prob,
    Product,
    Ratio,
    Series,
    Statistic,
    Sum,
    TaskCount,
    alone,
    literal,
)
from checker.stats.perrun import REDUCTIONS, reduces_a_curve
from checker.stats.statistics import STATISTICS
from checker.study.language.scope import Scope, distinct
from checker.study.language.syntax import (
    FUNCTIONS,
    WORDS,
    number,
    per_run,
    power,
    refuse,
    steps,
    text_of,
    value_of,
)
from checker.study.model import Ranking

NAMED = [*(name for name, statistic in STATISTICS.items() if statistic.by_name), "prob", "count"]


def is_slice(series: Series) -> bool:
    """Whether it is part of a curve, which unlike a whole curve does not stand for its last value."""
    if not isinstance(series, Apply) or reduces_a_curve(series):
        return False
    return series.name == "slice" or any(map(is_slice, series.args))


@dataclass(frozen=True)
class Swept:
    """The parts of a call such as best(acc, dropout=[0, 0.5])."""

    metric: ast.expr
    parameter: str
    values: list[Any]


def label_at(metric: ast.expr, name: str, value: Any) -> str:
    """One point of a sweep, as the user would have written it."""
    text, setting = text_of(metric), f"{name}={value!r}"
    if isinstance(metric, ast.Name | ast.Attribute):
        return f"{text}({setting})"
    if isinstance(metric, ast.Call) and metric.keywords and not metric.args:
        return f"{text[:-1]}, {setting})"
    return f"[{text} at {setting}]"


@dataclass(frozen=True)
class Quantities:
    scope: Scope
    swept: Mapping[str, Any] = field(default_factory=dict)
    of_means: bool = False  # a bare metric is its mean even under `over`

    @property
    def names(self) -> dict[str, Any]:
        return {**self.scope.values, **self.swept}

    def series(self, node: ast.expr, may_slice: bool = False) -> Series:
        found = per_run(node, lambda leaf: self.scope.read(leaf, self.swept), self.names)
        if not any(forms.reads(found)):
            raise refuse(node, "It reads no metric.")
        if is_slice(found) and not may_slice:
            raise refuse(
                node, "It has several values per run. Reduce them with mean(...), min(...) or max(...)."
            )
        return found

    def sum(self, node: ast.expr) -> Sum:
        total = self._sum(node)
        if not all(math.isfinite(x) for x in (total.size, *(weight for _, weight in total.terms))):
            raise UserError("A number is over the limit of 1e308.")
        return total.named(total.text or self.text(node))

    def text(self, node: ast.expr) -> str:
        """The expression with named values filled in, so that each row of `for_each` reads on its own."""
        names = [n for n in ast.walk(node) if isinstance(n, ast.Name)]
        called = {id(n.func) for n in ast.walk(node) if isinstance(n, ast.Call)}
        filled = [(n, n.id) for n in names if n.id in self.names and id(n) not in called]
        for name, own in filled:
            name.id = repr(self.names[own])
        text = text_of(node)
        for name, own in filled:
            name.id = own
        return text

    def _sum(self, node: ast.expr) -> Sum:
        match node:
            case ast.Constant():
                return literal(number(value_of(node, {})))
            case ast.Name(name) if name in WORDS or name in self.names:
                return literal(number(value_of(node, self.names)))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as op, operand):
                return self._sum(operand) * (-1.0 if isinstance(op, ast.USub) else 1.0)
            case ast.BinOp(left, ast.Add(), right):
                return self._sum(left) + self._sum(right)
            case ast.BinOp(left, ast.Sub(), right):
                return self._sum(left) - self._sum(right)
            case ast.BinOp(left, ast.Mult(), right):
                a, b = self._sum(left), self._sum(right)
                if a.terms and b.terms:
                    return alone(Product(self._linear(a), self._linear(b)))
                return a * b.constant if a.terms else b * a.constant
            case ast.BinOp(left, ast.Div(), right):
                return self._divide(self._sum(left), self.sum(right))
            case ast.BinOp(left, ast.Pow(), right):
                return self._power(self._sum(left), self.sum(right))
            case ast.Call(ast.Name("slope" | "exponent" as name), [_, *_]):
                return self._slope(node, logarithmic=name == "exponent")
            case ast.Call(ast.Name("rank"), [_, *_]):
                return self._rank(node)
            case ast.Call(ast.Name(name), [part], []) if name in REDUCTIONS and is_slice(
                self.series(part, True)
            ):
                return self._centre(node)
            case ast.Call(ast.Name("mean"), [argument], []):
                return alone(Statistic("mean", Apply("number", (self.series(argument),)), self._label(node)))
            case ast.Call(ast.Name(name), [argument], []) if name in NAMED:
                return self._statistic(name, argument, self._label(node))
            case ast.Call(ast.Name(name), [_, *_]) if name in FUNCTIONS:
                raise refuse(
                    node,
                    f"It could mean {name} of the means or the mean of each run's {name}. For the second, define "
                    "it under `metrics` or wrap it in mean(...). For closeness, write a == b with a tolerance.",
                )
            case ast.Call(ast.Name(name), [_, *_]):
                raise refuse(
                    node,
                    "Give a metric's parameters by name, as in acc(dropout=0.5). In a column's name, write _ for "
                    "punctuation, as in val_map50_b for val/mAP50(B). "
                    f"{choices(name, [*NAMED, 'slope', 'exponent', 'rank'], 'Statistics')}",
                )
            case ast.Name() | ast.Attribute() | ast.Call() | ast.Subscript():
                return self._centre(node)
        raise refuse(node, "Expected a number, or a metric such as acc(dropout=0.5).")

    def _label(self, node: ast.expr) -> str:
        """A statistic's text, with the value of a sweep that it does not name itself."""
        if len(self.swept) != 1 or any(
            isinstance(n, ast.Name) and n.id in self.swept for n in ast.walk(node)
        ):
            return self.text(node)
        ((name, value),) = self.swept.items()
        return label_at(node, name, value)

    def _centre(self, node: ast.expr) -> Sum:
        kind = "pseudomedian" if self.scope.over and not self.of_means else "mean"
        return alone(Statistic(kind, self.series(node), self._label(node)))

    def _linear(self, total: Sum) -> Sum:
        if any(isinstance(term, Statistic) and term.kind == "pseudomedian" for term, _ in total.terms):
            raise UserError(
                "Under `over`, metrics can be added and subtracted, but a product or ratio has two readings. "
                "Write median(a / b) for the typical task's, or mean(a) / mean(b) for that of the means."
            )
        return total

    def _power(self, base: Sum, exponent: Sum) -> Sum:
        if exponent.terms:
            raise UserError(
                f"The exponent `{exponent.text}` must be a number. For one per run, use `metrics`."
            )
        if not base.terms:
            return literal(power(base.constant, exponent.constant))
        return alone(Power(self._linear(base), exponent.constant))

    def sweep(self, call: ast.Call, fewest: int) -> Swept:
        shape = text_of(call.func)
        if len(call.args) != 1 or len(call.keywords) != 1 or not call.keywords[0].arg:
            raise refuse(call, f"Write {shape}(metric, parameter=[...]); other parameters go in the metric.")
        name, values = call.keywords[0].arg, value_of(call.keywords[0].value, self.names)
        if not isinstance(values, list) or len(values) < fewest:
            raise refuse(call, f"{shape} needs a list of at least {fewest} values for {name}.")
        if len(values) > limits.SWEEP_VALUES:
            raise UserError(f"The sweep has more values than the limit of {limits.SWEEP_VALUES}.")
        if name in self.scope.tasks[0]:
            raise UserError(f"'{name}' cannot be both swept and listed under `across` or `over`.")
        distinct(name, values)
        return Swept(call.args[0], name, values)

    def _at(self, name: str, value: Any) -> "Quantities":
        return replace(self, swept={**self.swept, name: value})

    def points(self, swept: Swept) -> list[Sum]:
        since, name = len(self.scope.calls), swept.parameter
        points = [self._at(name, value).sum(swept.metric) for value in swept.values]
        if not any(isinstance(n, ast.Name) and n.id == name for n in ast.walk(swept.metric)):
            self.scope.require(name, since)
        return points

    def _slope(self, call: ast.Call, logarithmic: bool) -> Sum:
        """The least-squares slope is a weighted sum of the points, so it has the interval of any such sum."""
        swept = self.sweep(call, 2)
        xs, points = list(map(number, swept.values)), self.points(swept)
        if logarithmic:
            if min(xs) <= 0:
                raise refuse(call, f"exponent takes logarithms, so every {swept.parameter} must be above 0.")
            xs, points = list(map(math.log, xs)), [_logarithm(point) for point in points]
        centre = math.fsum(xs) / len(xs)
        squares = math.fsum((x - centre) * (x - centre) for x in xs)
        if not 0 < squares < math.inf:
            raise refuse(call, f"The values of {swept.parameter} are too close or too large to fit a line.")
        return sum((point * ((x - centre) / squares) for x, point in zip(xs, points, strict=True)), Sum())

    def _rank(self, call: ast.Call) -> Sum:
        if not self.scope.over:
            raise UserError("rank ranks arms task by task, so the claim needs `over`.")
        swept = self.sweep(call, 2)
        metric = copy.deepcopy(swept.metric)
        for node in ast.walk(metric):
            if isinstance(node, ast.Call):
                node.keywords = [keyword for keyword in node.keywords if keyword.arg != swept.parameter]
        arms = [self._at(swept.parameter, value).series(metric) for value in swept.values]
        own = self.series(swept.metric)
        if len(set(arms)) < len(arms) or own not in arms:
            raise refuse(
                call,
                f"The metric must set {swept.parameter} to one of the listed values, "
                "as in rank(acc(method='ours'), method=['ours', 'base']).",
            )

        def mean_rank(series: Series) -> Sum:
            rivals = tuple(other for other in arms if other != series)
            share_above = alone(Statistic("rank", Apply("rank", (series, *rivals))))
            return literal(1.0) + share_above * len(rivals)

        labels = map(show, swept.values)
        points = tuple(mean_rank(series).named(label) for series, label in zip(arms, labels, strict=True))
        name = text_of(metric).removesuffix("()")
        self.scope.rankings.append(Ranking(name, swept.parameter, points))
        return mean_rank(own)

    def _divide(self, top: Sum, bottom: Sum) -> Sum:
        if not bottom.terms:
            if not bottom.constant:
                raise UserError(f"The assertion divides by `{bottom.text}`, which is 0.")
            return top * (1 / bottom.constant)
        if any(isinstance(term, Ratio | Product | Power | TaskCount) for term, _ in top.terms + bottom.terms):
            raise UserError(
                "A ratio of ratios, products or counts has no sound interval. "
                "Multiply it out, or define the inner one per run under `metrics`."
            )
        return alone(Ratio(self._linear(top), self._linear(bottom)))

    def _statistic(self, name: str, node: ast.expr, label: str) -> Sum:
        across = bool(self.scope.tasks[0]) and not self.scope.over
        if name in STATISTICS:
            if across and not STATISTICS[name].across_tasks:
                raise UserError(
                    f"{name} across tasks has no sound interval. Use `for_each` to check it task by task."
                )
            return alone(Statistic(name, self.series(node), label))
        if not isinstance(node, ast.Compare) or len(node.ops) > 1 or steps(node)[0][1] in ("==", "!="):
            raise refuse(node, f"{name} takes one comparison with < <= > or >=, as in {name}(a > b).")
        ((left, op, right),) = steps(node)
        if name == "count":
            if not across:
                raise UserError("count counts tasks, so the claim needs `across`. Otherwise use prob(a > b).")
            a, b = self.sum(left), self.sum(right)
            if not (a - b).terms or any(
                isinstance(n, ast.Compare) for s in (left, right) for n in ast.walk(s)
            ):
                raise refuse(node, "count compares a metric with another or with a number.")
            return alone(TaskCount(Check("compare", a, cast("forms.Comparison", op), b)))
        comparison = cast("Apply", self.series(node))
        if not all(any(forms.reads(side)) for side in comparison.args):
            return alone(
                Statistic("mean", comparison, label)
            )  # against a number there are no pairs, only a rate
        (first, second), labels = comparison.args, (self.text(left), self.text(right))
        if ">" in op:
            return alone(Prob(first, second, labels))
        return alone(Prob(second, first, (labels[1], labels[0])))


def _logarithm(point: Sum) -> Sum:
    """The logarithm is taken run by run. A constant factor would only shift the line."""
    match point:
        case Sum(((Statistic(kind, series, text), weight),), 0.0) if weight > 0 and kind != "std":
            return alone(Statistic(kind, Apply("log", (series,)), f"log({text})"))
    raise UserError(
        f"exponent takes the logarithm of each run's value, and `{point.text}` is not one positive metric. "
        "Define it under `metrics`."
    )
