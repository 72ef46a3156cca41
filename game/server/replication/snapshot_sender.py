"""Sends snapshots and reliable events. It tracks which clients are due, their acks and their viewpoints."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.core.kernels import new_row, new_table, words_of
from game.protocol.messages import ReliableEvents, encode
from game.server.replication import snapshots
from game.server.replication.event_routing import new_event_batch
from game.server.replication.snapshots import MAX_DUE, Scratch, SendBudget, SnapshotJob, Viewer, ViewerGroup
from game.sim.limits import MAX_CHARACTERS, MAX_FLOCKS, MAX_SEATS, MAX_SPECTATORS, NOBODY, SNAPSHOT_TICKS
from game.sim.world import World
from netcode.replication.command_buffer import CommandBuffers
from netcode.replication.entities import MAX_AGE, NEVER
from netcode.transport.connection import Connection

_PLAYERS = SendBudget(min_priority=0.125, earshot=50.0, event_bytes=150)
_SPECTATORS = SendBudget(min_priority=0.25, earshot=math.inf, event_bytes=300)  # the auto-director needs every fight


@dataclass(slots=True, eq=False)
class ClientChannel:
    connection: Connection
    viewers: ViewerGroup
    row: int  # a player's is their slot
    sent: dict[int, int] = field(default_factory=dict)  # the tick of each recent snapshot, by its packet's number

    def take_acks(self, newest: int) -> int:
        """Bit n: the nth snapshot before the one of tick `newest` is newly known to have arrived."""
        arrived, sent = 0, self.sent
        for number in self.connection.take_acks():
            if number in sent:
                arrived |= 1 << (newest - sent.pop(number)) // SNAPSHOT_TICKS
        while sent and newest - next(iter(sent.values())) >= MAX_AGE * SNAPSHOT_TICKS:
            del sent[next(iter(sent))]  # too old to be a baseline
        return arrived


class SnapshotSender:
    def __init__(self, world: World, round_number: int, commands: CommandBuffers) -> None:
        self.channels: dict[int, ClientChannel] = {}  # the players, by slot
        self._spectators: dict[Connection, ClientChannel] = {}
        self._world, self._round = world, round_number
        self._tables, self._batch = snapshots.new_world_tables(world, commands.arrivals), new_event_batch()
        self._scratch, self._jobs = new_row(Scratch), new_table(SnapshotJob, MAX_DUE)
        self._scratch.no_commands.tardiest = NEVER
        self._job_words, self._newest_sent = words_of(self._jobs), world.combat.shooters["newest_sent"]
        combat = world.combat
        self._players = snapshots.new_viewer_group(
            combat.flock_sent_masks[:MAX_SEATS], combat.sent_masks[:MAX_SEATS], _PLAYERS
        )
        flocks, net_states = (np.zeros((MAX_SPECTATORS, width), np.int64) for width in (MAX_FLOCKS, MAX_CHARACTERS))
        self._spectator_group = snapshots.new_viewer_group(flocks, net_states, _SPECTATORS)
        self._turns: list[list[ClientChannel]] = [[] for _ in range(SNAPSHOT_TICKS)]  # staggered, to spread the work

    def open(self, slot: int, connection: Connection) -> None:
        self.close(slot)
        self.channels[slot] = self._admit(connection, self._players, slot, own_slot=slot)
        self._turns[-slot % SNAPSHOT_TICKS].append(self.channels[slot])

    def close(self, slot: int) -> None:
        if channel := self.channels.pop(slot, None):
            self._turns[-slot % SNAPSHOT_TICKS].remove(channel)

    def open_spectator(self, connection: Connection) -> None:
        """There is room for MAX_SPECTATORS."""
        self.close_spectator(connection)
        row = min(set(range(MAX_SPECTATORS)) - {channel.row for channel in self._spectators.values()})
        self._spectators[connection] = self._admit(connection, self._spectator_group, row, own_slot=NOBODY)

    def close_spectator(self, connection: Connection) -> None:
        self._spectators.pop(connection, None)

    def look(self, connection: Connection, subject: int | None, eye: tuple[float, float, float] | None) -> None:
        """Have a client's snapshots follow `subject`, or else `eye`, or with neither its own character again."""
        for channel in (*self.channels.values(), *self._spectators.values()):
            if channel.connection is connection:
                viewer = channel.viewers.viewers[channel.row]
                viewer.subject = NOBODY if subject in (None, viewer.slot) else subject
                viewer.detached = viewer.slot == NOBODY or (subject is None and eye is not None)
                viewer.eye[:] = viewer.eye if eye is None else eye

    def publish(self, now: float) -> None:
        world = self._world
        if self.channels or self._spectators:
            snapshots.prepare_tick(self._tables, self._batch, world.events, world.tick, world.packed_tuning)
        if due := self._turns[world.tick % SNAPSHOT_TICKS]:
            self._send(due, self._players, now)
            self._newest_sent[[channel.row for channel in due]] = world.tick
        if self._spectators and world.tick % SNAPSHOT_TICKS == 0:
            self._send(list(self._spectators.values()), self._spectator_group, now)

    def _admit(self, connection: Connection, viewers: ViewerGroup, row: int, own_slot: int) -> ClientChannel:
        connection.take_acks()  # any that are left belong to another round
        if not (self.channels or self._spectators):
            self._batch.counts[:] = 0  # from when the last one left
        viewers.viewers[row] = new_row(Viewer, slot=own_slot, subject=NOBODY, detached=own_slot == NOBODY)
        for ack_state in viewers.baselines:
            ack_state.sent_mask[row], ack_state.acknowledged[row] = 0, NEVER
        return ClientChannel(connection, viewers, row)

    def _send(self, due: list[ClientChannel], viewers: ViewerGroup, now: float) -> None:
        tick, jobs = self._world.tick, self._jobs[: len(due)]
        jobs["viewer"] = [channel.row for channel in due]
        jobs["arrived"] = [channel.take_acks(tick - SNAPSHOT_TICKS) for channel in due]
        tuning = self._world.packed_tuning
        snapshots.write_snapshots(jobs, viewers, self._tables, self._batch, self._scratch, self._round, tick, tuning)
        payloads = viewers.payloads
        for number, (row, _, size, *reliable_sizes) in enumerate(self._job_words[: len(due)].tolist()):
            channel = due[number]
            connection = channel.connection
            for index, length in enumerate(reliable_sizes):
                if length:
                    events = viewers.reliable[number, index, :length].tobytes()
                    connection.send_message(encode(ReliableEvents(tick - SNAPSHOT_TICKS + 1 + index, events)))
            channel.sent[connection.send(payloads[row, :size].tobytes(), now)] = tick
