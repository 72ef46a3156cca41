"""Figures made by hand or by the character step, and their poses in terms that a test can measure."""

from types import SimpleNamespace

import numpy as np

from game.core.directions import encode_direction
from game.core.kernels import new_table
from game.core.vec import Vec3, cross, tangent, unit
from game.sim.character.quantise import quantise
from game.sim.net_state import DIRECTION_BITS, POSITION_STEPS, VELOCITY_STEPS, Archetype, NetState, root_of
from game.sim.pose.pose import pose
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import BODIES
from tests.support.scenes import TUNED, TUNING

RADII = np.array([shape.radius for shape in TUNING.skeleton.shapes])
HALF_LENGTHS = np.array([shape.half_length for shape in TUNING.skeleton.shapes])


def figure_on(patch, place=(0, 0, 0), velocity=(0, 0, 0), pitch=0.0, grip=(0, 0, 0), **fields):
    """A player on a `scenes.Stage`, facing forward. Vectors are (right, forward, up); `pitch` is in degrees."""
    figure = new_table(NetState, 1)[0]
    root = patch.at(*place)
    up = unit(root)
    forward = tangent(patch.forward, up)
    axes = np.array([cross(forward, up), forward, up])
    gaze = Vec3(*np.array((0, np.cos(np.radians(pitch)), np.sin(np.radians(pitch)))) @ axes)
    figure.x, figure.y, figure.z = np.rint(np.array(root) * POSITION_STEPS)
    figure.grip_x, figure.grip_y, figure.grip_z = np.rint(np.array(patch.at(*grip)) * POSITION_STEPS)
    figure.velocity_x, figure.velocity_y, figure.velocity_z = np.rint(np.array(velocity) @ axes * VELOCITY_STEPS)
    figure.look_u, figure.look_v = encode_direction(gaze, DIRECTION_BITS)
    figure.inward_u, figure.inward_v = encode_direction(forward, DIRECTION_BITS)
    for name, value in {"archetype": Archetype.PLAYER, "team": 1, **fields}.items():
        figure[name] = value
    return figure


def figures_of(states):
    """The figures of a table of characters."""
    figures = new_table(NetState, len(states))
    for state, figure in zip(states, figures, strict=True):
        quantise(state, TUNED.match.health, figure)
    return figures


def shown(figures, solid):
    """A table of the figures, posed in the planet's frame."""
    table = new_table(PosedCharacter, len(figures))
    for slot, (row, figure) in enumerate(zip(table, figures, strict=True)):
        row.slot, row.figure, row.root = slot, figure, root_of(figure)
        pose(figure, TUNED, solid, row.bodies)
    table["bodies"]["position"][..., :3] += table["root"][:, np.newaxis]
    return table


def centres(table):
    """(figures, parts, 3)"""
    return table["bodies"]["position"][..., :3].astype(float)


def axes(table):
    """(figures, parts, axis, 3): each part's x, y and z axes, from the textbook matrix of a quaternion."""
    x, y, z, w = np.moveaxis(table["bodies"]["rotation"].astype(float), -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
        [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
        [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def capsule_ends(table):
    """Two (figures, bodies, 3) arrays: the ends towards -z and towards +z."""
    middles, half = centres(table)[:, :BODIES], axes(table)[:, :BODIES, 2] * HALF_LENGTHS[:, np.newaxis]
    return middles - half, middles + half


def scene_of(characters, position, forward, ghost=None, ghost_opacity=0.0, own_opacity=1.0):
    """As much of a scene as the figures need."""
    return SimpleNamespace(
        tuning=TUNING,
        characters=characters,
        ghost=new_table(PosedCharacter, 0) if ghost is None else ghost,
        ghost_opacity=ghost_opacity,
        viewpoint=SimpleNamespace(position=position, forward=forward, own_opacity=own_opacity),
    )


def local(patch, points):
    """Points of the planet's frame, as (right, forward, height) on a `scenes.Stage`."""
    return np.array([patch.local(point) for point in np.reshape(points, (-1, 3))]).reshape(np.shape(points))
