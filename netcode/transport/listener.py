"""The server's end of the transport: admits new clients, and routes datagrams to their connections."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from netcode.discovery.search import Advertiser
from netcode.security.admission import Admission
from netcode.security.cipher import Keys
from netcode.security.identity import Identity
from netcode.transport.connection import MAX_CLIENT_MESSAGE, TIMEOUT, Connection
from netcode.transport.disconnect import Disconnect, DisconnectCause
from netcode.transport.packets import (
    CONNECTION_ID,
    Dropped,
    HandshakePacket,
    PacketKind,
    is_sealed,
    unpack_handshake,
)
from netcode.transport.stalls import StallDetector
from netcode.transport.udp import Address, Port

PACKETS_PER_POLL = 32  # from one connection: half a second of an honest client's
PRESUMED_GONE = 0.5  # seconds of silence, after which a new connection with the same key replaces the old one

_REPLACED = Disconnect(DisconnectCause.REPLACED, "A newer connection took this one's place.")
_IN_USE = Disconnect(DisconnectCause.IDENTITY_IN_USE, "Another client is connected with this identity.")


@dataclass(frozen=True, slots=True)
class Joined:
    connection: Connection
    greeting: bytes


@dataclass(frozen=True, slots=True)
class Left:
    connection: Connection


@dataclass(slots=True, eq=False)
class _Route:
    connection: Connection
    connection_id: bytes
    attempt: int
    greeting: bytes
    opened_at: float
    closed_at: float | None = None


class Listener:
    def __init__(
        self, port: Port, identity: Identity, protocol: int, describe: Callable[[], bytes] | None = None
    ) -> None:
        """`describe` gives the advert for LAN discovery. Without it, searches do not find this server."""
        self.dropped: Counter[str] = Counter()
        self._port = port
        self._admission = Admission(port, identity, protocol, self.dropped)
        self._advertiser = Advertiser(port, protocol, describe) if describe else None
        self._by_id: dict[bytes, _Route] = {}  # all of them, oldest first
        self._by_address: dict[Address, _Route] = {}  # for handshake packets, which carry no connection ID
        self._connected: dict[bytes, _Route] = {}  # by public key: those that have joined and not left
        self._waiting: list[_Route] = []  # to join, until it is clear whether their key is in use
        self._events: list[Joined | Left] = []
        self._stalls = StallDetector()

    def poll(self, now: float) -> list[Joined | Left]:
        """Read the port. Each `Joined` is followed, in this poll or a later one, by exactly one `Left`."""
        if lost_time := self._stalls.lost_time(now):
            for connected in self._connected.values():
                connected.connection.discount_stall(lost_time)
        heard = self._receive(self._port.receive(now), now)
        self._admission.work(now)
        if routes := self._by_id.values():
            self._sweep([route for route in routes if route not in heard or route.connection.closed], now)
        if self._waiting:
            self._waiting = [route for route in self._waiting if not self._try_to_join(route, now)]
        events, self._events = self._events, []
        return events

    def _receive(self, datagrams: list[tuple[bytes, Address]], now: float) -> dict[_Route, int]:
        """Returns how many packets each connection has taken. Forged ones don't count, or they could use up a quota."""
        heard: dict[_Route, int] = {}
        for datagram, address in datagrams:
            try:
                if not is_sealed(datagram):
                    self._receive_handshake(unpack_handshake(datagram), address, now)
                elif route := self._by_id.get(datagram[CONNECTION_ID]):
                    if (count := heard.get(route, 0)) >= PACKETS_PER_POLL:
                        raise Dropped("busy")
                    if address == route.connection.address:
                        route.connection.receive(datagram, now)
                    else:
                        self._receive_from_elsewhere(route, datagram, address, now)
                    heard[route] = count + 1
                else:
                    raise Dropped("stranger")
            except Dropped as drop:
                self.dropped[drop.cause] += 1
        return heard

    def _receive_from_elsewhere(self, route: _Route, datagram: bytes, address: Address, now: float) -> None:
        old_address = route.connection.address
        route.connection.receive(datagram, now, new_address=address)
        if route.connection.address == address:
            self._forget_address(route, old_address)
            self._by_address[address] = route

    def _receive_handshake(self, packet: HandshakePacket, address: Address, now: float) -> None:
        route = self._by_address.get(address)
        if packet.kind is PacketKind.SEARCH and self._advertiser:
            self._advertiser.answer(packet, address, now)
        elif route and route.attempt == packet.attempt:
            if packet.kind is not PacketKind.PROOF:
                raise Dropped("replayed")
            if route not in self._waiting:
                route.connection.remind(now)
        elif admitted := self._admission.receive(packet, address, now):
            self._open(*admitted, packet.attempt, address, now)

    def _open(self, greeting: bytes, keys: Keys, attempt: int, address: Address, now: float) -> None:
        if keys.receiving_id in self._by_id:
            raise Dropped("busy")  # the client's next PROOF gets a RETRY, and a new attempt has another ID
        if old := self._by_address.get(address):
            old.connection.end(_REPLACED, now)
        connection = Connection(self._port, address, keys, MAX_CLIENT_MESSAGE, now)
        route = _Route(connection, keys.receiving_id, attempt, greeting, now)
        self._by_id[route.connection_id] = self._by_address[address] = route
        self._waiting.append(route)

    def _try_to_join(self, route: _Route, now: float) -> bool:
        """Returns False while it is unclear whether another client with this key has crashed, or is a copy.

        One that has crashed is silent. One that is still heard, well after the newcomer came, keeps its place.
        """
        connection = route.connection
        if connection.closed:
            return True
        if old := self._connected.get(connection.peer_key):
            silence = old.connection.silence(now)
            if silence < PRESUMED_GONE and not old.connection.closed:
                if now - silence > route.opened_at + PRESUMED_GONE:
                    connection.end(_IN_USE, now)
                return connection.closed is not None
            old.connection.end(_REPLACED, now)
            self._note_closed(old, now)
        self._connected[connection.peer_key] = route
        self._events.append(Joined(connection, route.greeting))
        return True

    def _sweep(self, routes: list[_Route], now: float) -> None:
        """A closed connection keeps its route for a while, to repeat its reason to a peer that missed it."""
        for route in routes:
            if route.closed_at is None:
                route.connection.check_silence(now)
                if route.connection.closed:
                    self._note_closed(route, now)
            elif now - route.closed_at >= TIMEOUT:
                del self._by_id[route.connection_id]
                self._forget_address(route, route.connection.address)

    def _note_closed(self, route: _Route, now: float) -> None:
        route.closed_at = now
        if self._connected.get(route.connection.peer_key) is route:
            del self._connected[route.connection.peer_key]
            self._events.append(Left(route.connection))

    def _forget_address(self, route: _Route, address: Address) -> None:
        if self._by_address.get(address) is route:
            del self._by_address[address]
