"""What each player wears, as the tables that the packing and player.glsl read. Nothing here needs Panda3D.

All players are one instanced draw call, or two with the distant ones, whatever they wear. Each instance is a triangle
strip of a fixed length, whose points the shader fetches from one buffer: first those of a character, then of a hat.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, new_table
from game.core.shapes import Shape
from game.protocol.cast import Outfit
from game.protocol.messages import Player
from game.sim.limits import MAX_CHARACTERS
from game.tuning.cast.wardrobe import CAST, HATS, NO_HAT
from game.view.characters.cast.clothes import BARE_PERCH
from game.view.characters.cast.costumes import costume_mesh, costume_of, hat_mesh
from game.view.characters.meshes import plain_mesh
from game.view.characters.strips import strip_of
from game.view.characters.tint_masks import tint_masks_of
from game.view.characters.worn import Worn

_CHARACTERS, _HATS = list(CAST), [NO_HAT, *HATS]
_GRID = 4096  # steps in a metre. A point on it survives being packed with any colour, so no seams open


class Strips(NamedTuple):
    """Every character's strip and then every hat's, at one level of detail."""

    texels: Array
    body_length: int
    hat_length: int

    @property
    def first_hat(self) -> int:
        return len(_CHARACTERS) * self.body_length


@cache
def strips_of_cast(plain: bool) -> Strips:
    bodies, hats = (
        _padded([_texels(plain_mesh(shape) if plain and len(shape) else shape) for shape in shapes])
        for shapes in (map(costume_mesh, _CHARACTERS), map(hat_mesh, _HATS))
    )
    return Strips(np.concatenate([bodies.reshape(-1, 4), hats.reshape(-1, 4)]), bodies.shape[1], hats.shape[1])


def _texels(shape: Shape) -> Array:
    """One texel for each point of the strip, with its first and last points doubled so that it can join another."""
    if not len(shape):
        return np.zeros((2, 4), np.float32)
    points, owners = strip_of(shape)
    colours, masks = shape.colours[owners].astype(np.float64), tint_masks_of(shape)[owners]
    place = np.rint(points * _GRID) / _GRID + 2.0 * colours[:, :3]
    texels = np.column_stack([place, colours[:, 3] / 256 + shape.tags[owners] + 32 * masks]).astype(np.float32)
    return texels[[0, 0, *range(len(texels)), -1]]


def _padded(strips: list[Array]) -> Array:
    longest = max(map(len, strips))
    longest += longest % 2
    return np.stack([np.pad(strip, ((0, longest - len(strip)), (0, 0)), "edge") for strip in strips])


@cache
def _row_of(outfit: Outfit) -> tuple[int, int, float, float, float]:
    costume, hat = costume_of(outfit.character), hat_mesh(outfit.hat)
    top = costume.perch + (hat.corners[..., 2].max() if len(hat) else 0.0)
    numbers = _CHARACTERS.index(outfit.character), _HATS.index(outfit.hat)
    return *numbers, costume.perch_ahead, costume.perch, max(top - BARE_PERCH, 0.0)


def worn_by(outfits: Iterable[tuple[int, Outfit]]) -> Table[Worn]:
    """A row for each slot, from the slots that are given and their outfits. The others are bareheaded Alices."""
    table = new_table(Worn, MAX_CHARACTERS)
    rows = np.asarray(table)
    for slot, outfit in outfits:
        rows[slot] = _row_of(outfit.known())
    return table


_last: list[tuple[Mapping[int, Player], Table[Worn]]] = []


def worn_in(players: Mapping[int, Player]) -> Table[Worn]:
    """`worn_by` a scene's players. They are a new mapping whenever they change, so this costs a frame nothing."""
    if not _last or _last[0][0] is not players:
        _last[:] = [(players, worn_by((slot, player.outfit) for slot, player in players.items()))]
    return _last[0][1]
