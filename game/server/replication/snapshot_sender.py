"""Sends snapshots, reliable events, pickups and breaks. It tracks who is due, and their viewpoints."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.core.kernels import Array, new_row, words_of
from game.planet.breaking.breaks import BREAK_TICKS
from game.planet.horizon import open_horizon
from game.protocol.breaks import breaks_of
from game.protocol.messages import ReliableEvents, encode
from game.protocol.party import SpectateRule
from game.server.replication import snapshots
from game.server.replication.event_routing import new_event_batch
from game.server.replication.pickups import is_review_due, pickups_message
from game.server.replication.snapshots import Scratch, SendBudget, TickFacts, ViewerGroup
from game.server.replication.spectator_feed import Outlet
from game.server.replication.viewer import Viewer
from game.server.settings import ServerSettings
from game.sim.limits import MAX_CHARACTERS, MAX_FLOCKS, MAX_SEATS, MAX_SPECTATORS, NOBODY, SNAPSHOT_TICKS
from game.sim.world import World
from game.tuning.loading import load_camera_settings
from netcode.replication.command_buffer import CommandBuffers
from netcode.replication.entities import NEVER
from netcode.transport.connection import Connection, ConnectionStats

_PLAYERS = SendBudget(event_reach=50.0, event_bytes=150, flock_reach=0.0)
# The director needs every fight, and a delayed camera is not where it was when the snapshot was written.
_SPECTATORS = SendBudget(event_reach=math.inf, event_bytes=300, flock_reach=math.inf)
_LOSSY, _LOSS_MARGIN = 0.005, 0.2  # a link that loses so much allows for three snapshots of motion, by both sides
_ASKED = 3  # the first fields of a `SnapshotJob`; the rest are its answer


@dataclass(slots=True, eq=False)
class ClientChannel:
    connection: Outlet
    viewers: ViewerGroup
    row: int  # a player's is their slot


class SnapshotSender:
    def __init__(self, world: World, round_number: int, commands: CommandBuffers, settings: ServerSettings) -> None:
        self.channels: dict[int, ClientChannel] = {}  # the players, by slot
        self.dropped_events = Counter[str]()  # by cause; whoever reports them empties it
        self._spectators: dict[Outlet, ClientChannel] = {}
        self._world, self._rule, self._pickups_changed = world, settings.watching_rule, NEVER
        self._tables = snapshots.new_world_tables(world, commands.arrivals, settings.camera or load_camera_settings())
        self._round, self._batch, self._outbox = round_number, new_event_batch(), snapshots.new_outbox()
        self._scratch, self._job_words = new_row(Scratch), words_of(self._outbox.jobs)
        self._scratch.no_commands.tardiest = NEVER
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
        self._present = world.planet.collision.present[0]
        self._revision, self._known_breaks, self._opened = self._present.revision, self._goes().copy(), 0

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
        if not (self.channels or self._spectators):
            return
        facts = self._gather_facts()
        snapshots.prepare_tick(self._tables, self._batch, world.events, facts, world.packed_tuning)
        if due := self._turns[world.tick % SNAPSHOT_TICKS]:
            self._send(due, self._players, facts, now)
        if self._spectators and world.tick % SNAPSHOT_TICKS == 0:
            self._send(list(self._spectators.values()), self._spectator_group, facts, now)

    def _publish_breaks(self) -> None:
        """Everyone is told of every break, seen or not: they may be there by the time that it happens."""
        planet = self._world.planet
        if self._present.revision != self._revision:
            self._revision, breaks = self._present.revision, breaks_of(planet, self._known_breaks)
            self._known_breaks[:], message = self._goes(), encode(breaks)
            for channel in (*self.channels.values(), *self._spectators.values()) if breaks.pieces else ():
                channel.connection.send_message(message)
        if self._world.tick % BREAK_TICKS == 1:
            open_horizon(self._tables.senses.horizon, planet.pieces, planet.collision)
            self._opened = int(np.count_nonzero(self._tables.senses.horizon.opened))

    def _goes(self) -> Array:
        return self._world.planet.collision.states["goes"]

    def _gather_facts(self) -> TickFacts:
        world, tick, expedition = self._world, self._world.tick, self._world.expedition
        if not expedition:
            ticks_left = 0.0 if world.planet.spec.practice else math.inf  # the range's overlays show everyone
            return TickFacts(self._round, tick, ticks_left, math.inf, NOBODY, NOBODY, 0, self._opened)
        if expedition.pickups_changed:
            expedition.pickups_changed, self._pickups_changed = False, tick
        has_changed = tick - self._pickups_changed < SNAPSHOT_TICKS
        return TickFacts(
            self._round,
            tick,
            float((world.end_tick or 0) - tick),
            float(expedition.rules.expedition.banking.marked_from),
            NOBODY if expedition.crown.wearer is None else expedition.crown.wearer,
            NOBODY if expedition.wanted is None else expedition.wanted,
            expedition.rows_used if has_changed or is_review_due(tick) else 0,
            self._opened,
        )

    def _admit(self, connection: Outlet, viewers: ViewerGroup, row: int, own_slot: int) -> ClientChannel:
        connection.send_message(encode(breaks_of(self._world.planet)))  # there may be more than when it began to load
        if not (self.channels or self._spectators):
            self._batch.counts[:] = 0  # from when the last one left
        viewers.viewers[row] = new_row(Viewer, slot=own_slot, subject=NOBODY, detached=own_slot == NOBODY)
        viewer, rule = viewers.viewers[row], self._rule
        viewer.killer, viewer.last_sent = NOBODY, NEVER
        viewer.may_watch_all, viewer.may_watch_team = rule is SpectateRule.ALL, rule is SpectateRule.TEAM
        if expedition := self._world.expedition:
            viewers.pickups["value"][row, : expedition.rows_used], expedition.pickups_changed = 0, True
        for masks in viewers.sent:
            masks[row] = 0
        return ClientChannel(connection, viewers, row)

    def _send(self, due: list[ClientChannel], viewers: ViewerGroup, facts: TickFacts, now: float) -> None:
        outbox, jobs, tuning = self._outbox, self._job_words[: len(due)], self._world.packed_tuning
        jobs[:, :_ASKED] = [(channel.row, channel.connection.acked, channel.connection.backlog) for channel in due]
        size, unreliable_dropped, reliable_dropped = snapshots.write_snapshots(
            outbox, len(due), viewers, self._tables, self._batch, self._scratch, facts, tuning
        )
        if unreliable_dropped or reliable_dropped:
            self.dropped_events += Counter(full_snapshot=unreliable_dropped, full_queue=reliable_dropped)
        data, start = outbox.data[:size].tobytes(), 0
        for number, (pickups, *ends) in enumerate(jobs[:, _ASKED:].tolist()):
            channel = due[number]
            if ends[-1] > ends[0]:
                for tick, (first, end) in enumerate(pairwise(ends), facts.tick - SNAPSHOT_TICKS + 1):
                    if end > first:
                        channel.connection.send_message(encode(ReliableEvents(tick, data[first:end])))
            if pickups:
                rows = outbox.changed_pickups[number, :pickups]
                channel.connection.send_message(encode(pickups_message(viewers.pickups[channel.row, :], rows)))
            channel.connection.send(data[start : ends[0]], now)
            start = ends[-1]
