"""Routes each tick's events to clients, reliably or unreliably.

Events that change what a player does, such as kills, their own hits and slow projectiles to dodge, go in ordered
reliable messages. Cosmetic events ride in one snapshot, and may be lost. Either way, only those who could see or hear
an event are told where it was.

A client that cannot keep up is spared the expendable kinds, so that its queue keeps room for kills and scores.
"""

from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, Vector, inline, sparse_table, words_of
from game.core.vec import dot, store, vec
from game.protocol import events as wire
from game.server.replication.viewer import Viewer
from game.server.replication.visibility import Footprints, Senses, can_hear, can_witness
from game.sim.events import EXPENDABLE, Event, EventFlag, EventLog, Route, is_of, kinds_on
from game.sim.limits import MAX_EVENTS, NOBODY, SNAPSHOT_TICKS
from game.tuning.tuning import Tuning

_FOR_EVERYONE, _FOR_WITNESSES, _TO_DODGE = kinds_on(Route.EVERYONE), kinds_on(Route.WITNESSES), kinds_on(Route.IF_SLOW)
_FOR_ACTOR, _FOR_TARGET, _COSMETIC = kinds_on(Route.ACTOR), kinds_on(Route.TARGET), kinds_on(Route.NEARBY)
_EVERYONE, _WITNESSES, _CONCERNED, _NEARBY = 1, 2, 4, 8  # the first three are sent it reliably
_ROWS = SNAPSHOT_TICKS * MAX_EVENTS


class Audience:
    """Who may be sent an event. Each viewer reads all of a tick's, so they are kept apart from the larger events."""

    route: int  # of _EVERYONE, _WITNESSES, _CONCERNED and _NEARBY
    actor: int  # these two are whom it concerns; each may be NOBODY
    target: int
    earshot: float
    position: Vector


class EventBatch(NamedTuple):
    """The events of the ticks that one snapshot covers. Those of a tick lie in a run of rows: see `rows_of`."""

    counts: Array
    events: Table[Event]
    audiences: Table[Audience]
    wire: Table[wire.WireEvent]  # and, _ROWS further on, each announced one without its place
    words: Array  # of `wire`


def new_event_batch() -> EventBatch:
    packed, counts = sparse_table(wire.WireEvent, 2 * _ROWS), np.zeros(SNAPSHOT_TICKS, np.int64)
    return EventBatch(counts, sparse_table(Event, _ROWS), sparse_table(Audience, _ROWS), packed, words_of(packed))


@inline
def rows_of(batch: EventBatch, tick: int) -> tuple[int, int]:
    first = tick % SNAPSHOT_TICKS * MAX_EVENTS
    return first, first + batch.counts[tick % SNAPSHOT_TICKS]


@inline
def _concerns(audience: Audience, slot: int) -> bool:
    return slot >= 0 and (audience.actor == slot or audience.target == slot)


@inline
def _choose_audience(audience: Audience, event: Event, footprints: Footprints, tuning: Tuning) -> None:
    if is_of(event, _FOR_WITNESSES) or (is_of(event, _TO_DODGE) and not tuning.rewound[event.weapon]):
        route = _WITNESSES | _CONCERNED
    else:
        route = _CONCERNED * is_of(event, _FOR_ACTOR) | _NEARBY * is_of(event, _COSMETIC)
    audience.route, audience.actor = route | _EVERYONE * is_of(event, _FOR_EVERYONE), event.actor
    audience.target = event.target if is_of(event, _FOR_TARGET | _FOR_WITNESSES) else NOBODY
    audience.earshot = footprints.events[event.kind].earshot
    store(audience.position, vec(event.position))


@inline
def route_events(batch: EventBatch, log: EventLog, tick: int, footprints: Footprints, tuning: Tuning) -> None:
    batch.counts[tick % SNAPSHOT_TICKS] = log.count
    first, end = rows_of(batch, tick)
    for row in range(first, end):
        batch.events[row] = log.rows[row - first]
        _choose_audience(batch.audiences[row], batch.events[row], footprints, tuning)
    wire.quantise(batch.events[first:end], batch.wire[first:end])
    for row in range(first, end):
        if is_of(batch.events[row], _FOR_EVERYONE & _FOR_WITNESSES):
            batch.wire[_ROWS + row] = batch.wire[row]
            unplaced = batch.wire[_ROWS + row]
            unplaced.x = unplaced.y = unplaced.z = unplaced.direction_u = unplaced.direction_v = 0
            unplaced.flags |= EventFlag.UNPLACED


@inline
def choose_reliable(
    chosen: Array, batch: EventBatch, tick: int, viewer: Viewer, room: int, senses: Senses, tuning: Tuning
) -> tuple[int, int]:
    """List the rows of `batch.wire` that a client is sent reliably for one tick; expendable ones while there is `room`.

    Returns how many there are, and how many were left out.
    """
    count, dropped, (first, end) = 0, 0, rows_of(batch, tick)
    for row in range(first, end):
        audience = batch.audiences[row]
        is_told = audience.route & _CONCERNED != 0 and _concerns(audience, viewer.slot)
        if audience.route & _WITNESSES:
            is_told = is_told or can_witness(viewer.eyes, batch.events[row], senses, tuning)
        elif audience.route & _EVERYONE:
            is_told = True
        if is_told or audience.route & _EVERYONE:
            if count < (room if is_of(batch.events[row], EXPENDABLE) else wire.MAX_PACKED):
                chosen[count] = row if is_told else _ROWS + row
                count += 1
            else:
                dropped += 1
    return count, dropped


@inline
def choose_unreliable(
    chosen: Array, batch: EventBatch, tick: int, viewer: Viewer, reach: float, senses: Senses, tuning: Tuning
) -> int:
    """List the cosmetic events since the last snapshot that the viewer witnesses within `reach`.

    The client's own are left out: it predicts those, or gets them reliably.
    """
    count = 0
    for earlier in range(tick - SNAPSHOT_TICKS + 1, tick + 1):
        first, end = rows_of(batch, earlier)
        for row in range(first, end):
            audience = batch.audiences[row]
            place = vec(audience.position)
            offset = place - vec(viewer.viewpoint)
            if not audience.route & _NEARBY or dot(offset, offset) > reach * reach or _concerns(audience, viewer.slot):
                continue
            is_heard = can_hear(viewer.eyes, place, audience.earshot)  # as most are, which spares reading the event
            if is_heard or can_witness(viewer.eyes, batch.events[row], senses, tuning):
                chosen[count] = row
                count += 1
    return count
