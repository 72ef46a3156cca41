"""A new round waits for those who are loading its planet."""

import pytest

from game.protocol.lobby import Awaited
from game.protocol.messages import NewRound, Ready
from game.server.session import ServerState
from game.sim.rules.teams import Sides
from netcode.transport.connection import TIMEOUT
from tests.server.lobby.parties import TIMES, Gathering

pytestmark = pytest.mark.usefixtures("one_planet")


@pytest.fixture
def loading():
    """Ann has the next planet, and Slow has stopped answering while it loads."""
    match = Gathering(has_lobby=False)
    ann, slow = match.call("Ann"), match.call("Slow")
    match.call("Watcher", spectate=True).loads = slow.loads = False
    match.command("next planet")
    match.paused.add(slow)
    return match, ann, slow


def test_the_clock_waits_for_a_client_that_is_silent_for_longer_than_the_timeout_and_says_for_whom(loading):
    match, ann, slow = loading
    match.run(TIMEOUT + 5.0)
    assert (match.world.tick, ann.last(Awaited)) == (match.server.round.start_tick, Awaited([slow.slot], 10))
    assert "waiting for Slow" in match.command("status")[0]
    match.paused.clear()
    slow.send(Ready(slow.last(NewRound).round), wait=0.5)
    assert (slow.farewell, ann.last(Awaited).slots, len(match.world.active_slots)) == (None, [], 2)
    assert {connection.timeout for connection in match.server.seats.humans} == {TIMEOUT}


def test_it_waits_only_up_to_a_limit_and_not_twice_for_the_same_client(loading):
    match, ann, _ = loading
    match.run(TIMES.loading_seconds - 1.0)
    assert match.state is ServerState.WAITING
    match.run(1.5)
    assert (match.state, ann.lines[-1][1]) == (ServerState.PLAYING, "The round begins without Slow")
    match.command("restart")
    assert match.state is ServerState.PLAYING


def test_the_host_can_end_the_wait(loading):
    match, *_ = loading
    match.command("start")
    assert (match.state, len(match.world.active_slots)) == (ServerState.PLAYING, 1)


def test_nobody_waits_for_a_client_that_had_crashed_before():
    match = Gathering(has_lobby=False)
    match.paused.add(match.call("Crashed"))
    match.run(2.5)
    match.command("next planet")
    assert match.state is ServerState.PLAYING


@pytest.mark.parametrize("command", ["spectate Crashed", "team Crashed 2", "next planet"])
def test_a_crashed_client_gets_no_time_to_load_what_it_is_sent_later(command):
    match = Gathering(has_lobby=False, mode=Sides.TEAMS)
    crashed = match.call("Crashed")
    match.call("Ann")
    (client, _) = match.server.roster.clients
    match.paused.add(crashed)
    match.run(2.5)
    match.command(command)
    assert not client.ready
    match.run(TIMEOUT - 2.0)
    assert [each.name for each in match.server.roster.clients] == ["Ann"]


def test_a_delayed_spectator_has_as_long_to_load_as_anyone():
    match = Gathering(has_lobby=False, spectator_delay=0.5)
    watcher = match.dial("Watcher", spectate=True)
    match.run(1.0)
    watcher.loads = False
    match.command("next planet")
    match.run_until(lambda: watcher.last(NewRound).planet_number == 2, 2.0)
    match.run(0.3)
    (client,) = match.server.roster.clients
    assert client.connection.timeout == TIMEOUT + TIMES.loading_seconds
    watcher.send(Ready(watcher.last(NewRound).round), wait=0.3)
    assert client.connection.timeout == TIMEOUT
