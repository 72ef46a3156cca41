"""Decides, before a round begins, when the quakes and the collapse take each piece of the planet."""

import heapq
import math

import numpy as np

from game.core.arrays import dots, lengths, units
from game.core.kernels import Array
from game.planet.breaking.breaks import BREAK_TICKS, break_pieces, break_tick, of_kind, own_breaks, plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import FOREVER
from game.planet.planet import Planet
from game.planet.rng import Rng
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.limits import TICK_RATE, ticks

_TEARING = 2 * TICK_RATE  # from the first break of a quake to its last
_HEAD_START = 1 / 150  # of the collapse: a plate outlasts those whose way to the ship leads over it by so much
_LAST_RUSH = 3  # times BREAK_TICKS: it is over before the core bursts
_NARROW = 1.5  # metres: half of a border that is too short to count as a way
_DETOUR = 1000.0  # metres that are run rather than cross such a border, or a plate that may go early


def schedule_breaks(planet: Planet, timeline: Timeline, ship: Array) -> None:
    """A quake begins as its warnings do. The collapse takes a plate only once the safe angle has left all of it."""
    pieces, rules = planet.pieces, timeline.rules.collapse
    shaken = np.flatnonzero(pieces["quake"])
    shaken_at = timeline.quake_tick(pieces["quake"][shaken]) + pieces["along"][shaken] * _TEARING
    _break_before_the_end(planet, timeline, shaken, shaken_at + ticks(rules.warning_seconds))

    duration = timeline.end - timeline.begins(RoundPhase.COLLAPSE)
    angles = np.arccos(np.clip(dots(units(pieces["centre"]), units(ship)), -1.0, 1.0))
    passed = timeline.reaches(angles - 2.0 * np.arcsin(np.minimum(pieces["radius"] / planet.radius / 2.0, 1.0)))
    lingering = Rng(planet.spec.seed).about("collapse").between(0.0, rules.raggedness, len(pieces))
    falls = passed + np.minimum(lingering * duration, np.maximum(timeline.end - passed, 0.0) / 2.0)
    falls = np.where(pieces["rank"] != 0, _last_of_each(passed, pieces["rank"]), falls)
    ranks = pieces["rank"].tolist()
    for plate, next_plate in reversed(_ways_to(planet, int(plates_under(planet, ship[np.newaxis])[0]))):
        together = ranks[plate] != 0 and ranks[plate] == ranks[next_plate]
        falls[next_plate] = max(falls[next_plate], falls[plate] + (0.0 if together else _HEAD_START * duration))
    plates, floating = of_kind(planet, PieceKind.PLATE), of_kind(planet, PieceKind.FLOATING)
    _break_before_the_end(planet, timeline, plates, falls[plates])
    _break_before_the_end(planet, timeline, floating, passed[floating] + rules.floating_share * duration)


def hasten_collapse(planet: Planet, departure: int) -> None:
    """Have all that was still to go after an early `departure` go in its order, as the ship lifts off."""
    when = own_breaks(planet)
    pending = np.flatnonzero((when > departure) & (when < FOREVER))
    shares = (when[pending] - departure) / (when[pending].max(initial=departure + 1) - departure)
    break_pieces(planet, pending, break_tick(departure + BREAK_TICKS) + (shares * _LAST_RUSH).astype(int) * BREAK_TICKS)


def _last_of_each(when: Array, groups: Array) -> Array:
    """For each piece, the latest tick in its group."""
    latest = np.full(groups.max() + 1, -math.inf)
    np.maximum.at(latest, groups, when)
    shared: Array = latest[groups]
    return shared


def _break_before_the_end(planet: Planet, timeline: Timeline, pieces: Array, earliest: Array) -> None:
    when = np.array([break_tick(math.ceil(max(tick, 1.0))) for tick in earliest.tolist()], np.int64)
    break_pieces(planet, pieces[when < timeline.end], when[when < timeline.end])


def _ways_to(planet: Planet, goal: int) -> list[tuple[int, int]]:
    """Each plate, and the next on its shortest way to `goal`, the nearest first. That is Dijkstra's algorithm."""
    pieces, cliffs = planet.pieces, planet.pieces[of_kind(planet, PieceKind.CLIFF)]
    here, there = cliffs["support"], cliffs["replaces"]
    goes_early = (pieces["quake"] > 0) | (pieces["toughness"] > 0.0) | (pieces["loose"] != 0)
    unsound = (cliffs["radius"] < _NARROW) | goes_early[here]
    costs = lengths(pieces["centre"][here] - pieces["centre"][there]) + unsound * _DETOUR
    borders: dict[int, list[tuple[int, float]]] = {}
    for plate, neighbour, cost in zip(here.tolist(), there.tolist(), costs.tolist(), strict=True):
        borders.setdefault(plate, []).append((neighbour, cost))

    ways: dict[int, int] = {}
    frontier = [(0.0, goal, goal)]
    while frontier:
        distance, plate, next_plate = heapq.heappop(frontier)
        if plate not in ways:
            ways[plate] = next_plate
            for neighbour, cost in borders.get(plate, ()):
                if neighbour not in ways:
                    heapq.heappush(frontier, (distance + cost, neighbour, plate))
    return list(ways.items())[1:]
