"""The {placeholders} of commands, environment values and claims' sentences."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from checker.base.errors import UserError

# Not str.format: other braces, such as JSON's or awk's, must pass through untouched.
PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")
# {aug:--aug} and {aug:--aug/--no-aug}, as a whole argument.
FLAG = re.compile(r"\{(?P<name>[^{}\s:]+):(?P<on>-[^{}\s/]+)?(?:/(?P<off>-[^{}\s/]+))?(?<!:)\}")
BUILT_IN = ("seed", "out", "dir", "slot")


def show(value: Any) -> str:
    """A parameter's value as users write it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def used(texts: Iterable[str]) -> set[str]:
    """The names that these texts would have filled in, those of flags included."""
    found: set[str] = set()
    for text in texts:
        flag = FLAG.fullmatch(text)
        found.update([flag["name"]] if flag else PLACEHOLDER.findall(text))
    return found


def fill(text: str, values: Mapping[str, Any]) -> str:
    """One pass, so that braces inside a value stay text."""
    return PLACEHOLDER.sub(lambda found: show(values[found[1]]) if found[1] in values else found[0], text)


def fill_arguments(words: Iterable[str], values: Mapping[str, Any]) -> list[str]:
    """Each word becomes one argument, except a flag that is off and has no opposite, which is left out."""
    arguments = []
    for word in words:
        flag = FLAG.fullmatch(word)
        if not flag or flag["name"] not in values:
            arguments.append(fill(word, values))
        elif values[flag["name"]] not in (True, False):
            raise UserError(f"{word} is a flag, so it takes true or false, not {values[flag['name']]!r}.")
        elif chosen := flag["on"] if values[flag["name"]] else flag["off"]:
            arguments.append(chosen)
    return arguments
