"""Long links down the middle of a chute, which a bot takes in a slide."""

import numpy as np

from ai.nav.clearance import is_clear
from ai.nav.graph import Edge, Node, add_piece
from ai.nav.survey.links import NO_LINK
from ai.nav.survey.survey import Survey, both_ways, new_edges
from game.core.arrays import lengths
from game.core.kernels import Table, long_kernel
from game.core.vec import cross, length, lerp, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.planet import Surface
from game.planet.traces import ray
from game.sim.ai_debug import LinkKind
from game.tuning.movement import Hull

_SHORTEST, _LONGEST = 11.0, 15.0
_STEP = 2.0  # between two tests of the floor
_ELBOW_ROOM = 2.2  # of ice to each side


def add_slides(survey: Survey) -> None:
    """Ice that shots can break is left out: a slide cannot stop for it."""
    nodes, run, ice = survey.nodes, survey.tuning.movement.run, survey.tuning.surfaces.ice
    firm = survey.planet.pieces["toughness"][nodes["conditions"]["needs"][:, 0]] == 0.0
    icy = np.flatnonzero(
        (nodes["surface"] == Surface.ICE) & ~nodes["elevated"] & firm & (ice.slide_speed > run.sprint_speed)
    )
    points = nodes["position"][icy]
    squares = (points * points).sum(axis=1)
    apart = squares[:, np.newaxis] + squares - 2.0 * points @ points.T
    firsts, seconds = np.nonzero(np.triu((apart > _SHORTEST**2) & (apart < _LONGEST**2)))
    slides = new_edges(icy[firsts], icy[seconds], NO_LINK)
    slides["cost"] = lengths(points[firsts] - points[seconds]) * (run.sprint_speed / max(ice.slide_speed, 1.0))
    _try_slides(slides, nodes, survey.hull, survey.intact)
    survey.add_edges(both_ways(slides[slides["link"] != NO_LINK]))


@long_kernel
def _try_slides(edges: Table[Edge], nodes: Table[Node], hull: Hull, collision: CollisionWorld) -> None:
    for edge in edges:
        start, end = vec(nodes[edge.start].position), vec(nodes[edge.end].position)
        up, steps, icy = unit(start), int(length(end - start) / _STEP) + 1, True
        aside = unit(cross(end - start, up)) * _ELBOW_ROOM
        for sample in range(2 * steps + 2):
            place = lerp(start, end, sample // 2 / steps) + (aside if sample % 2 else -aside)
            floor = ray(collision, place + up * 3.0, place - up * 2.0)
            icy = floor.surface == Surface.ICE
            if not icy:
                break
            add_piece(edge.conditions.needs, floor.piece)
        if icy and is_clear(collision, hull, start + up * 0.6, end + up * 0.6):
            edge.link = LinkKind.SLIDE
