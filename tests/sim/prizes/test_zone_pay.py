import numpy as np
import pytest

from game.core.arrays import lengths
from game.planet.biome import biome_names
from game.sim.expedition import upgrades
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.prizes.harvest import grow_in_zones
from game.sim.prizes.state import Reason
from tests.support.expeditions import Trip
from tests.support.scenes import TUNING
from tests.support.stepper import RULES

ZONES = RULES.expedition.zones


def live_zones(trip):
    return np.flatnonzero(trip.world.zones["dormant"] == 0).tolist()


@pytest.mark.parametrize(("owned", "extra"), [(0, 0), (1, 80), (3, 120)])
def test_the_first_zone_that_one_owns_raises_the_rate_at_the_bank_and_each_further_one_less(trip, owned, extra):
    trip.add(0, trip.expedition.extraction_points.checkpoints[0], 200)
    trip.world.zones["owner"][live_zones(trip)] = [1] * owned + [2] * (3 - owned)
    trip.skip_to(RoundPhase.BANKING)
    trip.run(4.2)
    paid = trip.paid(0)
    assert (paid[Reason.CARGO], paid[Reason.ZONE_RATE]) == (200, extra)
    assert trip.expedition.inventories[0].savings.crystals == trip.world.scores[0].banked > 200


@pytest.mark.parametrize("biome", biome_names())
def test_only_an_owned_zone_grows_crystals_apart_on_its_floor_until_it_is_full(biome):
    trip = Trip(crystals=False, biome=biome)
    world, pickups = trip.world, trip.expedition.pickups
    world.zones["owner"][1:] = 1
    for _ in range(ZONES.crystals + 2):
        world.tick += ticks(ZONES.crystal_seconds)
        grow_in_zones(world, trip.expedition)
    grown = pickups[pickups["value"] > 0]
    counts = [np.count_nonzero(lengths(grown["position"] - zone.position) < 8.0) for zone in world.planet.zones]
    assert counts == [0] + [ZONES.crystals] * (len(counts) - 1)
    assert set(grown["value"]) == {ZONES.crystal_value}
    assert len(np.unique(grown["position"].round(), axis=0)) == len(grown)


def test_passing_a_zone_back_and_forth_pays_only_now_and_then(trip):
    zone = live_zones(trip)[0]
    trip.add(0, trip.world.planet.zones[zone])
    captures, offers = [], []
    for wait in (0.0, 0.0, ZONES.again_seconds):
        trip.world.tick += ticks(wait)
        trip.world.zones[zone] = 999_999, 0, 1, 2, 0, 0
        trip.run(0.1)
        captures.append(trip.paid(0)[Reason.CAPTURE] // TUNING.match.scoring.capture)
        offers.append(trip.expedition.inventories[0].offer)
        upgrades.decline(trip.world, trip.expedition, 0, offers[-1])
    assert (captures, trip.world.scores[0].captures) == ([1, 1, 2], 3)
    assert [bool(offer) for offer in offers] == [True, False, True]
