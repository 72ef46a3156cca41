"""The server's tick while every seat fights in one zone, with the upgrades that cost it most.

The server and its load clients take turns on the manual clock, over loopback sockets, and only the server is timed.
"""

import math
import time

import numpy as np

from ai.director import AiDirector
from game.core.vec import tangent, turned, unit, vec
from game.server.expedition.saves import Saves
from game.server.server import Server
from game.server.settings import ServerSettings
from game.sim.elites.suits import toughen
from game.sim.events import EventKind, logged
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.expedition.upgrades import set_inventory
from game.sim.limits import MAX_SEATS, TICK, TICK_RATE
from game.sim.rules.spawning import place_character
from game.tuning.upgrades import TIERS
from netcode.security.identity import Identity
from netcode.transport.multihoming import ServerPort
from netcode.transport.udp import UdpPort
from tests.bench.load_client import Crowd
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED

_UPGRADES = dict.fromkeys(("homing", "crackers", "ricochet"), TIERS)
_GOLDEN_ANGLE = math.pi * (3.0 - math.sqrt(5.0))
_RADIUS = 8.0  # of the crowd
_TOUGHNESS = 1e6  # times a player's health. Otherwise the crowd is dead before it has filled the air with bullets


def brawl(seconds):
    """The players hold every weapon between them. Nobody can die for `seconds`, and then everyone can, for one more."""
    fight = _Brawl()
    fight.gather(_TOUGHNESS)
    fight.run(seconds)
    fight.gather(1.0)
    fight.run(1.0)
    fight.close()
    by_second = np.convolve(fight.tick_ms, np.ones(TICK_RATE) / TICK_RATE, "valid")
    return {
        "brawl_ms_worst_second": float(by_second.max()),
        "brawl_hits_per_second": fight.kinds.count(EventKind.HIT) / (seconds + 1.0),
        "brawl_kills": fight.kinds.count(EventKind.KILL),
    }


class _Brawl:
    def __init__(self):
        self.tick_ms, self.kinds, self._now = [], [], 0.0
        # The bots give way to the clients, and are there so that the planet is made for so many.
        settings = ServerSettings(seed=1, biome="meadow", bots=MAX_SEATS, max_players=MAX_SEATS)
        self._port = ServerPort.listen("127.0.0.1", 0)
        self._server = Server(self._port, Identity.generate(), settings, TUNING, GROUNDED, Saves(), AiDirector())
        address = self._port.address
        self._crowd = Crowd([UdpPort.towards(address) for _ in range(MAX_SEATS)], address, self._now)
        for client in self._crowd.clients:
            client.weapon = client.number % len(TUNING.weapons.weapons)
        self._zone = self._server.world.planet.zones[0]
        self._crowd.rally = self._zone.position[np.newaxis], _RADIUS
        while self._crowd.planet is None or self._server.roster.waiting:
            self._tick()

    def gather(self, toughness):
        """Give everyone a new life, spread evenly over the zone."""
        world, centre = self._server.world, vec(self._zone.position)
        for slot in range(MAX_SEATS):
            outwards = turned(vec(self._zone.heading), unit(centre), slot * _GOLDEN_ANGLE)
            ground = centre + outwards * (_RADIUS * math.sqrt((slot + 1) / MAX_SEATS))
            place_character(world, slot, ground, tangent(-outwards, unit(ground)))
            set_inventory(world, world.expedition, slot, Inventory.of(Savings(0, _UPGRADES, [*_UPGRADES])))
            toughen(world.characters[slot], toughness, world.tuning)
            world.characters[slot].vitals.protection = 0

    def run(self, seconds):
        for _ in range(round(seconds * TICK_RATE)):
            self.tick_ms.append(self._tick())
            self.kinds += logged(self._server.world.events)["kind"].tolist()

    def close(self):
        self._crowd.close()
        self._port.close()

    def _tick(self):
        """Returns the server's CPU time, in milliseconds."""
        self._now += TICK
        self._crowd.act(self._now)
        start = time.thread_time()
        self._server.tick(self._now)
        return 1000 * (time.thread_time() - start)
