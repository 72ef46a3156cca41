"""The clock of visual effects: real time in a game, and playback time in a replay."""

from game.client.frame import ReplayClock

_LEAP = 20.0  # seconds, so that every effect expires when the time source changes


class EffectClock:
    def __init__(self) -> None:
        self._offset: float | None = None
        self._last, self._in_replay = 0.0, False

    def follow(self, now: float, replay: ReplayClock | None) -> float:
        """It starts at zero, since shaders keep time in 32 bits, and never goes back."""
        time, in_replay = replay.clock if replay else now, replay is not None
        if self._offset is None:
            self._offset = -time
        elif in_replay != self._in_replay or time + self._offset < self._last:
            self._offset = self._last + _LEAP - time
        self._last, self._in_replay = time + self._offset, in_replay
        return self._last
