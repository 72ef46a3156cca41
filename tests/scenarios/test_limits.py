"""The fullest server, and counters at the ends of their ranges."""

import gc
import weakref
from unittest.mock import patch

import pytest

from game.client.prediction.controls import Control
from game.core.vec import vec
from game.protocol.party import SpectateRule
from game.server import round as rounds
from game.server.ai_interface import NullAi
from game.server.players.roster import FULL
from game.sim.events import EventKind
from game.sim.net_state import MoveMode
from tests.netcode.rigs import Tap
from tests.support.callers import Party, one_planet, strike  # noqa: F401
from tests.support.stepper import Match


@pytest.fixture
def same_ground(one_planet):  # noqa: F811
    with patch("game.client.travel.voyage.generate", rounds.generate):
        yield


def test_the_128th_player_joins_in_datagrams_that_fit_and_the_129th_is_refused(same_ground):
    chat = Party(max_players=128, watching=SpectateRule.ALL)
    tap = chat.server._listener._port = Tap(chat.server._listener._port)
    callers = [chat.dial("李" * 24) for _ in range(127)]
    chat.run_until(lambda: all(caller.snapshots for caller in callers), 5.0)
    chat.paused.update(callers)
    player = chat.join(fps=30, settle=0.1)
    player.character.mode = MoveMode.DEAD  # so that it is sent everyone
    chat.run(0.5)
    assert len(player.scene.players) == len(player.scene.characters) == 128
    assert max(map(len, tap.sent)) == 1200
    assert chat.call().farewell == FULL


def test_a_zone_that_has_been_idle_for_40000_ticks_is_seen_to_be_taken():
    match = Match(controller=NullAi(), round_seconds=10_000)
    player = match.join(fps=20, settle=0.2)
    match.paused.add(player)
    match.run(0.1)  # the server never skips ticks, so it must not meet an ack from before the leap
    match.world.tick += 40_000
    match.run(0.1)
    match.paused.clear()
    match.run(1.0)
    number = match.world.zones["dormant"].argmin()
    zone = match.world.planet.zones[number]
    match.place(player, zone.position, vec(zone.position) + vec(zone.heading))
    match.run(2.0)
    assert player.scene.zones[number].claimant == player.character.team
    assert player.scene.zones[number].progress == pytest.approx(200_000, rel=0.1)


@pytest.mark.parametrize("shots", [2**15 - 2, 2**16 - 2, 2**32 - 2])
def test_shots_lives_and_rounds_are_counted_across_their_wraps(same_ground, shots):
    match = Match(controller=NullAi())
    player, witness = (match.join(name, fps=20, settle=0) for name in ("Ann", "Bea"))
    match.server.round.number = 254
    match.server.session.restart()
    match.run(0.3)
    match.server.session.travel_on()
    match.run(0.5)
    assert match.server.round.number == 256

    player.character.generation, player.character.arms.shots = 255, shots
    here = vec(match.world.planet.spawns[0].position)
    match.place(player, here, here + vec(match.world.planet.spawns[0].heading))
    match.place(witness, here - vec(match.world.planet.spawns[0].heading) * 2.0, here)
    match.run(0.5)
    player.controls.held = {Control.FIRE}
    match.run_until(lambda: player.character.arms.shots >= shots + 4, 3.0)
    player.controls.held = set()
    match.run(0.6)
    seen = [event for event in witness.events if event.kind == EventKind.SHOT]
    assert len(seen) == player.character.arms.shots - shots == player.client.report()["shots"]
    assert witness.sees(player.slot).net_state.generation == 1


def test_a_planet_is_freed_as_soon_as_it_is_left(one_planet):  # noqa: F811
    """The collector's full passes can be many planets apart."""
    match = Match(bots=2)
    match.run(0.5)
    gc.disable()
    try:
        left = weakref.ref(match.world), weakref.ref(match.server._ai.bot_manager.shared.navigator)
        match.server.session.travel_on()
        match.run(0.1)
        assert [ref() for ref in left] == [None, None]
    finally:
        gc.enable()
