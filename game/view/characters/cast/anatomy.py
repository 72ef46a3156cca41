"""Heads, faces, ears and tails, of which the cast are made."""

import math
from collections.abc import Sequence

import numpy as np

from game.core.arrays import circle, units
from game.core.shapes import Shape, box, join, lathe, loft
from game.view.characters.models.parts import both_sides, on_face, spot

WHITE, INK, SKIN, BLUSH, PINK = 0xF6F2FF, 0x1E1638, 0xFFD2B4, 0xFF9C9C, 0xFF8FB0
FACE = 0.194  # the radius at which features lie on a `skull`


def ball(radius: float, colour: int, sides: int = 6, glow: float = 0.0) -> Shape:
    rings = max(sides * 2 // 3, 3)
    angles = [math.pi * ring / rings for ring in range(1, rings)]
    profile = [(0, -radius), *((radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles), (0, radius)]
    return lathe(profile, sides).painted(colour, glow)


def skull(colour: int) -> Shape:
    return ball(0.2, colour, 12, glow=0.02)


def feature(shape: Shape, aside: float, rise: float) -> Shape:
    return on_face(shape, aside, rise, FACE)


def eye(size: float = 1.0, white: int = WHITE, pupil: float = 0.74, glance: float = -0.004) -> Shape:
    iris = spot(0.036 * pupil, 0.052 * pupil, INK).moved(glance, 0.004, 0)
    glint = box(0.014, 0.004, 0.016).moved(glance + 0.007, 0.012, 0.018 * pupil).painted(WHITE, 0.15)
    return join(spot(0.037, 0.047, white, 0.06), iris, glint).scaled(size, 1, size)


def stroke(width: float, colour: int, lean: float = 0.0) -> Shape:
    """A brow or a lash."""
    return box(width, 0.02, 0.014).turned("y", lean).painted(colour)


def smile(width: float, height: float, colour: int, glow: float = 0.0) -> Shape:
    oval = spot(width, height, colour, glow, turn=22.5)
    return oval.only(oval.centres[:, 2] < 0.0)


def cheeks(colour: int = BLUSH) -> Shape:
    return both_sides(feature(spot(0.027, 0.017, colour), 42, -20))


def whiskers(colour: int) -> Shape:
    whisker = lathe([(0.006, 0.04), (0, 0.23)], 3).painted(colour)
    return both_sides(join(whisker.turned("y", 80), whisker.turned("y", 100)).turned("z", 8))


def tube(path: Sequence[tuple[float, float, float, float]], colours: Sequence[int], sides: int = 6) -> Shape:
    """A skin round (x, y, z, radius) points. Its stretches take the `colours` in turn."""
    points, radii = np.array(path, np.float64)[:, :3], np.array(path)[:, 3]
    cosines, sines = circle(np.arange(sides) / sides)
    across, rings = np.array((0.6, 0.48, 0.64)), []
    for point, radius, along in zip(points, radii, units(np.gradient(points, axis=0)), strict=True):
        across = units(across - along * (across @ along))  # carried along, so that the skin never twists
        rings.append(point + radius * (np.outer(cosines, across) + np.outer(sines, np.cross(along, across))))
    skin = loft(np.array(rings))
    for number, colour in enumerate(colours):
        skin = skin.painted(colour, where=skin.tags % len(colours) == number)
    return skin


def leaf(length: float, width: float, colour: int, lining: int | None = None) -> Shape:
    """An ear or a feather. It grows along z, and is lined towards +y."""
    blade = lathe([(0.45, 0), (0.85, 0.25), (1, 0.55), (0.72, 0.84), (0, 1)], 6).turned("z", 90)
    is_lined = (abs(blade.centres[:, 0]) < 0.25) & (blade.centres[:, 1] > 0.0)
    is_lined &= blade.centres[:, 2] < 0.84
    blade = blade.scaled(width, 0.45 * width, length).painted(colour, 0.02)
    return blade if lining is None else blade.painted(lining, 0.04, is_lined)
