"""A client that costs almost nothing to run: it moves, shoots and acknowledges, but predicts and draws nothing."""

import numpy as np

from game.core.kernels import new_table
from game.core.vec import cross, length, tangent, unit, vec
from game.planet.generate import generate
from game.protocol import messages
from game.protocol.commands import pack_commands
from game.protocol.messages import Hello, NewRound, Ready, Welcome, encode
from game.protocol.snapshot import HEADER_BYTES, unpack_header
from game.protocol.version import PROTOCOL
from game.sim.character.state import Character
from game.sim.command import STICK, Button, Command, point, pressed_again
from game.sim.lag_compensation.client_view import ALL_SAMPLES, SUBTICKS
from game.sim.limits import MAX_SEATS, SNAPSHOT_TICKS
from netcode.replication.baselines import read_entities
from netcode.replication.entities import RING, new_stream
from netcode.security.identity import Identity
from netcode.transport.dialer import Dialer

_AHEAD = 5  # ticks that its commands are early
_DECIDE_TICKS = 6
_ZONES, _IN_A_ZONE = 5, 6.0
_LEAD = 3 * SUBTICKS


class LoadClient:
    def __init__(self, port, address, number, now):
        self.port, self.number, self.round, self.me = port, number, None, None
        self.weapon = 0
        self.dialer = Dialer(
            self.port,
            address,
            Identity.generate(),
            PROTOCOL,
            encode(Hello(f"Load {number}", unattended=True)),
            now,
            30.0,
        )
        self._stream, self._owners = new_stream(Character, MAX_SEATS)
        self._sent_masks = np.zeros(MAX_SEATS, np.int64)
        self._commands = new_table(Command, RING)
        self._slot = self._newest = self._tick = 0
        self._intent = new_table(Command, 1)

    def receive(self, now):
        self.dialer.poll(now)
        assert not self.dialer.closed, self.dialer.closed.text
        if not (connection := self.dialer.connection):
            return
        for data in connection.take_messages():
            message = messages.decode(data, messages.FromServer)
            if isinstance(message, Welcome):
                self._slot = message.slot
            elif isinstance(message, NewRound):
                self.round, self._newest = message, message.tick
                connection.send_message(encode(Ready(message.round)))
        for payload in connection.take_payloads():
            self._newest = unpack_header(payload, self._newest).tick
            data = np.frombuffer(payload, np.uint8)
            read_entities(data, 8 * HEADER_BYTES, self._stream, self._sent_masks, self._newest, 0, SNAPSHOT_TICKS)
            self.me = self._owners[self._newest % RING, self._slot]

    def decide(self, zone, radius, others, now):
        """Run to `zone`, then circle it at `radius` and fire at the nearest of the `others`, a table of positions."""
        command, feet = self._intent[0], vec(self.me.position)
        up, distances = unit(feet), np.linalg.norm(others - self.me.position, axis=1)
        distances[distances < 0.5] = np.inf
        eye, way = feet + up * 1.4, tangent(zone - feet, up)
        fighting = length(zone - feet) < 25.0 and distances.min() < 25.0
        aim = vec(others[distances.argmin()]) + up * 1.2 if fighting else eye + way * 20.0
        point(command, unit(aim - eye), aim)
        if length(zone - feet) < radius - 2.0:
            way = -way
        elif length(zone - feet) < radius or length(vec(self.me.velocity)) < 2.0:
            way = cross(way, up) * (1.0 if (now / 2 + self.number) % 2 < 1 else -1.0)
            if length(vec(self.me.velocity)) < 2.0:
                command.presses.jump = pressed_again(command.presses.jump)
        heading = tangent(aim - eye, up)
        command.forward, command.right = (
            round(STICK * np.dot(way, heading)),
            round(STICK * np.dot(way, cross(heading, up))),
        )
        command.buttons, command.generation = Button.FIRE if fighting else Button.SPRINT, self.me.generation
        command.lead, command.arrived, command.weapon = _LEAD, ALL_SAMPLES, self.weapon
        if fighting and self.weapon:  # the first weapon fires while its trigger is held, but some need a pull each time
            command.presses.fire = pressed_again(command.presses.fire)

    def send(self, now):
        if self.me is not None:
            first, self._tick = (
                self._tick + 1,
                min(max(self._tick + 1, self._newest + _AHEAD), self._newest + 2 * _AHEAD),
            )
            for tick in range(max(first, self._tick - _AHEAD), self._tick + 1):
                self._commands[tick % RING] = self._intent[0]
                self._commands["view_age"][tick % RING] = (_AHEAD + 4) * SUBTICKS
                self._commands["newest_age"][tick % RING] = tick - self._newest
            self.dialer.connection.send(
                pack_commands(self.round.round, self._commands, self._tick - 2, self._tick), now
            )
        elif self.dialer.connection:
            self.dialer.connection.flush(now)


class Crowd:
    """A load client on each port. They fight at the nearest of the places in `rally`: by default, five zones."""

    def __init__(self, ports, address, now):
        self.clients = [LoadClient(port, address, number, now) for number, port in enumerate(ports)]
        self.planet = None  # once all have landed
        self.rally = None  # places, and how far from them to stay
        self._tick, self._counted_from = 0, None

    def act(self, now):
        clients, self._tick = self.clients, self._tick + 1
        for client in clients:
            client.receive(now)
        if self.planet is None and all(client.me is not None for client in clients):
            self.planet = generate(clients[0].round.spec)
            self.rally = self.rally or (self.planet.zones["position"][:_ZONES], _IN_A_ZONE)
        if self.planet:
            places, (goals, radius) = self.places(), self.rally
            for client in clients[self._tick % _DECIDE_TICKS :: _DECIDE_TICKS]:
                client.decide(vec(goals[np.argmax(goals @ client.me.position)]), radius, places, now)
        for client in clients:
            client.send(now)

    def places(self):
        return np.array([client.me.position for client in self.clients])

    def start_counting(self, now):
        self._counted_from = now, self._received()

    def down_kb_s(self, now):
        """Of UDP payload, for each client."""
        since, received = self._counted_from
        return (self._received() - received) / len(self.clients) / (now - since) / 1000

    def close(self):
        for client in self.clients:
            client.port.close()

    def _received(self):
        return sum(client.dialer.connection.stats.bytes_received for client in self.clients)
