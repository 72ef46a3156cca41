"""Tests against rebuilt bodies, and the verdict on a hit."""

from game.core.geometry import MISS, segment_hits_capsule
from game.core.kernels import inline, kernel
from game.core.quat import quat, rotate
from game.core.scalars import mix, ramp
from game.core.vec import Z_AXIS, Vec3, cross, length, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, ray
from game.sim.combat.state import MAX_STRUCK, Bullet, Target
from game.sim.events import Event, EventKind, EventLog, emit
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import BONES, Skeleton
from game.tuning.weapons import Projectile

_SURFACE = 0.9  # of a body's radius: sight lines go to points just under its skin


@kernel
def body_capsule(shown: PosedCharacter, skeleton: Skeleton, part: int) -> Capsule:
    body, shape = shown.bones[part], skeleton.shapes[part]
    half = rotate(quat(body.rotation), Z_AXIS) * shape.half_length
    return Capsule(vec(body.position) - half, vec(body.position) + half, shape.radius)


@kernel
def first_body(shown: PosedCharacter, skeleton: Skeleton, start: Vec3, end: Vec3, width: float) -> tuple[float, int]:
    """The share of the path at which a ball of radius `width` first touches a body, or MISS, and which body."""
    first, first_part = MISS, 0
    for part in range(BONES):
        capsule = body_capsule(shown, skeleton, part)
        share = segment_hits_capsule(start, end, capsule.bottom, capsule.top, capsule.radius + width)
        if share < first:
            first, first_part = share, part
    return first, first_part


@kernel
def is_exposed(collision: CollisionWorld, eye: Vec3, body: Capsule) -> bool:
    """Whether the middle, either tip or either flank of a body's outline can be seen from `eye`."""
    middle, shaft = (body.bottom + body.top) * 0.5, body.top - body.bottom
    sight = unit(middle - eye)
    along = tangent(shaft if length(shaft) > 0.0 else middle, sight) * (body.radius * _SURFACE)  # a ball's is upright
    flank = cross(along, sight)
    for point in (middle, body.top + along, body.bottom - along, middle + flank, middle - flank):
        if not ray(collision, eye, point).hit:
            return True
    return False


@kernel
def verdict(target: Target, part: int, skeleton: Skeleton, collision: CollisionWorld, eye: Vec3, point: Vec3) -> int:
    """The kind of event that a blow at `point` makes. A guess at someone's path must not pull them out of cover."""
    if target.gone:
        return EventKind.TOO_LATE.value
    if not target.guessed:
        return EventKind.HIT.value
    error = vec(target.truth.bones[part].position) - vec(target.shown.bones[part].position)
    if not ray(collision, eye, point + error).hit:
        return EventKind.HIT.value
    for other_part in range(BONES):
        if is_exposed(collision, eye, body_capsule(target.truth, skeleton, other_part)):
            return EventKind.HIT.value
    return EventKind.REFUSED.value


@kernel
def report(log: EventLog, kind: int, bullet: Bullet, position: Vec3, direction: Vec3) -> Event:
    """An event that names `bullet`."""
    event = emit(log, kind, bullet.owner, position, direction)
    event.weapon, event.shot, event.distance = bullet.weapon, bullet.shot, bullet.flown
    return event


@kernel
def strike(
    log: EventLog, bullet: Bullet, target: Target, part: int, point: Vec3, skeleton: Skeleton, collision: CollisionWorld
) -> Event:
    """Report a blow, whose damage the caller fills in, and see that this bullet never deals it again."""
    if bullet.struck_count < MAX_STRUCK:
        bullet.struck[bullet.struck_count] = target.shown.slot
        bullet.struck_count += 1
    origin = vec(bullet.origin)
    event = report(log, verdict(target, part, skeleton, collision, origin, point), bullet, point, unit(point - origin))
    event.target, event.part, event.flags = target.shown.slot, part, target.flags
    return event


@inline
def damage_at(bullet: Bullet, kind: Projectile, distance: float) -> float:
    falloff = kind.falloff
    return kind.damage * bullet.strength * mix(1.0, falloff.keep_damage, ramp(distance, falloff.start, falloff.end))
