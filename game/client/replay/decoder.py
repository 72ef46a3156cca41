"""One round of a recording, decoded a tick at a time into the tables that a client draws from."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.client.replay.standings import ReplayStandings
from game.client.spectator.state import UNSEATED
from game.core.kernels import Table, new_table, words_of
from game.planet.planet import Planet
from game.protocol.events import WireEvent, restore
from game.replay.container import Damaged
from game.replay.contents import Segment
from game.replay.recording import Recording, RoundIndex
from game.replay.schemas import SCHEMAS, PickupSample, SeatSample, TableId
from game.replay.tables import ListReader, TableReader
from game.sim.combat.state import new_combat
from game.sim.events import Event, EventKind
from game.sim.expedition.pickups import MAX_PICKUPS
from game.sim.lag_compensation.client_view import ALL_SAMPLES, VIEW_SAMPLES
from game.sim.lag_compensation.history import new_history, record_snapshot
from game.sim.limits import MAX_SEATS, MAX_ZONES
from game.sim.rules.zone_state import FULL_PROGRESS, Zone
from game.tuning.tuning import Tuning, packed
from game.tuning.upgrades import UpgradeTable
from netcode.replication.entities import NEVER, RING

_KEPT_SPANS = 8


class _Opened(NamedTuple):
    span: Segment
    events: Table[Event]
    moments: np.ndarray  # of each event, rising


class RoundDecoder:
    def __init__(
        self,
        recording: Recording,
        stay: RoundIndex,
        first_tick: int,
        planet: Planet,
        tuning: Tuning,
        catalogue: UpgradeTable,
    ) -> None:
        self._recording, self._stay, self._planet, self._packed_tuning = recording, stay, planet, packed(tuning)
        self.shift = first_tick - stay.start  # from a moment to its tick
        self.newest = stay.start - 1  # the last moment that has been read
        history, self._stream = new_history()
        self.combat = new_combat(history, authority=False)
        self.zones, self.seats = new_table(Zone, MAX_ZONES), new_table(SeatSample, MAX_SEATS)
        self.pickups = new_table(PickupSample, MAX_PICKUPS)
        self.standings = ReplayStandings(catalogue)

        stored = recording.header.tables
        if TableId.CHARACTERS not in stored:
            raise Damaged("it has no characters")
        highest = {
            TableId.CHARACTERS: {"weapon": len(tuning.weapons.weapons) - 1},
            TableId.ZONES: {"progress": FULL_PROGRESS},
        }
        self._readers = {
            sheet: TableReader(stored[sheet], wanted, highest.get(sheet, {}))
            for sheet, wanted in SCHEMAS.items()
            if sheet in stored and sheet != TableId.EVENTS
        }
        self._events = ListReader(stored[TableId.EVENTS], SCHEMAS[TableId.EVENTS]) if TableId.EVENTS in stored else None
        self._rings = {TableId.CHARACTERS: self._stream.states, TableId.FLOCKS: words_of(self.combat.flocks)}
        self._latest = {
            TableId.ZONES: words_of(self.zones),
            TableId.SEATS: words_of(self.seats),
            TableId.PICKUPS: words_of(self.pickups),
        }
        self._held = dict.fromkeys(self._rings, 0)  # bit n: there is a sample n ticks before the newest
        self._open = lru_cache(_KEPT_SPANS)(self._read_span)
        self._number = -1  # of the span that is being read

    def wind_to(self, moment: int) -> None:
        """Either way, from the keyframe before the samples that a view of that moment needs."""
        self._number = self._stay.span_at(moment - VIEW_SAMPLES) - 1
        self.newest, self._held = self._stay.edges[self._number + 1] - 1, dict.fromkeys(self._rings, 0)
        self.combat.history.tracks["era"][:] = NEVER
        self.read_to(moment)

    def read_to(self, last: int) -> None:
        stay, fresh = self._stay, set()
        for moment in range(self.newest + 1, min(last, stay.end - 1) + 1):
            if self._number + 1 < len(stay.edges) and moment == stay.edges[self._number + 1]:
                self._begin_span(self._number + 1)
            self.newest, age = moment, moment - stay.edges[self._number]
            self.standings.reach(age)
            for sheet, reader in self._readers.items():
                if is_sampled := age % reader.every == 0:
                    reader.advance()
                    fresh.add(sheet)
                if sheet in self._rings and last - moment < VIEW_SAMPLES:
                    self._held[sheet] = (self._held[sheet] << 1 | is_sampled) & ALL_SAMPLES
                    if is_sampled:
                        self._keep(sheet, reader, moment + self.shift)
        for sheet in fresh & self._latest.keys():
            self._readers[sheet].copy_to(self._latest[sheet])
        self.combat.held[UNSEATED], self.combat.held_flocks[UNSEATED] = (
            self._held[TableId.CHARACTERS],
            self._held[TableId.FLOCKS],
        )

    def events(self, first: int, last: int) -> Iterator[tuple[int, Table[Event]]]:
        """Those of each moment from `first` to `last` that has any."""
        if first > last:
            return
        for number in range(self._stay.span_at(first), self._stay.span_at(last) + 1):
            _, events, moments = self._open(number)
            start, end = np.searchsorted(moments, (first, last + 1))
            while start < end:
                stop = np.searchsorted(moments, moments[start] + 1)
                yield int(moments[start]), events[start:stop]
                start = stop

    def span_at(self, moment: int) -> tuple[int, Segment]:
        """And the moment at which it begins."""
        number = self._stay.span_at(moment)
        return self._stay.edges[number], self._open(number).span

    def _begin_span(self, number: int) -> None:
        self._number, span = number, self._open(number).span
        self.standings.begin(span.rolls)
        for sheet, reader in self._readers.items():
            reader.begin(span.tables.get(sheet, b""))

    def _keep(self, sheet: TableId, reader: TableReader, tick: int) -> None:
        reader.copy_to(self._rings[sheet][tick % RING])
        if sheet == TableId.CHARACTERS:
            self._stream.ticks[tick % RING] = tick
            record_snapshot(self.combat.history, tick, self._stream.ticks, self._packed_tuning)

    def _read_span(self, number: int) -> _Opened:
        span, start = self._recording.span(self._stay, number), self._stay.edges[number]
        if self._events is None:
            return _Opened(span, new_table(Event, 0), np.zeros(0, np.int64))
        rows = self._events.read(span.tables.get(TableId.EVENTS, b""))
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        wire, events = new_table(WireEvent, len(rows)), new_table(Event, len(rows))
        words_of(wire)[:] = rows[:, 1:]
        restore(wire, events)
        # `ShotEffects` checks the rest, as it does a server's.
        nowhere = (events["kind"] == EventKind.CAPTURE) & ~np.isin(events["target"], np.arange(len(self._planet.zones)))
        sound = np.flatnonzero((events["kind"] != 0) & ~nowhere)
        return _Opened(span, events[sound], start + rows[sound, 0])
