"""The client's input packet: its unacknowledged commands, oldest first, each delta-coded against the one before."""

import struct

import numpy as np

from game.core.kernels import Array, Table, checked_kernel, inline, words_of
from game.sim.command import Command
from netcode.replication.bits import overran, read_bits
from netcode.replication.delta import read_chain, write_chain
from netcode.replication.fields import Field, fields_of
from netcode.transport.connection import MAX_PAYLOAD
from netcode.transport.sequence import unwrap

MAX_COMMANDS = 24

_HEADER = struct.Struct("<BI")  # the round, and the tick of the first command; low bits of each
FIELDS = fields_of(Command)
BLANK = np.zeros(len(FIELDS), np.int64)

inline(unwrap)  # lets kernels call it. It is done here so that the transport need not import numba


def pack_commands(round_number: int, ring: Table[Command], first: int, last: int) -> bytes:
    """Pack the commands for ticks `first` to `last` from a ring indexed by tick; only the latest, if too many."""
    first = max(first, last - MAX_COMMANDS + 1)
    buffer = np.zeros(MAX_PAYLOAD - _HEADER.size, np.uint8)
    bits = write_chain(buffer, 0, FIELDS, words_of(ring), np.arange(first, last + 1) % len(ring), BLANK)
    return _HEADER.pack(round_number & 0xFF, first & 0xFFFF_FFFF) + buffer[: (bits + 7) // 8].tobytes()


@checked_kernel
def read_commands(
    rows: Array, payload: Array, round_number: int, tick: int, fields: Table[Field], blank: Array
) -> tuple[int, int]:
    """Fill `rows` with words. Returns the first command's tick, and how many there are: -1 if the packet is damaged."""
    sent_round, cursor = read_bits(payload, 0, 8)
    first, cursor = read_bits(payload, cursor, 32)
    count, cursor = read_chain(payload, cursor, fields, rows, blank)
    if count < 0 or overran(payload, cursor):
        return 0, -1
    return unwrap(first, 32, tick), count if sent_round == round_number & 0xFF else 0
