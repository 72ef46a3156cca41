"""Steps every bullet for one tick. Its components define a bullet: there is no code for any one weapon."""

import math

from game.core.geometry import MISS
from game.core.kernels import Table, inline, kernel
from game.core.vec import Vec3, dot, length, lerp, limited, store, unit, vec
from game.planet.breaking.damage import blast_pieces, damage_piece
from game.planet.bvh import CollisionWorld, at_tick, tick_of
from game.planet.traces import ray, sweep_ball
from game.sim.boss.sample import SHELL
from game.sim.character.state import Character
from game.sim.combat.area import explode, spread_cone
from game.sim.combat.bullet_hits import AUDIT_WIDTH, hit_exactly, may_yet_hit, note_near_miss, settle_near_miss
from game.sim.combat.hits import is_character, report, strength_at
from game.sim.combat.melee import cut
from game.sim.combat.state import Bullet, Candidates, Combat, Target
from game.sim.events import EventFlag, EventKind, is_crowded
from game.sim.lag_compensation.rewind import collect_candidates
from game.sim.limits import BOSS, NOBODY, TICK, ticks
from game.sim.net_state import Action
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning
from game.tuning.weapons import HitShape, Homing

_REBOUND = 0.01  # off a surface, so that the next trace starts in free space


@kernel
def fly_bullets(combat: Combat, characters: Table[Character], tuning: Tuning, present: CollisionWorld) -> None:
    """Report what each bullet and cut meets in this tick. Nobody is hurt yet.

    If the server's log gets crowded, the rest are left `waiting` for another call, once room has been made.
    """
    bullets, log, candidates = combat.bullets, combat.log, combat.candidates
    first = kept = bullets.count - bullets.waiting if bullets.waiting else 0
    bullets.waiting = 0
    for index in range(first, bullets.count):
        bullet = bullets.rows[index]
        weapon = tuning.weapons.weapons[bullet.weapon]
        # The planet is rewound with the targets, but only by a frame: a shooter sees it at their command time.
        age = combat.shooters[bullet.owner].planet_age if tuning.rewound[bullet.weapon] else 0
        collision = at_tick(present, tick_of(present) - age)
        if candidates.authority and index > first and is_crowded(log):
            alive = True
            bullets.waiting += 1
        elif weapon.shape == HitShape.BLADE:
            owner = characters[bullet.owner]
            alive = owner.arms.action == Action.CUT and owner.arms.shots == bullet.shot
            if alive:
                feet = vec(owner.position)
                reach = weapon.blade.reach * tuning.bodies[owner.archetype].scale + owner.height
                collect_candidates(combat, bullet, vec(bullet.position), feet, reach, False, tuning, collision)
                cut(log, bullet, owner, candidates, tuning, collision)
        else:
            alive = True
            while alive and bullet.head_start >= 0:
                alive = _fly(bullet, combat, tuning, collision)
                bullet.head_start -= 1
            bullet.head_start = 0
            centre, radius = vec(bullet.position), bullet.definition.blast.radius
            if not alive and radius > 0.0:
                store(bullet.origin, centre)
                collect_candidates(combat, bullet, centre, centre, radius, True, tuning, collision)
                explode(log, bullet, characters[bullet.owner], candidates, collision)
                if candidates.authority:
                    blast_pieces(collision, centre, radius, bullet.definition.blast.damage)
        if alive:
            bullets.rows[kept] = bullet
            kept += 1
    bullets.count = kept


@kernel
def _fly(bullet: Bullet, combat: Combat, tuning: Tuning, collision: CollisionWorld) -> bool:
    """Returns whether the bullet flies on."""
    spec, log, candidates, start = bullet.definition, combat.log, combat.candidates, vec(bullet.position)
    shooter, velocity = combat.shooters[bullet.owner], vec(bullet.velocity)
    if spec.homing.degrees_per_second > 0.0:
        collect_candidates(combat, bullet, start, start, spec.homing.reach, False, tuning, collision)
        velocity = _homed(candidates, spec.homing, start, velocity, collision)
    velocity = velocity * (1.0 - spec.drag * TICK) - unit(start) * (spec.gravity * tuning.movement.air.gravity * TICK)

    # The world comes first: it shortens the path, and so the list of those to rewind.
    end = start + velocity * TICK
    wall = sweep_ball(collision, start, end, spec.radius) if spec.radius > 0.0 else ray(collision, start, end)
    is_cone, stopped = tuning.weapons.weapons[bullet.weapon].shape == HitShape.CONE, MISS
    if is_cone:
        width = spec.cone.radius + spec.cone.growth * (bullet.age + 1) * TICK
        collect_candidates(combat, bullet, start, end, width, False, tuning, collision)
        spread_cone(log, bullet, candidates, start, end, collision)
    else:
        end = lerp(start, end, wall.fraction)
        collect_candidates(combat, bullet, start, end, spec.radius + AUDIT_WIDTH, False, tuning, collision)
        stopped = hit_exactly(log, bullet, candidates, start, end, collision)
        if stopped != MISS:
            end = lerp(start, end, stopped)
        elif tuning.rewound[bullet.weapon]:
            note_near_miss(bullet, candidates, start, end, shooter.hitreg_options, collision)
    bullet.age += 1
    bullet.flown += length(end - start)
    alive = stopped == MISS and bullet.age < ticks(spec.seconds)

    landed = wall.hit and stopped == MISS and not bullet.grounded
    if bullet.near_miss.target != NOBODY:
        if bullet.near_miss.age + 1 == bullet.age:
            bullet.near_miss.seen_in = shooter.this_view
        waiting = alive and not landed and may_yet_hit(bullet, combat, end, velocity, tuning, collision)
        if not waiting and settle_near_miss(bullet, combat):
            alive, landed, end = False, False, vec(bullet.near_miss.point)
    if landed:
        impact = report(log, EventKind.IMPACT, bullet, wall.point, wall.normal)
        impact.surface, bullet.grounded = wall.surface, is_cone
        damage_piece(collision, wall.piece, spec.damage * strength_at(bullet, bullet.flown))
        if not is_cone:
            end += wall.normal * _REBOUND
            velocity = (velocity - wall.normal * (2.0 * dot(velocity, wall.normal))) * spec.bounce.keep_speed
            store(bullet.origin, end)
            bullet.bounces += 1
            on_floor = dot(wall.normal, unit(end)) >= tuning.movement.hull.min_ground_slope_cosine
            if bullet.bounces > spec.bounce.count or (on_floor and bullet.flown < spec.blast.underfoot):
                alive, impact.flags = False, EventFlag.SPENT
    store(bullet.position, end)
    store(bullet.velocity, velocity)
    return alive


@inline
def _draws_homing(target: Target, part: int) -> bool:
    """A character's chest does. So do the boss's weak points, or its shell while none is out."""
    if target.identity != BOSS:
        return is_character(target) and part == Part.CHEST
    is_bare = target.sphere_radius > target.hitboxes[SHELL].radius
    return not is_bare if part == SHELL else target.hitboxes[part].radius > 0.0


@kernel
def _homed(candidates: Candidates, homing: Homing, position: Vec3, velocity: Vec3, collision: CollisionWorld) -> Vec3:
    """`velocity`, turned towards the enemy in sight who is nearest to its line."""
    line = unit(velocity)
    best, wanted = math.cos(math.radians(homing.within_degrees)), line
    for index in range(candidates.count):
        target = candidates.targets[index]
        for part in range(target.parts):
            if not _draws_homing(target, part):
                continue
            mark = vec(target.hitboxes[part].centre)
            towards = unit(mark - position)
            is_better = dot(towards, line) > best and length(mark - position) <= homing.reach
            if is_better and not ray(collision, position, mark).hit:
                best, wanted = dot(towards, line), towards
    return unit(line + limited(wanted - line, math.radians(homing.degrees_per_second) * TICK)) * length(velocity)
