"""When the lobby opens, and when the ship leaves it."""

import msgspec
import pytest

from game.planet.sizes import size_for
from game.protocol.expedition import Done, Pause
from game.protocol.lobby import Lobby, LobbyPhase
from game.protocol.messages import NewRound, Ready, Welcome
from game.protocol.party import ChatSend, Spectate
from game.server.session import ServerState
from tests.server.lobby.parties import Gathering
from tests.support.callers import QUICK

pytestmark = pytest.mark.usefixtures("one_planet")

ONE_PLANET = msgspec.structs.replace(
    QUICK, expedition=msgspec.structs.replace(QUICK.expedition, planets=1, ending_seconds=0.0)
)


def test_the_world_stands_still_until_everyone_is_ready_and_a_change_of_mind_stops_the_countdown():
    match = Gathering()
    ann, bea = match.board("Ann"), match.board("Bea")
    tick = match.world.tick
    ann.send(Ready(0), ChatSend("Hello"), Done())
    bea.send(Done(), wait=0.35)
    assert (bea.last(Lobby).phase, bea.last(Lobby).seconds) == (LobbyPhase.COUNTDOWN, 1)
    bea.send(Done(False), wait=1.0)
    assert (bea.last(Lobby).phase, bea.last(Lobby).ready, match.world.tick) == (LobbyPhase.OPEN, [ann.slot], tick)
    assert (("Ann", "Hello") in bea.lines, bea.all(NewRound), bea.snapshots, len(bea.standings)) == (True, [], 0, 2)
    bea.send(Done(), wait=1.0)
    assert (match.state, ann.snapshots > 0, bea.snapshots > 0) == (ServerState.PLAYING, True, True)
    assert bea.last(NewRound).spec == bea.last(Lobby).destination
    late = match.call("Late")
    assert (late.all(Lobby), late.snapshots > 0) == ([], True)


def test_the_first_planet_is_for_all_who_are_in_the_lobby():
    match = Gathering()
    callers = [match.dial(f"Guest {number}", unattended=True) for number in range(32)]
    match.run_until(lambda: all(caller.all(NewRound) for caller in callers), 5.0)
    assert {size_for(caller.all(NewRound)[0].spec.seats).seats for caller in callers} == {32}


@pytest.mark.parametrize(("has_crashed", "least", "most"), [(False, 3.0, 4.0), (True, 2.0, 2.9)])
def test_one_absent_player_cannot_hold_it_up(has_crashed, least, most):
    match = Gathering()
    ann, absent = match.board("Ann"), match.board("Absent")
    match.paused |= {absent} if has_crashed else set()
    began = match.now
    ann.send(Done(), wait=0.5)
    assert ann.last(Lobby).seconds == 4
    match.run_until(lambda: ann.snapshots, most)
    assert least <= match.now - began <= most


def test_one_ready_player_waits_longer_for_two_others_but_not_for_ever():
    match = Gathering()
    ann, *_ = (match.board(name) for name in "ABC")
    ann.send(Done(), wait=5.0)
    assert (match.state, ann.last(Lobby).seconds) == (ServerState.LOBBY, 2)
    match.run_until(lambda: ann.snapshots, 2.0)


def test_with_the_lobby_flag_only_the_host_starts_an_expedition_even_one_of_bots():
    match = Gathering(waits_for_host=True, bots=2, rules=ONE_PLANET)
    assert match.server.idle
    script = match.board("Script", unattended=True)
    match.run(5.0)
    assert (script.last(Lobby).phase, script.last(Lobby).ready) == (LobbyPhase.HELD, [script.slot])
    assert "Lobby, 1 ready" in match.command("status")[0]
    assert "`start`" in match.command("restart")[0] == match.command("next planet")[0]
    script.leave()
    match.server.commands.run("start", match.now)
    assert not match.server.idle
    match.run_until(lambda: match.state is ServerState.PLAYING, 1.0)
    assert "under way" in match.command("start")[0]
    assert match.call("Late").all(Lobby) == []
    match.finish_round()
    match.run_until(lambda: match.state is ServerState.LOBBY, 25.0)


def test_bots_play_alone_until_the_first_person_comes_and_again_after_the_last_has_gone():
    match = Gathering(bots=3)
    script = match.call("Script", unattended=True)
    watcher = match.call("Watcher", spectate=True)
    assert (script.all(Lobby), watcher.all(Lobby)) == ([], [])
    script.leave()
    match.run(2.5)
    ann = match.board("Ann")
    assert (match.state, watcher.last(Lobby).phase, len(ann.standings)) == (ServerState.LOBBY, LobbyPhase.OPEN, 3)
    assert [(each["round"], each["finished"]) for each in match.stored] == [(1, False)]  # the script had played in it
    ann.leave()
    match.run(1.0)
    assert (match.state, len(match.world.active_slots), len(watcher.all(NewRound))) == (ServerState.PLAYING, 3, 2)
    match.board("Bea")
    assert (match.state, len(match.stored)) == (ServerState.LOBBY, 1)  # and only bots in this one


def test_a_lone_player_who_crashes_finds_their_expedition_as_it_was():
    match = Gathering()
    ann = match.board("Ann")
    ann.send(Done(), wait=1.0)
    ann.leave()
    bea = match.call("Bea")  # too soon after her to end it
    bea.leave()
    match.run(3.0)
    back = match.call("Ann", ann.identity)
    assert (bea.all(Lobby), back.all(Lobby), back.last(NewRound).round) == ([], [], ann.last(NewRound).round)


def test_it_opens_between_expeditions_but_not_between_planets_and_the_host_can_call_it():
    match = Gathering(round_seconds=5.0)
    ann = match.board("Ann")
    match.start()
    assert match.command("next planet") == []
    assert (ann.last(NewRound).planet_number, ann.last(Lobby).phase) == (2, LobbyPhase.LAUNCHED)
    match.finish_round()
    ann.send(Done(), wait=0.5)
    assert (match.state, ann.last(Lobby).phase, ann.last(Lobby).ready) == (ServerState.LOBBY, LobbyPhase.OPEN, [])
    ann.send(Done(), wait=1.0)
    assert ann.last(NewRound).planet_number == 1
    match.command("lobby")
    ann.send(Done(), wait=1.0)
    assert ann.last(Lobby).phase is LobbyPhase.HELD
    numbers = [(each["round"], each["expedition"]["number"], each["planet"], each["finished"]) for each in match.stored]
    assert numbers == [(1, 1, 1, False), (2, 1, 2, True), (3, 2, 1, False)]


@pytest.mark.parametrize("delay", [0.0, 1.0])
def test_players_and_spectators_change_places_in_the_lobby(delay):
    match = Gathering(spectator_delay=delay)
    ann, bea = match.board("Ann"), match.board("Bea", spectate=True)
    bea.send(Spectate(False))
    ann.send(Spectate(True))
    assert (ann.last(Welcome).spectator, bea.last(Welcome).spectator, ann.all(NewRound)) == (True, False, [])
    bea.send(Done(), wait=2.5)
    assert [seat.name for seat in match.server.seats if match.server.round.has(seat)] == ["Bea"]
    assert ann.last(NewRound) == bea.last(NewRound)


def test_a_pause_holds_the_countdown():
    match = Gathering()
    ann = match.board("Ann")
    match.command("pause")
    ann.send(Done(), wait=2.0)
    assert match.state is ServerState.LOBBY
    match.start()


def test_the_first_guest_does_not_end_the_hosts_pause():
    match = Gathering(bots=2)
    match.command("pause")
    ann = match.board("Ann")
    ann.send(Done(), wait=2.0)
    assert (match.state, ann.last(Pause)) == (ServerState.LOBBY, Pause(True))
    match.command("resume")
    match.run_until(lambda: ann.snapshots, 2.0)


def test_a_menu_that_opens_just_as_the_lobby_does_leaves_no_pause_behind():
    match = Gathering(pausable=True)
    ann = match.board("Ann")
    match.start()
    ann.send(Pause(True))
    assert match.server.session.pause_state.on
    match.command("lobby")
    ann.send(Pause(True))
    assert not match.server.session.pause_state.on
