"""From one planet to the next, through the real server and client."""

from itertools import groupby, pairwise

import pytest
from msgspec.structs import replace

from game.client.frame import FrameStatus
from game.core.vec import length
from game.protocol.expedition import Done
from game.server import round as rounds
from game.server.ai_interface import NullAi
from game.sim.expedition import cargo
from game.sim.expedition.timeline import RoundPhase
from tests.support.callers import one_planet  # noqa: F401
from tests.support.slow_thread import SlowThread
from tests.support.stepper import GROUNDED, Match

RULES = replace(GROUNDED, expedition=replace(GROUNDED.expedition, burst_seconds=0.5, flight_seconds=2.0))
FPS = 20


@pytest.fixture(autouse=True)
def same_ground(one_planet, monkeypatch):  # noqa: F811
    monkeypatch.setattr("game.client.travel.voyage.generate", rounds.generate)


def filmed(player):
    frames, advance = [], player.advance
    player.advance = lambda now: (advance(now), frames.append(player.frame))
    return frames


def test_a_solo_player_boards_leaves_and_lands_with_never_a_loading_screen_or_a_wait():
    match = Match(controller=NullAi(), rules=RULES, bots=3, round_seconds=14)
    ann = match.join(fps=FPS, settle=0.0)
    match.run_until(lambda: ann.scene.expedition.phase == RoundPhase.ESCAPE, 13.0)
    frames, boarded = filmed(ann), match.now
    cargo.deposit(match.world, match.world.expedition, ann.slot, boarding=True)
    match.run_until(lambda: ann.scene.expedition.intermission, 0.4)
    ann.controls.orders.append(Done())
    match.run_until(lambda: ann.scene.expedition.burst is not None, 1.0)
    assert (ann.scene.expedition.phase, ann.scene.hud.round_seconds) == (RoundPhase.OVER, 0.0)
    assert ann.scene.expedition.tick < ann.scene.expedition.timeline.end - 30
    match.run_until(lambda: ann.scene and ann.scene.expedition.planet_number == 2, 4.0)
    assert match.now - boarded < 0.75 + 0.5 + 2.0 + 0.5
    match.run_until(lambda: ann.frame.flight is None, 1.5)

    statuses = [status for status, _ in groupby(frame.status for frame in frames)]
    assert statuses == [FrameStatus.PLAYING, FrameStatus.FLYING, FrameStatus.PLAYING]
    flown = [frame.flight for frame in frames if frame.status == FrameStatus.FLYING]
    distances = [length(flight.ship.position) / flight.radius for flight in flown]
    assert (distances[0] > 10, distances[-1] < 3, distances == sorted(distances, reverse=True)) == (True, True, True)
    assert flown[-1].planet is ann.scene.planet
    assert [(member.slot, member.in_tow) for member in flown[0].crew if member.is_own] == [(ann.slot, False)]
    assert max(length(early.viewpoint.position - late.viewpoint.position) for early, late in pairwise(flown[-9:])) < 30


@pytest.mark.parametrize("spectate", [False, True])
def test_a_slow_computer_stays_in_flight_and_off_the_planet_until_it_is_generated_and_built(spectate):
    match, thread = Match(controller=NullAi(), rules=RULES, bots=2), SlowThread()
    ann = match.join(fps=FPS, settle=0.2, background=thread, spectate=spectate)
    thread.is_slow, frames = True, filmed(ann)
    match.server.commands.run("next planet", match.now)
    match.run(4.0)
    assert (ann.frame.status, ann.frame.flight.planet, ann.frame.flight.leapt) == (FrameStatus.FLYING, None, 0.0)
    assert [member.in_tow for member in ann.frame.flight.crew] == [False, False]

    thread.is_slow = False
    thread.finish()
    for _ in range(2 * FPS):
        ann.controls.building = True
        match.run(1 / FPS)
    assert (ann.frame.flight.planet is not None, ann.frame.flight.leapt) == (True, 0.0)
    assert not any(client.ready for client in match.server.roster.clients)
    match.run_until(lambda: ann.scene, 1.0)
    assert FrameStatus.LOADING not in {frame.status for frame in frames}


@pytest.mark.parametrize("spectate", [False, True])
def test_a_late_joiner_stays_on_the_loading_screen_until_the_view_has_built_the_planet(spectate):
    match = Match(controller=NullAi(), rules=RULES, bots=2)
    match.join(fps=FPS, settle=0.2)
    bob = match.knock(fps=FPS, background=SlowThread(), spectate=spectate)
    for _ in range(2 * FPS):
        bob.controls.building = bob.client.upcoming_planet is not None  # as the window answers, a frame later
        match.run(1 / FPS)
    planet = bob.client.upcoming_planet
    assert (bob.frame.status, sum(client.ready for client in match.server.roster.clients)) == (FrameStatus.LOADING, 1)
    match.run_until(lambda: bob.scene, 1.0)
    assert bob.scene.planet is planet


def test_a_host_who_moves_on_twice_costs_one_planet_at_a_time_and_the_client_lands_on_the_last():
    match, thread = Match(controller=NullAi(), rules=RULES), SlowThread()
    ann = match.join(fps=FPS, settle=0.2, background=thread)
    thread.is_slow = True
    for _ in range(2):
        match.server.commands.run("next planet", match.now)
        match.run(0.3)
    assert len(thread.jobs) == 1
    thread.is_slow = False
    thread.finish()
    match.run_until(lambda: ann.scene, 1.5)
    assert (ann.scene.planet.spec, ann.scene.expedition.planet_number) == (match.world.planet.spec, 3)
