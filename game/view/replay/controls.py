"""The controls of a replay: its keys, and what is drawn of it over the scene."""

import math

from game.client.prediction.controls import Control
from game.client.replay.player import CUT_SHORT, ReplayPlayer
from game.view.hud.drawing.canvas import LEFT, RIGHT
from game.view.hud.drawing.style import CREAM, GOLD, PANEL, SHEET
from game.view.hud.drawing.widgets import MARGIN, SMALL
from game.view.hud.layout import TIMELINE_HEIGHT, TOOLBAR_HEIGHT
from game.view.hud.notices.board import Notice, Rank
from game.view.input.bindings import Action, ReplayKey, SpectatorKey
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext
from game.view.menus.widgets import button
from game.view.replay.export_page import ExportPage
from game.view.replay.timeline import SEEK_TICKS, TimelineBar, timecode
from game.view.spectator.hud import paint_key_list

_REPEATING = {ReplayKey.SEEK_BACK, ReplayKey.SEEK_ON, ReplayKey.FRAME_BACK, ReplayKey.FRAME_ON}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.1
_HINT_SECONDS, _REMINDER_SECONDS = 10.0, 2.0
_KEYS_RISE = 340.0  # from the window's bottom: between the left column and the cargo
_BUTTONS: dict[str, ReplayKey | None] = {
    "← Mark": ReplayKey.PREVIOUS_MARK,
    "← Frame": ReplayKey.FRAME_BACK,
    "Pause": ReplayKey.PAUSE_REPLAY,
    "Frame →": ReplayKey.FRAME_ON,
    "Mark →": ReplayKey.NEXT_MARK,
    "Slower": ReplayKey.SLOWER,
    "Faster": ReplayKey.FASTER,
    "Audit": None,
    "From here": ReplayKey.STRETCH_FROM,
    "To here": ReplayKey.STRETCH_TO,
    "Export": ReplayKey.EXPORT,
}


class ReplayControls:
    def __init__(self) -> None:
        self._replay_player: ReplayPlayer | None = None
        self._timeline: TimelineBar
        self._began, self._touched, self._repeat_at = 0.0, -math.inf, math.inf
        self._scrubbing = False

    def obey(self, context: MenuContext, now: float) -> None:
        """Call once a frame, replay or not."""
        mapper, replay_player = context.mapper, context.app.replay_player
        pressed, mapper.replay_keys = mapper.replay_keys, []
        if replay_player and replay_player is not self._replay_player:
            self._timeline, self._began = TimelineBar(replay_player), now
        self._replay_player = replay_player
        if replay_player is None:
            return
        if pressed:
            self._repeat_at = now + _REPEAT_AFTER
        elif now >= self._repeat_at:
            pressed, self._repeat_at = [key for key in _REPEATING if key in mapper.used], now + _REPEAT_EVERY
        for key in pressed:
            self._touched = now
            _apply(context, replay_player, key)
        replay_player.playhead.held = replay_player.fixed_step is None and (mapper.panels.menu or self._scrubbing)
        self._scrubbing = False

    def draw(self, gui: Gui, context: MenuContext, has_pointer: bool) -> None:
        """`has_pointer` says that the mouse is free, so the timeline and the buttons can be used."""
        replay_player, panels = self._replay_player, context.mapper.panels
        if replay_player is None or context.scene is None:
            return
        if has_pointer:
            self._draw_toolbar(gui, context, replay_player)
        elif not panels.hud_hidden or gui.now - self._touched < _REMINDER_SECONDS:
            self._draw_strip(gui, replay_player)
            if not (panels.hud_hidden or panels.help or panels.map):
                self._draw_hints(gui, context, replay_player)

    def _draw_strip(self, gui: Gui, replay_player: ReplayPlayer) -> None:
        canvas, y = gui.canvas, gui.canvas.height - TIMELINE_HEIGHT / 2
        canvas.box(0, canvas.height - TIMELINE_HEIGHT, canvas.width, TIMELINE_HEIGHT, PANEL)
        _draw_readout(gui, replay_player, y)
        self._timeline.draw(canvas, Rect(172, y - 9, canvas.width - 320, 18))

    def _draw_toolbar(self, gui: Gui, context: MenuContext, replay_player: ReplayPlayer) -> None:
        canvas, top = gui.canvas, gui.canvas.height - TOOLBAR_HEIGHT
        canvas.box(0, top, canvas.width, TOOLBAR_HEIGHT, SHEET)
        _draw_readout(gui, replay_player, top + 25)
        self._scrubbing = self._timeline.handle(gui, Rect(172, top + 8, canvas.width - 320, 34))
        row = Rect(MARGIN, top + 50, canvas.width - 2 * MARGIN, 32)
        for index, (name, key) in enumerate(_BUTTONS.items()):
            stopped = replay_player.playhead.paused or replay_player.playhead.at_end
            label = "Play" if key == ReplayKey.PAUSE_REPLAY and stopped else name
            if button(gui, row.column(index, len(_BUTTONS)), label, f"replay: {name}", size=SMALL):
                context.mapper.replay_keys += [key] if key else []
                if key is None:
                    replay_player.toggle_audit()

    def _draw_hints(self, gui: Gui, context: MenuContext, replay_player: ReplayPlayer) -> None:
        canvas, playhead, age = gui.canvas, replay_player.playhead, gui.now - self._began
        if replay_player.recording.cut_short and (age < _HINT_SECONDS or playhead.at_end):
            context.notices.hold(Notice(Rank.SYSTEM, CUT_SHORT, colour=GOLD))

        def keys(*actions: Action) -> str:
            bindings = context.mapper.bindings
            chosen = map(bindings.buttons_of if context.mapper.on_pad else bindings.keys_of, actions)
            return " / ".join(context.label_of(names[0]) for names in chosen if names)

        hints = [(keys(ReplayKey.PAUSE_REPLAY), "Again" if playhead.at_end else "Play" if playhead.paused else "Pause")]
        if replay_player.audited:
            hints += [(keys(ReplayKey.PREVIOUS_MARK, ReplayKey.NEXT_MARK), "Other kills")]
        else:
            hints += [(keys(ReplayKey.SEEK_BACK, ReplayKey.SEEK_ON), "Seek")]
            hints += [(keys(ReplayKey.FASTER, ReplayKey.SLOWER), "Speed")]
            hints += [(keys(Control.TOGGLE_AUDIT), "Audit")]
        hints += [(keys(SpectatorKey.WATCH_PANEL), "Timeline")]
        opacity = min(2.0 * (_HINT_SECONDS - age), 1.0) if playhead.moving else 1.0
        if opacity > 0.0:
            canvas.stamp(paint_key_list, MARGIN, canvas.height - _KEYS_RISE, tuple(hints), LEFT, opacity=opacity)


def _draw_readout(gui: Gui, replay_player: ReplayPlayer, y: float) -> None:
    canvas, playhead = gui.canvas, replay_player.playhead
    still = playhead.paused or playhead.at_end
    canvas.text(MARGIN, y, f"{timecode(playhead.position, precise=still)} / {timecode(playhead.last)}", SMALL)
    state = ("Paused  " if still else "") + f"{playhead.speed:g}\N{MULTIPLICATION SIGN}"
    canvas.text(canvas.width - MARGIN, y, state, SMALL, GOLD if still or playhead.speed != 1.0 else CREAM, RIGHT)


def _apply(context: MenuContext, replay_player: ReplayPlayer, key: ReplayKey) -> None:
    playhead = replay_player.playhead
    match key:
        case ReplayKey.PAUSE_REPLAY:
            playhead.toggle_pause()
        case ReplayKey.SLOWER | ReplayKey.FASTER:
            playhead.change_speed(1 if key == ReplayKey.FASTER else -1)
        case ReplayKey.SEEK_BACK | ReplayKey.SEEK_ON:
            playhead.seek(playhead.position + (SEEK_TICKS if key == ReplayKey.SEEK_ON else -SEEK_TICKS))
        case ReplayKey.FRAME_BACK | ReplayKey.FRAME_ON:
            playhead.step(forwards=key == ReplayKey.FRAME_ON)
        case ReplayKey.PREVIOUS_MARK | ReplayKey.NEXT_MARK:
            replay_player.go_to_mark(forwards=key == ReplayKey.NEXT_MARK)
        case ReplayKey.TO_START | ReplayKey.TO_END:
            playhead.seek(playhead.last if key == ReplayKey.TO_END else 0)
        case ReplayKey.STRETCH_FROM:
            playhead.choose_first()
        case ReplayKey.STRETCH_TO:
            playhead.choose_last()
        case ReplayKey.CLEAR_STRETCH:
            playhead.choose_nothing()
        case ReplayKey.EXPORT if not context.pages:
            context.mapper.panels.menu = True
            context.pages.append(ExportPage(closes_menu=True))
