from collections import Counter

import pytest

from game.sim.expedition.fate import Fate
from tests.bench.coop import danger_ratio, share_won, with_error
from tests.bench.coop_play import Visit


def expedition(fate, *rates):
    return [Visit(1, "", [], fate=fate, minutes=minutes, damage=Counter(own=rate * minutes)) for rate, minutes in rates]


def test_only_a_completed_expedition_is_won_and_a_clean_sweep_still_has_an_error():
    assert share_won([expedition(fate, (1, 1)) for fate in list(Fate)[1:]])[0] == 0.25
    assert share_won([expedition(Fate.COMPLETED, (1, 1))] * 10) == pytest.approx((1.0, 0.0935), abs=1e-3)


def test_the_danger_ratio_weighs_by_minutes_and_ignores_the_planets_between():
    played = [expedition(Fate.COMPLETED, (10, 1), (99, 1), (10, 1)), expedition(Fate.NO_FUEL, (10, 1), (50, 3))]
    ratio, error = with_error(danger_ratio, played)
    assert (ratio, error > 1.0, with_error(danger_ratio, [])) == (4.0, True, (0.0, 0.0))
