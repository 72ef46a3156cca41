"""The screen, the scoreboard, the results file, the replay and the log agree on the winner, whoever has left."""

import json
import logging

import pytest
from msgspec.structs import replace

from game.protocol.expedition import MAX_LEAVERS, Results
from game.protocol.messages import Standings
from game.server.log import log
from game.server.recording.file import Destination
from game.server.recording.recorder import Recorder
from game.server.server import ServerServices
from game.sim.expedition.timeline import RoundPhase
from game.sim.rules.teams import Sides
from tests.support.callers import QUICK, Party
from tests.support.recordings import Audience


def party(stored, **options):
    match = Party(services=ServerServices(store_results=stored.append), rules=QUICK, **options)
    match.clear_crystals()
    return match


def finish(match):
    match.skip_to(RoundPhase.OVER)
    match.run(0.5)


@pytest.mark.parametrize(
    ("mode", "going"),
    [
        (Sides.FREE_FOR_ALL, "quits before"),
        (Sides.FREE_FOR_ALL, "quits during"),
        (Sides.FREE_FOR_ALL, "is displaced"),
        (Sides.TEAMS, "quits before"),
    ],
)
def test_the_top_scorer_wins_everywhere_though_gone(tmp_path, caplog, mode, going):
    stored, rules = [], replace(QUICK, expedition=replace(QUICK.expedition, burst_seconds=1.0))
    recorder = Recorder(rules, Destination(tmp_path / "game", 10**9))
    services = ServerServices(store_results=stored.append, recorder=recorder)
    match = Party(services=services, rules=rules, mode=mode, bots=2, round_seconds=2)
    match.clear_crystals()
    ann = match.join("Ann", fps=20, settle=0.0)
    bea = None if going == "is displaced" else match.call("Bea")
    (top,) = [seat for seat in match.server.seats if seat.slot != ann.slot]
    top.tally.score, match.world.scores[ann.slot].score = 300, 70
    if going == "is displaced":
        match.call(top.name)
    elif going == "quits before":
        bea.leave()
    with caplog.at_level(logging.INFO, log.name):
        match.run_until(lambda: ann.scene.expedition.intermission, 4.0)
    if going == "quits during":
        bea.leave()
    match.run(0.5)
    recorder.close()

    suit = ["Spades", "Hearts"][top.team - 1]
    (file,), results = stored, ann.scene.expedition.results
    assert (file["winner"], file["players"][0]["name"]) == (suit if mode is Sides.TEAMS else top.name, top.name)
    assert any(line.endswith(f"{file['winner']} wins the planet with 300") for line in caplog.messages)
    assert (results.decided, results.rows[0].name, results.rows[0].slot) == (True, top.name, None)
    assert [row.name for row in results.rows].count(top.name) == 1
    teams = [(top.team, 300), (3 - top.team, 70)] if mode is Sides.TEAMS else []
    assert results.teams == [(team["team"], team["score"]) for team in file["teams"]] == teams

    for scene in ann.scene, Audience(tmp_path / "game").at(10**6):
        rows = [*scene.players.values(), *scene.leavers.best]
        assert [(row.name, row.score) for row in rows if row.score > 70] == [(top.name, 300)]
        earned = sum(player.score for player in scene.players.values() if player.team == top.team)
        assert earned + dict(scene.leavers.teams).get(top.team, 0) == 300


@pytest.mark.usefixtures("one_planet")
def test_the_expedition_is_won_by_someone_who_left_a_planet_ago_and_an_id_outlasts_a_name():
    stored = []
    match = party(stored)
    ann, bea = match.call("Ann"), match.call("Bea")
    match.world.scores[bea.slot].score = 500
    bea.leave()
    ann.leave()
    match.command("next planet")
    match.clear_crystals()
    ann = match.call("Annie", ann.identity)
    match.world.scores[ann.slot].score = 70
    finish(match)

    cut_short, last = json.loads(json.dumps(stored))
    assert (cut_short["winner"], cut_short["expedition"]["winner"]) == (None, None)
    assert [file["expedition"]["finished"] for file in (cut_short, last)] == [False, True]
    assert (last["version"], last["winner"], last["expedition"]["winner"]) == (1, "Annie", "Bea")
    assert [(each["name"], each["score"]) for each in last["expedition"]["players"]] == [("Bea", 500), ("Annie", 70)]
    assert [(row.name, row.total) for row in ann.all(Results)[-1].rows] == [("Bea", 500), ("Annie", 70)]
    ids = {each["name"]: each["id"] for file in (cut_short, last) for each in file["players"]}
    assert ids["Ann"] == ids["Annie"] != ids["Bea"]
    assert ids["Ann"] not in ann.identity.public.hex()


@pytest.mark.usefixtures("one_planet")
@pytest.mark.parametrize(("mode", "other"), [(Sides.FREE_FOR_ALL, 70), (Sides.TEAMS, 70), (Sides.CO_OPERATIVE, 0)])
def test_a_tie_and_a_co_operative_game_have_no_winner(mode, other):
    stored = []
    match = party(stored, mode=mode)
    ann, bea = match.call("Ann"), match.call("Bea")
    match.world.scores[ann.slot].score, match.world.scores[bea.slot].score = 70, other
    finish(match)
    bea.leave()
    match.run(0.3)
    assert (stored[0]["winner"], ann.all(Results)[-1].decided) == (None, False)


@pytest.mark.usefixtures("one_planet")
def test_a_team_keeps_the_points_of_more_leavers_than_are_listed():
    match = party([], mode=Sides.CO_OPERATIVE)
    ann = match.call("Ann")
    for number in range(MAX_LEAVERS + 2):
        guest = match.call(f"Guest {number}")
        match.world.scores[guest.slot].score = 10
        guest.leave()
    finish(match)
    leavers = [each.leavers for each in ann.all(Standings) if each.leavers][-1]
    assert (len(leavers.best), len(ann.all(Results)[-1].rows)) == (MAX_LEAVERS, MAX_LEAVERS + 1)
    assert leavers.teams == ann.all(Results)[-1].teams == [(1, 10 * (MAX_LEAVERS + 2))]


@pytest.mark.usefixtures("one_planet")
def test_a_bot_takes_no_points_to_another_team():
    stored = []
    match = party(stored, mode=Sides.TEAMS, bots=2)
    match.server.seats.bots[0].tally.score = 300
    match.command("bots 0")
    match.command("bots 1")  # for Hearts, which is behind, in the slot that the scorer had
    finish(match)
    assert [(team["name"], team["score"]) for team in stored[0]["teams"]] == [("Spades", 300), ("Hearts", 0)]
