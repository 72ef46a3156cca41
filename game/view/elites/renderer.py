"""Draws elites' cards and regalia, and each power's warning and work. All of it follows from net states."""

import math

import numpy as np

from game.client.frame import Scene
from game.core.quat import oriented
from game.core.scalars import ramp
from game.core.shapes import icosphere_grid
from game.core.vec import X_AXIS, Vec3, cross, dot, length, lerp, tangent, turned, unit, vec
from game.planet.traces import ray
from game.sim.events import Event, EventKind
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS
from game.sim.net_state import PowerPhase, lane_of
from game.tuning.npcs.elites import Suit
from game.tuning.skeleton import Part
from game.view.effects.batch import InstancedProps
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.instance_buffer import STILL, Colour, Motion
from game.view.effects.particles import Particles, Spray
from game.view.elites import models
from game.view.elites.wearers import Wearer, blunting_dome, card_foot, card_size, wearers_in
from game.view.hud.drawing.style import WHITE, brightened, colour_of, faded
from game.view.render.geoms import Node

_GLOWS = {
    Suit.HEARTS: colour_of(0xFF5C8E),
    Suit.SPADES: colour_of(0x70C8FF),
    Suit.CLUBS: colour_of(0xFF7A1C),
    Suit.DIAMONDS: colour_of(0xFFD040),
}
_CIRCLING = Motion(bob=0.05, spin=1.6)
_WAIST = 0.75  # of the chest's height
_LIFT = 0.12  # of a mark, off the ground
_BEAM = Brush(softness=1.0, light=0.3, least_pixels=2.5)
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


_DOME = _dome_wires()


class EliteRenderer:
    def __init__(self, parent: Node, particles: Particles) -> None:
        room = MAX_CHARACTERS - MAX_SEATS
        self._aces = InstancedProps(parent, models.aces(), room)
        self._regalia = InstancedProps(parent, models.regalia(), room)
        self._pips = InstancedProps(parent, models.pips(), room)
        self._particles = particles

    def note(self, scene: Scene, event: Event, now: float) -> None:
        place = vec(event.position)
        if event.kind == EventKind.SPILL and event.suit and length(place):
            up, glow = unit(place), brightened(_GLOWS[Suit.DIAMONDS], 1.6)
            self._particles.emit(_SHARDS, glow, place + up, now, up)
            self._particles.wave(place + up * _LIFT, up, 1.5 * scene.tuning.elites.diamonds.reach, glow, now, 0.5)
        elif middle := blunting_dome(scene, event):
            entry = _entry(middle, scene.tuning.elites.spades.reach, place, -unit(vec(event.direction)))
            outwards, glow = unit(entry - middle), brightened(_GLOWS[Suit.SPADES], 1.6)
            self._particles.wave(entry, outwards, 1.0, glow, now, 0.35)
            self._particles.emit(_RICOCHET, glow, entry, now, outwards)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        for wearer in wearers_in(scene):
            if length(wearer.feet - scene.viewpoint.position) > scene.sight + _reach_of(scene, wearer):
                continue
            if wearer.alive or wearer.phase == PowerPhase.WARNING:
                self._draw_outfit(sketch, scene, wearer, now)
            if wearer.phase == PowerPhase.RESTING:
                continue
            if wearer.suit == Suit.HEARTS:
                self._draw_healing(sketch, scene, wearer, now)
            elif wearer.suit == Suit.SPADES:
                self._draw_dome(sketch, scene, wearer, now)
            elif wearer.suit == Suit.CLUBS:
                self._draw_lane(sketch, scene, wearer)
            elif wearer.phase == PowerPhase.WARNING:
                self._draw_swelling(sketch, scene, wearer)
        for props in (self._aces, self._regalia, self._pips):
            props.flush()

    def _draw_outfit(self, sketch: ImmediateDraw, scene: Scene, wearer: Wearer, now: float) -> None:
        """The card faces the camera. It twirls and shines as a warning, and shines on while the power works."""
        body, feet, glow = scene.tuning.bodies[wearer.archetype], wearer.feet, _GLOWS[wearer.suit]
        up, towards = unit(feet), scene.viewpoint.position - feet
        size, foot = card_size(length(towards)), card_foot(feet, body.scale)
        warned = wearer.progress if wearer.phase == PowerPhase.WARNING else 0.0
        facing = oriented(up, turned(tangent(towards, up), up, math.tau * warned * warned))
        self._aces.add(*foot, size, *facing, *WHITE, 0.0, 0.0, 0.0, wearer.suit)
        if wearer.phase != PowerPhase.RESTING:
            halo = foot + up * (0.5 * size) - unit(towards) * 0.5
            sketch.dot(halo, size * (1.1 + 0.5 * warned), brightened(glow, 1.4), GLOW)
        if wearer.alive:
            waist, width = (
                feet + up * (_WAIST * body.chest_height),
                body.scale * max(body.bulk / body.scale, 1.0) ** 0.5,
            )
            self._regalia.add(*waist, width, *oriented(up, X_AXIS), *WHITE, *_CIRCLING, wearer.slot, wearer.suit)
            sketch.disc(feet + up * _LIFT, up, width * (1.15 + 0.05 * math.sin(4.0 * now)), brightened(glow, 1.2), 0.6)

    def _add_pip(self, suit: Suit, place: Vec3, facing: Vec3, size: float) -> None:
        self._pips.add(*place, size, *oriented(unit(place), facing), *_GLOWS[suit], *STILL, 0.0, suit)

    def _draw_healing(self, sketch: ImmediateDraw, scene: Scene, wearer: Wearer, now: float) -> None:
        """A ring gathers, and then a beam carries hearts to each NPC that is being healed."""
        posed, up, glow = scene.characters, unit(wearer.feet), brightened(_GLOWS[Suit.HEARTS], 1.4)
        source = vec(posed[wearer.row].bones[Part.CHEST].position)
        if wearer.phase == PowerPhase.WARNING:
            sketch.disc(wearer.feet + up * _LIFT, up, 4.0 - 3.0 * wearer.progress, glow, 0.7)
            return
        reach, eye = scene.tuning.elites.hearts.reach + 1.0, scene.viewpoint.position
        for row in np.flatnonzero(posed["net_state"]["healed"]).tolist():
            feet, chest = vec(posed["root"][row]), vec(posed[row].bones[Part.CHEST].position)
            if row == wearer.row or length(feet - wearer.feet) > reach:
                continue
            sketch.line(source, chest, 0.2, glow, _BEAM)
            sketch.line(source, chest, 0.03, brightened(WHITE, 1.3), _WIRE)
            sketch.disc(feet + unit(feet) * (1.8 * (now * 1.4 % 1.0)), unit(feet), 0.8, glow, 0.6)
            for number in range(3):
                t = (now * 1.1 + number / 3) % 1.0
                place = lerp(source, chest, t) + up * (0.5 * math.sin(math.pi * t))
                self._add_pip(Suit.HEARTS, place, eye - place, 0.2)

    def _draw_dome(self, sketch: ImmediateDraw, scene: Scene, wearer: Wearer, now: float) -> None:
        """Its wires grow as a warning. The skin shows only while it shields, and flickers before it falls."""
        middle, up, glow = wearer.feet, unit(wearer.feet), _GLOWS[Suit.SPADES]
        radius, is_up = scene.tuning.elites.spades.reach, wearer.phase == PowerPhase.ACTIVE
        strength = 0.55 + 0.45 * math.cos(16.0 * now) if is_up and wearer.progress > _FAILING else 1.0
        radius *= 1.0 if is_up else 0.15 + 0.85 * wearer.progress
        ahead = turned(tangent(X_AXIS, up), up, 0.25 * now)
        wires = _DOME @ (np.array([cross(ahead, up), ahead, up]) * radius) + middle
        sketch.lines(wires[:, 0], wires[:, 1], 0.025, faded(brightened(glow, 1.3), 0.7 * strength), _WIRE)
        if not is_up:
            return
        towards = scene.viewpoint.position - middle
        if (nearness := radius / max(length(towards), 1e-6)) < 0.98:  # a ball's outline lies in front of its middle
            outline = middle + unit(towards) * (radius * nearness), unit(towards), radius * math.sqrt(1.0 - nearness**2)
            sketch.disc(*outline, faded(brightened(glow, 1.2), 0.6 * strength), 0.45)
            sketch.disc(*outline, faded(glow, 0.14 * strength))
        for number in range(5):
            outwards = turned(ahead, up, math.tau * number / 5)
            self._add_pip(Suit.SPADES, middle + (outwards * 0.8 + up * 0.6) * radius, outwards, 0.42)

    def _draw_lane(self, sketch: ImmediateDraw, scene: Scene, wearer: Wearer) -> None:
        """Chevrons light up along it, and when the last is lit a great club sweeps down it."""
        clubs, glow = scene.tuning.elites.clubs, _GLOWS[Suit.CLUBS]
        along, is_warning = lane_of(scene.characters[wearer.row].net_state), wearer.phase == PowerPhase.WARNING
        aside, step = unit(cross(along, unit(wearer.feet))) * clubs.lane_radius, clubs.reach / _LANE_STEPS
        axis = [wearer.feet + along * (step * number) for number in range(_LANE_STEPS + 1)]
        left, middle, right = (
            np.array([_draped(scene, point + aside * side, clubs.lane_radius) for point in axis]) for side in (-1, 0, 1)
        )
        strength = 1.0 if is_warning else 1.0 - wearer.progress
        lit = round(_LANE_STEPS * wearer.progress) if is_warning else _LANE_STEPS
        inks = [
            faded(brightened(glow, 1.5) if row < lit else glow, strength * (1.0 if row < lit else 0.45))
            for row in range(_LANE_STEPS)
        ]
        for edge in (left, right):
            sketch.lines(edge[:-1], edge[1:], 0.05, faded(brightened(glow, 1.3), strength), _RAIL)
            sketch.lines(edge[:-1] * 0.8 + middle[:-1] * 0.2, (middle[:-1] + middle[1:]) / 2, 0.07, inks, _RAIL)
        if not is_warning:
            front = wearer.feet + along * (clubs.reach * wearer.progress)
            front += unit(front) * 1.1
            self._add_pip(Suit.CLUBS, front, along, 0.7 * clubs.lane_radius)
            sketch.disc(front, along, 1.2 * clubs.lane_radius, brightened(glow, 1.5), 0.6)
            sketch.line(
                front, wearer.feet + unit(wearer.feet) * 1.1, 0.9, faded(glow, strength), _BEAM._replace(tail=0)
            )

    def _draw_swelling(self, sketch: ImmediateDraw, scene: Scene, wearer: Wearer) -> None:
        """A gem grows out of the body, and a ring shows where its crystals will land."""
        up, t, glow = unit(wearer.feet), wearer.progress, brightened(_GLOWS[Suit.DIAMONDS], 1.5)
        heart = wearer.feet + up * 1.0
        self._add_pip(Suit.DIAMONDS, heart, turned(tangent(X_AXIS, up), up, 14.0 * t * t), 0.25 + 0.65 * t)
        sketch.dot(heart, 0.6 + 1.4 * t, faded(glow, 0.4 + 0.5 * t), GLOW)
        ring: Colour = faded(glow, ramp(t, 0.0, 0.3))
        sketch.disc(wearer.feet + up * 2.0 * _LIFT, up, scene.tuning.elites.diamonds.reach, ring, 0.8)


def _reach_of(scene: Scene, wearer: Wearer) -> float:
    traits = scene.tuning.elites.of(wearer.suit)
    return traits.reach if traits else 0.0


def _draped(scene: Scene, point: Vec3, within: float) -> Vec3:
    """On the ground, where that is near enough for whoever stands on it to be in the lane."""
    up = unit(point)
    ground = ray(scene.planet.collision, point + up * within, point - up * within)
    return (ground.point if ground.hit else point) + up * _LIFT


def _entry(middle: Vec3, radius: float, inside: Vec3, backwards: Vec3) -> Vec3:
    """Where the line from a point inside a ball leaves it."""
    offset = inside - middle
    along = dot(offset, backwards)
    return inside + backwards * (math.sqrt(max(along * along + radius * radius - dot(offset, offset), 0.0)) - along)
