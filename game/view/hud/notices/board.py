"""The one place for notices, at the foot of the window. It shows one at a time, the highest in rank."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from game.client.frame import Viewpoint
from game.core.vec import Vec3
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, PANEL, Colour, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL, key_hints
from game.view.hud.layout import GAP, foot_middle, foot_room
from game.view.hud.sight.markers import bearing_of

_TITLE_SIZE = 22
_PADDING, _ARROW_ROOM, _KEYS_HEIGHT = 16.0, 26.0, 36.0
_MOST_LINES = 9
_HURRIED = 0.7  # the share of its time that a notice gets while another of its rank waits


class Rank(IntEnum):
    HINT = 0  # a key that the player has not used yet
    SCORE = 1  # what the player has just earned. A new one replaces the last
    LESSON = 2
    NEWS = 3  # a turn of the round
    ATTACK_LESSON = 4  # it cannot wait for the news, and must not hide a warning
    WARNING = 5  # something is about to hurt the player
    SYSTEM = 6  # about the game and not the planet. It shows even where the HUD does not


# For a posted notice: how long it shows, and how long it may wait for that, in seconds.
_TIMES = {Rank.SCORE: (2.2, 1.0), Rank.WARNING: (3.0, 1.0)}
_USUAL_TIMES = 4.5, 12.0


class Notice(NamedTuple):
    rank: Rank
    text: str = ""
    detail: str = ""  # smaller lines under the text
    colour: Colour = CREAM
    keys: tuple[tuple[str, str], ...] = ()  # in place of any text: keys, each with what it does
    towards: Vec3 | None = None  # a place that an arrow points to


@dataclass(slots=True, eq=False)
class _Posted:
    notice: Notice
    seconds: float
    deadline: float | None = None  # set in its first frame
    shown: float = 0.0


class Notices:
    def __init__(self) -> None:
        self.showing: Notice | None = None  # as of the last frame
        self._posted: list[_Posted] = []
        self._held: list[Notice] = []
        self._topics: dict[str, Notice | None] = {}
        self._current: _Posted | None = None
        self._now = -math.inf

    def post(self, notice: Notice, seconds: float | None = None) -> None:
        """For something that has happened. It waits for its turn, and is dropped if that comes too late."""
        if notice.rank == Rank.SCORE:
            self._posted = [posted for posted in self._posted if posted.notice.rank != Rank.SCORE]
        self._posted.append(_Posted(notice, seconds or _TIMES.get(notice.rank, _USUAL_TIMES)[0]))

    def announce(self, topic: str, notice: Notice | None, seconds: float | None = None) -> None:
        """For a state; call it in each full frame. A change is posted, and withdraws what was said of `topic`."""
        before = self._topics.get(topic)
        if notice != before:
            self._topics[topic] = notice
            self._posted = [posted for posted in self._posted if posted.notice != before]
            if notice:
                self.post(notice, seconds)

    def hold(self, notice: Notice) -> bool:
        """Until the next `choose`. Returns whether the last one chose it, so that its reading time can be counted."""
        self._held.append(notice)
        return notice == self.showing

    def drop_held(self) -> None:
        """Call it in place of `choose` in a frame that has no HUD."""
        self._held, self.showing, self._current = [], None, None

    def clear(self) -> None:
        """Forget all that was said, as on another planet."""
        self._posted, self._topics = [], {}

    def choose(self, now: float, least: Rank = Rank.HINT) -> Notice | None:
        """Call it in each full frame, after every `hold`. Notices below `least` wait."""
        if self._current:
            self._current.shown += now - self._now
        self._now, held, self._held = now, self._held, []
        for posted in self._posted:
            if posted.deadline is None:
                posted.deadline = now + posted.seconds + _TIMES.get(posted.notice.rank, _USUAL_TIMES)[1]
        self._posted = [posted for posted in self._posted if not self._is_over(posted)]
        waiting = [notice for notice in (*(posted.notice for posted in self._posted), *held) if notice.rank >= least]
        self.showing = max(waiting, key=lambda notice: notice.rank, default=None)  # of equals, the first
        self._current = next((posted for posted in self._posted if posted.notice is self.showing), None)
        return self.showing

    def draw(self, canvas: Canvas, bottom: float, viewpoint: Viewpoint | None) -> None:
        """Draw the notice that was chosen."""
        notice, current = self.showing, self._current
        if notice is None:
            return
        opacity = min(4.0 * (current.seconds - current.shown), 1.0) if current else 1.0
        if notice.keys:
            key_hints(canvas, foot_middle(canvas, 500), bottom - _KEYS_HEIGHT / 2, notice.keys, opacity)
            return
        has_arrow = bool(notice.towards and viewpoint)
        canvas.stamp(_paint, 0.0, bottom, notice._replace(towards=None), has_arrow, opacity=opacity)
        if notice.towards and viewpoint:
            _, width, height = _measure(canvas, notice, has_arrow)
            x, bearing = foot_middle(canvas, width), bearing_of(viewpoint, notice.towards - viewpoint.position)
            canvas.arrow(x + width / 2 - _ARROW_ROOM + 2, bottom - height / 2, 17, bearing, faded(CREAM, opacity))

    def _is_over(self, posted: _Posted) -> bool:
        has_queue = any(other is not posted and other.notice.rank == posted.notice.rank for other in self._posted)
        seconds = posted.seconds * (_HURRIED if has_queue else 1.0)
        return posted.shown >= seconds or self._now >= (posted.deadline or 0.0)


def _measure(canvas: Canvas, notice: Notice, has_arrow: bool) -> tuple[list[tuple[str, int, Colour]], float, float]:
    """Its lines, each with a size and a colour; its width; and its height."""
    spare = 2 * _PADDING + _ARROW_ROOM * has_arrow
    room, size = foot_room(canvas) - spare, _TITLE_SIZE if notice.rank == Rank.NEWS and notice.detail else NORMAL
    if (fitted := int(canvas.fitted(notice.text, size, room))) >= size - 2:  # rather than one word on a second line
        size = fitted
    lines = [(line, size, notice.colour) for line in canvas.wrapped(notice.text, size, room)[:3]]
    lines += [(line, SMALL, CREAM) for part in notice.detail.split("\n") for line in canvas.wrapped(part, SMALL, room)]
    del lines[_MOST_LINES:]
    width = max((canvas.width_of(line, size) for line, size, _ in lines), default=0.0)
    return lines, width + spare, sum(size + GAP for _, size, _ in lines) + 10


def _paint(canvas: Canvas, left: float, bottom: float, notice: Notice, has_arrow: bool) -> None:
    lines, width, height = _measure(canvas, notice, has_arrow)
    x, y = left + foot_middle(canvas, width), bottom - height
    canvas.box(x - width / 2, y, width, height, faded(PANEL, 0.9), corner=13)
    if notice.rank >= Rank.NEWS:
        canvas.box(x - width / 2, y, width, height, notice.colour, corner=13, outline=1.5)
    y += 5
    for line, size, colour in lines:
        canvas.text(x - _ARROW_ROOM / 2 * has_arrow, y + (size + GAP) / 2, line, size, colour, CENTRE)
        y += size + GAP
