"""The title screen, and the screens on the way from it to a game and back."""

import math

from game import VERSION
from game.client.app.destinations import Hosting, Joining, Practice, Replaying
from game.core.text import MAX_NAME, clean
from game.tuning.cast.wardrobe import CAST
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, MUTED, NIGHT, WHITE, faded
from game.view.hud.drawing.widgets import LARGE, MARGIN, NORMAL, SMALL, bar, key_hints, pill
from game.view.input.ui_events import UiAction
from game.view.menus.gui import Feedback, Gui, Rect
from game.view.menus.page import MenuContext, Page, dialog
from game.view.menus.screens.host import Host
from game.view.menus.screens.join import Join
from game.view.menus.screens.play import Play
from game.view.menus.screens.refusals import refusal_page
from game.view.menus.screens.replays import Replays, Unwatchable
from game.view.menus.screens.settings import SettingsPage
from game.view.menus.wardrobe.screen import WARDROBE, Wardrobe, draw_model
from game.view.menus.widgets import button

_ENTRIES = {
    "Play": "An expedition with bots, as rivals or as your crew. What you save is kept.",
    "Host": "Start a game that others on your network can join.",
    "Join": "Find the games on your network, or type an address.",
    "Practice range": "Every weapon, moving dummies and an obstacle course.",
    WARDROBE: "Choose who you are and what hat you wear, and see your feats and records.",
    "Replays": "Watch your solo games again, and any recording that you were given.",
    "Settings": "Your name, the picture, the sound and the controls.",
    "Quit": "",
}
_MOTTO = "♠   Small planets, tall tales   ♥"
_GOAL = "Gather crystals. Bank them at a checkpoint. Reach the ship before the planet bursts."


class Title(Page):
    def draw(self, gui: Gui, context: MenuContext) -> None:
        canvas = gui.canvas
        left, top = max(canvas.width / 2 - 560, 56.0), canvas.height / 2 - 262
        canvas.vignette(faded(NIGHT, 0.6))
        _draw_name(canvas, left + 256, top, 96)
        first = Rect(left, top + 130, 300, 44)
        pressed = [label for row, label in enumerate(_ENTRIES) if _entry(gui, first.below(row, 6), label)]
        if note := _ENTRIES.get(gui.focus):
            x = left + 12 + canvas.width_of(note, SMALL) / 2
            pill(canvas, x, first.below(len(_ENTRIES), 6).y + 18, note, SMALL)
        choose, select = ("Pad ↕", "A") if context.mapper.on_pad else ("↑ ↓", "Enter")
        key_hints(canvas, left + 122, canvas.height - 42, [(choose, "Choose"), (select, "Select")], 0.8)
        signature = f"{clean(context.settings.current.name, MAX_NAME)}   ·   Version {VERSION}"
        canvas.text(canvas.width - MARGIN, canvas.height - MARGIN, signature, SMALL, MUTED, RIGHT)
        if not context.problem:  # which is shown in its place
            _draw_chooser(gui, context)
        match pressed:
            case ["Play"]:
                context.pages.append(Play())
            case ["Host"]:
                context.pages.append(Host(context))
            case ["Join"]:
                context.browser.refresh()
                context.pages.append(Join(context))
            case [label] if label == WARDROBE:
                context.pages.append(Wardrobe(context))
            case ["Practice range"]:
                context.app.go(Practice())
            case ["Replays"]:
                context.pages.append(Replays(context))
            case ["Settings"]:
                context.pages.append(SettingsPage(context))
            case ["Quit"]:
                context.mapper.quit = True


class Loading(Page):
    def __init__(self) -> None:
        self.text = ""
        self.under_way = False  # after a change of role or a restart of the range, where Esc must not end the game
        self.is_unseen = False  # the flight is shown instead

    def draw(self, gui: Gui, context: MenuContext) -> None:
        if self.is_unseen:
            context.mapper.panels.menu |= gui.went_back()
            return
        canvas, x = gui.canvas, gui.canvas.width / 2
        y = _draw_heading(canvas, self.text)
        for index in range(-2, 3):
            swell = 0.5 + 0.5 * math.sin(gui.now * 5.0 - index * 0.8)
            canvas.dot(x + index * 22, y + 5, 3 + 3 * swell, faded(GOLD, 0.4 + 0.6 * swell))
        if self.under_way:
            context.mapper.panels.menu |= gui.went_back()
            return
        # Without the focus at first: an impatient further Enter after Start must not cancel it.
        gui.touch("waiting", Rect(x, y, 0, 0), enabled=False)
        if button(gui, Rect(x - 80, y + 90, 160, 42), "Cancel") or gui.went_back():
            context.app.leave()


class Ended(Page):
    """Refused, dropped, or sent away by the host."""

    def __init__(self, had_played: bool) -> None:
        self._had_played = had_played

    def draw(self, gui: Gui, context: MenuContext) -> None:
        app = context.app
        if self._had_played:
            title = "The connection was lost" if app.failed else "Disconnected by the host"
        else:
            title = "Could not join" if isinstance(app.destination, Joining) else "Could not start"
        again = "Reconnect" if self._had_played or isinstance(app.destination, Joining) else "Try again"
        answer = dialog(gui, title, app.ending, [again, "Back"])
        if answer == again:
            app.retry()
        elif answer or gui.went_back():
            destination = app.destination
            app.leave()
            if not self._had_played and isinstance(destination, Joining):
                context.pages.append(Join(context))
            elif not self._had_played and isinstance(destination, Hosting):
                context.pages.append(Host(context, destination))


def ending_page(context: MenuContext, had_played: bool) -> Page:
    destination = context.app.destination
    if isinstance(destination, Replaying):
        return Unwatchable()
    remedy = refusal_page(context.app.ending, destination) if isinstance(destination, Joining) else None
    return remedy or Ended(had_played)


def draw_progress(canvas: Canvas, text: str, fraction: float) -> None:
    bar(canvas, canvas.width / 2 - 220, _draw_heading(canvas, text), 440, 10, fraction, GOLD)


def _draw_chooser(gui: Gui, context: MenuContext) -> None:
    """The player's character. Left and right change it from any entry, so its arrows never take the focus."""
    canvas = gui.canvas
    place = Rect(min(canvas.width / 2 + 250, canvas.width - 370), canvas.height / 2 - 250, 330, 460)
    x, y = place.middle[0], place.bottom + 18
    canvas.box(place.x - 22, y - 26, place.width + 44, 76, faded(NIGHT, 0.72), corner=13)
    step = gui.take(UiAction.RIGHT) - gui.take(UiAction.LEFT)
    for side in (-1, 1):
        arrow = Rect(x + side * (place.width / 2 - 4) - 30, y - 30, 60, 60)
        is_under = arrow.holds(gui.pointer)
        canvas.arrow(*arrow.middle, 22 if is_under else 17, side * math.pi / 2, CREAM if is_under else GOLD)
        step += side * (is_under and gui.take(UiAction.CLICK))
    if step:
        keys = list(CAST)
        context.settings.change(character=keys[(keys.index(context.settings.current.character) + step) % len(keys)])
        gui.feedback.append(Feedback.MOVE)
    draw_model(canvas, context, place, context.app.outfit)


def _entry(gui: Gui, place: Rect, label: str) -> bool:
    canvas, (lit, pressed) = gui.canvas, gui.touch(label, place)
    canvas.box(*place._replace(width=place.width + 16 * lit), GOLD if lit else faded(NIGHT, 0.62), corner=13)
    canvas.box(*place, faded(GOLD if lit else WHITE, 0.14), corner=13, outline=1.2)
    canvas.text(place.x + 22 + 8 * lit, place.middle[1], label, LARGE, NIGHT if lit else CREAM)
    if lit:
        canvas.text(place.right - 12, place.middle[1], "♠", NORMAL, NIGHT, CENTRE)
    return pressed


def _draw_name(canvas: Canvas, x: float, y: float, size: float) -> None:
    canvas.text(x + 1, y + size * 0.05, "Wonderfall", size, DANGER, CENTRE)
    canvas.text(x, y, "Wonderfall", size, CREAM, CENTRE)
    canvas.text(x, y + size * 0.72, _MOTTO, NORMAL, CREAM, CENTRE)


def _draw_heading(canvas: Canvas, text: str) -> float:
    """Draw a loading screen's heading. Returns the height at which its progress indicator goes."""
    x, y = canvas.width / 2, canvas.height * 0.3
    canvas.box(0, 0, canvas.width, canvas.height, faded(NIGHT, 0.6))
    _draw_name(canvas, x, y, 96)
    canvas.text(x, y + 195, canvas.shortened(text, NORMAL, canvas.width - 80), NORMAL, CREAM, CENTRE)
    canvas.text(x, canvas.height - 70, _GOAL, NORMAL, GOLD, CENTRE)
    return y + 155
