"""The patterned floors of zones and of the practice range. They have no collision, and lie just above the ground."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from game.core.kernels import Array
from game.core.shapes import Point2, Shape, join, lathe, triangles
from game.planet import practice
from game.planet.arenas import ARENA_RADIUS
from game.planet.biome import Biome, Palette
from game.planet.layout import PropLayout
from game.planet.planet import Planet

TILE = 1.5
KERB_WIDTH = 0.35
_LIFT = 0.012
_RINGS, _SECTORS = 18, 60
_KERB = 0xB89868


def floors(planet: Planet, biome: Biome) -> Shape:
    palette = biome.palette
    if planet.spec.practice:
        tiles = (_chequer(low, high, TILE, palette) for low, high in practice.layout().floors)
        return wrapped(join(*tiles), practice.plan())
    kerb = _ring(ARENA_RADIUS - 0.05, ARENA_RADIUS + KERB_WIDTH).moved(0, 0, 0.005).painted(_KERB)
    arena = join(_PAVINGS[biome.paving](palette), kerb)
    return join(*(wrapped(arena, PropLayout(zone.position, zone.heading)) for zone in planet.zones))


def _squares(palette: Palette) -> Shape:
    """Squares, in pieces small enough that those across the rim can be pulled in to it."""
    square = _chequer((-ARENA_RADIUS, -ARENA_RADIUS), (ARENA_RADIUS, ARENA_RADIUS), TILE / 3, palette)
    reaches = np.linalg.norm(square.corners, axis=2, keepdims=True)
    round_floor = replace(square, corners=square.corners * (ARENA_RADIUS / np.maximum(reaches, ARENA_RADIUS)))
    return round_floor.only(reaches.min(axis=(1, 2)) < ARENA_RADIUS)


def _roundel(palette: Palette, spokes: bool) -> Shape:
    """A snowflake with six barbed spokes, or broken rings."""
    floor = lathe([(ARENA_RADIUS * ring / _RINGS, 0.0) for ring in range(_RINGS, -1, -1)], _SECTORS)
    rings = np.floor(np.linalg.norm(floor.centres, axis=1) * (_RINGS / ARENA_RADIUS)).astype(int)
    sectors = np.rint(np.arctan2(floor.centres[:, 1], floor.centres[:, 0]) * (_SECTORS / math.tau)).astype(int)
    if spokes:
        aside = np.abs((sectors + _SECTORS // 12) % (_SECTORS // 6) - _SECTORS // 12)
        light = (aside == 0) | ((aside <= 3) & ((rings - aside) % 4 == 1)) | (rings < 2)
    else:
        light = (rings % 3 == 1) & ((sectors + 5 * rings) % (_SECTORS // 4) > 1)
    return floor.painted(palette.floor[1]).painted(palette.floor[0], where=light)


def _doily(palette: Palette) -> Shape:
    """Rings of lace, each with holes of its own size."""
    rings = []
    for index, inner in enumerate(np.arange(0.0, ARENA_RADIUS, TILE / 2)):
        ring = _ring(inner, inner + TILE / 2).painted(palette.floor[0])
        holes = np.arange(len(ring)) // (1, 4, 2)[index // 2 % 3] % (2, 2, 4)[index // 2 % 3] == 0
        rings.append(ring.painted(palette.floor[1], where=holes & (index % 2 == 1)))
    return join(*rings)


def _baulk(palette: Palette) -> Shape:
    """Cloth, marked with a spot and a D."""
    radii = 0.0, 0.4, 1.5, 2.7, 3.9, 4.15, 5.4, 6.6, 7.8, ARENA_RADIUS
    cloth = join(*(_ring(inner, outer) for inner, outer in pairwise(radii))).painted(palette.floor[1])
    out = np.linalg.norm(cloth.centres, axis=1)
    marks = (out < 0.4) | ((out > 3.9) & (out < 4.15) & (cloth.centres[:, 1] < 0.0))
    line = _chequer((-ARENA_RADIUS, -0.125), (ARENA_RADIUS, 0.125), 0.25, palette).moved(0, 0, 0.005)
    return join(cloth.painted(palette.floor[0], where=marks), line.painted(palette.floor[0]))


_PAVINGS: dict[str, Callable[[Palette], Shape]] = {
    "squares": _squares,
    "spokes": partial(_roundel, spokes=True),
    "rings": partial(_roundel, spokes=False),
    "doily": _doily,
    "baulk": _baulk,
}


def _ring(inner: float, outer: float) -> Shape:
    return lathe([(outer, 0.0), (inner, 0.0)], 64)


def _chequer(low: Point2, high: Point2, step: float, palette: Palette) -> Shape:
    xs, ys = np.meshgrid(*(np.arange(start, end - step / 2, step) for start, end in zip(low, high, strict=True)))
    origins = np.stack([xs, ys, np.zeros_like(xs)], axis=-1).reshape(-1, 1, 3)
    piece = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 0), (1, 1, 0), (0, 1, 0)]) * step
    pieces = triangles(origins + piece)
    dark: Array = np.floor(pieces.centres[:, :2] / TILE).sum(axis=1) % 2 == 0
    return pieces.painted(palette.floor[0]).painted(palette.floor[1], where=dark)


def wrapped(flat: Shape, plan: PropLayout) -> Shape:
    return replace(flat, corners=plan.points(flat.corners[..., :2], flat.corners[..., 2] + _LIFT))
