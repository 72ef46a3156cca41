"""The time that effects live by: the real clock's in a game, and a replay's own in a replay."""

from game.client.frame import ReplayClock

_LEAP = 20.0  # seconds, so that nothing of one is left in the other


class EffectClock:
    def __init__(self) -> None:
        self._offset: float | None = None
        self._last, self._projected = 0.0, False

    def follow(self, now: float, projection: ReplayClock | None) -> float:
        """It starts at zero, since shaders keep time in 32 bits, and never goes back."""
        time, projected = projection.clock if projection else now, projection is not None
        if self._offset is None:
            self._offset = -time
        elif projected != self._projected or time + self._offset < self._last:
            self._offset = self._last + _LEAP - time
        self._last, self._projected = time + self._offset, projected
        return self._last
