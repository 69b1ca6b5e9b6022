"""Finds a command's metrics in what it printed, in bounded memory."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from checker.base import limits
from checker.base.outputs import RunError
from checker.base.text import plain

BLOCK = 4_000_000
OVERLAP = 1_000_000  # A match or JSON object up to this long may straddle two blocks.
WORDS = {"true": 1, "false": 0}

# What a pattern such as ([\d.]+) would pass over or cut short: NaN, infinity, a minus sign or an exponent.
_UNUSUAL_NUMBER = (
    r"(?<![\d.])(?:(?<![A-Za-z])[-+]?(?i:nan|inf(?:inity)?)\b"
    r"|(?<!\w)-(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|(?:\d++\.?\d*+|\.\d++)[eE][-+]?\d++)(?![.,]?\d)"
)
_UP_TO_FIRST_GROUP = re.compile(
    r"(?:\\.|\[\^?\]?(?:\\.|[^]\\])*\]|\(\?(?!P<)|[^(])*+\((?:\?P<\w+>)?", re.DOTALL
)
_REST_OF_NUMBER = re.compile(r"(?:\d|\.\d|[eE][-+]?\d)[\d.eE+-]*")
_REST_AFTER_COMMA = re.compile(r",\d[\d,.]*")

_OPENING = re.compile(r'\{\s*"')
# Up to the next brace outside a string, or to a line break at which JSON could not go on.
_UP_TO_BRACE = re.compile(r'(?:(?<=\{)\s++|"(?:[^"\\\n]++|\\.)*+"|[,:\[]\s*+|\s++(?=[]},])|[^{}\n])*+')


def tail(file: Path) -> str:
    with file.open("rb") as stream:
        # More than is kept, so that a secret at the cut is whole when it is masked.
        most = 2 * limits.LOG_BYTES
        stream.seek(max(0, file.stat().st_size - most))
        return plain(stream.read(most).decode(errors="replace"))


def _blocks(file: Path) -> Iterator[str]:
    with file.open(encoding="utf-8", errors="replace") as stream:
        while block := stream.read(BLOCK):
            yield plain(block + stream.readline(BLOCK))


def _carry(text: str, start: int) -> str:
    return text[max(start, len(text) - OVERLAP) :]


def captured(file: Path, patterns: Mapping[str, str]) -> dict[str, Any]:
    """For each metric, the number in each match of its pattern."""
    found: dict[str, list[float]] = {name: [] for name in patterns}
    rest = dict.fromkeys(patterns, "")
    for block in _blocks(file):
        for name, pattern in patterns.items():
            text, end = rest[name] + block, 0
            for match in _widened(pattern).finditer(text):
                _refuse_part_of_number(name, pattern, match)
                found[name].append(_number(name, match[1] or ""))
                end = match.end()
            rest[name] = _carry(text, end)
            if len(found[name]) > limits.OUTPUT_NUMBERS:
                raise RunError(f"'{name}' matched more often than the limit of {limits.OUTPUT_NUMBERS:,}")
    for name, values in found.items():
        if not values:
            raise RunError(f"nothing that it printed matches the pattern for '{name}': {patterns[name]}")
    return found


def _widened(pattern: str) -> re.Pattern[str]:
    """Lets the group match any unusual number too. Otherwise a diverged run would end at its last good line."""
    start = _UP_TO_FIRST_GROUP.match(pattern)
    if start:
        pattern = f"{start[0]}{_UNUSUAL_NUMBER}|{pattern[start.end() :]}"
    return re.compile(pattern, re.MULTILINE)


def _refuse_part_of_number(name: str, pattern: str, match: re.Match[str]) -> None:
    text, part = match.string, match[1]
    if not part:
        return
    start, end = match.span(1)
    more = _REST_OF_NUMBER.match(text, end)
    if not more and part.isdecimal() and end == match.end():
        more = _REST_AFTER_COMMA.match(text, end)
    before = re.search(r"(?:\d[\d.]*|(?<!\w)-|\d[eE][-+])\Z", text[max(start - 30, 0) : start])
    if before and before[0] == "-" and "-(" in pattern:  # There the dash is the pattern's own.
        before = None
    if (more and part[-1] in "0123456789.") or (before and part[0] in "0123456789."):
        whole = f"{before[0] if before else ''}{part}{more[0] if more else ''}"
        raise RunError(
            rf"the pattern for '{name}' captured only '{part}' of '{whole}'. Try (\S+) as its group"
        )


def _number(name: str, text: str) -> float:
    r"""`(\S+)` also takes the punctuation after a number. 91.2% is 91.2, as printed."""
    bare = text.strip().rstrip(",;.%)")
    try:
        return WORDS[bare.lower()] if bare.lower() in WORDS else float(bare)
    except ValueError:
        raise RunError(f"the pattern for '{name}' captured '{text}', which is not a number") from None


def last_object(file: Path) -> dict[str, Any]:
    """The last JSON object. If that one is broken, no earlier or inner object stands in for it."""
    last, rest = None, ""
    for block in _blocks(file):
        text, start, end = rest + block, len(rest) + len(block), 0
        while opening := _OPENING.search(text, end):
            start, end = opening.start(), _end_of_object(text, opening.start())
            last = text[start:end]
        rest = _carry(text, start)  # The last object may go on in the next block.
    if last is None:
        raise RunError(
            "it printed no JSON object. Print one, write one to {out}, or find the metrics with `capture`"
        )
    try:
        return dict(json.loads(last))
    except (ValueError, RecursionError) as error:
        problem = getattr(error, "msg", "it is too long or too deep")
        raise RunError(f"the last object that it printed is not JSON ({problem}): {last}") from None


def _end_of_object(text: str, start: int) -> int:
    depth, place = 0, start
    while text[place : place + 1] in ("{", "}"):
        depth += 1 if text[place] == "{" else -1
        if not depth:
            return place + 1
        skipped = _UP_TO_BRACE.match(text, place + 1)
        assert skipped  # It also matches nothing.
        place = skipped.end()
    return place
