"""Published summaries of runs, such as 92.3 ± 0.4."""

import math
import re
from dataclasses import dataclass

from checker.base.numbers import half_a_unit
from checker.sources.cells import clean, readings
from checker.stats.means import critical_value


@dataclass(frozen=True)
class Summary:
    mean: float
    sd: float | None  # of one run
    error: float | None  # the standard error of the mean
    runs: int | None
    mean_rounding: float  # half a unit of the last printed digit
    sd_rounding: float  # likewise, and scaled as `sd` is
    text: str


@dataclass(frozen=True)
class Figures:
    """The text of the one or two numbers in a cell."""

    mean: str
    spread: str | None


_PLUS_MINUS = re.compile(r"\\pm(?![a-z])|\\textpm|\+/?-|&plusmn;")
_FOOTNOTE = re.compile(
    r"(?<!(?<![\d.])10)\^(\{[^{}±]*\}|\\[a-z]+|\d+|[a-z*†‡])|<sup>[^<±]*</sup>|\[\^?\w+\]$|\\d?dag(ger)?|[*†‡§¶]"
)
_COLOUR = re.compile(r"\\(text|cell)?color(\[\w+\])?\{[^{}]*\}")
_STYLE = re.compile(
    r"\\(text(bf|it|rm)?|math(bf|it|rm)|bm|bf|bfseries|boldsymbol|boldmath|emph|underline|"
    r"tiny|small|scriptsize|footnotesize|scriptstyle)(?![a-z])|\\[,;:! ]|\\(?=%)|</?\w+>|[${}`]|(?<=.)~"
)
_FORMS = re.compile(
    r"(?P<mean>[^±(_^]+?)\s*(?:[_^]?\s*(?:±(?P<after>[^()]+)|\(\s*±?(?P<inside>[^()]+)\))|_(?P<below>[^()]+))?"
)


def figures(cell: str) -> Figures | None:
    """The numbers in a cell, without bold, footnote marks and LaTeX. None if it is no number or summary."""
    if len(cell) > 200:
        return None
    text = _PLUS_MINUS.sub("±", clean(cell)).replace("<sub>", "_")
    for decoration in (_COLOUR, _FOOTNOTE, _STYLE):
        text = decoration.sub("", text)
    found = _FORMS.fullmatch(text.strip("_ "))
    if not found or not readings(found["mean"]):
        return None
    spread = (found["after"] or found["inside"] or found["below"] or "").strip()
    if not spread:
        return Figures(found["mean"], None)
    if spread[0] in "+-–" or not readings(spread):  # A signed number is a gain or a loss.
        return None
    if "±" not in text and spread.isdecimal() and (found["below"] or not found["mean"].isdecimal()):
        return None  # In 1.234(5) the 5 may be a spread, a rank or the last digit's error.
    return Figures(found["mean"], spread)


def rounding_of(number: str) -> float:
    return min(half_a_unit(number), 5e299)


def summarise(text: str, printed: Figures, kind: str | None, runs: int | None) -> Summary:
    """What a cell says about its runs. `printed` is in Python's notation, and `kind` is what its spread is."""
    mean, mean_rounding = float(printed.mean), rounding_of(printed.mean)
    if printed.spread is None:
        return Summary(mean, None, None, runs, mean_rounding, 0.0, text)
    spread, rounding = float(printed.spread), rounding_of(printed.spread)
    if kind == "sd":
        error = spread / math.sqrt(runs) if runs else None
        return Summary(mean, spread, error, runs, mean_rounding, rounding, text)
    df = runs - 1 if runs and runs > 1 else math.inf
    errors_wide = critical_value(df, 0.05) if kind == "ci95" else 1.0
    if not runs:
        return Summary(mean, None, spread / errors_wide, None, mean_rounding, 0.0, text)
    to_sd = math.sqrt(runs) / errors_wide
    return Summary(mean, spread * to_sd, spread / errors_wide, runs, mean_rounding, rounding * to_sd, text)
