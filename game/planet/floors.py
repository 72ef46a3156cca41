"""The patterned floors of zones and of the practice range. They have no collision, and lie just above the ground."""

import math
from dataclasses import replace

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
    kerb = lathe([(ARENA_RADIUS + KERB_WIDTH, 0.005), (ARENA_RADIUS - 0.05, 0.005)], 64).painted(_KERB)
    arena = join(_squares(palette) if biome.paving == "squares" else _roundel(palette, biome.paving == "spokes"), kerb)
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


def _chequer(low: Point2, high: Point2, step: float, palette: Palette) -> Shape:
    xs, ys = np.meshgrid(*(np.arange(start, end - step / 2, step) for start, end in zip(low, high, strict=True)))
    origins = np.stack([xs, ys, np.zeros_like(xs)], axis=-1).reshape(-1, 1, 3)
    piece = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 0), (1, 1, 0), (0, 1, 0)]) * step
    pieces = triangles(origins + piece)
    dark: Array = np.floor(pieces.centres[:, :2] / TILE).sum(axis=1) % 2 == 0
    return pieces.painted(palette.floor[0]).painted(palette.floor[1], where=dark)


def wrapped(flat: Shape, plan: PropLayout) -> Shape:
    return replace(flat, corners=plan.points(flat.corners[..., :2], flat.corners[..., 2] + _LIFT))
