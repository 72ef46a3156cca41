"""Snapshots: the world is quantised once a tick, then selected and delta-coded for each client."""

from dataclasses import dataclass, field

import numpy as np

from game.core.kernels import Array, Table, joined, kernel, new_table, words_of
from game.protocol import events as wire
from game.protocol.snapshot import (
    HEADER_BYTES,
    Header,
    Ledger,
    Streams,
    acknowledge_snapshots,
    age_ledger,
    new_ledger,
    new_streams,
    pack_header,
    write_state,
)  # fmt: skip
from game.server.birds import FLOCKS_IN_SNAPSHOT, choose_flocks
from game.server.news import Bulletin
from game.server.relevance import NEAREST, choose_sights, weigh_figures
from game.sim.birds.sample import FlockSample
from game.sim.events import Event, logged
from game.sim.figure import Figure, root_of
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, SNAPSHOT_TICKS
from game.sim.world import World
from game.tuning.birds import Samples
from netcode.command_buffer import CommandBuffers, report_arrivals
from netcode.connection import MAX_PAYLOAD, Connection
from netcode.delta import Field, write_chain
from netcode.priority import rank
from netcode.replication import MAX_AGE, RING

_EVENT_BYTES = 150  # of a full snapshot are kept for events


@dataclass(slots=True)
class Audience:
    """One client that is being sent snapshots."""

    slot: int
    connection: Connection
    ledger: Ledger
    priorities: Array
    sent: dict[int, int] = field(default_factory=dict)  # the tick of each recent snapshot, by its packet's number


class Publisher:
    def __init__(self, world: World, round_number: int, commands: CommandBuffers) -> None:
        self.audiences: dict[int, Audience] = {}
        self._world, self._round, self._commands = world, round_number, commands
        self._streams, _, _ = new_streams(world.figure_stream, world.combat)
        self._characters, self._zones = words_of(world.characters), words_of(world.zones)
        self._slots = np.arange(MAX_SEATS)
        self._buffer = np.zeros(MAX_PAYLOAD, np.uint8)
        self._scratch = np.zeros(MAX_CHARACTERS), np.zeros(NEAREST), np.zeros(MAX_CHARACTERS, np.int64)
        self._birds = world.combat.flocks, world.tuned.birds.samples, np.zeros(FLOCKS_IN_SNAPSHOT, np.int64)
        self._no_sights = new_table(Event, 0), np.zeros((0, len(wire.FIELDS)), np.int64)
        self._sights = self._last_sights = self._no_sights  # a snapshot covers two ticks

    def open(self, slot: int, connection: Connection) -> None:
        connection.take_acks()  # any that are left belong to another round
        ledger = new_ledger(self._world.combat, slot)
        self.audiences[slot] = Audience(slot, connection, ledger, np.zeros(MAX_CHARACTERS))

    def close(self, slot: int) -> None:
        self.audiences.pop(slot, None)

    def publish(self, now: float) -> None:
        if not self.audiences:
            return
        tick = self._world.tick
        seats = max(self.audiences) + 1
        self._streams.owners.states[tick % RING, :seats] = self._characters[:seats]
        self._streams.zones.states[tick % RING, : len(self._zones)] = self._zones
        self._spread_news()
        for audience in self.audiences.values():
            if (tick + audience.slot) % SNAPSHOT_TICKS == 0:  # staggered, to spread the work
                self._take_acks(audience)
                audience.sent[audience.connection.send(self.snapshot(audience), now)] = tick

    def snapshot(self, audience: Audience) -> bytes:
        world, slot = self._world, audience.slot
        bits = _write_snapshot(
            self._buffer, self._streams, audience.ledger, audience.priorities, world.combat.history.figures,
            self._slots[slot : slot + 1], self._slots[: len(self._zones)], self._sights, (wire.FIELDS, wire.BLANK),
            self._birds, self._scratch, world.tick,
        )  # fmt: skip
        world.combat.shooters["held_newest"][slot] = world.tick
        header = Header(self._round, world.tick, *report_arrivals(self._commands, slot))
        return pack_header(header) + self._buffer[HEADER_BYTES : (bits + 7) // 8].tobytes()

    def _spread_news(self) -> None:
        fresh = self._no_sights
        if self._world.events.count:
            bulletin = Bulletin(logged(self._world.events), self._world.tick, self._world.tuning)
            fresh = bulletin.sights, bulletin.sight_words
            for audience in self.audiences.values():
                for message in bulletin.messages_for(audience.slot):
                    audience.connection.send_message(message)
        last, self._last_sights = self._last_sights, fresh
        if len(last[1]) and len(fresh[1]):
            self._sights = joined(last[0], fresh[0]), np.concatenate((last[1], fresh[1]))
        else:
            self._sights = last if len(last[1]) else fresh

    def _take_acks(self, audience: Audience) -> None:
        newest, arrived = self._world.tick - SNAPSHOT_TICKS, 0
        for number in audience.connection.take_acks():
            if number in audience.sent:
                arrived |= 1 << (newest - audience.sent.pop(number)) // SNAPSHOT_TICKS
        acknowledge_snapshots(audience.ledger, arrived, newest)
        for number, tick in list(audience.sent.items()):
            if newest - tick < MAX_AGE * SNAPSHOT_TICKS:
                break
            del audience.sent[number]  # too old to be a baseline


@kernel
def _write_snapshot(
    buffer: Array,
    streams: Streams,
    ledger: Ledger,
    priorities: Array,
    figures: Table[Figure],
    owner: Array,
    zones: Array,
    sights: tuple[Table[Event], Array],
    event_codec: tuple[Table[Field], Array],
    birds: tuple[Table[FlockSample], Samples, Array],
    scratch: tuple[Array, Array, Array],
    tick: int,
) -> int:
    """Returns the size in bits."""
    gains, nearest, order = scratch
    eye = root_of(figures[tick % RING, owner[0]])
    weigh_figures(gains, nearest, figures, tick, eye, owner[0])
    due = rank(priorities, gains, order)
    age_ledger(ledger, 1)
    flocks, sampling, near = birds
    chosen = owner, zones, near[: choose_flocks(near, flocks, tick, eye, sampling)], order[:due]
    cursor = write_state(buffer, 8 * (len(buffer) - _EVENT_BYTES), streams, ledger, chosen, tick)
    for slot in order[:due]:
        if ledger.figures.held[slot] & 1:
            priorities[slot] = 0.0
    (events, words), (event_fields, no_event) = sights, event_codec
    return write_chain(
        buffer, cursor, event_fields, words, order[: choose_sights(order, events, eye, owner[0])], no_event
    )
