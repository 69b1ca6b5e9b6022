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
    kind: str  # a key of `statistics.STATISTICS`
    series: Series
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Prob:
    winner: Series
    loser: Series
    labels: tuple[str, str] = field(default=("", ""), compare=False)


@dataclass(frozen=True)
class TaskCount:
    check: "Check"


@dataclass(frozen=True)
class Product:
    left: "Sum"
    right: "Sum"


@dataclass(frozen=True)
class Power:
    base: "Sum"
    exponent: float


@dataclass(frozen=True)
class Ratio:
    left: "Sum"
    right: "Sum"


Term: TypeAlias = Statistic | Prob | TaskCount | Product | Power | Ratio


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

    kind: Literal["compare", "plausible", "matches", "reproduces"]
    left: Sum
    op: Comparison
    right: Sum
    margin: float = 0.0
    relative: bool = False
    text: str = field(default="", compare=False)
    printed: str = ""  # the right side as a paper printed it
    rounding: float = 0.0  # half a unit of its last digit
    share: float | None = None  # a relative tolerance, also one that `margin` has multiplied out


@dataclass(frozen=True)
class EveryRun:
    """A condition that each of the first runs must meet."""

    kind: Literal["always", "repeatable"]
    condition: Series
    text: str = field(default="", compare=False)
    inside: str = field(default="", compare=False)  # the text within the brackets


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


Form: TypeAlias = Leaf | Sum | Term | Series


def _parts(form: Form) -> tuple[Form, ...]:
    match form:
        case Apply():
            return form.args
        case Statistic(_, inner) | EveryRun(_, inner) | TaskCount(inner) | Power(inner):
            return (inner,)
        case Prob():
            return form.winner, form.loser
        case Check() | Product() | Ratio():
            return form.left, form.right
        case Sum():
            return tuple(term for term, _ in form.terms)
    return ()


def reads(form: Form) -> Iterator[Read]:
    """Every output that a form needs."""
    if isinstance(form, Read):
        yield form
    for part in _parts(form):
        yield from reads(part)


def all_terms(form: Form) -> Iterator[Term]:
    """Every term of a form, also those inside others."""
    if isinstance(form, Term):
        yield form
    if not isinstance(form, Statistic | Prob):
        for part in _parts(form):
            yield from all_terms(part)


def all_series(form: Form) -> list[Series]:
    """The series whose statistics a form takes."""
    found: list[Series] = []
    for term in all_terms(form):
        if isinstance(term, Statistic):
            found.append(term.series)
        elif isinstance(term, Prob):
            found += [term.winner, term.loser]
    return found


def is_inferred(leaf: Leaf) -> bool:
    """Whether a leaf infers from an interval, as against describing the runs seen."""
    return leaf.kind in ("compare", "plausible", "reproduces")
