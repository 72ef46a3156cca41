"""Breathing, turning on the spot and reaching for the cable, as the character step drives them."""

import numpy as np
import pytest

from game.core.vec import turned
from game.planet.bvh import at_tick
from game.sim.command import Button
from game.sim.net_state import Archetype
from game.tuning.skeleton import BONES, Part
from tests.support.characters import RADII, axes, capsule_ends, centres, local, net_state_on, net_states_of, shown
from tests.support.scenes import TUNING, Stage

FEET = [Part.LEFT_FOOT, Part.RIGHT_FOOT]
LAGS = ["reach_lag", "pull_lag_x", "pull_lag_y", "pull_lag_z", "jolt_x", "jolt_y", "jolt_z"]
ROOFED = Stage(size=30.0, cells=30).box((-13.0, 13.0), (-13.0, 13.0), (14.0, 15.0))


def breaths(**fields):
    """(ticks, parts, 3), over four seconds."""
    patch = Stage(size=6.0)
    net_states, collision = [net_state_on(patch, **fields)], patch.collision()
    return local(patch, [centres(shown(net_states, at_tick(collision, tick)))[0] for tick in range(1, 240, 4)])


def test_who_stands_still_breathes_with_their_feet_in_place_and_never_rises_over_cover():
    places = breaths(crouch=31)
    assert np.ptp(places[:, Part.HEAD, 2]) == pytest.approx(0.018, abs=0.004)
    assert places[:, Part.HEAD, 2].max() + RADII[Part.HEAD] < TUNING.movement.hull.crouch_height + 0.002
    assert np.ptp(places[:, FEET], axis=0).max() < 0.001
    assert np.ptp(breaths()[:, Part.WEAPON], axis=0).max() > 0.01
    assert np.ptp(breaths(archetype=Archetype.DUMMY), axis=0).max() == 0.0


def turn(puppet, degrees_a_second, ticks, **inputs):
    states = []
    for _ in range(ticks):
        puppet.heading = turned(puppet.heading, ROOFED.up, np.radians(degrees_a_second / 60))
        states.append(puppet.run(1, **inputs))
    return np.concatenate(states)


@pytest.mark.parametrize("held", [0, Button.CROUCH])
@pytest.mark.parametrize("rate", [30, -120, 240])
def test_feet_step_round_in_a_turn_and_do_not_slide(rate, held):
    puppet = ROOFED.puppet()
    puppet.run(20, held=held)
    net_states = net_states_of(np.concatenate([turn(puppet, rate, 150, held=held), turn(puppet, 0, 30, held=held)]))

    def slides():
        """How far each foot's toes move between its touching down and its lifting."""
        table = shown(net_states, puppet.collision)
        toes = local(ROOFED, capsule_ends(table)[1][:, FEET])
        down = local(ROOFED, centres(table)[:, FEET])[..., 2] < RADII[Part.LEFT_FOOT] + 0.004
        assert down.any(axis=1).all()
        return [
            np.linalg.norm(np.ptp(stretch, axis=0))
            for places, is_down in zip(toes.transpose(1, 0, 2), down.T, strict=True)
            for stretch in np.split(places[is_down], np.flatnonzero(np.diff(np.flatnonzero(is_down)) > 1) + 1)
        ]

    assert net_states["pivot"].min() < 0 < net_states["pivot"].max()
    assert net_states[-1]["pivot"] == 0
    assert max(slides()) < 0.012
    net_states[["left_twist", "right_twist", "pivot"]] = 0  # the control: feet that turn with the gaze
    assert max(slides()) > 0.25


def largest_jump(net_states, collision):
    """Of any joint in one tick, relative to the root: in metres, and in degrees."""
    table = shown(net_states, collision)
    joints = np.concatenate(capsule_ends(table), axis=1) - table["root"][:, np.newaxis]
    turns = np.linalg.norm(np.diff(axes(table)[:, :BONES], axis=0), axis=-1)
    return np.linalg.norm(np.diff(joints, axis=0), axis=-1).max(), np.degrees(2 * np.arcsin(turns.max() / 2))


def cabled(script, airborne):
    """`script` has an anchor, or None to let go, and the ticks to wait after each."""
    puppet = ROOFED.puppet(height=8.0 * airborne)
    states = [puppet.run(2)]
    for anchor, ticks in script:
        puppet.aim = anchor and ROOFED.at(*anchor, 12.0)
        puppet.press("cable")
        states.append(puppet.run(ticks))
        assert puppet.me.cable.attached == bool(anchor)
    return net_states_of(np.concatenate(states)), puppet.collision


@pytest.mark.parametrize("airborne", [False, True])
@pytest.mark.parametrize(
    "script",
    [
        [((0, 9), 18), (None, 6)],
        [((-8, 3), 18), (None, 6)],
        [((7, -5), 18), (None, 6)],
        [((0, 9), 5), (None, 16)],
        [((-8, 4), 16), (None, 1), ((8, 4), 25)],
        [((0, 9), 16), (None, 3), ((0, -9), 25)],
    ],
    ids=str,
)
def test_no_joint_jumps_when_the_cable_is_fired_released_or_fired_again(script, airborne):
    net_states, collision = cabled(script, airborne)
    metres, degrees = largest_jump(net_states, collision)
    assert metres < 0.25  # about as far as a sprinter's foot moves in every tick
    assert degrees < 45
    net_states[LAGS] = 0  # the control: the pose snaps
    assert largest_jump(net_states, collision)[0] > 0.5


def test_a_settled_swing_sends_no_more_than_its_anchor():
    net_states, _ = cabled([((0, 9), 40)], airborne=True)
    assert set(net_states[LAGS][20:].tolist()) == {(0,) * len(LAGS)}
