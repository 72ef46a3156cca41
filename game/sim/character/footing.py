"""Looks up what a surface does to a character, and when one that launches erupts."""

from enum import IntEnum

from game.core.kernels import inline, kernel
from game.core.vec import Vec3, dot, unit
from game.planet.planet import Surface
from game.sim.limits import TICK
from game.tuning.surfaces import SurfaceEffect, Surfaces

# Eruptions run round the planet as a wave, so neighbours take turns, and no vent needs a number or a state.
_WAVE = Vec3(0.8, 1.0, 1.3)  # cycles from the centre of the planet to its surface


class VentPhase(IntEnum):
    RESTING = 0
    WARNING = 1
    ERUPTING = 2


@kernel
def effect_of(surfaces: Surfaces, surface: int) -> SurfaceEffect:
    if surface == Surface.SPRING:
        return surfaces.spring
    if surface == Surface.VENT:
        return surfaces.vent
    if surface == Surface.CUSHION:
        return surfaces.cushion
    if surface == Surface.ICE:
        return surfaces.ice
    if surface == Surface.LAVA:
        return surfaces.lava
    if surface == Surface.FELT:
        return surfaces.felt
    if surface == Surface.TEA:
        return surfaces.tea
    return surfaces.plain


@inline
def vent_phase(effect: SurfaceEffect, place: Vec3, tick: float) -> int:
    """It depends only on the place and the tick, so it is predicted exactly. Without a cycle it always erupts."""
    quiet = effect.rest_seconds + effect.warning_seconds
    if quiet == 0.0:
        return VentPhase.ERUPTING.value
    cycle = quiet + effect.eruption_seconds
    seconds = (tick * TICK + dot(unit(place), _WAVE) * cycle) % cycle
    if seconds < effect.rest_seconds:
        return VentPhase.RESTING.value
    return VentPhase.WARNING.value if seconds < quiet else VentPhase.ERUPTING.value


@inline
def launches(effect: SurfaceEffect, place: Vec3, tick: float) -> bool:
    return effect.launch_speed > 0.0 and vent_phase(effect, place, tick) == VentPhase.ERUPTING
