"""The tide of the sea of tea. It depends only on the tick, so it is predicted exactly and needs no message."""

from game.core.kernels import inline
from game.core.scalars import ramp, smoothstep
from game.planet.planet import Surface
from game.sim.limits import TICK
from game.tuning.surfaces import Tide

_SHALLOWS = 0.4  # of the tide's range: it covers the bars of sugar from there


@inline
def _period(tide: Tide) -> float:
    return 2.0 * tide.turn_seconds + tide.high_seconds + tide.low_seconds


@inline
def _seconds_since_turn(tide: Tide, tick: float) -> float:
    """Since it last began to rise. A server's first round begins with a whole low tide."""
    return (tick * TICK - tide.low_seconds) % _period(tide)


@inline
def tide_level(tide: Tide, tick: float) -> float:
    """From 0 at low tide to 1 at high."""
    seconds, ebb = _seconds_since_turn(tide, tick), tide.turn_seconds + tide.high_seconds
    return smoothstep(seconds, 0.0, tide.turn_seconds) - smoothstep(seconds, ebb, ebb + tide.turn_seconds)


@inline
def with_tide(surface: int, tide: Tide, tick: float) -> int:
    """The surface as it acts at `tick`: shallows are tea while the tide covers them."""
    return Surface.TEA.value if surface == Surface.SHALLOWS and tide_level(tide, tick) > _SHALLOWS else surface


@inline
def seconds_to_flood(tide: Tide, tick: float) -> float:
    """Until it next begins to rise; 0 while it is rising."""
    seconds = _seconds_since_turn(tide, tick)
    return 0.0 if seconds < tide.turn_seconds else _period(tide) - seconds


def flood_warning(tide: Tide, tick: float) -> float:
    """From 0 to 1 through the warning, 1 while the tide rises, and otherwise 0."""
    return 1.0 - ramp(seconds_to_flood(tide, tick), 0.0, max(tide.warning_seconds, TICK))
