"""pytest itself, started as users start it."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.project import FUNCTION

# Each run leaves a file of its own outside the project.
TRACED = """
import random, tempfile

def run(seed, x=0.0):
    tempfile.mkstemp(prefix=f"{x:g}_{seed}_", dir=%r)
    if x == 13:
        print("the last words")
        raise ValueError("unlucky")
    return {"y": x + random.Random(f"{seed} {x}").gauss(0, 0.01)}
"""


@pytest.fixture
def traces(project, tmp_path):
    folder = tmp_path / "traces"
    folder.mkdir()
    project.write("train.py", TRACED % str(folder))
    return lambda: sorted(tuple(file.name.split("_")[:2]) for file in folder.iterdir())


def run_pytest(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--junitxml=../junit.xml", *arguments],
        capture_output=True,
        encoding="utf-8",
    )
    return done.returncode, done.stdout + done.stderr


def endings():
    """Each test's ending and message."""
    cases = ElementTree.parse("../junit.xml").iter("testcase")
    return {
        case.get("name"): (case[0].tag, case[0].get("message")) if len(case) else ("passed", "")
        for case in cases
    }


@pytest.mark.parametrize("options", [["-W", "error"], ["-n", "2"]], ids=["alone", "xdist"])
def test_each_claim_ends_as_its_verdict_says(project, traces, options):
    project.write("other-tool.yaml", "steps: [{{ not yaml")
    project.study(
        {"id": "holds", "assert": "y(x=1) > y"},
        {"id": "fails", "assert": "y(x=1) < y"},
        {"id": "known", "assert": "y(x=1) < y", "expect": "fail"},
        {"id": "mended", "assert": "y(x=1) > y", "expect": "fail"},
        {"id": "broken", "assert": "y(x=13) > 0", "expect": ["fail", "inconclusive"]},
    )
    code, output = run_pytest("--reprocheck", *options)
    found = endings()
    assert (code, {name: ending for name, (ending, _) in found.items()}) == (
        1,
        {"holds": "passed", "fails": "failure", "known": "skipped", "mended": "failure", "broken": "error"},
    ), output
    assert "contrary to the claim" in found["known"][1]
    assert found["known"][1] in found["fails"][1].splitlines()[0]
    assert "the last words" in found["broken"][1]
    assert len(traces()) == len(set(traces())), "a run was done twice"
    assert not (project.root / "reports").exists()


def test_only_the_selected_claims_are_run(project, traces):
    project.study({"assert": "y(x=1) > 0", "tags": ["quick"]}, "y(x=2) > 0", file="a.yaml")
    project.study("y(x=3) > 0", {"assert": "y(x=4) > 0", "tags": ["quick"]}, file="b.yaml")
    code, output = run_pytest("--reprocheck", "--collect-only", "-q")
    assert (code, output.split()[:4], traces()) == (0, [f"{f}.yaml::c{n}" for f in "ab" for n in "01"], [])
    assert run_pytest("--reprocheck", "-k", "quick")[0] == 0
    assert {x for x, _ in traces()} == {"1", "4"}


def test_verdicts_reach_their_own_tests_in_any_order(project):
    project.write("train.py", FUNCTION)
    project.write("conftest.py", "def pytest_collection_modifyitems(items): items.reverse()")
    project.study("y(x=5) > y", "y(x=5) < y", {"assert": "y(x=5) < y", "expect": "fail"})
    run_pytest("--reprocheck", "--runxfail")
    assert [(name, ending) for name, (ending, _) in endings().items()] == [
        ("c2", "failure"),
        ("c1", "failure"),
        ("c0", "passed"),
    ]


def test_a_bad_study_is_a_collection_error_without_a_traceback(project):
    project.write("train.py", FUNCTION)
    project.study("y(z=1) > 0")
    code, output = run_pytest("--reprocheck")
    assert (code, "study.yaml" in output, "pytest_plugin" in output) == (2, True, False), output


def test_without_the_flag_nothing_is_collected_or_imported(project):
    project.study()
    project.write(
        "test_light.py",
        """
        import sys

        def test_light():
            assert {name for name in sys.modules if "checker" in name.split(".")[0]} == {
                "checker", "checker.pytest_plugin"
            }
            assert not {"numpy", "pydantic"} & sys.modules.keys()
        """,
    )
    code, output = run_pytest()
    assert (code, list(endings())) == (0, ["test_light"]), output


def test_last_failed_repeats_a_row_of_for_each(project):
    project.write(
        "t.csv", "m,seed,y\n" + "".join(f"{m},{s},{m + s / 100}\n" for m in (0, 9) for s in range(3))
    )
    project.study({"assert": "y > 5", "for_each": {"m": [0, 9]}}, experiment={"table": "t.csv"})
    run_pytest("--reprocheck")
    _, output = run_pytest("--reprocheck", "--lf", "--collect-only", "-q")
    assert [line for line in output.splitlines() if "::" in line] == ["study.yaml::c0[m=0]"]
