"""A co-op crew's quota, what the ship takes, and the round's fate."""

import pytest
from msgspec.structs import replace

from game.sim.expedition.fate import Fate, fate_of
from game.sim.expedition.quota import Quota
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.limits import ticks
from game.tuning.danger import Difficulty, Stage
from tests.support.expeditions import Trip
from tests.support.stepper import GROUNDED


def co_op(difficulty=Difficulty.NORMAL, planet=1):
    return replace(GROUNDED, stage=Stage(difficulty, planet, co_operative=True))


def needed(*crews, seats=128, seconds=420, **stage):
    """Each of `crews` is a time in seconds, and the crew's size from then on."""
    quota = Quota(co_op(**stage), Timeline(0, ticks(seconds), GROUNDED.expedition, 100.0), seats)
    for when, size in crews:
        quota.recount(size, ticks(when))
    return quota.needed


def test_it_grows_with_the_crew_the_difficulty_and_the_round():
    sizes = [1, 2, 4, 32, 128]
    quotas = [needed((0, size)) for size in sizes]
    each = [quota / size for quota, size in zip(quotas, sizes, strict=True)]
    assert (quotas, each) == (sorted(set(quotas)), sorted(each))
    assert each[-1] < 2 * each[0]
    assert needed((0, 4), difficulty=Difficulty.EASY) < needed((0, 4)) < needed((0, 4), difficulty=Difficulty.HARD)
    assert needed((0, 4), seconds=210) == pytest.approx(needed((0, 4)) / 2, abs=10)
    assert needed((0, 32), seats=4) == needed((0, 4))


def test_each_player_counts_for_their_time_before_the_ship_lands():
    halfway = (needed((0, 2)) + needed((0, 4))) / 2
    assert needed((0, 2), (180, 4)) == pytest.approx(halfway, abs=10) == needed((0, 4), (180, 2))
    assert needed((0, 4), (100, 0), (100, 4)) == needed((0, 4))
    assert needed((0, 4), (361, 9)) == needed((0, 4)) == needed((0, 4), (361, 1))


def at_the_ship(short_by, seconds=0.0, **stage):
    """A lone player stands under the ship, with so much less cargo than the quota."""
    trip = Trip(co_op(**stage), crystals=False)
    me = trip.add(0, trip.expedition.extraction_points.ship)
    me.cargo = trip.expedition.quota.needed - short_by
    trip.skip_to(RoundPhase.ESCAPE, seconds)
    return trip, me


@pytest.mark.parametrize(("planet", "fate"), [(1, Fate.ONWARD), (3, Fate.COMPLETED)])
def test_whoever_brings_the_last_fuel_boards(planet, fate):
    trip, me = at_the_ship(0, planet=planet)
    if trip.expedition.boss:
        trip.expedition.boss.potted = trip.world.tick
    me.vitals.protection = 9999
    trip.run(3.5)
    assert (me.aboard, fate_of(trip.expedition)) == (True, fate)


def test_a_ship_that_is_short_takes_only_cargo_until_its_last_seconds():
    trip, me = at_the_ship(10, seconds=36.0)
    trip.run(8.0)
    assert (me.aboard, me.cargo, trip.expedition.shortfall) == (False, 0, 10)
    trip.run(4.5)
    assert (me.aboard, fate_of(trip.expedition)) == (True, Fate.NO_FUEL)


def test_a_living_boss_bars_the_ship():
    trip, me = at_the_ship(0, seconds=46.0, planet=3)
    me.vitals.protection = 9999
    trip.run(7.0)
    assert (me.aboard, trip.expedition.shortfall, fate_of(trip.expedition)) == (False, 0, Fate.BOSS_ALIVE)


@pytest.mark.parametrize(("short_by", "fate"), [(0, Fate.NOBODY_ABOARD), (10, Fate.NO_FUEL)])
def test_with_nobody_aboard_the_cause_is_fuel_only_if_boarding_would_not_have_helped(short_by, fate):
    trip, _ = at_the_ship(short_by, seconds=59.5)
    trip.run(1.0)
    assert fate_of(trip.expedition) is fate


def test_rivals_cannot_lose_an_expedition():
    trip = Trip(crystals=False)
    trip.add(0)
    assert (trip.expedition.quota, fate_of(trip.expedition)) == (None, Fate.ONWARD)
