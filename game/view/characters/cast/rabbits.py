"""The White Rabbit, with upright ears and a watch on his back, and the March Hare, whose ears go two ways."""

from game.core.shapes import Shape, box, join, lathe
from game.view.characters.cast.anatomy import INK, PINK, WHITE, ball, eye, feature, leaf, skull, whiskers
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
    ruff,
    shoe,
    waistcoat,
)
from game.view.characters.models.astronaut import jet_pack
from game.view.characters.models.parts import both_sides, dressed
from game.view.characters.tint_masks import DEEP_TEAM, TEAM

_HARE, _PALE, _STRAW = 0xB9793E, 0xFFE2B8, 0xFFDC5A


def white_rabbit() -> Costume:
    ears = both_sides(leaf(0.5, 0.075, WHITE, PINK).turned("y", 5).turned("x", 8).moved(0.085, -0.06, 0.14))
    rim = lathe([(0.058, 0), (0.058, 0.012), (0.047, 0.012)], 8).turned("x", -90).painted(BRASS, 0.08)
    eyes = both_sides(feature(join(eye(white=0xFFD8E4), rim), 21, 8))
    head = join(skull(WHITE), ears, eyes, _muzzle(WHITE, 0.04))
    chest = join(jacket(BRASS), ruff(0.215), _watch().moved(0, -0.17, -0.06))
    trunk = join(frock_coat(DEEP_TEAM), _scut(WHITE)), waistcoat(BRASS, DARK), chest, head
    return Costume(dressed(trunk, arm(WHITE), leg(DEEP_TEAM, WHITE, shoe(WHITE, WHITE, 0.24))), 0.17, 0.045)


def march_hare() -> Costume:
    # No wider, or an ear would reach the crosshair from behind the shoulder.
    straight = leaf(0.48, 0.08, _HARE, _PALE).turned("y", 37).moved(0.1, -0.03, 0.12)
    tip = leaf(0.27, 0.075, _HARE, _PALE).turned("y", -152).moved(-0.27, -0.03, 0.41)
    bent = join(leaf(0.4, 0.075, _HARE, _PALE).turned("y", -33).moved(-0.1, -0.03, 0.12), tip)
    straw = lathe([(0.014, 0.17), (0.01, 0.33), (0, 0.34)], 3).painted(_STRAW, 0.1)
    straws = [straw.turned("y", aside).turned("x", back) for aside, back in ((-14, -8), (4, 16), (16, -16))]
    eyes = feature(eye(1.3, 0xFFF4B0, 0.42), -23, 10), feature(eye(1.0, 0xFFF4B0, 0.6, 0.008), 22, 7)
    head = join(skull(_HARE), straight, bent, *straws, *eyes, _muzzle(_PALE, 0.075))
    trunk = join(frock_coat(_HARE), _scut(_PALE)), waistcoat(_PALE), join(jacket(_PALE), bow_tie(_STRAW), jet_pack())
    limbs = arm(_HARE, _PALE), leg(DEEP_TEAM, _HARE, shoe(_HARE, _PALE, 0.25), _PALE)
    return Costume(dressed((*trunk, head), *limbs))


def _muzzle(colour: int, teeth: float) -> Shape:
    lips = both_sides(ball(0.052, colour, glow=0.04).moved(0.04, 0.18, -0.062))
    incisors = both_sides(box(0.024, 0.014, teeth).moved(0.014, 0.205, -0.095 - teeth / 2)).painted(0xFFFBE0, 0.15)
    nose = ball(0.026, PINK, 5).scaled(1.2, 1, 0.8).moved(0, 0.222, -0.03)
    return join(lips, incisors, nose, whiskers(WHITE).moved(0, 0.19, -0.06))


def _scut(colour: int) -> Shape:
    return ball(0.095, colour, 7, 0.03).moved(0, -0.26, -0.07)


def _watch() -> Shape:
    """It faces backwards."""
    profile = [(0, -0.02), (0.25, -0.01), (0.26, 0.07), (0.225, 0.1), (0.17, 0.09), (0, 0.09)]
    case = lathe(profile, 12, (BRASS, BRASS, BRASS, TEAM, CREAM))
    hour, minute = (box(0.026, long, 0.01).moved(0, long / 2, 0.098).painted(INK) for long in (0.1, 0.155))
    winder = ball(0.045, BRASS, 5).moved(0, 0.285, 0.04).turned("z", 48)
    return join(case, hour.turned("z", 60), minute.turned("z", -35), winder).turned("x", 90)
