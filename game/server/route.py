"""The branching route of an expedition: where the ship has been, and where it can go from there."""

from collections import Counter
from dataclasses import dataclass, replace

from game.core.hashing import combine
from game.planet.biome import biome_names
from game.planet.omens import OmenDeck
from game.planet.planet import PlanetSpec
from game.planet.rng import Rng
from game.protocol.expedition import MAX_CHOICES
from game.protocol.travel import SHOWN_BEHIND, Branch, StarMap

_LEAST_CHOICES = 2  # with one biome left, its two planets still differ in their shape and their omens
_LEAST_POOL = 5


def first_biome(seed: int) -> str:
    return _shuffled(biome_names(), seed)[0]


@dataclass(frozen=True)
class Route:
    """Every branch follows from the seed of the planet that it leaves, so the route is worked out only as needed."""

    visited: tuple[PlanetSpec, ...]  # in this expedition, ending with the planet that the ship is at
    planets: int  # in an expedition
    omens: OmenDeck
    is_lost: bool = False

    @property
    def is_complete(self) -> bool:
        """The next planet begins a new expedition."""
        return self.is_lost or len(self.visited) >= self.planets

    def to(self, spec: PlanetSpec) -> "Route":
        return replace(self, visited=(spec,) if self.is_complete else (*self.visited, spec), is_lost=False)

    def choices(self) -> list[PlanetSpec]:
        here, biomes = self.visited[-1], self._open_biomes()
        number = 1 if self.is_complete else len(self.visited) + 1
        count = min(max(len(biomes), _LEAST_CHOICES), MAX_CHOICES)
        choices: list[PlanetSpec] = []
        for way in range(count):
            spec = PlanetSpec(combine(here.seed, way + 1), here.seats, biomes[way % len(biomes)])
            choices.append(self._deck_beside(choices).dealt(spec, number))
        return choices

    def star_map(self) -> StarMap:
        onward = [self.to(spec) for spec in self.choices()]
        branches = [Branch(route.visited[-1], [] if route.is_complete else route.choices()) for route in onward]
        return StarMap(list(self.visited[-SHOWN_BEHIND:]), branches)

    def _deck_beside(self, others: list[PlanetSpec]) -> OmenDeck:
        """Without the omens of the other choices, so that the vote is a real one, unless too few would be left."""
        unused = tuple(omen for omen in self.omens.pool if not any(omen in other.omens for other in others))
        return replace(self.omens, pool=unused) if len(unused) >= _LEAST_POOL else self.omens

    def _open_biomes(self) -> list[str]:
        """Those that this expedition has seen least, and never this planet's own unless there is no other."""
        here = self.visited[-1]
        visits = Counter(() if self.is_complete else (spec.biome for spec in self.visited))
        others = [name for name in biome_names() if name != here.biome] or [here.biome]
        fewest = min(visits[name] for name in others)
        return _shuffled([name for name in others if visits[name] == fewest], here.seed)


def _shuffled(names: list[str], seed: int) -> list[str]:
    return sorted(names, key=lambda name: Rng(seed).about(f"route {name}").seed)
