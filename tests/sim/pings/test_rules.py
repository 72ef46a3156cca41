"""What the server accepts of a ping, and what it adds."""

import pytest

from game.core.vec import ZERO, length, unit, vec
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import Loot
from game.sim.limits import MAX_CHARACTERS
from game.sim.pings.rules import place_ping
from game.sim.pings.state import PingKind
from tests.support.expeditions import Trip
from tests.support.scenes import TUNING, Stage
from tests.support.yard import Yard

RULES = TUNING.match.pings


def walled():
    """A player, and to their right a wall."""
    yard = Yard(Stage().box((2, 20), (5, 5.5), (-1, 4)))
    return yard, yard.player(0, 0)


def test_an_enemy_is_followed_only_while_the_pinger_sees_it_and_until_it_dies():
    yard, me = walled()
    enemy = yard.npc(0, 10)
    ping = place_ping(yard.world, me, PingKind.ENEMY, yard.stage.at(1, 10), enemy)
    assert ping.target.slot == enemy
    for right, shown_at, in_sight in ((-4, -4, True), (10, -4, False), (-8, -8, True)):
        yard[enemy].position = yard.stage.at(right, 10, 0.1)
        yard.run(0.3)
        assert (yard.stage.local(ping.place).x, ping.in_sight) == (pytest.approx(shown_at, abs=0.3), in_sight)
    yard.damage(enemy, me, 1000.0)
    yard.run(0.3)
    assert (yard.world.pings.live, ping.settled) == ({}, True)


def test_a_dead_pinger_follows_nobody():
    yard, me = walled()
    enemy = yard.npc(0, 10)
    ping = place_ping(yard.world, me, PingKind.ENEMY, yard.stage.at(0, 10), enemy)
    yard.damage(me, enemy, 1000.0)
    yard[enemy].position = yard.stage.at(-6, 10, 0.1)
    yard.run(0.3)
    assert (yard.stage.local(ping.place).x, ping.in_sight) == (pytest.approx(0, abs=0.3), False)
    assert place_ping(yard.world, me, PingKind.PLACE, yard.stage.at(0, 10)) is None


def test_naming_a_hidden_enemy_tells_no_more_than_naming_an_empty_slot():
    yard, me = walled()
    hidden, mate, elsewhere, claimed = (
        yard.npc(10, 10),
        yard.player(9, 2, team=1),
        yard.npc(-15, 0),
        yard.stage.at(11, 9),
    )
    for target in (hidden, mate, elsewhere, MAX_CHARACTERS - 1):
        ping = place_ping(yard.world, me, PingKind.ENEMY, claimed, target)
        yard.run(RULES.refill_seconds)
        assert (ping.kind, ping.place, ping.target, ping.in_sight) == (PingKind.ENEMY, claimed, None, False)


def test_pings_are_rationed_for_each_player_replace_each_other_and_end():
    yard, me = walled()
    other, place, world = yard.player(-5, 0), yard.stage.at(0, 9), yard.world
    made = [place_ping(world, me, PingKind.PLACE, place) for _ in range(10)]
    assert [ping.settled for ping in made if ping] == [True] * (RULES.burst - 1) + [False]
    assert place_ping(world, other, PingKind.PLACE, place)
    yard.run(RULES.refill_seconds)
    assert [bool(place_ping(world, me, PingKind.PLACE, place)) for _ in range(2)] == [True, False]
    yard.run(RULES.seconds - 1)
    assert list(world.pings.live) == [me]
    yard.run(1.3)
    assert not world.pings.live


def test_a_place_must_be_on_the_planet_though_it_may_be_on_its_far_side():
    yard, me = walled()
    here = yard.stage.at(0, 0)
    assert [bool(place_ping(yard.world, me, PingKind.PLACE, at)) for at in (ZERO, here * 1e5, -here)] == [0, 0, 1]


def test_loot_must_be_there_if_the_pinger_can_see_the_place_and_its_ping_goes_with_it():
    trip = Trip(crystals=False)
    world, site = trip.world, trip.world.planet.zones[0]
    me = trip.add(0, site)
    near = vec(site.position) + vec(site.heading) * 4.0
    assert place_ping(world, 0, PingKind.LOOT, near).kind == PingKind.PLACE
    assert place_ping(world, 0, PingKind.LOOT, -near).kind == PingKind.LOOT, "or it would probe the far side"
    lay(world, trip.expedition, near + unit(near), 10, Loot.RICH)
    place = vec(trip.expedition.pickups[0].position)
    ping = place_ping(world, 0, PingKind.LOOT, place)
    trip.run(0.5)
    assert (ping.kind, ping.settled, length(place - near) < 1.0) == (PingKind.LOOT, False, True)
    me.position = place + unit(place) * 0.2
    trip.run(0.5)
    assert (me.cargo, ping.settled) == (10, True)
