"""What a row is, and the refusal of tables that do not say."""

import io
import math

import numpy as np
import pandas as pd
import pytest

from tests.sources.tables import labels, refusal, table_of, values

RUNS = "3,0.93\n1,0.91\n2,0.92\n"


@pytest.mark.parametrize("name", ["Seed", "random_seed", "random_state", "params.seed", "run", "trial", ""])
def test_common_names_for_a_seed(project, name):
    table = table_of(project, f"{name},acc\n{RUNS}")
    assert (labels(table), values(table)) == ([1, 2, 3], [0.91, 0.92, 0.93])


def test_an_index_that_only_counts_rows_pairs_nothing_and_hides_nothing(project):
    assert labels(table_of(project, ",acc\n0,0.93\n1,0.92\n2,0.91\n")) is None
    assert "`step: epoch`" in refusal(values, table_of(project, ",epoch,acc\n0,1,0.5\n1,2,0.6\n"))
    assert "`step: epoch`" in refusal(values, table_of(project, ",epoch,acc\n5,1,0.5\n9,2,0.6\n"))


@pytest.mark.parametrize(
    "cells",
    [
        ["a", "b", "c", "d"],
        [True, True, False, False],
        [1, 2, 3, 5],
        [0.1, 0.1, 0.5, 0.5],
        ["x", "", "", "x"],
    ],
)
def test_a_column_that_could_tell_rows_apart_is_refused_with_each_reading(project, cells):
    text = "other,acc\n" + "".join(f"{cell},0.9{row}\n" for row, cell in enumerate(cells))
    message = refusal(values, table_of(project, text))
    assert all(part in message for part in ("'other'", "`fold: other`", "`example: other`", "`seed: row`"))
    declared = table_of(project, text, seed="row")
    assert (labels(declared), values(declared)) == (None, [0.9, 0.91, 0.92, 0.93])


def test_results_and_times_are_no_settings(project):
    text = "created,loss,acc\n2020-01-01 10:00,0.31,1\n2020-01-01 10:00,0.25,0\n2020-01-01 10:01,0.27,1\n"
    assert values(table_of(project, text)) == [1, 0, 1]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("noise", (0.001, 0.03, 0.5)),
        ("config.lr", (0.00342, 0.0171, 0.0958)),
        ("Weight decay", (0.15, 0.25, 0.35)),
    ],
)
def test_a_sweep_with_one_row_for_each_value_is_not_pooled(project, name, settings):
    rows = "".join(f"{value},0.{place}17\n" for place, value in enumerate(settings))
    assert f"differ in '{name}'" in refusal(values, table_of(project, f"{name},acc\n{rows}"))
    assert len(values(table_of(project, f"{name},acc\n{rows}", seed="row"))) == 3


def test_a_run_number_may_span_set_ups(project):
    text = "run,lr,acc\n1,0.1,0.5\n2,0.1,0.6\n3,0.2,0.7\n4,0.2,0.8\n"
    assert "differ in 'lr'" in refusal(values, table_of(project, text))
    assert values(table_of(project, text), lr=0.2) == [0.7, 0.8]
    assert len(values(table_of(project, text, seed="run"))) == 4


@pytest.mark.parametrize("label", ["Std. dev.", "SEM", "Mean:", "avg", "95% CI", "Total (n=2)", ""])
@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("run,acc\n1,0.91\n2,0.93\n", {}),
        ("seed,acc\na,0.91\nb,0.93\n", {}),
        ("name,acc\na,0.91\nb,0.93\n", {"seed": "row"}),
        ("k,acc\n1,0.91\n2,0.93\n", {"fold": "k"}),
    ],
)
def test_a_row_of_totals_is_no_run(project, text, keys, label):
    assert "row 4" in refusal(values, table_of(project, f"{text}{label},0.5\n", **keys))


def test_an_average_is_no_task(project):
    table = table_of(project, "task,acc\na,1.5\nb,2.5\nAverage,2\n")
    assert "has 'Average' among" in refusal(table.combinations, ["task"], {})


@pytest.mark.parametrize("cell", ["#N/A", "#REF!", "", "NaN"])
@pytest.mark.parametrize("name", ["seed", "loss"])
def test_a_row_whose_label_is_lost_does_not_drop_out(project, cell, name):
    table = table_of(project, f"{name},lr,acc\n1.5,0.1,0.95\n2.5,0.1,0.96\n3.5,{cell},0.1\n")
    assert "row 4 of t.csv, 'lr' holds" in refusal(values, table, lr=0.1)


def test_a_blank_label_may_mean_none(project):
    text = "method,p,seed,acc\ndrop,0.5,1,0.9\ndrop,0.5,2,0.8\nbase,,3,0.1\n"
    assert values(table_of(project, text), p=0.5) == [0.9, 0.8]
    assert values(table_of(project, text), p=None) == [0.1]


def test_folds_and_test_items_come_sorted_and_unique(project):
    frame = pd.MultiIndex.from_product([[2, 1], [1, 0], [0, 2, 1]], names=["seed", "rep", "k"]).to_frame(
        index=False
    )
    frame["acc"] = np.arange(12) / 20
    text = frame.to_csv()
    table = table_of(project, text, fold="k", repeat="rep")
    assert values(table) == frame.sort_values(["seed", "rep", "k"]).acc.tolist()
    assert labels(table, "fold") == [0, 1, 2] * 4
    assert "`repeat: rep`" in refusal(values, table_of(project, text, fold="k"))
    items = table_of(project, "q,doc,acc\ntotal,1,1\nb,1,0\n", example="q", cluster="doc")
    assert (labels(items, "example"), labels(items, "cluster"), labels(items)) == (
        ["b", "total"],
        [1, 1],
        None,
    )


@pytest.mark.parametrize("state", ["crashed", "FAILED", "killed", "running"])
def test_a_run_that_did_not_finish_is_an_error(project, state):
    project.write("t.csv", f"State,acc\nfinished,0.91\n{state},0.92\nfinished,0.93\n")
    project.study("acc > 0.5", "acc(state='finished') > 0.5", experiment={"table": "t.csv"})
    broken, finished = project.verify().claims
    assert (broken.status, finished.status) == ("error", "pass")
    assert f"row 3 of t.csv did not finish: its 'State' is '{state}'" in broken.reason


def test_wide_tables(project):
    text = "Title\ntask,lr,seed 2,seed 1,mean\na,0.1,0.82,0.80,0.81\nb,0.1,0.5,,0.5\n"
    assert "`wide: acc`" in refusal(values, table_of(project, text))
    table = table_of(project, text, wide="acc")
    assert (labels(table, task="a"), values(table, task="a")) == ([1, 2], [0.8, 0.82])
    assert math.isnan(values(table, task="b")[0])
    assert labels(table_of(project, text, wide="acc", fold="k"), "fold", task="a") == [1, 2]
    both = "m,acc_1,acc_2,loss_1,loss_2\na,0.1,0.2,3,4\n"
    assert values(table_of(project, both, wide="acc")) == [0.1, 0.2]
    assert "must name one set" in refusal(table_of, project, both, wide="score")


def test_a_list_without_a_seed_is_runs_or_a_curve(project):
    text = '{"results": [{"command": "fast", "acc": [13.0, 12.0, 9.0]}]}'
    assert "`wide: acc`" in refusal(values, table_of(project, text, "t.json"))
    assert values(table_of(project, text, "t.json", wide="acc")) == [13, 12, 9]
    assert values(table_of(project, text, "t.json", seed="row")) == [[13, 12, 9]]
    assert values(table_of(project, '[{"t": [1, 2], "acc": [5, 6]}]', "t.json", step="t")) == [[5, 6]]


def log(seed):
    """Shuffled points of runs that differ in length, with a metric that is logged on every third step."""
    rng = np.random.default_rng(seed)
    rows = [
        {"method": m, "seed": s, "step": t, "loss": rng.random(), "acc": rng.random() if t % 3 == 2 else None}
        for m in "ab"
        for s in range(rng.integers(1, 6))
        for t in range(rng.integers(3, 40))
    ]
    return pd.DataFrame(rows).sample(frac=1, random_state=seed)


@pytest.mark.parametrize("seed", range(10))
def test_curves_agree_with_pandas(project, seed):
    frame = log(seed)
    table = table_of(project, frame.to_csv(index=False), step="step", stops_early=True)
    for method, points in frame.sort_values("step").groupby("method"):
        for metric in ("loss", "acc"):
            curves = [run[metric].dropna().tolist() for _, run in points.groupby("seed")]
            assert values(table, metric, method=method) == curves
            assert values(table, metric, method=method, step=2) == [
                [c[2 if metric == "loss" else 0]] for c in curves
            ]
        assert labels(table, method=method) == sorted(set(points.seed))
    assert "mix several values of 'method'" in refusal(values, table)


def test_set_ups_that_differ_in_a_number_are_not_one_curve(project):
    table = table_of(project, "lr,seed,t,acc\n0.1,1,0,0.5\n0.2,1,0,0.6\n", step="t")
    assert "They differ in lr, acc" in refusal(values, table)


@pytest.mark.parametrize("end", ["nan", "inf", ""])
def test_a_run_that_diverged_is_an_error(project, end):
    project.write("t.csv", f"seed,epoch,loss\n1,0,0.5\n1,1,0.1\n1,2,0.1\n2,0,0.5\n2,1,0.1\n2,2,{end}\n")
    project.study("loss < 0.2", experiment={"table": "t.csv", "step": "epoch"})
    claim = project.claim()
    assert claim.status == "error"
    assert "'loss' in row 7 of t.csv" in claim.reason


def test_a_value_that_comes_at_uneven_steps_may_end_early(project):
    text = "t,best\n0,0.1\n1,0.2\n2,\n3,0.4\n" + "".join(f"{t},\n" for t in range(4, 20))
    assert values(table_of(project, text, step="t"), "best") == [[0.1, 0.2, 0.4]]


def test_a_sparse_log(project):
    text = "epoch,step,loss,acc,test\n0,9,,0.5,\n0,9,1.0,,\n1,19,,0.6,\n1,19,0.5,,\n2,20,,,0.7\n"
    assert "`step: epoch`" in refusal(values, table_of(project, text), epoch=1)
    for step in ("epoch", "step", "row"):
        table = table_of(project, text, step=step)
        assert (values(table), values(table, "loss"), values(table, epoch=0)) == (
            [[0.5, 0.6]],
            [[1, 0.5]],
            [[0.5]],
        )


def test_epochs_are_judged_by_each_run_s_last(project):
    project.write("t.csv", log(1).to_csv(index=False))
    project.study("loss(method='a') > 0", experiment={"table": "t.csv", "step": "step", "stops_early": True})
    frame = pd.read_csv(io.StringIO(log(1).to_csv())).query("method == 'a'")
    last = frame.sort_values("step").groupby("seed").loss.last()
    assert [run.outputs["loss"] for run in project.verify().arms[0].runs] == pytest.approx(last.tolist())
