"""Parses expressions. The tree is only ever read, never executed."""

import ast
import copy
import math
import re
import warnings
from collections.abc import Callable, Collection, Mapping
from itertools import pairwise
from typing import Any

from checker.base import limits
from checker.base.errors import UserError, listing
from checker.base.placeholders import show
from checker.stats.forms import Apply, Read, Series
from checker.study.document import Printed

WORDS = {"true": True, "false": False, "null": None}
OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
COMPARISONS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
FUNCTIONS = ("abs", "log", "exp", "sqrt", "min", "max", "mean")


def parse(text: str) -> ast.expr:
    source = re.sub(r"[\r\n\t\xa0]", " ", text).strip()
    if len(source) > limits.EXPRESSION_LENGTH:
        raise UserError(f"The expression is over the limit of {limits.EXPRESSION_LENGTH:,} characters.")
    too_deep = UserError(f"The expression is nested past the limit of {limits.NESTING} levels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (RecursionError, MemoryError) as error:
        raise too_deep from error
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", str(error))
        if "too many nested" in cause:
            raise too_deep from error
        hint = "Write `lambda_` for a parameter named lambda" if "lambda" in source else "Use Python syntax"
        example = "acc(lr=0.1, model='cnn') > 0.9"
        raise UserError(f"Cannot read `{source[:200]}`: {cause}. {hint}, as in {example}.") from error
    level: list[ast.AST] = [tree]
    encoded = source.encode()
    for _ in range(limits.NESTING):
        for node in level:
            if isinstance(node, ast.Constant) and isinstance(node.value, float):
                node.value = Printed(node.value, encoded[node.col_offset : node.end_col_offset].decode())
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise too_deep
    if "#" in source and encoded[tree.end_col_offset :].strip(b") "):
        raise UserError("A `#` would hide the rest of the expression. Move the comment to a line of its own.")
    return tree


def text_of(node: ast.AST) -> str:
    return ast.unparse(node)


def refuse(node: ast.AST, instead: str) -> UserError:
    if isinstance(node, ast.BinOp):
        instead = "Arithmetic is limited to + - * / and **."
    return UserError(f"`{text_of(node)[:200]}` is not allowed here. {instead}")


def value_of(node: ast.expr, names: Mapping[str, Any]) -> Any:
    """A literal, a list of them, or one of the claim's named values."""
    match node:
        case ast.Constant(value=bool() | str() | None as value):
            return value
        case ast.Constant(value=int() | float() as value):
            number(value)
            return value
        case ast.Name(id=name) if name in WORDS or name in names:
            return WORDS[name] if name in WORDS else names[name]
        case ast.Name(id=name):
            known = f" The claim's named values: {listing(names)}." if names else ""
            raise UserError(f"'{name}' has no value. For text, put it in quotes: '{name}'.{known}")
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [value_of(item, names) for item in items]
        case ast.BinOp(base, ast.Pow(), exponent):
            return power(value_of(base, names), value_of(exponent, names))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
            value = value_of(operand, names)
            number(value)
            if isinstance(op, ast.UAdd):
                return value
            return Printed(-value, f"-{value}".removeprefix("--")) if isinstance(value, float) else -value
    raise UserError(f"`{text_of(node)[:200]}` must be a plain value: a number, 'text', true, null or a list.")


def number(value: Any) -> float:
    if not isinstance(value, int | float):
        raise UserError(f"{value!r:.60} is not a number.")
    if not abs(value) < 1e308 or math.isnan(value):
        raise UserError("A number is over the limit of 1e308.")
    return float(value)


def power(base: Any, exponent: Any) -> float:
    """Whole numbers stay whole, so that 2**10 can be a count."""
    try:
        value = number(math.pow(number(base), number(exponent)))
    except (OverflowError, ValueError) as error:
        raise UserError(f"{base} ** {exponent} is not a finite number.") from error
    is_whole = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
    return int(base**exponent) if is_whole else value


def with_columns(tree: ast.expr, experiments: Collection[str], names: Mapping[str, Any]) -> ast.expr:
    """A copy in which `paper[method]` has become the metric that the value of `method` names."""

    class Picker(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
            if (
                isinstance(node.value, ast.Name)
                and node.value.id in experiments
                and _is_text(node.slice, names)
            ):
                return ast.Attribute(node.value, show(value_of(node.slice, names)), ast.Load())
            return self.generic_visit(node)

    if not any(isinstance(node, ast.Subscript) for node in ast.walk(tree)):
        return tree
    picked: ast.expr = Picker().visit(copy.deepcopy(tree))
    return picked


def _is_text(index: ast.expr, names: Mapping[str, Any]) -> bool:
    """A number is a point of a curve, in a metric that happens to have its experiment's name."""
    return isinstance(index, ast.Name | ast.Constant) and isinstance(value_of(index, names), str)


def steps(node: ast.Compare) -> list[tuple[ast.expr, str, ast.expr]]:
    """`a < b < c` as its two comparisons."""
    if any(type(op) not in COMPARISONS for op in node.ops):
        raise refuse(node, "Compare with < <= > >= or ==.")
    sides = pairwise([node.left, *node.comparators])
    return [(a, COMPARISONS[type(op)], b) for op, (a, b) in zip(node.ops, sides, strict=True)]


def per_run(
    node: ast.expr,
    leaf: Callable[[ast.expr], Series],
    names: Mapping[str, Any],
    margin: Callable[[str, Series], tuple[float, bool]] = lambda op, right: (0.0, False),
) -> Series:
    """An expression with one value per run. `leaf` resolves metrics; `margin` gives comparisons their slack."""

    def inner(child: ast.expr) -> Series:
        return per_run(child, leaf, names, margin)

    def whole(child: ast.expr | None) -> int | None:
        value = None if child is None else value_of(child, names)
        if child is not None and type(value) is not int:
            raise refuse(child, "An index is a whole number.")
        return value

    match node:
        case ast.Constant():
            return number(value_of(node, names))
        case ast.Name(id=name) if name in WORDS or name in names:
            return number(value_of(node, names))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return Apply(OPERATORS[type(op)], (inner(left), inner(right)))
        case ast.UnaryOp(ast.UAdd(), operand):
            return inner(operand)
        case ast.UnaryOp(ast.USub() | ast.Not() as op, operand):
            return Apply("not" if isinstance(op, ast.Not) else "neg", (inner(operand),))
        case ast.BoolOp(op, values):
            return Apply("and" if isinstance(op, ast.And) else "or", tuple(map(inner, values)))
        case ast.Compare():
            # Each side is compiled once, though a chain reads the middle ones twice.
            sides = {side: inner(side) for side in (node.left, *node.comparators)}
            if len(sides) > 2 and any(isinstance(n, ast.Compare) for s in sides for n in ast.walk(s)):
                raise refuse(node, "A chain cannot hold further comparisons. Join them with `and`.")
            links = [Apply(op, (sides[a], sides[b]), margin(op, sides[b])) for a, op, b in steps(node)]
            return links[0] if len(links) == 1 else Apply("and", tuple(links))
        case ast.Subscript(value, ast.Slice(lower, upper, step)) if whole(step) != 0:
            return Apply("slice", (inner(value),), (whole(lower), whole(upper), whole(step)))
        case ast.Subscript(value, index):
            return Apply("index", (inner(value),), (whole(index),))
        case ast.Call(ast.Name(name), [_, *more] as args, []) if name in FUNCTIONS:
            if more and name not in ("min", "max", "mean"):
                raise refuse(node, f"{name} takes one argument.")
            return Apply(name, tuple(map(inner, args)))
    return leaf(node)


def derived_metric(text: str) -> Series:
    def output(node: ast.expr) -> Series:
        if isinstance(node, ast.Name):
            return Read(node.id)
        raise refuse(node, f"A metric uses one run's outputs and parameters, and {listing(FUNCTIONS)}.")

    return per_run(parse(text), output, {})
