"""Bots on the sea of tea and the billiard moon."""

from functools import cache

import numpy as np
import pytest

from ai.nav.navigator import Navigator
from ai.nav.search import surface_distance
from ai.nav.surface_costs import AVOIDED, surface_cost
from game.core.vec import X_AXIS, length, tangent, unit, vec
from game.planet.breaking.breaks import break_pieces, plates_under
from game.planet.planet import Surface
from game.sim.limits import ticks
from tests.support.drills.ai_field import Field, GoTo
from tests.support.planets import planet_of, pockets_of
from tests.support.scenes import PACKED_TUNING, TUNING

TIDE = TUNING.surfaces.tide


@cache
def surveyed(biome):
    return planet_of(biome=biome), Navigator(planet_of(biome=biome), PACKED_TUNING)


def spawn_near(planet, place):
    return vec(planet.spawns["position"][np.linalg.norm(planet.spawns["position"] - place, axis=1).argmin()])


def journey(field, start, goal, seconds):
    """A rival's state in each tick, until it arrives or the time is up."""
    field.rival(start, goal, team=1)
    ((slot, bot),), states = field.bot_manager.bots.items(), []
    bot.behaviours = [GoTo(goal)]
    while len(states) < ticks(seconds) and length(field.position(slot) - goal) > 1.0:
        field.step()
        states.append(field.world.characters[slot : slot + 1].copy())
    return np.concatenate(states), length(field.position(slot) - goal) <= 1.0


def jumps_in(states):
    return np.count_nonzero((states["position"][1:] * states["position"][:-1]).sum(axis=1) < 0.0)


@pytest.mark.parametrize("number", range(6))
def test_a_bot_takes_a_pocket_to_the_far_side(number):
    moon, navigator = surveyed("billiards")
    pocket = pockets_of(moon)[number]
    with Field(moon, navigator) as field:
        states, arrived = journey(field, spawn_near(moon, pocket), spawn_near(moon, -pocket), 12.0)
    assert (arrived, jumps_in(states)) == (True, 1)


def test_a_bot_runs_round_a_pocket_that_is_only_in_its_way():
    moon, navigator = surveyed("billiards")
    for pocket in pockets_of(moon):
        start, goal = (unit(pocket + tangent(X_AXIS, unit(pocket)) * way) * moon.radius for way in (4.8, -4.8))
        with Field(moon, navigator) as field:
            states, arrived = journey(field, start, goal, 5.0)
        assert (arrived, jumps_in(states)) == (True, 0)


def test_a_bot_leaves_alone_a_pocket_whose_twin_has_gone():
    moon, navigator = surveyed("billiards")
    pocket = pockets_of(moon)[0]
    with Field(moon, navigator) as field:
        break_pieces(field.world.planet, plates_under(moon, np.array([-pocket])), 15)
        for _ in range(60):
            field.step()
        states, _ = journey(field, spawn_near(moon, pocket), spawn_near(moon, X_AXIS * 20.0 - pocket), 4.0)
    assert np.linalg.norm(states["position"], axis=1).min() > moon.radius - 1.0


def test_a_bot_keeps_to_the_bars_at_low_tide():
    sea, navigator = surveyed("tea")
    with Field(sea, navigator) as field:
        states, arrived = journey(field, *(vec(zone.position) for zone in sea.zones[:2]), TIDE.low_seconds)
    assert arrived
    assert np.mean(states["footing"] == Surface.TEA) < 0.05 < np.mean(states["footing"] == Surface.SHALLOWS)


def test_bots_avoid_the_bars_only_once_they_could_have_heard_the_kettle():
    def avoided(seconds):
        return surface_cost(Surface.SHALLOWS, ticks(seconds), PACKED_TUNING) >= AVOIDED

    assert not avoided(TIDE.low_seconds - TIDE.warning_seconds)
    assert avoided(TIDE.low_seconds)
    assert not avoided(TIDE.low_seconds + 2 * TIDE.turn_seconds + TIDE.high_seconds)


def test_a_goal_beyond_a_pocket_counts_as_near():
    moon, navigator = surveyed("billiards")
    pocket = pockets_of(moon)[0]
    start, goal = spawn_near(moon, pocket), spawn_near(moon, -pocket)
    assert navigator.distance(start, goal, 0) < 60.0 < 180.0 < surface_distance(start, goal)
    sea, navigator = surveyed("tea")
    start, goal = (vec(zone.position) for zone in sea.zones[:2])
    assert navigator.distance(start, goal, 0) == surface_distance(start, goal)
