"""Reads one file, or every file that a pattern matches, into one grid."""

# A tree has many thousands of files, and os.path is several times quicker than pathlib.
# ruff: noqa: PTH118, PTH119, PTH120, PTH122, PTH123, PTH202

import bz2
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from checker.base import limits
from checker.base.errors import UserError, listing
from checker.base.project import digest
from checker.sources.cells import clean, folded, is_empty, readings
from checker.sources.grid import Grid, stack
from checker.sources.keys import SourceKeys
from checker.sources.readers import parse
from checker.sources.trees import Match, find_files
from checker.sources.wide import lengthen

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


@dataclass(frozen=True)
class Source:
    grid: Grid
    digest: str
    unfinished: list[Match] = field(default_factory=list)  # The run folders that lack their file.


def read_files(pattern: str, folder: Path, keys: SourceKeys) -> Source:
    tree = find_files(pattern, folder)
    digests: dict[str, str] = {}

    def grids() -> Iterator[Grid]:
        for match in tree.files:
            try:
                content = _content(os.path.join(folder, match.path))
                digests[match.path] = digest(content)
                yield _grid(match, content, keys, is_alone=match.path == pattern)
            except (UserError, OSError) as error:
                raise UserError(f"Cannot read {match.path}. {error}") from error

    grid = stack(grids()) if len(tree.files) > 1 else next(grids())
    if not grid.lines:
        raise UserError(f"Cannot read {pattern}. It has no rows of data.")
    unfinished = tree.unfinished
    if grid.step and grid.files and "**" not in pattern:  # A run that died at once logged no scalar.
        logged = {os.path.dirname(file) for file in set(grid.files)}
        unfinished = unfinished + [match for match in tree.files if os.path.dirname(match.path) not in logged]
    return Source(grid, digests.get(pattern) or digest(digests), unfinished)


def _content(path: str) -> bytes:
    _check_bytes(os.path.getsize(path))
    with open(path, "rb") as stream:
        content = stream.read()
    if content.startswith(_LFS_POINTER):
        raise UserError("It is a Git LFS pointer, and not the file itself. Fetch it with: git lfs pull")
    return content


def _check_bytes(size: int) -> None:
    if size > limits.TABLE_BYTES:
        raise UserError(f"It is over the limit of {limits.TABLE_BYTES:,} bytes for a table.")


def _grid(match: Match, content: bytes, keys: SourceKeys, is_alone: bool) -> Grid:
    grid = parse(*_unpacked(os.path.basename(match.path), content), keys)
    if not grid.lines:
        if grid.step:  # TensorBoard leaves files that hold only settings beside those that hold results.
            return grid
        raise UserError("It has no rows of data.")
    if keys.wide:
        grid = lengthen(grid, keys.wide, keys)
    if not is_alone:
        _add_labels(grid, match.labels)
        grid.files = [match.path] * len(grid.lines)
    return grid


def _unpacked(name: str, content: bytes) -> tuple[str, bytes]:
    """The name and content of what a compressed file holds. Any other file is returned as it is."""
    stem, suffix = os.path.splitext(name)
    packed = io.BytesIO(content)
    stream: Any
    try:
        match suffix.lower():
            case ".gz":
                stream = gzip.GzipFile(fileobj=packed)
            case ".bz2":
                stream = bz2.BZ2File(packed)
            case ".xz":
                stream = lzma.LZMAFile(packed)  # noqa: SIM115 - It holds no file open.
            case ".zst":
                import pyarrow

                stream = pyarrow.input_stream(packed, compression="zstd")
            case ".zip":
                archive = zipfile.ZipFile(packed)
                names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
                if len(names) != 1:
                    raise UserError(f"It must hold one file, but holds {listing(names, 5)}. Unpack it.")
                stem, stream = names[0], archive.open(names[0])
            case _:
                return name, content
        unpacked = bytearray()
        while block := stream.read(1 << 20):
            unpacked += block
            _check_bytes(len(unpacked))
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise UserError(f"It cannot be unpacked: {error}") from error
    return stem, bytes(unpacked)


def _add_labels(grid: Grid, labels: dict[str, str]) -> None:
    """Gives each {name} of the pattern a column. A file may hold that column too, if it agrees."""
    own = {folded(name): place for place, name in enumerate(grid.names)}
    repeated = {name: own[folded(name)] for name in labels if folded(name) in own}
    for name, place in repeated.items():
        for cell in grid.columns[place]:
            if not is_empty(cell) and not _is_same_label(str(cell), labels[name]):
                raise UserError(
                    f"Its path gives {name}={labels[name]}, but it holds {name}={cell}. "
                    f"Give {{{name}}} another name."
                )
    kept = [place for place in range(len(grid.names)) if place not in repeated.values()]
    grid.settings = list(labels)
    grid.names = [*labels, *(grid.names[place] for place in kept)]
    grid.columns = [[label] * len(grid.lines) for label in labels.values()] + [grid.columns[p] for p in kept]


def _is_same_label(cell: str, label: str) -> bool:
    """The folder seed_1 agrees with the cell 1, and so do the folders 01 and 1.0."""
    if folded(cell) == folded(label) or folded(label).endswith(f"_{folded(cell)}"):
        return True
    number = readings(clean(cell)).get(".")
    return number is not None and number == readings(label.lstrip("abcdefghijklmnopqrstuvwxyz=")).get(".")
