"""The host's buttons for one person, and the page that asks how long a ban is to last."""

from game.view.hud.drawing.style import CREAM, DANGER, GOLD
from game.view.hud.drawing.widgets import SMALL
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page
from game.view.menus.widgets import ROW_HEIGHT, button, choice, footer, paragraph, sheet

BUTTONS_WIDTH = 380.0

_TIMES = {"10m": "10 minutes", "1h": "An hour", "1d": "A day", "": "Until you unban them"}


def draw_person_buttons(gui: Gui, context: MenuContext, place: Rect, name: str, is_playing: bool) -> None:
    chat = context.app.chat
    is_muted = chat.admin_state is not None and name in chat.admin_state.muted
    mute, bench, kick, ban = (place.column(index, 4, 5) for index in range(4))
    if button(gui, mute, "Unmute" if is_muted else "Mute", f"mute {name}", ink=GOLD if is_muted else CREAM, size=SMALL):
        chat.send_command(f"{'unmute' if is_muted else 'mute'} {name}")
    if is_playing and button(gui, bench, "Spectate", f"spectate {name}", size=SMALL):
        chat.send_command(f"spectate {name}")
    if button(gui, kick, "Kick", f"kick {name}", size=SMALL):
        chat.send_command(f"kick {name}")
    if button(gui, ban, "Ban", f"ban {name}", ink=DANGER, size=SMALL):
        context.pages.append(BanPage(name))


class BanPage(Page):
    focus = "Cancel"

    def __init__(self, name: str) -> None:
        self._name, self._time = name, "10m"

    def draw(self, gui: Gui, context: MenuContext) -> None:
        room = sheet(gui.canvas, 700, 260, f"Ban {self._name}?")
        paragraph(gui.canvas, Rect(room.x, room.y + 52, room.width, 26), "They are removed, and cannot join again.")
        self._time = choice(gui, Rect(room.x, room.y + 92, room.width, ROW_HEIGHT), "For how long", _TIMES, self._time)
        answer = footer(gui, room, ["Cancel", "Ban"])
        if answer or gui.went_back():
            context.pages.pop()
        if answer == "Ban":
            context.app.chat.send_command(f"ban {self._name} {self._time}".strip())
