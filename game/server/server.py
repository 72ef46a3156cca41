"""The authoritative server. It has no clock and no socket of its own: call `tick` sixty times a second."""

from collections import Counter
from dataclasses import asdict

import msgspec

from game.planet.planet import Recipe
from game.protocol import messages
from game.protocol.expedition import Pause
from game.protocol.messages import PROTOCOL, BadMessage, Hello, Inspect, Ready, SetSwitches, Thoughts, Welcome, encode
from game.protocol.party import Decree, Look, Say, Spectate
from game.server.controller import Controller
from game.server.roll import Roll, log
from game.server.round import Round
from game.server.saves import Saves
from game.server.seats import Seat, Seats
from game.server.settings import Settings
from game.server.stopwatch import Stopwatch
from game.sim.expedition.purse import Savings
from game.sim.limits import SNAPSHOT_TICKS, TICK_RATE
from game.sim.step import step
from game.sim.teams import team_for
from game.sim.world import Tally, World
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning
from netcode.connection import Connection
from netcode.identity import Identity
from netcode.listener import Joined, Listener
from netcode.udp import Port

_STANDINGS_TICKS = TICK_RATE // 4
_PING_TICKS = 4 * TICK_RATE  # a ping that changed all the time would cost more than the scores
_UNREADABLE = "The server could not read a message from this client."


class Server:
    def __init__(
        self,
        port: Port,
        identity: Identity,
        settings: Settings,
        tuning: Tuning,
        rules: Rules,
        saves: Saves,
        controller: Controller,
        tick: int = 0,
    ) -> None:
        self.seats = Seats(settings.max_players)
        self.rounds_finished = 0
        self.paused = False
        self.stopwatch = Stopwatch()
        self._listener, self._roll = Listener(port, identity, PROTOCOL), Roll(self.seats)
        self._settings, self._tuning, self._rules, self._saves = settings, tuning, rules, saves
        self._controller = controller
        self.round: Round
        self._begin_round(0, Recipe(settings.seed, practice=settings.practice), tick)
        self._seat_bots()

    @property
    def world(self) -> World:
        return self.round.world

    @property
    def dropped(self) -> Counter[str]:
        """Datagrams that were ignored, by cause."""
        return self._listener.dropped

    def tick(self, now: float) -> None:
        if self.paused:
            self._receive(now)
            for connection in self.seats.people:
                connection.flush(now)
            return
        if self.world.is_over and (recipe := self.round.next_planet(self.seats.people_slots())):
            self._begin_round(self.round.number + 1, recipe, self.world.tick)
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
        for connection, seat in self.seats.people.items():
            self.round.leave(seat)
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

    def _begin_round(self, number: int, recipe: Recipe, tick: int) -> None:
        for seat in self.seats:
            self.round.leave(seat)
        recipe = msgspec.structs.replace(recipe, seats=max(len(self.seats), self._bots_wanted(0)))
        self.round = Round(number, recipe, tick, self._settings, self._tuning, self._rules, self._saves)
        self._controller.begin(self.world)
        for seat in self.seats:
            if self.round.planet_number == 1:
                # Bots start each expedition fresh, or on an old server they would outclass every newcomer.
                seat.expedition_score, seat.savings = 0, Savings()
            if seat.connection:
                seat.connection.send_message(self.round.announcement())
            else:
                self.round.enter(seat)

    def _receive(self, now: float) -> None:
        for change in self._listener.poll(now):
            self._set_paused(False)
            if isinstance(change, Joined):
                self._admit(change.connection, change.greeting, now)
            elif seat := self.seats.people.get(change.connection):
                log.info("%s left", seat.name)
                self._unseat(seat)
                self._seat_bots()
        for connection, seat in self.seats.people.items():
            for data in connection.take_messages():
                try:
                    self._obey(seat, messages.decode(data, messages.FromClient))
                except BadMessage:
                    connection.close(_UNREADABLE, now)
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
        log.info("%s joined", self._seat(slot, hello.name, connection).name)
        settings = self._settings
        connection.send_message(encode(Welcome(settings.name, slot, self._tuning, self._rules, settings.mode)))
        connection.send_message(self.round.announcement())
        connection.send_message(self._roll.whole())

    def _obey(self, seat: Seat, message: messages.FromClient) -> None:
        match message:
            case Ready(number):
                if number == self.round.number and not self.round.has(seat):
                    self.round.enter(seat)
            case SetSwitches():
                self.round.set_switches(seat, message)
            case Inspect(slot):
                seat.inspected = slot if self._settings.insight else None
            case Pause(paused):
                self._set_paused(paused and self._settings.pausable and len(self.seats.people) == 1)
            case Say() | Decree() | Spectate() | Look():
                pass
            case _ if self.round.steward and self.round.has(seat):
                self.round.steward.obey(seat.slot, message)

    def _set_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            for connection in self.seats.people:
                connection.send_message(encode(Pause(paused)))

    def _bots_wanted(self, people: int) -> int:
        return max(min(self._settings.bots, self._settings.max_players) - people, 0)

    def _seat_bots(self) -> None:
        while len(self.seats.bots) < self._bots_wanted(len(self.seats.people)):
            slot = self.seats.free_slot()
            assert slot is not None
            self.round.enter(self._seat(slot, self._controller.bot_name(slot), None))

    def _seat(self, slot: int, name: str, connection: Connection | None) -> Seat:
        team = team_for(self._settings.mode, self._settings.teams, slot, [seat.team for seat in self.seats])
        return self.seats.add(slot, name, team, connection)

    def _unseat(self, seat: Seat) -> None:
        self.round.leave(seat)
        self.seats.remove(seat)

    def _publish(self, now: float) -> None:
        world, tick = self.world, self.world.tick
        if tick % _STANDINGS_TICKS == 0 and self.seats.people:
            self._look_after_people(show_ping=tick % _PING_TICKS == 0)
            self._roll.send_changes(world)
        if world.events.count:
            self._roll.log_deeds(world)
        self.round.publish(self.seats.people_slots(), now)
        for connection, seat in self.seats.people.items():
            if (tick + seat.slot) % SNAPSHOT_TICKS == 0:  # else messages would not wait to share a snapshot's packet
                connection.flush(now)

    def _look_after_people(self, show_ping: bool) -> None:
        for connection, seat in self.seats.people.items():
            self.round.inbox.measure(seat.slot, connection.stats)
            if show_ping or not seat.ping_ms:
                seat.ping_ms = round(connection.stats.rtt * 1000)
            if seat.inspected is not None:
                connection.send_message(encode(Thoughts(self._controller.inspect(self.world, seat.inspected))))
