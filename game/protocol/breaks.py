"""Turns a planet's breaks into a message, and back."""

import numpy as np

from game.core.kernels import Array
from game.planet.breaking.breaks import break_pieces, own_breaks
from game.planet.bvh import FOREVER
from game.planet.planet import Planet
from game.protocol.messages import BadMessage, Breaks


def breaks_of(planet: Planet, known: Array | int = FOREVER) -> Breaks:
    """Those that are earlier than the ticks which are `known` for each piece."""
    ticks = own_breaks(planet)
    pieces = np.flatnonzero(ticks < known)
    return Breaks(pieces.tolist(), ticks[pieces].tolist())


def apply_breaks(planet: Planet, breaks: Breaks) -> None:
    if max(breaks.pieces, default=0) >= len(planet.pieces):
        raise BadMessage("it breaks a piece that the planet does not have.")
    break_pieces(planet, np.array(breaks.pieces, np.int64), np.array(breaks.ticks, np.int64))
