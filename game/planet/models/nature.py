"""Mushrooms and rocks."""

from dataclasses import replace

import numpy as np

from game.core.arrays import circle, face_normals, lengths, units
from game.core.shapes import Point2, Shape, icosphere, join, lathe
from game.planet.biome import Palette
from game.planet.models.model import FOUNDATION, PropKinds, PropModel, column, disc
from game.planet.models.paints import IVORY, LAMPLIGHT, PAINT
from game.planet.planet import Surface
from game.planet.rng import Rng

_STEM = 0xD8C8C8
_GILLS = (0xFFC880, 0xE88858)


def mushroom(colour: int, height: float, width: float, dome: float, tilt: float, sides: int = 10) -> PropModel:
    """`height` is to the gills, `width` is the cap's radius and `dome` its height."""
    girth = 0.17 * width + 0.02 * height
    skirt = [(0.85, 0.68), (1.45, 0.66), (0.8, 0.78)] if sides > 10 else [(0.85, 0.6)]
    stalk = [(girth * r, height * z) for r, z in [(1.3, 0.0), *skirt, (0.85, 1.0 + 0.4 * dome / height), (0.0, 1.1)]]
    stem = column(stalk, sides * 2 // 3, [_STEM] * len(stalk), Surface.FUNGUS)

    outline = [(0.0, 0.2), (0.93, 0.0), (1.0, 0.16), (0.82, 0.62), (0.45, 0.92), (0.0, 1.0)]
    profile = [(width * r, dome * z) for r, z in outline]
    cap = lathe(profile, sides).painted(colour, 0.012)
    gills = np.arange(len(cap)) < sides
    for parity, shade in enumerate(_GILLS):
        cap = cap.painted(shade, 0.19, where=gills & (np.arange(len(cap)) % 2 == parity))
    dots = join(spots(profile[2], profile[3], sides, 0), spots(profile[3], profile[4], sides, 1))
    cap, dots = (part.turned("x", tilt).moved(0, 0, height) for part in (cap, dots.painted(IVORY, 0.03)))
    is_giant = height > 10.0
    anchor = height + dome / 4 if is_giant else None
    return PropModel(join(stem, cap.tagged(Surface.SPRING)), dots, anchor, topples=is_giant)


def boulder(palette: Palette, rng: Rng, width: float, height: float) -> PropModel:
    outline = [(0.9, 0.0), (1.0, 0.35), (0.72, 0.85), (0.0, 1.0)]
    rock = column([(width * r, height * z) for r, z in outline], 6, [palette.rock] * 3, Surface.STONE)
    return PropModel(weathered(roughened(rock, rng, 0.22 * width).scaled(1.0, 0.8, 1.0), rng))


def floating_rock(palette: Palette, rng: Rng, cap: int) -> PropModel:
    """It hangs above z = 0. The lamp at its tip tells players that the cable will hold."""
    profile = [(0.0, 0.3), (1.0, 0.9), (1.9, 2.2), (2.7, 3.3), (2.6, 3.8), (0.0, 4.0)]
    rock = lathe(profile, 7, [palette.rock] * 3 + [palette.ground[0], palette.ground[1]]).tagged(Surface.STONE)
    lamp = icosphere(0).scaled(0.55, 0.55, 0.7).moved(0, 0, 0.4).painted(LAMPLIGHT, 0.55).tagged(Surface.STONE)
    sprout = mushroom(cap, 3.0, 2.0, 1.1, 8.0, sides=6)
    collision, trim = (part.scaled(0.5).moved(0.8, 0.3, 3.8) for part in (sprout.collision, sprout.trim))
    return PropModel(join(weathered(roughened(rock, rng, 0.35), rng), lamp, collision), trim, 0.8)


def nature(palette: Palette) -> PropKinds:
    first, second = palette.caps
    rng = [Rng(seed) for seed in range(3)]
    return {
        "mushroom": lambda: [
            mushroom(first, 3.6, 2.3, 1.4, 7.0),
            mushroom(second, 3.3, 2.1, 1.0, -9.0),
            mushroom(first, 5.6, 3.0, 1.7, -5.0),
            mushroom(second, 4.6, 1.7, 2.2, 6.0),
        ],
        "giant_mushroom": lambda: [
            mushroom(first, 13.0, 6.5, 3.6, 6.0, 18),
            mushroom(second, 12.5, 5.5, 2.8, -7.0, 18),
        ],
        "rock": lambda: [
            boulder(palette, rng[n], *size) for n, size in enumerate([(1.6, 1.3), (1.7, 2.3), (1.2, 3.6)])
        ],
        "floating_rock": lambda: [floating_rock(palette, rng[0], first), floating_rock(palette, rng[1], second)],
    }


def spots(lower: Point2, upper: Point2, sides: int, parity: int) -> Shape:
    """A spot on every other facet of one step of a lathed profile."""
    flat = float(circle(0.5 / sides)[0])  # a facet lies nearer the axis than its corners do
    bottom, top = (np.array((radius * flat, 0.0, z)) for radius, z in (lower, upper))
    middle, slope, across = (bottom + top) / 2, units(top - bottom), np.array((0.0, 1.0, 0.0))
    normal = np.cross(across, slope)
    size = min(float(lengths(top - bottom)) * 0.36, float(middle[0]) * 2.3 / sides)
    spot = disc(size, 7).mapped(across, slope, normal).moved(*(middle + normal * PAINT))
    return join(*(spot.turned("z", 360 * side / sides) for side in range(parity, sides, 2)))


def roughened(shape: Shape, rng: Rng, reach: float) -> Shape:
    """Displace corners by noise of their position, so that shared ones stay shared. The foundation stays put."""
    points = shape.corners.reshape(-1, 3)
    shifts = np.stack([rng.about(axis).noise(points * 1.7) for axis in "xyz"], axis=1) * reach
    shifts[points[:, 2] == -FOUNDATION] = 0.0
    return replace(shape, corners=(points + shifts).reshape(-1, 3, 3))


def weathered(shape: Shape, rng: Rng) -> Shape:
    """Each facet a little lighter or darker, and lightest on top."""
    gain = rng.between(0.92, 1.08, len(shape)) + 0.1 * face_normals(shape.corners)[:, 2]
    return replace(shape, colours=np.minimum(shape.colours * gain[:, np.newaxis], 255).astype(np.uint8))
