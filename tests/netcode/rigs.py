"""Connections and whole handshakes in memory, on a manual clock."""

from collections import Counter

from netcode.security.cipher import Keys
from netcode.security.identity import Identity
from netcode.transport.conditioner import PROFILES, LinkProfile, MemoryNetwork, SimulatedLink
from netcode.transport.connection import MAX_CLIENT_MESSAGE, MAX_SERVER_MESSAGE, Connection
from netcode.transport.dialer import Dialer
from netcode.transport.listener import Listener
from netcode.transport.packets import Dropped

TICK = 1 / 60
PROTOCOL = 7
SERVER = ("192.0.2.1", 28765)
CLIENT = ("192.0.2.2", 50000)
UP_KEY, DOWN_KEY = b"u" * 32, b"d" * 32
LAN = PROFILES["lan"]
DEAD = LinkProfile(0, 0, loss=1)
AWFUL = LinkProfile(0.02, 0.25, loss=0.2, duplicates=0.2, burst_seconds=0.4, burst_every=3)


def acked(connection, sent):
    """Those of the payloads `sent`, which are all that it has sent, whose delivery the connection now reports."""
    assert connection.acked < 1 << len(sent)
    return {sent[-1 - back] for back in range(connection.acked.bit_length()) if connection.acked >> back & 1}


class Tap:
    """A port that keeps a copy of what it sends."""

    def __init__(self, port):
        self.sent = []
        self.receive, self.close = port.receive, port.close
        self._port = port

    def send(self, datagram, address, now):
        self.sent.append(datagram)
        self._port.send(datagram, address, now)


class Nat:
    """A port whose address can change under its owner. What is sent to the old address is then lost."""

    def __init__(self, network, address):
        self._network, self._port = network, network.port(address)

    def rebind(self, address):
        self._port.close()
        self._port = self._network.port(address)

    def send(self, datagram, address, now):
        self._port.send(datagram, address, now)

    def receive(self, now):
        return self._port.receive(now)

    def close(self):
        self._port.close()


class Pair:
    """Two connections that already share keys."""

    def __init__(self, profile=LAN, seed=0, first_number=0):
        network = MemoryNetwork()
        self.now = 0.0
        self.dropped = Counter()
        self.link = SimulatedLink(network.port(CLIENT), profile, seed)
        self.up, self.down = Tap(self.link), Tap(network.port(SERVER))
        client_keys, server_keys = Keys(UP_KEY, DOWN_KEY, b"server"), Keys(DOWN_KEY, UP_KEY, b"client")
        self.client = Connection(self.up, SERVER, client_keys, MAX_SERVER_MESSAGE, 0.0, first_number)
        self.server = Connection(self.down, CLIENT, server_keys, MAX_CLIENT_MESSAGE, 0.0, first_number)

    def step(self, seconds=TICK):
        self.client.flush(self.now)
        self.server.flush(self.now)
        self.now += seconds
        for port, connection in ((self.up, self.client), (self.down, self.server)):
            for datagram, _ in port.receive(self.now):
                try:
                    connection.receive(datagram, self.now)
                except Dropped as drop:
                    self.dropped[drop.cause] += 1

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.step()


class Party:
    """A listener and any number of dialers. `events` is everything that the listener has reported."""

    def __init__(self, refusal=None):
        self.network = MemoryNetwork()
        self.now = 0.0
        self.identity = Identity.generate()
        self.port = Tap(self.network.port(SERVER))
        self.listener = Listener(self.port, self.identity, PROTOCOL)
        self.refusal = refusal
        self.events = []
        self.dialers = []

    def port_at(self, address, profile=LAN, seed=0):
        return SimulatedLink(self.network.port(address), profile, seed)

    def dial(self, port=None, identity=None, protocol=PROTOCOL, greeting=b"hello", patience=5.0):
        port = port or self.port_at(CLIENT)
        dialer = Dialer(port, SERVER, identity or Identity.generate(), protocol, greeting, self.now, patience)
        self.dialers.append(dialer)
        return dialer

    def step(self):
        self.now += TICK
        for dialer in self.dialers:
            dialer.poll(self.now)
            if dialer.connection:
                dialer.connection.flush(self.now)
        self.events += self.listener.poll(self.now)
        for event in self.events:
            if self.refusal:
                event.connection.close(self.refusal, self.now)
            event.connection.flush(self.now)

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.step()

    def story(self):
        return [type(event).__name__ for event in self.events]
