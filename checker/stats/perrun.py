"""Evaluates a series for many runs at once, carrying along how much of each value is float rounding."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from checker.stats.forms import Apply, Read, Series, reads
from checker.stats.precision import ROUNDING, rounding

Array: TypeAlias = NDArray[np.float64]


class DataError(Exception):
    """The runs do not hold what an expression needs."""


@dataclass(frozen=True)
class Values:
    """Shape (runs,) for numbers and (points, runs) for curves. NaN stands for every unusable value."""

    x: Array
    noise: Array

    def __getitem__(self, index: Any) -> "Values":
        return Values(self.x[index], self.noise[index])

    @property
    def is_curve(self) -> bool:
        return self.x.ndim == 2

    def last(self) -> "Values":
        return self[-1] if self.is_curve else self


def measured(numbers: NDArray[Any]) -> Values:
    """Raw outputs, with the rounding of the precision that they were computed in."""
    x = np.where(np.isfinite(numbers), numbers, np.nan).astype(np.float64)
    if numbers.dtype.kind != "f":
        return Values(x, np.zeros_like(x))
    return Values(x, rounding(x))


def meets(difference: Any, op: str, threshold: Any, noise: Any) -> Any:
    """Compare with a threshold (for `==`, a band's half-width). Within `noise` of it is exactly on it."""
    excess = (abs(difference) if op in ("==", "!=") else difference) - threshold
    match op:
        case ">" | "!=":
            return excess > noise
        case ">=":
            return excess >= -noise
        case "<":
            return excess < -noise
    return excess <= noise


ARITHMETIC: dict[str, Callable[..., Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "**": np.power,
    "neg": np.negative,
    "abs": np.abs,
    "log": np.log,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "min": lambda *xs: reduce(np.minimum, xs),
    "max": lambda *xs: reduce(np.maximum, xs),
    "mean": lambda *xs: reduce(np.add, xs) / len(xs),
}
REDUCTIONS: dict[str, Callable[..., Array]] = {"min": np.min, "max": np.max, "mean": np.mean}
CONNECTIVES: dict[str, Callable[..., Any]] = {
    "and": lambda *xs: reduce(np.logical_and, xs),
    "or": lambda *xs: reduce(np.logical_or, xs),
    "not": np.logical_not,
}


def reduces_a_curve(series: Apply) -> bool:
    return series.name == "index" or (series.name in REDUCTIONS and len(series.args) == 1)


def is_rescaling(series: Series) -> bool:
    """Whether it only multiplies and shifts one output, so that its mean follows from that output's mean."""
    if not isinstance(series, Apply):
        return True
    varying = [place for place, arg in enumerate(series.args) if any(reads(arg))]
    linear = series.name in ("+", "-", "*", "neg", "number") or (series.name == "/" and varying == [0])
    return not varying or (linear and len(varying) == 1 and is_rescaling(series.args[varying[0]]))


def evaluate(series: Series, read: Callable[[Read], Values]) -> Values:
    if isinstance(series, float):
        return Values(np.array([series]), np.array([abs(series) * ROUNDING]))
    if isinstance(series, Read):
        return read(series)
    with np.errstate(all="ignore"):
        return apply(series.name, [evaluate(arg, read) for arg in series.args], series.options)


def apply(name: str, args: list[Values], options: tuple[Any, ...]) -> Values:
    if name in ("index", "slice"):
        return _subscript(args[0], options[0] if name == "index" else slice(*options))
    if name in REDUCTIONS and len(args) == 1:
        curve = args[0]
        return (
            Values(REDUCTIONS[name](curve.x, axis=0), curve.noise.mean(axis=0)) if curve.is_curve else curve
        )
    if name == "number":
        if args[0].is_curve and len(args[0].x) > 1:
            raise DataError(
                "mean of a curve has two readings. Write m for its last value, or mean(m[:]) for all"
            )
        return args[0]
    if name == "identical":
        first, second = args
        same = np.atleast_2d(first.x == second.x).all(axis=0) if first.x.shape == second.x.shape else False
        return _truth(same, [first.last(), second.last()])
    if len({len(arg.x) for arg in args if arg.is_curve}) > 1:
        args = [arg.last() for arg in args]  # curves of different lengths share only their ends
    if name == "**":  # A negative base has only whole powers, so a whole exponent must not be nudged.
        base, exponent = args
        args = [base, Values(exponent.x, np.where(exponent.x % 1 == 0, 0.0, exponent.noise))]
    if name in ARITHMETIC:
        return _propagate(ARITHMETIC[name], args)
    if name == "rank":
        return _rank(args[0], args[1:])
    if name in CONNECTIVES:
        return _truth(CONNECTIVES[name](*(arg.x for arg in args)), args)
    (left, right), (margin, relative) = args, options
    threshold = margin * np.abs(right.x) if relative else margin
    noise = left.noise + right.noise + abs(threshold) * ROUNDING
    return _truth(meets(left.x - right.x, name, threshold, noise), args)


def _rank(own: Values, rivals: list[Values]) -> Values:
    """The share of the rivals that are higher, ties counting half."""
    signs = [
        np.sign(rival.x - own.x) * (np.abs(rival.x - own.x) > rival.noise + own.noise) for rival in rivals
    ]
    x = (np.mean(signs, axis=0) + 1) / 2
    return Values(x, np.full_like(x, ROUNDING))


def _subscript(curve: Values, index: int | slice) -> Values:
    if not curve.is_curve:
        raise DataError("only a curve can be indexed, and this is a single number")
    points = len(curve.x)
    if not (range(points)[index] if isinstance(index, slice) else -points <= index < points):
        raise DataError(f"the index lies outside the curve, which has {points} points")
    return curve[index]


def _propagate(function: Callable[..., Array], args: list[Values]) -> Values:
    """Nudge each argument by its noise, and see how far the result moves."""
    xs = [arg.x for arg in args]
    x = function(*xs)
    noise = np.abs(x) * ROUNDING
    for i, arg in enumerate(args):
        noise = noise + np.abs(function(*xs[:i], arg.x + arg.noise, *xs[i + 1 :]) - x)
    broken = reduce(np.logical_or, map(np.isnan, xs), ~np.isfinite(noise))  # NaN ** 0 would be 1
    return Values(np.where(broken, np.nan, x), noise)


def _truth(flags: Any, args: list[Values]) -> Values:
    """0 or 1, but NaN where an argument is: a comparison must not hide a broken run."""
    x = np.where(reduce(np.logical_or, [np.isnan(arg.x) for arg in args]), np.nan, flags)
    return Values(x, np.zeros_like(x))
