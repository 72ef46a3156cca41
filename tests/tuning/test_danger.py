from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.core.errors import BadSettings
from game.sim.expedition.danger import danger_of
from game.tuning.danger import Difficulty, Stage
from game.tuning.overrides import Overrides
from tests.support.expeditions import Trip
from tests.support.stepper import GROUNDED, RULES


@pytest.mark.parametrize("planets", [2, 3, 99])
def test_each_planet_and_each_difficulty_is_more_dangerous_than_the_last(planets):
    table = [[RULES.danger.of_planet(Stage(level, n + 1), planets) for n in range(planets)] for level in Difficulty]
    for series in (*table, *zip(*table, strict=True)):
        assert all(lesser < greater for lesser, greater in pairwise(series))
    assert (table[1][0], table[1][-1]) == (1.0, RULES.danger.last_planet)


def test_a_lone_planet_is_both_the_first_and_the_last():
    rules = replace(RULES, expedition=replace(RULES.expedition, planets=1))
    assert (rules.planet_danger, rules.is_last_planet, RULES.is_last_planet) == (1.0, True, False)


def test_danger_follows_the_size_of_the_sides_and_not_the_number_of_rivals():
    trip = Trip(GROUNDED)
    dangers = [danger_of(trip.world)]
    for slot in range(4):
        trip.add(slot)
    dangers.append(danger_of(trip.world))
    for teams in ([1, 1, 2, 2], [1, 1, 1, 1]):
        trip.world.characters["team"][:4] = teams
        dangers.append(danger_of(trip.world))
    assert 1.0 == dangers[0] == dangers[1] < dangers[2] < dangers[3] <= RULES.danger.crew_factor(128)


def test_crews_out_of_order_are_refused(tmp_path):
    (tmp_path / "danger.toml").write_text("crews = [{ players = 4, factor = 1 }, { players = 4, factor = 2 }]")
    with pytest.raises(BadSettings, match=r"danger\.toml.*more `players`"):
        Overrides(tmp_path).rules()
