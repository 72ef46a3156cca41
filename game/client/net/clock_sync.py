"""Clock synchronisation: three readings of the server's clock, all in ticks.

`server_time` estimates the tick that the server is running now. `command_time` runs ahead of it, so that a command
arrives just before its tick; snapshot headers report how early commands arrived, and that steers it. `view_time` runs
behind, so that there is nearly always a snapshot on each side to interpolate between; arrival times steer it.
Both are slewed gently, and jump only after a large error. The filters are in `netcode.replication.clocks`.
"""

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
_FIRST_RTT_ERROR = 0.15  # a fraction of the round trip, whose estimate so far rests on a few packets


class ClockSync:
    def __init__(self, now: float, tick: int, stats: ConnectionStats) -> None:
        self._stats = stats
        self._local = now * TICK_RATE
        self._frame_ticks: deque[float] = deque([1.0], maxlen=_RECENT_FRAMES)  # how long each took, in ticks
        self._reset(tick)

    def _reset(self, tick: int) -> None:
        self._offsets = [(0, 0.0)] * RING  # a command's tick, and the command clock's offset when it was made
        self._snapshot_clock = SnapshotClock(self._local, tick, SNAPSHOT_TICKS)
        latency = (self._stats.rtt * (1.0 + _FIRST_RTT_ERROR) + 2.0 * self._stats.jitter) * TICK_RATE
        self._command_clock = CommandClock(self._local, tick - self._local + latency + _FIRST_MARGIN)
        self.command_time = self._command_clock.read(self._local)
        self.view_time = self._snapshot_clock.read(self._local)

    @property
    def server_time(self) -> float:
        return self._snapshot_clock.server_time(self._local, self._stats.rtt * TICK_RATE)

    def advance(self, now: float, headers: list[SnapshotHeader], newest: int) -> None:
        """Advance to `now`. `headers` are those of the snapshots that arrived since the last call."""
        elapsed, self._local = now * TICK_RATE - self._local, now * TICK_RATE
        self._frame_ticks.append(elapsed)
        for header in headers:
            if header.tick == newest and abs(self._snapshot_clock.server_time(self._local, 0.0) - newest) > _LOST_TICKS:
                self._reset(newest)
            # After a long frame the older snapshots only look late: they were waiting in the socket.
            if header.tick == newest or elapsed < _LONG_FRAME_TICKS:
                self._snapshot_clock.arrived(self._local, header.tick)
            if header.tardiest_command is not None:
                tick, offset = self._offsets[header.tardiest_command % RING]
                if tick == header.tardiest_command:
                    self._command_clock.report(offset, header.slack)
        self.command_time = self._command_clock.read(self._local)
        self.view_time = self._snapshot_clock.read(self._local)

    def made_command(self, tick: int) -> None:
        """Record the offset under which the command for `tick` was made, to compare with the server's report.

        A command held up by a hitch or a clock jump would be late under any offset, so the delay is subtracted.
        Otherwise each jump ahead would cause the next.
        """
        held_up = self.command_time - (tick - 1) - _SLOW_FRAME * median_high(self._frame_ticks)
        self._offsets[tick % RING] = tick, self._command_clock.offset - max(held_up, 0.0)
