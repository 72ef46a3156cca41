"""Each pair of a character does what it says, and only with both of its upgrades. Slots grow with the planets."""

import numpy as np
import pytest
from msgspec.structs import replace

from game.core.vec import length, vec
from game.sim.command import Button, pressed_again
from game.sim.expedition.timeline import RoundPhase
from game.sim.net_state import MoveMode, Trick
from game.sim.rules.spawning import place_character
from game.tuning.danger import Stage as PlanetStage
from tests.sim.expedition.test_upgrades import puppet
from tests.support.expeditions import Trip
from tests.support.scenes import Stage
from tests.support.stepper import GROUNDED


def test_kite():
    def glide(**tiers):
        glider = puppet(**tiers)
        glider.press("jump")
        states = glider.run(55, forward=1.0, held=Button.JUMP)
        return round(np.abs(states["velocity"][:, 1]).max()), glider.me.trick.kind

    assert glide(parasol=3) == (8, Trick.NONE)
    assert glide(parasol=3, dash=1) == (15, Trick.KITE)


def test_slingshot_and_a_faster_reel():
    def swing(**tiers):
        stage = Stage().box((-2, 2), (14, 16), (20, 21))
        swinger = puppet(stage, **tiers)
        swinger.aim = stage.at(0, 15, 20)
        swinger.press("cable")
        swinger.run(35, held=Button.SPRINT)
        reeled, before = swinger.me.cable.length, vec(swinger.me.velocity)
        swinger.press("jump")
        swinger.step()
        return reeled, length(vec(swinger.me.velocity) - before)

    plain, longer, paired = swing(dash=1), swing(long_cable=1), swing(long_cable=1, dash=1)
    assert longer[0] < plain[0] - 1.5
    assert max(plain[1], longer[1]) < 4.0 < 11.0 < paired[1]


def test_quick_change():
    for tiers, spent in ({"dash": 1}, 12), ({"dash": 1, "quick_hands": 1}, 0):
        dasher = puppet(**tiers)
        dasher.me.arms.spent[0] = 12
        for key in "jump", "crouch":
            dasher.press(key)
            dasher.run(10)
        assert (dasher.me.arms.spent[0], dasher.me.trick.kind) == (spent, Trick.DASH if spent else Trick.QUICK_CHANGE)


def among_others(**tiers):
    """At a checkpoint, with an enemy, a mate and a protected enemy near, and an enemy far off."""
    trip = Trip(crystals=False)
    site = trip.expedition.extraction_points.checkpoints[0]
    me, others = trip.add(0, site, **tiers), [trip.add(slot) for slot in range(1, 5)]
    for slot, ahead in enumerate((2.0, -2.0, 3.5), 1):
        place_character(trip.world, slot, vec(site.position) + vec(site.heading) * ahead, vec(site.heading))
    spawns = trip.world.planet.spawns
    trip.move(4, spawns[np.argmin(spawns["position"] @ site.position)])
    others[1].team = me.team
    for other, protection in zip(others, (0, 0, 9999, 0), strict=True):
        other.vitals.protection = protection
    trip.world.commands[0].generation = me.generation
    trip.run(0.3)
    return trip, me, others


@pytest.mark.parametrize(
    ("tiers", "jumps", "thrown"), [({}, 2, 0), ({"stout_heart": 1}, 1, 0), ({"stout_heart": 1}, 2, 1)]
)
def test_great_fall(tiers, jumps, thrown):
    trip, me, others = among_others(second_jump=1, **tiers)
    presses = trip.world.commands[0].presses
    for _ in range(jumps):
        presses.jump = pressed_again(presses.jump)
        trip.run(0.3)
    trip.run(1.2)
    assert (me.mode, [other.shoved.count for other in others]) == (MoveMode.GROUND, [thrown, 0, 0, 0])


@pytest.mark.parametrize(("tiers", "rings"), [({}, 0), ({"deep_pockets": 1}, 1)])
def test_the_alarm_clock_rings_once_for_a_wound_while_banking(tiers, rings):
    trip, me, others = among_others(pocket_watch=1, **tiers)
    trip.hit(0, 10.0)
    trip.run(0.1)
    assert me.vitals.shield == 40
    trip.skip_to(RoundPhase.BANKING)
    me.cargo = 50
    trip.run(0.5)
    for _ in range(2):
        trip.hit(0, 10.0)
        trip.run(0.1)
    assert (me.vitals.shield, [other.shoved.count for other in others]) == (40 if rings else 20, [rings, 0, 0, 0])


@pytest.mark.parametrize(("tiers", "shield"), [({}, 0), ({"second_wind": 1}, 25)])
def test_sugar_lumps(tiers, shield):
    trip = Trip(crystals=False)
    me = trip.add(0, magnet=1, **tiers)
    me.vitals.shield, me.vitals.shield_wait, me.cargo = 0.0, 100, 10
    trip.run(0.1)
    assert me.vitals.shield == shield


@pytest.mark.parametrize(
    ("planet", "co_operative", "slots"),
    [(1, False, (4, 6, 6)), (2, False, (6, 8, 8)), (3, False, (8, 4, 4)), (2, True, (6, 8, 4))],
)
def test_slots_grow_with_the_planets_and_the_shop_has_those_of_the_next(planet, co_operative, slots):
    """The co-op crew misses its quota, and so begins again."""
    rules = replace(GROUNDED, stage=PlanetStage(planet_number=planet, co_operative=co_operative))
    trip = Trip(replace(rules, boss=replace(rules.boss, appears=False)), crystals=False)
    trip.add(0, trip.expedition.extraction_points.ship)
    inventories = trip.expedition.inventories
    landed = inventories[0].slots
    trip.skip_to(RoundPhase.OVER, -4.0)
    trip.run(3.6)
    aboard = inventories[0].slots
    trip.run(0.5)
    assert (landed, aboard, inventories[0].slots) == slots
