"""Every prop of a biome, by name, and the triangles of those that are placed."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

import numpy as np

from game.core.arrays import along_axes, units
from game.core.errors import BadSettings
from game.core.kernels import Array, Table
from game.core.shapes import Shape
from game.planet.biome import Biome, LathedProp, biome_tree, load_biome
from game.planet.models.billiards import billiards
from game.planet.models.chess_furniture import chess_furniture
from game.planet.models.chessmen import chessmen
from game.planet.models.crockery import crockery
from game.planet.models.ember import ember
from game.planet.models.ember_obstacles import ember_obstacles
from game.planet.models.frost import frost
from game.planet.models.frost_obstacles import frost_obstacles
from game.planet.models.meadow import meadow
from game.planet.models.model import PropKinds, PropModel, column
from game.planet.models.nature import nature
from game.planet.models.obstacles import obstacles
from game.planet.models.ornaments import ornaments
from game.planet.models.treats import treats
from game.planet.planet import Mesh, Placement

_HEADROOM = 3.0  # parts of a prop above this height are in nobody's way


class PropCatalogue:
    def __init__(self, biome: Biome, whole: bool) -> None:
        """It builds the props that the biome names, and with `whole` all the others after them."""
        named, builders = set(_named_props(biome)), _kinds(biome)
        names = [name for name in builders if name in named] + [
            name for name in builders if whole and name not in named
        ]
        kinds = {name: builders[name]() for name in names}
        self.models = [model for variants in kinds.values() for model in variants]
        self.names = [name for name, variants in kinds.items() for _ in variants]
        self.footprints = np.array([_footprint(model.collision) for model in self.models])
        self.builds = np.array([_build(model.collision) for model in self.models])

    def variants(self, name: str) -> list[int]:
        """The indices of the models of one name. They differ in paint, and some in size."""
        if name not in self.names:
            raise BadSettings(_no_such_prop(name, self.names))
        return [index for index, known in enumerate(self.names) if known == name]

    def choose(self, names: list[str], picks: Array) -> Array:
        """A model for each name, chosen among its variants by a random integer."""
        variants = {name: self.variants(name) for name in set(names)}
        return np.array([variants[name][n % len(variants[name])] for name, n in zip(names, picks, strict=True)], int)

    def collision_mesh(self, placements: Table[Placement]) -> Mesh:
        return self._assemble(placements, lambda model: model.collision)

    def trim(self, placements: Table[Placement]) -> Mesh:
        return self._assemble(placements, lambda model: model.trim)

    def _assemble(self, placements: Table[Placement], part_of: Callable[[PropModel], Shape]) -> Mesh:
        copies = [(part_of(model), placements[placements["model"] == index]) for index, model in enumerate(self.models)]
        return Mesh(
            np.concatenate([placed(shape, places) for shape, places in copies]),
            np.concatenate([np.tile(shape.colours, (len(places), 1)) for shape, places in copies]),
            np.concatenate([np.tile(shape.tags, len(places)) for shape, places in copies]),
            np.concatenate([np.repeat(places["piece"], len(shape)) for shape, places in copies]),
        )


@cache
def catalogue_of(biome_name: str, whole: bool = False) -> PropCatalogue:
    """The practice range needs the `whole` of it."""
    check_props(biome_name)
    return PropCatalogue(load_biome(biome_name), whole)


def check_props(biome_name: str) -> None:
    """Checks every prop that the biome names, so that a mistake does not wait for a seed that draws it."""
    biome = load_biome(biome_name)
    kinds = _kinds(biome)
    for name in _named_props(biome):
        if name not in kinds:
            tree = biome_tree(biome_name)
            mentions = (node for node in tree.descendants() if name in (node.key, node.word()) and node.key != "name")
            raise next(mentions, tree).mistake(_no_such_prop(name, kinds))


def placed(shape: Shape, placements: Table[Placement]) -> Array:
    """The corners of one copy of the shape for each placement, upright on the planet."""
    up, forward = units(placements["position"]), placements["heading"]
    scale = placements["scale"][:, np.newaxis]
    axes = ((axis * scale)[:, np.newaxis] for axis in (np.cross(forward, up), forward, up))
    points, point_of = np.unique(shape.corners.reshape(-1, 3), axis=0, return_inverse=True)  # a sixth of the work
    moved = along_axes(points, *axes) + placements["position"][:, np.newaxis]
    return moved.astype(np.float32).take(point_of.ravel(), axis=1).reshape(-1, 3, 3)


def _kinds(biome: Biome) -> PropKinds:
    own: PropKinds = {name: partial(_lathed, prop) for name, prop in biome.props.items()}
    wilds = meadow(biome.palette) | frost(biome.palette) | frost_obstacles() | ember(biome.palette) | ember_obstacles()
    pastimes = chessmen() | chess_furniture() | crockery() | treats() | billiards()
    return nature(biome.palette) | ornaments() | obstacles(biome.palette.hedge) | wilds | pastimes | own


def _no_such_prop(name: str, names: Iterable[str]) -> str:
    return f"There is no prop called {name!r}. The props are {', '.join(sorted(set(names)))}."


def _named_props(biome: Biome) -> Iterator[str]:
    yield from (biome.anchors.floating, biome.anchors.rooted, *biome.cover.varied)
    yield from (name for region in biome.cover.regions for name in region.props)
    yield from (name for feature in biome.landform for name in feature.named_props())
    yield from (prop.model for arena in biome.arenas for prop in arena.props)


def _lathed(prop: LathedProp) -> list[PropModel]:
    closed = [*prop.outline, (0.0, prop.outline[-1][1])]
    return [PropModel(column(closed, prop.sides, [prop.colour] * len(prop.outline), prop.surface), anchor=prop.anchor)]


def _footprint(collision: Shape) -> float:
    """How far from its axis a prop can be in a character's way."""
    points = collision.corners[collision.corners[:, :, 2].min(axis=1) < _HEADROOM]
    return float(np.sqrt(points[..., 0] * points[..., 0] + points[..., 1] * points[..., 1]).max())


def _build(collision: Shape) -> tuple[float, float, float, float]:
    """A prop's radius at its foot, the greatest in its upper half, the height of that, and its whole height."""
    x, y, z = collision.corners.reshape(-1, 3).T
    radii = np.sqrt(x * x + y * y)
    upper = np.where(z > z.max() / 2.0, radii, -1.0)
    return radii[z <= z.min() + 0.01].max(), upper.max(), z[upper.argmax()], z.max()
