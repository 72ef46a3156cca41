"""The menu that Esc opens in a game."""

from game.client.app.destinations import Hosting
from game.client.chat import PAUSED
from game.client.frame import Scene
from game.protocol.party import Spectate
from game.view.hud.drawing.style import MUTED
from game.view.hud.drawing.widgets import SMALL
from game.view.input.ui_events import UiAction
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page, Question
from game.view.menus.screens.admin_panel import AdminPanel
from game.view.menus.screens.host import invitation
from game.view.menus.screens.settings import SettingsPage
from game.view.menus.widgets import PADDING, button, paragraph, sheet
from game.view.replay.export_page import ExportPage

_POWERS, _WATCH, _PLAY, _EXPORT = "Host's controls", "Watch instead", "Join the game", "Export a stretch"


class PauseMenu(Page):
    def draw(self, gui: Gui, desk: MenuContext) -> None:
        flow, journey = desk.flow, desk.scene.journey if desk.scene else None
        paused = journey.paused if journey else flow.alone or flow.party.paused
        note = "" if flow.alone else f"{PAUSED}." if flow.party.paused else "This game is online, so it goes on."
        note += f" {invitation(flow.destination)}" if isinstance(flow.destination, Hosting) else ""
        height = 22.0 * len(gui.canvas.wrapped(note, SMALL, 420 - 2 * PADDING))
        labels = ["Resume", *[_POWERS] * flow.party.is_host, *_switches(desk), "Settings", "Leave"]
        room = sheet(gui.canvas, 420, 96 + 58 * len(labels) + height, "Paused" if paused else "Menu")
        paragraph(gui.canvas, Rect(room.x, room.y + 44, room.width, height), note, MUTED, SMALL)
        first = Rect(room.x, room.y + 56 + height, room.width, 50)
        pressed = [label for row, label in enumerate(labels) if button(gui, first.below(row, 8), label)]
        if _POWERS in pressed:
            desk.pages.append(AdminPanel())
        elif _WATCH in pressed:
            _ask_to_watch(desk)
        elif _PLAY in pressed:
            _switch(desk, watching=False)
        elif _EXPORT in pressed:
            desk.pages.append(ExportPage())
        elif "Settings" in pressed:
            desk.pages.append(SettingsPage(desk))
        elif "Leave" in pressed:
            ask_to_leave(desk)
        elif pressed or gui.went_back() or (not room.holds(gui.pointer) and gui.take(UiAction.CLICK)):
            desk.hands.panels.menu = False


def _is_spectator(scene: Scene) -> bool:
    return scene.viewing is not None and not scene.viewing.seated


def _switches(desk: MenuContext) -> list[str]:
    if desk.flow.viewer:
        return [_EXPORT]
    return [] if desk.scene is None else [_PLAY if _is_spectator(desk.scene) else _WATCH]


def _switch(desk: MenuContext, watching: bool) -> None:
    desk.switches.append(Spectate(watching))
    desk.hands.panels.menu = False


def _ask_to_watch(desk: MenuContext) -> None:
    if losses := " ".join(_stakes(desk)):
        desk.pages.append(Question("Give up your seat?", losses, "Stay", "Watch", lambda: _switch(desk, watching=True)))
    else:
        _switch(desk, watching=True)


def _stakes(desk: MenuContext) -> list[str]:
    """What the player would lose with their seat. A watcher's journey may hold someone else's cargo."""
    scene = desk.scene
    if scene is None or scene.journey is None or _is_spectator(scene):
        return []
    cargo = scene.journey.cargo and not scene.viewing
    at_risk = cargo or scene.journey.statement.purse.unsaved
    return ["The cargo and upgrades that you have not saved will be lost."] if at_risk else []


def ask_to_leave(desk: MenuContext) -> None:
    """At once, if nothing would be lost."""
    losses = _stakes(desk)
    if isinstance(desk.flow.destination, Hosting):
        losses.append("You are the host, so the game ends for everyone.")
    if losses:
        desk.pages.append(Question("Leave the game?", " ".join(losses), "Stay", "Leave", desk.flow.leave))
    else:
        desk.flow.leave()
