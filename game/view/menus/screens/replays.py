"""The list of recordings."""

import time
from collections.abc import Callable

from game.client.app.destinations import Replaying
from game.core.text import clean
from game.replay import library
from game.replay.library import Entry
from game.view.hud.drawing.style import CREAM, DANGER, MUTED
from game.view.hud.drawing.widgets import SMALL
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page, Question, dialog
from game.view.menus.widgets import ROW_HEIGHT, Pager, button, cells, choice, footer, ground, paragraph, sheet, toggle
from game.view.replay.timeline import timecode

_ROWS = 7
_HEADINGS, _WIDTHS = ("Recording", "Played", "Length", "Size"), (0.43, 0.26, 0.17, 0.14)
_LIMITS = (100, 250, 500, 1000, 2000, 5000, 20_000)  # megabytes
_LONGEST_NAME = 80
_NONE_YET = "There are no recordings yet. Play a solo game, or put a .wfreplay file in the folder that is named below."


class Replays(Page):
    def __init__(self, context: MenuContext) -> None:
        self._folder, self._pager, self._problem = context.app.replays, Pager(_ROWS), ""
        self._entries = library.entries(self._folder)

    def draw(self, gui: Gui, context: MenuContext) -> None:
        canvas, room = gui.canvas, sheet(gui.canvas, 1000, 640, "Replays")
        first = Rect(room.x, room.y + 76, room.width - 212, ROW_HEIGHT)
        if self._entries:
            cells(canvas, first._replace(y=first.y - 36), _HEADINGS, _WIDTHS, MUTED, SMALL)
        else:
            paragraph(canvas, first._replace(height=60), _NONE_YET)
        note = f"In {self._folder}"
        shown = self._pager.turn(gui, Rect(room.right - 204, room.y, 204, 38), self._entries)
        for row, entry in enumerate(shown):
            if self._draw_entry(gui, context, first.below(row), entry):
                note = entry.problem or note
        if gui.focus == "" and shown:
            gui.focus = str(shown[0].path)
        _draw_settings(gui, context, Rect(room.x, first.below(_ROWS).y + 16, room.width, ROW_HEIGHT))
        if footer(gui, room, ["Back"], self._problem or note, DANGER if self._problem else MUTED) or gui.went_back():
            context.pages.pop()

    def _draw_entry(self, gui: Gui, context: MenuContext, place: Rect, entry: Entry) -> bool:
        """Returns whether it has the focus."""
        name, (lit, pressed) = clean(entry.path.stem, _LONGEST_NAME), gui.touch(str(entry.path), place)
        length = "unreadable" if entry.problem else "cut short" if entry.length is None else timecode(entry.length)
        ground(gui.canvas, place, lit)
        texts = name, _date(entry.began), length, f"{entry.size / 1e6:.1f} MB"
        cells(gui.canvas, place, texts, _WIDTHS, DANGER if entry.problem else CREAM)
        beside = place._replace(x=place.right + 8, width=204)
        if entry.automatic and button(gui, beside.column(0, 2), "Keep", f"keep {entry.path}"):
            self._change("renamed", lambda: library.keep(entry))
        if button(gui, beside.column(1, 2), "Delete", f"delete {entry.path}"):
            question = "Delete this recording?", f"{name} will be gone for good.", "Back", "Delete"
            context.pages.append(Question(*question, lambda: self._change("deleted", entry.path.unlink)))
        if pressed:
            context.app.go(Replaying(entry.path))
        return lit

    def _change(self, how: str, act: Callable[[], object]) -> None:
        try:
            act()
            self._problem = ""
        except OSError as error:
            self._problem = f"The file could not be {how}: {error.strerror}."
        self._entries = library.entries(self._folder)


class Unwatchable(Page):
    def draw(self, gui: Gui, context: MenuContext) -> None:
        if dialog(gui, "This recording cannot be watched", context.app.ending, ["Back"]) or gui.went_back():
            context.app.leave()
            context.pages.append(Replays(context))


def _draw_settings(gui: Gui, context: MenuContext, row: Rect) -> None:
    chosen = context.settings.current
    limits = {limit: f"{limit:,} MB" for limit in sorted({*_LIMITS, chosen.replay_megabytes})}
    record = toggle(gui, row, "Record solo games", chosen.record_solo)
    limit = choice(gui, row.below(1), "Room for them: the oldest go, unless kept", limits, chosen.replay_megabytes)
    if (record, limit) != (chosen.record_solo, chosen.replay_megabytes):
        context.settings.change(record_solo=record, replay_megabytes=limit)


def _date(seconds: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (OSError, OverflowError):
        return ""
