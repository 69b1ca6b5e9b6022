"""Which runs the loop asks for, and in what order."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.project import FUNCTION, Project, numbers


@settings(max_examples=4)
@given(st.integers(0, 999), st.sampled_from([3, 8]))
def test_a_verdict_does_not_depend_on_jobs_or_on_running_ahead(first_seed, jobs):
    with TemporaryDirectory() as folder:
        project = Project(Path(folder, "p"))
        project.write("train.py", FUNCTION)
        project.study("y(x=0.08) > y", "best(y, x=[0, 0.01, -1]) in [0]", seeds={})
        # Under --max-runs nothing runs ahead.
        alone = project.verify(jobs=1, max_runs=1000, first_seed=first_seed, quiet=True)
        ahead = project.verify(jobs=jobs, fresh=True, first_seed=first_seed, quiet=True)
        assert numbers(ahead) == numbers(alone)
        assert [[run.seed for run in arm.runs] for arm in ahead.arms] == [
            [run.seed for run in arm.runs] for arm in alone.arms
        ]


def test_free_slots_run_ahead_and_a_failure_that_no_look_needs_is_no_error(project, capsys):
    project.write(
        "train.py",
        """
        import os, pathlib, time

        def run(seed, x):
            if seed > 3:
                pathlib.Path(os.environ["MARKS"], "ahead").touch()
                raise ValueError("too late")
            while not os.path.exists(os.environ["MARKS"] + "/ahead"):
                time.sleep(0.01)
            time.sleep(0.3)
            return {"y": 5 + seed / 100}
        """,
    )
    marks = project.root.parent
    experiment = {
        "python": "train.py:run",
        "params": {"x": 0},
        "env": {"MARKS": str(marks)},
        "timeout": 60,
        "ignore": [f"{marks}/*"],
    }
    project.study("y > 0", experiment=experiment, seeds={"min": 3, "max": 6})
    found = project.verify(jobs=5)
    assert (found.claims[0].status, found.claims[0].seeds, found.runs.failed) == ("pass", 3, 0)
    assert "too late" not in capsys.readouterr().out


def test_headline_claims_run_first(project):
    project.write("train.py", FUNCTION)
    project.study("y(x=1) > 0", {"assert": "y(x=2) > 0", "tags": ["headline"]})
    assert [claim.status for claim in project.verify(max_runs=3).claims] == ["inconclusive", "pass"]


def test_a_claim_that_max_runs_cuts_short_has_not_ended_as_expected(project):
    project.write("train.py", FUNCTION)
    project.study({"assert": "y(x=1) > y", "expect": ["pass", "inconclusive"]})
    assert project.verify(max_runs=1).exit_code == 1


def test_max_seeds_overrides_a_claims_budget(project):
    project.write("train.py", FUNCTION)
    project.study("y(x=0.15) > y", seeds=2)
    assert project.claim().status == "inconclusive"
    claim = project.claim(max_seeds=60)
    assert (claim.status, claim.looks[-1], claim.command.endswith("--max-seeds 60")) == ("pass", 60, True)
    assert "could have missed a failure" in claim.caveat


def test_one_claim_is_chosen_by_its_exact_id_and_the_results_say_so(project):
    project.write("train.py", FUNCTION)
    project.study({"id": "acc", "assert": "y(x=1) > y"}, {"id": "acc-high", "assert": "y > 9"})
    found = project.verify(only="acc")
    assert ([claim.id for claim in found.claims], found.selection.options, found.selection.total) == (
        ["acc"],
        "--claim acc",
        2,
    )
    assert project.verify().selection is None
    assert "Did you mean 'acc'" in project.refusal(only="ac")


def test_errors_that_differ_only_in_numbers_are_told_once(project):
    project.write("train.py", "def run(seed, x):\n    raise ValueError(f'diverged at step {seed}')")
    project.study()
    assert project.claim().reason.count("diverged") == 1
