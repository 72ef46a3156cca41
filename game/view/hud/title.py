"""The screens without a planet: loading, waiting, and why the game ended. Behind them is the empty sky."""

import math

from game.view.hud.canvas import CENTRE, Canvas
from game.view.hud.style import CREAM, DANGER, GOLD, NIGHT, faded
from game.view.hud.widgets import LARGE, NORMAL, bar, panel

_TEXT_WIDTH = 720.0
_MAX_LINES = 6


def draw_progress(canvas: Canvas, text: str, share: float) -> None:
    y = _draw_title(canvas)
    bar(canvas, canvas.width / 2 - 220, y, 440, 10, share, GOLD)
    _draw_lines(canvas, canvas.wrapped(text, NORMAL, _TEXT_WIDTH), y + 40)


def draw_waiting(canvas: Canvas, text: str, now: float) -> None:
    y = _draw_title(canvas)
    for index in range(-2, 3):
        swell = 0.5 + 0.5 * math.sin(now * 5.0 - index * 0.8)
        canvas.dot(canvas.width / 2 + index * 22, y + 5, 3 + 3 * swell, faded(GOLD, 0.4 + 0.6 * swell))
    _draw_lines(canvas, canvas.wrapped(text, NORMAL, _TEXT_WIDTH), y + 40)


def draw_ended(canvas: Canvas, reason: str) -> None:
    x, y = canvas.width / 2, _draw_title(canvas) - 30
    lines = canvas.wrapped(reason, NORMAL, _TEXT_WIDTH)[:_MAX_LINES]
    height = 130 + 27 * len(lines)
    panel(canvas, x - _TEXT_WIDTH / 2 - 24, y, _TEXT_WIDTH + 48, height)
    canvas.text(x, y + 36, "The game has ended", LARGE, GOLD, CENTRE)
    _draw_lines(canvas, lines, y + 76)


def _draw_title(canvas: Canvas) -> float:
    """Returns the height at which the screen's own part begins."""
    x, y = canvas.width / 2, canvas.height * 0.36
    canvas.vignette(faded(NIGHT, 0.7))
    canvas.text(x + 1, y + 6, "Wonderfall", 116, DANGER, CENTRE)
    canvas.text(x, y, "Wonderfall", 116, CREAM, CENTRE)
    canvas.text(x, y + 82, "♠   Small planets, tall tales   ♥", NORMAL, CREAM, CENTRE)
    return y + 170


def _draw_lines(canvas: Canvas, lines: list[str], y: float) -> None:
    for row, line in enumerate(lines[:_MAX_LINES]):
        canvas.text(canvas.width / 2, y + 27 * row, line, NORMAL, CREAM, CENTRE)
