import re
from itertools import combinations, permutations

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.report.html import arms, figures, tasks, view
from checker.report.html.canvas import drawing
from checker.report.html.markup import coded, linked
from checker.report.html.page import render
from checker.results import Curve, Quantity, Run, Study, read_results
from tests.project import ROOT
from tests.report.factory import (
    arm,
    claim,
    compare,
    curve,
    every_form,
    gap,
    literal,
    other_units,
    quantity,
    results,
)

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
        ("printed-accuracy", ["The published value among the runs"]),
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


def test_headline_claims_come_first_and_then_those_that_fail_the_gate():
    groups = [[entry.claims[0].id for entry in group.entries] for group in view.page(every_form()).groups]
    assert groups[:2] == [["gap-shrinks"], ["crashes", "gaussian-ties", "printed-accuracy"]]
    assert len(groups[2]) == 8


def test_claims_with_like_ids_get_their_own_links():
    claims = [claim("a b", file="x.yaml"), claim("a b", file="y.yaml"), claim("a-b-2", file="y.yaml")]
    page = view.page(
        results(*claims, studies=[Study(file=name, title=name) for name in ("x.yaml", "y.yaml")])
    )
    assert page.title == "3 claims from 2 studies"
    assert len({entry.anchor for group in page.groups for entry in group.entries}) == 3


def test_many_runs_are_left_to_the_csv():
    text = render(results(claim("a", gap(), arms=[0]), arms=[arm("x", 2000)]))
    assert text.count("<tr><td>") == arms.MOST_RUNS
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


def text_of(found):
    return " ".join(re.sub(r"<(style|script).*?</\1>|<[^>]*>", " ", render(found), flags=re.DOTALL).split())


def test_a_card_sets_what_was_measured_beside_what_was_published():
    text = text_of(every_form())
    assert "where gap = train_acc - test_acc given width=128" in text
    assert "Measured gap(dropout=0.5) 0.0212 gap(dropout=0) 0.0270 Published 0.005 against 0.059" in text
    assert "Set-up. A 64-128-128-10 network" in text


def test_the_score_keeps_published_claims_apart_from_the_studys_own():
    theirs = claim("a", gap(">"), source="A paper", expect=["fail"])
    ours = claim("b", gap(">"), source="A paper", tags=["follow-up"], expect=["fail"])
    assert (
        "1 published claim 0 reproduced 1 did not reproduce 0 inconclusive "
        "1 further claim 0 hold 1 does not hold 0 inconclusive The gate holds"
    ) in text_of(results(theirs, ours))


def test_a_table_of_runs_begins_with_the_tested_outputs():
    outputs = {f"extra_{n}": 0.5 for n in range(20)} | {"acc": 0.9}
    wide = arm("x", 0, [Run(seed=1, outputs=outputs)], tested=["acc"])
    (shown,) = arms.arm_views(results(arms=[wide]))
    assert (shown.columns[:2], len(shown.columns), shown.cut) == (["acc", "extra_0"], 12, True)


def test_runs_that_broke_alike_share_one_log_and_a_nan_has_its_own():
    crashed = [Run(seed=n, error="Boom", log=f"crash log {n}", command="again") for n in (1, 2, 3)]
    nan = Run(seed=4, outputs={"acc": None}, log="loss exploded", command="reprocheck run s.yaml m --seed 4")
    broken = claim("a", status="error", stop="error", arms=[0])
    text = text_of(results(broken, arms=[arm("x", 0, [*crashed, nan])]))
    assert "mlp(x), seed 1, and likewise 2, 3 crash log 1" in text
    assert "crash log 2" not in text
    assert "loss exploded Repeat this run reprocheck run s.yaml m --seed 4" in text


def test_a_relative_band_is_one_interval_and_is_named():
    (_, judged) = figures.evidence(other_units().claims[2])
    assert "true within 10%: −0.0683 to 0.0683" in judged.svg


def test_figures_use_the_units_noun():
    assert all("fold" in plot.caption for plot in figures.evidence(other_units().claims[0]))


def test_the_critical_difference_diagram_names_every_arm():
    plot = figures.evidence(other_units().claims[1])[0]
    assert plot.title == "Critical differences"
    assert all(f">{text}<" in plot.svg for text in ("ours", "1.60", "random forest", "4.40", "CD 1.36"))


@given(st.lists(st.floats(1, 9), min_size=2, max_size=9).map(sorted), st.floats(0.1, 5))
def test_a_bar_joins_exactly_the_ranks_that_are_closer_than_the_critical_difference(ranks, critical):
    bars = tasks.alike(ranks, critical)
    for one, other in combinations(ranks, 2):
        assert any(low <= one and other <= high for low, high in bars) == (other - one < critical)
    assert not any(a[0] <= b[0] and b[1] <= a[1] for a, b in permutations(bars, 2))


@pytest.mark.parametrize(
    ("source", "address"),
    [
        ("Hara et al. (arXiv:1706.06859).", "https://arxiv.org/abs/1706.06859"),
        ("doi:10.1016/0893-6080(89)90020-8, table 2", "https://doi.org/10.1016/0893-6080(89)90020-8"),
        ("See (https://example.org/a?b=1&c=2).", "https://example.org/a?b=1&amp;c=2"),
        ('https://example.org/"onclick=alert(1)', "https://example.org/"),
        ("javascript:alert(1) <b>", None),
    ],
)
def test_a_source_gets_its_links_and_stays_text(source, address):
    html = linked(source)
    assert re.findall('href="([^"]*)"', html) == ([address] if address else [])
    assert html.striptags() == source


def test_backticks_become_code_and_nothing_else_does():
    assert coded("Write `a < b`, not <i>.") == "Write <code>a &lt; b</code>, not &lt;i&gt;."


def test_results_of_format_1_still_render():
    text = text_of(read_results(ROOT / "tests/stored/format-1"))
    assert "Over 3 seeds" in text
