"""Draws meteors, and the rings that warn of them."""

from game.client.expedition.frame import ExpeditionFrame, Meteor
from game.client.frame import Scene
from game.core.arrays import units
from game.core.kernels import Array
from game.core.quat import oriented
from game.core.vec import X_AXIS, Vec3, tangent, unit
from game.planet.bvh import CollisionWorld
from game.view.effects.batch import InstancedProps
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.instance_buffer import Motion
from game.view.expedition import models
from game.view.hud.drawing.style import GOLD, ORANGE, WHITE, brightened
from game.view.render.context import RenderContext

_SEGMENTS = 28
_WARNING = (1.3, 0.06, 0.1, 1.0)
_METEOR_SPEED = 42.0

_RING = Brush(least_pixels=1.5)
_PICKET = Brush(tail=0.0, softness=0.6, light=0.2)
_TRAIL = Brush(tail=0.0, softness=1.0, light=0.3, least_pixels=3.0)


class HazardRenderer:
    def __init__(self, context: RenderContext) -> None:
        self._rocks = InstancedProps(context.scene, models.boulder(), 128)
        self._warnings: dict[Vec3, Array] = {}  # the ring under each pending meteor

    def draw(self, sketch: ImmediateDraw, scene: Scene) -> None:
        expedition = scene.expedition
        if expedition and expedition.burst is None:
            self._draw_meteors(sketch, scene.planet.collision, expedition)
        self._rocks.flush()

    def _draw_meteors(self, sketch: ImmediateDraw, collision: CollisionWorld, expedition: ExpeditionFrame) -> None:
        rules, known = expedition.rules.expedition.meteors, self._warnings
        self._warnings = {
            place: known[place] if place in known else models.draped_ring(collision, place, rules.radius, _SEGMENTS)
            for place in (meteor.position for meteor in expedition.meteors)
        }
        for meteor in expedition.meteors:
            _draw_warning(sketch, meteor, self._warnings[meteor.position], rules.warning_seconds)
            up = unit(meteor.position)
            whence = unit(up + tangent(X_AXIS, up) * 0.15)
            rock = meteor.position + whence * (_METEOR_SPEED * max(meteor.seconds, 0.0))
            self._rocks.add_prop(rock, oriented(up, X_AXIS), 1.3, WHITE, Motion(spin=7.0))
            sketch.line(rock, rock + whence * 26.0, 2.8, brightened(ORANGE, 1.4), _TRAIL, taper=0.3)
            sketch.dot(rock, 3.0, brightened(GOLD, 1.6), GLOW)


def _draw_warning(sketch: ImmediateDraw, meteor: Meteor, ring: Array, warning_seconds: float) -> None:
    """The ring is the blast's reach. A second one closes on its middle, and gets there as the meteor does."""
    red, middle = _WARNING, meteor.position + unit(meteor.position) * 0.25
    sketch.lines(ring[:-1], ring[1:], 0.08, red, _RING)
    sketch.lines(ring[:-1], ring[:-1] + units(ring[:-1]) * 1.1, 0.12, red, _PICKET)
    sketch.lines(ring[:-1:2], (ring[:-1:2] + middle) / 2, 0.08, red, _PICKET)
    closing = (ring - middle) * min(max(meteor.seconds / warning_seconds, 0.0), 1.0) + middle
    sketch.lines(closing[:-1], closing[1:], 0.05, brightened(GOLD, 1.2), _RING)
