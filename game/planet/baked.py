"""Data derived from a planet's spec. A planet from a replay has it baked in, since the generator may have changed."""

from dataclasses import dataclass, replace

from game.core.shapes import Shape
from game.planet.biome import Biome, load_biome
from game.planet.breaking.cutting import plates_under_many
from game.planet.breaking.fallen import with_fallen
from game.planet.catalogue import catalogue_of
from game.planet.floors import floors
from game.planet.planet import ExtractionPoints, Planet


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
    return replace(paving, tags=plates_under_many(planet, paving.centres))


def extraction_points_of(planet: Planet) -> ExtractionPoints:
    assert planet.extraction_points, "the practice range has none"
    return planet.extraction_points
