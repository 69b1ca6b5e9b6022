"""Text that came from users, made fit to print."""

import re
from collections.abc import Sequence

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# What XML forbids, what a terminal obeys, and the marks that reverse the text after them.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """Without colour codes, and with a visible mark for any other control character."""
    return _CONTROL.sub("\ufffd", _COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n"))


def line(text: str) -> str:
    return " ".join(plain(text).split())


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def joined(items: Sequence[str]) -> str:
    """As a sentence lists them: "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"
