"""The Dodo: a great hooked beak, stubby wings and plumes."""

import numpy as np

from game.core.shapes import Shape, join, lathe
from game.view.characters.cast.anatomy import (
    WHITE,
    ball,
    eye,
    feature,
    leaf,
    skull,
    stroke,
    tube,
)
from game.view.characters.cast.clothes import (
    DARK,
    Costume,
    arm,
    jacket,
    leg,
    ruff,
    shoe,
    waistcoat,
)
from game.view.characters.models.parts import both_sides, dressed, facets_of
from game.view.characters.tint_masks import DEEP_TEAM, TEAM

_PLUMAGE, _PALE, _BEAK, _HOOK = 0x8FA4D6, 0xEEF0FF, 0xFFC23C, 0xE8742C


def dodo() -> Costume:
    plume = leaf(0.5, 0.11, WHITE).moved(0, 0, 0.12)
    tail = join(*(plume.turned("y", aside) for aside in (-40, -14, 14, 40))).turned("x", 52).moved(0, -0.07, -0.03)
    body = ball(0.255, TEAM, 10)
    body = body.painted(_PALE, where=np.isin(facets_of(body, 10), (2, 3)))
    feathers = (0.44, 84, TEAM), (0.42, 106, DEEP_TEAM), (0.36, 128, WHITE)
    wing = join(*(leaf(length, 0.075, colour).turned("y", down) for length, down, colour in feathers))
    wings = both_sides(wing.turned("z", -18).moved(0.1, -0.15, 0.06))
    chest = join(jacket(_PALE), ruff(0.18, _PALE), wings)
    toe = lathe([(0.035, 0.03), (0, 0.23)], 4).moved(0, -0.035, 0).painted(_HOOK)
    foot = join(shoe(_BEAK, _BEAK), toe.turned("y", -30), toe, toe.turned("y", 30))
    limbs = arm(_PLUMAGE, _PALE), leg(_PLUMAGE, _BEAK, foot, _PALE)
    return Costume(dressed((join(body, tail), waistcoat(_PALE), chest, _head()), *limbs), 0.17, 0.03)


def _head() -> Shape:
    head = skull(_PLUMAGE)
    head = head.painted(_PALE, 0.02, abs(facets_of(head, 12) - 3) <= 1)
    bill = (0, 0.14, -0.05, 0.095), (0, 0.26, -0.04, 0.075), (0, 0.35, -0.03, 0.09), (0, 0.43, -0.07, 0.068)
    beak = tube((*bill, (0, 0.45, -0.19, 0.0)), (_BEAK, _BEAK, _HOOK, _HOOK), 7)
    quill = leaf(0.24, 0.04, TEAM).moved(0, 0, 0.17)
    crest = join(*(quill.turned("y", aside) for aside in (-22, 0, 22))).turned("x", 30)
    eyes = both_sides(join(feature(eye(1.05, pupil=0.55), 31, 17), feature(stroke(0.08, DARK, 14), 32, 35)))
    return join(head, beak, crest, eyes)
