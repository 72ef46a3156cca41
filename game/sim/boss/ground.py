"""The planet as the boss meets it: the crust that it rolls on, the props that it flattens, and its pocket."""

import math
from typing import NamedTuple

import numpy as np

from game.core.arrays import lengths, units
from game.core.kernels import Array
from game.core.vec import X_AXIS, Vec3, cross, length, tangent, turned, unit, vec
from game.planet.biome import MAX_RELIEF
from game.planet.breaking.breaks import break_pieces, break_tick, crust_under, of_kind, plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.planet import ExtractionPoints, Planet
from game.sim.limits import TICK_RATE

_TALL = 8.0  # metres: a charge does not roll over such a prop
_TRUNK = 1.2  # the most of a tall prop's radius that is taken to be at the ground
_AROUND = 6  # points at which the ground under its rim is tested
_SITE_ROOM = 6.0  # between a plate that it breaks and the ship's site, a checkpoint or a zone's middle
_WIDEST_POCKET = 12.0  # a plate's radius. A wider one is a poor choice, since it takes too much of the field
_CANDIDATES = 40


class Floor(NamedTuple):
    point: Vec3  # where the crust is, or was
    plate: int


class Lane(NamedTuple):
    """A stretch of a great circle that the boss will roll along."""

    centre: Vec3
    heading: Vec3
    metres: float
    tick: int  # at which it sets off
    speed: float


class Ground:
    def __init__(self, planet: Planet, points: ExtractionPoints, radius: float) -> None:
        self.ship = vec(points.ship.position)
        self._planet, self._radius, self._kinds = planet, radius, planet.pieces["kind"].copy()
        self._states = planet.collision.states
        self._sites = np.vstack([points.ship.position, points.checkpoints["position"], planet.zones["position"]])

        # A standing prop is one point, and a fallen one three along its length.
        pieces, standing, fallen = planet.pieces, of_kind(planet, PieceKind.PROP), of_kind(planet, PieceKind.FALLEN)
        pivots = pieces["centre"][fallen]
        lying = np.cross(pieces["axis"][fallen], units(pivots)) * pieces["height"][pieces["replaces"][fallen], None]
        self._props = np.concatenate([standing, fallen, fallen, fallen])
        self._places = np.vstack([pieces["centre"][standing], *(pivots + lying * t for t in (0.15, 0.5, 0.85))])
        self._is_tall = (pieces["height"][self._props] >= _TALL) & (pieces["kind"][self._props] == PieceKind.PROP)
        halves = pieces["radius"][self._props] / 2.0
        self._reaches = radius + np.where(pieces["height"][self._props] < _TALL, halves, np.minimum(halves, _TRUNK))
        self._reaches[len(standing) :] = radius + 2.0 * _TRUNK

    def floor(self, place: Vec3) -> Floor:
        planet = self._planet
        found = crust_under(planet.collision, self._kinds, planet.radius, place)
        return Floor(unit(place) * max(length(found.point), planet.radius - MAX_RELIEF), found.piece)

    def goes(self, plate: int) -> int:
        return int(self._states["goes"][plate])

    def rim(self, place: Vec3, share: float) -> list[Floor]:
        """The floor around `place`, at a fraction of the boss's radius."""
        up = unit(place)
        outwards = tangent(X_AXIS, up) * (self._radius * share)
        return [self.floor(place + turned(outwards, up, math.tau * step / _AROUND)) for step in range(_AROUND)]

    def nest(self, distance: float) -> Vec3:
        """Open, lasting ground about so far from the ship's site."""
        planet, places = self._planet, self._planet.spawns["position"]
        plates = planet.pieces[plates_under(planet, places)]
        goes_early = (plates["quake"] > 0) | (plates["toughness"] > 0.0) | (plates["loose"] != 0)
        from_sites = lengths(places[:, np.newaxis] - self._sites).min(axis=1)
        misfit = np.abs(lengths(places - self.ship) - distance) + 3.0 * np.maximum(14.0 - from_sites, 0.0)
        return self.floor(vec(places[np.argmin(misfit + 100.0 * goes_early)])).point

    def flatten(self, lane: Lane, earliest: int, stops: bool = False) -> int | None:
        """Have each prop in a lane break as the boss reaches it, or at `earliest`.

        If it `stops`, the lane ends at the first tall prop ahead, whose index is returned.
        """
        up, size = unit(lane.centre), length(lane.centre)
        near = np.flatnonzero(np.abs(self._places @ cross(up, lane.heading)) < self._reaches)
        places, reaches, states = self._places[near], self._reaches[near], self._states[self._props[near]]
        angles = np.arctan2(places @ lane.heading, places @ up)
        ahead = (angles * size + reaches) % (math.tau * size) - 2.0 * reaches  # until it touches
        arrivals = lane.tick + np.maximum(ahead, 0.0) / max(lane.speed, 1.0) * TICK_RATE
        when = np.maximum(break_tick(arrivals.astype(np.int64)), earliest)
        doomed = (ahead < lane.metres) & (states["appears"] <= earliest) & (when < states["goes"])
        obstacle = None
        if stops and (tall := np.flatnonzero(doomed & self._is_tall[near] & (ahead > -1.0))).size:
            first = tall[np.argmin(ahead[tall])]
            obstacle, doomed = int(near[first]), doomed & (ahead < ahead[first])
        if doomed.any():
            break_pieces(self._planet, self._props[near[doomed]], when[doomed])
        return obstacle

    def clear(self, place: Vec3, reach: float, tick: int) -> None:
        """Have the props that stand within `reach` of `place` break."""
        standing = self._states["appears"][self._props] <= tick
        break_pieces(self._planet, self._props[standing & (lengths(self._places - place) < reach)], tick)

    def touches(self, obstacle: int, foot: Vec3) -> bool:
        return bool(math.dist(self._places[obstacle].tolist(), foot) < self._reaches[obstacle] + 0.5)

    def fell(self, obstacle: int, tick: int) -> None:
        break_pieces(self._planet, int(self._props[obstacle]), tick)

    def crack(self, plate: int, tick: int) -> bool:
        """Have a plate fall, unless it is too wide or too near a site."""
        if is_free := bool(self._is_free(np.array([plate]))[0] and self.goes(plate) > tick):
            break_pieces(self._planet, plate, tick)
        return is_free

    def call_pocket(self, foot: Vec3, distance: float, now: int, opens: int) -> Vec3:
        """The middle of a gap that the boss fits, about `distance` from it. It is open by the tick `opens`."""
        pieces, plates = self._planet.pieces, of_kind(self._planet, PieceKind.PLATE)
        centres, is_open = pieces["centre"][plates], self._states["goes"][plates] <= opens
        apart, beyond = lengths(centres - foot), pieces["radius"][plates] + self._radius
        misfit = np.abs(apart - distance) + 0.25 * lengths(centres - self.ship) - 4.0 * is_open
        misfit += 1000.0 * ~(is_open | self._is_free(plates)) + 200.0 * (apart < beyond)
        ranked = plates[np.argsort(misfit, kind="stable")[:_CANDIDATES]].tolist()

        def fits(plate: int) -> bool:
            middle = vec(pieces["centre"][plate])
            floors = self.floor(middle), *self.rim(middle, 1.1)
            return all(floor.plate == plate or self.goes(floor.plate) <= now for floor in floors)

        plate = next(filter(fits, ranked), ranked[0])
        break_pieces(self._planet, plate, opens)
        return self.floor(vec(pieces["centre"][plate])).point

    def _is_free(self, plates: Array) -> Array:
        pieces = self._planet.pieces[plates]
        from_sites = lengths(pieces["centre"][:, np.newaxis] - self._sites).min(axis=1)
        is_small_plate = (pieces["kind"] == PieceKind.PLATE) & (pieces["radius"] < _WIDEST_POCKET)
        free: Array = is_small_plate & (from_sites > pieces["radius"] + _SITE_ROOM)
        return free
