"""The navigation graph: places where a hull can stand, the links between them, and a grid to find them by."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, Vector, inline
from game.core.vec import Vec3, dot, vec

NO_NODE = -1
MAX_NEARBY = 1024

_CELL = 5.0


class Conditions:
    """The pieces on which a node or a link depends. Unused entries are BEDROCK."""

    needs: Annotated[Array, ArrayLayout("i4", (4,))]  # it is open while all of these exist; a node's first is its floor
    blockers: Annotated[Array, ArrayLayout("i4", (2,))]  # and none of these


class Node:
    position: Vector  # of the feet
    inward: Vector  # towards the obstacle that it stands beside; zero in the open
    elevated: bool  # on top of something
    surface: int
    first_edge: int
    end_edge: int
    conditions: Conditions


class Edge:
    start: int
    end: int
    link: int
    cost: float  # in metres of running
    surface: int  # whose `surface_cost` multiplies that
    conditions: Conditions  # beside those of its ends


class Grid(NamedTuple):
    """Points sorted into the cells of a cube around the planet."""

    points: Array
    members: Array  # the points' numbers, cell by cell
    starts: Array  # the index in `members` at which each cell begins
    side: int  # in cells
    nearby: Array  # the result of `gather`


class Graph(NamedTuple):
    nodes: Table[Node]
    edges: Table[Edge]  # in the order of their starts
    grid: Grid
    regions: Array  # see regions.py
    gates: Array  # the edges that will join two regions
    passages: Array  # the edges from each pocket to its twin


def new_grid(points: Array, members: Array) -> Grid:
    """An index of those `points` whose numbers are in `members`."""
    side = 2 * int(np.abs(points).max(initial=0.0) / _CELL) + 4
    x, y, z = (points[members] / _CELL + side / 2).astype(np.int64).T
    cells = (x * side + y) * side + z
    starts = np.concatenate([[0], np.cumsum(np.bincount(cells, minlength=side**3))])
    ordered = members[np.argsort(cells, kind="stable")]
    return Grid(np.ascontiguousarray(points), ordered, starts, side, np.zeros(MAX_NEARBY, np.int64))


@inline
def _cell(coordinate: float, side: int) -> int:
    return min(max(int(coordinate / _CELL + side / 2), 0), side - 1)


@inline
def gather(grid: Grid, centre: Vec3, reach: float) -> int:
    """List in `grid.nearby` the points within `reach` of `centre`. Returns their number."""
    count, side = 0, grid.side
    for x in range(_cell(centre.x - reach, side), _cell(centre.x + reach, side) + 1):
        for y in range(_cell(centre.y - reach, side), _cell(centre.y + reach, side) + 1):
            row = (x * side + y) * side
            first, last = row + _cell(centre.z - reach, side), row + _cell(centre.z + reach, side)
            for index in range(grid.starts[first], grid.starts[last + 1]):
                offset = vec(grid.points[grid.members[index]]) - centre
                if dot(offset, offset) <= reach * reach and count < MAX_NEARBY:
                    grid.nearby[count] = grid.members[index]
                    count += 1
    return count


@inline
def floor_of(node: Node) -> int:
    return np.int64(node.conditions.needs[0]).item()


@inline
def add_piece(pieces: Array, piece: int) -> None:
    """To the needs or the blockers of some conditions. One too many is left out, for the bot's own eyes to catch."""
    for index in range(len(pieces)):
        if not pieces[index] or pieces[index] == piece:
            pieces[index] = piece
            return
