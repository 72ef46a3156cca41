"""The characters' meshes. Each part is modelled around its own body, and fills that body's capsule.

A limb's z axis points towards the trunk, and its y axis the way its knee or elbow does.
"""

import math
from collections.abc import Callable

import numpy as np

from game.core.arrays import units
from game.core.kernels import Array
from game.core.quat import quat, rotate
from game.core.shapes import Shape, box, icosphere, join, lathe, prism, triangles
from game.core.vec import Vec3, vec
from game.sim.figure import Archetype
from game.sim.shown import Shown
from game.tuning.skeleton import Part, Skeleton
from game.tuning.weapons import Model
from game.view.dyes import DEEP_HAIR, DEEP_TEAM, HAIR, TEAM
from game.view.weapon_meshes import HILT, MUZZLES, blade_share

_WHITE, _SKIN, _BLUSH = 0xF6F2FF, 0xFFD2B4, 0xFF9C9C
_INK, _BOOT, _STEEL, _BRASS, _FLAME = 0x1E1638, 0x35295C, 0xBDB8DC, 0xF2B84A, 0x46E6FF
_CANVAS, _STRAP, _TARGET = 0xEBD3A0, 0x8A5A3C, 0xF0323C


def muzzle_of(shown: Shown, model: int) -> Vec3:
    """Where the muzzle of a character's weapon is drawn, or the tip of the blade, in the planet's frame."""
    weapon, muzzle = shown.bodies[Part.WEAPON], MUZZLES[Model(model)]
    if model == Model.BLADE:
        share = float(blade_share(np.asarray(shown.figure.action), np.asarray(shown.figure.action_progress)))
        muzzle = Vec3(muzzle.x, HILT + (muzzle.y - HILT) * share, muzzle.z)
    return vec(weapon.position) + rotate(quat(weapon.rotation), muzzle)


def figure_mesh(archetype: Archetype, skeleton: Skeleton) -> Shape:
    """Each triangle is tagged with its part."""
    return join(
        *(shape.tagged(part) for part, shape in _BUILDERS.get(archetype, _BUILDERS[Archetype.DUMMY])(skeleton).items())
    )


def _astronaut(_skeleton: Skeleton) -> dict[Part, Shape]:
    arm = (_sleeve(), _gauntlet(), icosphere(1).scaled(0.066).painted(_BOOT))
    leg = (_stocking(), _boot_leg(), _boot())
    trunk = (_skirt(), _waist(), join(_bodice(), _jet_pack()), join(_face(), _hair(), _bow(), _headset()))
    return dict(zip(Part, (*trunk, *arm, *arm, *leg, *leg), strict=False))


def _both_sides(shape: Shape) -> Shape:
    return join(shape, shape.scaled(-1, 1, 1))


def _facets(shape: Shape, sides: int) -> Array:
    """Which side of a lathed shape each triangle is on, counted anticlockwise from +x."""
    x, y, _ = shape.centres.T
    facets: Array = np.rint(np.arctan2(y, x) / math.tau * sides) % sides
    return facets


def _on_face(shape: Shape, aside: float, rise: float, radius: float = 0.184) -> Shape:
    """`shape`, modelled facing +y, moved onto the head at angles in degrees."""
    return shape.moved(0, radius, 0).turned("x", rise).turned("z", -aside)


def _spot(width: float, height: float, colour: int, glow: float = 0.0, turn: float = 0.0) -> Shape:
    """A shallow oval dome that faces +y."""
    dome = lathe([(1, -0.012), (1, 0.003), (0, 0.008)], 8).turned("z", turn).turned("x", -90)
    return dome.scaled(width, 1, height).painted(colour, glow)


def _face() -> Shape:
    eye = join(
        _spot(0.036, 0.046, _WHITE),
        _spot(0.027, 0.04, _INK).moved(-0.004, 0.004, 0),
        _spot(0.009, 0.011, _WHITE, 0.15).moved(0.004, 0.01, 0.016),
        box(0.056, 0.014, 0.011).turned("y", -4).moved(0.016, 0.004, 0.039).painted(_INK),
    )
    skull = icosphere(2).scaled(0.188).painted(_SKIN, 0.02)
    smile = _spot(0.028, 0.02, 0xC83C5A, turn=22.5)
    return join(
        skull.only(skull.centres @ (0, 1, -0.5) > -0.04),  # the hair covers the rest
        _both_sides(join(_on_face(eye, 23, -6), _on_face(_spot(0.026, 0.015, _BLUSH), 38, -25, 0.183))),
        _on_face(smile.only(smile.centres[:, 2] < 0.0), 0, -29),
        _on_face(icosphere(0).scaled(0.014).painted(_SKIN, 0.02), 0, -18),
    )


def _hair() -> Shape:
    profile = [(0.17, -0.2), (0.215, -0.16), (0.205, -0.07), (0.213, 0.03), (0.195, 0.1), (0.15, 0.16), (0.08, 0.2)]
    bob = lathe([(0, -0.1), *profile, (0, 0.21)], 12)
    facets = _facets(bob, 12)
    bob = bob.painted(HAIR).painted(DEEP_HAIR, where=facets % 2 == 0)
    bob = bob.only((bob.centres[:, 2] > 0.1) | (abs(facets - 3) > 1))
    lining = triangles(bob.corners[bob.centres[:, 2] < 0.1, ::-1]).painted(DEEP_HAIR)  # seen beside the cheeks
    lock = lathe([(0, -0.085), (0.05, -0.01), (0.045, 0.04), (0, 0.07)], 4).turned("z", 45).scaled(1.1, 0.5, 1)
    fringe = [
        _on_face(lock.turned("y", lean).painted(HAIR if index % 2 else DEEP_HAIR), aside, rise)
        for index, (aside, rise, lean) in enumerate(
            ((-50, 22, 12), (-27, 33, 18), (-4, 35, 10), (22, 35, -22), (48, 24, -15))
        )
    ]
    sideburn = _on_face(lock.scaled(0.9, 1.4, 1.7).painted(HAIR), 52, -4, 0.19)
    return join(bob, lining, *fringe, _both_sides(sideburn))


def _bow() -> Shape:
    loop = lathe([(0.012, 0), (0.062, 0.105), (0.04, 0.135), (0, 0.13)], 5).scaled(1, 0.6, 1).turned("y", 84)
    bow = join(_both_sides(loop.painted(TEAM, 0.04)), icosphere(0).scaled(0.032).painted(_WHITE))
    return bow.moved(0, 0, 0.205).turned("x", 8)


def _headset() -> Shape:
    cup = lathe([(0.062, 0.19), (0.058, 0.222), (0.034, 0.23), (0, 0.234)], 8, (_WHITE, _STEEL))
    return _both_sides(cup.painted(TEAM, 0.35, cup.centres[:, 2] > 0.229).turned("y", 90).moved(0, -0.005, -0.015))


def _bodice() -> Shape:
    profile = [(0, -0.18), (0.125, -0.15), (0.165, -0.06), (0.178, 0.03), (0.15, 0.105), (0, 0.15)]
    bodice = lathe(profile, 10).painted(TEAM)
    bib = np.isin(_facets(bodice, 10), (2, 3)) & (bodice.centres[:, 2] < 0.03)
    bodice = bodice.painted(_WHITE, where=bib).scaled(1, 0.9, 1).moved(0, 0.012, 0)
    collar = lathe([(0.11, 0.1), (0.14, 0.125), (0.13, 0.16), (0, 0.15)], 10, (_STEEL, _WHITE, _INK))
    heart = prism([(0, -1), (1, 0.25), (0.6, 0.8), (0, 0.4), (-0.6, 0.8), (-1, 0.25)], -0.4, 0.3)
    return join(bodice, collar, heart.scaled(0.045).turned("x", 90).moved(0, 0.165, -0.01).painted(TEAM, 0.3))


def _jet_pack() -> Shape:
    profile = [(0.048, -0.165), (0.032, -0.125), (0.062, -0.1), (0.062, -0.01), (0.062, 0.025), (0.06, 0.06), (0, 0.11)]
    tank = lathe(profile, 7, (_BRASS, _STEEL, _WHITE, DEEP_TEAM, _WHITE, _STEEL))
    flame = lathe([(0, -0.225), (0.04, -0.175), (0, -0.15)], 5).painted(_FLAME, 0.7)
    return join(
        _both_sides(join(tank, flame).moved(0.07, -0.17, 0)),
        box(0.05, 0.07, 0.15).moved(0, -0.17, -0.01).painted(_BOOT),
    )


def _waist() -> Shape:
    profile = [(0, -0.16), (0.13, -0.1), (0.158, -0.055), (0.142, 0.0), (0.128, 0.005), (0.135, 0.1), (0, 0.16)]
    waist = lathe(profile, 10, (TEAM, TEAM, _WHITE, _WHITE, TEAM, TEAM))
    return join(waist, box(0.06, 0.02, 0.05).moved(0, 0.146, -0.028).painted(_BRASS, 0.05))


def _skirt() -> Shape:
    underside = [(0, -0.2), (0.13, -0.18), (0.235, -0.125)]
    bell = [(0.256, -0.135), (0.25, -0.085), (0.222, 0.02), (0.185, 0.115), (0.11, 0.18), (0, 0.21)]
    skirt = lathe([*underside, *bell], 16, (DEEP_TEAM, DEEP_TEAM, _WHITE, _WHITE, TEAM, TEAM, TEAM, TEAM))
    facets, above_hem = _facets(skirt, 16), skirt.centres[:, 2] > -0.085
    skirt = skirt.painted(DEEP_TEAM, where=above_hem & (facets % 2 == 1))
    return skirt.painted(_WHITE, where=above_hem & (abs(facets - 4) <= 1))


def _sleeve() -> Shape:
    profile = [(0, -0.195), (0.056, -0.155), (0.06, 0.0), (0.074, 0.005), (0.07, 0.035), (0.1, 0.085), (0.098, 0.16)]
    return lathe([*profile, (0.055, 0.21), (0, 0.22)], 8, (_WHITE, _WHITE, _STEEL, _WHITE, TEAM, TEAM, TEAM, TEAM))


def _gauntlet() -> Shape:
    profile = [(0, -0.19), (0.05, -0.16), (0.068, -0.1), (0.068, -0.05), (0.053, -0.045), (0.056, 0.16), (0, 0.195)]
    return lathe(profile, 7, (_BOOT, TEAM, TEAM, TEAM, _WHITE, _WHITE))


def _stocking() -> Shape:
    radii = (0.07, 0.074, 0.078, 0.081, 0.084, 0.087, 0.087)
    profile = [(0, -0.28), *zip(radii, (-0.23, -0.15, -0.1, -0.04, 0.01, 0.07, 0.22), strict=True), (0, 0.28)]
    return lathe(profile, 8, (_WHITE, _WHITE, _BOOT, _WHITE, _BOOT, _WHITE, _BOOT, _BOOT))


def _boot_leg() -> Shape:
    profile = [(0, -0.27), (0.068, -0.22), (0.066, -0.1), (0.078, 0.07), (0.09, 0.075), (0.09, 0.125), (0.073, 0.13)]
    leg = lathe([*profile, (0.074, 0.22), (0, 0.275)], 8, (_BOOT, _BOOT, _BOOT, TEAM, TEAM, TEAM, _WHITE, _WHITE))
    return join(leg, icosphere(0).scaled(0.05, 0.035, 0.055).moved(0, 0.058, 0.2).painted(_STEEL))


def _boot() -> Shape:
    """The toes are towards z, and y is up."""
    boot = lathe([(0, -0.135), (0.07, -0.1), (0.074, 0.03), (0.072, 0.09), (0.04, 0.13), (0, 0.14)], 8).painted(_BOOT)
    boot = boot.painted(_WHITE, where=boot.centres[:, 2] > 0.09)
    return join(boot, box(0.125, 0.028, 0.24).moved(0, -0.056, 0).painted(_STEEL))


def _mannequin(skeleton: Skeleton) -> dict[Part, Shape]:
    parts = {Part(shape.part): _padding(shape.radius, shape.half_length) for shape in skeleton.shapes}
    for part in (Part.LEFT_HAND, Part.RIGHT_HAND, Part.LEFT_FOOT, Part.RIGHT_FOOT, Part.BELLY):
        parts[part] = parts[part].painted(_STRAP)
    for part in (Part.HEAD, Part.CHEST):
        parts[part] = _bullseyes(skeleton.shapes[part].radius)
    pelvis = parts[Part.PELVIS]
    parts[Part.PELVIS] = pelvis.painted(TEAM, where=abs(units(pelvis.centres)[:, 2]) < 0.35)
    return parts


def _padding(radius: float, half_length: float) -> Shape:
    """A capsule, strapped in two places if it is a long one."""
    angles = np.radians((-90, -60, -25))
    cap = list(zip(radius * np.cos(angles).round(9), radius * np.sin(angles) - half_length, strict=True))
    cap.append((radius * 1.03, -half_length))
    if half_length > radius:
        cap += [(radius * 1.06, -0.6 * half_length), (radius * 0.92, -0.55 * half_length)]
        cap += [(radius * 0.92, -0.35 * half_length), (radius * 1.08, -0.25 * half_length)]
    padding = lathe([*cap, *((across, -z) for across, z in reversed(cap))], 8 if radius < 0.1 else 12).painted(_CANVAS)
    along = abs(padding.centres[:, 2])
    return padding.painted(_STRAP, where=(half_length > radius) & (abs(along - 0.45 * half_length) < 0.1 * half_length))


def _bullseyes(radius: float) -> Shape:
    """A ball with a target in front and another behind."""
    angles = np.radians((0, 14, 28, 42, 56, 76, 104, 124, 138, 152, 166, 180))
    profile = list(zip(1.02 * radius * np.sin(angles).round(9), -radius * np.cos(angles), strict=True))
    rings = (_TARGET, _WHITE, _TARGET, _WHITE, _CANVAS)
    return lathe(profile, 12, (*rings, _STRAP, *reversed(rings))).turned("x", 90)


_BUILDERS: dict[Archetype, Callable[[Skeleton], dict[Part, Shape]]] = {
    Archetype.PLAYER: _astronaut,
    Archetype.DUMMY: _mannequin,
}
