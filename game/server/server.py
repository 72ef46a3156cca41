"""The authoritative server. It has no clock and no socket of its own: call `tick` sixty times a second."""

import logging
from collections import Counter
from dataclasses import asdict

from game.protocol import messages
from game.protocol.messages import PROTOCOL, BadMessage, Hello, Player, Ready, SetSwitches, Standings, Welcome, encode
from game.server.controller import Controller
from game.server.round import Round
from game.server.seats import Seat, Seats
from game.server.settings import Settings
from game.server.stopwatch import Stopwatch
from game.sim.events import EventKind, logged
from game.sim.limits import SNAPSHOT_TICKS, TICK_RATE
from game.sim.step import step
from game.sim.world import Tally, World
from game.tuning.tuning import Tuning
from netcode.connection import Connection
from netcode.identity import Identity
from netcode.listener import Joined, Listener
from netcode.udp import Port

log = logging.getLogger("wonderfall")

_STANDINGS_TICKS = TICK_RATE // 4
_PING_TICKS = 4 * TICK_RATE  # a ping that changed all the time would cost more than the scores
_UNREADABLE = "The server could not read a message from this client."


class Server:
    def __init__(
        self, port: Port, identity: Identity, settings: Settings, tuning: Tuning, controller: Controller, tick: int = 0
    ) -> None:
        self.seats = Seats(settings.max_players)
        self.rounds_finished = 0
        self.stopwatch = Stopwatch()
        self._listener = Listener(port, identity, PROTOCOL)
        self._settings, self._tuning, self._controller = settings, tuning, controller
        self._standings: dict[int, Player] = {}  # as the clients have them
        self.round: Round
        self._begin_round(0, tick)
        self._seat_bots()

    @property
    def world(self) -> World:
        return self.round.world

    @property
    def dropped(self) -> Counter[str]:
        """Datagrams that were ignored, by cause."""
        return self._listener.dropped

    def tick(self, now: float) -> None:
        if self.round.is_finished:
            self._begin_round(self.round.number + 1, self.world.tick)
        world, lap = self.world, self.stopwatch.start()
        self._controller.think(world, [seat.slot for seat in self.seats.bots])
        world.events.count = 0
        lap("think")
        self._receive(now)
        self.round.inbox.collect()
        lap("receive")
        step(world)
        self.rounds_finished += world.tick == world.end_tick
        lap("step")
        self._publish(now)
        lap("publish")

    def close(self, reason: str, now: float) -> None:
        for connection in self.seats.people:
            connection.close(reason, now)

    def players(self) -> list[dict[str, object]]:
        """Everyone who has played, with their totals over all rounds."""
        rows = []
        for seat in [*self.seats.former, *self.seats]:
            total = Tally(**asdict(seat.earlier))
            if seat not in self.seats.former:
                total.add(self.world.tallies.get(seat.slot, Tally()))
            rows.append({"name": seat.name, "bot": seat.connection is None, **asdict(total)})
        return rows

    def _begin_round(self, number: int, tick: int) -> None:
        for seat in self.seats:
            self.round.leave(seat)
        self.round = Round(number, self._settings, self._tuning, max(len(self.seats), self._bots_wanted(0)), tick)
        self._controller.begin(self.world)
        for seat in self.seats:
            if seat.connection:
                seat.connection.send_message(self.round.announcement())
            else:
                self.round.enter(seat)

    def _receive(self, now: float) -> None:
        for change in self._listener.poll(now):
            if isinstance(change, Joined):
                self._admit(change.connection, change.greeting, now)
            elif seat := self.seats.people.get(change.connection):
                log.info("%s left", seat.name)
                self._unseat(seat)
                self._seat_bots()
        for connection, seat in self.seats.people.items():
            for data in connection.take_messages():
                self._read_message(seat, connection, data, now)
            for payload in connection.take_payloads():
                if self.round.has(seat) and not self.round.inbox.receive(seat.slot, payload):
                    self.dropped["damaged commands"] += 1

    def _admit(self, connection: Connection, greeting: bytes, now: float) -> None:
        try:
            hello = messages.decode(greeting, Hello)
        except BadMessage:
            connection.close(_UNREADABLE, now)
            return
        while len(self.seats.bots) > self._bots_wanted(len(self.seats.people) + 1):
            self._unseat(self.seats.bots[-1])
        slot = self.seats.free_slot()
        if slot is None:
            connection.close("The server is full.", now)
            return
        seat = self.seats.add(slot, hello.name, connection)
        log.info("%s joined", seat.name)
        connection.send_message(encode(Welcome(self._settings.name, slot, self._tuning)))
        connection.send_message(self.round.announcement())
        connection.send_message(encode(Standings(list(self._standings.values()), [])))

    def _read_message(self, seat: Seat, connection: Connection, data: bytes, now: float) -> None:
        try:
            message = messages.decode(data, messages.FromClient)
        except BadMessage:
            connection.close(_UNREADABLE, now)
            return
        if isinstance(message, Ready) and message.round == self.round.number and not self.round.has(seat):
            self.round.enter(seat)
        elif isinstance(message, SetSwitches):
            self.round.set_switches(seat, message)

    def _bots_wanted(self, people: int) -> int:
        return max(min(self._settings.bots, self._settings.max_players) - people, 0)

    def _seat_bots(self) -> None:
        while len(self.seats.bots) < self._bots_wanted(len(self.seats.people)):
            slot = self.seats.free_slot()
            assert slot is not None
            self.round.enter(self.seats.add(slot, self._controller.bot_name(slot), None))

    def _unseat(self, seat: Seat) -> None:
        self.round.leave(seat)
        self.seats.remove(seat)

    def _publish(self, now: float) -> None:
        tick = self.world.tick
        if tick % _STANDINGS_TICKS == 0 and self.seats.people:
            self._measure_links(tick % _PING_TICKS == 0)
            self._send_standings()
        if self.world.events.count:
            self._log_deeds()
        self.round.send_audits()
        self.round.publisher.publish(now)
        for connection, seat in self.seats.people.items():
            if (tick + seat.slot) % SNAPSHOT_TICKS == 0:  # else messages would not wait to share a snapshot's packet
                connection.flush(now)

    def _log_deeds(self) -> None:
        events = logged(self.world.events)
        for event in events[(events["kind"] == EventKind.KILL) | (events["kind"] == EventKind.CAPTURE)]:
            names = {seat.slot: seat.name for seat in self.seats}
            if event.kind == EventKind.CAPTURE:
                log.info("%s took zone %s", names[event.actor], chr(ord("A") + event.target))
            elif event.actor in names and event.target in names:
                log.info("%s felled %s", names[event.actor], names[event.target])

    def _measure_links(self, show: bool) -> None:
        for connection, seat in self.seats.people.items():
            self.round.inbox.measure(seat.slot, connection.stats)
            if show or not seat.ping_ms:
                seat.ping_ms = round(connection.stats.rtt * 1000)

    def _send_standings(self) -> None:
        standings = {seat.slot: seat.standing(self.world.tallies.get(seat.slot, Tally())) for seat in self.seats}
        changed = [player for slot, player in standings.items() if player != self._standings.get(slot)]
        left = [slot for slot in self._standings if slot not in standings]
        self._standings = standings
        if changed or left:
            message = encode(Standings(changed, left))
            for connection in self.seats.people:
                connection.send_message(message)
