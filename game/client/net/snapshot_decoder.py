"""Decodes delta-compressed snapshots, which may arrive late, out of order or not at all, into the history ring."""

from dataclasses import dataclass

import numpy as np

from game.client.net.state_validation import is_valid_state
from game.client.spectator.state import UNSEATED
from game.core.kernels import Array, Table, new_table
from game.protocol.events import EventReader
from game.protocol.pins import Pin
from game.protocol.snapshot import (
    SnapshotHeader,
    age_sent_masks,
    new_sent_masks,
    new_streams,
    read_state,
    unpack_header,
)
from game.sim.character.state import Character
from game.sim.combat.state import new_combat
from game.sim.events import Event
from game.sim.lag_compensation.client_view import ALL_SAMPLES
from game.sim.lag_compensation.history import new_history, record_snapshot
from game.sim.limits import MAX_SEATS, SNAPSHOT_TICKS
from game.sim.rules.zone_state import Zone
from game.tuning.tuning import Tuning
from netcode.replication.entities import MAX_AGE, NEVER, RING

SNAPSHOTS_TO_FILL = 4  # that it may take to send everyone around a new viewpoint
_STALE_TICKS = 30
_LAST_TICK = 2**48  # as in messages; each header could otherwise leap on, until sums overflow


@dataclass(slots=True)
class Snapshot:
    header: SnapshotHeader
    events: Table[Event]


class SnapshotDecoder:
    def __init__(self, round_number: int, slot: int, tick: int, packed_tuning: Tuning) -> None:
        self.history, net_states = new_history()
        self.combat = new_combat(self.history, authority=False)
        self.newest: int | None = None  # tick
        self.arrived = 0  # bit n: the nth snapshot before the newest has come
        self.damaged = 0
        self._round, self._slot, self._near = round_number & 0xFF, slot, tick
        self._packed_tuning = packed_tuning
        self._streams, self._player_states, self._zones, self._pins = new_streams(net_states, self.combat)
        self._own = new_table(Character, 1)  # a copy, since a damaged snapshot may spoil any row of the ring
        self._sent = new_sent_masks(self.combat, slot)
        self._events = EventReader()

    @property
    def sent_masks(self) -> Array:
        """For each slot, a mask whose bit n says that the nth snapshot before the newest included it."""
        return self._sent.net_states

    def own_state(self) -> Character:
        assert self.newest is not None
        return self._own[0]

    def states(self, slot: int | None, tick: int) -> dict[int, Character]:
        """The whole state of a spectated player, if a recent one has come: the one nearest to `tick`."""
        if slot is None or slot >= MAX_SEATS:
            return {}
        ticks = self._streams.owners.ticks[:, slot]
        row = int(np.abs(ticks - tick).argmin())
        return {slot: self._player_states[row, slot]} if abs(ticks[row] - tick) <= _STALE_TICKS else {}

    def is_following(self, slot: int) -> bool:
        """Whether the server has been sending what that player can see for long enough that all of it has come."""
        mask = int(self._sent.owners[slot])
        return mask & 1 == 1 and (mask & 0xFFF).bit_count() >= SNAPSHOTS_TO_FILL

    @property
    def has_newcomers(self) -> bool:
        """Whether the newest snapshot holds a character who was in none of the recent ones."""
        return bool((self.sent_masks & 0xFFF == 1).any())

    @property
    def pins(self) -> tuple[Table[Pin], Array]:
        """The map pins' samples, and their sent masks."""
        return self._pins, self._sent.pins

    def zones(self, count: int) -> Table[Zone]:
        assert self.newest is not None
        return self._zones[self.newest % RING, :count]

    def read(self, payload: bytes) -> Snapshot | None:
        """None for a snapshot that is damaged, too late, or from another round."""
        header = unpack_header(payload, self._near)
        if header is None or header.round != self._round:
            self.damaged += header is None
            return None
        tick = header.tick
        lateness = 0 if self.newest is None else (self.newest - tick) // SNAPSHOT_TICKS
        if lateness > MAX_AGE or not 0 <= tick < _LAST_TICK:
            return None
        # A damaged snapshot must leave the sent masks unchanged.
        backup = [masks.copy() for masks in self._sent]
        age_sent_masks(self._sent, max(-lateness, 0))
        data = np.frombuffer(payload, np.uint8)
        cursor = read_state(data, self._streams, self._sent, tick, max(lateness, 0))
        events = self._events.read(data, cursor) if cursor >= 0 else None
        if events is None or not self._has_valid_player_states(tick):
            for masks, before in zip(self._sent, backup, strict=True):
                masks[:] = before
            self._streams.owners.ticks[tick % RING] = NEVER  # so that `states` never gives what it wrote
            self.damaged += 1
            return None

        if self.newest is None or tick >= self.newest:
            self._own[0] = self._player_states[tick % RING, self._slot]
            self.arrived <<= min(-lateness, MAX_AGE + 1)
            self.newest = self._near = self.combat.shooters[self._slot].newest_sent = tick
        self.arrived = (self.arrived | 1 << max(lateness, 0)) & ALL_SAMPLES
        record_snapshot(self.history, tick, self._streams.net_states.ticks, self._packed_tuning)
        return Snapshot(header, events)

    def _has_valid_player_states(self, tick: int) -> bool:
        owners = self._streams.owners
        slots = np.flatnonzero(owners.ticks[tick % RING] == tick).tolist()
        has_own_state = self._slot == UNSEATED or self._slot in slots
        return has_own_state and all(is_valid_state(owners.states[tick % RING, slot]) for slot in slots)
