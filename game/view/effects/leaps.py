"""Draws the leaps of creatures: the warning on the ground, the shock wave, the mauling, and a grinner's tail."""

import math

from game.client.frame import Scene
from game.core.kernels import Table, inline, kernel
from game.core.quat import quat, rotate
from game.core.scalars import clamp, ramp
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, ZERO, Vec3, cross, length, tangent, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.sim.combat.shock_waves import wave_bed, wave_radius
from game.sim.net_state import PHASE_STEPS, Bone, MoveMode, Signal, gaze_of, grip_of, scale_of, wave_age
from game.sim.posed_character import PosedCharacter
from game.tuning.npcs.leaps import Leap
from game.tuning.skeleton import Part
from game.view.characters.models.grinner import PINK
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.instance_buffer import PEN, Colour, InstanceBuffer, line, spot
from game.view.effects.particles import Particles, Spray
from game.view.effects.rings import CORE, LIFT, RING, SHADE, GroundRings
from game.view.hud.drawing.style import GOLD, WHITE, brightened, colour_of, faded

_AMBER = brightened(colour_of(0xFF7418), 1.3)
_CLAW, _ALARM = brightened(colour_of(PINK), 1.35), brightened(colour_of(0xFF2848), 1.2)
_STRIPES = faded(brightened(colour_of(PINK), 1.15), 0.85), colour_of(0x5830C0, 0.85)

_WISP = Brush(softness=0.2)

_DUST = Spray(28, 1.0, 0.5, scatter=9.0, thrust=2.5, growth=2.2, spread=0.8, brush=Brush(softness=1.0))
_RUBBLE = Spray(22, 0.9, 0.08, scatter=9.0, thrust=10.0, fall=7.0, growth=0.6, spread=0.8)
_SLASH = Spray(6, 0.3, 0.025, scatter=7.0, thrust=3.0, streak=0.06, spread=0.2, brush=Brush(tail=0.2, light=0.3))

_FADING_METRES = 1.0  # past its reach, where it no longer strikes
_TAIL_RINGS = 9
_WARNINGS = Signal.COILING, Signal.LEAPING


@kernel
def draw_trail(strokes: InstanceBuffer, collision: CollisionWorld, start: Vec3, way: Vec3, colour: Colour) -> None:
    """Chevrons on the ground, from `start` along `way`."""
    along = unit(way)
    aside = cross(along, unit(start)) * 0.55
    for step in range(2, int(length(way)) + 1):
        bed = wave_bed(collision, start, start + along * (1.0 * step))
        if bed != ZERO:
            tip = bed + unit(bed) * LIFT
            line(strokes, tip, tip - along * 0.45 + aside, 0.07, colour, RING, 0.5)
            line(strokes, tip, tip - along * 0.45 - aside, 0.07, colour, RING, 0.5)


class LeapEffects:
    def __init__(self, particles: Particles) -> None:
        self._particles, self._rings = particles, GroundRings()
        self._beats: dict[int, tuple[int, int]] = {}  # by slot: the wave, and the paw that struck last
        self._leaping: list[tuple[int, int, Leap]] = []  # with each one's row and slot, as of the last full frame
        self._tailed = 0  # a mask of archetypes

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if not scene.is_light:
            self._follow(scene, now)
        for row, slot, leap in self._leaping:
            if row >= len(scene.characters) or (posed := scene.characters[row]).slot != slot:
                continue
            state = posed.net_state
            if state.wave:
                self._draw_wave(sketch, scene, posed, leap)
            if state.signal in _WARNINGS and state.mode != MoveMode.DEAD:
                self._draw_warning(sketch, scene, posed, leap, state.action_progress / PHASE_STEPS, now)
        if self._beats:
            draw_stars_and_tails(sketch.strokes, scene.characters, self._tailed, now)

    def _follow(self, scene: Scene, now: float) -> None:
        """Find who is leaping, and raise the dust of new blows."""
        rows, earlier, self._beats, self._leaping = scene.tuning.species.rows, self._beats, {}, []
        leapers = {archetype for archetype, species in enumerate(rows) if species.leap.reach}
        self._tailed = sum(1 << archetype for archetype in leapers if rows[archetype].model == "grinner")
        for row, archetype in enumerate(scene.characters["net_state"]["archetype"].tolist()):
            if archetype not in leapers:
                continue
            posed = scene.characters[row]
            state, slot = posed.net_state, posed.slot
            wave, signal = state.wave, state.signal
            paw = 1 + (state.action_progress / PHASE_STEPS >= 0.5) if signal == Signal.PINNING else 0
            self._beats[slot], (last_wave, last_paw) = (wave, paw), earlier.get(slot, (wave, paw))
            if wave or signal in _WARNINGS:
                self._leaping.append((row, slot, rows[archetype].leap))
            if wave and wave != last_wave:
                self._stomp(grip_of(state), now)
            if paw and paw != last_paw and state.mode != MoveMode.DEAD and not posed.culled:
                feet = vec(posed.root)
                self._particles.emit(_SLASH, _CLAW, feet + unit(feet) * 0.5, now, unit(feet))

    def _stomp(self, origin: Vec3, now: float) -> None:
        up = unit(origin)
        self._particles.emit(_DUST, colour_of(0xE8D0C0, 0.55), origin + up * 0.3, now, up)
        self._particles.emit(_RUBBLE, SHADE, origin, now, up)
        self._particles.wave(origin + up * 0.2, up, 3.5, CORE, now, 0.3)

    def _draw_wave(self, sketch: ImmediateDraw, scene: Scene, posed: PosedCharacter, leap: Leap) -> None:
        """At the planet's time, which is the player's own: the crest is drawn where the server will test it."""
        origin, radius = grip_of(posed.net_state), wave_radius(leap.wave, wave_age(posed.net_state, scene.planet_tick))
        opacity = 1.0 - ramp(radius, leap.wave.reach, leap.wave.reach + _FADING_METRES)
        if radius > 0.0 and opacity > 0.0:
            self._rings.draw(sketch, scene, (posed.slot, "wave"), origin, radius, faded(_AMBER, float(opacity)), 0.85)

    def _draw_warning(
        self, sketch: ImmediateDraw, scene: Scene, posed: PosedCharacter, leap: Leap, progress: float, now: float
    ) -> None:
        """A ring closes on a creature that will stomp, and shuts as it lands. Chevrons grow from one that pounces."""
        feet, is_coiling = vec(posed.root), posed.net_state.signal == Signal.COILING
        if leap.wave.reach:
            warning, flight = leap.warning_seconds, leap.flight_seconds
            left = 1.0 - (warning * progress if is_coiling else warning + flight * progress) / (warning + flight)
            pulsing = faded(_AMBER, 0.6 + 0.3 * math.sin(20.0 * now))
            self._rings.draw(sketch, scene, (posed.slot, "closing"), feet, 1.0 + 4.5 * left, _AMBER, 0.0)
            self._rings.draw(sketch, scene, (posed.slot, "reach"), feet, leap.wave.reach, pulsing, 0.0)
            for part in () if posed.culled else (Part.LEFT_HAND, Part.RIGHT_HAND):
                sketch.dot(vec(posed.bones[part].position), 1.2 - 0.6 * left, _AMBER, GLOW)
        elif is_coiling:
            way = tangent(gaze_of(posed.net_state), unit(feet)) * (leap.reach * clamp(0.25 + 1.1 * progress, 0.0, 1.0))
            draw_trail(sketch.strokes, scene.planet.collision, feet, way, _ALARM if progress > 0.7 else _CLAW)
            sketch.disc(feet + unit(feet) * 0.15, unit(feet), 2.0 - 1.0 * progress, _CLAW, 0.75)


@kernel
def draw_stars_and_tails(strokes: InstanceBuffer, characters: Table[PosedCharacter], tailed: int, now: float) -> None:
    """`tailed` is a mask of archetypes."""
    for row in range(len(characters)):
        posed, state = characters[row], characters[row].net_state
        if posed.culled or state.mode == MoveMode.DEAD:
            continue
        if state.signal == Signal.RECOVERING:
            _draw_stars(strokes, posed.bones[Part.HEAD.value], now)
        if tailed >> state.archetype & 1:
            _draw_tail(strokes, posed, now * (14.0 if state.signal == Signal.COILING else 4.0) + posed.slot)


@inline
def _draw_stars(strokes: InstanceBuffer, skull: Bone, now: float) -> None:
    """They circle the head of a creature that is helpless."""
    head, size = vec(skull.position), scale_of(skull)
    up = unit(head)
    for star in range(4):
        place = head + (up * 0.48 + turned(tangent(X_AXIS, up), up, 6.0 * now + star * math.tau / 4) * 0.4) * size
        spot(strokes, place, 0.16 * size, brightened(GOLD, 1.4))
        line(strokes, place, place, 0.04 * size, brightened(WHITE, 1.3), PEN, 1.0)


@inline
def _draw_tail(strokes: InstanceBuffer, posed: PosedCharacter, sway: float) -> None:
    """It is made of light, because no shot can hit it."""
    pelvis = posed.bones[Part.PELVIS.value]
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
        line(strokes, start, point, (0.075 + 0.055 * along) * size, _STRIPES[ring % 2], _WISP, 1.0)
