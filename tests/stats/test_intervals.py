"""Each interval against SciPy's, or against its definition."""

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from checker.stats import means, ranks, rates
from checker.stats.designs import Seeds, Tasks
from checker.stats.samples import Runs
from tests.project import interval, judged

RNG = np.random.default_rng(0)
A, B, C = RNG.normal(3, 1, 14), RNG.normal(2, 0.5, 14), RNG.normal(2, 2, 9)


def of(assertion, a=A, b=B, **keys):
    return interval(judged(assertion, {"a": list(a), "b": list(b)}, **keys))


def ends(estimate):
    return estimate.low, estimate.high


def seeded(x, labels):
    return Runs(x, 0.0, Seeds(labels=labels, count=len(x), names=range(len(x))))


def independent(*arrays):
    return [([seeded(x, str(place))], (-1.0) ** place) for place, x in enumerate(arrays)]


def skew_aware(x, confidence=0.95):
    """The textbook interval, with the end on the side of the long tail moved out."""
    low, high = stats.ttest_1samp(x, 0).confidence_interval(confidence)
    critical = stats.t.isf((1 - confidence) / 2, len(x) - 1)
    extra = stats.sem(x) * stats.skew(x) * (2 * critical**2 + 1) / (3 * np.sqrt(len(x)))
    return low + min(extra, 0), high + max(extra, 0)


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
@pytest.mark.parametrize("n", [2, 5, 9])
def test_means_of_a_few_runs_use_the_textbook_t_intervals(confidence, n):
    a, b = A[:n], B[:n]
    assert of("a > 0", a, b, confidence=confidence) == approx(
        stats.ttest_1samp(a, 0).confidence_interval(confidence)
    )
    assert of("a > b", a, b, confidence=confidence) == approx(
        stats.ttest_rel(a, b).confidence_interval(confidence)
    )
    welch = stats.ttest_ind(a, C, equal_var=False).confidence_interval(confidence)
    assert ends(means.means(independent(a, C), 1 - confidence)) == approx(welch)


@pytest.mark.parametrize("x", [A, np.exp(A), -np.exp(A), RNG.lognormal(size=500)])
def test_from_ten_runs_the_interval_reaches_further_into_a_long_tail(x):
    assert of("a > 0", x, x) == approx(skew_aware(x))


@pytest.mark.parametrize(
    ("assertion", "level"),
    [
        ("a > b and a > 0", 0.95),
        ("a < b and a > 0", 0.975),
        ("a > b or a > 0", 0.975),
        ("a < b or a < 0", 0.95),
    ],
)
def test_checks_split_the_error_budget_only_where_any_of_them_could_decide(assertion, level):
    verdict = judged(assertion, {"a": list(A), "b": list(B)})
    assert ends(next(iter(verdict.findings.values())).estimate) == approx(skew_aware(A - B, level))


@pytest.mark.parametrize("wins", [0, 1, 9, 14])
def test_rates_use_clopper_pearson(wins):
    flags = [1.0] * wins + [0.0] * (14 - wins)
    assert of("a > 0", flags) == approx(stats.binomtest(wins, 14).proportion_ci(), abs=1e-9)


@pytest.mark.parametrize(("wins", "losses", "n"), [(7, 2, 14), (105, 73, 1190), (0, 0, 40), (12, 0, 30)])
def test_paired_rates_invert_the_score_test(wins, losses, n):
    ties = n - wins - losses

    def score(difference):
        """With the share of losses that is likeliest under this difference, found by search."""
        lost = np.linspace(max(0, -difference), (1 - difference) / 2, 400_001)
        cells = [(wins, lost + difference), (losses, lost), (ties, 1 - 2 * lost - difference)]
        likeliest = lost[np.argmax(sum(special.xlogy(count, share.clip(0)) for count, share in cells))]
        return (wins - losses - n * difference) / np.sqrt(n * (2 * likeliest + difference * (1 - difference)))

    found = of("a > b", [1] * wins + [0] * losses + [1] * ties, [0] * wins + [1] * losses + [1] * ties)
    assert [score(end) for end in found] == approx(stats.t.ppf([0.975, 0.025], n - 1), abs=1e-3)
    if wins:
        assert score(0) ** 2 == approx(
            (wins - losses) ** 2 / (wins + losses), rel=1e-3
        )  # McNemar's statistic


@pytest.mark.parametrize(("off", "on"), [(0, 100), (-1, 1), (0.1, 0.9), (1000, 1001)])
def test_a_metric_with_two_values_is_a_rate_on_any_scale(off, on):
    expected = off + (on - off) * np.array(stats.binomtest(13, 14).proportion_ci())
    assert of("a > 0", [on] * 13 + [off]) == approx(expected)


def test_two_values_in_a_few_runs_are_not_taken_for_bounds():
    assert of("a > 0", [0.91, 0.92, 0.92], B[:3])[0] < 0.91


@pytest.mark.parametrize("n", [6, 12, 50, 250])
def test_signed_ranks_end_where_wilcoxons_test_starts_to_reject(n):
    x = np.random.default_rng(n).normal(size=n)
    found = ranks.pseudomedians([([Runs(x, 0.0, Tasks(labels="", count=n))], 1.0)], 0.05)
    assert found.value == approx(np.median(np.add.outer(x, x)[np.triu_indices(n)]) / 2)
    method = {"method": "exact"} if n <= ranks.EXACT_UP_TO else {"method": "approx", "correction": True}
    for end, outward in ((found.low, -1e-9), (found.high, 1e-9)):
        outside, inside = (stats.wilcoxon(x - end - shift, **method).pvalue for shift in (outward, -outward))
        assert outside <= 0.05 < inside


def test_the_critical_difference_is_nemenyis():
    assert ranks.critical_difference(4, 14, 0.05) == approx(2.569 * np.sqrt(4 * 5 / (6 * 14)), rel=1e-3)


@pytest.mark.parametrize("n", [6, 9, 14])
def test_median_uses_order_statistics(n):
    assert of("median(a) > 0", A[:n], B[:n]) == approx(stats.quantile_test(A[:n]).confidence_interval())


def test_five_runs_cannot_bound_a_median():
    assert of("median(a) > 0", A[:5], B[:5]) == (-np.inf, np.inf)


def test_iqm_uses_yuen():
    yuen = stats.ttest_ind(A, C, equal_var=False, trim=0.25).confidence_interval()
    assert ends(means.iqms(independent(A, C), 0.05)) == approx(yuen)


def test_iqm_across_tasks_pools_the_runs():
    found = means.iqms([([seeded(A, "s"), seeded(B, "s"), seeded(C, "t")], 1.0)], 0.05)
    assert found.value == approx(stats.trim_mean([*A, *B, *C], 0.25))


def test_mean_across_tasks_averages_within_each_seed():
    found = means.means([([seeded(A, "s"), seeded(B, "s")], 1.0)], 0.05)
    assert ends(found) == approx(skew_aware((A + B) / 2))


def test_prob_is_the_share_of_pairs_won_on_the_smaller_arm():
    a, c = A.round(), C.round()
    share = stats.mannwhitneyu(a, c).statistic / (14 * 9)
    found = rates.prob([seeded(a, "a")], [seeded(c, "c")], 0.05)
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
    a, b = A[:9], B[:9]
    (var_a, cov), (_, var_b) = np.cov(a, b) / 9 * stats.t.ppf(0.975, 8) ** 2
    roots = np.roots([b.mean() ** 2 - var_b, -2 * (a.mean() * b.mean() - cov), a.mean() ** 2 - var_a])
    assert of("a / b > 0", a, b) == approx(sorted(roots))
    assert of("a / b > 0", a, -b) == approx(sorted(-roots))


def test_a_power_is_that_of_the_means_interval():
    low, high = skew_aware(A)
    assert of("a ** 2 > 0") == approx((low**2, high**2))
    assert of("a ** -0.5 > 0") == approx((high**-0.5, low**-0.5))
    assert of("a ** 2 > 0", A - A.mean())[0] == 0


@pytest.mark.parametrize("name", ["slope", "exponent"])
def test_a_slope_is_the_mean_of_each_seeds_least_squares_slope(name):
    sizes, scale = np.array([1, 2, 4]), np.log if name == "exponent" else np.asarray
    runs = np.exp(np.random.default_rng(1).normal(size=(5, 8)) / 5) * np.arange(1, 6)[:, None] ** -0.5
    slopes = [stats.linregress(scale(sizes), scale(seed)).slope for seed in runs[sizes].T]
    found = interval(judged(f"{name}(m, p=[1, 2, 2**2]) > 0", *({"m": list(arm)} for arm in runs)))
    assert found == approx(stats.ttest_1samp(slopes, 0).confidence_interval())


def test_ratio_is_unbounded_until_the_denominator_has_a_sign():
    assert of("a / b > 0", b=B - B.mean() + 0.01) == (-np.inf, np.inf)


def test_relative_tolerance_carries_the_right_sides_uncertainty():
    expected = np.add(skew_aware(A - 1.2 * B), 0.2 * B.mean())
    assert of("a > b", tolerance="20%") == approx(expected)


def test_a_relative_band_is_one_check_whose_ends_each_face_their_own_edge():
    margin = 0.9 * B.mean()
    expected = skew_aware(A - 0.1 * B)[0] - margin, skew_aware(A - 1.9 * B)[1] + margin
    assert of("a == b", tolerance="90%") == approx(expected)


@pytest.mark.parametrize("power", [2, 3, -1])
def test_a_negative_value_has_whole_powers_in_each_run(power):
    values = np.array([-1.5, -0.5, 2.0, -3.0, 1.0])
    expected = stats.ttest_1samp(values**power, 0).confidence_interval()
    assert interval(judged(f"mean(y ** {power}) > 0", {"y": values})) == approx(expected)
    assert judged("mean(y ** 0.5) > 0", {"y": values}).status == "error"
