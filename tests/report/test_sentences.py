import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.report.measured import check_line, measurements
from checker.report.sentences import sentence
from checker.results import Quantity
from tests.project import FUNCTION
from tests.report.factory import claim, compare, counting, every_form, gap, literal, other_units, quantity

FORMS = {claim.id: claim for claim in (*every_form().claims, *other_units().claims)}


def test_a_sentence_has_both_sides_their_difference_its_interval_and_the_threshold():
    assert sentence(claim("a", gap(threshold=-0.001))) == (
        "Over 10 seeds, gap(dropout=0.5) was 0.0212 and gap(dropout=0) was 0.0270. The first is 0.0058 lower "
        "(98.75% interval of the difference: 0.0025 to 0.0091 lower). "
        "This shows that it is more than 0.001 lower, as claimed."
    )


@pytest.mark.parametrize(
    ("op", "effect", "threshold", "ending"),
    [
        ("<", -0.01, 0, "it is lower, as claimed."),
        ("<", 0.01, 0, "it is higher, contrary to the claim."),
        (">", 0.01, 0, "it is higher, as claimed."),
        (">", -0.01, 0, "it is lower, contrary to the claim."),
        (">", 0.01, 0.02, "it is no more than 0.02 higher, contrary to the claim."),
        (">=", -0.01, -0.02, "it is no more than 0.02 lower, as claimed."),
        (">=", -0.01, -0.001, "it is more than 0.001 lower, contrary to the claim."),
        ("<=", 0.01, 0, "it is higher, contrary to the claim."),
        ("==", 0.001, 0.005, "the two are within 0.005 of each other, as claimed."),
        ("==", -0.01, 0.005, "the two differ by more than 0.005, contrary to the claim."),
        ("<", -0.001, 0, "does not show whether it is lower."),
        ("<=", 0.006, 0.005, "does not show whether it is more than 0.005 higher."),
    ],
)
def test_the_sentence_agrees_with_the_verdict(op, effect, threshold, ending):
    text = sentence(claim("a", gap(op, effect, threshold=threshold)))
    assert text.endswith(ending)
    assert f" {'lower' if effect < 0 else 'higher'} (98.75%" in text


def test_an_exact_tie_is_given_no_direction():
    text = sentence(claim("a", gap(">", 0, half=0)))
    assert "neither higher nor lower" in text
    assert text.endswith("it is not higher, contrary to the claim.")


def test_under_not_the_fact_stays_and_the_verdict_turns():
    assert sentence(claim("a", gap("<"), status="fail")).endswith("it is lower, contrary to the claim.")
    assert sentence(claim("a", gap(">"), status="pass")).endswith("it is lower, as claimed.")


def test_an_interval_across_zero_names_both_directions():
    assert "0.0023 higher to 0.0043 lower" in sentence(claim("a", gap(effect=-0.001)))


def test_a_constant_on_either_side_gives_one_sentence():
    acc, bar = quantity("acc", 0.9732), literal(0.97)
    assert (
        sentence(claim("a", compare(acc, ">", bar, 0.00321)))
        == sentence(claim("a", compare(bar, "<", acc, 0.00321)))
        == "Over 10 seeds, acc was 0.9732 (98.75% interval of that value: 0.96999 to 0.9764). "
        "This does not show whether it is above 0.97."
    )


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("inverted-u", "acc was 0.9730, 0.9796, 0.9788 and 0.9752 at dropout 0, 0.2, 0.5 and 0.7."),
        ("printed-accuracy", "spans 0.967 to 0.979. So the published 0.941 is out of reach"),
        ("table-mean", "is within 0.005 of the published 1.046, as claimed."),
        ("iris-beats-spr", "on each of 8 tasks"),
        ("eval-deterministic", "eval_spread == 0 was true in 5 of 5 runs, as claimed."),
        ("same-twice", "a different value for 2 of 5 seeds, contrary to the claim."),
        ("crashes", "Seed 3 of mlp(width=0) crashed."),
        ("forest-wins", "Over 10 folds, "),
        ("l2-matches", "differ by more than 10% (0.0683)"),
        (
            "table-2[dataset=CIFAR-10,method=Adam]",
            "91.0 ± 0.4 allows a mean from 90.15 to 91.85: two standard",
        ),
    ],
)
def test_each_form_has_its_words(id, words):
    assert words in sentence(FORMS[id])


def test_deterministic_sides_are_not_mistaken_for_thresholds():
    high, low = (
        literal(p).model_copy(update={"label": f"acc(p={p})", "literal": False}) for p in (0.5, 0.25)
    )
    both = sentence(claim("a", compare(high, ">", low, 0, level=None, runs=0)))
    assert "acc(p=0.5) was 0.50 and acc(p=0.25) was 0.25. The first is 0.25 higher." in both
    one = sentence(claim("a", compare(literal(0.7), ">", high, 0, level=None, runs=0)))
    assert one.endswith("acc(p=0.5) was 0.5. This shows that it is below 0.7, as claimed.")


def test_an_interval_without_ends_is_not_quoted():
    check = gap(low=None, high=None, holds=None, note="the seed is ignored")
    assert sentence(claim("a", check)).endswith(
        "0.0058 lower. This does not show whether it is lower (the seed is ignored)."
    )
    assert "∞" not in check_line(check)


def test_a_settled_check_in_an_open_claim_is_no_verdict():
    assert sentence(claim("a", gap(), status="inconclusive")).endswith("but the claim stays open.")


def test_a_published_figure_that_is_just_missed_looks_missed():
    exact = {"kind": "matches", "level": None, "low": None, "high": None}
    check = compare(quantity("score", 1.0465004), "==", literal(1.046), 0, 0.0005, **exact)
    assert "score comes to 1.04650" in sentence(claim("a", check))
    assert "difference 0.0005004, true if within ±0.0005" in check_line(check)


def test_check_lines():
    assert check_line(gap(threshold=-0.001)) == (
        "gap(dropout=0.5) < gap(dropout=0): difference −0.0058, 98.75% interval −0.0091 to −0.0025, "
        "true if < −0.001 (paired t)"
    )
    assert check_line(counting("always", "ok", 2)) == "always(ok): true in 3 of 5 runs (every run)"


def test_measurements_have_the_parts_of_a_side_and_each_point_of_a_sweep_once():
    check = gap(parts=[quantity("train", 0.999), quantity("test", 0.972)])
    assert list(measurements(claim("a", check))) == ["train", "test", "gap(dropout=0.5)", "gap(dropout=0)"]
    assert list(measurements(FORMS["inverted-u"]).values()) == ["0.9730", "0.9796", "0.9788", "0.9752"]


def test_a_swept_point_is_measured_once_though_its_checks_settle_at_different_seeds(project):
    project.write("train.py", FUNCTION)
    project.study("increasing(y, x=[0, 1, 1.1]) and y(x=3) > y(x=2)", seeds={"min": 10, "max": 40})
    found = project.claim()
    assert len({check.runs for check in found.checks}) > 1
    assert list(measurements(found)) == ["y at x=0", "y at x=1", "y at x=1.1", "y(x=3)", "y(x=2)"]
    assert sentence(found).startswith(f"With up to {found.seeds} seeds at each point, y was")


floats = st.floats(allow_nan=False, allow_infinity=False)


@given(
    st.sampled_from(["compare", "matches", "plausible", "reproduces"]),
    st.sampled_from(["<", "<=", ">", ">=", "=="]),
    st.sampled_from([True, False, None]),
    st.lists(floats.filter(lambda value: abs(value) < 1e300), min_size=5, max_size=5),
    st.booleans(),
)
def test_any_check_can_be_put_into_words(kind, op, holds, numbers, bounded):
    first, second, low, high, threshold = numbers
    left = Quantity(label="a", estimate=first, sd=abs(low), values=[low, high])
    ends = {"low": low, "high": high} if bounded else {"low": None, "high": None}
    changes = {"kind": kind, "op": op, "holds": holds, "estimate": first - second, "threshold": threshold}
    check = gap().model_copy(
        update={"left": left, "right": Quantity(label="b", estimate=second)} | changes | ends
    )
    assert sentence(claim("a", check)).startswith("Over 10 seeds, a ")
    assert not re.search("None|nan|inf", sentence(claim("a", check)) + check_line(check))
