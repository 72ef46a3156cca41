"""Relevancy: which characters, map pins and flocks a viewer is sent, and how often.

A character is relevant only if the viewer could see or hear it, which visibility.py decides. Team mates and marked
carriers who are not relevant are sent as map pins instead.

A snapshot is one packet, so not every relevant character may fit. For each snapshot, each gets a priority from its
distance to the viewpoint. snapshots.py adds that to the client's priority accumulator, writes characters from the
highest total down until the packet is full, and resets the totals of those that it sent. The nearest are thus in every
snapshot, and the rest take turns, less often with distance. Flocks take fixed turns instead, within a range.
"""

from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import Vec3, length, store, vec
from game.planet.horizon import Horizon
from game.protocol.pins import PIN_SNAPSHOTS, PIN_STEP, Pin
from game.server.replication.occlusion import is_stale, keep_around
from game.server.replication.viewer import Viewer
from game.server.replication.visibility import Extent, Footprints, can_perceive, presence_in, presence_of
from game.sim.birds.sample import FlockSample, centre_of
from game.sim.character.quantise import seconds_to_live
from game.sim.character.state import Character
from game.sim.limits import MAX_CHARACTERS, MAX_FLOCKS, MAX_SEATS, SNAPSHOT_TICKS
from game.sim.net_state import Archetype, NetState
from game.sim.world import is_living_player
from game.tuning.birds import Samples
from game.tuning.tuning import Tuning
from netcode.replication.baselines import baseline_age
from netcode.replication.entities import RING

NEAREST = 24  # this many characters are in every snapshot
FLOCKS_IN_SNAPSHOT = 3  # at most, so that birds never crowd out characters
_NEAR_PRIORITY = 100.0  # at least, for those: more than a far one can accumulate
_FAR_PRIORITY = 0.5  # for the next nearest, which is every second snapshot. It falls with the square of the distance
_LEAST_PRIORITY = 0.25  # every fourth snapshot, while there is room
_OVERDUE_PRIORITY = 1e6  # for a newcomer until it is acknowledged, and for one that is in no `_RECENT` snapshot
_RECENT = (1 << 10) - 1  # as a sent mask
_REMOVAL_TICKS = 20  # a vacated slot stays relevant this long, so that clients learn of the removal


class EntityLocation:
    """Where one slot's character is. Every viewer reads all of these, so they are packed for the cache."""

    present: bool
    seen: int  # the last tick in which it was
    fitted: int  # the tick at which `fat` last changed
    exact: Extent  # whose place is the root
    fat: Extent


@inline
def locate_characters(
    locations: Table[EntityLocation], net_states: Table[NetState], tick: int, footprints: Footprints, tuning: Tuning
) -> None:
    for slot in range(MAX_CHARACTERS):
        net_state, row, exact = net_states[tick % RING, slot], locations[slot], locations[slot].exact
        row.present = net_state.archetype != Archetype.ABSENT
        if row.present:
            root, exact.reach, (_, exact.spread, exact.top) = presence_of(net_state, footprints, tuning)
            store(exact.place, root)
            row.seen = tick
            if keep_around(row.fat, exact):
                row.fitted = tick


@inline
def measure_distances(
    distances: Array, locations: Table[EntityLocation], viewer: Viewer, horizon: Horizon, tick: int
) -> None:
    """Set each relevant character's distance, which is at least 1. The rest get 0."""
    cache = viewer.occlusion
    for slot in range(MAX_CHARACTERS):
        distances[slot], row = 0.0, locations[slot]
        if not row.present or slot == viewer.slot:
            continue
        if is_stale(cache.characters[slot], cache, row.fitted):
            cache.characters[slot] = -tick if can_perceive(cache.eyes, presence_in(row.fat), horizon) else tick
        if cache.characters[slot] <= 0 and can_perceive(viewer.eyes, presence_in(row.exact), horizon):
            distances[slot] = length(vec(row.exact.place) - vec(viewer.viewpoint)) + 1.0


@inline
def prioritise_characters(
    priority: Array, nearest: Array, locations: Table[EntityLocation], sent_masks: Array, acked: int, tick: int
) -> None:
    """Turn distances into priorities for one snapshot. `nearest` is scratch, for the NEAREST least ones in order."""
    count = 0
    for distance in priority:
        if distance > 0.0 and (count < NEAREST or distance < nearest[NEAREST - 1]):
            count = min(count + 1, NEAREST)
            place = count - 1
            while place > 0 and nearest[place - 1] > distance:
                nearest[place] = nearest[place - 1]
                place -= 1
            nearest[place] = distance

    for slot in range(MAX_CHARACTERS):
        is_recent = sent_masks[slot] & _RECENT != 0
        if priority[slot] > 0.0:
            ratio = nearest[count - 1] / priority[slot]
            priority[slot] = _NEAR_PRIORITY * ratio if ratio >= 1.0 else max(_FAR_PRIORITY * ratio**2, _LEAST_PRIORITY)
            priority[slot] += 0.0 if is_recent and baseline_age(sent_masks[slot], acked) else _OVERDUE_PRIORITY
        elif is_recent and not locations[slot].present and tick - locations[slot].seen <= _REMOVAL_TICKS:
            priority[slot] = 1.0


@inline
def _steps(metres: float) -> int:
    return round(metres / PIN_STEP)


@kernel
def place_pins(pins: Table[Pin], characters: Table[Character], marked_from: float, crowned: int, wanted: int) -> None:
    for slot in range(MAX_SEATS):
        pin, character, place = pins[slot], characters[slot], vec(characters[slot].position)
        pin.team = character.team if is_living_player(character) else 0
        if pin.team:
            pin.x, pin.y, pin.z = _steps(place.x), _steps(place.y), _steps(place.z)
            pin.marked = character.cargo >= marked_from or slot in (crowned, wanted)
            pin.downed = seconds_to_live(character)


@inline
def choose_pins(chosen: Array, pins: Table[Pin], distances: Array, own_slot: int, team: int, tick: int) -> int:
    """List the team mates and marked carriers who are not relevant, and whose turn it is. Returns how many."""
    count = 0
    for slot in range(tick // SNAPSHOT_TICKS % PIN_SNAPSHOTS, MAX_SEATS, PIN_SNAPSHOTS):
        pin = pins[slot]
        if pin.team and (pin.team == team or pin.marked) and slot != own_slot and distances[slot] == 0.0:
            chosen[count] = slot
            count += 1
    return count


@kernel
def choose_flocks(
    chosen: Array, flocks: Table[FlockSample], tick: int, eye: Vec3, reach: float, tuning: Samples
) -> int:
    """List the flocks within `reach` of `eye` whose turn it is, the nearest first. Returns how many there are."""
    count, last = 0, -1.0
    while count < len(chosen):
        nearest, least = -1, reach
        for flock in range(tick // SNAPSHOT_TICKS % tuning.snapshots_apart, MAX_FLOCKS, tuning.snapshots_apart):
            sample = flocks[tick % RING, flock]
            distance = length(centre_of(sample) - eye)
            if sample.rack.spread and last < distance < least:
                nearest, least = flock, distance
        if nearest < 0:
            break
        chosen[count], last = nearest, least
        count += 1
    return count
