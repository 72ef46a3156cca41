from collections import Counter
from itertools import combinations
from typing import get_args, get_type_hints

import numpy as np
import pytest

from game.core.errors import BadSettings
from game.planet.biome import ReliefLayer, biome_names, biome_or_default, load_biome
from game.planet.catalogue import catalogue_of
from game.planet.generate import generate
from game.planet.planet import PlanetSpec
from game.planet.rng import Rng, spiral
from game.planet.terrain import Ground
from tests.support.biomes import added_biomes

BASED = 'based_on = "frost"\n'


def test_every_biome_has_its_own_clutter_and_motes_and_names_real_props():
    biomes = [load_biome(name) for name in biome_names()]
    assert len({repr(biome.clutter) for biome in biomes}) == len({biome.motes for biome in biomes}) == len(biomes)
    for name in biome_names():
        catalogue_of(name)


def test_no_two_biomes_share_a_prop_a_sky_or_music():
    def parts(name):
        biome = load_biome(name)
        return {*catalogue_of(name).names, f"sky {biome.sky.features[0].kind}", f"music {biome.music}"}

    for first, second in combinations(biome_names(), 2):
        assert parts(first) & parts(second) == set()


def test_a_biome_that_this_game_lacks_is_dressed_as_the_meadow():
    assert biome_or_default("from a newer game") == load_biome("meadow") != biome_or_default("frost")


def test_a_biome_changes_one_arena_of_its_base_by_name(tmp_path):
    with added_biomes(tmp_path, new=BASED + 'arenas.court.props = [{ model = "die", at = [5, 0] }]'):
        new, frost = load_biome("new"), load_biome("frost")
    assert [prop.model for prop in new.arenas[0].props] == ["die"]
    assert (new.arenas[1:], new.palette) == (frost.arenas[1:], frost.palette)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("size = 1.0", "needs `relief`, `clutter`"),
        ('based_on = "medow"', "`based_on` must be a biome .*: billiards, chessboard, ember"),
        ("based_on = [1]", "`based_on` must be a biome"),
        ('based_on = "child"', "`based_on` must be a biome that does not lead back to this one"),
        (BASED + "cover.spaceing = 9", "line 2.*`spaceing` in `cover`. Did you mean `spacing`"),
        (BASED + 'relief = [{ width = 9, height = 1, form = "dunes" }]', r"line 2.*`relief\[0\].form` must be one of"),
        (BASED + "relief = [{ width = 9, height = 9 }]", "line 2.*`relief` must add up to less than 8 m"),
        (BASED + "arenas = []", "line 2.*`arenas` must have at least 1 item"),
        (BASED + "arenas.cort.props = []", "line 2.*is called `cort`. Did you mean `court`"),
    ],
)
def test_a_mistake_is_blamed_on_the_file_that_has_it(tmp_path, text, complaint):
    biomes = added_biomes(tmp_path, new=text, child='based_on = "new"')
    with biomes, pytest.raises(BadSettings, match=rf"new\.toml.*{complaint}"):
        load_biome("child")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('anchors.rooted = "tree"', "line 2.*There is no prop called 'tree'"),
        ("cover.regions.garden.props.tree = 1", "line 2.*There is no prop called 'tree'"),
        ('arenas.court.props = [{ model = "tree", at = [5, 0] }]', "line 2.*There is no prop called 'tree'"),
        ("relief = [{ width = 1, height = 7.9 }]", "too little open ground"),
    ],
)
def test_a_biome_that_cannot_be_generated_says_why(tmp_path, text, complaint):
    with added_biomes(tmp_path, new=BASED + text), pytest.raises(BadSettings, match=rf"new\.toml.*{complaint}"):
        generate(PlanetSpec(1, biome="new"))


def test_each_form_of_relief_is_different_and_keeps_within_its_height():
    forms = get_args(get_type_hints(ReliefLayer)["form"])
    heights = [Ground(Rng(1), 90.0, [ReliefLayer(20.0, 3.0, form)]).elevations(spiral(2000)) for form in forms]
    assert len({each.tobytes() for each in heights}) == len(forms)
    assert all(2.0 < np.abs(each).max() <= 3.0 for each in heights)


def test_a_lathed_prop_is_closed_and_faces_outwards(tmp_path):
    with added_biomes(tmp_path, new=BASED + "props.block = { outline = [[1, 2]], sides = 4, colour = 0 }"):
        corners = catalogue_of("new", True).models[-1].collision.corners
    edges = Counter((tuple(a), tuple(b)) for face in corners for a, b in zip(face, np.roll(face, 1, 0), strict=True))
    assert all(edges[b, a] == count for (a, b), count in edges.items())
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(2 * 3.6, rel=1e-4)  # its volume, foundation included
