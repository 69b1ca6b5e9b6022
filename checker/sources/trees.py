"""Finds the files that a pattern such as results/{method}/{seed}/metrics.json stands for."""

# A tree has many thousands of files, and os.path is several times quicker than pathlib.
# ruff: noqa: PTH110, PTH112, PTH113, PTH118, PTH119, PTH120, PTH207, PTH208

import glob
import os
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from checker.base import limits
from checker.base.errors import UserError
from checker.base.project import inputs_among
from checker.sources.cells import readings, shape
from checker.sources.readers import tensorboard

_WILDCARD = re.compile(r"(\{\w+\}|\*\*/|\*+)")


@dataclass(frozen=True)
class Match:
    path: str
    labels: dict[str, str]  # What each {name} stands for.


@dataclass(frozen=True)
class Tree:
    files: list[Match]
    unfinished: list[Match]  # The files that are missing from folders which look like runs.


def find_files(pattern: str, folder: Path) -> Tree:
    if (folder / pattern).is_file():
        return Tree([Match(pattern, {})], [])
    pattern = re.sub(r"(?<=.)/+$|(?<=/)/+", "", pattern)
    pattern = re.sub(r"\*\*$", "**/*", pattern)
    files, others = [], []
    for match in _matches(pattern, folder):
        path = os.path.join(folder, match.path)
        if os.path.isfile(path):
            files.append(match)
        elif os.path.isdir(path) and (logs := [n for n in os.listdir(path) if tensorboard.MARK in n]):
            files += [Match(os.path.join(match.path, name), match.labels) for name in sorted(logs)]
        else:
            others.append(match)
    files = [match for match in files if not is_in_report(os.path.join(folder, match.path))] or files
    if not files and others:
        example = f"{others[0].path}/{{method}}/{{seed}}/metrics.json"
        raise UserError(f"'{others[0].path}' is no file. Name the files in a folder as in {example}.")
    if not files:
        raise UserError(f"There is no file '{pattern}'. Paths start at the study's folder.")
    return Tree(
        list({match.path: match for match in files}.values()), _unfinished(pattern, folder, files, others)
    )


def is_in_report(path: str) -> bool:
    """Whether a file is part of a report that reprocheck wrote. The first test is only there for speed."""
    beside = os.path.join(os.path.dirname(path), "junit.xml")
    return os.path.exists(beside) and not inputs_among(iter([Path(path)]))


def _matches(pattern: str, folder: Path) -> list[Match]:
    parts = _WILDCARD.split(pattern)  # Text and wildcards alternate.
    as_glob = re.sub(r"(?:\{\w+\}|(?<!\*)\*(?!\*/))+", "*", re.sub(r"[?[]", r"[\g<0>]", pattern))
    paths = list(islice(glob.iglob(as_glob, root_dir=folder, recursive=True), limits.TABLE_FILES + 1))
    if len(paths) > limits.TABLE_FILES:
        raise UserError(f"'{pattern}' matches more files than the limit of {limits.TABLE_FILES:,}.")
    longest, shortest = _expression(parts, "[^/]+"), _expression(parts, "[^/]+?")
    matches = []
    for path in sorted(paths):
        if (first := longest.fullmatch(path)) and (second := shortest.fullmatch(path)):
            matches.append(Match(path, _labels(path, first.groupdict(), second.groupdict())))
    return matches


def _expression(parts: list[str], label: str) -> re.Pattern[str]:
    pieces, seen = [], set()
    for place, part in enumerate(parts):
        name = part[1:-1]
        if place % 2 == 0:
            pieces.append(re.escape(part))
        elif part.startswith("*"):
            pieces.append("(?:[^/]*/)*" if part == "**/" else label.replace("+", "*"))
        elif not name.isidentifier():
            raise UserError(f"The name in {part} must start with a letter.")
        else:
            pieces.append(f"(?P={name})" if name in seen else f"(?P<{name}>{label})")
            seen.add(name)
    return re.compile("".join(pieces))


def _labels(path: str, first: dict[str, str], second: dict[str, str]) -> dict[str, str]:
    """{method}_{seed} fits my_net_1 in two ways, but only one of them makes a number of a label."""
    if first == second:
        return first
    in_first, in_second = (sum(bool(readings(label)) for label in way.values()) for way in (first, second))
    if in_first == in_second:
        raise UserError(
            f"'{path}' could mean {first} or {second}. Spell out more of the name in the pattern."
        )
    return first if in_first > in_second else second


def _unfinished(pattern: str, folder: Path, files: list[Match], others: list[Match]) -> list[Match]:
    """A run that crashed leaves a folder without results. Leaving it out would judge only the survivors."""
    parts = pattern.split("/")
    varying = [place for place, part in enumerate(parts[:-1]) if _WILDCARD.search(part)]
    if "**" in parts:  # Below it, folders lie at any depth, and need not be runs.
        varying = [place for place in varying if place < parts.index("**")]
    elif _WILDCARD.search(parts[-1]) and files[0].path.count("/") == len(
        parts
    ):  # It matches TensorBoard's folders.
        varying.append(len(parts) - 1)
    if not varying:
        return []
    depth = varying[-1] + 1
    finished = {"/".join(match.path.split("/")[:depth]) for match in files}
    shapes = {shape(os.path.basename(path)) for path in finished}
    candidates = others if depth == len(parts) else _matches("/".join(parts[:depth]), folder)
    return [
        Match("/".join([match.path, *parts[depth:]]), match.labels)
        for match in candidates
        if match.path not in finished
        and "0" in (own := shape(os.path.basename(match.path)))
        and own in shapes
    ]
