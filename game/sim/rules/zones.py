"""Taking and holding zones."""

import numpy as np

from game.core.arrays import lengths
from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import Vec3, dot, flat, length, unit, vec
from game.planet.planet import Site
from game.sim.character.state import Character
from game.sim.events import EventKind, EventLog, emit
from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode, is_npc
from game.sim.prizes.state import Reason
from game.sim.rules.scoring import pay
from game.sim.rules.zone_state import FULL_PROGRESS, MAX_GUARDS, NO_TEAM, Zone
from game.sim.world import World, is_standing_player
from game.tuning.match import Capture
from game.tuning.tuning import Tuning

ZONE_TICKS = 6  # between two updates of the zones

_DEPTH = 2.0  # a zone's floor curves away below its centre


@inline
def is_in_zone(position: Vec3, centre: Vec3, tuning: Capture) -> bool:
    up, offset = unit(centre), position - centre
    return length(flat(offset, up)) <= tuning.radius and -_DEPTH <= dot(offset, up) <= tuning.height


def contest_zones(world: World) -> None:
    characters, match, sites = world.characters, world.tuning.match, world.planet.zones
    players = np.empty_like(world.active_slots)
    players = players[: _list_contenders(players, characters, world.active_slots, world.silent)]
    _count_guards(world.zones, sites, characters, world.active_slots, world.packed_tuning)
    _contest(world.zones, sites, characters, players, world.events, world.packed_tuning)
    if match.scoring.holding and world.tick % max(ticks(match.scoring.holding_seconds), ZONE_TICKS) < ZONE_TICKS:
        for number in np.flatnonzero(world.zones["owner"] * (world.zones["dormant"] == 0)).tolist():
            holders = players[characters["team"][players] == world.zones["owner"][number]]
            distances = lengths(characters["position"][holders] - sites["position"][number])
            for slot in holders[distances <= match.scoring.holding_distance].tolist():
                pay(world, slot, Reason.HOLDING, match.scoring.holding, number)


@kernel
def _list_contenders(slots: Array, characters: Table[Character], active_slots: Array, silent: Array) -> int:
    """List the players who count in a zone, and return how many. Each must be at risk, and have someone playing it."""
    count = 0
    for slot in active_slots:
        if is_standing_player(characters[slot]) and not characters[slot].vitals.protection and not silent[slot]:
            slots[count] = slot
            count += 1
    return count


@kernel
def _count_guards(
    zones: Table[Zone], sites: Table[Site], characters: Table[Character], active_slots: Array, tuning: Tuning
) -> None:
    """Any creature that stands in a zone guards it."""
    for number in range(len(zones)):
        zone, centre = zones[number], vec(sites[number].position)
        zone.guards = 0
        for slot in active_slots:
            is_creature = is_npc(characters[slot].archetype) and characters[slot].mode != MoveMode.DEAD
            if (
                is_creature
                and not zone.dormant
                and is_in_zone(vec(characters[slot].position), centre, tuning.match.capture)
            ):
                zone.guards = min(zone.guards + 1, MAX_GUARDS)


@kernel
def _contest(
    zones: Table[Zone],
    sites: Table[Site],
    characters: Table[Character],
    players: Array,
    log: EventLog,
    tuning: Tuning,
) -> None:
    capture = tuning.match.capture
    for number in range(len(zones)):
        zone, centre, team, count = zones[number], vec(sites[number].position), NO_TEAM, 0
        if zone.dormant:
            continue
        zone.contested = 0
        for slot in players:
            if is_in_zone(vec(characters[slot].position), centre, capture):
                zone.contested |= count > 0 and characters[slot].team != team
                team, count = characters[slot].team, count + 1
        zone.contested |= zone.guards > 0 and count > 0 and team != zone.owner
        if not zone.contested and _advance(zone, team, count, capture):
            for slot in players:
                if is_in_zone(vec(characters[slot].position), centre, capture):
                    emit(log, EventKind.CAPTURE, slot, centre, unit(centre)).target = number


@inline
def _advance(zone: Zone, team: int, count: int, tuning: Capture) -> bool:
    """Move a zone on by ZONE_TICKS, with `count` players of `team` in it. Returns whether it changed hands."""
    seconds = (tuning.seconds_alone, tuning.seconds_alone, tuning.seconds_for_two, tuning.seconds_for_more)
    step = round(FULL_PROGRESS * ZONE_TICKS * TICK / seconds[min(count, 3)] + 0.499)

    if zone.progress == 0 and team != zone.owner:
        zone.claimant = team
    if team != NO_TEAM and team == zone.claimant:
        zone.progress += step
    else:  # another team must first undo the claim
        zone.progress = max(zone.progress - (step if team else round(step * tuning.drain_share)), 0)

    taken = zone.progress >= FULL_PROGRESS
    if taken:
        zone.owner, zone.progress = team, 0
    if zone.progress == 0:
        zone.claimant = NO_TEAM
    return taken


def release_zones(world: World, team: int) -> list[int]:
    """Whoever gets this team's number next must inherit nothing. Returns the numbers of the zones that it owned."""
    owned: list[int] = np.flatnonzero(world.zones["owner"] == team).tolist()
    for zone in world.zones:
        if zone.owner == team:
            zone.owner = NO_TEAM
        if zone.claimant == team:
            zone.claimant, zone.progress = NO_TEAM, 0
    return owned


def reclaim_zone(world: World, number: int, team: int) -> None:
    """Give a released zone back, unless it has been lost since. Otherwise its owner could be paid to take it again."""
    zone = world.zones[number]
    if zone.owner == NO_TEAM and not zone.dormant:
        zone.owner = team
