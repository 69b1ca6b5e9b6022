"""Matplotlib artists, drawn to an SVG that takes its colours and font from the page.

An Axes costs five times as much as the dozen artists that a figure needs, and a report can hold a thousand
figures. So artists are placed in pixels, from the top left, and go straight to the SVG renderer.
"""

import io
import math
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Literal

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from checker.base.numbers import number
from checker.base.text import line, shorten
from checker.report.html.axis import Axis

WIDTH = 400  # narrow enough that a phone barely shrinks it

Point = tuple[float, float]

SERIES = [f"series-{place}" for place in range(1, 7)]
# Matplotlib draws in these stand-ins, and each then becomes the stylesheet's variable of that name.
_INKS = {
    name: f"#0000{place:02}"
    for place, name in enumerate(
        ["ink", "muted", "rule", "paper", "zone", "holds", "refuted", "open", *SERIES], 1
    )
}
_VARIABLES = {colour: f"var(--{name})" for name, colour in _INKS.items()}
_INHERITED = r"font-family: [^;\"]*;? ?|font-size: 12px; | transform=\"rotate[^\"]*\"|fill: none; |\n"
_GAP = (math.nan, math.nan)
_LOCATOR = MaxNLocator(5, steps=[1, 2, 5, 10], min_n_ticks=3)


def drawing() -> AbstractContextManager[None]:
    """The same figures whatever the user's matplotlibrc says, with text that stays text."""
    return matplotlib.style.context({"svg.fonttype": "none", "path.simplify": False}, after_reset=True)


def breadth(text: str) -> float:
    """About how many pixels the text takes. Only the reader's browser knows the font."""
    return sum(12 if unicodedata.east_asian_width(letter) in "WF" else 6.8 for letter in text)


def wrapped(text: str, room: float, lines: int = 1) -> list[str]:
    text = line(text) or " "
    letters = max(2, int(len(text) * room / breadth(text)))
    if lines == 1:
        return [shorten(text, letters)]
    return textwrap.wrap(text, letters, max_lines=lines, placeholder="…", break_on_hyphens=False)


def ticks(axis: Axis) -> dict[float, str]:
    """Round values along an axis: each one's pixel and label."""
    values = [float(value) for value in _LOCATOR.tick_values(axis.low, axis.high)]
    places = 1 - math.floor(math.log10(values[1] - values[0]))
    return {axis.at(v): number(round(v, places), 15) for v in values if axis.low <= v <= axis.high}


class Canvas:
    def __init__(self) -> None:
        self._artists: list[Artist] = []
        self._texts: list[Text] = []

    def lines(
        self,
        lines: Iterable[Sequence[Point]],
        ink: str,
        width: float = 1,
        dashes: Sequence[float] = (),
        alpha: float | None = None,
    ) -> None:
        if points := [point for stroke in lines for point in (*stroke, _GAP)]:
            x, y = np.round(points, 1).T
            artist = Line2D(x, y, color=_INKS[ink], linewidth=width, alpha=alpha, solid_capstyle="round")
            artist.set_linestyle((0, tuple(dashes)) if dashes else "-")
            self._artists.append(artist)

    def dots(self, points: Iterable[Point], ink: str, size: float, alpha: float | None = None) -> None:
        """Round strokes of no length: one element for all of them, where markers would take one each."""
        self.lines([(point, point) for point in points], ink, size, alpha=alpha)

    def area(self, outline: Sequence[Point], ink: str, alpha: float | None = None) -> None:
        self._artists.append(Polygon(outline, facecolor=_INKS[ink], linewidth=0, alpha=alpha))

    def box(self, across: Point, down: Point, ink: str) -> None:
        (left, right), (top, bottom) = across, down
        self.area([(left, top), (right, top), (right, bottom), (left, bottom)], ink)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        ink: str = "muted",
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        if align == "center":
            half = min(breadth(text) + 4, WIDTH) / 2
            x = min(max(x, half), WIDTH - half)
        artist = Text(round(x, 1), y, line(text), color=_INKS[ink], size=12, family="DejaVu Sans", ha=align)
        self._texts.append(artist)

    def svg(self, height: float) -> str:
        """The elements inside an `<svg>` of this height."""
        out = io.StringIO()
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        renderer = RendererSVG(WIDTH, height, out, metadata=no_metadata)  # type: ignore[no-untyped-call]
        downwards = Affine2D().scale(1, -1).translate(0, height)
        for artist in self._artists:
            artist.set_transform(downwards)
            artist.draw(renderer)
        pen = renderer.new_gc()
        for text in self._texts:  # not Text.draw, which spends its time measuring a font that is not used
            text.set_transform(downwards)
            pen.set_foreground(text.get_color())
            x, y = text.get_position()
            renderer.draw_text(pen, x, y, text.get_text(), text.get_fontproperties(), 0, mtext=text)  # type: ignore[no-untyped-call]
        renderer.finalize()  # type: ignore[no-untyped-call]
        elements = re.findall(r"(<(?:path|text) [^>]*>)([^<]*</text>)?", out.getvalue())
        return "".join(_themed(tag) + rest for tag, rest in elements)


def _themed(tag: str) -> str:
    return re.sub(r"#\d{6}", lambda colour: _VARIABLES[colour[0]], re.sub(_INHERITED, "", tag))
