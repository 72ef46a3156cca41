"""Steep banks of the ground, such as the sides of the chessboard's raised squares, are climbed and not walked."""

import numpy as np

from game.core.arrays import lengths
from game.sim.ai_debug import LinkKind
from tests.support.drills.ai_field import generated


def test_a_raised_square_is_reached_by_a_traversal_move_and_never_by_a_walk():
    planet, navigator = generated(5)
    nodes, edges = navigator.graph.nodes, navigator.graph.edges
    starts, ends = nodes[edges["start"]], nodes[edges["end"]]
    rises = lengths(ends["position"]) - lengths(starts["position"])
    on_plates = np.isin(ends["conditions"]["needs"][:, 0], planet.terrain.pieces) & ~starts["elevated"].astype(bool)
    up_a_wall = on_plates & (rises > 2.0) & (lengths(ends["position"] - starts["position"]) < 4.0)
    links = edges["link"][up_a_wall].tolist()
    assert planet.spec.biome == "chessboard"
    assert LinkKind.WALK not in links
    assert links.count(LinkKind.MANTLE) + links.count(LinkKind.JUMP) > 50
