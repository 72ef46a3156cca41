import numpy as np
import pytest

from game.sim.command import Button
from game.sim.net_state import PHASE_STEPS, MoveMode
from game.tuning.skeleton import Part
from tests.support.characters import RADII, axes, capsule_ends, centres, local, net_state_on, net_states_of, shown
from tests.support.scenes import RADIUS, Stage

FEET = [Part.LEFT_FOOT, Part.RIGHT_FOOT]


def slope(degrees, towards):
    """A plane through the middle of a patch that rises `towards` an angle from forward; and its normal."""
    patch, tilt, turn = Stage(), np.radians(degrees), np.radians(towards)
    uphill = np.array((np.sin(turn) * np.cos(tilt), np.cos(turn) * np.cos(tilt), np.sin(tilt)))
    across = np.array((np.cos(turn), -np.sin(turn), 0.0))
    patch.parts = [np.array([[-across * 9 - uphill * 5, across * 9 - uphill * 5, uphill * 9]]) + (0, 0, RADIUS)]
    return patch, np.cross(across, uphill)


@pytest.mark.parametrize(
    "inputs",
    [
        {"forward": 0.25},
        {"forward": 1.0},
        {"forward": 1.0, "held": Button.SPRINT},
        {"forward": -1.0},
        {"right": 1.0},
        {"right": -0.7, "forward": 0.7},
        {"right": 0.7, "forward": -0.7},
        {"forward": 1.0, "held": Button.CROUCH},
        {"right": -1.0, "held": Button.AIM},
    ],
    ids=str,
)
def test_a_planted_foot_does_not_slide(inputs):
    patch = Stage(size=25.0, cells=50)
    puppet = patch.puppet()
    puppet.run(20, **inputs)
    table = shown(net_states_of(puppet.run(90, **inputs)), puppet.collision)
    for foot in local(patch, centres(table)[:, FEET]).transpose(1, 0, 2):
        down = foot[:, 2] < RADII[Part.LEFT_FOOT] + 0.004
        planted = down[1:] & down[:-1]
        assert 0.08 < planted.mean() < 0.7
        # The gait is sent in 255ths of a cycle, which is 18 mm of a sprint. The body moves 180 mm in a tick.
        assert np.linalg.norm(np.diff(foot, axis=0), axis=1)[planted].max() < 0.022
        assert np.linalg.norm(np.diff(foot, axis=0)[planted].mean(axis=0)) < 0.004
        assert foot[:, 2].max() > RADII[Part.LEFT_FOOT] + 0.06


@pytest.mark.parametrize("towards", [0, 90, 180, 235])
@pytest.mark.parametrize("degrees", [15, 35])
def test_heels_and_toes_rest_on_a_slope(degrees, towards):
    patch, normal = slope(degrees, towards)
    table = shown([net_state_on(patch), net_state_on(patch, crouch=31)], patch.collision())
    heights = (np.array(capsule_ends(table))[:, :, FEET] - (0, 0, RADIUS)) @ normal
    assert heights == pytest.approx(RADII[Part.LEFT_FOOT], abs=0.005)
    assert axes(table)[:, FEET, 1] @ normal == pytest.approx(1.0, abs=1e-3)


def test_one_foot_stands_on_a_step():
    patch = Stage().box((0.0, 2.0), (-2.0, 2.0), (0.0, 0.24))
    for root_height in (0.0, 0.24):
        table = shown([net_state_on(patch, (0, 0, root_height))], patch.collision())
        heights = local(patch, centres(table)[0, FEET])[:, 2] - RADII[Part.LEFT_FOOT]
        assert heights == pytest.approx((0.0, 0.24), abs=0.03)


def test_a_foot_over_a_cliff_stays_level_with_the_other():
    patch = Stage().box((0.0, 2.0), (-2.0, 2.0), (0.0, 3.0))
    left, right = local(patch, centres(shown([net_state_on(patch, (0, 0, 3))], patch.collision()))[0, FEET])[:, 2]
    assert left == pytest.approx(right, abs=0.03)


@pytest.mark.parametrize("towards", [0, 90, 180])
@pytest.mark.parametrize("mode", [MoveMode.DEAD, MoveMode.SLIDE])
def test_the_dead_and_the_sliding_lie_along_a_slope(mode, towards):
    patch, normal = slope(25, towards)
    table = shown([net_state_on(patch, mode=mode, progress=PHASE_STEPS)], patch.collision())
    gaps = ((np.array(capsule_ends(table))[:, 0] - (0, 0, RADIUS)) @ normal).min(axis=0) - RADII
    assert gaps.min() > -0.08
    assert gaps[[Part.PELVIS, *FEET]].max() < 0.12
