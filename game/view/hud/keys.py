"""What the keys do: the first hints, the full list, and the panel that shows while the mouse is free."""

from game.client.controls import Control
from game.view.hud.canvas import CENTRE, Canvas
from game.view.hud.style import CREAM, MUTED, SHEET, VEIL
from game.view.hud.widgets import HUGE, NORMAL, SMALL, key_hints, keycap, panel
from game.view.input.bindings import Action, Labels, Pick, Step, Switch

_Entry = tuple[tuple[Action, ...], str]

_FIRST: list[_Entry] = [
    (tuple(Step), "Move"),
    ((Control.JUMP,), "Jump"),
    ((Control.SPRINT,), "Sprint"),
    ((Control.CABLE,), "Cable"),
    ((Switch.HELP,), "All keys"),
]
_ALL: dict[str, list[_Entry]] = {
    "Moving": [
        (tuple(Step), "Move"),
        ((Control.JUMP,), "Jump, vault, climb"),
        ((Control.SPRINT,), "Sprint; reel in"),
        ((Control.CROUCH,), "Crouch; slide"),
        ((Control.LEAN_LEFT, Control.LEAN_RIGHT), "Lean"),
        ((Control.CABLE,), "Cable"),
        ((Control.SWAP_SHOULDER,), "Swap shoulder"),
        ((Switch.MENU,), "Free the mouse"),
    ],
    "Fighting": [
        ((Control.FIRE,), "Fire"),
        ((Control.AIM,), "Aim"),
        ((Control.RELOAD,), "Reload"),
        ((Pick.WEAPON_1, Pick.WEAPON_2, Pick.WEAPON_3), "Weapon by number"),
        ((Control.NEXT_WEAPON,), "Next weapon"),
        ((Switch.SCOREBOARD,), "Scoreboard"),
    ],
    "Looking inside": [
        ((Control.TOGGLE_GHOST,), "Server ghost"),
        ((Control.NEXT_LINK,), "Simulated link"),
        ((Switch.NET_GRAPH,), "Net graph"),
        ((Control.TOGGLE_PROBES,), "Traversal probe"),
        ((Control.TOGGLE_HITBOXES,), "Hitboxes (range)"),
        ((Control.NEXT_REWIND,), "Rewind (range)"),
        ((Control.TOGGLE_NEAR_MISS,), "Near miss (range)"),
        ((Control.TOGGLE_LEAD,), "Lead (range)"),
    ],
}
_COLUMN_WIDTH = 260.0


def draw_first_keys(canvas: Canvas, labels: Labels, opacity: float) -> None:
    hints = [(" ".join(labels[action] for action in actions), what) for actions, what in _FIRST]
    key_hints(canvas, canvas.width / 2, canvas.height - 96, hints, opacity)


def draw_help(canvas: Canvas, labels: Labels) -> None:
    width, height = _COLUMN_WIDTH * len(_ALL) + 24, 70 + 32 * max(map(len, _ALL.values()))
    left, top = (canvas.width - width) / 2, (canvas.height - height) / 2
    panel(canvas, left, top, width, height, ground=SHEET)
    for column, (heading, entries) in enumerate(_ALL.items()):
        start = left + 26 + _COLUMN_WIDTH * column
        canvas.text(start, top + 30, heading.upper(), SMALL, MUTED)
        for row, (actions, what) in enumerate(entries):
            x, y = start, top + 66 + 32 * row
            for action in actions:
                x += keycap(canvas, x, y, labels[action]) + 3
            canvas.text(x + 7, y, what, SMALL)


def draw_menu(canvas: Canvas, labels: Labels) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.box(0, 0, canvas.width, canvas.height, VEIL)
    panel(canvas, x - 230, y - 96, 460, 192, ground=SHEET)
    canvas.text(x, y - 46, "Click to play", HUGE, CREAM, CENTRE)
    canvas.text(x, y + 2, "The mouse is free, and the game goes on.", NORMAL, MUTED, CENTRE)
    key_hints(canvas, x, y + 54, [(labels[Switch.MENU], "Resume")])
