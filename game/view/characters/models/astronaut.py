"""Alice, the first of the cast. A species can wear her model too, as `astronaut`."""

import numpy as np

from game.core.shapes import Shape, box, join, lathe, triangles
from game.tuning.skeleton import Part, Skeleton
from game.view.characters.cast.anatomy import ball
from game.view.characters.models.parts import both_sides, dressed, facets_of, heart, on_face, spot
from game.view.characters.tint_masks import DEEP_HAIR, DEEP_TEAM, HAIR, TEAM

_WHITE, _SKIN, _BLUSH = 0xF6F2FF, 0xFFD2B4, 0xFF9C9C
_INK, _BOOT, _STEEL, _BRASS, _FLAME = 0x1E1638, 0x35295C, 0xBDB8DC, 0xF2B84A, 0x46E6FF


def astronaut(_skeleton: Skeleton) -> dict[Part, Shape]:
    return alice()


def alice() -> dict[Part, Shape]:
    arm = (_sleeve(), _gauntlet(), ball(0.071, _BOOT))
    leg = (_stocking(), _boot_leg(), _boot())
    trunk = (_skirt(), _waist(), join(_bodice(), jet_pack()), join(_face(), _hair(), _bow(), _headset()))
    return dressed(trunk, arm, leg)


def _face() -> Shape:
    eye = join(
        spot(0.036, 0.046, _WHITE),
        spot(0.027, 0.04, _INK).moved(-0.004, 0.004, 0),
        spot(0.009, 0.011, _WHITE, 0.15).moved(0.004, 0.01, 0.016),
        box(0.056, 0.014, 0.011).turned("y", -4).moved(0.016, 0.004, 0.039).painted(_INK),
    )
    skull = ball(0.19, _SKIN, 12, glow=0.02)
    smile = spot(0.028, 0.02, 0xC83C5A, turn=22.5)
    return join(
        skull.only(skull.centres @ (0, 1, -0.5) > -0.04),  # the hair covers the rest
        both_sides(join(on_face(eye, 23, -6), on_face(spot(0.026, 0.015, _BLUSH), 38, -25, 0.183))),
        on_face(smile.only(smile.centres[:, 2] < 0.0), 0, -29),
        on_face(ball(0.014, _SKIN, 4, glow=0.02), 0, -18),
    )


def _hair() -> Shape:
    profile = [(0.17, -0.2), (0.215, -0.16), (0.205, -0.07), (0.213, 0.03), (0.195, 0.1), (0.15, 0.16), (0.08, 0.2)]
    bob = lathe([(0, -0.1), *profile, (0, 0.21)], 12)
    facets = facets_of(bob, 12)
    bob = bob.painted(HAIR).painted(DEEP_HAIR, where=facets % 2 == 0)
    bob = bob.only((bob.centres[:, 2] > 0.1) | (abs(facets - 3) > 1))
    lining = triangles(bob.corners[bob.centres[:, 2] < 0.1, ::-1]).painted(DEEP_HAIR)  # seen beside the cheeks
    lock = lathe([(0, -0.085), (0.05, -0.01), (0.045, 0.04), (0, 0.07)], 4).turned("z", 45).scaled(1.1, 0.5, 1)
    angles = (-50, 22, 12), (-27, 33, 18), (-4, 35, 10), (22, 35, -22), (48, 24, -15)
    fringe = [
        on_face(lock.turned("y", lean).painted(HAIR if index % 2 else DEEP_HAIR), aside, rise)
        for index, (aside, rise, lean) in enumerate(angles)
    ]
    sideburn = on_face(lock.scaled(0.9, 1.4, 1.7).painted(HAIR), 52, -4, 0.19)
    return join(bob, lining, *fringe, both_sides(sideburn))


def _bow() -> Shape:
    loop = lathe([(0.012, 0), (0.062, 0.105), (0.04, 0.135), (0, 0.13)], 5).scaled(1, 0.6, 1).turned("y", 72)
    bow = join(both_sides(loop.painted(TEAM, 0.04)), ball(0.032, _WHITE, 4))
    return bow.scaled(1.9, 1.3, 1.7).moved(0, 0, 0.245).turned("x", 30)


def _headset() -> Shape:
    cup = lathe([(0.062, 0.19), (0.058, 0.222), (0.034, 0.23), (0, 0.234)], 6, (_WHITE, _STEEL))
    return both_sides(cup.painted(TEAM, 0.35, cup.centres[:, 2] > 0.229).turned("y", 90).moved(0, -0.005, -0.015))


def _bodice() -> Shape:
    profile = [(0, -0.18), (0.125, -0.15), (0.165, -0.06), (0.178, 0.03), (0.15, 0.105), (0, 0.15)]
    bodice = lathe(profile, 10).painted(TEAM)
    bib = np.isin(facets_of(bodice, 10), (2, 3)) & (bodice.centres[:, 2] < 0.03)
    bodice = bodice.painted(_WHITE, where=bib).scaled(1, 0.9, 1).moved(0, 0.012, 0)
    collar = lathe([(0.11, 0.1), (0.14, 0.125), (0.13, 0.16), (0, 0.15)], 10, (_STEEL, _WHITE, _INK))
    return join(bodice, collar, heart(0.045, 0.03).moved(0, 0.167, -0.01).painted(TEAM, 0.3))


def jet_pack() -> Shape:
    profile = [(0.048, -0.165), (0.032, -0.125), (0.062, -0.1), (0.062, -0.01), (0.062, 0.025), (0.06, 0.06), (0, 0.11)]
    tank = lathe(profile, 6, (_BRASS, _STEEL, _WHITE, DEEP_TEAM, _WHITE, _STEEL))
    flame = lathe([(0, -0.225), (0.04, -0.175), (0, -0.15)], 5).painted(_FLAME, 0.7)
    mount = box(0.05, 0.07, 0.15).moved(0, -0.17, -0.01).painted(_BOOT)
    return join(both_sides(join(tank, flame).moved(0.07, -0.17, 0)), mount)


def _waist() -> Shape:
    profile = [(0, -0.16), (0.13, -0.1), (0.158, -0.055), (0.142, 0.0), (0.128, 0.005), (0.135, 0.1), (0, 0.16)]
    waist = lathe(profile, 10, (TEAM, TEAM, _WHITE, _WHITE, TEAM, TEAM))
    return join(waist, box(0.06, 0.02, 0.05).moved(0, 0.146, -0.028).painted(_BRASS, 0.05))


def _skirt() -> Shape:
    underside = [(0, -0.2), (0.13, -0.18), (0.235, -0.125)]
    bell = [(0.256, -0.135), (0.25, -0.085), (0.222, 0.02), (0.185, 0.115), (0.11, 0.18), (0, 0.21)]
    skirt = lathe([*underside, *bell], 12, (DEEP_TEAM, DEEP_TEAM, _WHITE, _WHITE, TEAM, TEAM, TEAM, TEAM))
    facets, above_hem = facets_of(skirt, 12), skirt.centres[:, 2] > -0.085
    skirt = skirt.painted(DEEP_TEAM, where=above_hem & (facets % 2 == 1))
    return skirt.painted(_WHITE, where=above_hem & (abs(facets - 3) <= 1))


def _sleeve() -> Shape:
    profile = [(0, -0.195), (0.056, -0.155), (0.06, 0.0), (0.074, 0.005), (0.07, 0.035), (0.1, 0.085), (0.098, 0.16)]
    return lathe([*profile, (0.055, 0.21), (0, 0.22)], 7, (_WHITE, _WHITE, _STEEL, _WHITE, TEAM, TEAM, TEAM, TEAM))


def _gauntlet() -> Shape:
    profile = [(0, -0.19), (0.05, -0.16), (0.068, -0.1), (0.068, -0.05), (0.053, -0.045), (0.056, 0.16), (0, 0.195)]
    return lathe(profile, 7, (_BOOT, TEAM, TEAM, TEAM, _WHITE, _WHITE))


def _stocking() -> Shape:
    radii = (0.072, 0.076, 0.08, 0.083, 0.086, 0.089, 0.089)
    profile = [(0, -0.28), *zip(radii, (-0.23, -0.15, -0.1, -0.04, 0.01, 0.07, 0.22), strict=True), (0, 0.28)]
    return lathe(profile, 7, (_WHITE, _WHITE, _BOOT, _WHITE, _BOOT, _WHITE, _BOOT, _BOOT))


def _boot_leg() -> Shape:
    profile = [(0, -0.27), (0.068, -0.22), (0.066, -0.1), (0.078, 0.07), (0.09, 0.075), (0.09, 0.125), (0.073, 0.13)]
    leg = lathe([*profile, (0.074, 0.22), (0, 0.275)], 7, (_BOOT, _BOOT, _BOOT, TEAM, TEAM, TEAM, _WHITE, _WHITE))
    return join(leg, ball(0.055, _STEEL, 4).scaled(1, 0.7, 1).moved(0, 0.058, 0.2))


def _boot() -> Shape:
    """The toes are towards z, and y is up."""
    boot = lathe([(0, -0.135), (0.07, -0.1), (0.074, 0.03), (0.072, 0.09), (0.04, 0.13), (0, 0.14)], 8).painted(_BOOT)
    boot = boot.painted(_WHITE, where=boot.centres[:, 2] > 0.09)
    return join(boot, box(0.125, 0.028, 0.24).moved(0, -0.056, 0).painted(_STEEL))
