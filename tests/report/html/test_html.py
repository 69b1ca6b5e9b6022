import re

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.report.html import figures, view
from checker.report.html.canvas import drawing
from checker.report.html.page import render
from checker.results import Curve, Quantity, Study
from tests.report.factory import arm, claim, compare, curve, every_form, gap, literal, quantity, results

FORMS = {claim.id: claim for claim in every_form().claims}


@pytest.fixture(autouse=True)
def style():
    with drawing():
        yield


@pytest.mark.parametrize(
    ("id", "titles"),
    [
        ("gap-shrinks", ["Each side", "Against the threshold"]),
        ("gaussian-ties", ["Each side", "Against the tolerance band"]),
        ("accurate", ["Against the threshold"]),
        ("inverted-u", ["The sweep", "Against the threshold"]),
        ("wider-gains-more", ["Both effects", "Against the threshold"]),
        ("printed-accuracy", ["The published value among the seeds"]),
        ("table-mean", ["Against the published figure"]),
        ("iris-beats-spr", ["Each task", "Against the threshold"]),
        ("learns-faster", ["Each side", "Against the threshold", "Learning curves"]),
        ("eval-deterministic", []),
        ("crashes", []),
    ],
)
def test_each_form_gets_its_figures_in_the_colours_of_the_page(id, titles):
    plots = figures.evidence(FORMS[id])
    assert [plot.title for plot in plots] == titles
    assert not any("#" in plot.svg for plot in plots)


def test_every_seed_is_a_dot_and_the_interval_is_on_its_side_of_the_threshold():
    svg = figures.evidence(claim("a", compare(quantity("acc", 0.98, seeds=40), ">", literal(0.97))))[0].svg

    def xs(style):
        return [
            float(x) for x in re.findall(r"M (\S+)", re.search(rf'd="([^"]*)" style="[^"]*{style}', svg)[1])
        ]

    assert len(xs(r"var\(--muted\); stroke-opacity")) == 40
    assert min(xs(r"var\(--holds\)")) > xs("dasharray")[0]


def test_a_falling_loss_gets_a_log_scale():
    loss = Curve(metric="loss", arm="", used=True, step=[0, 1, 2], mean=[2, 0.02, 0.0002], sd=[0, 0.1, 0])
    svg = figures.evidence(claim("a", gap(), curves=[loss]))[-1].svg
    assert "loss (log scale)" in svg
    assert ">0.001<" in svg


def test_curves_that_the_claim_does_not_read_are_folded_away():
    context = claim("a", gap(), curves=[curve("acc", "", 0.9, used=False)])
    assert [plot.title for plot in figures.context(context)] == ["Learning curves"]
    assert "Learning curves" not in [plot.title for plot in figures.evidence(context)]


floats = st.floats(allow_nan=False, allow_infinity=False)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(floats, min_size=1, max_size=4), st.none() | floats, st.none() | floats, floats)
def test_any_finite_numbers_can_be_drawn(values, low, high, threshold):
    side = Quantity(label="x", estimate=values[0], low=low, high=high, values=values)
    numbers = {"estimate": values[0], "low": low, "high": high, "threshold": threshold}
    check = gap().model_copy(update={"left": side, "right": side, "differences": values} | numbers)
    line = Curve(metric="m", arm="", used=True, step=values, mean=values, sd=[0] * len(values))
    plots = figures.evidence(claim("a", check, curves=[line]))
    assert len(plots) == 3
    assert not any(re.search("nan|inf", plot.svg) for plot in plots)


def test_the_report_is_the_same_whatever_the_matplotlibrc():
    one = results(claim("a", gap()))
    expected = render(one)
    with matplotlib.rc_context({"text.usetex": True, "lines.marker": "x", "svg.fonttype": "path"}):
        assert render(one) == expected


def test_errors_and_surprises_come_first():
    first, second = view.page(every_form()).groups
    assert [item.claim.id for item in first.claims] == ["crashes", "gaussian-ties", "printed-accuracy"]
    assert all(item.claim.as_expected for item in second.claims)


def test_claims_with_like_ids_get_their_own_links():
    claims = [claim("a b", file="x.yaml"), claim("a b", file="y.yaml"), claim("a-b-2", file="y.yaml")]
    page = view.page(
        results(*claims, studies=[Study(file=name, title=name) for name in ("x.yaml", "y.yaml")])
    )
    assert page.title == "3 claims from 2 studies"
    assert len({item.anchor for group in page.groups for item in group.claims}) == 3


def test_many_runs_are_left_to_the_csv():
    text = render(results(claim("a", gap(), arms=[0]), arms=[arm("x", 2000)]))
    assert text.count("<tr><td>") == view.MOST_RUNS
    assert "runs.csv has more" in text


def test_provenance_names_the_commit_and_the_devices():
    plain = results(claim("a", gap()))
    on_gpu = plain.provenance.model_copy(update={"devices": ["Example GPU"]})
    text = render(plain.model_copy(update={"provenance": on_gpu}))
    for fact in (
        on_gpu.commit,
        "uncommitted changes",
        "Example GPU",
        "180 saved",
        "3fa9c1d27be04a55",
        "2.13.0",
    ):
        assert fact in text
