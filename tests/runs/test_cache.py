"""A run is reused until something that it depends on changes."""

import json
import os
import shutil
import subprocess
import sys
import threading

import pandas as pd
import pytest

from tests.project import COMMAND, FUNCTION, PRINT, PYTHON, SCRIPT, Project, eventually, numbers
from tests.runs.experiments import KINDS, executed, status_and_runs, write_experiment

BODY = "import helper\ny += helper.SHIFT + float(open('data.txt').read())\n"
SOURCES = {
    "python": (
        PYTHON,
        f"def run(seed, x):\n    y = x + seed / 99\n    exec({BODY!r}, own := {{'y': y}})\n    return own",
    ),
    "command": (COMMAND, SCRIPT + BODY + PRINT),
}


@pytest.fixture(params=SOURCES)
def ready(request, project):
    project.experiment, source = SOURCES[request.param]
    project.write("train.py", source.replace("return own", "return {'y': own['y']}") + "  # 1")
    project.write("helper.py", "SHIFT = 1")
    project.write("data.txt", "1")
    project.study("y > 0", experiment=project.experiment)
    assert project.verify().runs.executed == 3
    return project


@pytest.mark.parametrize(("file", "shift"), [("train.py", 0), ("helper.py", 4), ("data.txt", 4)])
def test_an_edit_of_the_same_size_and_time_reruns_and_says_why(ready, capsys, file, shift):
    subprocess.run([sys.executable, "-m", "compileall", "-q", "."], check=True)
    before = ready.claim().checks[0].estimate
    ready.edit(file, *(("# 1", "# 5") if file == "train.py" else ("1", "5")))
    found = ready.verify()
    assert found.runs.executed == 3
    assert found.claims[0].checks[0].estimate == pytest.approx(before + shift)
    assert f"Running e again: {file} changed." in capsys.readouterr().out


def test_rewording_reordering_and_moving_rerun_nothing(ready, tmp_path):
    ready.study({"assert": "0 < y(x=0)", "says": "Reworded.", "tolerance": 0.1}, experiment=ready.experiment)
    ready.write("NOTES.md", "A note.")
    ready.write(".idea/state", "")
    (ready.root / "helper.py").touch()
    assert [executed(ready, out=ready.root / "out"), executed(ready)] == [0, 0]
    moved = Project(tmp_path / "elsewhere")
    shutil.copytree(ready.root, moved.root, dirs_exist_ok=True)
    assert executed(moved) == 0


def test_more_seeds_cost_only_the_new_runs_and_fresh_costs_all(ready):
    ready.study("y > 0", experiment=ready.experiment, seeds=10)
    assert [executed(ready), executed(ready, fresh=True), executed(ready)] == [7, 10, 0]


def test_undoing_an_edit_finds_the_earlier_runs(ready):
    ready.edit("helper.py", "1", "2")
    assert executed(ready) == 3
    ready.edit("helper.py", "2", "1")
    assert executed(ready) == 0


@pytest.mark.parametrize("damage", [lambda text: text[:20], lambda text: text.replace('"y": ', '"y": 1')])
def test_a_damaged_cache_file_is_run_again(ready, damage):
    before = numbers(ready.verify())
    file = next(ready.root.glob(".reprocheck/runs/*/2-*.json"))
    file.write_text(damage(file.read_text()))
    found = ready.verify()
    assert (found.runs.executed, numbers(found)) == (1, before)


@pytest.mark.parametrize("name", ["'model.pt'", "f'out/{seed}.pt'"])
@pytest.mark.parametrize("kind", ["python", "command"])
def test_a_checkpoint_in_the_project_does_not_spoil_the_cache(project, kind, name):
    save = f"import os; open({name}, 'wb').write(os.urandom(8)); open({name}, 'rb').read()\n"
    project.write("model.pt", "left from a run by hand")
    project.write("out/old.pt", "")
    project.write(
        "train.py",
        SCRIPT + save + PRINT
        if kind == "command"
        else FUNCTION.replace("    return", f"    {save}    return"),
    )
    project.study(experiment=SOURCES[kind][0])
    assert [executed(project), executed(project)] == [6, 0]


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_a_run_made_counts_once_the_user_edits_it(project, kind):
    make = "p = pathlib.Path('made.txt'); p.exists() or p.write_text('1'); y += int(p.read_text())"
    write_experiment(project, kind, make, parallel=False)
    assert [executed(project), executed(project)] == [3, 0]
    project.write("made.txt", "9")
    assert status_and_runs(project) == ("pass", 3)


@pytest.mark.parametrize("observe", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_an_edit_in_the_middle_of_verify_is_not_mixed_in(project, tmp_path, capsys, kind, observe):
    def edit():
        eventually((tmp_path / "waiting").exists)
        project.write("helper.py", "V = 9")
        (tmp_path / "edited").touch()

    wait = f"sh -c 'cd {tmp_path}; : > waiting; until [ -e edited ]; do sleep 0.02; done'"
    project.write("helper.py", "V = 1")
    write_experiment(
        project, kind, f"import helper; y += helper.V; seed == 2 and os.system({wait!r})", observe=observe
    )
    threading.Thread(target=edit).start()
    found = project.verify(jobs=1)
    assert [run.outputs["y"] for run in found.arms[0].runs] == pytest.approx([9, 9, 9], abs=0.5)
    assert "helper.py changed meanwhile" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "statement", "file"),
    [
        *(
            (kind, "text = open('v.json').read(); y += int(text); open('v.json', 'w').write(text)", "v.json")
            for kind in ("python", "command")
        ),
        ("python", "y += int(os.popen('cat v').read())", "v"),
        (
            "python",
            "import joblib; y += int(joblib.Parallel(2)([joblib.delayed(pathlib.Path('v').read_text)()])[0])",
            "v",
        ),
        ("python", "import importlib; y += importlib.import_module('src.models.net').V", "src/models/net.py"),
    ],
    ids=["rewritten", "rewritten by a command", "shell", "joblib", "namespace package"],
)
def test_an_input_is_watched_however_it_is_read(project, kind, statement, file):
    write_experiment(project, kind, statement)
    statuses = []
    for value in "919":
        project.write(file, "V = " * file.endswith(".py") + value)
        statuses.append(project.claim(jobs=1).status)
    assert statuses == ["pass", "fail", "pass"]


@pytest.mark.parametrize(
    ("statement", "new"),
    [
        ("y += 9 * os.path.exists('override.json')", "override.json"),
        ("y += 9 * len(glob.glob('*.csv')); open(f'{seed}.ckpt', 'w')", "more.csv"),
        ("y += 9 * len(glob.glob('*.md'))", "prompt.md"),
    ],
)
def test_a_function_notices_a_file_that_appears(project, statement, new):
    write_experiment(project, "python", statement)
    assert [executed(project), executed(project)] == [3, 0]
    project.write(new, "")
    assert project.claim().status == "pass"


@pytest.mark.parametrize(
    "statement",
    [
        "import joblib; joblib.Memory('memory', verbose=0).cache(json.dumps)(1)",
        "import sqlite3; sqlite3.connect('runs.db').executescript(f'create table t{seed}(a)')",
        "os.path.exists('got.txt') or pathlib.Path('got.txt').write_text('1'); open('got.txt').read()",
        "p = pathlib.Path('h.json'); p.write_text((p.read_text() if p.exists() else '') + str(seed))",
    ],
    ids=["joblib.Memory", "sqlite", "download", "history"],
)
def test_a_functions_own_files_do_not_spoil_the_cache(project, statement):
    write_experiment(project, "python", statement)
    assert [executed(project, jobs=1), executed(project)] == [3, 0]


def test_without_a_repository_the_project_reaches_the_script(project):
    project.write("train.py", SCRIPT + "import helper\n" + PRINT)
    project.write("helper.py", "# 1")
    project.study(
        "y > 0", experiment=COMMAND | {"command": "python ../train.py {x} {seed}"}, file="claims/s.yaml"
    )
    assert executed(project) == 3
    project.edit("helper.py", "1", "2")
    assert executed(project) == 3


@pytest.mark.parametrize(
    "reading",
    [
        "pyarrow.parquet.read_table('data/a.parquet')",
        "pyarrow.parquet.read_table('data')",
        "pyarrow.parquet.read_table(f'data/{chr(97)}.parquet')",
        "os.wait() if os.fork() else os._exit(not open('dat' + chr(97) + '/a.parque' + chr(116), 'rb'))",
    ],
)
def test_a_function_depends_on_files_read_natively_or_by_a_child(project, reading):
    project.write(
        "train.py", f"import os, pyarrow.parquet\ndef run(seed, x):\n    {reading}\n    return {{'y': 1}}"
    )
    project.study("always(y)", seeds=1)
    counts = []
    for value in (1, 1, 2):
        project.write("data/a.parquet", pd.DataFrame({"v": [value]}).to_parquet())
        counts.append(executed(project))
    assert counts == [1, 0, 1]


def test_a_function_notices_a_new_file_in_a_folder_that_it_lists(project):
    project.write("train.py", "import os\ndef run(seed, x): return {'y': len(os.listdir('data'))}")
    project.write("data/a", "")
    project.study("always(y == 1)")
    assert project.claim().status == "pass"
    project.write("data/b", "")
    assert project.claim().status == "fail"


@pytest.mark.parametrize("kind", ["python", "command"])
def test_a_new_version_of_a_library_reruns(project, tmp_path, kind):
    site = tmp_path / "site"
    (site / "lib-1.0.dist-info").mkdir(parents=True)
    (site / "lib.py").write_text("")
    (site / "lib-1.0.dist-info/RECORD").write_text(
        "lib.py,sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU,0\n"
    )
    project.write("train.py", "import lib\n" + (SCRIPT + PRINT if kind == "command" else FUNCTION))
    project.study(experiment=SOURCES[kind][0])
    for version in ("1.0", "2.0"):
        (site / "lib-1.0.dist-info/METADATA").write_text(f"Name: lib\nVersion: {version}\n")
        code, output = project.cli("verify", ".", env={"PYTHONPATH": str(site)})
    assert (code, project.results()["runs"]["executed"]) == (0, 6)
    assert "lib went from 1.0 to 2.0" in output


def test_two_verifies_can_share_a_cache(project):
    project.write("train.py", FUNCTION)
    project.study(seeds=60)
    both = [project.start("verify", ".", "--out", out) for out in ("a", "b")]
    assert [process.communicate() and process.returncode for process in both] == [0, 0]
    first, second = (json.loads((project.root / out / "results.json").read_text()) for out in "ab")
    assert first["claims"] == second["claims"]
    assert executed(project) == 0


def test_prune_removes_only_unused_runs(project):
    project.write("train.py", FUNCTION)
    project.study()
    project.verify()
    for file in project.root.glob(".reprocheck/runs/*/*.json"):
        os.utime(file, (0, 0))
    project.study("y > -1")
    project.verify()
    assert "holds 6 runs" in project.cli("cache")[1]
    assert "Removed 3 runs" in project.cli("cache", "prune")[1]
    assert executed(project) == 0


def test_the_cache_refuses_a_folder_that_holds_other_files(project):
    project.write("train.py", FUNCTION)
    project.study()
    assert "holds other files" in project.refusal(cache=project.root)
    assert not (project.root / ".gitignore").exists()


def test_one_experiments_checkpoint_makes_its_reader_stale_in_the_same_verify(project):
    project.write(
        "train.py", "def run(seed, q):\n    open(f'{seed}.ckpt', 'w').write(str(q))\n    return {'y': 1}"
    )
    project.write("score.py", "def run(seed): return {'y': int(open(f'{seed}.ckpt').read())}")
    statuses = []
    for q in (9, 1):
        experiments = {
            "score": {"python": "score.py:run"},
            "train": {"python": "train.py:run", "params": {"q": q}},
        }
        project.study("always(score.y > 5)", "always(train.y > 0)", experiments=experiments)
        statuses.append(project.verify().claims[0].status)
    assert statuses == ["pass", "fail"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_cache_holds_no_secret(project, monkeypatch, kind):
    secrets = {
        "variable": "q7Zk2Lw9Xv4Bn8Rt5Ys1",
        "parameter": "h3Jd8Fg2Ka9Ls4Pq7Wx6",
        "file": "m5Nb1Vc8Xz3Qw6Er9Ty2",
    }
    monkeypatch.setenv("DB_PASS", secrets["variable"])
    project.write("conf/.env", f"SERVICE_TOKEN={secrets['file']}")
    shown = f"os.environ['DB_PASS'] + {secrets['parameter']!r} + open('conf/.env').read()[14:]"
    fail = f"assert seed < 3, 'x' * 1985 + {shown}"
    write_experiment(project, kind, f"print({shown}); os.path.isfile({shown}); {fail}")
    keys = {"params": {"x": 0, "api_key": secrets["parameter"]}}
    if kind == "python":
        project.edit("train.py", "seed, x", "seed, x, api_key")
    else:
        keys["command"] = COMMAND["command"] + " {api_key}"
    project.study("y > 0", experiment=KINDS[kind] | keys)
    assert project.verify(out="reports").exit_code == 3
    files = [file for folder in (".reprocheck", "reports") for file in project.root.glob(f"{folder}/**/*.*")]
    stored = "".join(file.read_text("utf-8") for file in files)
    assert "***" in stored
    assert [name for name, secret in secrets.items() if secret[:8] in stored] == []


@pytest.mark.parametrize(
    "statement",
    [
        "key = 'lr'; y += int(os.getenv(f'EXP_{key.upper()}', 0))",
        "y += int(os.getenv('EXP_LR', 0))  # " + "." * 2_000_000,
    ],
    ids=["built", "large file"],
)
def test_a_variable_counts_if_the_code_shows_how_its_name_starts(project, monkeypatch, statement):
    write_experiment(project, "python", statement, seeds=1)
    assert status_and_runs(project) == ("fail", 1)
    monkeypatch.setenv("EXP_LR", "9")
    assert status_and_runs(project) == ("pass", 1)
