"""The physical ideas of the sea of tea and of the billiard moon, on the shared step."""

import numpy as np
import pytest

from game.core.kernels import new_row
from game.core.vec import X_AXIS, Y_AXIS, dot, length, tangent, turned, unit, vec
from game.planet.breaking.breaks import break_pieces, intact, plates_under
from game.planet.bvh import at_tick
from game.planet.planet import Surface
from game.sim.character.tide import seconds_to_flood, tide_level
from game.sim.combat.burns import burn
from game.sim.events import EventLog, logged
from game.sim.limits import TICK_RATE, ticks
from game.sim.net_state import MoveMode
from tests.support.planets import planet_of, pockets_of
from tests.support.scenes import ARCHETYPES, PACKED_TUNING, TUNING, Puppet, Stage

TEA, TIDE = TUNING.surfaces.tea, TUNING.surfaces.tide
LOW, HIGH = ticks(1.0), ticks(TIDE.low_seconds + TIDE.turn_seconds + 1.0)


def wading(surface, tick):
    puppet = Stage(surface=surface).puppet(0.0, -10.0)
    puppet.collision = at_tick(puppet.collision, tick)
    puppet.run(40, forward=1.0)
    return puppet


def scald_of(puppet):
    log = new_row(EventLog)
    burn(puppet.table, np.zeros(1, np.int64), log, 1, PACKED_TUNING)
    return logged(log)["damage"].sum()


def test_the_tide_lies_low_then_rises_stands_and_falls_without_a_jump():
    period = TIDE.low_seconds + 2 * TIDE.turn_seconds + TIDE.high_seconds
    levels = np.array([tide_level(TIDE, tick) for tick in range(2 * ticks(period))])
    assert np.abs(np.diff(levels)).max() < 0.01
    assert np.count_nonzero(levels == 0.0) / TICK_RATE == pytest.approx(2 * TIDE.low_seconds, abs=0.1)
    assert np.count_nonzero(levels == 1.0) / TICK_RATE == pytest.approx(2 * TIDE.high_seconds, abs=0.1)
    assert seconds_to_flood(TIDE, LOW) == pytest.approx(np.flatnonzero(levels)[0] / TICK_RATE - 1.0, abs=0.05)


@pytest.mark.parametrize(
    ("surface", "tick", "wet"),
    [
        (Surface.TEA, LOW, True),
        (Surface.SHALLOWS, LOW, False),
        (Surface.SHALLOWS, HIGH, True),
        (Surface.GROUND, HIGH, False),
    ],
)
def test_tea_slows_and_scalds_only_where_it_covers_the_ground(surface, tick, wet):
    puppet = wading(surface, tick)
    assert puppet.speed == pytest.approx(TUNING.movement.run.speed * (TEA.speed if wet else 1.0), rel=0.01)
    assert (scald_of(puppet) > 0.0) == wet


def test_tea_does_not_scald_the_garrison():
    puppet = wading(Surface.TEA, LOW)
    puppet.me.archetype = ARCHETYPES["grunt"]
    assert scald_of(puppet) == 0.0


def running_into(pocket, collision, degrees):
    """The states of a character that runs at the pocket, and lets go of the keys as it drops."""
    heading = turned(tangent(X_AXIS + Y_AXIS, unit(pocket)), unit(pocket), np.radians(degrees))
    puppet = Puppet(collision, unit(pocket - heading * 4.6) * length(pocket), heading)
    return np.concatenate([puppet.run(25, forward=1.0), puppet.run(200)]), heading


@pytest.mark.parametrize("degrees", [0, 130, 250])
def test_each_pocket_sets_a_runner_down_beside_its_twin(degrees):
    moon = planet_of(biome="billiards")
    for pocket in pockets_of(moon):
        states, heading = running_into(pocket, moon.collision, degrees)
        sides = states["position"] @ pocket > 0.0
        assert np.count_nonzero(np.diff(sides)) == 1
        landed = states[-1]["position"] + pocket
        assert states[-1]["mode"] == MoveMode.GROUND
        assert 3.5 < np.linalg.norm(landed) < 12.0
        assert dot(unit(vec(landed)), heading) > 0.7


def test_a_pocket_whose_twin_has_fallen_throws_a_runner_back_out():
    moon = intact(planet_of(biome="billiards"))
    pocket = pockets_of(moon)[0]
    break_pieces(moon, plates_under(moon, np.array([-pocket])), 15)
    states, _ = running_into(pocket, at_tick(moon.collision, 16), 0)
    assert (states["position"] @ pocket > 0.0).all()
    assert np.linalg.norm(states["position"], axis=1).min() < moon.radius - 4.0
    assert np.linalg.norm(states[-1]["position"]) > moon.radius - 0.6
