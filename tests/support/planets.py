"""Generated planets, shared between tests. Do not change them."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from game.core.vec import unit, vec
from game.planet import generate
from game.planet.biome import biome_names
from game.planet.breaking.breaks import intact
from game.planet.catalogue import catalogue_of
from game.planet.planet import PlanetSpec
from game.planet.sizes import size_for
from game.sim.surface_sites import pocket_mouths

BIOMES = tuple(dict.fromkeys(["meadow", "frost", "ember", *biome_names()]))


@dataclass(frozen=True)
class Call:
    """Arguments that cannot be hashed, under a key that stands for them. Keeping them keeps their ids in use."""

    key: tuple
    arguments: tuple = field(compare=False)


@lru_cache(16)
def _made(call):
    return generate.generate_from(*call.arguments)


def _with_shared_shape(spec):
    """Omens leave a planet's shape alone, and seats only choose its size."""
    biome, catalogue = generate.load_biome(spec.biome), generate.catalogue_of(spec.biome, spec.practice)
    key = spec.seed, size_for(spec.seats), spec.biome, spec.practice, id(biome), id(catalogue)
    return replace(_made(Call(key, (spec, biome, catalogue))), spec=spec)


_generated = lru_cache(16)(_with_shared_shape)


def shared_planet(spec):
    """It stands in for `generate`, and returns a copy that breaks on its own."""
    return intact(_with_shared_shape(spec))


def planet_of(seed=1, seats=8, biome="meadow", practice=False):
    return _generated(PlanetSpec(seed, seats, biome, practice))


def biome_of(seed):
    """The biomes take turns."""
    return BIOMES[(seed - 1) % len(BIOMES)]


def standing_at(position, radius=0.35, height=1.8, above=0.05):
    """The bottom, top and radius of a character's capsule, a little above a point on the ground."""
    position = vec(position)
    up = unit(position)
    return position + up * (radius + above), position + up * (height - radius + above), radius


def catalogue():
    return catalogue_of("meadow", True)


def pockets_of(planet):
    return [vec(mouth) for mouth in pocket_mouths(planet).positions.tolist()]


def open_ground_of(planet, surface):
    """A place in the middle of a wide, level triangle of that surface, far from any prop."""
    corners = planet.terrain.corners[planet.terrain.surfaces == surface].astype(float)
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    level = np.ptp(np.linalg.norm(corners, axis=2), axis=1) < 0.01
    places = corners[np.argsort(-areas * level)[:200]].mean(axis=1)
    room = np.linalg.norm(places[:, np.newaxis] - planet.placements["position"], axis=2).min(axis=1)
    return vec(places[room.argmax()])
