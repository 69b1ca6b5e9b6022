"""However edits and verifies interleave, the cache changes no result."""

import json
import os
import random

import pytest

import checker

SOURCE = """
import glob, json, os, sys
import helper

def run(seed, x):
    total = x + helper.V + int(os.environ.get("SHIFT", 0)) + 100 * os.path.exists("switch")
    total += sum(int(open(file).read()) for file in [*glob.glob("data/*"), "../outside", "link"])
    with open("best.ckpt", "w") as checkpoint:
        checkpoint.write(str(total + seed / 100))
    return {"y": float(open("best.ckpt").read())}

if __name__ == "__main__":
    print(json.dumps(run(int(sys.argv[1]), float(sys.argv[2]))))
"""


def outputs(results):
    claims = [(claim["id"], claim["status"]) for claim in results["claims"]]
    return claims, [[run["outputs"] for run in arm["runs"]] for arm in results["arms"]]


def edit(project, chance, monkeypatch):
    value = str(chance.randrange(3))
    match chance.randrange(7):
        case 0:
            project.write("helper.py", f"V = {value}")
        case 1:
            project.write(f"data/{chance.randrange(3)}", value)
        case 2:
            (project.root / f"data/{chance.randrange(3)}").unlink(missing_ok=True)
        case 3:
            project.write("../outside", value)
        case 4:
            monkeypatch.setenv("SHIFT", value)
        case 5:
            (project.root / "link").unlink()
            (project.root / "link").symlink_to(f"targets/{value}")
        case 6:
            switch = project.root / "switch"
            switch.unlink() if switch.exists() else switch.touch()


@pytest.mark.parametrize("seed", range(int(os.environ.get("INTERLEAVINGS", 2))))
def test_every_result_equals_a_fresh_one(project, tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    files = {"train.py": SOURCE, "helper.py": "V = 0", "../outside": "0", "data/0": "0"}
    for name, text in (files | {f"targets/{value}": str(value) for value in range(3)}).items():
        project.write(name, text)
    (project.root / "link").symlink_to("targets/0")
    experiments = {
        "f": {"python": "train.py:run", "params": {"x": 0}},
        "c": {"command": "python -S train.py {seed} {x}", "params": {"x": 0}},
    }
    project.study(
        "always(f.y > 3)", "always(f.y(x=1) < 5)", "always(c.y > 3)", experiments=experiments, seeds=2
    )
    for step in range(8):
        for _ in range(chance.randrange(3)):
            edit(project, chance, monkeypatch)
        if step % 4 == 3:
            names = [tmp_path / f"out-{step}-{number}" for number in range(2)]
            both = [project.start("verify", "study.yaml", "--out", name) for name in names]
            printed = [process.communicate()[0] for process in both]
            assert all(process.returncode < 2 for process in both), printed
            found = [json.loads((name / "results.json").read_text()) for name in names]
        else:
            found = [project.verify().model_dump()]
        fresh = checker.verify("study.yaml", out=None, cache=tmp_path / f"cache-{step}", jobs=1, fresh=True)
        assert [outputs(results) for results in found] == [outputs(fresh.model_dump())] * len(found)
