"""Receives one round's snapshots and chooses the view time among them, for players and spectators alike."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from game.client.frame import NetStats
from game.client.net.clock_sync import ClockSync
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.prediction.shots import HitTally
from game.client.spectator.camera_manager import CameraChoice
from game.core.kernels import Table, new_row
from game.sim.events import Event
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.limits import SNAPSHOT_TICKS, TICK
from netcode.transport.connection import MAX_PAYLOAD, Connection

_FULL, _MOST_FILLING = MAX_PAYLOAD * 3 // 4, 10  # bytes of a snapshot that may have left someone out; snapshots
_MAX_BEYOND = 12  # ticks of view time past the newest snapshot


@dataclass(slots=True)
class SessionState:
    """The client's toggles and statistics, which outlast a round."""

    link: str
    ghost: bool = True  # the server ghost may show
    ghost_asked: bool = False  # by its key, so it shows even without lag
    probes: bool = False
    paused: bool = False
    paused_seconds: float = 0.0  # so far; the round's clocks leave them out
    delay_seconds: float = 0.0  # by which the server keeps a spectator behind the game
    snapshots: int = 0
    distance: float = 0.0
    score: HitTally = field(default_factory=HitTally)
    score_at_switch: HitTally = field(default_factory=HitTally)
    choice: CameraChoice = field(default_factory=CameraChoice)  # a spectator's


class SnapshotStream:
    def __init__(self, connection: Connection, decoder: SnapshotDecoder, session: SessionState) -> None:
        self.view = new_row(ClientView, spacing=SNAPSHOT_TICKS)  # of the frame on screen
        self.newest_command = -1  # the newest that the server has acknowledged
        self.elapsed = 0.0  # since the last frame, less pauses
        self.real_elapsed = 0.0
        self.delayed: list[bytes] = []  # snapshots that have come as messages, for the next frame
        self.timing: ClockSync
        self._connection, self._decoder, self._session = connection, decoder, session
        self._traffic: deque[tuple[float, int, int]] = deque()  # the time, and the bytes down and up so far
        self._filling = _MOST_FILLING  # the first frame waits for a snapshot with room to spare, so that nobody pops in
        self._last: tuple[float, float] | None = None  # the last frame's time, without pauses and with them

    def advance(self, now: float, note: Callable[[Table[Event], int], None]) -> int | None:
        """Decode new snapshots and pass their events to `note`. Returns the newest tick, or None at the start."""
        headers, payloads, self.delayed = [], self._connection.take_payloads() + self.delayed, []
        for payload in payloads:
            if snapshot := self._decoder.read(payload):
                headers.append(snapshot.header)
                self._filling = self._filling - 1 if len(payload) > _FULL else 0
                note(snapshot.events, snapshot.header.tick)
                self.newest_command = max(self.newest_command, snapshot.header.newest_command)
        self._session.snapshots += len(headers)
        newest, played = self._decoder.newest, now - self._session.paused_seconds
        if newest is None or self._filling > 0:
            return None
        if self._last is None:
            self.timing, self._last = ClockSync(played, newest, self._connection.stats), (played, now)
        self.elapsed, self.real_elapsed, self._last = played - self._last[0], now - self._last[1], (played, now)
        self.timing.advance(played, headers, newest)
        return newest

    def choose_view(self, lead: int = 0, delay: float = 0.0) -> None:
        """Set this frame's client view. `lead` is the extrapolation offset in subticks; `delay` is in ticks."""
        view, newest = self.view, self._decoder.newest
        assert newest is not None
        # View time never goes back, so it must not run far past the last snapshot of a silent server.
        view.time = max(view.time, round(min(self.timing.view_time - delay, newest + _MAX_BEYOND) * SUBTICKS))
        view.lead, view.newest, view.samples = lead, newest, self._decoder.arrived

    def net_stats(self, now: float, corrections: int = 0, rewind_ms: float = 0.0) -> NetStats:
        stats, hits, before = self._connection.stats, self._session.score, self._session.score_at_switch
        down, up = self._kilobytes_per_second(now)
        return NetStats(
            link=self._session.link,
            ping_ms=stats.rtt * 1000,
            jitter_ms=stats.jitter * 1000,
            loss=stats.loss,
            down_kb_s=down,
            up_kb_s=up,
            corrections=corrections,
            rewind_ms=rewind_ms,
            hits_seen=hits.hits_seen - before.hits_seen,
            hits_confirmed=min(hits.hits_confirmed - before.hits_confirmed, hits.hits_seen - before.hits_seen),
        )

    def _kilobytes_per_second(self, now: float) -> tuple[float, float]:
        """The rates down and up, over the last second."""
        stats = self._connection.stats
        self._traffic.append((now, stats.bytes_received, stats.bytes_sent))
        while now - self._traffic[0][0] > 1.0:
            self._traffic.popleft()
        then, received, sent = self._traffic[0]
        milliseconds = max(now - then, TICK) * 1000
        return (stats.bytes_received - received) / milliseconds, (stats.bytes_sent - sent) / milliseconds
