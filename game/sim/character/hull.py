"""Collide and slide: moves a character's hull, an upright capsule, through the world without ever entering it."""

from typing import NamedTuple

from game.core.kernels import inline, kernel
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, tangent, unit
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, Trace, overlap, ray, sweep
from game.tuning.movement import Hull

SKIN = 0.02
"""The hull may sink so far into a surface, and no further: it tilts as up turns, which no sweep accounts for."""

_NUDGE = 0.001
_MAX_SLIDES = 4
_MAX_PUSHES = 3


class Touch(NamedTuple):
    normal: Vec3  # zero if nothing was touched
    surface: int


class Travel(NamedTuple):
    position: Vec3
    velocity: Vec3
    grounded: bool
    floor: Touch
    wall: Touch  # the last that turned it aside


@inline
def hull_at(feet: Vec3, height: float, radius: float) -> Capsule:
    up = unit(feet)
    return Capsule(feet + up * radius, feet + up * max(height - radius, radius), radius)


@inline
def is_floor(trace: Trace, hull: Hull) -> bool:
    return trace.hit and dot(trace.normal, unit(trace.point)) >= hull.min_ground_slope_cosine


@kernel
def fits(collision: CollisionWorld, hull: Hull, feet: Vec3, height: float) -> bool:
    depth, _ = overlap(collision, hull_at(feet, height, hull.radius))
    return depth <= SKIN / 2


@kernel
def travel(
    collision: CollisionWorld,
    hull: Hull,
    feet: Vec3,
    height: float,
    velocity: Vec3,
    seconds: float,
    walking: bool,
    ground_reach: float,
) -> Travel:
    """Move for `seconds`, sliding along whatever is in the way, then settle on any ground within `ground_reach`.

    Floors and low edges cost no speed, also on landing. A `walking` hull treats steeper slopes as upright walls.
    """
    origin, up = feet, unit(feet)
    path, last_wall = velocity * seconds, Touch(ZERO, 0)
    for _ in range(_MAX_SLIDES):
        if dot(path, path) < _NUDGE * _NUDGE / 100:
            break
        contact = sweep(collision, hull_at(feet, height, hull.radius), path)
        feet += path * contact.fraction
        if not contact.hit:
            break
        feet += contact.normal * _NUDGE
        path *= 1.0 - contact.fraction
        if _bears_weight(collision, hull, feet, contact):
            level = flat(path, up)
            path = unit(level - up * (dot(level, contact.normal) / dot(up, contact.normal))) * length(level)
            continue
        wall = tangent(contact.normal, up) if walking else contact.normal
        if walking and dot(path, up) * dot(contact.normal, up) < 0.0:
            path = flat(path, up)  # or a slope would go on feeding it into a leaning wall
        path, velocity = _deflected(path, wall, last_wall.normal), _deflected(velocity, wall, last_wall.normal)
        last_wall = Touch(wall, contact.surface)

    floor = Touch(ZERO, 0)
    if ground_reach > 0.0:
        feet, floor = _settled(collision, hull, feet, height, up * -ground_reach)
    grounded = dot(floor.normal, floor.normal) > 0.0

    for _ in range(_MAX_PUSHES):
        depth, way_out = overlap(collision, hull_at(feet, height, hull.radius))
        if depth <= SKIN / 4:
            return Travel(feet, velocity, grounded, floor, last_wall)
        feet += way_out * min(depth, SKIN)
    # Stay put, unless the hull was put down inside something: then let it work its way out.
    return Travel(origin if fits(collision, hull, origin, height) else feet, ZERO, grounded, floor, last_wall)


@inline
def _settled(collision: CollisionWorld, hull: Hull, feet: Vec3, height: float, drop: Vec3) -> tuple[Vec3, Touch]:
    """The feet on the ground within `drop`, if there is any. A wall at the shoulder must not hold them off it."""
    lowered, up = feet, unit(feet)
    for _ in range(_MAX_SLIDES):
        below = sweep(collision, hull_at(lowered, height, hull.radius), drop)
        if not below.hit:
            return feet, Touch(ZERO, 0)
        lowered += drop * below.fraction
        if _bears_weight(collision, hull, lowered, below):
            return lowered + up * _NUDGE, Touch(below.normal, below.surface)
        lowered += below.normal * _NUDGE
        drop = flat(drop * (1.0 - below.fraction), below.normal)
    # Wedged between steep faces, perhaps with a floor right under the feet.
    below = ray(collision, feet + up * hull.radius, feet - up * hull.step_height)
    return feet, Touch(below.normal if is_floor(below, hull) else ZERO, below.surface)


@inline
def _deflected(motion: Vec3, wall: Vec3, last_wall: Vec3) -> Vec3:
    """`motion` without its part into `wall`; along the crease, if that would turn it back into the last wall."""
    along = motion - wall * min(dot(motion, wall), 0.0)
    if dot(along, last_wall) < -1e-9:
        crease = unit(cross(wall, last_wall))
        return crease * dot(motion, crease)
    return along


@inline
def _bears_weight(collision: CollisionWorld, hull: Hull, feet: Vec3, contact: Trace) -> bool:
    """Whether a contact is with a floor, or with a floor's edge that is low enough to run over."""
    if is_floor(contact, hull):
        return True
    up = unit(feet)
    if dot(contact.point - feet, up) > hull.step_height:
        return False
    just_inside = contact.point - tangent(contact.normal, up) * 0.03
    return is_floor(ray(collision, just_inside + up * 0.1, just_inside - up * 0.05), hull)


@inline
def walking_reach(hull: Hull, velocity: Vec3, seconds: float) -> float:
    """How far the ground may fall away under a walker who is still to follow it."""
    return hull.step_height + length(velocity) * seconds
