"""The client's packet: its unacknowledged commands, oldest first, each coded against the one before."""

import struct

import numpy as np

from game.core.kernels import Array, Table, words_of
from game.sim.command import Command
from netcode.connection import MAX_PAYLOAD
from netcode.delta import fields_of, read_chain, write_chain
from netcode.sequence import unwrap

MAX_COMMANDS = 24

_HEADER = struct.Struct("<BI")  # the round, and the tick of the first command; low bits of each
_FIELDS = fields_of(Command)
_BLANK = np.zeros(len(_FIELDS), np.int64)


def pack_commands(round_number: int, ring: Table[Command], first: int, last: int) -> bytes:
    """The commands for ticks `first` to `last`, from a ring indexed by tick; the latest of them, if they are many."""
    first = max(first, last - MAX_COMMANDS + 1)
    buffer = np.zeros(MAX_PAYLOAD - _HEADER.size, np.uint8)
    bits = write_chain(buffer, 0, _FIELDS, words_of(ring), np.arange(first, last + 1) % len(ring), _BLANK)
    return _HEADER.pack(round_number & 0xFF, first & 0xFFFF_FFFF) + buffer[: (bits + 7) // 8].tobytes()


class CommandReader:
    def __init__(self) -> None:
        self._rows = np.zeros((MAX_COMMANDS, len(_FIELDS)), np.int64)

    def read(self, payload: bytes, round_number: int, tick: int) -> tuple[int, Array] | None:
        """The first tick and the commands as words, valid until the next call. None if the packet is damaged."""
        if len(payload) <= _HEADER.size:
            return None
        sent_round, first = _HEADER.unpack_from(payload)
        count, bits = read_chain(np.frombuffer(payload, np.uint8), 8 * _HEADER.size, _FIELDS, self._rows, _BLANK)
        if count < 0 or bits > 8 * len(payload):
            return None
        return unwrap(first, 32, tick), self._rows[: count if sent_round == round_number & 0xFF else 0]
