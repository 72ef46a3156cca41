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
from game.protocol.messages import NewRound, Welcome
from game.replay.container import Damaged
from game.replay.contents import Segment
from game.replay.recording import Recording, RoundIndex
from game.replay.schemas import SCHEMAS, PickupSample, SeatSample, TableId, schemas_for
from game.replay.tables import ListReader, TableReader
from game.sim.combat.state import new_combat
from game.sim.events import Event, EventKind
from game.sim.expedition.pickups import MAX_PICKUPS
from game.sim.lag_compensation.client_view import ALL_SAMPLES, VIEW_SAMPLES
from game.sim.lag_compensation.history import new_history, record_snapshot
from game.sim.limits import MAX_SEATS, MAX_ZONES
from game.sim.rules.zone_state import FULL_PROGRESS, Zone
from game.tuning.tuning import packed
from netcode.replication.entities import NEVER, RING

_CACHED_SEGMENTS = 8


class _OpenSegment(NamedTuple):
    segment: Segment
    events: Table[Event]
    moments: np.ndarray  # of each event, rising


class RoundDecoder:
    def __init__(
        self, recording: Recording, index: RoundIndex, welcome: Welcome, round_: NewRound, planet: Planet
    ) -> None:
        self._recording, self._index, tuning = recording, index, welcome.tuning
        self._zone_count, self._packed_tuning = len(planet.zones), packed(tuning)
        self.shift = round_.tick - index.start  # from a moment (a tick of the recording) to the round's tick
        self.newest = index.start - 1  # the last moment that has been read
        history, self._stream = new_history()
        self.combat = new_combat(history, authority=False)
        self.zones, self.seats = new_table(Zone, MAX_ZONES), new_table(SeatSample, MAX_SEATS)
        self.pickups = new_table(PickupSample, MAX_PICKUPS)
        self.standings = ReplayStandings(welcome.rules.catalogue)

        stored = recording.header.tables
        if TableId.CHARACTERS not in stored:
            raise Damaged("it has no characters")
        highest = {
            TableId.CHARACTERS: {"weapon": len(tuning.weapons.weapons) - 1},
            TableId.ZONES: {"progress": FULL_PROGRESS},
        }
        self._readers = {
            table: TableReader(stored[table], wanted, highest.get(table, {}))
            for table, wanted in schemas_for(tuning.species).items()
            if table in stored and table != TableId.EVENTS
        }
        self._events = ListReader(stored[TableId.EVENTS], SCHEMAS[TableId.EVENTS]) if TableId.EVENTS in stored else None
        self._rings = {
            TableId.CHARACTERS: self._stream.states,
            TableId.FLOCKS: words_of(self.combat.flocks),
            TableId.BOSS: words_of(self.combat.boss),
        }
        self._latest = {
            TableId.ZONES: words_of(self.zones),
            TableId.SEATS: words_of(self.seats),
            TableId.PICKUPS: words_of(self.pickups),
        }
        self._sample_masks = dict.fromkeys(self._rings, 0)  # bit n: there is a sample n ticks before the newest
        self._open = lru_cache(_CACHED_SEGMENTS)(self._read_segment)
        self._number = -1  # of the segment that is being read

    def seek(self, moment: int) -> None:
        """Seek in either direction, decoding from the keyframe before the samples that a view of `moment` needs."""
        self._number = self._index.segment_at(moment - VIEW_SAMPLES) - 1
        self.newest, self._sample_masks = self._index.edges[self._number + 1] - 1, dict.fromkeys(self._rings, 0)
        self.combat.history.tracks["era"][:] = NEVER
        self.read_to(moment)

    def read_to(self, last: int) -> None:
        index, fresh = self._index, set()
        for moment in range(self.newest + 1, min(last, index.end - 1) + 1):
            if self._number + 1 < len(index.edges) and moment == index.edges[self._number + 1]:
                self._begin_segment(self._number + 1)
            self.newest, age = moment, moment - index.edges[self._number]
            self.standings.reach(age)
            for table, reader in self._readers.items():
                if is_sampled := age % reader.every == 0:
                    reader.advance()
                    fresh.add(table)
                if table in self._rings and last - moment < VIEW_SAMPLES:
                    self._sample_masks[table] = (self._sample_masks[table] << 1 | is_sampled) & ALL_SAMPLES
                    if is_sampled:
                        self._keep(table, reader, moment + self.shift)
        for table in fresh & self._latest.keys():
            self._readers[table].copy_to(self._latest[table])
        self.combat.sent_masks[UNSEATED] = self._sample_masks[TableId.CHARACTERS]
        self.combat.flock_sent_masks[UNSEATED] = self._sample_masks[TableId.FLOCKS]
        self.combat.boss_sent_masks[UNSEATED] = self._sample_masks[TableId.BOSS]

    def events(self, first: int, last: int) -> Iterator[tuple[int, Table[Event]]]:
        """Each moment from `first` to `last` that has events, with them."""
        if first > last:
            return
        for number in range(self._index.segment_at(first), self._index.segment_at(last) + 1):
            _, events, moments = self._open(number)
            start, end = np.searchsorted(moments, (first, last + 1))
            while start < end:
                stop = np.searchsorted(moments, moments[start] + 1)
                yield int(moments[start]), events[start:stop]
                start = stop

    def segment_at(self, moment: int) -> tuple[int, Segment]:
        """The first moment of the segment that holds `moment`, and that segment."""
        number = self._index.segment_at(moment)
        return self._index.edges[number], self._open(number).segment

    def _begin_segment(self, number: int) -> None:
        self._number, segment = number, self._open(number).segment
        self.standings.begin(segment.rolls)
        for table, reader in self._readers.items():
            reader.begin(segment.tables.get(table, b""))

    def _keep(self, table: TableId, reader: TableReader, tick: int) -> None:
        reader.copy_to(self._rings[table][tick % RING])
        if table == TableId.CHARACTERS:
            self._stream.ticks[tick % RING] = tick
            record_snapshot(self.combat.history, tick, self._stream.ticks, self._packed_tuning)

    def _read_segment(self, number: int) -> _OpenSegment:
        segment, start = self._recording.segment(self._index, number), self._index.edges[number]
        if self._events is None:
            return _OpenSegment(segment, new_table(Event, 0), np.zeros(0, np.int64))
        rows = self._events.read(segment.tables.get(TableId.EVENTS, b""))
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        wire, events = new_table(WireEvent, len(rows)), new_table(Event, len(rows))
        words_of(wire)[:] = rows[:, 1:]
        restore(wire, events)
        # `ShotPrediction` checks the rest, as it does a server's.
        bad_zone = (events["kind"] == EventKind.CAPTURE) & ~np.isin(events["target"], np.arange(self._zone_count))
        valid = np.flatnonzero((events["kind"] != 0) & ~bad_zone)
        return _OpenSegment(segment, events[valid], start + rows[valid, 0])


def warm_up_playback() -> None:
    """Run the kernels that only a replay needs."""
    schema = SCHEMAS[TableId.ZONES]
    reader = TableReader(schema, schema)
    reader.begin(bytes(1))  # an empty sample
    reader.advance()
    reader.copy_to(np.zeros((schema.rows, len(schema.columns)), np.int64))
