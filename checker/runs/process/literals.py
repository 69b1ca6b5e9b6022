"""The files that a function's source names. Native readers (Arrow, HDF5, OpenCV) open them unseen."""

import os
import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from types import CodeType
from typing import Any

FOLDER_READERS = ("pyarrow.dataset", "polars", "duckdb")


def literals(constants: Any) -> Iterator[str]:
    for constant in constants:
        if isinstance(constant, CodeType | tuple | frozenset):
            yield from literals(getattr(constant, "co_consts", constant))
        elif isinstance(constant, str) and 0 < len(constant) < 200 and constant.isprintable():
            yield constant


def named(names: set[str], roots: set[str]) -> tuple[set[str], set[str]]:
    """The files that these strings may name from these folders, present or not, and the data set folders."""
    folders = {
        path for root, name in product(roots, names) if os.path.isdir(path := os.path.join(root, name))
    }
    folders = {folder for folder in map(os.path.normpath, folders) if folder.startswith(tuple(roots))}
    files: set[str] = set()
    for name in names:
        if ending := re.fullmatch(r"\*?(\.\w+)", name):  # what is left of f"data/{name}.h5"
            files.update(str(file) for root in roots | folders for file in Path(root).glob(f"*{ending[1]}"))
        elif re.search(r"\w\.[a-zA-Z]\w*$", name):
            files.update(os.path.join(root, name) for root in roots)
            # As in Path("data") / "train.h5".
            files.update(filter(os.path.isfile, (os.path.join(folder, name) for folder in folders)))
    parts = []
    if any(reader in sys.modules for reader in FOLDER_READERS):
        parts = [part for folder in folders - roots for part in Path(folder).rglob("*.parquet")]
    data_sets = {
        str(above)
        for part in parts
        for above in part.parents
        if str(above).startswith(tuple(folders - roots))
    }
    return set(map(os.path.normpath, files)) | set(map(str, parts)), data_sets
