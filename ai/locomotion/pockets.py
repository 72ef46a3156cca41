"""When a pocket is the shorter way, and how a bot drops into one."""

from ai.nav.graph import Graph
from ai.nav.known_ground import Access, KnownGround
from ai.nav.regions import connects
from ai.nav.search import edge_access, surface_distance
from game.core.kernels import inline
from game.core.vec import Vec3, flat, limited, unit, vec
from game.sim.character.state import Character
from game.sim.net_state import MoveMode


@inline
def by_pocket(graph: Graph, ground: KnownGround, start: int, goal: int, noticed: int) -> int:
    """The floor of the pocket that shortens the way most, or else `goal`. A* alone would not look there."""
    here, there = vec(graph.nodes[start].position), vec(graph.nodes[goal].position)
    best, least = goal, surface_distance(here, there)
    for number in graph.passages:
        passage = graph.edges[number]
        entry, twin = vec(graph.nodes[passage.start].position), vec(graph.nodes[passage.end].position)
        way = surface_distance(here, entry) + passage.cost + surface_distance(there, twin)
        is_open = way < least and edge_access(graph, ground, number, noticed) == Access.OPEN
        if is_open and connects(graph.regions, start, passage.start, False):
            best, least = passage.start, way
    return best


@inline
def into_pocket(me: Character, floor: Vec3) -> Vec3:
    """The way to push: over the brink, and then against its own speed, so as not to meet the far lip."""
    up = unit(vec(me.position))
    offset = flat(floor - vec(me.position), up)
    return unit(offset) if me.mode == MoveMode.GROUND else limited(offset - flat(vec(me.velocity), up) * 0.4, 1.0)
