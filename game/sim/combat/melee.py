"""The blade, swept from one tick to the next in each target's moving frame, so that no speed lets it tunnel."""

import math

from game.core.geometry import MISS, nearest_fractions
from game.core.kernels import inline, kernel
from game.core.scalars import mix, ramp
from game.core.vec import Vec3, cross, dot, length, lerp, limited, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, ray
from game.sim.character.intent import gaze, heading_of
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.combat.hits import capsule_of, has_struck, strike
from game.sim.combat.state import Bullet, Candidates
from game.sim.events import EventLog
from game.tuning.tuning import Tuning
from game.tuning.weapons import Blade

_TOUCHING = 1e-5
_MAX_ADVANCES = 512  # a touch near the hilt closes far more slowly than the tip, whose speed limits each advance


@kernel
def blade_line(character: Character, blade: Blade, progress: float) -> Vec3:
    """From the chest to the tip, which travels from right to left as `progress` goes from 0 to 1."""
    angle = math.radians(blade.arc_degrees) * (0.5 - progress)
    right = cross(heading_of(character), unit(vec(character.position)))
    return (gaze(character) * math.cos(angle) + right * math.sin(angle)) * blade.reach


@kernel
def first_touch(before: Capsule, after: Capsule, hitbox: Capsule) -> tuple[float, Vec3]:
    """When a blade whose ends move evenly from `before` to `after` first touches `hitbox` (or MISS), and where.

    The shortest line between the two segments is the normal of a plane that parts them. They cannot
    touch until an end of the blade reaches that plane, so time may safely advance that far.
    """
    t, contact = 0.0, before.radius + hitbox.radius
    for _ in range(_MAX_ADVANCES):
        hilt, tip = lerp(before.bottom, after.bottom, t), lerp(before.top, after.top, t)
        on_blade, on_hitbox = nearest_fractions(hilt, tip, hitbox.bottom, hitbox.top)
        core = lerp(hitbox.bottom, hitbox.top, on_hitbox)
        apart = lerp(hilt, tip, on_blade) - core
        if length(apart) - contact <= _TOUCHING:
            return t, core + limited(apart, hitbox.radius)
        normal, wait = unit(apart), math.inf
        for end, motion in ((hilt, after.bottom - before.bottom), (tip, after.top - before.top)):
            if dot(motion, normal) < 0.0:
                wait = min(wait, (dot(end - core, normal) - contact) / -dot(motion, normal))
        t += wait
        if t > 1.0:
            break
    return MISS, hitbox.top


@inline
def cut(
    log: EventLog,
    bullet: Bullet,
    character: Character,
    candidates: Candidates,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Sweep this tick's stretch of the cut."""
    blade, arms = tuning.weapons.weapons[bullet.weapon].blade, character.arms
    body = tuning.bodies[character.archetype]
    pivot = chest_of(character, body.movement)
    line = blade_line(character, blade, (arms.action_tick + 1) / arms.action_ticks) * body.scale
    after = Capsule(pivot, pivot + line, blade.radius)
    store(bullet.origin, pivot)
    for index in range(candidates.count):
        target = candidates.targets[index]
        # Where the blade was, had the target stood still: someone who crossed this spot earlier is not here.
        hilt = vec(bullet.position) + vec(target.root) - vec(target.last_root)
        before = Capsule(hilt, hilt + vec(bullet.velocity), blade.radius)
        first, first_part, first_point = MISS, 0, pivot
        for part in range(target.parts):
            t, point = first_touch(before, after, capsule_of(target.hitboxes[part]))
            if t < first and not ray(collision, pivot, point).hit:
                first, first_part, first_point = t, part, point
        if first != MISS and not has_struck(bullet, target.identity):
            relative = vec(character.velocity) - vec(target.velocity)
            parting = dot(relative, first_point - lerp(hilt, pivot, first)) < 0.0
            event = strike(log, bullet, target, first_part, first_point, collision)
            event.distance = length(first_point - pivot)
            bonus = 0.0 if parting else ramp(length(relative), 0.0, blade.full_speed)
            event.damage = mix(blade.damage, blade.full_damage, bonus)
    store(bullet.position, pivot)
    store(bullet.velocity, line)
