"""The list of keys."""

from game.client.prediction.controls import Control
from game.client.spectator.input import DIGITS, SpectatorAction
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import MUTED, SHEET
from game.view.hud.drawing.widgets import SMALL, keycap, panel
from game.view.input.actions import GROUPS, TITLES
from game.view.input.bindings import Labels, MoveKey, PanelKey

_LISTED = ("Moving", "Fighting", "Expedition", "Looking inside")
_WATCHING = ("Cameras", "Camera moves", "Whom to watch", "The picture")
_REPLAYING = ("Replays", "Stretches")
_COLUMN_WIDTH = 250.0


def draw_help(canvas: Canvas, labels: Labels, watching: bool = False, replaying: bool = False) -> None:
    columns = _spectator_columns(labels) if watching else {heading: _rows(heading, labels) for heading in _LISTED}
    if replaying:
        columns["The picture"][-1] = labels[Control.TOGGLE_AUDIT], TITLES[Control.TOGGLE_AUDIT]  # in place of the chat
        columns["Cameras"][-1:] = columns.pop("Whom to watch")  # and of the player's own view
        columns |= {heading: _rows(heading, labels) for heading in _REPLAYING}
    step = min(_COLUMN_WIDTH, (canvas.width - 40) / len(columns))
    width, height = step * len(columns) + 24, 70 + 32 * max(map(len, columns.values()))
    left, top = (canvas.width - width) / 2, (canvas.height - height) / 2
    panel(canvas, left, top, width, height, ground=SHEET)
    for column, (heading, rows) in enumerate(columns.items()):
        x = left + 26 + step * column
        canvas.text(x, top + 30, heading.upper(), SMALL, MUTED)
        for row, (key, title) in enumerate(rows):
            y = top + 66 + 32 * row
            canvas.text(x + keycap(canvas, x, y, key) + 10, y, title, SMALL)


def _rows(heading: str, labels: Labels) -> list[tuple[str, str]]:
    return [(labels[action], title) for action, title in GROUPS[heading].items() if action not in DIGITS]


def _spectator_columns(labels: Labels) -> dict[str, list[tuple[str, str]]]:
    columns = {heading: _rows(heading, labels) for heading in _WATCHING}
    columns["Camera moves"][:0] = [(labels[step], TITLES[step]) for step in MoveKey]
    digits = f"{labels[SpectatorAction.DIGIT_1]} … {labels[SpectatorAction.DIGIT_0]}"
    columns["Whom to watch"].append((digits, "By number"))
    columns["The picture"] += [(labels[key], TITLES[key]) for key in (PanelKey.MAP, PanelKey.SCOREBOARD, PanelKey.CHAT)]
    return columns
