"""The {placeholders} of commands, environment values and claims' sentences."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

# Not str.format: other braces, such as JSON's or awk's, must pass through untouched.
PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")
BUILT_IN = ("seed", "out", "dir", "slot")


def show(value: Any) -> str:
    """A parameter's value as users write it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def used(texts: Iterable[str]) -> set[str]:
    return {name for text in texts for name in PLACEHOLDER.findall(text)}


def fill(text: str, values: Mapping[str, Any]) -> str:
    """One pass, so that braces inside a value stay text."""
    return PLACEHOLDER.sub(lambda found: show(values[found[1]]) if found[1] in values else found[0], text)
