"""Generated planets, shared between tests. Do not change them."""

from functools import lru_cache

from game.core.vec import unit, vec
from game.planet.biome import biome_names
from game.planet.catalogue import catalogue_of
from game.planet.generate import generate
from game.planet.planet import PlanetSpec

BIOMES = tuple(dict.fromkeys(["meadow", "frost", "ember", *biome_names()]))
_generated = lru_cache(8)(generate)


def planet_of(seed=1, seats=8, biome="meadow", practice=False):
    return _generated(PlanetSpec(seed, seats, biome, practice))


def standing_at(position, radius=0.35, height=1.8, above=0.05):
    """The bottom, top and radius of a character's capsule, a little above a point on the ground."""
    position = vec(position)
    up = unit(position)
    return position + up * (radius + above), position + up * (height - radius + above), radius


def catalogue():
    return catalogue_of("meadow")
