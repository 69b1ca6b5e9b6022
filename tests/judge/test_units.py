"""Folds, test items and tasks, from tables, functions and commands, against formulas written out afresh."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

RNG = np.random.default_rng(0)
CLAIM = "y(m='a') > y(m='b')"
STORED = """
import json, sys

def run(seed, m):
    rows = [row for row in json.load(open("rows.json")) if row["m"] == m and row.get("seed", seed) == seed]
    return {name: [row[name] for row in rows] for name in rows[0] if name not in ("m", "seed")}

if __name__ == "__main__":
    print(json.dumps(run(int(sys.argv[1]), sys.argv[2])))
"""
KINDS = {
    "table": {"table": "rows.json"},
    "function": {"python": "stored.py:run", "params": {"m": "a"}},
    "command": {"command": "python stored.py {seed} {m}", "params": {"m": "a"}},
}


def long(a, b, **labels):
    """Two arms as shuffled rows."""
    frames = [pd.DataFrame({"m": name, **labels, "y": np.ravel(y)}) for name, y in (("a", a), ("b", b))]
    return pd.concat(frames).sample(frac=1, random_state=0)


def verified(project, rows, claim=CLAIM, kind="table", **keys):
    project.write("rows.json", json.dumps(rows.to_dict("records")))
    project.write("stored.py", STORED)
    seeds = rows.seed.nunique() if "seed" in rows else 1
    keys |= {"deterministic": True} if seeds == 1 and kind != "table" else {}
    project.study(claim, experiment=KINDS[kind] | keys, seeds=seeds)
    return project.claim()


def ends(claim):
    return claim.checks[0].low, claim.checks[0].high


def t_interval(mean, variance, df, skew=0.0):
    """`skew` is that of the mean."""
    critical = stats.t.ppf(0.975, df)
    extra = skew * (2 * critical**2 + 1) / 3
    return approx(mean + np.sqrt(variance) * np.array([-critical + min(extra, 0), critical + max(extra, 0)]))


def over_independent(x):
    return t_interval(x.mean(), stats.sem(x) ** 2, len(x) - 1, stats.skew(x) / np.sqrt(len(x)))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("repeats", ["seed", "rep"])
def test_folds_get_the_corrected_t(project, kind, repeats):
    a, b = RNG.normal(size=(2, 15))
    rows = long(a, b, **{repeats: np.repeat([1, 2, 3], 5), "k": np.tile(range(5), 3)})
    claim = verified(project, rows, kind=kind, fold="k", **({"repeat": "rep"} if repeats == "rep" else {}))
    assert ends(claim) == t_interval(np.mean(a - b), np.var(a - b, ddof=1) * (1 / 15 + 1 / 4), 14)
    assert (claim.unit, claim.evidence) == ("fold", "15 folds")


def test_random_resamples_use_their_test_share(project):
    a, b = RNG.normal(size=(2, 30))
    claim = verified(project, long(a, b, seed=range(30)), test_share=0.2)
    assert ends(claim) == t_interval(np.mean(a - b), np.var(a - b, ddof=1) * (1 / 30 + 1 / 4), 29)


@pytest.mark.parametrize("kind", KINDS)
def test_items_are_paired_and_clusters_count_as_one(project, kind):
    a, b = RNG.normal(size=(2, 200)) + RNG.normal(size=(2, 20)).repeat(10, axis=1)
    rows = long(a, b, item=[f"q{n}" for n in range(200)], page=[f"p{n // 10}" for n in range(200)])
    by_page = (a - b).reshape(20, 10).mean(axis=1)
    clustered = verified(project, rows, kind=kind, example="item", cluster="page")
    assert ends(clustered) == over_independent(by_page)
    assert clustered.evidence == "200 test items in 20 clusters"
    plain = verified(project, rows.drop(columns="page"), kind=kind, example="item")
    assert ends(plain) == over_independent(a - b)


def test_unequal_clusters_follow_bell_and_mccaffreys_matrices(project):
    page = np.repeat(range(8), [1, 2, 3, 5, 8, 13, 21, 34])
    a, b = RNG.normal(size=(2, len(page)))
    n, members = len(page), (page == np.arange(8)[:, None]) * 1.0
    maker = np.eye(n) - 1 / n
    g = np.array([own / np.sqrt(1 - own.sum() / n) / n for own in members]) @ maker
    eigenvalues = np.linalg.eigvalsh(g @ g.T)
    claim = verified(project, long(a, b, item=range(n), page=page), example="item", cluster="page")
    assert ends(claim) == t_interval(
        np.mean(a - b), np.sum((g @ (a - b)) ** 2), eigenvalues.sum() ** 2 / np.sum(eigenvalues**2)
    )


@pytest.mark.parametrize("kind", ["table", "function"])
def test_seeds_and_items_both_count_as_in_a_two_way_analysis_of_variance(project, kind):
    a, b = RNG.normal(size=(2, 4, 50)) + RNG.normal(size=(2, 4, 1)) + RNG.normal(size=(2, 1, 50))
    d = a - b
    rest = d - d.mean(axis=0) - d.mean(axis=1, keepdims=True) + d.mean()
    squares = np.array(
        [50 * d.mean(axis=1).var(ddof=1), 4 * d.mean(axis=0).var(ddof=1), -np.sum(rest**2) / 147]
    )
    skew = stats.skew(d.mean(axis=0)) / np.sqrt(50) * (squares[1] / squares.sum()) ** 1.5
    rows = long(a, b, seed=np.repeat([1, 2, 3, 4], 50), item=np.tile(range(50), 4))
    claim = verified(project, rows, kind=kind, example="item")
    assert ends(claim) == t_interval(
        d.mean(), squares.sum() / 200, squares.sum() ** 2 / np.sum(squares**2 / [3, 49, 147]), skew
    )
    assert claim.evidence == "50 test items under 4 seeds"


def test_right_answers_in_a_few_clusters_do_not_prove_a_high_rate(project):
    rows = long(np.ones(100), np.ones(100), item=range(100), page=np.arange(100) // 10)
    claim = verified(project, rows, "y(m='a') > 0", example="item", cluster="page")
    assert ends(claim) == approx(stats.binomtest(10, 10).proportion_ci())


@pytest.mark.parametrize(
    ("change", "claim", "keys", "message"),
    [
        (lambda rows: rows.iloc[1:], CLAIM, {"example": "k"}, "with 19 in common"),
        (lambda rows: rows.iloc[1:], CLAIM, {"fold": "k", "test_share": 0.1}, "with 19 in common"),
        (lambda rows: rows, CLAIM, {"fold": "k"}, "may be repeats of fewer"),
        (
            lambda rows: rows,
            "median(y(m='a')) > 0",
            {"fold": "k", "test_share": 0.1},
            "no sound interval over 20 resamples",
        ),
        (
            lambda rows: rows,
            "plausible(y(m='a'), 0)",
            {"example": "k"},
            "no sound interval over 20 test items",
        ),
    ],
)
def test_what_a_design_cannot_support_is_refused(project, change, claim, keys, message):
    found = verified(project, change(long(*RNG.normal(size=(2, 20)), k=range(20))), claim, **keys)
    assert found.status == "error"
    assert message in found.reason


@pytest.mark.parametrize("keys", [{"cluster": "k"}, {"repeat": "k"}, {"fold": "k", "example": "k"}])
def test_unit_keys_that_do_not_go_together_are_refused(project, keys):
    project.write("stored.py", STORED)
    project.study(CLAIM, experiment=KINDS["function"] | keys)
    assert f"`{next(iter(keys))}`" in project.refusal()


@pytest.fixture
def scores(project):
    """Three methods on 20 data sets, each with two seeds of its own."""
    values = (
        RNG.normal(size=(3, 20, 2)) + np.array([1.5, 0.5, 0])[:, None, None] + 10 * RNG.normal(size=(20, 1))
    )
    index = pd.MultiIndex.from_product(
        [list("abc"), [f"d{n:02}" for n in range(20)], [1, 2]], names=["m", "dataset", "seed"]
    )
    rows = pd.DataFrame({"y": values.ravel()}, index).reset_index()
    rows.assign(seed=np.tile(np.arange(40), 3)).to_csv(project.root / "scores.csv", index=False)
    return values.mean(axis=2)


def test_claims_over_tasks(project, scores):
    a, b, _ = scores
    claims = [
        CLAIM,
        f"prob({CLAIM}) > 0.5",
        "rank(y(m='a'), m=['a', 'b', 'c']) < 2",
        "mean(y(m='a')) > mean(y(m='b'))",
    ]
    project.study(
        *({"assert": text, "over": "dataset"} for text in claims), experiment={"table": "scores.csv"}
    )
    signed, won, rank, mean = project.verify().claims
    assert (
        stats.wilcoxon(a - b - ends(signed)[0] + 1e-9).pvalue
        <= 0.05
        < stats.wilcoxon(a - b - ends(signed)[0] - 1e-9).pvalue
    )
    assert np.add(ends(won), 0.5) == approx(list(stats.binomtest(int(sum(a > b)), 20).proportion_ci()))
    assert [point.estimate for point in rank.rankings[0].points] == approx(
        stats.rankdata(-scores, axis=0).mean(axis=1)
    )
    assert ends(mean) == over_independent(a - b)
    assert signed.checks[0].left.estimate == approx(a.mean())
    assert (rank.status, signed.evidence, len(signed.checks[0].tasks)) == ("pass", "20 datasets", 20)


def by_task_and_seed(project, a, b, *claims, **keys):
    """The arms have a row for each task and a column for each seed."""
    dataset, seed = np.indices(np.shape(a)).reshape(2, -1)
    long(a, b, dataset=dataset, seed=seed).dropna().to_csv("scores.csv", index=False)
    project.study(
        *({"assert": text, "over": "dataset", **keys} for text in claims), experiment={"table": "scores.csv"}
    )
    return project.verify().claims


@pytest.mark.parametrize(("seeds", "confidence"), [(2, 0.95), (3, 0.999), (10, 0.8), (30, 0.95)])
def test_where_only_the_seed_matters_the_interval_over_tasks_is_that_over_seeds(project, seeds, confidence):
    rng = np.random.default_rng(seeds)
    a, b = rng.normal(size=(2, 1, seeds))
    levels, noise = rng.normal(size=(40, 1)), 1e-5 * rng.normal(size=(40, seeds))
    claims = [CLAIM, "mean(y(m='a')) > mean(y(m='b'))"]
    expected = stats.ttest_rel(a[0], b[0]).confidence_interval(confidence)
    for claim in by_task_and_seed(project, levels + a + noise, levels + b, *claims, confidence=confidence):
        assert [claim.checks[0].low, claim.checks[0].high] == approx(expected, rel=1e-3, abs=1e-3)


def test_the_order_of_the_seeds_changes_no_interval_even_if_tasks_lack_some(project):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 1, 12)) + 0.1 * rng.normal(size=(2, 20, 12))
    b[:, 11] -= 3
    a[np.arange(20), np.arange(20) % 12] = np.nan
    order = rng.permutation(12)
    (first,), (second,) = (
        by_task_and_seed(project, a[:, own], b[:, own], CLAIM) for own in (slice(12), order)
    )
    assert ends(first) == approx(ends(second))
    assert first.status == "inconclusive"


def test_noise_that_paired_arms_share_does_not_hide_a_seeds_luck(project):
    rng = np.random.default_rng(0)
    splits, luck = 10 * rng.normal(size=(20, 5)), np.array([3, -0.5, 0.2, -0.3, 0.4])
    (claim,) = by_task_and_seed(project, splits + luck + 0.01 * rng.normal(size=(20, 5)), splits, CLAIM)
    low, high = stats.ttest_1samp(luck, 0).confidence_interval()
    assert claim.checks[0].high - claim.checks[0].low >= 0.9 * (high - low)


def test_one_lucky_model_wins_every_task_and_proves_nothing(project):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(30, 1)) + 0.05 * rng.normal(size=(2, 30, 4))
    claims = [CLAIM, f"prob({CLAIM}) > 0.5", "rank(y(m='a'), m=['a', 'b']) < 1.5"]
    found = by_task_and_seed(project, a + np.array([3, -0.5, 0.2, -0.3]), b, *claims)
    assert [claim.status for claim in found] == ["inconclusive"] * 3
    assert all("Give each dataset more seeds" in claim.reason for claim in found)
    assert all(check.low >= -0.5 and check.high <= 0.5 for claim in found[1:] for check in claim.checks)


def test_a_task_with_one_seed_has_that_seeds_whole_luck(project):
    rng = np.random.default_rng(0)
    luck = np.array([1.6, -1.2, 0.9, -0.8, 1.0])
    a, b = (
        np.arange(100)[:, None] + luck + 1e-4 * rng.normal(size=(100, 5)),
        np.arange(100.0)[:, None] + 0 * luck,
    )
    a[4:, 1:] = b[4:, 1:] = np.nan
    (claim,) = by_task_and_seed(project, a, b, CLAIM)
    margin = stats.t.ppf(0.975, 4) * luck.std(ddof=1)
    assert ends(claim) == approx([luck[0] - margin, luck[0] + margin], abs=0.01)


@pytest.mark.parametrize("luck", [[1.6, -1.2, 0.9, -0.8, 1.0], [1.6, -1.2, 0.9, -0.8, -0.5]])
def test_luck_neither_shows_nor_refutes_that_two_arms_are_close(project, luck):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(20, 1)) + 0.02 * rng.normal(size=(2, 20, 5))
    gap = "(y(m='a') - y(m='b'))"
    claims = [
        f"mean(abs({gap})) < 0.1",
        f"prob(abs({gap}) < 0.1) > 0.5",
        f"mean({gap} ** 2) < 0.01",
        f"mean(max({gap}, -{gap})) < 0.1",
    ]
    assert {claim.status for claim in by_task_and_seed(project, a + luck, b, *claims)} == {"inconclusive"}
    assert {claim.status for claim in by_task_and_seed(project, a, b, *claims)} == {"pass"}


def test_a_seeds_luck_that_both_arms_share_cancels(project):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(30, 1)) + rng.normal(size=5) + 0.05 * rng.normal(size=(2, 30, 5))
    assert by_task_and_seed(project, a + 0.1, b, CLAIM)[0].status == "pass"


def test_winning_a_few_tasks_proves_nothing(project, scores):
    claims = [CLAIM, f"prob({CLAIM}) > 0.5", "rank(y(m='a'), m=['a', 'b']) < rank(y(m='b'), m=['a', 'b'])"]
    won = [f"d{n:02}" for n in np.flatnonzero(scores[0] > scores[1])[:4]]
    project.study(
        *({"assert": text, "over": {"dataset": won}} for text in claims), experiment={"table": "scores.csv"}
    )
    assert {claim.status for claim in project.verify().claims} == {"inconclusive"}


def test_tasks_that_one_arm_lacks_are_refused_with_the_way_to_name_the_common_ones(project, scores):
    pd.read_csv("scores.csv").query("m != 'b' or dataset != 'd07'").to_csv("scores.csv", index=False)
    project.study({"assert": CLAIM, "over": "dataset"}, experiment={"table": "scores.csv"})
    assert "lacks 1 of the 20 tasks: d07" in project.refusal()
    assert "`over: {dataset: common}`" in project.refusal()
    project.study({"assert": CLAIM, "over": {"dataset": "common"}}, experiment={"table": "scores.csv"})
    assert project.claim().tasks == 19
