"""The path of a ball that goes round the planet. It has three stretches, on one great circle:

    outward   an ordinary bullet, for the length of its lane or until a wall stops it
    orbit     high above the props, where it is harmless. A lap takes the same time on a planet of any size
    return    it lands one lane's length behind the muzzle, and skims the ground to as far ahead

The orbit and the lane follow from the muzzle, the heading and the ball's age alone. So an ORBIT event tells a client
all that it needs, however late it comes to see the ball, and no rounding grows over the lap.
"""

import math

from game.core.kernels import inline, kernel
from game.core.scalars import mix, ramp, smoothstep
from game.core.vec import Vec3, cross, flat, length, lerp, store, tangent, turned, unit, vec
from game.planet.breaking.pieces import BEDROCK
from game.planet.bvh import CollisionWorld
from game.planet.planet import Surface, is_ground
from game.planet.traces import Trace, ray
from game.sim.combat.state import Bullet
from game.sim.limits import TICK, TICK_RATE, ticks
from game.tuning.weapons import Projectile

ANNOUNCE_TICKS = TICK_RATE  # between two ORBIT events
SKIM = 0.75  # the height of its middle over the ground: it meets whoever crouches, and a jump clears it

_CLIMB_SECONDS = 1.3  # into orbit, and out of it
_ABOVE, _BELOW = 10.0, 60.0  # from the muzzle's height: where the ground of the lane is looked for
_MOST_LAYERS = 12  # of props, over that ground
_LIFTS, _LIFT = 4, 0.4  # it runs up a slope that one of these clears, and straight up anything steeper


@inline
def lane_seconds(spec: Projectile) -> float:
    """How long the outward stretch takes. The return takes twice as long."""
    return spec.orbit.lane / spec.speed


@inline
def landing_seconds(spec: Projectile) -> float:
    """The age at which the return begins."""
    return spec.seconds - 2.0 * lane_seconds(spec)


@inline
def is_returning(bullet: Bullet) -> bool:
    return bullet.leapt > 0 and bullet.age >= ticks(landing_seconds(bullet.definition))


@inline
def axis_of(muzzle: Vec3, heading: Vec3) -> Vec3:
    return cross(unit(muzzle), tangent(heading, unit(muzzle)))


@kernel
def overhead(muzzle: Vec3, axis: Vec3, spec: Projectile, seconds: float) -> Vec3:
    """The point at the orbit's height under which the ball is at that age."""
    level, lap = max(length(muzzle), 1.0), spec.seconds - lane_seconds(spec)
    rate, hurry = spec.speed / level, smoothstep(seconds, lane_seconds(spec), landing_seconds(spec))
    return turned(unit(muzzle), axis, rate * seconds + (math.tau - rate * lap) * hurry) * (level + spec.orbit.height)


@kernel
def lane_point(collision: CollisionWorld, muzzle: Vec3, axis: Vec3, ahead: float) -> Vec3:
    """The ground so many metres `ahead` of the muzzle, under any props. Over a chasm it is level with the shooter."""
    level = max(length(muzzle), 1.0)
    up = turned(unit(muzzle), axis, ahead / level)
    start, end = up * (level + _ABOVE), up * max(level - _BELOW, 1.0)
    for _ in range(_MOST_LAYERS):
        below = ray(collision, start, end)
        if not below.hit or below.surface == Surface.POCKET:
            break
        if is_ground(below.surface):
            return below.point
        start = below.point - up * 0.01
    return up * (level - 2.0 * SKIM)


@kernel
def place_at(bullet: Bullet, age: int, collision: CollisionWorld) -> Vec3:
    """Where a ball that has leapt is at that age, leaving out what it meets in its lane."""
    spec, muzzle, axis, seconds = bullet.definition, vec(bullet.muzzle), vec(bullet.axis), age * TICK
    landing, high = landing_seconds(spec), overhead(muzzle, axis, spec, seconds)
    up, level, since = unit(high), length(high), (age - bullet.leapt) * TICK
    if since < _CLIMB_SECONDS:
        corner, risen = vec(bullet.corner), ramp(since, 0.0, _CLIMB_SECONDS)
        up = unit(lerp(unit(corner + vec(bullet.corner_velocity) * since), up, smoothstep(risen, 0.0, 1.0)))
        level = mix(level, length(corner), (1.0 - risen) ** 2)
    if seconds > landing - _CLIMB_SECONDS:
        ground = lane_point(collision, muzzle, axis, max(seconds - landing, 0.0) * spec.speed - spec.orbit.lane)
        level = mix(level, length(ground) + SKIM, ramp(seconds, landing - _CLIMB_SECONDS, landing) ** 2)
    return up * level


@inline
def leap(bullet: Bullet, place: Vec3, velocity: Vec3) -> None:
    """Leave for orbit. Off a wall the velocity is zero, and the ball goes straight up at first."""
    bullet.leapt = max(bullet.age, 1)
    store(bullet.corner, place)
    store(bullet.corner_velocity, flat(velocity, unit(place)))


@kernel
def join_orbit(bullet: Bullet, age: int, collision: CollisionWorld) -> None:
    """Move a ball that has just been added to where it is at that age, for a client that did not see it fired."""
    spec, muzzle, axis = bullet.definition, vec(bullet.muzzle), vec(bullet.axis)
    bullet.age, bullet.flown = ticks(lane_seconds(spec)), spec.orbit.lane
    corner = unit(overhead(muzzle, axis, spec, lane_seconds(spec))) * length(muzzle)
    leap(bullet, corner, cross(axis, unit(corner)) * spec.speed)
    bullet.age = age
    store(bullet.position, place_at(bullet, age, collision))


@kernel
def skim(bullet: Bullet, collision: CollisionWorld) -> tuple[Vec3, Trace]:
    """One tick of the return: where the ball gets to, and the wall that it has to run up, if there is one."""
    spec, start, axis = bullet.definition, vec(bullet.position), vec(bullet.axis)
    stride, level = spec.speed * TICK, length(start)
    up = turned(unit(flat(start, axis)), axis, stride / max(length(vec(bullet.muzzle)), 1.0))
    nose = cross(axis, up) * spec.radius
    wall = ray(collision, start, up * level + nose)
    for lift in range(_LIFTS):
        end = up * (level + lift * _LIFT)
        path = ray(collision, start, end + nose) if lift else wall
        if not path.hit:
            floor = ray(collision, end, end - up * _BELOW)
            is_core = floor.piece == BEDROCK and not is_ground(floor.surface)
            if not floor.hit or is_core or floor.surface == Surface.POCKET:
                return end, path
            return up * min(max(length(floor.point) + SKIM, length(end) - stride), length(end) + _LIFT), path
    return start + unit(start) * stride, wall
