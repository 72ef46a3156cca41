"""A pytest plugin with which tests share planets, navigation graphs and meshes. Making them is most of a short test.

Each match still gets a planet that breaks on its own, and each picture its own nodes. Tests of the generator call it
directly, and share nothing. Nor do the programs that tests start.
"""

import zlib
from copy import copy
from dataclasses import fields
from functools import lru_cache

import numpy as np
import pytest

from ai.nav.build import build_graph
from game.planet.breaking.breaks import intact
from tests.support.planets import Call, shared_planet

_NOT_SURVEYED = "birds", "elites", "match", "rewind", "rewound", "weapons"  # sections of the tuning


def _shared(function, key_of, size):
    made = lru_cache(size)(lambda call: function(*call.arguments))
    return lambda *arguments: made(Call(key_of(*arguments), arguments))


def _shape_key(planet):
    """It is equal for the copies of one planet."""
    parts = (getattr(planet, field.name) for field in fields(planet) if field.name not in ("spec", "collision"))
    return id(planet.collision.triangles), *map(id, parts)


def _graph_key(planet, tuning):
    sections = (tuning[name].tobytes() for name in tuning.dtype.names if name not in _NOT_SURVEYED)
    return *_shape_key(planet), *sections


def _look_key(planet, *_derived):
    return planet.spec.seed, planet.spec.biome, planet.spec.practice, *_shape_key(planet)


def _contents(*arrays):
    return tuple((array.shape, array.dtype, zlib.crc32(np.ascontiguousarray(array))) for array in arrays)


def _mesh_key(shape, *measures):
    return *_contents(shape.corners, shape.colours, shape.tags), *measures


@pytest.fixture(scope="session", autouse=True)
def _shared_planets():
    graph_of = _shared(lambda planet, tuning: build_graph(intact(planet), tuning), _graph_key, 24)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.server.round.generate", shared_planet)
        patch.setattr("game.client.travel.voyage.generate", shared_planet)
        patch.setattr("ai.director.build_graph", graph_of)
        patch.setattr("ai.nav.navigator.build_graph", graph_of)
        yield


@pytest.fixture(scope="session")
def shared_meshes():
    from game.view.breaking import crust_map, meshes
    from game.view.render import geoms
    from game.view.world import static_geometry as scenery

    chunks_of, patch_of = _shared(scenery.Chunks, _mesh_key, 8), _shared(scenery.Patch, _mesh_key, 4)
    indexed_geom = geoms.indexed_geom
    geom_of = _shared(lambda columns: indexed_geom(**columns), lambda it: (*it, *_contents(*it.values())), 64)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("paving_of", "trim_of", "ground_clutter"):
            patch.setattr(scenery, name, _shared(getattr(scenery, name), _look_key, 4))
        patch.setattr(scenery, "Chunks", lambda *arguments: _twin_chunks(chunks_of(*arguments)))
        patch.setattr(scenery, "Patch", lambda *arguments: _twin_patch(patch_of(*arguments)))
        patch.setattr(meshes, "rims_of", _shared(meshes.rims_of, _look_key, 4))
        patch.setattr(crust_map, "plates_by_texel", _shared(crust_map.plates_by_texel, id, 4))
        patch.setattr(geoms, "indexed_geom", lambda **columns: geom_of(columns).make_copy())
        yield


def _twin_chunks(unused):
    """The same vertices under nodes of its own."""
    from panda3d.core import NodePath

    twin = copy(unused)
    twin.root, twin.by_piece = NodePath(unused.root.name), unused.by_piece.twin(unused.by_piece.root.name)
    twin._near, twin._far = unused._near.copy_to(twin.root), unused._far.copy_to(twin.root)
    twin._far.stash()
    twin._nodes = [[NodePath(tier.node().make_copy()) for tier in chunk] for chunk in unused._nodes]
    twin._lowest = unused._lowest.copy()
    return twin


def _twin_patch(unused):
    twin = copy(unused)
    twin.cells = unused.cells.twin(unused.root.name)
    twin.root = twin.cells.root
    return twin
