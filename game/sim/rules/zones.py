"""Taking and holding zones."""

import numpy as np

from game.core.kernels import Array, inline
from game.core.vec import Vec3, dot, flat, length, unit, vec
from game.sim.events import EventKind, announce
from game.sim.figure import Archetype, Mode
from game.sim.limits import TICK, ticks
from game.sim.world import World
from game.sim.zone import FULL_PROGRESS, NO_TEAM, Zone
from game.tuning.match import Capture

ZONE_TICKS = 6
"""Zones are looked at so often."""

_DEPTH = 2.0  # a zone's floor curves away below its centre


@inline
def is_in_zone(position: Vec3, centre: Vec3, tuning: Capture) -> bool:
    up, offset = unit(centre), position - centre
    return length(flat(offset, up)) <= tuning.radius and -_DEPTH <= dot(offset, up) <= tuning.height


def contest_zones(world: World) -> None:
    characters, match = world.characters, world.tuning.match
    players = np.flatnonzero((characters["archetype"] == Archetype.PLAYER) & (characters["mode"] != Mode.DEAD))
    positions, teams = characters["position"][players], characters["team"][players]
    payday = world.tick % max(ticks(match.scoring.holding_seconds), ZONE_TICKS) < ZONE_TICKS
    for number in np.flatnonzero(world.zones["dormant"] == 0).tolist():
        centre = world.planet.zones["position"][number]
        zone, distances = world.zones[number], np.linalg.norm(positions - centre, axis=1)
        near = np.flatnonzero(distances <= match.capture.radius + match.capture.height)
        inside = [index for index in near if is_in_zone(vec(positions[index]), vec(centre), match.capture)]
        if advance_zone(zone, teams[inside], match.capture):
            for slot in players[inside].tolist():
                announce(world.events, EventKind.CAPTURE, vec(centre), actor=slot, target=number)
        if payday:
            for slot in players[(teams == zone.owner) & (distances <= match.scoring.holding_distance)].tolist():
                world.tallies[slot].score += match.scoring.holding


def advance_zone(zone: Zone, teams: Array, tuning: Capture) -> bool:
    """Move a zone on by ZONE_TICKS, given the team of each player in it. Returns whether it changed hands."""
    zone.contested = int(len(set(teams.tolist())) > 1)
    if zone.contested:
        return False
    team = int(teams[0]) if len(teams) else NO_TEAM
    seconds = (tuning.seconds_alone, tuning.seconds_alone, tuning.seconds_for_two, tuning.seconds_for_more)
    step = round(FULL_PROGRESS * ZONE_TICKS * TICK / seconds[min(len(teams), 3)] + 0.499)

    if zone.progress == 0 and team != zone.owner:
        zone.claimant = team
    if team != NO_TEAM and team == zone.claimant:
        zone.progress += step
    else:  # a rival must first undo the claim
        zone.progress = max(zone.progress - (step if team else round(step * tuning.drain_share)), 0)

    taken = zone.progress >= FULL_PROGRESS
    if taken:
        zone.owner, zone.progress = team, 0
    if zone.progress == 0:
        zone.claimant = NO_TEAM
    return bool(taken)


def release_zones(world: World, team: int) -> None:
    """A team that has left keeps nothing, so that whoever gets its number next inherits nothing."""
    for zone in world.zones:
        if zone.owner == team:
            zone.owner = NO_TEAM
        if zone.claimant == team:
            zone.claimant, zone.progress = NO_TEAM, 0
