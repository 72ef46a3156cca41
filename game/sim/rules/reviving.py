"""Reviving downed players, and the death of those whom nobody reaches in time."""

from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import Vec3, length, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.character.conditions.downed import get_up
from game.sim.character.state import Character
from game.sim.events import EventFlag, EventKind, EventLog, emit
from game.sim.limits import NOBODY, TICK
from game.sim.world import World, is_standing_player
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning

REVIVE_TICKS = 6  # between two updates

_HAND_HEIGHT = 0.6


def tend_the_downed(world: World) -> None:
    """Call it before the tick's damage is applied, which completes the deaths."""
    tuning, collision = world.packed_tuning, world.planet.collision
    _tend(world.characters, world.active_slots, world.silent, world.events, tuning, collision)


@kernel
def _tend(
    characters: Table[Character],
    active_slots: Array,
    silent: Array,
    log: EventLog,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    rules = tuning.match.downed
    for slot in active_slots:
        patient = characters[slot]
        if not patient.downed or patient.vitals.health == 0.0:
            continue
        bleeding, feet, reviver = patient.bleeding, vec(patient.position), NOBODY
        for other in active_slots:
            if not silent[other] and _can_revive(characters[other], patient, rules.revive_reach, collision):
                reviver = other
                break
        bleeding.revival = 0.0 if reviver == NOBODY else bleeding.revival + REVIVE_TICKS * TICK / rules.revive_seconds
        if bleeding.revival > 1.0 - 1e-9:
            get_up(patient, tuning.match.health.health, rules)
            emit(log, EventKind.REVIVE, reviver, feet, unit(feet)).target = slot
        elif reviver == NOBODY and bleeding.ticks_left == 0:
            patient.vitals.health = 0.0
            kill = emit(log, EventKind.KILL, bleeding.attacker, feet, -unit(feet))
            kill.target, kill.flags, kill.part = slot, EventFlag.BLED, Part.BELLY
            kill.species, kill.suit, kill.weapon = bleeding.species, bleeding.suit, bleeding.weapon


@inline
def _can_revive(mate: Character, patient: Character, reach: float, collision: CollisionWorld) -> bool:
    if mate.team != patient.team or not is_standing_player(mate) or mate.pinned:
        return False
    near = length(vec(mate.position) - vec(patient.position)) <= reach
    return near and not ray(collision, _hands(mate), _hands(patient)).hit


@inline
def _hands(character: Character) -> Vec3:
    return vec(character.position) + unit(vec(character.position)) * _HAND_HEIGHT
