"""A world in mid-expedition, stepped without a server."""

import math
from collections import Counter

from game.core.vec import vec
from game.sim.events import EventKind, announce, logged
from game.sim.expedition.inventory import Savings
from game.sim.expedition.mode import ExpeditionMode
from game.sim.expedition.state import RoundStats
from game.sim.limits import ticks
from game.sim.net_state import Archetype
from game.sim.prizes.state import CrownPhase
from game.sim.rules.spawning import add_character, place_character
from game.sim.step import step
from game.sim.world import World
from tests.support.pay import with_round_rates
from tests.support.planets import planet_of
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED


class Trip:
    def __init__(self, rules=GROUNDED, crystals=True, biome="meadow"):
        self.world = World(planet_of(biome=biome), TUNING, 0, None)
        self.world.begin(ExpeditionMode(), with_round_rates(rules), 0, ticks(420))
        self.expedition = self.world.expedition
        self.events = []
        if not crystals:
            self.expedition.seats = self.expedition.ledger.created = 0
            self.expedition.pickups["value"][:] = 0

    def add(self, slot, site=None, cargo=0, **tiers):
        add_character(self.world, slot, Archetype.PLAYER, slot + 1)
        self.world.mode.join(self.world, slot, Savings(0, tiers, list(tiers)), RoundStats())
        if site is not None:
            self.move(slot, site)
        self.world.characters[slot].cargo = cargo
        self.expedition.ledger.created += cargo
        return self.world.characters[slot]

    def move(self, slot, site):
        place_character(self.world, slot, vec(site.position), vec(site.heading))
        self.world.characters[slot].vitals.protection = 0

    def skip_to(self, phase, seconds=0.0):
        """The next step is so long after the first of `phase`."""
        self.world.tick = self.expedition.timeline.begins(phase) + ticks(seconds) - 1

    def hit(self, slot, damage, actor=-1):
        """Lands in the next step."""
        place = vec(self.world.characters[slot].position)
        announce(self.world.events, EventKind.HIT, place, actor=actor, target=slot, damage=damage)

    def run(self, seconds):
        for _ in range(ticks(seconds)):
            step(self.world)
            self.events += list(logged(self.world.events).copy())
            self.world.events.count = 0

    def of_kind(self, kind):
        return [event for event in self.events if event.kind == kind]

    def paid(self, slot):
        """The points so far, by their reason."""
        points = Counter()
        for event in self.of_kind(EventKind.PAY):
            if event.actor == slot:
                points[event.part] += event.cargo
        return points

    def news(self):
        return [event.part for event in self.of_kind(EventKind.PRIZE)]

    def land_crown(self):
        """Skip to when it lies on the ground, and return that site."""
        if self.expedition.crown.phase == CrownPhase.ABSENT:
            self.world.tick = self.expedition.timeline.crown_lands()
            self.run(0.3)
        return min(self.world.planet.spawns, key=lambda site: math.dist(site.position, self.expedition.crown.place))

    def crown(self, slot):
        self.move(slot, self.land_crown())
        self.run(0.2)
        assert self.expedition.crown.wearer == slot


def unaccounted(world):
    """Crystals created, less those carried, lying, banked and destroyed."""
    ledger = world.expedition.ledger
    held = world.characters["cargo"].sum() + world.expedition.pickups["value"].sum()
    return int(ledger.created - held - ledger.banked - ledger.destroyed)
