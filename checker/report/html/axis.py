"""From values to pixels."""

from collections.abc import Iterable
from dataclasses import dataclass

_LARGEST = 1e300  # beyond it, spans and ticks overflow


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: float  # the pixel of `low`
    end: float

    @classmethod
    def around(cls, values: Iterable[float | None], start: float, end: float, margin: float = 0.08) -> "Axis":
        known = [min(max(value, -_LARGEST), _LARGEST) for value in values if value is not None] or [0]
        low, high = min(known), max(known)
        size = max(abs(low), abs(high))
        room = (high - low) * margin if high - low > size * 1e-12 else size / 10 or 1
        return cls(low - room, high + room, start, end)

    def at(self, value: float) -> float:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def span(self, low: float | None, high: float | None) -> tuple[float, float]:
        """An absent end is unbounded, and reaches the edge."""
        return self.start if low is None else self.at(low), self.end if high is None else self.at(high)
