"""How the chessboard's squares drop out."""

import numpy as np
import pytest

from game.core.kernels import new_row
from game.core.vec import X_AXIS, tangent, unit, vec
from game.planet.breaking.breaks import BREAK_TICKS, plates_under
from game.planet.planet import Site
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK_RATE, ticks
from game.sim.net_state import MoveMode
from tests.support.expeditions import Trip
from tests.support.stepper import GROUNDED

RULES = GROUNDED.expedition.loose_squares


@pytest.fixture
def trip():
    return Trip(biome="chessboard")


def bare_end_of_a_run(planet):
    """Three plates, in order from one end, and the middle of the first. No prop stands on that."""
    pieces = planet.pieces
    for number in np.unique(pieces["loose"])[1:]:
        run = np.flatnonzero(pieces["loose"] == number)
        apart = np.linalg.norm(pieces["centre"][run] - pieces["centre"][run, np.newaxis], axis=2)
        run = run[np.argsort(apart[apart.sum(axis=1).argmax()])]
        place = vec(pieces["centre"][run[0]])
        if len(run) == 3 and np.linalg.norm(planet.placements["position"] - place, axis=1).min() > 4.0:
            return run, new_row(Site, position=place, heading=tangent(X_AXIS, unit(place)))
    raise AssertionError("the board has no such run")


def test_a_run_drops_out_square_by_square_from_where_a_player_treads(trip):
    planet = trip.world.planet
    run, site = bare_end_of_a_run(planet)
    before, player = planet.collision.states["goes"].copy(), trip.add(0, site)
    trip.run(1.0)
    goes = planet.collision.states["goes"]
    assert ticks(RULES.warning_seconds) <= goes[run[0]] <= ticks(RULES.warning_seconds + 1.0)
    assert np.diff(goes[run]) == pytest.approx(RULES.seconds_apart * TICK_RATE, abs=BREAK_TICKS)
    changed = np.flatnonzero(goes != before)
    assert (np.isin(changed, run) | np.isin(planet.pieces["support"][changed], run)).all()
    trip.run((goes[run[0]] - trip.world.tick - 1) / TICK_RATE)
    assert player.mode == MoveMode.GROUND
    trip.run(0.5)
    assert player.mode == MoveMode.AIR


def test_a_firm_square_holds(trip):
    states = trip.world.planet.collision.states
    before = states["goes"].copy()
    trip.add(0, trip.world.planet.spawns[0])
    trip.run(1.0)
    assert np.array_equal(states["goes"], before)


def test_no_site_is_on_a_loose_square(trip):
    planet, points = trip.world.planet, trip.expedition.extraction_points
    places = [
        planet.spawns["position"],
        planet.zones["position"],
        points.checkpoints["position"],
        [points.ship.position],
    ]
    assert not planet.pieces["loose"][plates_under(planet, np.concatenate(places))].any()
    goes = planet.collision.states["goes"][plates_under(planet, np.concatenate(places))]
    assert goes.min() > trip.expedition.timeline.begins(RoundPhase.COLLAPSE)


def test_the_collapse_takes_the_squares_by_ranks(trip):
    pieces, goes = trip.world.planet.pieces, trip.world.planet.collision.states["goes"]
    squares = np.flatnonzero((pieces["rank"] != 0) & (pieces["quake"] == 0) & (goes < trip.world.end_tick))
    _, together, counts = np.unique(
        [pieces["rank"][squares], goes[squares]], axis=1, return_inverse=True, return_counts=True
    )
    assert len(squares) > 0.8 * np.count_nonzero((pieces["rank"] != 0) & (pieces["quake"] == 0))
    assert np.mean(counts[together] >= 3) > 0.6
