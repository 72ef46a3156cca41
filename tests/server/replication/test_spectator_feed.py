"""The spectators' delay."""

import numpy as np
import pytest

from game.protocol.expedition import Pause
from game.protocol.lobby import Lobby
from game.protocol.messages import NewRound, ReliableEvents, Welcome
from game.protocol.party import ChatMessage, ChatSend, DelayedSnapshot, Spectate, SpectatorDelay
from game.protocol.snapshot import unpack_header
from game.server.replication import spectator_feed
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import TICK_RATE
from tests.support.callers import Party, kill
from tests.support.stepper import Match

DELAY = 2


def newest_tick(match, caller):
    return unpack_header(caller.all(DelayedSnapshot)[-1].payload, match.world.tick).tick


def delayed_spectator(match, name="Projector"):
    caller = match.dial(name, spectate=True)
    match.run_until(lambda: caller.all(DelayedSnapshot), DELAY + 1.0)
    return caller


@pytest.mark.usefixtures("one_planet")
def test_no_channel_runs_ahead_of_the_delay():
    match = Party(spectator_delay=DELAY)
    alice, bob = match.call("Alice"), match.call("Bob")
    projector = match.dial("Projector", spectate=True)
    match.run(DELAY - 0.2)
    assert [type(message) for message in projector.received] == [Welcome, NewRound, SpectatorDelay]
    match.run(1.0)

    before = len(projector.received)
    kill(match, bob.slot, alice.slot)
    alice.send(ChatSend("Got you"))
    match.command("next planet")
    projector.send(ChatSend("Hello"), wait=DELAY - 0.8)
    assert (len(alice.all(NewRound)), alice.standings[alice.slot].kills) == (2, 0)
    news = [message for message in projector.received[before:] if not isinstance(message, DelayedSnapshot)]
    assert news == [ChatMessage("Projector", None, "Hello")]
    match.run(1.5)
    assert ("Alice", "Got you") in projector.lines
    assert (len(projector.all(NewRound)), len(projector.all(ReliableEvents)) > 0, projector.snapshots) == (2, True, 0)
    assert match.world.tick - newest_tick(match, projector) == pytest.approx(DELAY * TICK_RATE, abs=6)


@pytest.mark.usefixtures("one_planet")
def test_the_picture_does_not_catch_up_in_a_pause():
    match = Party(spectator_delay=DELAY, bots=1)
    projector = delayed_spectator(match)
    match.command("pause")
    match.run(DELAY + 1.0)
    assert projector.all(Pause) == [Pause(True)]
    assert match.world.tick - newest_tick(match, projector) >= DELAY * TICK_RATE - 1
    match.command("resume")
    match.run(DELAY + 0.5)
    assert projector.all(Pause)[-1] == Pause(False)


@pytest.mark.usefixtures("one_planet")
def test_a_pause_in_the_lobby_holds_back_neither_the_end_of_the_last_round_nor_the_lobby():
    match = Party(spectator_delay=DELAY, bots=1, has_lobby=True)
    projector = delayed_spectator(match)
    match.command("lobby")
    match.command("pause")
    assert projector.all(Pause) == []  # its picture is still running
    match.run(DELAY)
    assert (bool(projector.all(Lobby)), projector.all(Pause)) == (True, [Pause(True)])
    alice = match.board("Alice")
    alice.send(ChatSend("Hello"))
    assert (projector.standings[alice.slot].name, ("Alice", "Hello") in projector.lines) == ("Alice", True)
    match.command("resume")
    assert projector.last(Pause) == Pause(False)


@pytest.mark.usefixtures("one_planet")
def test_a_player_who_turns_spectator_and_back_learns_nothing_and_misses_no_score():
    match = Party(spectator_delay=DELAY)
    spy = match.call("Spy")
    spy.send(Spectate(True))
    snapshots = spy.snapshots
    late = match.call("Late")
    match.run(0.5)
    assert (spy.snapshots, late.slot in spy.standings and spy.standings[late.slot].name == "Late") == (snapshots, False)
    spy.send(Spectate(False), wait=0.5)
    assert (spy.all(DelayedSnapshot), spy.standings[late.slot].name) == ([], "Late")


@pytest.mark.usefixtures("one_planet")
def test_a_spectator_who_never_loads_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(spectator_feed, "MAX_HELD_BYTES", 20_000)
    match = Party(spectator_delay=DELAY, bots=4)
    projector = delayed_spectator(match)
    (client,) = match.server.roster.clients
    client.feed.loading = 99
    match.run_until(lambda: projector.farewell, 30.0)
    assert (projector.farewell, client.feed.held_bytes) == (spectator_feed.FELL_BEHIND, 0)


def test_a_client_on_a_bad_link_draws_the_past_and_follows_a_change_of_the_delay():
    match, past = Match(bots=2), {}

    def note_places(_):
        past[match.world.tick] = match.world.characters["position"][0].copy()

    def seconds_behind():
        tick = projector.client.spectating.stream.view.time // SUBTICKS
        assert np.linalg.norm(past[tick] - projector.sees(0)["root"]) < 0.3
        return (match.world.tick - tick) / TICK_RATE

    match.watch = note_places
    projector = match.join(link="bad", fps=15.0, spectate=True, settle=0.3)
    assert seconds_behind() < 1.0
    match.server.commands.run(f"set spectator_delay {DELAY}", match.now)
    match.run(DELAY + 2.0)
    assert DELAY < seconds_behind() < DELAY + 1.5
    since = [past[match.world.tick - age] for age in range(round(DELAY * TICK_RATE))]
    assert np.linalg.norm(since - projector.sees(0)["root"], axis=1).max() > 1.0  # so a live picture would have failed
    assert projector.client.spectating.decoder.damaged == 0


def test_a_client_sees_the_lobby_at_once_and_the_round_after_the_delay():
    match = Match(has_lobby=True, waits_for_host=True, bots=1, spectator_delay=DELAY)
    projector = match.knock(fps=15.0, spectate=True)
    match.run_until(lambda: projector.frame and projector.frame.lobby, 1.0)
    match.server.commands.run("start", match.now)
    match.run_until(lambda: match.server.session.is_running, 15.0)
    match.run(DELAY - 0.2)
    assert (projector.scene, f"{DELAY} s late" in projector.frame.notice) == (None, True)
    match.run_until(lambda: projector.scene, 1.5)
    match.server.commands.run("lobby", match.now)
    match.run(DELAY - 0.2)
    assert projector.frame.lobby is None
    match.run_until(lambda: projector.frame.lobby, 1.0)
