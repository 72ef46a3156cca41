"""Draws the leaps of creatures: the warning on the ground, the shock wave, the mauling, and a grinner's tail."""

import math

from game.client.frame import Scene
from game.core.kernels import inline, kernel
from game.core.quat import quat, rotate
from game.core.scalars import clamp, ramp
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, ZERO, Vec3, cross, length, tangent, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.sim.combat.shock_waves import wave_bed, wave_radius
from game.sim.net_state import PHASE_STEPS, MoveMode, Signal, gaze_of, grip_of, scale_of, wave_age
from game.sim.posed_character import PosedCharacter
from game.tuning.npcs.leaps import Leap
from game.tuning.skeleton import Part
from game.view.characters.models.grinner import PINK
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.instance_buffer import Colour, InstanceBuffer, line
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import GOLD, WHITE, brightened, colour_of, faded

_AMBER, _CORE, _SHADE = brightened(colour_of(0xFF7418), 1.3), brightened(colour_of(0xFFF0B0), 1.5), colour_of(0x30102C)
_CLAW, _ALARM = brightened(colour_of(PINK), 1.35), brightened(colour_of(0xFF2848), 1.2)
_STRIPES = faded(brightened(colour_of(PINK), 1.15), 0.85), colour_of(0x5830C0, 0.85)

_RING = Brush(least_pixels=1.5)
_FLARE = Brush(tail=0.1, softness=0.5, light=0.15)
_HAZE = Brush(softness=1.0, light=0.2)
_WISP = Brush(softness=0.2)

_DUST = Spray(28, 1.0, 0.5, scatter=9.0, thrust=2.5, growth=2.2, spread=0.8, brush=Brush(softness=1.0))
_RUBBLE = Spray(22, 0.9, 0.08, scatter=9.0, thrust=10.0, fall=7.0, growth=0.6, spread=0.8)
_SLASH = Spray(6, 0.3, 0.025, scatter=7.0, thrust=3.0, streak=0.06, spread=0.2, brush=Brush(tail=0.2, light=0.3))

_LIFT = 0.12
_OVER_A_STEP = 1.2  # a ring is broken at a greater change of height
_FADING_METRES = 1.0  # past its reach, where it no longer strikes
_TAIL_RINGS = 9


@inline
def _on_the_ground(collision: CollisionWorld, origin: Vec3, offset: Vec3) -> Vec3:
    """Just above where a wave would run at a level `offset`, or zero."""
    bed = wave_bed(collision, origin, origin + offset)
    return bed + unit(bed) * _LIFT


@kernel
def draw_ring(
    strokes: InstanceBuffer, collision: CollisionWorld, origin: Vec3, radius: float, colour: Colour, crest: float
) -> None:
    """A ring that lies on the ground. With a `crest`, it is a wave of that height."""
    up, segments, last = unit(origin), 48 if radius < 7.0 else 96, ZERO
    ahead, shade, core = tangent(X_AXIS, up), faded(_SHADE, 0.4 * colour[3]), faded(_CORE, colour[3])
    for segment in range(segments + 1):
        outwards = turned(ahead, up, math.tau * segment / segments)
        point = _on_the_ground(collision, origin, outwards * radius)
        is_joined = point != ZERO and last != ZERO and abs(length(point) - length(last)) < _OVER_A_STEP
        if is_joined and crest > 0.0:
            line(strokes, last - outwards * 0.6, point - outwards * 0.6, 0.5, shade, _HAZE, 1.0)
            for base, height in ((point, 1.0), ((point + last) * 0.5, 0.6)):
                line(strokes, base, base + (unit(base) - outwards * 0.35) * (crest * height), 0.24, colour, _FLARE, 0.2)
            line(strokes, last, point, 0.17, colour, _RING, 1.0)
            # It reaches back over the round end of this stretch, which has covered the last one's core.
            line(strokes, last - unit(point - last) * 0.2, point, 0.06, core, _RING, 1.0)
        elif is_joined:
            line(strokes, last, point, 0.07, colour, _RING, 1.0)
            line(strokes, point, point + unit(point) * 0.4, 0.06, colour, _FLARE, 0.5)
        last = point


@kernel
def draw_trail(strokes: InstanceBuffer, collision: CollisionWorld, start: Vec3, way: Vec3, colour: Colour) -> None:
    """Chevrons on the ground, from `start` along `way`."""
    along = unit(way)
    aside = cross(along, unit(start)) * 0.55
    for step in range(2, int(length(way)) + 1):
        tip = _on_the_ground(collision, start, along * (1.0 * step))
        if tip != ZERO:
            line(strokes, tip, tip - along * 0.45 + aside, 0.07, colour, _RING, 0.5)
            line(strokes, tip, tip - along * 0.45 - aside, 0.07, colour, _RING, 0.5)


class LeapEffects:
    def __init__(self, particles: Particles) -> None:
        self._particles = particles
        self._beats: dict[int, tuple[int, int]] = {}  # by slot: the wave, and the paw that struck last

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        rows, earlier, self._beats = scene.tuning.species.rows, self._beats, {}
        leapers = {archetype for archetype, species in enumerate(rows) if species.leap.reach}
        for row, archetype in enumerate(scene.characters["net_state"]["archetype"].tolist()):
            if archetype not in leapers:
                continue
            posed, species = scene.characters[row], rows[archetype]
            state, slot = posed.net_state, int(posed.slot)
            wave, signal, progress = int(state.wave), int(state.signal), int(state.action_progress) / PHASE_STEPS
            paw = 1 + (progress >= 0.5) if signal == Signal.PINNING else 0
            self._beats[slot], (last_wave, last_paw) = (wave, paw), earlier.get(slot, (wave, paw))
            if wave:
                self._draw_wave(sketch, scene, posed, species.leap, wave != last_wave, now)
            if state.mode == MoveMode.DEAD:
                continue
            if signal in (Signal.COILING, Signal.LEAPING):
                _draw_warning(sketch, scene, posed, species.leap, progress, now)
            if posed.culled:
                continue
            if signal == Signal.RECOVERING:
                _draw_stars(sketch, scene, posed, now)
            if paw and paw != last_paw:
                feet = vec(posed.root)
                self._particles.emit(_SLASH, _CLAW, feet + unit(feet) * 0.5, now, unit(feet))
            if species.model == "grinner":
                _draw_tail(sketch, posed, now * (14.0 if signal == Signal.COILING else 4.0) + slot)

    def _draw_wave(
        self, sketch: ImmediateDraw, scene: Scene, posed: PosedCharacter, leap: Leap, is_new: bool, now: float
    ) -> None:
        """At the planet's time, which is the player's own: the crest is drawn where the server will test it."""
        origin, radius = grip_of(posed.net_state), wave_radius(leap.wave, wave_age(posed.net_state, scene.planet_tick))
        opacity = 1.0 - ramp(radius, leap.wave.reach, leap.wave.reach + _FADING_METRES)
        if radius > 0.0 and opacity > 0.0:
            draw_ring(
                sketch.strokes, scene.planet.collision, origin, float(radius), faded(_AMBER, float(opacity)), 0.85
            )
        if is_new:
            up = unit(origin)
            self._particles.emit(_DUST, colour_of(0xE8D0C0, 0.55), origin + up * 0.3, now, up)
            self._particles.emit(_RUBBLE, _SHADE, origin, now, up)
            self._particles.wave(origin + up * 0.2, up, 3.5, _CORE, now, 0.3)


def _draw_warning(
    sketch: ImmediateDraw, scene: Scene, posed: PosedCharacter, leap: Leap, progress: float, now: float
) -> None:
    """A ring closes on a creature that will stomp, and shuts as it lands. Chevrons grow from one that will pounce."""
    feet, collision, is_coiling = vec(posed.root), scene.planet.collision, posed.net_state.signal == Signal.COILING
    if leap.wave.reach:
        seconds = (
            leap.warning_seconds * progress if is_coiling else leap.warning_seconds + leap.flight_seconds * progress
        )
        left = 1.0 - seconds / (leap.warning_seconds + leap.flight_seconds)
        draw_ring(sketch.strokes, collision, feet, 1.0 + 4.5 * left, _AMBER, 0.0)
        draw_ring(
            sketch.strokes, collision, feet, leap.wave.reach, faded(_AMBER, 0.6 + 0.3 * math.sin(20.0 * now)), 0.0
        )
        for part in () if posed.culled else (Part.LEFT_HAND, Part.RIGHT_HAND):
            sketch.dot(vec(posed.bones[part].position), 1.2 - 0.6 * left, _AMBER, GLOW)
    elif is_coiling:
        way = tangent(gaze_of(posed.net_state), unit(feet)) * (leap.reach * clamp(0.25 + 1.1 * progress, 0.0, 1.0))
        draw_trail(sketch.strokes, collision, feet, way, _ALARM if progress > 0.7 else _CLAW)
        sketch.disc(feet + unit(feet) * 0.15, unit(feet), 2.0 - 1.0 * progress, _CLAW, 0.75)


def _draw_stars(sketch: ImmediateDraw, scene: Scene, posed: PosedCharacter, now: float) -> None:
    """They circle the head of a creature that is helpless."""
    head, size = vec(posed.bones[Part.HEAD].position), scene.tuning.bodies[posed.net_state.archetype].scale
    up = unit(head)
    for star in range(4):
        place = head + (up * 0.48 + turned(tangent(X_AXIS, up), up, 6.0 * now + star * math.tau / 4) * 0.4) * size
        sketch.dot(place, 0.16 * size, brightened(GOLD, 1.4), GLOW)
        sketch.dot(place, 0.04 * size, brightened(WHITE, 1.3))


def _draw_tail(sketch: ImmediateDraw, posed: PosedCharacter, sway: float) -> None:
    """It is made of light, because no shot can hit it."""
    pelvis = posed.bones[Part.PELVIS]
    turn, size, up = quat(pelvis.rotation), scale_of(pelvis), unit(vec(posed.root))
    back, aside = -rotate(turn, Z_AXIS), rotate(turn, X_AXIS)
    point = vec(pelvis.position) + (back * 0.2 - rotate(turn, Y_AXIS) * 0.1) * size
    for ring in range(_TAIL_RINGS):
        along = ring / (_TAIL_RINGS - 1)
        way = (
            back * math.cos(3.2 * along)
            + up * (0.4 + math.sin(2.6 * along))
            + aside * (0.6 * math.sin(sway - 3 * along))
        )
        start, point = point, point + unit(way) * (0.14 * size)
        sketch.line(start, point, (0.075 + 0.055 * along) * size, _STRIPES[ring % 2], _WISP)
