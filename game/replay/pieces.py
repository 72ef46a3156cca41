"""Stores a planet's pieces, a column at a time and by name, so that `Piece` can gain and lose fields."""

from typing import cast

import numpy as np

from game.core.kernels import Array, Table, new_table
from game.planet.breaking.pieces import BEDROCK, Piece, PieceKind
from game.replay.container import Damaged
from game.replay.contents import MAX_PIECES, StoredPieces

_LARGEST = float(MAX_PIECES)  # of any value. A float32 holds every whole number up to it
_RANGES = {"along": (0.0, 1.0), "axis": (-1.0, 1.0), "cosine": (-1.0, 1.0), "spread": (0.0, 2.0)}
_RANGES |= {"centre": (-1e3, 1e3), "radius": (0.0, 1e4), "height": (0.0, 1e3)}
_REPLACED = {PieceKind.FALLEN: PieceKind.PROP, PieceKind.CLIFF: PieceKind.PLATE}
_ROUNDING = 1e-6


def stored_pieces(pieces: Table[Piece]) -> StoredPieces:
    columns = {name: pieces[name].astype("<f4").tobytes() for name in _names(pieces)}
    return StoredPieces(len(pieces), [kind.name.lower() for kind in PieceKind], columns)


def pieces_from(stored: StoredPieces) -> Table[Piece]:
    """A column that is missing holds zeros."""
    pieces = new_table(Piece, stored.count)
    for name in stored.columns.keys() & _names(pieces):
        column = pieces[name]
        if len(stored.columns[name]) != 4 * column.size:
            raise Damaged(f"its planet's pieces have a `{name}` of the wrong size")
        values = np.frombuffer(stored.columns[name], "<f4").reshape(column.shape)
        least, most = _RANGES.get(name, (0.0, _LARGEST))
        if not ((values >= least - _ROUNDING) & (values <= most + _ROUNDING)).all():  # NaN fails too
            raise Damaged(f"a piece of its planet has an impossible `{name}`")
        column[:] = np.clip(values, least, most)
    check_numbers(pieces["kind"], len(stored.kinds), "is of no kind")
    kinds = np.array([PieceKind.__members__.get(name.upper(), PieceKind.PROP) for name in stored.kinds])
    pieces["kind"] = kinds[pieces["kind"]]
    _check_relations(pieces)
    return pieces


def check_numbers(numbers: Array, count: int, problem: str = "is missing") -> None:
    if len(numbers) and numbers.max() >= count:
        raise Damaged(f"a piece of its planet {problem}")


def check_kinds(pieces: Table[Piece], numbers: Array, *allowed: PieceKind) -> None:
    check_numbers(numbers, len(pieces))
    if not np.isin(pieces["kind"], allowed)[numbers].all():
        raise Damaged("a piece of its planet is of the wrong kind")


def _check_relations(pieces: Table[Piece]) -> None:
    kinds, support, replaces = pieces["kind"], pieces["support"], pieces["replaces"]
    if np.flatnonzero(kinds == PieceKind.BEDROCK).tolist() != [BEDROCK] or (np.diff(kinds) < 0).any():
        raise Damaged("its planet's pieces are out of order")
    check_kinds(pieces, support, PieceKind.BEDROCK, PieceKind.PLATE)
    check_kinds(pieces, support[kinds <= PieceKind.PLATE], PieceKind.BEDROCK)
    for kind in PieceKind:
        check_kinds(pieces, replaces[kinds == kind], _REPLACED.get(kind, PieceKind.BEDROCK))
    if (np.abs(pieces["centre"][1:]).max(axis=1, initial=0.0) < 1.0).any():  # up would have no direction
        raise Damaged("a piece of its planet lies nowhere")


def _names(pieces: Table[Piece]) -> tuple[str, ...]:
    return cast(Array, pieces).dtype.names or ()
