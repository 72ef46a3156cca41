"""Spawning: adds characters to the world, respawns dead players, and removes dead NPCs and those who leave.

A spawn site is a spot on the ground that the planet's generator found free. `respawn` ranks those that the mode allows.
Sites that are the tuning's `safe_distance` from every enemy come first, and among them those that are about as far from
a zone that can be captured now. A hash picks one of the best.

Each spawn starts a new generation of its slot, so that commands and hits meant for the last life are ignored.

A player who leaves is not given a new life on coming back. Their character is suspended, and resumes where it stopped.
"""

from typing import NamedTuple

import numpy as np

from game.core.hashing import combine
from game.core.kernels import Array, Table, kernel, new_row
from game.core.vec import Vec3, dot, length, tangent, unit, vec
from game.planet.planet import Site
from game.sim.character.spawn import next_generation, respawned
from game.sim.character.state import Character
from game.sim.combat.state import Shooter
from game.sim.command import Command
from game.sim.elites.suits import wear_suit
from game.sim.events import EventKind, announce
from game.sim.limits import NOBODY, ticks
from game.sim.net_state import NPC_TEAM, Archetype, MoveMode, is_npc
from game.sim.world import Score, World
from game.tuning.npcs.elites import Suit
from game.tuning.tuning import Tuning

_CHOICES = 12  # of the best spawns, so that they cannot be camped


class Suspended(NamedTuple):
    """The character of a player who has left."""

    character: Character
    since: int  # the tick whose state it has. For one who left dead, that of the respawn, which may be still to come


def add_character(world: World, slot: int, archetype: int, team: int) -> None:
    _occupy(world, slot, archetype, team)
    respawn(world, slot)


def add_player(world: World, slot: int, team: int, score: Score) -> None:
    """The world adds to `score`, which outlasts the character."""
    add_character(world, slot, Archetype.PLAYER, team)
    world.scores[slot] = score


def add_npc(world: World, slot: int, archetype: int, ground: Vec3, heading: Vec3, suit: Suit = Suit.NONE) -> None:
    """An NPC has one life: its slot is freed soon after it dies. With a `suit` it is an elite."""
    _occupy(world, slot, archetype, NPC_TEAM)
    place_character(world, slot, ground, heading)
    wear_suit(world.characters[slot], suit, world.tuning)


def add_dummy(world: World, slot: int, team: int, ground: Vec3, heading: Vec3) -> None:
    """A dummy has no spawn protection."""
    add_character(world, slot, Archetype.DUMMY, team)
    place_character(world, slot, ground, heading)
    world.characters[slot].vitals.protection = 0


def _occupy(world: World, slot: int, archetype: int, team: int) -> None:
    character = world.characters[slot]
    character.archetype, character.team = archetype, team
    world.commands[slot], world.combat.shooters[slot] = new_row(Command), new_row(Shooter)
    world.silent[slot] = False
    world.active_slots = np.flatnonzero(world.characters["archetype"])
    if archetype == Archetype.PLAYER:
        world.scores[slot] = Score()


def suspend(world: World, slot: int) -> Suspended:
    """A dead player's spawn is chosen now: later, the collapse would have left only those beside the ship.

    To leave while downed is to die.
    """
    character = world.characters[np.array([slot])][0]  # a copy
    if character.mode != MoveMode.DEAD and not character.downed:
        return Suspended(character, world.tick)
    wait = max(ticks(world.tuning.match.health.respawn_seconds) - int(character.vitals.dead_ticks), 0)
    return Suspended(respawned(character, *_choose_spawn(world, slot), world.tuning), world.tick + wait)


def resume_player(world: World, slot: int, team: int, score: Score, suspended: Suspended) -> None:
    """Nothing has healed or reloaded in the meantime, but protection has run down."""
    character, away = suspended.character, max(world.tick - suspended.since, 0)
    _occupy(world, slot, Archetype.PLAYER, team)
    character.generation, character.team = next_generation(world.characters[slot]), team
    character.vitals.protection = max(character.vitals.protection - away, 0)
    world.characters[slot], world.scores[slot] = character, score
    if character.aboard:
        world.vacate(slot)
    else:
        announce(world.events, EventKind.SPAWN, vec(character.position), target=slot)


def remove_character(world: World, slot: int) -> None:
    generation = world.characters[slot].generation  # the count outlives its owner
    world.characters[slot] = new_row(Character, generation=generation)
    world.vacate(slot)
    world.scores.pop(slot, None)
    attackers = world.characters["bleeding"]["attacker"]
    attackers[attackers == slot] = NOBODY  # or the slot's next owner would be credited with the kill
    shoved = world.characters["shoved"]
    shoved["credited"][shoved["by"] == slot] = False


def respawn_the_dead(world: World) -> None:
    """Respawn the players, and remove the NPCs, that have been dead long enough."""
    while (slot := _next_due(world.characters, world.active_slots, world.packed_tuning)) != NOBODY:
        if is_npc(world.characters[slot].archetype):
            remove_character(world, slot)
        else:
            respawn(world, slot)


@kernel
def _next_due(characters: Table[Character], active_slots: Array, tuning: Tuning) -> int:
    for slot in active_slots:
        character = characters[slot]
        seconds = tuning.species.lying_seconds if is_npc(character.archetype) else tuning.match.health.respawn_seconds
        if character.vitals.dead_ticks >= max(ticks(seconds), 1):
            return int(slot)
    return NOBODY


def respawn(world: World, slot: int) -> None:
    place_character(world, slot, *_choose_spawn(world, slot))


def _choose_spawn(world: World, slot: int) -> tuple[Vec3, Vec3]:
    """A place and a heading: away from enemies, facing the nearest zone, and as near to one as is safe."""
    sites, zones = world.mode.spawn_sites(world), world.planet.zones["position"][world.zones["dormant"] == 0]
    safe = world.tuning.match.health.safe_distance
    safety = np.full(len(sites), safe)
    _lower_to_nearest_enemy(safety, sites, world.characters, world.active_slots, slot, world.planet.radius)
    to_zone = np.full(len(sites), np.inf if len(zones) else safe)
    for zone in zones:
        _lower_to_distance(to_zone, sites, vec(zone))
    ranking = np.lexsort((np.abs(to_zone - safe), -safety))[: _CHOICES if len(zones) else 1]
    site = sites[int(ranking[combine(combine(world.planet.spec.seed, world.tick), slot) % len(ranking)])]

    ground, heading = vec(site.position), vec(site.heading)
    if len(zones):
        heading = tangent(vec(zones[np.argmax(zones @ site.position)]), unit(ground))
    return ground, heading


@kernel
def _lower_to_nearest_enemy(
    distances: Array, sites: Table[Site], characters: Table[Character], active_slots: Array, slot: int, radius: float
) -> None:
    for other in active_slots:
        enemy = characters[other]
        if enemy.team != characters[slot].team and enemy.mode != MoveMode.DEAD and enemy.archetype != Archetype.DUMMY:
            _lower_to_distance(distances, sites, unit(vec(enemy.position)) * radius)  # project those in orbit down


@kernel
def _lower_to_distance(distances: Array, sites: Table[Site], place: Vec3) -> None:
    for index in range(len(sites)):
        offset = vec(sites[index].position) - place
        if dot(offset, offset) < distances[index] * distances[index]:
            distances[index] = length(offset)


def drop_from_orbit(world: World, slot: int, height: float) -> None:
    """Lift a character that has just spawned, to fall on that place."""
    character = world.characters[slot]
    character.position += np.array(unit(vec(character.position))) * height
    character.flight.dropping = True


def place_character(world: World, slot: int, ground: Vec3, heading: Vec3) -> None:
    """Start a new life at a given spot."""
    world.characters[slot] = respawned(world.characters[slot], ground, heading, world.tuning)
    announce(world.events, EventKind.SPAWN, ground, target=slot)
