"""How to fight with a weapon, worked out from its own data: a new weapon needs no code here."""

import math
from typing import NamedTuple

from game.core.kernels import Table, new_table
from game.tuning.tuning import Tuning
from game.tuning.weapons import HitShape, Weapon

_LONGEST_FIGHT = 17.0  # the horizon is not much further
_BODY_RADIUS = 0.45
_BURST_SECONDS = 0.55
_LUNGE = 1.0  # closed during a blade's wind-up
_PLOUGHING = 0.35  # of an orbit's lane: the rest is for those behind the first


class WeaponProfile(NamedTuple):
    least: float  # the least, ideal and greatest distance at which to attack
    ideal: float
    most: float
    burst_seconds: float  # for which the trigger is worked
    lobs: bool
    melee: bool
    ploughs: bool  # it goes through everyone in its way


def weapon_profile_of(weapon: Weapon, gravity: float) -> WeaponProfile:
    bullet = weapon.bullet
    if weapon.shape == HitShape.BLADE:
        reach = weapon.blade.reach
        return WeaponProfile(0.0, reach / 2.0, reach + _LUNGE, weapon.blade.windup_seconds, False, True, False)
    most = bullet.orbit.lane or bullet.speed * bullet.seconds / (1.0 + bullet.drag * bullet.seconds / 2.0)
    if bullet.gravity:
        most = min(most, 0.75 * bullet.speed**2 / (bullet.gravity * gravity))
    ideal = min(_LONGEST_FIGHT, (_PLOUGHING if bullet.orbit.lane else 0.6) * most)
    if bullet.falloff.keep_damage < 1.0:
        start, end = bullet.falloff.start, bullet.falloff.end
        is_cone = weapon.shape == HitShape.CONE  # which gains in width what it first loses in strength
        ideal = min(ideal, max(start + 0.1 * (end - start) if is_cone else 0.8 * start, 2.0))
        most = min(most, ideal + (end - ideal) * 2.0 * max(bullet.falloff.keep_damage, 0.3))
    if weapon.aimed_spread_degrees:
        ideal = min(ideal, _BODY_RADIUS / math.tan(math.radians(min(weapon.aimed_spread_degrees, 45.0))))
    least = min(1.3 * bullet.blast.radius, 0.5 * most)
    pulls = max(math.ceil(_BURST_SECONDS / weapon.interval), 1)
    burst_seconds = (pulls - 0.9) * weapon.interval
    lobs, ploughs = bullet.gravity > 0.0, bullet.orbit.lane > 0.0
    return WeaponProfile(least, max(ideal, 1.5 * least), most, burst_seconds, lobs, False, ploughs)


def weapon_profiles_of(tuning: Tuning) -> tuple[list[WeaponProfile], Table[WeaponProfile]]:
    """Every weapon's profile: as a list for Python, and as a table for kernels."""
    profiles = [weapon_profile_of(weapon, tuning.movement.air.gravity) for weapon in tuning.weapons.weapons]
    table = new_table(WeaponProfile, len(profiles))
    table[:] = profiles
    return profiles, table
