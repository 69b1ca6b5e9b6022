"""Reads YAML into plain values, and remembers where in the file each one stands."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from checker.base import limits
from checker.base.errors import UserError
from checker.base.privacy import Scrubber

Place = tuple[str | int, ...]

TAG = "tag:yaml.org,2002:"
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(_\d{3})*_000(\.\d*)?")  # as in 10_000, which no one means as text
SYNTAX_HELP = (
    "Check that the line is indented like its neighbours, with spaces, "
    "and put quotes around text that contains ': ' or starts with a symbol."
)


class Printed(float):
    """A float that remembers its digits, since `matches` tells 0.90 from 0.9."""

    text: str

    def __new__(cls, value: float, text: str = "") -> Self:
        number = super().__new__(cls, value)
        number.text = text
        return number

    def __repr__(self) -> str:
        return self.text


class StudyError(UserError):
    """A mistake in a study, with its file, line and column."""


class Document:
    def __init__(self, file: Path, content: bytes) -> None:
        self.file = file
        self.places: dict[Place, tuple[int, int]] = {(): (1, 1)}
        self._yaml = YAML(typ="safe", pure=True)
        self._size = 0
        self.data: Any = None
        if len(content) > limits.STUDY_BYTES:
            raise self.error((), f"The file is over the limit of {limits.STUDY_BYTES:,} bytes for a study.")
        try:
            roots = [self._build(root, ()) for root in self._yaml.compose_all(content)]
        except MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            cause = " ".join(filter(None, (error.context, error.problem)))
            place = f"{file}:{mark.line + 1}:{mark.column + 1}"
            raise StudyError(f"{place}: This is not valid YAML ({cause}). {SYNTAX_HELP}") from error
        except RecursionError as error:
            raise self._too_deep(()) from error
        except (YAMLError, ValueError, AssertionError, OverflowError) as error:
            cause = " ".join(str(error).split('in "')[0].split())
            raise self.error((), f"This is not YAML text ({cause}). Save it as plain UTF-8.") from error
        roots = [root for root in roots if root is not None]
        if len(roots) > 1:
            raise self.error((), "The file holds several YAML documents. Give each study its own file.")
        self.data = roots[0] if roots else None

    def known(self, place: Place) -> Place:
        """The part of a path that exists in the file."""
        found: Place = ()
        for step in place:
            if (*found, step) in self.places:
                found = (*found, step)
        return found

    def error(self, place: Place, message: str) -> StudyError:
        line, column = self.places[self.known(place)]
        masked = Scrubber([{"study": self.data}]).text(message)
        return StudyError(f"{self.file}:{line}:{column}: {masked}")

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Give this place to errors that have none."""
        try:
            yield
        except StudyError:
            raise
        except UserError as error:
            raise self.error(place, str(error)) from error

    def _too_deep(self, place: Place) -> StudyError:
        return self.error(place, f"The YAML is nested past the limit of {limits.NESTING} levels.")

    def _spend(self, size: int, place: Place, depth: int) -> None:
        self._size += size
        if depth > limits.NESTING:
            raise self._too_deep(place)
        if self._size > limits.STUDY_VALUES:
            raise self.error(place, f"The YAML expands past the limit of {limits.STUDY_VALUES:,} values.")

    def _build(self, node: Node, place: Place) -> Any:
        # Long text counts for more, so that aliases to it cannot fill memory either.
        self._spend(1 + (len(node.value) // 100 if isinstance(node, ScalarNode) else 0), place, len(place))
        if isinstance(node, SequenceNode):
            return [self._child(item, item, (*place, i)) for i, item in enumerate(node.value)]
        if isinstance(node, MappingNode):
            pairs = self._pairs(node, place, len(place))
            return {name: self._child(key, value, (*place, name)) for name, (key, value) in pairs.items()}
        kind = str(node.tag).removeprefix(TAG)
        if kind in ("str", "timestamp", "value", "merge"):
            return node.value
        if kind in ("int", "float") and "_" in node.value and not THOUSANDS.fullmatch(node.value):
            return node.value  # 128_64 names two layers, and is not 12864
        if kind not in ("int", "float", "bool", "null"):
            raise self.error(place, f"The YAML tag '{node.tag}' is not supported. Put the value in quotes.")
        try:
            value = self._yaml.constructor.construct_non_recursive_object(node)
        except (ValueError, LookupError) as error:
            raise self.error(place, f"'{node.value[:40]}' is no {kind}. Put text in quotes.") from error
        return Printed(value, node.value) if kind == "float" else value

    def _child(self, marker: Node, node: Node, place: Place) -> Any:
        self._mark(marker, place)
        return self._build(node, place)

    def _mark(self, node: Node, place: Place) -> None:
        self.places[place] = (node.start_mark.line + 1, node.start_mark.column + 1)

    def _pairs(self, node: Node, place: Place, depth: int) -> dict[str, tuple[Node, Node]]:
        """A mapping's own keys over those that it merges with `<<`."""
        if not isinstance(node, MappingNode):
            raise self.error(place, "`<<` takes a mapping, or a list of mappings.")
        self._spend(len(node.value), place, depth)
        own: dict[str, tuple[Node, Node]] = {}
        merged: dict[str, tuple[Node, Node]] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                raise self.error(place, "A key must be a plain name. Put quotes around text with {braces}.")
            if key.tag in (TAG + "int", TAG + "float", TAG + "bool") and {"params", "given", "for_each"} & {
                *place
            }:
                raise self.error(
                    place, f"A parameter's keys reach runs as text. To accept that, write '{key.value}'."
                )
            if key.tag == TAG + "merge":
                for source in value.value if isinstance(value, SequenceNode) else [value]:
                    merged = self._pairs(source, place, depth + 1) | merged
            elif key.value in own:
                self._mark(key, (*place, key.value))
                first = own[key.value][0].start_mark.line + 1
                raise self.error(
                    (*place, key.value),
                    f"'{key.value}' is given twice, here and on line {first}. Remove one, "
                    "or start a new list item with '- '.",
                )
            else:
                own[key.value] = (key, value)
        return merged | own
