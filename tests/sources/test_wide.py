import pandas as pd
import pytest

from tests.sources.tables import refusal, table_of, values

METRICS = ["test_accuracy", "test_f1", "test_f1_macro", "train_f1", "test_r2", "test_top1", "test_top5"]


def search(metrics):
    """Columns as in scikit-learn's cv_results_. A cell is its metric's place, plus a tenth of its fold."""
    columns = {"param_C": [1]}
    for place, metric in enumerate(metrics):
        columns |= {f"split{fold}_{metric}": [place + fold / 10] for fold in range(3)}
        columns[f"mean_{metric}"] = [place + 0.1]
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize(("place", "metric"), [*enumerate(METRICS), (4, "r2")])
def test_the_named_set_of_columns_is_read(project, place, metric):
    table = table_of(project, search(METRICS), wide=metric, fold="k")
    assert values(table, metric) == [place, place + 0.1, place + 0.2]


@pytest.mark.parametrize(("metrics", "name"), [(METRICS, "nonsense"), (METRICS, "f1"), (["test_r2"], "f1")])
def test_a_name_that_fits_no_one_set_is_refused(project, metrics, name):
    message = refusal(table_of, project, search(metrics), wide=name, fold="k")
    assert "test_r2 (as in 'split0_test_r2')" in message


@pytest.mark.parametrize(
    ("name", "key"),
    [("split{}_test_acc", "fold"), ("Fold {}", "fold"), ("acc_fold_{}", "fold"), ("epoch{}", "step")],
)
def test_folds_and_steps_are_not_taken_for_seeds(project, name, key):
    text = f"m,{name.format(1)},{name.format(2)}\na,0.1,0.2\n"
    assert f"`{key}: k`" in refusal(table_of, project, text, wide="acc")
    assert table_of(project, text, wide="acc", **{key: "k"}).unit(key).keys == [1, 2]
    assert values(table_of(project, text, wide="acc", seed="k")) == [0.1, 0.2]


def test_a_column_that_is_only_repeated_is_no_metric(project):
    table = table_of(project, search(["test_f1"]), wide="test_f1", fold="k")
    assert "counted several times" in refusal(values, table, "mean_test_f1")
