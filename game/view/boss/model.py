"""The boss's mesh, in radii of its shell. boss.vert beats the wings and floats the crown."""

from functools import cache

from game.core.shapes import Shape, icosphere, join, lathe, prism

SHELL, WING, CROWN = range(3)  # parts, as boss.vert knows them

_PLUMES, _GILT = (0x2A1C4C, 0x5A3E9A), 0xFFC040
_TIPS = 0xFFC814, 0x2358F0, 0xF02828, 0x9432D8, 0xFF7A14, 0x14A84A, 0xC8304A  # the colours of its seven balls


def _feather(length: float, plume: int, tip: int) -> Shape:
    """It points along x."""
    vane = prism([(0, -0.07), (length - 0.4, -0.17), (length - 0.4, 0.17), (0, 0.07)], -0.02, 0.02)
    point = prism([(length - 0.4, -0.17), (length, 0), (length - 0.4, 0.17)], -0.02, 0.02)
    return join(vane.painted(plume, 0.1), point.painted(tip, 0.45))


def _wing() -> Shape:
    """A fan that stands up like a heraldic eagle's, so that it is seen from the front."""
    fan = [
        _feather(2.15 - 0.15 * number, _PLUMES[number % 2], tip)
        .moved(0, 0, 0.03 * number)
        .turned("z", 26 - 13 * number)
        for number, tip in enumerate(_TIPS)
    ]
    coverts = [
        _feather(1.0 - 0.06 * number, _PLUMES[0], _GILT).moved(0, 0, -0.07).turned("z", 20 - 16 * number)
        for number in range(5)
    ]
    return join(*fan, *coverts).turned("x", 68).tagged(WING)


def _crown() -> Shape:
    band = lathe([(0.3, 0), (0.36, 0), (0.4, 0.16), (0.33, 0.16), (0.3, 0)], sides=8).painted(_GILT, 0.2)
    spike = lathe([(0, 0), (0.12, 0), (0, 0.34)], sides=4).scaled(0.5, 1, 1).turned("y", 14).painted(_GILT, 0.25)
    pearl = icosphere(0).scaled(0.05).moved(0.08, 0, 0.34).painted(0xFFF8EA, 0.6)
    point = join(spike, pearl).moved(0.35, 0, 0.14)
    return join(band, *(point.turned("z", 45 * number) for number in range(8))).tagged(CROWN)


@cache
def boss_mesh() -> Shape:
    wing = _wing()
    return join(icosphere(3).tagged(SHELL), wing, wing.scaled(-1, 1, 1), _crown())
