"""One reader for each file format. To add a format, write its module and list it in READERS."""

from pathlib import PurePath
from typing import Protocol

from checker.base.errors import UserError, listing
from checker.sources.grid import Grid
from checker.sources.keys import SourceKeys
from checker.sources.readers import delimited, json_files, markdown, parquet, tensorboard, workbook


class Reader(Protocol):
    def __call__(self, content: bytes, keys: SourceKeys) -> Grid:
        """The table in a file. Raises ValueError if the file is not in this format."""


READERS: dict[str, Reader] = {
    ".csv": delimited.read,
    ".tsv": delimited.read,
    ".txt": delimited.read,
    ".md": markdown.read,
    ".json": json_files.read,
    ".jsonl": json_files.read_lines,
    ".ndjson": json_files.read_lines,
    ".parquet": parquet.read,
    ".xlsx": workbook.read,
    tensorboard.MARK: tensorboard.read,
}


def format_of(name: str) -> str:
    """The key in READERS for a file's name, if it has one."""
    return tensorboard.MARK if tensorboard.MARK in name else PurePath(name).suffix.lower()


def parse(name: str, content: bytes, keys: SourceKeys) -> Grid:
    kind = format_of(name)
    if kind not in READERS:
        raise UserError(f"Its name must end in one of {listing(READERS)}.")
    try:
        return READERS[kind](content, keys)
    except UnicodeError as error:
        fix = "Save it as UTF-8, or set `encoding`, as in encoding: cp1252 or encoding: utf-16."
        raise UserError(f"It is not {keys.encoding} text. {fix}") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"It is not a valid {kind[1:]} file: {error}") from error
