"""Keeping a client's clocks true to the server's."""

from collections import deque
from statistics import median_high

from game.protocol.snapshot import SnapshotHeader
from game.sim.limits import SNAPSHOT_TICKS, TICK_RATE
from netcode.replication.clocks import CommandClock, SnapshotClock
from netcode.replication.entities import RING
from netcode.transport.connection import ConnectionStats

_LOST_TICKS = 20.0  # the newest snapshot is so far off its time only if the server stalled or the link changed
_LONG_FRAME_TICKS = 3.0
_RECENT_FRAMES = 15
_SLOW_FRAME = 1.5  # times the usual; the clock allows for frames up to this
_FIRST_MARGIN = 3.0  # ticks, until the server has said how early commands come
_FIRST_DOUBT = 0.15  # of a round trip, which so far rests on a few packets


class ClockSync:
    def __init__(self, now: float, tick: int, link: ConnectionStats) -> None:
        self._link = link
        self._local = now * TICK_RATE
        self._frames: deque[float] = deque([1.0], maxlen=_RECENT_FRAMES)  # how long each took, in ticks
        self._start_over(tick)

    def _start_over(self, tick: int) -> None:
        self._offsets = [(0, 0.0)] * RING  # of the command clock, and the tick whose command was made under it
        self._behind = SnapshotClock(self._local, tick, SNAPSHOT_TICKS)
        flight = (self._link.rtt * (1.0 + _FIRST_DOUBT) + 2.0 * self._link.jitter) * TICK_RATE
        self._ahead = CommandClock(self._local, tick - self._local + flight + _FIRST_MARGIN)
        self.command_time = self._ahead.read(self._local)
        self.view_time = self._behind.read(self._local)

    @property
    def server_time(self) -> float:
        return self._behind.server_time(self._local, self._link.rtt * TICK_RATE)

    def advance(self, now: float, headers: list[SnapshotHeader], newest: int) -> None:
        """Move on to `now`, by which the snapshots with these `headers` have come."""
        waited, self._local = now * TICK_RATE - self._local, now * TICK_RATE
        self._frames.append(waited)
        for header in headers:
            if header.tick == newest and abs(self._behind.server_time(self._local, 0.0) - newest) > _LOST_TICKS:
                self._start_over(newest)
            # After a long frame the older ones only look late: they were waiting for us.
            if header.tick == newest or waited < _LONG_FRAME_TICKS:
                self._behind.arrived(self._local, header.tick)
            if header.tardiest_command is not None:
                tick, offset = self._offsets[header.tardiest_command % RING]
                if tick == header.tardiest_command:
                    self._ahead.report(offset, header.slack)
        self.command_time = self._ahead.read(self._local)
        self.view_time = self._behind.read(self._local)

    def made_command(self, tick: int) -> None:
        """A command held up by a hitch or a jump of the clock would be late under any offset.

        It counts as made under one that much smaller, or each jump ahead would call for the next.
        """
        held_up = self.command_time - (tick - 1) - _SLOW_FRAME * median_high(self._frames)
        self._offsets[tick % RING] = tick, self._ahead.offset - max(held_up, 0.0)
