"""An ordinary bullet against bodies: the exact test, piercing, and the wider sweep that forgives a close miss."""

from game.core.geometry import MISS, nearest_shares
from game.core.kernels import kernel
from game.core.vec import Vec3, length, lerp, limited, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.birds.hits import first_bird, strike_bird
from game.sim.combat.hits import body_capsule, damage_at, first_body, report, strike, verdict
from game.sim.combat.state import Bullet, Candidates, Combat
from game.sim.events import EventFlag, EventKind, EventLog
from game.sim.lag_compensation.options import HitregOptions
from game.sim.lag_compensation.rewind import collect_candidates, has_ended, has_struck
from game.sim.limits import NOBODY, TICK
from game.sim.net_state import Archetype
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning

AUDIT_WIDTH = 1.0

_GRAZE_PATIENCE = 1.5  # a bullet so far past a near miss can no longer hit that character exactly
_STEP_ASIDE = 0.5  # that someone may yet move into its path


@kernel
def hit_exactly(
    log: EventLog, bullet: Bullet, scope: Candidates, start: Vec3, end: Vec3, tuning: Tuning, solid: CollisionWorld
) -> float:
    """Strike the bodies on the path in order. Returns the share at which the bullet was stopped, or MISS."""
    kind = bullet.kind
    while True:
        first, first_part, first_index = MISS, 0, 0
        for index in range(scope.count):
            if not has_struck(bullet, scope.targets[index].shown.slot):
                share, part = first_body(scope.targets[index].shown, tuning.skeleton, start, end, kind.radius)
                if share < first:
                    first, first_part, first_index = share, part, index
        bird_share, bird = first_bird(scope, bullet, start, end, kind.radius + tuning.birds.radius)
        if min(first, bird_share) == MISS:
            return MISS

        bullet.graze.target = NOBODY
        point = lerp(start, end, min(first, bird_share))
        if bird_share < first:
            first, first_part = bird_share, NOBODY
            event = strike_bird(log, bullet, scope.quarry[bird], point, solid)
        else:
            event = strike(log, bullet, scope.targets[first_index], first_part, point, tuning.skeleton, solid)
        event.distance += length(end - start) * first
        event.amount = damage_at(bullet, kind, event.distance)
        if first_part == Part.HEAD and kind.head_factor > 1.0:
            event.amount *= kind.head_factor
            event.marks |= EventFlag.HEADSHOT
        if bullet.struck_count > kind.pierce.count:
            event.marks |= EventFlag.SPENT
            return first
        bullet.strength *= kind.pierce.keep_damage


@kernel
def note_near_miss(
    bullet: Bullet,
    scope: Candidates,
    start: Vec3,
    end: Vec3,
    switches: HitregOptions,
    tuning: Tuning,
    solid: CollisionWorld,
) -> None:
    """Remember a near miss on this path, unless cover hides the spot. An audit notes wider ones too."""
    graze = bullet.graze
    for index in range(scope.count):
        target = scope.targets[index]
        if bullet.struck_count or (graze.target != NOBODY and graze.kind != EventKind.PASSED):
            return
        is_player = (
            target.shown.figure.archetype == Archetype.PLAYER or target.shown.figure.archetype == Archetype.DUMMY
        )
        forgiven = tuning.rewind.near_miss_players if is_player else tuning.rewind.near_miss_npcs
        sweeps = (0.0 if switches.strict else forgiven, False), (AUDIT_WIDTH if switches.audited else 0.0, True)
        for width, only_noted in sweeps:
            share, part = first_body(target.shown, tuning.skeleton, start, end, width)
            if share == MISS or width == 0.0:
                continue
            body = body_capsule(target.shown, tuning.skeleton, part)
            on_path, on_axis = nearest_shares(start, end, body.bottom, body.top)
            passing, core = lerp(start, end, on_path), lerp(body.bottom, body.top, on_axis)
            point = core + limited(passing - core, body.radius)
            if only_noted:
                graze.kind, point = EventKind.PASSED, passing
            elif ray(solid, vec(bullet.origin), point).hit:
                continue
            else:
                graze.kind = verdict(target, part, tuning.skeleton, solid, vec(bullet.origin), point)
            graze.target, graze.life = target.shown.slot, target.shown.figure.life
            graze.part, graze.marks = part, target.marks
            graze.age, graze.distance = bullet.age, bullet.flown + length(passing - start)
            store(graze.point, point)
            break


@kernel
def may_yet_hit(
    bullet: Bullet, combat: Combat, start: Vec3, velocity: Vec3, tuning: Tuning, solid: CollisionWorld
) -> bool:
    """Whether a near miss has to wait, because the bullet could still hit its target, or another, exactly."""
    graze, scope = bullet.graze, combat.scopes[0]
    if bullet.flown <= graze.distance + _GRAZE_PATIENCE:
        return True
    if graze.kind == EventKind.PASSED:
        return False
    seconds_left = bullet.kind.seconds - bullet.age * TICK
    end = ray(solid, start, start + velocity * seconds_left).point
    collect_candidates(combat, bullet, start, end, _STEP_ASIDE, False, tuning, solid)
    others = 0
    for index in range(scope.count):
        others += scope.targets[index].shown.slot != graze.target
    for index in range(scope.quarry_count):
        others += scope.quarry[index].shown.name != graze.target
    return others > 0


@kernel
def settle_near_miss(log: EventLog, bullet: Bullet, combat: Combat) -> bool:
    """Turn the near miss into a body hit, never a headshot. Returns whether that spends the bullet."""
    graze, point = bullet.graze, vec(bullet.graze.point)
    if graze.life and graze.kind != EventKind.PASSED and has_ended(combat, graze.target, graze.life):
        graze.kind = EventKind.TOO_LATE  # while it waited
    event = report(log, graze.kind, bullet, point, unit(point - vec(bullet.origin)))
    event.target, event.part, event.marks, event.distance = graze.target, graze.part, graze.marks, graze.distance
    event.marks |= EventFlag.EARLIER.value if graze.age + 1 < bullet.age else 0
    graze.target, combat.shooters[bullet.owner].graze_view = NOBODY, graze.seen_in
    if graze.kind == EventKind.PASSED:
        return False
    event.marks |= EventFlag.NEAR_MISS | EventFlag.SPENT
    event.amount = damage_at(bullet, bullet.kind, graze.distance)
    return True
