"""Whether a hull gets from one place to another in a straight line, on foot or through the air."""

from game.core.kernels import inline, kernel
from game.core.vec import Vec3, flat, length, unit
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, sweep
from game.tuning.movement import Hull
from game.tuning.species import Booster

CRUISE_HEIGHT = 1.2  # of a boost, above the higher of its ends

_MARGIN = 0.04


@inline
def roomy_hull(hull: Hull, feet: Vec3) -> Capsule:
    """A little wider than the true hull, and clear of the bumps that it would run over."""
    up, radius = unit(feet), hull.radius + _MARGIN
    return Capsule(feet + up * (hull.step_height + radius), feet + up * (hull.stand_height - hull.radius), radius)


@kernel
def is_clear(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3) -> bool:
    return not sweep(collision, roomy_hull(hull, start), end - start).hit


@kernel
def as_far_as_clear(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3) -> Vec3:
    return start + (end - start) * sweep(collision, roomy_hull(hull, start), end - start).fraction


@kernel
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
