"""Particle effects for events: impacts, hits, blasts, deaths, spawns and captures."""

import math

from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.core.scalars import clamp
from game.core.vec import Vec3, unit, vec
from game.planet.bvh import at_tick
from game.planet.planet import Surface
from game.planet.traces import ray
from game.sim.events import Event, EventFlag, EventKind, size_of
from game.sim.limits import TICK
from game.view.effects.batch import Colour
from game.view.effects.immediate_draw import GLOW, Brush
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import (
    CREAM,
    DANGER,
    GOLD,
    NIGHT,
    ORANGE,
    SHIELD,
    WHITE,
    brightened,
    colour_of,
    faded,
    team_tint,
)

_SPARK = Brush(tail=0.2, light=0.4)
_SMOKE = Brush(softness=1.0)
_FLAME = Brush(softness=0.8, light=0.15)
_HOT = brightened(GOLD, 1.6)
_MARK_SECONDS = 5.0

_SPARKS = Spray(7, 0.35, 0.016, scatter=7.0, thrust=6.0, fall=4.0, streak=0.04, brush=_SPARK)
_CHIPS = Spray(7, 0.7, 0.04, scatter=3.5, thrust=5.0, fall=5.0, growth=0.5)
_PUFF = Spray(3, 0.6, 0.25, scatter=0.8, thrust=1.8, growth=2.6, brush=_SMOKE)
_SPORES = Spray(12, 1.2, 0.07, scatter=2.4, thrust=2.0, fall=0.4, brush=GLOW)
_SCRAPS = Spray(6, 1.1, 0.035, scatter=3.0, thrust=3.0, fall=1.4, streak=0.06)
_GLINT = Spray(1, 0.1, 0.45, brush=GLOW)
_SHARDS = Spray(18, 0.5, 0.03, scatter=6.0, fall=2.0, streak=0.03, spread=0.4, brush=_SPARK)
_CONFETTI = Spray(26, 1.5, 0.06, scatter=7.0, thrust=5.0, fall=2.5, growth=0.5, streak=0.035, spread=0.3)
_SHIMMER = Spray(26, 1.0, 0.025, thrust=7.0, streak=0.15, spread=0.6, brush=_SPARK)
_TREMOR_DUST = Spray(90, 2.2, 0.5, scatter=6.0, thrust=5.0, fall=-0.5, growth=2.5, spread=9.0, brush=_SMOKE)
_FIREWORK = Spray(70, 1.8, 0.07, scatter=26.0, thrust=14.0, fall=2.0, streak=0.08, brush=_SPARK)

_IMPACTS: dict[int, list[tuple[Spray, Colour]]] = {
    Surface.GROUND: [(_PUFF, colour_of(0xD8CCE0, 0.6)), (_CHIPS, colour_of(0x40305C))],
    Surface.STONE: [(_PUFF, colour_of(0xB0A0D0, 0.45)), (_SPARKS, _HOT)],
    Surface.FUNGUS: [(_PUFF, colour_of(0xFFB0C8, 0.5)), (_SPORES, brightened(colour_of(0xE8FF90), 1.4))],
    Surface.CARD: [(_SCRAPS, CREAM), (_SCRAPS, colour_of(0xE03050))],
    Surface.CHINA: [(_CHIPS, WHITE), (_SPARKS, brightened(SHIELD, 1.5))],
    Surface.SPRING: [(_PUFF, colour_of(0xFFB0C8, 0.5)), (_SPORES, brightened(colour_of(0xE8FF90), 1.4))],
    Surface.VENT: [(_PUFF, colour_of(0xF0E8E0, 0.6)), (_SPARKS, _HOT)],
    Surface.CUSHION: [(_PUFF, colour_of(0x90D8A8, 0.5))],
    Surface.ICE: [(_CHIPS, colour_of(0xD8F4FF)), (_PUFF, colour_of(0xF4F8FF, 0.5))],
    Surface.LAVA: [(_CHIPS, brightened(colour_of(0xFF6A20), 1.5)), (_PUFF, colour_of(0x40283C, 0.6))],
    Surface.TEA: [(_CHIPS, colour_of(0xC87838)), (_PUFF, colour_of(0xFFF0E0, 0.4))],
    Surface.SHALLOWS: [(_CHIPS, CREAM)],
    Surface.POCKET: [(_PUFF, colour_of(0x40283C, 0.6))],
    Surface.FELT: [(_PUFF, colour_of(0x88B8E8, 0.5))],
}


class Impacts:
    def __init__(self, particles: Particles) -> None:
        self._particles = particles

    def note(self, scene: Scene, event: Event, now: float) -> None:
        emit, kind = self._particles.emit, event.kind
        if kind == EventKind.SHOT:
            return
        position, direction = vec(event.position), vec(event.direction)
        up = unit(position)
        if kind == EventKind.IMPACT:
            above = position + direction * 0.12
            for spray, colour in (*_IMPACTS.get(event.surface, ()), (_GLINT, _HOT)):
                emit(spray, colour, above, now, direction)
            self._mark(scene, position + direction * 0.03, direction, 0.11, now)
        elif kind == EventKind.HIT and not event.flags & EventFlag.COLLAPSE:
            colour = _HOT if event.flags & EventFlag.HEADSHOT else brightened(CREAM, 1.4)
            emit(_SPARKS, colour, position, now, -direction)
            emit(_GLINT, colour, position - direction * 0.25, now)
        elif kind == EventKind.BLAST:
            self._blast(event, now)
        elif kind == EventKind.STRIKE:
            self._blast(event, now)
            self._mark(scene, position + up * 0.2, up, event.radius * 0.6, now)
        elif kind == EventKind.QUAKE:
            here = whereabouts(scene)
            emit(_TREMOR_DUST, colour_of(0xD8CCE0, 0.35), here - unit(here) * 0.5, now, unit(here))
        elif kind == EventKind.UPGRADE:
            emit(_SHIMMER, _HOT, position + up * 0.4, now, up)
        elif kind == EventKind.KILL:
            colour = _tint_of(scene, event.target)
            emit(_GLINT._replace(radius=1.6, seconds=0.22), brightened(colour, 1.8), position, now)
            emit(_CONFETTI, colour, position, now, up)
            emit(_CONFETTI, CREAM, position, now, up)
        elif kind == EventKind.DOWN:
            emit(_GLINT._replace(radius=1.2, seconds=0.22), brightened(DANGER, 1.8), position, now)
        elif kind in (EventKind.SPAWN, EventKind.REVIVE):
            colour = brightened(_tint_of(scene, event.target), 1.6)
            emit(_SHIMMER, colour, position + up * 0.4, now, up)
            self._particles.wave(position + up * 0.15, up, 1.8, colour, now, 0.7)
        elif kind == EventKind.CAPTURE:
            colour = brightened(_tint_of(scene, event.actor), 1.5)
            emit(_FIREWORK, colour, position + up * 3.0, now, up)
            self._particles.wave(position + up * 0.1, up, scene.tuning.match.capture.radius, colour, now, 1.0)

    def note_broken_shield(self, event: Event, now: float) -> None:
        self._particles.emit(_SHARDS, brightened(SHIELD, 1.6), vec(event.position), now)

    def _mark(self, scene: Scene, place: Vec3, normal: Vec3, radius: float, now: float) -> None:
        """A scorch mark. It must not outlast what it is on, and light cover may go with a second's warning."""
        planet = scene.planet
        under = ray(at_tick(planet.collision, int(scene.planet_tick)), place, place - normal * 0.5)
        seconds = _MARK_SECONDS
        if under.hit:
            left = (planet.collision.states["goes"].item(under.piece) - scene.planet_tick) * TICK
            seconds = min(left, 1.0 if planet.pieces["toughness"].item(under.piece) else seconds)
        if under.hit or not planet.core:
            self._particles.wave(place, normal, radius, faded(NIGHT, 0.8), now, seconds, hole=0.0)

    def _blast(self, event: Event, now: float) -> None:
        position, radius, size = vec(event.position), event.radius, clamp(size_of(event), 0.1, 1.0)
        up = unit(position)
        centre = position + up * (0.5 * size)

        def emit(spray: Spray, colour: Colour) -> None:
            """A small blast is also briefer, and throws less."""
            number, seconds = math.ceil(spray.number * size), spray.seconds * math.sqrt(size)
            spray = spray._replace(number=number, seconds=seconds, thrust=spray.thrust * size)
            self._particles.emit(spray, colour, centre, now, up)

        smoke = Spray(9, 1.5, radius * 0.3, scatter=radius * 1.6, thrust=3.0, fall=-0.8, growth=1.8, brush=_SMOKE)
        flames = Spray(14, 0.55, radius * 0.26, scatter=radius * 2.8, thrust=2.0, growth=1.4, brush=_FLAME)
        emit(smoke, colour_of(0x5A4680, 0.8))
        emit(flames, brightened(ORANGE, 1.25))
        emit(_GLINT._replace(radius=radius * 0.6, seconds=0.14), _HOT)
        emit(_SPARKS._replace(number=30, seconds=0.8, radius=0.03, scatter=radius * 5.0), _HOT)
        emit(_CHIPS._replace(number=16, seconds=1.2, radius=0.07, scatter=radius * 3.0), WHITE)
        self._particles.wave(position + up * 0.2, up, radius, _HOT, now, 0.45 * math.sqrt(size))


def _tint_of(scene: Scene, slot: int) -> Colour:
    teams = scene.characters["net_state"]["team"][scene.characters["slot"] == slot]
    if len(teams):
        return team_tint(int(teams[0]))
    return team_tint(scene.players[slot].team) if slot in scene.players else CREAM
