"""Tests an ordinary bullet against hitboxes: the exact test, piercing, and the wider sweep for near misses."""

from game.core.geometry import MISS, nearest_fractions
from game.core.kernels import inline
from game.core.vec import Vec3, length, lerp, limited, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.combat.hits import capsule_of, first_hitbox, has_struck, is_character, report, strike, verdict, weigh
from game.sim.combat.state import Bullet, Candidates, Combat
from game.sim.events import EventFlag, EventKind, EventLog
from game.sim.lag_compensation.options import HitregOptions
from game.sim.lag_compensation.rewind import collect_candidates, has_ended
from game.sim.limits import NOBODY, TICK
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning

AUDIT_WIDTH = 1.0

_NEAR_MISS_PATIENCE = 1.5  # a bullet so far past a near miss can no longer hit that character exactly
_STEP_ASIDE = 0.5  # metres that someone may yet move towards its path


@inline
def hit_exactly(
    log: EventLog, bullet: Bullet, candidates: Candidates, start: Vec3, end: Vec3, collision: CollisionWorld
) -> float:
    """Strike the targets on the path in order. Returns the fraction at which the bullet was stopped, or MISS."""
    spec = bullet.definition
    while True:
        first, first_part, first_index = MISS, 0, 0
        for index in range(candidates.count):
            target = candidates.targets[index]
            is_spared = target.identity == bullet.owner and spec.orbit.own_share == 0.0
            if not has_struck(bullet, target.identity) and not is_spared:
                t, part = first_hitbox(target.hitboxes[: target.parts], start, end, spec.radius)
                if t < first:
                    first, first_part, first_index = t, part, index
        if first == MISS:
            return MISS

        bullet.near_miss.target = NOBODY
        event = strike(log, bullet, candidates.targets[first_index], first_part, lerp(start, end, first), collision)
        event.distance += length(end - start) * first
        weigh(event, bullet)
        if first_part == Part.HEAD and is_character(candidates.targets[first_index]) and spec.head_factor > 1.0:
            event.damage *= spec.head_factor
            event.flags |= EventFlag.HEADSHOT
        if spec.orbit.lane > 0.0:  # nobody stops it, and its piercing counts those who do not even weaken it
            is_free = bullet.struck_count <= spec.pierce.count
            bullet.strength = (
                bullet.strength + spec.pierce.gain if is_free else bullet.strength * spec.pierce.keep_damage
            )
            event.damage *= spec.orbit.own_share if event.target == bullet.owner else 1.0
        elif bullet.struck_count > spec.pierce.count:
            event.flags |= EventFlag.SPENT
            return first
        else:
            bullet.strength = bullet.strength * spec.pierce.keep_damage + spec.pierce.gain


@inline
def note_near_miss(
    bullet: Bullet, candidates: Candidates, start: Vec3, end: Vec3, options: HitregOptions, collision: CollisionWorld
) -> None:
    """Remember a near miss on this path, unless cover hides the spot. An audit notes wider ones too."""
    near_miss = bullet.near_miss
    for index in range(candidates.count):
        target = candidates.targets[index]
        if bullet.struck_count or (near_miss.target != NOBODY and near_miss.kind != EventKind.PASSED):
            return
        audited = options.audited and is_character(target)
        sweeps = ((0.0 if options.strict else target.forgiven, False), (AUDIT_WIDTH if audited else 0.0, True))
        for width, only_noted in sweeps:
            t, part = first_hitbox(target.hitboxes[: target.parts], start, end, width)
            if t == MISS or width == 0.0:
                continue
            hitbox = capsule_of(target.hitboxes[part])
            on_path, on_axis = nearest_fractions(start, end, hitbox.bottom, hitbox.top)
            passing, core = lerp(start, end, on_path), lerp(hitbox.bottom, hitbox.top, on_axis)
            point = core + limited(passing - core, hitbox.radius)
            if only_noted:
                near_miss.kind, point = EventKind.PASSED, passing
            elif ray(collision, vec(bullet.origin), point).hit:
                continue
            else:
                near_miss.kind = verdict(target, part, collision, vec(bullet.origin), point)
            near_miss.target, near_miss.generation = target.identity, target.generation
            near_miss.part, near_miss.flags = part, target.flags
            near_miss.age, near_miss.distance = bullet.age, bullet.flown + length(passing - start)
            store(near_miss.point, point)
            break


@inline
def may_yet_hit(
    bullet: Bullet, combat: Combat, start: Vec3, velocity: Vec3, tuning: Tuning, collision: CollisionWorld
) -> bool:
    """Whether a near miss has to wait, because the bullet could still hit its target, or another, exactly."""
    near_miss, candidates = bullet.near_miss, combat.candidates
    if bullet.flown <= near_miss.distance + _NEAR_MISS_PATIENCE:
        return True
    if near_miss.kind == EventKind.PASSED:
        return False
    seconds_left = bullet.definition.seconds - bullet.age * TICK
    end = ray(collision, start, start + velocity * seconds_left).point
    collect_candidates(combat, bullet, start, end, _STEP_ASIDE, False, tuning, collision)
    others = 0
    for index in range(candidates.count):
        others += candidates.targets[index].identity != near_miss.target
    return others > 0


@inline
def settle_near_miss(bullet: Bullet, combat: Combat) -> bool:
    """Turn the near miss into a body hit, never a headshot. Returns whether that spends the bullet."""
    near_miss, point = bullet.near_miss, vec(bullet.near_miss.point)
    hits_character = near_miss.generation != 0 and near_miss.kind != EventKind.PASSED
    if hits_character and has_ended(combat, near_miss.target, near_miss.generation):
        near_miss.kind = EventKind.TOO_LATE  # while it waited
    event = report(combat.log, near_miss.kind, bullet, point, unit(point - vec(bullet.origin)))
    event.target, event.part = near_miss.target, near_miss.part
    event.flags, event.distance = near_miss.flags, near_miss.distance
    event.flags |= EventFlag.EARLIER.value if near_miss.age + 1 < bullet.age else 0
    near_miss.target, combat.shooters[bullet.owner].near_miss_view = NOBODY, near_miss.seen_in
    if near_miss.kind == EventKind.PASSED:
        return False
    event.flags |= EventFlag.NEAR_MISS | EventFlag.SPENT
    weigh(event, bullet)
    return True
