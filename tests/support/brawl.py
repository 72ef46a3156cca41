"""Every seat in one zone, firing in every tick, with Crackers and Ricochet."""

import math
from collections import Counter
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from game.core.vec import tangent, turned, unit, vec
from game.server.ai_interface import NullAi
from game.sim.command import Button, point
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.expedition.upgrades import set_inventory
from game.sim.limits import MAX_SEATS, TICK
from game.sim.net_state import MoveMode
from game.sim.rules.spawning import place_character
from game.tuning.overrides import Overrides
from game.tuning.weapons import FireMode
from tests.support.drills.hitreg_cast import RIFLE, armed
from tests.support.stepper import GROUNDED, Match

_UPGRADES = {"crackers": 3, "ricochet": 3}
# The first release's tiers, with no pairs: today's kill the crowd before it has filled the air with bullets.
_CATALOGUE = replace(Overrides(Path(__file__).parents[1] / "releases" / "0.1.0" / "tuning").rules().catalogue, pairs={})
_GOLDEN_ANGLE = math.pi * (3.0 - math.sqrt(5.0))


def hose(**bullet):
    """The tuning with one weapon: the rifle's bullet with these changes, 60 times a second."""
    changes = {"mode": FireMode.AUTOMATIC, "interval": TICK, "burst": 1, "magazine": 0}
    return armed(replace(RIFLE, bullet=replace(RIFLE.bullet, **bullet), **changes))


class Brawl(NullAi):
    """The bots' AI. It counts from the characters' own states, which no table's room can change."""

    def __init__(self, tuning, upgrades=_UPGRADES, rules=GROUNDED, **options):
        rules = replace(rules, catalogue=_CATALOGUE)
        self.match = Match(tuning, self, rules=rules, bots=MAX_SEATS, max_players=MAX_SEATS, **options)
        self.firing, self._upgrades, self._bots = False, upgrades, []
        self.deaths = Counter()
        self._dead = set()

    def begin_firing(self):
        world = self.match.world
        centre, heading = vec(world.planet.zones[0].position), vec(world.planet.zones[0].heading)
        for slot in self._bots:
            outwards = turned(heading, unit(centre), slot * _GOLDEN_ANGLE)
            ground = centre + outwards * (8.0 * math.sqrt((slot + 1) / MAX_SEATS))
            place_character(world, slot, ground, tangent(-outwards, unit(ground)))
            world.characters[slot].vitals.protection = 0
            world.characters[slot].cargo += 100
            world.expedition.ledger.created += 100
            set_inventory(world, world.expedition, slot, Inventory.of(Savings(0, self._upgrades, [*self._upgrades])))
        self.firing = True

    def think(self, world, bots):
        self._bots = list(bots)
        dead = set(np.flatnonzero(world.characters["mode"] == MoveMode.DEAD).tolist())
        self.deaths.update(dead - self._dead)
        self._dead, centre = dead, vec(world.planet.zones[0].position)
        for slot in bots:
            character, command = world.characters[slot], world.commands[slot]
            chest = vec(character.position) + unit(centre) * 1.4
            # A third aim at the crowd, a third over it, and a third at the ground.
            line = unit(tangent(centre - chest, unit(centre)) + unit(centre) * (0.0, 0.8, -0.8)[slot % 3])
            point(command, line, chest + line * 30.0)
            command.generation, command.buttons = character.generation, Button.FIRE if self.firing else 0
