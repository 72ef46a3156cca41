"""Detects that this process has not been running: the computer slept, or the program was suspended."""

from math import inf

STALL_SECONDS = 1.0
"""A process that is running polls more often than this."""


class StallDetector:
    def __init__(self, now: float = inf) -> None:
        self._polled_at = now

    def lost_time(self, now: float) -> float:
        """Call it once in each poll. Returns by how much the time since the last one exceeds `STALL_SECONDS`."""
        gap, self._polled_at = now - self._polled_at, now
        return max(gap - STALL_SECONDS, 0.0)
