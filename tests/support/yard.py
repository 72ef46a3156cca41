"""Characters who stand still on a hand-built stage, in the real world and step."""

from game.core.kernels import new_table
from game.core.vec import tangent, unit, vec
from game.planet.planet import NO_MESH, Planet, PlanetSpec, Site
from game.sim.events import EventKind, announce
from game.sim.limits import MAX_SEATS, ticks
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_character, add_npc, place_character
from game.sim.step import step
from game.sim.world import World
from game.tuning.npcs.elites import Suit
from tests.support.scenes import ARCHETYPES, RADIUS, TUNING, Stage


class Yard:
    def __init__(self, stage=None):
        self.stage, spawns = stage or Stage(), new_table(Site, 1)
        spawns[0] = (self.stage.at(0, 0), self.stage.forward)
        planet = Planet(PlanetSpec(0), RADIUS, NO_MESH, NO_MESH, self.stage.collision(), new_table(Site, 0), spawns, 0)
        self.world, self._npcs, self._players = World(planet, TUNING, 0, None), MAX_SEATS, 0

    def npc(self, right, forward, suit=Suit.NONE, species="grunt"):
        """It faces forward. Returns its slot."""
        ground, self._npcs = self.stage.at(right, forward), self._npcs + 1
        add_npc(self.world, self._npcs, ARCHETYPES[species], ground, tangent(self.stage.forward, unit(ground)), suit)
        return self._npcs

    def player(self, right, forward, team=None):
        self._players += 1
        add_character(self.world, self._players, Archetype.PLAYER, team or self._players)
        self.move(self._players, right, forward)
        return self._players

    def move(self, slot, right, forward):
        ground = self.stage.at(right, forward)
        place_character(self.world, slot, ground, tangent(self.stage.forward, unit(ground)))
        self[slot].vitals.protection = 0

    def __getitem__(self, slot):
        return self.world.characters[slot]

    def place(self, slot):
        return self.stage.local(self[slot].position)

    def run(self, seconds):
        for _ in range(ticks(seconds)):
            self.world.events.count = 0
            step(self.world)

    def run_until(self, slot, phase):
        """Returns the seconds that it took."""
        for tick in range(600):
            if self[slot].elite.phase == phase:
                return tick / 60
            self.run(1 / 60)
        raise AssertionError(f"it never came to {phase!r}")

    def damage(self, target, actor, damage=10.0):
        """What a hit takes."""
        before, self.world.events.count = self[target].vitals.health, 0
        announce(
            self.world.events, EventKind.HIT, vec(self[target].position), actor=actor, target=target, damage=damage
        )
        step(self.world)
        return before - self[target].vitals.health
