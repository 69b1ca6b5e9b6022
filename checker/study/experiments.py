"""Validates an experiment's entry."""

import keyword
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, cast

from checker.base import limits
from checker.base.errors import UserError
from checker.sources import mlflow
from checker.sources.files import read_files
from checker.sources.keys import FileKeys, SourceKeys, UnitKeys
from checker.sources.table import Table
from checker.stats.forms import Apply, Series, reads
from checker.study.document import Document, Place
from checker.study.language.scope import make_arm
from checker.study.language.syntax import derived_metric
from checker.study.model import Experiment
from checker.study.process_keys import ProcessKeys
from checker.study.processes import check_command, check_function, check_process, project_of
from checker.study.schema import ExperimentEntry, StudyEntry

KINDS = ("python", "command", "table", "mlflow")
FOR_EVERY_KIND = {*ExperimentEntry.names()} - {*ProcessKeys.names(), *SourceKeys.names()} | {
    *UnitKeys.names()
}
FOR_COMMANDS_ONLY = {"capture", "read"}


def _allowed_keys(kind: str, entry: ExperimentEntry) -> set[str]:
    if kind == "table":
        own = set(SourceKeys.names())
    elif kind == "mlflow":
        own = {"seed", "step", "stops_early"}
    elif kind == "python":
        own = set(ProcessKeys.names()) - FOR_COMMANDS_ONLY
    else:
        own = set(ProcessKeys.names())
        if "read" in entry.model_fields_set:
            own |= set(FileKeys.names())
    return FOR_EVERY_KIND | own | {kind}


def load_experiment(name: str, study: StudyEntry, document: Document) -> Experiment:
    entry, place = study.experiments[name], ("experiments", name)
    kinds = [kind for kind in KINDS if getattr(entry, kind) is not None]
    if len(kinds) != 1:
        raise document.error(
            place, f"'{name}' needs exactly one of `python`, `command`, `table` and `mlflow`."
        )
    if len(study.experiments) > 1 and (not name.isidentifier() or keyword.iskeyword(name)):
        raise document.error(place, f"Assertions cannot spell '{name}'. Use letters, digits and _ only.")
    (kind,) = kinds
    for key in sorted(entry.model_fields_set - _allowed_keys(kind, entry)):
        raise document.error((*place, key), f"`{key}` has no meaning for a `{kind}` experiment. Remove it.")
    if len(set(entry.rename.values())) < len(entry.rename):
        raise document.error((*place, "rename"), "Two outputs are renamed to the same name.")

    folder, target, table = document.file.resolve().parent, getattr(entry, kind).strip(), None
    with document.at(*place, kind):
        if any("\0" in text for text in (target, entry.cwd, *entry.env, *entry.env.values())):
            raise UserError("Paths, commands and environment variables cannot hold a NUL character.")
        if kind == "table":
            table = Table(target, read_files(target, folder, entry), entry)
        elif kind == "mlflow":
            target = mlflow.without_password(target)
            table = Table(target, mlflow.read_store(entry, folder), entry)
        else:
            check_process(entry, folder, document, place)
            (check_function if kind == "python" else check_command)(target, entry, folder)
    metrics = _metrics({("metrics",): study.metrics, (*place, "metrics"): entry.metrics}, document)
    model_kind = cast("Any", "table" if kind == "mlflow" else kind)
    experiment = Experiment(
        name, document.file, project_of(folder, entry), model_kind, target, entry, metrics, table
    )
    with document.at(*place, "params"):
        make_arm(experiment)
    return experiment


def _metrics(sections: Mapping[Place, Mapping[str, str]], document: Document) -> dict[str, Series]:
    metrics, places = {}, {}
    for place, section in sections.items():
        for name, text in section.items():
            places[name] = (*place, name)
            with document.at(*place, name):
                metrics[name] = derived_metric(text)
    # A metric that names itself means the output that it replaces.
    uses = {name: {read.name for read in reads(series)} - {name} for name, series in metrics.items()}
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(uses).static_order():
            below = max((depths[used] for used in uses.get(name, ())), default=0)
            depths[name] = below + _depth(metrics.get(name, 0.0))
            if depths[name] > limits.NESTING:
                raise document.error(places[name], f"Metrics nest past the limit of {limits.NESTING} levels.")
    except CycleError as error:
        cycle = error.args[1]
        raise document.error(places[cycle[0]], f"Metrics define each other: {' -> '.join(cycle)}.") from error
    return metrics


def _depth(series: Series) -> int:
    return 1 + max(map(_depth, series.args)) if isinstance(series, Apply) else 1
