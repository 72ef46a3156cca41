"""Steps every bullet for one tick. Its components define a bullet: there is no code for any one weapon."""

from game.core.geometry import MISS
from game.core.kernels import Table, inline, kernel
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, lerp, store, unit, vec
from game.planet.breaking.damage import blast_pieces, damage_piece
from game.planet.bvh import CollisionWorld, at_tick, tick_of
from game.planet.traces import Trace, ray, sweep_ball
from game.sim.character.state import Character
from game.sim.combat.area import burst_in_passing, explode, spread_cone
from game.sim.combat.bullet_hits import AUDIT_WIDTH, hit_exactly, may_yet_hit, note_near_miss, settle_near_miss
from game.sim.combat.hits import report, strength_at
from game.sim.combat.melee import cut
from game.sim.combat.orbit import ANNOUNCE_TICKS, is_returning, lane_seconds, leap, place_at, skim
from game.sim.combat.state import Bullet, Combat
from game.sim.combat.steering import steered
from game.sim.events import EventFlag, EventKind, EventLog, is_crowded
from game.sim.lag_compensation.rewind import collect_candidates
from game.sim.limits import NOBODY, TICK, ticks
from game.sim.net_state import Action
from game.tuning.tuning import Tuning
from game.tuning.weapons import MAX_BULLET_SECONDS, HitShape

_REBOUND = 0.01  # off a surface, so that the next trace starts in free space
_SKIP = 0.03  # radians at which an orbiting ball leaves a floor, so that it does not meet it in every tick
_ECHO = 0.4  # of a cone's strength
_UNTURNED = 1e-6


@kernel
def fly_bullets(combat: Combat, characters: Table[Character], tuning: Tuning, present: CollisionWorld) -> None:
    """Report what each bullet and cut meets in this tick. Nobody is hurt yet.

    If the server's log gets crowded, the rest are left `waiting` for another call, once room has been made.
    """
    bullets, log, candidates = combat.bullets, combat.log, combat.candidates
    first = kept = bullets.count - bullets.waiting if bullets.waiting else 0
    bullets.waiting = 0
    candidates.flight += 1
    for index in range(first, bullets.count):
        bullet = bullets.rows[index]
        weapon = tuning.weapons.weapons[bullet.weapon]
        # The planet is rewound with the targets, but only by a frame: a shooter sees it at their command time.
        age = combat.shooters[bullet.owner].planet_age if tuning.rewound[bullet.weapon] else 0
        collision = at_tick(present, tick_of(present) - age)
        if candidates.authority and index > first and is_crowded(log):
            alive = True
            bullets.waiting += 1
        elif bullet.shape == HitShape.BLADE:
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
                if bullet.leapt:
                    alive = _go_round(bullet, combat, tuning, collision)
                else:
                    alive = _fly(bullet, combat, tuning, collision)
                bullet.head_start -= 1
            bullet.head_start = 0
            centre, radius = vec(bullet.position), bullet.definition.blast.radius
            bursts_on_the_way = bullet.shape == HitShape.CONE and bullet.definition.pierce.bursts
            if not alive and radius > 0.0 and not bursts_on_the_way:
                store(bullet.origin, centre)
                collect_candidates(combat, bullet, centre, centre, radius, True, tuning, collision)
                explode(log, bullet, characters[bullet.owner], candidates, collision)
                if candidates.authority:
                    blast_pieces(collision, centre, radius, bullet.definition.blast.damage)
        if alive:
            bullets.rows[kept] = bullet
            kept += 1
    bullets.count = kept


@inline
def _fly(bullet: Bullet, combat: Combat, tuning: Tuning, collision: CollisionWorld) -> bool:
    """Returns whether the bullet flies on."""
    spec, log, candidates, start = bullet.definition, combat.log, combat.candidates, vec(bullet.position)
    shooter, velocity = combat.shooters[bullet.owner], vec(bullet.velocity)
    if spec.homing.degrees_per_second > 0.0:
        velocity = steered(combat, bullet, start, velocity, 0.0, tuning, collision)
    velocity = velocity * (1.0 - spec.drag * TICK) - unit(start) * (spec.gravity * tuning.movement.air.gravity * TICK)

    # The world comes first: it shortens the path, and so the list of those to rewind.
    end = start + velocity * TICK
    wall = sweep_ball(collision, start, end, spec.radius) if spec.radius > 0.0 else ray(collision, start, end)
    is_cone, stopped, struck = bullet.shape == HitShape.CONE, MISS, bullet.struck_count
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
    landed = wall.hit and stopped == MISS and not bullet.grounded
    if bullet.struck_count > struck and stopped == MISS:
        victim = _last_hit(log)
        if spec.pierce.bursts:
            _burst(bullet, combat, victim, 1.0, tuning, collision)
        if spec.pierce.seek > 0.0 and not is_cone:
            onwards = steered(combat, bullet, victim, velocity, spec.pierce.seek, tuning, collision)
            if length(onwards - velocity) > _UNTURNED:
                end, velocity, landed = victim, onwards, False
                store(bullet.origin, end)
    bullet.age += 1
    bullet.flown += length(end - start)
    alive = stopped == MISS and bullet.age < ticks(spec.seconds)

    if bullet.near_miss.target != NOBODY:
        if bullet.near_miss.age + 1 == bullet.age:
            bullet.near_miss.seen_in = shooter.this_view
        waiting = alive and not landed and may_yet_hit(bullet, combat, end, velocity, tuning, collision)
        if not waiting and settle_near_miss(bullet, combat):
            alive, landed, end = False, False, vec(bullet.near_miss.point)
    store(bullet.position, end)
    store(bullet.velocity, velocity)
    if landed and not _meet_world(bullet, combat, wall, tuning, collision):
        return False
    if spec.orbit.lane > 0.0 and not bullet.leapt and bullet.age >= ticks(lane_seconds(spec)):
        leap(bullet, vec(bullet.position), vec(bullet.velocity))
    return alive or (is_cone and _echo(bullet, combat, tuning, collision))


@inline
def _last_hit(log: EventLog) -> Vec3:
    return vec(log.rows[log.count - 1].position)


@inline
def _burst(
    bullet: Bullet, combat: Combat, centre: Vec3, share: float, tuning: Tuning, collision: CollisionWorld
) -> None:
    blast = bullet.definition.blast
    if blast.radius > 0.0:
        collect_candidates(combat, bullet, centre, centre, blast.radius, True, tuning, collision)
        burst_in_passing(combat.log, bullet, combat.candidates, centre, share, collision)
        if combat.candidates.authority:
            blast_pieces(collision, centre, blast.radius, blast.damage * share)


@inline
def _meet_world(bullet: Bullet, combat: Combat, wall: Trace, tuning: Tuning, collision: CollisionWorld) -> bool:
    """Returns whether the bullet flies on."""
    spec, velocity, end = bullet.definition, vec(bullet.velocity), vec(bullet.position) + wall.normal * _REBOUND
    on_floor = dot(wall.normal, unit(end)) >= tuning.movement.hull.min_ground_slope_cosine
    mirrored, can_bounce = (
        velocity - wall.normal * (2.0 * dot(velocity, wall.normal)),
        bullet.bounces < spec.bounce.count,
    )
    impact = report(combat.log, EventKind.IMPACT, bullet, wall.point, wall.normal)
    impact.surface = wall.surface
    damage_piece(collision, wall.piece, spec.damage * strength_at(bullet, bullet.flown))
    if bullet.shape == HitShape.CONE:
        bullet.grounded = True
        if can_bounce and not on_floor:
            store(bullet.corner, wall.point + wall.normal * _REBOUND)
            store(bullet.corner_velocity, mirrored)
        return True

    store(bullet.position, end)
    store(bullet.origin, end)
    if spec.orbit.lane > 0.0 and on_floor:
        store(bullet.velocity, unit(flat(velocity, wall.normal) + wall.normal * _SKIP) * length(velocity))
    elif spec.orbit.lane > 0.0 and not can_bounce:
        leap(bullet, end, ZERO)
    elif not can_bounce or (on_floor and bullet.flown < spec.blast.underfoot):
        impact.flags = EventFlag.SPENT
        return False
    else:
        _rebound(bullet, combat, mirrored * spec.bounce.keep_speed, tuning, collision)
    return True


@inline
def _rebound(bullet: Bullet, combat: Combat, velocity: Vec3, tuning: Tuning, collision: CollisionWorld) -> None:
    bounce, place = bullet.definition.bounce, vec(bullet.position)
    bullet.bounces += 1
    bullet.strength += bounce.gain
    if bounce.bursts:
        _burst(bullet, combat, place, bounce.burst_share, tuning, collision)
    if bounce.seek > 0.0:
        velocity = steered(combat, bullet, place, velocity, bounce.seek, tuning, collision)
    store(bullet.velocity, velocity)


@inline
def _echo(bullet: Bullet, combat: Combat, tuning: Tuning, collision: CollisionWorld) -> bool:
    """Start a spent cone again from the wall that it met, if it bounces. Returns whether it does.

    A cone that turned at the wall itself would no longer reach those who look over it.
    """
    has_room = (bullet.bounces + 2) * bullet.definition.seconds <= MAX_BULLET_SECONDS
    velocity = vec(bullet.corner_velocity)
    if velocity == ZERO or not has_room:
        return False
    bullet.age, bullet.flown, bullet.grounded, bullet.struck_count = 0, 0.0, False, 0
    bullet.struck[:] = 0
    store(bullet.position, vec(bullet.corner))
    store(bullet.origin, vec(bullet.corner))
    store(bullet.corner_velocity, ZERO)
    _rebound(bullet, combat, velocity, tuning, collision)
    bullet.strength *= _ECHO
    return True


@inline
def _go_round(bullet: Bullet, combat: Combat, tuning: Tuning, collision: CollisionWorld) -> bool:
    """One tick of a ball that has left for orbit. Returns whether it flies on."""
    spec, log, start = bullet.definition, combat.log, vec(bullet.position)
    store(bullet.origin, start)
    if is_returning(bullet):
        end, wall = skim(bullet, collision)
        if wall.hit and not bullet.grounded:
            report(log, EventKind.IMPACT, bullet, wall.point, wall.normal).surface = wall.surface
            damage_piece(collision, wall.piece, spec.damage * bullet.strength)
        bullet.grounded, struck = wall.hit, bullet.struck_count
        collect_candidates(combat, bullet, start, end, spec.radius, True, tuning, collision)
        hit_exactly(log, bullet, combat.candidates, start, end, collision)
        if spec.pierce.bursts and bullet.struck_count > struck:
            _burst(bullet, combat, _last_hit(log), 1.0, tuning, collision)
    else:  # it starts the return afresh, and a victim is told of a shot from the lane, not from a lap away
        end = place_at(bullet, bullet.age + 1, collision)
        bullet.flown, bullet.strength, bullet.struck_count = 0.0, spec.orbit.return_factor, 0
        bullet.struck[:] = 0
    bullet.age += 1
    bullet.flown += length(end - start)
    store(bullet.position, end)
    store(bullet.velocity, (end - start) / TICK)
    if combat.candidates.authority and bullet.age % ANNOUNCE_TICKS == 0:
        muzzle = vec(bullet.muzzle)
        report(log, EventKind.ORBIT, bullet, muzzle, cross(vec(bullet.axis), unit(muzzle))).seconds = bullet.age * TICK
    return bullet.age < ticks(spec.seconds)
