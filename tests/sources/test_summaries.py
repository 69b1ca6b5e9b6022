import numpy as np
import pytest
from pytest import approx
from scipy import stats

from tests.sources.tables import refusal, table_of


def printed(project, cell, **keys):
    table = table_of(project, f"| method | acc |\n|---|---|\n| a | {cell} |\n", "t.md", **keys)
    return table.printed("acc", table.select({}, ["acc"]))


@pytest.mark.parametrize(
    "cell",
    [
        "92.3 ± 0.40",
        "92.3±.40",
        "92.3 +/- 0.40",
        "92.3(0.40)",
        "92.3 (±0.40)",
        "92,3 ± 0,40",
        "92.3% ± 0.40%",
        "**92.3** ± 0.40",
        "**92.3 ± 0.40**†",
        "92.3¹ ± 0.40",
        "92.3 ± 0.40²",
        "92.3<sup>a</sup> ± 0.40 [12]",
        "<u>92.3</u><sub>±0.40</sub>",
        r"$92.3_{\pm 0.40}$",
        r"$92.3_{0.40}$",
        r"$92.3^{\pm0.40}$",
        r"$\mathbf{92.3}^{*} \pm 0.40$",
        r"\textbf{92.3}\,{\scriptsize$\pm$0.40}$^\dagger$",
        r"\textcolor{red}{92.3\%} (0.40)",
    ],
)
def test_the_ways_that_papers_print_a_summary(project, cell):
    found = printed(project, cell, spread="sd", runs=4)
    assert (found.mean, found.sd, found.error, found.runs) == (92.3, 0.4, 0.2, 4)
    assert (found.mean_rounding, found.sd_rounding) == approx((0.05, 0.005))


@pytest.mark.parametrize("cell", ["", "-", "–", "—", "--", "n/a", "$-$", "OOM", r"\textit{N/A}"])
def test_a_dash_is_nothing(project, cell):
    assert printed(project, cell, spread="sd") is None


@pytest.mark.parametrize(
    "cell", ["92.3 (+1.2)", "1.234(5)", "92.3/88.1", "~92", ">90", "10^{3}", "92.3 ± ", "#REF!"]
)
def test_a_cell_that_is_no_summary_is_not_guessed_at(project, cell):
    assert "neither a number nor a summary" in refusal(printed, project, cell, spread="sd")


def test_a_spread_must_be_stated(project):
    assert "`spread: sd`" in refusal(printed, project, "92.3 ± 0.4")
    assert "`spread: sd`" in refusal(printed, project, "92.3 ± 0.4", runs=5)
    plain = printed(project, "−1.50e2")
    assert (plain.mean, plain.sd, plain.mean_rounding) == (-150, None, 0.5)


def test_each_kind_of_spread_gives_back_the_runs_own(project):
    runs = np.random.default_rng(0).normal(90, 2, 5)
    half = stats.ttest_1samp(runs, 0).confidence_interval().high - runs.mean()
    for spread, size in (("sd", runs.std(ddof=1)), ("se", stats.sem(runs)), ("ci95", half)):
        found = printed(project, f"90 ± {size:.8f}", spread=spread, runs=5)
        assert (found.sd, found.error) == approx((runs.std(ddof=1), stats.sem(runs)))
        assert found.sd_rounding == approx(0.5e-8 * found.sd / size)
    assert printed(project, "90 ± 1.96", spread="ci95").error == approx(1, rel=1e-4)


def test_columns_of_errors_and_of_runs(project):
    text = "model,n,acc,acc_stderr,f1\nb,4,0.61,0.02,-\na,9,0.55,0.01,0.3\n"
    table = table_of(project, text, errors={"acc": "acc_stderr"}, runs="n")
    found = table.printed("acc", table.select({"model": "a"}))
    assert (table.is_summary, found.error, found.sd, found.runs) == (True, 0.01, approx(0.03), 9)
    assert (table.result_columns(), table.labels("model")) == (["acc", "f1"], ["b", "a"])
    assert "Select one row" in refusal(table.printed, "acc", table.select({}))
    unclear = table_of(project, text.replace("stderr", "std"), errors={"acc": "acc_std"})
    assert "`spread: sd`" in refusal(unclear.printed, "acc", unclear.select({"model": "a"}))


def test_a_link_reads_as_its_text(project):
    text = "| m | acc |\n|-|-|\n| [**Net (2017)**](https://a.example/x_(y) ) | 92 [123](#ref) |\n"
    table = table_of(project, text, "t.md")
    assert table.printed("acc", table.select({"m": "Net (2017)"})).mean == 92


def test_lm_eval_s_table_names_a_task_once(project):
    text = (
        "|Tasks|Metric|Value| |Stderr|\n|-|-|\n|a|acc|20|±|1|\n| |f1|9|±|2|\n|b|acc|60|±|1|\n| |f1|7|±|3|\n"
    )
    table = table_of(project, text, "t.md", errors={"Value": "Stderr"})
    assert table.printed("Value", table.select({"Tasks": "b", "Metric": "f1"})).error == 3
