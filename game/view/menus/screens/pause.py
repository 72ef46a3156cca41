"""The menu that Esc opens in a game."""

from game.client.app.destinations import Hosting
from game.client.chat import PAUSED
from game.client.frame import Scene
from game.protocol.access import Access
from game.protocol.party import Spectate
from game.view.hud.drawing.style import MUTED
from game.view.hud.drawing.widgets import SMALL
from game.view.input.ui_events import UiAction
from game.view.menus.gui import Gui, Rect
from game.view.menus.lobby.evening import EveningPage
from game.view.menus.page import MenuContext, Page, Question
from game.view.menus.screens.admin_panel import AdminPanel
from game.view.menus.screens.host import invitation
from game.view.menus.screens.refusals import PasswordPrompt
from game.view.menus.screens.settings import SettingsPage
from game.view.menus.widgets import PADDING, button, paragraph, sheet
from game.view.replay.export_page import ExportPage

_ADMIN, _WATCH, _PLAY, _EXPORT = "Host's controls", "Watch instead", "Join the game", "Export a stretch"
_STANDINGS = "Standings for the evening"
_CHAT = "Chat"  # for a gamepad, which has no button to spare for it


class PauseMenu(Page):
    def draw(self, gui: Gui, context: MenuContext) -> None:
        app, expedition = context.app, context.scene.expedition if context.scene else None
        paused = expedition.paused if expedition else app.alone or app.chat.paused
        note = "" if app.alone else f"{PAUSED}." if app.chat.paused else "The game goes on meanwhile."
        note += f" {invitation(app.destination)}" if isinstance(app.destination, Hosting) else ""
        height = 22.0 * len(gui.canvas.wrapped(note, SMALL, 420 - 2 * PADDING))
        may_chat = context.mapper.on_pad and not (app.alone or app.replay_player)
        labels = [
            "Resume",
            *[_CHAT] * may_chat,
            *[_ADMIN] * app.chat.is_host,
            *[_STANDINGS] * bool(app.chat.evening.planets and not app.alone),
            *_mode_buttons(context),
            "Settings",
            "Leave",
        ]
        room = sheet(gui.canvas, 420, 96 + 58 * len(labels) + height, "Paused" if paused else "Menu")
        paragraph(gui.canvas, Rect(room.x, room.y + 44, room.width, height), note, MUTED, SMALL)
        first = Rect(room.x, room.y + 56 + height, room.width, 50)
        pressed = [label for row, label in enumerate(labels) if button(gui, first.below(row, 8), label)]
        if _ADMIN in pressed:
            context.pages.append(AdminPanel())
        elif _STANDINGS in pressed:
            context.pages.append(EveningPage())
        elif _WATCH in pressed:
            _ask_to_watch(context)
        elif _PLAY in pressed:
            _switch(context, watching=False)
        elif _EXPORT in pressed:
            context.pages.append(ExportPage())
        elif "Settings" in pressed:
            context.pages.append(SettingsPage(context))
        elif "Leave" in pressed:
            ask_to_leave(context)
        elif pressed or gui.went_back() or (not room.holds(gui.pointer) and gui.take(UiAction.CLICK)):
            context.mapper.panels.menu, context.mapper.panels.chat = False, _CHAT in pressed


class SwitchPassword(Page):
    """Asks for the password of the role that the player wants. They keep their present one until it is right."""

    def __init__(self, watching: bool) -> None:
        self._watching, self._prompt, self._tried = watching, PasswordPrompt(), False

    def draw(self, gui: Gui, context: MenuContext) -> None:
        lock = context.app.role_lock
        title, submit, who = (_WATCH, "Watch", "Spectators") if self._watching else (_PLAY, "Join", "Players")
        text = "Checking…" if lock.checking else lock.problem * self._tried
        answer = self._prompt.draw(gui, title, text or f"{who} need a password on this server. Ask its host.", submit)
        if answer == "Back":
            context.pages.pop()
        elif lock.access is Access.OPEN:
            context.pages.pop()
            _switch(context, self._watching)
        elif answer and self._prompt.password and not lock.checking:
            lock.try_password(self._prompt.password)
            self._prompt.password, self._tried = "", True


def _is_spectator(scene: Scene) -> bool:
    return scene.spectator is not None and not scene.spectator.seated


def _mode_buttons(context: MenuContext) -> list[str]:
    if context.app.replay_player:
        return [_EXPORT]
    if not (context.scene or context.lobby) or context.app.role_lock.access is Access.CLOSED:
        return []
    return [_PLAY if (_is_spectator(context.scene) if context.scene else context.app.chat.slot is None) else _WATCH]


def _switch(context: MenuContext, watching: bool) -> None:
    if context.app.role_lock.access is Access.PASSWORD:
        context.pages.append(SwitchPassword(watching))
        return
    context.seat_requests.append(Spectate(watching))
    context.mapper.panels.menu = False


def _ask_to_watch(context: MenuContext) -> None:
    if losses := " ".join(_stakes(context)):
        question = Question("Give up your seat?", losses, "Stay", "Watch", lambda: _switch(context, watching=True))
        context.pages.append(question)
    else:
        _switch(context, watching=True)


def _stakes(context: MenuContext) -> list[str]:
    """What the player would lose with their seat. A spectator's expedition state may hold someone else's cargo."""
    scene = context.scene
    if scene is None or scene.expedition is None or _is_spectator(scene):
        return []
    cargo = scene.expedition.cargo and not scene.spectator
    at_risk = cargo or scene.expedition.inventory_update.inventory.unsaved
    return ["You will drop your cargo.", "Unsaved upgrades go down with the planet."] if at_risk else []


def ask_to_leave(context: MenuContext) -> None:
    """Ask first if something would be lost, or else leave at once."""
    losses = _stakes(context)
    if isinstance(context.app.destination, Hosting):
        losses.append("You are the host, so the game ends for everyone.")
    if losses:
        context.pages.append(Question("Leave the game?", " ".join(losses), "Stay", "Leave", context.app.leave))
    else:
        context.app.leave()
