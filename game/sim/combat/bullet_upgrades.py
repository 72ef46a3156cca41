"""What the bullet upgrades do to each kind of weapon. docs/weapons.md has the same as a table.

An upgrade's values are written for a rifle's bullet. A weapon that fires less often, or more slowly, needs larger ones
for the upgrade to be felt, and some weapons need another effect: a teapot that bounced more would only burst later.
"""

from typing import Any

from msgspec.structs import replace

from game.core.scalars import clamp
from game.tuning.weapons import MAX_PIERCES, FireMode, HitShape, Projectile, Weapon

Values = dict[str, Any]

_RIFLE_SECONDS = 0.4 / 3  # for each shot
_MOST_HEFT = 4.0
_LEEWAY = 5.0  # times the angle within which a shot homes, if it is slow or wide
_CONE_TURN = 3.0  # a cone has only a few ticks in which to turn
_CONE_CARRY = 1.5  # metres at full strength, for each enemy that a bullet would pierce
_BOUNCE_BURST, _BOUNCE_BURST_EACH = 0.25, 0.1  # of a shell's damage: at least, and more for each bounce of the upgrade


def upgraded(weapon: Weapon, is_fast: bool, components: dict[str, Values]) -> Projectile:
    """The weapon's bullet with these components, which `split_perks` gives."""
    bullet = weapon.bullet
    if "bounce" in components:
        bullet = _bouncing(bullet, weapon, components["bounce"])
    if "pierce" in components:
        bullet = _piercing(bullet, weapon, components["pierce"])
    if "homing" in components:
        bullet = _homing(bullet, weapon, is_fast, components["homing"])
    if "blast" in components:
        bullet = _bursting(bullet, weapon, components["blast"])
    return bullet


def _is_shell(weapon: Weapon) -> bool:
    return weapon.shape == HitShape.BALL and weapon.bullet.blast.radius > 0.0 and not weapon.bullet.orbit.lane


def _bouncing(bullet: Projectile, weapon: Weapon, values: Values) -> Projectile:
    own, count = bullet.bounce, values.get("count", 0)
    if _is_shell(weapon) and own.count and count:
        share = 1.0 if values.get("bursts") else min(_BOUNCE_BURST + _BOUNCE_BURST_EACH * count, 1.0)
        values = {"burst_share": share} | values | {"bursts": True, "count": own.count}
    else:
        values = ({} if own.count else {"keep_speed": 1.0}) | values | {"count": own.count + count}
    return replace(bullet, bounce=replace(own, **values))


def _piercing(bullet: Projectile, weapon: Weapon, values: Values) -> Projectile:
    count, falloff = values.get("count", 0), bullet.falloff
    if weapon.shape == HitShape.CONE:  # which passes through everyone already
        further = _CONE_CARRY * count
        return replace(bullet, falloff=replace(falloff, start=falloff.start + further, end=falloff.end + further))
    values = {"bursts": _is_shell(weapon) or bullet.pierce.bursts} | values
    return replace(
        bullet, pierce=replace(bullet.pierce, **values | {"count": min(bullet.pierce.count + count, MAX_PIERCES)})
    )


def _homing(bullet: Projectile, weapon: Weapon, is_fast: bool, values: Values) -> Projectile:
    homing = replace(bullet.homing, **values)
    if "within_degrees" in values and not (is_fast and weapon.shape == HitShape.BALL):
        homing = replace(homing, within_degrees=homing.within_degrees * _LEEWAY)
    if "degrees_per_second" in values and weapon.shape == HitShape.CONE:
        homing = replace(homing, degrees_per_second=homing.degrees_per_second * _CONE_TURN)
    is_keener = homing.degrees_per_second >= bullet.homing.degrees_per_second  # a host's weapon may home already
    return replace(bullet, homing=homing) if is_keener else bullet


def _bursting(bullet: Projectile, weapon: Weapon, values: Values) -> Projectile:
    own, radius, damage = bullet.blast, values.get("radius", 0.0), values.get("damage", 0.0)
    if own.radius > 0.0:
        shove = own.shove + values.get("shove", 0.0)
        return replace(
            bullet, blast=replace(own, radius=own.radius + radius / 2.0, damage=own.damage + 2.0 * damage, shove=shove)
        )
    shots = weapon.burst if weapon.mode == FireMode.BURST else 1
    heft = clamp(weapon.interval / shots / _RIFLE_SECONDS, 1.0, _MOST_HEFT)
    values = (
        {"own_share": 0.0, "spares_struck": True} | values | {"radius": radius * heft**0.25, "damage": damage * heft}
    )
    # It bursts on whomever it passes through as well, or piercing would carry the burst away from the fight.
    return replace(bullet, blast=replace(own, **values), pierce=replace(bullet.pierce, bursts=True))
