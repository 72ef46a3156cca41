"""Writes all of a tick's snapshots in one kernel: acks, visibility, relevancy, delta compression, then events."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, kernel, new_table, sparse_table, words_of
from game.core.vec import store, vec
from game.planet.horizon import horizon_of
from game.protocol import events as wire
from game.protocol import snapshot
from game.protocol.pins import Pin
from game.protocol.snapshot import ClientBaselines, Streams, new_streams, write_header, write_state
from game.server.replication import relevancy
from game.server.replication.event_routing import EventBatch, choose_reliable, choose_unreliable, route_events
from game.server.replication.pickups import review_pickups
from game.server.replication.relevancy import FLOCKS_IN_SNAPSHOT, NEAREST, EntityLocation
from game.server.replication.viewer import Viewer, include_followable, open_eyes
from game.server.replication.visibility import Senses, load_footprints
from game.sim.birds.sample import FlockSample
from game.sim.boss.sample import BossSample
from game.sim.character.state import Character
from game.sim.command import Command
from game.sim.events import EventLog
from game.sim.expedition.pickups import MAX_PICKUPS, Pickup
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import MAX_CHARACTERS, MAX_EVENTS, MAX_SEATS, MAX_ZONES, NOBODY, SNAPSHOT_TICKS, TICK
from game.sim.net_state import NetState
from game.sim.world import World
from game.tuning.camera import CameraSettings
from game.tuning.tuning import Tuning, packed
from netcode.replication.baselines import AckState
from netcode.replication.command_buffer import Arrivals, report_arrivals
from netcode.replication.delta import write_chain, write_counted_chain
from netcode.replication.entities import NEVER, RING
from netcode.replication.fields import Field
from netcode.replication.priority import rank
from netcode.transport.connection import MAX_PAYLOAD
from netcode.transport.reliable import MAX_BACKLOG

MAX_DUE = MAX_SEATS // SNAPSHOT_TICKS  # the most viewers of one group in one tick
_MAX_DELAY = 1.0  # seconds. A client predicts no further than this, so one that claims more gains nothing
_CONGESTED = MAX_BACKLOG // 8  # bytes; more than the messages of joining


class _PackedEvents:
    data: Annotated[Array, ArrayLayout("u1", (wire.MAX_EVENT_BYTES * wire.MAX_PACKED,))]


class SendBudget(NamedTuple):
    """How much a kind of client is sent."""

    event_reach: float  # for cosmetic events
    event_bytes: int  # reserved in a full snapshot for unreliable events
    flock_reach: float  # where it is more than the tuning's


class ViewerGroup(NamedTuple):
    """The players or the spectators. Everything but the last two has a row for each viewer."""

    viewers: Table[Viewer]
    baselines: ClientBaselines
    budget: SendBudget
    pickups: Table[Pickup]  # [viewer, row] -> what its client has been told
    payloads: Array
    reliable: Array  # [job, tick] -> bytes; the earliest tick first
    changed_pickups: Array  # [job] -> rows


class SnapshotJob:
    """What is asked of the kernel for one viewer, and what it answers."""

    viewer: int
    arrived: int  # bit n: the nth snapshot before the last is newly acknowledged
    backlog: int  # bytes of reliable messages that the client has yet to acknowledge
    size: int  # of the snapshot
    changed_pickups: int
    unreliable_dropped: int  # events
    reliable_dropped: int
    reliable_sizes: Annotated[Array, ArrayLayout("i8", (SNAPSHOT_TICKS,))]  # the earliest tick first; 0 for none


class Scratch:
    gains: Annotated[Array, ArrayLayout("f8", (MAX_CHARACTERS,))]
    nearest: Annotated[Array, ArrayLayout("f8", (NEAREST,))]
    owners: Annotated[Array, ArrayLayout("i8", (2,))]
    zones: Annotated[Array, ArrayLayout("i8", (MAX_ZONES,))]
    flocks: Annotated[Array, ArrayLayout("i8", (FLOCKS_IN_SNAPSHOT,))]
    boss: Annotated[Array, ArrayLayout("i8", (1,))]
    pins: Annotated[Array, ArrayLayout("i8", (MAX_SEATS,))]
    net_states: Annotated[Array, ArrayLayout("i8", (MAX_CHARACTERS,))]
    events: Annotated[Array, ArrayLayout("i8", (SNAPSHOT_TICKS * MAX_EVENTS,))]
    no_commands: Arrivals  # a spectator's


class TickFacts:
    """What the snapshots of one tick need to know, beside the world's tables."""

    round: int
    tick: int
    ticks_left: float  # until nothing is withheld, because the planet bursts and every camera goes into orbit
    marked_from: float  # the cargo that puts a player on every map
    crowned: int  # the crown's carrier and the leader are there too; each may be NOBODY
    wanted: int
    pickups: int  # how many of their rows are to be reviewed


class WorldTables(NamedTuple):
    """The world, as snapshots are made from it."""

    streams: Streams
    characters: Table[Character]
    character_words: Array
    commands: Table[Command]
    zones: Array  # as words
    net_states: Table[NetState]
    flocks: Table[FlockSample]
    boss: Table[BossSample]
    pins: Table[Pin]
    pickups: Table[Pickup]
    locations: Table[EntityLocation]
    senses: Senses
    arrivals: Table[Arrivals]
    event_fields: Table[Field]
    no_event: Array


def new_world_tables(world: World, arrivals: Table[Arrivals], camera: CameraSettings) -> WorldTables:
    streams, _, _, pins = new_streams(world.net_state_stream, world.combat)
    pickups = world.expedition.pickups if world.expedition else new_table(Pickup, 0)
    senses = Senses(horizon_of(world.planet), load_footprints(), packed(camera), world.planet.collision)
    return WorldTables(
        streams, world.characters, words_of(world.characters), world.commands, words_of(world.zones),
        world.combat.history.net_states, world.combat.flocks, world.combat.boss, pins, pickups,
        new_table(EntityLocation, MAX_CHARACTERS), senses, arrivals, wire.FIELDS, wire.BLANK,
    )  # fmt: skip


def new_viewer_group(
    flock_sent_masks: Array, boss_sent_masks: Array, sent_masks: Array, budget: SendBudget
) -> ViewerGroup:
    """The caller owns the masks of what each snapshot held, because lag compensation reads the players'."""
    size = len(sent_masks)
    owners, zones, pins = (np.zeros((size, slots), np.int64) for slots in (MAX_SEATS, MAX_ZONES, MAX_SEATS))
    sent = owners, zones, flock_sent_masks, boss_sent_masks, pins, sent_masks
    baselines = ClientBaselines(*(AckState(masks, np.full(masks.shape, NEVER, np.int64)) for masks in sent))
    pickups, payloads = sparse_table(Pickup, size, MAX_PICKUPS), np.zeros((size, MAX_PAYLOAD), np.uint8)
    reliable = sparse_table(_PackedEvents, MAX_DUE, SNAPSHOT_TICKS)["data"]
    changed = np.zeros((MAX_DUE, MAX_PICKUPS), np.int64)
    return ViewerGroup(new_table(Viewer, size), baselines, budget, pickups, payloads, reliable, changed)


@kernel
def prepare_tick(tables: WorldTables, batch: EventBatch, log: EventLog, facts: TickFacts, tuning: Tuning) -> None:
    """Do the work that all of a tick's snapshots share."""
    tick = facts.tick
    route_events(batch, log, tick, tuning)
    relevancy.locate_characters(tables.locations, tables.net_states, tick, tables.senses.footprints, tuning)
    relevancy.place_pins(tables.pins[tick % RING, :], tables.characters, facts.marked_from, facts.crowned, facts.wanted)
    for zone in range(len(tables.zones)):
        _copy(tables.streams.zones.states[tick % RING, zone], tables.zones[zone])


@kernel
def write_snapshots(
    jobs: Table[SnapshotJob],
    viewers: ViewerGroup,
    tables: WorldTables,
    batch: EventBatch,
    scratch: Scratch,
    facts: TickFacts,
    tuning: Tuning,
) -> None:
    tick, senses, pickups = facts.tick, tables.senses, tables.pickups[: facts.pickups]
    for number, job in enumerate(jobs):
        row = job.viewer
        viewer, payload, baselines = viewers.viewers[row], viewers.payloads[row], _baselines_of(viewers.baselines, row)
        snapshot.acknowledge_snapshots(baselines, job.arrived, tick - SNAPSHOT_TICKS)
        snapshot.age_baselines(baselines, 1)
        arrivals = scratch.no_commands if viewer.slot == NOBODY else tables.arrivals[viewer.slot]
        newest, tardiest, slack = report_arrivals(arrivals)
        write_header(payload, facts.round, tick, newest, tardiest, slack)
        _look_around(viewer, tables, facts, tuning)
        bits, job.unreliable_dropped = _write_snapshot(viewers, row, tables, batch, scratch, tick, tuning)
        job.size, job.reliable_dropped = (bits + 7) // 8, 0
        room = 0 if job.backlog > _CONGESTED else wire.MAX_EXPENDABLE
        for index in range(SNAPSHOT_TICKS):
            chosen, buffer, earlier = scratch.events[:], viewers.reliable[number, index], SNAPSHOT_TICKS - 1 - index
            count, dropped = choose_reliable(chosen, batch, tick - earlier, viewer, room, senses, tuning)
            job.reliable_dropped += dropped
            bits = write_chain(buffer, 0, tables.event_fields, batch.words, chosen[:count], tables.no_event)
            job.reliable_sizes[index] = (bits + 7) // 8 if count else 0
        known = viewers.pickups[row, :]
        job.changed_pickups = review_pickups(viewers.changed_pickups[number], known, pickups, viewer.eyes, senses)


@kernel
def _look_around(viewer: Viewer, tables: WorldTables, facts: TickFacts, tuning: Tuning) -> None:
    """Bring the viewer's viewpoint and eyes up to date."""
    if viewer.subject != NOBODY:
        store(viewer.viewpoint, vec(tables.locations[viewer.subject].root))
    elif not viewer.detached:
        store(viewer.viewpoint, vec(tables.characters[viewer.slot].position))
    view_age = 0 if viewer.slot == NOBODY else tables.commands[viewer.slot].view_age
    delay = min(max(view_age / SUBTICKS * TICK, viewer.round_trip), _MAX_DELAY) + viewer.loss_margin
    open_eyes(viewer, tables.characters, delay, tables.senses, tuning)
    viewer.eyes.see_all |= facts.ticks_left * TICK <= delay


@kernel
def _write_snapshot(
    viewers: ViewerGroup, row: int, tables: WorldTables, batch: EventBatch, scratch: Scratch, tick: int, tuning: Tuning
) -> tuple[int, int]:
    """Returns the size in bits, and how many unreliable events did not fit."""
    viewer, buffer, budget = viewers.viewers[row], viewers.payloads[row], viewers.budget
    baselines, viewpoint, senses = _baselines_of(viewers.baselines, row), vec(viewer.viewpoint), tables.senses
    owners = 0
    for slot in (viewer.slot, viewer.subject):
        if 0 <= slot < MAX_SEATS:
            _copy(tables.streams.owners.states[tick % RING, slot], tables.character_words[slot])
            scratch.owners[owners] = slot
            owners += 1
    zones = scratch.zones[: len(tables.zones)]
    for zone in range(len(zones)):
        zones[zone] = zone
    samples, reach = tuning.birds.samples, max(tuning.birds.samples.reach, budget.flock_reach)
    flocks = relevancy.choose_flocks(scratch.flocks[:], tables.flocks, tick, viewpoint, reach, samples)
    gains, sent, team = scratch.gains[:], baselines.net_states, tables.characters[viewer.slot].team
    relevancy.measure_distances(gains, tables.locations, viewer.eyes, viewpoint, viewer.slot, senses.horizon)
    include_followable(gains, viewer, tables.characters)
    pins = relevancy.choose_pins(scratch.pins[:], tables.pins[tick % RING, :], gains, viewer.slot, team, tick)
    relevancy.prioritise_characters(gains, scratch.nearest[:], tables.locations, sent, tick)
    due = scratch.net_states[: rank(viewer.priorities[:], gains, scratch.net_states[:])]

    boss = scratch.boss[: min(tables.boss[tick % RING, 0].stance, 1)]  # it is on every map
    chosen = scratch.owners[:owners], zones, scratch.flocks[:flocks], boss, scratch.pins[:pins], due
    cursor = write_state(buffer, 8 * (len(buffer) - budget.event_bytes), tables.streams, baselines, chosen, tick)
    for slot in due:
        if sent.sent_mask[slot] & 1:
            viewer.priorities[slot] = 0.0
    count = choose_unreliable(scratch.events[:], batch, tick, viewer, budget.event_reach, senses, tuning)
    events = scratch.events[:count]
    cursor, fitted = write_counted_chain(buffer, cursor, tables.event_fields, batch.words, events, tables.no_event)
    return cursor, count - fitted


@kernel
def _baselines_of(baselines: ClientBaselines, row: int) -> ClientBaselines:
    owners, zones, flocks, boss, pins, net_states = baselines
    return ClientBaselines(
        AckState(owners.sent_mask[row], owners.acknowledged[row]),
        AckState(zones.sent_mask[row], zones.acknowledged[row]),
        AckState(flocks.sent_mask[row], flocks.acknowledged[row]),
        AckState(boss.sent_mask[row], boss.acknowledged[row]),
        AckState(pins.sent_mask[row], pins.acknowledged[row]),
        AckState(net_states.sent_mask[row], net_states.acknowledged[row]),
    )


@kernel
def _copy(row: Array, words: Array) -> None:
    for index in range(len(row)):
        row[index] = words[index]
