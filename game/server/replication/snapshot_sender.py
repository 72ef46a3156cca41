"""Sends snapshots, reliable events, pickups and breaks. It tracks who is due, their acks and their viewpoints."""

import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from game.core.kernels import Array, new_row, new_table, words_of
from game.planet.breaking.breaks import BREAK_TICKS
from game.planet.horizon import open_horizon
from game.protocol.breaks import breaks_of
from game.protocol.messages import ReliableEvents, encode
from game.protocol.party import SpectateRule
from game.server.replication import snapshots
from game.server.replication.event_routing import new_event_batch
from game.server.replication.pickups import pickups_message
from game.server.replication.snapshots import MAX_DUE, Scratch, SendBudget, SnapshotJob, TickFacts, ViewerGroup
from game.server.replication.spectator_feed import Outlet
from game.server.replication.viewer import Viewer
from game.server.settings import ServerSettings
from game.sim.limits import MAX_CHARACTERS, MAX_FLOCKS, MAX_SEATS, MAX_SPECTATORS, NOBODY, SNAPSHOT_TICKS
from game.sim.world import World
from game.tuning.loading import load_camera_settings
from netcode.replication.command_buffer import CommandBuffers
from netcode.replication.entities import MAX_AGE, NEVER
from netcode.transport.connection import Connection, ConnectionStats

_PLAYERS = SendBudget(event_reach=50.0, event_bytes=150, flock_reach=0.0)
# The director needs every fight, and a delayed camera is not where it was when the snapshot was written.
_SPECTATORS = SendBudget(event_reach=math.inf, event_bytes=300, flock_reach=math.inf)
_LOSSY, _LOSS_MARGIN = 0.005, 0.2  # a link that loses so much allows for three snapshots of motion, by both sides
_PICKUP_TICKS = 8  # between two reviews of the pickups while none changes, for viewers who have moved


@dataclass(slots=True, eq=False)
class ClientChannel:
    connection: Outlet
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
    def __init__(self, world: World, round_number: int, commands: CommandBuffers, settings: ServerSettings) -> None:
        self.channels: dict[int, ClientChannel] = {}  # the players, by slot
        self.dropped_events = Counter[str]()  # by cause; whoever reports them empties it
        self._spectators: dict[Outlet, ClientChannel] = {}
        self._world, self._rule, self._pickups_changed = world, settings.watching_rule, NEVER
        self._tables = snapshots.new_world_tables(world, commands.arrivals, settings.camera or load_camera_settings())
        self._batch, self._facts = new_event_batch(), new_row(TickFacts, round=round_number, marked_from=math.inf)
        self._facts.ticks_left = 0.0 if world.planet.spec.practice else math.inf  # the range's overlays show everyone
        self._facts.crowned = self._facts.wanted = NOBODY
        if world.expedition:
            self._facts.marked_from = world.expedition.rules.expedition.banking.marked_from
        self._scratch, self._jobs = new_row(Scratch), new_table(SnapshotJob, MAX_DUE)
        self._scratch.no_commands.tardiest = NEVER
        self._job_words, self._newest_sent = words_of(self._jobs), world.combat.shooters["newest_sent"]
        combat = world.combat
        self._players = snapshots.new_viewer_group(
            combat.flock_sent_masks[:MAX_SEATS],
            combat.boss_sent_masks[:MAX_SEATS],
            combat.sent_masks[:MAX_SEATS],
            _PLAYERS,
        )
        flocks, boss, net_states = (np.zeros((MAX_SPECTATORS, n), np.int64) for n in (MAX_FLOCKS, 1, MAX_CHARACTERS))
        self._spectator_group = snapshots.new_viewer_group(flocks, boss, net_states, _SPECTATORS)
        self._turns: list[list[ClientChannel]] = [[] for _ in range(SNAPSHOT_TICKS)]  # staggered, to spread the work
        self._revision, self._known_breaks = world.planet.collision.present[0].revision, self._goes().copy()

    def open(self, slot: int, connection: Connection) -> None:
        self.close(slot)
        self.channels[slot] = self._admit(connection, self._players, slot, own_slot=slot)
        self._turns[-slot % SNAPSHOT_TICKS].append(self.channels[slot])
        self.measure(slot, connection.stats)

    def measure(self, slot: int, stats: ConnectionStats) -> None:
        viewer, lossiness = self._players.viewers[slot], min(stats.loss / _LOSSY, 1.0)
        viewer.round_trip, viewer.loss_margin = stats.rtt + 3.0 * stats.jitter, _LOSS_MARGIN * lossiness

    @property
    def killers(self) -> Array:
        """By slot: the player whom that one may follow while dead, beside their team, or NOBODY."""
        return self._players.viewers["killer"]

    def close(self, slot: int) -> None:
        if channel := self.channels.pop(slot, None):
            self._turns[-slot % SNAPSHOT_TICKS].remove(channel)

    def open_spectator(self, connection: Outlet) -> None:
        """There is room for MAX_SPECTATORS."""
        self.close_spectator(connection)
        row = min(set(range(MAX_SPECTATORS)) - {channel.row for channel in self._spectators.values()})
        self._spectators[connection] = self._admit(connection, self._spectator_group, row, own_slot=NOBODY)

    def close_spectator(self, connection: Outlet) -> None:
        self._spectators.pop(connection, None)

    def look(self, connection: Outlet, subject: int | None, eye: tuple[float, float, float] | None) -> None:
        """Have a client's snapshots follow `subject`, or else `eye`, or with neither its own character again."""
        for channel in (*self.channels.values(), *self._spectators.values()):
            if channel.connection is connection:
                viewer = channel.viewers.viewers[channel.row]
                viewer.subject = NOBODY if subject in (None, viewer.slot) else subject
                viewer.detached = viewer.slot == NOBODY or (subject is None and eye is not None)
                viewer.viewpoint[:] = viewer.viewpoint if eye is None else eye

    def publish(self, now: float) -> None:
        world = self._world
        if world.events.dropped:
            self.dropped_events["crowded_tick"] += world.events.dropped
            world.events.dropped = 0
        self._publish_breaks()
        if self.channels or self._spectators:
            self._gather_facts()
            snapshots.prepare_tick(self._tables, self._batch, world.events, self._facts, world.packed_tuning)
        if due := self._turns[world.tick % SNAPSHOT_TICKS]:
            self._send(due, self._players, now)
            self._newest_sent[[channel.row for channel in due]] = world.tick
        if self._spectators and world.tick % SNAPSHOT_TICKS == 0:
            self._send(list(self._spectators.values()), self._spectator_group, now)

    def _publish_breaks(self) -> None:
        """Everyone is told of every break, seen or not: they may be there by the time that it happens."""
        planet = self._world.planet
        if planet.collision.present[0].revision != self._revision:
            self._revision, breaks = planet.collision.present[0].revision, breaks_of(planet, self._known_breaks)
            self._known_breaks[:], message = self._goes(), encode(breaks)
            for channel in (*self.channels.values(), *self._spectators.values()) if breaks.pieces else ():
                channel.connection.send_message(message)
        if self._world.tick % BREAK_TICKS == 1:
            open_horizon(self._tables.senses.horizon, planet.pieces, planet.collision)

    def _goes(self) -> Array:
        return self._world.planet.collision.states["goes"]

    def _gather_facts(self) -> None:
        world, facts, expedition = self._world, self._facts, self._world.expedition
        facts.tick = world.tick
        if expedition:
            facts.ticks_left = (world.end_tick or 0) - world.tick
            facts.crowned = NOBODY if expedition.crown.wearer is None else expedition.crown.wearer
            facts.wanted = NOBODY if expedition.wanted is None else expedition.wanted
            if expedition.pickups_changed:
                expedition.pickups_changed, self._pickups_changed = False, world.tick
            is_due = min(world.tick - self._pickups_changed, world.tick % _PICKUP_TICKS) < SNAPSHOT_TICKS
            facts.pickups = expedition.rows_used if is_due else 0

    def _admit(self, connection: Outlet, viewers: ViewerGroup, row: int, own_slot: int) -> ClientChannel:
        connection.take_acks()  # any that are left belong to another round
        connection.send_message(encode(breaks_of(self._world.planet)))  # there may be more than when it began to load
        if not (self.channels or self._spectators):
            self._batch.counts[:] = 0  # from when the last one left
        viewers.viewers[row] = new_row(Viewer, slot=own_slot, subject=NOBODY, detached=own_slot == NOBODY)
        viewer, rule = viewers.viewers[row], self._rule
        viewer.killer = NOBODY
        viewer.may_watch_all, viewer.may_watch_team = rule is SpectateRule.ALL, rule is SpectateRule.TEAM
        if expedition := self._world.expedition:
            viewers.pickups["value"][row, : expedition.rows_used], expedition.pickups_changed = 0, True
        for ack_state in viewers.baselines:
            ack_state.sent_mask[row], ack_state.acknowledged[row] = 0, NEVER
        return ClientChannel(connection, viewers, row)

    def _send(self, due: list[ClientChannel], viewers: ViewerGroup, now: float) -> None:
        tick, jobs = self._world.tick, self._jobs[: len(due)]
        jobs["viewer"] = [channel.row for channel in due]
        jobs["arrived"] = [channel.take_acks(tick - SNAPSHOT_TICKS) for channel in due]
        jobs["backlog"] = [channel.connection.backlog for channel in due]
        tuning = self._world.packed_tuning
        snapshots.write_snapshots(jobs, viewers, self._tables, self._batch, self._scratch, self._facts, tuning)
        payloads = viewers.payloads
        for number, job in enumerate(self._job_words[: len(due)].tolist()):
            row, _, _, size, pickups, unreliable_dropped, reliable_dropped, *reliable_sizes = job
            if unreliable_dropped or reliable_dropped:
                self.dropped_events += Counter(full_snapshot=unreliable_dropped, full_queue=reliable_dropped)
            channel = due[number]
            connection = channel.connection
            for index, length in enumerate(reliable_sizes):
                if length:
                    events = viewers.reliable[number, index, :length].tobytes()
                    connection.send_message(encode(ReliableEvents(tick - SNAPSHOT_TICKS + 1 + index, events)))
            if pickups:
                rows = viewers.changed_pickups[number, :pickups].tolist()
                connection.send_message(encode(pickups_message(viewers.pickups[row, :], rows)))
            channel.sent[connection.send(payloads[row, :size].tobytes(), now)] = tick
