"""Which screen shows when. The game's state calls for one, and the player opens others over it."""

from game.client.app.destinations import Destination, Hosting
from game.client.chat import PAUSED
from game.client.frame import Frame
from game.protocol.expedition import MenuAction, Pause
from game.protocol.party import Spectate
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import DANGER, GOLD, MUTED, PANEL
from game.view.hud.drawing.widgets import LARGE, SMALL, pill
from game.view.input.ui_events import UiEvent
from game.view.menus.chat import CHAT_RIGHT, ChatBox
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page
from game.view.menus.screens.host import invitation
from game.view.menus.screens.intermission import IntermissionPage
from game.view.menus.screens.pause import PauseMenu
from game.view.menus.screens.title import Loading, Title, ending_page
from game.view.menus.widgets import paragraph
from game.view.replay.controls import ReplayControls
from game.view.spectator.panel import SpectatorPanel

_NOTICE_SECONDS, _NOTICE_WIDTH = 12.0, 480.0
_ASK_AGAIN_SECONDS = 1.0
_DEAF_SECONDS = 0.5  # a screen that comes unasked ignores the presses that were meant for the fight


class Menus:
    def __init__(self, canvas: Canvas, desk: MenuContext) -> None:
        self.gui, self.desk = Gui(canvas), desk
        self.page: Page | None = None  # that was drawn last
        self._title, self._loading = Title(), Loading()
        self._chat, self._panel, self._theatre = ChatBox(), SpectatorPanel(), ReplayControls()
        self._ended: Page | None = None
        self._pause: PauseMenu | None = None
        self._interlude: IntermissionPage | None = None
        self._destination: Destination | None = None
        self._arrived: float | None = None  # at the first planet of this game
        self._deaf_until = 0.0
        self._asked: tuple[bool, float] | None = None

    def draw(self, frame: Frame, now: float, aside: str = "") -> None:
        """`aside` is something to tell the player in passing, during play."""
        gui, desk = self.gui, self.desk
        self._theatre.obey(desk, now)
        self._follow(frame, now)
        page = self.page = desk.pages[-1] if desk.pages else self._called_for(frame)
        desk.hands.may_chat = (
            frame.scene is not None and desk.flow.viewer is None and page in (None, self._interlude, self._panel)
        )
        between_planets = page is self._loading and self._arrived is not None  # a line that was begun can be finished
        typing = desk.hands.panels.chat and (desk.hands.may_chat or between_planets)
        if now < self._deaf_until and page is not self._pause and not typing:
            desk.hands.gestures.clear()
        gui.focus = page.focus if page else ""
        gesture = desk.hands.gestures.take(now)
        if typing:
            self._chat.type(gesture, desk, now)
        gui.begin(UiEvent() if typing else gesture, now)
        if page in (None, self._panel):
            self._theatre.draw(gui, desk, handled=page is not None)
        if page:
            page.draw(gui, desk)
            gui.finish()
            page.focus = gui.focus
            if not gui.grabbed:  # not while a slider is dragged, and never in a fight: a disk can be slow
                desk.settings.save()
        bare = frame.scene and frame.scene.viewing and not frame.scene.viewing.taste.hud and not typing
        if (desk.hands.may_chat or between_planets) and not bare and (typing or page is not self._panel):
            self._chat.draw(gui.canvas, desk, now)
        if desk.hands.may_chat and desk.flow.party.paused and not desk.flow.alone:
            pill(gui.canvas, gui.canvas.width / 2, gui.canvas.height * 0.36, PAUSED, LARGE, GOLD)
        self._draw_notices(now, aside)
        journey = frame.scene.journey if frame.scene else None
        desk.hands.playing = frame.scene is not None and self._interlude is None
        desk.hands.offer = journey.statement.purse.offer if journey else []

    def take_orders(self, now: float) -> list[MenuAction | Spectate]:
        desk = self.desk
        orders: list[MenuAction | Spectate] = [*desk.orders, *desk.switches]
        desk.orders, desk.switches = [], []
        if desk.scene is None or desk.flow.viewer or not desk.flow.alone:
            return orders
        # The server's answer decides, so that an order which it has forgotten is given again.
        journey, wanted, (last, asked_at) = desk.scene.journey, desk.hands.panels.menu, self._asked or (False, now)
        if wanted != last or (journey and wanted != journey.paused and now - asked_at > _ASK_AGAIN_SECONDS):
            self._asked = wanted, now
            orders.append(Pause(wanted))
        return orders

    def _follow(self, frame: Frame, now: float) -> None:
        desk, flow, scene = self.desk, self.desk.flow, frame.scene
        desk.scene = scene
        if flow.destination is not self._destination or (flow.ending and not self._ended):
            if flow.destination or self._arrived is not None:
                self._close_pages()
            self._ended = ending_page(desk, had_played=self._arrived is not None) if flow.ending else None
            self._deaf_until = now + _DEAF_SECONDS * (bool(flow.ending) and self._arrived is not None)
            self._destination, self._arrived, self._asked, self._loading = flow.destination, None, None, Loading()
        if not flow.ending:
            self._ended = None
        if flow.destination is None or flow.ending:
            desk.hands.panels.menu = False
            self._chat.close(desk)
        if scene and self._arrived is None:
            self._arrived = now
        if not (scene and scene.journey and scene.journey.interlude):
            self._interlude = None
        elif self._interlude is None:
            self._interlude, self._deaf_until = IntermissionPage(), now + _DEAF_SECONDS
            desk.hands.panels.help = desk.hands.panels.map = False
        self._pause = (self._pause or PauseMenu()) if desk.hands.panels.menu and self._arrived is not None else None
        if self._arrived is not None and not (self._pause or self._interlude):
            self._close_pages()

    def _called_for(self, frame: Frame) -> Page | None:
        if self.desk.flow.destination is None:
            return self._title
        if self._ended or self._pause or frame.scene:
            panel = self._panel if self.desk.hands.panels.booth and frame.scene and frame.scene.viewing else None
            return self._ended or self._pause or self._interlude or panel
        self._loading.text, self._loading.under_way = frame.notice, self._arrived is not None
        return self._loading

    def _close_pages(self) -> None:
        while self.desk.pages:
            self.desk.pages.pop().closing(self.desk)

    def _draw_notices(self, now: float, aside: str) -> None:
        canvas, problem, destination = self.gui.canvas, self.desk.settings.problem, self.desk.flow.destination
        fresh = self.page is None and self._arrived is not None and now - self._arrived < _NOTICE_SECONDS
        notices = (
            (problem if fresh or self.page is self._title else "", DANGER),
            (invitation(destination) if fresh and isinstance(destination, Hosting) else "", GOLD),
            (aside if self.page is None else "", MUTED),
        )
        bottom = canvas.height - 140
        middle = max(canvas.width / 2, CHAT_RIGHT + 24 + _NOTICE_WIDTH / 2) if self.page is None else canvas.width / 2
        for text, colour in notices:
            if text and (lines := canvas.wrapped(text, SMALL, _NOTICE_WIDTH)[:7]):
                width, height = max(canvas.width_of(line, SMALL) for line in lines), 22.0 * len(lines)
                place = Rect(middle - (0 if self.page else width / 2), bottom - height, width + 1, height)
                frame = place.x - 16, place.y - 8, width + 32, height + 16
                canvas.box(*frame, PANEL, corner=12)
                canvas.box(*frame, colour, corner=12, outline=1.5)
                paragraph(canvas, place, text, size=SMALL)
                bottom -= height + 24
