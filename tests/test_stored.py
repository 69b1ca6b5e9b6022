"""What users stored with each released format still opens whole. Never regenerate tests/stored: add to it."""

import json
import shutil

import pytest

from checker.results import FORMAT, read_results
from tests.project import ROOT


@pytest.fixture(params=sorted((ROOT / "tests/stored").iterdir()), ids=lambda folder: folder.name)
def stored(request, project):
    shutil.copytree(request.param, project.root, dirs_exist_ok=True)
    return project


def holds(new, old):
    """Whether everything in `old` is in `new`, which may have more fields."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_stored_results_open_whole(stored):
    assert stored.cli("report", "results.json", "--out", "reports")[0] == 0
    before = json.loads((stored.root / "results.json").read_text())
    assert holds(stored.results(), before | {"format": FORMAT})
    assert "A stored study" in (stored.root / "reports/index.html").read_text("utf-8")


def test_a_stored_study_reuses_its_stored_runs(stored, monkeypatch):
    """Runs of format 1 count as unobserved, so they are reused once the experiment has `inputs`."""
    before = read_results(stored.root)
    monkeypatch.setattr("checker.runs.libraries.installed", before.provenance.versions.get)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    if json.loads((stored.root / "results.json").read_text())["format"] == 1:
        assert stored.verify(cache=stored.root / "cache", max_runs=0).runs.cached == 0
        stored.edit("study.yaml", "params: {x: 0}", "params: {x: 0}, inputs: []")
    found = stored.verify(cache=stored.root / "cache")
    assert (found.runs.executed, found.runs.cached) == (0, before.runs.executed)
    assert [(c.id, c.status) for c in found.claims] == [(c.id, c.status) for c in before.claims]
    stored.edit("train.py", "0.1", "0.2")
    assert stored.verify(cache=stored.root / "cache", max_runs=0).runs.cached == 0


def test_a_newer_format_gets_a_clear_message(stored):
    for file in stored.root.rglob("*.json"):
        file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 99}))
    for command in (["report", "results.json"], ["verify", ".", "--cache", "cache"]):
        code, output = stored.cli(*command)
        assert (code, "has format 99" in output, "Upgrade reprocheck" in output) == (2, True, True)


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1}', '{"format": "x"}'])
def test_a_damaged_results_file_gets_a_clear_message(project, content):
    project.write("results.json", content)
    code, output = project.cli("report", "results.json")
    assert (code, output.startswith("Error: results.json is ")) == (2, True)
