import json
from itertools import product

import pytest

from checker.base.errors import UserError
from checker.study.starter import write_from

RUNS = [
    (method, seed, level + seed**2 / 1000) for method, level in (("a", 0.5), ("b", 0.9)) for seed in range(4)
]


def rows(header, line):
    return header + "\n" + "".join(line.format(*run) + "\n" for run in RUNS)


@pytest.mark.parametrize(
    ("files", "lines"),
    [
        ({"r.csv": rows("Model,run,Top-1 acc", "{},{},{}")}, ["seed: run", "top_1_acc(Model='b') > "]),
        ({"r.csv": rows("m,1st loss", "{0},{2}")}, ["seed: row", "rename: {"]),
        ({"r.csv": rows("clf,fold,error", "{},{},{}")}, ["fold: fold", "error(clf='a') < "]),
        ({"r.csv": rows("m,seed,epoch,acc", "{0},{1},0,0.1\n{0},{1},1,{2}")}, ["step: epoch"]),
        ({"r.csv": "method,0,1,2\na,0.1,0.11,0.13\nb,0.8,0.82,0.81\n"}, ["wide: score"]),
        (
            {
                "r.csv": "time,params,split0_test_f1,split1_test_f1,split2_test_f1\n.3,a,.1,.11,.13\n.2,b,.8,.82,.81\n"
            },
            ["wide: test_f1", "fold: fold", "test_f1(params='b') > "],
        ),
        ({"r.csv": "model,acc,acc_stderr\na,0.5,0.01\nb,0.9,0.02\n"}, ["errors: {acc: acc_stderr}"]),
        (
            {
                "r.md": "|Task|V|Metric|Value| |Stderr|\n|-|-|\n|a|0|acc|20|±|1|\n| | |f1|9|±|1|\n|b|0|acc|60|±|1|\n"
            },
            ["errors: {Value: Stderr}"],
        ),
        (
            {
                "r.csv": "Runtime,bits,seed,acc\n"
                + "".join(f"{45 + s % 2},{ord(m)},{s},{y}\n" for m, s, y in RUNS)
            },
            ["acc(bits=98) > acc(bits=97)\n"],
        ),
        (
            {"r.json": json.dumps({"t": {m: {s: {"acc": y} for o, s, y in RUNS if o == m} for m in "ab"}})},
            ["levels: [task, method, seed]"],
        ),
        (
            {
                f"r/{m}/seed_{s}/{name}.json": f'{{"acc": {y}}}'
                for (m, s, y), name in product(RUNS, ["config", "out"])
            },
            ['"r/{method}/seed_{seed}/out.json"'],
        ),
        (
            {f"r/{m}_s{s}.csv": f"step,acc\n1,0.1\n2,{y}\n" for m, s, y in RUNS},
            ["{method}_s{seed}.csv", "step: step"],
        ),
        ({f"r/lr={m}/{s}.json": f'{{"acc": {y}}}' for m, s, y in RUNS}, ["r/lr={lr}/{seed}.json"]),
    ],
)
def test_a_study_from_results_works_and_shows_its_guesses(project, files, lines):
    for name, text in files.items():
        project.write(name, text)
    (study,) = write_from(project.root / next(iter(files)).split("/")[0], project.root)
    assert [line for line in lines if line not in study.read_text()] == []
    assert project.claim().status == "pass"


def test_nothing_is_overwritten_and_paths_start_at_the_study(project):
    results = project.write("data/r.csv", rows("m,seed,acc", "{},{},{}"))
    write_from(results, project.root / "claims")
    assert project.claim().status == "pass"
    with pytest.raises(UserError, match="would be overwritten"):
        write_from(results, project.root / "claims")


@pytest.mark.parametrize(
    ("header", "choice"),
    [("reward,length", "# step: row"), ("prob,id", "# example: id"), ("acc,depth", "# seed: row")],
)
def test_rows_that_may_not_be_runs_are_left_to_the_user(project, header, choice):
    results = project.write("r.csv", header + "\n" + "".join(f"0.{n}7,{n * n}\n" for n in range(8)))
    (study,) = write_from(results, project.root)
    assert choice in study.read_text()
    assert f"matches({header.split(',')[0]}, " in study.read_text()
    with pytest.raises(UserError, match="say what a row is"):
        project.verify()


def test_what_a_spread_is_is_left_to_the_user(project):
    results = project.write("r.md", "| Method | Acc |\n|-|-|\n| a | 92.3 ± 0.4 |\n| b | 90.1 ± 0.2 |\n")
    write_from(results, project.root)
    assert "Say what its second number is" in project.refusal()
    project.edit("study.yaml", "# spread: sd", "spread: sd")
    project.edit("study.yaml", "# runs: 3", "runs: 5")
    assert project.claim().status == "pass"
