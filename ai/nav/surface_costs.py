"""What bots make of the surface underfoot."""

from game.core.kernels import kernel
from game.planet.planet import Surface
from game.sim.character.footing import effect_of
from game.sim.character.tide import with_tide
from game.sim.limits import TICK
from game.tuning.tuning import Tuning

AVOIDED = 3.0
"""A bot neither strafes nor cuts a corner over a surface that costs this much, and does not stay on one."""

AVOIDED_SURFACES = [Surface.LAVA.value, Surface.TEA.value, Surface.SHALLOWS.value, Surface.POCKET.value]
"""Those whose cost can reach `AVOIDED`. Near them a bot looks where it treads."""

_HARM = 0.14  # added to the factor for each point of damage in a second


@kernel
def surface_cost(surface: int, tick: int, tuning: Tuning) -> float:
    """A factor on the length of a walk there. Below 0.8, A* may overlook the gain."""
    if surface == Surface.POCKET:
        return AVOIDED  # a bot takes one only on purpose
    tide = tuning.surfaces.tide
    surface = with_tide(with_tide(surface, tide, tick), tide, tick + tide.warning_seconds / TICK)  # it hears the kettle
    effect = effect_of(tuning.surfaces, surface)
    return (1.0 + _HARM * effect.damage_per_second) / max(effect.speed, 0.1)
