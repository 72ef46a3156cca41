"""Encodes one round for a replay: each tick as it passes, handed to the writer a segment at a time."""

import math
from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np
from msgspec.structs import asdict

from game.core.kernels import Table, dtype_of, kernel, new_table, words_of
from game.planet.bvh import FOREVER
from game.protocol.breaks import breaks_of
from game.protocol.events import WireEvent, quantise
from game.protocol.expedition import Ending, Fuel
from game.protocol.messages import Breaks, DeathCause, KillAudit, Leavers
from game.protocol.prizes import Prizes
from game.replay import contents, schemas
from game.replay.container import ChunkKind
from game.replay.contents import (
    MAX_KILLS,
    BreakNotice,
    BreakNotices,
    Content,
    Kill,
    RosterDelta,
    Segment,
    Standing,
    TimelineMark,
    TimelineMarks,
)
from game.replay.kills import kill_of
from game.replay.prizes import stored_prizes
from game.replay.schemas import SCHEMAS, SEGMENT_TICKS, PickupSample, SeatSample, TableId
from game.replay.tables import TableWriter, pack_list
from game.server.expedition.service import fuel_of
from game.server.players.seats import Seat, Seats
from game.server.recording.file import Work
from game.server.reports.kill_report import creature_name
from game.sim.boss.sample import EIGHT
from game.sim.boss.seen import NAME
from game.sim.character.state import Character
from game.sim.events import Event, EventKind, Route
from game.sim.expedition.pickups import MAX_PICKUPS, Pickup
from game.sim.limits import MAX_AMOUNT, MAX_EVENTS, MAX_SEATS, MAX_ZONES, TICK_RATE
from game.sim.prizes.state import PrizeNews
from game.sim.rules.zone_state import Zone
from game.sim.world import World
from netcode.replication.entities import RING

_ROSTER_TICKS = TICK_RATE // 2
_UNRECORDED = [kind for kind in EventKind if kind.route & Route.UNRECORDED]
_CROWN_MARKS = {PrizeNews.CROWN_TAKEN: "took the crown", PrizeNews.CROWN_WON: "carried the crown aboard"}
_HAZARD_NAMES = {
    DeathCause.PECK: "A bird",
    DeathCause.METEOR: "A meteor",
    DeathCause.COLLAPSE: "The core",
    DeathCause.CRUSH: NAME,
    DeathCause.BURN: "The heat",
    DeathCause.BLED: "A wound",
}


class SegmentEncoder:
    def __init__(self, world: World) -> None:
        """It starts with the tick that has just been stepped."""
        self.world, self.ticks = world, 0  # in the segment so far
        self._first_tick = world.tick
        self.ending: Ending | None = None
        self._writers = {key: TableWriter(SCHEMAS[key], SEGMENT_TICKS) for key in TableId if key != TableId.EVENTS}
        self._net_states, self._flocks = words_of(world.combat.history.net_states), words_of(world.combat.flocks)
        self._boss = words_of(world.combat.boss)
        self._zones, self._seats = new_table(Zone, MAX_ZONES), new_table(SeatSample, MAX_SEATS)
        self._pickups = new_table(PickupSample, MAX_PICKUPS)
        self._words = {
            TableId.ZONES: words_of(self._zones),
            TableId.SEATS: words_of(self._seats),
            TableId.PICKUPS: words_of(self._pickups),
        }
        self._live_zones, self._logged = words_of(world.zones), words_of(world.events.rows)
        self._present, self._revision = world.planet.collision.present, -1
        self._known_breaks = np.full(len(world.planet.pieces), FOREVER)
        self._begin()

    def has_room(self, audits: list[KillAudit]) -> bool:
        """For the tick that has just been stepped. A new segment always has."""
        events_fit = len(self._event_ticks) + self.world.events.count <= MAX_EVENTS
        return events_fit and len(self._kills) + len(audits) <= MAX_KILLS

    def add(self, seats: Seats, audits: list[KillAudit]) -> None:
        world, age = self.world, self.ticks
        for key, writer in self._writers.items():
            if age % writer.every == 0:
                writer.add(self._sample(key))
        if age % _ROSTER_TICKS == 0:
            self._record_roster(seats)
            self._record_fuel()
        self._record_prizes()
        if count := world.events.count:
            self._events.append(self._logged[:count].tobytes())
            self._event_ticks += [age] * count
        if (revision := self._present[0].revision) != self._revision:
            self._revision = revision
            self._record_breaks()
        self._kills += [kill_of(audit, age) for audit in audits]
        self.ticks += 1

    def take(self, moment: int) -> Work:
        """End the segment that began at `moment`. The slow encoding is left to the returned job."""
        tables: dict[str, bytes] = {key: writer.take() for key, writer in self._writers.items()}
        event_bytes, event_ticks, rosters, kills = self._events, self._event_ticks, self._rosters, self._kills
        names = {kill.victim: creature_name(self.world, kill.victim) for kill in kills}
        names |= {standing.slot: standing.name for delta in rosters for standing in delta.changed}
        breaks, departure = self._breaks, self.world.end_tick if self.world.expedition else None
        crew = list(self.world.expedition.crew) if self.world.expedition else []
        fuel, prizes, ending = self._fuel, self._prizes, self.ending
        stored = contents.StoredEnding(ending.fate.name.lower(), ending.winners, ending.story) if ending else None
        self._begin()

        def work() -> Iterator[tuple[ChunkKind, Content]]:
            if breaks:
                yield ChunkKind.BREAKS, BreakNotices([_notice(moment + age, new) for age, new in breaks])
            events = cast(Table[Event], np.frombuffer(bytearray().join(event_bytes), dtype_of(Event)))
            ticks = np.array(event_ticks, np.int64)
            rows = np.flatnonzero(~np.isin(events["kind"], _UNRECORDED))
            wire = new_table(WireEvent, len(rows))
            quantise(events[rows], wire)
            tables[TableId.EVENTS] = pack_list(SCHEMAS[TableId.EVENTS], np.column_stack([ticks[rows], words_of(wire)]))
            yield ChunkKind.SPAN, Segment(tables, rosters, kills, departure, crew, fuel, stored, prizes)
            taken = np.flatnonzero(events["kind"] == EventKind.CAPTURE)
            columns = ticks, events["actor"], events["target"]
            captures = zip(*(column[taken].tolist() for column in columns), strict=True)
            marks = [*_kill_marks(kills, names, moment), *_capture_marks(captures, names, moment)]
            for row in np.flatnonzero((events["kind"] == EventKind.BOSS_KILL) & (events["part"] == EIGHT)).tolist():
                text = f"{names.get(events[row].actor, 'Someone')} potted the Eight Ball"
                marks.append(TimelineMark(moment + int(ticks[row]), contents.POT, None, 0, text))
            for row in np.flatnonzero(events["kind"] == EventKind.PRIZE).tolist():
                if deed := _CROWN_MARKS.get(PrizeNews(events[row].part)):
                    actor = int(events[row].actor)
                    text = f"{names.get(actor, 'Someone')} {deed}"
                    marks.append(TimelineMark(moment + int(ticks[row]), contents.CROWN, actor, actor, text))
            if marks:
                yield ChunkKind.MARKS, TimelineMarks(marks)

        return work

    def _begin(self) -> None:
        self.ticks = 0
        self._events: list[bytes] = []  # of each tick that had any
        self._event_ticks: list[int] = []  # of each event
        self._standings: dict[int, Standing] = {}
        self._leavers = Leavers()
        self._rosters: list[RosterDelta] = []
        self._kills: list[Kill] = []
        self._fuel: list[contents.StoredFuel] = []
        self._last_fuel: Fuel | None = None
        self._prizes: list[contents.StoredPrizes] = []
        self._last_prizes = Prizes()  # what a segment without any means
        self._breaks: list[tuple[int, Breaks]] = []  # each after the segment's age when it was decided

    def _sample(self, key: TableId) -> np.ndarray:
        world = self.world
        match key:
            case TableId.CHARACTERS:
                return self._net_states[world.tick % RING]  # type: ignore[no-any-return]
            case TableId.FLOCKS:
                return self._flocks[world.tick % RING]  # type: ignore[no-any-return]
            case TableId.BOSS:
                return self._boss[world.tick % RING]  # type: ignore[no-any-return]
            case TableId.ZONES:
                self._words[key][: len(self._live_zones)] = self._live_zones
            case TableId.SEATS:
                sample_seats(self._seats, world.characters)
            case TableId.PICKUPS if world.expedition:
                sample_pickups(self._pickups, world.expedition.pickups, self._first_tick)
        return self._words[key]

    def _record_breaks(self) -> None:
        planet = self.world.planet
        if (breaks := breaks_of(planet, self._known_breaks)).pieces:
            self._breaks.append((self.ticks, breaks))
        self._known_breaks[:] = planet.collision.states["goes"]

    def _record_fuel(self) -> None:
        if self.world.expedition and (fuel := fuel_of(self.world.expedition)) and fuel != self._last_fuel:
            self._last_fuel = fuel
            self._fuel.append(contents.StoredFuel(self.ticks, fuel.banked, fuel.quota, fuel.barred))

    def _record_prizes(self) -> None:
        expedition, last = self.world.expedition, self._last_prizes
        if expedition and (expedition.crown != last.crown or expedition.wanted != last.wanted):
            self._last_prizes = Prizes(expedition.crown, expedition.wanted)
            self._prizes.append(stored_prizes(self._last_prizes, self.ticks))

    def _record_roster(self, seats: Seats) -> None:
        before, self._standings = self._standings, {seat.slot: self._standing(seat) for seat in seats}
        changed = [standing for slot, standing in self._standings.items() if standing != before.get(slot)]
        left = [slot for slot in before if slot not in self._standings]
        stored = None
        if (leavers := seats.leavers()) != self._leavers:
            self._leavers = leavers
            stored = contents.StoredLeavers(
                [contents.StoredLeaver(**asdict(row)) for row in leavers.best], leavers.teams
            )
        if changed or left or stored:
            self._rosters.append(RosterDelta(self.ticks, changed, left, stored))

    def _standing(self, seat: Seat) -> Standing:
        expedition, tally = self.world.expedition, seat.tally
        inventory = expedition.inventories.get(seat.slot) if expedition else None
        return Standing(
            seat.slot, seat.name, seat.team, seat.bot, tally.score, tally.kills, tally.deaths, tally.captures,
            seat.ping_ms, inventory.savings.crystals if inventory else 0, inventory.in_force() if inventory else {},
            seat.outfit.character, seat.outfit.hat,
        )  # fmt: skip


def _notice(moment: int, breaks: Breaks) -> BreakNotice:
    return BreakNotice(moment, list(zip(breaks.pieces, breaks.ticks, strict=True)))


def _kill_marks(kills: list[Kill], names: dict[int, str], moment: int) -> Iterator[TimelineMark]:
    for kill in kills:
        hazard = _HAZARD_NAMES.get(DeathCause[kill.cause.upper()])
        verb = "shoved" if hazard and kill.killer_name else "felled"
        text = f"{kill.killer_name or hazard} {verb} {names[kill.victim]}"
        minor = kill.victim >= MAX_SEATS
        yield TimelineMark(moment + kill.tick, contents.KILL, kill.killer, kill.victim, text, minor=minor)


def _capture_marks(taken: Iterable[tuple[int, int, int]], names: dict[int, str], moment: int) -> Iterator[TimelineMark]:
    """One for each capture, however many took part."""
    for (tick, zone), actor in {(tick, zone): actor for tick, actor, zone in taken}.items():
        text = f"{names.get(actor, 'Someone')} took zone {chr(ord('A') + zone)}"
        yield TimelineMark(moment + tick, contents.CAPTURE, actor, zone, text)


def warm_up_encoder(world: World, seats: Seats) -> None:
    """Run every kernel of recording once."""
    encoder = SegmentEncoder(world)
    encoder.add(seats, [])
    sample_pickups(new_table(PickupSample, 1), new_table(Pickup, 1), 0)  # the practice range has none
    list(encoder.take(0)())


@kernel
def sample_seats(samples: Table[SeatSample], characters: Table[Character]) -> None:
    for slot in range(len(samples)):
        sample, character = samples[slot], characters[slot]
        vitals = character.vitals
        sample.health, sample.shield = math.ceil(vitals.health), math.ceil(vitals.shield)
        sample.dead_ticks, sample.spent = vitals.dead_ticks, character.arms.spent[character.arms.weapon]
        sample.extraction = math.ceil(character.extraction * schemas.EXTRACTION_STEPS)
        sample.cargo = min(character.cargo, MAX_AMOUNT)
        sample.aboard = 1 if character.aboard else 0


@kernel
def sample_pickups(samples: Table[PickupSample], pickups: Table[Pickup], first_tick: int) -> None:
    for row in range(len(pickups)):
        sample, pickup = samples[row], pickups[row]
        steps = schemas.PICKUP_STEPS if pickup.value else 0  # a free row is all zeros, and costs a keyframe nothing
        x, y, z = pickup.position
        sample.value, sample.kind = min(pickup.value, MAX_AMOUNT), pickup.kind if pickup.value else 0
        sample.x, sample.y, sample.z = round(x * steps), round(y * steps), round(z * steps)
        sample.expires = max(pickup.expires - first_tick, 1) if pickup.value and pickup.expires else 0
