"""The errors that reach users as a message rather than a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Bad input or a bad environment. The message names the cause and, where there is one, the fix."""


def nearest(name: str, valid: Iterable[str]) -> str | None:
    by_folded = {option.casefold(): option for option in valid}
    close = get_close_matches(name.casefold()[:100], by_folded, n=1)
    return by_folded[close[0]] if close else None


def listing(items: Iterable[object], most: int = 30) -> str:
    names = [str(item) for item in items]
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest or "none"


def choices(name: str, valid: Iterable[str], what: str) -> str:
    """The end of a message about an unknown name: the nearest valid one, then all of them."""
    options = list(valid)
    close = nearest(name, options)
    return (f"Did you mean '{close}'? " if close else "") + f"{what}: {listing(options)}."
