"""The server's jitter buffer of clients' commands. It yields one a tick, so a speed hack gains nothing."""

from typing import NamedTuple

import numpy as np

from netcode.jit.decorators import checked_kernel, inline, kernel
from netcode.jit.records import Array, Table, new_table
from netcode.replication.entities import NEVER

AHEAD = 64
"""A command more than this many ticks in the future is dropped."""


class Arrivals:
    newest: int  # the latest tick that a command has been seen for
    tardiest: int  # the tick of the command that came with the least time to spare, since the last report
    slack: int  # that time in ticks; negative if it was too late
    starved: int  # ticks in a row without a command


class CommandBuffers(NamedTuple):
    rows: Array  # [client, tick % AHEAD] -> row of words
    ticks: Array  # [client, tick % AHEAD] -> the tick which that row is for
    arrivals: Table[Arrivals]


def new_command_buffers(clients: int, words: int) -> CommandBuffers:
    rows, ticks = np.zeros((clients, AHEAD, words), np.int64), np.full((clients, AHEAD), NEVER, np.int64)
    return CommandBuffers(rows, ticks, new_table(Arrivals, clients))


def reset(buffers: CommandBuffers, client: int, tick: int) -> None:
    buffers.ticks[client] = NEVER
    buffers.arrivals[client] = tick, NEVER, 0, AHEAD


@inline
def report_arrivals(arrivals: Arrivals) -> tuple[int, int, int]:
    """The newest command's tick, then the tick (or NEVER) and slack of the least punctual since the last call."""
    tardiest, arrivals.tardiest = arrivals.tardiest, NEVER
    return arrivals.newest, tardiest, arrivals.slack


@checked_kernel
def offer(buffers: CommandBuffers, client: int, rows: Array, first: int, next_tick: int) -> None:
    """Store commands for consecutive ticks from `first`. Packets repeat commands; the first copy wins."""
    arrivals = buffers.arrivals[client]
    for index in range(len(rows)):
        tick = first + index
        if tick >= next_tick + AHEAD:
            break
        if tick > arrivals.newest:
            arrivals.newest = tick
            if arrivals.tardiest == NEVER or tick - next_tick < arrivals.slack:
                arrivals.tardiest, arrivals.slack = tick, tick - next_tick
        if tick >= next_tick and buffers.ticks[client, tick % AHEAD] != tick:
            buffers.ticks[client, tick % AHEAD] = tick
            for word in range(rows.shape[1]):
                buffers.rows[client, tick % AHEAD, word] = rows[index, word]


@kernel
def take(buffers: CommandBuffers, client: int, tick: int, row: Array) -> int:
    """Copy the command for `tick` to `row` and return 0. If it is missing, return the ticks since the last one."""
    arrivals = buffers.arrivals[client]
    if buffers.ticks[client, tick % AHEAD] != tick:
        arrivals.starved += 1
        return arrivals.starved
    for word in range(len(row)):
        row[word] = buffers.rows[client, tick % AHEAD, word]
    arrivals.starved = 0
    return 0
