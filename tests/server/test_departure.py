"""The ship leaves early for those who are aboard, and is fair to those who are not."""

import pytest

from game.core.vec import vec
from game.protocol.expedition import Buy, Choose, Done, InventoryUpdate, Results, Vote
from game.protocol.messages import NewRound
from game.protocol.travel import Intermission, Manifest, StarMap
from game.sim.expedition import cargo, upgrades
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.sim.rules.spawning import place_character
from tests.support.callers import Party, strike

pytestmark = pytest.mark.usefixtures("one_planet")


def landed(*names, seconds=1.0, **settings):
    """So long after the ship has landed, with everyone 15 m from it."""
    match = Party(**settings)
    callers = [match.call(name) for name in names]
    match.clear_crystals()
    match.skip_to(RoundPhase.ESCAPE, seconds)
    for seat in match.server.seats:
        put(match, seat.slot, 15.0)
    return match, *callers


def put(match, slot, metres):
    ship = match.world.expedition.extraction_points.ship
    place_character(match.world, slot, vec(ship.position * 1.03 + ship.heading * metres), vec(ship.heading))
    match.world.characters[slot].vitals.protection = 9999


def board(match, *callers):
    for caller in callers:
        cargo.deposit(match.world, match.world.expedition, caller.slot, boarding=True)
    match.run(0.3)


def seconds_left(match):
    return (match.world.end_tick - match.world.tick) / ticks(1.0)


def test_it_leaves_within_a_second_of_the_last_human_and_spectators_hold_up_nothing():
    match, ann, bea = landed("Ann", "Bea")
    dot = match.call("Dot", spectate=True)
    board(match, bea)
    assert seconds_left(match) > 50
    board(match, ann)
    assert dot.all(Manifest)[-1] == Manifest([bea.slot, ann.slot], match.world.end_tick)
    match.run_until(lambda: dot.all(Results), 0.7)
    eve = match.call("Eve")
    assert eve.all(Manifest)[0].departure == match.world.end_tick
    assert eve.all(NewRound)[0].end_tick == ann.all(NewRound)[0].end_tick  # from which the round's phases follow


def test_it_waits_for_a_dead_player_and_keeps_its_time_for_bots_alone():
    match, ann, bea = landed("Ann", "Bea", bots=3)
    strike(match, bea.slot, ann.slot, 1000)
    board(match, ann)
    assert (bea.character.mode, seconds_left(match) > 50) == (MoveMode.DEAD, True)
    ann.leave()
    bea.leave()
    match.run(0.5)
    assert seconds_left(match) > 50


def test_bots_that_could_have_reached_it_are_taken_aboard_and_paid():
    match, ann = landed("Ann", bots=3, seconds=53.0)
    near, far = (seat.slot for seat in match.server.seats.bots)
    put(match, near, 10.0)
    put(match, far, 40.0)
    match.world.characters["cargo"][[near, far]] = 90
    board(match, ann)
    match.run_until(lambda: ann.all(Results), 1.0)
    rows = {row.slot: (row.boarded, row.score, row.lost) for row in ann.all(Results)[-1].rows}
    assert (rows[near], rows[far]) == ((True, 190, 0), (False, 0, 90))


def test_bots_are_taken_aboard_even_if_every_person_has_left_since_the_departure_was_set():
    match, ann = landed("Ann", bots=2)
    (bot,) = match.server.seats.bots
    put(match, bot.slot, 10.0)
    board(match, ann)
    ann.leave()
    assert (match.world.is_over, match.server.seats.humans) == (False, {})
    match.run_until(lambda: match.world.is_over, 1.0)
    assert bot.round_state.stats.boarded


@pytest.mark.parametrize(("others", "is_called"), [(1, True), (2, False)])
def test_it_gives_a_last_call_once_half_of_the_humans_are_aboard_and_ready(others, is_called):
    match, ann, bea, *_ = landed("Ann", *("Bea", "Cyd")[:others])
    bea.send(Done(), Vote(0))  # from the planet, where it means nothing
    board(match, ann)
    assert (seconds_left(match) > 50, bea.all(Intermission)[-1].votes) == (True, [])
    ann.send(Done(), wait=0.3)
    assert (seconds_left(match) <= 15, sum("Last call" in text for _, text in bea.lines)) == (is_called, is_called)


def test_whoever_is_aboard_can_shop_vote_and_pick_from_an_offer_even_after_the_burst():
    match, ann, bea = landed("Ann", "Bea")
    expedition = match.world.expedition
    for caller in ann, bea:
        expedition.inventories[caller.slot] = expedition.inventories[caller.slot].banked(300)
    upgrades.offer(match.world, expedition, ann.slot)
    offer = expedition.inventories[ann.slot].offer
    bought = next(key for key in expedition.rules.catalogue.upgrades if key not in offer)
    assert ann.all(StarMap) == []
    board(match, ann)
    for caller in ann, bea:
        caller.send(Buy(bought, 1), Vote(1), wait=0.3)
    assert (ann.all(Intermission)[-1].votes, expedition.inventories[bea.slot].tiers) == ([(ann.slot, 1)], {})
    board(match, bea)
    match.run_until(lambda: ann.all(Results), 1.0)
    ann.send(Choose(offer[0]))
    assert ann.all(InventoryUpdate)[-1].inventory.savings.tiers == {bought: 1, offer[0]: 1}
