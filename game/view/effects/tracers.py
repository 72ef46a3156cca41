"""Muzzle flashes, embers, tracers, and flying teapots and croquet balls.

The simulated bullet leaves the chest. Its tracer starts at the drawn muzzle, and joins that path within a few metres.
"""

import math
from typing import NamedTuple

from panda3d.core import NodePath, PandaNode

from game.client.frame import Scene, Tracer
from game.core.kernels import Array, Table, Vector, inline, kernel, new_table
from game.core.scalars import mix, ramp
from game.core.vec import X_AXIS, ZERO, Vec3, cross, length, lerp, store, tangent, turned, unit, vec
from game.planet.models.crockery import teapot
from game.planet.models.paints import TEAL
from game.protocol.events import SHOT_CYCLE
from game.sim.events import Event, EventFlag, EventKind, is_of, kinds_of
from game.sim.posed_character import PosedCharacter
from game.tuning.weapons import WeaponModel
from game.view.characters.weapon_visuals import muzzle_of
from game.view.croquet.model import ball_mesh
from game.view.effects.batch import Batch
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.effects.instance_buffer import Brush, Colour, InstanceBuffer, disc, line, spot, write
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import CREAM, GOLD, ORANGE, WHITE, brightened, colour_of, faded, ink_in
from game.view.render.geoms import shape_geom
from game.view.render.palette import TEAM_COLOURS, tint_in
from game.view.render.shaders import load_shader

_JOINING_DISTANCE = 10.0
_SAME_ORIGIN = 1.5
_FLASH_SECONDS = 0.06
_WAKE_SECONDS = 0.16
_TUMBLE = 9.0  # radians a second

CORE = Brush(tail=0.0, light=0.3, least_pixels=1.0)
_WAKE = CORE._replace(tail=0.3)
_HALO = Brush(tail=0.0, softness=1.0, light=0.5, least_pixels=3.5)
_RECENT = 48
_TEAPOT_SCALE = 0.14
_BALL_ROLL = 22.0  # radians a second: a true roll would be a blur
_BALL_IN_HAND, _BALL_SWELLS_BY = 0.06, 4.0  # its radius, and the distance in which it grows to its full size
_EMBERS = Spray(3, 0.14, 0.012, scatter=3.0, thrust=14.0, streak=0.02, brush=CORE)
_EMBER_COLOUR = brightened(GOLD, 1.5)


class _Look(NamedTuple):
    flash_radius: float
    flash_colour: Colour
    trail: float = 0.0  # its length
    radius: float = 0.0


_LOOKS_BY_MODEL = {
    WeaponModel.RIFLE: _Look(0.3, colour_of(0xFFD060), trail=7.0, radius=0.022),
    WeaponModel.REPEATER: _Look(0.2, colour_of(0xA0F0FF), trail=3.5, radius=0.014),
    WeaponModel.CONE: _Look(0.55, colour_of(0xFF9AE0)),
    WeaponModel.TEAPOT: _Look(0.45, colour_of(0xFFF4E0)),
    WeaponModel.BLADE: _Look(0.2, colour_of(0xFFFFFF), trail=3.0, radius=0.03),
    WeaponModel.CROQUET: _Look(0.3, colour_of(0xFFB0C8)),
}
_LOOKS = tuple(_LOOKS_BY_MODEL[model] for model in WeaponModel)
_LANDINGS = kinds_of(EventKind.IMPACT, EventKind.HIT, EventKind.BIRD_HIT, EventKind.BOSS_HIT)


class Firing:
    """A recent shot."""

    fired_at: float
    actor: int
    number: int
    team: int
    model: int
    origin: Vector
    muzzle: Vector
    direction: Vector
    landed_at: float  # at close range a bullet lands before any frame has shown it, and leaves only a wake
    end: Vector


@kernel
def note_firings(
    firings: Table[Firing], count: int, events: Table[Event], characters: Table[PosedCharacter], now: float
) -> int:
    """Record shots and where they land, in a ring buffer that has had `count` shots. Returns the new count."""
    for index in range(len(events)):
        event = events[index]
        if event.kind == EventKind.SHOT:
            firing, count = firings[count % len(firings)], count + 1
            firing.fired_at, firing.landed_at, firing.actor, firing.number = now, -math.inf, event.actor, event.shot
            firing.model, firing.team = event.model, 0
            store(firing.origin, vec(event.position))
            store(firing.direction, vec(event.direction))
            store(firing.muzzle, _drawn_muzzle(firing, characters, vec(event.position)))
        elif is_of(event, _LANDINGS) and not event.flags & EventFlag.SPLASH:
            for row in range(min(count, len(firings))):
                firing = firings[row]
                is_echo = firing.landed_at > -math.inf and length(vec(firing.end) - vec(event.position)) < _SAME_ORIGIN
                if firing.actor == event.actor and (firing.number - event.shot) % SHOT_CYCLE == 0 and not is_echo:
                    firing.landed_at = now
                    store(firing.end, vec(event.position))
    return count


@kernel
def draw_shots(
    strokes: InstanceBuffer,
    discs: InstanceBuffer,
    teapots: InstanceBuffer,
    balls: InstanceBuffer,
    firings: Table[Firing],
    tracers: Table[Tracer],
    characters: Table[PosedCharacter],
    teams: Array,
    now: float,
) -> None:
    for index in range(len(firings)):
        firing, look = firings[index], _LOOKS[firings[index].model]
        if 0.0 <= now - firing.fired_at < _FLASH_SECONDS:
            muzzle = _drawn_muzzle(firing, characters, vec(firing.muzzle))
            _draw_flash(strokes, muzzle, vec(firing.direction), look)
        left = 1.0 - (now - firing.landed_at) / _WAKE_SECONDS
        if 0.0 < left <= 1.0 and look.trail:
            end, colour = vec(firing.end), faded(brightened(ink_in(teams, firing.team), 1.4), left)
            line(strokes, end, lerp(end, vec(firing.muzzle), left), 0.014, colour, _WAKE, 1.0)

    for index in range(len(tracers)):
        tracer = tracers[index]
        ink = ink_in(teams, tracer.team)
        position, direction, flown = vec(tracer.position), unit(vec(tracer.velocity)), tracer.flown
        offset = _muzzle_offset(firings, position - direction * flown, tracer.team)
        offset = ZERO if tracer.orbits else offset
        head = position + offset * max(1.0 - flown / _JOINING_DISTANCE, 0.0)
        if tracer.growth > 0.0:
            _draw_wave(discs, head, direction, tracer, ink)
        elif tracer.model == WeaponModel.TEAPOT:
            _draw_teapot(strokes, teapots, head, direction, tracer, ink)
        elif tracer.model == WeaponModel.CROQUET:
            _draw_ball(strokes, balls, head, direction, tracer, brightened(tint_in(teams, tracer.team), 1.5))
        else:
            look = _LOOKS[tracer.model if _LOOKS[tracer.model].trail else WeaponModel.RIFLE.value]
            trail, halo = min(look.trail, flown), brightened(tint_in(teams, tracer.team), 1.5)
            tail = position - direction * trail + offset * max(1.0 - (flown - trail) / _JOINING_DISTANCE, 0.0)
            line(strokes, head, tail, look.radius * 5.0, halo, _HALO, 0.5)
            line(strokes, head, tail, look.radius, brightened(CREAM, 1.6), CORE, 0.5)


@inline
def _drawn_muzzle(firing: Firing, characters: Table[PosedCharacter], fallback: Vec3) -> Vec3:
    """The shooter's muzzle, or `fallback` if the shooter is not drawn. Also sets `firing.team`."""
    for index in range(len(characters)):
        posed = characters[index]
        if posed.slot == firing.actor:
            firing.team = posed.net_state.team
            return fallback if posed.culled else muzzle_of(posed, firing.model)
    return fallback


@inline
def _muzzle_offset(firings: Table[Firing], origin: Vec3, team: int) -> Vec3:
    offset, newest = ZERO, -math.inf
    for index in range(len(firings)):
        firing = firings[index]
        if firing.team == team and firing.fired_at > newest and length(vec(firing.origin) - origin) < _SAME_ORIGIN:
            offset, newest = vec(firing.muzzle) - vec(firing.origin), firing.fired_at
    return offset


@inline
def _draw_flash(strokes: InstanceBuffer, muzzle: Vec3, direction: Vec3, look: _Look) -> None:
    colour, size = brightened(look.flash_colour, 1.4), look.flash_radius
    spot(strokes, muzzle, size, colour)
    line(strokes, muzzle, muzzle + direction * (size * 2.5), size * 0.25, brightened(WHITE, 1.5), CORE, 0.1)
    side = tangent(X_AXIS, direction)
    for petal in range(5):
        tip = muzzle + (turned(side, direction, math.tau * petal / 5 + muzzle.x * 40.0) + direction) * size
        line(strokes, muzzle, tip, size * 0.12, colour, CORE, 0.2)


@inline
def _draw_wave(discs: InstanceBuffer, at: Vec3, direction: Vec3, tracer: Tracer, ink: Colour) -> None:
    """The front ring is as wide as the cone that hits. Fainter ones trail it."""
    strength = 1.0 - 0.6 * tracer.age / tracer.lifetime
    for ring in range(4):
        behind = ring * 0.22 * tracer.age
        colour = faded(brightened(ink, 1.5), strength * (1.0 - ring / 4))
        radius = tracer.radius + tracer.growth * (tracer.age - behind)
        disc(discs, at - vec(tracer.velocity) * behind, direction, radius, colour, 0.62)


@inline
def _draw_teapot(
    strokes: InstanceBuffer, teapots: InstanceBuffer, at: Vec3, direction: Vec3, tracer: Tracer, ink: Colour
) -> None:
    ahead = tangent(direction, unit(at))
    axle = cross(ahead, unit(at))
    back = -turned(ahead, axle, -_TUMBLE * tracer.age)
    top = cross(back, axle)
    place = at.x, at.y, at.z, 0.0
    write(teapots, place + (back.x, back.y, back.z, 0.0, axle.x, axle.y, axle.z, 0.0, top.x, top.y, top.z, 0.0))
    line(strokes, at, at - direction * min(tracer.flown, 2.5), 0.3, faded(ink, 0.7), _HALO, 0.3)
    spot(strokes, at - back * 0.32, 0.22, brightened(ORANGE, 2.0))


@inline
def _draw_ball(
    strokes: InstanceBuffer, balls: InstanceBuffer, at: Vec3, direction: Vec3, tracer: Tracer, tint: Colour
) -> None:
    """It swells as it leaves the mallet, and shrinks away at the end. In orbit, croquet/effects.py draws its trail."""
    grown = 1.0 if tracer.orbits else ramp(tracer.flown, 0.0, _BALL_SWELLS_BY)
    radius = mix(_BALL_IN_HAND, max(tracer.radius * 1.2, 0.15), grown) * ramp(tracer.lifetime - tracer.age, 0.0, 0.12)
    axle = cross(unit(at), tangent(direction, unit(at)))
    top = turned(unit(at), axle, _BALL_ROLL * tracer.age) * radius
    front, side = cross(axle, top), axle * radius
    place = at.x, at.y, at.z, 0.0
    write(balls, place + (front.x, front.y, front.z, 0.0, side.x, side.y, side.z, 0.0, top.x, top.y, top.z, 0.0))
    if not tracer.orbits:
        line(strokes, at - direction * radius, at - direction * min(tracer.flown, 6.0), radius, tint, _HALO, 0.2)


class ShotEffects:
    def __init__(self, parent: "NodePath[PandaNode]", particles: Particles) -> None:
        self._particles = particles
        self._firings, self._count = new_table(Firing, _RECENT), 0
        self._firings["fired_at"] = self._firings["landed_at"] = -math.inf
        self._muzzles, self._directions = self._firings["muzzle"], self._firings["direction"]
        pot = teapot(TEAL).collision
        pot = pot.only(pot.centres[:, 2] > 0.0).moved(0, 0, -1.6).scaled(_TEAPOT_SCALE)
        self._teapots = Batch(parent, shape_geom(pot), load_shader("thrown.vert", "lit.frag"), 128)
        self._teapots.node.set_two_sided(True)
        self._balls = Batch(parent, shape_geom(ball_mesh()), load_shader("thrown.vert", "lit.frag"), 256)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        firings, characters = self._firings, scene.characters
        if len(scene.events):
            before = self._count
            self._count = note_firings(firings, before, scene.events, characters, now)
            for count in range(before, self._count):
                muzzle, direction = self._muzzles[count % _RECENT].tolist(), self._directions[count % _RECENT].tolist()
                self._particles.emit(_EMBERS, _EMBER_COLOUR, muzzle, now, direction)
        buffers = sketch.strokes, sketch.discs, self._teapots.buffer, self._balls.buffer
        draw_shots(*buffers, firings, scene.tracers, characters, TEAM_COLOURS, now)
        self._teapots.flush()
        self._balls.flush()
