"""Chooses the screen to show. The app's state selects one, and the player stacks others on it."""

from game.client.app.destinations import Destination, Hosting
from game.client.chat import PAUSED
from game.client.frame import Frame
from game.protocol.expedition import MenuAction, Pause
from game.protocol.lobby import ChooseSide
from game.protocol.party import Spectate
from game.sim.expedition.inventory import Inventory
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import DANGER, GOLD, PANEL
from game.view.hud.drawing.widgets import LARGE, SMALL, pill
from game.view.hud.notices.board import Notice, Rank
from game.view.input.ui_events import UiEvent
from game.view.menus.chat import ChatBox
from game.view.menus.gui import Gui, Rect
from game.view.menus.lobby.screen import LobbyScreen
from game.view.menus.page import MenuContext, Page
from game.view.menus.screens.host import invitation
from game.view.menus.screens.intermission import IntermissionPage
from game.view.menus.screens.pause import PauseMenu
from game.view.menus.screens.title import Loading, Title, ending_page
from game.view.menus.wardrobe.honours import Herald
from game.view.menus.widgets import paragraph
from game.view.replay.controls import ReplayControls
from game.view.spectator.panel import SpectatorPanel

_NOTICE_SECONDS, _NOTICE_WIDTH = 12.0, 480.0
_ASK_AGAIN_SECONDS = 1.0
_IGNORE_SECONDS = 0.5  # a screen that comes unasked ignores the presses that were meant for the fight


class Menus:
    def __init__(self, canvas: Canvas, context: MenuContext) -> None:
        self.gui, self.context = Gui(canvas), context
        self.page: Page | None = None  # that was drawn last
        self._title, self._loading = Title(), Loading()
        self._chat, self._panel, self._replay_controls = ChatBox(), SpectatorPanel(), ReplayControls()
        self._herald = Herald()
        self._ended: Page | None = None
        self._pause: PauseMenu | None = None
        self._intermission: IntermissionPage | None = None
        self._lobby: LobbyScreen | None = None
        self._destination: Destination | None = None
        self._arrived: float | None = None  # in the lobby or on the first planet of this game
        self._ignore_until = 0.0
        self._asked: tuple[bool, float] | None = None

    @property
    def is_in_use(self) -> bool:
        """Whether they must be drawn in every frame. In play they have only the chat's lines, and notices to raise."""
        context = self.context
        return bool(self.page or self.gui.feedback or context.app.replay_player or not context.mapper.steering)

    def draw(self, frame: Frame, now: float, aside: str = "") -> None:
        """`aside` is a minor notice to show during play."""
        gui, context, mapper = self.gui, self.context, self.context.mapper
        self._replay_controls.obey(context, now)
        self._follow(frame, now)
        context.portrait = None
        self._herald.follow(context.app.logbook, context.notices)
        page = self.page = context.pages[-1] if context.pages else self._base_page(frame)
        in_live_game = frame.scene is not None and context.app.replay_player is None
        has_joined = self._arrived is not None or bool(context.app.chat.rules)
        between_planets = (page is self._loading and has_joined) or (page is not None and page is self._lobby)
        mapper.may_chat = between_planets or (in_live_game and page in (None, self._intermission, self._panel))
        typing = mapper.panels.chat and mapper.may_chat
        if now < self._ignore_until and page is not self._pause and not typing:
            mapper.ui_events.clear()
        gui.focus, gui.offers_keyboard = page.focus if page else "", context.settings.current.pad_keyboard
        ui_event = mapper.ui_events.take(now)
        if typing:
            self._chat.type(ui_event, context, now)
        gui.begin(UiEvent() if typing else ui_event, now)
        if page in (None, self._panel):
            self._replay_controls.draw(gui, context, has_pointer=page is not None)
        if page:
            page.draw(gui, context)
            gui.finish()
            page.focus = gui.focus
            if not gui.grabbed:  # not while a slider is dragged
                context.settings.save()
        hud_hidden = frame.scene and frame.scene.spectator and not frame.scene.spectator.prefs.hud and not typing
        if mapper.may_chat and not hud_hidden and (typing or page is not self._panel):
            self._chat.draw(gui.canvas, context, now)
        if mapper.may_chat and context.app.chat.paused and not (context.app.alone or frame.lobby):
            if page in (None, self._panel):
                context.notices.hold(Notice(Rank.SYSTEM, PAUSED, colour=GOLD))
            else:
                pill(gui.canvas, gui.canvas.width / 2, gui.canvas.height * 0.36, PAUSED, LARGE, GOLD)
        self._draw_notices(now, aside)
        expedition = frame.scene.expedition if frame.scene else None
        mapper.panels.aboard = bool(self._lobby or (self._intermission and not self._intermission.is_put_away))
        mapper.playing = frame.scene is not None and not mapper.panels.aboard
        mapper.panels.picker.follow(expedition.inventory_update.inventory if expedition else Inventory())

    def take_orders(self, now: float) -> list[MenuAction | Spectate | ChooseSide]:
        context = self.context
        orders: list[MenuAction | Spectate | ChooseSide] = [*context.orders, *context.seat_requests]
        context.orders, context.seat_requests = [], []
        if context.scene is None or context.app.replay_player or not context.app.alone:
            return orders
        # Compare with the server's state, so that a pause request which it has dropped is sent again.
        expedition, wanted = context.scene.expedition, context.mapper.panels.menu
        last, asked_at = self._asked or (False, now)
        if wanted != last or (expedition and wanted != expedition.paused and now - asked_at > _ASK_AGAIN_SECONDS):
            self._asked = wanted, now
            orders.append(Pause(wanted))
        return orders

    def close_pages(self) -> None:
        while self.context.pages:
            self.context.pages.pop().closing(self.context)

    def _follow(self, frame: Frame, now: float) -> None:
        context, app, scene = self.context, self.context.app, frame.scene
        context.scene, context.lobby = scene, frame.lobby
        if app.destination is not self._destination or (app.ending and not self._ended):
            if app.destination or self._arrived is not None:
                self.close_pages()
            self._ended = ending_page(context, had_played=self._arrived is not None) if app.ending else None
            self._ignore_until = now + _IGNORE_SECONDS * (bool(app.ending) and self._arrived is not None)
            self._destination, self._arrived, self._asked, self._loading = app.destination, None, None, Loading()
        if not app.ending:
            self._ended = None
        if app.destination is None or app.ending:
            context.mapper.panels.menu = False
            self._chat.close(context)
        if (scene or frame.lobby) and self._arrived is None:
            self._arrived = now
        if frame.lobby is None:
            self._lobby = None
        elif self._lobby is None:
            self._lobby, self._ignore_until = LobbyScreen(), now + _IGNORE_SECONDS
        if not (scene and scene.expedition and scene.expedition.intermission):
            self._intermission = None
        elif self._intermission is None:
            self._intermission, self._ignore_until = IntermissionPage(), now + _IGNORE_SECONDS
            context.mapper.panels.help = context.mapper.panels.map = False
        if self._intermission and scene and scene.expedition:
            self._intermission.follow(scene.expedition)
            if context.mapper.panels.map:  # aboard, its key brings the ship's menu back
                context.mapper.panels.map = self._intermission.is_put_away = False
        self._pause = (self._pause or PauseMenu()) if context.mapper.panels.menu and self._arrived is not None else None
        if self._arrived is not None and not (self._pause or self._intermission or self._lobby):
            self.close_pages()

    def _base_page(self, frame: Frame) -> Page | None:
        if self.context.app.destination is None:
            return self._title
        if self._lobby and not (self._ended or self._pause):
            return self._lobby
        if self._ended or self._pause or frame.scene:
            has_sidebar = self.context.mapper.panels.sidebar and frame.scene and frame.scene.spectator
            aboard = None if self._intermission and self._intermission.is_put_away else self._intermission
            return self._ended or self._pause or aboard or (self._panel if has_sidebar else None)
        self._loading.text, self._loading.under_way = frame.notice, self._arrived is not None
        self._loading.is_unseen = frame.flight is not None
        return self._loading

    def _draw_notices(self, now: float, aside: str) -> None:
        canvas, problem, destination = self.gui.canvas, self.context.problem, self.context.app.destination
        if self.page is None:
            fresh = self._arrived is not None and now - self._arrived < _NOTICE_SECONDS
            texts = [
                problem * fresh,
                invitation(destination) if fresh and isinstance(destination, Hosting) else "",
                aside,
            ]
            if detail := "\n".join(filter(None, texts)):
                self.context.notices.hold(Notice(Rank.SYSTEM, detail=detail, colour=DANGER if texts[0] else GOLD))
        elif self.page is self._title and (lines := canvas.wrapped(problem, SMALL, _NOTICE_WIDTH)[:7]):
            width, height = max(canvas.width_of(line, SMALL) for line in lines), 22.0 * len(lines)
            place = Rect(canvas.width / 2, canvas.height - 140 - height, width + 1, height)
            frame = place.x - 16, place.y - 8, width + 32, height + 16
            canvas.box(*frame, PANEL, corner=12)
            canvas.box(*frame, DANGER, corner=12, outline=1.5)
            paragraph(canvas, place, problem, size=SMALL)
