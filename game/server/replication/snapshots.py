"""Selecting and delta-coding all of a tick's snapshots, in one kernel."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, Vector, kernel, new_table, words_of
from game.core.vec import vec
from game.protocol import events as wire
from game.protocol.snapshot import (
    ClientBaselines,
    Streams,
    acknowledge_snapshots,
    age_baselines,
    new_streams,
    write_header,
    write_state,
)
from game.server.replication.event_routing import EventBatch, choose_reliable, choose_unreliable, route_events
from game.server.replication.relevancy import (
    FLOCKS_IN_SNAPSHOT,
    NEAREST,
    EntityLocation,
    choose_flocks,
    locate_characters,
    prioritise_characters,
)
from game.sim.birds.sample import FlockSample
from game.sim.events import EventLog
from game.sim.limits import MAX_CHARACTERS, MAX_EVENTS, MAX_SEATS, MAX_ZONES, NOBODY, SNAPSHOT_TICKS
from game.sim.net_state import NetState
from game.sim.world import World
from game.tuning.tuning import Tuning
from netcode.replication.command_buffer import Arrivals, report_arrivals
from netcode.replication.delta import Field, write_chain
from netcode.replication.entities import NEVER, RING, AckState
from netcode.replication.priority import rank
from netcode.transport.connection import MAX_PAYLOAD

MAX_DUE = MAX_SEATS // SNAPSHOT_TICKS  # viewers of one gallery in one tick
_NEWS_BYTES = wire.MAX_EVENT_BYTES * MAX_EVENTS


class SendBudget(NamedTuple):
    """How much a kind of client is sent."""

    least_gain: float  # of a far character: with 0.125 none waits for more than eight snapshots, while there is room
    earshot: float
    event_bytes: int  # of a full snapshot are kept for sights


class Viewer:
    """One client that is being sent snapshots."""

    slot: int  # its own, or NOBODY
    subject: int  # whom it watches, or NOBODY
    detached: bool  # with no subject, it looks from `eye` and not from its own character
    eye: Vector
    priorities: Annotated[Array, ArrayLayout("f8", (MAX_CHARACTERS,))]


class ViewerGroup(NamedTuple):
    """The players or the spectators. Everything but the news has a row for each viewer."""

    viewers: Table[Viewer]
    baselines: ClientBaselines
    budget: SendBudget
    payloads: Array
    news: Array  # [parcel, tick] -> bytes; the earliest tick first


class SnapshotJob:
    """What is asked of the kernel for one viewer, and what it answers."""

    viewer: int
    arrived: int  # bit n: the nth snapshot before the last is newly acknowledged
    size: int  # of the snapshot
    news_sizes: Annotated[Array, ArrayLayout("i8", (SNAPSHOT_TICKS,))]  # the earliest tick first; 0 for none


class Scratch:
    gains: Annotated[Array, ArrayLayout("f8", (MAX_CHARACTERS,))]
    nearest: Annotated[Array, ArrayLayout("f8", (NEAREST,))]
    owners: Annotated[Array, ArrayLayout("i8", (2,))]
    zones: Annotated[Array, ArrayLayout("i8", (MAX_ZONES,))]
    flocks: Annotated[Array, ArrayLayout("i8", (FLOCKS_IN_SNAPSHOT,))]
    net_states: Annotated[Array, ArrayLayout("i8", (MAX_CHARACTERS,))]
    events: Annotated[Array, ArrayLayout("i8", (MAX_EVENTS,))]
    no_commands: Arrivals  # a spectator's


class WorldTables(NamedTuple):
    """The world, as snapshots are made from it."""

    streams: Streams
    characters: Array  # as words
    zones: Array  # likewise
    net_states: Table[NetState]
    flocks: Table[FlockSample]
    whereabouts: Table[EntityLocation]
    arrivals: Table[Arrivals]
    event_fields: Table[Field]
    no_event: Array


def new_world_tables(world: World, arrivals: Table[Arrivals]) -> WorldTables:
    streams, _, _ = new_streams(world.net_state_stream, world.combat)
    return WorldTables(
        streams, words_of(world.characters), words_of(world.zones), world.combat.history.net_states,
        world.combat.flocks, new_table(EntityLocation, MAX_CHARACTERS), arrivals, wire.FIELDS, wire.BLANK,
    )  # fmt: skip


def new_viewer_group(held_flocks: Array, held_net_states: Array, budget: SendBudget) -> ViewerGroup:
    """The masks of what each snapshot held are the caller's, since the rewind reads those of players."""
    size = len(held_net_states)
    held = np.zeros((size, MAX_SEATS), np.int64), np.zeros((size, MAX_ZONES), np.int64), held_flocks, held_net_states
    baselines = ClientBaselines(*(AckState(masks, np.full(masks.shape, NEVER, np.int64)) for masks in held))
    payloads, news = np.zeros((size, MAX_PAYLOAD), np.uint8), np.zeros((MAX_DUE, SNAPSHOT_TICKS, _NEWS_BYTES), np.uint8)
    return ViewerGroup(new_table(Viewer, size), baselines, budget, payloads, news)


@kernel
def prepare_tick(source: WorldTables, batch: EventBatch, log: EventLog, tick: int, tuning: Tuning) -> None:
    """What all of a tick's snapshots share."""
    route_events(batch, log, tick, tuning)
    locate_characters(source.whereabouts, source.net_states, tick)
    for zone in range(len(source.zones)):
        _copy(source.streams.zones.states[tick % RING, zone], source.zones[zone])


@kernel
def write_snapshots(
    jobs: Table[SnapshotJob],
    viewers: ViewerGroup,
    source: WorldTables,
    batch: EventBatch,
    scratch: Scratch,
    round_number: int,
    tick: int,
    tuning: Tuning,
) -> None:
    for number, job in enumerate(jobs):
        row = job.viewer
        viewer, payload, baselines = viewers.viewers[row], viewers.payloads[row], _baselines_of(viewers.baselines, row)
        acknowledge_snapshots(baselines, job.arrived, tick - SNAPSHOT_TICKS)
        age_baselines(baselines, 1)
        newest, tardiest, slack = report_arrivals(
            scratch.no_commands if viewer.slot == NOBODY else source.arrivals[viewer.slot]
        )
        write_header(payload, round_number, tick, newest, tardiest, slack)
        bits = _write_snapshot(payload, viewer, baselines, viewers.budget, source, batch, scratch, tick, tuning)
        job.size = (bits + 7) // 8
        for index in range(SNAPSHOT_TICKS):
            chosen = scratch.events[:]
            count = choose_reliable(chosen, batch, tick - SNAPSHOT_TICKS + 1 + index, viewer.slot)
            buffer = viewers.news[number, index]
            bits = write_chain(buffer, 0, source.event_fields, batch.words, chosen[:count], source.no_event)
            job.news_sizes[index] = (bits + 7) // 8 if count else 0


@kernel
def _write_snapshot(
    buffer: Array,
    viewer: Viewer,
    baselines: ClientBaselines,
    budget: SendBudget,
    source: WorldTables,
    batch: EventBatch,
    scratch: Scratch,
    tick: int,
    tuning: Tuning,
) -> int:
    """Returns the size in bits."""
    eye = vec(viewer.eye)
    if viewer.subject != NOBODY or not viewer.detached:
        eye = vec(source.whereabouts[viewer.slot if viewer.subject == NOBODY else viewer.subject].root)
    owners = 0
    for slot in (viewer.slot, viewer.subject):
        if 0 <= slot < MAX_SEATS:
            _copy(source.streams.owners.states[tick % RING, slot], source.characters[slot])
            scratch.owners[owners] = slot
            owners += 1
    for zone in range(len(source.zones)):
        scratch.zones[zone] = zone
    flocks = choose_flocks(scratch.flocks[:], source.flocks, tick, eye, tuning.birds.samples)
    prioritise_characters(scratch.gains[:], scratch.nearest[:], source.whereabouts, eye, viewer.slot, budget.least_gain)
    due = scratch.net_states[: rank(viewer.priorities[:], scratch.gains[:], scratch.net_states[:])]

    chosen = scratch.owners[:owners], scratch.zones[: len(source.zones)], scratch.flocks[:flocks], due
    cursor = write_state(buffer, 8 * (len(buffer) - budget.event_bytes), source.streams, baselines, chosen, tick)
    for slot in due:
        if baselines.net_states.held[slot] & 1:
            viewer.priorities[slot] = 0.0
    sights = scratch.events[: choose_unreliable(scratch.events[:], batch, tick, eye, budget.earshot, viewer.slot)]
    return write_chain(buffer, cursor, source.event_fields, batch.words, sights, source.no_event)


@kernel
def _baselines_of(baselines: ClientBaselines, row: int) -> ClientBaselines:
    owners, zones, flocks, net_states = baselines
    return ClientBaselines(
        AckState(owners.held[row], owners.acknowledged[row]),
        AckState(zones.held[row], zones.acknowledged[row]),
        AckState(flocks.held[row], flocks.acknowledged[row]),
        AckState(net_states.held[row], net_states.acknowledged[row]),
    )


@kernel
def _copy(row: Array, words: Array) -> None:
    for index in range(len(row)):
        row[index] = words[index]
