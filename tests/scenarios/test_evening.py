"""A host's whole evening: the real server and real clients over UDP on loopback, with the clock turned by hand."""

import json
from contextlib import ExitStack, closing
from functools import partial

import pytest
from msgspec.structs import replace

from ai.director import AiDirector
from game.client.client import Client
from game.client.frame import FrameStatus
from game.client.prediction.controls import Controls
from game.protocol.expedition import Done
from game.protocol.lobby import ChooseSide, LobbyPhase
from game.server import round as rounds
from game.server.app.async_writer import AsyncWriter
from game.server.app.cli import ServerParser
from game.server.app.main import _settings_from
from game.server.expedition.results import store_results
from game.server.expedition.saves import Saves
from game.server.server import Server, ServerServices
from game.sim.limits import TICK
from game.sim.rules.teams import Sides
from game.tuning.overrides import Overrides
from netcode.security.identity import Identity
from netcode.transport.conditioner import PROFILES, SimulatedLink
from netcode.transport.udp import UdpPort
from tests.support.callers import one_planet  # noqa: F401
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED

RULES = replace(GROUNDED, expedition=replace(GROUNDED.expedition, burst_seconds=0.2, ending_seconds=0.0))
FLAGS = "--lobby --fresh --mode=teams --bots=4 --planets=1 --npcs=0 --seed=1 --biome=meadow"
FRAME_TICKS = 6


class Guest:
    def __init__(self, house, name, identity=None, password=""):
        self.identity, self.orders, self.frame = identity or Identity.generate(), [], None
        self.port = house.stack.enter_context(closing(UdpPort.towards(house.address)))
        link = SimulatedLink(self.port, PROFILES["lan"], 0)
        self.client = Client(link, house.address, self.identity, name, house.now, password=password)
        house.guests.append(self)

    @property
    def expedition(self):
        return self.frame and self.frame.scene and self.frame.scene.expedition

    @property
    def lobby(self):
        return self.frame and self.frame.lobby

    @property
    def row(self):
        return (self.frame.scene or self.lobby).players.get(self.client.chat.slot)


class House:
    def __init__(self, stack, folder):
        self.stack, self.guests, self.now, self._ticks = stack, [], 0.0, 0
        port = stack.enter_context(closing(UdpPort.listen("127.0.0.1", 0)))
        settings = _settings_from(ServerParser().resolve(FLAGS.split()), Overrides(None))
        writer = stack.enter_context(closing(AsyncWriter()))
        services = ServerServices(store_results=partial(store_results, folder, writer))
        ai = AiDirector(settings.npcs)
        self.server = Server(port, Identity.generate(), settings, TUNING, RULES, Saves(), ai, services=services)
        self.address = port.address

    def type(self, line):
        return self.server.commands.run(line, self.now)

    def until(self, condition, seconds=10.0):
        end = self.now + seconds
        while not condition():
            assert self.now < end, [guest.frame and (guest.frame.status, guest.frame.notice) for guest in self.guests]
            for _ in range(FRAME_TICKS):
                self.now += TICK
                self.server.tick(self.now)
            for guest in self.guests:
                guest.frame, guest.orders = guest.client.advance(self.now, Controls(orders=guest.orders)), []

    def award(self, guest, points):
        self.server.world.scores[guest.client.chat.slot].score += points

    def end_round(self):
        """Playing its minute out would cost most of this test's time."""
        self.server.world.end_tick = self.server.world.tick + 2
        self.until(lambda: all(guest.expedition and guest.expedition.results.rows for guest in self.guests))


@pytest.fixture(autouse=True)
def same_ground(one_planet, monkeypatch):  # noqa: F811
    monkeypatch.setattr("game.client.travel.voyage.generate", rounds.generate)


def test_an_evening_with_sides_two_sets_of_rules_a_crash_and_standings(tmp_path):
    with ExitStack() as stack:
        house = House(stack, tmp_path)
        ann, bea = Guest(house, "Ann"), Guest(house, "Bea")
        house.until(lambda: ann.lobby and bea.lobby and ann.row and bea.row)
        assert (ann.frame.status, ann.lobby.teams, {ann.row.team, bea.row.team}) == (FrameStatus.LOBBY, 2, {1, 2})

        ann.orders += [ChooseSide(2), Done()]
        bea.orders.append(Done())
        bea.client.chat.say("With you!", False, house.now)
        house.type("team bea hearts")
        house.until(lambda: len(ann.lobby.lobby.ready) == 2 and (ann.row.team, bea.row.team) == (2, 2))
        assert (ann.lobby.lobby.phase, ann.client.chat.lines[-1].text) == (LobbyPhase.HELD, "With you!")
        assert [player.team for player in ann.lobby.players.values() if player.bot] == [1, 1]
        house.type("start")
        house.until(lambda: ann.expedition and bea.expedition)
        assert (ann.expedition.mode, ann.frame.scene.characters[0].net_state.team) == (Sides.TEAMS, 2)

        house.award(ann, 3000), house.award(bea, 2000)
        for line in "mode ffa", "difficulty hard", "round_seconds 60", "bots 3", "password mad hatter":
            house.type(f"set {line}")
        assert "Nothing was changed" in house.type("set mode duel")[0]
        house.guests.remove(bea)  # a crash: she says no goodbye
        bea.port.close()
        crashed_at = house.now
        house.until(lambda: house.now > crashed_at + 1.5)
        bea = Guest(house, "Bea", bea.identity, "mad hatter")
        house.until(lambda: bea.expedition and bea.row and bea.row.score)
        assert (bea.row.team, bea.row.score, bea.expedition.mode) == (2, 2000, Sides.TEAMS)

        house.end_round()
        ann.orders.append(Done()), bea.orders.append(Done())
        house.until(lambda: ann.lobby and bea.lobby and ann.row.score == 0)
        house.type("set lobby off")
        assert (ann.lobby.teams, ann.lobby.lobby.ready, ann.client.chat.evening.teams[0].name) == (0, [], "Hearts")
        ann.orders.append(Done()), bea.orders.append(Done())
        house.until(lambda: ann.expedition and bea.expedition)
        assert (bea.expedition.mode, bea.expedition.rules.stage.difficulty.value) == (Sides.FREE_FOR_ALL, "hard")
        assert (len(bea.frame.scene.players), bea.frame.scene.hud.round_seconds) == (3, pytest.approx(60, abs=2))
        house.award(bea, 500)
        house.end_round()

        expected = [("Bea", 2, 2500), ("Ann", 1, 3000)]
        assert [(row.name, row.expeditions_won, row.score) for row in ann.client.chat.evening.players[:2]] == expected
        typed = [line.split() for line in house.type("standings")[4:6]]
        assert [(words[1], int(words[2]), int(words[4])) for words in typed] == expected
        house.server.close("Good night", house.now)

    first, second = (json.loads(next(tmp_path.glob(f"*-round-{number}.json")).read_text()) for number in (1, 2))
    facts = [
        (each["mode"], each["difficulty"], each["winner"], each["expedition"]["number"]) for each in (first, second)
    ]
    assert (facts, len(list(tmp_path.iterdir()))) == ([("teams", "normal", "Hearts", 1), ("ffa", "hard", "Bea", 2)], 2)
    assert [
        (row["name"], row["expeditions_won"], row["score"]) for row in second["standings"]["players"][:2]
    ] == expected
