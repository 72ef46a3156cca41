"""Quantises the flocks into samples, and tests diving birds against players at the sample that is now due."""

import math

from game.core.directions import encode_direction
from game.core.geometry import nearest_fraction
from game.core.kernels import Array, Table, inline
from game.core.vec import ZERO, length, lerp, unit, vec
from game.sim.birds.sample import (
    CENTRE_STEPS,
    HEADING_BITS,
    OFFSET_STEPS,
    BirdFlight,
    FlockSample,
    place_in,
    position_in,
    rack_of,
)
from game.sim.birds.state import Flock, is_in_place, rack_room
from game.sim.character.state import Character
from game.sim.events import EventFlag, EventKind, EventLog, emit
from game.sim.limits import NOBODY
from game.sim.net_state import Archetype, MoveMode
from game.tuning.birds import BirdTuning
from game.tuning.skeleton import Part
from netcode.replication.entities import RING


@inline
def _steps(metres: float) -> int:
    return round(metres * OFFSET_STEPS)


@inline
def record_flocks(flocks: Table[Flock], samples: Table[FlockSample], tick: int, tuning: BirdTuning) -> None:
    """Quantise each flock once, for both lag compensation and the snapshots."""
    for index in range(len(flocks)):
        flock, sample = flocks[index], samples[tick % RING, index]
        centre, coded = vec(flock.centre) * (1.0 * CENTRE_STEPS), sample.rack
        coded.x, coded.y, coded.z = round(centre.x), round(centre.y), round(centre.z)
        coded.heading_u, coded.heading_v = encode_direction(vec(flock.heading), HEADING_BITS)
        rack, spread = rack_of(sample), rack_room(tuning)
        for number in range(flock.members):
            bird, row, offset = flock.birds[number], sample.birds[number], ZERO
            if bird.flight != BirdFlight.ABSENT and not is_in_place(bird):
                offset = vec(bird.position) - place_in(rack, number, tick, tuning.cruise.spacing)
                spread = max(spread, length(vec(bird.position) - rack.centre))
            row.x, row.y, row.z, row.flight = _steps(offset.x), _steps(offset.y), _steps(offset.z), bird.flight
        coded.spread = math.ceil(spread)


@inline
def peck(
    flocks: Table[Flock],
    samples: Table[FlockSample],
    characters: Table[Character],
    active_slots: Array,
    log: EventLog,
    tick: int,
    birds: BirdTuning,
    hull_radius: float,
) -> None:
    """A diver hurts the first player whom it touches, at its present position and not the one simulated ahead."""
    made = tick - birds.samples.foresight_ticks
    for index in range(len(flocks)):
        sample = samples[made % RING, index]
        for number in range(flocks[index].members):
            bird = flocks[index].birds[number]
            if not bird.armed or sample.birds[number].flight != BirdFlight.DIVING:
                continue
            position = position_in(sample, number, made, birds.cruise.spacing)
            for slot in active_slots:
                victim = characters[slot]
                feet = vec(victim.position)
                low, high = feet + unit(feet) * hull_radius, feet + unit(feet) * (victim.height - hull_radius)
                path = lerp(low, high, nearest_fraction(low, high, position)) - position
                is_player = victim.archetype == Archetype.PLAYER and victim.mode != MoveMode.DEAD
                if bird.armed and is_player and length(path) <= hull_radius + birds.radius:
                    event = emit(log, EventKind.HIT, NOBODY, position + unit(path) * birds.radius, unit(path))
                    event.target, event.part, event.damage = slot, Part.CHEST, birds.dive.damage
                    event.flags, event.shot, bird.armed = EventFlag.PECK, number, False
