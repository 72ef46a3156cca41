"""The clothes and limbs that the cast share. Each fills the hitbox of its part, and most are in the team's colour."""

from typing import NamedTuple

import numpy as np

from game.core.shapes import Shape, join, lathe
from game.tuning.skeleton import Part
from game.view.characters.cast.anatomy import WHITE, ball
from game.view.characters.models.parts import both_sides, facets_of
from game.view.characters.tint_masks import DEEP_TEAM, TEAM

DARK, BRASS, CREAM = 0x35295C, 0xF2B84A, 0xFFF0CC
BARE_PERCH = 0.165


class Costume(NamedTuple):
    parts: dict[Part, Shape]
    perch: float = BARE_PERCH  # how far above the middle of the head a hat sits,
    perch_ahead: float = 0.0  # and how far before it


def arm(hand: int, cuff: int = WHITE, forearm: int = TEAM, puff: float = 0.082) -> tuple[Shape, Shape, Shape]:
    upper = lathe([(0, -0.2), (0.066, -0.155), (0.072, 0.02), (puff, 0.1), (puff, 0.16), (0, 0.215)], 7).painted(TEAM)
    profile = [(0, -0.19), (0.07, -0.13), (0.068, -0.075), (0.057, -0.07), (0.058, 0.16), (0, 0.195)]
    return upper, lathe(profile, 6, (cuff, cuff, cuff, forearm, forearm)), ball(0.071, hand)


def leg(thigh: int, shin: int, foot: Shape, band: int = TEAM, stripe: int | None = None) -> tuple[Shape, Shape, Shape]:
    upper = lathe([(0, -0.285), (0.08, -0.23), (0.092, 0.0), (0.094, 0.22), (0, 0.285)], 8).painted(thigh)
    if stripe is not None:
        upper = upper.painted(stripe, where=facets_of(upper, 8) % 2 == 0)
    profile = [(0, -0.275), (0.072, -0.225), (0.076, 0.07), (0.09, 0.08), (0.09, 0.14), (0.08, 0.22), (0, 0.28)]
    return upper, lathe(profile, 7, (shin, shin, band, band, thigh, thigh)), foot


def shoe(colour: int, toe: int, length: float = 0.15) -> Shape:
    """The toes are towards z, and y is up."""
    profile = [(0, -0.135), (0.072, -0.1), (0.076, 0.04), (0.074, length - 0.05), (0.045, length - 0.01), (0, length)]
    return lathe(profile, 6, (colour, colour, toe, toe, toe))


def jacket(front: int = WHITE) -> Shape:
    profile = [(0, -0.18), (0.13, -0.15), (0.172, -0.06), (0.182, 0.03), (0.152, 0.11), (0, 0.165)]
    cloth = lathe(profile, 10).painted(TEAM)
    return cloth.painted(front, where=np.isin(facets_of(cloth, 10), (2, 3)))


def waistcoat(front: int = WHITE, buttons: int | None = BRASS) -> Shape:
    cloth = lathe([(0, -0.165), (0.15, -0.1), (0.146, 0.0), (0.14, 0.1), (0, 0.165)], 10).painted(TEAM)
    cloth = cloth.painted(front, where=np.isin(facets_of(cloth, 10), (2, 3)))
    if buttons is None:
        return cloth
    return join(cloth, *(ball(0.02, buttons, 4, 0.05).moved(0, 0.148, z) for z in (-0.02, 0.05)))


def frock_coat(trousers: int, hem: float = 0.24) -> Shape:
    """For the pelvis. It is open at the front."""
    profile = [(0, -0.21), (0.14, -0.175), (hem, -0.11), (0.228, 0.0), (0.185, 0.115), (0.11, 0.18), (0, 0.21)]
    cloth = lathe(profile, 10, (trousers, trousers, DEEP_TEAM, TEAM, TEAM, TEAM))
    return cloth.painted(trousers, where=np.isin(facets_of(cloth, 10), (2, 3)) & (cloth.centres[:, 2] < 0.11))


def bow_tie(colour: int, size: float = 1.0) -> Shape:
    wing = lathe([(0.01, 0), (0.055, 0.09), (0, 0.1)], 4).scaled(1, 0.6, 1).turned("y", 90).painted(colour, 0.04)
    return join(both_sides(wing), ball(0.026, colour, 4)).scaled(size).moved(0, 0.165, 0.1)


def ruff(radius: float, colour: int = WHITE) -> Shape:
    return lathe([(0.1, 0.09), (radius, 0.115), (radius, 0.15), (0.08, 0.175)], 10).painted(colour, 0.02)
