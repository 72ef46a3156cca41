"""Breaks: the ticks at which pieces go. The server decides them, and tells its clients well ahead."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from game.core.kernels import Array, inline, kernel, new_table
from game.core.vec import Vec3, unit, vec
from game.planet.breaking.pieces import BEDROCK, PieceKind
from game.planet.bvh import ALWAYS, FOREVER, INTACT, CollisionWorld, Present, Quaking, at_tick
from game.planet.planet import Planet
from game.planet.traces import Trace, ray

BREAK_TICKS = 15
"""Pieces come and go only on multiples of this, so whatever must react to them looks only then."""

_SKY = 40.0  # above all ground

P = TypeVar("P", bound=Planet)


@inline
def break_tick(earliest: int) -> int:
    return -(-earliest // BREAK_TICKS) * BREAK_TICKS


@inline
def is_quake(quaking: Quaking, tick: int) -> bool:
    return quaking.first <= tick < quaking.end and (tick - quaking.first) % quaking.period == 0


def intact(planet: P) -> P:
    """A copy for one round. It shares the triangles, but breaks on its own."""
    collision = planet.collision._replace(states=planet.collision.states.copy(), present=new_table(Present, 1))
    mend(copy := replace(planet, collision=collision))
    return copy


def mend(planet: Planet) -> None:
    """Forget every break."""
    states = planet.collision.states
    states["appears"] = np.where(planet.pieces["replaces"] == BEDROCK, ALWAYS, FOREVER)
    states["goes"], states["health"] = FOREVER, 0.0
    planet.collision.present[0].revision += 1


def break_pieces(planet: Planet, pieces: Array | int, ticks: Array | int) -> None:
    """Have pieces go at `ticks`, unless they go sooner. What they carry goes too, and what replaces them appears."""
    states, support, replaces = planet.collision.states, planet.pieces["support"], planet.pieces["replaces"]
    goes = states["goes"]
    np.minimum.at(goes, pieces, ticks)
    goes[BEDROCK] = FOREVER
    np.minimum(goes, goes[support], out=goes)
    states["appears"] = np.where(replaces == BEDROCK, ALWAYS, goes[replaces])
    planet.collision.present[0].revision += 1


def own_breaks(planet: Planet) -> Array:
    """The tick for each piece that `break_pieces` needs to make an intact planet like this one, or else FOREVER."""
    goes = planet.collision.states["goes"]
    return np.where(goes < goes[planet.pieces["support"]], goes, FOREVER)


def of_kind(planet: Planet, kind: PieceKind) -> Array:
    return np.flatnonzero(planet.pieces["kind"] == kind)


def plates_under(planet: Planet, places: Array) -> Array:
    """The plate that lies, or lay, under each of an (n, 3) array of places. BEDROCK on a planet without plates."""
    plates = np.empty(len(places), np.int64)
    _find_plates(plates, np.array(places, np.float64), planet.pieces["kind"].copy(), planet.radius, planet.collision)
    return plates


@kernel
def _find_plates(plates: Array, places: Array, kinds: Array, radius: float, collision: CollisionWorld) -> None:
    for index in range(len(places)):
        plates[index] = crust_under(collision, kinds, radius, vec(places[index])).piece


@kernel
def crust_under(collision: CollisionWorld, kinds: Array, radius: float, place: Vec3) -> Trace:
    """Where the intact ground is, above or below `place`, whatever stands on it. `kinds` are the pieces'."""
    whole, centre, up = at_tick(collision, INTACT), Vec3(0.0, 0.0, 0.0), unit(place)
    found = ray(whole, up * (radius + _SKY), centre)
    while found.hit and kinds[found.piece] > PieceKind.PLATE:
        found = ray(whole, found.point - up * 0.001, centre)
    return found
