"""A paper's table as the other side of a claim."""

import pytest
from pytest import approx
from scipy import stats

from checker.study.load import load_study
from checker.study.seeds import SeedOptions

PAPER = """
| Data set | Base | Ours (large) |
| --- | --- | --- |
| iris | 90.0 ± 0.5 | **92.0 ± 0.5** |
| wine | 80.0 ± 0.5 | - |
"""
RERUN = """
import random

def run(seed, data_set, method):
    mean = {"iris Base": 90, "iris Ours (large)": 89, "wine Base": 80.2}[f"{data_set} {method}"]
    return {"acc": random.Random(f"{seed} {data_set} {method}").gauss(mean, 0.3)}
"""
EXPERIMENTS = {
    "paper": {"table": "paper.md", "runs": 5, "spread": "sd"},
    "rerun": {"python": "rerun.py:run", "params": {"data_set": "iris", "method": "Base"}},
}


def claims(project, *listed, paper=PAPER):
    project.write("paper.md", paper)
    project.write("rerun.py", RERUN)
    project.study(*listed, experiments=EXPERIMENTS, seeds=8)
    return project.verify().claims


def test_one_claim_checks_every_printed_cell(project):
    cells = {"data_set": "paper.rows", "method": "paper.columns"}
    found = claims(project, {"assert": "reproduces(rerun.acc, paper[method])", "for_each": cells})
    assert [(c.cell.row, c.cell.column, c.checks[0].right.estimate, c.status) for c in found] == [
        ("iris", "Base", 90, "pass"),
        ("iris", "Ours (large)", 92, "fail"),
        ("wine", "Base", 80, "pass"),
    ]
    assert found[0].checks[0].threshold == approx(2 * (0.5 + 0.05) + 0.05)


def test_a_long_table_gives_only_the_combinations_that_it_has(project):
    paper = """
        | data_set | method | acc |
        | - | - | - |
        | iris | Base | 0.900 ± 0.005 |
        | wine | Base | 0.800 ± 0.005 |
        | iris | Ours (large) | 0.890 ± 0.005 |
        """
    cells = {"data_set": "paper.rows", "method": "paper.rows"}
    found = claims(
        project, {"assert": "reproduces(rerun.acc, 100 * paper.acc)", "for_each": cells}, paper=paper
    )
    assert [claim.status for claim in found] == ["pass"] * 3


def test_a_summary_carries_its_own_uncertainty_into_a_comparison(project):
    given = {"data_set": "iris"}
    both, mixed = claims(
        project,
        {"assert": "paper['Ours (large)'] > paper.base", "given": given},
        {"assert": "rerun.acc > paper.base", "given": given},
    )
    half = stats.t.ppf(0.975, 8) * 0.5 * (2 / 5) ** 0.5
    assert (both.checks[0].low, both.checks[0].high) == approx((2 - half, 2 + half))
    check = mixed.checks[0]
    welch = stats.ttest_ind_from_stats(
        check.left.estimate - check.low, check.left.sd, 8, 90, 0.5, 5, equal_var=False
    )
    assert (welch.pvalue, check.right.printed) == (approx(0.05), "90.0 ± 0.5")


def test_a_summary_has_no_single_runs(project):
    texts = [
        "always(paper.base > 1)",
        "median(paper.base) > 1",
        "prob(paper.base > 1) > 0.5",
        "mean(abs(paper.base - 90)) < 9",
    ]
    found = claims(project, *({"assert": text, "given": {"data_set": "iris"}} for text in texts))
    assert {claim.status for claim in found} == {"error"}


def test_a_rate_keeps_its_uncertainty_beside_a_summary(project):
    project.write("paper.csv", "ok\n0.93 ± 0.02\n")
    project.write("runs.csv", "seed,ok\n" + "".join(f"{seed},1\n" for seed in range(10)))
    project.study(
        "runs.ok > paper.ok",
        experiments={"paper": EXPERIMENTS["paper"] | {"table": "paper.csv"}, "runs": {"table": "runs.csv"}},
    )
    assert project.claim().checks[0].low < 0.025**0.1 - 0.93


@pytest.mark.parametrize(
    ("name", "cell", "is_checked"),
    [
        ("Avg.", "85.3", False),
        ("Mean", "85.0 ± 0.3", False),
        ("Avg. rank", "1.5", False),
        ("Mean", "83.0 ± 0.3", True),
    ],
)
def test_averages_ranks_and_cells_without_a_figure_are_left_out(project, name, cell, is_checked):
    rows = f"| x | 90.0 ± 0.5 | 80.0 ± 0.5 | {cell} |\n| y | 70.0 ± 0.5 | OOM | - |\n| z | N/A | OOM | - |\n"
    project.write("paper.md", f"| data_set | a | b | {name} |\n|-|-|-|-|\n{rows}")
    project.write("rerun.py", RERUN)
    cells = {"data_set": "paper.rows", "method": "paper.columns"}
    project.study(
        {"assert": "reproduces(rerun.acc, paper[method])", "for_each": cells}, experiments=EXPERIMENTS
    )
    study = load_study(next(project.root.rglob("study.yaml")), SeedOptions(), required=True)
    found = {(claim.cell.row, claim.cell.column) for claim in study.claims}
    assert found - {("x", name)} == {("x", "a"), ("x", "b"), ("y", "a")}
    assert (("x", name) in found) == is_checked
