"""The timeline of a replay: a strip along the window's foot, which grows when there is a pointer for it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.client.replay.player import ReplayPlayer
from game.core.scalars import clamp
from game.replay.contents import CAPTURE, CROWN, TimelineMark
from game.sim.limits import TICK, TICK_RATE
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, MUTED, TRACK, WHITE, Colour, faded
from game.view.hud.drawing.widgets import SMALL, pill
from game.view.menus.gui import Gui, Rect
from game.view.render import palette

SEEK_TICKS = 5 * TICK_RATE

_NAME = "timeline"
_MARK_SPACING = 3.0  # marks of one kind that are nearer are drawn as one
_MARK_REACH = 5.0


def timecode(moment: float, precise: bool = False) -> str:
    minutes, hundredths = divmod(int(moment * TICK * 100 + 1e-6), 6000)
    return f"{minutes}:{hundredths // 100:02}" + (f".{hundredths % 100:02}" if precise else "")


class TimelineBar:
    def __init__(self, replay_player: ReplayPlayer) -> None:
        self._replay_player, self._marks = replay_player, replay_player.recording.marks
        self._moments = np.array([mark.moment for mark in self._marks], np.int64)
        self._thinned = lru_cache(2)(self._thin)
        self._pressed_at: float | None = None

    def draw(self, canvas: Canvas, track: Rect, lit: bool = False) -> None:
        playhead, y = self._replay_player.playhead, track.middle[1]
        canvas.line(track.x, y, track.right, y, 4, TRACK)
        canvas.line(track.x, y, self._x_of(track, playhead.position), y, 4, faded(CREAM, 0.75))
        if playhead.first_chosen is not None or playhead.last_chosen is not None:
            left, right = (self._x_of(track, moment) for moment in playhead.stretch)
            canvas.box(left, track.y, max(right - left, 2), track.height, faded(CYAN, 0.35), corner=2)
        for round_index in self._replay_player.recording.rounds[1:100]:
            canvas.box(self._x_of(track, round_index.start) - 1, track.y, 2, track.height, WHITE)
        for offset, rise, colour in self._thinned(round(track.width)):
            canvas.box(track.x + offset - 1, y - max(rise, 0.0) * track.height, 2, abs(rise) * track.height, colour)
        canvas.dot(self._x_of(track, playhead.position), y, track.height * 0.22 + 2.5, GOLD if lit else WHITE)

    def handle(self, gui: Gui, track: Rect) -> bool:
        """Draw it as a widget. A drag seeks, and a click on a kill opens its audit. Returns whether it is held."""
        replay_player, playhead = self._replay_player, self._replay_player.playhead
        lit, pressed = gui.touch(_NAME, Rect(track.x - 10, track.y - 4, track.width + 20, track.height + 8))
        held = gui.grabbed == _NAME
        playhead.seek(playhead.position + gui.sideways(_NAME) * SEEK_TICKS)
        if pressed and not held:
            playhead.toggle_pause()
        self.draw(gui.canvas, track, lit)
        if gui.pointer is None or not (held or track.holds(gui.pointer)):
            return False
        x, y = clamp(gui.pointer[0], track.x, track.right), gui.pointer[1]
        moment = (x - track.x) / track.width * playhead.last
        self._pressed_at = x if pressed else self._pressed_at if held and x == self._pressed_at else None
        # Marks stand off the line, so that the line itself can be clicked anywhere.
        aside = (track.middle[1] - y) if abs(track.middle[1] - y) > 4 and (self._pressed_at or not held) else 0.0
        mark = self._mark_near(moment, playhead.last / track.width * _MARK_REACH, aside > 0) if aside else None
        if mark is None and held:
            playhead.seek(round(moment))
        elif mark and pressed:
            replay_player.show_mark(mark)
        text = f"{timecode(mark.moment)}  {mark.text}" if mark else timecode(moment)
        half = gui.canvas.width_of(text, SMALL) / 2 + 16
        pill(gui.canvas, clamp(x, half, gui.canvas.width - half), track.y - 26, text, SMALL)
        return held

    def _x_of(self, track: Rect, moment: float) -> float:
        return track.x + track.width * moment / max(self._replay_player.playhead.last, 1)

    def _mark_near(self, moment: float, reach: float, kills: bool) -> TimelineMark | None:
        first, end = np.searchsorted(self._moments, (moment - reach, moment + reach))
        near = [mark for mark in self._marks[first:end] if (mark.kind != CAPTURE) == kills]
        return min(near, key=lambda mark: (mark.minor, abs(mark.moment - moment)), default=None)

    def _thin(self, width: int) -> Sequence[tuple[float, float, Colour]]:
        """For each mark to draw: how far along it is, how far it rises as a fraction of the height, and its colour."""
        cells = (self._moments * width / max(self._replay_player.playhead.last, 1) / _MARK_SPACING).astype(int).tolist()
        looks = {(cell * _MARK_SPACING, *_look_of(mark)) for cell, mark in zip(cells, self._marks, strict=True)}
        return sorted(looks, key=lambda look: abs(look[1]))


def _look_of(mark: TimelineMark) -> tuple[float, Colour]:
    if mark.kind == CROWN:
        return 0.7, palette.CROWN
    if mark.kind == CAPTURE:
        return -0.5, GOLD
    return (0.3, faded(MUTED, 0.7)) if mark.minor else (0.5, DANGER)
