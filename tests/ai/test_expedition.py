import dataclasses
import math

import numpy as np
import pytest
from msgspec.structs import replace

from ai.expedition.pickup_memory import NO_SIGHTING, Sighting, best_sighting, look_for_crystals
from game.core.kernels import new_table
from game.core.vec import unit, vec
from game.planet.breaking.breaks import break_pieces, break_tick, plates_under
from game.planet.planet import PlanetSpec
from game.planet.traces import ray
from game.sim.events import EventFlag, EventKind
from game.sim.expedition import crystals, upgrades
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.expedition.pickups import Loot, Pickup
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.sim.prizes.state import Crown, CrownPhase
from game.sim.rules.spawning import place_character
from tests.support.bot_rounds import BotRound
from tests.support.drills.site_reachability import unreachable_sites
from tests.support.scenes import ARCHETYPES, Stage
from tests.support.stepper import GROUNDED, RULES

CALM = replace(
    GROUNDED,
    expedition=replace(
        GROUNDED.expedition,
        crystals=replace(GROUNDED.expedition.crystals, per_seat=1e-9, rich_per_seat=0.0),
        meteors=replace(GROUNDED.expedition.meteors, seconds_apart=1e9),
    ),
)


def calm_round(bots=1, npcs=0.0, phase=RoundPhase.LANDING, seconds=0.0, rules=CALM):
    game = BotRound(PlanetSpec(1), bots, npcs, rules)
    game.world.tick = max(game.expedition.timeline.begins(phase) + ticks(seconds), game.world.tick)
    return game


def put_near(game, slot, place, distance, cargo=0, **personality):
    """At the spawn that is most nearly `distance` from `place`."""
    spawns = game.world.planet.spawns
    site = spawns[np.argmin(np.abs(np.linalg.norm(spawns["position"] - place, axis=1) - distance))]
    place_character(game.world, slot, vec(site.position), vec(site.heading))
    me = game.world.characters[slot]
    me.cargo, me.vitals.protection = cargo, 0
    game.bots[slot].personality = replace(game.bots[slot].personality, **personality)
    return me


def run(game, seconds, until=None):
    """The events of so long, or up to the first of the kind `until`."""
    events = []
    for _ in range(ticks(seconds)):
        events += list(happened := game.step().copy())
        if until in happened["kind"].tolist():
            break
    return events


def test_a_crystal_is_learnt_of_and_forgotten_only_by_seeing_its_place():
    stage = Stage().box((-4, 4), (4, 5), (-1, 6))
    pickups, sightings = new_table(Pickup, 1), new_table(Sighting, 1)
    pickups[0] = 10, Loot.CRYSTAL, 0, stage.at(0, 8)

    def knows_from(ahead):
        eye = stage.at(0, ahead, 2)
        look_for_crystals(sightings, pickups, eye, 42.0, stage.collision())
        return best_sighting(sightings, eye, 0, unit(eye), math.pi) != NO_SIGHTING

    assert [knows_from(0), knows_from(14), knows_from(0)] == [False, True, True]
    pickups["value"] = 0
    assert [knows_from(0), knows_from(14)] == [True, False]


def test_a_rival_steers_its_drop_towards_its_goal():
    game = calm_round(
        rules=replace(CALM, expedition=replace(CALM.expedition, drop_height=RULES.expedition.drop_height))
    )
    me = game.world.characters[0]
    run(game, 0.6)
    goal, start = unit(game.bots[0].about), unit(vec(me.position))
    while me.flight.dropping:
        game.step()
    assert math.dist(goal, unit(vec(me.position))) < 0.5 * math.dist(goal, start)


def test_a_rival_fetches_dropped_cargo():
    game = calm_round()
    ship = game.expedition.extraction_points.ship.position
    me = put_near(game, 0, ship, 12.0)
    crystals.lay(game.world, game.expedition, vec(ship), 70, Loot.DROPPED, ticks(30))
    run(game, 6, EventKind.LOOT)
    assert me.cargo == 70


@pytest.mark.parametrize(("nerve", "health", "banks"), [(40.0, 100, True), (200.0, 100, False), (150.0, 5, True)])
def test_nerve_and_health_decide_whether_it_banks(nerve, health, banks):
    game = calm_round(phase=RoundPhase.BANKING)
    me = put_near(game, 0, game.expedition.extraction_points.checkpoints[0].position, 25.0, 60, nerve=nerve)
    me.vitals.health = health
    run(game, 10, EventKind.BANK)
    assert game.expedition.round_stats[0].banked == (60 if banks else 0)


@pytest.mark.parametrize(("cargo", "hunting", "hunts"), [(900, 1.0, True), (900, 0.0, False), (190, 1.0, False)])
def test_only_a_marked_carrier_is_hunted_and_only_by_a_hunter(cargo, hunting, hunts):
    game = calm_round(bots=2)
    prey = put_near(game, 1, game.expedition.extraction_points.ship.position, 0.0, cargo)
    put_near(game, 0, prey.position, 80.0, hunting=hunting)
    run(game, 1.5)
    assert game.bots[0].state.startswith("hunting") == hunts


@pytest.mark.parametrize(
    ("seconds", "cargo", "health", "evades"),
    [(40, 0, 100, False), (40, 100, 100, True), (40, 0, 10, True), (10, 0, 100, True)],
)
def test_a_rival_keeps_out_of_a_fight_when_laden_wounded_or_just_landed(seconds, cargo, health, evades):
    game = calm_round(bots=2, seconds=seconds)
    ship, states = game.expedition.extraction_points.ship, set()
    me = put_near(game, 0, ship.position, 0.0, cargo, nerve=100.0, caution=1.0, swinging=0.0)
    me.vitals.health = health
    place_character(game.world, 1, vec(ship.position + ship.heading * 3.0), -vec(ship.heading))
    game.bots[1].behaviours, me.vitals.protection = [], ticks(10)
    for _ in range(ticks(2)):
        game.step()
        states.add(game.bots[0].state)
    assert ("evading" in states) == evades
    assert (math.dist(me.position, game.world.characters[1].position) > 12.0) == evades


@pytest.mark.parametrize(("hurt", "state"), [(False, "evading"), (True, "duelling")])
def test_a_laden_rival_that_is_caught_turns_to_fight(hurt, state):
    game = calm_round(bots=2, seconds=40)
    ship, bot = game.expedition.extraction_points.ship, game.bots[0]
    put_near(game, 0, ship.position, 0.0, 100, nerve=200.0)
    place_character(game.world, 1, vec(ship.position + ship.heading * 3.0), -vec(ship.heading))
    game.bots[1].behaviours = []
    run(game, 1.0)
    bot.decide(dataclasses.replace(bot.report, distance=3.0, in_sight=True, since_hurt=0.1 if hurt else 9.0), bot.now)
    assert bot.state == state


@pytest.mark.parametrize(("cargo", "state"), [(0, "capturing"), (900, "roaming")])
def test_a_heavily_laden_rival_stays_away_from_the_zones(cargo, state):
    game = calm_round()
    put_near(game, 0, game.bots[0].shared.live_zones()[0], 40.0, cargo, nerve=100.0)
    run(game, 1.0)
    assert game.bots[0].state.startswith(state)


def test_a_rival_steps_out_from_under_a_meteor():
    game = calm_round()
    put_near(game, 0, game.expedition.extraction_points.ship.position, 0.0)
    game.bots[0].behaviours = []
    game.expedition.meteors.append((game.world.tick + ticks(2), vec(game.world.characters[0].position)))
    kinds = [event.kind for event in run(game, 2.5)]
    assert EventKind.STRIKE in kinds
    assert EventKind.HIT not in kinds
    assert game.director.hazards.table.declared == 0


def test_a_rival_collects_what_a_meteor_leaves():
    game = calm_round()
    ship = vec(game.expedition.extraction_points.ship.position)
    me = put_near(game, 0, ship, 12.0)
    game.expedition.meteors.append((game.world.tick + 1, ship))
    run(game, 5.0)
    tuning = RULES.expedition
    assert me.cargo == tuning.meteors.crystals * tuning.crystals.value * tuning.crystals.rich_factor


@pytest.mark.parametrize(("shudders", "gathers"), [(False, True), (True, False)])
def test_a_rival_leaves_crystals_on_ground_that_shudders(shudders, gathers):
    game = calm_round()
    planet, ship = game.world.planet, vec(game.expedition.extraction_points.ship.position)
    place_character(game.world, 0, ship, vec(game.expedition.extraction_points.ship.heading))
    spawns = planet.spawns["position"]
    spawns = spawns[plates_under(planet, spawns) != plates_under(planet, np.array([ship]))]
    seen = (vec(spawn) for spawn in spawns[np.argsort(np.linalg.norm(spawns - ship, axis=1))])
    place = next(spot for spot in seen if not ray(planet.collision, ship * 1.025, spot * 1.01).hit)
    if shudders:
        break_pieces(planet, plates_under(planet, np.array([place])), break_tick(game.world.tick + ticks(2.7)))
    run(game, 0.7)
    crystals.lay(game.world, game.expedition, place, 100, Loot.CRYSTAL)
    run(game, 1.0)
    assert game.bots[0].state.startswith("gathering") == gathers


def test_flocks_roam_only_over_ground_that_is_left():
    game = calm_round(bots=0, npcs=1.0, phase=RoundPhase.ESCAPE)
    run(game, 1.0)
    assert game.expedition.holds(game.world.flocks["goal"], game.world.tick).all()


def test_even_an_idle_bot_keeps_ahead_of_the_collapse():
    game = calm_round(phase=RoundPhase.COLLAPSE)
    start = put_near(game, 0, -game.expedition.extraction_points.ship.position, 15.0).position.copy()
    game.bots[0].behaviours = []
    events = run(game, 20)
    assert not game.expedition.holds(start, game.world.tick)
    assert not any(event.kind == EventKind.HIT and event.flags & EventFlag.COLLAPSE for event in events)


def test_a_rival_races_for_the_ship_and_then_shops():
    game = calm_round(phase=RoundPhase.OVER, seconds=-22.0)
    game.expedition.crown = Crown(CrownPhase.WON)
    upgrades.set_inventory(game.world, game.expedition, 0, Inventory.of(Savings(550)))
    put_near(game, 0, game.expedition.extraction_points.ship.position, 45.0, spare_seconds=10.0)
    run(game, 24.5)
    assert game.expedition.round_stats[0].boarded
    assert not game.bots
    savings = game.expedition.inventories[0].savings
    assert (savings.crystals, list(savings.tiers.values()), len(savings.equipped)) == (50, [1, 1], 2)


def test_a_rival_takes_a_zone_and_picks_its_upgrade():
    game = calm_round()
    run(game, 25, EventKind.CAPTURE)
    run(game, 2.1)
    assert len(game.expedition.inventories[0].unsaved) == 1


def test_guards_follow_the_live_zones():
    game = calm_round(bots=0, npcs=1.0, phase=RoundPhase.TREMORS, seconds=-1.0)

    def guarded():
        return {bot.squad.post for bot in game.bots.values() if not bot.squad.patrols}

    def live():
        return set(map(vec, game.world.planet.zones["position"][game.world.zones["dormant"] == 0]))

    before = live()
    assert guarded() == before
    run(game, 2)
    assert guarded() == live() != before


def test_no_npc_is_mustered_on_collapsed_ground():
    game = calm_round(bots=0, npcs=1.0, phase=RoundPhase.COLLAPSE, seconds=50.0)
    game.world.characters["mode"][game.world.active_slots] = MoveMode.DEAD
    run(game, 5)
    assert not (game.world.characters["archetype"] == ARCHETYPES["grunt"]).any()
    game.world.tick += ticks(40)
    run(game, 8.5)
    places = game.world.characters["position"][game.world.active_slots]
    assert len(places) == 16
    assert game.expedition.holds(places, game.world.tick).all()


def test_every_site_can_be_reached_on_foot():
    assert unreachable_sites(PlanetSpec(3, 8, "ember")) == (0, 8)
