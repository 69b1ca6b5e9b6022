"""Turns the schema's objections into one message with a place and a fix."""

from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from checker.base.entries import Entry
from checker.base.errors import choices, nearest
from checker.study.document import Document, Place, StudyError
from checker.study.schema import ClaimEntry, ExperimentEntry, SeedRange, StudyEntry

E = TypeVar("E", bound=Entry)

LEVELS: dict[type[Entry], str] = {
    ClaimEntry: "a claim",
    ExperimentEntry: "an experiment",
    StudyEntry: "the study, at the start of a line",
    SeedRange: "`seeds`",
}
KINDS = {
    "string_type": "text",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "a mapping (name: value)",
    "model_type": "a mapping (name: value)",
}


def validated(model: type[E], data: Any, document: Document, place: Place = ()) -> E:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise _explain(error.errors(), document, place) from error


def _explain(errors: list[ErrorDetails], document: Document, root: Place) -> StudyError:
    def place_of(error: ErrorDetails) -> Place:
        return document.known((*root, *error["loc"]))

    for error in errors:
        # A key one level off shows up as a strange experiment, or as a key that is missing.
        match place_of(error):
            case ("experiments", str(name), *_) if name in ExperimentEntry.names() + StudyEntry.names():
                return document.error(("experiments", name), _misplaced(name, None))
    for error in errors:
        if error["type"] == "extra_forbidden":
            return document.error(place_of(error), _unknown(place_of(error)))

    # Of a union's alternatives, the one that got furthest is the one that was meant.
    first = place_of(errors[0])
    place = max((p for p in map(place_of, errors) if p[: len(first)] == first), key=len)
    here = [error for error in errors if place_of(error) == place]
    error = next((error for error in here if error["type"] not in KINDS), here[0])
    name = next((f"'{step}'" for step in reversed(place) if isinstance(step, str)), "A study")
    subject = f"Each item of {name}" if place and isinstance(place[-1], int) else name
    if error["type"] == "missing":
        return document.error(place, f"'{error['loc'][-1]}' is missing or empty. Add it.")
    if error["type"] == "value_error":
        return document.error(place, f"{subject} {error['ctx']['error']}.")
    if error["type"] in KINDS:
        wanted = " or ".join(dict.fromkeys(KINDS[e["type"]] for e in here))
        return document.error(place, f"{subject} must be {wanted}, not {error['input']!r:.60}.")
    limit = " (a limit)" if error["type"] in ("less_than_equal", "too_long") else ""
    rule = error["msg"].replace(" after validation", "").partition(" ")[2]
    return document.error(place, f"{subject} {rule}{limit}; it is {error['input']!r:.60}.")


def _unknown(place: Place) -> str:
    name = str(place[-1])
    model: type[Entry] = StudyEntry
    if len(place) > 1:
        section: dict[str, type[Entry]] = {"claims": ClaimEntry, "experiments": ExperimentEntry}
        model = SeedRange if len(place) != 3 else section[str(place[0])]
    if any(name in other.names() for other in LEVELS):
        return _misplaced(name, model)
    hint = " If it is a parameter, indent it under `params`." if model is ExperimentEntry else ""
    return f"Unknown key '{name}'. {choices(name, model.names(), 'Keys here')}{hint}"


def _misplaced(name: str, model: type[Entry] | None) -> str:
    home = " or ".join(level for other, level in LEVELS.items() if name in other.names())
    close = model and nearest(name, model.names())
    return f"'{name}' is a key of {home}. Change its indentation" + (
        f", or write '{close}'." if close else "."
    )
