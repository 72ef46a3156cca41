"""Small functions of one number."""

from game.core.kernels import inline


@inline
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@inline
def mix(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


@inline
def ramp(value: float, start: float, end: float) -> float:
    """0 up to `start`, 1 from `end`, and a straight line between."""
    if end == start:
        return 1.0 if value >= end else 0.0
    return clamp((value - start) / (end - start), 0.0, 1.0)


@inline
def smoothstep(value: float, start: float, end: float) -> float:
    """Like `ramp`, but level at both ends."""
    t = ramp(value, start, end)
    return t * t * (3.0 - 2.0 * t)


@inline
def approach(value: float, goal: float, step: float) -> float:
    """`value`, moved towards `goal` by no more than `step`."""
    return goal if abs(goal - value) <= step else value + (step if goal > value else -step)
