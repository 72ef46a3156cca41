"""Data derived from a planet's spec. A planet from a replay has it baked in, since the generator may have changed."""

from dataclasses import dataclass, replace

import numpy as np

from game.core.shapes import Shape
from game.planet.biome import Biome, load_biome
from game.planet.breaking.breaks import plates_under
from game.planet.breaking.fallen import with_fallen
from game.planet.catalogue import catalogue_of
from game.planet.floors import floors
from game.planet.planet import ExtractionPoints, Planet

_BATCH = 256  # rays at a time. They hold the GIL, and other threads ask for the paving while ticks and frames run


@dataclass(frozen=True, kw_only=True)
class BakedPlanet(Planet):
    biome: Biome
    trim: Shape
    paving: Shape


def biome_of(planet: Planet) -> Biome:
    return planet.biome if isinstance(planet, BakedPlanet) else load_biome(planet.spec.biome)


def trim_of(planet: Planet) -> Shape:
    """The decoration on a planet's props, which is drawn but has no collision. Its tags are pieces."""
    if isinstance(planet, BakedPlanet):
        return planet.trim
    trim = with_fallen(catalogue_of(planet.spec.biome, planet.spec.practice).trim(planet.placements), planet.pieces)
    return Shape(trim.corners, trim.colours, trim.pieces)


def paving_of(planet: Planet) -> Shape:
    """The floors of its arenas. Their tags are pieces."""
    if isinstance(planet, BakedPlanet):
        return planet.paving
    paving = floors(planet, biome_of(planet))
    batches = np.array_split(paving.centres, len(paving.tags) // _BATCH + 1)
    return replace(paving, tags=np.concatenate([plates_under(planet, batch) for batch in batches]))


def extraction_points_of(planet: Planet) -> ExtractionPoints:
    assert planet.extraction_points, "the practice range has none"
    return planet.extraction_points
