"""Steers and moves single birds: keeping formation, scattering, diving and flying home."""

import math

from game.core.hashing import combine, hash01
from game.core.kernels import Table, inline
from game.core.vec import Vec3, dot, length, limited, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import sweep_ball
from game.sim.birds.sample import BirdFlight, Rack, place_in
from game.sim.birds.state import Bird, Flock, is_alive, is_attacking, is_in_place
from game.sim.limits import FLOCK_SIZE, TICK, ticks
from game.tuning.birds import BirdTuning

_DOCKED = 0.1  # metres from its place
_LEASH = 40.0  # a bird so far from its place turns for home, and so stays within a sample's range
_OVERSHOOT = 2.5  # metres that a dive goes on past its mark
_COMMITTED = 3.0  # so near to its mark, a diver no longer steers
_LOOK_TICKS = 12
_DETOURS, _DETOUR_LENGTH, _DETOUR_TICKS = 8, 5.0, 36
_REBOUND = 0.002


@inline
def _any_way(seed: int) -> Vec3:
    return unit(Vec3(hash01(seed, 0) - 0.5, hash01(seed, 1) - 0.5, hash01(seed, 2) - 0.5))


@inline
def _break_away(bird: Bird, fright: Vec3, seed: int, tick: int, tuning: BirdTuning) -> None:
    way = unit(unit(vec(bird.position) - fright) + _any_way(seed) * 0.9)
    speed = tuning.scatter.speed * (0.55 + 0.45 * hash01(seed, 3))
    store(bird.velocity, limited(vec(bird.velocity) + way * speed, tuning.cannon.speed))
    bird.flight, bird.until = BirdFlight.LOOSE, tick + ticks(tuning.scatter.seconds * (0.7 + 0.6 * hash01(seed, 4)))


@inline
def _interception(flock: Flock, position: Vec3, speed: float) -> Vec3:
    """The path to where the prey will be, if it keeps its course."""
    path = vec(flock.prey) - position
    for _ in range(3):
        path = vec(flock.prey) + vec(flock.prey_velocity) * (length(path) / speed) - position
    return path


@inline
def steer_birds(flocks: Table[Flock], tick: int, tuning: BirdTuning) -> None:
    """Set each bird's velocity."""
    scatter = tuning.scatter
    for index in range(len(flocks)):
        flock = flocks[index]
        rack = Rack(vec(flock.centre), vec(flock.heading))
        store(flock.prey, vec(flock.prey) + vec(flock.prey_velocity) * TICK)
        for number in range(flock.members):
            bird, home = flock.birds[number], place_in(rack, number, tick, tuning.cruise.spacing)
            last_home = vec(bird.home)
            store(bird.home, home)
            if tick == flock.break_tick and is_alive(bird) and not is_attacking(bird):
                _break_away(bird, vec(flock.fright), combine(tick, index * FLOCK_SIZE + number), tick, tuning)
            position, velocity = vec(bird.position), vec(bird.velocity)
            astray, over = length(last_home - position), tick >= bird.until

            if bird.flight == BirdFlight.FELLED:
                velocity -= unit(position) * (tuning.cannon.gravity * TICK)
                if over or astray > _LEASH + 10.0:
                    bird.flight, bird.until = BirdFlight.ABSENT, tick + ticks(tuning.replace_seconds)
            elif bird.flight == BirdFlight.WARNING and over:
                path = _interception(flock, position, tuning.dive.speed)
                velocity, bird.flight, bird.armed = unit(path) * tuning.dive.speed, BirdFlight.DIVING, True
                bird.until = tick + ticks((length(path) + _OVERSHOOT) / tuning.dive.speed)
            elif bird.flight == BirdFlight.DIVING and not over and astray <= _LEASH:
                path = _interception(flock, position, tuning.dive.speed)
                if length(path) > _COMMITTED and dot(path, velocity) > 0.0:
                    velocity += limited(unit(path) * tuning.dive.speed - velocity, tuning.dive.steering * TICK)
            elif is_in_place(bird) or (bird.flight == BirdFlight.HOMING and astray < _DOCKED):
                velocity = (home - position) / TICK
                bird.flight = BirdFlight.RACKED.value if bird.flight == BirdFlight.HOMING else bird.flight
            elif bird.flight == BirdFlight.HOMING:
                path = (vec(bird.detour) if tick < bird.detour_until else last_home) - position
                can_stop_from = math.sqrt(scatter.homing_acceleration * length(path))
                wanted = (home - last_home) / TICK + unit(path) * min(can_stop_from, scatter.homing_speed)
                velocity += limited(wanted - velocity, scatter.homing_acceleration * TICK)
            elif bird.flight != BirdFlight.ABSENT:
                velocity *= 1.0 - (scatter.drag * TICK if bird.flight == BirdFlight.LOOSE else 0.0)
                bird.flight = BirdFlight.HOMING.value if over or astray > _LEASH else bird.flight
            store(bird.velocity, velocity)


@inline
def move_birds(flocks: Table[Flock], tick: int, tuning: BirdTuning, collision: CollisionWorld) -> None:
    """Carry each bird along its velocity and off what it meets. One that cannot see its way home looks for another."""
    radius = tuning.radius
    for index in range(len(flocks)):
        for number in range(flocks[index].members):
            bird = flocks[index].birds[number]
            start, velocity, home = vec(bird.position), vec(bird.velocity), vec(bird.home)
            if is_in_place(bird) or bird.flight == BirdFlight.ABSENT:
                store(bird.position, home)
                continue
            wall = sweep_ball(collision, start, start + velocity * TICK, radius)
            position = start + velocity * (TICK * wall.fraction) + wall.normal * _REBOUND
            store(bird.position, position)
            rebound = dot(velocity, wall.normal) * (1.0 + tuning.scatter.wall_bounce)
            store(bird.velocity, velocity - wall.normal * rebound)
            if wall.hit and bird.flight == BirdFlight.DIVING:
                bird.flight = BirdFlight.HOMING

            if bird.flight != BirdFlight.HOMING or (tick + number) % _LOOK_TICKS:
                continue
            if not sweep_ball(collision, position, home, radius).hit:
                bird.detour_until = tick
            elif tick >= bird.detour_until:
                best = -math.inf
                for attempt in range(_DETOURS):
                    path = _any_way(combine(tick, number * _DETOURS + attempt)) * _DETOUR_LENGTH
                    free = sweep_ball(collision, position, position + path, radius).fraction
                    point = position + path * (free * 0.9)
                    in_sight = not sweep_ball(collision, point, home, radius).hit
                    worth = free + (4.0 - length(home - point) / _LEASH if in_sight else 0.0)
                    if worth > best:
                        best, bird.detour_until = worth, tick + _DETOUR_TICKS
                        store(bird.detour, point)
