"""The branching route, its names, and the first planet."""

from collections import Counter

import pytest

from game.planet.biome import biome_names
from game.planet.omens import OmenDeck
from game.planet.planet import PlanetSpec
from game.protocol.messages import FromServer, decode, encode
from game.server.route import Route
from game.server.settings import ServerSettings
from game.sim.expedition.planet_names import planet_name
from tests.support.callers import QUICK, Party
from tests.support.scenes import TUNING

BIOMES = biome_names()
DECK = OmenDeck.of(None, [], TUNING.weapons)


def every_way(route):
    if route.is_complete:
        yield route.visited
    else:
        for spec in route.choices():
            yield from every_way(route.to(spec))


@pytest.mark.parametrize("seed", range(2))
def test_no_way_through_an_expedition_repeats_a_biome_while_there_are_others(seed):
    ways = list(every_way(Route((ServerSettings(seed=seed).first_spec,), len(BIOMES) + 1, OmenDeck())))
    assert len(ways) >= 2 ** len(BIOMES)
    for *before, last in ways:
        assert sorted(spec.biome for spec in before) == BIOMES
        assert last.biome != before[-1].biome


def test_later_planets_have_more_omens_and_a_new_expedition_begins_with_none():
    omens = Counter()
    for seed in range(20):
        for way in every_way(Route((PlanetSpec(seed),), 3, DECK)):
            omens.update({number: len(spec.omens) for number, spec in enumerate(way)})
            assert [spec.omens for spec in Route(way, 3, DECK).choices() if spec.omens] == []
    assert omens[0] == 0 < omens[1] < omens[2]


def test_the_choices_for_the_second_planet_share_no_omen():
    for seed in range(30):
        drawn = [omen.name for spec in Route((PlanetSpec(seed),), 3, DECK).choices() for omen in spec.omens]
        assert len(set(drawn)) == len(drawn) >= 2


def test_the_star_map_shows_the_very_choices_that_each_branch_will_offer():
    route = Route((PlanetSpec(5),), 3, DECK)
    star_map = decode(encode(route.star_map()), FromServer)
    assert [branch.spec for branch in star_map.branches] == route.choices()
    for branch in star_map.branches:
        then = route.to(branch.spec).star_map()
        assert [(onward.spec, onward.onward) for onward in then.branches] == [(spec, []) for spec in branch.onward]


def test_the_first_biome_follows_from_the_seed_unless_the_host_names_it():
    firsts = Counter(ServerSettings(seed=seed).first_spec.biome for seed in range(100 * len(BIOMES)))
    assert (sorted(firsts), min(firsts.values()) > 65) == (BIOMES, True)
    assert {ServerSettings(seed=seed, biome="frost").first_spec.biome for seed in range(9)} == {"frost"}
    assert {ServerSettings(seed=seed, practice=True).first_spec.biome for seed in range(9)} == {"meadow"}


def test_planets_seldom_share_a_name():
    names = [planet_name(PlanetSpec(seed)) for seed in range(300)]
    assert (len(set(names)) > 285, max(map(len, names)) <= 22) == (True, True)


@pytest.mark.usefixtures("one_planet")
def test_the_server_remembers_the_way_and_a_restart_forgets_it():
    match = Party(rules=QUICK, omens=DECK)
    first = match.world.planet.spec
    match.command("next planet")
    second = match.world.planet.spec
    assert (match.server.round.rotation.route.visited, bool(second.omens)) == ((first, second), True)
    match.command("restart")
    (again,) = match.server.round.rotation.route.visited
    assert (again.seed, again.omens) == (second.seed, ())
