"""Crystals and dropped cargo on the ground, and their flight to whoever gathers them."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath, PandaNode

from game.client.frame import Scene
from game.client.journey import Journey
from game.core.arrays import dots, units
from game.core.vec import Vec3, lerp, unit, vec
from game.sim.events import Event, EventKind
from game.sim.expedition.pickups import Loot
from game.sim.limits import TICK
from game.tuning.skeleton import Part
from game.view.effects.particles import Particles, Spray
from game.view.effects.sketch import GLOW, Brush, Sketch
from game.view.expedition import models
from game.view.expedition.trinkets import Motion, Trinkets, upright
from game.view.hud.style import brightened
from game.view.palette import CARGO, DROPPED_CARGO, RICH_CARGO, VAULT

_RANGE = 95.0  # from the eye: crystals are in sight during the drop
_TINTS = np.array([{Loot.CRYSTAL: CARGO, Loot.RICH: RICH_CARGO, Loot.DROPPED: DROPPED_CARGO}[kind] for kind in Loot])
_HALOS = _TINTS * (1.0, 1.0, 1.0, 0.45)
_HOVER = Motion(bob=0.1, spin=1.1)
_BLINKING_SECONDS, _BLINKS = 6.0, 2.5  # before it expires, and a second
_FLIGHT_SECONDS = 0.38

_SHAFT = Brush(tail=0.0, softness=1.0, light=0.6, least_pixels=1.5)
_SPARK = Brush(tail=0.2, light=0.4)
_TWINKLES = Spray(8, 0.5, 0.025, scatter=4.5, thrust=2.5, streak=0.04, brush=_SPARK)
_SPILL = Spray(24, 0.9, 0.05, scatter=7.0, thrust=7.0, fall=4.0, streak=0.04, brush=_SPARK)
_FOUNTAIN = Spray(60, 1.6, 0.05, scatter=5.0, thrust=22.0, fall=-2.0, streak=0.07, spread=0.5, brush=_SPARK)


class _Flight(NamedTuple):
    born: float
    offset: Vec3  # from its taker, who could outrun a flight that was fixed to the ground
    slot: int


class Pickups:
    def __init__(self, parent: "NodePath[PandaNode]", particles: Particles) -> None:
        self._crystals = Trinkets(parent, models.crystals(), 1024)
        self._particles = particles
        self._flights: deque[_Flight] = deque(maxlen=24)

    def note(self, scene: Scene, event: Event, now: float) -> None:
        position = vec(event.position)
        up = unit(position)
        if event.kind == EventKind.LOOT:
            for chest in _chests_of(scene, event.actor):
                self._flights.append(_Flight(now, position + up * 0.5 - chest, int(event.actor)))
            self._particles.emit(_TWINKLES, brightened(CARGO, 1.6), position + up * 0.6, now, up)
        elif event.kind == EventKind.SPILL:
            self._particles.emit(_SPILL, brightened(DROPPED_CARGO, 1.5), position + up, now, up)
        elif event.kind in (EventKind.BANK, EventKind.BOARD):
            for colour in (CARGO, VAULT if event.kind == EventKind.BANK else RICH_CARGO):
                self._particles.emit(_FOUNTAIN, brightened(colour, 1.5), position + up, now, up)

    def draw(self, sketch: Sketch, scene: Scene, now: float) -> None:
        if scene.journey:
            self._draw_lying(sketch, scene.journey, scene.viewpoint.position)
            self._draw_flights(sketch, scene, now)
        self._crystals.flush()

    def _draw_lying(self, sketch: Sketch, journey: Journey, eye: Vec3) -> None:
        lying = journey.pickups[journey.pickups["value"] > 0]
        offsets, seconds_left = lying["position"] - eye, (lying["expires"] - journey.tick) * TICK
        blinked = (lying["expires"] > 0) & (seconds_left < _BLINKING_SECONDS) & (seconds_left * _BLINKS % 1.0 < 0.4)
        lying = lying[(dots(offsets, offsets) < _RANGE * _RANGE) & ~blinked]
        if not len(lying):
            return
        places, kinds = lying["position"], lying["kind"]
        ups = units(places)
        sizes = np.clip(0.95 * np.cbrt(lying["value"] / journey.rules.expedition.crystals.value), 0.6, 1.6)
        self._crystals.add(places + ups * 0.2, upright(places), sizes, _TINTS[kinds], _HOVER, places[:, 0])
        middles = places + ups * (0.2 + 0.55 * sizes[:, np.newaxis])
        sketch.lines(middles, middles, sizes, _HALOS[kinds], GLOW)
        shafts = np.where(kinds == Loot.CRYSTAL, 2.5, 9.0)[:, np.newaxis]  # they show over a rise or a hedge
        sketch.lines(middles, middles + ups * shafts, 0.16 * sizes, _HALOS[kinds], _SHAFT)

    def _draw_flights(self, sketch: Sketch, scene: Scene, now: float) -> None:
        while self._flights and now - self._flights[0].born > _FLIGHT_SECONDS:
            self._flights.popleft()
        for born, offset, slot in self._flights:
            for chest in _chests_of(scene, slot):
                share = (now - born) / _FLIGHT_SECONDS
                head, tail = (_on_arc(chest + offset, chest, max(at, 0.0)) for at in (share, share - 0.25))
                places = np.array([head])
                self._crystals.add(places, upright(places), 0.55 - 0.35 * share, CARGO, Motion(spin=14.0))
                sketch.line(head, tail, 0.1, brightened(CARGO, 1.5), _SHAFT)


def _chests_of(scene: Scene, slot: int) -> list[Vec3]:
    """One, or none if that character is not known."""
    chests = scene.characters["bodies"]["position"][scene.characters["slot"] == slot, Part.CHEST, :3]
    return [Vec3(*chest) for chest in chests.tolist()]


def _on_arc(start: Vec3, end: Vec3, share: float) -> Vec3:
    return lerp(start, end, share * share) + unit(start) * (0.6 * math.sin(share * math.pi))
