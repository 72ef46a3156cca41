"""Limits the update rate of visuals and sounds that need not change in every frame."""

import math


class Throttle:
    def __init__(self, hertz: float) -> None:
        self._seconds = 0.9 / hertz  # early, or it would often just miss a frame
        self._last = self._asked = -math.inf
        self._count = 0

    def count(self, now: float) -> int:
        """A counter that rises `hertz` times a second, or every frame if the clock is stopped (a paused replay)."""
        if now - self._last >= self._seconds or now == self._asked:
            self._last, self._count = now, self._count + 1
        self._asked = now
        return self._count

    def is_due(self, now: float) -> bool:
        return self._count != self.count(now)

    def make_due(self) -> None:
        """Make the next frame due."""
        self._last = -math.inf
