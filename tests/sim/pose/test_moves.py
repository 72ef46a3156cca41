"""The traversal moves, played by the character step over obstacles of known size."""

from functools import cache

import numpy as np
import pytest

from game.sim.command import Button
from game.sim.net_state import MoveMode
from game.sim.pose.keyframes import Clip, bake
from game.tuning.skeleton import Part
from game.tuning.traversal import MoveKind
from tests.support.characters import RADII, axes, capsule_ends, centres, local, net_state_on, net_states_of, shown
from tests.support.scenes import Stage

# The move, the obstacle's depth, and the heights of its bottom and top
COURSE = [
    (MoveKind.STEP_UP, 4.0, 0.0, 0.3),
    (MoveKind.STEP_UP, 4.0, 0.0, 0.6),
    (MoveKind.HURDLE, 0.2, 0.0, 0.7),
    (MoveKind.HURDLE, 0.45, 0.0, 1.2),
    (MoveKind.VAULT, 0.6, 0.0, 0.7),
    (MoveKind.VAULT, 1.3, 0.0, 1.2),
    (MoveKind.MANTLE, 4.0, 0.0, 0.7),
    (MoveKind.MANTLE, 4.0, 0.0, 1.2),
    (MoveKind.CLIMB, 4.0, 0.0, 1.35),
    (MoveKind.CLIMB, 4.0, 0.0, 2.4),
    (MoveKind.CATCH, 4.0, 0.0, 3.0),
    (MoveKind.SLIDE_UNDER, 1.2, 0.95, 2.0),
]
each_obstacle = pytest.mark.parametrize("obstacle", COURSE, ids=lambda row: f"{row[0].name}-{row[3]}")
each_variant = pytest.mark.parametrize("running", [0, 1])


@cache
def play(obstacle, running):
    """The patch, where the obstacle starts, and the poses from just before the move to just after it."""
    kind, depth, bottom, top = obstacle
    front = 6.0 if running else 0.9
    patch = Stage(size=15.0, cells=30).box((-2.0, 2.0), (front, front + depth), (bottom, top))
    puppet, jumped = patch.puppet(), kind == MoveKind.STEP_UP
    takeoff = (3.2 if kind == MoveKind.CATCH else 1.5) if running else 0.8
    states = []
    for _ in range(120):
        if not jumped and front - patch.local(puppet.position).y < takeoff:
            puppet.press("jump")
            jumped = True
        states.append(puppet.run(1, forward=1.0 if running else 0.4, held=Button.JUMP if jumped else 0))
    net_states = net_states_of(np.concatenate(states))
    during = np.flatnonzero(net_states["mode"] == MoveMode.TRAVERSE)
    assert set(net_states[during][["move", "running"]].tolist()) == {(kind, running)}
    return patch, front, shown(net_states[during[0] - 1 : during[-1] + 2], puppet.collision)


@each_obstacle
@each_variant
def test_limbs_stay_out_of_the_obstacle_and_the_floor(obstacle, running):
    (_, depth, bottom, top), (patch, front, table) = obstacle, play(obstacle, running)
    table = table[table["net_state"]["progress"] > 8]  # outside a move, the hands reach past the hull into any wall
    lower, upper = local(patch, np.array(capsule_ends(table)))
    points = np.array([lower, (lower + upper) / 2, upper])[..., 1:]
    beyond = abs(points - (front + depth / 2, (bottom + top) / 2)) - (depth / 2, (top - bottom) / 2)
    distances = np.linalg.norm(np.maximum(beyond, 0.0), axis=-1) + np.minimum(beyond.max(axis=-1), 0.0)
    sunk = (RADII - np.minimum(distances, points[..., 1])).max(axis=0)
    tick, part = np.unravel_index(sunk.argmax(), sunk.shape)
    assert sunk.max() < 0.08, (Part(part).name, int(table["net_state"]["progress"][tick]), round(sunk.max(), 2))


@each_obstacle
@each_variant
def test_a_hand_takes_the_ledge(obstacle, running):
    (kind, _, _, top), (patch, front, table) = obstacle, play(obstacle, running)
    hands = local(patch, centres(table)[:, [Part.LEFT_HAND, Part.RIGHT_HAND]])
    on_ledge = np.linalg.norm(hands[..., 1:] - (front, top), axis=-1) < RADII[Part.LEFT_HAND] + 0.04
    hands_free = kind in (MoveKind.STEP_UP, MoveKind.SLIDE_UNDER) or (kind == MoveKind.HURDLE and running)
    both = not running and kind != MoveKind.HURDLE
    assert hands_free or (on_ledge.all(axis=1) if both else on_ledge[:, 0]).sum() >= 2


@each_obstacle
@each_variant
def test_a_move_starts_and_ends_without_a_pop(obstacle, running):
    table = play(obstacle, running)[2]
    trunk = centres(table)[:, : Part.HEAD + 1] - table["root"][:, np.newaxis]
    assert np.linalg.norm(np.diff(trunk, axis=0), axis=-1)[[0, -1]].max() < 0.25


def test_the_body_faces_the_obstacle_wherever_the_gaze_goes():
    patch = Stage()
    facing = net_state_on(patch, (0, 0, 1), grip=(0, 0.3, 1), mode=MoveMode.TRAVERSE, move=MoveKind.CLIMB, progress=100)
    net_states = np.array([facing, facing])
    net_states[["look_u", "look_v"]][1] = (1500, -300)
    first, second = axes(shown(net_states, patch.collision()))
    assert first == pytest.approx(second, abs=1e-3)


def test_a_track_with_a_missing_key_is_refused():
    with pytest.raises(ValueError, match="hips track"):
        bake([Clip(at=(0.1, 0.5, 0.9), hips=((0, 0, 0), (0, 0, 1)))])
