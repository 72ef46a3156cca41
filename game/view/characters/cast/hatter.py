"""The Hatter: a top hat, wild hair and coat tails."""

from game.core.shapes import Shape, box, join, lathe
from game.view.characters.cast.anatomy import BLUSH, INK, SKIN, WHITE, ball, cheeks, eye, feature, leaf, skull, smile
from game.view.characters.cast.clothes import (
    BRASS,
    CREAM,
    DARK,
    Costume,
    arm,
    bow_tie,
    frock_coat,
    jacket,
    leg,
    shoe,
    waistcoat,
)
from game.view.characters.models.astronaut import jet_pack
from game.view.characters.models.parts import both_sides, dressed, on_face
from game.view.characters.tint_masks import DEEP_TEAM, TEAM

_HAIR, _STRIPE = 0xFF7A2E, 0xB9A8E0


def hatter() -> Costume:
    tails = both_sides(leaf(0.5, 0.1, TEAM).turned("y", 162).turned("x", -24).moved(0.06, -0.16, 0.04))
    chest = join(jacket(CREAM), bow_tie(BRASS, 1.35), jet_pack())
    trunk = join(frock_coat(DARK), tails), waistcoat(CREAM), chest, join(_head(), _top_hat())
    return Costume(dressed(trunk, arm(WHITE), leg(DARK, DARK, shoe(DARK, WHITE, 0.18), stripe=_STRIPE)), 0.49, -0.045)


def _head() -> Shape:
    tuft = lathe([(0.075, 0.14), (0.07, 0.22), (0, 0.34)], 4).painted(_HAIR, 0.05)
    places = (84, 5), (108, 0), (90, -38), (114, -45), (104, -76)
    hair = both_sides(join(*(tuft.turned("y", down).turned("z", back) for down, back in places)))
    head = skull(SKIN)
    head = head.painted(_HAIR, 0.05, head.centres[:, 1] < -0.02)
    eyes = feature(eye(1.15, pupil=0.5), -22, 2), feature(eye(0.95, pupil=0.7), 22, 0)
    grin = join(smile(0.075, 0.055, 0x9A2448), box(0.05, 0.022, 0.022).moved(0, 0, -0.011).painted(WHITE, 0.1))
    return join(head, hair, *eyes, cheeks(), feature(ball(0.036, BLUSH), 0, -12), feature(grin, 0, -27))


def _top_hat() -> Shape:
    brim = [(0, 0.1), (0.19, 0.1), (0.33, 0.125), (0.33, 0.14), (0.175, 0.135)]
    hat = lathe([*brim, (0.18, 0.23), (0.255, 0.5), (0, 0.5)], 12, (DARK, DARK, TEAM, TEAM, CREAM, TEAM, DEEP_TEAM))
    price = join(box(0.11, 0.012, 0.14).painted(WHITE, 0.08), box(0.06, 0.016, 0.018).turned("y", -50).painted(INK))
    return join(hat, on_face(price.turned("x", -14).turned("y", 14).moved(0, 0, 0.27), 48, 0, 0.2)).turned("x", 5)
