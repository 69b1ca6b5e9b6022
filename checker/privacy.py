"""Keeps secrets and the user's home path out of every output."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)

SECRET_NAME = re.compile(r"TOKEN(?!IZ)|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL|AUTH(?!OR)|KEY(?![A-Z])|_PAT$")
SECRET_SHAPE = (
    r"(?<=://)[^/\s@]{1,500}(?=@)|\b(?:gh[pousr]_|github_pat_|glpat-|hf_|sk-)(?=[\w-]*\d)[\w-]{20,}"
)


class Scrubber:
    def __init__(self, environments: Iterable[Mapping[str, str]] = ()) -> None:
        secrets = {
            value
            for environment in (os.environ, *environments)
            for name, value in environment.items()
            if SECRET_NAME.search(name.upper()) and len(value) >= 8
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

    def _value(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, list):
            return [self._value(item) for item in value]
        if isinstance(value, dict):
            return {self.text(key): self._value(item) for key, item in value.items()}
        return value

    def record(self, record: M) -> M:
        return record.model_validate(self._value(record.model_dump()))
