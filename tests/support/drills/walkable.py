"""Until when each place on a planet can walk to the ship. It uses neither the bots' graph nor the schedule's plan.

The ground is a lattice. Two neighbours are joined if a player's hull walks from one to the other, until a floor between
them goes or a prop falls across them. No jump, climb or swing counts, nor any way that a break opens.
"""

import math

import numpy as np

from game.core.arrays import dots, units
from game.core.kernels import Array, long_kernel
from game.core.vec import length, lerp, unit, vec
from game.planet.biome import MAX_RELIEF
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import ALWAYS, FOREVER, INTACT, CollisionWorld, at_tick
from game.planet.planet import Surface, is_ground
from game.planet.rng import spiral
from game.planet.traces import Capsule, ray, sweep
from game.tuning.movement import Hull

NEVER = -1

_SPACING = 2.0  # metres
_STRIDE = 0.5  # between two tests of the floor. A hull does not drop through a narrower gap


class Walkable:
    def __init__(self, planet, hull):
        self.ups = spiral(round(4.0 * math.pi * (planet.radius / _SPACING) ** 2))
        self._radius, self._pairs = planet.radius, _neighbours(self.ups, 1.45 * _SPACING / planet.radius)
        self._planet, self._hull = planet, hull

    def survey(self):
        """Read when the planet's pieces come and go. Call it again after changing that."""
        collision, self._closes = self._planet.collision, np.empty(len(self._pairs), np.int64)
        fallen = collision.states.copy()
        fallen["appears"] = np.where(self._planet.pieces["kind"] == PieceKind.FALLEN, ALWAYS, FOREVER)
        fallen["goes"] = FOREVER
        worlds = at_tick(collision, INTACT), at_tick(collision._replace(states=fallen), INTACT)
        _walk(self._closes, self._pairs, self.ups, self._radius, self._hull, *worlds)
        self.lasts = np.full(len(self.ups), NEVER)  # until when each point can be walked on
        for column in self._pairs.T:
            np.maximum.at(self.lasts, column, self._closes)

    def near(self, place, reach):
        return dots(self.ups, units(place)) > math.cos(reach / self._radius)

    def areas(self, tick):
        """A label for each point, which it shares with those that it can walk to at `tick`."""
        labels = np.arange(len(self.ups))
        _join(labels, self._pairs, self._closes, tick)
        return labels


def _neighbours(ups, chord):
    """On a golden spiral, the numbers of neighbours differ by Fibonacci numbers."""
    pairs, (step, next_step) = [], (1, 2)
    while step < len(ups):
        near = np.flatnonzero(dots(ups[:-step], ups[step:]) > 1.0 - chord * chord / 2.0)
        pairs.append(np.stack([near, near + step], axis=1))
        step, next_step = next_step, step + next_step
    return np.concatenate(pairs)


@long_kernel
def _walk(
    closes: Array, pairs: Array, ups: Array, radius: float, hull: Hull, intact: CollisionWorld, fallen: CollisionWorld
) -> None:
    steepest = math.tan(math.acos(hull.min_ground_slope_cosine))
    for index in range(len(pairs)):
        start, end = vec(ups[pairs[index, 0]]), vec(ups[pairs[index, 1]])
        steps, until, first, last = math.ceil(length(end - start) * radius / _STRIDE), FOREVER, start, start
        for step in range(steps + 1):
            up = unit(lerp(start, end, step / steps))
            floor = ray(intact, up * (radius - MAX_RELIEF), up * (radius + MAX_RELIEF))  # inside a prop, its foundation
            rise = abs(length(floor.point) - length(last)) if step else 0.0
            is_floor = floor.hit and is_ground(floor.surface) and floor.surface != Surface.POCKET
            if not is_floor or rise > steepest * length(end - start) * radius / steps:
                until = NEVER
                break
            until, first, last = (
                min(until, intact.states[floor.piece].goes),
                first if step else floor.point,
                floor.point,
            )
        if until != NEVER:
            up = unit(first)
            body = Capsule(
                first + up * (hull.step_height + hull.radius),
                first + up * (hull.stand_height - hull.radius),
                hull.radius,
            )
            blocked = sweep(fallen, body, last - first)
            until = min(until, intact.states[blocked.piece].appears) if blocked.hit else until
            until = NEVER if sweep(intact, body, last - first).hit else until
        closes[index] = until


@long_kernel
def _join(labels: Array, pairs: Array, closes: Array, tick: int) -> None:
    """Union-find, in which a root has the least number of its set."""
    for index in range(len(pairs)):
        if closes[index] > tick:
            one, other = pairs[index, 0], pairs[index, 1]
            while labels[one] != one:
                labels[one] = labels[labels[one]]
                one = labels[one]
            while labels[other] != other:
                labels[other] = labels[labels[other]]
                other = labels[other]
            labels[max(one, other)] = min(one, other)
    for point in range(len(labels)):
        labels[point] = labels[labels[point]]
