"""Which cells are bold: the best, and those that are not shown to be worse."""

from collections.abc import Mapping

from scipy.stats import ttest_ind_from_stats

from checker.report.export.summaries import Place, Summary

ALPHA = 0.05
TEST = f"one-sided Welch t-test at {ALPHA:.0%}, Bonferroni-corrected"


def not_worse(rivals: Mapping[Place, Summary], lower_is_better: bool) -> set[Place]:
    """Each rival is tested against the best one, at ALPHA over the number of the others.

    The truly best can only lose to one of those others, so it loses its bold at most ALPHA of the time.
    """
    if len(rivals) < 2:
        return set()
    pick = min if lower_is_better else max
    best = pick(rivals.values(), key=lambda summary: summary.mean)
    level = ALPHA / (len(rivals) - 1)
    return {place for place, summary in rivals.items() if not _differs(summary, best, level)}


def _differs(one: Summary, best: Summary, level: float) -> bool:
    if one.mean == best.mean or one.sd is None or best.sd is None:
        return False
    if one.sd == best.sd == 0:
        return True
    found = ttest_ind_from_stats(one.mean, one.sd, one.runs, best.mean, best.sd, best.runs, equal_var=False)
    return bool(found.pvalue / 2 < level)
