"""Spawns the bullet, or the blade's cut, for an attack."""

import math

from game.core.hashing import combine, hash01
from game.core.kernels import inline, kernel
from game.core.scalars import clamp, mix
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, store, tangent, unit, vec
from game.sim.character.intent import gaze, heading_of
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.combat.bullet_upgrades import upgraded
from game.sim.combat.hits import report
from game.sim.combat.melee import blade_line
from game.sim.combat.orbit import axis_of
from game.sim.combat.state import Bullet, Combat, Shooter
from game.sim.command import Command, aim_of
from game.sim.events import EventKind
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import NOBODY, TICK, ticks
from game.tuning.tuning import Tuning, packed
from game.tuning.upgrades import split_perks
from game.tuning.weapons import HitShape, Weapon

_MIN_AIM_ALIGNMENT = 0.3  # nobody shoots far from where they are seen to look
_STEEP = 0.25  # the level part of a line that is too steep to give an orbit a heading


@inline
def spread_of(character: Character, weapon: Weapon) -> float:
    return mix(weapon.spread_degrees, weapon.aimed_spread_degrees, character.posture.aiming)


@inline
def shot_line(character: Character, chest: Vec3, aim: Vec3) -> Vec3:
    line = unit(aim - chest)
    return line if dot(line, gaze(character)) >= _MIN_AIM_ALIGNMENT else gaze(character)


def upgrade_weapons(shooter: Shooter, perks: dict[str, float], tuning: Tuning) -> None:
    """Give the components among `perks` to each weapon, in the form that suits it."""
    components = split_perks(perks)[1]
    shooter.upgraded = bool(components)
    for number, weapon in enumerate(tuning.weapons.weapons if components else ()):
        shooter.projectiles[number] = packed(upgraded(weapon, tuning.rewound[number], components))


@kernel
def add_bullet(
    combat: Combat, owner: int, team: int, weapon: int, shot: int, origin: Vec3, velocity: Vec3, tuning: Tuning
) -> Bullet:
    """Append a bullet. There is room for every one that characters can fire."""
    bullets, shooter = combat.bullets, combat.shooters[owner]
    bullet = bullets.rows[bullets.count]
    bullets.count += 1
    bullet.owner, bullet.team, bullet.weapon, bullet.shot = owner, team, weapon, shot
    bullet.definition = shooter.projectiles[weapon] if shooter.upgraded else tuning.weapons.weapons[weapon].bullet
    bullet.shape = HitShape.CONE.value if tuning.weapons.weapons[weapon].shape == HitShape.CONE else HitShape.BALL.value
    bullet.age = bullet.head_start = bullet.bounces = bullet.struck_count = bullet.leapt = 0
    bullet.struck[:] = 0
    bullet.flown, bullet.strength, bullet.grounded, bullet.near_miss.target = 0.0, 1.0, False, NOBODY
    store(bullet.origin, origin)
    store(bullet.position, origin)
    store(bullet.velocity, velocity)
    store(bullet.muzzle, origin)
    store(bullet.axis, axis_of(origin, velocity))
    store(bullet.corner_velocity, ZERO)
    return bullet


@inline
def launch(combat: Combat, slot: int, character: Character, command: Command, tuning: Tuning) -> None:
    body = tuning.bodies[character.archetype]
    arms, chest = character.arms, chest_of(character, body.movement)
    weapon = tuning.weapons.weapons[arms.weapon]
    if weapon.shape == HitShape.BLADE:
        line = blade_line(character, weapon.blade, 0.0) * body.scale
        last_chest = chest - vec(character.velocity) * TICK
        bullet = add_bullet(combat, slot, character.team, arms.weapon, arms.shots, last_chest, line, tuning)
        bullet.shape = HitShape.BLADE
        report(combat.log, EventKind.SWING, bullet, chest, gaze(character))
        if not combat.shooters[slot].upgraded or weapon.bullet.damage == 0.0:  # or else it throws a spark as well
            return

    # A hash of shooter and shot, so that the client predicts the very same spread.
    line, seed = shot_line(character, chest, aim_of(command)), combine(slot, arms.shots)
    stray = math.tan(math.radians(spread_of(character, weapon))) * math.sqrt(hash01(seed, 0))
    angle, upwards = 2.0 * math.pi * hash01(seed, 1), tangent(chest, line)
    line = unit(line + (upwards * math.cos(angle) + cross(line, upwards) * math.sin(angle)) * stray)
    if weapon.bullet.orbit.lane > 0.0 and length(flat(line, unit(chest))) < _STEEP:
        line = unit(line + heading_of(character) * (2.0 * _STEEP))
    velocity = line * weapon.bullet.speed
    bullet = add_bullet(combat, slot, character.team, arms.weapon, arms.shots, chest, velocity, tuning)
    if not tuning.rewound[arms.weapon]:
        most = ticks(min(tuning.rewind.catch_up_seconds, tuning.rewind.max_age_seconds))
        bullet.head_start = int(clamp(command.view_age / SUBTICKS, 0.0, 1.0 * most))
    report(combat.log, EventKind.SHOT, bullet, chest, line).head_start = bullet.head_start
