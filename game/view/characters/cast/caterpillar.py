"""The Caterpillar: feelers, spare arms, and a long train of segments."""

import numpy as np

from game.core.shapes import Shape, join, lathe
from game.view.characters.cast.anatomy import (
    ball,
    cheeks,
    eye,
    feature,
    skull,
    smile,
    stroke,
    tube,
)
from game.view.characters.cast.clothes import (
    BRASS,
    DARK,
    Costume,
    arm,
    leg,
    shoe,
)
from game.view.characters.models.parts import both_sides, dressed, facets_of, on_face, spot
from game.view.characters.tint_masks import DEEP_TEAM, TEAM

_HIDE, _PALE = 0x7FDCCB, 0xFFF2B8


def caterpillar() -> Costume:
    spare = tube(((0.1, 0.03, 0, 0.035), (0.25, 0.06, -0.04, 0.03), (0.3, 0.09, 0, 0.03)), (_HIDE,), 4)
    arms = both_sides(join(spare, ball(0.042, BRASS, 4).moved(0.31, 0.1, 0.01)))
    places = (
        (0.0, -0.25, -0.15, 0.175),
        (0.06, -0.42, -0.33, 0.15),
        (0.2, -0.53, -0.44, 0.12),
        (0.36, -0.58, -0.4, 0.09),
    )
    train = [
        _segment(radius, (DEEP_TEAM, TEAM)[number % 2]).moved(x, y, z)
        for number, (x, y, z, radius) in enumerate(places)
    ]
    tip = ball(0.05, BRASS, 5, 0.2).moved(0.45, -0.6, -0.31)
    hips = join(_bellied(0.228, TEAM), arms.moved(0, 0, 0.02).scaled(1.15), *train, tip)
    trunk = hips, join(_bellied(0.185, DEEP_TEAM), arms), _bellied(0.2, TEAM), _head()
    limbs = arm(BRASS, _HIDE, _HIDE), leg(_HIDE, _HIDE, shoe(BRASS, BRASS, 0.19))
    return Costume(dressed(trunk, *limbs))


def _segment(radius: float, colour: int) -> Shape:
    return join(
        ball(radius, colour, 8), both_sides(on_face(spot(0.22 * radius, 0.22 * radius, _PALE), 90, 0, 0.93 * radius))
    )


def _bellied(radius: float, colour: int) -> Shape:
    segment = ball(radius, colour, 10)
    return segment.painted(_PALE, where=np.isin(facets_of(segment, 10), (2, 3)))


def _head() -> Shape:
    feeler = tube(((0.09, 0, 0.16, 0.022), (0.16, 0, 0.33, 0.018), (0.27, 0.04, 0.42, 0.016)), (DARK,), 4)
    bulb = ball(0.062, TEAM, 6, 0.25).moved(0.3, 0.05, 0.43)
    lid = smile(0.047, 0.056, 0x4FAFA8).scaled(1, 1.9, -1).moved(0, 0.003, 0.004)
    side = join(feeler, bulb, feature(join(eye(1.15), lid), 23, 4))
    monocle = lathe([(0.066, 0), (0.066, 0.016), (0.054, 0.016)], 8).turned("x", -90).painted(BRASS, 0.1)
    mouth = feature(stroke(0.06, 0x2E6A78, -10), 3, -28)
    return join(skull(_HIDE), both_sides(side), feature(monocle, 23, 4), mouth, cheeks(_PALE))
