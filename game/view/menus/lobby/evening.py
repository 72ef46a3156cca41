"""The standings for the evening, as a table."""

from collections.abc import Mapping

from game.client.chat import ChatState
from game.protocol.lobby import Standing, ranked
from game.protocol.messages import Player
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, WHITE, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page

EVENING = "Evening"

_HEADINGS = "Wins", "Planets", "Score", "Kills", "Deaths"
_ROW, _ROWS, _COLUMN = 28.0, 11, 86.0


class EveningTable:
    def __init__(self) -> None:
        self._pager = widgets.Pager(_ROWS)

    def draw(self, gui: Gui, body: Rect, chat: ChatState, players: Mapping[int, Player]) -> str:
        """Returns a note on what the table means."""
        canvas, evening = gui.canvas, chat.evening
        own = players[chat.slot].name if chat.slot in players and chat.slot is not None else None
        rows = [(rank, row, True) for rank, row in ranked(evening.teams)]
        rows += [(rank, row, False) for rank, row in ranked(evening.players)]
        so_far = f"{_counted(evening.expeditions, 'expedition')}, {_counted(evening.planets, 'planet')}"
        canvas.text(body.x + 2, body.y + 12, f"The evening so far: {so_far}".upper(), SMALL, MUTED)
        _draw_numbers(canvas, body.right, body.y + 12, _HEADINGS, is_heading=True)
        pager = Rect(body.right - 184, body.bottom - 30, 184, 30)
        for index, (rank, row, is_team) in enumerate(self._pager.turn(gui, pager, rows)):
            place = Rect(body.x, body.y + 28 + _ROW * index, body.width, _ROW - 2)
            _draw_row(canvas, place, rank, row, is_team, is_own=not (is_team or row.bot) and row.name == own)
        place_text = next((f" You are number {rank}." for rank, row, team in rows if row.name == own and not team), "")
        return f"Ranked by expeditions won, and then by score.{place_text}"


class EveningPage(Page):
    """The table on a sheet of its own, for the menu in a game."""

    def __init__(self) -> None:
        self._table = EveningTable()

    def draw(self, gui: Gui, context: MenuContext) -> None:
        room = widgets.sheet(gui.canvas, 840, 540, "Standings for the evening")
        body = Rect(room.x, room.y + 52, room.width, room.height - 108)
        note = self._table.draw(gui, body, context.app.chat, context.players)
        if widgets.footer(gui, room, ["Back"], note) or gui.went_back():
            context.pages.pop()


def _draw_row(canvas: Canvas, place: Rect, rank: int, row: Standing, is_team: bool, is_own: bool) -> None:
    y, name = place.middle[1], f"Team {row.name}" if is_team else f"{row.name} (bot)" if row.bot else row.name
    canvas.box(*place, faded(GOLD, 0.22) if is_own else faded(WHITE, 0.16 if is_team else 0.05), corner=8)
    canvas.text(place.x + 22, y, str(rank), NORMAL, GOLD if rank == 1 else MUTED, CENTRE)
    room = place.width - _COLUMN * len(_HEADINGS) - 50
    canvas.text(place.x + 50, y, canvas.shortened(name, NORMAL, room), NORMAL, MUTED if row.bot else CREAM)
    counts = row.expeditions_won, row.planets_won, row.score, row.kills, row.deaths
    _draw_numbers(canvas, place.right, y, tuple(map(str, counts)), is_heading=False)


def _draw_numbers(canvas: Canvas, right: float, y: float, texts: tuple[str, ...], is_heading: bool) -> None:
    for column, text in enumerate(texts):
        size, ink = (SMALL, MUTED) if is_heading else (NORMAL, CREAM if column else GOLD)
        x = right - 14 - _COLUMN * (len(texts) - 1 - column)
        canvas.text(x, y, text, canvas.fitted(text, size, _COLUMN - 6), ink, RIGHT)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
