"""Turns bullets towards enemies: gently in flight, or at once after a bounce or a pierced body."""

import math

from game.core.kernels import inline
from game.core.vec import Vec3, dot, length, limited, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray, sweep_ball
from game.sim.boss.sample import SHELL
from game.sim.combat.hits import has_struck, is_character
from game.sim.combat.state import Bullet, Combat, Target
from game.sim.lag_compensation.rewind import collect_candidates
from game.sim.limits import BOSS, TICK
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning


@inline
def _draws_homing(target: Target, part: int) -> bool:
    """A character's chest does. So do the boss's weak points, or its shell while none is out."""
    if target.identity != BOSS:
        return is_character(target) and part == Part.CHEST
    is_bare = target.sphere_radius > target.hitboxes[SHELL].radius
    return not is_bare if part == SHELL else target.hitboxes[part].radius > 0.0


@inline
def _is_clear(collision: CollisionWorld, start: Vec3, end: Vec3, radius: float) -> bool:
    """A wide ball must not be drawn into the wall over which its target looks."""
    return not (sweep_ball(collision, start, end, radius) if radius > 0.0 else ray(collision, start, end)).hit


@inline
def steered(
    combat: Combat, bullet: Bullet, position: Vec3, velocity: Vec3, seek: float, tuning: Tuning,
    collision: CollisionWorld,
) -> Vec3:  # fmt: skip
    """`velocity`, turned by the bullet's homing towards the enemy in sight who is nearest to its line.

    Given a distance to `seek` within, it is instead pointed straight at the nearest enemy in sight.
    """
    homing, candidates, line = bullet.definition.homing, combat.candidates, unit(velocity)
    reach = seek if seek > 0.0 else homing.reach
    angle, end, margin = math.radians(homing.within_degrees), position, reach
    if seek == 0.0 and angle < math.pi / 2:  # only those in a capsule round its cone need be posed
        end, margin = position + line * reach, reach * math.sin(angle)
    collect_candidates(combat, bullet, position, end, margin, False, tuning, collision)
    best, wanted = -reach if seek > 0.0 else math.cos(angle), line
    for index in range(candidates.count):
        target = candidates.targets[index]
        for part in range(0 if has_struck(bullet, target.identity) else target.parts):
            if not _draws_homing(target, part):
                continue
            mark = vec(target.hitboxes[part].centre)
            towards, distance = unit(mark - position), length(mark - position)
            merit = -distance if seek > 0.0 else dot(towards, line)
            if merit > best and distance <= reach and _is_clear(collision, position, mark, bullet.definition.radius):
                best, wanted = merit, towards
    if seek == 0.0:
        wanted = unit(line + limited(wanted - line, math.radians(homing.degrees_per_second) * TICK))
    return wanted * length(velocity)
