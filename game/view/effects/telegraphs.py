"""Telegraphs NPC attacks: the glint before a burst, and the droid's wind-up, flames and open works."""

import math

from game.client.frame import Scene
from game.core.quat import quat, rotate
from game.core.vec import Vec3, cross, length, unit, vec
from game.sim.net_state import MoveMode, Signal, scale_of, velocity_of
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.view.characters.models.clockwork import NOZZLE
from game.view.characters.weapon_visuals import muzzle_of, weapon_of
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import GOLD, ORANGE, WHITE, brightened, colour_of, faded

_SHOWN = frozenset((Signal.WARNING, Signal.WIND_UP, Signal.BOOSTING, Signal.EXPOSED))
_ALARM = colour_of(0xFF2820)
_WORKS = brightened(colour_of(0x70FFD8), 1.4)
_RAY = Brush(tail=0.15, least_pixels=1.2)
_FLAME = Brush(tail=0.1, softness=0.6, light=0.2)

_PUFFS_A_SECOND = 24
_SMOKE = Spray(1, 0.7, 0.14, scatter=0.8, thrust=3.0, growth=3.2, brush=Brush(softness=1.0))
_SPARKS = Spray(3, 0.45, 0.018, scatter=6.0, thrust=3.0, fall=4.0, streak=0.04, brush=Brush(tail=0.2, light=0.3))
_STEAM = colour_of(0xF0E4FF, 0.55)

_GLINT_SECONDS = 0.18  # to open
_GLINT_SIZE = 0.035  # for each metre of distance, so that it is as visible far away as near


class Telegraphs:
    def __init__(self, particles: Particles) -> None:
        self._particles = particles
        self._onsets: dict[tuple[int, int], float] = {}  # by slot and signal
        self._puffs = 0

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        signals = enumerate(scene.characters["net_state"]["signal"].tolist())
        puffs = int(now * _PUFFS_A_SECOND)
        is_puff_due, self._puffs = puffs != self._puffs, puffs
        earlier, self._onsets = self._onsets, {}
        for row in [row for row, signal in signals if signal in _SHOWN]:
            posed = scene.characters[row]
            key = int(posed.slot), int(posed.net_state.signal)
            self._onsets[key] = earlier.get(key, now)
            if posed.culled or posed.net_state.mode == MoveMode.DEAD:
                continue
            age, signal = now - self._onsets[key], posed.net_state.signal
            if signal == Signal.WARNING:
                _draw_glint(sketch, scene, posed, age)
            elif signal == Signal.WIND_UP:
                booster = scene.tuning.species.of(posed.net_state.archetype).booster
                _draw_wind_up(sketch, posed, age / max(booster.windup_seconds, 0.01))
            elif signal == Signal.BOOSTING:
                _draw_flames(sketch, posed, 1.0 + 0.15 * math.sin(70.0 * now + posed.slot))
            else:
                _draw_works(sketch, scene, posed, age)
            if is_puff_due:
                self._puff(posed, now)

    def _puff(self, posed: PosedCharacter, now: float) -> None:
        chest = vec(posed.bones[Part.CHEST].position)
        if posed.net_state.signal == Signal.EXPOSED:
            self._particles.emit(_SPARKS, brightened(GOLD, 1.6), chest, now, unit(chest))
        elif posed.net_state.signal != Signal.WARNING:
            for nozzle in _nozzles(posed):
                self._particles.emit(_SMOKE, _STEAM, nozzle - unit(chest) * 0.4, now, -unit(chest))


def _draw_glint(sketch: ImmediateDraw, scene: Scene, posed: PosedCharacter, age: float) -> None:
    """A turning star at the muzzle."""
    muzzle = muzzle_of(posed, weapon_of(scene.tuning, posed.net_state.weapon).model)
    towards = scene.viewpoint.position - muzzle
    size = (0.25 + _GLINT_SIZE * length(towards)) * min(0.4 + age / _GLINT_SECONDS, 1.0)
    right = unit(cross(scene.viewpoint.up, towards))
    up, centre = unit(cross(towards, right)), muzzle + unit(towards) * 0.2
    sketch.dot(centre, size * 0.6, brightened(_ALARM, 1.3), Brush(softness=1.0))
    for quarter in range(4):
        angle = 2.5 * age + quarter * math.tau / 4
        tip = centre + (right * math.cos(angle) + up * math.sin(angle)) * size
        sketch.line(centre, tip, size * 0.1, _ALARM, taper=0.1)
        sketch.line(centre, tip, size * 0.045, brightened(WHITE, 1.5), _RAY, taper=0.1)


def _draw_wind_up(sketch: ImmediateDraw, posed: PosedCharacter, t: float) -> None:
    """A ring closes on the droid, and it leaves when the ring is shut."""
    t, feet = min(t, 1.0), vec(posed.root)
    up = unit(feet)
    sketch.disc(feet + up * 0.15, up, 2.0 - 1.5 * t, brightened(ORANGE, 1.5), 0.7)
    for nozzle in _nozzles(posed):
        sketch.dot(nozzle, 0.25 + 0.55 * t, brightened(ORANGE, 1.2 + t), GLOW)


def _draw_flames(sketch: ImmediateDraw, posed: PosedCharacter, reach: float) -> None:
    exhaust = -unit(unit(vec(posed.root)) * 12.0 + velocity_of(posed.net_state)) * reach
    for nozzle in _nozzles(posed):
        sketch.line(nozzle, nozzle + exhaust * 1.7, 0.24, brightened(ORANGE, 1.4), _FLAME, taper=0.3)
        sketch.line(nozzle, nozzle + exhaust * 0.8, 0.1, brightened(colour_of(0xFFF4C0), 1.8), _FLAME, taper=0.3)


def _draw_works(sketch: ImmediateDraw, scene: Scene, posed: PosedCharacter, age: float) -> None:
    chest = vec(posed.bones[Part.CHEST].position)
    towards, pulse = unit(scene.viewpoint.position - chest), 0.5 + 0.5 * math.cos(18.0 * age)
    sketch.dot(chest + towards * 0.3, 0.55, faded(_WORKS, 0.3 + 0.3 * pulse), GLOW)
    sketch.disc(chest + towards * 0.3, towards, 0.62 + 0.08 * pulse, _WORKS, 0.8)


def _nozzles(posed: PosedCharacter) -> list[Vec3]:
    chest = posed.bones[Part.CHEST]
    mouths = NOZZLE, Vec3(-NOZZLE.x, NOZZLE.y, NOZZLE.z)
    return [vec(chest.position) + rotate(quat(chest.rotation), mouth) * scale_of(chest) for mouth in mouths]
