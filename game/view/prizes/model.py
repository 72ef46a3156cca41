"""The crown's mesh: the Queen of Hearts', with a rim of radius 1 at the origin."""

from functools import cache

import numpy as np

from game.core.shapes import Shape, box, icosphere, join, lathe, polygon, prism

_GOLD, _DEEP_GOLD = 0xFFC830, 0xD88818
_ERMINE, _TAIL, _PEARL = 0xFFF8F0, 0x282038, 0xFFF4E8
_VELVET, _DEEP_VELVET = 0xC01840, 0x8C1038
_RUBY, _SAPPHIRE = 0xFF2050, 0x30C8FF
_POINTS = 6
_FLARE = 16.0  # degrees by which the points lean out


@cache
def crown_mesh() -> Shape:
    fur = lathe([(0.0, 0.0), (1.0, 0.0), (1.13, 0.1), (1.13, 0.24), (1.0, 0.34)], 12).painted(_ERMINE, 0.1)
    band = lathe([(1.0, 0.3), (1.03, 0.62), (1.09, 0.66), (1.04, 0.72), (0.9, 0.66)], 12).painted(_GOLD, 0.2)
    cap = lathe([(0.9, 0.6), (0.98, 1.0), (0.78, 1.36), (0.36, 1.5), (0.0, 1.42)], 12)
    pleats = (np.arctan2(cap.centres[:, 1], cap.centres[:, 0]) / np.pi * 6.0 + 0.5) // 1 % 2 == 0
    cap = cap.painted(_VELVET, 0.1).painted(_DEEP_VELVET, 0.06, where=pleats)
    orb = icosphere(0).scaled(0.2).moved(0, 0, 1.6).painted(_GOLD, 0.25)
    top = _heart().turned("z", 90).moved(0, 0, 2.05)
    sides = (_side().turned("z", 360 / _POINTS * number) for number in range(_POINTS))
    return join(fur, band, cap, orb, top, *sides)


def _side() -> Shape:
    """One tall point and one short, facing +x, with their jewels."""
    spot = box(0.06, 0.09, 0.15).moved(1.13, 0, 0.17).painted(_TAIL)
    ruby = _heart().scaled(0.42).moved(1.07, 0, 0.5)
    sapphire = lathe([(0.0, -0.13), (0.1, 0.0), (0.0, 0.13)], 4).moved(1.04, 0, 0.48).painted(_SAPPHIRE, 0.5)
    short = join(_point(0.22, 0.38, _DEEP_GOLD, 0.07), sapphire, spot).turned("z", 180 / _POINTS)
    return join(_point(0.36, 0.85, _GOLD, 0.13), ruby, spot, short)


def _point(half_width: float, height: float, colour: int, pearl_radius: float) -> Shape:
    spike = lathe([(half_width, 0.0), (0.4 * half_width, 0.5 * height), (0.02, height)], 4).turned("z", 45)
    pearl = icosphere(0).scaled(pearl_radius).moved(0, 0, height + 0.6 * pearl_radius).painted(_PEARL, 0.4)
    return join(spike.scaled(0.35, 1.0, 1.0).painted(colour, 0.22), pearl).turned("y", _FLARE).moved(0.99, 0, 0.66)


def _heart() -> Shape:
    """Upright, about 0.7 across, and facing +x."""
    half = [(0.2, -0.13), (0.35, 0.08), (0.33, 0.25), (0.17, 0.33)]
    outline = [(0.0, -0.34), *half, (0.0, 0.2), *((-x, y) for x, y in reversed(half))]
    solid = join(prism(outline, -0.08, 0.08), polygon(outline).scaled(1, 1, -1).moved(0, 0, -0.08))
    return solid.turned("x", 90).turned("z", 90).painted(_RUBY, 0.45)
