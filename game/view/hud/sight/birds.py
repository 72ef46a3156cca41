"""The HUD's warnings of diving birds, and the birds' display names."""

import math

from game.client.frame import Scene
from game.core.vec import length, vec
from game.sim.birds.sample import BirdFlight
from game.sim.limits import FLOCK_SIZE
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import ORANGE, faded
from game.view.hud.sight.markers import bearing_of

_POINTER_RADIUS = 108
_BEYOND_REACH = 1.4  # a dive is ordered from within reach, but its prey may run while it warns


def bird_name(name: int) -> str:
    """`name` is the bird's id in an event, or just its number in the flock."""
    return f"The {name % FLOCK_SIZE} ball" if name % FLOCK_SIZE else "The cue ball"


def draw_dive_warnings(canvas: Canvas, scene: Scene, now: float) -> None:
    """Birds dive from above and from behind, where nobody is looking."""
    if BirdFlight.WARNING not in scene.birds["flight"].tolist():
        return
    for position in scene.birds["position"][scene.birds["flight"] == BirdFlight.WARNING.value]:
        offset = vec(position) - scene.viewpoint.position
        if length(offset) <= scene.tuning.birds.dive.reach * _BEYOND_REACH:
            angle, colour = bearing_of(scene.viewpoint, offset), faded(ORANGE, 0.7 + 0.3 * math.sin(now * 30.0))
            x, y = math.sin(angle) * _POINTER_RADIUS, math.cos(angle) * _POINTER_RADIUS
            canvas.arrow(canvas.width / 2 + x, canvas.height / 2 - y, 16, angle, colour)
