"""Finds a command's metrics in what it printed, in bounded memory."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from checker.base import limits
from checker.base.outputs import RunError
from checker.base.text import plain

BLOCK = 4_000_000
OVERLAP = 1_000_000  # a match or JSON object up to this long may straddle two blocks
WORDS = {"true": 1, "false": 0}


def tail(file: Path) -> str:
    with file.open("rb") as stream:
        stream.seek(max(0, file.stat().st_size - limits.LOG_BYTES))
        return plain(stream.read(limits.LOG_BYTES).decode(errors="replace"))


def _blocks(file: Path) -> Iterator[str]:
    with file.open(encoding="utf-8", errors="replace") as stream:
        while block := stream.read(BLOCK):
            yield plain(block + stream.readline(BLOCK))


def _carry(text: str, end: int) -> str:
    return text[max(end, len(text) - OVERLAP) :]


def captured(file: Path, patterns: Mapping[str, str]) -> dict[str, Any]:
    found: dict[str, list[float]] = {name: [] for name in patterns}
    rest = dict.fromkeys(patterns, "")
    for block in _blocks(file):
        for name, pattern in patterns.items():
            text, end = rest[name] + block, 0
            for match in re.finditer(pattern, text, re.MULTILINE):
                found[name].append(_number(name, match[1] or ""))
                end = match.end()
            rest[name] = _carry(text, end)
            if len(found[name]) > limits.OUTPUT_NUMBERS:
                raise RunError(f"'{name}' matched more often than the limit of {limits.OUTPUT_NUMBERS:,}")
    for name, values in found.items():
        if not values:
            raise RunError(f"nothing that it printed matches the pattern for '{name}': {patterns[name]}")
    return found


def _number(name: str, text: str) -> float:
    r"""`(\S+)` also takes the punctuation after a number. 91.2% is 91.2, as printed."""
    bare = text.strip().rstrip(",;.%)")
    try:
        return WORDS[bare.lower()] if bare.lower() in WORDS else float(bare)
    except ValueError:
        raise RunError(f"the pattern for '{name}' captured '{text[:60]}', which is not a number") from None


def last_object(file: Path) -> dict[str, Any]:
    decoder, opening = json.JSONDecoder(), re.compile(r'\{\s*"')
    found, rest = None, ""
    for block in _blocks(file):
        text, end, start = rest + block, 0, 0
        while match := opening.search(text, start):
            with suppress(ValueError, RecursionError):
                found, end = decoder.raw_decode(text, match.start())
            start = max(end, match.end())
        rest = _carry(text, end)
    if found is None:
        raise RunError(
            "it printed no JSON object. Print one, write one to {out}, or find the metrics with `capture`"
        )
    return dict(found)
