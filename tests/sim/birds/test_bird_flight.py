"""The birds on the server, without a network."""

from dataclasses import replace

import numpy as np
import pytest

from ai.population.flocks import FlockController
from game.core.errors import BadSettings
from game.core.kernels import new_table
from game.core.vec import Y_AXIS, unit, vec
from game.planet.planet import Site
from game.planet.traces import Capsule, overlap
from game.sim.birds.damage import frighten
from game.sim.birds.flocks import add_flock
from game.sim.birds.sample import RACK_RADIUS, BirdFlight, Rack, place_in, position_in
from game.sim.events import EventFlag, EventKind, emit, logged
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, TICK, ticks
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_character, place_character
from game.sim.step import step
from game.sim.world import World
from game.tuning.overrides import Overrides
from netcode.replication.entities import RING
from tests.support.birds import retuned
from tests.support.planets import planet_of
from tests.support.scenes import AXES, TUNING, Stage, planet_on

BIRDS = TUNING.birds


def world_on(stage, tuning=TUNING):
    return World(planet_on(stage), tuning, 0, None)


def run(world, seconds, controller=None):
    """Yields each tick's events."""
    for _ in range(ticks(seconds)):
        if controller:
            controller.think(world)
        step(world)
        events, world.events.count = logged(world.events).copy(), 0
        yield events


def events_of(world, seconds, kind, controller=None):
    return [event for events in run(world, seconds, controller) for event in events if event.kind == kind]


def stand(world, ground):
    add_character(world, 0, Archetype.PLAYER, 1)
    place_character(world, 0, ground, Y_AXIS)
    world.characters[0].vitals.protection = 0


def shoot(world, number, direction, damage=14.0):
    emit(world.events, EventKind.BIRD_HIT.value, 0, vec(world.flocks[0].birds[number].position), direction)
    event = logged(world.events)[-1]
    event.target, event.damage = FIRST_BIRD + number, damage


@pytest.fixture
def hovering():
    """A world with one flock over the middle of a bare stage, and a player beneath."""
    stage = Stage()
    world = world_on(stage)
    add_flock(world, stage.at(0, 0), stage.forward)
    stand(world, stage.at(0, -10))
    return world


@pytest.mark.parametrize("up", AXES)
def test_a_rack_fits_its_ball_and_no_two_places_touch(up):
    stage = Stage(up, cells=1)
    for tick in range(0, 96, 8):
        rack = Rack(up * 96.0, stage.forward)
        places = np.array([place_in(rack, number, tick, 1.0) for number in range(FLOCK_SIZE)])
        gaps = np.linalg.norm(places[:, np.newaxis] - places, axis=2) + np.eye(FLOCK_SIZE)
        assert np.linalg.norm(places - rack.centre, axis=1).max() <= RACK_RADIUS
        assert gaps.min() * BIRDS.cruise.spacing > 2 * BIRDS.radius


@pytest.mark.parametrize(("seats", "npcs", "birds"), [(8, 1, 48), (16, 1, 96), (32, 1, 240), (8, 0, 0), (8, 0.6, 29)])
def test_the_number_of_birds_follows_the_planet_and_the_scale(seats, npcs, birds):
    world = World(replace(planet_of(), spec=retuned(planet_of().spec, seats=seats)), TUNING, 0, None)
    FlockController(world, npcs)
    assert (world.flocks["birds"]["flight"] == BirdFlight.RACKED).sum() == birds
    assert all(12 <= members <= 16 for members in world.flocks["members"])


def test_flocks_travel_scatter_and_regroup_without_entering_the_planet():
    world = World(planet_of(), TUNING, 0, None)
    controller, start = FlockController(world, 2.0), world.flocks["centre"].copy()
    furthest = 0.0  # a goal may lead back
    for _ in run(world, 30.0, controller):
        furthest = np.maximum(furthest, np.linalg.norm(world.flocks["centre"] - start, axis=1))
        if world.tick == ticks(22.0):
            assert furthest.min() > 20.0
            for flock in world.flocks:
                frighten(flock, vec(flock.centre), world.tick, world.packed_tuning.birds)
        if world.tick == ticks(23.0):
            birds = world.flocks["birds"]
            assert np.linalg.norm(birds["position"] - birds["home"], axis=2).mean() > 3.0
        if world.tick % 30 == 0:
            for position in map(vec, world.flocks["birds"]["position"].reshape(-1, 3)):
                assert overlap(world.planet.collision, Capsule(position, position, BIRDS.radius))[0] < 0.01
    assert (world.flocks["birds"]["flight"] == BirdFlight.RACKED).all()


def test_a_rack_gets_past_a_tower_in_its_way():
    stage = Stage().box((-4, 4), (-2, 2), (0, 25))
    world = world_on(stage)
    add_flock(world, stage.at(0, -15), stage.forward)
    world.flocks[0].goal[:] = stage.at(0, 15)
    list(run(world, 16.0))
    right, forward, height = stage.local(world.flocks[0].centre)
    assert np.hypot(right, forward - 15) < 2.0
    assert height == pytest.approx(BIRDS.cruise.altitude, abs=2.0)


def test_a_bird_finds_its_way_home_from_under_a_roof():
    stage = Stage().box((-3, 3), (-3, 3), (1.5, 1.8))
    world = world_on(stage)
    add_flock(world, stage.at(0, 0), stage.forward)
    bird = world.flocks[0].birds[8]
    bird.flight, bird.position[:] = BirdFlight.HOMING, stage.at(0, 0, 0.8)
    list(run(world, 6.0))
    assert bird.flight == BirdFlight.RACKED


def coasting(stage, *balls):
    """A world without drag, whose first birds are loose. Each ball is a position and a velocity."""
    world = world_on(stage, retuned(TUNING, birds={"scatter": {"drag": 0.0}}))
    add_flock(world, stage.at(0, 20), stage.forward)
    birds = world.flocks[0].birds[: len(balls)]
    birds["flight"], birds["until"] = BirdFlight.LOOSE, 1000
    birds["position"], birds["velocity"] = zip(*balls, strict=True)
    return world, birds


@pytest.mark.parametrize("aside", [0.0, 0.3, 0.6])
def test_two_balls_keep_their_momentum_and_energy(aside):
    stage = Stage()
    world, birds = coasting(stage, ((0, 0, 95), (7, 0, 0)), ((2, aside, 95), (0, 0, 0)))
    for _ in run(world, 0.6):
        assert np.linalg.norm(birds[0].position - birds[1].position) > 2 * BIRDS.radius - 0.02
    first, second = birds["velocity"]
    assert first + second == pytest.approx([7, 0, 0])
    assert first @ first + second @ second == pytest.approx(49.0)
    assert second[0] > 1.0


def test_a_ball_comes_off_the_ground_as_fast_as_it_went_in():
    world, birds = coasting(Stage(), ((0.4, 0.3, 92), (0, 0, -10)))
    list(run(world, 0.4))
    assert np.linalg.norm(birds[0].velocity) == pytest.approx(10.0)
    assert birds[0].velocity[2] > 9.9


def test_a_shot_along_the_side_of_the_rack_kills_the_row_and_counts_the_chain(hovering):
    birds = hovering.flocks[0].birds
    list(run(hovering, 0.2))
    shoot(hovering, 1, unit(vec(birds[2].position - birds[1].position)))
    kills = events_of(hovering, 1.0, EventKind.BIRD_KILL)
    assert [kill.target - FIRST_BIRD for kill in kills[:3]] == [1, 2, 10]
    assert [(kill.actor, kill.chain) for kill in kills] == [(0, chain + 1) for chain in range(len(kills))]
    assert [BIRDS.cannon.points_for(kill.chain) for kill in kills[:3]] == [3, 4, 5]
    assert (birds["flight"] == BirdFlight.ABSENT).sum() == len(kills)


def test_a_weak_hit_only_scatters_and_a_bird_is_killed_once(hovering):
    shoot(hovering, 0, Y_AXIS, damage=6.0)
    assert not events_of(hovering, 0.3, EventKind.BIRD_KILL)
    assert (hovering.flocks[0].birds["flight"] == BirdFlight.LOOSE).all()
    for _ in range(3):
        shoot(hovering, 0, Y_AXIS, damage=6.0)
    assert [kill.target for kill in events_of(hovering, TICK, EventKind.BIRD_KILL)] == [FIRST_BIRD]


@pytest.mark.parametrize(("aside", "walled", "breaks"), [(4.0, False, True), (6.0, False, False), (4.0, True, False)])
def test_a_shot_startles_a_flock_that_it_passes(aside, walled, breaks):
    stage = Stage().box((-9, 9), (-9, -8), (0, 12)) if walled else Stage()
    world = world_on(stage)
    add_flock(world, stage.at(0, 0), stage.forward)
    emit(world.events, EventKind.SHOT.value, 0, vec(world.flocks[0].centre + np.array([aside, -15, 0])), Y_AXIS)
    list(run(world, 0.4))
    assert (world.flocks[0].birds["flight"] == BirdFlight.LOOSE).all() == breaks


def test_a_lost_bird_is_replaced_only_out_of_sight():
    stage = Stage().box((-9, 9), (-16, -15), (0, 12))
    world = world_on(stage, retuned(TUNING, birds={"replace_seconds": 2.0}))
    add_flock(world, stage.at(0, 0), stage.forward)
    stand(world, stage.at(0, -10))
    shoot(world, 0, Y_AXIS)
    list(run(world, 5.0))
    assert world.flocks[0].birds[0].flight == BirdFlight.ABSENT
    place_character(world, 0, stage.at(0, -18), Y_AXIS)
    list(run(world, 1.1))
    assert world.flocks[0].birds[0].flight == BirdFlight.RACKED


def test_samples_keep_every_bird_within_a_few_centimetres(hovering):
    flock = hovering.flocks[0]
    frighten(flock, vec(flock.centre), 20, hovering.packed_tuning.birds)
    for _ in run(hovering, 3.0):
        sample = hovering.combat.flocks[hovering.tick % RING, 0]
        places = [position_in(sample, number, hovering.tick, BIRDS.cruise.spacing) for number in range(FLOCK_SIZE)]
        assert np.linalg.norm(places - flock.birds["position"], axis=1).max() < 0.06
        assert np.linalg.norm(flock.birds["position"] - flock.centre, axis=1).max() <= sample.rack.spread + 0.02


def hunted(stage, tuning=TUNING):
    """A player twelve metres from a flock that the AI controls."""
    spawns = new_table(Site, 1)
    spawns["position"], spawns["heading"] = stage.at(0, 0), stage.forward
    world = world_on(stage, tuning)
    world.planet = replace(world.planet, spawns=spawns)
    stand(world, stage.at(0, 12))
    return world, FlockController(world, 1 / 3)


def test_divers_warn_for_a_second_and_each_hurts_a_player_who_stands_still_once():
    world, controller = hunted(Stage())
    flights, pecks = [], []
    for events in run(world, 6.0, controller):
        flights.append(world.flocks[0].birds["flight"].copy())
        pecks += [event for event in events if event.kind == EventKind.HIT]
    assert [(peck.target, peck.flags & EventFlag.PECK, peck.damage) for peck in pecks] == [
        (0, EventFlag.PECK, 15.0)
    ] * 4
    for peck in pecks:
        assert (np.array(flights)[:, peck.shot] == BirdFlight.WARNING).sum() >= ticks(1.0) - 1
    assert world.characters[0].vitals.shield < 50.0 - 15.0


def test_a_flock_faces_its_prey_while_it_circles():
    world, controller = hunted(Stage())
    flock = world.flocks[0]
    flock.heading[:] = 1.0, 0.0, 0.0
    list(run(world, 2.5, controller))
    towards = (world.characters[0].position - flock.centre)[:2]
    assert flock.heading[:2] @ towards > 0.95 * np.linalg.norm(towards)


@pytest.mark.parametrize(("distance", "pecks"), [(30.0, 1), (5.0, 0)])
def test_a_diver_follows_an_early_step_aside_but_not_a_late_one(distance, pecks):
    stage, hits = Stage(), 0
    world, controller = hunted(stage, retuned(TUNING, birds={"dive": {"divers": 1}}))
    birds, me = world.flocks[0].birds, world.characters[0]
    for events in run(world, 4.0, controller):
        hits += (events["kind"] == EventKind.HIT).sum()
        divers = birds["position"][birds["flight"] == BirdFlight.DIVING]
        if me.position[0] < 1.0 and (np.linalg.norm(divers - me.position, axis=1) < distance).any():
            me.position[:] = stage.at(1.2, 12)
    assert (hits, me.position[0] > 1.0) == (pecks, True)


def test_a_flock_that_is_called_chases_a_player_whom_it_cannot_see():
    stage = Stage()
    world, controller = hunted(stage)
    place_character(world, 0, stage.at(0, 55), Y_AXIS)
    assert not controller.call(world, 0, 40.0)
    assert controller.call(world, 0, 80.0)
    list(run(world, 4.0, controller))
    assert world.flocks[0].centre[1] > 1.2 * 4.0 * BIRDS.cruise.speed


def test_a_flock_leaves_alone_a_player_whom_it_cannot_see():
    world, controller = hunted(Stage().box((-20, 20), (9, 10), (0, 14)))
    for _ in run(world, 4.0, controller):
        assert (world.flocks[0].birds["flight"] == BirdFlight.RACKED).all()


def test_tuning_that_packs_the_rack_too_tightly_is_refused(tmp_path):
    (tmp_path / "birds.toml").write_text("radius = 0.6")
    with pytest.raises(BadSettings, match=r"line 1.*cruise\.spacing"):
        Overrides(tmp_path).tuning()
