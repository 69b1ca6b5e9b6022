"""Files that the real libraries wrote."""

import math
import sys

import pytest
from pytest import approx

from checker.sources import mlflow as mlflow_reader
from checker.sources.keys import SourceKeys
from checker.sources.logs import read_run
from checker.sources.table import Table
from tests.sources.tables import labels, opened, refusal, table_of, values


@pytest.mark.filterwarnings("ignore")
def test_lightning(project):
    lightning = pytest.importorskip("pytorch_lightning")
    import torch

    class Model(lightning.LightningModule):
        def __init__(self, seed):
            super().__init__()
            self.seed, self.weight = seed, torch.nn.Parameter(torch.ones(1))

        def training_step(self, batch):
            self.log(
                "loss", math.nan if self.seed == 2 and self.current_epoch == 2 else 1 / (self.global_step + 1)
            )
            return self.weight.sum()

        def validation_step(self, batch):
            self.log("acc", self.seed + self.current_epoch / 4)

        def test_step(self, batch):
            self.log("test_acc", self.seed / 2)

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), 0.1)

    batches = torch.utils.data.DataLoader(torch.zeros(2, 1))
    quiet = dict.fromkeys(["enable_progress_bar", "enable_checkpointing", "enable_model_summary"], False)
    for seed in (1, 2):
        logger = lightning.loggers.CSVLogger(project.root, version=seed)
        trainer = lightning.Trainer(
            accelerator="cpu", logger=logger, max_epochs=3, log_every_n_steps=1, **quiet
        )
        trainer.fit(Model(seed), batches, batches)
        trainer.test(Model(seed), batches, verbose=False)

    pattern = "lightning_logs/version_{seed}/metrics.csv"
    assert "`step: step`" in refusal(values, opened(project, pattern))
    for step in ("epoch", "step"):
        table = opened(project, pattern, step=step)
        assert values(table) == [[1, 1.25, 1.5], [2, 2.25, 2.5]]
        assert values(table, "test_acc") == [[0.5], [1]]
    good, diverged = values(table, "loss")
    assert good == approx([1 / step for step in range(1, 7)])
    assert math.isnan(diverged[-1])
    assert read_run(f"{project.root}/**/version_1/*.csv", SourceKeys())["acc"] == [1, 1.25, 1.5]


@pytest.mark.parametrize("new_style", [False, True], ids=["numbers", "tensors"])
def test_tensorboard(project, new_style):
    pytest.importorskip("tensorboard")
    from tensorboard.backend.event_processing.event_file_loader import EventFileLoader
    from torch.utils.tensorboard import SummaryWriter

    for seed in (1, 2):
        for steps in (range(3), range(3, 5)):  # The run is resumed, in a second file.
            with SummaryWriter(project.root / f"runs/{seed}", filename_suffix=f".{steps[0]}") as writer:
                writer.add_text("note", "hello")
                for step in steps:
                    writer.add_scalar("val/acc", seed + step / 3, step, new_style=new_style)
                    writer.add_scalar("loss", math.nan if step == 4 else 1.0, step, new_style=new_style)
    files = sorted((project.root / "runs/2").iterdir(), key=lambda file: file.suffix)
    events = [
        value
        for file in files
        for event in EventFileLoader(str(file)).Load()
        for value in event.summary.value
    ]
    theirs = [value.tensor.float_val[0] for value in events if value.tag == "val/acc"]

    for pattern in ("runs/{seed}", "runs/*/", "runs/**/events.out.tfevents.*"):
        table = opened(project, pattern)
        assert values(table, "val_acc")[1] == theirs == approx([2 + step / 3 for step in range(5)])
    assert math.isnan(values(table, "loss")[0][-1])
    SummaryWriter(project.root / "runs/3").close()
    assert "no results at runs/3/" in refusal(values, opened(project, "runs/{seed}"), "loss")
    content = files[1].read_bytes()
    assert "middle of a record" in refusal(table_of, project, content[:-3], "a.tfevents.1")
    assert "damaged" in refusal(table_of, project, content[:-6] + b"xx" + content[-4:], "a.tfevents.1")


def store(project, target, **keys):
    entry = SourceKeys(mlflow=target, **keys)
    return Table(target, mlflow_reader.read_store(entry, project.root), entry)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("target", ["mlruns", "sqlite:///mlflow.db"])
def test_mlflow(project, monkeypatch, target):
    monkeypatch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
    monkeypatch.setenv("MLFLOW_ALLOW_FILE_STORE", "true")
    monkeypatch.chdir(project.root)
    mlflow = pytest.importorskip("mlflow")
    uri = target.replace("mlflow.db", str(project.root / "mlflow.db")).replace(
        "mlruns", str(project.root / "mlruns")
    )
    client = mlflow.MlflowClient(uri)
    experiment = client.create_experiment("first: try")
    for method, seed, status in [
        ("a", 1, "FINISHED"),
        ("a", 2, "FINISHED"),
        ("b", 1, "KILLED"),
        ("a", 3, None),
    ]:
        run = client.create_run(experiment).info.run_id
        client.log_param(run, "method", method)
        client.log_param(run, "seed", seed)
        for step in (2, 0, 1):
            client.log_metric(run, "acc", seed + step / 4, step=step)
            client.log_metric(run, "val/loss", math.nan if step == 2 else 1.0, step=step)
        client.set_terminated(run, status)
        if not status:
            client.delete_run(run)
    theirs = client.search_runs([experiment], "params.method = 'a'", order_by=["params.seed"])
    before = {file: file.read_bytes() for file in project.root.rglob("*") if file.is_file()}

    def check(target):
        table = store(project, target)
        assert values(table, method="a") == [run.data.metrics["acc"] for run in theirs] == [1.5, 2.5]
        assert labels(table, method="a", experiment="first: try") == [1, 2]
        assert all(map(math.isnan, values(table, "val_loss", method="a") + values(table, method="b")))
        assert "'KILLED'" in table.unusable("acc", table.select({"method": "b"}))
        assert values(store(project, target, step="step"), method="a") == [[1, 1.25, 1.5], [2, 2.25, 2.5]]

    check(target)
    assert {file: file.read_bytes() for file in project.root.rglob("*") if file.is_file()} == before
    # The client treats every store alike, so the local one stands in for a server.
    monkeypatch.setattr(mlflow, "MlflowClient", lambda uri: client)
    check("https://tracking.invalid")
    project.study("acc(method='a') > -100", experiment={"mlflow": target})
    assert project.claim().status != "error"


def test_a_store_that_is_not_there_is_not_created(project):
    assert "no such file" in refusal(store, project, "sqlite:///mlflow.db")
    assert "secret" not in refusal(store, project, "postgresql://me:secret@db.invalid/runs")
    assert list(project.root.iterdir()) == []


def test_a_missing_extra_gives_the_install_line(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "google_crc32c", None)
    monkeypatch.setitem(sys.modules, "mlflow", None)
    assert "pip install '.[tensorboard]'" in refusal(table_of, project, b"", "events.out.tfevents.1")
    assert "pip install '.[mlflow]'" in refusal(store, project, "https://tracking.invalid")
