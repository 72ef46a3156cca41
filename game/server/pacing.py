"""Running a server against the real clock."""

import gc
import time
from collections import Counter
from collections.abc import Callable

from game.server.server import Server
from game.sim.limits import TICK

_MAX_BACKLOG = 0.5  # seconds; after a longer stall the lost time is given up, not raced through
_BUCKET_MS = 0.01


class Pacer:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._late_ticks = 0
        self._busy_seconds = self._cpu_seconds = 0.0
        self._durations: Counter[int] = Counter()  # a histogram, so that memory does not grow with uptime

    def run(self, should_stop: Callable[[], bool], duration: float | None) -> None:
        gc.collect()
        gc.freeze()  # numba leaves a million objects behind, and a collection that walks them is a hitch
        cpu_start, start = time.process_time(), time.perf_counter()
        due = start
        while not should_stop() and (duration is None or due - start < duration):
            time.sleep(max(due - time.perf_counter(), 0.0))
            now = time.perf_counter()
            self._late_ticks += now - due > TICK
            self._server.tick(now)
            busy = time.perf_counter() - now
            self._busy_seconds += busy
            self._durations[round(busy * 1000 / _BUCKET_MS)] += 1
            due = (now if now - due > _MAX_BACKLOG else due) + TICK
        self._cpu_seconds = time.process_time() - cpu_start
        self._server.close("The server has shut down.", time.perf_counter())

    def report(self) -> dict[str, object]:
        server, ticks = self._server, self._durations.total()
        per_tick_ms = 1000 / max(ticks, 1)
        return {
            "ticks": ticks,
            "late_ticks": self._late_ticks,
            "tick_ms_mean": self._busy_seconds * per_tick_ms,
            "tick_ms_p99": self._slowest_but(ticks // 100) * _BUCKET_MS,
            "cpu_ms_per_tick": self._cpu_seconds * per_tick_ms,
            "tick_ms_by_system": {
                system: seconds * per_tick_ms for system, seconds in server.stopwatch.seconds.items()
            },
            "rounds_finished": server.rounds_finished,
            "dropped_datagrams": dict(server.dropped),
            "players": server.players(),
        }

    def _slowest_but(self, ignored: int) -> int:
        for bucket in sorted(self._durations, reverse=True):
            ignored -= self._durations[bucket]
            if ignored < 0:
                return bucket
        return 0
