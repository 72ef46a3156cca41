"""The server's snapshot: a header, the owner's whole state, zones, flocks, boss, pins, net states, events."""

import struct
from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, checked_kernel, inline, kernel
from game.protocol.birds import flock_stream
from game.protocol.boss import boss_stream
from game.protocol.pins import Pin
from game.sim.character.state import Character
from game.sim.combat.state import Combat
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, MAX_ZONES, SNAPSHOT_TICKS
from game.sim.rules.zone_state import Zone
from netcode.replication.baselines import age_masks, read_entities, write_entities
from netcode.replication.bits import write_bits
from netcode.replication.entities import NEVER, Stream, new_stream
from netcode.replication.row_cache import RowCache, new_row_cache
from netcode.transport.sequence import unwrap

_HEADER = struct.Struct("<BIbbb")
_UNKNOWN = -128
HEADER_BYTES = _HEADER.size

_SlotLists = tuple[Array, Array, Array, Array, Array, Array]  # one for each stream


class SnapshotHeader(NamedTuple):
    round: int  # its low byte
    tick: int
    newest_command: int  # no command up to this tick need be sent again
    tardiest_command: int | None  # the one that came with the least time to spare since the last snapshot
    slack: int  # that time, in ticks


@inline
def _small(value: int) -> int:
    return min(max(value, -127), 127)


@kernel
def write_header(buffer: Array, round_number: int, tick: int, newest: int, tardiest: int, slack: int) -> None:
    """Write the fields of a `SnapshotHeader`, with NEVER for a `tardiest` of None."""
    cursor = write_bits(buffer, write_bits(buffer, 0, round_number, 8), tick, 32)
    for small in (_small(newest - tick), _UNKNOWN if tardiest == NEVER else _small(tardiest - tick), _small(slack)):
        cursor = write_bits(buffer, cursor, small, 8)


def pack_header(header: SnapshotHeader) -> bytes:
    buffer, tardiest = np.zeros(HEADER_BYTES, np.uint8), header.tardiest_command
    write_header(buffer, *header[:3], NEVER if tardiest is None else tardiest, header.slack)
    return buffer.tobytes()


def unpack_header(payload: bytes, near_tick: int) -> SnapshotHeader | None:
    if len(payload) <= HEADER_BYTES:
        return None
    round_number, low_tick, newest, tardiest, slack = _HEADER.unpack_from(payload)
    tick = unwrap(low_tick, 32, near_tick)
    return SnapshotHeader(round_number, tick, tick + newest, None if tardiest == _UNKNOWN else tick + tardiest, slack)


class Streams(NamedTuple):
    owners: Stream
    zones: Stream
    flocks: Stream
    boss: Stream
    pins: Stream
    net_states: Stream


class SentMasks(NamedTuple):
    """One client's, for each stream and by slot. Bit n: the entity was in the nth snapshot before the newest."""

    owners: Array
    zones: Array
    flocks: Array
    boss: Array
    pins: Array
    net_states: Array


def new_streams(net_states: Stream, combat: Combat) -> tuple[Streams, Table[Character], Table[Zone], Table[Pin]]:
    """Returns the streams, and the states of three of them as records, indexed by [tick % RING, slot]."""
    (owners, characters), (zones, zone_rows) = new_stream(Character, MAX_SEATS), new_stream(Zone, MAX_ZONES)
    pins, pin_rows = new_stream(Pin, MAX_SEATS)
    streams = Streams(owners, zones, flock_stream(combat.flocks), boss_stream(combat.boss), pins, net_states)
    return streams, characters, zone_rows, pin_rows


def new_sent_masks(combat: Combat, slot: int) -> SentMasks:
    """Those of flocks, the boss and characters live in `combat`, where lag compensation reads them."""
    owners, zones, pins = (np.zeros(slots, np.int64) for slots in (MAX_SEATS, MAX_ZONES, MAX_SEATS))
    flocks, boss, net_states = combat.flock_sent_masks[slot], combat.boss_sent_masks[slot], combat.sent_masks[slot]
    flocks[:] = boss[:] = net_states[:] = 0
    return SentMasks(owners, zones, flocks, boss, pins, net_states)


def new_snapshot_cache() -> RowCache:
    return new_row_cache(len(Streams._fields), MAX_CHARACTERS)


@kernel
def age_sent_masks(sent: SentMasks, snapshots: int) -> None:
    for masks in sent:
        age_masks(masks, snapshots)


@checked_kernel
def write_state(
    buffer: Array,
    limit: int,
    streams: Streams,
    sent: SentMasks,
    acked: int,
    chosen: _SlotLists,
    tick: int,
    cache: RowCache,
) -> int:
    """Write the `chosen` slots of each stream after the header, up to bit `limit`. Returns the cursor.

    Bit n of `acked` says that the client has the nth snapshot before this one.
    """
    cursor = 8 * HEADER_BYTES
    for index in range(len(streams)):
        stream, masks, slots = streams[index], sent[index], chosen[index]
        cursor = write_entities(buffer, cursor, limit, stream, masks, acked, slots, tick, SNAPSHOT_TICKS, cache, index)
    return cursor


@checked_kernel
def read_state(data: Array, streams: Streams, sent: SentMasks, tick: int, lateness: int) -> int:
    """Returns the cursor, or -1 if the snapshot is damaged."""
    cursor = 8 * HEADER_BYTES
    for index in range(len(streams)):
        if cursor >= 0:
            cursor = read_entities(data, cursor, streams[index], sent[index], tick, lateness, SNAPSHOT_TICKS)
    return cursor
