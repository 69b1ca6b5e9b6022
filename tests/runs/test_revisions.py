"""`ref`: a branch against main."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.project import Project

MODEL = """
import json, random, sys
QUALITY = 0.9
def run(seed): return {"acc": QUALITY * float(open("data/scale").read()) + random.Random(seed).gauss(0, 0.01)}
if __name__ == "__main__": print(json.dumps(run(int(sys.argv[1]))))
"""
PYPROJECT = """
[project]
name = "model"
version = "1"
[build-system]
requires = ["setuptools"]
build-backend = "setuptools.build_meta"
"""
TARGETS = {"python": "model.train:run", "command": ".venv/bin/python -m model.train {seed}"}


def git(project, *arguments):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
    subprocess.run(["git", *identity, *arguments], cwd=project.root, check=True, capture_output=True)


def commit(project):
    git(project, "add", "-A")
    git(project, "commit", "-m", "A change")


def compare(project, kind, target=None):
    experiment = {kind: target or TARGETS[kind]}
    claim = {"assert": "always(branch.acc > main.acc - 0.02)"}
    project.study(claim, experiments={"branch": experiment, "main": experiment | {"ref": "main"}})


@pytest.fixture
def branch(project):
    project.write("src/model/__init__.py", "")
    project.write("src/model/train.py", MODEL)
    project.write("pyproject.toml", PYPROJECT)
    project.write(".gitignore", "data/\n.venv\n*.egg-info\n__pycache__\nreports")
    project.write("data/scale", "1")
    git(project, "init", "-b", "main")
    commit(project)
    git(project, "switch", "-c", "feature")
    return project


@pytest.fixture
def installed(branch):
    """An environment in which the project is installed in editable mode, and which also sees ours."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    (site,) = branch.root.glob(".venv/lib/*/site-packages")
    ours = next(entry for entry in sys.path if entry.endswith("site-packages"))
    (site / "ours.pth").write_text(f"import site; site.addsitedir({ours!r})")
    install = ["install", "--no-build-isolation", "--no-deps", "--no-index", "-qe", "."]
    subprocess.run([".venv/bin/python", "-m", "pip", *install], check=True)
    return branch


def verify(project):
    command = [".venv/bin/python", "-c", "from checker.cli import main; main()", "verify", "study.yaml"]
    code = subprocess.run(command).returncode
    return code, project.results()["runs"]["executed"]


def test_a_regression_fails_in_an_editable_install_and_only_the_branch_reruns(installed):
    for kind in TARGETS:
        compare(installed, kind)
        assert verify(installed) == (0, 6)
        installed.edit("src/model/train.py", "0.9", "0.8")
        assert verify(installed) == (1, 3)
        installed.edit("src/model/train.py", "0.8", "0.9")


def test_runs_are_reused_while_the_files_that_they_read_are_the_same(branch):
    compare(branch, "python", "src/model/train.py:run")
    assert branch.verify().runs.executed == 6
    git(branch, "switch", "main")
    branch.write("README", "")
    commit(branch)
    assert branch.verify().runs.executed == 0
    branch.write("data/scale", "2")
    assert branch.verify().runs.executed == 6


def test_a_run_that_reads_the_working_tree_is_an_error(branch):
    compare(branch, "command", f"python {branch.root}/src/model/train.py {{seed}}")
    claim = branch.claim()
    assert (claim.status, "src/model/train.py from the working tree" in claim.reason) == ("error", True)


def test_a_shallow_clone_is_told_what_to_fetch(branch, tmp_path):
    compare(branch, "python", "src/model/train.py:run")
    commit(branch)
    clone = Project(tmp_path / "clone")
    git(clone, "clone", "--depth=1", f"file://{branch.root}", ".")
    clone.write("data/scale", "1")
    os.chdir(clone.root)
    fetch = clone.refusal().partition("run: git ")[2]
    assert fetch == "fetch --depth=1 origin main:refs/remotes/origin/main"
    git(clone, *fetch.split())
    assert clone.claim().status == "pass"


def test_ignore_covers_what_is_behind_a_link_and_in_the_working_tree(branch):
    reading = "open('logs/a'); subprocess.run(['git', 'rev-parse', 'HEAD'])"
    branch.write("train.py", f"import subprocess\ndef run(seed):\n    {reading}\n    return {{'acc': 1}}")
    branch.write(".gitignore", "logs\n__pycache__")
    branch.write("../scratch/a", "1")
    (branch.root / "logs").symlink_to(branch.root.parent / "scratch")
    experiment = {"python": "train.py:run", "ignore": ["logs", ".git"]}
    branch.study(
        "always(a.acc == b.acc)", experiments={"a": experiment, "b": experiment | {"ref": "HEAD"}}, seeds=1
    )
    commit(branch)
    assert branch.verify().runs.executed == 2
    branch.write("../scratch/a", "2")
    branch.write("README", "")
    commit(branch)
    assert branch.verify().runs.executed == 0


CACHING = """
import os
QUALITY = 0.9
def run(seed):
    if not os.path.exists("data/features"):
        with open("data/features", "w") as features:
            features.write(str(QUALITY))
    return {"acc": float(open("data/features").read())}
"""


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("claim", ["branch.acc > main.acc - 0.02", "main.acc - 0.02 < branch.acc"])
def test_features_that_one_revision_cached_do_not_hide_a_regression(branch, claim, jobs):
    branch.write("train.py", CACHING)
    commit(branch)
    branch.edit("train.py", "0.9", "0.5")
    experiment = {"python": "train.py:run"}
    branch.study(f"always({claim})", experiments={"branch": experiment, "main": experiment | {"ref": "HEAD"}})
    for _ in range(2):
        found = branch.claim(jobs=jobs)
        assert found.status == "error"
        assert "data/features, which a run of another revision wrote" in found.reason


def test_revisions_may_share_what_is_ignored_made_beforehand_or_overwritten(branch):
    branch.write("train.py", CACHING)
    commit(branch)

    def status(**keys):
        experiment = {"python": "train.py:run", **keys}
        both = {"branch": experiment, "main": experiment | {"ref": "HEAD"}}
        branch.study("always(branch.acc == main.acc)", experiments=both)
        return branch.claim().status

    assert status() == "error"
    assert status(ignore=["data/features"]) == "pass"
    branch.write("data/features", "0.7")
    assert status() == "pass"
    branch.edit("train.py", 'not os.path.exists("data/features")', "True")
    commit(branch)
    assert status() == "pass"


def test_both_revisions_may_ask_git_for_the_status(branch):
    asking = "os.utime('train.py'); subprocess.run(['git', 'status'])"
    branch.write("train.py", f"import os, subprocess\ndef run(seed):\n    {asking}\n    return {{'acc': 1}}")
    commit(branch)
    experiment = {"python": "train.py:run", "parallel": False}
    branch.study("always(a.acc == b.acc)", experiments={"a": experiment, "b": experiment | {"ref": "HEAD"}})
    claim = branch.claim()
    assert claim.status == "pass", claim.reason


def against_head(project, source):
    project.write("train.py", source)
    commit(project)
    experiment = {"python": "train.py:run"}
    both = {"branch": experiment, "main": experiment | {"ref": "HEAD"}}
    project.study("always(branch.acc > main.acc - 0.02)", experiments=both)


def test_features_behind_a_link_to_another_disk_do_not_hide_a_regression(branch, tmp_path):
    (branch.root / "data").rename(tmp_path / "disk")
    (branch.root / "data").symlink_to(tmp_path / "disk")
    branch.write(".gitignore", "data\n__pycache__")
    against_head(branch, CACHING)
    branch.edit("train.py", "0.9", "0.5")
    assert "which a run of another revision wrote" in branch.claim().reason


DATABASE = """
import sqlite3
def run(seed):
    with sqlite3.connect("data/features.db") as database:
        {}
        return {{"acc": database.execute("select quality from features").fetchone()[0]}}
"""


@pytest.mark.parametrize("insert", ["insert into features", "insert or ignore into features"])
def test_a_database_that_both_revisions_fill_stays_an_error(branch, insert):
    unique = "unique" if "ignore" in insert else ""
    script = f"create table if not exists features (key {unique}, quality); {insert} values (1, 0.9)"
    against_head(branch, DATABASE.format(f"database.executescript({script!r})"))
    branch.edit("train.py", "0.9", "0.5")
    assert [branch.claim(jobs=1).status for _ in range(3)] == ["error"] * 3


def test_opening_the_users_data_for_writing_does_not_make_it_a_revisions(branch):
    with closing(sqlite3.connect("data/features.db")) as database:
        database.executescript("create table features (quality); insert into features values (0.9)")
    against_head(branch, DATABASE.format("pass"))
    assert [branch.claim(fresh=True).status for _ in range(2)] == ["pass"] * 2


@pytest.mark.parametrize(
    "mark",
    [
        "os.utime('data/features')",
        "os.chmod('data/features', 0o664)",
        "os.link('data/features', 'data/link'); os.remove('data/link')",
    ],
)
def test_marking_cached_features_does_not_make_them_the_users(branch, mark):
    against_head(branch, CACHING.replace("    return", f"    {mark}\n    return"))
    branch.edit("train.py", "0.9", "0.5")
    assert [branch.claim(jobs=1).status for _ in range(3)] == ["error"] * 3
    branch.write("data/features", "0.7")
    assert branch.claim(jobs=1).status == "pass"


def test_both_revisions_may_read_a_database_with_a_write_ahead_log(branch):
    with closing(sqlite3.connect("data/features.db")) as database:
        database.executescript(
            "pragma journal_mode=wal; create table features (quality); insert into features values (0.9)"
        )
    against_head(branch, DATABASE.format("global kept; kept = database"))
    assert branch.claim(jobs=1).status == "pass"


@pytest.mark.parametrize("step", ["open('data/lock', 'a+')", "Path('data/scale').write_text(scale)"])
def test_both_revisions_may_take_a_lock_or_save_the_users_data_unchanged(branch, step):
    source = f"""
        from pathlib import Path
        def run(seed):
            scale = Path('data/scale').read_text()
            {step}
            return {{'acc': float(scale)}}
        """
    against_head(branch, source)
    assert branch.claim(jobs=1).status == "pass"
