"""The graph of frame times over the last few seconds."""

import time
from collections import deque
from typing import NamedTuple

from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, WHITE, faded
from game.view.hud.drawing.widgets import SMALL, panel
from game.view.overlays.net_graph import WIDTH

HEIGHT = 112.0
_COLUMNS = 43
_COLUMN_SECONDS = 0.1
_PLOT_HEIGHT, _PLOT_MS = 36.0, 50.0
_SMOOTH_MS, _ROUGH_MS = 18.0, 35.0  # a little over one and two refreshes at 60 Hz


class _Column(NamedTuple):
    frames: int
    seconds: float
    cpu_seconds: float
    worst_ms: float


class FrameGraph:
    """It reads the real clocks: a replay's may stand still."""

    def __init__(self) -> None:
        self._columns: deque[_Column] = deque(maxlen=_COLUMNS)
        self._last = self._opened = time.perf_counter()
        self._opened_cpu, self._frames, self._worst = time.process_time(), -1, 0.0

    def sample(self) -> None:
        """Call it every frame, so that the graph opens with a history."""
        now = time.perf_counter()
        self._frames, self._worst, self._last = self._frames + 1, max(self._worst, now - self._last), now
        if now - self._opened >= _COLUMN_SECONDS:
            cpu = time.process_time()
            if self._frames:  # the first has no beginning
                column = _Column(self._frames, now - self._opened, cpu - self._opened_cpu, 1000 * self._worst)
                self._columns.append(column)
            self._opened, self._opened_cpu, self._frames, self._worst = now, cpu, 0, 0.0

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        panel(canvas, x, y, WIDTH, HEIGHT, "Frames")
        left, right, floor = x + 16, x + WIDTH - 16, y + HEIGHT - 12
        canvas.box(left, floor - _PLOT_HEIGHT, right - left, _PLOT_HEIGHT, faded(WHITE, 0.07))
        if not self._columns:
            return
        frames, seconds, cpu_seconds, _ = map(sum, zip(*list(self._columns)[-10:], strict=True))
        worst = max(column.worst_ms for column in self._columns)
        canvas.text(right, y + 21, f"{frames / seconds:.0f} a second", SMALL, GOLD, RIGHT)
        canvas.text(left, y + 47, f"{1000 * seconds / frames:.1f} ms", SMALL, CREAM)
        canvas.text(left + 76, y + 47, f"CPU {1000 * cpu_seconds / frames:.1f}", SMALL, MUTED)
        canvas.text(right, y + 47, f"worst {worst:.0f}", SMALL, MUTED, RIGHT)
        step = (right - left) / _COLUMNS
        for age, (*_, worst) in enumerate(reversed(self._columns), start=1):
            height = _PLOT_HEIGHT * min(worst / _PLOT_MS, 1.0)
            colour = GOOD if worst < _SMOOTH_MS else GOLD if worst < _ROUGH_MS else DANGER
            canvas.box(right - age * step, floor - height, step - 1, height, colour)
