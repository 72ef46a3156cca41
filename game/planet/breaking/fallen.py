"""The triangles of props that have toppled."""

import math
from dataclasses import replace

import numpy as np

from game.core.arrays import dots
from game.core.kernels import Table
from game.planet.breaking.pieces import Piece, PieceKind
from game.planet.planet import Mesh, merged


def with_fallen(standing: Mesh, pieces: Table[Piece]) -> Mesh:
    """A mesh of props, and after it each one that can topple, as it comes to lie."""
    fallen = np.flatnonzero(pieces["kind"] == PieceKind.FALLEN)
    toppling, parts = standing.only(np.isin(standing.pieces, pieces["replaces"][fallen])), [standing]
    for index in fallen.tolist():
        piece = pieces[index]
        part = toppling.only(toppling.pieces == piece.replaces)
        offsets, sine = part.corners - piece.centre, math.sqrt(1.0 - piece.cosine * piece.cosine)
        along = piece.axis * dots(offsets, piece.axis)[..., np.newaxis]
        corners = piece.centre + along + (offsets - along) * piece.cosine + np.cross(piece.axis, offsets) * sine
        parts.append(replace(part, corners=corners.astype(np.float32), pieces=np.full(len(corners), index)))
    return merged(*parts)
