"""A line from the player's feet to the server ghost's. It shows even when the ghost is behind the camera."""

from game.client.frame import Scene
from game.core.vec import length, lerp, unit, vec
from game.view.effects.immediate_draw import PEN, ImmediateDraw
from game.view.hud.drawing.style import CYAN, faded

_CLEAR_OF_THE_PLAYER, _LIFT = 0.35, 0.04  # metres


def draw_ghost_trail(sketch: ImmediateDraw, scene: Scene) -> None:
    if not (len(scene.ghost) and scene.ghost_opacity):
        return
    feet, ghost = vec(scene.characters["root"][0]), vec(scene.ghost["root"][0])
    up, colour = unit(ghost), faded(CYAN, 0.8 * scene.ghost_opacity)
    if (apart := length(ghost - feet)) > _CLEAR_OF_THE_PLAYER:
        sketch.line(lerp(feet, ghost, _CLEAR_OF_THE_PLAYER / apart) + up * _LIFT, ghost + up * _LIFT, 0.02, colour, PEN)
