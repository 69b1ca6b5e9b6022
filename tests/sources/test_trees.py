import json

import pytest

from tests.sources.tables import labels, opened, refusal, values


def test_each_name_in_a_path_is_a_column(project):
    for method, base in (("ours", 0.5), ("base", 0.25)):
        for seed in (10, 2):
            project.write(
                f"r [1]/{method}/seed_{seed}/metrics.json", json.dumps({"seed": seed, "acc": base + seed})
            )
    project.write("r [1]/plots/large/figure.json", "")
    for pattern in ("r [1]/{method}/seed_{seed}/metrics.json", "./**/{method}/{seed}/met*.json"):
        table = opened(project, pattern)
        assert sorted(values(table, method="ours")) == [2.5, 10.5]
        assert labels(table, method="ours") == labels(table, method="base")
    assert "They differ in method" in refusal(values, table)


def test_two_stars_match_any_depth(project):
    for path in ("r/a.json", "r/x/y/b.json"):
        project.write(path, '{"acc": 0.5}')
    assert [len(opened(project, pattern)) for pattern in ("r/**", "**/*.json", "r/*")] == [2, 2, 1]


def test_a_name_with_the_separator_in_it(project):
    project.write("my_net_1.json", '{"acc": 0.5}')
    assert values(opened(project, "{method}_{seed}.json"), method="my_net") == [0.5]
    project.write("a_b_c.csv", "acc\n0.5\n")
    assert "could mean" in refusal(opened, project, "{method}_{task}.csv")


def test_a_path_and_its_file_must_agree(project):
    project.write("1/m.json", '{"seed": 2, "acc": 0.5}')
    assert "path gives seed=1, but it holds seed=2" in refusal(opened, project, "{seed}/m.json")


@pytest.mark.parametrize(
    "pattern", ["{method}/{seed}/m.json", "{method}/*/*.json", "{method}/{seed}/**/m.json"]
)
def test_a_run_without_its_file_is_not_left_out(project, pattern):
    for path in ("a/1/m.json", "a/2/m.json", "b/1/m.json", "b/2/crash.log"):
        project.write(path, '{"acc": 0.5}')
    table = opened(project, pattern)
    assert values(table, method="a") == [0.5, 0.5]
    assert "no results at b/2/" in refusal(values, table, method="b")


def test_files_may_differ_in_their_columns(project):
    project.write("1.csv", "acc,loss\n0.9,0.1\n")
    project.write("2.csv", "loss;extra;acc\n0,2;5;oops\n")
    table = opened(project, "{seed}.csv")
    assert values(table, "loss") == [0.1, 0.2]
    assert "row 2 (2.csv)" in table.unusable("acc", table.select({"seed": 2}))


def test_without_a_seed_each_file_is_a_run(project):
    for name, last in (("a/x", 0.6), ("a/y", 0.7), ("b/x", 0.8)):
        project.write(f"{name}.csv", f"epoch,acc\n0,0.1\n1,{last}\n")
    table = opened(project, "{method}/*.csv", step="epoch")
    assert (values(table, method="a"), labels(table, method="a")) == ([[0.1, 0.6], [0.1, 0.7]], None)
    assert "differ in 'method'" in refusal(values, table)


def test_the_digest_follows_every_file(project):
    project.write("1.csv", "acc\n0.5\n")
    project.write("2.csv", "acc\n0.5\n")
    before = opened(project, "{seed}.csv").digest
    project.edit("2.csv", "0.5", "0.6")
    assert opened(project, "{seed}.csv").digest != before


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("none/*.csv", "There is no file"),
        ("r", "is no file"),
        ("r/{1}.csv", "a letter"),
        ("r/*", "Cannot read r/1.csv"),
    ],
)
def test_a_pattern_that_finds_no_results(project, pattern, message):
    project.write("r/1.csv", "")
    assert message in refusal(opened, project, pattern)


def test_a_pattern_passes_over_reprocheck_s_own_report(project):
    project.write("a/results.json", '{"acc": 0.5}')
    for name in ("results.json", "junit.xml", "summary.md"):
        project.write(f"reports/{name}", '{"acc": 0.9}')
    assert values(opened(project, "{model}/*.json")) == [0.5]
