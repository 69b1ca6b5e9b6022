"""A quick, seeded part of benchmarks/calibration.py."""

from dataclasses import replace

import pytest

from benchmarks import targets
from benchmarks.simulation import allowed, cell
from benchmarks.worlds import UNIT_WORLDS, WORLDS
from checker.stats.schedule import Schedule

TRIALS = 100
# At a distance of 1 these forms are too weak to pass reliably, so their clear case lies further in.
FURTHER = {
    "`a > b`, Welch": 5,
    "`median`, two arms": 2,
    "`std`, two arms": 2,
    "`std`, tolerance": 2,
    "`prob`": 2,
}
FURTHER |= {world.name: 4 for world in WORLDS if "5 seeds" in world.name}
FURTHER |= {"`prob`, 6 tasks": 2, "`a > b` over 8 tasks": 3, "`rank` of 3 over 12 tasks": 3, "`best`": 1.5}
FURTHER |= {"50 test items": 3, "500 test items in 12 unequal clusters": 3, "200 test items under 3 seeds": 2}
FURTHER |= {"`a > b` over 20 tasks, 3 shared seeds": 3, "`rank` of 3 over 20 tasks, 5 shared seeds": 2}


@pytest.mark.parametrize("world", [*WORLDS, *UNIT_WORLDS], ids=lambda world: world.name)
def test_wrong_verdicts_are_rare_at_the_boundary_and_a_clear_effect_is_found(world):
    shape = world.shapes[0] if world.needs_normality else world.shapes[-1]
    boundary = cell(world, shape, 0.0, TRIALS)
    clear = cell(world, world.shapes[0], FURTHER.get(world.name, 1.0), 20)
    assert (boundary.failed if world.holds_at_boundary else boundary.passed) <= allowed(TRIALS)
    assert (clear.passed >= 0.7, clear.failed) == (True, 0)


@pytest.mark.parametrize(
    "name", ["10 x 10 folds, nearest neighbours", "500 test items in 12 unequal clusters"]
)
def test_these_worlds_would_catch_a_judge_that_ignored_their_design(name):
    (world,) = (world for world in UNIT_WORLDS if world.name == name)
    if world.experiment.get("cluster"):
        naive = replace(world, experiment=world.experiment | {"cluster": None})
    else:
        naive = replace(world, experiment={"fold": "fold", "test_share": 1e-9})
    assert cell(naive, world.shapes[0], 0.0, TRIALS).passed > allowed(TRIALS)


@pytest.mark.parametrize("world", [w for w in UNIT_WORLDS if " shared seeds" in w.name], ids=lambda w: w.name)
def test_these_worlds_would_catch_a_judge_that_ignored_shared_seeds(world, monkeypatch):
    monkeypatch.setattr("checker.stats.shared_seeds._luck", lambda *_: None)
    assert cell(world, "normal", 0.0, TRIALS).passed > allowed(TRIALS)


@pytest.mark.parametrize("place", [20, 21, 60, 62, 150])
def test_the_screen_passes_what_the_judge_passes(place):
    draws = list(targets.collapsing_populations())[place].draws(60, 40)
    screened, judged = (how(draws, -0.4, Schedule(10, 40)) for how in (targets.screened, targets.judged))
    assert judged.any()
    assert (screened >= judged).all()
    assert (screened > judged).sum() <= 3  # the judge may give up first


def test_collapses_seldom_make_a_verdict_wrong_by_much():
    rates = [
        targets.wrong(targets.screened, one, 0.6, Schedule(10, 40), 1000)
        for one in list(targets.collapsing_populations())[40:64]
    ]
    assert 0.02 < max(rates) <= allowed(1000)


def test_a_true_reproduction_passes_and_a_false_one_does_not():
    assert targets.reproduced(0, 100) >= 0.85
    assert targets.reproduced(3, 100) <= 0.05
