"""Bots on springs, geysers, chutes and lava."""

import math

import numpy as np
import pytest

from game.core.arrays import units
from game.core.vec import X_AXIS, tangent, unit, vec
from game.planet.arenas import neighbours
from game.planet.planet import Surface
from game.sim.ai_debug import LinkKind
from game.sim.limits import TICK
from game.sim.net_state import MoveMode
from game.sim.surface_sites import prop_tops
from tests.ai.test_navigation import send, travel
from tests.support.drills.ai_field import Field, generated, open_ground
from tests.support.planets import BIOMES
from tests.support.scenes import TUNING


def planet_and_navigator(biome):
    return generated(BIOMES.index(biome) + 1)


def heights(states):
    return np.linalg.norm([state["position"] for state in states], axis=1)


@pytest.mark.parametrize(("biome", "height"), [("meadow", 6.0), ("ember", 11.0)])
def test_bots_are_thrown_along_launch_links_and_land_on_their_ends(biome, height):
    planet, navigator = planet_and_navigator(biome)
    nodes, edges = navigator.graph.nodes, navigator.graph.edges
    launches = edges[edges["link"] == LinkKind.LAUNCH]
    assert len(launches) > 100
    for number, edge in enumerate(launches[:: len(launches) // 8]):
        start, end = vec(nodes[edge.start].position), vec(nodes[edge.end].position)
        with Field(planet, navigator, tick=number * 37) as field:
            states = travel(field, send(field, start, end), end, 8.0)
        assert heights(states).max() > math.dist(start, (0, 0, 0)) + height


def test_bots_slide_from_zone_to_zone_far_sooner_than_they_could_run():
    planet, navigator = planet_and_navigator("frost")
    zones, states, metres = planet.zones["position"], [], 0.0
    for first, second in neighbours(units(zones))[:6]:
        start, end = vec(zones[first]), vec(zones[second])
        with Field(planet, navigator) as field:
            states += travel(field, send(field, start, end), end, 30.0)
        metres += math.acos(units(zones[first]) @ units(zones[second])) * planet.radius
    slid = sum(np.linalg.norm(state["velocity"]) * TICK for state in states if state["mode"] == MoveMode.SLIDE)
    assert slid > 0.3 * metres
    assert len(states) * TICK < 0.85 * metres / TUNING.movement.run.speed


def test_a_bot_that_finds_itself_on_a_spring_steps_off_it():
    planet, navigator = planet_and_navigator("meadow")
    tops = prop_tops(planet, Surface.SPRING)
    pad = vec(tops.positions[planet.pieces["height"][tops.pieces] < 1.0][0])
    goal = next(filter(None, (open_ground(planet, pad + tangent(X_AXIS, unit(pad)) * far) for far in range(5, 12))))
    with Field(planet, navigator) as field:
        states = travel(field, send(field, pad, goal), goal, 6.0)
    assert heights(states).max() < math.dist(pad, (0, 0, 0)) + 2.0


def test_a_bot_goes_round_lava():
    planet, navigator = planet_and_navigator("ember")
    lava = planet.terrain.corners[planet.terrain.surfaces == Surface.LAVA].mean(axis=1).astype(float)
    for place in lava[:: len(lava) // 5]:
        middle = vec(lava[np.linalg.norm(lava - place, axis=1) < 12.0].mean(axis=0))
        start, goal = (
            next(filter(None, (open_ground(planet, middle + tangent(X_AXIS, unit(middle)) * far) for far in span)))
            for span in (range(15, 30), range(-15, -30, -1))
        )
        with Field(planet, navigator) as field:
            states = travel(field, send(field, start, goal), goal, 14.0)
        assert not any(state["footing"] == Surface.LAVA for state in states)
