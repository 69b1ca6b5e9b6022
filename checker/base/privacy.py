"""Keeps secrets and the user's home path out of every output."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from pydantic import BaseModel

T = TypeVar("T")

SECRET_NAME = re.compile(r"TOKEN(?!IZ)|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL|AUTH(?!OR)|_PAT$")
SECRET_SHAPE = (
    r"(?<=://)[^/\s@]{1,500}(?=@)|\b(?:gh[pousr]_|github_pat_|glpat-|hf_|sk-)(?=[\w-]*\d)[\w-]{20,}"
)


def _is_secret(name: str, value: str) -> bool:
    """SORT_KEY=accuracy is none: a key that is secret is not made of words."""
    is_key = re.search("KEY(?![A-Z])", name) and not re.fullmatch("[a-z_/-]+", value)
    return bool(is_key or SECRET_NAME.search(name))


class Scrubber:
    def __init__(self, environments: Iterable[Mapping[str, str]] = ()) -> None:
        secrets = {
            value
            for environment in (os.environ, *environments)
            for name, value in environment.items()
            if len(value) >= 8 and _is_secret(name.upper(), value)
        }
        self._secret = re.compile(
            "|".join([*map(re.escape, sorted(secrets, key=len, reverse=True)), SECRET_SHAPE])
        )
        homes = {str(Path.home()), str(Path.home().resolve())} - {"/"} or {"/home/~"}
        self._home = re.compile(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, homes))})(?![\w-])")
        self.text = lru_cache(maxsize=4096)(self._text)

    def _text(self, text: str) -> str:
        # Under an ASCII locale a path's accents arrive as surrogates, which JSON cannot carry.
        readable = re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", text).encode("utf-8", "surrogateescape")
        return self._home.sub("~", self._secret.sub("***", readable.decode("utf-8", "replace")))

    def record(self, value: T) -> T:
        """A record of the results, or any part of one, with all its text scrubbed."""
        scrubbed: object = value
        if isinstance(value, str):
            scrubbed = self.text(value)
        elif isinstance(value, BaseModel):
            scrubbed = value.model_copy(
                update={name: self.record(field) for name, field in vars(value).items()}
            )
        elif isinstance(value, list):
            scrubbed = [self.record(item) for item in value]
        elif isinstance(value, dict):
            scrubbed = {self.text(key): self.record(item) for key, item in value.items()}
        return cast("T", scrubbed)
