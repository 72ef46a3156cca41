"""Whether there is ground to tread on, away from the graph's links."""

from ai.nav.known_ground import KnownGround, is_sound
from ai.nav.surface_costs import AVOIDED, surface_cost
from game.core.kernels import inline, kernel
from game.core.vec import ZERO, Vec3, cross, length, lerp, unit
from game.planet.traces import Trace, ray
from game.tuning.tuning import Tuning

NEAR_EDGES = 0.8  # metres between two tests along a line, where a wrong step is a fall

_HEADROOM = 1.5  # the floor may be so far above the place that is asked about
_BESIDE = 0.45  # tests along a line zigzag so far to each side of it


@inline
def floor_under(ground: KnownGround, place: Vec3) -> Trace:
    """It misses over a chasm, even where the cliff leans."""
    up = unit(place)
    floor = ray(ground.collision, up * max(length(place) + _HEADROOM, ground.lowest), up * ground.lowest)
    return Trace(False, 1.0, floor.point, ZERO, 0, 0) if ground.warnings[floor.piece].is_cliff else floor


@inline
def holds(ground: KnownGround, place: Vec3, noticed: int) -> bool:
    """Whether there is a floor under `place` that gives no warning."""
    floor = floor_under(ground, place)
    return floor.hit and is_sound(ground.warnings, floor.piece, noticed)


@kernel
def is_good(ground: KnownGround, place: Vec3, noticed: int, tuning: Tuning) -> bool:
    """Whether the floor holds, and is not one to avoid."""
    floor = floor_under(ground, place)
    sound = floor.hit and is_sound(ground.warnings, floor.piece, noticed)
    return sound and surface_cost(floor.surface, noticed, tuning) < AVOIDED


@inline
def is_good_along(ground: KnownGround, start: Vec3, end: Vec3, spacing: float, noticed: int, tuning: Tuning) -> bool:
    steps, aside = int(length(end - start) / spacing) + 1, cross(unit(end - start), unit(start)) * _BESIDE
    for step in range(1, steps):
        if not is_good(ground, lerp(start, end, step / steps) + (aside if step % 2 else -aside), noticed, tuning):
            return False
    return is_good(ground, end, noticed, tuning)


@inline
def has_floor_along(ground: KnownGround, start: Vec3, end: Vec3) -> bool:
    """Of any kind, even one that is about to go."""
    steps = int(length(end - start) / NEAR_EDGES) + 1
    for step in range(1, steps + 1):
        if not floor_under(ground, lerp(start, end, step / steps)).hit:
            return False
    return True
