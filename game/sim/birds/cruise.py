"""Steers each flock's rack (its formation) towards its goal, round and over whatever is in the way."""

import math

from game.core.kernels import Table, inline
from game.core.scalars import clamp
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, limited, store, tangent, turned, unit, vec
from game.planet.bvh import INTACT, CollisionWorld, at_tick
from game.planet.traces import sweep_ball
from game.sim.birds.state import Flock, is_alive, is_in_place, rack_room
from game.sim.limits import FLOCK_SIZE, TICK
from game.tuning.birds import BirdTuning

_LOOK_TICKS = 15
_LOOK_AHEAD = 6.0
_REBOUND = 0.4  # metres a second, off something that the rack has brushed

# Radians to turn and a slope to climb, in the order in which they are tried.
_SWERVES = (
    (0.0, 0.0),
    (0.0, 0.5),
    (0.7, 0.1),
    (-0.7, 0.1),
    (1.4, 0.0),
    (0.0, 2.0),
    (-1.4, 0.0),
    (2.4, 0.0),
    (3.6, 0.3),
)


@inline
def _is_waiting(flock: Flock) -> bool:
    for number in range(FLOCK_SIZE):
        if is_alive(flock.birds[number]) and not is_in_place(flock.birds[number]):
            return True
    return False


@inline
def _wish(flocks: Table[Flock], index: int, room: float) -> Vec3:
    """A level vector, no longer than one: towards the goal, and away from other racks."""
    centre = vec(flocks[index].centre)
    up, to_goal = unit(centre), vec(flocks[index].goal) - centre
    level = flat(to_goal, up)
    wish = tangent(level, up) * (min(length(level) / room, 1.0) if dot(vec(flocks[index].goal), up) > 0.0 else 1.0)
    for other in range(len(flocks)):
        apart = centre - vec(flocks[other].centre)
        if other != index:
            wish += tangent(apart, up) * max(4.0 - length(apart) / room, 0.0)
    return limited(wish, 1.0)


@inline
def fly_racks(flocks: Table[Flock], tick: int, tuning: BirdTuning, collision: CollisionWorld) -> None:
    cruise, room = tuning.cruise, rack_room(tuning)
    for index in range(len(flocks)):
        flock = flocks[index]
        centre, heading = vec(flock.centre), vec(flock.heading)
        up = unit(centre)
        if (tick + index) % _LOOK_TICKS == 0:
            wish = _wish(flocks, index, room)
            depth = 2.0 * cruise.altitude
            whole = at_tick(collision, INTACT)  # over a chasm, it keeps to the height that the ground had
            height = sweep_ball(whole, centre, centre - up * depth, tuning.radius).fraction * depth + tuning.radius
            lift = clamp((cruise.altitude - height) / room, -0.5, 0.5)
            side = math.copysign(1.0, dot(cross(wish, heading), up))  # keep to the way round that it has begun
            best, course = -1.0, wish
            for turn, climb in _SWERVES:
                way = turned(wish, up, turn * side) + up * (max(lift, climb) if turn or climb else lift)
                free = sweep_ball(collision, centre, centre + limited(way, 1.0) * _LOOK_AHEAD, room).fraction
                if free > best:
                    best, course = free, limited(way, 1.0)
                if free == 1.0:
                    break
            store(flock.course, course * (tuning.dive.chase_speed if flock.chasing else cruise.speed))

        course = vec(flock.course) * (cruise.waiting_share if _is_waiting(flock) else 1.0)
        velocity = vec(flock.velocity) + limited(course - vec(flock.velocity), cruise.acceleration * TICK)
        trace = sweep_ball(collision, centre, centre + velocity * TICK, room)
        store(flock.centre, centre + velocity * (TICK * trace.fraction))
        store(flock.velocity, flat(velocity, trace.normal) + trace.normal * _REBOUND)
        # A flock with prey turns its faces to it, so that its warning can be seen.
        facing = velocity if vec(flock.prey) == ZERO else unit(vec(flock.prey) - centre) * cruise.speed
        astray = math.atan2(dot(cross(heading, facing), up), dot(heading, facing))
        most = math.radians(cruise.turn_degrees_per_second) * TICK * min(length(flat(facing, up)) / cruise.speed, 1.0)
        store(flock.heading, tangent(turned(heading, up, clamp(astray * 0.1, -most, most)), unit(vec(flock.centre))))
