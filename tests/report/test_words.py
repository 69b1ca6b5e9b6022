import pytest

from checker.report.labels import contrast
from checker.report.words import check_line, gate_line, sentence, verdict
from tests.report.factory import claim, compare, counting, every_form, gap, literal, quantity, results

FORMS = {claim.id: claim for claim in every_form().claims}


def test_a_sentence_has_effect_interval_seeds_and_threshold():
    assert sentence(claim("a", gap(threshold=-0.001))) == (
        "With dropout=0.5, gap was 0.0058 lower than with dropout=0 (98.75% interval 0.0025 to 0.0091; "
        "10 seeds), so it is lower by more than 0.001, as claimed."
    )


@pytest.mark.parametrize(
    ("op", "effect", "threshold", "ending"),
    [
        ("<", -0.01, 0, "so it is lower, as claimed."),
        ("<", 0.01, 0, "so it is not lower, contrary to the claim."),
        (">", 0.01, 0, "so it is higher, as claimed."),
        (">", -0.01, 0, "so it is not higher, contrary to the claim."),
        (">", 0.01, 0.02, "so it is not higher by more than 0.02, contrary to the claim."),
        (">=", -0.01, -0.02, "so it is not lower by more than 0.02, as claimed."),
        (">=", -0.01, -0.001, "so it is lower by more than 0.001, contrary to the claim."),
        ("<=", 0.01, 0, "so it is higher, contrary to the claim."),
        ("==", 0.001, 0.005, "so they differ by at most 0.005, as claimed."),
        ("==", -0.01, 0.005, "so they differ by more than 0.005, contrary to the claim."),
        ("<", -0.001, 0, "which leaves open whether it is lower."),
    ],
)
def test_the_sentence_agrees_with_the_verdict(op, effect, threshold, ending):
    text = sentence(claim("a", gap(op, effect, threshold=threshold)))
    assert text.endswith(ending)
    assert f"{'lower' if effect < 0 else 'higher'} than with dropout=0 " in text


def test_under_not_the_fact_stays_and_the_verdict_turns():
    assert sentence(claim("a", gap("<"), status="fail")).endswith("so it is lower, contrary to the claim.")
    assert sentence(claim("a", gap(">"), status="pass")).endswith("so it is not higher, as claimed.")


def test_an_interval_across_zero_names_both_directions():
    assert "interval 0.0023 higher to 0.0043 lower" in sentence(claim("a", gap(effect=-0.001)))


def test_a_constant_on_either_side_gives_one_sentence():
    acc, bar = quantity("acc", 0.9732), literal(0.97)
    assert (
        sentence(claim("a", compare(acc, ">", bar, 0.00321)))
        == sentence(claim("a", compare(bar, "<", acc, 0.00321)))
        == "acc was 0.9732 (98.75% interval 0.96999 to 0.9764; 10 seeds), "
        "which leaves open whether it is above 0.97."
    )


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("inverted-u", "acc was highest at dropout=0.2"),
        ("wider-gains-more", "With width=512, gap(dropout=0) - gap(dropout=0.5) was 0.0044 lower"),
        (
            "printed-accuracy",
            "acc(dropout=0) averaged 0.973, and the published 0.941 lies 0.026 outside two standard deviations",
        ),
        ("table-mean", "recomputed, not inferred"),
        ("iris-beats-spr", "on these 8 tasks"),
        ("eval-deterministic", "eval_spread == 0 was true in 5 of 5 runs, as claimed."),
        ("same-twice", "a different value for 2 of 5 seeds, contrary to the claim."),
        ("crashes", "Seed 3 of mlp(width=0) crashed."),
    ],
)
def test_each_form_has_its_words(id, words):
    assert words in sentence(FORMS[id])


def test_deterministic_sides_are_not_mistaken_for_thresholds():
    high, low = (literal(p).model_copy(update={"label": f"acc(p={p})"}) for p in (0.5, 0.25))
    both = sentence(claim("a", compare(high, ">", low, 0, level=None)))
    assert both.startswith("With p=0.5, acc was 0.25 higher than with p=0.25 ")
    assert sentence(claim("a", compare(literal(0.7), ">", high, 0, level=None))).startswith(
        "acc(p=0.5) was 0.5 "
    )


def test_no_variation_is_said():
    assert "no variation in 40 runs" in sentence(claim("a", gap(note="no variation in 40 runs")))


def test_an_interval_without_ends_is_not_quoted():
    check = gap(low=None, high=None, holds=None, note="the seed is ignored")
    assert "dropout=0 (10 seeds; the seed is ignored), which leaves open" in sentence(claim("a", check))
    assert "∞" not in check_line(check)


def test_a_settled_check_in_an_open_claim_is_no_verdict():
    assert sentence(claim("a", gap(), status="inconclusive")).endswith("but the claim stays open.")


def test_a_published_figure_that_is_just_missed_looks_missed():
    exact = {"kind": "matches", "level": None, "low": None, "high": None}
    check = compare(quantity("score", 1.0465004), "==", literal(1.046), 0, 0.0005, **exact)
    assert sentence(claim("a", check)).startswith("score was 1.04650")
    assert "difference 0.0005004, true if within ±0.0005" in check_line(check)


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ("acc(w=1, p=0.5)", "acc(w=1, p=0)", ("acc(w=1)", "p=0.5", "p=0")),
        ("iqm(s(a='x, y'))", "iqm(s(a='z'))", ("iqm(s)", "a='x, y'", "a='z'")),
        ("[a - b at w=2]", "[a - b at w=1]", ("a - b", "w=2", "w=1")),
        ("train(p=1)", "test(p=0)", None),
        ("acc(p=1)", "acc", None),
        ("acc(p=1) - acc", "acc(p=2) - acc", None),
    ],
)
def test_sides_are_merged_only_if_settings_alone_differ(left, right, expected):
    assert contrast(left, right) == expected


def test_check_lines():
    assert check_line(gap(threshold=-0.001)) == (
        "gap(dropout=0.5) < gap(dropout=0): difference −0.0058, 98.75% interval −0.0091 to −0.0025, "
        "true if < −0.001 (paired t)"
    )
    assert check_line(counting("always", "always(ok)", 2)) == "always(ok): broken in 2 of 5 runs (every run)"


def test_an_expected_failure_is_still_a_failure():
    expected, surprising = claim("a", gap(">"), expect=["fail"]), claim("b", gap(">"))
    assert (verdict(expected), verdict(surprising)) == ("did not reproduce", "fails")
    assert gate_line(results(expected)) == (
        "1 claim: 1 did not reproduce. The gate holds: every claim ended as expected."
    )


def test_the_gate_fails_when_an_expected_failure_passes():
    assert gate_line(results(claim("a", gap(), expect=["fail"]), claim("b", gap()))) == (
        "2 claims: 2 hold. The gate fails: 1 claim did not end as expected."
    )
