import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.core.vec import length, unit, vec
from game.sim.command import STICK, point
from game.sim.events import EventFlag, EventKind
from game.sim.expedition import upgrades
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import MAX_PICKUPS, Loot
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.net_state import MoveMode
from game.sim.rules.spawning import remove_character
from game.tuning.danger import Stage
from tests.support.expeditions import Trip, unaccounted
from tests.support.stepper import GROUNDED, RULES


@pytest.fixture
def trip():
    trip = Trip(crystals=False)
    yield trip
    assert unaccounted(trip.world) == 0


def far_side(trip):
    spawns = trip.world.planet.spawns
    return spawns[np.argmin(spawns["position"] @ trip.expedition.extraction_points.ship.position)]


def test_the_timeline_is_that_of_the_design_and_scales_with_the_round():
    full, short = Timeline(100, 100 + 420 * 60, RULES.expedition, 90.0), Timeline(0, 42 * 60, RULES.expedition, 90.0)
    assert [(full.begins(phase) - 100) / 3600 for phase in RoundPhase] == [0, 1, 2, 4, 6, 7]
    assert [short.begins(phase) / 360 for phase in RoundPhase] == [0, 1, 2, 4, 6, 7]
    assert (full.safe_angle(100 + 240 * 60), full.safe_angle(full.end) * 90.0) == pytest.approx((math.pi, 30.0))


def test_the_drop_is_steered_and_ends_unhurt_on_the_ground():
    trip = Trip(RULES)
    me, command = trip.add(0), trip.world.commands[0]
    start = vec(me.position)
    assert length(start) > trip.world.planet.radius + 45
    point(command, vec(trip.world.planet.spawns[0].heading), start)
    command.generation, command.forward = me.generation, STICK
    trip.run(3.0)
    assert (me.flight.dropping, me.vitals.protection > 0) == (True, True)
    trip.run(3.5)
    assert (me.flight.dropping, me.vitals.health) == (False, 100)
    assert length(unit(vec(me.position)) - unit(start)) * trip.world.planet.radius > 30


def test_crystals_are_gathered_and_grow_back():
    trip = Trip()
    pickups, stock = trip.expedition.pickups, np.count_nonzero(trip.expedition.pickups["value"])
    spawns = trip.world.planet.spawns
    me = trip.add(
        0, spawns[np.argmax(spawns["position"] @ pickups[0].position / np.linalg.norm(spawns["position"], axis=1))]
    )
    trip.run(0.5)
    assert (me.cargo, len(trip.of_kind(EventKind.LOOT))) == (20, 2)
    trip.run(6.0)
    assert np.count_nonzero(pickups["value"]) >= stock - 1
    assert unaccounted(trip.world) == 0


@pytest.mark.parametrize(("cargo", "paid"), [(90, 90), (100, 125), (190, 238), (200, 300), (398, 597), (400, 800)])
def test_banking_takes_four_seconds_and_pays_for_greed(trip, cargo, paid):
    me = trip.add(0, trip.expedition.extraction_points.checkpoints[0], cargo)
    trip.run(5.0)
    assert me.cargo == cargo  # not open yet
    trip.skip_to(RoundPhase.BANKING)
    trip.run(3.9)
    assert me.cargo == cargo
    trip.run(0.2)
    assert (me.cargo, trip.world.scores[0].score, trip.expedition.inventories[0].savings.crystals) == (0, paid, paid)


def test_banking_pauses_under_damage_and_starts_over_elsewhere(trip):
    me = trip.add(0, trip.expedition.extraction_points.checkpoints[0], 50)
    trip.skip_to(RoundPhase.BANKING)
    trip.run(2.0)
    trip.hit(0, 1.0)
    trip.run(0.9)
    assert me.extraction == pytest.approx(0.5, abs=0.03)
    me.position = trip.expedition.extraction_points.ship.position * 1.01
    trip.run(0.2)
    assert me.extraction == 0


def test_a_checkpoint_that_the_collapse_has_reached_is_closed(trip):
    trip.expedition.extraction_points.checkpoints[0] = far_side(trip)
    me = trip.add(0, far_side(trip), 50)
    trip.skip_to(RoundPhase.COLLAPSE, 60.0)
    trip.run(0.4)
    assert (me.extraction, me.cargo) == (0, 50)


def test_the_dead_drop_half_their_cargo_for_a_rival_to_steal_within_thirty_seconds(trip):
    sites = trip.world.planet.spawns
    victim, thief, other = trip.add(0, sites[0], 241), trip.add(1, sites[50]), trip.add(2, sites[100], 140)
    trip.hit(0, 500.0, actor=1)
    trip.hit(2, 500.0, actor=1)
    trip.run(1.0)
    assert (victim.cargo, other.cargo) == (120, 70)
    assert [event.cargo for event in trip.of_kind(EventKind.SPILL)] == [121, 70]
    trip.move(1, sites[0])
    trip.run(1.0)
    assert thief.cargo == 121
    trip.world.tick += 27 * 60
    trip.run(0.9)
    assert trip.expedition.pickups["value"].sum() == 70
    trip.run(1.2)
    assert (trip.expedition.pickups["value"].sum(), trip.expedition.ledger.destroyed) == (0, 70)


def test_the_kept_half_comes_back_to_life_but_cannot_be_banked_by_the_dead(trip):
    me = trip.add(0, trip.expedition.extraction_points.checkpoints[0], 100)
    trip.skip_to(RoundPhase.BANKING)
    trip.hit(0, 500.0)
    trip.run(5.5)
    assert (me.vitals.health, me.cargo, trip.world.scores[0].score) == (100, 50, 0)


@pytest.mark.parametrize(("health", "stout_heart", "mended"), [(40, 0, 70), (90, 0, 100), (150, 3, 160)])
def test_gaining_cargo_mends_up_to_full_health(trip, health, stout_heart, mended):
    me = trip.add(0, trip.world.planet.spawns[0], **({"stout_heart": stout_heart} if stout_heart else {}))
    me.vitals.health = health
    trip.run(1.0)
    assert me.vitals.health == health
    trip.expedition.ledger.created += 30
    lay(trip.world, trip.expedition, vec(me.position), 30, Loot.CRYSTAL)
    trip.run(0.2)
    assert (me.cargo, me.vitals.health) == (30, mended)


@pytest.mark.parametrize(("co_operative", "passed_on"), [(False, 30), (True, 60)])
def test_quitting_hands_a_rival_no_more_than_a_death_does_and_a_crew_everything(co_operative, passed_on):
    trip = Trip(replace(GROUNDED, stage=Stage(co_operative=co_operative)), crystals=False)
    site = trip.world.planet.spawns[0]
    trip.add(0, site, cargo=60)
    trip.world.mode.leave(trip.world, 0)
    remove_character(trip.world, 0)
    friend = trip.add(1, site)
    trip.run(0.2)
    assert (friend.cargo, trip.expedition.pickups["value"].sum(), unaccounted(trip.world)) == (passed_on, 0, 0)


def test_an_upgrade_won_at_a_zone_works_at_once_and_is_lost_with_the_planet(trip):
    zone = trip.world.planet.zones[int(np.argmin(trip.world.zones["dormant"]))]
    me = trip.add(0, zone, cargo=40, stout_heart=1)
    trip.run(10.2)
    offer = trip.expedition.inventories[0].offer
    assert (len(set(offer)), offer[0]) == (3, "stout_heart")
    upgrades.choose(trip.world, trip.expedition, 0, "stout_heart")
    assert (me.vitals.health, trip.expedition.inventories[0].unsaved) == (140, ["stout_heart"])
    trip.skip_to(RoundPhase.OVER)
    trip.run(0.1)
    stats = trip.expedition.round_stats[0]
    assert (trip.expedition.inventories[0].tiers, me.cargo, stats.lost, stats.upgrades_lost) == (
        {"stout_heart": 1},
        0,
        40,
        1,
    )


def test_boarding_saves_everything_and_takes_the_player_out_of_harms_way(trip):
    me = trip.add(0, trip.expedition.extraction_points.ship, cargo=100)
    late = trip.add(1, trip.expedition.extraction_points.checkpoints[0], cargo=100)
    upgrades.offer(trip.world, trip.expedition, 0)
    upgrades.choose(trip.world, trip.expedition, 0, key := trip.expedition.inventories[0].offer[1])
    trip.expedition.seats = 4
    trip.skip_to(RoundPhase.ESCAPE)
    trip.run(0.02)
    rich = trip.expedition.pickups[trip.expedition.pickups["kind"] == Loot.RICH]
    assert rich["value"].tolist() == [30] * 8
    assert np.all(np.abs(np.linalg.norm(rich["position"] - me.position, axis=1) - 50) < 10.5)
    trip.expedition.seats = 0
    trip.run(4.5)
    assert (me.aboard, 0 in trip.world.active_slots, trip.expedition.round_stats[1].banked, late.extraction) == (
        True,
        False,
        0,
        0,
    )
    trip.skip_to(RoundPhase.OVER)
    trip.run(0.1)
    savings = trip.expedition.inventories[0].savings
    assert (savings.crystals, savings.tiers, trip.expedition.round_stats[0].boarded) == (225, {key: 1}, True)


def test_the_ship_can_be_tuned_to_pay_more_than_a_checkpoint():
    ship = replace(RULES.expedition.ship, factor=2.0)
    trip = Trip(replace(RULES, expedition=replace(RULES.expedition, ship=ship)), crystals=False)
    trip.add(0, trip.expedition.extraction_points.ship, cargo=100)
    trip.skip_to(RoundPhase.ESCAPE)
    trip.run(3.5)
    assert trip.world.scores[0].banked == 350


def test_the_quake_moves_the_zones_and_only_live_ones_can_be_taken(trip):
    before = trip.world.zones["dormant"].copy()
    trip.add(0, trip.world.planet.zones[int(np.argmax(before))])
    trip.run(1.0)
    assert not trip.world.zones["progress"].any()
    trip.skip_to(RoundPhase.TREMORS)
    trip.run(1.0)
    after = trip.world.zones["dormant"]
    assert (np.count_nonzero(before == 0), np.count_nonzero(after == 0), np.count_nonzero(before != after)) == (3, 3, 4)
    assert (len(trip.of_kind(EventKind.QUAKE)), trip.world.zones["progress"].any()) == (1, True)


def test_a_meteor_warns_for_two_seconds_and_hurts_those_who_stay(trip):
    me = trip.add(0, trip.expedition.extraction_points.ship)
    trip.skip_to(RoundPhase.TREMORS, 1.0)
    while not trip.expedition.meteors:
        trip.run(1 / 60)
    place = trip.expedition.meteors[0][1]
    assert length(unit(place) - unit(vec(me.position))) * trip.world.planet.radius < 15
    me.position = place + unit(place) * 0.3
    trip.run(2.0)
    assert me.vitals.shield == 50
    trip.run(0.25)
    assert me.vitals.health == pytest.approx(70, abs=5)
    assert trip.of_kind(EventKind.HIT)[0].flags & EventFlag.METEOR
    trip.run(0.2)
    assert me.cargo == 30, "it has left a rich crystal"


def test_the_far_side_falls_to_the_core_with_its_crystals_and_the_dead_return_on_sound_ground(trip):
    doomed, safe = trip.add(0, far_side(trip), cargo=20), trip.add(1, trip.expedition.extraction_points.ship)
    trip.expedition.ledger.created += 10
    lay(trip.world, trip.expedition, vec(doomed.position) * 1.0 + vec(far_side(trip).heading) * 6.0, 10, Loot.CRYSTAL)
    trip.skip_to(RoundPhase.COLLAPSE, 60.0)
    trip.run(1.45)
    assert (doomed.vitals.shield < 50, doomed.vitals.health, safe.vitals.shield) == (True, 100, 50), "the heat"
    trip.run(1.6)
    assert (doomed.mode, trip.expedition.ledger.destroyed) == (MoveMode.DEAD, 20)
    assert trip.of_kind(EventKind.KILL)[0].flags & EventFlag.COLLAPSE
    trip.run(6.0)
    assert (doomed.mode, doomed.vitals.shield) == (MoveMode.GROUND, 50)
    assert unit(vec(doomed.position)) @ np.array(trip.expedition.last_refuge) > math.cos(
        trip.expedition.timeline.safe_angle(trip.world.tick)
    )


@pytest.mark.parametrize("near", [False, True], ids=["far from any pile", "beside one"])
def test_cargo_is_dropped_whole_and_in_place_when_every_row_of_pickups_is_taken(near):
    trip = Trip(crystals=False)
    world, expedition, sites = trip.world, trip.expedition, trip.world.planet.spawns
    for row in range(MAX_PICKUPS):
        lay(world, expedition, vec(sites[1 + row % 40].position), 10, Loot.CRYSTAL)
    expedition.ledger.created += 10 * MAX_PICKUPS
    victim = trip.add(0, sites[int(near)], cargo=1000)
    trip.hit(0, 1000.0)
    trip.run(0.1)
    (pile,) = expedition.pickups[expedition.pickups["value"] >= 500]
    assert np.linalg.norm(pile.position - victim.position) < 1.0
    assert (victim.cargo, expedition.ledger.destroyed, unaccounted(world)) == (500, 0, 0)


def test_perks_that_keep_more_than_all_cargo_make_none():
    trip = Trip(crystals=False)
    victim = trip.add(0, trip.world.planet.spawns[0], cargo=100)
    victim.perks.cargo_kept = 1.6
    trip.hit(0, 1000.0)
    trip.run(0.1)
    assert (victim.cargo, trip.expedition.pickups["value"].any()) == (100, False)


def test_a_wound_pauses_banking_for_its_own_time_though_the_shield_refills_sooner():
    banking = replace(GROUNDED.expedition.banking, hurt_seconds=6.0)
    trip = Trip(replace(GROUNDED, expedition=replace(GROUNDED.expedition, banking=banking)), crystals=False)
    me = trip.add(0, trip.expedition.extraction_points.checkpoints[0], cargo=50)
    trip.skip_to(RoundPhase.BANKING)
    trip.hit(0, 1.0)
    trip.run(5.9)
    assert me.extraction == 0.0
    trip.run(0.3)
    assert me.extraction > 0.0
