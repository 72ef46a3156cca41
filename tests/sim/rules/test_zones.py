import pytest

from game.core.vec import unit, vec
from game.sim.limits import TICK
from game.sim.net_state import Archetype, MoveMode
from game.sim.rules.spawning import add_character, place_character, remove_character
from game.sim.rules.zone_state import FULL_PROGRESS
from game.sim.rules.zones import ZONE_TICKS, contest_zones
from game.sim.world import World
from tests.support.planets import planet_of
from tests.support.scenes import TUNING


@pytest.fixture
def world():
    return World(planet_of(), TUNING, 0, None)


def enter(world, slot, team):
    site = world.planet.zones[0]
    add_character(world, slot, Archetype.PLAYER, team)
    place_character(world, slot, vec(site.position), vec(site.heading))
    world.characters[slot].vitals.protection = 0


def wait(world, seconds):
    for _ in range(round(seconds / TICK / ZONE_TICKS)):
        world.tick += ZONE_TICKS
        contest_zones(world)


@pytest.mark.parametrize(("players", "seconds"), [(1, 10.0), (2, 7.0), (3, 5.0), (5, 5.0)])
def test_more_captors_are_quicker(world, players, seconds):
    for slot in range(players):
        enter(world, slot, team=1)
    wait(world, seconds - 0.1)
    assert world.zones[0].owner == 0
    wait(world, 0.1)
    assert world.zones[0].owner == 1


def test_a_rival_freezes_it_and_an_empty_zone_drains_at_half_speed(world):
    enter(world, 0, team=1)
    wait(world, 6.0)
    enter(world, 1, team=2)
    wait(world, 20.0)
    assert (world.zones[0].contested, world.zones[0].progress / FULL_PROGRESS) == (1, pytest.approx(0.6))
    world.characters["mode"][:2] = MoveMode.DEAD
    wait(world, 4.0)
    assert world.zones[0].progress / FULL_PROGRESS == pytest.approx(0.4)


@pytest.mark.parametrize("fate", ["dies", "quits", "hovers"])
def test_a_claim_left_at_ninety_percent_never_completes_and_a_rival_can_finish(world, fate):
    enter(world, 0, team=1)
    wait(world, 9.0)
    me = world.characters[0]
    if fate == "dies":
        me.mode = MoveMode.DEAD
    elif fate == "quits":
        remove_character(world, 0)
    else:
        me.position = vec(me.position) + unit(vec(me.position)) * 7.0
    wait(world, 2.0)
    assert world.zones[0].owner == 0
    enter(world, 1, team=2)
    wait(world, 18.1)
    assert world.zones[0].owner == 2


def test_holding_pays_an_owner_who_stays_near(world):
    enter(world, 0, team=1)
    wait(world, 10.0)
    before = world.scores[0].score
    wait(world, 10.0)
    assert world.scores[0].score - before == 5 * TUNING.match.scoring.holding
    world.characters[0].position *= 1.5
    wait(world, 10.0)
    assert world.scores[0].score - before == 5 * TUNING.match.scoring.holding


@pytest.mark.parametrize("state", ["protected", "silent"])
def test_a_protected_or_silent_player_neither_takes_nor_contests_nor_holds(world, state):
    def set_aside(slot):
        if state == "protected":
            world.characters[slot].vitals.protection = 1
        else:
            world.silent[slot] = True

    enter(world, 0, team=1)
    set_aside(0)
    wait(world, 12.0)
    assert (world.zones[0].owner, world.zones[0].progress) == (0, 0)
    enter(world, 1, team=2)
    wait(world, 10.0)
    assert (world.zones[0].owner, world.events.rows[: world.events.count]["actor"][-1]) == (2, 1)
    set_aside(1)
    before = world.scores[1].score
    wait(world, 10.0)
    assert world.scores[1].score == before
