"""Saying two sides of a comparison as one quantity under two settings."""

import re

_ARGUMENT = re.compile(r"""\w+=(?:'[^']*'|"[^"]*"|\[[^\]]*\]|[^,()]+)""")
_CALL = re.compile(r"([\w.]+)\((\w+=[^()]*)\)")
_SWEPT = re.compile(r"\[(.+) at (\w+=.+)\]")  # an expression at one value of a sweep
_BARE = re.compile(r"\b[^\W\d][\w.]*+(?!\()")


def contrast(left: str, right: str) -> tuple[str, str, str] | None:
    """`gap(p=1)` and `gap(p=0)` give `gap`, `p=1` and `p=0`. None if the sides differ in any other way."""
    one, other = _SWEPT.fullmatch(left), _SWEPT.fullmatch(right)
    if one and other:
        return (one[1], one[2], other[2]) if one[1] == other[1] else None
    if any(_BARE.search(_CALL.sub("", side)) for side in (left, right)):
        return None  # a metric without arguments follows neither setting
    first, second = _settings(left), _settings(right)
    only_first, only_second = [s for s in first if s not in second], [s for s in second if s not in first]
    subject = _without(left, only_first)
    if only_first and only_second and subject == _without(right, only_second):
        return subject, " and ".join(only_first), " and ".join(only_second)
    return None


def _settings(label: str) -> list[str]:
    """The arguments that all of its calls share."""
    calls = [_ARGUMENT.findall(arguments) for _, arguments in _CALL.findall(label)] or [[]]
    return [argument for argument in calls[0] if all(argument in call for call in calls)]


def _without(label: str, settings: list[str]) -> str:
    def shorter(call: re.Match[str]) -> str:
        rest = ", ".join(argument for argument in _ARGUMENT.findall(call[2]) if argument not in settings)
        return f"{call[1]}({rest})" if rest else call[1]

    return _CALL.sub(shorter, label)
