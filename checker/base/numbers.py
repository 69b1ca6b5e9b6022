"""Numbers for readers: as few digits as will do, but never rounded onto or across a threshold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import MAX_PREC, ROUND_FLOOR, Context, Decimal

_EXACT = Context(prec=MAX_PREC)
_QUIET = Context(prec=12)  # drops float noise


@dataclass(frozen=True)
class Shown:
    estimate: str
    low: str
    high: str
    marks: list[str]
    place: int  # the last decimal place that is worth showing: -2 for hundredths

    @property
    def interval(self) -> str:
        """Empty if it has neither end."""
        return "" if (self.low, self.high) == ("−∞", "∞") else f"{self.low} to {self.high}"


def show(estimate: float | None, low: float | None, high: float | None, marks: Sequence[float] = ()) -> Shown:
    """Round an estimate and its interval so that each stands to every mark as it did before."""
    values = [_decimal(value) for value in (estimate, low, high) if value is not None]
    exact = [_decimal(mark) for mark in marks]
    place = _place(values)
    if len(values) == 1:  # a lone estimate is read against its marks, so they set its digits
        place = max(min(place, _place([*values, *exact])), _written(values))

    def rounded_mark(mark: Decimal) -> Decimal:
        sides = _sides(mark, values)
        written = _written([mark])  # a figure that someone typed is short, and is kept whole
        last = written if mark.adjusted() - written < 8 else min(place, mark.adjusted() - 3)
        return _round(mark, last, lambda r: _sides(r, values) == sides)

    near = [rounded_mark(mark).normalize() for mark in exact]

    def rounded(value: float | None, absent: str) -> str:
        if value is None:
            return absent
        sides = _sides(_decimal(value), near)
        return _text(_round(_decimal(value), place, lambda r: _sides(r, near) == sides))

    texts = [_text(mark) for mark in near]
    return Shown(rounded(estimate, "unknown"), rounded(low, "−∞"), rounded(high, "∞"), texts, place)


def number(value: float, digits: int = 4) -> str:
    """A number that is set against nothing. Whole digits are all kept, up to a billion."""
    exact = _decimal(value)
    place = exact.adjusted() - digits + 1
    return _text(_round(exact, min(place, 0) if exact.adjusted() < 9 else place).normalize())


def column(values: Sequence[float]) -> list[str]:
    """Numbers that line up: all to one decimal place, unless their sizes are too far apart for that."""
    exact = [_decimal(value) for value in values]
    sizes = [value.adjusted() for value in exact if value] or [0]
    if max(sizes) - min(sizes) > 2 or not -5 < max(sizes) < 9:
        return [number(value) for value in values]
    place = max(min(max(sizes) - 4, 0), _written(exact))
    return [_text(_round(value, place)) for value in exact]


def together(values: Sequence[float], place: int | None = None) -> list[str]:
    """Estimates that are read against each other, to one decimal place.

    `place` is that of their difference as it is shown. Without it, two digits of their mean spacing are kept.
    """
    exact = [_decimal(value) for value in values]
    size, spread = max(map(abs, exact)), max(exact) - min(exact)
    if not spread or not -5 < size.adjusted() < 9:
        return [number(value) for value in values]
    if place is None:
        step = spread / (len(values) - 1)
        place = min(size.adjusted() - 2, step.adjusted() - 1)
    last = max(min(place, size.adjusted() - 1, 0), size.adjusted() - 9, _written(exact))
    # A value far below the others keeps two digits of its own.
    return [_text(_round(value, min(last, max(value.adjusted() - 1, _written([value]))))) for value in exact]


def percent(share: float) -> str:
    """Rounded down, so that no interval claims more confidence than it has."""
    exact = _decimal(round(share, 12)) * 100
    place = min(-1, (100 - exact).adjusted() - 1)
    if exact % Decimal("0.01") == 0:  # a level such as 98.75% is given whole
        place -= 1
    return f"{exact.quantize(Decimal(1).scaleb(place), ROUND_FLOOR).normalize():f}%"


def duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{number(round(seconds, 3), 2)} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60:,} h {minutes % 60} min"


def _decimal(value: float) -> Decimal:
    return Decimal(repr(value)).normalize()


def _sides(value: Decimal, others: list[Decimal]) -> list[Decimal]:
    return [value.compare(other) for other in others]


def _place(values: list[Decimal]) -> int:
    """The last decimal place worth showing: two digits of half the interval, else four of the value."""
    if not values:
        return 0
    size, width = max(map(abs, values)), (max(values) - min(values)) / 2
    place = max(width.adjusted() - 1, size.adjusted() - 9) if width else size.adjusted() - 3
    if size.adjusted() < 9:
        place = min(place, 0)
    return max(place, _written(values))


def _written(values: list[Decimal]) -> int:
    """The last place in which any of them has a digit."""
    return min([0, *(int(value.normalize(_QUIET).as_tuple().exponent) for value in values)])


def _round(value: Decimal, place: int, faithful: Callable[[Decimal], bool] = lambda _: True) -> Decimal:
    while not faithful(rounded := value.quantize(Decimal(1).scaleb(place), context=_EXACT)):
        place -= 1
    return rounded


def _text(value: Decimal) -> str:
    if not value:
        return "0"
    text = f"{value:f}" if -7 < value.adjusted() < 9 else f"{value.normalize():e}".replace("+", "")
    return "−" + text.removeprefix("-") if value < 0 else text


def half_a_unit(printed: str) -> float:
    """How far the figure that was rounded to this one can be from it: 0.005 for 0.90."""
    return float(f"5e{int(Decimal(printed).as_tuple().exponent) - 1}")
