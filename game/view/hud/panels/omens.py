"""The list of a planet's omens, which shows under the scoreboard."""

from collections.abc import Sequence

from game.tuning.modifiers import Omen, pay_text
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, OMEN, SHEET
from game.view.hud.drawing.widgets import NORMAL, SMALL, panel

_ROW_HEIGHT = 25.0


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
