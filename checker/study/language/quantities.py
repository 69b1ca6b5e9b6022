"""Compiles one side of a comparison into a sum of statistics."""

import ast
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from checker.base.errors import UserError, choices
from checker.stats import forms
from checker.stats.forms import (
    Apply,
    Check,
    Count,
    Prob,
    Product,
    Ratio,
    Series,
    Statistic,
    Sum,
    alone,
    literal,
)
from checker.stats.perrun import REDUCTIONS
from checker.study.language.scope import Scope
from checker.study.language.syntax import FUNCTIONS, WORDS, number, per_run, refuse, steps, text_of, value_of

STATISTICS = ("mean", "median", "iqm", "std", "prob", "count")


def is_slice(series: Series) -> bool:
    """Whether it is part of a curve, which unlike a whole curve does not stand for its last value."""
    if (
        not isinstance(series, Apply)
        or series.name == "index"
        or (series.name in REDUCTIONS and len(series.args) == 1)
    ):
        return False
    return series.name == "slice" or any(map(is_slice, series.args))


@dataclass(frozen=True)
class Quantities:
    scope: Scope
    swept: Mapping[str, Any] = field(default_factory=dict)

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
        return total.named(total.text or self._text(node))

    def _text(self, node: ast.expr) -> str:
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
                    return alone(Product(a, b))
                return a * b.constant if a.terms else b * a.constant
            case ast.BinOp(left, ast.Div(), right):
                return self._divide(self._sum(left), self.sum(right))
            case ast.Call(ast.Name(name), [part], []) if name in REDUCTIONS and is_slice(
                self.series(part, True)
            ):
                return alone(Statistic("mean", self.series(node)))
            case ast.Call(ast.Name("mean"), [argument], []):
                return alone(Statistic("mean", Apply("number", (self.series(argument),))))
            case ast.Call(ast.Name(name), [argument], []) if name in STATISTICS:
                return self._statistic(name, argument)
            case ast.Call(ast.Name(name), [_, *_]) if name in FUNCTIONS:
                raise refuse(
                    node,
                    f"It could mean {name} of the means or the mean of each run's {name}. For the second, define "
                    "it under `metrics` or wrap it in mean(...). For closeness, write a == b with a tolerance.",
                )
            case ast.Call(ast.Name(name), [_, *_]):
                raise refuse(
                    node,
                    f"Give a metric's parameters by name, as in acc(dropout=0.5). "
                    f"{choices(name, STATISTICS, 'Statistics, which take one argument')}",
                )
            case ast.Name() | ast.Attribute() | ast.Call() | ast.Subscript():
                return alone(Statistic("mean", self.series(node)))
        raise refuse(node, "Expected a number, or a metric such as acc(dropout=0.5).")

    def _divide(self, top: Sum, bottom: Sum) -> Sum:
        if not bottom.terms:
            if not bottom.constant:
                raise UserError(f"The assertion divides by `{bottom.text}`, which is 0.")
            return top * (1 / bottom.constant)
        if any(isinstance(term, Ratio | Product | Count) for term, _ in top.terms + bottom.terms):
            raise UserError(
                "A ratio of ratios, products or counts has no sound interval. "
                "Multiply it out, or define the inner one per run under `metrics`."
            )
        return alone(Ratio(top, bottom))

    def _statistic(self, name: str, node: ast.expr) -> Sum:
        across = bool(self.scope.tasks[0])
        if name == "std" and across:
            raise UserError(
                "std across tasks has no sound interval. Use `for_each` to check it task by task."
            )
        if name not in ("prob", "count"):
            return alone(Statistic(cast("Any", name), self.series(node)))
        if not isinstance(node, ast.Compare) or len(node.ops) > 1 or steps(node)[0][1] in ("==", "!="):
            raise refuse(node, f"{name} takes one comparison with < <= > or >=, as in {name}(a > b).")
        ((left, op, right),) = steps(node)
        if name == "count":
            if not across:
                raise UserError("count counts tasks, so the claim needs `across`. For runs, use prob(a > b).")
            a, b = self.sum(left), self.sum(right)
            if not (a - b).terms or any(
                isinstance(n, ast.Compare) for s in (left, right) for n in ast.walk(s)
            ):
                raise refuse(node, "count compares a metric with another or with a number.")
            return alone(Count(Check("compare", a, cast("forms.Comparison", op), b)))
        comparison = cast("Apply", self.series(node))
        if not all(any(forms.reads(side)) for side in comparison.args):
            return alone(Statistic("mean", comparison))  # against a number there are no pairs, only a rate
        sides = zip(comparison.args, (self._text(left), self._text(right)), strict=True)
        (winner, first), (loser, second) = list(sides)[:: 1 if ">" in op else -1]
        return alone(Prob(winner, loser, (first, second)))
