"""Area damage: the growing cone and the blast. Both test line of sight to each hitbox, not what one ray meets."""

import math

from game.core.geometry import MISS, nearest_fraction, segment_hits_capsule
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, lerp, limited, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.boss.sample import SHELL
from game.sim.character.conditions.shoved import throw
from game.sim.character.state import Character
from game.sim.combat.hits import capsule_of, has_struck, is_exposed, report, strike, weigh
from game.sim.combat.state import Bullet, Candidates, Target
from game.sim.events import EventFlag, EventKind, EventLog
from game.sim.limits import BOSS, TICK
from game.tuning.weapons import Blast

_BELLY = 0.9  # the height at which a blast takes hold
_THICK_SHELL = 1.0  # metres: the boss's shell counts as so far off at least, so that a weak point in front of it wins
_BENEATH = 1.0  # the camera is over a shoulder, so nobody can aim nearer to their own feet


@inline
def _gap_to_boss(target: Target, part: int, eye: Vec3, distance: float) -> float:
    """Its parts are so large that their surfaces count, not their centres. Its shell hides what is in it or behind."""
    gap, middle = max(distance - target.hitboxes[part].radius, 0.0), vec(target.root)
    if part == SHELL:
        return gap + _THICK_SHELL
    crossing = segment_hits_capsule(
        eye, vec(target.hitboxes[part].centre), middle, middle, target.hitboxes[SHELL].radius
    )
    return gap if crossing == MISS else math.inf


@inline
def _nearest_exposed(
    target: Target, collision: CollisionWorld, eye: Vec3, line: Vec3, within: float
) -> tuple[int, float]:
    """The hitbox in sight of `eye` that is nearest to the `line` from there, or to `eye` itself if `line` is zero.

    Returns -1 if all that are `within` that distance are hidden. The nearest is tried first, so one ray usually does.
    """
    hidden = 0  # a bit for each part
    while True:
        nearest, least = -1, within
        for part in range(target.parts):
            offset = vec(target.hitboxes[part].centre) - eye
            distance = length(cross(offset, line)) if dot(line, line) > 0.0 else length(offset)
            if target.identity == BOSS:
                distance = _gap_to_boss(target, part, eye, distance)
            if distance < least and not hidden >> part & 1:
                nearest, least = part, distance
        if nearest < 0 or is_exposed(collision, eye, capsule_of(target.hitboxes[nearest])):
            return nearest, least
        hidden |= 1 << nearest


@inline
def spread_cone(
    log: EventLog, bullet: Bullet, candidates: Candidates, start: Vec3, end: Vec3, collision: CollisionWorld
) -> None:
    """Test this tick's segment of the shot against two spheres on each target, which grow with the shot's age.

    Walls do not end the shot, and the spheres ignore them: cover is judged for each target, on its real hitboxes.
    """
    spec, origin, line = bullet.definition, vec(bullet.origin), unit(end - start)
    for index in range(candidates.count):
        target, reached = candidates.targets[index], False
        for centre in (vec(target.upper), vec(target.lower)):
            t = nearest_fraction(start, end, centre)
            radius = spec.cone.radius + spec.cone.growth * (bullet.age + t) * TICK + target.sphere_radius
            reached |= length(lerp(start, end, t) - centre) <= radius and dot(centre - origin, line) > 0.0
        if not reached or has_struck(bullet, target.identity):
            continue
        part, _ = _nearest_exposed(target, collision, origin, line, math.inf)
        if part >= 0:
            point = vec(target.hitboxes[part].centre)
            event = strike(log, bullet, target, part, point, collision)
            event.distance = length(vec(event.position) - origin)
            weigh(event, bullet)


@inline
def _belly(feet: Vec3) -> Vec3:
    return feet + unit(feet) * _BELLY


@inline
def _push_of(blast: Blast, centre: Vec3, feet: Vec3, beneath: float) -> Vec3:
    """It leans upwards. A burst within `beneath` of the feet, over the ground, throws straight up."""
    outwards, up = _belly(feet) - centre, unit(feet)
    speed = blast.shove * max(1.0 - length(outwards) / blast.radius, 0.0)
    return unit(outwards - limited(flat(outwards, up), beneath) + up) * speed


@inline
def explode(log: EventLog, bullet: Bullet, owner: Character, candidates: Candidates, collision: CollisionWorld) -> None:
    """The owner's shove depends on no pose and no hit, so that their client can predict it exactly."""
    blast, centre = bullet.definition.blast, vec(bullet.position)
    event = report(log, EventKind.BLAST, bullet, centre, unit(centre))
    event.radius, event.flags = blast.radius, EventFlag.SPENT
    push = _push_of(blast, centre, vec(owner.position), _BENEATH) if blast.own_share > 0.0 else ZERO
    if push != ZERO and not ray(collision, centre, _belly(vec(owner.position))).hit:
        store(event.push, push)
        if candidates.authority:
            throw(owner, push)
    _splash(log, bullet, candidates, centre, 1.0, blast.own_share, collision)


@inline
def burst_in_passing(
    log: EventLog, bullet: Bullet, candidates: Candidates, centre: Vec3, share: float, collision: CollisionWorld
) -> None:
    """Set off the blast of a bullet that flies on, with `share` of its damage. It spares its owner."""
    origin = vec(bullet.origin)
    store(bullet.origin, centre)
    report(log, EventKind.BLAST, bullet, centre, unit(centre)).radius = bullet.definition.blast.radius
    _splash(log, bullet, candidates, centre, share, 0.0, collision)
    store(bullet.origin, origin)


@inline
def _splash(
    log: EventLog,
    bullet: Bullet,
    candidates: Candidates,
    centre: Vec3,
    share: float,
    own_share: float,
    collision: CollisionWorld,
) -> None:
    blast = bullet.definition.blast
    for index in range(candidates.count):
        target = candidates.targets[index]
        is_owner, was_struck = target.identity == bullet.owner, has_struck(bullet, target.identity)
        if own_share == 0.0 if is_owner else blast.spares_struck and was_struck:
            continue
        part, distance = _nearest_exposed(target, collision, centre, ZERO, blast.radius)
        if part >= 0:
            point = vec(target.hitboxes[part].centre)
            event = strike(log, bullet, target, part, point, collision)
            event.flags |= EventFlag.SPLASH
            event.damage = blast.damage * (1.0 - distance / blast.radius)
            event.damage *= own_share if is_owner else share
            store(event.push, ZERO if is_owner else _push_of(blast, centre, vec(target.root), 0.0) * share)
            bullet.struck_count -= 1  # the bullet itself may yet hit them
            if not was_struck:
                bullet.struck[target.identity // 8] ^= 1 << target.identity % 8
