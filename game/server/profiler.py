"""Where a tick's time goes."""

import time
from collections import defaultdict
from collections.abc import Callable


class Profiler:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._last = 0.0

    def start(self) -> Callable[[str], None]:
        """Returns a function that books the time since the last call to a system."""
        self._last = time.perf_counter()
        return self._lap

    def _lap(self, system: str) -> None:
        now = time.perf_counter()
        self.seconds[system] += now - self._last
        self._last = now
