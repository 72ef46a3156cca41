"""The list of keys."""

from game.view.hud.canvas import Canvas
from game.view.hud.style import MUTED, SHEET
from game.view.hud.widgets import SMALL, keycap, panel
from game.view.input.actions import GROUPS
from game.view.input.bindings import Labels

_LISTED = ("Moving", "Fighting", "Expedition", "Looking inside")
_COLUMN_WIDTH = 250.0


def draw_help(canvas: Canvas, labels: Labels) -> None:
    width, height = _COLUMN_WIDTH * len(_LISTED) + 24, 70 + 32 * max(map(len, GROUPS.values()))
    left, top = (canvas.width - width) / 2, (canvas.height - height) / 2
    panel(canvas, left, top, width, height, ground=SHEET)
    for column, heading in enumerate(_LISTED):
        x = left + 26 + _COLUMN_WIDTH * column
        canvas.text(x, top + 30, heading.upper(), SMALL, MUTED)
        for row, (action, title) in enumerate(GROUPS[heading].items()):
            y = top + 66 + 32 * row
            canvas.text(x + keycap(canvas, x, y, labels[action]) + 10, y, title, SMALL)
