"""How strong a planet's creatures are. It follows the planet's danger, and the size and number of the sides."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from game.sim.elites.suits import toughen
from game.sim.expedition.danger import teams_of_players
from game.sim.limits import MAX_SEATS
from game.sim.world import World
from game.tuning.files import Section

Factor = Annotated[float, Meta(ge=0.01, le=100)]


class CrewStrength(Section, frozen=True):
    """Factors on the creatures that a crew of so many players meets."""

    players: Annotated[int, Meta(ge=1)]
    health: Factor
    damage: Factor


class Strength:
    def __init__(self, world: World, damage: float, crews: list[CrewStrength], among_rivals: float) -> None:
        """`damage` is the planet's own factor on what creatures deal. `crews` are in order of size.

        `among_rivals` is the factor on their damage where there is more than one side.
        """
        self._world, self._planet_damage, self._crews, self._among_rivals = world, damage, crews, among_rivals
        self._health, self._damage = 1.0, damage

    def give_to(self, slot: int) -> None:
        """Call it once for a creature that has just spawned."""
        toughen(self._world.characters[slot], self._health, self._world.tuning)
        self._scale_damage(slice(slot, slot + 1), self._damage)

    def follow_the_crew(self) -> None:
        """Living creatures keep their health, so that nobody sees one heal in mid-fight."""
        teams = teams_of_players(self._world)
        health = damage = 1.0
        if len(set(teams)) > 1:
            damage = self._among_rivals
        elif teams:
            sizes = [crew.players for crew in self._crews]
            health = float(np.interp(len(teams), sizes, [crew.health for crew in self._crews]))
            damage = float(np.interp(len(teams), sizes, [crew.damage for crew in self._crews]))
        damage *= self._planet_damage
        if damage != self._damage:
            self._scale_damage(slice(MAX_SEATS, None), damage / self._damage)
        self._health, self._damage = health, damage

    def _scale_damage(self, slots: slice, factor: float) -> None:
        extra = self._world.characters["modifiers"]["extra_damage"]
        extra[slots] = (1.0 + extra[slots]) * factor - 1.0
