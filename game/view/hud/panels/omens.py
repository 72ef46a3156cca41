"""The list of a planet's omens, which shows for a while on landing, and under the scoreboard."""

import math
from collections.abc import Sequence

from game.client.frame import Scene
from game.planet.planet import Planet
from game.tuning.modifiers import Omen, pay_text
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, OMEN, SHEET
from game.view.hud.drawing.widgets import NORMAL, SMALL, panel

_ROW_HEIGHT = 25.0
_NOTICE_SECONDS = 7.0
_NOTICE_WIDTH = 560.0
_ABOVE_HINTS, _ABOVE_CAPTION = 178.0, 236.0  # from the window's bottom, for a player and for a spectator


def height_of(omens: Sequence[Omen]) -> float:
    return 44 + _ROW_HEIGHT * len(omens) if omens else 0.0


def paint_omens(canvas: Canvas, x: float, top: float, width: float, omens: Sequence[Omen]) -> None:
    """`x` is the middle."""
    left, right = x - width / 2, x + width / 2 - 16
    panel(canvas, left, top, width, height_of(omens), "Omens" if len(omens) > 1 else "Omen", SHEET)
    canvas.text(right, top + 21, f"{pay_text(omens)} for all that you bank", SMALL, GOLD, RIGHT)
    column = left + 32 + min(max(canvas.width_of(omen.title, NORMAL) for omen in omens), width * 0.35)
    for row, omen in enumerate(omens):
        y = top + 48 + _ROW_HEIGHT * row
        canvas.text(left + 16, y, canvas.shortened(omen.title, NORMAL, width * 0.35), NORMAL, OMEN)
        room = right - column - canvas.text(right, y, f"+{omen.pay:.0%}", SMALL, MUTED, RIGHT) - 12
        canvas.text(column, y, omen.text, canvas.fitted(omen.text, SMALL, room), CREAM)


class OmenNotice:
    """It is timed from the first frame on a planet, so that those who join late see it too."""

    def __init__(self) -> None:
        self._planet: Planet | None = None
        self._arrived_at = -math.inf

    def draw(self, canvas: Canvas, scene: Scene, now: float) -> None:
        if (planet := scene.planet) is not self._planet:
            self._planet, self._arrived_at = planet, now
        age, omens = now - self._arrived_at, planet.spec.omens
        if omens and age < _NOTICE_SECONDS:
            top = canvas.height - (_ABOVE_CAPTION if scene.spectator else _ABOVE_HINTS) - height_of(omens)
            opacity = min(0.2 + 5.0 * age, 2.0 * (_NOTICE_SECONDS - age), 1.0)
            canvas.stamp(paint_omens, canvas.width / 2, top, _NOTICE_WIDTH, omens, opacity=opacity)
