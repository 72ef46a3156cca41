"""Whether a hull gets from one place to another in a straight line, on foot or through the air."""

from game.core.kernels import inline, kernel
from game.core.vec import Vec3, dot, flat, length, lerp, unit
from game.planet.bvh import CollisionWorld
from game.planet.planet import is_ground
from game.planet.traces import Capsule, ray, sweep
from game.tuning.movement import Air, Hull
from game.tuning.species import Booster

CRUISE_HEIGHT = 1.2  # of a boost, above the higher of its ends

_MARGIN = 0.04
_LEAST_BANK, _BANK_SPACING = 1.0, 0.6  # metres: its height, and between two tests for one


@inline
def jump_height(air: Air) -> float:
    return air.jump_speed**2 / (2.0 * air.gravity)


@inline
def jump_length(air: Air, speed: float) -> float:
    """On level ground."""
    return speed * 2.0 * air.jump_speed / air.gravity


@inline
def roomy_hull(hull: Hull, feet: Vec3) -> Capsule:
    """A little wider than the true hull, and clear of the bumps that it would run over."""
    up, radius = unit(feet), hull.radius + _MARGIN
    return Capsule(feet + up * (hull.step_height + radius), feet + up * (hull.stand_height - hull.radius), radius)


@kernel
def is_clear(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3) -> bool:
    return not sweep(collision, roomy_hull(hull, start), end - start).hit


@inline
def is_walkable(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3) -> bool:
    """Clear, and with no wall on the way. A hull that rises along a straight line can pass over a steep bank."""
    if not is_clear(collision, hull, start, end):
        return False
    up, rise = unit(start), abs(length(end) - length(start))
    steps = int(length(end - start) / _BANK_SPACING) + 1 if rise > _LEAST_BANK else 0
    for step in range(1, steps):
        point = lerp(start, end, step / steps) + up * hull.step_height
        floor = ray(collision, point, point - up * (rise + hull.step_height))
        if floor.hit and is_ground(floor.surface) and dot(floor.normal, up) < hull.min_ground_slope_cosine:
            return False
    return True


@inline
def as_far_as_clear(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3) -> Vec3:
    return start + (end - start) * sweep(collision, roomy_hull(hull, start), end - start).fraction


@inline
def is_clear_above(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3, height: float) -> bool:
    """Straight up to `height` above the higher end, across, and straight down."""
    level = max(length(start), length(end)) + height
    before, after = unit(start) * level, unit(end) * level
    return (
        is_clear(collision, hull, before, after)
        and is_clear(collision, hull, end, after)
        and is_clear(collision, hull, start, before)
    )


@inline
def level_distance(start: Vec3, end: Vec3) -> float:
    """Over short distances."""
    return length(flat(end - start, unit(start)))


@inline
def fuel_needed(booster: Booster, start: Vec3, end: Vec3) -> float:
    """In seconds of thrust, with some to spare for braking."""
    rise = max(length(end) - length(start), 0.0)
    return rise / max(booster.climb_speed, 1e-3) + level_distance(start, end) / max(booster.speed, 1e-3) + 0.45
