"""Hit tests against a target's hitboxes, and the decision whether a hit counts."""

from game.core.geometry import MISS, segment_hits_capsule
from game.core.kernels import Table, inline
from game.core.quat import quat, rotate
from game.core.scalars import mix, ramp
from game.core.vec import Z_AXIS, Vec3, cross, length, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, ray
from game.sim.combat.state import Bullet, Hitbox, Target
from game.sim.events import Event, EventKind, EventLog, emit
from game.sim.limits import BOSS, FIRST_BIRD
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import BONES
from game.tuning.tuning import Tuning

_SURFACE = 0.9  # of a hitbox's radius: sight lines go to points just under its skin


@inline
def is_character(target: Target) -> bool:
    return target.identity < FIRST_BIRD


@inline
def has_struck(bullet: Bullet, identity: int) -> bool:
    return int(bullet.struck[identity // 8]) >> identity % 8 & 1 == 1


@inline
def capsule_of(hitbox: Hitbox) -> Capsule:
    return Capsule(vec(hitbox.centre) - vec(hitbox.half), vec(hitbox.centre) + vec(hitbox.half), hitbox.radius)


@inline
def place_hitboxes(hitboxes: Table[Hitbox], posed: PosedCharacter, tuning: Tuning) -> None:
    shapes = tuning.bodies[posed.net_state.archetype].skeleton.shapes
    for part in range(BONES):
        bone, hitbox = posed.bones[part], hitboxes[part]
        store(hitbox.centre, vec(bone.position))
        store(hitbox.half, rotate(quat(bone.rotation), Z_AXIS) * shapes[part].half_length)
        hitbox.radius = shapes[part].radius


@inline
def first_hitbox(hitboxes: Table[Hitbox], start: Vec3, end: Vec3, width: float) -> tuple[float, int]:
    """The fraction of the path at which a ball of radius `width` first touches a hitbox, or MISS, and its part."""
    first, first_part = MISS, 0
    for part in range(len(hitboxes)):
        capsule = capsule_of(hitboxes[part])
        t = segment_hits_capsule(start, end, capsule.bottom, capsule.top, capsule.radius + width)
        if t < first:
            first, first_part = t, part
    return first, first_part


@inline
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


@inline
def verdict(target: Target, part: int, collision: CollisionWorld, eye: Vec3, point: Vec3) -> int:
    """The kind of event that a hit at `point` makes. It is refused if only extrapolation took it out of cover."""
    refused = target.gone
    if target.has_truth and not refused:
        error = vec(target.true_hitboxes[part].centre) - vec(target.hitboxes[part].centre)
        refused = ray(collision, eye, point + error).hit
        for other_part in range(target.parts):
            refused = refused and not is_exposed(collision, eye, capsule_of(target.true_hitboxes[other_part]))
    if target.identity == BOSS:
        return EventKind.BOSS_HIT.value
    if not is_character(target):
        return EventKind.BIRD_SPARED.value if refused else EventKind.BIRD_HIT.value
    return EventKind.TOO_LATE.value if target.gone else EventKind.REFUSED.value if refused else EventKind.HIT.value


@inline
def report(log: EventLog, kind: int, bullet: Bullet, position: Vec3, direction: Vec3) -> Event:
    """Emit an event that names `bullet`."""
    event = emit(log, kind, bullet.owner, position, direction)
    event.weapon, event.shot, event.distance = bullet.weapon, bullet.shot, bullet.flown
    return event


@inline
def strike(log: EventLog, bullet: Bullet, target: Target, part: int, point: Vec3, collision: CollisionWorld) -> Event:
    """Report a hit, whose damage the caller fills in. The bullet remembers the target, so as not to hit it twice."""
    bullet.struck[target.identity // 8] |= 1 << target.identity % 8
    bullet.struck_count += 1
    origin = vec(bullet.origin)
    if target.identity == BOSS and point == vec(target.hitboxes[part].centre):  # sparks must not be buried in it
        point += unit(origin - point) * target.hitboxes[part].radius
    direction = unit(point - origin)
    if not is_character(target):  # as in billiards, a hit on the left sends the ball right
        direction = unit(direction + unit(vec(target.root) - point) * 2.0)
    event = report(log, verdict(target, part, collision, origin, point), bullet, point, direction)
    event.target, event.part, event.flags = target.identity, part, target.flags
    return event


@inline
def strength_at(bullet: Bullet, distance: float) -> float:
    """The fraction of its damage and its shove that a bullet has left."""
    falloff = bullet.definition.falloff
    return bullet.strength * mix(1.0, falloff.keep_damage, ramp(distance, falloff.start, falloff.end))


@inline
def weigh(hit: Event, bullet: Bullet) -> None:
    """Fill in the damage and the push of a hit, from its distance and its direction."""
    strength = strength_at(bullet, hit.distance)
    hit.damage = bullet.definition.damage * strength
    store(hit.push, vec(hit.direction) * (bullet.definition.shove * strength))
