"""The boundary against a simulation, and against Pocock's published constants."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from checker.stats.schedule import Schedule, chance_of_any_miss


@pytest.mark.parametrize(("looks", "critical"), [(2, 2.178), (5, 2.413), (10, 2.555), (20, 2.672)])
def test_equally_spaced_looks_give_pococks_constants(looks, critical):
    assert chance_of_any_miss(tuple(range(1, looks + 1)), 2 * stats.norm.sf(critical)) == approx(
        0.05, abs=2e-4
    )


@pytest.mark.parametrize(
    ("fewest", "most", "overall"), [(10, 40, 0.05), (2, 7, 0.2), (10, 300, 0.05), (39, 40, 0.5)]
)
def test_the_chance_of_any_miss_is_the_one_asked_for(fewest, most, overall):
    schedule, walks = (
        Schedule(fewest, most),
        np.random.default_rng(0).normal(size=(40_000, most)).cumsum(axis=1),
    )
    looks = np.array(schedule.looks)
    missed = np.abs(walks[:, looks - 1]) / np.sqrt(looks) > stats.norm.isf(schedule.alpha(overall) / 2)
    assert missed.any(axis=1).mean() == approx(overall, rel=0.08)


def test_extreme_schedules_have_a_boundary_between_the_obvious_bounds():
    schedule = Schedule(1, 1000)
    assert len(Schedule(1, 100_000).looks) < 500
    assert 1e-9 / len(schedule.looks) < schedule.alpha(1e-9) < 1e-9
    assert Schedule(7, 7).alpha(0.05) == 0.05
