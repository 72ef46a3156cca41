"""The menu aboard the ship: the results, the shop and the star map, as tabs that one button leads through.

It opens on boarding, and leaves the right of the window to the crew. It gives way to the burst and the ending,
unless it is asked for.
"""

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.client.travel.ending import moment_of
from game.protocol.expedition import Done, SaveStatus, Vote
from game.protocol.travel import Intermission
from game.sim.limits import TICK
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, MUTED, NIGHT, faded
from game.view.hud.drawing.widgets import LARGE, SMALL, clock, panel
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.lobby.evening import EVENING, EveningTable
from game.view.menus.page import MenuContext, Page
from game.view.menus.screens.pause import ask_to_leave
from game.view.menus.screens.results import draw_results, headline
from game.view.menus.screens.shop import Shop
from game.view.menus.screens.star_map import draw_star_map
from game.view.menus.wardrobe.honours import draw_honours
from game.view.travel.ending import draw_story

_RESULTS, _STANDINGS, _SHOP, _MAP = "Results", "Standings", "Shop", "Star map"
_WIDTH, _HEIGHT, _PADDING = 812.0, 672.0, 18.0
_LEFT_OF_THE_MIDDLE = 622.0
_HURRY_SECONDS = 6.0


class IntermissionPage(Page):
    focus = "onward"

    def __init__(self) -> None:
        self.is_put_away = False  # to watch those who are still on the planet
        self._tab = _SHOP
        self._shop, self._evening = Shop(), EveningTable()
        self._vote: int | None = None
        self._comes_to_vote = False  # the button has led to the star map, where the first planet takes the focus
        self._ready = False
        self._has_left = False  # the ship
        self._skips_the_burst = False

    def follow(self, expedition: ExpeditionFrame) -> None:
        """Call it in each frame, whether or not the page is drawn."""
        if expedition.burst is not None and not self._has_left:
            self._has_left, self.is_put_away, self.focus = True, False, "onward"
            self._tab = _STANDINGS if expedition.is_last_planet else _RESULTS

    def draw(self, gui: Gui, context: MenuContext) -> None:
        scene = context.scene
        assert scene
        expedition = scene.expedition
        assert expedition
        assert expedition.intermission
        is_seated = not (scene.spectator and not scene.spectator.seated)
        if expedition.burst is None:
            is_shown = expedition.departure - expedition.tick > 1.0 / TICK  # not for the moment before lift-off
        else:
            moment = moment_of(expedition)
            is_shown = (expedition.burst >= 1.0 and moment is None) or self._skips_the_burst
            if moment and not is_shown:
                draw_story(gui.canvas, scene, moment)
        if is_shown and not expedition.intermission.course:
            self._draw_sheet(gui, context, scene, expedition, is_seated)
        elif expedition.burst is not None and not expedition.intermission.course:
            place = Rect(gui.canvas.width - 194, gui.canvas.height - 64, 170, 40)
            label = _STANDINGS if expedition.is_last_planet else _RESULTS
            self._skips_the_burst = widgets.button(gui, place, f"{label}  →", "onward", size=SMALL)
        context.mapper.panels.menu |= gui.went_back()

    def _draw_sheet(
        self, gui: Gui, context: MenuContext, scene: Scene, expedition: ExpeditionFrame, is_seated: bool
    ) -> None:
        canvas, intermission, final = gui.canvas, expedition.intermission, expedition.is_last_planet
        assert intermission
        room = _sheet(canvas)
        has_evening = final and self._has_left and not context.app.alone and context.app.chat.evening.planets > 0
        # Under the party rule the next expedition starts level, so a purchase now would be lost.
        has_shop = is_seated and not (final and expedition.inventory_update.safety == SaveStatus.PARTY)
        names = [_STANDINGS if final else _RESULTS] * self._has_left + [EVENING] * has_evening
        names += [_SHOP] * has_shop + [_MAP]
        tabs = Rect(room.x, room.y, min(140 * len(names), 540), widgets.ROW_HEIGHT)
        self._tab = widgets.tabs(gui, tabs, names, self._tab if self._tab in names else names[0])
        _draw_countdown(canvas, room, expedition, intermission, has_lobby=not context.app.alone)
        body = Rect(room.x, room.y + 52, room.width, room.height - 108)
        note = self._draw_tab(gui, context, scene, body, is_seated)
        if self._ready and intermission.waiting_for and self._tab != _SHOP:
            note = f"Waiting for {intermission.waiting_for} more. You can still shop and vote."

        onward = Rect(room.right - 176, room.bottom - 46, 176, 46)
        aside = onward._replace(x=onward.x - 108, width=100)
        has_aside = not self._has_left or final
        words = Rect(room.x, onward.y, (aside if has_aside else onward).x - room.x - 12, onward.height)
        single = len(canvas.wrapped(note, SMALL, words.width)) == 1
        widgets.paragraph(canvas, words._replace(y=words.y + 12 * single), note, MUTED, SMALL)
        if not self._has_left:
            self.is_put_away = widgets.button(gui, aside, "Watch")
        elif final and widgets.button(gui, aside, "Leave"):
            ask_to_leave(context)
        if following := names[names.index(self._tab) + 1 :]:
            if widgets.button(gui, onward, f"{following[0]}  →", "onward"):
                self._tab = following[0]
                self._comes_to_vote = self._tab == _MAP and self._vote is None and is_seated
        elif is_seated and widgets.button(gui, onward, self._ready_label(final), "onward"):
            self._ready = not self._ready
            context.orders.append(Done(self._ready))
        if gui.focus not in gui.places:
            gui.focus = "onward"

    def _ready_label(self, final: bool) -> str:
        return "Not ready yet" if self._ready else "Play again" if final else "Ready"

    def _draw_tab(self, gui: Gui, context: MenuContext, scene: Scene, body: Rect, is_seated: bool) -> str:
        """Returns a note for the foot of the sheet."""
        expedition = scene.expedition
        assert expedition
        if self._tab == _SHOP:
            return self._shop.draw(gui, body, expedition.inventory_update, expedition.rules.catalogue, context.orders)
        if self._tab == EVENING:
            return self._evening.draw(gui, body, context.app.chat, scene.players)
        if self._tab != _MAP:
            body = draw_honours(gui, context, body, expedition.results.awards)
            draw_results(gui.canvas, body, scene, expedition)
            return headline(scene, expedition.results) if is_seated else ""
        assert expedition.star_map
        assert expedition.intermission
        if self._comes_to_vote:
            self._comes_to_vote, gui.focus = False, "planet 0"
        pressed = draw_star_map(gui, body, scene, expedition.star_map, expedition.intermission, self._vote)
        if not is_seated:
            return "The crew are voting."
        if pressed is not None:
            if pressed != self._vote:
                context.orders.append(Vote(pressed))
            self._vote, gui.focus = pressed, gui.focus if gui.grabbed else "onward"
        verb = "Choose" if context.app.alone else "Vote for"
        if expedition.is_last_planet:
            return f"{verb} the first planet of a new expedition."
        return f"{verb} the next planet. Omens make it harder, and raise the pay."


def _sheet(canvas: Canvas) -> Rect:
    """Returns the room within it."""
    x, y = max(canvas.width / 2 - _LEFT_OF_THE_MIDDLE, 10.0), (canvas.height - _HEIGHT) / 2
    panel(canvas, x, y, _WIDTH, _HEIGHT, ground=faded(NIGHT, 0.92))
    return Rect(x + _PADDING, y + _PADDING, _WIDTH - 2 * _PADDING, _HEIGHT - 2 * _PADDING)


def _draw_countdown(
    canvas: Canvas, room: Rect, expedition: ExpeditionFrame, intermission: Intermission, has_lobby: bool
) -> None:
    if expedition.burst is None:
        what, tick = "The ship leaves in", expedition.departure
    else:
        onward = f"Off to planet {expedition.planet_number + 1} in"
        what = onward if not expedition.is_last_planet else "To the lobby in" if has_lobby else "A new expedition in"
        tick = intermission.end_tick
    seconds, y = (tick - expedition.tick) * TICK, room.y + widgets.ROW_HEIGHT / 2
    width = canvas.text(room.right, y, clock(seconds), LARGE, CREAM if seconds > _HURRY_SECONDS else DANGER, RIGHT)
    canvas.text(room.right - max(width + 10, 68), y + 2, what, SMALL, MUTED, RIGHT)
