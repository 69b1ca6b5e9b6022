"""A quick, seeded part of benchmarks/calibration.py."""

import pytest

from benchmarks.calibration import allowed, cell
from benchmarks.worlds import WORLDS

TRIALS = 200


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.name)
def test_wrong_verdicts_are_rare_at_the_boundary_and_a_clear_effect_is_found(world):
    shape = world.shapes[0] if world.needs_normality else world.shapes[-1]
    boundary, clear = cell(world, shape, 0.0, TRIALS), cell(world, world.shapes[0], 1.0, 40)
    assert (boundary.failed if world.holds_at_boundary else boundary.passed) <= allowed(TRIALS)
    assert clear.passed > clear.failed
