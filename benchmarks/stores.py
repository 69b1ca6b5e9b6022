"""A whole `verify` of many stored runs, beside only loading them into pandas with their makers' reader.

python -m benchmarks.stores [--runs 10000] [--only NAME] [--keep FOLDER]
"""

import argparse
import json
import os
import random
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.timing import REPROCHECK, compare, cost, write_study

STEPS = 20

LOAD_FOLDERS = """
import glob, json, pandas as pd
pd.DataFrame([{"path": path, **json.load(open(path))} for path in glob.glob("runs/*/*/metrics.json")])
"""
LOAD_LOGS = """
import glob, pandas as pd
pd.concat({path: pd.read_csv(path) for path in glob.glob("runs/*/*/metrics.csv")})
"""
LOAD_TENSORBOARD = """
import glob, pandas as pd
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
rows = []
for path in glob.glob("runs/*/*"):
    events = EventAccumulator(path).Reload()
    rows += [(path, tag, e.step, e.value) for tag in events.Tags()["scalars"] for e in events.Scalars(tag)]
pd.DataFrame(rows, columns=["run", "tag", "step", "value"])
"""
LOAD_MLFLOW = """
import mlflow
mlflow.set_tracking_uri({!r})
assert len(mlflow.search_runs(search_all_experiments=True))
"""


@dataclass(frozen=True)
class Run:
    method: str
    seed: int
    curves: dict[str, list[float]]

    def folder(self, root: Path) -> Path:
        folder = root / "runs" / self.method / str(self.seed)
        folder.mkdir(parents=True)
        return folder


def made_up(count: int) -> Iterator[Run]:
    rng = random.Random(0)
    for number in range(count):
        curves = {name: [rng.gauss(number % 2, 1) for _ in range(STEPS)] for name in ("acc", "loss")}
        yield Run("ours" if number % 2 else "base", number // 2, curves)


def write_folders(root: Path, runs: Iterator[Run]) -> None:
    for run in runs:
        last = {name: curve[-1] for name, curve in run.curves.items()}
        (run.folder(root) / "metrics.json").write_text(json.dumps(last))


def write_logs(root: Path, runs: Iterator[Run]) -> None:
    for run in runs:
        lines = (f"{step},{run.curves['acc'][step]},{run.curves['loss'][step]}\n" for step in range(STEPS))
        (run.folder(root) / "metrics.csv").write_text("step,acc,loss\n" + "".join(lines))


def write_tensorboard(root: Path, runs: Iterator[Run]) -> None:
    from google_crc32c import value as crc32c
    from tensorboard.compat.proto.event_pb2 import Event
    from tensorboard.compat.tensorflow_stub import pywrap_tensorflow
    from tensorboard.summary.writer.record_writer import RecordWriter

    pywrap_tensorflow.crc32c = crc32c  # The same checksum as its own Python one, so that writing is quick.
    for run in runs:
        with (run.folder(root) / "events.out.tfevents.1.host").open("wb") as stream:
            writer = RecordWriter(stream)
            writer.write(Event(file_version="brain.Event:2").SerializeToString())
            for step in range(STEPS):
                for name, curve in run.curves.items():
                    summary = {"value": [{"tag": name, "simple_value": curve[step]}]}
                    writer.write(Event(step=step, summary=summary).SerializeToString())


def write_mlflow_database(root: Path, runs: Iterator[Run]) -> None:
    """MLflow makes the store and one run, which is copied. Logging each through it would take many minutes."""
    from mlflow import MlflowClient

    client = MlflowClient(f"sqlite:///{root / 'mlflow.db'}")
    client.set_terminated(client.create_run("0").info.run_id)
    with closing(sqlite3.connect(root / "mlflow.db")) as database, database:
        cursor = database.execute("SELECT * FROM runs")
        model = dict(zip((column[0] for column in cursor.description), cursor.fetchone(), strict=True))
        database.executescript("DELETE FROM tags; DELETE FROM runs")

        def insert(table: str, **row: Any) -> None:
            marks = ", ".join("?" for _ in row)
            database.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", list(row.values()))

        for number, run in enumerate(runs):
            run_id = random.Random(number).randbytes(16).hex()
            insert("runs", **model | {"run_uuid": run_id})
            for key, value in (("method", run.method), ("seed", run.seed)):
                insert("params", run_uuid=run_id, key=key, value=value)
            for key, curve in run.curves.items():
                insert(
                    "latest_metrics", run_uuid=run_id, key=key, value=curve[-1], timestamp=1, step=1, is_nan=0
                )


def write_mlflow_folder(root: Path, runs: Iterator[Run]) -> None:
    from mlflow import MlflowClient

    client = MlflowClient(str(root / "mlruns"))
    first = client.create_run("0").info.run_id
    client.set_terminated(first)
    meta = (root / "mlruns/0" / first / "meta.yaml").read_text()
    client.delete_run(first)
    for number, run in enumerate(runs):
        folder = root / "mlruns/0" / random.Random(number).randbytes(16).hex()
        for name in ("params", "metrics", "artifacts"):
            (folder / name).mkdir(parents=True)
        (folder / "meta.yaml").write_text(meta.replace(first, folder.name))
        (folder / "params/method").write_text(run.method)
        (folder / "params/seed").write_text(str(run.seed))
        for name, curve in run.curves.items():
            (folder / "metrics" / name).write_text("".join(f"1 {y} {step}\n" for step, y in enumerate(curve)))


@dataclass(frozen=True)
class Store:
    write: Callable[[Path, Iterator[Run]], None]
    experiment: dict[str, str]
    load: str


STORES = {
    "json-folders": Store(write_folders, {"table": "runs/{method}/{seed}/metrics.json"}, LOAD_FOLDERS),
    "csv-logs": Store(write_logs, {"table": "runs/{method}/{seed}/metrics.csv", "step": "step"}, LOAD_LOGS),
    "tensorboard": Store(write_tensorboard, {"table": "runs/{method}/{seed}"}, LOAD_TENSORBOARD),
    "mlflow-sqlite": Store(
        write_mlflow_database, {"mlflow": "mlflow.db"}, LOAD_MLFLOW.format("sqlite:///mlflow.db")
    ),
    "mlflow-folder": Store(write_mlflow_folder, {"mlflow": "mlruns"}, LOAD_MLFLOW.format("mlruns")),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--only", default="")
    parser.add_argument("--keep", type=Path, help="a folder in which the stores are kept for the next time")
    options = parser.parse_args()
    os.environ.update(MLFLOW_DISABLE_TELEMETRY="true", MLFLOW_ALLOW_FILE_STORE="true")
    with TemporaryDirectory() as temporary:
        for name, store in STORES.items():
            if options.only not in name:
                continue
            root = (options.keep or Path(temporary)).resolve() / f"{name}-{options.runs}"
            if not root.exists():
                root.mkdir(parents=True)
                store.write(root, made_up(options.runs))
            write_study(root, store.experiment, [{"assert": "acc(method='ours') > acc(method='base')"}])
            cost(root, REPROCHECK, "check", "study.yaml")  # So that neither side waits for the disk.
            ours = cost(root, REPROCHECK, "verify", "study.yaml").seconds
            compare(
                f"{options.runs:,} runs, {name}", ours, cost(root, sys.executable, "-c", store.load).seconds
            )


if __name__ == "__main__":
    main()
