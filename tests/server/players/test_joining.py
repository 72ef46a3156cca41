"""Who gets in, and what those who come back find."""

import itertools

import pytest
from msgspec.structs import replace

from game.protocol.expedition import Done, InventoryUpdate, Results, Vote
from game.protocol.messages import NewRound
from game.protocol.travel import Intermission
from game.protocol.version import PROTOCOL
from game.server.players import seats
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SPECTATORS, TICK
from game.sim.rules.teams import Sides
from tests.support.callers import QUICK, Party, strike

pytestmark = pytest.mark.usefixtures("one_planet")


def bank(match, caller, cargo, site):
    world = match.world
    world.expedition.seats, world.expedition.pickups["value"][:] = 0, 0
    match.place(caller, site.position, site.position + site.heading)
    caller.character.cargo = cargo
    match.run_until(lambda: world.scores[caller.slot].banked, 15)


def test_each_refusal_has_its_own_plain_message():
    match = Party(password="Jürgen", max_players=2)
    match.call("Vandal", address="10.0.0.7", password="Jürgen")
    match.command("ban Vandal")
    assert match.call("Ann", password="Ju\u0308rgen").snapshots  # as a Mac may spell it
    assert match.call("Bea", password="Jürgen").snapshots
    refused = {
        "version": match.call(protocol=PROTOCOL + 1, password="Jürgen"),
        "password": match.call(password="jürgen"),
        "full": match.call(password="Jürgen"),
        "banned": match.call(address="10.0.0.7", password="Jürgen"),
    }
    assert {word: [other for other in refused if other in caller.farewell] for word, caller in refused.items()} == {
        word: [word] for word in refused
    }
    assert not any(caller.received for caller in refused.values())
    assert [seat.name for seat in match.server.seats] == ["Ann", "Bea"]


@pytest.mark.parametrize("dropped", [False, True])
def test_a_crashed_player_rejoins_a_full_server_with_one_body_the_same_team_and_bank(dropped):
    match = Party(mode=Sides.TEAMS, max_players=3, bots=3, round_seconds=60)
    ann, bea, cat = (match.call(name) for name in ("Ann", "Bea", "Cat"))
    expedition = match.world.expedition
    bank(match, bea, 50, expedition.extraction_points.checkpoints[0])
    spawn = match.world.planet.spawns[0]
    match.place(bea, spawn.position, spawn.position + spawn.heading)
    team, bea.character.cargo = int(bea.character.team), 30
    match.paused.add(bea)
    if dropped:
        match.run_until(lambda: match.server.seats.bots, 16.0)
    again = match.call("Bea", bea.identity)
    match.run(0.5)

    assert sorted(row.name for row in ann.standings.values()) == ["Ann", "Bea", "Cat"]
    assert (cat.standings[again.slot].score, again.character.team, len(match.world.active_slots)) == (50, team, 3)
    assert again.all(InventoryUpdate)[-1].inventory.savings.crystals == 50
    assert expedition.pickups["value"].sum() + match.world.characters["cargo"].sum() == 30
    assert [player["banked"] for player in match.server.players() if player["name"] == "Bea"] == [50]


def test_a_score_is_held_for_the_expedition_and_no_longer():
    match = Party(rules=QUICK, round_seconds=2)
    ann, bea = match.call("Ann"), match.call("Bea")

    def total_on_returning():
        back = match.call("Bea", bea.identity)
        match.world.scores[back.slot].score += 1
        match.run_until(lambda: back.all(Intermission), 3.0)
        back.leave()
        return next(row.total for row in back.all(Results)[-1].rows if row.slot == back.slot)

    match.world.scores[bea.slot].score = 70
    bea.leave()
    match.command("next planet")
    assert total_on_returning() == 71
    ann.send(Vote(0), Done(), wait=0.3)
    assert [round_.round for round_ in ann.all(NewRound)] == [0, 1, 2]
    assert total_on_returning() == 1


def test_who_leaves_from_the_ship_comes_back_aboard_and_is_not_paid_twice():
    match = Party(round_seconds=60, rules=replace(QUICK, expedition=replace(QUICK.expedition, planets=1)))
    ann, expedition = match.call("Ann"), match.world.expedition
    match.world.tick = expedition.timeline.begins(RoundPhase.ESCAPE)
    bank(match, ann, 10, expedition.extraction_points.ship)
    score = match.world.scores[ann.slot].score
    ann.leave()
    again = match.call("Ann", ann.identity)
    assert (again.character.aboard, len(match.world.active_slots), expedition.round_stats[again.slot].boarded) == (
        True,
        0,
        True,
    )
    assert match.world.scores[again.slot].score == score > 10


@pytest.mark.parametrize("damage", [10, 1000])
def test_reconnecting_is_no_quicker_way_to_a_new_body_than_dying(damage):
    match = Party(bots=2)
    ann = match.call("Ann")
    strike(match, ann.slot, match.server.seats.bots[0].slot, damage)
    struck = match.now
    ann.leave()
    assert match.call("Ann", ann.identity).snapshots
    assert match.now - struck == pytest.approx(match.world.tuning.match.health.respawn_seconds, abs=0.3)


def test_what_is_remembered_is_bounded_and_passers_by_push_out_no_score(monkeypatch):
    monkeypatch.setattr(seats, "MAX_FORMER", 3)
    match = Party()
    ann = match.call("Ann")
    match.world.scores[ann.slot].score = 70
    ann.leave()
    for number in range(5):
        match.call(f"Guest {number}").leave()
    assert [player["name"] for player in match.server.players()] == ["Ann", "Guest 3", "Guest 4"]


def test_spectators_take_no_seat_and_have_a_limit_of_their_own():
    match = Party(max_players=1)
    match.call("Ann")
    spectators = [match.dial(spectate=True) for _ in range(MAX_SPECTATORS + 1)]
    match.run_until(lambda: all(each.snapshots or each.farewell for each in spectators), 5.0)
    (refused,) = [each for each in spectators if each.farewell]
    assert "The server is full" in refused.farewell
    assert len(match.world.active_slots) == len(match.server.seats) == 1


def test_a_server_idles_only_while_nobody_plays_or_watches():
    match = Party()
    assert match.server.idle
    watcher = match.call(spectate=True)
    assert not match.server.idle
    watcher.leave()
    assert match.server.idle
    match.command("bots 1")
    assert not match.server.idle


def test_a_crowd_that_arrives_at_once_is_let_in_two_at_a_tick():
    match, counts = Party(max_players=12), [0]
    crowd = [match.knock(f"Guest {number}") for number in range(12)]
    match.run(2 * TICK)
    match.paused.update(crowd)  # the server's replies pile up, so that all the proofs come together
    match.run(0.5)
    match.paused.clear()
    match.watch = lambda _: counts.append(len(match.server.roster.clients))
    match.run_until(lambda: counts[-1] == len(crowd), 5.0)
    assert max(later - earlier for earlier, later in itertools.pairwise(counts)) == 2
