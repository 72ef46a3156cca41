"""The croquet ball on the server: out, round the planet, and back down its lane."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.core.vec import Y_AXIS, Z_AXIS, dot, length, tangent, turned, unit, vec
from game.planet.breaking.pieces import PieceKind
from game.planet.traces import ray
from game.sim.combat.launch import add_bullet
from game.sim.combat.orbit import axis_of, is_returning, join_orbit, landing_seconds, lane_point, lane_seconds, overhead
from game.sim.combat.projectiles import fly_bullets
from game.sim.command import Button
from game.sim.events import EventKind
from game.sim.limits import ticks
from game.sim.net_state import Archetype
from game.sim.world import World
from game.tuning.tuning import packed
from game.tuning.weapons import Cone, Orbit
from tests.sim.combat.rigs import SHOOTER, Duel, of_kind, victims
from tests.support.drills.hitreg_cast import BLADE, CROQUET, armed
from tests.support.planets import BIOMES, planet_of
from tests.support.scenes import Stage

BALL = CROQUET.bullet
LANDING = landing_seconds(BALL)


def test_it_goes_through_a_file_and_each_weakens_it():
    duel = Duel(CROQUET)
    file = [duel.add(0, forward) for forward in (5, 7, 9)]
    hits = of_kind(duel.fire(duel.body(file[1])))
    assert hits["target"].tolist() == file
    assert hits["damage"] == pytest.approx(BALL.damage * BALL.pierce.keep_damage ** np.arange(3))


def test_it_comes_round_from_behind_and_hits_harder():
    duel = Duel(CROQUET, Stage(size=45.0))
    ahead, behind, _aside = duel.add(0, 10), duel.add(0, -20, Button.CROUCH), duel.add(1.5, -10)
    _mate = duel.add(0, -15, team=1)
    assert victims(duel.fire(duel.stage.at(0, 10, 1.2), LANDING - 0.1)) == [ahead]
    hits = of_kind(duel.run(2.0))
    assert hits["target"].tolist() == [behind, SHOOTER, ahead]
    full, keep = BALL.damage * BALL.orbit.return_factor, BALL.pierce.keep_damage
    assert hits["damage"] == pytest.approx([full, full * keep * BALL.orbit.own_share, full * keep**2])
    assert (hits["direction"] @ duel.stage.forward > 0.9).all()
    assert duel.world.bullets.count == 0


def test_a_wall_sends_it_up_and_shelters_whoever_is_close_behind():
    stage = Stage(size=45.0).box((-4, 4), (6, 6.3), (0, 4))
    duel = Duel(CROQUET, stage)
    _sheltered, further = duel.add(0, 7), duel.add(0, 16, archetype=Archetype.PLAYER)
    out = duel.fire(stage.at(0, 7, 1.2), 1.0)
    assert (victims(out), len(of_kind(out, EventKind.IMPACT))) == ([], 1)
    assert length(vec(duel.world.bullets.rows[0].position)) > length(duel.muzzle()) + 20.0
    back = duel.run(BALL.seconds)
    assert (victims(back), len(of_kind(back, EventKind.IMPACT))) == ([SHOOTER, further], 1)


@pytest.mark.parametrize("height", [-1.4, 30.0])
def test_it_comes_round_when_fired_straight_down_or_up(height):
    duel = Duel(CROQUET, Stage(size=45.0))
    ahead = duel.add(0, 15)
    duel.fire(duel.muzzle() + unit(duel.muzzle()) * height + duel.stage.forward * 0.01, LANDING - 0.1)
    assert victims(duel.run(2.0)) == [SHOOTER, ahead]


def lap(world, site, degrees):
    """The ball after each tick, and the muzzle."""
    up = unit(vec(site.position))
    muzzle, heading = vec(site.position) + up * 1.4, turned(tangent(vec(site.heading), up), up, math.radians(degrees))
    add_bullet(world.combat, 0, 1, 0, 1, muzzle, heading * BALL.speed, world.packed_tuning)
    rows = []
    while world.bullets.count:
        world.events.count = 0
        fly_bullets(world.combat, world.characters, world.packed_tuning, world.planet.collision)
        rows.append(np.array(world.bullets.rows[:1]))
    return np.concatenate(rows), muzzle, axis_of(muzzle, heading)


@pytest.mark.parametrize("biome", BIOMES)
def test_on_every_biome_it_lands_in_its_lane_on_time_and_skims_it(biome):
    world, skimming, reached = World(planet_of(biome=biome), armed(CROQUET), 0, None), [], []
    collision = world.planet.collision
    for number, site in enumerate(world.planet.spawns[:8]):
        flight, muzzle, axis = lap(world, site, 45.0 * number)
        places = flight["position"]
        assert len(flight) == ticks(BALL.seconds)
        assert np.linalg.norm(np.diff(places, axis=0), axis=1).max() < 3.5, "it never jumps"
        landed, back = places[ticks(LANDING) - 1], places[ticks(LANDING) :]
        assert math.dist(landed, lane_point(collision, muzzle, axis, -BALL.orbit.lane)) < 1.5
        assert np.abs(back @ axis).max() < 0.01
        reached.append(dot(vec(back[-1]), tangent(vec(back[-1] - back[0]), unit(muzzle))))
        skimming += [ray(collision, vec(place), vec(place) - unit(vec(place)) * 1.6).hit for place in back]
    assert np.mean(skimming) > 0.7
    assert np.mean(reached) > 0.6 * BALL.orbit.lane


def test_it_crosses_ground_that_has_fallen_away():
    world = World(planet_of(), armed(CROQUET), 0, None)
    site, pieces = world.planet.spawns[0], world.planet.pieces
    world.planet.collision.states["goes"][(pieces["kind"] != PieceKind.BEDROCK)] = 0
    flight, muzzle, _ = lap(world, site, 0.0)
    heights = np.linalg.norm(flight["position"][ticks(LANDING) :], axis=1) - length(muzzle)
    assert np.abs(heights).max() < 1.0


@pytest.mark.parametrize("radius", [63.0, 90.0, 270.0])
def test_a_lap_takes_the_same_time_on_any_planet(radius):
    spec, muzzle = packed(BALL), Z_AXIS * radius
    axis, lap_seconds = axis_of(muzzle, Y_AXIS), BALL.seconds - lane_seconds(BALL)
    ups = np.array([unit(overhead(muzzle, axis, spec, seconds)) for seconds in np.linspace(0.0, lap_seconds, 481)])
    speeds = np.cross(ups[:-1], ups[1:]) @ axis * radius * 480 / lap_seconds
    assert ups[-1] == pytest.approx(ups[0])
    assert (speeds[0], speeds[-1]) == pytest.approx((BALL.speed, BALL.speed), rel=0.01)
    assert speeds.min() > 0.99 * BALL.speed


def test_an_orbit_event_is_enough_to_place_the_ball():
    world = World(planet_of(), armed(CROQUET), 0, None)
    flight, _, _ = lap(world, world.planet.spawns[0], 0.0)
    row = world.bullets.rows[:1]
    for seconds in (3.0, 5.0, 7.0):
        join_orbit(row[0], ticks(seconds), world.planet.collision)
        assert row[0].position == pytest.approx(flight["position"][ticks(seconds) - 1])
        assert not is_returning(row[0])


def test_an_orbit_that_cannot_be_flown_is_refused():
    with pytest.raises(ValueError, match="Raise `seconds`"):
        replace(BALL, seconds=2.0).__post_init__()
    for weapon, bullet in ((CROQUET, replace(BALL, cone=Cone(4.0))), (BLADE, replace(BALL, orbit=Orbit(10.0)))):
        with pytest.raises(ValueError, match="Only a ball"):
            replace(weapon, bullet=bullet).__post_init__()
