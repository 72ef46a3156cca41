"""Writes all of a tick's snapshots in one kernel: visibility, relevancy, delta compression, then events."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, inline, new_table, sparse_table, tick_kernel, words_of
from game.core.vec import store, vec
from game.planet.horizon import horizon_of
from game.protocol import events as wire
from game.protocol.pins import Pin
from game.protocol.snapshot import (
    SentMasks,
    Streams,
    age_sent_masks,
    new_snapshot_cache,
    new_streams,
    write_header,
    write_state,
)
from game.server.replication import relevancy
from game.server.replication.event_routing import EventBatch, choose_reliable, choose_unreliable, route_events
from game.server.replication.occlusion import follow_eyes
from game.server.replication.pickups import (
    PickupChanges,
    list_unsettled,
    new_pickup_changes,
    note_changes,
    review_pickups,
)
from game.server.replication.relevancy import FLOCKS_IN_SNAPSHOT, NEAREST, EntityLocation
from game.server.replication.viewer import Viewer, include_followable, open_eyes
from game.server.replication.visibility import Senses, load_footprints
from game.sim.birds.sample import FlockSample
from game.sim.boss.sample import BossSample
from game.sim.character.state import Character
from game.sim.combat.state import Shooter
from game.sim.command import Command
from game.sim.events import EventLog
from game.sim.expedition.pickups import MAX_PICKUPS, Pickup
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import MAX_CHARACTERS, MAX_EVENTS, MAX_SEATS, MAX_ZONES, NOBODY, SNAPSHOT_TICKS, TICK
from game.sim.net_state import NetState, root_of
from game.sim.world import World
from game.tuning.camera import CameraSettings
from game.tuning.tuning import Tuning, packed
from netcode.replication.baselines import MASK_BITS
from netcode.replication.command_buffer import Arrivals, report_arrivals
from netcode.replication.delta import write_chain, write_counted_chain
from netcode.replication.entities import RING
from netcode.replication.fields import Field
from netcode.replication.priority import rank
from netcode.replication.row_cache import RowCache
from netcode.transport.connection import MAX_PAYLOAD
from netcode.transport.reliable import MAX_BACKLOG

MAX_DUE = MAX_SEATS // SNAPSHOT_TICKS  # the most viewers of one group in one tick
_MAX_RELIABLE = wire.MAX_EVENT_BYTES * wire.MAX_PACKED  # bytes of one tick's events
_MAX_DELAY = 1.0  # seconds. A client predicts no further than this, so one that claims more gains nothing
_CONGESTED = MAX_BACKLOG // 8  # bytes; more than the messages of joining


class _Outgoing:
    """Room for all that one viewer can be sent in a tick."""

    data: Annotated[Array, ArrayLayout("u1", (MAX_PAYLOAD + SNAPSHOT_TICKS * _MAX_RELIABLE,))]


class SendBudget(NamedTuple):
    """How much a kind of client is sent."""

    event_reach: float  # for cosmetic events
    event_bytes: int  # reserved in a full snapshot for unreliable events
    flock_reach: float  # where it is more than the tuning's


class ViewerGroup(NamedTuple):
    """The players or the spectators. Each table has a row for each viewer."""

    viewers: Table[Viewer]
    sent: SentMasks
    budget: SendBudget
    pickups: Table[Pickup]  # [viewer, row] -> what its client has been told


class SnapshotJob:
    """What is asked of the kernel for one viewer, and then what it answers."""

    viewer: int
    acked: int  # bit n: the client has the nth snapshot before its last
    backlog: int  # bytes of reliable messages that the client has yet to acknowledge
    changed_pickups: int
    snapshot_end: int  # in the outbox. Its reliable events follow, a tick's at a time and the earliest first
    event_ends: Annotated[Array, ArrayLayout("i8", (SNAPSHOT_TICKS,))]


class Outbox(NamedTuple):
    """What the kernel has written for the viewers of one group in one tick."""

    jobs: Table[SnapshotJob]
    data: Array  # bytes, end to end
    changed_pickups: Array  # [job] -> rows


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


class TickFacts(NamedTuple):
    """What the snapshots of one tick need to know, beside the world's tables."""

    round: int
    tick: int
    ticks_left: float  # until nothing is withheld, because the planet bursts and every camera goes into orbit
    marked_from: float  # the cargo that puts a player on every map
    crowned: int  # the crown's carrier and the leader are there too; each may be NOBODY
    wanted: int
    pickups: int  # how many of their rows are to be reviewed
    opened: int  # how many plates the horizon has given up


class WorldTables(NamedTuple):
    """The world, as snapshots are made from it."""

    streams: Streams
    row_cache: RowCache
    characters: Table[Character]
    character_words: Array
    commands: Table[Command]
    shooters: Table[Shooter]
    zones: Array  # as words
    net_states: Table[NetState]
    flocks: Table[FlockSample]
    boss: Table[BossSample]
    pins: Table[Pin]
    pickups: Table[Pickup]
    pickup_changes: PickupChanges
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
        streams, new_snapshot_cache(), world.characters, words_of(world.characters), world.commands,
        world.combat.shooters, words_of(world.zones), world.combat.history.net_states, world.combat.flocks,
        world.combat.boss, pins, pickups, new_pickup_changes(len(pickups)),
        new_table(EntityLocation, MAX_CHARACTERS), senses, arrivals, wire.FIELDS, wire.BLANK,
    )  # fmt: skip


def new_viewer_group(
    flock_sent_masks: Array, boss_sent_masks: Array, sent_masks: Array, budget: SendBudget
) -> ViewerGroup:
    """The caller owns the masks of what each snapshot held, because lag compensation reads the players'."""
    size = len(sent_masks)
    owners, zones, pins = (np.zeros((size, slots), np.int64) for slots in (MAX_SEATS, MAX_ZONES, MAX_SEATS))
    sent = SentMasks(owners, zones, flock_sent_masks, boss_sent_masks, pins, sent_masks)
    return ViewerGroup(sparse_table(Viewer, size), sent, budget, sparse_table(Pickup, size, MAX_PICKUPS))


def new_outbox() -> Outbox:
    data = sparse_table(_Outgoing, MAX_DUE).view(np.uint8)
    return Outbox(new_table(SnapshotJob, MAX_DUE), data, np.zeros((MAX_DUE, MAX_PICKUPS), np.int64))


@tick_kernel
def prepare_tick(tables: WorldTables, batch: EventBatch, log: EventLog, facts: TickFacts, tuning: Tuning) -> None:
    """Do the work that all of a tick's snapshots share."""
    tick, footprints = facts.tick, tables.senses.footprints
    route_events(batch, log, tick, footprints, tuning)
    relevancy.locate_characters(tables.locations, tables.net_states, tick, footprints, tuning)
    relevancy.place_pins(tables.pins[tick % RING, :], tables.characters, facts.marked_from, facts.crowned, facts.wanted)
    note_changes(tables.pickup_changes, tables.pickups[: facts.pickups], tick)
    for zone in range(len(tables.zones)):
        _copy(tables.streams.zones.states[tick % RING, zone], tables.zones[zone])


@tick_kernel
def write_snapshots(
    outbox: Outbox,
    jobs: int,
    viewers: ViewerGroup,
    tables: WorldTables,
    batch: EventBatch,
    scratch: Scratch,
    facts: TickFacts,
    tuning: Tuning,
) -> tuple[int, int, int]:
    """Do the first `jobs` of the outbox. Returns the bytes used, and the unreliable and reliable events left out."""
    tick, senses, changes = facts.tick, tables.senses, tables.pickup_changes
    budget, chosen, fields, blank = viewers.budget, scratch.events[:], tables.event_fields, tables.no_event
    end = unreliable_dropped = reliable_dropped = 0
    for number, job in enumerate(outbox.jobs[:jobs]):
        viewer, sent = viewers.viewers[job.viewer], _sent_to(viewers.sent, job.viewer)
        # A bit of a mask is a snapshot, and also two ticks. If those fall out of step, the masks start again.
        age_sent_masks(sent, 1 if tick == viewer.last_sent + SNAPSHOT_TICKS else MASK_BITS)
        viewer.last_sent, arrivals, payload = tick, scratch.no_commands, outbox.data[end : end + MAX_PAYLOAD]
        if viewer.slot != NOBODY:
            tables.shooters[viewer.slot].newest_sent, arrivals = tick, tables.arrivals[viewer.slot]
        newest, tardiest, slack = report_arrivals(arrivals)
        write_header(payload, facts.round, tick, newest, tardiest, slack)
        _look_around(viewer, tables, facts, tuning)

        bits = _write_entities(payload, viewer, sent, job.acked << 1, budget, tables, scratch, tick, tuning)
        count = choose_unreliable(chosen, batch, tick, viewer, budget.event_reach, senses, tuning)
        bits, fitted = write_counted_chain(payload, bits, fields, batch.words, chosen[:count], blank)
        unreliable_dropped += count - fitted
        job.snapshot_end = end = end + (bits + 7) // 8

        room = 0 if job.backlog > _CONGESTED else wire.MAX_EXPENDABLE
        for index, earlier in enumerate(range(tick - SNAPSHOT_TICKS + 1, tick + 1)):
            count, dropped = choose_reliable(chosen, batch, earlier, viewer, room, senses, tuning)
            reliable_dropped += dropped
            if count:
                bits = write_chain(
                    outbox.data[end : end + _MAX_RELIABLE], 0, fields, batch.words, chosen[:count], blank
                )
                end += (bits + 7) // 8
            job.event_ends[index] = end

        rows, known = outbox.changed_pickups[number], viewers.pickups[job.viewer, : facts.pickups]
        count = list_unsettled(rows, known, changes, viewer.occlusion, senses, tick)
        job.changed_pickups = review_pickups(rows[:count], known, tables.pickups, viewer.eyes, senses)
    return end, unreliable_dropped, reliable_dropped


@inline
def _look_around(viewer: Viewer, tables: WorldTables, facts: TickFacts, tuning: Tuning) -> None:
    """Bring the viewer's viewpoint and eyes up to date."""
    if viewer.subject != NOBODY:
        store(viewer.viewpoint, root_of(tables.net_states[facts.tick % RING, viewer.subject]))
    elif not viewer.detached:
        store(viewer.viewpoint, vec(tables.characters[viewer.slot].position))
    view_age = 0 if viewer.slot == NOBODY else tables.commands[viewer.slot].view_age
    delay = min(max(view_age / SUBTICKS * TICK, viewer.round_trip), _MAX_DELAY) + viewer.loss_margin
    open_eyes(viewer, tables.characters, delay, tables.senses, tuning)
    viewer.eyes.see_all |= facts.ticks_left * TICK <= delay
    follow_eyes(viewer.occlusion, viewer.eyes, facts.opened, facts.tick)


@inline
def _write_entities(
    buffer: Array,
    viewer: Viewer,
    sent: SentMasks,
    acked: int,
    budget: SendBudget,
    tables: WorldTables,
    scratch: Scratch,
    tick: int,
    tuning: Tuning,
) -> int:
    """Choose what each stream of a snapshot holds, and write it. Returns the cursor."""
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
    flocks = relevancy.choose_flocks(scratch.flocks[:], tables.flocks, tick, vec(viewer.viewpoint), reach, samples)
    gains, team = scratch.gains[:], tables.characters[viewer.slot].team
    relevancy.measure_distances(gains, tables.locations, viewer, tables.senses.horizon, tick)
    include_followable(gains, viewer, tables.characters)
    pins = relevancy.choose_pins(scratch.pins[:], tables.pins[tick % RING, :], gains, viewer.slot, team, tick)
    relevancy.prioritise_characters(gains, scratch.nearest[:], tables.locations, sent.net_states, acked, tick)
    due = scratch.net_states[: rank(viewer.priorities[:], gains, scratch.net_states[:])]

    boss = scratch.boss[: min(tables.boss[tick % RING, 0].stance, 1)]  # it is on every map
    chosen = scratch.owners[:owners], zones, scratch.flocks[:flocks], boss, scratch.pins[:pins], due
    limit = 8 * (len(buffer) - budget.event_bytes)
    cursor = write_state(buffer, limit, tables.streams, sent, acked, chosen, tick, tables.row_cache)
    for slot in due:
        if sent.net_states[slot] & 1:
            viewer.priorities[slot] = 0.0
    return cursor


@inline
def _sent_to(sent: SentMasks, row: int) -> SentMasks:
    owners, zones, flocks, boss, pins, net_states = sent
    return SentMasks(owners[row], zones[row], flocks[row], boss[row], pins[row], net_states[row])


@inline
def _copy(row: Array, words: Array) -> None:
    for index in range(len(row)):
        row[index] = words[index]
