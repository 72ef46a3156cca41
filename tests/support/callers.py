"""Clients that speak the protocol and nothing else: cheap, and free to misbehave."""

import itertools
from dataclasses import replace
from unittest.mock import patch

import msgspec
import pytest

from game.client.net.login import Login
from game.core.vec import vec
from game.planet.planet import PlanetSpec
from game.protocol import messages
from game.protocol.lobby import Lobby
from game.protocol.messages import Hello, NewRound, Ready, Standings, Welcome, encode
from game.protocol.party import ChatMessage
from game.protocol.version import PROTOCOL
from game.server.ai_interface import NullAi
from game.sim.events import EventKind, announce
from game.sim.limits import ticks
from game.sim.step import step
from netcode.security.identity import Identity
from tests.support.planets import shared_planet
from tests.support.stepper import GROUNDED, SERVER, Match

QUICK = msgspec.structs.replace(
    GROUNDED, expedition=msgspec.structs.replace(GROUNDED.expedition, planets=2, burst_seconds=0.1, shop_seconds=20.0)
)

_ports = itertools.count(2000)


class Caller:
    def __init__(self, match, name, identity, address, protocol, password="", spectate=False, unattended=False):
        self.match, self.identity, self.frame_seconds = match, identity, itertools.repeat(1 / 30)
        self.received, self.standings, self.snapshots = [], {}, 0
        port = match.network.port((address, next(_ports)))
        self.loads = True  # it answers a `NewRound` at once
        hello = Hello(name, spectate, unattended=unattended)
        self.login = Login(port, SERVER, identity, hello, password, match.now, protocol=protocol)

    @property
    def connection(self):
        return self.login.connection

    @property
    def farewell(self):
        return self.login.closed and self.login.closed.text

    @property
    def slot(self):
        return self.all(Welcome)[-1].slot

    @property
    def character(self):
        return self.match.world.characters[self.slot]

    @property
    def lines(self):
        return [(said.name, said.text) for said in self.all(ChatMessage)]

    def last(self, kind):
        return self.all(kind)[-1]

    def all(self, kind):
        return [message for message in self.received if isinstance(message, kind)]

    def send(self, *sent, wait=0.15):
        for message in sent:
            self.connection.send_message(encode(message))
        self.match.run(wait)

    def leave(self):
        self.connection.close("Goodbye", self.match.now)
        self.match.run(0.1)

    def advance(self, now):
        self.login.poll(now)
        if self.connection is None:
            return
        for data in self.connection.take_messages():
            self.received.append(message := messages.decode(data, messages.FromServer))
            if isinstance(message, NewRound) and self.loads:
                self.connection.send_message(encode(Ready(message.round)))
            elif isinstance(message, Standings):
                self.standings = {slot: row for slot, row in self.standings.items() if slot not in message.left}
                self.standings |= {row.slot: row for row in message.changed}
        self.snapshots += len(self.connection.take_payloads())
        self.connection.flush(now)


class Party(Match):
    def __init__(self, **options):
        super().__init__(**{"controller": NullAi()} | options)

    def dial(self, name="Alice", identity=None, address="127.0.0.1", protocol=PROTOCOL, **hello):
        caller = Caller(self, name, identity or Identity.generate(), address, protocol, **hello)
        self.schedule(caller)
        return caller

    def call(self, *arguments, **options):
        """Dial, and run until the caller is in the game or has been turned away."""
        caller = self.dial(*arguments, **options)
        self.run_until(lambda: caller.snapshots or caller.farewell, 8.0)
        return caller

    def board(self, *arguments, **options):
        """Dial, and run until the caller is in the lobby."""
        caller = self.dial(*arguments, **options)
        self.run_until(lambda: caller.all(Lobby) or caller.farewell, 8.0)
        self.run(0.3)
        return caller

    def command(self, line):
        answer = self.server.commands.run(line, self.now)
        self.run(0.3)
        return answer

    def stand(self, caller, site):
        self.place(caller, site.position, site.position + site.heading)

    def skip_to(self, phase, seconds=0.0):
        """The next tick is so long after the first of `phase`."""
        self.world.tick = self.world.expedition.timeline.begins(phase) + ticks(seconds) - 1

    def clear_crystals(self):
        self.world.expedition.seats, self.world.expedition.pickups["value"][:] = 0, 0

    def live_zone(self):
        return int(self.world.zones["dormant"].argmin())


@pytest.fixture
def one_planet():
    """Every recipe gives the same ground, made once. Callers never look at it."""
    with patch("game.server.round.generate", lambda spec: replace(shared_planet(PlanetSpec(1, 0)), spec=spec)):
        yield


def strike(match, victim, attacker, damage):
    """A hit in the next step, dealt by the game's own rules."""
    match.world.characters[victim].vitals.protection = 0

    def stepping(world):
        place = vec(world.characters[victim].position)
        announce(world.events, EventKind.HIT, place, actor=attacker, target=victim, damage=damage)
        step(world)

    tick = match.world.tick
    with patch("game.server.server.step", stepping):
        match.run_until(lambda: match.world.tick > tick, 1.0)


def kill(match, victim, attacker):
    """A player with team mates takes two blows, since the first only downs them."""
    strike(match, victim, attacker, 1000.0)
    if match.world.characters[victim].downed:
        strike(match, victim, attacker, 1000.0)
