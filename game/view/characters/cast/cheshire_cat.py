"""The Cheshire Cat: a wide head, and a tail that curls as high. He is grey, so that nobody takes him for a grinner."""

from game.core.shapes import Shape, box, join, lathe
from game.view.characters.cast.anatomy import INK, PINK, WHITE, ball, feature, skull, tube
from game.view.characters.cast.clothes import BRASS, DARK, Costume, arm, frock_coat, jacket, leg, ruff, shoe, waistcoat
from game.view.characters.models.astronaut import jet_pack
from game.view.characters.models.parts import both_sides, dressed, facets_of, spot
from game.view.characters.tint_masks import TEAM

_FUR, _STRIPE, _PALE = 0xA9A2CC, 0x574C86, 0xEDE6FF


def cheshire_cat() -> Costume:
    curl = (
        (0, -0.17, -0.05, 0.05), (-0.08, -0.33, -0.1, 0.065), (-0.24, -0.42, -0.04, 0.08), (-0.37, -0.44, 0.1, 0.09),
        (-0.42, -0.42, 0.27, 0.095), (-0.4, -0.38, 0.43, 0.095), (-0.42, -0.35, 0.57, 0.085),
        (-0.51, -0.34, 0.65, 0.065), (-0.6, -0.34, 0.62, 0.0),
    )  # fmt: skip
    hips = join(frock_coat(_PALE, 0.215), tube(curl, (_PALE, TEAM), 7).scaled(0.85, 1, 0.72))
    chest = join(jacket(_PALE), ruff(0.16, DARK), ball(0.04, BRASS, 5, 0.1).moved(0, 0.185, 0.08), jet_pack())
    limbs = arm(_PALE, _STRIPE), leg(_FUR, _STRIPE, shoe(_FUR, _PALE))
    return Costume(dressed((hips, waistcoat(_PALE, None), chest, _head()), *limbs))


def _head() -> Shape:
    head = skull(_FUR)
    head = head.painted(_STRIPE, where=(facets_of(head, 12) % 2 == 1) & (head.centres @ (0, -1, 1) > 0.08))
    ear = lathe([(0.105, 0), (0, 0.22)], 4).scaled(1.15, 0.6, 1).painted(_STRIPE)
    ear = ear.painted(PINK, 0.04, ear.centres[:, 1] > 0.01).moved(0, 0.01, 0.15).turned("y", 33)
    tuft = lathe([(0.085, 0.15), (0, 0.31)], 4).painted(_PALE, 0.02)
    slit = join(spot(0.047, 0.043, 0xFFE23C, 0.25), spot(0.013, 0.04, INK).moved(0, 0.004, 0)).turned("y", -14)
    sides = join(ear, tuft.turned("y", 96), tuft.turned("y", 120), feature(slit, 23, 15))
    nose = feature(ball(0.022, PINK, 4).scaled(1.4, 1, 0.9), 0, -2)
    return join(head, both_sides(sides), nose, *map(_tooth, range(7))).scaled(1.1, 1, 1)


def _tooth(number: int) -> Shape:
    along = number / 3.0 - 1.0
    height = 0.07 * (1.0 - 0.6 * along * along)
    gum, tooth = box(0.06, 0.016, height + 0.018).painted(INK), box(0.043, 0.024, height).painted(WHITE, 0.22)
    return feature(join(gum, tooth).turned("y", -32 * along), 46 * along, -26 + 17 * along * along)
