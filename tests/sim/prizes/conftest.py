import pytest

from game.sim.events import EventKind
from tests.support.expeditions import Trip, unaccounted


@pytest.fixture
def trip():
    """Afterwards every crystal is accounted for, and every point was told to its earner and put under one heading."""
    trip = Trip(crystals=False)
    yield trip
    assert unaccounted(trip.world) == 0
    for slot, score in trip.world.scores.items():
        told = sum(event.cargo for event in trip.of_kind(EventKind.PAY) if event.actor == slot)
        assert told == score.score == score.banked + score.zone_points + score.bounty_points + score.crown_points
