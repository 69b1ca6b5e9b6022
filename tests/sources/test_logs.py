import pytest

from checker.base.outputs import RunError, label_number
from checker.sources.keys import SourceKeys
from checker.sources.logs import read_run


def read(project, files, **keys):
    for name, text in files.items():
        project.write(name, text)
    return read_run(f"{project.root}/**/*.*", SourceKeys(**keys))


def test_a_sparse_log_gives_curves(project):
    log = "epoch,step,loss,val/acc,note\n0,4,2,,a\n0,9,1,,a\n0,9,,0.5,a\n1,19,nan,,a\n1,19,,0.6,a\n"
    outputs = read(project, {"a/b/m.csv": log}, rename={"val/acc": "acc"})
    assert outputs == {"epoch": [0, 0, 1], "step": [4, 9, 19], "loss": [2, 1, None], "val/acc": [0.5, 0.6]}
    assert read(project, {}, step="epoch") == {"epoch": [0, 1], "val/acc": [0.5, 0.6]}


def test_files_of_final_results_give_numbers(project):
    files = {"train.json": '{"loss": [3, 2], "name": "x"}', "test.json": '{"test": {"acc": 0.9}}'}
    assert read(project, files) == {"loss": [3, 2], "test/acc": 0.9}


def test_test_items_stay_aligned_with_their_labels(project):
    outputs = read(project, {"m.csv": "q,acc\nq2,1\nq1,\n7,0\n"}, example="q")
    assert outputs == {"acc": [1, None, 0], "q": [label_number("q2"), label_number("q1"), 7]}


def test_each_fold_s_curve_gives_its_last_value(project):
    log = "k,t,acc\n1,0,0.1\n1,1,0.6\n0,0,0.2\n0,1,0.7\n"
    assert read(project, {"m.csv": log}, fold="k", step="t") == {"t": [1, 1], "acc": [0.7, 0.6], "k": [0, 1]}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "There is no file"),
        ({"m.csv": "class,acc\ncat,0.5\ndog,0.9\n"}, "Add `step: row`"),
        ({"m.json": '{"acc": 0.5, "status": "failed"}'}, "is 'failed'"),
        ({"a.csv": "step,acc\n1,0.5\n", "b.csv": "step,acc\n1,0.6\n"}, "two values at step 1"),
    ],
)
def test_trouble_fails_the_run(project, files, message):
    with pytest.raises(RunError, match=message):
        read(project, files)
