"""Snapshots as they arrive: late, out of order or not at all."""

from dataclasses import dataclass

import numpy as np

from game.client.watching.viewing import UNSEATED
from game.core.kernels import Array, Table
from game.planet.bvh import Solid
from game.protocol.events import EventReader
from game.protocol.snapshot import Header, age_ledger, new_ledger, new_streams, read_state, unpack_header
from game.sim.character.state import Character
from game.sim.combat.history import new_history, record_snapshot
from game.sim.combat.state import new_combat
from game.sim.combat.view import ALL_SAMPLES
from game.sim.events import Event
from game.sim.limits import SNAPSHOT_TICKS
from game.sim.zone import Zone
from game.tuning.tuning import Tuning
from game.tuning.weapons import MAX_WEAPONS
from netcode.replication import MAX_AGE, NEVER, RING

_STALE_TICKS = 30


@dataclass(slots=True)
class Snapshot:
    header: Header
    events: Table[Event]


class Receiver:
    def __init__(self, round_number: int, slot: int, tick: int, tuned: Tuning, solid: Solid) -> None:
        self.history, figures = new_history()
        self.combat = new_combat(self.history, authority=False)
        self.newest: int | None = None  # tick
        self.arrived = 0  # bit n: the nth snapshot before the newest has come
        self.damaged = 0
        self._round, self._slot, self._near = round_number & 0xFF, slot, tick
        self._tuned, self._solid = tuned, solid
        self._streams, self._owners, self._zones = new_streams(figures, self.combat)
        self._weapons = self._owners["arms"]["weapon"]
        self._ledger = new_ledger(self.combat, slot)
        self._events = EventReader()

    @property
    def held(self) -> Array:
        """For each slot, which snapshots up to the newest held it."""
        return self._ledger.figures.held

    def own_state(self) -> Character:
        assert self.newest is not None
        return self._owners[self.newest % RING, self._slot]

    def states(self, slot: int | None, tick: int) -> dict[int, Character]:
        """The whole state of a player who is being watched, if a recent one has come: the one nearest to `tick`."""
        if slot is None:
            return {}
        ticks = self._streams.owners.ticks[:, slot]
        row = int(np.abs(ticks - tick).argmin())
        return {slot: self._owners[row, slot]} if abs(ticks[row] - tick) <= _STALE_TICKS else {}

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
        if lateness > MAX_AGE:
            return None
        # A damaged snapshot must leave no mark in the ledger.
        ledger = self._ledger
        backup = [deliveries.held.copy() for deliveries in ledger]
        age_ledger(ledger, max(-lateness, 0))
        data = np.frombuffer(payload, np.uint8)
        cursor = read_state(data, self._streams, ledger, tick, max(lateness, 0))
        events = self._events.read(data, cursor) if cursor >= 0 else None
        if events is None or not self._has_sound_owners(tick):
            for deliveries, held in zip(ledger, backup, strict=True):
                deliveries.held[:] = held
            self._forget_owners(tick)
            self.damaged += 1
            return None

        if lateness <= 0:
            self.arrived <<= min(-lateness, MAX_AGE + 1)
            self.newest = self._near = self.combat.shooters[self._slot].held_newest = tick
        self.arrived = (self.arrived | 1 << max(lateness, 0)) & ALL_SAMPLES
        record_snapshot(self.history, tick, self._streams.figures.ticks, self._tuned, self._solid)
        return Snapshot(header, events)

    def _forget_owners(self, tick: int) -> None:
        """Those that a damaged snapshot wrote, so that `states` never gives one."""
        stamps = self._streams.owners.ticks[tick % RING]
        stamps[stamps == tick] = NEVER

    def _has_sound_owners(self, tick: int) -> bool:
        """Owners' states come as raw words, so they are the one thing that field widths do not bound."""
        slots = np.flatnonzero(self._streams.owners.ticks[tick % RING] == tick)
        words = self._streams.owners.states[tick % RING, slots]
        # As floats, small integers are tiny and the rest of a sound state is modest. NaN fails the test too.
        modest = (np.abs(words.view(np.float64)) < 1e6) | (np.abs(words) < 1 << 40)
        weapons = self._weapons[tick % RING, slots].tolist()
        is_whole = self._slot == UNSEATED or self._slot in slots.tolist()
        return is_whole and bool(modest.all()) and all(0 <= weapon < MAX_WEAPONS for weapon in weapons)
