"""What `init` writes."""

import json
import keyword
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checker.base.bundled import bundled
from checker.base.errors import UserError, listing
from checker.base.files import write_whole
from checker.base.text import line

if TYPE_CHECKING:
    from checker.sources.guess import Guess

MEANINGS = {
    "levels": "The keys of the nested JSON, from the outside in.",
    "wide": "The metric that has a numbered column, or an item of a list, for each seed or fold.",
    "errors": "For each column of means, the column of their spreads.",
    "spread": "What the spreads are: sd, se or ci95. Only the source can say.",
    "runs": "How many runs each cell is of. Only the source can say.",
    "fold": "A row is a cross-validation fold. For random resamples, add `test_share`.",
    "repeat": "The folds were drawn this many times over.",
    "example": "A row is a test item. If items come in related groups, add `cluster`.",
    "step": "A row is a point on a run's curve, and the last point is judged.",
    "seed": "This tells independent runs apart.",
}
LOWER_IS_BETTER = re.compile(r"loss|err|rmse|mse|mae|perplexity|ppl|wer|time|seconds")


def write_starter(folder: Path, dropout: bool) -> list[Path]:
    source = bundled("claims") if dropout else bundled("templates") / "starter"
    return _write_new({folder / file.name: file.read_text("utf-8") for file in sorted(source.glob("*.*"))})


def _write_new(contents: Mapping[Path, str]) -> list[Path]:
    if taken := [path for path in contents if path.exists()]:
        raise UserError(f"{listing(taken)} would be overwritten. Name another folder.")
    write_whole(contents)
    return list(contents)


def write_from(results: Path, folder: Path) -> list[Path]:
    """Writes a study of a table, a tree of results or an MLflow store, with each guess spelt out."""
    from checker.sources.guess import guess, locate

    kind, below = locate(results)
    found = guess(kind, str(results / below), Path())
    target = Path(os.path.relpath(results.resolve(), folder.resolve()), below).as_posix()
    return _write_new({folder / "study.yaml": _study_text(kind, target, found)})


def _study_text(kind: str, target: str, found: "Guess") -> str:
    from checker.sources.ambiguity import as_yaml

    names = _spellings(found)
    lines = [
        "# Everything here is a guess from the shape of the results. Check it before you trust a verdict.",
        "experiments:",
        "  results:",
        f"    {kind}: {as_yaml(target)}",
    ]
    lines += [f"    {_key_line(key, value)}" for key, value in found.keys.items()]
    if found.choices:
        lines.append(
            "    # The results do not settle these. If verify asks, remove the # and write what is true."
        )
        lines += [f"    # {_key_line(key, value)}" for key, value in found.choices.items()]
    used = [*found.groups, found.metrics[0]]
    if renamed := [column.name for column in used if found.table.find(names[column.name]) != column.name]:
        lines.append(f"    rename: {{{', '.join(f'{as_yaml(name)}: {names[name]}' for name in renamed)}}}")
    lines.append("")
    lines += [line(f"# Set-ups by {names[group.name]}: {listing(group.keys, 10)}") for group in found.groups]
    lines.append(line(f"# Metrics: {listing(metric.name for metric in found.metrics)}"))
    assertion, given = _first_claim(found, names)
    lines += [
        "claims:",
        "  # This one was picked after seeing the results. Put what your source claims in its place.",
        "  - id: first",
        f"    assert: {json.dumps(assertion, ensure_ascii=False) if re.search('[:#]', assertion) else assertion}",
    ]
    if given:
        lines.append(f"    given: {json.dumps({names[n]: v for n, v in given.items()}, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"


def _key_line(key: str, value: Any) -> str:
    from checker.sources.ambiguity import as_yaml

    meaning = "Every row is an independent run." if (key, value) == ("seed", "row") else MEANINGS[key]
    if isinstance(value, dict):
        shown = "{" + ", ".join(f"{as_yaml(name)}: {as_yaml(other)}" for name, other in value.items()) + "}"
    else:
        shown = as_yaml(value) if isinstance(value, str) else json.dumps(value).replace('"', "")
    return f"{key}: {shown}  # {meaning}"


def _spellings(found: "Guess") -> dict[str, str]:
    """How an assertion can spell each column."""
    from checker.sources.cells import folded

    names = {}
    for place, column in enumerate(found.table.all, 1):
        name = folded(column.name)
        is_shared = sum(folded(other) == name for other in found.table.names) > 1
        if column.name.isidentifier() and not keyword.iskeyword(column.name):
            name = column.name
        elif is_shared or not name.isidentifier() or keyword.iskeyword(name):
            name = f"column_{place}"
        names[column.name] = name
    return names


def _first_claim(found: "Guess", names: dict[str, str]) -> tuple[str, dict[str, Any]]:
    """That the best set-up beats the next, or else that one set-up has the mean that it has."""
    metric, table = names[found.metrics[0].name], found.table
    if not found.groups:
        return f"matches({metric}, {_mean(found, {}):#.4g})", {}
    first, *others = found.groups
    best: tuple[dict[Any, float], dict[str, Any]] = {}, {}
    troubles: list[UserError] = []
    tasks = dict.fromkeys(
        tuple(c.keys[c.cell_codes[row]] for c in others) for row in range(min(len(table), 10_000))
    )
    for task in list(tasks)[:20] if others else [()]:
        given = {column.name: key for column, key in zip(others, task, strict=True)}
        means = {}
        for key in [key for key in first.keys if key is not None][:20]:
            try:
                means[key] = _mean(found, {**given, first.name: key})
            except UserError as error:  # Not every method has every task, and some runs are broken.
                troubles.append(error)
        if len(means) > len(best[0]):
            best = means, given
        if len(means) > 1:
            break
    means, given = best
    if not means:
        reason = troubles[0] if troubles else ""
        raise UserError(f"No set-up in {table.label} gives a mean of '{found.metrics[0].name}'. {reason}")
    is_lower_better = bool(LOWER_IS_BETTER.search(metric.lower())) and "neg_" not in metric
    ranked = sorted(means, key=means.__getitem__, reverse=not is_lower_better)
    calls = [f"{metric}({names[first.name]}={key!r})" for key in ranked]
    if len(calls) == 1:
        return f"matches({calls[0]}, {means[ranked[0]]:#.4g})", given
    return f"{calls[0]} {'<' if is_lower_better else '>'} {calls[1]}", given


def _mean(found: "Guess", params: dict[str, Any]) -> float:
    table, name = found.table, found.metrics[0].name
    rows = table.select(params, [name])
    values = table.last_values(name, rows)
    if None in values:
        raise UserError(f"{table.unusable(name, rows[[values.index(None)]])}.")
    return sum(value or 0.0 for value in values) / len(values)
