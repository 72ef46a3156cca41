"""Telegraphs NPC attacks: the glint before a burst, and the droid's wind-up, flames and open works."""

import math

from game.client.frame import Scene
from game.core.kernels import inline, kernel
from game.core.quat import quat, rotate
from game.core.vec import Vec3, cross, length, unit, vec
from game.sim.net_state import MoveMode, Signal, scale_of, velocity_of
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.tuning.weapons import WeaponTable
from game.view.characters.models.clockwork import NOZZLE
from game.view.characters.weapon_visuals import held_by, muzzle_of, weapon_table_of
from game.view.effects.immediate_draw import PEN, Brush, ImmediateDraw
from game.view.effects.instance_buffer import InstanceBuffer, disc, line, spot
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import GOLD, ORANGE, WHITE, brightened, colour_of, faded

_SHOWN = frozenset((Signal.WARNING, Signal.WIND_UP, Signal.BOOSTING, Signal.EXPOSED))
_ALARM = colour_of(0xFF2820)
_WORKS = brightened(colour_of(0x70FFD8), 1.4)
_FLAME_CORE = brightened(colour_of(0xFFF4C0), 1.8)
_OTHER_NOZZLE = Vec3(-NOZZLE.x, NOZZLE.y, NOZZLE.z)
_HAZE = Brush(softness=1.0)
_RAY = Brush(tail=0.15, least_pixels=1.2)
_FLAME = Brush(tail=0.1, softness=0.6, light=0.2)

_PUFFS_A_SECOND = 24
_SMOKE = Spray(1, 0.7, 0.14, scatter=0.8, thrust=3.0, growth=3.2, brush=_HAZE)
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
        puffs, view, weapons = int(now * _PUFFS_A_SECOND), scene.viewpoint, weapon_table_of(scene.tuning)
        is_puff_due, self._puffs = puffs != self._puffs, puffs
        earlier, self._onsets = self._onsets, {}
        for row, signal in [(row, signal) for row, signal in signals if signal in _SHOWN]:
            posed = scene.characters[row]
            key, state = (posed.slot, signal), posed.net_state
            self._onsets[key] = onset = earlier.get(key, now)
            if posed.culled or state.mode == MoveMode.DEAD:
                continue
            wind_up = max(scene.tuning.species.of(state.archetype).booster.windup_seconds, 0.01)
            draw_telegraph(sketch.strokes, sketch.discs, posed, weapons, view.position, view.up, now - onset, wind_up)
            if is_puff_due:
                self._puff(posed, now)

    def _puff(self, posed: PosedCharacter, now: float) -> None:
        chest = vec(posed.bones[Part.CHEST].position)
        if posed.net_state.signal == Signal.EXPOSED:
            self._particles.emit(_SPARKS, brightened(GOLD, 1.6), chest, now, unit(chest))
        elif posed.net_state.signal != Signal.WARNING:
            for nozzle in _nozzles(posed):
                self._particles.emit(_SMOKE, _STEAM, nozzle - unit(chest) * 0.4, now, -unit(chest))


@kernel
def draw_telegraph(
    strokes: InstanceBuffer,
    discs: InstanceBuffer,
    posed: PosedCharacter,
    weapons: WeaponTable,
    eye: Vec3,
    top: Vec3,
    age: float,
    wind_up_seconds: float,
) -> None:
    """`top` is the camera's up, and `age` is that of the signal."""
    signal = posed.net_state.signal
    if signal == Signal.WARNING:
        _draw_glint(strokes, muzzle_of(posed, held_by(posed.net_state, weapons).model), eye, top, age)
    elif signal == Signal.WIND_UP:
        _draw_wind_up(strokes, discs, posed, min(age / wind_up_seconds, 1.0))
    elif signal == Signal.BOOSTING:
        _draw_flames(strokes, posed, 1.0 + 0.15 * math.sin(70.0 * age + posed.slot))
    else:
        _draw_works(strokes, discs, vec(posed.bones[Part.CHEST.value].position), eye, age)


@inline
def _draw_glint(strokes: InstanceBuffer, muzzle: Vec3, eye: Vec3, top: Vec3, age: float) -> None:
    """A turning star."""
    towards = eye - muzzle
    size = (0.25 + _GLINT_SIZE * length(towards)) * min(0.4 + age / _GLINT_SECONDS, 1.0)
    right = unit(cross(top, towards))
    up, centre = unit(cross(towards, right)), muzzle + unit(towards) * 0.2
    line(strokes, centre, centre, size * 0.6, brightened(_ALARM, 1.3), _HAZE, 1.0)
    for quarter in range(4):
        angle = 2.5 * age + quarter * math.tau / 4
        tip = centre + (right * math.cos(angle) + up * math.sin(angle)) * size
        line(strokes, centre, tip, size * 0.1, _ALARM, PEN, 0.1)
        line(strokes, centre, tip, size * 0.045, brightened(WHITE, 1.5), _RAY, 0.1)


@inline
def _draw_wind_up(strokes: InstanceBuffer, discs: InstanceBuffer, posed: PosedCharacter, t: float) -> None:
    """A ring closes on the droid, and it leaves when the ring is shut."""
    feet = vec(posed.root)
    disc(discs, feet + unit(feet) * 0.15, unit(feet), 2.0 - 1.5 * t, brightened(ORANGE, 1.5), 0.7)
    for nozzle in _nozzles(posed):
        spot(strokes, nozzle, 0.25 + 0.55 * t, brightened(ORANGE, 1.2 + t))


@inline
def _draw_flames(strokes: InstanceBuffer, posed: PosedCharacter, reach: float) -> None:
    exhaust = -unit(unit(vec(posed.root)) * 12.0 + velocity_of(posed.net_state)) * reach
    for nozzle in _nozzles(posed):
        line(strokes, nozzle, nozzle + exhaust * 1.7, 0.24, brightened(ORANGE, 1.4), _FLAME, 0.3)
        line(strokes, nozzle, nozzle + exhaust * 0.8, 0.1, _FLAME_CORE, _FLAME, 0.3)


@inline
def _draw_works(strokes: InstanceBuffer, discs: InstanceBuffer, chest: Vec3, eye: Vec3, age: float) -> None:
    towards, pulse = unit(eye - chest), 0.5 + 0.5 * math.cos(18.0 * age)
    spot(strokes, chest + towards * 0.3, 0.55, faded(_WORKS, 0.3 + 0.3 * pulse))
    disc(discs, chest + towards * 0.3, towards, 0.62 + 0.08 * pulse, _WORKS, 0.8)


@inline
def _nozzles(posed: PosedCharacter) -> tuple[Vec3, Vec3]:
    chest = posed.bones[Part.CHEST.value]
    middle, turn, size = vec(chest.position), quat(chest.rotation), scale_of(chest)
    return middle + rotate(turn, NOZZLE) * size, middle + rotate(turn, _OTHER_NOZZLE) * size
