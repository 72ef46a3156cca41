"""The server's side of the handshake, with rate limits against denial of service by unauthenticated peers."""

from collections import Counter
from dataclasses import dataclass

from netcode.security.cipher import Keys
from netcode.security.cookie import Cookies
from netcode.security.handshake import Responder
from netcode.security.identity import Identity
from netcode.transport.packets import COOKIE_SIZE, KEY_SIZE, Dropped, HandshakePacket, PacketKind
from netcode.transport.rate_limit import TokenBucket, TokenBuckets
from netcode.transport.udp import Address, Port

PACKETS_PER_POLL = 256
PACKETS_PER_POLL_PER_HOST = 64
MAX_HALF_OPEN = 512
MAX_HALF_OPEN_PER_HOST = 64
HALF_OPEN_SECONDS = 5.0
EXCHANGES_PER_SECOND = 60.0
EXCHANGES_AT_ONCE = 4.0
ATTEMPTS_PER_SECOND_PER_HOST = 2.0
ATTEMPTS_AT_ONCE_PER_HOST = 200.0  # all the clients of a full server may be behind one NAT

_HandshakeId = tuple[Address, int]  # the peer, and its attempt number


@dataclass(slots=True)
class _HalfOpen:
    offered_at: float
    responder: Responder | None = None  # None while it is queued for its key exchange


class Admission:
    """Answers each packet with at most one that is no longer, and never sends unasked, so it amplifies nothing."""

    def __init__(self, port: Port, identity: Identity, protocol: int, dropped: Counter[str]) -> None:
        self._port = port
        self._identity = identity
        self._protocol = protocol
        self._dropped = dropped
        self._cookies = Cookies()
        self._half_open: dict[_HandshakeId, _HalfOpen] = {}  # oldest first
        self._waiting_offers: dict[_HandshakeId, bytes] = {}  # oldest first
        self._per_host: Counter[str] = Counter()
        self._exchanges = TokenBucket(EXCHANGES_PER_SECOND, EXCHANGES_AT_ONCE)
        self._attempts = TokenBuckets(ATTEMPTS_PER_SECOND_PER_HOST, ATTEMPTS_AT_ONCE_PER_HOST)
        self._packets = 0  # handled in this poll
        self._packets_by_host: Counter[str] = Counter()

    def receive(self, packet: HandshakePacket, address: Address, now: float) -> tuple[bytes, Keys] | None:
        """Returns the client's greeting and the session keys if this packet finishes a handshake."""
        handshake, host = (address, packet.attempt), address[0]
        if self._packets >= PACKETS_PER_POLL or self._packets_by_host[host] >= PACKETS_PER_POLL_PER_HOST:
            raise Dropped("busy")
        self._packets += 1
        self._packets_by_host[host] += 1
        if not packet.speaks(self._protocol):
            if packet.kind is PacketKind.HELLO:
                self._answer(handshake, PacketKind.MISMATCH, b"", now)
            raise Dropped("other protocol")
        match packet.kind:
            case PacketKind.HELLO:
                self._answer(handshake, PacketKind.COOKIE, self._cookies.make(address, packet.attempt, now), now)
            case PacketKind.OFFER:
                self._receive_offer(handshake, packet.body, now)
            case PacketKind.PROOF:
                return self._receive_proof(handshake, packet.body, now)
            case _:
                raise Dropped("unexpected")
        return None

    def work(self, now: float) -> None:
        """Call at the end of each poll. Expires half-open handshakes, and does the key exchanges that are due."""
        self._packets = 0
        self._packets_by_host.clear()
        while self._half_open:
            handshake, oldest = next(iter(self._half_open.items()))
            if now - oldest.offered_at < HALF_OPEN_SECONDS:
                break
            self._forget(handshake)
        while self._waiting_offers and self._exchanges.spend(now):
            self._exchange_keys(next(iter(self._waiting_offers)), now)

    def _receive_offer(self, handshake: _HandshakeId, body: bytes, now: float) -> None:
        address, attempt = handshake
        if not self._cookies.accepts(body[:COOKIE_SIZE], address, attempt, now):
            self._answer(handshake, PacketKind.RETRY, b"", now)
            raise Dropped("bad cookie")
        if known := self._half_open.get(handshake):
            if known.responder:
                self._answer(handshake, PacketKind.REPLY, known.responder.reply, now)
            return
        host = address[0]
        has_room = len(self._half_open) < MAX_HALF_OPEN and self._per_host[host] < MAX_HALF_OPEN_PER_HOST
        if not (has_room and self._attempts.spend(host, now)):
            raise Dropped("busy")
        self._per_host[host] += 1
        self._half_open[handshake] = _HalfOpen(now)
        self._waiting_offers[handshake] = body[COOKIE_SIZE : COOKIE_SIZE + KEY_SIZE]

    def _exchange_keys(self, handshake: _HandshakeId, now: float) -> None:
        _, attempt = handshake
        try:
            responder = Responder(self._identity, self._protocol, attempt, self._waiting_offers.pop(handshake))
        except Dropped as drop:
            self._dropped[drop.cause] += 1
            self._forget(handshake)
        else:
            self._half_open[handshake].responder = responder
            self._answer(handshake, PacketKind.REPLY, responder.reply, now)

    def _receive_proof(self, handshake: _HandshakeId, proof: bytes, now: float) -> tuple[bytes, Keys]:
        known = self._half_open.get(handshake)
        if known is None or known.responder is None:
            self._answer(handshake, PacketKind.RETRY, b"", now)
            raise Dropped("unexpected")
        self._forget(handshake)
        return known.responder.verify(proof)

    def _forget(self, handshake: _HandshakeId) -> None:
        del self._half_open[handshake]
        self._waiting_offers.pop(handshake, None)
        address, _ = handshake
        host = address[0]
        self._per_host[host] -= 1
        if not self._per_host[host]:
            del self._per_host[host]

    def _answer(self, handshake: _HandshakeId, kind: PacketKind, body: bytes, now: float) -> None:
        address, attempt = handshake
        self._port.send(HandshakePacket(kind, self._protocol, attempt, body).pack(), address, now)
