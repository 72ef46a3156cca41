"""The base class of the menus' screens, the context that they share, and dialogs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

from game.client.app.game_app import GameApp
from game.client.app.server_browser import ServerBrowser
from game.client.frame import Scene
from game.client.settings.store import Settings
from game.client.travel.lobby import LobbyFrame
from game.protocol.expedition import MenuAction
from game.protocol.lobby import ChooseSide
from game.protocol.messages import Player
from game.protocol.party import Spectate
from game.view.hud.notices.board import Notices
from game.view.input.mapper import InputMapper
from game.view.menus.gui import Gui, Rect
from game.view.menus.wardrobe.portrait import Portrait
from game.view.menus.widgets import footer, paragraph, sheet
from game.view.render.display import Display


@dataclass
class MenuContext:
    app: GameApp
    settings: Settings
    mapper: InputMapper
    display: Display
    label_of: Callable[[str], str]  # a key's or a button's name on the screen
    browser: ServerBrowser
    restart_sound: Callable[[], None]
    scene: Scene | None = None
    lobby: LobbyFrame | None = None
    portrait: Portrait | None = None  # that this frame's page wants drawn over it
    notices: Notices = field(default_factory=Notices)  # the HUD's, for what a menu has to say during play
    column_share: float = 0.0  # of the window's height, which the HUD's left column takes
    pages: list["Page"] = field(default_factory=list)  # opened over the screen that the game's state calls for
    orders: list[MenuAction] = field(default_factory=list)  # for the server
    seat_requests: list[Spectate | ChooseSide] = field(default_factory=list)  # for the server: a role, or a side

    @property
    def problem(self) -> str:
        """With the files of the player's settings or records."""
        return " ".join(filter(None, (self.settings.problem, self.app.logbook.problem)))

    @property
    def players(self) -> dict[int, Player]:
        return self.scene.players if self.scene else self.lobby.players if self.lobby else {}


class Page(ABC):
    focus = ""  # the name of the widget that has it; at first, the first widget unless this says otherwise

    @abstractmethod
    def draw(self, gui: Gui, context: MenuContext) -> None: ...

    def closing(self, context: MenuContext) -> None:  # noqa: B027
        """Called when the game, and not the player, closes the page."""


class Question(Page):
    """A confirmation before something that cannot be undone. The harmless answer has the focus."""

    def __init__(self, title: str, text: str, no: str, yes: str, act: Callable[[], None]) -> None:
        self._title, self._text, self._yes, self._act = title, text, yes, act
        self.focus = self._no = no

    def draw(self, gui: Gui, context: MenuContext) -> None:
        answer = dialog(gui, self._title, self._text, [self._no, self._yes])
        if answer or gui.went_back():
            context.pages.pop()
        if answer == self._yes:
            self._act()


def dialog(gui: Gui, title: str, text: str, answers: list[str]) -> str:
    """Returns the answer that was pressed, if any."""
    width, most_lines = 700.0, 10
    height = 26.0 * min(len(gui.canvas.wrapped(text, 18, width - 56)), most_lines)
    room = sheet(gui.canvas, width, height + 168, title)
    paragraph(gui.canvas, Rect(room.x, room.y + 52, room.width, height), text)
    return footer(gui, room, answers)
