"""A zoom lens."""

from game.client.watching.cues import Cues
from game.client.watching.smoothing import Lags, Spring
from game.core.scalars import clamp
from game.tuning.watching import WatchSettings


class Zoom:
    """It narrows the field of view that the watcher has chosen."""

    def __init__(self, settings: WatchSettings, fov: float) -> None:
        self._settings, self._power, self._fov = settings, 1.0, Spring(fov)

    def fov(self, cues: Cues, lags: Lags, elapsed: float) -> float:
        self._power = clamp(
            self._power * self._settings.zoom_notch ** cues.zoom(elapsed), 1.0, self._settings.most_zoom
        )
        return self._fov.follow(cues.taste.field_of_view / self._power, lags.zoom, elapsed)

    @property
    def turning(self) -> float:
        """The share of a turn that is left, so that the picture moves as fast at any zoom."""
        return 1.0 / self._power
