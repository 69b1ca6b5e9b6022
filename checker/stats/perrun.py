"""Evaluates a series for many runs at once, carrying along how much of each value is float rounding."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from checker.stats.forms import Read, Series

Array: TypeAlias = NDArray[np.float64]

# Rounding builds up over a computation, so allow a few units in the last place.
ROUNDING = 4 * float(np.finfo(np.float64).eps)
ROUNDING_32 = 4 * float(np.finfo(np.float32).eps)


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
    return Values(x, np.abs(x) * (ROUNDING_32 if _was_float32(x) else ROUNDING))


@np.errstate(all="ignore")
def _was_float32(x: Array) -> bool:
    """Whether the values are float32s, exactly or as printed, and some need more digits than anyone types."""
    known = x[~np.isnan(x)]
    some = known[:: len(known) // 50 + 1].tolist()
    if (known.astype(np.float32) == known).all():
        return any(float(f"{value:.8g}") != value for value in some)
    printed = all(float(str(np.float32(value))) == value for value in some)
    return printed and any(float(f"{value:.7g}") != value != float(np.float32(value)) for value in some)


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


def evaluate(series: Series, read: Callable[[Read], Values]) -> Values:
    if isinstance(series, float):
        return Values(np.array([series]), np.array([abs(series) * ROUNDING]))
    if isinstance(series, Read):
        return read(series)
    with np.errstate(all="ignore"):
        return _apply(series.name, [evaluate(arg, read) for arg in series.args], series.options)


def _apply(name: str, args: list[Values], options: tuple[Any, ...]) -> Values:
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
    if name in ARITHMETIC:
        return _propagate(ARITHMETIC[name], args)
    if name in CONNECTIVES:
        return _truth(CONNECTIVES[name](*(arg.x for arg in args)), args)
    (left, right), (margin, relative) = args, options
    threshold = margin * np.abs(right.x) if relative else margin
    noise = left.noise + right.noise + abs(threshold) * ROUNDING
    return _truth(meets(left.x - right.x, name, threshold, noise), args)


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
    return Values(np.where(np.isfinite(noise), x, np.nan), noise)


def _truth(flags: Any, args: list[Values]) -> Values:
    """0 or 1, but NaN where an argument is: a comparison must not hide a broken run."""
    x = np.where(reduce(np.logical_or, [np.isnan(arg.x) for arg in args]), np.nan, flags)
    return Values(x, np.zeros_like(x))
