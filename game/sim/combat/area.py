"""Area damage: the growing cone and the blast. Both test line of sight to each hitbox, not what one ray meets."""

import math

from game.core.geometry import nearest_fraction
from game.core.kernels import inline, kernel
from game.core.vec import Vec3, cross, dot, length, lerp, unit, vec
from game.planet.bvh import CollisionWorld
from game.sim.combat.hits import damage_at, hitbox_of, is_exposed, report, strike
from game.sim.combat.state import MAX_STRUCK, Bullet, Candidates
from game.sim.events import EventFlag, EventKind, EventLog
from game.sim.lag_compensation.rewind import has_struck
from game.sim.limits import TICK
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import BONES, Part
from game.tuning.tuning import Tuning

_HALF_GAP = 0.45  # between a player's two spheres. Those of a larger body grow, so that no shot passes between them


@inline
def cone_spheres(posed: PosedCharacter) -> tuple[Vec3, Vec3]:
    """The centres of the upper and the lower sphere."""
    bones = posed.bones
    upper = (vec(bones[Part.CHEST.value].position) + vec(bones[Part.HEAD.value].position)) * 0.5
    lower = (vec(bones[Part.LEFT_THIGH.value].position) + vec(bones[Part.RIGHT_THIGH.value].position)) * 0.5
    return upper, lower


@kernel
def _nearest_exposed(
    posed: PosedCharacter, tuning: Tuning, collision: CollisionWorld, eye: Vec3, line: Vec3
) -> tuple[int, float]:
    """The hitbox in sight of `eye` that is nearest to the `line` from there, or to `eye` itself if `line` is zero.

    Returns -1 if all are hidden.
    """
    nearest, least = -1, math.inf
    for part in range(BONES):
        offset = vec(posed.bones[part].position) - eye
        distance = length(cross(offset, line)) if dot(line, line) > 0.0 else length(offset)
        if distance < least and is_exposed(collision, eye, hitbox_of(posed, tuning, part)):
            nearest, least = part, distance
    return nearest, least


@kernel
def spread_cone(
    log: EventLog,
    bullet: Bullet,
    candidates: Candidates,
    start: Vec3,
    end: Vec3,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Test this tick's segment of the shot against two spheres on each target, which grow with the shot's age.

    Walls do not end the shot, and the spheres ignore them: cover is judged for each target, on its real hitboxes.
    """
    spec, origin, line = bullet.kind, vec(bullet.origin), unit(end - start)
    for index in range(candidates.count):
        target, reached = candidates.targets[index], False
        extra = _HALF_GAP * (tuning.bodies[target.posed.net_state.archetype].bulk - 1.0)
        for centre in cone_spheres(target.posed):
            t = nearest_fraction(start, end, centre)
            radius = spec.cone.radius + spec.cone.growth * (bullet.age + t) * TICK + extra
            reached |= length(lerp(start, end, t) - centre) <= radius and dot(centre - origin, line) > 0.0
        if not reached or bullet.struck_count == MAX_STRUCK:
            continue
        part, _ = _nearest_exposed(target.posed, tuning, collision, origin, line)
        if part >= 0:
            point = vec(target.posed.bones[part].position)
            event = strike(log, bullet, target, part, point, tuning, collision)
            event.distance = length(point - origin)
            event.amount = damage_at(bullet, spec, event.distance)


@kernel
def explode(log: EventLog, bullet: Bullet, candidates: Candidates, tuning: Tuning, collision: CollisionWorld) -> None:
    blast, centre = bullet.kind.blast, vec(bullet.position)
    event = report(log, EventKind.BLAST, bullet, centre, unit(centre))
    event.amount, event.flags = blast.radius, EventFlag.SPENT
    for index in range(candidates.count):
        target = candidates.targets[index]
        part, distance = _nearest_exposed(target.posed, tuning, collision, centre, Vec3(0.0, 0.0, 0.0))
        is_owner = target.posed.slot == bullet.owner
        spared = blast.own_share == 0.0 if is_owner else blast.spares_struck and has_struck(bullet, target.posed.slot)
        if distance < blast.radius and not spared:
            point = vec(target.posed.bones[part].position)
            event = strike(log, bullet, target, part, point, tuning, collision)
            event.flags |= EventFlag.SPLASH
            event.amount = blast.damage * (1.0 - distance / blast.radius)
            event.amount *= blast.own_share if is_owner else 1.0
