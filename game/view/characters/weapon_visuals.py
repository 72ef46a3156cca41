"""Looks weapons up by their replicated number, which may be any value that fits on the wire."""

from game.core.kernels import inline
from game.core.quat import quat, rotate
from game.core.scalars import smoothstep
from game.core.vec import Vec3, vec
from game.sim.net_state import PHASE_STEPS, Action, NetState, scale_of
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning, packed
from game.tuning.weapons import MAX_WEAPONS, Weapon, WeaponModel, WeaponTable
from game.view.characters.weapon_meshes import HILT, MUZZLES

_SHEATHED = 0.5  # of a blade's length, between cuts
_MUZZLES = tuple(MUZZLES[model] for model in WeaponModel)

_last_packed: list[tuple[Tuning, WeaponTable]] = []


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
