"""The standings for the evening, and the numbers of the results files."""

import pytest

from game.protocol.lobby import Evening
from game.server.session import ServerState
from game.sim.rules.teams import Sides
from tests.server.lobby.parties import Gathering

pytestmark = pytest.mark.usefixtures("one_planet")


def test_they_add_up_expeditions_by_identity_and_agree_on_the_screen_the_console_and_in_the_file():
    match = Gathering(has_lobby=False, planets=1)
    ann, bea = match.call("Ann"), match.call("Bea")
    assert "no standings" in match.command("standings")[0]
    match.finish_round(Ann=30, Bea=500)
    bea.leave()
    match.command("set mode teams")
    match.command("start")
    bea = match.call("Beatrice", bea.identity)
    for _ in range(2):
        match.finish_round(Ann=40, Beatrice=10)
        match.command("start")

    rows = [(row.name, row.expeditions_won, row.planets_won, row.score) for row in ann.last(Evening).players]
    assert rows == [("Ann", 2, 2, 110), ("Beatrice", 1, 1, 520)]
    assert match.call("Late").last(Evening) == ann.last(Evening)
    stored = match.stored[-1]["standings"]
    assert [
        (row["name"], row["expeditions_won"], row["planets_won"], row["score"]) for row in stored["players"]
    ] == rows
    assert [row["id"] for row in stored["players"]] == [row["id"] for row in reversed(match.stored[0]["players"])]
    assert (stored["expeditions"], [(row["name"], row["score"]) for row in stored["teams"]]) == (
        3,
        [("Spades", 80), ("Hearts", 20)],
    )
    assert [line.split()[1:-2] for line in match.command("standings")[2:]] == [
        ["Team", "Spades", "2", "2", "80"],
        ["Team", "Hearts", "0", "0", "20"],
        ["Ann", "2", "2", "110"],
        ["Beatrice", "1", "1", "520"],
    ]
    match.command("standings reset")
    assert ann.last(Evening) == Evening()


def test_equals_share_a_place():
    match = Gathering(has_lobby=False, bots=3)
    match.finish_round(**{"Statue": 50, "Statue 2": 50})
    assert [line.split()[0] for line in match.command("standings")[2:]] == ["1.", "1.", "3."]


def test_a_win_is_not_shared_with_a_leaver_of_the_same_name():
    match = Gathering(has_lobby=False)
    match.call("Ann").leave()
    ann = match.call("Ann")
    match.finish_round(Ann=30)
    assert [(row.name, row.score, row.planets_won) for row in ann.last(Evening).players] == [
        ("Ann", 30, 1),
        ("Ann", 0, 0),
    ]


def test_a_lost_co_op_expedition_is_won_by_nobody():
    match = Gathering(has_lobby=False, mode=Sides.CO_OPERATIVE)
    ann = match.call("Ann")
    match.finish_round(Ann=30)
    (row,), evening = ann.last(Evening).players, ann.last(Evening)
    assert (evening.expeditions, evening.teams, row.expeditions_won, row.planets_won, row.score) == (1, [], 0, 0, 30)


def test_what_bots_won_before_anyone_came_does_not_count():
    match = Gathering(bots=2)
    match.finish_round(Statue=900)
    assert "900" in match.command("standings")[2]
    assert match.board("Ann").last(Evening) == Evening()


def test_results_have_consecutive_numbers_and_quitting_in_a_round_leaves_one():
    match = Gathering(has_lobby=False, mode=Sides.TEAMS, bots=2)
    match.run(0.1)
    for line in "shuffle teams", "shuffle teams", "next planet", "restart":
        match.command(line)
    match.server.close("Good night", match.now)
    numbers = [(each["round"], each["expedition"]["number"], each["finished"]) for each in match.stored]
    assert numbers == [(1, 1, False), (2, 2, False), (3, 3, False), (4, 3, False), (5, 4, False)]


def test_quitting_leaves_no_file_for_a_round_that_has_one_or_was_never_played():
    match = Gathering(has_lobby=False, bots=2)
    match.finish_round()
    match.server.close("Good night", match.now)
    waiting = Gathering(waits_for_host=True)
    waiting.board("Ann")
    waiting.server.close("Good night", waiting.now)
    assert (len(match.stored), waiting.stored) == (1, [])


def test_a_round_that_is_given_up_while_its_players_load_has_no_results():
    match = Gathering()
    match.board("Slow").loads = False
    match.command("start")
    match.run_until(lambda: match.state is ServerState.WAITING, 2.0)
    match.command("lobby")
    assert (match.state, match.stored) == (ServerState.LOBBY, [])
