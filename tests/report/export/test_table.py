import csv
import subprocess

import numpy as np
import pytest
from markdown_it import MarkdownIt
from scipy import stats

from checker.base.errors import UserError
from checker.report.export import latex
from checker.report.export.bold import not_worse
from checker.report.export.summaries import Summary
from checker.report.export.table import export
from checker.results import Run
from tests.report.factory import NASTY, arm, claim, gap, other_units, paper_table, results
from tests.report.programs import program

NOISE = [-0.01, 0, 0.01, -0.005, 0.005]


def measured(means, **changes):
    """Results with an arm for each (dataset, method), whose acc has that mean and whose loss is 1 - acc."""
    arms = []
    for (dataset, method), mean in means.items():
        runs = [Run(seed=n, outputs={"acc": mean + e, "loss": 1 - mean - e}) for n, e in enumerate(NOISE)]
        arms.append(arm(method, 0, runs, params={"dataset": dataset, "method": method, "lr": 0.1}))
    return results(claim("a", gap(), arms=list(range(len(arms))), **changes), arms=arms)


ONE_SET = measured({("x", "ours"): 0.9, ("x", "close"): 0.895, ("x", "far"): 0.8})


def cells(found, **options):
    return {(r["row"], r["column"]): r for r in csv.DictReader(export(found, "csv", **options).splitlines())}


def bold(found, **options):
    return {place for place, row in cells(found, **options).items() if row["bold"] == "True"}


def test_arms_as_markdown():
    assert export(ONE_SET, "markdown", metrics=["acc"], decimals=3).splitlines() == [
        "| method | acc |",
        "| --- | ---: |",
        "| ours | **0.900 ± 0.008** |",
        "| close | **0.895 ± 0.008** |",
        "| far | 0.800 ± 0.008 |",
        "",
        "Mean ± standard deviation over 5 seeds. Bold: the highest of each column, and those not shown to be "
        "worse (one-sided Welch t-test at 5%, Bonferroni-corrected).",
    ]


def test_lower_can_be_better_for_all_metrics_or_for_each():
    assert bold(ONE_SET, metrics=["acc"], best=["lowest"]) == {("far", "acc")}
    both = bold(ONE_SET, metrics=["acc", "loss"], best=["highest", "lowest"])
    assert both == {(row, column) for row in ("ours", "close") for column in ("acc", "loss")}


def test_a_parameter_can_give_the_columns_and_rows_are_then_compared_within_themselves():
    found = measured({("x", "a"): 0.9, ("x", "b"): 0.8, ("y", "a"): 0.5, ("y", "b"): 0.6})
    assert bold(found, metrics=["acc"], columns="method") == {("x", "a"), ("y", "b")}
    assert bold(found, metrics=["acc"], columns="method", within="column") == {("x", "a"), ("x", "b")}


def test_a_grid_is_exported_with_what_was_measured():
    found = cells(other_units(), claims=["table-2"])
    assert len(found) == 12
    assert (float(found["CIFAR-10", "Adam"]["mean"]), found["CIFAR-10", "Adam"]["sd"]) == (94, "0.4")
    assert bold(other_units()) == {("CIFAR-10", "Adam"), ("SVHN", "Ours"), ("STL", "Ours")}


def test_bold_follows_the_methods_and_is_not_guessed():
    def grid(rows, columns):
        names = {"row_name": rows, "column_name": columns}
        return results(
            *(c.model_copy(update={"cell": c.cell.model_copy(update=names)}) for c in paper_table())
        )

    assert {row for row, _ in bold(grid("Method", "dataset"))} == {"CIFAR-10"}
    assert bold(grid("size", "task")) == bold(grid("a", "b"), within="column")
    with pytest.raises(UserError, match="--within"):
        bold(grid("a", "b"))


def test_folds_are_never_tested_as_if_they_were_seeds():
    folds = results(*(cell.model_copy(update={"unit": "fold"}) for cell in paper_table()))
    assert bold(folds) == set()
    with pytest.raises(UserError, match="over folds"):
        export(measured({("x", "a"): 0.9}, unit="fold"), metrics=["acc"])


def test_a_broken_run_is_not_dropped_from_a_mean():
    arms = [arm("x", 5, [Run(seed=6, outputs={"acc": None})], params={"p": 1}), arm("y", params={"p": 2})]
    assert "| 1 | – |" in export(results(claim("a", gap()), arms=arms), "markdown", metrics=["acc"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Name an output to tabulate with --metric"),
        ({"metrics": ["ac"]}, "Did you mean 'acc'"),
        ({"metrics": ["acc"], "claims": ["b"]}, "No claim 'b'"),
        ({"metrics": ["acc"], "columns": "methd"}, "Did you mean 'method'"),
        ({"metrics": ["acc"], "best": ["lowest", "highest"]}, "Give --best once"),
        ({"metrics": ["acc", "loss"], "within": "row"}, "different metrics"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(UserError, match=message):
        export(ONE_SET, **options)


def test_an_excerpt_of_a_large_table_is_refused():
    with pytest.raises(UserError, match="only 10 of the 5,000 rows"):
        export(results(claim("a", gap(), arms=[0]), arms=[arm("x", total=5000)]), metrics=["acc"])


def test_bold_agrees_with_scipy_on_the_runs_and_seldom_misses_an_equal_arm():
    noise, lost = np.random.default_rng(1), 0
    for _ in range(300):
        samples = [noise.normal(0, sd, runs) for sd, runs in ((1, 5), (2, 8), (0.5, 5), (1, 20))]
        rivals = {(n, ""): Summary(x.mean(), x.std(ddof=1), len(x)) for n, x in enumerate(samples)}
        best = max(samples, key=np.mean)
        p = [stats.ttest_ind(x, best, equal_var=False, alternative="less").pvalue for x in samples]
        found = not_worse(rivals, lower_is_better=False)
        assert found == {(n, "") for n in range(4) if p[n] >= 0.05 / 3}
        lost += (0, "") not in found
    assert 0 < lost <= 0.05 * 300


def test_labels_stay_text_in_markdown_and_csv():
    found = measured({("x", "=a|b *c*"): 0.9, ("x", "d"): 0.8})
    tokens = MarkdownIt("js-default").parse(export(found, "markdown", metrics=["acc"]))
    assert [token for token in tokens if token.type == "inline"][2].children[0].content == "=a|b *c*"
    assert ("'=a|b *c*", "acc") in cells(found, metrics=["acc"])


def compiled(body, folder):
    """The text of the PDF that pdflatex makes."""
    document = (
        f"\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}\n{body}\n\\end{{document}}"
    )
    (folder / "paper.tex").write_text(document, "utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return subprocess.check_output([program("pdftotext"), "paper.pdf", "-"], cwd=folder, encoding="utf-8")


def test_the_latex_compiles_whatever_the_labels(tmp_path):
    labels = [
        "[1] first",
        "*second",
        "[3pt]",
        "50% & #1",
        "top_k {x} $y$ ~^",
        r"\input{x}",
        "λ=0.1",
        NASTY[-24:],
    ]
    found = measured({(row, column): -0.5 for row in labels for column in ("R&D_1", "100%")})
    text = compiled(export(found, metrics=["acc"], columns="method"), tmp_path)
    for kept in (
        "[1] first",
        "*second",
        "[3pt]",
        "50% & #1",
        r"\input{x}",
        "λ=0.1",
        "100%",
        "−0.5000 ± 0.0079",
    ):
        assert kept in text


def test_every_letter_compiles(tmp_path):
    letters = " ".join(map(chr, [*range(0x500), *range(0x2010, 0x2270), 0x4E22, 0x1F600]))
    assert "U+4E22" in compiled(latex.escape(letters), tmp_path)
