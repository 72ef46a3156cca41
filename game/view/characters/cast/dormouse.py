"""The Dormouse: round ears, shut eyes, and a teapot for trousers."""

from game.core.shapes import Shape, join, lathe
from game.view.characters.cast.anatomy import INK, PINK, WHITE, ball, cheeks, feature, skull, stroke, tube, whiskers
from game.view.characters.cast.clothes import BRASS, DARK, Costume, arm, jacket, leg, ruff, shoe, waistcoat
from game.view.characters.models.astronaut import jet_pack
from game.view.characters.models.parts import both_sides, dressed
from game.view.characters.tint_masks import TEAM

_FUR, _PALE = 0xD9A066, 0xFFEBCB


def dormouse() -> Costume:
    chest = join(jacket(_PALE), ruff(0.165, WHITE), jet_pack())
    limbs = arm(PINK, WHITE), leg(_FUR, _FUR, shoe(PINK, PINK), WHITE)
    return Costume(dressed((_teapot(), waistcoat(_PALE), chest, _head()), *limbs), 0.17, 0.02)


def _teapot() -> Shape:
    body = [(0, -0.21), (0.17, -0.2), (0.26, -0.09), (0.275, -0.02), (0.265, 0.04), (0.2, 0.14), (0.21, 0.175)]
    pot = lathe([*body, (0, 0.2)], 12, (WHITE, TEAM, TEAM, WHITE, TEAM, BRASS, DARK))
    spout = (-0.22, 0, -0.09, 0.085), (-0.36, 0, -0.05, 0.06), (-0.41, 0, 0.08, 0.042), (-0.49, 0, 0.15, 0.036)
    handle = (0.2, 0, 0.1), (0.34, 0, 0.14), (0.43, 0, 0.06), (0.4, 0, -0.07), (0.22, 0, -0.13)
    tail = (0, -0.2, 0.14, 0.03), (0, -0.36, 0.05, 0.035), (0, -0.44, -0.14, 0.06), (0, -0.52, -0.3, 0.0)
    lip = tube((*spout, (-0.48, 0, 0.14, 0.0)), (WHITE, WHITE, BRASS, DARK))
    return join(pot, lip, tube([(*point, 0.03) for point in handle], (BRASS,), 5), tube(tail, (_FUR,), 5))


def _head() -> Shape:
    ear = lathe([(0, -0.03), (0.14, -0.012), (0.15, 0.02), (0.105, 0.018), (0, 0.0)], 10, (_FUR, _FUR, _FUR, PINK))
    ear = ear.turned("x", -90).turned("z", -22).moved(0.215, -0.03, 0.19)
    lash = join(stroke(0.04, INK, 24).moved(-0.016, 0, 0), stroke(0.04, INK, -24).moved(0.016, 0, 0))
    snout = lathe([(0.1, 0.15), (0.065, 0.23), (0, 0.29)], 6).turned("x", -104).painted(_PALE, 0.03)
    nose = ball(0.027, PINK, 5).moved(0, 0.278, -0.068)
    head = skull(_FUR)
    sides = both_sides(join(ear, feature(lash, 27, 9)))
    return join(head, sides, snout, nose, cheeks(), whiskers(WHITE).moved(0, 0.22, -0.06))
