"""The core of an immediate-mode GUI: focus and activation. A widget is identified by its name alone."""

import math
from enum import Enum
from typing import NamedTuple, Self

from game.view.hud.drawing.canvas import Canvas
from game.view.input.ui_events import Point, UiAction, UiEvent
from game.view.menus.pad_keyboard import PadKeyboard, is_from_pad

_DIRECTIONS = {UiAction.UP: (0, -1), UiAction.DOWN: (0, 1), UiAction.LEFT: (-1, 0), UiAction.RIGHT: (1, 0)}
_FAR = 1e6


class Feedback(Enum):
    """The values name sounds."""

    MOVE = "menu_move"
    ACCEPT = "menu_accept"
    REFUSE = "menu_refuse"


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point | None) -> bool:
        return point is not None and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def below(self, rows: int, gap: float = 6.0) -> Self:
        return self._replace(y=self.y + (self.height + gap) * rows)

    def column(self, index: int, count: int, gap: float = 8.0) -> Self:
        step = (self.width + gap) / count
        return self._replace(x=self.x + step * index, width=step - gap)


class Gui:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.now = 0.0
        self.focus = ""
        self.ui_event = UiEvent()
        self.pointer: Point | None = None
        self.grabbed = ""  # the widget on which the left button went down, while it stays down
        self.typing = ""  # the text field that was typed in since it got the focus
        self.feedback: list[Feedback] = []  # the sounds to play for this frame
        self.places: dict[str, Rect] = {}
        self.offers_keyboard = True  # the player's setting
        self.keyboard: PadKeyboard | None = None  # while a pad types into the field that has the focus
        self.keyboard_line: str | None = None  # that field's text, which it gives in each frame
        self._fields: set[str] = set()
        self._moved = False

    def begin(self, ui_event: UiEvent, now: float) -> None:
        canvas, at = self.canvas, ui_event.pointer
        pointer = (at[0] * canvas.width, at[1] * canvas.height) if at else None
        # A pointer that has only just appeared, or rests on a widget, must not take the focus from the keys.
        self._moved = bool(pointer and self.pointer and math.dist(pointer, self.pointer) > 0.5)
        self.ui_event, self.now, self.pointer = ui_event, now, pointer
        self.grabbed = self.grabbed if ui_event.dragging else ""
        self.typing = self.typing if self.typing == self.focus else ""
        self.places, self.feedback, self.keyboard_line = {}, [], None
        if self.keyboard:
            self._type_by_pad(self.keyboard)

    def _type_by_pad(self, keyboard: PadKeyboard) -> None:
        """The keyboard takes all of the pad's events. Any other key, or a click, puts it away."""
        self._moved = False
        if is_from_pad(self.ui_event):
            self.ui_event = keyboard.translate(self.ui_event)
            self.feedback.append(Feedback.MOVE)
            if self.take(UiAction.BACK) or self.ui_event.key == "enter":
                self.keyboard = None
        elif self.ui_event.key or self.ui_event.text:
            self.keyboard = None

    def take(self, action: UiAction) -> bool:
        """Consume this frame's event if it is `action`, and return whether it was."""
        if self.ui_event.action != action:
            return False
        self.ui_event = UiEvent(dragging=self.ui_event.dragging)
        return True

    def touch(self, name: str, place: Rect, enabled: bool = True, is_field: bool = False) -> tuple[bool, bool]:
        """Declare a widget; returns (lit, pressed). A disabled one can have the focus, so as to explain itself."""
        self.places[name] = place
        self._fields = self._fields | {name} if is_field else self._fields
        under = place.holds(self.pointer) and self.grabbed in ("", name)
        typing_elsewhere = self.focus in self._fields  # a nudge of the mouse must not interrupt that
        if under and self._moved and not typing_elsewhere:
            self._move_to(name)
        clicked = under and self.take(UiAction.CLICK)
        if clicked:
            self.focus = self.grabbed = name
        pressed = clicked or (self.focus == name and self.take(UiAction.ACCEPT))
        if pressed:
            self.feedback.append(Feedback.ACCEPT if enabled else Feedback.REFUSE)
        return self.focus == name or (under and typing_elsewhere), pressed and enabled

    def sideways(self, name: str) -> int:
        """-1 or 1 if the widget has the focus and was pushed left or right."""
        step = self.take(UiAction.RIGHT) - self.take(UiAction.LEFT) if self.focus == name else 0
        if step:
            self.feedback.append(Feedback.MOVE)
        return step

    def went_back(self) -> bool:
        back = self.take(UiAction.BACK)
        if back:
            self.feedback.append(Feedback.MOVE)
        return back

    def finish(self) -> None:
        """An arrow that no widget took moves the focus."""
        if self.keyboard_line is None:  # its field has gone
            self.keyboard = None
        elif self.keyboard:
            self.keyboard.draw(self.canvas, self.keyboard_line, self.now)
        if self.focus not in self.places:
            self.focus = next(iter(self.places), "")
        elif self.ui_event.action in _DIRECTIONS:
            here, way = self.places[self.focus], _DIRECTIONS[self.ui_event.action]
            costs = {name: _focus_cost(here, place, way) for name, place in self.places.items()}
            nearest = min(costs, key=costs.__getitem__)
            self._move_to(nearest if costs[nearest] < math.inf else self.focus)

    def _move_to(self, name: str) -> None:
        if name != self.focus:
            self.focus = name
            self.feedback.append(Feedback.MOVE)


def _focus_cost(here: Rect, there: Rect, way: tuple[int, int]) -> float:
    """Straight ahead is cheapest. Up and down wrap around; left and right keep to their row."""
    gap_x = max(there.x - here.right, here.x - there.right, 0.0)
    gap_y = max(there.y - here.bottom, here.y - there.bottom, 0.0)
    across, down = (far - near for far, near in zip(there.middle, here.middle, strict=True))
    if way[0]:
        return across * way[0] if across * way[0] > 0.0 and not gap_y else math.inf
    if not gap_y:
        return math.inf
    return (0.0 if down * way[1] > 0.0 else _FAR) + down * way[1] + gap_x * 0.05
