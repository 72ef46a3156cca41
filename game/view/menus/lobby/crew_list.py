"""Who is in the lobby: a column for each team, where players choose their sides, or else one list."""

import math
from collections.abc import Sequence

from game.client.chat import ChatState
from game.client.travel.lobby import LobbyFrame
from game.protocol.lobby import ChooseSide
from game.protocol.messages import Player
from game.sim.rules.teams import suit_of
from game.sim.rules.zone_state import NO_TEAM
from game.view.hud.drawing.canvas import RIGHT
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, MUTED, WHITE, faded, team_ink, team_tint
from game.view.hud.drawing.widgets import NORMAL, SMALL
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext

_ROW, _HEADER, _PAGER = 30.0, 38.0, 30.0
_COLUMNS = 3  # without teams
_NARROW = 200.0  # a column in which a name needs all the room
_SUITS = "♠♥♦♣"


class CrewList:
    def __init__(self) -> None:
        self._pager = widgets.Pager(1)

    def draw(self, gui: Gui, context: MenuContext, body: Rect, frame: LobbyFrame) -> str:
        """Returns a note on what has the focus, or on the sides."""
        chat, players = context.app.chat, [frame.players[slot] for slot in frame.crew()]
        teams = range(1, min(frame.teams, len(_SUITS)) + 1)
        first = body._replace(y=body.y + (_HEADER + 6) * bool(teams), height=_ROW - 3)
        rows = int((body.bottom - _PAGER - first.y) // _ROW)
        if teams:
            columns = [[player for player in players if player.team == team] for team in teams]
            pages = [[column[row : row + rows] for column in columns] for row in range(0, max(map(len, columns)), rows)]
        else:
            rows = min(rows, max(math.ceil(len(players) / _COLUMNS), 4))
            columns = [players[row : row + rows] for row in range(0, len(players), rows)]
            pages = [columns[column : column + _COLUMNS] for column in range(0, len(columns), _COLUMNS)]
        note = ""
        for team, members in zip(teams, columns, strict=False):
            header = body._replace(height=_HEADER).column(team - 1, len(teams))
            note = _draw_header(gui, context, header, frame, team, len(members)) or note
        foot = Rect(body.x, body.bottom - _PAGER, body.width, _PAGER)
        for page in self._pager.turn(gui, foot._replace(x=foot.right - 184, width=184), pages):
            for index, column in enumerate(page):
                for row, player in enumerate(column):
                    place = first.column(index, len(teams) or _COLUMNS).below(row, 3)
                    note = _draw_player(gui, chat, place, frame, player) or note
        if chat.spectators:
            watching = gui.canvas.shortened(f"Watching: {', '.join(chat.spectators)}", SMALL, foot.width - 200)
            gui.canvas.text(foot.x + 2, foot.middle[1], watching, SMALL, MUTED)
        return note or (_note_on_sides(frame, columns) if teams else "")


def _draw_header(gui: Gui, context: MenuContext, place: Rect, frame: LobbyFrame, team: int, size: int) -> str:
    canvas, lobby, own = gui.canvas, frame.lobby, frame.players.get(_own_slot(context.app.chat))
    canvas.box(*place, faded(team_tint(team), 0.4), corner=10)
    title = f"{_SUITS[team - 1]} {suit_of(team)}  {size}"
    canvas.text(place.x + 12, place.middle[1], title, canvas.fitted(title, NORMAL, place.width - 64))
    if not (lobby and own):
        return ""
    is_placed, is_chosen = own.slot in lobby.placed, own.team == team and own.slot in lobby.choosers
    lit, pressed = gui.touch(f"side {team}", place, enabled=not is_placed)
    if lit:
        canvas.box(*place, GOLD, corner=10, outline=2)
    if not is_placed:
        label = "✓" if is_chosen else "Stay" if own.team == team else "Join"
        canvas.text(place.right - 12, place.middle[1], label, SMALL, GOLD if lit else CREAM, RIGHT)
    if pressed:
        context.seat_requests.append(ChooseSide(NO_TEAM if is_chosen else team))
    if is_placed:
        return "The host has set your side." * lit
    if is_chosen:
        return f"You stay in {suit_of(team)}. Press again to go wherever you are needed." * lit
    return f"Play for {suit_of(team)}. Whoever chooses no side goes where they are needed." * lit


def _draw_player(gui: Gui, chat: ChatState, place: Rect, frame: LobbyFrame, player: Player) -> str:
    canvas, lobby, y = gui.canvas, frame.lobby, place.middle[1]
    is_movable = chat.is_host and lobby is not None and frame.teams > 0 and not player.bot
    lit, pressed = gui.touch(f"player {player.slot}", place) if is_movable else (False, False)
    canvas.box(*place, faded(GOLD, 0.22) if player.slot == chat.slot else faded(WHITE, 0.06), corner=8)
    if lit:
        canvas.box(*place, GOLD, corner=8, outline=2)
    canvas.dot(place.x + 15, y, 5, faded(team_tint(player.team), 0.5 if player.bot else 1.0))
    is_ready = lobby is not None and player.slot in lobby.ready
    ready = "✓ Ready" if place.width > _NARROW else "✓"
    state = "Bot" if player.bot else ready if is_ready else "" if lobby else str(player.score)
    taken = canvas.text(place.right - 10, y, state, SMALL, GOOD if is_ready else MUTED, RIGHT)
    name = canvas.shortened(player.name, NORMAL, place.width - taken - 46)
    canvas.text(place.x + 28, y, name, NORMAL, MUTED if player.bot else team_ink(player.team))
    if not (lit and lobby):
        return ""
    # Each press moves them on by one team, and after the last they may choose for themselves again.
    frees = player.slot in lobby.placed and player.team == frame.teams
    side = "any" if frees else suit_of(player.team % frame.teams + 1)
    if pressed:
        chat.send_command(f"team {player.name} {side}")
    return f"Let {player.name} choose a side again." if frees else f"Put {player.name} in {side}."


def _note_on_sides(frame: LobbyFrame, columns: Sequence[Sequence[Player]]) -> str:
    sizes = [len(column) for column in columns]
    is_uneven = frame.lobby is not None and max(sizes) - min(sizes) > 1
    return "The sides are uneven. More bots would even them out: the host adds them under Rules." * is_uneven


def _own_slot(chat: ChatState) -> int:
    return -1 if chat.slot is None else chat.slot
