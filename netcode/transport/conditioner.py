"""Network simulation: a link conditioner that adds latency and loss to any port, and an in-memory network."""

import heapq
import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import inf

from netcode.transport.udp import Address, Port

_MEMORY_BUFFER = 4096  # datagrams; like a socket's buffer, it bounds a port that nobody reads


@dataclass(frozen=True, slots=True)
class LinkProfile:
    """One direction of a link. Delays are seconds; `loss` and `duplicates` are probabilities."""

    min_delay: float
    max_delay: float
    loss: float
    duplicates: float = 0.0
    burst_seconds: float = 0.0  # everything is lost for this long...
    burst_every: float = 0.0  # ...at the end of each period of this length

    def in_burst(self, now: float) -> bool:
        return self.burst_every > 0 and now % self.burst_every >= self.burst_every - self.burst_seconds


_PERFECT = LinkProfile(0.0, 0.0, 0.0)
PROFILES = {"lan": _PERFECT, "average": LinkProfile(0.030, 0.060, 0.01), "bad": LinkProfile(0.100, 0.200, 0.05)}


class _Direction:
    def __init__(self, profile: LinkProfile, rng: random.Random) -> None:
        self.profile = profile
        self._rng = rng
        self._order = count()  # datagrams due together keep their order
        self._in_flight: list[tuple[float, int, bytes, Address]] = []

    @property
    def is_clear(self) -> bool:
        """Whether datagrams can bypass this direction unchanged."""
        return self.profile is _PERFECT and not self._in_flight

    def put(self, datagram: bytes, address: Address, now: float) -> None:
        profile, rng = self.profile, self._rng
        if profile.in_burst(now) or rng.random() < profile.loss:
            return
        for _ in range(2 if rng.random() < profile.duplicates else 1):
            due = now + rng.uniform(profile.min_delay, profile.max_delay)
            heapq.heappush(self._in_flight, (due, next(self._order), datagram, address))

    def take_due(self, now: float) -> Iterator[tuple[bytes, Address]]:
        while self._in_flight and self._in_flight[0][0] <= now:
            _, _, datagram, address = heapq.heappop(self._in_flight)
            yield datagram, address


class SimulatedLink:
    """Delays, loses, copies and reorders both directions of a port. Each datagram draws its own delay."""

    def __init__(
        self, port: Port, profile: LinkProfile, seed: int | None = None, inbound: LinkProfile | None = None
    ) -> None:
        rng = random.Random(seed)
        self._port = port
        self._outbound = _Direction(profile, rng)
        self._inbound = _Direction(inbound or profile, rng)
        self._last_sent = 0.0

    def set_profile(self, profile: LinkProfile, inbound: LinkProfile | None = None) -> None:
        """Datagrams already on their way keep their delays."""
        self._outbound.profile = profile
        self._inbound.profile = inbound or profile

    def send(self, datagram: bytes, address: Address, now: float) -> None:
        self._last_sent = now
        if self._outbound.is_clear:
            self._port.send(datagram, address, now)
            return
        self._outbound.put(datagram, address, now)
        self._release(now, now)

    def receive(self, now: float) -> list[tuple[bytes, Address]]:
        if self._outbound.is_clear and self._inbound.is_clear:
            return self._port.receive(now)
        self._release(now, now)
        for datagram, address in self._port.receive(now):
            self._inbound.put(datagram, address, now)
        return list(self._inbound.take_due(now))

    def close(self) -> None:
        """Flush what is in flight, as a real link would deliver it: it is often the close notice."""
        self._release(inf, self._last_sent)
        self._port.close()

    def _release(self, due_by: float, now: float) -> None:
        for datagram, address in self._outbound.take_due(due_by):
            self._port.send(datagram, address, now)


class MemoryNetwork:
    """Instant, lossless delivery between ports in one process."""

    def __init__(self) -> None:
        self._ports: dict[Address, _MemoryPort] = {}

    def port(self, address: Address) -> Port:
        """A port at this address. It takes over from any earlier one, as after a crash."""
        self._ports[address] = port = _MemoryPort(self._ports, address)
        return port


class _MemoryPort:
    def __init__(self, ports: dict[Address, "_MemoryPort"], address: Address) -> None:
        self.address = address
        self._ports = ports
        self._inbox: deque[tuple[bytes, Address]] = deque(maxlen=_MEMORY_BUFFER)

    def send(self, datagram: bytes, address: Address, now: float) -> None:
        if self._is_open() and (target := self._ports.get(address)):
            target._inbox.append((datagram, self.address))

    def receive(self, now: float) -> list[tuple[bytes, Address]]:
        received = list(self._inbox)
        self._inbox.clear()
        return received

    def close(self) -> None:
        if self._is_open():
            del self._ports[self.address]

    def _is_open(self) -> bool:
        return self._ports.get(self.address) is self
