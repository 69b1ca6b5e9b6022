"""The project's own workflow, and the recipes of docs/ci.md."""

import os
import re
import shutil
import subprocess

import pytest
from ruamel.yaml import YAML

from tests.project import PYTHON, ROOT, Project

RECIPES = re.findall(r"^```yaml\n(.*?)^```$", (ROOT / "docs/ci.md").read_text("utf-8"), re.M | re.S)
GITHUB, GITLAB, FETCH_MAIN = RECIPES
WORKFLOWS = {"recipe": GITHUB, "own": (ROOT / ".github/workflows/ci.yml").read_text("utf-8")}
# The first major version of each action that runs on Node 24. GitHub has retired Node 20.
FIRST_ON_NODE_24 = {"checkout": 5, "cache": 5, "setup-node": 5, "setup-python": 6, "upload-artifact": 6}


def git(*arguments):
    author = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    return subprocess.run(["git", *author, *arguments], check=True, capture_output=True, text=True).stdout


def steps_of(workflow):
    (job,) = YAML(typ="safe").load(workflow)["jobs"].values()
    return job["steps"]


def run_in_a_new_project(project, commands, **env):
    """Nothing is installed, since reprocheck is there already."""
    project.cli("init")
    for command in commands:
        if not command.startswith("pip install"):
            subprocess.run(["bash", "-ec", command], env=os.environ | env, check=True, capture_output=True)


@pytest.mark.parametrize("name", WORKFLOWS)
def test_a_workflow_passes_actionlint(name):
    if not shutil.which("actionlint"):
        pytest.skip("this needs actionlint on PATH")
    done = subprocess.run(["actionlint", "-"], input=WORKFLOWS[name], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("name", WORKFLOWS)
def test_a_workflow_uses_current_actions_and_installs_torch_for_the_cpu_first(name):
    used = re.findall(r"uses: actions/([\w-]+)\S*@v(\d+)", WORKFLOWS[name])
    assert len(used) == WORKFLOWS[name].count("uses:")
    assert [action for action, major in used if int(major) < FIRST_ON_NODE_24[action]] == []
    installs = [
        step["run"] for step in steps_of(WORKFLOWS[name]) if re.search(r"pip |\.ci/run", step.get("run", ""))
    ]
    assert "download.pytorch.org/whl/cpu" in installs[0]


def test_the_github_recipe_makes_what_it_keeps(project, tmp_path):
    steps, summary = steps_of(GITHUB), tmp_path / "summary"
    commands = [step["run"] for step in steps if "run" in step]
    run_in_a_new_project(project, commands, GITHUB_STEP_SUMMARY=str(summary))
    kept = {step["with"]["path"] for step in steps if "path" in step.get("with", {})}
    assert [any((project.root / path).iterdir()) for path in kept] == [True, True]
    assert "more-data-helps" in summary.read_text("utf-8")


def test_the_gitlab_recipe_makes_what_it_keeps(project):
    (job,) = YAML(typ="safe").load(GITLAB).values()
    run_in_a_new_project(project, job["script"])
    kept = [*job["cache"]["paths"], *job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]]
    assert [(project.root / path).exists() for path in kept] == [True, True, True]


def test_the_pull_request_recipe_fetches_main_into_a_shallow_clone(project, tmp_path):
    git("init", "-b", "main")
    project.study("always(e.y > main.y)", experiments={"e": PYTHON, "main": PYTHON | {"ref": "main"}})
    for branch, value in (("main", 1), ("feature", 2)):
        git("checkout", "-B", branch)
        project.write("train.py", f"def run(seed, x): return {{'y': seed + {value}}}")
        git("add", ".")
        git("commit", "-m", branch)
    clone = Project(tmp_path / "clone")
    git("clone", "--depth", "1", project.root.as_uri(), clone.root)
    assert "no revision 'main'" in clone.refusal()
    (step,) = YAML(typ="safe").load(FETCH_MAIN)
    subprocess.run(["bash", "-ec", step["run"]], cwd=clone.root, check=True, capture_output=True)
    assert clone.claim().status == "pass"


def test_the_repository_that_ci_installs_from_is_never_shallow(project, tmp_path):
    git("init")
    project.write(".gitignore", "kept.txt")
    for version in "12":
        project.write("kept.txt", version)
        git("add", "--all", "--force")
        git("commit", "-m", version)
    shallow, snapshot = tmp_path / "shallow", tmp_path / "snapshot"
    git("clone", "--depth", "1", project.root.as_uri(), shallow)
    subprocess.run(["bash", ROOT / ".ci/snapshot", shallow, snapshot], check=True)
    answers = [git("-C", folder, "rev-parse", "--is-shallow-repository") for folder in (shallow, snapshot)]
    assert answers == ["true\n", "false\n"]
    assert git("-C", snapshot, "rev-parse", "HEAD^{tree}") == git("rev-parse", "HEAD^{tree}")
