"""Whether the ground surely hides one region from another. The server's relevancy and the client's culling both ask.

The test is conservative: it may call a hidden region visible, but never the reverse. First it tries a sphere that lies
wholly under the ground. Then it looks for a point of the highest possible sight line that is below all the ground near
it. Props hide nothing here, and nor does a plate that has gone or soon will.
"""

import math
from typing import NamedTuple

import numpy as np

from game.core.arrays import dots
from game.core.kernels import Array, Table, inline, kernel, long_kernel
from game.core.scalars import clamp, mix
from game.core.vec import Vec3, dot, highest, length, lerp, unit, vec
from game.planet.breaking.pieces import Piece, PieceKind
from game.planet.bvh import CollisionWorld, tick_of
from game.planet.planet import Planet

_CELLS = 80  # along each axis of the cube around the unit sphere
_CELL = 2.0 / _CELLS  # about the angle that one spans
_LEVELS = 6
_STEP = 0.15  # metres in one unit of `floors`
_SAG = 0.1  # the middle of a triangle is less than this nearer to the planet's centre than its corners
_FACETS = 0.99  # the molten core's triangles lie outside this fraction of its radius
_FORESIGHT = 120  # ticks: longer than a client's picture of the planet is ahead of the server, or of a warning
_SAMPLES = 4 / 8, 3 / 8, 5 / 8, 2 / 8, 6 / 8, 1 / 8, 7 / 8  # along a sight line. Its middle is the likeliest to be low


class Horizon(NamedTuple):
    core: float  # the radius of a sphere that is always solid
    triangle: float  # an angle: no point of the ground is further than this from the nearest corner of its triangle
    floors: Array  # [level, x, y, z] -> the lowest ground within `level + 1` cells of that direction, above the core
    opened: Array  # by piece: the plates that `floors` no longer count on


class Region(NamedTuple):
    """All that is within the angle `spread` of the direction `up`, and no further than `top` from the centre."""

    up: Vec3
    spread: float
    top: float


@inline
def region_around(point: Vec3, aside: float, above: float) -> Region:
    return Region(unit(point), math.asin(min(aside / max(length(point), 1.0), 1.0)), length(point) + above)


def core_radius(planet: Planet) -> float:
    """The radius of a sphere that lies wholly under the intact ground."""
    corners = planet.terrain.corners
    return math.sqrt(dots(corners, corners).min()) - _SAG


def horizon_of(planet: Planet) -> Horizon:
    floors = np.full((_LEVELS + 1, _CELLS, _CELLS, _CELLS), 255, np.uint8)
    core = planet.core * _FACETS or core_radius(planet)
    triangle = _survey(floors[0], planet.terrain.corners, core)
    for level in range(1, _LEVELS + 1):
        floors[level] = floors[level - 1]
        for axis in range(3):
            cells = floors[level].swapaxes(0, axis)
            np.minimum(cells[1:], cells[:-1], out=cells[1:])
            np.minimum(cells[:-1], cells[1:], out=cells[:-1])
    return Horizon(core, triangle, floors[1:], np.zeros(len(planet.pieces), np.bool_))


@inline
def _cell_of(up: Vec3) -> tuple[int, int, int]:
    cell = highest((up + Vec3(1.0, 1.0, 1.0)) / _CELL - Vec3(1e-6, 1e-6, 1e-6), Vec3(0.0, 0.0, 0.0))
    return int(cell.x), int(cell.y), int(cell.z)


@long_kernel
def _survey(floors: Array, corners: Array, core: float) -> float:
    """Lower each cell to the lowest triangle with a corner in it. Returns the horizon's `triangle`."""
    longest = 0.0
    for index in range(len(corners)):
        a, b, c = vec(corners[index, 0]), vec(corners[index, 1]), vec(corners[index, 2])
        floor = int((min(length(a), length(b), length(c)) - _SAG - core) / _STEP)
        for corner, neighbour in ((unit(a), unit(b)), (unit(b), unit(c)), (unit(c), unit(a))):
            cell, longest = _cell_of(corner), max(longest, length(corner - neighbour))
            floors[cell] = min(floors[cell], floor)
    return longest / math.sqrt(3.0)


@kernel
def open_horizon(horizon: Horizon, pieces: Table[Piece], collision: CollisionWorld) -> None:
    """Stop counting on the plates that have gone or are about to. Call it whenever they may have changed."""
    for index in range(1, len(pieces)):
        plate = pieces[index]
        if plate.kind != PieceKind.PLATE:
            break
        if horizon.opened[index] or collision.states[index].goes > tick_of(collision) + _FORESIGHT:
            continue
        horizon.opened[index], up = True, unit(vec(plate.centre))
        for level in range(_LEVELS):
            reach = plate.spread + (level + 2) * _CELL  # a cell more, for where a direction lies within its own
            _clear_ball(horizon.floors[level], up, reach)


@inline
def _clear_ball(floors: Array, centre: Vec3, reach: float) -> None:
    """Zero the cells whose middles are within `reach`, a row at a time: an early departure opens hundreds at once."""
    low, high = _cell_of(centre - Vec3(reach, reach, reach)), _cell_of(centre + Vec3(reach, reach, reach))
    middle, radius = (centre + Vec3(1.0, 1.0, 1.0)) / _CELL - Vec3(0.5, 0.5, 0.5), reach / _CELL
    for x in range(low[0], min(high[0] + 1, _CELLS)):
        for y in range(low[1], min(high[1] + 1, _CELLS)):
            square = radius * radius - (x - middle.x) ** 2 - (y - middle.y) ** 2
            if square >= 0.0:
                half = math.sqrt(square)
                floors[x, y, max(math.ceil(middle.z - half), 0) : max(math.floor(middle.z + half) + 1, 0)] = 0


@kernel
def is_hidden(horizon: Horizon, eye: Region, target: Region) -> bool:
    """Whether the ground is between every point of `eye` and every point of `target`."""
    between, spreads, core = dot(eye.up, target.up), eye.spread + target.spread, horizon.core
    # The core hides half of the planet, which needs no trigonometry: a cosine grows by less than its angle shrinks.
    most = between + spreads
    if most < 1.0 and eye.top**2 + target.top**2 + 2.0 * eye.top * target.top * most < (2.0 * core) ** 2:
        return True
    apart = math.acos(clamp(between, -1.0, 1.0)) - spreads
    if apart <= 0.0:
        return False
    cosine, start, end = math.cos(apart), eye.up * eye.top, target.up * target.top
    for t in _SAMPLES:
        near, far = (1.0 - t) * eye.top, t * target.top
        above_core = math.sqrt(near * near + far * far + 2.0 * near * far * cosine) - core  # at most
        if above_core < 0.0:
            return True
        middle = lerp(start, end, t)
        aside = mix(eye.top * eye.spread, target.top * target.spread, t) / length(middle)
        level = int((aside + horizon.triangle) / _CELL)
        if level < _LEVELS and above_core < horizon.floors[level][_cell_of(unit(middle))] * _STEP:
            return True
    return False
