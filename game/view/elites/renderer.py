"""Draws elites' cards and regalia, and each power's warning and work. All of it follows from net states."""

import math
from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.core.kernels import Array, Table, inline, kernel
from game.core.quat import oriented, rotate
from game.core.scalars import ramp
from game.core.shapes import icosphere_grid
from game.core.vec import X_AXIS, Vec3, cross, dot, length, lerp, tangent, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.events import Event, EventKind
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS
from game.sim.net_state import PHASE_STEPS, MoveMode, PowerPhase, lane_of
from game.sim.posed_character import PosedCharacter
from game.tuning.npcs.elites import Elites, Suit
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning, packed
from game.view.effects.batch import InstancedProps
from game.view.effects.immediate_draw import Brush, ImmediateDraw
from game.view.effects.instance_buffer import STILL, InstanceBuffer, Motion, disc, line, prop, spot
from game.view.effects.particles import Particles, Spray
from game.view.elites import models
from game.view.elites.wearers import blunting_dome, card_foot, card_size
from game.view.hud.drawing.style import WHITE, brightened, colour_of, faded
from game.view.render.geoms import Node

_HEARTS, _SPADES, _CLUBS, _DIAMONDS = _GLOWS = tuple(map(colour_of, (0xFF5C8E, 0x70C8FF, 0xFF7A1C, 0xFFD040)))
_CIRCLING = Motion(bob=0.05, spin=1.6)
_WAIST = 0.75  # of the chest's height
_LIFT = 0.12  # of a mark, off the ground
_BEAM = Brush(softness=1.0, light=0.3, least_pixels=2.5)
_TRAIL = _BEAM._replace(tail=0.0)
_WIRE = Brush(light=0.2, least_pixels=0.9)
_RAIL = Brush(least_pixels=1.6)
_SPARK = Brush(tail=0.2, light=0.4)
_SHARDS = Spray(48, 1.0, 0.06, scatter=13.0, thrust=8.0, fall=5.0, streak=0.05, brush=_SPARK)
_RICOCHET = Spray(6, 0.3, 0.03, scatter=5.0, thrust=5.0, streak=0.04, brush=_SPARK)
_FAILING = 0.8  # of its time, from which a dome flickers
_LANE_STEPS = 10


def _dome_wires() -> np.ndarray:
    """The (n, 2, 3) ends of a geodesic dome's edges. It reaches a little below its middle, for sloping ground."""
    points, faces = icosphere_grid(1)
    edges = points[np.unique(np.sort(np.stack([faces, np.roll(faces, 1, axis=1)], axis=2).reshape(-1, 2)), axis=0)]
    wires: np.ndarray = edges[edges[:, :, 2].min(axis=1) > -0.4]
    return wires


DOME = _dome_wires()


class Buffers(NamedTuple):
    strokes: InstanceBuffer
    discs: InstanceBuffer
    aces: InstanceBuffer
    regalia: InstanceBuffer
    pips: InstanceBuffer


class EliteRenderer:
    def __init__(self, parent: Node, particles: Particles) -> None:
        room = MAX_CHARACTERS - MAX_SEATS
        self._aces = InstancedProps(parent, models.aces(), room)
        self._regalia = InstancedProps(parent, models.regalia(), room)
        self._pips = InstancedProps(parent, models.pips(), room)
        self._particles = particles
        self._packed: tuple[Tuning, Elites, Array] | None = None

    def note(self, scene: Scene, event: Event, now: float) -> None:
        place = vec(event.position)
        if event.kind == EventKind.SPILL and event.suit and length(place):
            up, glow = unit(place), brightened(_DIAMONDS, 1.6)
            self._particles.emit(_SHARDS, glow, place + up, now, up)
            self._particles.wave(place + up * _LIFT, up, 1.5 * scene.tuning.elites.diamonds.reach, glow, now, 0.5)
        elif middle := blunting_dome(scene, event):
            entry = _entry(middle, scene.tuning.elites.spades.reach, place, -unit(vec(event.direction)))
            outwards, glow = unit(entry - middle), brightened(_SPADES, 1.6)
            self._particles.wave(entry, outwards, 1.0, glow, now, 0.35)
            self._particles.emit(_RICOCHET, glow, entry, now, outwards)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if self._packed is None or self._packed[0] is not scene.tuning:
            self._packed = scene.tuning, packed(scene.tuning.elites), builds_of(scene.tuning)
        buffers = sketch.strokes, sketch.discs, self._aces.buffer, self._regalia.buffer, self._pips.buffer
        _, elites, builds = self._packed
        eye, sight = scene.viewpoint.position, float(scene.sight)
        draw_elites(*buffers, scene.characters, elites, builds, DOME, scene.planet.collision, eye, sight, now)
        for props in (self._aces, self._regalia, self._pips):
            props.flush()


def builds_of(tuning: Tuning) -> Array:
    """For each archetype: its scale, and the height and the width of its waist."""
    return np.array(
        [
            (body.scale, _WAIST * body.chest_height, body.scale * max(body.bulk / body.scale, 1.0) ** 0.5)
            for body in tuning.bodies
        ]
    )


@kernel
def draw_elites(
    strokes: InstanceBuffer,
    discs: InstanceBuffer,
    aces: InstanceBuffer,
    regalia: InstanceBuffer,
    pips: InstanceBuffer,
    characters: Table[PosedCharacter],
    elites: Elites,
    builds: Array,
    dome: Array,
    collision: CollisionWorld,
    eye: Vec3,
    sight: float,
    now: float,
) -> None:
    to = Buffers(strokes, discs, aces, regalia, pips)
    reaches = elites.hearts.reach, elites.spades.reach, elites.clubs.reach, elites.diamonds.reach
    for row in range(len(characters)):
        state, feet = characters[row].net_state, vec(characters[row].root)
        if not 0 < state.suit <= len(reaches) or length(feet - eye) > sight + reaches[state.suit - 1]:
            continue
        reach, t = reaches[state.suit - 1], state.power_progress / PHASE_STEPS
        is_warning = state.power == PowerPhase.WARNING
        if state.mode != MoveMode.DEAD or is_warning:
            _draw_outfit(to, characters[row], vec(builds[state.archetype % len(builds)]), eye, now)
        if state.power == PowerPhase.RESTING:
            continue
        if state.suit == Suit.HEARTS and is_warning:  # a ring gathers
            disc(discs, feet + unit(feet) * _LIFT, unit(feet), 4.0 - 3.0 * t, brightened(_HEARTS, 1.4), 0.7)
        elif state.suit == Suit.HEARTS:
            _draw_healing(to, characters, row, reach, eye, now)
        elif state.suit == Suit.SPADES:
            _draw_dome(to, dome, feet, reach, state.power == PowerPhase.ACTIVE, t, eye, now)
        elif state.suit == Suit.CLUBS:
            _draw_lane(to, collision, feet, lane_of(state) * reach, elites.clubs.lane_radius, is_warning, t)
        elif is_warning:
            _draw_swelling(to, feet, reach, t)


@inline
def _draw_outfit(to: Buffers, posed: PosedCharacter, build: Vec3, eye: Vec3, now: float) -> None:
    """The card faces the camera. It twirls and shines as a warning, and shines on while the power works."""
    (scale, waist, width), feet, state = build, vec(posed.root), posed.net_state
    up, towards, glow = unit(feet), eye - feet, _GLOWS[state.suit - 1]
    size, foot = card_size(length(towards)), card_foot(feet, scale)
    warned = state.power_progress / PHASE_STEPS if state.power == PowerPhase.WARNING else 0.0
    facing = oriented(up, turned(tangent(towards, up), up, math.tau * warned * warned))
    prop(to.aces, foot, facing, size, WHITE, STILL, 0.0, state.suit)
    if state.power != PowerPhase.RESTING:
        halo = foot + up * (0.5 * size) - unit(towards) * 0.5
        spot(to.strokes, halo, size * (1.1 + 0.5 * warned), brightened(glow, 1.4))
    if state.mode != MoveMode.DEAD:
        prop(to.regalia, feet + up * waist, oriented(up, X_AXIS), width, WHITE, _CIRCLING, posed.slot * 1.0, state.suit)
        disc(to.discs, feet + up * _LIFT, up, width * (1.15 + 0.05 * math.sin(4.0 * now)), brightened(glow, 1.2), 0.6)


@inline
def _add_pip(to: Buffers, suit: int, place: Vec3, facing: Vec3, size: float) -> None:
    prop(to.pips, place, oriented(unit(place), facing), size, _GLOWS[suit - 1], STILL, 0.0, suit)


@inline
def _draw_healing(to: Buffers, posed: Table[PosedCharacter], healer: int, reach: float, eye: Vec3, now: float) -> None:
    """A beam carries hearts to each NPC that is being healed."""
    middle, source = vec(posed[healer].root), vec(posed[healer].bones[Part.CHEST.value].position)
    glow = brightened(_HEARTS, 1.4)
    for row in range(len(posed)):
        feet, chest = vec(posed[row].root), vec(posed[row].bones[Part.CHEST.value].position)
        if row == healer or not posed[row].net_state.healed or length(feet - middle) > reach + 1.0:
            continue
        line(to.strokes, source, chest, 0.2, glow, _BEAM, 1.0)
        line(to.strokes, source, chest, 0.03, brightened(WHITE, 1.3), _WIRE, 1.0)
        disc(to.discs, feet + unit(feet) * (1.8 * (now * 1.4 % 1.0)), unit(feet), 0.8, glow, 0.6)
        for number in range(3):
            t = (now * 1.1 + number / 3) % 1.0
            place = lerp(source, chest, t) + unit(middle) * (0.5 * math.sin(math.pi * t))
            _add_pip(to, Suit.HEARTS.value, place, eye - place, 0.2)


@inline
def _draw_dome(
    to: Buffers, wires: Array, middle: Vec3, reach: float, is_up: bool, t: float, eye: Vec3, now: float
) -> None:
    """Its wires grow as a warning. The skin shows only while it shields, and flickers before it falls."""
    up, radius = unit(middle), reach * (1.0 if is_up else 0.15 + 0.85 * t)
    strength = 0.55 + 0.45 * math.cos(16.0 * now) if is_up and t > _FAILING else 1.0
    ahead = turned(tangent(X_AXIS, up), up, 0.25 * now)
    turn, colour = oriented(up, ahead), faded(brightened(_SPADES, 1.3), 0.7 * strength)
    for wire in range(len(wires)):
        start, end = rotate(turn, vec(wires[wire, 0])), rotate(turn, vec(wires[wire, 1]))
        line(to.strokes, middle + start * radius, middle + end * radius, 0.025, colour, _WIRE, 1.0)
    if not is_up:
        return
    towards, nearness = unit(eye - middle), radius / max(length(eye - middle), 1e-6)
    if nearness < 0.98:  # a ball's outline lies in front of its middle
        centre, outline = middle + towards * (radius * nearness), radius * math.sqrt(1.0 - nearness * nearness)
        disc(to.discs, centre, towards, outline, faded(brightened(_SPADES, 1.2), 0.6 * strength), 0.45)
        disc(to.discs, centre, towards, outline, faded(_SPADES, 0.14 * strength), 0.0)
    for number in range(5):
        outwards = turned(ahead, up, math.tau * number / 5)
        _add_pip(to, Suit.SPADES.value, middle + (outwards * 0.8 + up * 0.6) * radius, outwards, 0.42)


@inline
def _draw_lane(
    to: Buffers, collision: CollisionWorld, feet: Vec3, way: Vec3, half_width: float, is_warning: bool, t: float
) -> None:
    """Chevrons light up between two rails, and when the last is lit a great club sweeps down it."""
    glow, aside = faded(_CLUBS, 1.0 if is_warning else 1.0 - t), unit(cross(way, unit(feet))) * half_width
    left = middle = right = feet
    for step in range(_LANE_STEPS + 1):
        axis, last_left, last_middle, last_right = feet + way * (step / _LANE_STEPS), left, middle, right
        left, right = _draped(collision, axis - aside, half_width), _draped(collision, axis + aside, half_width)
        middle = _draped(collision, axis, half_width)
        ink = faded(glow, 0.45) if is_warning and step > _LANE_STEPS * t + 0.5 else brightened(glow, 1.5)
        if step:
            for start, end in ((last_left, left), (last_right, right)):
                line(to.strokes, start, end, 0.05, brightened(glow, 1.3), _RAIL, 1.0)
                line(to.strokes, lerp(start, last_middle, 0.2), lerp(last_middle, middle, 0.5), 0.07, ink, _RAIL, 1.0)
    if not is_warning:
        front = feet + way * t + unit(feet + way * t) * 1.1
        _add_pip(to, Suit.CLUBS.value, front, unit(way), 0.7 * half_width)
        disc(to.discs, front, unit(way), 1.2 * half_width, brightened(_CLUBS, 1.5), 0.6)
        line(to.strokes, front, feet + unit(feet) * 1.1, 0.9, glow, _TRAIL, 1.0)


@inline
def _draped(collision: CollisionWorld, point: Vec3, within: float) -> Vec3:
    """On the ground, where that is near enough for whoever stands on it to be in the lane."""
    up = unit(point)
    ground = ray(collision, point + up * within, point - up * within)
    return (ground.point if ground.hit else point) + up * _LIFT


@inline
def _draw_swelling(to: Buffers, feet: Vec3, reach: float, t: float) -> None:
    """A gem grows out of the body, and a ring shows where its crystals will land."""
    up, glow = unit(feet), brightened(_DIAMONDS, 1.5)
    _add_pip(to, Suit.DIAMONDS.value, feet + up, turned(tangent(X_AXIS, up), up, 14.0 * t * t), 0.25 + 0.65 * t)
    spot(to.strokes, feet + up, 0.6 + 1.4 * t, faded(glow, 0.4 + 0.5 * t))
    disc(to.discs, feet + up * (2.0 * _LIFT), up, reach, faded(glow, ramp(t, 0.0, 0.3)), 0.8)


def _entry(middle: Vec3, radius: float, inside: Vec3, backwards: Vec3) -> Vec3:
    """Where the line from a point inside a ball leaves it."""
    offset = inside - middle
    along = dot(offset, backwards)
    return inside + backwards * (math.sqrt(max(along * along + radius * radius - dot(offset, offset), 0.0)) - along)
