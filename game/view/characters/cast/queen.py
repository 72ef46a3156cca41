"""The Queen of Hearts: hair in the shape of one, a fan of a collar, and a hooped gown."""

from game.core.shapes import Shape, join, lathe
from game.view.characters.cast.anatomy import INK, WHITE, ball, cheeks, eye, feature, leaf, skull, smile, stroke
from game.view.characters.cast.clothes import BRASS, CREAM, DARK, Costume, arm, jacket, leg, shoe, waistcoat
from game.view.characters.models.parts import both_sides, dressed, facets_of, heart
from game.view.characters.tint_masks import DEEP_TEAM, TEAM

_HAIR, _POWDER, _LIPS = 0x8E1430, 0xFFF0EA, 0xE0183C


def queen() -> Costume:
    pleat = leaf(0.36, 0.085, WHITE).moved(0, 0, 0.05)
    collar = join(*(pleat.turned("y", aside) for aside in (-76, -48, -18, 18, 48, 76))).turned("x", 24)
    chest = join(jacket(DARK), collar.moved(0, -0.12, 0.1), heart(0.055, 0.03).moved(0, 0.18, 0.01).painted(BRASS, 0.1))
    limbs = arm(WHITE, BRASS, DARK, puff=0.125), leg(DARK, DARK, shoe(DARK, BRASS))
    return Costume(dressed((_gown(), waistcoat(DARK), chest, _head()), *limbs), 0.235, -0.01)


def _gown() -> Shape:
    hoop = [(0, -0.21), (0.3, -0.27), (0.325, -0.33), (0.325, -0.25), (0.3, -0.03), (0.23, 0.11), (0.11, 0.18)]
    gown = lathe([*hoop, (0, 0.21)], 16, (DARK, DARK, WHITE, TEAM, TEAM, TEAM, TEAM))
    facets, is_above_hem = facets_of(gown, 16), gown.centres[:, 2] > -0.2
    gown = gown.painted(DEEP_TEAM, where=is_above_hem & (facets % 2 == 1))
    gown = gown.painted(CREAM, where=is_above_hem & (abs(facets - 4) <= 1)).scaled(1.32, 0.92, 1)
    return join(gown, heart(0.075, 0.02).turned("x", 7).moved(0, 0.287, -0.13).painted(_LIPS, 0.05))


def _head() -> Shape:
    head = skull(_POWDER)
    head = head.painted(_HAIR, where=head.centres @ (0, -1, 0.8) > 0.02)
    lobe = ball(0.16, _HAIR, 8, 0.02).scaled(1, 0.9, 1.15).turned("y", 30).moved(0.135, -0.04, 0.17)
    lid = smile(0.04, 0.05, 0x6CB8FF).scaled(1, 1.6, -0.55).moved(0, 0.003, 0.024)
    side = join(lobe, feature(join(eye(0.95), lid), 22, -2), feature(stroke(0.065, INK, -24), 21, 19))
    lips = feature(heart(0.027, 0.024).painted(_LIPS, 0.08), 0, -31)
    jewel = heart(0.04, 0.03).moved(0, 0.135, 0.17).painted(BRASS, 0.2)
    return join(head, both_sides(side), cheeks(), lips, jewel, feature(ball(0.016, _POWDER, 4), 0, -15))
