"""What the text of one cell can mean."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from checker.base.text import plain

_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|\d+|(?=[{mark}]\d))(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_FOR_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_RAISED_DIGIT = re.compile("(?<=[0-9])(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])")
_LOWERED_DIGIT = re.compile("(?<=[0-9])(?=[₀-₉])")

BOOLEANS = {"true": 1.0, "false": 0.0}
NOTHING = re.compile(r"[-–—]*|n/?a|n\.a\.|nan|<na>|null|none", re.IGNORECASE)
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T _]\d\d[:-]\d\d.*|\d\d?[/.]\d\d?[/.]\d{2,4},? \d\d?:\d\d.*")
# The label of a row or column that sums up the others.
STATISTIC = re.compile(
    r"((grand |sub)?total|sum|mean|average|avg|overall|median|min(imum)?|max(imum)?|count|var(iance)?|"
    r"(std?|standard)\W*(dev(iation)?|err(or)?)?|s\.?d|s\.?e\.?m?|(95\W*)?ci(\W*95)?)\W*(\(.*\))?",
    re.IGNORECASE,
)


def clean(text: str) -> str:
    """Text without padding, and with one spelling for characters that have several."""
    if text.isascii() and text.isprintable():
        return text.strip()
    # Normalising alone would turn 92.3 with the footnote ¹ into 92.31.
    marked = _LOWERED_DIGIT.sub("_", _RAISED_DIGIT.sub("^", text))
    visible = plain(marked.strip("\0\x1a\ufeff\u200b"))
    return unicodedata.normalize("NFKC", visible).replace("−", "-").strip()


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A column's name as it is matched, so that `val_acc` finds 'Val Acc' and 'val/acc'."""
    return re.sub(r"[\W_]+", "_", clean(name).casefold()).strip("_")


def is_empty(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def as_python(text: str, mark: str) -> str:
    """A number that is written with this decimal mark, as `float` reads it."""
    return text.replace("–", "-").removesuffix("%").rstrip().translate(_FOR_PYTHON[mark])


def readings(text: str) -> dict[str, float]:
    """The number that clean text is, under each decimal mark that fits it. 92.3% is 92.3."""
    bare = text.replace("–", "-").removesuffix("%").rstrip()
    return {mark: float(as_python(text, mark)) for mark, number in _NUMBER.items() if number.fullmatch(bare)}


def marks_shown(texts: Iterable[str]) -> set[str]:
    """The decimal marks that some text cannot be read without."""
    return {mark for fits in map(readings, texts) if len(fits) == 1 for mark in fits}


def shape(label: str) -> str:
    """What labels such as 'seed 1' and 'seed 12' have in common."""
    return re.sub(r"\d+", "0", label)
