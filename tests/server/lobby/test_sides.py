"""Sides that players choose and the host sets."""

import pytest

from game.protocol.lobby import ChooseSide, Lobby
from game.sim.rules.teams import Sides
from tests.server.lobby.parties import Gathering

pytestmark = pytest.mark.usefixtures("one_planet")


def test_friends_choose_one_side_and_keep_it_while_bots_even_it_out():
    match = Gathering(mode=Sides.TEAMS, bots=6)
    a, b, c = (match.board(name) for name in "ABC")
    assert [len(people) + bots for people, bots in match.sides] == [3, 3]
    for caller in a, b, c:
        caller.send(ChooseSide(2))
    assert match.sides == [("", 3), ("ABC", 0)]
    c.send(ChooseSide(0), ChooseSide(4), wait=0.4)  # which this game lacks
    assert match.sides == [("C", 2), ("AB", 1)]
    match.start()
    a.send(ChooseSide(1))  # no way onto the winning side
    assert [int(caller.character.team) for caller in (a, b, c)] == [2, 2, 1]
    match.command("restart")
    assert match.sides == [("C", 2), ("AB", 1)]


def test_those_who_are_left_when_one_side_quits_spread_for_the_next_expedition():
    match = Gathering(mode=Sides.TEAMS, has_lobby=False)
    callers = [match.call(name) for name in "ABCD"]
    assert match.sides == [("AC", 0), ("BD", 0)]
    callers[1].leave(), callers[3].leave()
    match.command("next planet")
    assert match.sides == [("AC", 0)]
    match.command("next planet")
    assert match.sides == [("A", 0), ("C", 0)]


def test_late_players_spread_among_the_bots_and_fewer_bots_stay_even():
    match = Gathering(mode=Sides.TEAMS, has_lobby=False, bots=8)
    for name in "ABCD":
        match.call(name)
    assert [(len(people), bots) for people, bots in match.sides] == [(2, 2), (2, 2)]
    match.command("bots 6")
    assert [(len(people), bots) for people, bots in match.sides] == [(2, 1), (2, 1)]


def test_the_hosts_choice_holds_until_it_is_lifted_or_shuffled():
    match = Gathering(mode=Sides.TEAMS, teams=3, waits_for_host=True)
    ann = match.board("Ann 2")
    for side, team in {"hearts": 2, "3": 3, "SPADE": 1, "♥": 2}.items():
        assert match.command(f"team ann 2 {side}") == []
        ann.send(ChooseSide(team % 3 + 1), wait=0.3)
        assert (ann.standings[ann.slot].team, ann.last(Lobby).placed) == (team, [ann.slot])
    assert "Hearts" in match.command("status")[2]
    match.command("team #1 any")
    ann.send(ChooseSide(3), wait=0.3)
    assert (ann.standings[ann.slot].team, ann.last(Lobby).choosers) == (3, [ann.slot])
    match.command("shuffle teams")
    assert (ann.last(Lobby).choosers, match.stored) == ([], [])
    refusals = {"team Ann 2 clubs": "Spades, Hearts, Diamonds", "team 1 hearts": "`#1`", "team hearts": "WHO SIDE"}
    for line, answer in refusals.items():
        assert answer in match.command(line)[0]
    match.command("set mode ffa")
    assert "set mode teams" in match.command("team #1 hearts")[0]


def test_in_a_round_the_host_moves_a_player_at_once_unless_their_points_would_move_too():
    match = Gathering(mode=Sides.TEAMS, has_lobby=False, bots=4)
    a, b = match.call("A"), match.call("B")
    first, second = int(a.character.team), int(b.character.team)
    match.command(f"team A {second}")
    assert (int(a.character.team), sorted(match.sides)) == (second, [("", 2), ("AB", 0)])
    match.world.scores[b.slot].score = 10
    match.command(f"team B {first}")
    assert (int(b.character.team), "from the next expedition" in b.lines[-1][1]) == (second, True)
    match.command("restart")
    assert (int(b.character.team), sorted(match.sides)) == (first, [("A", 1), ("B", 1)])
