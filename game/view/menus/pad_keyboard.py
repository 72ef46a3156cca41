"""The on-screen keyboard. It turns a gamepad's presses into the events of a real one, so any text field can use it."""

from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, NIGHT, WHITE, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL, key_hints, panel
from game.view.input.ui_events import UiAction, UiEvent

SHIFT, SYMBOLS, SPACE, ERASE, DONE, TEAM = "Shift", "#+=", "Space", "Erase", "Done", "All / team"
KEYBOARD_WIDTH = 600.0

# Between them the pages have every printable character of ASCII, since a password may hold any.
_PAGES = (
    ("1234567890-", "qwertyuiop_", "asdfghjkl:/", "zxcvbnm,.?!"),
    ("#$%&'()*+;<", "=>@[\\]^`{|}", '~"àáâäåçèéê', "ëíîïñóôöøúü"),
)
_COLUMNS, _ROWS = 11, 5
_EVENTS = {SPACE: UiEvent(text=" "), ERASE: UiEvent("backspace"), DONE: UiEvent("enter"), TEAM: UiEvent("tab")}
_BUTTONS = {"lshoulder": SHIFT, "rshoulder": SYMBOLS, "face_x": ERASE, "start": DONE}
_STEPS = {UiAction.UP: (-1, 0), UiAction.DOWN: (1, 0), UiAction.LEFT: (0, -1), UiAction.RIGHT: (0, 1)}
_LEGEND = ("A", "Type"), ("X", ERASE), ("LB", SHIFT), ("RB", SYMBOLS), ("Start", DONE), ("B", "Close")
_PADDING, _KEY_HEIGHT, _LINE_HEIGHT, _LEGEND_HEIGHT = 12.0, 38.0, 40.0, 44.0
_HEIGHT = _PADDING + _LINE_HEIGHT + _ROWS * _KEY_HEIGHT + _LEGEND_HEIGHT


def is_from_pad(ui_event: UiEvent) -> bool:
    return ui_event.key in _BUTTONS or ui_event.key.startswith(("dpad_", "stick_", "face_"))


class PadKeyboard:
    def __init__(self, commands: tuple[str, ...] = (SHIFT, SYMBOLS, SPACE, ERASE, DONE)) -> None:
        """`commands` is its bottom row."""
        self._commands = commands
        self._row, self._column = 1, 0
        self._page, self._shifted = 0, False

    @property
    def rows(self) -> list[list[str]]:
        return [*(list(row.upper() if self._shifted else row) for row in _PAGES[self._page]), list(self._commands)]

    @property
    def selected(self) -> str:
        keys = self.rows[self._row]
        return keys[self._column * len(keys) // _COLUMNS]

    def translate(self, ui_event: UiEvent) -> UiEvent:
        """What a pad's event amounts to: a letter, Backspace, Enter, Tab, Esc, or nothing."""
        if ui_event.action in _STEPS:
            self._move(*_STEPS[ui_event.action])
            return UiEvent()
        if ui_event.key == "face_b":
            return UiEvent("escape")
        key = self.selected if ui_event.key == "face_a" else _BUTTONS.get(ui_event.key, "")
        if len(key) == 1:
            self._shifted = False
            return UiEvent(text=key)
        self._shifted ^= key == SHIFT
        self._page ^= key == SYMBOLS
        return _EVENTS.get(key, UiEvent())

    def _move(self, down: int, right: int) -> None:
        """Both ways wrap round. The column is kept through the bottom row, whose keys are wider."""
        self._row, before = (self._row + down) % _ROWS, self.selected
        while right and self.selected == before:
            self._column = (self._column + right) % _COLUMNS

    def draw(self, canvas: Canvas, line: str, now: float) -> None:
        """It may cover its field, so it repeats the field's `line`."""
        left, top = (canvas.width - KEYBOARD_WIDTH) / 2, canvas.height - _HEIGHT - 10
        panel(canvas, left, top, KEYBOARD_WIDTH, _HEIGHT, ground=NIGHT)
        left, top, room = left + _PADDING, top + _PADDING, KEYBOARD_WIDTH - 2 * _PADDING
        end = left + 6 + canvas.text(left + 6, top + 15, line, NORMAL, GOLD)
        if now % 1.0 < 0.6:
            canvas.box(end + 2, top + 4, 2, 22, GOLD)
        top += _LINE_HEIGHT
        for row, keys in enumerate(self.rows):
            width, y = room / len(keys), top + _KEY_HEIGHT * row
            for column, key in enumerate(keys):
                is_lit = row == self._row and key == self.selected
                is_on = (key == SHIFT and self._shifted) or (key == SYMBOLS and self._page)
                ground = GOLD if is_lit else faded(WHITE, 0.3 if is_on else 0.1)
                canvas.box(left + width * column + 2, y + 2, width - 4, _KEY_HEIGHT - 4, ground, corner=7)
                size, ink = NORMAL if len(key) == 1 else SMALL, NIGHT if is_lit else CREAM
                canvas.text(left + width * (column + 0.5), y + _KEY_HEIGHT / 2, key, size, ink, CENTRE)
        key_hints(canvas, canvas.width / 2, top + _ROWS * _KEY_HEIGHT + _LEGEND_HEIGHT / 2, _LEGEND)
