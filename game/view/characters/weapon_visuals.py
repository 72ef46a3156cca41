"""How weapons look. They are looked up by their replicated number, which may be any value that fits on the wire.

In a mesh the right hand is at the origin, and the barrel or the blade lies along +y.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from game.core.kernels import inline
from game.core.quat import quat, rotate
from game.core.scalars import smoothstep
from game.core.shapes import Point2, Shape, box, icosphere, join, lathe, loft, prism
from game.core.vec import Vec3, vec
from game.sim.net_state import PHASE_STEPS, Action, NetState, scale_of
from game.sim.pose.arms import BLADE_LENGTH
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning, packed
from game.tuning.weapons import MAX_WEAPONS, Weapon, WeaponModel, WeaponTable
from game.view.characters.tint_masks import TEAM
from game.view.croquet.model import small_ball

_BORE = 0.085  # the height of a barrel above the hand
_DARK, _STEEL, _BRASS, _WOOD, _CHINA, _SPARK = 0x2C2450, 0xC4C0E0, 0xF2B84A, 0x8A4632, 0xFAF6FF, 0x5AF0FF

HILT = 0.14  # the blade grows from here
MUZZLES = {
    WeaponModel.RIFLE: Vec3(0.0, 0.68, _BORE),
    WeaponModel.REPEATER: Vec3(0.0, 0.58, _BORE),
    WeaponModel.CONE: Vec3(0.0, 0.6, _BORE),
    WeaponModel.TEAPOT: Vec3(0.0, 0.56, _BORE + 0.03),
    WeaponModel.BLADE: Vec3(0.0, BLADE_LENGTH, 0.0),
    WeaponModel.CROQUET: Vec3(0.0, 0.76, _BORE),
}

_SHEATHED = 0.5  # of a blade's length, between cuts
_MUZZLES = tuple(MUZZLES[model] for model in WeaponModel)

_last_packed: list[tuple[Tuning, WeaponTable]] = []


@cache
def weapon_mesh(model: WeaponModel) -> Shape:
    build = {
        WeaponModel.RIFLE: _rifle,
        WeaponModel.REPEATER: _repeater,
        WeaponModel.CONE: _cone_gun,
        WeaponModel.TEAPOT: _launcher,
        WeaponModel.CROQUET: _flamingo,
    }
    return build.get(model, _blade)().tagged(Part.WEAPON)


def _tube(profile: Sequence[Point2], sides: int, colours: Sequence[int], height: float = _BORE) -> Shape:
    """A (radius, y) profile spun around the barrel's axis."""
    return lathe(profile, sides, colours).turned("x", -90).moved(0, 0, height)


def _plate(outline: Sequence[Point2], width: float, colour: int) -> Shape:
    """A (y, z) outline, made solid across the weapon."""
    x_axis, y_axis, z_axis = np.eye(3)
    return prism(outline, -width / 2, width / 2).mapped(y_axis, z_axis, x_axis).painted(colour)


def _glowing_past(shape: Shape, y: float, colour: int) -> Shape:
    return shape.painted(colour, 0.6, shape.centres[:, 1] > y)


def _furniture(colour: int) -> Shape:
    """The stock, and a grip for each hand."""
    return join(
        _plate([(-0.2, -0.02), (0.0, 0.05), (0.0, 0.12), (-0.2, 0.11)], 0.05, colour),
        _plate([(-0.05, -0.08), (0.0, -0.08), (0.04, 0.06), (-0.02, 0.06)], 0.04, _DARK),
        _plate([(0.17, -0.04), (0.22, -0.04), (0.24, 0.06), (0.16, 0.06)], 0.04, _DARK),
    )


def _rifle() -> Shape:
    barrel = [(0.026, 0.3), (0.022, 0.56), (0.042, 0.575), (0.042, 0.64), (0.03, 0.66), (0, 0.68)]
    return join(
        _furniture(_CHINA),
        _plate([(-0.04, 0.04), (0.33, 0.04), (0.4, 0.09), (0.34, 0.135), (-0.04, 0.135)], 0.07, _CHINA),
        box(0.076, 0.24, 0.026).moved(0, 0.16, _BORE).painted(TEAM, 0.25),
        _plate([(0.09, -0.07), (0.15, -0.06), (0.13, 0.04), (0.07, 0.04)], 0.036, _BRASS),
        _tube([(0, 0.03), (0.022, 0.03), (0.02, 0.16), (0.03, 0.2), (0, 0.2)], 6, (_SPARK, _DARK, _BRASS), 0.16),
        _glowing_past(_tube(barrel, 6, (_DARK, _BRASS, _BRASS)), 0.64, _SPARK),
    )


def _repeater() -> Shape:
    """A bundle of needles, fed from a reel of thread."""
    needle = lathe([(0.014, 0.25), (0.012, 0.5), (0, 0.59)], 4).painted(_STEEL).moved(0.032, 0, 0)
    needles = join(*(needle.turned("z", 72 * index) for index in range(5))).turned("x", -90).moved(0, 0, _BORE)
    reel = [(0, -0.06), (0.085, -0.06), (0.06, -0.04), (0.06, 0.04), (0.085, 0.06), (0, 0.06)]
    return join(
        _furniture(_DARK),
        _tube([(0, -0.05), (0.05, -0.03), (0.055, 0.24), (0.06, 0.3), (0, 0.3)], 6, (_DARK, _DARK, _BRASS, _DARK)),
        _glowing_past(needles, 0.5, 0xFF78DC),
        _tube([(0, 0.43), (0.054, 0.43), (0.054, 0.46), (0, 0.46)], 6, (_BRASS,) * 3),
        lathe(reel, 8, (_BRASS, _WOOD, TEAM, _WOOD, _BRASS)).turned("y", 90).moved(0, 0.13, 0.16),
    )


def _cone_gun() -> Shape:
    """A blunderbuss with a gramophone's horn."""
    horn = [(0, -0.04), (0.048, -0.03), (0.048, 0.12), (0.052, 0.2), (0.04, 0.21), (0.046, 0.38), (0.078, 0.52)]
    return join(
        _furniture(_WOOD),
        _tube([*horn, (0.135, 0.6), (0.06, 0.53)], 8, (_WOOD, _WOOD, TEAM, _BRASS, _BRASS, _BRASS, _BRASS, 0xB8452C)),
        _tube([(0.06, 0.53), (0, 0.53)], 8, ()).painted(0xFF9A3C, 0.6),
    )


def _launcher() -> Shape:
    """A china mortar with a teapot for a hopper."""
    mortar = [(0, -0.08), (0.07, -0.05), (0.08, 0.3), (0.084, 0.36), (0.084, 0.5), (0.112, 0.56), (0.075, 0.55)]
    pot = [(0.05, 0), (0.095, 0.04), (0.1, 0.075), (0.06, 0.125), (0.015, 0.14), (0.024, 0.16), (0, 0.175)]
    spout = lathe([(0.03, 0), (0.013, 0.12), (0, 0.12)], 5).painted(_CHINA).turned("x", -50).moved(0, 0.07, 0.05)
    teapot = join(lathe(pot, 8, (_CHINA, TEAM, _CHINA, _BRASS, _BRASS, _BRASS)), spout)
    return join(
        _furniture(_WOOD),
        _tube([*mortar, (0, 0.45)], 8, (_BRASS, _CHINA, TEAM, _CHINA, _BRASS, _BRASS, _DARK), _BORE + 0.03),
        teapot.moved(0, 0.2, 0.17),
    )


def _flamingo() -> Shape:
    """Alice's mallet: its legs are the stock, and its head hangs behind the ball."""
    pink, dark_pink = 0xFF8FB8, 0xE0508C
    spine = np.array(
        [(0.14, 0.11), (0.25, 0.075), (0.35, 0.07), (0.43, 0.12), (0.47, 0.2), (0.52, 0.255), (0.58, 0.25)]
    )
    along = np.gradient(spine, axis=0)
    normals = along[:, ::-1] * (1.0, -1.0) / np.linalg.norm(along, axis=1, keepdims=True)
    turns = np.radians(np.arange(0, 360, 60))
    rings = [
        [(radius * np.cos(turn), *(middle + normal * radius * np.sin(turn))) for turn in turns]
        for middle, normal, radius in zip(spine, normals, np.linspace(0.042, 0.024, len(spine)), strict=True)
    ]
    beak = lathe([(0, -0.17), (0.026, -0.11), (0.036, -0.06), (0.036, 0)], 6, (_DARK, _CHINA, _CHINA))
    wing = icosphere(0).scaled(0.025, 0.15, 0.06).turned("x", -12).painted(TEAM, 0.2)
    leg = _tube([(0, -0.3), (0.02, -0.28), (0.009, -0.26), (0.012, -0.1)], 4, (_DARK, dark_pink, dark_pink), 0.06)
    eye = icosphere(0).scaled(0.014).painted(0xFFE860, 0.6)
    return join(
        icosphere(1).scaled(0.078, 0.19, 0.085).moved(0, 0.02, 0.11).painted(pink),
        _plate([(-0.24, 0.2), (-0.13, 0.08), (-0.08, 0.17)], 0.06, dark_pink),
        _plate([(-0.05, -0.08), (0.0, -0.08), (0.04, 0.06), (-0.02, 0.06)], 0.04, _DARK),
        _plate([(0.17, -0.04), (0.22, -0.04), (0.24, 0.06), (0.16, 0.06)], 0.04, _DARK),
        loft(np.array(rings)).painted(pink),
        icosphere(1).scaled(0.048, 0.058, 0.052).moved(0, 0.59, 0.235).painted(pink),
        beak.turned("x", 6).moved(0, 0.605, 0.22),
        small_ball(0.06).moved(0, 0.7, _BORE),
        *(part.moved(side * x, y, z) for side in (-1, 1) for part, x, y, z in
          ((wing, 0.072, -0.01, 0.13), (leg, 0.025, 0.0, 0.0), (eye, 0.042, 0.605, 0.25))),
    )  # fmt: skip


def _blade() -> Shape:
    edge = lathe([(0, HILT), (0.055, HILT + 0.04), (0.075, BLADE_LENGTH - 0.3), (0, BLADE_LENGTH)], 4).turned("z", 45)
    edge = edge.scaled(1, 0.5, 1).turned("x", -90)
    return join(
        _tube([(0.022, -0.12), (0.025, HILT)], 6, (_DARK,), 0.0),
        icosphere(0).scaled(0.04).moved(0, -0.13, 0).painted(_BRASS),
        prism([(0, 0.07), (0.15, 0.17), (0, 0.15), (-0.15, 0.17)], -0.03, 0.03).painted(_BRASS),
        edge.painted(TEAM, 0.3),
        edge.scaled(0.45, 0.97, 1.3).painted(_CHINA, 0.5),
    )


def weapon_of(tuning: Tuning, number: int) -> Weapon:
    """An unknown number gives the first weapon."""
    weapons = tuning.weapons.weapons
    return weapons[number if 0 <= number < len(weapons) else 0]


def weapon_table_of(tuning: Tuning) -> WeaponTable:
    """The weapons packed for kernels, with an entry for every possible number."""
    if not _last_packed or _last_packed[0][0] is not tuning:
        _last_packed[:] = [(tuning, packed(WeaponTable([weapon_of(tuning, number) for number in range(MAX_WEAPONS)])))]
    return _last_packed[0][1]


@inline
def held_by(net_state: NetState, weapon_table: WeaponTable) -> Weapon:
    return weapon_table.weapons[net_state.weapon % MAX_WEAPONS]


@inline
def blade_fraction(net_state: NetState) -> float:
    """How much of its length a blade shows. It is made of light, and flares to its whole reach for the cut."""
    done, flare = net_state.action_progress / PHASE_STEPS, 0.0
    if net_state.action == Action.WIND_UP:
        flare = smoothstep(done, 0.2, 1.0)
    elif net_state.action == Action.CUT:
        flare = 1.0
    elif net_state.action == Action.RECOVER:
        flare = smoothstep(1.0 - done, 0.3, 1.0)
    return _SHEATHED + (1.0 - _SHEATHED) * flare


@inline
def muzzle_of(posed: PosedCharacter, model: int) -> Vec3:
    """Where the muzzle of a character's weapon is drawn, or the tip of the blade, in the planet's frame."""
    weapon, muzzle = posed.bones[Part.WEAPON.value], _MUZZLES[model]
    if model == WeaponModel.BLADE:
        muzzle = Vec3(muzzle.x, HILT + (muzzle.y - HILT) * blade_fraction(posed.net_state), muzzle.z)
    return vec(weapon.position) + rotate(quat(weapon.rotation), muzzle) * scale_of(weapon)
