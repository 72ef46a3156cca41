"""The data types of a planet, and the spec from which it is generated."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from game.core.kernels import Array, Table, Vector, inline, new_table
from game.planet.breaking.pieces import Piece
from game.planet.bvh import CollisionWorld
from game.tuning.modifiers import MAX_OMENS, Omen


class Surface(IntEnum):
    """What a triangle is made of, for the effects of impacts and for what it does underfoot."""

    GROUND = 0
    STONE = 1
    FUNGUS = 2
    CARD = 3
    CHINA = 4
    SPRING = 5
    VENT = 6
    CUSHION = 7
    ICE = 8  # this and those below are terrain
    LAVA = 9
    FELT = 10
    TEA = 11  # the sea's bed
    SHALLOWS = 12  # under the tea only while the tide is in
    POCKET = 13


@inline
def is_ground(surface: int) -> bool:
    """Whether it is a surface of the terrain, and not of a prop."""
    return surface == Surface.GROUND or surface >= Surface.ICE


class PlanetSpec(msgspec.Struct, frozen=True):
    """All that is needed to make the same planet on any machine."""

    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    seats: Annotated[int, msgspec.Meta(ge=0, le=128)] = 8  # sets its size and the number of zones
    biome: str = "meadow"
    practice: bool = False  # the practice range
    omens: Annotated[tuple[Omen, ...], msgspec.Meta(max_length=MAX_OMENS)] = ()  # they change the rules, not the shape


class Site:
    """A place on the ground, with a level direction to face."""

    position: Vector
    heading: Vector


class Placement:
    """Where one prop stands."""

    model: int  # its index among the models of the biome
    position: Vector
    heading: Vector
    scale: float
    piece: int


@dataclass(frozen=True)
class Mesh:
    """Loose flat-shaded triangles, wound anticlockwise from outside."""

    corners: Array  # (n, 3, 3) float32
    colours: Array  # (n, 4) uint8: sRGB, and how much the triangle glows
    surfaces: Array  # (n,) of Surface
    pieces: Array  # (n,)

    def only(self, where: Array) -> "Mesh":
        return Mesh(self.corners[where], self.colours[where], self.surfaces[where], self.pieces[where])


def merged(*meshes: Mesh) -> Mesh:
    columns = zip(*((mesh.corners, mesh.colours, mesh.surfaces, mesh.pieces) for mesh in meshes), strict=True)
    return Mesh(*map(np.concatenate, columns))


NO_MESH = Mesh(np.zeros((0, 3, 3), np.float32), np.zeros((0, 4), np.uint8), np.zeros(0, int), np.zeros(0, int))


class ExtractionPoints(NamedTuple):
    checkpoints: Table[Site]
    ship: Site


@dataclass(frozen=True)
class Planet:
    """A planet, centred on the origin: up is always the direction of one's position."""

    spec: PlanetSpec
    radius: float
    terrain: Mesh
    props: Mesh  # the fallen ones too
    collision: CollisionWorld  # exactly the triangles of `terrain`, `props` and `interior`
    zones: Table[Site]
    spawns: Table[Site]  # on open, walkable ground
    checksum: int  # of the collision triangles, compared on joining
    anchors: Table[Site] = field(default_factory=lambda: new_table(Site, 0))  # overhead, on props meant for the cable
    placements: Table[Placement] = field(default_factory=lambda: new_table(Placement, 0))  # what `props` is made of
    extraction_points: ExtractionPoints | None = None  # None on the practice range
    pieces: Table[Piece] = field(default_factory=lambda: new_table(Piece, 1))
    interior: Mesh = NO_MESH  # the cliffs and the molten core
    core: float = 0.0  # its radius; 0 on a planet that is all bedrock
