"""The nodes and links of the ground and of the props on it, first as they stand and then as they lie after quakes."""

import numpy as np

from ai.nav.graph import Node
from ai.nav.survey.links import try_traversals
from ai.nav.survey.nodes import along_fallen, beside_walls, lattice, one_a_cell, settled
from ai.nav.survey.parallel import parallel_rows
from ai.nav.survey.survey import Survey, both_ways, new_edges
from game.core.kernels import Array, Table, joined, new_row, new_table
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import CollisionWorld
from game.sim.character.probe_result import ProbeResult
from game.sim.character.state import Character

_WALK_REACH = 5.5
_DROP_REACH = 8.5
_GAP_REACH = 11.0
_TOP_SPACING = 1.5


def add_intact(survey: Survey) -> None:
    planet = survey.planet
    _add(survey, joined(lattice(planet), beside_walls(planet, survey.standing)), survey.intact)


def add_fallen(survey: Survey) -> None:
    """Ways round, onto and along the toppled props. Each such node needs its fallen prop."""
    planet, fallen = survey.planet, survey.planet.pieces["kind"] == PieceKind.FALLEN
    if fallen.any():
        toppled = toppled_world(survey)
        _add(survey, joined(beside_walls(planet, fallen), along_fallen(planet, toppled)), toppled)


def toppled_world(survey: Survey) -> CollisionWorld:
    pieces = survey.planet.pieces
    upright = survey.standing & ~((pieces["kind"] == PieceKind.PROP) & (pieces["quake"] > 0))
    return survey.world_of(upright | (pieces["kind"] == PieceKind.FALLEN))


def _add(survey: Survey, candidates: Table[Node], collision: CollisionWorld) -> None:
    first = len(survey.nodes)
    added = survey.add_nodes(candidates[settled(candidates, collision, survey.hull, survey.planet.radius)])
    _add_traversals(survey, added[survey.nodes["inward"][added].any(axis=1)], collision)
    link_up(survey, np.arange(first, len(survey.nodes)), collision)


def link_up(survey: Survey, nodes: Array, collision: CollisionWorld) -> None:
    """Join new nodes to their neighbours, by walks, drops, jumps and boosts."""
    elevated = survey.nodes["elevated"]
    all_tops, all_ground, tops = np.flatnonzero(elevated), np.flatnonzero(~elevated), nodes[elevated[nodes]]
    walks = survey.pairs(nodes[~elevated[nodes]], all_ground, _WALK_REACH)
    heights = joined(survey.pairs(tops, all_ground, _DROP_REACH), survey.pairs(tops, all_tops, _GAP_REACH))
    survey.add_edges(joined(both_ways(survey.tried(walks, collision)), survey.tried(both_ways(heights), collision)))


def _add_traversals(survey: Survey, walls: Array, collision: CollisionWorld) -> None:
    """Add the places where traversal moves end, and the tops that only a boost reaches."""
    starts, ends, links = survey.nodes[walls], new_table(Node, len(walls)), np.zeros(len(walls), np.int64)

    def probe(rows: slice) -> None:
        character, probe_result = new_row(Character), new_row(ProbeResult)
        try_traversals(starts[rows], ends[rows], links[rows], character, probe_result, survey.tuning, collision)

    parallel_rows(len(walls), probe)
    ends["conditions"]["needs"][:, 1] = starts["conditions"]["needs"][:, 1]  # the fallen prop, if it is one
    found = np.flatnonzero(ends["position"].any(axis=1))
    walls, ends, links = walls[found], ends[found], links[found]
    usable = settled(ends, collision, survey.hull, survey.planet.radius)
    walls, ends, links = walls[usable], ends[usable], links[usable]
    # Ends on the ground stay apart, so that each lies on the line of its move.
    spacing = np.where(ends["elevated"], 1.0, 100.0)[:, np.newaxis]
    kept, stand_ins = one_a_cell(ends["position"] * spacing, _TOP_SPACING)
    survey.add_edges(new_edges(walls, survey.add_nodes(ends[kept])[stand_ins], links))
