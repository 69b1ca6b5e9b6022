"""Keeps secrets and the user's home path out of every output. It needs only the standard library."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import quote, quote_plus

from checker.base.secrets import has_secret_name, is_env_file, is_secret, secret_spans, secrets_in_env_file

T = TypeVar("T")

MASK = "***"
# Any stretch of a secret that is this long is masked, so one that was cut, wrapped or coloured is too.
STRETCH = 12
# The text is probed in steps, which is quicker than at every place. Each stretch holds one whole probe.
PROBE = 6
STEP = STRETCH - PROBE + 1


class Scrubber:
    """Masks what has the shape of a secret, and the secrets of our environment and of whatever is added."""

    def __init__(self, settings: Iterable[Mapping[str, object]] = ()) -> None:
        self._secrets: set[str] = set()
        self._short: set[str] = set()  # the spellings that are shorter than a stretch
        self._stretches: set[str] = set()
        self._probes: set[str] = set()
        homes = {str(Path.home()), str(Path.home().resolve())} - {"/"}
        self._homes = sorted(homes, key=len, reverse=True)
        self.text = lru_cache(maxsize=4096)(self._text)
        for named in (os.environ, *settings):
            self.add(named)

    def add(self, settings: Mapping[str, object]) -> None:
        """Learn the secrets among these variables or parameters, however deeply they are nested."""
        for name, value in _named_texts("", settings):
            if not is_secret(name, value):
                continue
            if has_secret_name(name, value):
                self._learn(value)
            else:
                for start, end in secret_spans(value):
                    self._learn(value[start:end])

    def add_env_files(self, paths: Iterable[str | os.PathLike[str]]) -> None:
        """Learn the secrets in those of these files that are `.env` files. The rest are not opened."""
        for path in paths:
            if is_env_file(os.fspath(path)):
                for secret in secrets_in_env_file(path):
                    self._learn(secret)

    def _learn(self, secret: str) -> None:
        if secret in self._secrets or re.fullmatch(r"\{\w+\}", secret):  # that is a placeholder
            return
        self._secrets.add(secret)
        for spelling in _spellings(_printable(secret)):
            if len(spelling) < STRETCH:
                self._short.add(spelling)
            else:
                self._stretches.update(_windows(spelling, STRETCH))
                self._probes.update(_windows(spelling, PROBE))
        self.text.cache_clear()

    def _text(self, text: str) -> str:
        text = _printable(text)
        kept: list[str] = []
        done = 0
        for start, end in sorted([*self._known_spans(text), *secret_spans(text)]):
            if start > done or not kept:
                kept += [text[done:start], MASK]
            done = max(done, end)
        text = "".join(kept) + text[done:]
        for home in self._homes:
            if home in text:
                text = re.sub(rf"(?<![\w.-]){re.escape(home)}(?![\w-])", "~", text)
        return text

    def _known_spans(self, text: str) -> Iterator[tuple[int, int]]:
        for spelling in self._short:
            if spelling in text:
                yield from (match.span() for match in re.finditer(re.escape(spelling), text))
        if not self._probes:
            return
        for place in range(0, len(text), STEP):
            if text[place : place + PROBE] in self._probes:
                for start in range(max(place - STEP + 1, 0), place + 1):
                    if text[start : start + STRETCH] in self._stretches:
                        yield start, start + STRETCH

    def record(self, value: T) -> T:
        """A record of the results, or any part of one, with all its text scrubbed."""
        scrubbed: Any = value
        if isinstance(value, str):
            scrubbed = self.text(value)
        elif isinstance(value, list):
            scrubbed = [self.record(item) for item in value]
        elif isinstance(value, dict):
            scrubbed = {self.record(name): self._setting(name, item) for name, item in value.items()}
        elif hasattr(value, "model_copy"):  # a pydantic model, told without the cost of importing pydantic
            fields = {name: self.record(field) for name, field in vars(value).items()}
            scrubbed = value.model_copy(update=fields)
        return cast("T", scrubbed)

    def _setting(self, name: object, value: object) -> object:
        if isinstance(value, str) and has_secret_name(str(name), value):
            return MASK
        return self.record(value)


def _named_texts(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, Mapping):
        for inner_name, item in value.items():
            yield from _named_texts(str(inner_name), item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _named_texts(name, item)


def _spellings(secret: str) -> set[str]:
    """The ways in which programs print it: whole or line by line, and escaped up to twice."""
    found = {text for text in (secret, *map(str.strip, secret.splitlines())) if _is_distinctive(text)}
    in_urls = {escape(text) for text in found for escape in (quote, quote_plus)}
    for _ in range(2):
        found |= {escaped for text in found for escaped in _escaped(text)}
    return found | in_urls


def _is_distinctive(text: str) -> bool:
    """To mask a stand-in such as `dummy` or `1234` everywhere would hide ordinary words and numbers."""
    if text.isalpha() or text.isdigit():
        return len(text) >= 8
    return len(text) >= 6


def _escaped(text: str) -> list[str]:
    return [
        json.dumps(text)[1:-1],
        json.dumps(text, ensure_ascii=False)[1:-1],
        repr(text)[1:-1],
        repr(text + '"')[1:-2],  # as part of a text that has both kinds of quote
        repr(text.encode())[2:-1],
        text.replace("'", "'\"'\"'"),  # for a shell
    ]


def _windows(text: str, length: int) -> Iterator[str]:
    return (text[start : start + length] for start in range(len(text) - length + 1))


def _printable(text: str) -> str:
    """Under an ASCII locale a path's accents arrive as surrogates, which JSON cannot carry."""
    if text.isascii():
        return text
    encoded = re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", text).encode("utf-8", "surrogateescape")
    return encoded.decode("utf-8", "replace")
