"""Figures made by hand or by the character step, and their poses in terms that a test can measure."""

from types import SimpleNamespace

import numpy as np

from game.core.directions import encode_direction
from game.core.kernels import new_table
from game.core.vec import Vec3, cross, tangent, unit
from game.protocol.cast import DEFAULT_OUTFIT
from game.sim.character.quantise import quantise
from game.sim.net_state import DIRECTION_BITS, POSITION_STEPS, VELOCITY_STEPS, Archetype, NetState, root_of
from game.sim.pose.pose import pose
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import BONES
from tests.support.scenes import PACKED_TUNING, TUNING

RADII = np.array([shape.radius for shape in TUNING.skeleton.shapes])
HALF_LENGTHS = np.array([shape.half_length for shape in TUNING.skeleton.shapes])


def net_state_on(patch, place=(0, 0, 0), velocity=(0, 0, 0), pitch=0.0, grip=(0, 0, 0), **fields):
    """A player on a `scenes.Stage`, facing forward. Vectors are (right, forward, up); `pitch` is in degrees."""
    net_state = new_table(NetState, 1)[0]
    root = patch.at(*place)
    up = unit(root)
    forward = tangent(patch.forward, up)
    axes = np.array([cross(forward, up), forward, up])
    gaze = Vec3(*np.array((0, np.cos(np.radians(pitch)), np.sin(np.radians(pitch)))) @ axes)
    net_state.x, net_state.y, net_state.z = np.rint(np.array(root) * POSITION_STEPS)
    net_state.grip_x, net_state.grip_y, net_state.grip_z = np.rint(np.array(patch.at(*grip)) * POSITION_STEPS)
    net_state.velocity_x, net_state.velocity_y, net_state.velocity_z = np.rint(
        np.array(velocity) @ axes * VELOCITY_STEPS
    )
    net_state.look_u, net_state.look_v = encode_direction(gaze, DIRECTION_BITS)
    net_state.inward_u, net_state.inward_v = encode_direction(forward, DIRECTION_BITS)
    for name, value in {"archetype": Archetype.PLAYER, "team": 1, **fields}.items():
        net_state[name] = value
    return net_state


def net_states_of(states):
    """The figures of a table of characters."""
    net_states = new_table(NetState, len(states))
    for state, net_state in zip(states, net_states, strict=True):
        quantise(state, PACKED_TUNING.match.health, net_state)
    return net_states


def shown(net_states, collision):
    """A table of the figures, posed in the planet's frame."""
    table = new_table(PosedCharacter, len(net_states))
    for slot, (row, net_state) in enumerate(zip(table, net_states, strict=True)):
        row.slot, row.net_state, row.root = slot, net_state, root_of(net_state)
        pose(net_state, PACKED_TUNING, collision, row.bones)
    table["bones"]["position"][..., :3] += table["root"][:, np.newaxis]
    return table


def centres(table):
    """(figures, parts, 3)"""
    return table["bones"]["position"][..., :3].astype(float)


def axes(table):
    """(figures, parts, axis, 3): each part's x, y and z axes, from the textbook matrix of a quaternion."""
    x, y, z, w = np.moveaxis(table["bones"]["rotation"].astype(float), -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
        [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
        [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def capsule_ends(table):
    """Two (figures, bodies, 3) arrays: the ends towards -z and towards +z."""
    middles, half = centres(table)[:, :BONES], axes(table)[:, :BONES, 2] * HALF_LENGTHS[:, np.newaxis]
    return middles - half, middles + half


def scene_of(characters, position, forward, ghost=None, ghost_opacity=0.0, own_opacity=1.0, outfit=DEFAULT_OUTFIT):
    """As much of a scene as the figures need."""
    return SimpleNamespace(
        tuning=TUNING,
        characters=characters,
        players={slot: SimpleNamespace(outfit=outfit) for slot in range(len(characters))},
        ghost=new_table(PosedCharacter, 0) if ghost is None else ghost,
        ghost_opacity=ghost_opacity,
        viewpoint=SimpleNamespace(position=position, forward=forward, own_opacity=own_opacity),
    )


def local(patch, points):
    """Points of the planet's frame, as (right, forward, height) on a `scenes.Stage`."""
    return np.array([patch.local(point) for point in np.reshape(points, (-1, 3))]).reshape(np.shape(points))
