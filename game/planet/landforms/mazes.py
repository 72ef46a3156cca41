"""Hedge mazes on level lawns. Each has a gate in every side, and a prop at its heart."""

import itertools
from collections.abc import Callable, Iterable

import numpy as np

from game.core.arrays import smoothsteps, units
from game.core.kernels import Array
from game.planet.landforms.circles import Circles
from game.planet.landforms.settings import MazesSettings
from game.planet.layout import PropLayout
from game.planet.models.meadow import MAZE_CELL
from game.planet.rng import Rng
from game.planet.terrain import Feature, Fixtures, Ground, Paintwork

_BANK = 9.0
_VERGE = 1.5  # metres of lawn beyond the corners

Cell = tuple[int, int]
Wall = tuple[Cell, Cell]  # the cells on its two sides, the lesser first


class Mazes(Feature):
    def __init__(self, settings: MazesSettings, ground: Ground) -> None:
        self._settings, self._radius, self._rng = settings, ground.radius, ground.rng.about("mazes")
        reach = 0.71 * settings.cells * MAZE_CELL + _VERGE
        self.lawns = Circles(ground, self._rng, (reach, reach), _BANK, settings.area)

    def edges(self) -> Iterable[Callable[[Array], Array]]:
        return [self.room]

    def elevations(self, ups: Array, heights: Array) -> Array:
        lawn, outside = self.lawns.nearest(ups)
        level = self.lawns.heights[lawn] * 0.5
        return np.asarray(level + (heights - level) * smoothsteps(outside, 0.0, _BANK))

    def paint(self, work: Paintwork) -> None:
        gravel = self.room(work.ups) < 0.0
        work.fill(gravel, self._settings.colour)
        work.colours[gravel, :3] *= self._rng.between(0.95, 1.03, int(gravel.sum()))[:, np.newaxis]

    def room(self, ups: Array) -> Array:
        return self.lawns.nearest(ups)[1]

    def fixtures(self) -> Iterable[Fixtures]:
        settings, middles = self._settings, self.lawns.ups[: self.lawns.count]
        headings = self._rng.headings(middles)
        names, ups, facings = [settings.heart] * len(middles), [middles], [headings]
        for index, (up, heading) in enumerate(zip(middles, headings, strict=True)):
            walls = np.array(maze_walls(settings.cells, self._rng.about(f"maze {index}")))
            places = (walls.mean(axis=1) - settings.cells // 2) * MAZE_CELL
            plan = PropLayout(up * (self._radius + self.lawns.heights[index] * 0.5), heading)
            names += [settings.wall] * len(walls)
            ups.append(units(plan.points(places)))
            facings.append(plan.headings(places, np.where(walls[:, 0, 0] == walls[:, 1, 0], 0.0, 90.0)))
        yield Fixtures(names, np.concatenate(ups), np.concatenate(facings))


def maze_walls(side: int, rng: Rng) -> list[Wall]:
    """Kruskal's algorithm, which leaves one way between any two cells. The open middle and the gates add loops."""
    span, middle = range(side), side // 2
    walls = [((x, y), (x + 1, y)) for x in range(-1, side) for y in span]
    walls += [((x, y), (x, y + 1)) for x in span for y in range(-1, side)]
    first, second, third, fourth = rng.about("gates").below(side, 4).tolist()
    gates = {(-1, first), (side, second), (third, -1), (fourth, side)}
    groups = {cell: cell for cell in itertools.product(span, span)}
    kept = []
    for index in np.argsort(rng.between(0.0, 1.0, len(walls)), kind="stable"):
        near, far = wall = walls[index]
        if near not in groups or far not in groups:
            kept += [] if near in gates or far in gates else [wall]
        elif groups[near] != groups[far]:
            joined = groups[far]
            groups = {cell: groups[near] if group == joined else group for cell, group in groups.items()}
        elif (middle, middle) not in wall:
            kept.append(wall)
    return kept
