"""Everyone who is connected, with a seat or without."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.protocol.cast import DEFAULT_OUTFIT, Outfit
from game.protocol.message import Message
from game.protocol.messages import encode
from game.server.players.seats import Seat
from game.server.replication.spectator_feed import DelayClock, SpectatorFeed
from netcode.transport.connection import Connection
from netcode.transport.rate_limit import TokenBucket


@dataclass(slots=True, eq=False)
class RemoteClient:
    number: int  # for the console, where not every name can be typed
    connection: Connection
    name: str
    host: bool
    seat: Seat | None = None  # None for a spectator
    feed: SpectatorFeed | None = None  # a spectator's
    unattended: bool = False  # a script, which is always ready
    idle_seconds: int = 0
    outfit: Outfit = DEFAULT_OUTFIT
    ready: bool = False  # has answered the last announcement of a round
    # The burst covers what an honest client queues in the longest silence that a connection survives.
    messages: TokenBucket = field(default_factory=lambda: TokenBucket(per_second=60, burst=240))
    chat_lines: TokenBucket = field(default_factory=lambda: TokenBucket(per_second=1, burst=5))
    role_switches: TokenBucket = field(default_factory=lambda: TokenBucket(per_second=0.2, burst=3))
    password_offers: TokenBucket = field(default_factory=lambda: TokenBucket(per_second=1, burst=10))

    def is_loading(self, in_lobby: bool) -> bool:
        """A delayed spectator is `ready` from the start, and loads when its feed reaches the round."""
        return not (self.ready or in_lobby) or (self.feed is not None and self.feed.loading is not None)

    def dress(self, outfit: Outfit) -> None:
        self.outfit = outfit.known()
        if self.seat:
            self.seat.outfit = self.outfit

    def send(self, message: Message) -> None:
        """It reaches a spectator after the spectators' delay."""
        self.send_encoded(encode(message))

    def send_encoded(self, data: bytes) -> None:
        if self.feed:
            self.feed.send_message(data, is_public=True)
        else:
            self.connection.send_message(data)

    def send_now(self, message: Message) -> None:
        """For a reply, which tells nothing of the round."""
        self.connection.send_message(encode(message))


class RemoteClients:
    def __init__(self) -> None:
        self.by_connection: dict[Connection, RemoteClient] = {}
        self.delay_clock = DelayClock()
        self._numbers = itertools.count(1)

    def __iter__(self) -> Iterator[RemoteClient]:
        return iter(self.by_connection.values())

    def __len__(self) -> int:
        return len(self.by_connection)

    def spectators(self) -> list[RemoteClient]:
        return [client for client in self if client.seat is None]

    def add(self, connection: Connection, name: str, host: bool) -> RemoteClient:
        client = self.by_connection[connection] = RemoteClient(next(self._numbers), connection, name, host)
        return client

    def broadcast(self, message: Message) -> None:
        data = encode(message)
        for client in self:
            client.send_encoded(data)
