import io
import json
from itertools import count

import openpyxl
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

CLEAN = """\
method,seed,lr,acc
base,1,0.1,0.912
base,2,0.1,0.905
base,3,0.1,0.921
ours,1,0.1,0.934
ours,2,0.1,0.941
ours,3,0.1,1234.5
"""
FRAME = pd.read_csv(io.StringIO(CLEAN))
CLAIM = "acc(method='ours', lr=0.1) > acc(method='base')"
EXPECTED = stats.ttest_rel(FRAME.acc[3:], FRAME.acc[:3]).confidence_interval()
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def prepare(project, content, claim=CLAIM, name="t.csv", **keys):
    project.write(name, content)
    project.study(claim, experiment={"table": name, **keys})
    return project


def found(project, *args, **keys):
    (check,) = prepare(project, *args, **keys).claim().checks
    return check.low, check.high


def workbook(*sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    for name in sheets:
        sheet = book.create_sheet(name)
        for row in (["Results"], [], list(FRAME), *FRAME.itertuples(index=False)):
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", CLEAN.encode("utf-8-sig")),
        ("t.CSV", CLEAN.replace("\n", "\r\n")),
        ("t.csv", CLEAN.replace("\n", "\r")),
        ("t.csv", GERMAN),
        ("t.csv", "sep=;\n" + GERMAN.replace("1234", "1.234")),
        ("t.csv", CLEAN.replace("1234.5", '"1,234.5"')),
        ("t.csv", "Results of May\nBy,us\n\n" + CLEAN),
        ("t.csv", CLEAN.replace("\nours,1", "\n\n,,,\n  \nours,1") + ",,,\n"),
        ("t.csv", CLEAN.replace("method,seed,lr,acc", "Method , SEED,LR,Acc")),
        ("t.csv", CLEAN.replace(",", ", ")),
        ("t.csv", CLEAN.replace("\nours,1", "\nmethod,seed,lr,acc\nours,1")),
        ("t.csv", CLEAN.replace(",1,0.1,", ",1.0,1e-1,")),
        ("t.csv", FRAME[::-1].to_csv()),
        ("t.csv", CLEAN.replace("base,2", "base\0,2")),
        ("t.csv", CLEAN + ",1,0.1,0.5\n,2,0.1,0.6\n"),
        ("t.csv", "# a, b, c, d, e\n" + CLEAN),
        ("t.csv", CLEAN.replace("acc\n", "acc\n,,,%\n")),
        ("t.tsv", CLEAN.replace(",", "\t")),
        *(("t.json", FRAME.to_json(orient=form)) for form in ("records", "columns", "split", "table")),
        ("t.json", json.dumps(FRAME.to_dict("list"))),
        ("t.jsonl", FRAME.to_json(orient="records", lines=True) + "\n"),
        ("t.parquet", FRAME.astype({"lr": "float32"}).to_parquet()),
        ("t.xlsx", workbook("runs")),
    ],
    ids=count(),
)
def test_every_way_of_saving_gives_the_clean_result(project, name, content):
    assert found(project, content, name=name) == approx(EXPECTED)


@pytest.mark.parametrize(
    ("content", "claim", "message"),
    [
        ("", CLAIM, "no rows"),
        (CLEAN.replace("base", "bäse").encode("latin-1"), CLAIM, "set `encoding`"),
        (CLEAN.replace("0.905", "0,905"), CLAIM, "Row 3 has 5 cells"),
        (CLEAN.replace("base,2", '"base,2'), CLAIM, "quote"),
        (CLEAN.replace("base,2", "Base,2"), CLAIM, "both 'base' and 'Base'"),
        (CLEAN.replace("base,2,0.1", "ours,4,~0.1"), CLAIM, "both '0.1' and '~0.1'"),
        (CLEAN.replace("base,2", ",2"), CLAIM, "row 3 of t.csv, 'method' holds nothing"),
        (CLEAN.replace("\nours,1", "\nmethod,seed,acc,lr\nours,1"), CLAIM, "Row 5 is a second header"),
        (",acc\n0,0.91\n1,0.93\nmean,0.92\n", "acc > 0", "'mean', which is no seed"),
        ("reg,acc\n,1.1\n,1.2\ndropout,2.1\ndropout,2.2\n", "acc > 0", "differ in 'reg'"),
        ("v,acc\n3.1,1.1\n3.10,1.2\n", "acc(v='3.10') > 0", "read as one number"),
        ("acc\n0,91\n0,93\n", "acc > 0", "decimal commas"),
        (CLEAN.replace("lr,", "acc,"), "acc > 0", "2 columns named 'acc'"),
        (CLEAN, "acc > 0", "repeats the seed 1, in rows 2, 5. They differ in method, acc"),
        (CLEAN.replace("seed", "n"), "acc > 0", "differ in 'method' (base, ours)"),
        ("seed,acc\n1,2.5\n2,3.5\nmean,3\n", "acc > 0", "row 4 of t.csv, 'seed' holds 'mean'"),
        ("name,acc\na,2.5\nb,3.5\nTotal,6\n", "acc > 0", "a row 'Total'"),
        (CLEAN, "acc(method='our') > 0", "Did you mean 'ours'?"),
        (CLEAN, "acc(metod='ours') > 0", "Did you mean 'method'?"),
        (CLEAN, "ac(method='ours') > 0", "Did you mean 'acc'?"),
    ],
    ids=count(),
)
def test_a_doubtful_table_is_refused_with_the_cause(project, content, claim, message):
    assert message in prepare(project, content, claim).refusal()


@pytest.mark.parametrize("cell", ["", "NaN", "inf", "n/a", "#DIV/0!", "90.5%"])
def test_a_row_without_a_number_is_never_dropped(project, cell):
    claim = prepare(project, CLEAN.replace("0.905", cell)).claim()
    assert claim.status == "error"
    assert "'acc' in row 3 of t.csv" in claim.reason


def test_an_ambiguous_number_asks_for_the_decimal_mark(project):
    table = "seed;acc\n1;1,234\n2;1,236\n"
    assert "could be 1234 or 1.234" in prepare(project, table, "matches(acc, 1.235)").claim().reason
    assert prepare(project, table, "matches(acc, 1.235)", decimal=",").claim().status == "pass"
    assert prepare(project, table, "matches(acc, 1235)", decimal=".").claim().status == "pass"


def test_options_for_sheets_encodings_and_names(project):
    assert "several sheets (a, b)" in prepare(project, workbook("a", "b"), name="t.xlsx").refusal()
    assert found(project, workbook("a", "b"), name="t.xlsx", sheet="b") == approx(EXPECTED)
    assert found(project, CLEAN.encode("utf-16"), encoding="utf-16") == approx(EXPECTED)
    renamed = CLEAN.replace("acc", "val/top-1").replace("seed", "run")
    assert found(project, renamed, rename={"val/top-1": "acc"}, seed="run") == approx(EXPECTED)


def test_commas_in_a_label_say_nothing_about_numbers(project):
    table = 'hidden,seed,y\n"64,64",1,9.100\n"128,128",1,1.230\n"128,128",2,1.250\n'
    assert prepare(project, table, "matches(y(hidden='128,128'), 1.24)").claim().status == "pass"


def test_a_lone_column(project):
    assert (
        prepare(project, "Run\nacc\n0,91\n0,93\n", "matches(acc, 0.920)", decimal=",").claim().status
        == "pass"
    )
    assert prepare(project, 'acc\n0.91\n""\n0.93\n', "acc > 0").claim().status == "error"
    assert prepare(project, "acc\n0.91\n0.92\n0.93\n", "matches(acc, 0.920)").claim().status == "pass"


def test_arms_without_common_seeds_are_independent_and_keep_all_their_runs(project):
    (check,) = prepare(project, CLEAN + "ours,4,0.1,3\n").claim().checks
    welch = stats.ttest_ind([*FRAME.acc[3:], 3], FRAME.acc[:3], equal_var=False)
    assert (check.method, (check.low, check.high)) == ("Welch t", approx(welch.confidence_interval()))


def test_one_run_against_five_is_inconclusive(project):
    table = "m,seed,acc\nnew,1,99\n" + "".join(f"old,{seed},1.{seed}\n" for seed in range(1, 6))
    claim = prepare(project, table, "acc(m='new') > acc(m='old')").claim()
    assert (claim.status, "settles nothing" in claim.reason) == ("inconclusive", True)


def test_curves_in_cells(project):
    rows = [{"seed": seed, "val": {"loss": [9, 5 + seed / 10, 1]}} for seed in range(4)]
    assert prepare(project, json.dumps(rows), "4 < val_loss[1] < 6", name="t.json").claim().status == "pass"


GAMES = "agent,game,seed,score\n" + "".join(
    f"{agent},{game},{seed},{level + (agent == 'new') * gain + (seed * 7 + len(agent + game)) % 5 / 100}\n"
    for agent in ("new", "former")
    for game, level, gain in (("pong", 1, 2), ("qbert", 5, 1), ("boxing", 50, -0.5))
    for seed in range(5)
)


@pytest.mark.parametrize(
    "assertion",
    [
        "score(agent='new') > score(agent='former')",
        "count(score(agent='new') > score(agent='former')) == 2",
        "matches(median(score(agent='new')), 6.02)",
        "matches(prob(score(agent='new') > score(agent='former')), 0.667)",
        "always(score(agent='new') > 2)",
    ],
)
def test_across_the_tasks_of_a_table(project, assertion):
    claim = prepare(project, GAMES, {"assert": assertion, "across": "game"}).claim()
    assert (claim.status, claim.tasks) == ("pass", 3)


def test_a_task_missing_from_an_arm_is_an_error(project):
    table = "".join(line for line in GAMES.splitlines(True) if not line.startswith("new,pong"))
    claim = {"assert": "score(agent='new') > score(agent='former')", "across": "game"}
    assert "lacks 1 of the 3 tasks: pong" in prepare(project, table, claim).refusal()


def test_a_rerun_is_compared_with_released_results(project):
    project.write("train.py", "def run(seed): return {'acc': 0.9 + seed / 1000}")
    project.write("t.csv", CLEAN)
    experiments = {"rerun": {"python": "train.py:run"}, "released": {"table": "t.csv"}}
    project.study(
        {"assert": "rerun.acc == released.acc(method='base')", "tolerance": 0.05}, experiments=experiments
    )
    claim = project.claim()
    assert (claim.status, claim.checks[0].method) == ("pass", "paired t")
