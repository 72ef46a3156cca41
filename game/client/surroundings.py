"""The surfaces near the viewer that act on characters, for the effects, the sounds and the hints that warn of them."""

from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.client.per_planet import per_planet
from game.core.arrays import lengths
from game.core.vec import Vec3, unit, vec
from game.planet.bvh import at_tick
from game.planet.planet import Planet, Surface, is_ground
from game.planet.traces import ray
from game.sim.character.footing import VentPhase, vent_phase
from game.sim.character.tide import with_tide
from game.sim.surface_sites import SurfaceSites, ground_samples, prop_tops

_SAMPLE_SPACING = 3.5
_IN_POCKET = 3.0  # metres below the planet's radius
_UNDERFOOT = 0.5  # metres above and below the feet


class Place(NamedTuple):
    number: int  # among the planet's places of its surface
    position: Vec3
    piece: int


class Vent(NamedTuple):
    number: int
    position: Vec3
    phase: VentPhase


class Surroundings:
    def near(self, scene: Scene, surface: Surface, reach: float) -> list[Place]:
        """The places of a surface that exist within `reach` of the camera, the nearest first."""
        planet = scene.planet
        positions, pieces = sites_of(planet)[surface]
        if not len(pieces):
            return []
        distances = lengths(positions - scene.viewpoint.position)
        close = np.flatnonzero(distances < reach)
        states = planet.collision.states[pieces[close]]
        close = close[(states["appears"] <= scene.planet_tick) & (scene.planet_tick < states["goes"])]
        close = close[np.argsort(distances[close])]
        return list(map(Place, close.tolist(), map(vec, positions[close].tolist()), pieces[close].tolist()))

    def vents(self, scene: Scene, reach: float) -> list[Vent]:
        effect, tick = scene.tuning.surfaces.vent, scene.planet_tick
        places = self.near(scene, Surface.VENT, reach)
        return [Vent(number, place, VentPhase(vent_phase(effect, place, tick))) for number, place, _ in places]

    def potted(self, scene: Scene, reach: float) -> dict[int, Vec3]:
        """Who is deep in a pocket within `reach` of the camera, by slot, and where."""
        if not self.near(scene, Surface.POCKET, reach):
            return {}
        deep = scene.characters[lengths(scene.characters["root"]) < scene.planet.radius - _IN_POCKET]
        places = zip(deep["slot"].tolist(), map(vec, deep["root"].tolist()), strict=True)
        return {slot: feet for slot, feet in places if surface_under(scene, feet, _IN_POCKET) == Surface.POCKET}


@per_planet
def sites_of(planet: Planet) -> dict[Surface, SurfaceSites]:
    """For each surface that acts on a character. Finding them is too slow for a frame, so call it as a planet loads."""
    return {
        surface: ground_samples(planet, surface, _SAMPLE_SPACING) if is_ground(surface) else prop_tops(planet, surface)
        for surface in Surface
        if surface >= Surface.SPRING
    }


def surface_under(scene: Scene, feet: Vec3, depth: float = _UNDERFOOT) -> int:
    """Plain ground if there is nothing within `depth`."""
    up = unit(feet)
    collision = at_tick(scene.planet.collision, int(scene.planet_tick))
    surface = ray(collision, feet + up * _UNDERFOOT, feet - up * depth).surface
    return with_tide(surface, scene.tuning.surfaces.tide, scene.planet_tick)
