import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.core.vec import dot, unit, vec
from game.planet.biome import biome_names
from game.planet.breaking.breaks import plates_under
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK_RATE, ticks
from game.sim.prizes.crown import step_crown
from game.sim.prizes.state import CrownPhase, PrizeNews, Reason
from game.sim.rules.spawning import remove_character
from game.tuning.danger import Stage
from game.tuning.modifiers import Modifiers
from tests.support.expeditions import Trip, unaccounted
from tests.support.stepper import GROUNDED

CROWN = GROUNDED.expedition.crown


def test_it_warns_and_then_lands_at_mid_round_opposite_the_ship(trip):
    expedition = trip.expedition
    trip.world.tick = ticks(210 - CROWN.warning_seconds - 0.5)
    trip.run(0.3)
    assert expedition.crown.phase == CrownPhase.ABSENT
    trip.run(0.4)
    assert (expedition.crown.phase, expedition.crown.lands) == (CrownPhase.FALLING, ticks(210))
    assert dot(unit(vec(expedition.crown.place)), expedition.last_refuge) < -0.9
    trip.world.tick = ticks(210)
    trip.run(0.2)
    assert (expedition.crown.phase, trip.news()) == (
        CrownPhase.LYING,
        [PrizeNews.CROWN_FALLING, PrizeNews.CROWN_LANDED],
    )


def test_an_early_collapse_brings_it_forward():
    timeline = Trip(Modifiers(collapse=0.55).rules(GROUNDED), crystals=False).expedition.timeline
    assert 0 < timeline.begins(RoundPhase.COLLAPSE) - timeline.crown_lands() < ticks(30)


@pytest.mark.parametrize("state", ["protected", "silent"])
def test_a_player_who_is_at_no_risk_or_absent_cannot_take_it(trip, state):
    me, site = trip.add(0), trip.land_crown()
    trip.move(0, site)
    me.vitals.protection, trip.world.silent[0] = 60 * (state == "protected"), state == "silent"
    trip.run(0.5)
    assert trip.expedition.crown.wearer is None
    me.vitals.protection, trip.world.silent[0] = 0, False
    trip.run(0.2)
    assert trip.expedition.crown.wearer == 0


@pytest.mark.parametrize("fate", ["killed", "downed", "left", "in the core"])
def test_its_carrier_loses_it_to_firm_ground(trip, fate):
    me, world = trip.add(0), trip.world
    trip.add(1, trip.expedition.extraction_points.ship).team = 1 if fate == "downed" else 2
    trip.crown(0)
    feet = vec(me.position)
    if fate == "left":
        world.mode.leave(world, 0)
        remove_character(world, 0)
    elif fate == "in the core":
        me.position = unit(feet) * world.planet.core
    else:
        trip.hit(0, 500.0)
    trip.run(CROWN.leap_seconds + 0.6)
    crown = trip.expedition.crown
    assert (crown.phase, crown.carrier, trip.news()[-1]) == (CrownPhase.LYING, None, PrizeNews.CROWN_DROPPED)
    assert math.dist(crown.place, feet) < 25.0
    assert list(crown.place) in world.planet.spawns["position"].tolist()


@pytest.mark.parametrize("biome", biome_names())
def test_left_alone_it_keeps_ahead_of_the_collapse_to_the_end(biome):
    trip = Trip(crystals=False, biome=biome)
    world, expedition = trip.world, trip.expedition
    for tick in range(ticks(190), world.end_tick, TICK_RATE):
        world.tick = tick
        step_crown(world, expedition, np.zeros(0, np.int64), TICK_RATE)
        if expedition.crown.phase == CrownPhase.LYING:
            (plate,) = plates_under(world.planet, np.array([expedition.crown.place]))
            assert world.planet.collision.states["goes"][plate] > world.tick
    assert math.dist(expedition.crown.place, expedition.extraction_points.ship.position) < 45.0


def test_it_pays_only_aboard_and_time_worn_only_to_whoever_wore_it(trip):
    trip.add(0, cargo=10), trip.add(1, trip.expedition.extraction_points.ship)
    trip.crown(0)
    trip.move(0, trip.expedition.extraction_points.checkpoints[0])
    trip.run(5.2)
    assert (trip.paid(0)[Reason.CARGO], trip.world.scores[0].crown_points) == (10, 0)
    assert trip.expedition.crown.worth >= CROWN.worth + 4 * CROWN.per_second
    trip.hit(0, 500.0)
    trip.run(CROWN.leap_seconds + 0.3)
    trip.crown(1)
    assert trip.expedition.crown.worth == CROWN.worth
    trip.move(1, trip.expedition.extraction_points.ship)
    trip.skip_to(RoundPhase.ESCAPE)
    trip.run(3.3)
    score = trip.world.scores[1]
    assert (score.crown_points, trip.news()[-1]) == (CROWN.worth + 3 * CROWN.per_second, PrizeNews.CROWN_WON)
    assert trip.expedition.inventories[1].savings.crystals == score.banked + score.crown_points


def test_it_is_fuel_for_a_crew_even_while_the_ship_takes_only_cargo():
    trip = Trip(replace(GROUNDED, stage=Stage(co_operative=True)), crystals=False)
    me, expedition = trip.add(0), trip.expedition
    trip.crown(0)
    trip.move(0, expedition.extraction_points.ship)
    trip.skip_to(RoundPhase.ESCAPE)
    trip.run(3.3)
    assert (expedition.crown.phase, me.aboard, unaccounted(trip.world)) == (CrownPhase.WON, False, 0)
    assert expedition.ledger.banked == pytest.approx(CROWN.quota_share * expedition.quota.needed, abs=5)


def test_the_boss_wears_it_until_it_is_potted():
    trip = Trip(replace(GROUNDED, stage=Stage(planet_number=3)), crystals=False)
    world, expedition, nobody = trip.world, trip.expedition, np.zeros(0, np.int64)
    for tick in (1, ticks(300)):
        world.tick = tick
        step_crown(world, expedition, nobody, 6)
        assert expedition.crown.phase == CrownPhase.GUARDED
    expedition.boss.potted = world.tick
    step_crown(world, expedition, nobody, 6)
    assert (expedition.crown.phase, math.dist(expedition.crown.place, expedition.boss.place) < 30) == (
        CrownPhase.FALLING,
        True,
    )


def test_a_host_can_turn_it_off():
    trip = Trip(replace(GROUNDED, expedition=replace(GROUNDED.expedition, crown=replace(CROWN, appears=False))))
    trip.world.tick = ticks(211)
    trip.run(0.3)
    assert (trip.expedition.crown.phase, trip.news()) == (CrownPhase.ABSENT, [])
