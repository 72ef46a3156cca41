"""The host's commands."""

import json
from collections import Counter
from concurrent.futures import Future
from contextlib import closing

import pytest

from game.core.errors import Failure
from game.protocol.access import Refusal
from game.protocol.expedition import Done, Pause, Vote
from game.protocol.messages import NewRound, Welcome
from game.protocol.party import AdminCommand, AdminReply, AdminState
from game.protocol.travel import Intermission, StarMap
from game.server.admin.people import KICKED
from game.server.app.async_writer import AsyncWriter
from game.server.players.bans import bans_on_disk
from game.server.server import ServerServices
from game.sim.rules.teams import Sides
from netcode.security.identity import Identity
from tests.support.callers import QUICK, Party

pytestmark = pytest.mark.usefixtures("one_planet")


def test_the_host_in_game_has_the_consoles_powers_and_nobody_else_has():
    identity = Identity.generate()
    match = Party(host_key=identity.public, max_players=8)
    host, guest = match.call("Host", identity), match.call("Guest")
    assert (host.all(Welcome)[0].host, guest.all(Welcome)[0].host) == (True, False)
    guest.send(AdminCommand("kick Host"), AdminCommand("quit"))
    assert guest.all(AdminReply) == [AdminReply(["Only the host can give commands."])] * 2
    assert not match.server.quitting
    host.send(
        AdminCommand("/help"),
        AdminCommand("say Tea\ntime"),
        AdminCommand("bots 5"),
        AdminCommand("kick host"),
        wait=0.5,
    )
    assert host.all(AdminReply)[0].lines == match.command("help")
    assert host.all(AdminReply)[-1].lines == ["Host is the host."]
    assert ("", "Tea time") in guest.lines
    assert (host.all(AdminState)[-1], guest.all(AdminState), len(match.world.active_slots)) == (
        AdminState(5, 8, []),
        [],
        5,
    )
    host.send(AdminCommand("quit"))
    assert match.server.quitting


def test_a_command_that_cannot_be_obeyed_says_why():
    match = Party(bots=3, max_players=4)
    match.call("ann"), match.call("ANN")
    answers = {
        "kik Ann": "Did you mean `kick`?",
        "kick": "Write `kick WHO`",
        "kick Zed": "No person here is called `Zed`",
        "kick Ann": "could be ann (#1) or ANN (#2)",
        "kick statue": "is a bot",
        "ban 127.0.0.1": "No person here",
        "unban Zed": "No ban",
        "bots 5": "from 0 to 4",
        "bots -1": "from 0 to 4",
        "bots ²": "from 0 to 4",
        "quit now": "Write `quit`",
        "resume": "not paused",
        "shuffle": "Only a game of teams",
    }
    for line, answer in answers.items():
        assert answer in match.server.commands.run(line, match.now)[0], line
    match.run(0.1)
    assert (len(match.server.seats), match.server.quitting) == (3, False)


def test_a_kicked_player_is_told_and_may_return():
    match = Party()
    ann, other = match.call("Ann Lee"), match.call("李雷")
    assert [line.split()[:2] for line in match.command("status")[2:]] == [["#1", "Ann"], ["#2", "李雷"]]
    match.command("kick #2")
    assert (other.farewell, ann.farewell) == (KICKED, None)
    match.command("kick ann lee")
    assert (ann.farewell, len(match.world.active_slots)) == (KICKED, 0)
    assert match.call("Ann", ann.identity).snapshots


def test_a_ban_holds_by_identity_and_by_address_across_a_restart_until_it_is_lifted(tmp_path):
    path = tmp_path / "bans.json"
    with closing(AsyncWriter()) as async_writer:
        match = Party(services=ServerServices(bans_on_disk(path, async_writer)))
        vandal, local = match.call("Vandal", address="::ffff:10.0.0.7"), match.call("Local")
        local.leave()
        assert match.command("ban Vandal") == ["Banned: Vandal (10.0.0.7)"]
        assert match.command("ban Local") == ["Banned: Local"]  # who has left, and was on this computer
        match.command("ban 2001:DB8::1")
        assert vandal.farewell == Refusal.BANNED.value
    with closing(AsyncWriter()) as async_writer:
        match = Party(services=ServerServices(bans_on_disk(path, async_writer)))
        attempts = [
            match.call("New name", vandal.identity, "10.0.0.8"),
            match.call("New key", address="10.0.0.7", spectate=True),
            match.call("Local", local.identity),
            match.call("Far", address="2001:db8::1"),
            match.call("Innocent"),
        ]
        assert [each.farewell for each in attempts] == [Refusal.BANNED.value] * 4 + [None]
        match.command("unban vandal")
        assert match.call("Vandal", vandal.identity, "10.0.0.7").snapshots
    assert [ban["name"] for ban in json.loads(path.read_bytes())["bans"]] == ["Local", "2001:db8::1"]


@pytest.mark.parametrize(("text", "cause"), [('{"version": 3}', "format 3"), ('{"version": 1, "ba', "line 1")])
def test_bans_that_cannot_be_read_are_kept_and_named(tmp_path, text, cause):
    (path := tmp_path / "bans.json").write_text(text)
    with pytest.raises(Failure, match=f"bans.json.*{cause}"):
        bans_on_disk(path, AsyncWriter())
    assert path.read_text() == text


def test_a_hosts_pause_outlasts_menus_and_newcomers():
    match = Party(pausable=True)
    ann = match.call("Ann")
    match.command("pause")
    tick = match.world.tick
    ann.send(Pause(True), Pause(False))
    bea = match.dial("Bea")
    match.run(20.0)
    assert (match.world.tick, ann.all(Pause), bea.all(Pause)) == (tick, [Pause(True)], [Pause(True)])
    assert len(ann.standings) == 2
    match.command("kick Ann")
    assert [row.name for row in bea.standings.values()] == ["Bea"]
    match.command("resume")
    assert (bea.all(Pause)[-1], bool(bea.snapshots), match.world.tick > tick) == (Pause(False), True, True)


def test_a_host_who_crashes_in_their_own_pause_comes_back_to_a_running_game():
    identity = Identity.generate()
    match = Party(host_key=identity.public)
    host = match.call("Host", identity)
    host.send(AdminCommand("pause"))
    match.paused.add(host)
    assert match.server.session.pause_state.on
    assert match.call("Host", identity).snapshots
    assert not match.server.session.pause_state.on


def test_next_keeps_the_expeditions_score_and_restart_does_not():
    stored = []
    match = Party(services=ServerServices(store_results=stored.append), bots=2, round_seconds=2)
    ann = match.call("Ann")
    match.world.scores[ann.slot].score = 70
    match.command("next planet")
    match.world.scores[ann.slot].score = 5
    match.run_until(lambda: match.world.is_over, 2.0)
    match.command("restart")
    match.run_until(lambda: match.world.is_over, 2.0)
    first, second, third = (round_.spec for round_ in ann.all(NewRound))
    assert first.seed != second.seed == third.seed
    assert [(each["planet"], each["finished"]) for each in stored] == [(1, False), (2, True), (1, True)]
    best = [next(player for player in each["players"] if player["name"] == "Ann") for each in stored]
    assert [(player["score"], player["expedition_score"]) for player in best] == [(70, 70), (5, 75), (0, 0)]


def test_shuffling_deals_humans_and_bots_evenly_and_differently():
    match = Party(mode=Sides.TEAMS, bots=8)
    callers, deals = [match.call(name) for name in "ABCD"], set()
    for _ in range(4):
        match.command("shuffle teams")
        teams = tuple(int(caller.character.team) for caller in callers)
        assert Counter(teams) == {1: 2, 2: 2}
        assert Counter(match.world.characters["team"][match.world.active_slots].tolist()) == {1: 4, 2: 4}
        deals.add(teams)
    assert len(deals) > 1


class SlowWorker:
    """It does a job only when it is told to."""

    def __init__(self):
        self.jobs = []

    def submit(self, job):
        self.jobs.append((job, Future()))
        return self.jobs[-1][1]

    def finish_one(self):
        job, future = self.jobs.pop(0)
        future.set_result(job())


def test_the_next_planet_is_made_off_the_tick_and_follows_the_vote():
    worker = SlowWorker()
    match = Party(services=ServerServices(worker=worker), rules=QUICK, round_seconds=0.5)
    ann = match.call("Ann")
    match.run_until(lambda: ann.all(Intermission), 15.0)
    worker.finish_one()  # the one that the lot would choose, which was begun when the planet burst
    rotation = match.server.round.rotation
    other = (rotation.choices.index(rotation.destination()) + 1) % len(rotation.choices)
    ann.send(Vote(other))
    worker.finish_one()
    ann.send(Done())
    tick, bea = match.world.tick, match.dial("Bea")
    match.run(20.0)  # only the activation is left to do, and meanwhile nobody is dropped
    assert (match.world.tick, len(worker.jobs), len(match.server.seats)) == (tick, 1, 2)
    worker.finish_one()
    match.run(0.3)
    for caller in ann, bea:
        arrival = caller.all(NewRound)[-1]
        assert (arrival.spec.seed, arrival.start_tick) == (ann.all(StarMap)[-1].branches[other].spec.seed, tick)
    assert len(match.world.active_slots) == 2
