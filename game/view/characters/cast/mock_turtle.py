"""The Mock Turtle: a calf's head on a turtle's shell, and always a tear."""

from game.core.shapes import Shape, join, lathe
from game.view.characters.cast.anatomy import PINK, ball, eye, feature, leaf, skull, stroke, tube
from game.view.characters.cast.clothes import CREAM, DARK, Costume, arm, frock_coat, jacket, leg, shoe, waistcoat
from game.view.characters.models.parts import both_sides, dressed, facets_of
from game.view.characters.tint_masks import DEEP_TEAM, TEAM

_HIDE, _CALF, _MUZZLE, _PLATE = 0x6FB878, 0xE8C9A0, 0xFFB4A8, 0xFFE8A8


def mock_turtle() -> Costume:
    chest = join(jacket(_PLATE), _shell())
    tail = tube(
        ((0, -0.19, -0.1, 0.025), (0, -0.3, -0.3, 0.02), (0, -0.32, -0.38, 0.05), (0, -0.33, -0.5, 0)), (_CALF,), 4
    )
    limbs = arm(_HIDE, _HIDE), leg(_HIDE, _HIDE, shoe(_CALF, DARK))
    return Costume(dressed((join(frock_coat(_PLATE, 0.215), tail), waistcoat(_PLATE, None), chest, _head()), *limbs))


def _shell() -> Shape:
    profile = [(0, -0.02), (1.0, -0.02), (1.04, 0.05), (0.9, 0.1), (0.72, 0.2), (0.4, 0.27), (0, 0.29)]
    shell = lathe(profile, 12, (DEEP_TEAM, _PLATE, _PLATE, TEAM, TEAM, TEAM))
    depth, facets = shell.centres[:, 2], facets_of(shell, 12)
    shell = shell.painted(DARK, where=(depth > 0.1) & (depth < 0.2) & (facets % 3 == 0))
    shell = shell.painted(DEEP_TEAM, where=(depth > 0.2) & (depth < 0.27) & (facets % 2 == 0))
    return shell.painted(_PLATE, where=depth > 0.27).scaled(0.37, 0.42, 0.85).turned("x", 90).moved(0, -0.12, -0.15)


def _head() -> Shape:
    head = skull(_CALF)
    head = head.painted(0x8A5A3C, where=head.centres @ (-0.7, 0.1, 0.7) > 0.12)
    horn = tube(((0.12, 0, 0.13, 0.04), (0.21, 0, 0.18, 0.032), (0.23, 0.01, 0.3, 0.0)), (CREAM,), 5)
    ear = leaf(0.23, 0.062, _CALF, PINK).turned("y", 108).moved(0.16, 0, 0.05)
    nostril = ball(0.014, DARK, 4).moved(0.042, 0.245, -0.065)
    side = join(horn, ear, nostril, feature(eye(1.1, pupil=0.85), 25, 12), feature(stroke(0.06, DARK, 24), 24, 32))
    muzzle = ball(0.1, _MUZZLE, 8, 0.03).scaled(1.2, 0.95, 0.78).moved(0, 0.16, -0.085)
    tear = lathe([(0, -0.025), (0.02, -0.008), (0, 0.04)], 5).painted(0x6CE0FF, 0.4)
    return join(head, both_sides(side), muzzle, feature(tear, 41, -8))
