"""A closed lid, and a client or its own server suspended alone."""

import numpy as np
import pytest

from game.client.frame import FrameStatus
from game.protocol.expedition import Pause
from game.server.ai_interface import NullAi
from game.sim.limits import TICK_RATE
from netcode.security.identity import Identity
from tests.support.stepper import Match

LONG = 16.0  # seconds; more than any other connection survives


def own_game(**settings):
    identity = Identity.generate()
    match = Match(controller=NullAi(), pausable=True, parent_key=identity.public, **settings)
    return match, match.join(identity=identity, own_server=True, fps=20)


def suspend(match, actor, seconds):
    match.paused = {actor}
    match.run(seconds)
    match.paused = set()


def sleep_for_an_hour(match):
    match._due = [(due + 3600, *rest) for due, *rest in match._due]
    match.now += 3600


def assert_plays_on(match, player):
    match.run(2.0)
    start = player.character.position.copy()
    player.controls.forward = 1.0
    match.run(0.5)
    assert (player.frame.status, player.frame.notice) == (FrameStatus.PLAYING, "")
    assert np.linalg.norm(player.character.position - start) > 0.5
    assert abs(player.client.play.timing.server_time - match.world.tick) < 10


@pytest.mark.parametrize("paused", [True, False], ids=["paused", "playing"])
@pytest.mark.parametrize("last_to_wake", ["server", "client"])
def test_a_solo_game_is_as_it_was_left(paused, last_to_wake):
    match, player = own_game()
    player.controls.orders = [Pause(paused)]
    match.run(0.5)
    tick, player.character.cargo, clock = match.world.tick, 30, []
    player.watch = lambda _: clock.append(player.client.play.timing.server_time)

    sleep_for_an_hour(match)
    suspend(match, match.server if last_to_wake == "server" else player, LONG)
    match.run(0.5)
    assert (match.server.session.pause_state.on, player.scene.expedition.paused, player.character.cargo) == (
        paused,
        paused,
        30,
    )
    assert match.world.tick - tick <= (0 if paused else 2 * TICK_RATE)
    assert max(clock) - tick < 2 * TICK_RATE  # no frame showed the planet's end

    player.controls.orders = [Pause(False)]
    assert_plays_on(match, player)


def test_the_range_waits_for_a_client_that_alone_is_suspended():
    match, player = own_game(practice=True)
    tick = match.world.tick
    suspend(match, player, LONG)
    assert match.world.tick - tick == pytest.approx(TICK_RATE, abs=5)
    assert_plays_on(match, player)


def test_a_hosted_game_goes_on_for_its_guests_keeps_its_host_and_drops_a_guest_who_has_gone():
    match, host = own_game(practice=True)
    _, gone = match.join("Bea", fps=10), match.join("Cat", fps=10)
    tick, match.paused = match.world.tick, {host, gone}
    match.run(LONG)
    match.paused = {gone}
    assert match.world.tick - tick == pytest.approx(LONG * TICK_RATE, abs=5)
    assert [guest.name for guest in match.server.roster.clients] == ["Alice", "Bea"]
    assert_plays_on(match, host)
