"""What an assertion compiles to: and/or/not over checks, over sums of statistics, over per-run series."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

Comparison = Literal["<", "<=", ">", ">=", "=="]


@dataclass(frozen=True)
class Read:
    """One output. `arms` has an arm per task; it is empty in a derived metric, which reads its own run."""

    name: str
    arms: tuple[Hashable, ...] = ()

    def __hash__(self) -> int:
        return hash((self.name, self.arms[:1]))  # hashing thousands of tasks at each look-up would be slow


@dataclass(frozen=True)
class Apply:
    """An operator or function of `perrun`. `options` are a subscript's integers or a comparison's tolerance."""

    name: str
    args: tuple["Series", ...]
    options: tuple[float | None, ...] = ()


Series: TypeAlias = Read | Apply | float
"""An expression that has one value per run."""


@dataclass(frozen=True)
class Statistic:
    kind: Literal["mean", "median", "iqm", "std"]
    series: Series


@dataclass(frozen=True)
class Prob:
    winner: Series
    loser: Series
    labels: tuple[str, str] = field(default=("", ""), compare=False)


@dataclass(frozen=True)
class Count:
    check: "Check"


@dataclass(frozen=True)
class Product:
    left: "Sum"
    right: "Sum"


@dataclass(frozen=True)
class Ratio:
    left: "Sum"
    right: "Sum"


Term: TypeAlias = Statistic | Prob | Count | Product | Ratio


@dataclass(frozen=True)
class Sum:
    """Weighted terms plus a constant."""

    terms: tuple[tuple[Term, float], ...] = ()
    constant: float = 0.0
    size: float = field(default=0.0, compare=False)  # of the literals in the constant, for its rounding error
    text: str = field(default="", compare=False)

    def __add__(self, other: "Sum") -> "Sum":
        weights = dict(self.terms)
        for term, weight in other.terms:
            weights[term] = weights.get(term, 0.0) + weight
        terms = tuple((term, weight) for term, weight in weights.items() if weight)
        return Sum(terms, self.constant + other.constant, self.size + other.size)

    def __mul__(self, factor: float) -> "Sum":
        terms = tuple((term, weight * factor) for term, weight in self.terms if factor)
        return Sum(terms, self.constant * factor, self.size * abs(factor))

    def __sub__(self, other: "Sum") -> "Sum":
        return self + other * -1.0

    def named(self, text: str) -> "Sum":
        return replace(self, text=text)

    def means(self) -> list[tuple[Series, float]] | None:
        """The weighted series, if this is a sum of means and nothing else."""
        found = [(t.series, w) for t, w in self.terms if isinstance(t, Statistic) and t.kind == "mean"]
        return found if len(found) == len(self.terms) else None


def literal(value: float) -> Sum:
    return Sum((), value, abs(value))


def alone(term: Term) -> Sum:
    return Sum(((term, 1.0),))


@dataclass(frozen=True)
class Check:
    """Left minus right against `margin`, which is a share of the right side's magnitude if `relative`."""

    kind: Literal["compare", "plausible", "matches"]
    left: Sum
    op: Comparison
    right: Sum
    margin: float = 0.0
    relative: bool = False
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class EveryRun:
    """A condition that each of the first runs must meet."""

    kind: Literal["always", "repeatable"]
    condition: Series
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Logic:
    """`unless` is false when its part is established, and true otherwise, so it never leaves a claim open."""

    op: Literal["and", "or", "not", "unless"]
    parts: tuple["Proposition", ...]


Leaf: TypeAlias = Check | EveryRun
Proposition: TypeAlias = Leaf | Logic


def leaves(proposition: Proposition) -> Iterator[Leaf]:
    if isinstance(proposition, Logic):
        for part in proposition.parts:
            yield from leaves(part)
    else:
        yield proposition


def reads(form: Leaf | Sum | Term | Series) -> Iterator[Read]:
    """Every output that a form needs."""
    parts: tuple[Leaf | Sum | Term | Series, ...] = ()
    match form:
        case Read():
            yield form
        case Apply():
            parts = form.args
        case Statistic(_, inner) | EveryRun(_, inner) | Count(inner):
            parts = (inner,)
        case Prob():
            parts = (form.winner, form.loser)
        case Check() | Product() | Ratio():
            parts = (form.left, form.right)
        case Sum():
            parts = tuple(term for term, _ in form.terms)
    for part in parts:
        yield from reads(part)


def is_inferred(leaf: Leaf) -> bool:
    """Whether a leaf infers from an interval, as against describing the runs seen."""
    return leaf.kind in ("compare", "plausible")
