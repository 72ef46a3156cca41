"""Pieces: the parts of a planet that come and go whole. Every solid triangle belongs to one.

Nothing solid ever moves. A toppled prop is two pieces, one standing and one fallen, and the second replaces the first.
So the world is a function of the tick, which keeps prediction and the rewind exact.
"""

from enum import IntEnum

from game.core.kernels import Vector

BEDROCK = 0  # the piece that never goes


class PieceKind(IntEnum):
    BEDROCK = 0  # the molten core, and all of a planet that does not break
    PLATE = 1  # of the crust
    PROP = 2
    FLOATING = 3  # a prop that outlasts the plate beneath it
    FALLEN = 4  # a prop after it has toppled
    CLIFF = 5  # the side of a plate, which is bared when its neighbour goes


class Piece:
    """What never changes about a piece. The table is sorted by kind."""

    kind: int
    support: int  # the plate that it goes with, or BEDROCK
    replaces: int  # the piece at whose going it appears, or BEDROCK if it is there from the start
    toughness: float  # a factor on the health of cover; 0 if shots do not break it
    quake: int  # which quake breaks it, counted from 1; 0 if none does
    along: float  # from 0 to 1: how late in that quake, so that a chasm tears open from one end
    rank: int  # plates with the same number fall together in the collapse; 0 for one that falls alone
    loose: int  # plates with the same number drop out once a player treads on one of them; 0 for a firm one
    centre: Vector  # on the ground for a plate, the foot of a prop, and the pivot of a fallen one
    axis: Vector  # about which a fallen prop has turned, anticlockwise,
    cosine: float  # and of that angle
    radius: float  # all of it is so near to the vertical through `centre`. For a cliff, half its length
    height: float  # of a prop
    spread: float  # of a plate and its cliffs: the longest chord on the unit sphere from the direction of `centre`
