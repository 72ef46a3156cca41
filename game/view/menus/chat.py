"""The chat: lines that fade, and the line that the player types. It lies over the HUD and the intermission."""

from itertools import islice

from game.client.chat import ChatLine
from game.core.text import MAX_CHAT
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, MUTED, SHEET, Colour, faded, team_ink
from game.view.hud.drawing.widgets import MARGIN, NORMAL, SMALL
from game.view.input.ui_events import UiAction, UiEvent
from game.view.menus.pad_keyboard import (
    DONE,
    ERASE,
    KEYBOARD_WIDTH,
    SHIFT,
    SPACE,
    SYMBOLS,
    TEAM,
    PadKeyboard,
    is_from_pad,
)
from game.view.menus.page import MenuContext
from game.view.menus.widgets import tail_of

_WIDTH, _ROW, _INSET = 360.0, 22.0, 9.0
CHAT_RIGHT = MARGIN + _WIDTH
_ABOVE_THE_FOOT = 256.0  # clear of the inventory panel, at the HUD's largest size
_BELOW_THE_RESULTS, _DRAFT_ROOM = 8.0, 36.0
_SHOWN_SECONDS, _FADE_SECONDS = 10.0, 1.0
_ROWS, _ROWS_WHILE_TYPING, _ROWS_IN_THE_INTERMISSION = 6, 12, 4
_SCROLLS = {"arrow_up": 1, "arrow_down": -1, "page_up": 6, "page_down": -6}


class ChatBox:
    def __init__(self) -> None:
        self._draft = ""
        self._keyboard = PadKeyboard((SHIFT, SYMBOLS, SPACE, ERASE, TEAM, DONE))
        self._scrolled = 0  # lines back from the newest
        self._rows: dict[ChatLine, list[str]] = {}  # of the lines that were drawn last
        self._rows_scale = 0.0

    def type(self, ui_event: UiEvent, context: MenuContext, now: float) -> None:
        """Handle this event and all queued ones, or at a low frame rate the text would lag behind the typing."""
        while ui_event.key or ui_event.text:
            self._handle(ui_event, context, now)
            ui_event = context.mapper.ui_events.take(now) if context.mapper.panels.chat else UiEvent()

    def _handle(self, ui_event: UiEvent, context: MenuContext, now: float) -> None:
        panels, chat = context.mapper.panels, context.app.chat
        if is_from_pad(ui_event) and context.settings.current.pad_keyboard:
            ui_event = self._keyboard.translate(ui_event)
        self._draft = (self._draft + ui_event.text)[:MAX_CHAT]
        self._scrolled = max(min(self._scrolled + _SCROLLS.get(ui_event.key, 0), len(chat.lines) - 1), 0)
        if ui_event.action == UiAction.ERASE:
            self._draft = self._draft[:-1]
        elif ui_event.key == "tab":
            panels.to_team = not panels.to_team
        elif ui_event.key == "enter":
            chat.say(self._draft, panels.to_team, now)
        if ui_event.key == "enter" or ui_event.action == UiAction.BACK:
            self.close(context)

    def close(self, context: MenuContext) -> None:
        self._draft, self._scrolled, context.mapper.panels.chat = "", 0, False

    def draw(self, canvas: Canvas, context: MenuContext, now: float) -> None:
        typing, lines = context.mapper.panels.chat, context.app.chat.lines
        intermission = context.mapper.panels.aboard
        y = canvas.height - (_BELOW_THE_RESULTS + _DRAFT_ROOM * typing if intermission else _ABOVE_THE_FOOT)
        lingers = typing or context.lobby is not None
        if typing:
            self._draw_draft(canvas, y + 6, context.mapper.panels.to_team, now)
        elif not lines or (now - lines[-1].arrived >= _SHOWN_SECONDS and not lingers):
            return
        room = _ROWS_WHILE_TYPING if typing else _ROWS_IN_THE_INTERMISSION if intermission else _ROWS
        scale = canvas.width_of("Wonderfall", SMALL)
        known, self._rows, self._rows_scale = self._rows if scale == self._rows_scale else {}, {}, scale
        for line in islice(reversed(lines), self._scrolled, None):
            opacity = 1.0 if lingers else min((line.arrived + _SHOWN_SECONDS - now) / _FADE_SECONDS, 1.0)
            if opacity <= 0.0 or room <= 0:
                break
            rows = self._rows[line] = known.get(line) or _wrap(canvas, _heading(line) + line.text)
            room, y = room - len(rows), y - _ROW * len(rows)
            if y < context.column_share * canvas.height and len(self._rows) > 1:  # the newest shows, however long
                break
            canvas.stamp(_paint_line, MARGIN, y, line, tuple(rows), _ink_of(line, context), opacity=opacity)
        if typing and context.mapper.on_pad and context.settings.current.pad_keyboard:
            to = "Team" if context.mapper.panels.to_team else "All"
            self._keyboard.draw(canvas, f"{to}: {tail_of(canvas, self._draft, NORMAL, KEYBOARD_WIDTH - 100)}", now)

    def _draw_draft(self, canvas: Canvas, top: float, to_team: bool, now: float) -> None:
        ink, x, y = GOOD if to_team else GOLD, MARGIN + _INSET, top + 15
        canvas.box(MARGIN, top, _WIDTH, 30, SHEET, corner=8)
        canvas.box(MARGIN, top, _WIDTH, 30, ink, corner=8, outline=1.5)
        x += canvas.text(x, y, "Team" if to_team else "All", SMALL, ink) + 10
        if self._draft:
            x += canvas.text(x, y, tail_of(canvas, self._draft, SMALL, CHAT_RIGHT - _INSET - 4 - x), SMALL)
        else:
            hint = f"Enter sends · Tab: {'all' if to_team else 'team'} · Esc closes"
            canvas.text(x + 8, y, hint, SMALL, faded(MUTED, 0.6))
        if now % 1.0 < 0.6:
            canvas.box(x + 1, y - 9, 2, 18, ink)


def _heading(line: ChatLine) -> str:
    return f"{'[Team] ' * line.team}{line.name}: " if line.name else ""


def _ink_of(line: ChatLine, context: MenuContext) -> Colour:
    player = None if line.slot is None else context.players.get(line.slot)
    return team_ink(player.team) if player else MUTED


def _paint_line(canvas: Canvas, left: float, top: float, line: ChatLine, rows: tuple[str, ...], tint: Colour) -> None:
    width = max(canvas.width_of(row, SMALL) for row in rows) + 2 * _INSET
    canvas.box(left, top, width, _ROW * len(rows) - 1, SHEET, corner=7)
    ink, heading = (GOOD if line.team else CREAM) if line.name else GOLD, len(_heading(line))
    for index, row in enumerate(rows):
        x, y = left + _INSET, top + _ROW * (index + 0.5)
        if heading > 0:
            x += canvas.text(x, y, row[:heading], SMALL, tint)
        canvas.text(x, y, row[max(heading, 0) :], SMALL, ink)
        heading -= len(row)


def _wrap(canvas: Canvas, text: str) -> list[str]:
    """Wrap text without dropping a letter: at a space, or anywhere in a script that has none."""
    rows, start, width = [], 0, 0.0
    for index, letter in enumerate(text):
        width += canvas.width_of(letter, SMALL)
        if width > _WIDTH - 2 * _INSET and letter != " ":
            end = text.rfind(" ", (start + index) // 2, index) + 1 or index
            rows.append(text[start:end])
            start, width = end, canvas.width_of(text[end : index + 1], SMALL)
    return [*rows, text[start:]]
