"""The menu that Esc opens in a game."""

from game.client.destinations import Hosting
from game.view.hud.style import MUTED
from game.view.hud.widgets import SMALL
from game.view.input.gestures import Cue
from game.view.menus.gui import Gui, Rect
from game.view.menus.lobby import invitation
from game.view.menus.page import Desk, Page, Question
from game.view.menus.settings import SettingsPage
from game.view.menus.widgets import PADDING, button, paragraph, sheet


class PauseMenu(Page):
    def draw(self, gui: Gui, desk: Desk) -> None:
        flow, journey = desk.flow, desk.scene.journey if desk.scene else None
        paused = journey.paused if journey else flow.alone
        note = "" if flow.alone else "This game is online, so it goes on."
        note += f" {invitation(flow.destination)}" if isinstance(flow.destination, Hosting) else ""
        height = 22.0 * len(gui.canvas.wrapped(note, SMALL, 420 - 2 * PADDING))
        room = sheet(gui.canvas, 420, 270 + height, "Paused" if paused else "Menu")
        paragraph(gui.canvas, Rect(room.x, room.y + 44, room.width, height), note, MUTED, SMALL)
        first = Rect(room.x, room.y + 56 + height, room.width, 50)
        resume, settings, leave = (
            button(gui, first.below(row, 8), label) for row, label in enumerate(("Resume", "Settings", "Leave"))
        )
        if settings:
            desk.pages.append(SettingsPage(desk))
        elif leave:
            ask_to_leave(desk)
        elif resume or gui.went_back() or (not room.holds(gui.pointer) and gui.take(Cue.CLICK)):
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
