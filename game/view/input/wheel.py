"""Scroll events, thinned out to notches. Panda3D reports each as a whole notch, however small a touchpad's step was."""

import math
from collections import Counter

from game.view.input.bindings import Scrolling


class Wheel:
    def __init__(self) -> None:
        self._events: Counter[str] = Counter()
        self._since_event = self._since_notch = math.inf

    def scroll(self, key: str) -> None:
        self._events[key] += 1

    @property
    def key(self) -> str:
        """The direction of most of this frame's events. Empty if there are none."""
        return self._events.most_common(1)[0][0] if self._events else ""

    def take_notch(self, seconds: float, tuning: Scrolling, zooming: bool) -> bool:
        """Whether this frame's events make a notch. Call it once a frame, with the frame's length."""
        quiet, count = self._since_event, self._events[self.key]
        self._events.clear()
        self._since_event += seconds
        self._since_notch += seconds
        if not count:
            return False
        # A slow frame delivers a swipe's events together, so the gap between them is taken to be the mean.
        gap, self._since_event = max(quiet, self._since_event / count), 0.0
        repeat = tuning.swipe_zoom_seconds if zooming else tuning.swipe_repeat_seconds
        if gap < tuning.notch_gap_seconds and self._since_notch < repeat:
            return False
        self._since_notch = 0.0
        return True
