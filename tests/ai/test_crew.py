"""Bots in a co-op crew."""

from ai.director import AiDirector
from game.core.vec import length, vec
from game.sim.expedition.fate import Fate, fate_of
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.rules.spawning import place_character
from game.sim.rules.teams import Sides
from tests.ai.test_expedition import CALM
from tests.support.stepper import Match


def crew_of(bots, phase=RoundPhase.LANDING):
    match = Match(controller=AiDirector(npcs=0.0), rules=CALM, mode=Sides.CO_OPERATIVE, bots=bots)
    match.run(0.1)
    match.world.tick = max(match.world.expedition.timeline.begins(phase), match.world.tick)
    return match, match.world, match.world.expedition


def put(world, slot, place, distance, cargo=0):
    site = min(world.planet.spawns, key=lambda site: abs(length(vec(site.position - place)) - distance))
    place_character(world, slot, vec(site.position), vec(site.heading))
    world.characters[slot].cargo = cargo


def test_a_straggler_rejoins_its_leader():
    match, world, _ = crew_of(2)
    world.zones["dormant"] = 1
    put(world, 1, world.characters[0].position, 110.0)
    match.run_until(lambda: length(vec(world.characters[0].position - world.characters[1].position)) < 25.0, 25.0)


def test_a_small_load_is_banked_at_once_if_it_meets_the_quota():
    match, world, expedition = crew_of(1, RoundPhase.BANKING)
    expedition.ledger.banked = expedition.quota.needed - 20
    put(world, 0, expedition.extraction_points.checkpoints[0].position, 30.0, cargo=20)
    match.run_until(lambda: not expedition.shortfall, 14.0)


def test_they_fuel_the_ship_together_and_board_without_dawdling():
    match, world, expedition = crew_of(2, RoundPhase.ESCAPE)
    expedition.ledger.banked = expedition.quota.needed - 60
    for slot in (0, 1):
        put(world, slot, expedition.extraction_points.ship.position, 20.0, cargo=30)
    match.run_until(lambda: expedition.boardings == 2, 20.0)
    assert (fate_of(expedition), world.end_tick - world.tick > ticks(35)) == (Fate.ONWARD, True)
