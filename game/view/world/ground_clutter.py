"""Tufts, pebbles, icicles and coals. They give the ground a scale and a biome its look, and have no collision."""

import itertools

import numpy as np

from game.core.arrays import lengths, units
from game.core.kernels import Array, new_table
from game.core.shapes import Shape, icosphere, join, lathe, polygon, triangles
from game.planet.baked import biome_of
from game.planet.biome import ClutterKind, Palette
from game.planet.catalogue import placed
from game.planet.planet import Mesh, Placement, Planet, Surface
from game.planet.rng import Rng

_MOST = 200_000  # of one kind, however large a replay's planet claims to be
_BARE = Surface.ICE, Surface.LAVA, Surface.TEA, Surface.SHALLOWS, Surface.POCKET
_CELL = 0.8  # clutter keeps about this far from floors


def ground_clutter(planet: Planet, palette: Palette, floors: Shape) -> Shape:
    """All of a planet's clutter as one shape, which must be drawn two-sided. Its tags are plates."""
    models = _models(palette)
    paved = _cells_around(floors)
    ground = planet.terrain.only(~np.isin(planet.terrain.surfaces, _BARE))
    a, b, c = ground.corners.transpose(1, 0, 2)
    areas = lengths(np.cross(b - a, c - a)) / 2.0
    area = float(areas.sum())
    ground = ground.only(np.searchsorted(np.cumsum(areas), np.linspace(0.0, 0.9999 * area, len(areas))))  # by area
    rng = Rng(planet.spec.seed)
    counts = {clutter.kind: min(int(area / clutter.area), _MOST) for clutter in biome_of(planet).clutter}
    return join(*(_strewn(models[kind], ground, rng.about(f"litter {kind}"), counts[kind], paved) for kind in counts))


def _strewn(shape: Shape, ground: Mesh, rng: Rng, count: int, paved: Array) -> Shape:
    weights = np.stack([rng.about(corner).between(0.01, 1.0, count) for corner in "abc"], axis=1)[..., np.newaxis]
    under = rng.below(len(ground.corners), count)
    points = (ground.corners[under] * weights).sum(axis=1) / weights.sum(axis=1)
    lush = rng.about("patches").noise(points / 6.0) > rng.about("thinning").between(-0.9, 0.3, count)
    kept = lush & ~np.isin(_cells(points), paved)
    points, plates = points[kept], ground.pieces[under[kept]]

    placements = new_table(Placement, len(points))
    placements["position"], placements["heading"] = points, rng.headings(units(points))
    placements["scale"] = rng.about("scale").between(0.7, 1.4, len(points))
    return Shape(placed(shape, placements), np.tile(shape.colours, (len(points), 1)), plates.repeat(len(shape)))


def _cells(points: Array) -> Array:
    keys: Array = np.floor(points / _CELL).astype(np.int64) @ np.array((1, 1 << 12, 1 << 24))
    return keys


def _cells_around(floors: Shape) -> Array:
    steps = np.array(list(itertools.product((-_CELL, 0.0, _CELL), repeat=3)))
    return np.unique(_cells(floors.centres[:, np.newaxis] + steps))


def _models(palette: Palette) -> dict[ClutterKind, Shape]:
    first, second = palette.caps
    pebble = lathe([(0.17, -0.05), (0.12, 0.09), (0.0, 0.12)], 5).scaled(1.3, 0.9, 1.0).painted(palette.rock)
    left, right = (0.3, 0.1, 0.36), (0.3, -0.1, 0.36)
    frond = triangles(np.array([(0, 0, -0.05), right, left, left, right, (0.68, 0, 0.3)]))
    icicle = lathe([(0.075, -0.05), (0.0, 0.4)], 3).painted(0xC8D8FF, 0.04)
    thorn = lathe([(0.04, -0.05), (0.0, 0.6)], 3).painted(0x301C38)
    spur, barb = icicle.scaled(0.65).turned("y", 25).moved(0.1, 0, 0), thorn.scaled(0.55).turned("y", 48)
    pip = polygon([(0.0, -0.11), (0.08, 0.0), (0.0, 0.11), (-0.08, 0.0)]).painted(0xC83050).moved(0, 0, 0.01)
    card = join(polygon([(-0.17, -0.25), (0.17, -0.25), (0.17, 0.25), (-0.17, 0.25)]).painted(0xE6DAC8), pip)
    chessman = lathe([(0.09, -0.04), (0.03, 0.17), (0.065, 0.24), (0.0, 0.3)], 4)
    leaf = polygon([(0.0, 0.0), (0.06, 0.1), (0.0, 0.28), (-0.06, 0.1)]).turned("x", 14).moved(0, 0, 0.01)
    return {
        "tuft": _tuft(palette.grass),
        "flower": _flower(palette.grass, second),
        "bluebell": _flower(palette.grass, 0xB090FF).scaled(1.25),
        "fern": join(*(frond.turned("z", 72 * leaf) for leaf in range(5))).painted(palette.hedge, 0.05),
        "pebble": pebble,
        "toadstool": _toadstool(first),
        "puffball": _toadstool(second),
        "card": card.turned("x", 28).moved(0, 0, 0.08),
        "icicles": join(icicle, *(spur.turned("z", turn) for turn in (0, 140))),
        "snowdrift": pebble.scaled(4.0, 3.2, 1.7).moved(0, 0, -0.03).painted(0xEEF4FF, 0.02),
        "coal": pebble.scaled(0.8).painted(0x301C38).painted(0xFF6A20, 0.45, where=np.arange(len(pebble)) % 3 == 0),
        "chessman": join(chessman.painted(first), chessman.turned("x", 85).moved(0.3, 0.2, 0.06).painted(second)),
        "tea_leaf": join(leaf, leaf.turned("z", 130).moved(0.15, 0.1, 0)).painted(palette.grass),
        "crumb": pebble.scaled(0.6).painted(0xE0B070),
        "chalk_dust": join(pebble.scaled(0.5), pebble.scaled(0.25).moved(0.2, 0.1, 0)).painted(0x58A0E8, 0.03),
        "marble": icosphere(0).scaled(0.12).moved(0, 0, 0.07).painted(first),
        "thorn": join(thorn, *(barb.turned("z", turn).moved(0, 0, turn / 900) for turn in (90, 240))),
    }


def _tuft(colour: int) -> Shape:
    blade = triangles(np.array([(0.03, -0.045, -0.03), (0.03, 0.045, -0.03), (0.13, 0.0, 0.26)])).painted(colour, 0.05)
    return join(blade, blade.scaled(0.75).turned("z", 115), blade.scaled(1.2).turned("z", 235))


def _flower(stalk: int, petals: int) -> Shape:
    stem = triangles(np.array([(-0.015, 0.0, -0.03), (0.015, 0.0, -0.03), (0.0, 0.0, 0.36)])).painted(stalk)
    return join(stem, lathe([(0.0, 0.32), (0.06, 0.42)], 4).painted(petals, 0.25))


def _toadstool(colour: int) -> Shape:
    stem = lathe([(0.055, -0.05), (0.0, 0.34)], 3).painted(0xE6DAC8)
    return join(stem, lathe([(0.19, 0.21), (0.12, 0.31), (0.0, 0.34)], 6).painted(colour, 0.03))
