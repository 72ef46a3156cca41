"""The host's panel. Each of its buttons sends the server a console command, as `/command` in the chat does."""

from functools import partial

from game.client.app.destinations import Hosting
from game.core.text import MAX_CHAT
from game.view.hud.drawing.canvas import CENTRE
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, MUTED, team_ink
from game.view.hud.drawing.widgets import NORMAL, SMALL
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.lobby.rules import RulesForm
from game.view.menus.page import MenuContext, Page, Question
from game.view.menus.screens.moderation import BUTTONS_WIDTH, draw_person_buttons
from game.view.menus.widgets import ROW_HEIGHT, Pager, button, cells

_ROWS = 7
_PLAYERS, _BANS, _RULES = "Players", "Bans", "Rules"
_WIDTHS = (0.52, 0.26, 0.22)
_SETTLE_SECONDS = 0.4  # each step of the slider would otherwise be a command
_CONFIRMED = {  # the command, and the warning to confirm first
    "Restart": ("restart", "The expedition begins anew on this planet, for everyone."),
    "Next planet": ("next planet", "This round is cut short for everyone."),
    "Shuffle teams": ("shuffle teams", "Everyone is dealt a team, and the expedition begins anew on this planet."),
    "To the lobby": ("lobby", "The expedition is cut short for everyone."),
    "End the game": ("quit", "The server saves and stops, for everyone."),
}


class AdminPanel(Page):
    focus = "Back"

    def __init__(self) -> None:
        self._tab, self._pager = _PLAYERS, Pager(_ROWS)
        self._rules, self._message = RulesForm(), ""
        self._bots: int | None = None  # wanted, until the server has it
        self._bots_due: float | None = None

    def draw(self, gui: Gui, context: MenuContext) -> None:
        chat, room = context.app.chat, widgets.sheet(gui.canvas, 1040, 660, "Host's controls")
        left = Rect(room.x, room.y + 56, room.width - 240, ROW_HEIGHT)
        self._tab = widgets.tabs(gui, left._replace(width=450), [_PLAYERS, _RULES, _BANS], self._tab)
        wide, note = left._replace(width=room.width).below(_ROWS + 1), ""
        if self._tab == _RULES:
            note = self._rules.draw(gui, context, left.below(1)._replace(height=wide.bottom - left.below(1).y))
        else:
            draw_rows = self._draw_players if self._tab == _PLAYERS else self._draw_bans
            draw_rows(gui, context, left._replace(x=left.right - 184, width=184), left.below(1))
            self._draw_bots(gui, context, wide)
        self._rules.send_settled(gui, chat)
        self._draw_buttons(gui, context, Rect(room.right - 216, left.below(1).y, 216, ROW_HEIGHT))
        self._message, entered = widgets.text_field(gui, wide.below(1), "Announce", self._message, MAX_CHAT, width=800)
        if entered and self._message.strip():
            chat.send_command(f"say {self._message}")
            self._message = ""
        if widgets.footer(gui, room, ["Back"], note or chat.last_word, GOLD) or gui.went_back():
            self.closing(context)
            context.pages.remove(self)

    def closing(self, context: MenuContext) -> None:
        self._send_bots(context)
        self._rules.send_all(context.app.chat)

    def _draw_players(self, gui: Gui, context: MenuContext, pager: Rect, first: Rect) -> None:
        """Sorted by name, human players first, so that no row moves from under the pointer when a score changes."""
        chat = context.app.chat
        players = sorted(context.players.values(), key=lambda player: (player.bot, player.name))
        rows = []
        for player in players:
            texts = [player.name, f"{player.score} points", "Bot" if player.bot else f"{player.ping_ms} ms"]
            rows.append((texts, team_ink(player.team), not (player.bot or player.slot == chat.slot)))
        humans = sum(not player.bot for player in players)
        rows[humans:humans] = [([name, "", "Watching"], MUTED, True) for name in chat.spectators]
        for row, (texts, ink, removable) in enumerate(self._pager.turn(gui, pager, rows)):
            place, name = first.below(row), texts[0]
            words = place._replace(width=place.width - BUTTONS_WIDTH - 8)
            widgets.ground(gui.canvas, words, lit=False)
            cells(gui.canvas, words, [name], _WIDTHS, ink)
            cells(gui.canvas, words, ["", *texts[1:]], _WIDTHS, MUTED, SMALL)
            if removable:
                buttons = place._replace(x=words.right + 8, width=BUTTONS_WIDTH)
                draw_person_buttons(gui, context, buttons, name, is_playing=name not in chat.spectators)

    def _draw_bans(self, gui: Gui, context: MenuContext, pager: Rect, first: Rect) -> None:
        chat = context.app.chat
        bans = chat.admin_state.bans if chat.admin_state else []
        if not bans:
            gui.canvas.text(*first.below(_ROWS // 2).middle, "Nobody is banned.", NORMAL, MUTED, CENTRE)
        for row, name in enumerate(self._pager.turn(gui, pager, bans)):
            place = first.below(row)
            words = place._replace(width=place.width - 200)
            widgets.ground(gui.canvas, words, lit=False)
            cells(gui.canvas, words, [name], [1.0], CREAM)
            if button(gui, place._replace(x=words.right + 8, width=192), "Unban", f"unban {row}"):
                chat.send_command(f"unban {name}")

    def _draw_buttons(self, gui: Gui, context: MenuContext, first: Rect) -> None:
        chat = context.app.chat
        if button(gui, first, "Resume the game" if chat.paused else "Pause the game", "pause"):
            chat.send_command("resume" if chat.paused else "pause")
        is_recording = chat.admin_state is not None and chat.admin_state.recording
        label, ink = ("Stop recording", DANGER) if is_recording else ("Start recording", CREAM)
        if button(gui, first.below(1), label, "record", ink=ink):
            chat.send_command("record stop" if is_recording else "record start")
        in_lobby = context.lobby is not None and context.lobby.lobby is not None
        for row, (label, (line, warning)) in enumerate(_CONFIRMED.items(), 2):
            if in_lobby and line != "quit":  # which has no round to cut short, and so needs no warning
                if button(gui, first.below(row), label, enabled=line == "shuffle teams"):
                    chat.send_command(line)
            elif button(gui, first.below(row), label):
                leaves = line == "quit" and isinstance(context.app.destination, Hosting)  # which stops its server
                act = context.app.leave if leaves else partial(chat.send_command, line)
                context.pages.append(Question(f"{label}?", warning, "Cancel", label, act))

    def _draw_bots(self, gui: Gui, context: MenuContext, place: Rect) -> None:
        if not (state := context.app.chat.admin_state):
            return
        shown = state.bots if self._bots is None else self._bots
        bounds = (0, max(state.seats, state.bots, 1))
        wanted = round(widgets.slider(gui, place, "Bots fill up to", shown, bounds, 1, "{:.0f}"))
        if wanted != shown:
            self._bots, self._bots_due = wanted, gui.now + _SETTLE_SECONDS
        elif self._bots_due is None:
            self._bots = None if self._bots == state.bots else self._bots
        elif gui.now >= self._bots_due and not gui.grabbed:
            self._send_bots(context)

    def _send_bots(self, context: MenuContext) -> None:
        if self._bots_due is not None:
            self._bots_due = None
            context.app.chat.send_command(f"bots {self._bots}")
