"""Turns a mesh into one triangle strip. Strips of one length share a draw call, whatever their shapes."""

import numpy as np

from game.core.kernels import Array
from game.core.shapes import Shape

_Edges = dict[tuple[int, int], tuple[int, int]]  # a directed edge's triangle, and that triangle's third point


def strip_of(shape: Shape) -> tuple[Array, Array]:
    """The strip's points, and for each the number of the triangle that it completes, whose colour it must carry.

    Runs of neighbouring triangles are joined by triangles without area. Triangles of different tags share no run.
    """
    corners = np.column_stack([shape.corners.reshape(-1, 3), shape.tags.repeat(3)])
    _, firsts, welded = np.unique(np.ascontiguousarray(corners + 0.0).view("V32").ravel(), True, True)
    faces = welded.reshape(-1, 3).tolist()
    edges: _Edges = {}
    for number, (a, b, c) in enumerate(faces):
        edges[a, b], edges[b, c], edges[c, a] = (number, c), (number, a), (number, b)
    points: list[int] = []
    owners: list[int] = []
    used: set[int] = set()
    for number, (a, b, c) in enumerate(faces):
        if number in used:
            continue
        run, triangles = _run([a, b, c], number, edges, used)
        if points:  # each run must begin at an even place, or it would face inwards
            joint = 1 + len(points) % 2
            points += [points[-1], *[run[0]] * joint]
            owners += [owners[-1], *[number] * joint]
        points += run
        owners += triangles
    return corners[firsts[points], :3], np.array(owners, np.int64)


def _run(points: list[int], first: int, edges: _Edges, used: set[int]) -> tuple[list[int], list[int]]:
    """Extend the triangle `first` for as long as it has a free neighbour. Returns the points, and their triangles."""
    triangles = [first] * 3
    while True:
        used.add(triangles[-1])
        a, b, c = points[-3:]
        ahead, aside = ((c, b), (a, c)) if len(points) % 2 else ((b, c), (c, a))
        if (found := edges.get(ahead)) is None or found[0] in used:
            if (found := edges.get(aside)) is None or found[0] in used:
                return points, triangles
            points.insert(-1, a)  # the strip turns about this point
            triangles.append(triangles[-1])
        triangles.append(found[0])
        points.append(found[1])
