"""Muzzle flashes and bullets in flight.

A shot truly leaves the chest. Its picture leaves the muzzle as drawn, and joins the true path within a few metres.
"""

import math
from collections import deque
from typing import NamedTuple

from panda3d.core import NodePath, PandaNode

from game.client.frame import Scene
from game.core.vec import X_AXIS, ZERO, Vec3, cross, length, lerp, tangent, turned, unit, vec
from game.planet.models.model import TEAL
from game.planet.models.ornaments import teapot
from game.protocol.events import SHOT_CYCLE
from game.sim.events import Event, EventKind, Mark
from game.tuning.weapons import Model, Projectile
from game.view.effects.batch import Batch
from game.view.effects.particles import Particles, Spray
from game.view.effects.sketch import GLOW, Brush, Sketch
from game.view.figure_meshes import muzzle_of
from game.view.geoms import shape_geom
from game.view.hud.style import CREAM, GOLD, ORANGE, WHITE, brightened, colour_of, faded, team_ink, team_tint
from game.view.shaders import load_shader

_JOINING_DISTANCE = 10.0
_SAME_ORIGIN = 1.5
_FLASH_SECONDS = 0.06
_WAKE_SECONDS = 0.16
_TEAPOT_SCALE = 0.14
_TUMBLE = 9.0  # radians a second

_CORE = Brush(tail=0.0, light=0.3, least_pixels=1.0)
_HALO = Brush(tail=0.0, softness=1.0, light=0.5, least_pixels=3.5)
_EMBERS = Spray(3, 0.14, 0.012, scatter=3.0, thrust=14.0, streak=0.02, brush=_CORE)


class _Look(NamedTuple):
    flash_radius: float
    flash_colour: int
    trail: float = 0.0  # its length
    radius: float = 0.0


_LOOKS = {
    Model.RIFLE: _Look(0.3, 0xFFD060, trail=7.0, radius=0.022),
    Model.REPEATER: _Look(0.2, 0xA0F0FF, trail=3.5, radius=0.014),
    Model.CONE: _Look(0.55, 0xFF9AE0),
    Model.TEAPOT: _Look(0.45, 0xFFF4E0),
    Model.BLADE: _Look(0.2, 0xFFFFFF, trail=3.0, radius=0.03),
}


class _Shot(NamedTuple):
    born: float
    actor: int
    number: int
    team: int
    model: Model
    origin: Vec3
    muzzle: Vec3
    direction: Vec3


class Shots:
    def __init__(self, solids: "NodePath[PandaNode]", particles: Particles) -> None:
        self._particles = particles
        self._recent: deque[_Shot] = deque(maxlen=48)
        self._wakes: deque[tuple[float, _Shot, Vec3]] = deque(maxlen=32)
        pot = teapot(TEAL).solid
        pot = pot.only(pot.centres[:, 2] > 0.0).moved(0, 0, -1.6).scaled(_TEAPOT_SCALE)
        self._teapots = Batch(solids, shape_geom(pot), load_shader("thrown.vert", "lit.frag"), 128)
        self._teapots.node.set_two_sided(True)

    def note(self, scene: Scene, event: Event, now: float) -> None:
        if event.kind == EventKind.SHOT:
            origin, direction = vec(event.position), vec(event.direction)
            muzzle, team = _drawn_muzzle(scene, event.actor) or (origin, 0)
            model = scene.tuning.weapons.weapons[event.weapon].model
            self._recent.append(_Shot(now, event.actor, event.shot, team, model, origin, muzzle, direction))
            self._particles.emit(_EMBERS, brightened(GOLD, 1.5), muzzle, now, direction)
        elif event.kind in (EventKind.IMPACT, EventKind.HIT, EventKind.BIRD_HIT) and not event.marks & Mark.SPLASH:
            # At close range a bullet lands before any frame has shown it.
            for shot in self._recent:
                if (
                    (shot.number - event.shot) % SHOT_CYCLE == 0
                    and shot.actor == event.actor
                    and _LOOKS[shot.model].trail
                ):
                    self._wakes.append((now, shot, vec(event.position)))

    def draw(self, sketch: Sketch, scene: Scene, now: float) -> None:
        for shot in self._recent:
            if now - shot.born < _FLASH_SECONDS:
                muzzle, _ = _drawn_muzzle(scene, shot.actor) or (shot.muzzle, 0)
                _draw_flash(sketch, muzzle, shot.direction, _LOOKS[shot.model])
        for born, shot, end in self._wakes:
            if (left := 1.0 - (now - born) / _WAKE_SECONDS) > 0.0:
                start = lerp(end, shot.muzzle, left)
                sketch.line(
                    end, start, 0.014, faded(brightened(team_ink(shot.team), 1.4), left), _CORE._replace(tail=0.3)
                )

        fields = ("position", "velocity", "flown", "age", "weapon", "team")
        for place, velocity, flown, age, weapon, team in zip(*(scene.tracers[f].tolist() for f in fields), strict=True):
            gun, direction = scene.tuning.weapons.weapons[weapon], unit(Vec3(*velocity))
            position = Vec3(*place)
            offset = self._muzzle_offset(position - direction * flown, team) if flown < 2 * _JOINING_DISTANCE else ZERO
            head = position + offset * _unjoined(flown)
            if gun.bullet.cone.growth:
                _draw_wave(sketch, head, direction, gun.bullet, age, team)
            elif gun.model == Model.TEAPOT:
                self._draw_teapot(sketch, head, direction, age, flown, team)
            else:
                look = _LOOKS[gun.model] if _LOOKS[gun.model].trail else _LOOKS[Model.RIFLE]
                trail = min(look.trail, flown)
                tail = position - direction * trail + offset * _unjoined(flown - trail)
                sketch.line(head, tail, look.radius * 5.0, brightened(team_tint(team), 1.5), _HALO, taper=0.5)
                sketch.line(head, tail, look.radius, brightened(CREAM, 1.6), _CORE, taper=0.5)
        self._teapots.flush()

    def _muzzle_offset(self, origin: Vec3, team: int) -> Vec3:
        for shot in reversed(self._recent):
            if shot.team == team and length(shot.origin - origin) < _SAME_ORIGIN:
                return shot.muzzle - shot.origin
        return ZERO

    def _draw_teapot(
        self, sketch: Sketch, position: Vec3, direction: Vec3, age: float, flown: float, team: int
    ) -> None:
        ahead = tangent(direction, unit(position))
        axle = cross(ahead, unit(position))
        spout = turned(ahead, axle, -_TUMBLE * age)
        self._teapots.add(*position, 0.0, *-spout, 0.0, *axle, 0.0, *cross(-spout, axle), 0.0)
        sketch.line(position, position - direction * min(flown, 2.5), 0.3, faded(team_ink(team), 0.7), _HALO, taper=0.3)
        sketch.dot(position + spout * 0.32, 0.22, brightened(ORANGE, 2.0), GLOW)


def _unjoined(flown: float) -> float:
    return max(1.0 - flown / _JOINING_DISTANCE, 0.0)


def _drawn_muzzle(scene: Scene, slot: int) -> tuple[Vec3, int] | None:
    """With the shooter's team. None if the shooter is not drawn."""
    slots = scene.characters["slot"].tolist()
    if slot not in slots:
        return None
    shown = scene.characters[slots.index(slot)]
    model = scene.tuning.weapons.weapons[shown.figure.weapon].model
    return muzzle_of(shown, model), int(shown.figure.team)


def _draw_flash(sketch: Sketch, muzzle: Vec3, direction: Vec3, look: _Look) -> None:
    colour, size = brightened(colour_of(look.flash_colour), 1.4), look.flash_radius
    sketch.dot(muzzle, size, colour, GLOW)
    sketch.line(muzzle, muzzle + direction * (size * 2.5), size * 0.25, brightened(WHITE, 1.5), _CORE, taper=0.1)
    side = tangent(X_AXIS, direction)
    for petal in range(5):
        tip = muzzle + (turned(side, direction, math.tau * petal / 5 + muzzle.x * 40.0) + direction) * size
        sketch.line(muzzle, tip, size * 0.12, colour, _CORE, taper=0.2)


def _draw_wave(sketch: Sketch, front: Vec3, direction: Vec3, bullet: Projectile, age: float, team: int) -> None:
    """The front ring is as wide as the cone that hits. Fainter ones trail it."""
    strength = 1.0 - 0.6 * age / bullet.seconds
    for ring in range(4):
        behind = ring * 0.22 * age
        colour = faded(brightened(team_ink(team), 1.5), strength * (1.0 - ring / 4))
        radius = bullet.radius + bullet.cone.growth * (age - behind)
        sketch.disc(front - direction * (bullet.speed * behind), direction, radius, colour, hole=0.62)
