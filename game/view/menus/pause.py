"""The menu that Esc opens in a game."""

from game.client.destinations import Hosting
from game.client.party import PAUSED
from game.view.hud.style import MUTED
from game.view.hud.widgets import SMALL
from game.view.input.gestures import Cue
from game.view.menus.gui import Gui, Rect
from game.view.menus.lobby import invitation
from game.view.menus.page import Desk, Page, Question
from game.view.menus.powers import Powers
from game.view.menus.settings import SettingsPage
from game.view.menus.widgets import PADDING, button, paragraph, sheet

_POWERS = "Host's controls"


class PauseMenu(Page):
    def draw(self, gui: Gui, desk: Desk) -> None:
        flow, journey = desk.flow, desk.scene.journey if desk.scene else None
        paused = journey.paused if journey else flow.alone or flow.party.paused
        note = "" if flow.alone else f"{PAUSED}." if flow.party.paused else "This game is online, so it goes on."
        note += f" {invitation(flow.destination)}" if isinstance(flow.destination, Hosting) else ""
        height = 22.0 * len(gui.canvas.wrapped(note, SMALL, 420 - 2 * PADDING))
        labels = ["Resume", *[_POWERS] * flow.party.is_host, "Settings", "Leave"]
        room = sheet(gui.canvas, 420, 96 + 58 * len(labels) + height, "Paused" if paused else "Menu")
        paragraph(gui.canvas, Rect(room.x, room.y + 44, room.width, height), note, MUTED, SMALL)
        first = Rect(room.x, room.y + 56 + height, room.width, 50)
        pressed = [label for row, label in enumerate(labels) if button(gui, first.below(row, 8), label)]
        if _POWERS in pressed:
            desk.pages.append(Powers())
        elif "Settings" in pressed:
            desk.pages.append(SettingsPage(desk))
        elif "Leave" in pressed:
            ask_to_leave(desk)
        elif pressed or gui.went_back() or (not room.holds(gui.pointer) and gui.take(Cue.CLICK)):
            desk.hands.panels.menu = False


def ask_to_leave(desk: Desk) -> None:
    """At once, if nothing would be lost."""
    journey, losses = desk.scene.journey if desk.scene else None, []
    if journey and (journey.cargo or journey.statement.purse.unsaved):
        losses.append("The cargo and upgrades that you have not saved will be lost.")
    if isinstance(desk.flow.destination, Hosting):
        losses.append("You are the host, so the game ends for everyone.")
    if losses:
        desk.pages.append(Question("Leave the game?", " ".join(losses), "Stay", "Leave", desk.flow.leave))
    else:
        desk.flow.leave()
