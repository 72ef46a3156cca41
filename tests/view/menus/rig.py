"""The real menus on an offscreen render context, with stand-ins for the game behind them and for the desktop."""

from collections import Counter
from unittest.mock import Mock

from game.client.app.destinations import Hosting, Joining, Practice, Replaying, Solo
from game.client.app.game_app import GameApp
from game.client.app.logbook import Logbook
from game.client.app.server_browser import Listing
from game.client.chat import ChatState
from game.client.frame import Frame, FrameStatus
from game.client.net.login import SHARED_IDENTITY
from game.client.net.role_lock import RoleLock
from game.client.settings.preferences import Preferences
from game.client.travel.lobby import LobbyFrame
from game.planet.omens import load_omen, omen_names
from game.planet.planet import PlanetSpec
from game.protocol.access import Access, Refusal
from game.protocol.advert import Advert
from game.protocol.expedition import InventoryUpdate, Result, Results, SaveStatus
from game.protocol.lobby import Evening, Lobby, LobbyPhase, Standing
from game.protocol.messages import Player
from game.protocol.party import AdminState, ChatMessage
from game.protocol.travel import Branch, Intermission, StarMap
from game.server.lobby.rulebook import Rulebook, Supplies
from game.server.settings import ServerSettings
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.rules.teams import Sides
from game.tuning.modifiers import MAX_OMENS
from game.view.hud.drawing.canvas import Canvas
from game.view.input.bindings import load_bindings
from game.view.input.gamepad import Gamepads
from game.view.input.labels import label_of
from game.view.input.mapper import InputMapper
from game.view.menus.menus import Menus
from game.view.menus.page import MenuContext
from game.view.window import open_settings
from tests.support.gamepad import Pad
from tests.support.recordings import VERSION_1
from tests.support.scenes import TUNING
from tests.support.stepper import RULES
from tests.view.frames import Set

SAVINGS = Savings(
    900, {"dash": 1, "magnet": 3, "ricochet": 2, "skewer": 1, "parasol": 1}, ["dash", "magnet", "ricochet", "skewer"]
)
_LONGEST_TYPING = 30  # runs. Letters that wait together are taken in one frame


def listing(number, name, password=False, compatible=True):
    return Listing(f"192.0.2.{number}:28765", Advert(name, 3, 5, 32, "Frost", "teams", password), compatible, 4)


def rulebook():
    return Rulebook(ServerSettings(), TUNING, RULES, None, Supplies())


class PretendFlow:
    destination, ending, failed, retries, replay_player = None, "", False, 0, None
    upcoming_planet = None

    def __init__(self, folder):
        self.chat, self.replays = ChatState(), folder / "replays"
        self.role_lock, self.retry_with_new_identity = RoleLock(), Mock()
        self.logbook, self.preferences = Logbook(), Preferences()

    outfit = GameApp.outfit

    @property
    def alone(self):
        return isinstance(self.destination, Solo | Practice | Replaying)

    def go(self, destination):
        self.destination, self.ending = destination, ""

    def retry(self):
        self.ending, self.retries = "", self.retries + 1

    def leave(self):
        self.go(None)


class PretendBrowser:
    listings, asked, searching, refreshes = (), False, False, 0

    def refresh(self):
        self.asked, self.refreshes = True, self.refreshes + 1


class PretendDisplay:
    obliging = vsync = True
    suitable_size = 1536, 864

    def fits(self, size):
        return size[0] <= 1920

    def shows(self, _fullscreen, _size):
        return self.obliging


class Recorder(Canvas):
    """Notes each text of the frame, with its left, middle height and right in fractions of the window."""

    def begin(self):
        super().begin()
        self.said = {}

    def stamp(self, painter, x, y, *facts, opacity=1.0):
        painter(self, x, y, *facts)

    def text(self, x, y, text, size, colour=(1.0, 0.96, 0.88, 1.0), align=0.0):
        width = super().text(x, y, text, size, colour, align)
        self.said[text] = (x - width * align) / self.width, y / self.height, (x + width * (1 - align)) / self.width
        return width


class Rig:
    def __init__(self, context, folder):
        self.context, self.canvas, self.path = context, Recorder(context.base, 100), folder / "settings.toml"
        self.defaults = load_bindings()
        self.app, self.settings, self.mapper = PretendFlow(folder), open_settings(self.path), InputMapper(self.defaults)
        self.menu_context = MenuContext(
            self.app,
            self.settings,
            self.mapper,
            PretendDisplay(),
            lambda key: label_of(key, None),
            PretendBrowser(),
            Mock(),
        )
        self.menus, self.gamepads = Menus(self.canvas, self.menu_context), Gamepads(self.mapper)
        self.scene, self.lobby, self.orders, self.now = None, None, [], 0.0
        self._applied = None
        self.run()

    @property
    def said(self):
        return self.canvas.said

    @property
    def words(self):
        return " ".join(self.said)

    def run(self, seconds=0.15):
        for _ in range(3):
            self.now += seconds / 3
            if self.settings.current is not self._applied:  # as in the window
                self.mapper.bindings = self.defaults.chosen(self.settings.current)
            self._applied = self.app.preferences = self.settings.current
            self.controls = self.mapper.take_controls(0, 0)
            self.orders += self.menus.take_orders(self.now)
            playing = self.scene and self.app.destination and not self.app.ending
            self.canvas.begin()
            frame = Frame(FrameStatus.PLAYING, "", self.scene) if playing else Frame(FrameStatus.LOADING, "Loading")
            self.menus.draw(Frame(FrameStatus.LOBBY, "", lobby=self.lobby) if self.lobby else frame, self.now)
            self.menu_context.notices.choose(self.now)
            self.menu_context.notices.draw(self.canvas, self.canvas.height - 54, None)
            self.canvas.finish()

    def keys(self, *keys):
        for key in keys:
            self.mapper.press(key)
            self.mapper.release(key)
            self.run()

    def type(self, text):
        for character in text:
            self.mapper.press("space" if character == " " else character)
            self.mapper.write(character)
            self.mapper.release("space" if character == " " else character)
        for _ in text[:_LONGEST_TYPING]:
            self.run()

    def pad(self, *buttons, **axes):
        for pad in [Pad(button) for button in buttons] or [Pad(**axes)]:
            self.gamepads.read([pad])
            self.gamepads.read([Pad()])
            self.run()

    def click(self, *texts):
        """On the words themselves, wherever they were painted."""
        for text in texts:
            left, y, right = self.said[text]
            self.mapper.ui_events.pointer = (left + right) / 2, y
            self.keys("mouse1")

    def point(self, name, across=0.5):
        place = self.menus.gui.places[name]
        self.mapper.ui_events.pointer = (
            (place.x + place.width * across) / self.canvas.width,
            place.middle[1] / self.canvas.height,
        )
        self.run()

    def press(self, name, across=0.5):
        self.point(name, across)
        self.keys("mouse1")

    def muster(self, destination, names, teams=0):
        """In the lobby, as the first of `names`."""
        self.app.go(destination)
        self.app.chat.slot = 0
        self.app.chat.read(rulebook().message(None), self.now)
        sides = [slot % teams + 1 if teams else slot + 1 for slot in range(len(names))]
        players = {slot: Player(slot, name, sides[slot], False, 0, 0, 0, 0, 0) for slot, name in enumerate(names)}
        self.lobby = LobbyFrame(players, teams, Lobby(PlanetSpec(1), LobbyPhase.OPEN, None, [], [], []))
        self.run(1.0)

    def land(self, destination, names=("Alice", "Hatter", "Zoë"), mode=Sides.FREE_FOR_ALL):
        self.app.go(destination)
        film = Set(names)
        self.scene, expedition = film.scene, film.embark(0)
        expedition.mode, expedition.inventory_update, expedition.tick = (
            mode,
            InventoryUpdate(Inventory.of(SAVINGS).with_slots(4), SaveStatus.SAVED),
            0.0,
        )
        expedition.cargo, expedition.dropping = 0, False
        self.run()
        return self.scene.expedition

    def finish_planet(self, last=False):
        """The first player has the best planet, and the last one the best expedition."""
        expedition, rows, teams = self.scene.expedition, [], Counter()
        for slot, player in sorted(self.scene.players.items(), reverse=last):
            score, total, lost = 900 - 9 * slot, 1000 + 70 * slot, 40 * (slot % 3 == 0)
            rows.append(Result(player.name, player.team, slot, slot % 3 > 0, score, total, 500, lost, 1))
            if expedition.mode != Sides.FREE_FOR_ALL:
                teams[player.team] += total if last else score
        self.board()
        expedition.burst, expedition.results = 1.0, Results(rows, teams.most_common(), True, last)
        expedition.planet_number = expedition.rules.expedition.planets if last else 1
        self.run(1.0)

    def board(self):
        expedition = self.scene.expedition
        omens = tuple(map(load_omen, omen_names()))[:MAX_OMENS]
        choices = PlanetSpec(9, biome="frost"), PlanetSpec(2, biome="ember", omens=omens[:2])
        onward = [PlanetSpec(seed, omens=omens) for seed in (3, 4, 5)]
        branches = [Branch(choices[0], onward), Branch(choices[1], onward), Branch(onward[0], [])]
        expedition.star_map = StarMap([*onward[1:], self.scene.planet.spec], branches)
        expedition.aboard, expedition.intermission = True, Intermission([(1, 0)], [], 2, 1500)


def tour(rig):
    """Visit every screen, yielding its name."""
    yield "title"
    rig.click("Character")
    for tab in ("Characters", "Hats", "Records"):
        rig.click(tab)
        yield f"wardrobe {tab}"
    rig.click("Back")
    rig.click("Host", "Free-for-all")
    yield "host"
    rig.menu_context.browser.listings = [listing(number, "W" * 24) for number in range(7)]
    rig.click("Back", "Join")
    rig.type("W" * 300)
    yield "join"
    rig.app.replays.mkdir(exist_ok=True)
    for number in range(9):
        (rig.app.replays / f"{'W' * 90}{number}.wfreplay").write_bytes(VERSION_1.read_bytes()[: number * 900])
    rig.click("Back", "Replays")
    yield "replays"
    rig.click("Back", "Settings")
    for tab in ("Game", "Sound", "Looking", "Access", "Watching", "Keys", "Display"):
        rig.click(tab)
        yield f"settings {tab}"
    rig.click("Full screen", "Apply the display mode")
    yield "trial"
    rig.click("Go back", "Done", "Play")
    yield "play"
    rig.click("Start")
    yield "loading"
    names = ["Alice", "W" * 24, "李雷\x01", *(f"Rival {number}" for number in range(29))]
    rig.muster(Hosting("Tea party"), names[:5], teams=4)
    rig.app.chat.is_host = True
    rig.app.chat.evening = Evening(2, 6, [Standing(name, score=10**9) for name in names], [Standing("Spades")])
    rig.run()
    yield "lobby"
    rig.click("Evening")
    yield "evening"
    rig.lobby, rig.app.chat = None, ChatState()
    rig.land(Hosting("Tea party"), names)
    yield "invitation"
    chat = rig.app.chat
    chat.is_host, chat.admin_state = True, AdminState(8, 32, ["W" * 24])
    chat.read(ChatMessage("W" * 24, 1, "W" * 300, team=True), rig.now)
    rig.keys("t")
    rig.type("W" * 30)
    yield "chat"
    rig.keys("escape", "escape")
    yield "pause"
    rig.click("Host's controls")
    yield "powers"
    rig.click("Bans")
    yield "bans"
    rig.click("Back")
    rig.click("Leave")
    yield "leave"
    rig.click("Stay", "Resume")
    rig.finish_planet()
    yield "results"
    rig.keys("enter", "arrow_up")
    yield "shop"
    rig.click("Star map")
    rig.press("planet 1")
    yield "vote"
    rig.app.ending, rig.app.failed = "Because " * 36 + "x" * 300, True
    rig.run(1.0)
    yield "ended"
    for name, ending in {
        "locked": Refusal.WRONG_SPECTATOR_PASSWORD.value,
        "unlocked": Refusal.NO_PASSWORD_HERE.value,
        "shared identity": SHARED_IDENTITY,
    }.items():
        rig.app.go(Joining("hatter"))
        rig.run()
        rig.app.ending = ending
        rig.run(1.0)
        yield name
    rig.land(Joining("hatter"))
    rig.app.role_lock.access = Access.PASSWORD
    rig.keys("escape")
    rig.click("Watch instead")
    yield "password to watch"
