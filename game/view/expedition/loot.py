"""Crystals and dropped cargo on the ground, and their flight to whoever gathers them."""

import math

from game.client.frame import Scene
from game.core.kernels import Table, Vector, inline, kernel, new_table
from game.core.quat import oriented
from game.core.scalars import clamp
from game.core.vec import X_AXIS, Vec3, length, lerp, unit, vec
from game.sim.events import Event, EventKind
from game.sim.expedition.pickups import Loot, Pickup
from game.sim.limits import TICK
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.view.effects.batch import InstancedProps
from game.view.effects.immediate_draw import Brush, ImmediateDraw
from game.view.effects.instance_buffer import InstanceBuffer, Motion, line, prop, spot
from game.view.effects.particles import Particles, Spray
from game.view.expedition import models
from game.view.hud.drawing.style import brightened, faded
from game.view.render.geoms import Node
from game.view.render.palette import CARGO, DROPPED_CARGO, RICH_CARGO, VAULT

_RANGE = 95.0  # from the eye: crystals are in sight during the drop
_TINTS_BY_KIND = {Loot.CRYSTAL: CARGO, Loot.RICH: RICH_CARGO, Loot.DROPPED: DROPPED_CARGO}
_TINTS = tuple(_TINTS_BY_KIND[kind] for kind in Loot)
_HOVER = Motion(bob=0.1, spin=1.1)
_WHIRL = Motion(spin=14.0)
_BLINKING_SECONDS, _BLINKS = 6.0, 2.5  # before it expires, and a second
_FLIGHT_SECONDS = 0.38

_SHAFT = Brush(tail=0.0, softness=1.0, light=0.6, least_pixels=1.5)
_SPARK = Brush(tail=0.2, light=0.4)
_TWINKLES = Spray(8, 0.5, 0.025, scatter=4.5, thrust=2.5, streak=0.04, brush=_SPARK)
_SPILL = Spray(24, 0.9, 0.05, scatter=7.0, thrust=7.0, fall=4.0, streak=0.04, brush=_SPARK)
_FOUNTAIN = Spray(60, 1.6, 0.05, scatter=5.0, thrust=22.0, fall=-2.0, streak=0.07, spread=0.5, brush=_SPARK)


class Flight:
    """A crystal on its way to whoever took it."""

    born: float
    offset: Vector  # from that player, who could outrun a flight that was fixed to the ground
    slot: int


class LootRenderer:
    def __init__(self, parent: Node, particles: Particles) -> None:
        self._crystals = InstancedProps(parent, models.crystals(), 1024)
        self._particles = particles
        self._flights, self._last_born = new_table(Flight, 24), -math.inf
        self._flights["born"] = -math.inf

    def note(self, scene: Scene, event: Event, now: float) -> None:
        position = vec(event.position)
        up = unit(position)
        if event.kind == EventKind.LOOT:
            for chest in scene.characters["bones"]["position"][scene.characters["slot"] == event.actor, Part.CHEST]:
                flight = self._flights[int(self._flights["born"].argmin())]
                flight.born = self._last_born = now
                flight.offset[:], flight.slot = position + up * 0.5 - vec(chest), event.actor
            self._particles.emit(_TWINKLES, brightened(CARGO, 1.6), position + up * 0.6, now, up)
        elif event.kind == EventKind.SPILL:
            self._particles.emit(_SPILL, brightened(DROPPED_CARGO, 1.5), position + up, now, up)
        elif event.kind in (EventKind.BANK, EventKind.BOARD):
            for colour in (CARGO, VAULT if event.kind == EventKind.BANK else RICH_CARGO):
                self._particles.emit(_FOUNTAIN, brightened(colour, 1.5), position + up, now, up)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if expedition := scene.expedition:
            usual, eye = float(expedition.rules.expedition.crystals.value), scene.viewpoint.position
            draw_pickups(sketch.strokes, self._crystals.buffer, expedition.pickups, usual, float(expedition.tick), eye)
        if now - self._last_born <= _FLIGHT_SECONDS:
            draw_flights(sketch.strokes, self._crystals.buffer, self._flights, scene.characters, now)
        self._crystals.flush()


@kernel
def draw_pickups(
    strokes: InstanceBuffer, crystals: InstanceBuffer, pickups: Table[Pickup], usual: float, tick: float, eye: Vec3
) -> None:
    """`usual` is the value of a common crystal."""
    for index in range(len(pickups)):
        pickup = pickups[index]
        place, seconds_left = vec(pickup.position), (pickup.expires - tick) * TICK
        blinked = pickup.expires > 0 and seconds_left < _BLINKING_SECONDS and seconds_left * _BLINKS % 1.0 < 0.4
        if pickup.value <= 0 or blinked or length(place - eye) >= _RANGE:
            continue
        up, tint = unit(place), _TINTS[pickup.kind % len(_TINTS)]
        size = clamp(0.95 * (pickup.value / usual) ** (1 / 3), 0.6, 1.6)
        prop(crystals, place + up * 0.2, oriented(up, X_AXIS), size, tint, _HOVER, place.x, 0)
        middle, halo = place + up * (0.2 + 0.55 * size), faded(tint, 0.45)
        spot(strokes, middle, size, halo)
        shaft = 2.5 if pickup.kind == Loot.CRYSTAL else 9.0  # it shows over a rise or a hedge
        line(strokes, middle, middle + up * shaft, 0.16 * size, halo, _SHAFT, 1.0)


@kernel
def draw_flights(
    strokes: InstanceBuffer, crystals: InstanceBuffer, flights: Table[Flight], posed: Table[PosedCharacter], now: float
) -> None:
    for index in range(len(flights)):
        flight, t = flights[index], (now - flights[index].born) / _FLIGHT_SECONDS
        for row in range(len(posed) if t <= 1.0 else 0):
            if posed[row].slot == flight.slot:
                chest = vec(posed[row].bones[Part.CHEST.value].position)
                start = chest + vec(flight.offset)
                head, tail = _on_arc(start, chest, max(t, 0.0)), _on_arc(start, chest, max(t - 0.25, 0.0))
                prop(crystals, head, oriented(unit(head), X_AXIS), 0.55 - 0.35 * t, CARGO, _WHIRL, 0.0, 0)
                line(strokes, head, tail, 0.1, brightened(CARGO, 1.5), _SHAFT, 1.0)


@inline
def _on_arc(start: Vec3, end: Vec3, t: float) -> Vec3:
    return lerp(start, end, t * t) + unit(start) * (0.6 * math.sin(t * math.pi))
