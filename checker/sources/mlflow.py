"""The runs in an MLflow store.

A server is read through MLflow's client. A local store is read directly, because the client migrates an older
database in place, and refuses a folder.
"""

# A tree has many thousands of files, and os.path is several times quicker than pathlib.
# ruff: noqa: PTH118, PTH123

import math
import os
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from checker.base.errors import UserError
from checker.base.project import digest
from checker.sources.files import Source
from checker.sources.grid import from_records
from checker.sources.keys import SourceKeys
from checker.sources.readers.extras import importing

STEP = "step"
_STATUSES = {"1": "RUNNING", "2": "SCHEDULED", "3": "FINISHED", "4": "FAILED", "5": "KILLED"}
_META_LINE = re.compile(r"^(\w+): ['\"]?(.*?)['\"]?$", re.MULTILINE)


class Point(NamedTuple):
    """One logged value. MLflow takes the greatest point, in this order of fields, as a metric's last."""

    step: int
    time: int
    value: float


@dataclass
class Run:
    id: str
    experiment: str
    status: str
    params: dict[str, str] = field(default_factory=dict)
    metrics: dict[str, list[Point]] = field(default_factory=lambda: defaultdict(list))


def without_password(target: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", target)


def read_store(keys: SourceKeys, folder: Path) -> Source:
    """A row for each run with its last metrics or, under `step`, for each step of each run."""
    target, with_history = (keys.mlflow or "").strip(), bool(keys.step)
    try:
        runs = sorted(_runs(target, folder, with_history), key=lambda run: run.id)
        if not runs:
            raise UserError("It has no runs.")
        taken = {"run_id", "experiment", "status", STEP}.union(*(run.metrics for run in runs))
        params = {name: f"params.{name}" if name in taken else name for run in runs for name in run.params}
        records = [record for run in runs for record in _records(run, params, with_history)]
        grid = from_records(records, [record["run_id"] for record in records])
    except (UserError, OSError, ValueError, sqlite3.Error) as error:
        raise UserError(f"Cannot read the MLflow store {without_password(target)}. {error}") from error
    grid.settings = ["experiment", *params.values()]
    grid.step = STEP if with_history else None
    return Source(grid, digest([grid.names, grid.columns]))


def _records(run: Run, params: dict[str, str], with_history: bool) -> list[dict[str, Any]]:
    labels: dict[str, Any] = {"run_id": run.id, "experiment": run.experiment, "status": run.status}
    labels |= {params[name]: value for name, value in run.params.items()}
    if not with_history:
        return [{name: max(points).value for name, points in run.metrics.items() if points} | labels]
    steps: dict[int, dict[str, float]] = defaultdict(dict)
    for name, points in run.metrics.items():
        for point in sorted(points):
            steps[point.step][name] = point.value
    return [values | labels | {STEP: step} for step, values in (steps or {0: {}}).items()]


def _runs(target: str, folder: Path, with_history: bool) -> Iterator[Run]:
    if target.startswith(("http://", "https://", "databricks")):
        return _from_server(target, with_history)
    location = re.sub(r"^(sqlite:///|file:(//)?)", "", target)
    if "://" in location:
        raise UserError("Serve that database with `mlflow server`, and give the server's address.")
    path = folder / location
    if not path.exists():
        raise UserError("There is no such file or folder. Paths start at the study's folder.")
    return _from_folder(path) if path.is_dir() else _from_sqlite(path, with_history)


def _from_sqlite(path: Path, with_history: bool) -> Iterator[Run]:
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        active = database.execute(
            "SELECT run_uuid, experiments.name, status FROM runs JOIN experiments USING (experiment_id) "
            "WHERE runs.lifecycle_stage = 'active' AND experiments.lifecycle_stage = 'active'"
        )
        runs = {run_id: Run(run_id, experiment, status) for run_id, experiment, status in active}
        for run_id, name, value in database.execute("SELECT run_uuid, key, value FROM params"):
            if run_id in runs:
                runs[run_id].params[name] = value
        metrics = "metrics" if with_history else "latest_metrics"
        for run_id, name, step, time, value, is_nan in database.execute(
            f"SELECT run_uuid, key, step, timestamp, value, is_nan FROM {metrics}"
        ):
            if run_id in runs:
                runs[run_id].metrics[name].append(Point(step, time, math.nan if is_nan else value))
    yield from runs.values()


def _from_folder(root: Path) -> Iterator[Run]:
    for experiment in root.iterdir():
        if not (about_experiment := _active_meta(experiment)):
            continue
        for folder in experiment.iterdir():
            if "status" not in (about := _active_meta(folder)):
                continue
            run = Run(folder.name, about_experiment.get("name", ""), _STATUSES.get(about["status"], "FAILED"))
            run.params = dict(_files_below(folder / "params"))
            for name, text in _files_below(folder / "metrics"):
                for time, value, step, *_ in map(str.split, text.splitlines()):
                    run.metrics[name].append(Point(int(step), int(time), float(value)))
            yield run


def _active_meta(folder: Path) -> dict[str, str]:
    """What an experiment's or run's meta.yaml says, or nothing if it was deleted. The file is flat."""
    file = folder / "meta.yaml"
    meta = dict(_META_LINE.findall(file.read_text("utf-8"))) if file.is_file() else {}
    return meta if meta.get("lifecycle_stage") == "active" else {}


def _files_below(folder: Path) -> Iterator[tuple[str, str]]:
    """The name and text of each parameter or metric. A name such as val/acc lies in a folder."""
    for parent, _, names in os.walk(folder):
        for name in names:
            if not name.startswith("."):
                path = os.path.join(parent, name)
                with open(path, encoding="utf-8") as stream:
                    yield path[len(str(folder)) + 1 :], stream.read()


def _from_server(uri: str, with_history: bool) -> Iterator[Run]:
    os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
    os.environ.setdefault(
        "MLFLOW_HTTP_REQUEST_MAX_RETRIES", "2"
    )  # Its default waits minutes for a wrong address.
    with importing("mlflow"):
        from mlflow import MlflowClient
        from mlflow.exceptions import MlflowException

    try:
        client = MlflowClient(uri)
        for experiment in _pages(client.search_experiments):
            for found in _pages(client.search_runs, [experiment.experiment_id]):
                run = Run(found.info.run_id, experiment.name, found.info.status, found.data.params)
                for name, last in found.data.metrics.items():
                    if with_history:
                        history = client.get_metric_history(run.id, name)
                        run.metrics[name] = [Point(m.step, m.timestamp, m.value) for m in history]
                    else:
                        run.metrics[name] = [Point(0, 0, last)]
                yield run
    except MlflowException as error:
        raise UserError(without_password(error.message)) from error


def _pages(search: Any, *arguments: Any) -> Iterator[Any]:
    page = search(*arguments)
    yield from page
    while page.token:
        page = search(*arguments, page_token=page.token)
        yield from page
