"""Counts the falls of bots into chasms, from where they truly are."""

from dataclasses import dataclass

import numpy as np

from game.core.vec import Vec3, length, unit
from game.planet.biome import MAX_RELIEF
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import INTACT, at_tick
from game.planet.traces import ray
from game.sim.character.pockets import is_over_pocket
from game.sim.events import EventKind
from game.sim.limits import ticks
from game.sim.net_state import MoveMode

DEEP = 3.0  # metres under where the ground was. No hand reaches the lip from there

_JUDGED_TICKS = 3
_SHORT_WARNING = ticks(1.5)
_AFOOT = (MoveMode.GROUND, MoveMode.SLIDE, MoveMode.TRAVERSE)


@dataclass
class Fall:
    slot: int
    tick: int  # at which it last stood
    place: Vec3  # and where
    forced: bool
    fatal: bool = False


class FallWatch:
    """Call `judge` after each step.

    A fall begins when a living bot is DEEP under where the intact ground was, whether or not it then saves itself,
    and ends when it stands or dies. It is forced only if a quake threw the bot off its feet, or if its floor was shot
    away: it went within 1.5 s of its break being decided.
    """

    def __init__(self, world, slots):
        self.falls = []
        self._world, self._slots, self._falling = world, np.array(slots), {}
        self._stood = dict.fromkeys(slots, (world.tick, Vec3(0.0, 0.0, 1.0)))
        self._intact, self._quaked = at_tick(world.planet.collision, INTACT), -1
        self._goes = world.planet.collision.states["goes"].copy()
        self._sudden = np.zeros(len(self._goes), bool)

    def judge(self, events):
        world = self._world
        if len(events) and EventKind.QUAKE.value in events["kind"]:
            self._quaked = world.tick
        if world.tick % _JUDGED_TICKS:
            return
        goes = world.planet.collision.states["goes"]
        if len(changed := np.flatnonzero(goes != self._goes)):
            self._goes[changed], self._sudden[changed] = goes[changed], goes[changed] - world.tick <= _SHORT_WARNING
        characters = world.characters
        states = zip(
            *(characters[field][self._slots].tolist() for field in ("mode", "aboard", "position")), strict=True
        )
        for slot, (mode, aboard, position) in zip(self._slots.tolist(), states, strict=True):
            feet = Vec3(*position)
            if mode == MoveMode.DEAD or aboard:
                if fall := self._falling.pop(slot, None):
                    fall.fatal = not aboard
            elif mode in _AFOOT and length(feet) > world.planet.core + DEEP:
                self._stood[slot] = world.tick, feet
                self._falling.pop(slot, None)
            elif slot not in self._falling and self._is_deep(feet):
                self._falling[slot] = Fall(slot, *self._stood[slot], self._was_forced(*self._stood[slot]))
                self.falls.append(self._falling[slot])

    def _is_deep(self, feet):
        planet, up = self._world.planet, unit(feet)
        start, sky = feet + up * 0.5, planet.radius + MAX_RELIEF
        while length(start) < sky and (above := ray(self._intact, start, up * sky)).hit:
            if planet.pieces[above.piece].kind == PieceKind.PLATE:
                return length(above.point - feet) > DEEP and not is_over_pocket(planet.collision, feet)
            start = above.point + up * 0.01
        return False

    def _was_forced(self, tick, place):
        floor = ray(at_tick(self._intact, tick), place + unit(place) * 0.5, place - unit(place)).piece
        shot_away = self._sudden[floor] and 0 <= self._goes[floor] - tick <= _JUDGED_TICKS
        return bool(shot_away or 0 <= self._quaked - tick <= _JUDGED_TICKS)
