"""The manual and the examples do what they say."""

import re
import shutil
import subprocess
import sys

import pytest

from checker.base import limits
from checker.cli import main
from checker.study.schema import ClaimEntry, ExperimentEntry, StudyEntry
from tests.manual import follow
from tests.project import ROOT

DOCS = ROOT / "docs"


@pytest.mark.parametrize(
    "page",
    [p.stem for p in sorted(DOCS.glob("*.md")) if "```console" in p.read_text("utf-8")],
)
def test_a_page_can_be_followed(page):
    assert follow(DOCS / f"{page}.md")


@pytest.mark.parametrize("example", ["script", "bagging", "table", "folds", "items", "datasets"])
def test_an_example_verifies(project, example):
    shutil.copytree(ROOT / "examples" / example, project.root, dirs_exist_ok=True)
    assert {claim.status for claim in project.verify().claims} == {"pass"}


def test_the_references_leave_nothing_out():
    commands, stated = ((DOCS / f"{name}.md").read_text("utf-8") for name in ("commands", "limits"))
    studies = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    keys = [key for model in (StudyEntry, ExperimentEntry, ClaimEntry) for key in model.names()]
    options = [p.opts[0] for command in main.commands.values() for p in command.params if p.opts[0][0] == "-"]
    assert [key for key in keys if f"`{key}" not in studies] == []
    assert [name for name in [*main.commands, *options] if name not in commands] == []
    assert [
        name for name, value in vars(limits).items() if name.isupper() and f" {value:,} " not in stated
    ] == []


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md"), *ROOT.glob("examples/*/README.md")]:
        for target in re.findall(r"\]\((?!http)([^)#\s]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_table_of_dropout_claims_is_up_to_date():
    made = subprocess.run(
        [sys.executable, DOCS / "dropout.py"], capture_output=True, check=True, encoding="utf-8"
    )
    assert made.stdout == (DOCS / "dropout.md").read_text("utf-8")


def test_init_copies_the_dropout_studies_and_overwrites_nothing(project):
    assert project.cli("init", "--dropout")[0] == 0
    assert "gap-shrinks" in project.cli("check", "claims")[1]
    edited = project.write("claims/dropout-digits.yaml", "mine")
    assert (project.cli("init", "--dropout")[0], edited.read_text()) == (2, "mine")
