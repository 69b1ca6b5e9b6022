"""Compiles an assertion into checks. A new shape is a new rewrite here."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from typing import Any, Literal, cast

from checker.base import limits
from checker.base.errors import UserError, listing
from checker.base.placeholders import show
from checker.stats import forms
from checker.stats.forms import (
    Apply,
    Check,
    EveryRun,
    Logic,
    Proposition,
    Read,
    Series,
    Sum,
)
from checker.study.language.quantities import Quantities, is_slice
from checker.study.language.scope import Scope, distinct
from checker.study.language.syntax import number, per_run, refuse, steps, text_of, value_of
from checker.study.model import Sweep, arms_of

SHAPES = ("increasing", "decreasing", "inverted_u", "u_shaped")
FORMS = "a comparison such as acc(dropout=0.5) > acc(dropout=0), or one of " + listing(
    (*SHAPES, "best(...) in [...]", "plausible", "matches", "always", "repeatable")
)
# Differences within the tolerance count as none, which makes strict comparisons harder and the others easier.
SIGN = {">": 1, "<": -1, ">=": -1, "<=": 1, "==": 1, "!=": 1}


def _joined(op: Literal["and", "or"], parts: Iterable[Proposition]) -> Proposition:
    found = tuple(parts)
    return found[0] if len(found) == 1 else Logic(op, found)


@dataclass
class Compiler:
    scope: Scope
    tolerance: float | str | None
    sweeps: list[Sweep] = field(default_factory=list)
    checks: int = 0

    def proposition(self, node: ast.expr) -> Proposition:
        match node:
            case ast.BoolOp(op, values):
                return _joined("and" if isinstance(op, ast.And) else "or", map(self.proposition, values))
            case ast.UnaryOp(ast.Not(), operand):
                return Logic("not", (self.proposition(operand),))
            case ast.Compare(ast.Call(ast.Name("best"), [_, *_]) as call, [op], [right]):
                return self._best(call, op, value_of(right, self.scope.values))
            case ast.Compare():
                return _joined(
                    "and", (self._compare(self._sum(a), op, self._sum(b)) for a, op, b in steps(node))
                )
            case ast.Call(ast.Name(name)) if name in SHAPES:
                return self._shape(name, node)
            case ast.Call(ast.Name("plausible"), [metric, figure], []):
                return self._plausible(self._sum(metric), self._sum(figure))
            case ast.Call(ast.Name("matches"), [metric, figure], []):
                return self._matches(self._sum(metric), figure)
            case ast.Call(ast.Name("always"), [condition], []):
                return self._always(condition)
            case ast.Call(ast.Name("repeatable"), [metric], []):
                series = Quantities(self.scope).series(metric, may_slice=True)
                return EveryRun("repeatable", Apply("identical", (series, _again(series))), text_of(node))
        raise UserError(f"`{text_of(node)[:200]}` is not something that holds or fails. Write {FORMS}.")

    def _sum(self, node: ast.expr, swept: Mapping[str, Any] | None = None) -> Sum:
        return Quantities(self.scope, swept or {}).sum(node)

    def _margin(self, op: str, right: Sum | Series) -> tuple[float, bool]:
        """The tolerance with the sign that `op` gives it, and whether it is still a share of the right side."""
        text = str(self.tolerance or 0)
        margin = SIGN[op] * float(text.rstrip("%")) + 0.0
        if not text.endswith("%") or not margin:
            return margin, False
        constant = right.constant if isinstance(right, Sum) and not right.terms else right
        if constant == 0:
            raise UserError(f"A tolerance of {text} of 0 is nothing. Give an absolute one, such as 0.01.")
        return (margin / 100 * abs(constant), False) if isinstance(constant, float) else (margin / 100, True)

    def _compare(self, left: Sum, op: str, right: Sum) -> Proposition:
        self.checks += 1
        if self.checks > limits.CHECKS:
            raise UserError(f"The claim makes more checks than the limit of {limits.CHECKS:,}.")
        text, terms = f"{left.text} {op} {right.text}", (left - right).terms
        if not terms:
            cause = "Both sides are the same arm" if left.terms else "It reads no metric"
            raise UserError(f"No run could change `{text}`. {cause}.")
        exact = all(isinstance(term, forms.Count) for term, _ in terms)
        if op in ("==", "!=") and self.tolerance is None and not exact:
            raise UserError(
                f"`{op}` needs a `tolerance`, since runs never show that two means are exactly equal. "
                "Add one, or write always(a == b) if they are equal in every run."
            )
        if op == "!=":
            return Logic("not", (self._compare(left, "==", right),))
        margin, relative = self._margin(op, right)
        if op == "==" and relative:  # each edge of the band moves with the right side in its own way
            return Logic("and", (self._compare(left, ">=", right), self._compare(left, "<=", right)))
        return Check("compare", left, cast("forms.Comparison", op), right, margin, relative, text)

    def _sweep(self, call: ast.Call, fewest: int) -> tuple[Sweep, list[Any], list[Sum]]:
        shape = text_of(call.func)
        if len(call.args) != 1 or len(call.keywords) != 1 or not call.keywords[0].arg:
            raise refuse(call, f"Write {shape}(metric, parameter=[...]); other parameters go in the metric.")
        name, values = call.keywords[0].arg, value_of(call.keywords[0].value, self.scope.values)
        if not isinstance(values, list) or len(values) < fewest:
            raise refuse(call, f"{shape} needs a list of at least {fewest} values for {name}.")
        if len(values) > limits.SWEEP_VALUES:
            raise UserError(f"The sweep has more values than the limit of {limits.SWEEP_VALUES}.")
        if name in self.scope.tasks[0]:
            raise UserError(f"'{name}' cannot be both swept and listed under `across`.")
        distinct(name, values)
        since, metric = len(self.scope.calls), text_of(call.args[0])
        points = [self._sum(call.args[0], {name: value}).named(show(value)) for value in values]
        if not any(isinstance(n, ast.Name) and n.id == name for n in ast.walk(call.args[0])):
            self.scope.require(name, since)
        sides = [
            point.named(_at(call.args[0], name, value)) for point, value in zip(points, values, strict=True)
        ]
        return Sweep(cast("Any", shape), metric, name, tuple(points)), values, sides

    def _shape(self, shape: str, call: ast.Call) -> Proposition:
        monotone = shape in ("increasing", "decreasing")
        sweep, _, points = self._sweep(call, 2 if monotone else 3)
        self.sweeps.append(sweep)
        op = ">" if shape in ("increasing", "inverted_u") else "<"

        def beats(i: int, j: int) -> Proposition:
            return self._compare(points[i], op, points[j])

        if monotone:
            return _joined("and", (beats(after, before) for before, after in pairwise(range(len(points)))))
        end = len(points) - 1
        peak = _joined("or", (Logic("and", (beats(i, 0), beats(i, end))) for i in range(1, end)))
        valleys = [
            Logic("and", tuple(_joined("or", (beats(j, i) for j in side)) for side in sides))
            for i in range(1, end)
            for sides in [(range(i), range(i + 1, end + 1))]
        ]
        return Logic("and", (peak, Logic("unless", (_joined("or", valleys),))))

    def _best(self, call: ast.Call, op: ast.cmpop, named: Any) -> Proposition:
        sweep, values, points = self._sweep(call, 2)
        if isinstance(op, ast.Eq | ast.NotEq):
            named = [named]
        elif not isinstance(op, ast.In | ast.NotIn) or not isinstance(named, list):
            raise UserError("Name the best values in a list, as in best(acc, dropout=[0, 0.5]) in [0.5].")
        if missing := [value for value in named if value not in values]:
            raise UserError(f"{listing(map(show, missing))} is not among the values that best sweeps.")
        chosen = [i for i, value in enumerate(values) if value in named]
        others = [i for i, value in enumerate(values) if value not in named]
        if not chosen or not others:
            raise UserError("best must name some of the swept values, and leave some out.")
        self.sweeps.append(replace(sweep, named=tuple(chosen)))
        wins = (_joined("and", [self._compare(points[i], ">", points[j]) for j in others]) for i in chosen)
        found = _joined("or", wins)
        return Logic("not", (found,)) if isinstance(op, ast.NotIn | ast.NotEq) else found

    def _plausible(self, metric: Sum, figure: Sum) -> Check:
        if not metric.means():
            raise UserError(
                f"plausible is for a figure from one run, and `{metric.text}` has no value in one run. "
                "Give it a metric, or use matches for a published summary."
            )
        if not all(arms_of(read)[0].experiment.entry.deterministic for read in forms.reads(figure)):
            raise UserError(
                f"`{figure.text}` varies with the seed. plausible needs a published number there."
            )
        text = f"plausible({metric.text}, {figure.text})"
        return Check("plausible", metric, "<=", figure, *self._margin("<=", figure), text)

    def _matches(self, metric: Sum, node: ast.expr) -> Check:
        figure = self._sum(node)
        text = f"matches({metric.text}, {figure.text})"
        if not metric.terms:
            raise UserError(f"`{text}` must have the estimate first and the published figure second.")
        margin, relative = self._margin("==", figure)
        if not figure.terms and any(isinstance(part, ast.BinOp) for part in ast.walk(node)):
            if not margin:
                raise UserError(
                    f"`{figure.text}` has no printed precision. Write one number, or give a tolerance."
                )
        elif not figure.terms:
            printed = value_of(node, self.scope.values)
            digits = Decimal(str(int(printed) if isinstance(printed, int) else printed))
            margin = max(margin, number(float(Decimal(5).scaleb(int(digits.as_tuple().exponent) - 1))))
        return Check("matches", metric, "==", figure, margin, relative, text)

    def _always(self, node: ast.expr) -> EveryRun:
        condition = per_run(node, lambda leaf: self.scope.read(leaf, {}), self.scope.values, self._margin)
        if not any(forms.reads(condition)):
            raise UserError(f"No run could change `{text_of(node)}`. It reads no metric.")
        if is_slice(condition):
            condition = Apply("min", (condition,))  # at every point
        slack = f" with tolerance {self.tolerance}" if self.tolerance else ""
        return EveryRun("always", condition, f"always({text_of(node)}){slack}")


def _at(metric: ast.expr, name: str, value: Any) -> str:
    """One point of a sweep, as the user would have written it."""
    text, setting = text_of(metric), f"{name}={value!r}"
    if isinstance(metric, ast.Name | ast.Attribute):
        return f"{text}({setting})"
    if isinstance(metric, ast.Call) and metric.keywords:
        return f"{text[:-1]}, {setting})"
    return f"[{text} at {setting}]"


def _again(series: Series) -> Series:
    """The same series, read from a second run of each seed."""
    if isinstance(series, Apply):
        return replace(series, args=tuple(map(_again, series.args)))
    if not isinstance(series, Read):
        return series
    if arms_of(series)[0].experiment.table:
        raise UserError("repeatable runs an experiment twice, and a table cannot be run.")
    return Read(series.name, tuple(replace(arm, repeat=True) for arm in arms_of(series)))
