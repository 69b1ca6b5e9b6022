import csv
from xml.etree import ElementTree as ET

from markdown_it import MarkdownIt

from checker.base.text import line
from checker.report import junit, markdown, runs_csv
from tests.report.factory import NASTY, arm, claim, every_form, gap, results, with_text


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
    assert outcomes["wider-gains-more"].get("message").startswith("did not reproduce")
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
    assert root.find(".//failure").get("message").startswith("holds, expected fail")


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
    assert "Left out for size" in text
