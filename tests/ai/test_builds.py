"""Rivals put their movement upgrades to use, and hunt birds."""

import math

import pytest

from ai.behaviours.goals import PursueGoals
from ai.expedition.bird_hunting import HuntBirds
from game.core.vec import unit, vec
from game.sim.birds.flocks import add_flock
from game.sim.events import EventKind
from game.sim.expedition import upgrades
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import FLOCK_SIZE, ticks
from game.sim.net_state import Trick
from game.sim.rules.spawning import place_character
from game.tuning.birds import EIGHT_BALL
from tests.ai.test_expedition import calm_round, put_near, run


def equip(game, slot, **tiers):
    upgrades.set_inventory(game.world, game.expedition, slot, Inventory.of(Savings(0, tiers, list(tiers))))


def test_a_rival_with_a_dash_and_a_parasol_gets_there_sooner():
    def race(**tiers):
        game = calm_round(phase=RoundPhase.ESCAPE)
        ship = game.expedition.extraction_points.ship.position
        me, tricks = put_near(game, 0, ship, 70.0, swinging=0.0, spare_seconds=60.0), set()
        equip(game, 0, **tiers)
        for tick in range(ticks(15.0)):
            game.step()
            tricks.add(int(me.trick.kind))
            if math.dist(me.position, ship) < 10.0:
                return tick, tricks
        return math.inf, tricks

    (plain, _), (upgraded, tricks) = race(), race(dash=2, parasol=2)
    assert upgraded < 0.9 * plain < math.inf
    assert {Trick.DASH, Trick.KITE} <= tricks


@pytest.mark.parametrize(("key", "trick"), [("dash", Trick.DASH), ("second_jump", Trick.AIR_JUMP)])
def test_a_rival_under_fire_dodges_with_what_it_has(key, trick):
    game = calm_round(bots=2, phase=RoundPhase.BANKING)
    zone, used = game.world.planet.zones[0], False
    for slot, side in enumerate((1.0, -1.0)):
        place_character(
            game.world, slot, vec(zone.position) + vec(zone.heading) * (4.0 * side), vec(zone.heading) * -side
        )
    equip(game, 0, **{key: 1})
    me = game.world.characters[0]
    for _ in range(ticks(8.0)):
        game.world.characters["vitals"]["health"][:2] = 100.0
        count = me.trick.count
        game.step()
        used |= me.trick.count != count and me.trick.kind == trick and game.bots[0].state == "duelling"
    assert used


@pytest.mark.parametrize("hunts", [True, False])
def test_a_rival_shoots_the_eight_ball_out_of_a_peaceful_flock_for_its_cargo(hunts):
    game = calm_round()
    zone, bot = game.world.planet.zones[0], game.bots[0]
    place_character(game.world, 0, vec(zone.position), vec(zone.heading))
    add_flock(
        game.world,
        unit(vec(zone.position) + vec(zone.heading) * 8.0) * math.hypot(*zone.position),
        vec(zone.heading),
        FLOCK_SIZE,
    )
    goals = [
        goal for behaviour in bot.behaviours for goal in getattr(behaviour, "goals", ()) if isinstance(goal, HuntBirds)
    ]
    bot.behaviours = [PursueGoals(goals if hunts else [], 30.0, 12.0)]
    kills = [event.target % FLOCK_SIZE for event in run(game, 8.0) if event.kind == EventKind.BIRD_KILL]
    assert (EIGHT_BALL in kills, game.world.characters[0].cargo >= 23) == (hunts, hunts)
