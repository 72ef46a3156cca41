"""Applies shots to birds, and resolves collisions between birds, which can kill in a chain."""

import math

from game.core.geometry import nearest_fraction
from game.core.kernels import Table, inline, kernel
from game.core.vec import Vec3, dot, length, lerp, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.birds.sample import BirdFlight
from game.sim.birds.state import Bird, Flock, is_alive, is_in_place
from game.sim.character.state import Character
from game.sim.events import EventKind, EventLog, emit
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, TICK, ticks
from game.tuning.birds import BirdTuning
from game.tuning.tuning import Tuning

_COLLISION_RANGE = 30.0  # the birds of racks further apart than this pass each other by


@inline
def _bird_at(flocks: Table[Flock], index: int) -> Bird:
    return flocks[index // FLOCK_SIZE].birds[index % FLOCK_SIZE]


@kernel
def frighten(flock: Flock, point: Vec3, tick: int, tuning: BirdTuning) -> None:
    """Have the flock break away from `point` just after `tick`, unless it is about to or is still scattering."""
    if tick > flock.break_tick + ticks(tuning.scatter.seconds):
        flock.break_tick = tick + 1 + ticks(tuning.scatter.flinch_seconds)
        store(flock.fright, point)


@inline
def _kill(flocks: Table[Flock], index: int, first: int, log: EventLog, tick: int, tuning: BirdTuning) -> None:
    """Kill a bird, and add it to the chain that the bird `first` began."""
    bird, origin = _bird_at(flocks, index), _bird_at(flocks, first)
    bird.flight, bird.until = BirdFlight.FELLED, tick + ticks(tuning.cannon.seconds)
    bird.first, bird.armed, bird.felled = first, False, tick
    origin.chain += 1
    event = emit(log, EventKind.BIRD_KILL, origin.killer, vec(bird.position), unit(vec(bird.velocity)))
    event.target, event.weapon, event.shot, event.chain = FIRST_BIRD + index, origin.weapon, origin.shot, origin.chain
    frighten(flocks[index // FLOCK_SIZE], vec(bird.position), tick, tuning)


@inline
def _assisted(flock: Flock, shot: Bird, direction: Vec3, tuning: BirdTuning) -> Vec3:
    """The velocity of a shot bird: at the neighbour nearest to its line, since a miss by a hair is no fun."""
    cannon = tuning.cannon
    best, velocity = math.cos(math.radians(cannon.assist_degrees)), direction * cannon.speed
    for number in range(flock.members):
        other = flock.birds[number]
        path = vec(other.position) - vec(shot.position)
        if is_alive(other) and 0.0 < length(path) <= cannon.assist_reach and dot(unit(path), direction) > best:
            best, velocity = dot(unit(path), direction), unit(path) * cannon.speed + vec(other.velocity)
    return velocity


@kernel
def apply_bird_hits(
    flocks: Table[Flock],
    characters: Table[Character],
    log: EventLog,
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Apply this tick's hits on birds, and startle the flocks that a shot or a blast came near."""
    birds = tuning.birds
    for row in range(log.count):
        event = log.rows[row]
        point, direction = vec(event.position), vec(event.direction)
        if event.kind == EventKind.BIRD_HIT:
            index = event.target - FIRST_BIRD
            flock, bird = flocks[index // FLOCK_SIZE], _bird_at(flocks, index)
            if not is_alive(bird):
                event.damage = 0.0
                continue
            frighten(flock, vec(bird.position) - direction, tick, birds)
            if 0 <= event.actor < len(characters):
                event.damage *= 1.0 + characters[event.actor].modifiers.extra_damage
            bird.health -= event.damage
            if bird.health <= 0.0:
                bird.killer, bird.weapon, bird.shot, bird.chain = event.actor, event.weapon, event.shot, 0
                store(bird.velocity, _assisted(flock, bird, direction, birds))
                _kill(flocks, index, index, log, tick, birds)
        elif event.kind == EventKind.SHOT or event.kind == EventKind.BLAST:
            definition, is_blast = tuning.weapons.weapons[event.weapon].bullet, event.kind == EventKind.BLAST
            if not is_blast and not tuning.rewound[event.weapon]:
                continue
            end = point + direction * (0.0 if is_blast else definition.speed * definition.seconds)
            reach = birds.scatter.startle_distance + event.radius
            for index in range(len(flocks)):
                centre = vec(flocks[index].centre)
                t = nearest_fraction(point, end, centre)
                nearest = lerp(point, end, t)
                if length(nearest - centre) <= reach and not ray(collision, point, nearest).hit:
                    frighten(flocks[index], nearest, tick + ticks(t * definition.seconds), birds)


@inline
def _holds_its_place(bird: Bird, against: Bird) -> bool:
    """A racked bird is not knocked loose by one that dives or comes home, or the rack would never settle."""
    return is_in_place(bird) and against.flight != BirdFlight.FELLED and against.flight != BirdFlight.LOOSE


@inline
def collide_birds(flocks: Table[Flock], log: EventLog, tick: int, tuning: BirdTuning) -> None:
    """Balls that would overlap after this tick collide elastically. A dead one kills those that it strikes hard."""
    for index in range(len(flocks) * FLOCK_SIZE):
        bird, centre = _bird_at(flocks, index), vec(flocks[index // FLOCK_SIZE].centre)
        if bird.flight == BirdFlight.ABSENT or is_in_place(bird):
            continue
        for flock in range(len(flocks)):
            if length(vec(flocks[flock].centre) - centre) > _COLLISION_RANGE:
                continue
            for number in range(flocks[flock].members):
                other, other_index = flocks[flock].birds[number], flock * FLOCK_SIZE + number
                apart, closing = vec(other.position) - vec(bird.position), vec(bird.velocity) - vec(other.velocity)
                soon = apart - closing * TICK
                if other.flight == BirdFlight.ABSENT or dot(soon, soon) >= 4.0 * tuning.radius * tuning.radius:
                    continue
                normal = unit(apart)
                speed = dot(closing, normal)
                if speed <= 0.0:  # they are parting, or are one and the same
                    continue
                if _holds_its_place(other, bird):
                    store(bird.velocity, vec(bird.velocity) - normal * (2.0 * speed))
                    continue
                store(bird.velocity, vec(bird.velocity) - normal * speed)
                store(other.velocity, vec(other.velocity) + normal * speed)
                if is_in_place(other):
                    other.flight, other.until = BirdFlight.LOOSE, tick + ticks(tuning.scatter.seconds)
                if speed >= tuning.cannon.felling_speed and is_alive(bird) != is_alive(other):
                    struck, first = (index, other.first) if is_alive(bird) else (other_index, bird.first)
                    _kill(flocks, struck, first, log, tick, tuning)
