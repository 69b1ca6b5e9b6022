import csv
from xml.etree import ElementTree as ET

import pytest
from markdown_it import MarkdownIt

from checker.base.text import line
from checker.report import junit, markdown, runs_csv
from checker.report.write import OUTPUTS
from checker.results import Selection
from tests.report.factory import NASTY, arm, claim, every_form, gap, other_units, results, with_text


def test_csv_has_a_row_per_run_and_no_formula():
    params = {"=name": "=cmd()", "a": "\x1b[0m @x", "b": -0.5, "c": [1, "é"], "d": 'x,"y"\nz'}
    rows = list(csv.DictReader(runs_csv.render(results(arms=[arm("x", 3, params=params)])).splitlines(True)))
    assert [row["seed"] for row in rows] == ["1", "2", "3"]
    cells = [rows[0][name] for name in ("'=name", "a", "b", "c", "d")]
    assert cells == ["'=cmd()", "' @x", "-0.5", '[1, "é"]', 'x,"y"\nz']


def test_junit_gives_each_status_its_element():
    root = ET.fromstring(junit.render(every_form()))
    outcomes = {case.get("name"): case[0] for case in root.iter("testcase")}
    ids = ("gap-shrinks", "printed-accuracy", "gaussian-ties", "crashes", "wider-gains-more")
    assert [outcomes[id].tag for id in ids] == ["system-out", "failure", "failure", "error", "skipped"]
    assert outcomes["wider-gains-more"].get("type") == "pytest.xfail"
    assert outcomes["wider-gains-more"].get("message").startswith("did not reproduce, as expected: Over 10")
    assert "ZeroDivisionError" in outcomes["crashes"].text
    for group in (root, root[0]):
        assert [group.get(name) for name in ("tests", "failures", "errors", "skipped")] == [
            "12",
            "2",
            "1",
            "2",
        ]


def test_junit_fails_an_expected_failure_that_passes():
    root = ET.fromstring(junit.render(results(claim("a", gap(), expect=["fail"]))))
    assert root.find(".//failure").get("message").startswith("holds, unexpected")


def test_junit_keeps_text_as_text():
    root = ET.fromstring(junit.render(with_text(NASTY + "\ufffe")))
    assert root.find(".//testcase").get("name").startswith(line(NASTY))


def test_markdown_keeps_text_as_text():
    text = NASTY + " *a* _b_ `c` [d](e) ~~f~~ \\| snake_case\n# g"
    tokens = MarkdownIt("js-default", {"html": True}).parse(
        markdown.render(results(claim("a", gap(), says=text)))
    )
    assert sum(token.type == "td_open" for token in tokens) == 3
    cell = [token for token in tokens if token.type == "inline"][-3]
    assert cell.children[0].content == line(text)
    assert "\\$x^" in cell.content


def test_markdown_fits_a_step_summary_and_keeps_the_surprises():
    passing = claim("a", gap(), says="丢" * 1000)
    text = markdown.render(results(*[passing] * 600, claim("late-surprise", gap(">"))))
    assert len(text.encode()) < 2**20
    assert "late-surprise" in text.splitlines()[6]
    assert "left out for size" in text


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("claims/digits.yaml", "claims.digits"),
        ("study.yml", "study"),
        ("../v1.2/lr-0.1.yaml", "v1_2.lr-0_1"),
        ("/data/claims/a.yaml", "data.claims.a"),
    ],
)
def test_junit_classes_split_into_folder_and_study(file, name):
    root = ET.fromstring(junit.render(results(claim("a", gap(), file=file))))
    assert root.find(".//testcase").get("classname") == name


def test_junit_shares_a_runs_time_among_its_claims():
    root = ET.fromstring(junit.render(results(claim("a", gap()), claim("b", gap(), arms=[1]))))
    assert [case.get("time") for case in root.iter("testcase")] == ["13.500", "4.500"]
    assert root.find("testsuite").get("time") == "18.000"


def test_markdown_shows_a_published_table_as_its_grid():
    text = markdown.render(other_units())
    assert "| dataset | SGD | Adam | Lion | Ours |" in text
    assert "| CIFAR-10 | ✓ 90.1<br><sub>90.0 ± 0.4</sub> | ✗ 94.0<br><sub>91.0 ± 0.4</sub> |" in text
    assert text.count("table-2\\[") == 2


@pytest.mark.parametrize("name", OUTPUTS)
def test_every_output_of_a_partial_verify_says_so(name):
    whole = results(claim("a", gap()))
    partial = whole.model_copy(update={"selection": Selection(options="--claim a", total=12)})
    said = '"total": 12' if name == "results.json" else "1 of 12 claims, chosen by --claim a"
    assert said in OUTPUTS[name].render(partial)
    assert said not in OUTPUTS[name].render(whole)
