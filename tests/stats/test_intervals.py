"""Each interval against SciPy's, or against its definition."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from checker.stats import intervals
from checker.stats.intervals import Runs
from tests.project import interval, judged

RNG = np.random.default_rng(0)
A, B, C = RNG.normal(3, 1, 14), RNG.normal(2, 0.5, 14), RNG.normal(2, 2, 9)


def of(assertion, a=A, b=B, **keys):
    return interval(judged(assertion, {"a": list(a), "b": list(b)}, **keys))


def ends(estimate):
    return estimate.low, estimate.high


def independent(*arrays):
    return [([Runs(x, 0.0, str(place))], (-1.0) ** place) for place, x in enumerate(arrays)]


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
def test_means_use_the_textbook_t_intervals(confidence):
    assert of("a > 1", confidence=confidence) == approx(
        stats.ttest_1samp(A - 1, 0).confidence_interval(confidence)
    )
    assert of("a > b", confidence=confidence) == approx(stats.ttest_rel(A, B).confidence_interval(confidence))
    welch = stats.ttest_ind(A, C, equal_var=False).confidence_interval(confidence)
    assert ends(intervals.means(independent(A, C), 1 - confidence)) == approx(welch)


def test_checks_share_the_error_budget():
    verdict = judged("a > b and a > 0", {"a": list(A), "b": list(B)})
    assert ends(next(iter(verdict.findings.values())).estimate) == approx(
        stats.ttest_rel(A, B).confidence_interval(0.975)
    )


@pytest.mark.parametrize("wins", [0, 1, 9, 14])
def test_rates_use_clopper_pearson(wins):
    flags = [1.0] * wins + [0.0] * (14 - wins)
    assert of("a > 0", flags) == approx(stats.binomtest(wins, 14).proportion_ci(), abs=1e-9)


def test_paired_rates_use_wins_and_losses():
    wins, losses = (stats.binomtest(k, 14).proportion_ci(0.975) for k in (7, 2))
    found = of("a > b", [1] * 10 + [0] * 4, [0] * 7 + [1] * 5 + [0] * 2)
    assert found == approx((wins.low - losses.high, wins.high - losses.low))


@pytest.mark.parametrize("n", [6, 9, 14])
def test_median_uses_order_statistics(n):
    assert of("median(a) > 0", A[:n], B[:n]) == approx(stats.quantile_test(A[:n]).confidence_interval())


def test_five_runs_cannot_bound_a_median():
    assert of("median(a) > 0", A[:5], B[:5]) == (-np.inf, np.inf)


def test_iqm_uses_yuen():
    yuen = stats.ttest_ind(A, C, equal_var=False, trim=0.25).confidence_interval()
    assert ends(intervals.iqms(independent(A, C), 0.05)) == approx(yuen)


def test_iqm_across_tasks_pools_the_runs():
    found = intervals.iqms([([Runs(A, 0.0, "s"), Runs(B, 0.0, "s"), Runs(C, 0.0, "t")], 1.0)], 0.05)
    assert found.value == approx(stats.trim_mean([*A, *B, *C], 0.25))


def test_mean_across_tasks_averages_within_each_seed():
    found = intervals.means([([Runs(A, 0.0, "s"), Runs(B, 0.0, "s")], 1.0)], 0.05)
    assert ends(found) == approx(stats.ttest_1samp((A + B) / 2, 0).confidence_interval())


def test_prob_is_the_share_of_pairs_won_on_the_smaller_arm():
    a, c = A.round(), C.round()
    share = stats.mannwhitneyu(a, c).statistic / (14 * 9)
    found = intervals.prob([Runs(a, 0.0, "a")], [Runs(c, 0.0, "c")], 0.05)
    won, lost = 9 * share, 9 - 9 * share
    assert (found.value, *ends(found)) == approx(
        (share, stats.beta.ppf(0.025, won, lost + 1), stats.beta.ppf(0.975, won + 1, lost))
    )


def jackknife(statistic, n=14):
    pseudo = [n * statistic(np.arange(n)) - (n - 1) * statistic(np.delete(np.arange(n), i)) for i in range(n)]
    return statistic(np.arange(n)) + stats.sem(pseudo) * stats.t.ppf([0.025, 0.975], n - 1)


@pytest.mark.parametrize("x", [A, np.exp(2 * A)])
def test_std_spans_the_chi_square_and_log_jackknife_intervals(x):
    chi = x.std(ddof=1) * np.sqrt(13 / stats.chi2.ppf([0.025, 0.975], 13))
    both = [*chi, *np.exp(jackknife(lambda kept: np.log(x[kept].std(ddof=1))))]
    assert of("std(a) > 0", x) == approx((min(both), max(both)))


def test_std_of_two_arms_is_at_least_the_jackknife():
    x = np.exp(2 * A)
    low, high = jackknife(lambda kept: x[kept].std(ddof=1) - B[kept].std(ddof=1))
    found = of("std(a) > std(b)", x)
    assert found[0] == approx(low)
    assert found[1] >= high - 1e-9


def test_plausible_uses_the_noncentral_t():
    reach = A.std(ddof=1) * stats.nct.ppf([0.975, 0.025], 13, 2 * np.sqrt(14)) / np.sqrt(14)
    assert of("plausible(a, 5)") == approx(5 - A.mean() - reach)


def test_ratio_is_fiellers_interval():
    (var_a, cov), (_, var_b) = np.cov(A, B) / 14 * stats.t.ppf(0.975, 13) ** 2
    roots = np.roots([B.mean() ** 2 - var_b, -2 * (A.mean() * B.mean() - cov), A.mean() ** 2 - var_a])
    assert of("a / b > 0") == approx(sorted(roots))
    assert of("a / b > 0", b=-B) == approx(sorted(-roots))


def test_ratio_is_unbounded_until_the_denominator_has_a_sign():
    assert of("a / b > 0", b=B - B.mean() + 0.01) == (-np.inf, np.inf)


def test_relative_tolerance_carries_the_right_sides_uncertainty():
    expected = np.add(stats.ttest_rel(A, 1.2 * B).confidence_interval(), 0.2 * B.mean())
    assert of("a > b", tolerance="20%") == approx(expected)
