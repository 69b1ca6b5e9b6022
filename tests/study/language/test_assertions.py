"""What each form means, on values chosen so that the answer is plain."""

import numpy as np
import pytest

from checker.base.errors import UserError
from tests.project import judged, load_claim


def around(mean, seed, sd=0.1, n=20):
    x = np.random.default_rng(seed).normal(size=n)
    return list(mean + sd * (x - x.mean()) / x.std(ddof=1))


ARM = {"one": around(1, 1), "also": around(1, 2), "two": around(2, 3), "minus": around(-10, 4)}
ARM |= {"wide": around(1, 5, sd=1), "flag": [True] * 20, "curve": [[0, x, 2 * x] for x in around(1, 6)]}


@pytest.mark.parametrize(
    ("assertion", "tolerance", "status"),
    [
        ("two > one", None, "pass"),
        ("two <= one", None, "fail"),
        ("one > also", None, "inconclusive"),
        ("one >= also", None, "inconclusive"),
        ("one >= also", 0.2, "pass"),
        ("one > also", 0.2, "fail"),
        ("one == also", 0.2, "pass"),
        ("one == also", 0.001, "inconclusive"),
        ("one == two", 0.2, "fail"),
        ("one != two", 0.2, "pass"),
        ("one == also", "20%", "pass"),
        ("minus == -10.5", "10%", "pass"),
        ("minus > -10.5", "10%", "fail"),
        ("minus - 0.5 >= minus + one - also", "10%", "pass"),
        ("0 < one < two < 3", None, "pass"),
        ("0 < two < one", None, "fail"),
        ("one > also or two > one", None, "pass"),
        ("one > also and two > one", None, "inconclusive"),
        ("one > also and two < one", None, "fail"),
        ("not one > also", None, "inconclusive"),
        ("two / one > 1.5 and two * two > 3", None, "pass"),
        ("two / minus > -0.1", None, "fail"),
        ("(two - one) / two < (two - one) / also", None, "pass"),
        ("median(two) > median(one) and iqm(two - one) > 0.5", None, "pass"),
        ("std(wide) > std(one) and std(one) < 0.5", None, "pass"),
        ("prob(one < two) > 0.7", None, "pass"),
        ("prob(flag >= 1) > 0.7", None, "pass"),
        ("flag > 0.9", None, "inconclusive"),
        ("plausible(one, 1.05)", None, "pass"),
        ("plausible(one, 1.5)", None, "fail"),
        ("plausible(one, 1.5)", 0.4, "pass"),
        ("matches(one + 0.004, 1.00)", None, "pass"),
        ("matches(one + 0.004, 1.000)", None, "fail"),
        ("matches(one + 0.004, 1.000)", 0.01, "pass"),
        ("matches(minus * 120.4, -1.2e3)", None, "pass"),
        ("always(flag) and always(two > one)", None, "pass"),
        ("always(one > 1)", None, "fail"),
        ("always(one == also)", 1, "pass"),
        ("always(curve[2] == 2 * curve[1] and min(curve) == 0)", None, "pass"),
        ("curve > 1.5 and curve[1] < 1.5 and mean(curve[1:]) > 1.4", None, "pass"),
        ("mean(curve[1:]) < 1.7 and max(curve[:2]) < 1.5", None, "pass"),
        ("always(curve[1:] > 1.5)", None, "fail"),
        ("two ** 2 > 3 and one < 2**0.5 and mean(two**2) > 3", None, "pass"),
        ("minus ** 0.5 > 0", None, "error"),
        ("mean(curve) > 0", None, "error"),
        ("always(one)", None, "error"),
        ("curve[3] > 0", None, "error"),
        ("one[0] > 0", None, "error"),
    ],
)
def test_form(assertion, tolerance, status):
    assert judged(assertion, ARM, tolerance=tolerance).status == status


@pytest.mark.parametrize(
    ("assertion", "means", "status"),
    [
        ("increasing(m, p=[0, 1, 2])", [1, 2, 3], "pass"),
        ("increasing(m, p=[0, 1, 2])", [1, 3, 2], "fail"),
        ("decreasing(m, p=[2, 1, 0])", [1, 2, 2], "inconclusive"),
        ("increasing(m - m(p=0), p=[1, 2])", [1, 2, 3], "pass"),
        ("inverted_u(m, p=[0, 1, 2, 3])", [1, 3, 3, 2], "pass"),
        ("inverted_u(m, p=[0, 1, 2, 3])", [1, 2, 3, 4], "fail"),
        ("inverted_u(m, p=[0, 1, 2, 3, 4])", [1, 5, 2, 5, 1], "fail"),
        ("u_shaped(m, p=[0, 1, 2])", [3, 1, 2], "pass"),
        ("best(m, p=[0, 1, 2]) in [1, 2]", [1, 3, 0], "pass"),
        ("best(m, p=[0, 1, 2]) in [0]", [1, 3, 0], "fail"),
        ("best(-m, p=[0, 1, 2]) == 2", [1, 3, 0], "pass"),
        ("best(m, p=[0, 1, 2]) not in [1]", [3, 3, 0], "inconclusive"),
    ],
)
def test_shape(assertion, means, status):
    assert judged(assertion, *({"m": around(mean, seed)} for seed, mean in enumerate(means))).status == status


def test_float_rounding_is_no_difference():
    assert [judged(f"m {op} 14.6", {"m": [14.6] * 20}).status for op in (">", "<", ">=")] == [
        "fail",
        "fail",
        "pass",
    ]
    x = np.float32(around(1e-6, 1, sd=1e-7))
    arm = {"a": x.tolist(), "b": np.nextafter(x, np.float32(1)).tolist()}
    assert judged("always(a == b)", arm).status == "pass"
    printed = {name: [float(str(np.float32(value))) for value in arm[name]] for name in arm}
    assert judged("b > a", printed).status == "fail"
    assert judged("d > 0", arm, experiment={"metrics": {"d": "b - a"}}).status == "fail"


@pytest.mark.parametrize(
    "change", [lambda x: 100 * x, lambda x: x / 100, lambda x: 1 - x, lambda x: 1000 * x]
)
def test_float32_rounding_is_no_difference_after_rescaling(change):
    exact = np.arange(990, 999) / 1000
    arm = {"a": change(exact.astype(np.float32).astype(float)).tolist(), "b": change(exact).tolist()}
    assert arm["a"] != arm["b"]
    assert judged("always(a == b)", arm).status == "pass"
    assert judged("always(a == b * 1.001)", arm).status == "fail"


@pytest.mark.parametrize("scale", [1e-200, 1e-9, 1e15, 1e200])
def test_a_real_difference_counts_at_any_scale(scale):
    a = np.array(around(1, 1)) * scale
    assert judged("b > a", {"a": list(a), "b": list(a * around(1 + 1e-10, 2, sd=1e-11))}).status == "pass"


def test_a_published_figure_keeps_its_printed_precision():
    statuses = [
        judged("matches(one + 0.004, published)", ARM, published=text).status for text in ("1.00", "1.000")
    ]
    assert statuses == ["pass", "fail"]


def test_large_counts_are_exact():
    assert judged("always(a == b)", {"a": [2**30] * 3, "b": [2**30 + 1] * 3}).status == "fail"


def test_one_run_settles_nothing_unless_it_is_deterministic():
    assert judged("m > 0.001", {"m": [1]}).status == "inconclusive"
    assert judged("m > 2", {"m": [3]}, experiment={"deterministic": True}).status == "pass"


def test_derived_metrics_see_parameters_and_curves_of_any_length():
    metrics = {"loss": "loss / k", "best": "min(loss)", "gap": "loss - other"}
    arm = {"loss": [[8, 4], [8, 4, 6], [4]], "other": [[1, 1, 1, 1]] * 3}
    keys = {"params": {"p": 0, "k": 2}, "experiment": {"metrics": metrics}}
    assert judged("always(best == 2 and gap >= 1)", arm, **keys).status == "pass"


def test_a_comparison_does_not_hide_a_nan():
    verdict = judged("ok < 0.9", {"m": [1.0, None, 2.0]}, experiment={"metrics": {"ok": "m > 5"}})
    assert (verdict.status, verdict.reason) == ("error", "e() gave NaN or infinity as 'm' for seed 2.")


def test_a_call_beats_for_each_which_beats_given_which_beats_params():
    keys = {"given": {"b": 1, "c": 1, "d": 1}, "for_each": [{"c": 2, "d": 2}]}
    claim = load_claim("m(d=3) > 0", dict.fromkeys("abcd", 0), **keys)
    assert [arm.params for arm in claim.arms] == [{"a": 0, "b": 1, "c": 2, "d": 3}]


def test_a_number_keeps_its_defaults_type():
    claim = load_claim(
        "m(f=0, i=2.0, n=1.0) + m(f=0.0, i=2, n=1.0) > m(i=2.5)", {"f": 0.5, "i": 1, "n": None}
    )
    assert [arm.settings for arm in claim.arms] == [
        '{"f": 0.0, "i": 2, "n": 1.0}',
        '{"f": 0.5, "i": 2.5, "n": null}',
    ]


@pytest.mark.parametrize(
    ("seeds", "looks"),
    [
        ({}, tuple(range(10, 41))),
        ({"min": 3, "max": 5}, (3, 4, 5)),
        ({"max": 3}, (3,)),
        (7, (7,)),
        ([4, 2], (2,)),
    ],
)
def test_looks(seeds, looks):
    assert load_claim("m > 0", seeds=seeds).looks == looks


@pytest.mark.parametrize(
    ("assertion", "keys", "message"),
    [
        ("a == b", {}, "needs a `tolerance`"),
        ("a > 0", {"tolerance": "5%"}, "5% of 0"),
        ("a", {}, "not something that holds or fails"),
        ("1 > 0", {}, "reads no metric"),
        ("a(p=0) > a", {}, "same arm"),
        ("a(q=1) > 0", {}, "'q' is no parameter"),
        ("a(p=adam) > 0", {}, "put it in quotes"),
        ("a(0.5) > 0", {}, "by name"),
        ("abs(a - b) < 1", {}, "define it under `metrics`"),
        ("std(a[-3:]) < 1", {}, "several values per run"),
        ("matches(a, 90.5 / 100)", {}, "no printed precision"),
        ("a > 0", {"for_each": {"q": [1, 2]}, "says": "On {q}."}, "the very same thing"),
        ("a / (b / c) > 1", {}, "no sound interval"),
        ("std(a) > 1", {"across": {"p": [1, 2]}}, "no sound interval"),
        ("count(a > b) > 1", {}, "needs `across`"),
        ("a > 0", {"across": "p"}, "Only a table"),
        ("a > 0", {"across": {"p": [1, 1.0]}}, "twice"),
        ("a > 0", {"given": {"q": 1}}, "'q' is no parameter"),
        ("a > 0", {"for_each": {"q": [1, 2]}}, "'q' is no parameter"),
        ("a > 0", {"for_each": []}, "empty"),
        ("a > 0", {"seeds": [1, 1]}, "twice"),
        ("increasing(a, q=[1, 2])", {}, "'q' is no parameter"),
        ("inverted_u(a, p=[1, 2])", {}, "at least 3"),
        ("best(a, p=[1, 2]) in [3]", {}, "not among"),
        ("plausible(a, b)", {}, "published number"),
        ("a ** b > 1", {}, "must be a number"),
        ("a > 9**9**9", {}, "not a finite number"),
        ("exponent(a, p=[0, 1]) < 0", {}, "above 0"),
        ("exponent(a - b, p=[1, 2]) < 0", {}, "not one positive metric"),
        ("rank(a(p=0), p=[0, 1]) < 2", {}, "needs `over`"),
        ("a / b > 1", {"over": {"p": [1, 2]}}, "two readings"),
        ("a > 1", {"over": {"p": [1, 2]}, "across": {"p": [1, 2]}}, "not both"),
        ("reproduces(a, 0.9)", {}, "one cell of a published table"),
        ("a > 0", {"for_each": {"p": "e.rows"}}, "No table experiment"),
        ("a > 0 # and b > 0", {}, "would hide"),
        ("__import__('os').system('true') > 0", {}, "not allowed"),
    ],
)
def test_refusal(assertion, keys, message):
    with pytest.raises(UserError, match=r"study\.yaml:1:\d+: ") as caught:
        load_claim(assertion, **keys)
    assert message in str(caught.value)
