"""The server of the client's benchmark: the real one, with bots and all NPCs, on loopback and on a manual clock."""

from ai.director import AiDirector
from ai.pacing.arrival import Entrance
from ai.pacing.recruits import Recruit
from game.server.expedition.saves import Saves
from game.server.server import Server
from game.server.settings import ServerSettings
from game.sim.limits import TICK
from game.tuning.npcs.elites import Suit
from netcode.security.identity import Identity
from netcode.transport.udp import UdpPort
from tests.support.arena import ROUND_SECONDS, SHY_SECONDS, Arena
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED

PLAYERS = 32

_TROOP = [
    Recruit("grunt", "Burst rifle", Suit.HEARTS),
    Recruit("droid", "Needle repeater", Suit.SPADES),
    Recruit("rook", "Blade", Suit.CLUBS),
    Recruit("grinner", "Blade", Suit.DIAMONDS),
]


class Fight:
    """An ordinary round, until `gather` draws everyone to one zone."""

    def __init__(self):
        self.port, self.now = UdpPort.listen("127.0.0.1", 0), 0.0
        settings = ServerSettings(seed=1, biome="meadow", bots=PLAYERS, round_seconds=ROUND_SECONDS)
        self._ai = AiDirector()
        self.server = Server(self.port, Identity.generate(), settings, TUNING, GROUNDED, Saves(), self._ai)
        self._arena = self._troop = None

    def tick(self):
        if self._arena:
            self._herd()
            self._send_elites()
        self.now += TICK
        self.server.tick(self.now)

    def pass_the_landing(self):
        while self.now < SHY_SECONDS:
            self.tick()

    def gather(self, players):
        """Leave so many players on the same planet, and one live zone for them to fight over."""
        self.server.roster.bots = players
        self.server.roster.seat_bots()
        self._arena = Arena(self.server.world)

    def _herd(self):
        """Nobody is protected, and the person never dies: the dead see less of the HUD."""
        characters = self.server.world.characters
        for slot in self.server.seats.human_slots():
            characters[slot].vitals.health = TUNING.match.health.health
            characters[slot].vitals.shield = TUNING.match.health.shield
        for slot in self._arena.herd(seat.slot for seat in self.server.seats):
            characters[slot].vitals.protection = 0

    def _send_elites(self):
        """An elite of each suit and species joins the fight, whenever the last troop has fallen."""
        if not (self._troop and self._troop.members):
            ground, _ = self._arena.spot(self.server.world.tick)
            self._troop = self._ai.pacer.recruits.send(_TROOP, Entrance(ground, False), self._arena.middle)
