"""The server's side of the handshake, and the limits on what a stranger can make it spend."""

from collections import Counter
from dataclasses import dataclass

from netcode.security.cipher import Keys
from netcode.security.cookie import Cookies
from netcode.security.handshake import Responder
from netcode.security.identity import Identity
from netcode.transport.packets import COOKIE_SIZE, KEY_SIZE, Dropped, HandshakePacket, PacketKind
from netcode.transport.rate_limit import TokenBucket, TokenBuckets
from netcode.transport.udp import Address, Port

STEPS_PER_POLL = 256
STEPS_PER_POLL_PER_HOST = 64
MAX_HALF_OPEN = 512
MAX_HALF_OPEN_PER_HOST = 64
HALF_OPEN_SECONDS = 5.0
EXCHANGES_PER_SECOND = 60.0
EXCHANGES_AT_ONCE = 4.0
ATTEMPTS_PER_SECOND_PER_HOST = 2.0
ATTEMPTS_AT_ONCE_PER_HOST = 200.0  # the fullest server's guests may all share one address

_Name = tuple[Address, int]  # who, and which attempt


@dataclass(slots=True)
class _HalfOpen:
    offered_at: float
    responder: Responder | None = None  # None while it waits for its turn


class Admission:
    """Answers each step with at most one datagram that is no longer, and never sends unasked."""

    def __init__(self, port: Port, identity: Identity, protocol: int, dropped: Counter[str]) -> None:
        self._port = port
        self._identity = identity
        self._protocol = protocol
        self._dropped = dropped
        self._cookies = Cookies()
        self._half_open: dict[_Name, _HalfOpen] = {}  # oldest first
        self._waiting_offers: dict[_Name, bytes] = {}  # oldest first
        self._per_host: Counter[str] = Counter()
        self._exchanges = TokenBucket(EXCHANGES_PER_SECOND, EXCHANGES_AT_ONCE)
        self._attempts = TokenBuckets(ATTEMPTS_PER_SECOND_PER_HOST, ATTEMPTS_AT_ONCE_PER_HOST)
        self._steps = 0  # heeded in this poll
        self._steps_by_host: Counter[str] = Counter()

    def receive(self, step: HandshakePacket, address: Address, now: float) -> tuple[bytes, Keys] | None:
        """The greeting and the keys, if this step finishes a handshake."""
        name, host = (address, step.attempt), address[0]
        if self._steps >= STEPS_PER_POLL or self._steps_by_host[host] >= STEPS_PER_POLL_PER_HOST:
            raise Dropped("busy")
        self._steps += 1
        self._steps_by_host[host] += 1
        if not step.speaks(self._protocol):
            if step.kind is PacketKind.HELLO:
                self._answer(name, PacketKind.MISMATCH, b"", now)
            raise Dropped("other protocol")
        match step.kind:
            case PacketKind.HELLO:
                self._answer(name, PacketKind.COOKIE, self._cookies.make(address, step.attempt, now), now)
            case PacketKind.OFFER:
                self._receive_offer(name, step.body, now)
            case PacketKind.PROOF:
                return self._receive_proof(name, step.body, now)
            case _:
                raise Dropped("unexpected")
        return None

    def work(self, now: float) -> None:
        """At the end of each poll: forget stale handshakes, and do the key exchanges whose turn has come."""
        self._steps = 0
        self._steps_by_host.clear()
        while self._half_open:
            name, oldest = next(iter(self._half_open.items()))
            if now - oldest.offered_at < HALF_OPEN_SECONDS:
                break
            self._forget(name)
        while self._waiting_offers and self._exchanges.spend(now):
            self._exchange_keys(next(iter(self._waiting_offers)), now)

    def _receive_offer(self, name: _Name, body: bytes, now: float) -> None:
        address, attempt = name
        if not self._cookies.accepts(body[:COOKIE_SIZE], address, attempt, now):
            self._answer(name, PacketKind.RETRY, b"", now)
            raise Dropped("bad cookie")
        if known := self._half_open.get(name):
            if known.responder:
                self._answer(name, PacketKind.REPLY, known.responder.reply, now)
            return
        host = address[0]
        has_room = len(self._half_open) < MAX_HALF_OPEN and self._per_host[host] < MAX_HALF_OPEN_PER_HOST
        if not (has_room and self._attempts.spend(host, now)):
            raise Dropped("busy")
        self._per_host[host] += 1
        self._half_open[name] = _HalfOpen(now)
        self._waiting_offers[name] = body[COOKIE_SIZE : COOKIE_SIZE + KEY_SIZE]

    def _exchange_keys(self, name: _Name, now: float) -> None:
        _, attempt = name
        try:
            responder = Responder(self._identity, self._protocol, attempt, self._waiting_offers.pop(name))
        except Dropped as drop:
            self._dropped[drop.cause] += 1
            self._forget(name)
        else:
            self._half_open[name].responder = responder
            self._answer(name, PacketKind.REPLY, responder.reply, now)

    def _receive_proof(self, name: _Name, proof: bytes, now: float) -> tuple[bytes, Keys]:
        known = self._half_open.get(name)
        if known is None or known.responder is None:
            self._answer(name, PacketKind.RETRY, b"", now)
            raise Dropped("unexpected")
        self._forget(name)
        return known.responder.verify(proof)

    def _forget(self, name: _Name) -> None:
        del self._half_open[name]
        self._waiting_offers.pop(name, None)
        address, _ = name
        host = address[0]
        self._per_host[host] -= 1
        if not self._per_host[host]:
            del self._per_host[host]

    def _answer(self, name: _Name, kind: PacketKind, body: bytes, now: float) -> None:
        address, attempt = name
        self._port.send(HandshakePacket(kind, self._protocol, attempt, body).pack(), address, now)
