"""Frost's chutes and lakes, and Ember's craters, on generated planets."""

from types import SimpleNamespace

import numpy as np
import pytest

from game.core.arrays import dots, face_normals, lengths, units
from game.core.vec import X_AXIS, dot, tangent, unit, vec
from game.planet.arenas import neighbours
from game.planet.planet import Surface
from game.sim.command import Button, point, pressed_again
from game.sim.events import EventKind
from game.sim.limits import TICK_RATE
from game.sim.net_state import MoveMode
from tests.support.expeditions import Trip
from tests.support.planets import planet_of
from tests.support.scenes import TUNING, Puppet


def middles_of(planet, surface):
    return planet.terrain.corners[planet.terrain.surfaces == surface].mean(axis=1).astype(float)


def share_of(planet, where):
    a, b, c = planet.terrain.corners.transpose(1, 0, 2)
    areas = lengths(np.cross(b - a, c - a))
    return areas[where].sum() / areas.sum()


@pytest.mark.parametrize("biome", ["meadow", "frost", "ember"])
@pytest.mark.parametrize("seed", [1, 2])
def test_the_ground_can_be_run_on_and_bots_can_find_it(biome, seed):
    planet = planet_of(seed, biome=biome)
    corners = planet.terrain.corners.astype(float)
    steep = dots(face_normals(corners), units(corners.mean(axis=1))) < TUNING.movement.hull.min_ground_slope_cosine
    assert share_of(planet, steep) < 0.001
    assert np.abs(lengths(corners) - planet.radius).max() < 7.0


@pytest.mark.parametrize(
    ("biome", "surface", "least", "most"), [("frost", "ICE", 0.07, 0.2), ("ember", "LAVA", 0.015, 0.08)]
)
def test_nobody_arrives_or_banks_on_ice_or_lava(biome, surface, least, most):
    planet = planet_of(biome=biome)
    assert least < share_of(planet, planet.terrain.surfaces == Surface[surface]) < most
    points, hazards = planet.extraction_points, middles_of(planet, Surface[surface])
    sites = [*planet.spawns["position"], *points.checkpoints["position"], points.ship.position]
    assert min(lengths(hazards - site).min() for site in sites) > 1.5
    assert min(lengths(hazards - zone).min() for zone in planet.zones["position"]) > 20.0


def test_a_slide_along_a_chute_beats_a_sprint_from_zone_to_zone():
    planet = planet_of(biome="frost")
    zones, ice = planet.zones["position"], middles_of(planet, Surface.ICE)
    for first, second in neighbours(units(zones))[:3]:
        goal, up = vec(zones[second]), unit(vec(zones[first]))
        mouth = vec(zones[first]) + tangent(goal, up) * 24.0
        start = vec(ice[lengths(ice - mouth).argmin()])
        puppet = Puppet(planet.collision, start, goal)
        metres = np.arccos(dot(unit(start), unit(goal))) * planet.radius - 24.0
        puppet.run(45, forward=1.0, held=Button.SPRINT)
        puppet.press("crouch")
        for _ in range(round(metres / TUNING.movement.run.sprint_speed * 0.75 * TICK_RATE)):
            puppet.heading = tangent(goal, unit(puppet.position))
            puppet.step(forward=1.0, held=Button.CROUCH)
            assert puppet.me.mode != MoveMode.GROUND
            if lengths(np.array(puppet.position - goal)) < 26.0:
                break
        else:
            pytest.fail("it was too slow")


def test_a_floe_breaks_under_fire_and_drops_whoever_stands_on_it_but_a_chute_holds():
    trip = Trip(crystals=False, biome="frost")
    planet = trip.world.planet
    is_thin = planet.pieces["toughness"][planet.terrain.pieces] > 0.0
    assert (planet.terrain.surfaces[is_thin] == Surface.ICE).mean() > 0.97
    assert 0.25 < share_of(planet, is_thin) / share_of(planet, planet.terrain.surfaces == Surface.ICE) < 0.5

    floes = np.unique(planet.terrain.pieces[is_thin])
    floe = planet.pieces[floes[planet.pieces["radius"][floes].argmax()]]
    centre = vec(floe.centre)
    ahead = tangent(X_AXIS, unit(centre))
    shooter = trip.add(0, SimpleNamespace(position=centre, heading=ahead))
    command = trip.world.commands[0]
    command.generation = shooter.generation
    point(command, unit(ahead * 0.4 - unit(centre)), centre + ahead * 0.5)
    for _ in range(16):
        command.presses.fire = pressed_again(command.presses.fire)
        trip.run(0.5)
    assert [kill.target for kill in trip.of_kind(EventKind.KILL)] == [0]
    assert (planet.collision.states["goes"][floes] < trip.world.tick).sum() == 1
