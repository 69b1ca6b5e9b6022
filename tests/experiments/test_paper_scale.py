"""The paper-scale example, from made-up files in the real formats to a verdict."""

import gzip
import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

EXAMPLE = Path(__file__).parents[2] / "examples" / "paper-scale"


@pytest.fixture
def example(tmp_path):
    return shutil.copytree(
        EXAMPLE, tmp_path / "example", ignore=shutil.ignore_patterns("data", "reports", ".*")
    )


def prepare(example, name, folder):
    return CliRunner().invoke(
        runpy.run_path(str(example / "prepare.py"))["main"], [name, "--from", str(folder)]
    )


def write_images(folder):
    """Two classes of noisy 4x4 images, one brighter. The training files are gzipped and the test files not."""
    rng = np.random.default_rng(1)
    for part, count, opener, suffix in [("train", 200, gzip.open, ".gz"), ("t10k", 50, open, "")]:
        labels = rng.integers(2, size=count)
        pixels = rng.integers(200, size=(count, 4, 4)) + 55 * labels[:, None, None]
        for kind, values in [("images-idx3", pixels), ("labels-idx1", labels)]:
            with opener(folder / f"{part}-{kind}-ubyte{suffix}", "wb") as file:
                file.write(bytes([0, 0, 8, values.ndim]) + np.array(values.shape, ">u4").tobytes())
                file.write(values.astype(np.uint8).tobytes())
    return pixels, labels


def test_idx_files_are_read_and_scaled(example, tmp_path):
    pixels, labels = write_images(tmp_path)
    assert "200 training and 50 test" in prepare(example, "mnist", tmp_path).output
    with np.load(example / "data" / "mnist.npz") as data:
        np.testing.assert_allclose(data["x_test"], pixels / 255, rtol=1e-6)
        np.testing.assert_array_equal(data["y_test"], labels)


def test_text_uses_only_the_training_sets_words(example, tmp_path):
    header = "@relation 'news'\n@attribute Text string\n@attribute class-att {0,1}\n@data\n"
    (tmp_path / "ReutersGrain-train.arff").write_text(header + "'Wheat\\nwheat, corn',1\n'Japan\\'s yen',0\n")
    (tmp_path / "ReutersGrain-test.arff").write_text(header + "'corn barley',1\n")
    assert prepare(example, "text", tmp_path).exit_code == 0
    with np.load(example / "data" / "text.npz") as data:
        assert data["x"].tolist() == [[1, 0, 1, 0], [0, 1, 0, 1]]  # corn, japan, wheat, yen
        assert data["x_test"].tolist() == [[1, 0, 0, 0]]
        assert data["y"].tolist() == [1, 0]


def test_a_missing_source_file_is_named(example, tmp_path):
    result = prepare(example, "speech", tmp_path)
    assert result.exit_code == 1
    assert "no file Vowel.rda" in result.output


def test_missing_data_says_how_to_get_it(example, monkeypatch):
    monkeypatch.chdir(example)
    with pytest.raises(FileNotFoundError, match=r"python prepare\.py fashion"):
        runpy.run_path("train.py")["run"](1, "fashion")


@pytest.mark.parametrize("name", ["laptop.yaml", "paper.yaml"])
def test_a_shrunken_study_reaches_verdicts(example, tmp_path, name):
    write_images(tmp_path)
    prepare(example, "mnist", tmp_path)
    for other in ("fashion", "text", "speech", "genetics"):
        shutil.copy(example / "data" / "mnist.npz", example / "data" / f"{other}.npz")
    study = YAML().load((example / name).read_text().replace("train_size=10000", "train_size=150"))
    study["seeds"] = 2
    study["experiments"]["net"]["params"].update(width=8, epochs=2, device="cpu")
    study["experiments"]["net"].pop("gpus", None)
    for claim in study["claims"]:
        if "train_size" in claim.get("given", {}):
            claim["given"]["train_size"] = 150
    YAML().dump(study, example / name)

    command = [Path(sys.executable).with_name("reprocheck"), "verify", name, "--jobs", "1"]
    done = subprocess.run(command, cwd=example, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    claims = json.loads((example / "reports" / "results.json").read_text())["claims"]
    assert len(claims) >= len(study["claims"])
    assert {claim["seeds"] for claim in claims} == {2}
