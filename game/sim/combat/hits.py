"""Hit tests against a posed character's hitboxes, and the decision whether a hit counts."""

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
from game.tuning.skeleton import BONES
from game.tuning.tuning import Tuning
from game.tuning.weapons import Projectile

_SURFACE = 0.9  # of a hitbox's radius: sight lines go to points just under its skin


@kernel
def hitbox_of(posed: PosedCharacter, tuning: Tuning, part: int) -> Capsule:
    bone, shape = posed.bones[part], tuning.bodies[posed.net_state.archetype].skeleton.shapes[part]
    half = rotate(quat(bone.rotation), Z_AXIS) * shape.half_length
    return Capsule(vec(bone.position) - half, vec(bone.position) + half, shape.radius)


@kernel
def first_hitbox(posed: PosedCharacter, tuning: Tuning, start: Vec3, end: Vec3, width: float) -> tuple[float, int]:
    """The fraction of the path at which a ball of radius `width` first touches a hitbox, or MISS, and its part."""
    first, first_part = MISS, 0
    for part in range(BONES):
        capsule = hitbox_of(posed, tuning, part)
        t = segment_hits_capsule(start, end, capsule.bottom, capsule.top, capsule.radius + width)
        if t < first:
            first, first_part = t, part
    return first, first_part


@kernel
def is_exposed(collision: CollisionWorld, eye: Vec3, hitbox: Capsule) -> bool:
    """Whether the middle, either tip or either flank of a hitbox's outline can be seen from `eye`."""
    middle, shaft = (hitbox.bottom + hitbox.top) * 0.5, hitbox.top - hitbox.bottom
    sight = unit(middle - eye)
    along = tangent(shaft if length(shaft) > 0.0 else middle, sight) * (hitbox.radius * _SURFACE)  # a ball's is upright
    flank = cross(along, sight)
    for point in (middle, hitbox.top + along, hitbox.bottom - along, middle + flank, middle - flank):
        if not ray(collision, eye, point).hit:
            return True
    return False


@kernel
def verdict(target: Target, part: int, tuning: Tuning, collision: CollisionWorld, eye: Vec3, point: Vec3) -> int:
    """The kind of event that a hit at `point` makes. It is refused if only extrapolation took it out of cover."""
    if target.gone:
        return EventKind.TOO_LATE.value
    if not target.has_truth:
        return EventKind.HIT.value
    error = vec(target.truth.bones[part].position) - vec(target.posed.bones[part].position)
    if not ray(collision, eye, point + error).hit:
        return EventKind.HIT.value
    for other_part in range(BONES):
        if is_exposed(collision, eye, hitbox_of(target.truth, tuning, other_part)):
            return EventKind.HIT.value
    return EventKind.REFUSED.value


@kernel
def report(log: EventLog, kind: int, bullet: Bullet, position: Vec3, direction: Vec3) -> Event:
    """Emit an event that names `bullet`."""
    event = emit(log, kind, bullet.owner, position, direction)
    event.weapon, event.shot, event.distance = bullet.weapon, bullet.shot, bullet.flown
    return event


@kernel
def strike(
    log: EventLog, bullet: Bullet, target: Target, part: int, point: Vec3, tuning: Tuning, collision: CollisionWorld
) -> Event:
    """Report a hit, whose damage the caller fills in. The bullet remembers the target, so as not to hit it twice."""
    if bullet.struck_count < MAX_STRUCK:
        bullet.struck[bullet.struck_count] = target.posed.slot
        bullet.struck_count += 1
    origin = vec(bullet.origin)
    event = report(log, verdict(target, part, tuning, collision, origin, point), bullet, point, unit(point - origin))
    event.target, event.part, event.flags = target.posed.slot, part, target.flags
    return event


@inline
def damage_at(bullet: Bullet, spec: Projectile, distance: float) -> float:
    falloff = spec.falloff
    return spec.damage * bullet.strength * mix(1.0, falloff.keep_damage, ramp(distance, falloff.start, falloff.end))
