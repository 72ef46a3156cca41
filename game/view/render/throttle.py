"""A pace for those parts of the picture and the sound that need not follow every frame."""

import math


class Throttle:
    def __init__(self, hertz: float) -> None:
        self._seconds = 0.9 / hertz  # early, or it would often just miss a frame
        self._last = self._asked = -math.inf
        self._count = 0

    def count(self, now: float) -> int:
        """It goes up `hertz` times a second, and in every frame while the clock stands still, as in a paused replay."""
        if now - self._last >= self._seconds or now == self._asked:
            self._last, self._count = now, self._count + 1
        self._asked = now
        return self._count

    def is_due(self, now: float) -> bool:
        return self._count != self.count(now)

    def hasten(self) -> None:
        """The next frame is on the beat."""
        self._last = -math.inf
