"""A felled bird is a ball in play: it swerves at an enemy of its shooter, and bowls over the first that it meets."""

import math

from game.core.geometry import nearest_fraction
from game.core.kernels import Array, Table, inline
from game.core.vec import Vec3, dot, length, lerp, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.birds.sample import BirdFlight, FlockSample, position_in
from game.sim.birds.state import Bird, Flock
from game.sim.character.state import Character
from game.sim.events import EventFlag, EventKind, EventLog, emit, is_crowded
from game.sim.limits import FLOCK_SIZE, MAX_CHARACTERS, TICK_RATE, ticks
from game.sim.net_state import Archetype, MoveMode
from game.tuning.birds import Cannon
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING

_SWERVE_TICKS = 9  # after its death: it has its turn at its neighbours first
_FOLLOW_THROUGH = 1.0  # metres past its mark
_HARMLESS_TICKS = 2 * TICK_RATE  # after a strike; it has burst by then, and has not been replaced


@inline
def play_felled_birds(
    flocks: Table[Flock],
    samples: Table[FlockSample],
    characters: Table[Character],
    active_slots: Array,
    log: EventLog,
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Birds are steered where they are simulated, ahead of the world, and strike where they are now."""
    birds, made = tuning.birds, tick - tuning.birds.samples.foresight_ticks
    for index in range(len(flocks)):
        sample = samples[made % RING, index]
        for number in range(flocks[index].members):
            bird = flocks[index].birds[number]
            is_shown_felled = sample.birds[number].flight == BirdFlight.FELLED
            if bird.flight != BirdFlight.FELLED and not is_shown_felled:
                continue
            shooter = flocks[bird.first // FLOCK_SIZE].birds[bird.first % FLOCK_SIZE].killer
            if not 0 <= shooter < MAX_CHARACTERS or characters[shooter].archetype == Archetype.ABSENT:
                continue
            team = characters[shooter].team
            if bird.flight == BirdFlight.FELLED and tick == bird.felled + _SWERVE_TICKS:
                _swerve(bird, characters, active_slots, team, tick, birds.cannon, collision)
            if not is_shown_felled or tick < bird.harmless_until or is_crowded(log):
                continue
            position = position_in(sample, number, made, birds.cruise.spacing)
            course = position - position_in(samples[(made - 1) % RING, index], number, made - 1, birds.cruise.spacing)
            for slot in active_slots if length(course) * TICK_RATE >= birds.cannon.felling_speed else active_slots[:0]:
                victim = characters[slot]
                if _is_enemy(victim, team) and _touches(victim, position, birds.radius, tuning):
                    hit = emit(log, EventKind.HIT, shooter, position, unit(course))
                    hit.target, hit.part, hit.damage = slot, Part.CHEST, birds.cannon.damage
                    hit.flags, hit.shot = EventFlag.PECK | EventFlag.SHOVED, number
                    store(hit.push, tangent(course, unit(position)) * birds.cannon.shove)
                    bird.harmless_until = tick + _HARMLESS_TICKS
                    break


@inline
def _is_enemy(character: Character, team: int) -> bool:
    return character.team != team and character.mode != MoveMode.DEAD


@inline
def _touches(victim: Character, position: Vec3, radius: float, tuning: Tuning) -> bool:
    feet, girth = vec(victim.position), tuning.bodies[victim.archetype].movement.hull.radius
    low, high = feet + unit(feet) * girth, feet + unit(feet) * (victim.height - girth)
    return length(lerp(low, high, nearest_fraction(low, high, position)) - position) <= girth + radius


@inline
def _swerve(
    bird: Bird,
    characters: Table[Character],
    active_slots: Array,
    team: int,
    tick: int,
    cannon: Cannon,
    collision: CollisionWorld,
) -> None:
    """Birds fly high and are shot from below, so none would ever meet anyone. It does not lead, and can be dodged."""
    position, velocity = vec(bird.position), vec(bird.velocity)
    if length(velocity) < cannon.felling_speed:
        return
    up, best = unit(position), math.cos(math.radians(cannon.assist_degrees))
    for slot in active_slots:
        feet = vec(characters[slot].position)
        path = feet + unit(feet) * (0.5 * characters[slot].height) - position
        alignment = dot(tangent(path, up), tangent(velocity, up))
        is_better = _is_enemy(characters[slot], team) and length(path) <= cannon.swerve_reach and alignment > best
        if is_better and not ray(collision, position, position + path).hit:
            best, seconds = alignment, length(path) / cannon.speed
            store(bird.velocity, unit(path) * cannon.speed + up * (0.5 * cannon.gravity * seconds))
            bird.until = tick + ticks(seconds + _FOLLOW_THROUGH / cannon.speed)
