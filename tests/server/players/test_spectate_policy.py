"""Spectators, and what the dead may watch."""

from unittest.mock import patch

import pytest

from game.protocol.expedition import Done, InventoryUpdate, Pickups, Vote
from game.protocol.messages import NewRound, Welcome
from game.protocol.party import Spectate, SpectateRule, SpectateTarget, Spectators
from game.protocol.travel import Intermission
from game.sim.net_state import MoveMode
from game.sim.rules.teams import Sides
from tests.support.callers import QUICK, Party, strike

pytestmark = pytest.mark.usefixtures("one_planet")

EYE = (0.0, 0.0, 150.0)


def test_a_spectator_is_told_everything_and_holds_up_nothing():
    match = Party(bots=2, rules=QUICK, round_seconds=10)
    ann, dot = match.call("Ann"), match.call("Dot", spectate=True)
    inventories = match.world.expedition.inventories
    inventories[ann.slot] = inventories[ann.slot].banked(40)
    dot.send(SpectateTarget(ann.slot, EYE), Done(False), wait=0.3)
    assert dot.all(InventoryUpdate)[-1].inventory.savings.crystals == 40
    assert (dot.all(Welcome)[0].spectator, len(dot.standings), len(match.server.seats.bots)) == (True, 2, 1)
    assert ann.all(Spectators) == dot.all(Spectators) == [Spectators(["Dot"])]
    match.run_until(lambda: dot.all(Intermission), 25.0)
    assert dot.all(Intermission)[-1].waiting_for == 1
    told = {row.row: row.value for each in dot.all(Pickups) for row in each.rows}
    assert sum(told.values()) == match.world.expedition.pickups["value"].sum()
    assert sum(told.values()) > 0
    ann.send(Vote(0), Done(), wait=0.3)
    snapshots = dot.snapshots
    match.run(0.3)
    assert (dot.all(NewRound)[-1].round, dot.snapshots > snapshots) == (1, True)
    dot.leave()
    match.run(0.25)
    assert ann.all(Spectators)[-1] == Spectators([])


@pytest.mark.parametrize(("rule", "wait"), [(SpectateRule.ALL, 0.0), (SpectateRule.TEAM, 5.0)])
def test_switching_holds_the_score_drops_the_cargo_and_costs_a_scout_a_blind_wait(rule, wait):
    match = Party(bots=2, max_players=2, watching=rule)
    ann, expedition = match.call("Ann"), match.world.expedition
    expedition.seats, expedition.pickups["value"][:] = 0, 0
    match.place(ann, expedition.extraction_points.ship.position, EYE)
    match.world.scores[ann.slot].score, ann.character.cargo = 70, 30
    ann.send(Spectate(True), wait=0.3)
    assert (len(match.server.seats.bots), expedition.pickups["value"].sum()) == (2, 15)  # as from a death
    ann.send(Spectate(False), wait=0.1)
    asked, snapshots = match.now, ann.snapshots
    match.run_until(lambda: ann.snapshots > snapshots, 6.0)
    assert match.now - asked == pytest.approx(wait, abs=0.3)
    assert [welcome.spectator for welcome in ann.all(Welcome)] == [False, True, False]
    match.run(0.2)  # she is back where her cargo lies
    assert (match.world.scores[ann.slot].score, ann.character.cargo, len(match.world.active_slots)) == (70, 30, 2)


def test_nobody_switches_out_of_a_fight_into_a_full_game_or_all_the_time():
    match = Party(max_players=2, watching=SpectateRule.ALL)
    ann, bea, dot = match.call("Ann"), match.call("Bea"), match.call("Dot", spectate=True)
    strike(match, ann.slot, bea.slot, 10)
    ann.send(Spectate(True))
    dot.send(Spectate(False))
    assert ("fight" in ann.lines[-1][1], dot.lines[-1][1]) == (True, "The server is full.")
    assert len(ann.all(Welcome)) == len(dot.all(Welcome)) == 1
    for _ in range(10):
        bea.send(Spectate(not bea.all(Welcome)[-1].spectator), wait=0.2)
    assert len(bea.all(Welcome)) == 1 + 3


@pytest.mark.parametrize(
    ("rule", "allowed"),
    [(SpectateRule.ALL, {"mate", "killer", "rival", "nobody"}), (None, {"mate", "killer"}), (SpectateRule.NONE, set())],
)
def test_the_dead_watch_what_the_rule_allows_until_they_respawn(rule, allowed):
    match = Party(mode=Sides.TEAMS, watching=rule)
    ann, killer, mate, rival = (match.call(name) for name in "ABCD")
    subjects = {"nobody": None, "rival": rival.slot, "killer": killer.slot, "mate": mate.slot}
    with patch.object(match.server.round.snapshot_sender, "look") as look:
        ann.send(*(SpectateTarget(subject, EYE) for subject in subjects.values()))
        strike(match, ann.slot, killer.slot, 1000)
        ann.send(*(SpectateTarget(subject, EYE) for subject in subjects.values()))
        assert not look.called  # she was alive, and is only downed
        strike(match, ann.slot, killer.slot, 1000)
        ann.send(*(SpectateTarget(subject, EYE) for subject in subjects.values()))
        eye = EYE if rule is SpectateRule.ALL else None
        assert {call.args[1:] for call in look.call_args_list} == {(subjects[name], eye) for name in allowed}
        look.reset_mock()
        match.run_until(lambda: ann.character.mode != MoveMode.DEAD, 6.0)
        assert [call.args[1:] for call in look.call_args_list] == [(None, None)] * bool(allowed)
