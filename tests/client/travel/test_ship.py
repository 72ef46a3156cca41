"""Where the ship and its camera are."""

import math
from itertools import combinations, pairwise

import pytest

from game.client.frame import Viewpoint
from game.client.travel import deck
from game.client.travel.deck_camera import DeckCamera, swoop
from game.client.travel.ship import ship_altitude, ship_pose
from game.core.scalars import ramp
from game.core.vec import X_AXIS, Z_AXIS, dot, length, unit
from game.planet.planet import PlanetSpec
from game.protocol.messages import Player
from game.protocol.travel import Course, Intermission
from game.sim.limits import ticks
from tests.support.planets import planet_of
from tests.view.expedition_frames import RULES, expedition_on

BURST = RULES.expedition.burst_seconds


def leaving_at(departure, seconds):
    expedition = expedition_on(planet_of(), seconds)
    expedition.departure = ticks(departure)
    expedition.burst = ramp(seconds, departure, departure + BURST) if seconds >= departure else None
    expedition.intermission = Intermission([], [], 0, 0, Course(PlanetSpec(1), False, ticks(departure + BURST + 1)))
    return expedition


def test_the_ship_is_in_place_for_all_of_the_boarding():
    early, coming, landed, last = (ship_altitude(expedition_on(planet_of(), time)) for time in (340, 354, 360, 420))
    assert early is None
    assert coming > 50 > landed == last > 6


@pytest.mark.parametrize("departure", [364, 420])
def test_whenever_it_leaves_the_ship_flies_clear_without_a_jump_and_the_burst_stays_in_view(departure):
    radius, camera = planet_of().radius, DeckCamera(Viewpoint(Z_AXIS * 95.0, X_AXIS, Z_AXIS, 90.0, 1.0))
    moments = [leaving_at(departure, departure - 2 + frame / 30) for frame in range(round((BURST + 5) * 30))]
    ships, views = [ship_pose(moment) for moment in moments], [camera.view(moment, 1 / 30) for moment in moments]
    assert max(math.dist(early.position, late.position) for early, late in pairwise(ships)) < 6.0
    assert min(length(ship.position) for ship in ships) > length(ships[0].position) - 1.0
    assert min(dot(early.forward, late.forward) for early, late in pairwise(views[40:])) > math.cos(0.25)
    for moment, ship, view in zip(moments, ships, views, strict=True):
        if 0.4 < (moment.burst or 0.0) < 0.85:
            assert length(ship.position) > 3 * radius
            assert dot(view.forward, -unit(view.position)) > math.cos(math.radians(view.fov_degrees / 2))


@pytest.mark.parametrize("far_side", [1.0, -1.0])
def test_a_swoop_goes_round_the_planet_even_between_opposite_poles(far_side):
    start = Viewpoint(Z_AXIS * 100.0, X_AXIS, Z_AXIS, 90.0, 1.0)
    end = Viewpoint(Z_AXIS * (130.0 * far_side), -X_AXIS, Z_AXIS * far_side, 70.0, 1.0)
    views = [swoop(start, end, step / 100) for step in range(101)]
    assert min(length(view.position) for view in views) >= 100.0 - 1e-6
    assert max(math.dist(early.position, late.position) for early, late in pairwise(views)) < 8.0
    assert min(dot(early.forward, late.forward) for early, late in pairwise(views)) > 0.99


def test_a_full_ship_has_room_for_each_that_it_shows_and_always_shows_the_player():
    players = {slot: Player(slot, f"Rival {slot}", 1, True, 0, 0, 0, 0, 0) for slot in range(128)}
    crew = deck.crew_of(players, [200, *range(100), 3], range(100, 128), own=99)
    assert len({member.slot for member in crew}) == deck.MOST_ON_DECK + deck.MOST_IN_TOW
    assert [member.slot for member in crew if member.is_own] == [99]
    assert min(math.dist(first.station, second.station) for first, second in combinations(crew, 2)) > 0.8
    assert all((math.hypot(*member.station[:2]) > deck.DECK_RADIUS - 0.5) == member.in_tow for member in crew)
