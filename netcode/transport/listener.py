"""The server's end of the transport: admits new clients, and routes datagrams to their connections."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from netcode.discovery.search import Advertiser
from netcode.security.admission import Admission
from netcode.security.identity import Identity
from netcode.transport.connection import MAX_CLIENT_MESSAGE, TIMEOUT, Connection
from netcode.transport.disconnect import Disconnect, DisconnectCause
from netcode.transport.packets import Dropped, HandshakePacket, PacketKind, is_sealed, unpack_handshake
from netcode.transport.stalls import StallDetector
from netcode.transport.udp import Address, Port

PACKETS_PER_POLL = 32  # from one connection: half a second of an honest client's


@dataclass(frozen=True, slots=True)
class Joined:
    connection: Connection
    greeting: bytes


@dataclass(frozen=True, slots=True)
class Left:
    connection: Connection


@dataclass(slots=True)
class _Route:
    connection: Connection
    attempt: int
    left_at: float | None = None


class Listener:
    def __init__(
        self, port: Port, identity: Identity, protocol: int, describe: Callable[[], bytes] | None = None
    ) -> None:
        """`describe` gives the advert for LAN discovery. Without it, searches do not find this server."""
        self.dropped: Counter[str] = Counter()
        self._port = port
        self._admission = Admission(port, identity, protocol, self.dropped)
        self._advertiser = Advertiser(port, protocol, describe) if describe else None
        self._routes: dict[Address, _Route] = {}
        self._connected: dict[bytes, _Route] = {}  # by public key: those that have joined and not left
        self._events: list[Joined | Left] = []
        self._stalls = StallDetector()

    def poll(self, now: float) -> list[Joined | Left]:
        """Read the port. Each `Joined` is followed, in this poll or a later one, by exactly one `Left`."""
        if lost_time := self._stalls.lost_time(now):
            for connected in self._connected.values():
                connected.connection.discount_stall(lost_time)
        heard: dict[Address, int] = {}  # authentic packets only, or a forger could use up another's quota
        for datagram, address in self._port.receive(now):
            try:
                if not is_sealed(datagram):
                    self._receive_handshake(unpack_handshake(datagram), address, now)
                elif route := self._routes.get(address):
                    if (count := heard.get(address, 0)) >= PACKETS_PER_POLL:
                        raise Dropped("busy")
                    route.connection.receive(datagram, now)
                    heard[address] = count + 1
                else:
                    raise Dropped("stranger")
            except Dropped as drop:
                self.dropped[drop.cause] += 1
        self._admission.work(now)
        self._sweep(now)
        events, self._events = self._events, []
        return events

    def _receive_handshake(self, packet: HandshakePacket, address: Address, now: float) -> None:
        route = self._routes.get(address)
        if packet.kind is PacketKind.SEARCH and self._advertiser:
            self._advertiser.answer(packet, address, now)
        elif route and route.attempt == packet.attempt:
            if packet.kind is not PacketKind.PROOF:
                raise Dropped("replayed")
            route.connection.remind(now)
        elif admitted := self._admission.receive(packet, address, now):
            greeting, keys = admitted
            replaced = Disconnect(DisconnectCause.REPLACED, "A newer connection took this one's place.")
            for old in (route, self._connected.get(keys.peer)):
                if old and old.left_at is None:
                    old.connection.end(replaced, now)
                    self._report_left(old, now)
            connection = Connection(self._port, address, keys, MAX_CLIENT_MESSAGE, now)
            self._routes[address] = self._connected[keys.peer] = _Route(connection, packet.attempt)
            self._events.append(Joined(connection, greeting))

    def _sweep(self, now: float) -> None:
        """A closed connection keeps its route for a while, to repeat its reason to a peer that missed it."""
        for route in list(self._routes.values()):
            if route.left_at is None:
                route.connection.check_silence(now)
                if route.connection.closed:
                    self._report_left(route, now)
            elif now - route.left_at >= TIMEOUT:
                del self._routes[route.connection.address]

    def _report_left(self, route: _Route, now: float) -> None:
        route.left_at = now
        del self._connected[route.connection.peer_key]
        self._events.append(Left(route.connection))
