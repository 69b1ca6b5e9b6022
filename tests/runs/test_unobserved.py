"""Runs that cannot be observed, as on macOS."""

import subprocess

import pytest

from tests.project import COMMAND
from tests.runs.experiments import KINDS, executed, status_and_runs, write_experiment

KEPT = {"observe": False, "inputs": []}


@pytest.mark.parametrize("kind", KINDS)
def test_without_inputs_no_later_verify_reuses_them(project, capsys, kind):
    write_experiment(project, kind, "pass", observe=False)
    assert executed(project) == 3
    assert capsys.readouterr().out.count("The runs of e could not be observed") == 1
    assert executed(project) == 3


def test_a_kernel_that_refuses_leaves_runs_unobserved(project, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(
        "from checker.runs.process import seccomp\nseccomp.install = lambda: None"
    )
    write_experiment(project, "python", "y += 9")
    code, output = project.cli("verify", ".", env={"PYTHONPATH": str(tmp_path / "site")})
    assert (code, "could not be observed" in output) == (0, True)


@pytest.mark.parametrize("kind", KINDS)
def test_they_depend_on_their_code_inputs_and_variables(project, monkeypatch, capsys, kind):
    subprocess.run(["git", "init", "-q"], check=True)
    project.write(".gitignore", "data\n__pycache__")
    project.write("helper.py", "V = 1")
    project.write("data/a", "1")
    statement = "import helper; y += helper.V + int(open('data/a').read()) + int(os.getenv('EXTRA', 0))"
    write_experiment(project, kind, statement, seeds=1, observe=False, inputs="data/*")
    assert [status_and_runs(project), status_and_runs(project)] == [("fail", 1), ("fail", 0)]
    assert "could not be observed" not in capsys.readouterr().out
    for file in ("helper.py", "data/a"):
        subprocess.run(["python", "-m", "compileall", "-q", "."], check=True)
        project.edit(file, "1", "9")
        assert status_and_runs(project) == ("pass", 1)
        project.edit(file, "9", "1")
        assert status_and_runs(project) == ("fail", 0)
    monkeypatch.setenv("EXTRA", "9")
    assert status_and_runs(project) == ("pass", 1)


def test_a_command_depends_on_what_git_does_not_ignore_and_on_what_it_names(project):
    subprocess.run(["git", "init", "-q"], check=True)
    project.write(".gitignore", "data/\nscratch\n")
    project.write("data/a.txt", "1")
    project.write("config.yaml", "data: experiments/claims.csv\nassert_shapes: true\nlr: 1")
    project.write("prompt.md", "1")
    write_experiment(project, "command", "pass", seeds=1, command=COMMAND["command"] + " --data=data", **KEPT)
    assert executed(project) == 1
    project.write("scratch", "")
    project.write(".study.yaml.swp", "")
    assert executed(project) == 0
    for file in ("data/a.txt", "config.yaml", "prompt.md"):
        project.edit(file, "1", "2")
        assert executed(project) == 1


@pytest.mark.parametrize("keys", [KEPT, {}], ids=["unobserved", "observed"])
def test_verifys_own_log_is_no_input(project, keys):
    write_experiment(project, "command", "y += 9", seeds=2, **keys)
    for expected in ("2 executed", "0 executed"):
        subprocess.run("reprocheck verify . > verify.log 2>&1", shell=True, check=True)
        assert expected in (project.root / "verify.log").read_text()


def test_another_users_repository_keeps_its_commit_and_ignore_rules(project, monkeypatch):
    project.write(".gitignore", "scratch")
    write_experiment(project, "command", "pass", seeds=1, **KEPT)
    subprocess.run(
        "git init -q; git add -A; git -c user.name=a -c user.email=a@b commit -qm a", shell=True, check=True
    )
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    assert b"dubious ownership" in subprocess.run(["git", "status"], capture_output=True).stderr
    assert project.verify().provenance.commit == commit
    project.write("scratch", "")
    assert executed(project) == 0
