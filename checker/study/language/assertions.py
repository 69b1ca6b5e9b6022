"""Compiles an assertion into checks. A new shape is a new rewrite here."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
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
from checker.study.language.published import PUBLISHED
from checker.study.language.quantities import Quantities, is_slice, label_at
from checker.study.language.scope import Scope
from checker.study.language.syntax import per_run, steps, text_of, value_of
from checker.study.language.tolerance import Tolerance
from checker.study.model import Sweep, arms_of

SHAPES = ("increasing", "decreasing", "inverted_u", "u_shaped")
FORMS = "a comparison such as acc(dropout=0.5) > acc(dropout=0), or one of " + listing(
    (*SHAPES, "best(...) in [...]", "plausible", "matches", "reproduces", "always", "repeatable")
)


def _joined(op: Literal["and", "or"], parts: Iterable[Proposition]) -> Proposition:
    found = tuple(parts)
    return found[0] if len(found) == 1 else Logic(op, found)


@dataclass
class Compiler:
    scope: Scope
    tolerance: Tolerance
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
            case ast.Call(ast.Name(name), [metric, figure], []) if name in PUBLISHED:
                return PUBLISHED[name](Quantities(self.scope, of_means=True), metric, figure, self.tolerance)
            case ast.Call(ast.Name("always"), [condition], []):
                return self._always(condition)
            case ast.Call(ast.Name("repeatable"), [metric], []):
                series = Quantities(self.scope).series(metric, may_slice=True)
                return EveryRun(
                    "repeatable", Apply("identical", (series, _again(series))), text_of(node), text_of(metric)
                )
        raise UserError(f"`{text_of(node)[:200]}` is not something that holds or fails. Write {FORMS}.")

    def _sum(self, node: ast.expr) -> Sum:
        return Quantities(self.scope).sum(node)

    def _compare(self, left: Sum, op: str, right: Sum) -> Proposition:
        self.checks += 1
        if self.checks > limits.CHECKS:
            raise UserError(f"The claim makes more checks than the limit of {limits.CHECKS:,}.")
        text, terms = f"{left.text} {op} {right.text}", (left - right).terms
        if not terms:
            cause = "Both sides are the same arm" if left.terms else "It reads no metric"
            raise UserError(f"No run could change `{text}`. {cause}.")
        exact = all(isinstance(term, forms.TaskCount) for term, _ in terms)
        if op in ("==", "!=") and self.tolerance.written is None and not exact:
            raise UserError(
                f"`{op}` needs a `tolerance`, since runs never show that two means are exactly equal. "
                "Add one, or write always(a == b) if they are equal in every run."
            )
        if op == "!=":
            return Logic("not", (self._compare(left, "==", right),))
        margin = self.tolerance.margin(op, right)
        return Check(
            "compare",
            left,
            cast("forms.Comparison", op),
            right,
            margin.size,
            margin.relative,
            text,
            share=margin.share,
        )

    def _sweep(self, call: ast.Call, fewest: int) -> tuple[Sweep, list[Any], list[Sum]]:
        """The sweep, its values, and its points named as the sides of checks."""
        quantities = Quantities(self.scope)
        swept = quantities.sweep(call, fewest)
        pairs = list(zip(quantities.points(swept), swept.values, strict=True))
        points = tuple(point.named(show(value)) for point, value in pairs)
        sides = [point.named(label_at(swept.metric, swept.parameter, value)) for point, value in pairs]
        shape = cast("Any", text_of(call.func))
        sweep = Sweep(shape, text_of(swept.metric), swept.parameter, points, tuple(s.text for s in sides))
        return sweep, swept.values, sides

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

        def valley(i: int) -> Proposition:
            before = _joined("or", (beats(j, i) for j in range(i)))
            after = _joined("or", (beats(j, i) for j in range(i + 1, end + 1)))
            return Logic("and", (before, after))

        valleys = map(valley, range(1, end))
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

    def _always(self, node: ast.expr) -> EveryRun:
        condition = per_run(
            node, lambda leaf: self.scope.read(leaf, {}), self.scope.values, self.tolerance.per_run
        )
        if not any(forms.reads(condition)):
            raise UserError(f"No run could change `{text_of(node)}`. It reads no metric.")
        if is_slice(condition):
            condition = Apply("min", (condition,))  # at every point
        slack = f" with tolerance {self.tolerance.written}" if self.tolerance.written else ""
        inside = Quantities(self.scope).text(node)
        return EveryRun("always", condition, f"always({inside}){slack}", inside)


def _again(series: Series) -> Series:
    """The same series, read from a second run of each seed."""
    if isinstance(series, Apply):
        return replace(series, args=tuple(map(_again, series.args)))
    if not isinstance(series, Read):
        return series
    if arms_of(series)[0].experiment.table:
        raise UserError("repeatable runs an experiment twice, and a table cannot be run.")
    return Read(series.name, tuple(replace(arm, repeat=True) for arm in arms_of(series)))
