"""From packets to exactly one validated command, and one view, for each character in each tick."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, new_table, tick_kernel, words_of
from game.protocol.commands import BLANK, FIELDS, MAX_COMMANDS, read_commands
from game.server.replication.view_validation import ClampReason, ViewBounds, explicable_age, note_arrival, validate_view
from game.sim.combat.state import Shooter
from game.sim.command import Command
from game.sim.lag_compensation.client_view import SUBTICKS, copy_view, true_view
from game.sim.lag_compensation.starvation import repeat_command
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS
from game.sim.world import World
from game.tuning.rewind import Rewind
from netcode.replication import command_buffer
from netcode.replication.command_buffer import CommandBuffers, new_command_buffers, take
from netcode.replication.fields import Field
from netcode.transport.connection import Connection, ConnectionStats

_PACKETS_PER_TICK = 8  # each repeats the commands before it, so the newest few say all that still matters


class Inputs(NamedTuple):
    buffers: CommandBuffers
    words: Array  # of the world's commands
    remote: Array  # whether each slot's commands come from a client
    bounds: Table[ViewBounds]
    clamps: Array  # counts of commands, by ClampReason


class InputQueue:
    def __init__(self, world: World, round_number: int) -> None:
        self._world, self._round = world, round_number
        self._rows = np.zeros((MAX_COMMANDS, len(FIELDS)), np.int64)
        self._slots: dict[Connection, int] = {}
        self._remote, self._bounds = np.zeros(MAX_CHARACTERS, np.bool_), new_table(ViewBounds, MAX_SEATS)
        self.buffers = new_command_buffers(MAX_SEATS, len(FIELDS))
        self.clamps = np.zeros(len(ClampReason), np.int64)
        self._inputs = Inputs(self.buffers, words_of(world.commands), self._remote, self._bounds, self.clamps)

    def open(self, slot: int, connection: Connection) -> None:
        command_buffer.reset(self.buffers, slot, self._world.tick)
        self._remote[slot], self._slots[connection] = True, slot
        self.measure(slot, connection.stats)
        bounds = self._bounds[slot]
        bounds.last_time, bounds.usual_age, bounds.max_age = 0, bounds.link_age, bounds.link_age
        bounds.heard, bounds.drawn, bounds.usual_wait = self._world.tick, self._world.tick, bounds.link_age

    def close(self, slot: int) -> None:
        self._remote[slot] = False
        self._slots = {connection: other for connection, other in self._slots.items() if other != slot}

    def measure(self, slot: int, stats: ConnectionStats) -> None:
        self._bounds[slot].link_age = explicable_age(stats, self._world.tuning.rewind)

    def collect(self) -> None:
        world, rewind = self._world, self._world.packed_tuning.rewind
        _collect(self._inputs, world.commands, world.active_slots, world.combat.shooters, world.tick + 1, rewind)

    def read_packets(self, connections: Iterable[Connection]) -> int:
        """Take all of their payloads, and read those of the players in one kernel. Returns how many were damaged."""
        slots, senders, payloads = self._slots, [], []
        for connection in connections:
            if (taken := connection.take_payloads()) and connection in slots:
                for payload in taken[-_PACKETS_PER_TICK:]:
                    senders.append(slots[connection])
                    payloads.append(payload)
        if not payloads:
            return 0
        packets = np.array((senders, list(map(len, payloads))), np.int64)
        data = np.frombuffer(b"".join(payloads), np.uint8)
        return _offer_packets(self._inputs, packets, data, self._rows, (FIELDS, BLANK), self._round, self._world.tick)


@tick_kernel
def _offer_packets(
    inputs: Inputs,
    packets: Array,
    data: Array,
    rows: Array,
    codec: tuple[Table[Field], Array],
    round_number: int,
    tick: int,
) -> int:
    """`packets` has a row of senders and a row of sizes, and `data` has them end to end. Counts the damaged ones.

    Only `read_commands` and `offer` index by what a packet says, and they check their bounds.
    """
    (fields, blank), buffers, start, damaged = codec, inputs.buffers, 0, 0
    senders, sizes = packets[0], packets[1]
    for index in range(len(senders)):
        first, count = read_commands(rows, data[start : start + sizes[index]], round_number, tick, fields, blank)
        start += sizes[index]
        if count < 0:
            damaged += 1
        else:
            slot = senders[index]
            first_new = buffers.arrivals[slot].newest + 1
            command_buffer.offer(buffers, slot, rows[:count], first, tick + 1)
            note_arrival(inputs.bounds[slot], first_new, buffers.arrivals[slot].newest, tick + 1)
    return damaged


@tick_kernel
def _collect(
    inputs: Inputs, commands: Table[Command], active_slots: Array, shooters: Table[Shooter], tick: int, rewind: Rewind
) -> None:
    buffers, words, remote, bounds, clamps = inputs
    for slot in active_slots:
        shooter, command = shooters[slot], commands[slot]
        copy_view(shooter.last_view, shooter.this_view)
        if not remote[slot]:
            true_view(shooter.this_view, tick * SUBTICKS, 0, tick)
            shooter.hitreg_options.strict = True  # the sweep forgives latency and human aim, and a bot has neither
            continue
        starved = take(buffers, slot, tick, words[slot])
        if starved:
            repeat_command(command, starved)
        clamps[validate_view(shooter, bounds[slot], command, tick, starved > 0, rewind)] += 1
