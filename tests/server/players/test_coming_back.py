"""Coming back is never better than staying, however one left."""

import numpy as np
import pytest

from game.core.vec import length, unit, vec
from game.protocol.expedition import Choose, InventoryUpdate
from game.protocol.party import Spectate, SpectateRule
from game.protocol.travel import Intermission
from game.server.expedition.service import NO_BONUS
from game.sim.expedition import upgrades
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.sim.rules.teams import Sides
from tests.support.callers import QUICK, Party, strike
from tests.support.stepper import RULES

pytestmark = pytest.mark.usefixtures("one_planet")

WAYS = ["watch", "quit", "crash", "kick"]


def go_and_return(match, caller, way, meanwhile=lambda: None):
    """Returns the caller who is back, and their character as it was just after the tick in which it returned."""
    (seat,) = [seat for seat in match.server.seats if seat.identity == caller.identity.public]
    seen, generation = [], int(caller.character.generation)
    if way == "watch":
        caller.send(Spectate(True))
    elif way == "quit":
        caller.leave()
    elif way == "kick":
        match.command(f"kick {seat.name}")
    else:
        match.paused.add(caller)
    meanwhile()

    def note(_):
        character = match.world.characters[np.array([seat.slot])][0]
        if match.server.round.has(seat) and (way != "crash" or character.generation != generation):
            seen.append(character)

    match.watch = note
    if way == "watch":
        caller.send(Spectate(False), wait=0.0)
    else:
        caller = match.dial(seat.name, caller.identity)
    match.run_until(lambda: seen, 8.0)
    match.watch = None
    match.run(0.2)
    return caller, seen[0]


def party(**options):
    match = Party(**{"watching": SpectateRule.ALL} | options)
    match.clear_crystals()
    return match


def furthest_spawn(match):
    spawns = match.world.planet.spawns
    return spawns[int((spawns["position"] @ match.world.expedition.extraction_points.ship.position).argmin())]


@pytest.mark.parametrize("way", WAYS)
def test_health_shield_ammunition_and_place_are_as_they_were_and_ones_own_cargo_heals_nothing(way):
    match = party(bots=2, rules=RULES)
    ann = match.call("Ann")
    match.stand(ann, furthest_spawn(match))
    match.run(0.5)
    me, place = ann.character, vec(ann.character.position)
    me.vitals.health, me.vitals.shield, me.arms.spent[:2], me.cargo = 10.0, 0.0, (7, 1), 90
    ann, back = go_and_return(match, ann, way)
    assert (back.vitals.health, back.vitals.protection, back.arms.spent[:2].tolist()) == (10, 0, [7, 1])
    assert back.vitals.shield < (15 if way == "crash" else 5)  # that body stays, and recharges, for half a second
    assert length(vec(back.position) - place) < 0.01
    assert (ann.character.cargo, ann.character.vitals.health, match.world.scores[ann.slot].deaths) == (90, 10, 0)


def test_a_drop_goes_on_from_its_height_and_its_protection_cannot_be_saved_up():
    match = party(rules=RULES)
    ann = match.call("Ann")
    match.run(1.0)
    place, protection = vec(ann.character.position), int(ann.character.vitals.protection)
    assert protection > ticks(4.0)
    _, back = go_and_return(match, ann, "quit", lambda: match.run(3.0))
    assert length(vec(back.position) - place) < 1.5
    assert back.flight.dropping
    assert 0 < back.vitals.protection < protection - ticks(3.0)


@pytest.mark.parametrize("dead", [False, True])
def test_who_comes_back_at_the_end_is_no_nearer_to_the_ship(dead):
    match = party(bots=2)
    ann, expedition = match.call("Ann"), match.world.expedition
    match.stand(ann, furthest_spawn(match))
    if dead:
        strike(match, ann.slot, match.server.seats.bots[0].slot, 1000)
    ann, back = go_and_return(match, ann, "quit", lambda: match.skip_to(RoundPhase.ESCAPE, 45.0))
    assert (back.mode != MoveMode.DEAD, back.vitals.protection) == (True, 0)
    assert not expedition.holds(back.position, match.world.tick)
    if not dead:
        assert np.dot(unit(vec(back.position)), expedition.last_refuge) < -0.9


@pytest.mark.parametrize("way", ["quit", "crash", "kick"])
def test_leaving_a_fight_counts_as_a_death_and_heals_nothing(way):
    match = party(bots=2)
    ann = match.call("Ann")
    strike(match, ann.slot, match.server.seats.bots[0].slot, 140)
    ann, back = go_and_return(match, ann, way)
    assert (back.vitals.health, back.vitals.shield, back.vitals.shield_wait > ticks(3.0)) == (10, 0, True)
    assert match.world.scores[ann.slot].deaths == 1


def test_offers_and_unsaved_upgrades_are_neither_dealt_again_nor_carried_past_the_burst():
    match = party(rules=QUICK)
    match.call("Bea")  # for whom the intermission waits
    ann, expedition = match.call("Ann"), match.world.expedition
    for _ in range(3):
        upgrades.offer(match.world, expedition, ann.slot)
    ann.send(Choose(expedition.inventories[ann.slot].offer[0]))
    inventory = expedition.inventories[ann.slot]
    assert (len(inventory.unsaved), len(inventory.offer), inventory.offers_waiting) == (1, 3, 1)
    ann, _ = go_and_return(match, ann, "quit")
    assert ann.all(InventoryUpdate)[-1].inventory == inventory

    ann, _ = go_and_return(match, ann, "quit", lambda: (match.skip_to(RoundPhase.OVER), match.run(0.5)))
    inventory = ann.all(InventoryUpdate)[-1].inventory
    assert (inventory.tiers, inventory.offer, bool(ann.all(Intermission))) == ({}, [], True)


@pytest.mark.parametrize("mode", list(Sides))
def test_a_zone_cannot_be_given_up_in_order_to_take_it_again(mode):
    match = party(mode=mode)
    ann, zone = match.call("Ann"), match.world.zones[match.live_zone()]
    match.stand(ann, match.world.planet.zones[match.live_zone()])
    match.run_until(lambda: zone.owner, 11.0)

    def take_her_slot():
        bea = match.call("Bea")
        assert (bea.slot, zone.owner) == (ann.slot, 0 if mode is Sides.FREE_FOR_ALL else 1)

    ann, _ = go_and_return(match, ann, "quit", take_her_slot)
    assert (zone.owner, zone.progress) == (ann.character.team, 0)


@pytest.mark.parametrize("was_here", [False, True])
@pytest.mark.parametrize(("missed", "bonus"), [(55.0, 100), (65.0, 0)])
def test_who_misses_over_a_minute_of_the_collapse_is_told_so_and_earns_no_bonus(was_here, missed, bonus):
    match = party()
    if was_here:
        ann, _ = go_and_return(match, match.call("Ann"), "quit", lambda: match.skip_to(RoundPhase.COLLAPSE, missed))
    else:
        match.skip_to(RoundPhase.COLLAPSE, missed)
        ann = match.call("Ann")
    match.skip_to(RoundPhase.ESCAPE)
    match.stand(ann, match.world.expedition.extraction_points.ship)
    ann.character.cargo = 30
    match.run_until(lambda: ann.character.aboard, 4.0)
    assert (match.world.scores[ann.slot].score, ("", NO_BONUS) in ann.lines) == (30 + bonus, not bonus)


def test_a_new_identity_is_no_way_onto_the_winning_team():
    match = party(mode=Sides.TEAMS)
    callers = [match.call(name) for name in "ABCD"]
    assert [caller.character.team for caller in callers] == [1, 2, 1, 2]
    match.world.scores[callers[0].slot].score = 500
    assert match.call("E").character.team == 2


def test_staying_away_keeps_no_team_through_a_shuffle():
    match = party(mode=Sides.TEAMS)
    ann, bea = match.call("Ann"), match.call("Bea")
    ann, back = go_and_return(match, ann, "quit", lambda: match.command("shuffle teams"))
    assert (bea.character.team, back.team) == (1, 2)
