"""The server of the client's benchmark: the real one, with bots and all NPCs, on loopback and on a manual clock."""

import math

import numpy as np

from ai.director import AiDirector
from game.core.vec import length, tangent, turned, unit, vec
from game.planet.traces import ray
from game.server.expedition.saves import Saves
from game.server.server import Server
from game.server.settings import ServerSettings
from game.sim.limits import TICK
from game.sim.rules.spawning import place_character
from netcode.security.identity import Identity
from netcode.transport.udp import UdpPort
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED

PLAYERS = 32
_RING = 7.0, 16.0  # metres from the zone's middle, between which players enter the fight
_STRAYED = 24.0
_LYING_TICKS = 120
_SHY_SECONDS = 31.0  # rivals avoid each other for so long after landing
_ROUND_SECONDS = 840.0  # so that no quake moves the zones meanwhile
_GOLDEN_ANGLE = math.pi * (3.0 - math.sqrt(5.0))


class Fight:
    """An ordinary round, until `gather` draws everyone to one zone."""

    def __init__(self):
        self.port, self.now = UdpPort.listen("127.0.0.1", 0), 0.0
        settings = ServerSettings(seed=1, bots=PLAYERS, round_seconds=_ROUND_SECONDS)
        self.server = Server(self.port, Identity.generate(), settings, TUNING, GROUNDED, Saves(), AiDirector())
        self._middle, self._entries = None, 0

    def tick(self):
        if self._middle:
            self._herd()
        self.now += TICK
        self.server.tick(self.now)

    def pass_the_landing(self):
        while self.now < _SHY_SECONDS:
            self.tick()

    def gather(self, players):
        """Leave so many players on the same planet, and one live zone for them to fight over."""
        server, world = self.server, self.server.world
        server.roster.bots = players
        server.roster.seat_bots()
        zone = np.flatnonzero(world.zones["dormant"] == 0)[0]
        world.zones["dormant"][np.arange(len(world.zones)) != zone] = 1
        self._middle = vec(world.planet.zones[zone].position)

    def _herd(self):
        """Whoever strays or falls soon comes back, with no cargo to run away with, so that the fight never flags.

        The person never dies: the dead see less of the HUD.
        """
        world, middle, up = self.server.world, self._middle, unit(self._middle)
        for slot in self.server.seats.human_slots():
            world.characters[slot].vitals.health = TUNING.match.health.health
            world.characters[slot].vitals.shield = TUNING.match.health.shield
        for seat in self.server.seats:
            character = world.characters[seat.slot]
            if length(vec(character.position) - middle) > _STRAYED or character.vitals.dead_ticks > _LYING_TICKS:
                self._entries += 1
                outwards = turned(tangent(vec(world.planet.spawns[0].heading), up), up, self._entries * _GOLDEN_ANGLE)
                above = middle + outwards * (_RING[0] + self._entries * 0.37 % 1.0 * (_RING[1] - _RING[0]))
                ground = ray(world.planet.collision, above + up * 12.0, above - up * 12.0).point
                place_character(world, seat.slot, ground, tangent(-outwards, unit(ground)))
                character.vitals.protection = character.cargo = 0
