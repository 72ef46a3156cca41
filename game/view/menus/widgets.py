"""Immediate-mode widgets. Each draws itself, and returns its value after the player's input."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeVar

from game.core.scalars import clamp
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, NIGHT, SHEET, TRACK, VEIL, WHITE, Colour, faded
from game.view.hud.drawing.widgets import LARGE, NORMAL, SMALL, panel
from game.view.input.ui_events import UiAction, UiEvent
from game.view.menus.gui import Feedback, Gui, Rect
from game.view.menus.pad_keyboard import KEYBOARD_WIDTH, PadKeyboard

T = TypeVar("T")
Bounds = tuple[float, float]

PADDING = 28.0
ROW_HEIGHT = 42.0
CONTROL_WIDTH = 300.0
_CORNER = 11.0
_RESTING = faded(WHITE, 0.07)
_QUARTER_TURN = 1.5708


def sheet(canvas: Canvas, width: float, height: float, title: str) -> Rect:
    """A centred panel over the dimmed world. Returns the room within it, from the title's line down."""
    x, y = (canvas.width - width) / 2, (canvas.height - height) / 2
    canvas.box(0, 0, canvas.width, canvas.height, faded(VEIL, 0.7))
    panel(canvas, x, y, width, height, ground=SHEET)
    canvas.text(x + PADDING, y + PADDING + 16, canvas.shortened(title, LARGE, width - 2 * PADDING), LARGE, GOLD)
    return Rect(x + PADDING, y + PADDING - 5, width - 2 * PADDING, height - 2 * PADDING + 10)


def paragraph(canvas: Canvas, place: Rect, text: str, colour: Colour = CREAM, size: float = NORMAL) -> None:
    """Draw as many lines of wrapped text as fit."""
    spacing = size * 1.45
    for row, line in enumerate(canvas.wrapped(text, size, place.width)[: round(place.height / spacing)]):
        canvas.text(place.x, place.y + spacing * (row + 0.5), line, size, colour)


def tail_of(canvas: Canvas, text: str, size: float, width: float) -> str:
    """The longest end of `text` that fits."""
    while canvas.width_of(text, size) > width:
        text = text[1 + len(text) // 16 :]
    return text


def cells(
    canvas: Canvas, place: Rect, texts: Sequence[str], fractions: Sequence[float], colour: Colour, size: float = NORMAL
) -> None:
    """A table's row. Each column has its fraction of the width."""
    x = place.x + 16
    for text, fraction in zip(texts, fractions, strict=False):
        width = (place.width - 16) * fraction
        canvas.text(x, place.middle[1], canvas.shortened(text, size, width - 10), size, colour)
        x += width


def ground(canvas: Canvas, place: Rect, lit: bool) -> None:
    canvas.box(*place, faded(GOLD, 0.16) if lit else _RESTING, corner=_CORNER)
    if lit:
        canvas.box(*place, GOLD, corner=_CORNER, outline=2)


def button(
    gui: Gui, place: Rect, label: str, name: str = "", enabled: bool = True, ink: Colour = CREAM, size: float = NORMAL
) -> bool:
    canvas, (lit, pressed) = gui.canvas, gui.touch(name or label, place, enabled)
    if lit and enabled:
        canvas.box(*place, GOLD, corner=_CORNER)
    else:
        ground(canvas, place, lit)
        canvas.box(*place, faded(ink, 0.3 if enabled else 0.08), corner=_CORNER, outline=1.2)
    colour = (NIGHT if lit else ink) if enabled else faded(MUTED, 0.55)
    canvas.text(*place.middle, canvas.shortened(label, size, place.width - 12), size, colour, CENTRE)
    return pressed


def tabs(gui: Gui, place: Rect, names: Sequence[str], shown: str) -> str:
    """Tab, Page Up, Page Down and the shoulder buttons turn them from anywhere."""
    if step := gui.take(UiAction.NEXT_TAB) - gui.take(UiAction.PREVIOUS_TAB):
        shown = names[(names.index(shown) + step) % len(names)]
        gui.feedback.append(Feedback.MOVE)
    canvas = gui.canvas
    canvas.box(*place, _RESTING, corner=_CORNER)
    lit, pressed = gui.touch("tabs", place)
    shown = names[(names.index(shown) + gui.sideways("tabs") + (pressed and not gui.grabbed)) % len(names)]
    places = {name: place.column(index, len(names), gap=0.0) for index, name in enumerate(names)}
    if pressed and gui.grabbed:
        shown = next((name for name, tab in places.items() if tab.holds(gui.pointer)), shown)
    for name, tab in places.items():
        if name == shown:
            canvas.box(*tab, GOLD if lit else faded(CREAM, 0.9), corner=_CORNER)
        elif lit and tab.holds(gui.pointer):
            ground(canvas, tab, lit=True)
        canvas.text(*tab.middle, name, NORMAL, NIGHT if name == shown else MUTED, CENTRE)
    return shown


def toggle(gui: Gui, place: Rect, label: str, on: bool) -> bool:
    control, pressed = _row(gui, place, label)
    on ^= pressed or bool(gui.sideways(label))
    x, y = control.right - 36, control.middle[1]
    gui.canvas.line(x, y, x + 22, y, 24, GOLD if on else TRACK)
    gui.canvas.dot(x + 22 * on, y, 9, NIGHT if on else CREAM)
    gui.canvas.text(x - 24, y, "On" if on else "Off", NORMAL, CREAM if on else MUTED, RIGHT)
    return on


def choice(gui: Gui, place: Rect, label: str, options: Mapping[T, str], chosen: T, width: float = CONTROL_WIDTH) -> T:
    control, pressed = _row(gui, place, label, width)
    backwards = bool(gui.grabbed) and control.column(0, 3).holds(gui.pointer)
    step = (-1 if backwards else 1) if pressed else gui.sideways(label)
    values, (x, y) = list(options), control.middle
    chosen = values[(values.index(chosen) + step) % len(values)]
    gui.canvas.text(x, y, options[chosen], NORMAL, CREAM, CENTRE)
    for side in (-1, 1):
        gui.canvas.arrow(x + side * (control.width / 2 - 8), y, 15, side * _QUARTER_TURN, GOLD)
    return chosen


def slider(gui: Gui, place: Rect, label: str, value: float, bounds: Bounds, step: float, form: str) -> float:
    """`form` is a format string for the value."""
    control, pressed = _row(gui, place, label)
    (least, most), left, length, y = bounds, control.x + 8, control.width - 84, control.middle[1]
    if pressed and not control._replace(x=left - 20, width=length + 40).holds(gui.pointer):
        gui.grabbed = ""  # a click on the label or the number
    if gui.grabbed == label and gui.pointer:
        value = round((least + (most - least) * (gui.pointer[0] - left) / length) / step) * step
    elif way := gui.sideways(label):
        value = (round(value / step) + way) * step
    value = round(clamp(value, least, most), 6)
    knob = left + length * (value - least) / (most - least)
    gui.canvas.line(left, y, left + length, y, 6, TRACK)
    gui.canvas.line(left, y, knob, y, 6, GOLD)
    gui.canvas.dot(knob, y, 9, CREAM)
    gui.canvas.text(control.right, y, form.format(value), NORMAL, CREAM, RIGHT)
    return value


def text_field(
    gui: Gui, place: Rect, label: str, text: str, limit: int, width: float = CONTROL_WIDTH, secret: bool = False
) -> tuple[str, bool]:
    """The text, and whether Enter was pressed in it. Typing replaces the old text, unless that was clicked."""
    focused = gui.focus == label
    if focused and gui.ui_event.key == "space":
        gui.ui_event = UiEvent()  # it arrives as text too
    if focused and gui.ui_event.key == "face_a" and gui.offers_keyboard:
        gui.ui_event, gui.keyboard = UiEvent(), PadKeyboard()
        gui.feedback.append(Feedback.ACCEPT)
    control, pressed = _row(gui, place, label, width, is_field=True)
    if focused and gui.ui_event.text:
        text, gui.typing = ((text if gui.typing == label else "") + gui.ui_event.text)[:limit], label
    elif focused and gui.take(UiAction.ERASE):
        text, gui.typing = text[:-1], label
    elif focused and (gui.sideways(label) or (pressed and gui.grabbed)):
        gui.typing = label

    canvas, (x, y) = gui.canvas, (control.x + 12, control.middle[1])
    canvas.box(control.x, control.y + 5, control.width + 10, control.height - 10, NIGHT, corner=8)
    shown = tail_of(canvas, "•" * len(text) if secret else text, NORMAL, control.width - 16)
    if focused and gui.keyboard:
        room = KEYBOARD_WIDTH - 50 - canvas.width_of(label, NORMAL)
        gui.keyboard_line = f"{label}: {tail_of(canvas, shown, NORMAL, room)}"
    if focused and gui.typing != label and shown:
        canvas.box(x - 3, y - 12, canvas.width_of(shown, NORMAL) + 6, 24, faded(GOLD, 0.3), corner=4)
    end = x + canvas.text(x, y, shown, NORMAL)
    if focused and gui.now % 1.0 < 0.6:
        canvas.box(end + 2, y - 11, 2, 22, GOLD)
    return text, pressed and not gui.grabbed


def footer(gui: Gui, room: Rect, labels: Sequence[str], note: str = "", ink: Colour = MUTED) -> str:
    """Buttons in a sheet's bottom right corner, and a note beside them. Returns the label of one that was pressed."""
    width = 168.0 * len(labels)
    row = Rect(room.right - width, room.bottom - 46, width, 46)
    place = Rect(room.x, row.y, room.width - width - 16, row.height)
    single = len(gui.canvas.wrapped(note, SMALL, place.width)) == 1
    paragraph(gui.canvas, place._replace(y=row.y + 12 * single), note, ink, SMALL)
    pressed = [label for index, label in enumerate(labels) if button(gui, row.column(index, len(labels)), label)]
    return pressed[0] if pressed else ""


class Pager:
    """For a list that may be longer than its room."""

    def __init__(self, rows: int) -> None:
        self._rows, self._page = rows, 0

    def turn(self, gui: Gui, place: Rect, items: Sequence[T]) -> Sequence[T]:
        """Returns the items to show. Its buttons appear only when there is more than one page."""
        pages = max(math.ceil(len(items) / self._rows), 1)
        self._page = min(self._page, pages - 1)
        if pages > 1:
            step = button(gui, place.column(2, 3), "→", "next page") - button(gui, place.column(0, 3), "←", "last page")
            self._page = (self._page + step) % pages
            gui.canvas.text(*place.middle, f"{self._page + 1} / {pages}", SMALL, MUTED, CENTRE)
        return items[self._page * self._rows :][: self._rows]


def _row(gui: Gui, place: Rect, label: str, width: float = CONTROL_WIDTH, is_field: bool = False) -> tuple[Rect, bool]:
    """A label on a background. Returns the room for its control, and whether it was pressed."""
    lit, pressed = gui.touch(label, place, is_field=is_field)
    ground(gui.canvas, place, lit)
    gui.canvas.text(place.x + 16, place.middle[1], label, NORMAL)
    return Rect(place.right - width - 16, place.y, width, place.height), pressed
