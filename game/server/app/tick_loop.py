"""The fixed-timestep loop, which ticks a server against the real clock and measures each tick."""

import gc
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from game.server.app.memory import release_memory
from game.server.server import Server
from game.sim.limits import TICK

_MAX_BACKLOG = 0.5  # seconds; after a longer stall the lost time is given up, not raced through
_OVERLOAD_SECONDS = 1.0  # with no spare time, after which the workers may run during ticks
_IDLE_SECONDS = 0.2  # how often an idle server polls the console and the signals
# Each socket call yields the GIL to any other busy thread for this long. Windows rounds it down to no wait at all,
# which suits a tick: a whole millisecond would last until the system's next timer interrupt, up to 15.6 ms.
_SWITCH_SECONDS = 0.0002
_BUCKET_MS = 0.01
_NOT_NEEDED = nullcontext()


class TickLoop:
    def __init__(
        self,
        server: Server,
        wait: Callable[[float], object],
        between_ticks: Callable[[Server, float], None],
        right_of_way: AbstractContextManager[object] = _NOT_NEEDED,
    ) -> None:
        """`wait` blocks until a datagram comes, or for so many seconds. `right_of_way` pauses the workers."""
        self._right_of_way = right_of_way
        self._server, self._wait, self._between_ticks = server, wait, between_ticks
        self._late_ticks = 0
        self._busy_seconds = self._cpu_seconds = 0.0
        self._durations: Counter[int] = Counter()  # a histogram, so that memory does not grow with uptime

    def run(self, should_stop: Callable[[], bool], duration: float | None) -> None:
        gc.freeze()  # numba leaves a million objects behind, and a GC pass over them is a hitch
        gc.enable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        server, cpu_start, start = self._server, time.process_time(), time.perf_counter()
        due = rested_at = start
        round_number = server.round.number
        while not (should_stop() or server.quitting) and (duration is None or due - start < duration):
            spare = max(due - time.perf_counter(), 0.0)
            time.sleep(spare)
            if server.idle:
                self._wait(_IDLE_SECONDS)
                now = time.perf_counter()
                server.listen(now)
                self._between_ticks(server, now)
                due = now + TICK
                continue
            now = time.perf_counter()
            self._late_ticks += now - due > TICK
            # A tick that is catching up must not share the GIL, or it falls further behind. But a server that never
            # catches up would then never get a new planet, nor check a password.
            rested_at = now if spare else rested_at
            with self._right_of_way if now - rested_at < _OVERLOAD_SECONDS else _NOT_NEEDED:
                server.tick(now)
            if server.session.is_departing:  # which is loading, and no part of the duration
                start += TICK
            self._between_ticks(server, now)
            if server.round.number != round_number:
                round_number = server.round.number
                release_memory()
            busy = time.perf_counter() - now
            self._busy_seconds += busy
            self._durations[round(busy * 1000 / _BUCKET_MS)] += 1
            due = (now if now - due > _MAX_BACKLOG else due) + TICK
        self._cpu_seconds = time.process_time() - cpu_start

    def report(self) -> dict[str, object]:
        server, ticks = self._server, self._durations.total()
        per_tick_ms = 1000 / max(ticks, 1)
        return {
            "ticks": ticks,
            "late_ticks": self._late_ticks,
            "tick_ms_mean": self._busy_seconds * per_tick_ms,
            "tick_ms_p99": self._slowest_but(ticks // 100) * _BUCKET_MS,
            "tick_ms_max": self._slowest_but(0) * _BUCKET_MS,
            "cpu_ms_per_tick": self._cpu_seconds * per_tick_ms,
            "tick_ms_by_system": {system: seconds * per_tick_ms for system, seconds in server.profiler.seconds.items()},
            "difficulty": server.settings.difficulty.value,
            "rounds_finished": server.rounds_finished,
            "dropped_datagrams": dict(server.dropped),
            "dropped_events": dict(server.dropped_events),
            "players": server.players(),
        }

    def _slowest_but(self, ignored: int) -> int:
        for bucket in sorted(self._durations, reverse=True):
            ignored -= self._durations[bucket]
            if ignored < 0:
                return bucket
        return 0
