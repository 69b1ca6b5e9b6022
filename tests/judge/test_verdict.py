"""Looks, giving up, advice, and runs that are copies of each other."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.project import FUNCTION, PYTHON, judged, load_claim, verdicts


def normal(mean, seed, n=40, sd=1):
    return list(np.random.default_rng(seed).normal(mean, sd, n))


def sequential(assertion, *arms, **keys):
    return judged(assertion, *arms, **{"seeds": {}, **keys})


def test_no_variation_settles_only_at_the_last_look():
    *early, last = verdicts(load_claim("m > 2"), lambda arm, seed: {"m": 3.5, "other": -seed})
    assert (len(early), last.status) == (30, "pass")
    assert [finding.note for finding in last.findings.values()] == ["no variation in 40 runs"]


@pytest.mark.parametrize(
    ("assertion", "status", "look"),
    [
        ("std(m) < 9", "pass", 30),
        ("std(m) > 9", "fail", 30),
        ("std(m) > 0.1", "pass", 0),
        ("0.1 > std(m)", "fail", 0),
    ],
)
def test_only_an_upper_bound_on_std_waits(assertion, status, look):
    verdict = sequential(assertion, {"m": normal(0, 1)})
    assert (verdict.status, verdict.look) == (status, look)


def test_a_settled_check_is_frozen_and_its_arm_gets_no_more_seeds():
    claim, asked = load_claim("best(m, p=[0, 1, 2]) in [0]"), set()
    arms = [normal(0.3, 1), normal(0, 2), normal(-9, 3)]

    def lookup(arm, seed):
        asked.add((arm.params["p"], seed))
        return {"m": arms[arm.params["p"]][seed - 1]}

    first, *_, last = verdicts(claim, lookup)
    assert max(seed for arm, seed in asked if arm == 2) == 10 < max(seed for arm, seed in asked if arm == 1)
    assert last.findings[claim.leaves[1]] == first.findings[claim.leaves[1]]


def test_a_tie_gives_up_early_and_its_advice_comes_true():
    arm = {"m": [1.0, -1.0, 0.3, -0.3] * 10}
    verdict = sequential("m > 0", arm)
    assert (verdict.stop, verdict.look < 15) == ("gave-up", True)
    assert "It gave up after" in verdict.reason and "`seeds: 40`" in verdict.reason
    tolerance = float(re.search(r"tolerance of about ([\d.]+\d)", verdict.reason)[1])
    assert sequential("m == 0", arm, tolerance=tolerance).status == "pass"


@pytest.mark.parametrize(
    ("assertion", "way"), [("m > 0", "pass"), ("m < 0", "fail"), ("median(m) > 0", "pass")]
)
def test_advice_on_seeds_comes_true_if_the_effect_is_what_it_seems(assertion, way):
    outcomes = []
    for trial in range(15):
        first = np.array(normal(0, trial, 20))
        centre = np.median if "median" in assertion else np.mean
        first = list((first - centre(first)) / first.std(ddof=1) + 0.45)
        verdict = judged(assertion, {"m": first}, seeds={"min": 20, "max": 20})
        if advised := re.search(rf"make it {way}, .* --max-seeds (\d+)", verdict.reason):
            more = {"m": first + normal(0.45, trial + 100, int(advised[1]))}
            outcomes.append(judged(assertion, more, seeds={"min": 20, "max": int(advised[1])}).status)
    assert len(outcomes) >= 4
    assert outcomes.count(way) >= 0.8 * len(outcomes)


def test_five_successes_of_five_need_36_for_a_rate_of_nine_in_ten(project):
    for rows, status in ((5, "inconclusive"), (35, "inconclusive"), (36, "pass")):
        project.write("t.csv", "seed,ok,percent\n" + "".join(f"{seed},1,100\n" for seed in range(rows)))
        project.study("ok > 0.9", "percent > 90", experiment={"table": "t.csv"})
        for claim in project.verify().claims:
            assert claim.status == status
            assert status == "pass" or "About 36 seeds would probably make it pass" in claim.reason


def test_a_mean_that_collapses_keep_open_names_them_and_offers_the_median():
    acc = normal(0.93, 1, sd=0.003)
    acc[2] = acc[11] = acc[16] = 0.1
    reason = judged("m > 0.9", {"m": acc}).reason
    assert "3 of 40 runs ended far from the rest" in reason and "seeds 3, 12, 17" in reason
    assert "median(m) > 0.9 would pass" in reason and "prob(m > 0.9) > 0.5" in reason
    assert judged("median(m) > 0.9 and prob(m > 0.9) > 0.5", {"m": acc}).status == "pass"
    assert "far from the rest" not in judged("m > 0.93", {"m": normal(0.93, 1, sd=0.003)}).reason


@pytest.mark.parametrize(("figure", "status"), [(0.6, "inconclusive"), (1.05, "inconclusive"), (0.9, "pass")])
def test_plausible_needs_a_run_near_the_figure(figure, status):
    acc = np.where(np.arange(40) % 3 == 0, 0.1, 0.9) + normal(0, 1, sd=0.004)
    assert sequential(f"plausible(m, {figure})", {"m": list(acc)}).status == status


def test_plausible_does_not_fail_for_a_figure_that_runs_do_give():
    acc = np.where(np.arange(200) % 15 == 0, 0.1, 0.9) + normal(0, 1, 200, sd=0.004)
    assert judged("plausible(m, 0.1)", {"m": list(acc)}).status == "inconclusive"


@pytest.mark.parametrize(
    "name", ["time", "train_seconds", "wall/ms", "Samples per sec", "seed", "peak_memory", "gpu_mb"]
)
def test_a_seed_is_ignored_if_only_times_vary(name):
    def lookup(arm, seed):
        return {"m": 0.91 + arm.params["p"], name: seed / 7}

    (verdict,) = verdicts(load_claim("m(p=1) > m"), lookup)
    assert (verdict.status, verdict.stop) == ("inconclusive", "seed-ignored")


def test_a_claim_about_time_itself_is_judged():
    def lookup(arm, seed):
        return {"m": 0.91, "time": 5 * arm.params["p"] + seed / 7 + (seed + arm.params["p"]) % 3 / 10}

    assert verdicts(load_claim("time(p=1) > time"), lookup)[-1].status == "pass"


@pytest.mark.parametrize(
    ("assertion", "stop"),
    [
        ("m(p=1) > m", "parameter-ignored"),
        ("m(p=1) == m", "parameter-ignored"),
        ("always(m(p=1) == m)", "fixed"),
        ("cost(p=1) > cost", "settled"),
    ],
)
def test_arms_with_identical_results_mean_an_ignored_parameter(assertion, stop):
    claim = load_claim(assertion, tolerance=0.01, experiment={"metrics": {"cost": "m * (1 + p)"}})
    verdict = verdicts(
        claim,
        lambda arm, seed: {"m": 1 + seed / 70, "time": seed + arm.params["p"] / 3, "cfg/p": arm.params["p"]},
    )[-1]
    assert verdict.stop == stop
    assert (
        (verdict.status == "inconclusive")
        == ("p had no effect" in verdict.reason)
        == (stop == "parameter-ignored")
    )


@settings(max_examples=40)
@given(
    st.integers(0, 999),
    st.sampled_from(["normal", "lognormal", "flags"]),
    st.sampled_from(["a > b", "a > c", "median(a) > c", "iqm(a) > iqm(b)", "a == b", "plausible(a, c)"]),
    st.sampled_from([1e-6, 0.01, 3, 100, 1e9]),
    st.sampled_from([-7, 0, 1, 250]),
)
def test_a_verdict_does_not_depend_on_the_metrics_scale_or_offset(seed, shape, assertion, scale, offset):
    rng = np.random.default_rng(seed)
    draw = {
        "normal": rng.normal,
        "lognormal": rng.lognormal,
        "flags": lambda size: 1.0 * (rng.random(size) < 0.6),
    }
    a, b = draw[shape](size=(2, 40))
    a[:2] = b[2:4] = 0, 1  # so that flags show both their values
    figure = float(a.mean() - rng.uniform(0, 0.8) * a.std())

    def outcome(scale, offset):
        arm = {"a": list((a + offset) * scale), "b": list((b + offset) * scale)}
        text = re.sub(r"\bc\b", f"{(figure + offset) * scale:.17e}", assertion)
        verdict = sequential(text, arm, tolerance=0.5 * scale if "==" in assertion else 0)
        return verdict.status, verdict.look, verdict.stop

    assert outcome(scale, offset) == outcome(1, 0)


def test_a_sweep_that_levels_off_is_judged():
    claim = load_claim("slope(m, p=[1, 2, 4, 8]) > 0")
    assert (
        verdicts(claim, lambda arm, seed: {"m": min(arm.params["p"], 4) * (1 + seed / 70)})[-1].status
        == "pass"
    )


@pytest.mark.parametrize(
    ("errors", "bound"), [([2.0**-22, 2.0**-23], 5e-7), ([2.0**-52, 3 * 2.0**-52], 1e-15)]
)
def test_a_measured_rounding_error_is_a_value_like_any_other(errors, bound):
    assert judged(f"always(0 < d < {bound})", {"d": errors}).status == "pass"


def test_ties_at_the_quartiles_do_not_make_an_iqm_certain():
    assert judged("iqm(ok) > 0.9", {"ok": [1] * 8 + [0] * 2}).status == "inconclusive"
    assert judged("iqm(ok) > 0.9", {"ok": [1] * 900 + [0] * 100}).status == "pass"


@pytest.mark.parametrize(
    ("assertion", "differences"),
    [("m > 0", [*np.linspace(-0.2, -0.1, 180), *np.linspace(1, 2, 120)]), ("m >= 0", [0] * 50 + [-1] * 10)],
)
def test_an_arm_that_loses_more_tasks_than_it_wins_does_not_pass(assertion, differences):
    arms = [{"m": [float(difference)]} for difference in differences]
    assert judged(assertion, *arms, over={"p": list(range(len(arms)))}).status == "inconclusive"


@pytest.mark.parametrize(
    ("scores", "message"),
    [({"y": [1, 0, 1]}, "each of the 4 folds of seed 1"), ({"y": 0.5}, "with a score for each fold")],
)
def test_scores_that_do_not_match_the_folds_are_an_error(scores, message):
    claim = load_claim("y > 0", experiment={"fold": "k"})
    (verdict,) = verdicts(claim, lambda arm, seed: {"k": [0, 1, 2, 3], **scores})
    assert (verdict.status, message in verdict.reason) == ("error", True)


def test_one_row_against_a_rerun_stops_at_once_and_says_why(project):
    project.write("t.csv", "y\n0.5\n")
    project.write("train.py", FUNCTION)
    project.study("a.y > b.y", experiments={"a": PYTHON, "b": {"table": "t.csv"}}, seeds={"min": 3})
    claim = project.claim()
    assert (claim.seeds, "deterministic: true" in claim.reason) == (3, True)


def test_two_counts_can_be_compared(project):
    project.write(
        "t.csv", "task,seed,y\n" + "".join(f"{t},{s},{5 + s / 9}\n" for t in "ab" for s in range(4))
    )
    project.study({"assert": "count(y > 1) > count(y < 1)", "across": "task"}, experiment={"table": "t.csv"})
    assert project.claim().status == "pass"
