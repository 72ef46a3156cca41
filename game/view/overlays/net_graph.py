"""The net graph: the connection's statistics, each plotted over the last few seconds."""

import math
from collections import deque
from typing import NamedTuple

from game.client.frame import NetStats
from game.view.effects.batch import Colour
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, GOOD, MUTED, ORANGE, SHIELD, WHITE, faded
from game.view.hud.drawing.widgets import SMALL, panel

WIDTH, HEIGHT = 290.0, 214.0
_SAMPLES = 24
_SAMPLE_SECONDS = 0.25
_STEP, _PLOT_HEIGHT = 3.6, 17.0


class _Plot(NamedTuple):
    name: str
    form: str
    least_top: float  # so that a calm line looks calm
    colour: Colour


_PLOTS = (
    _Plot("Ping", "{:.0f} ms", 100.0, GOOD),
    _Plot("Jitter", "{:.0f} ms", 30.0, GOLD),
    _Plot("Loss", "{:.1%}", 0.1, DANGER),
    _Plot("Down", "{:.1f} kB/s", 20.0, SHIELD),
    _Plot("Up", "{:.1f} kB/s", 20.0, SHIELD),
    _Plot("Rewind", "{:.0f} ms", 200.0, CYAN),
    _Plot("Corrections", "{:.0f}", 3.0, ORANGE),
)


class NetGraph:
    def __init__(self) -> None:
        self._history: deque[tuple[float, ...]] = deque(maxlen=_SAMPLES)
        self._latest: tuple[float, ...] = ()
        self._sampled_at = -math.inf

    def sample(self, net: NetStats, now: float) -> None:
        """Call it every frame, so that the graph opens with a history."""
        if now - self._sampled_at >= _SAMPLE_SECONDS:
            new_corrections = net.corrections - self._latest[-1] if self._latest else 0
            rates = net.ping_ms, net.jitter_ms, net.loss, net.down_kb_s, net.up_kb_s, net.rewind_ms
            self._history.append((*rates, new_corrections))
            self._latest, self._sampled_at = (*rates, net.corrections), now

    def draw(self, canvas: Canvas, x: float, y: float, link: str) -> None:
        panel(canvas, x, y, WIDTH, HEIGHT, "Network")
        right = x + WIDTH - 16
        canvas.text(right, y + 21, f"link: {link}", SMALL, GOLD, RIGHT)
        left = right - _STEP * _SAMPLES
        series = zip(*self._history, strict=True)
        for row, (plot, latest, values) in enumerate(zip(_PLOTS, self._latest, series, strict=True)):
            line = y + 49 + 24 * row
            canvas.text(x + 16, line, plot.name, SMALL, MUTED)
            canvas.text(left - 10, line, plot.form.format(latest), SMALL, CREAM, RIGHT)
            canvas.box(left, line - _PLOT_HEIGHT / 2, right - left, _PLOT_HEIGHT, faded(WHITE, 0.07))
            scale = _PLOT_HEIGHT / max(plot.least_top, *values)
            for age, value in enumerate(reversed(values), start=1):
                height = value * scale
                canvas.box(right - age * _STEP, line + _PLOT_HEIGHT / 2 - height, _STEP - 0.8, height, plot.colour)
