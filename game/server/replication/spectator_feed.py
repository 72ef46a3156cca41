"""The spectators' delay: all that a spectator is sent passes through a feed, which can hold it back.

A delayed snapshot cannot wait for its ack, so it is coded against the one before and sent as a reliable message. That
also keeps it in order with the events, scores and chat around it.
"""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from game.protocol.expedition import Pause
from game.protocol.messages import encode
from game.protocol.party import DelayedSnapshot, SpectatorDelay
from game.sim.limits import ticks
from netcode.transport.connection import ACKED_PAYLOADS, Connection

MAX_HELD_BYTES = 12_000_000  # for each spectator. Two minutes of full snapshots take a third of it
FELL_BEHIND = "This client has fallen too far behind the game that it watches."

_MOST_IN_FLIGHT = 32_000  # bytes: a feed that has to catch up does so at the link's pace


@dataclass(slots=True)
class DelayClock:
    """It stops while a round is paused, or the picture would catch up with where the players stand."""

    tick: int = 0
    seconds: float = 0.0  # of the delay
    paused: bool = False
    is_secret: bool = True  # what happens now is part of a round, and not of the wait for one

    def advance(self, seconds: float, paused: bool, is_secret: bool) -> None:
        self.tick += not paused
        self.seconds, self.paused, self.is_secret = seconds, paused, is_secret or paused


class _Held(NamedTuple):
    since: float  # on the DelayClock
    data: bytes
    is_public: bool  # players are sent it too
    round: int | None = None  # that it announces


class SpectatorFeed:
    """To a round it looks like a `Connection`. Without a delay, it passes everything straight on."""

    def __init__(self, connection: Connection, clock: DelayClock) -> None:
        self.peer_key = connection.peer_key
        self.loading: int | None = None  # the round that the client has been told of, and has yet to build
        self.held_bytes = 0
        self._connection, self._clock = connection, clock
        self._held: deque[_Held] = deque()
        self._was_delayed = False  # in this round. An unreliable snapshot could overtake its delayed baseline
        self._delayed_acked: int | None = None  # in place of the connection's, while the last snapshot was delayed
        self._told_seconds, self._told_paused = 0.0, False

    @property
    def is_delayed(self) -> bool:
        return self._was_delayed or self._clock.seconds > 0.0

    @property
    def backlog(self) -> int:
        """A round leaves out its expendable events when this is large."""
        return self._connection.backlog + max(self.held_bytes - MAX_HELD_BYTES // 2, 0)

    @property
    def acked(self) -> int:
        """As `Connection.acked`. A delayed snapshot is sure to arrive, so it counts at once."""
        return self._connection.acked if self._delayed_acked is None else self._delayed_acked

    def send(self, payload: bytes, now: float) -> None:
        if self.is_delayed:
            self.send_message(encode(DelayedSnapshot(payload)))
            self._delayed_acked = (self.acked << 1 | 1) % (1 << ACKED_PAYLOADS)
        else:
            self._connection.send(payload, now)
            self._delayed_acked = None

    def send_message(self, data: bytes, is_public: bool = False, announces: int | None = None) -> None:
        if announces is not None and not self._held and self.loading is None:
            self._was_delayed = False
        if not self.is_delayed:
            self._connection.send_message(data)
        elif not self._connection.closed:
            self._held.append(
                _Held(self._clock.tick if self._clock.is_secret else -math.inf, data, is_public, announces)
            )
            self._was_delayed, self.held_bytes = True, self.held_bytes + len(data)

    def release(self, now: float) -> None:
        """Call it once a tick. After announcing a round it waits, since a client drops what comes while it loads."""
        self._tell_changes()
        connection, held, due = self._connection, self._held, self._clock.tick - ticks(self._clock.seconds)
        while held and held[0].since <= due and self.loading is None and connection.backlog < _MOST_IN_FLIGHT:
            _, data, _, self.loading = held.popleft()
            self.held_bytes -= len(data)
            connection.send_message(data)
        if self.held_bytes > MAX_HELD_BYTES:
            connection.close(FELL_BEHIND, now)
            held.clear()
            self.held_bytes = 0

    def hand_over(self) -> None:
        """The spectator takes a seat, and needs the scores and the chat up to now. The round's past stays secret."""
        for held in self._held:
            if held.is_public:
                self._connection.send_message(held.data)
        if self._told_paused != self._clock.paused:
            self._connection.send_message(encode(Pause(self._clock.paused)))

    def _tell_changes(self) -> None:
        clock = self._clock
        if clock.seconds != self._told_seconds:
            self._told_seconds = clock.seconds
            self._connection.send_message(encode(SpectatorDelay(clock.seconds)))
        if clock.paused != self._told_paused:
            self._told_paused = clock.paused
            if self.is_delayed:  # the feed stops now, and not when the pause has come through it
                self._connection.send_message(encode(Pause(clock.paused)))


Outlet = Connection | SpectatorFeed
"""Where a round sends what one client may know."""
