"""Tweedledum, or Tweedledee: round as an egg, under a cap with a pennant."""

from game.core.shapes import Shape, join, lathe, prism
from game.view.characters.cast.anatomy import BLUSH, SKIN, WHITE, ball, eye, feature, skull, smile
from game.view.characters.cast.clothes import BRASS, DARK, Costume, arm, bow_tie, leg, ruff, shoe
from game.view.characters.models.astronaut import jet_pack
from game.view.characters.models.parts import both_sides, dressed, facets_of, spot
from game.view.characters.tint_masks import TEAM


def tweedle() -> Costume:
    profile = [(0, -0.23), (0.2, -0.19), (0.32, -0.06), (0.345, 0.06), (0.34, 0.11), (0, 0.2)]
    breeches = lathe(profile, 12, (DARK, DARK, DARK, BRASS, TEAM)).scaled(1, 0.88, 1)
    profile = [(0, -0.17), (0.335, -0.11), (0.325, -0.02), (0.305, 0.04), (0.265, 0.13), (0, 0.2)]
    belly = lathe(profile, 12, (TEAM, TEAM, WHITE, TEAM, TEAM)).scaled(1, 0.86, 1)
    profile = [(0, -0.18), (0.27, -0.09), (0.245, -0.02), (0.22, 0.03), (0.16, 0.12), (0, 0.165)]
    jersey = lathe(profile, 12, (TEAM, TEAM, WHITE, TEAM, TEAM)).scaled(1, 0.86, 1)
    chest = join(jersey, ruff(0.2), bow_tie(BRASS).moved(0, 0.03, -0.01), jet_pack().moved(0, -0.06, 0.02))
    limbs = arm(SKIN, WHITE, puff=0.095), leg(DARK, WHITE, shoe(DARK, DARK))
    return Costume(dressed((breeches, belly, chest, _head()), *limbs), 0.2)


def _head() -> Shape:
    cap = lathe([(0.19, 0.085), (0.15, 0.165), (0.08, 0.21), (0, 0.22)], 12).painted(TEAM)
    cap = cap.painted(WHITE, where=facets_of(cap, 12) // 2 % 2 == 0)
    peak = ball(0.12, DARK).scaled(1.1, 1, 0.15).moved(0, 0.17, 0.1)
    pennant = prism([(0, 0), (0.24, 0.06), (0, 0.14)], -0.008, 0.008).turned("x", 90).moved(0, 0, 0.33)
    flag = join(lathe([(0.012, 0.15), (0.01, 0.48)], 3).painted(BRASS), pennant.painted(TEAM, 0.08))
    ear = ball(0.05, SKIN, 5).scaled(1, 0.6, 1.1).moved(0.205, 0, -0.01)
    side = join(ear, feature(eye(0.8, glance=-0.01), 17, 4), feature(spot(0.04, 0.032, BLUSH), 40, -17))
    mouth = feature(smile(0.06, 0.022, 0x9A2448), 0, -26)
    flag = flag.turned("z", 215).turned("y", -20)
    return join(skull(SKIN), cap, peak, flag, both_sides(side), mouth, feature(ball(0.028, BLUSH, 5), 0, -10))
