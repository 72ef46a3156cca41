"""The lobby: who is here, the rules, the standings and Ready. It leaves room for the crew on deck and for the chat."""

from game.client.app.destinations import Hosting
from game.client.chat import PAUSED, ChatState
from game.client.travel.lobby import LobbyFrame
from game.protocol.expedition import Done
from game.protocol.lobby import LobbyPhase
from game.view.hud.drawing.canvas import CENTRE, RIGHT
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, MUTED, NIGHT, faded
from game.view.hud.drawing.widgets import HUGE, MARGIN, NORMAL, SMALL, panel, pill
from game.view.menus import widgets
from game.view.menus.gui import Feedback, Gui, Rect
from game.view.menus.lobby.crew_list import CrewList
from game.view.menus.lobby.evening import EVENING, EveningTable
from game.view.menus.lobby.rules import RulesForm, summary_of
from game.view.menus.page import MenuContext, Page
from game.view.menus.screens.host import invitation
from game.view.menus.wardrobe.screen import WARDROBE, Wardrobe

_CREW, _RULES = "Crew", "Rules"
_WIDTH, _HEIGHT, _PADDING, _TOP = 812.0, 556.0, 18.0, 14.0
_FOOT = 44.0
_READY = "ready"


class LobbyScreen(Page):
    focus = _READY

    def __init__(self) -> None:
        self._tab = _CREW
        self._crew, self._rules, self._evening = CrewList(), RulesForm(), EveningTable()
        self._counted: int | None = None  # the last second of the countdown that has sounded

    def draw(self, gui: Gui, context: MenuContext) -> None:
        canvas, chat, frame = gui.canvas, context.app.chat, context.lobby
        assert frame
        panel(canvas, MARGIN, _TOP, _WIDTH, _HEIGHT, ground=faded(NIGHT, 0.92))
        room = Rect(MARGIN + _PADDING, _TOP + _PADDING, _WIDTH - 2 * _PADDING, _HEIGHT - 2 * _PADDING)
        names = [_CREW, _RULES, *[EVENING] * bool(chat.evening.planets)]
        tabs = Rect(room.x, room.y, 130 * len(names), widgets.ROW_HEIGHT)
        self._tab = widgets.tabs(gui, tabs, names, self._tab if self._tab in names else _CREW)
        title = chat.rules["name"].value if "name" in chat.rules else ""
        words = room.width - tabs.width - 16
        canvas.text(room.right, tabs.y + 10, canvas.shortened(title, NORMAL, words), NORMAL, GOLD, RIGHT)
        canvas.text(room.right, tabs.y + 32, canvas.shortened(summary_of(chat), SMALL, words), SMALL, MUTED, RIGHT)

        body = Rect(room.x, room.y + 54, room.width, room.height - 54 - _FOOT - 34)
        if self._tab == _RULES:
            note = self._rules.draw(gui, context, body)
        elif self._tab == EVENING:
            note = self._evening.draw(gui, body, chat, frame.players)
        else:
            note = self._crew.draw(gui, context, body, frame)
        self._rules.send_settled(gui, chat)
        if not note and isinstance(context.app.destination, Hosting):
            note = invitation(context.app.destination)
        canvas.text(room.x + 2, body.bottom + 16, canvas.shortened(note, SMALL, room.width), SMALL, MUTED)
        self._draw_foot(gui, context, Rect(room.x, room.bottom - _FOOT, room.width, _FOOT), frame)
        self._draw_status(gui, chat, frame)
        if gui.focus not in gui.places and _READY in gui.places:
            gui.focus = _READY
        context.mapper.panels.menu |= gui.went_back()

    def _draw_foot(self, gui: Gui, context: MenuContext, foot: Rect, frame: LobbyFrame) -> None:
        chat, lobby = context.app.chat, frame.lobby
        if widgets.button(gui, foot._replace(width=100), "Chat"):
            context.mapper.panels.chat, context.mapper.panels.to_team = True, False
        context.mapper.panels.menu |= widgets.button(gui, foot._replace(x=foot.x + 108, width=100), "Menu")
        if widgets.button(gui, foot._replace(x=foot.x + 216, width=130), WARDROBE):
            context.pages.append(Wardrobe(context))
        last = foot._replace(x=foot.right - 176, width=176)
        if lobby and chat.is_host:
            place = last if chat.slot is None else last._replace(x=last.x - 148, width=140)
            if widgets.button(gui, place, "Start now"):
                self._rules.send_all(chat)
                chat.send_command("start")
        if lobby and chat.slot is not None:
            is_ready = chat.slot in lobby.ready
            if widgets.button(
                gui, last, "Not ready yet" if is_ready else "Ready", _READY, ink=CREAM if is_ready else GOOD
            ):
                context.orders.append(Done(not is_ready))

    def _draw_status(self, gui: Gui, chat: ChatState, frame: LobbyFrame) -> None:
        """Over the crew: what the ship is waiting for."""
        canvas, lobby = gui.canvas, frame.lobby
        x = (MARGIN + _WIDTH + canvas.width) / 2
        counting = lobby.seconds if lobby and lobby.phase is LobbyPhase.COUNTDOWN and not chat.paused else None
        lines = canvas.wrapped(_status_of(frame, chat), NORMAL, canvas.width - _WIDTH - 3 * MARGIN - 30)
        for row, line in enumerate(lines):
            pill(canvas, x, _TOP + 30 + 31 * row, line, NORMAL, GOLD if counting is not None or chat.paused else CREAM)
        if counting:
            canvas.dot(x, _TOP + 104, 42, faded(NIGHT, 0.8))
            canvas.ring(x, _TOP + 104, 42, 3, GOLD)
            canvas.text(x, _TOP + 104, str(counting), HUGE, GOLD, CENTRE)
            if counting != self._counted:
                gui.feedback.append(Feedback.ACCEPT)
        self._counted = counting


def _status_of(frame: LobbyFrame, chat: ChatState) -> str:
    lobby = frame.lobby
    if lobby is None or chat.paused:
        return PAUSED
    if lobby.phase is LobbyPhase.COUNTDOWN:
        return "The ship leaves in"
    people = [player for player in frame.players.values() if not player.bot]
    late = [player for player in people if player.slot not in lobby.ready]
    if lobby.phase is LobbyPhase.HELD:
        count = f"{len(people) - len(late)} of {len(people)} ready"
        return f"{count}. {'You start' if chat.is_host else 'The host starts'} the game"
    who = "you" if any(player.slot == chat.slot for player in late) else late[0].name if len(late) == 1 else ""
    if lobby.seconds is not None:
        return f"Waiting for {who or f'{len(late)} more'}, for {lobby.seconds} s at most"
    if who == "you":
        return "Press Ready to set off"
    return f"Waiting for {who or f'{len(late)} more'}" if late else "Waiting for players"
