"""A pytest plugin with which matches share planets and navigation graphs. Making them is most of a short test.

Each match still gets a copy that breaks on its own. Tests of the generator call it directly, and share nothing.
"""

from dataclasses import dataclass, field
from functools import lru_cache

import pytest

from ai.nav.build import build_graph
from game.planet import generate
from game.planet.breaking.breaks import intact


@dataclass(frozen=True)
class _Call:
    """Arguments that cannot be hashed, under a key that stands for them."""

    key: tuple
    arguments: tuple = field(compare=False)


@lru_cache(8)
def _planet(call):
    return generate.generate_from(*call.arguments)


@lru_cache(8)
def _graph(call):
    return build_graph(*call.arguments)


def _shared_planet(spec):
    biome, catalogue = generate.load_biome(spec.biome), generate.catalogue_of(spec.biome, spec.practice)
    return intact(_planet(_Call((spec, id(biome), id(catalogue)), (spec, biome, catalogue))))


def _shared_graph(planet, tuning):
    return _graph(_Call((id(planet.terrain), id(planet.props), tuning.tobytes()), (intact(planet), tuning)))


@pytest.fixture(scope="session", autouse=True)
def _reuse():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.server.round.generate", _shared_planet)
        patch.setattr("game.client.travel.voyage.generate", _shared_planet)
        patch.setattr("ai.director.build_graph", _shared_graph)
        yield
