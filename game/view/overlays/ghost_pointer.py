"""Points to the server ghost while it is out of the window, as when a fast swing leaves it behind the camera."""

from game.client.frame import Scene
from game.core.vec import length, vec
from game.tuning.skeleton import Part
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CYAN, faded
from game.view.hud.drawing.widgets import SMALL, pill
from game.view.hud.layout import COLUMN_RIGHT
from game.view.hud.sight.markers import bearing_of

_ABOVE_THE_CARGO = 205.0  # from the window's bottom
_LEAST_APART = 1.5  # metres


def draw_ghost_pointer(canvas: Canvas, scene: Scene) -> None:
    if not (len(scene.ghost) and scene.ghost_opacity):
        return
    offset = vec(scene.ghost["root"][0]) - vec(scene.characters["root"][0])
    head = canvas.project(vec(scene.ghost[0].bones[Part.HEAD].position))
    if length(offset) > _LEAST_APART and not (head and 0 < head[0] < canvas.width and 0 < head[1] < canvas.height):
        x, y, colour = COLUMN_RIGHT - 90, canvas.height - _ABOVE_THE_CARGO, faded(CYAN, scene.ghost_opacity)
        pill(canvas, x, y, f"Ghost {length(offset):.0f} m", SMALL, colour)
        canvas.arrow(x + 66, y, 14, bearing_of(scene.viewpoint, offset), colour)
