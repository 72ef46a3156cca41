"""Draws the crown in the sky, on the ground and on a head, with its beam; and the mark over the wanted leader."""

import math

import numpy as np

from game.client.expedition.prizes import flight_of, place_of
from game.client.frame import Scene
from game.core.kernels import inline, kernel
from game.core.quat import oriented, quat, rotate
from game.core.scalars import ramp
from game.core.vec import X_AXIS, Z_AXIS, Vec3, length, tangent, turned, unit, vec
from game.sim.events import Event, EventKind
from game.sim.net_state import MoveMode
from game.sim.prizes.state import Crown, CrownPhase, PrizeNews
from game.tuning.skeleton import Part
from game.view.characters.worn import HEADROOM
from game.view.effects.batch import InstancedProps
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.instance_buffer import STILL, InstanceBuffer, Motion, line
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import WHITE, brightened, faded
from game.view.prizes.model import crown_mesh
from game.view.render.geoms import Node
from game.view.render.palette import CROWN, ROYAL, WANTED

_WORN, _LYING, _IN_THE_SKY = 0.24, 0.75, 5.0  # its radius, in metres
_BROW = 0.13  # above the head's middle
_HOVER = 0.8
_FADED_OUT = 0.6  # below this opacity of the player's own character, their crown would only block the view
_TURNING = Motion(bob=0.12, spin=1.2)
_WHIRLING = Motion(spin=7.0)

_BEAM_HEIGHT = 260.0
_CORONETS = 6  # outlines of a crown, which climb the beam and tell it from a zone's or the ship's
_ZIGZAG = 12
_BEAM = Brush(tail=0.0, softness=1.0, light=0.35, least_pixels=7.0)
_CORE = Brush(tail=0.0, softness=0.8, light=0.5, least_pixels=2.0)
_OUTLINE = Brush(softness=0.3, light=0.3, least_pixels=1.5)
_TRAIL = Brush(tail=0.0, softness=1.0, light=0.4, least_pixels=3.0)
_SPARK = Brush(tail=0.2, light=0.4)
_GLITTER = Spray(40, 1.1, 0.05, scatter=7.0, thrust=8.0, fall=4.0, streak=0.05, brush=_SPARK)
_IMPACT = Spray(90, 1.6, 0.08, scatter=16.0, thrust=12.0, fall=6.0, streak=0.06, brush=_SPARK)
_SPRAYS = {PrizeNews.CROWN_LANDED.value: _IMPACT, PrizeNews.CROWN_TAKEN: _GLITTER, PrizeNews.CROWN_WON: _IMPACT}


class PrizeRenderer:
    def __init__(self, parent: Node, particles: Particles) -> None:
        self._crowns, self._particles = InstancedProps(parent, crown_mesh(), 1), particles

    def note(self, event: Event, now: float) -> None:
        if event.kind == EventKind.PRIZE and (spray := _SPRAYS.get(event.part)):
            place = vec(event.position)
            for colour in (CROWN, ROYAL):
                self._particles.emit(spray, brightened(colour, 1.6), place + unit(place), now, unit(place))

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if expedition := scene.expedition:
            crown = expedition.crown
            if crown.is_loose:
                self._draw_loose(sketch, scene, crown, expedition.tick, now)
            elif feet := place_of(scene, crown.wearer):  # the boss's is part of its own mesh
                self._draw_worn(scene, crown)
                if crown.wearer != scene.slot:
                    draw_beam(sketch.strokes, feet + unit(feet) * 3.0, scene.viewpoint.position, now)
                _draw_ripples(sketch, feet, 1.6, now)
            if expedition.wanted != scene.slot and (feet := place_of(scene, expedition.wanted)):
                draw_wanted(sketch.strokes, feet, now)
        self._crowns.flush()

    def _draw_loose(self, sketch: ImmediateDraw, scene: Scene, crown: Crown, tick: float, now: float) -> None:
        site, place = Vec3(*crown.place), flight_of(crown, tick)
        up, height = unit(place), length(place - site)
        size = _LYING
        if crown.phase == CrownPhase.FALLING:
            size += (_IN_THE_SKY - _LYING) * ramp(height, 0.0, 80.0)
            sketch.line(place, place + up * min(height, 40.0), 0.8 * size, brightened(CROWN, 1.4), _TRAIL, taper=0.2)
            left = 1.0 - ramp(tick, min(crown.since, crown.lands - 1), crown.lands)
            sketch.disc(site + up * 0.3, up, 2.5 + 6.0 * left, brightened(CROWN, 1.3), 0.9)
        middle = place + up * (_HOVER + size)
        self._crowns.add_prop(place + up * _HOVER, oriented(up, X_AXIS), size, WHITE, _WHIRLING if height else _TURNING)
        behind = middle + unit(middle - scene.viewpoint.position) * (1.5 * size)  # or the halo would wash it out
        sketch.dot(behind, 2.6 * size, faded(CROWN, 0.5), GLOW)
        draw_beam(sketch.strokes, site + unit(site) * 3.0, scene.viewpoint.position, now)
        _draw_ripples(sketch, site, 3.0, now)

    def _draw_worn(self, scene: Scene, crown: Crown) -> None:
        for row in np.flatnonzero(scene.characters["slot"] == crown.wearer).tolist():
            posed = scene.characters[row]
            is_faded = row == 0 and scene.viewpoint.own_opacity < _FADED_OUT
            if posed.net_state.archetype and posed.net_state.mode != MoveMode.DEAD and not (posed.culled or is_faded):
                head = posed.bones[Part.HEAD]
                rotation = quat(head.rotation)
                self._crowns.add_prop(
                    vec(head.position) + rotate(rotation, Z_AXIS) * (_BROW + HEADROOM.item(posed.slot)),
                    rotation,
                    _WORN,
                    WHITE,
                    STILL,
                )


@kernel
def draw_beam(strokes: InstanceBuffer, foot: Vec3, eye: Vec3, now: float) -> None:
    """It is slim from close by, where it would hide the fight."""
    up, width = unit(foot), 0.2 + 0.8 * ramp(length(foot - eye), 5.0, 45.0)
    line(strokes, foot, foot + up * _BEAM_HEIGHT, 0.6 * width, brightened(ROYAL, 1.3), _BEAM, 9.0)
    line(strokes, foot, foot + up * _BEAM_HEIGHT, 0.12 * width, brightened(CROWN, 1.7), _CORE, 9.0)
    for coronet in range(_CORONETS):
        rise = (coronet + now * 0.25 % 1.0) / _CORONETS
        height, colour = 2.0 + 0.7 * _BEAM_HEIGHT * rise**2, faded(brightened(CROWN, 1.5), 8.0 * rise * (1.0 - rise))
        middle, radius = foot + up * height, 0.5 + 0.07 * height
        for side in range(_ZIGZAG):
            start = _outwards(up, side / _ZIGZAG + now * 0.05) * radius
            end = _outwards(up, (side + 1) / _ZIGZAG + now * 0.05) * radius
            line(strokes, middle + start, middle + end, 0.06 * radius, colour, _OUTLINE, 1.0)
            start = start * 1.15 + up * (radius * (1.2 if side % 2 else 0.45))
            end = end * 1.15 + up * (radius * (0.45 if side % 2 else 1.2))
            line(strokes, middle + start, middle + end, 0.06 * radius, colour, _OUTLINE, 1.0)


def _draw_ripples(sketch: ImmediateDraw, feet: Vec3, reach: float, now: float) -> None:
    for ripple, colour in enumerate((CROWN, ROYAL)):
        spread = (now * 0.6 + ripple / 2) % 1.0
        ink = faded(brightened(colour, 1.4), 1.0 - spread)
        sketch.disc(feet + unit(feet) * 0.2, unit(feet), reach * (0.3 + 0.7 * spread), ink, 0.8)


@kernel
def draw_wanted(strokes: InstanceBuffer, feet: Vec3, now: float) -> None:
    """Chevrons that point down at the leader."""
    up, colour = unit(feet), brightened(WANTED, 1.4)
    for number in range(3):
        tip = feet + up * (3.3 + 0.55 * number + 0.15 * math.sin(now * 4.0))
        for side in range(4):
            end = tip + (_outwards(up, side / 4 + now * 0.2) + up) * 0.45
            line(strokes, tip, end, 0.05, faded(colour, 1.0 - number / 4), _OUTLINE, 1.0)
    line(strokes, feet + up * 5.0, feet + up * 45.0, 0.22, colour, _TRAIL, 3.0)


@inline
def _outwards(up: Vec3, turns: float) -> Vec3:
    return turned(tangent(X_AXIS, up), up, math.tau * turns)
