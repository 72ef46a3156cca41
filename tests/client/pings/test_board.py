"""What a press of the key means, and how pings reach a frame."""

import pytest
from msgspec.structs import replace

from game.client.expedition.objective import surface_distance
from game.client.pings.board import MOST_SHOWN, PingBoard
from game.client.pings.picking import pick
from game.client.prediction.controls import Control
from game.core.vec import length, tangent, unit, vec
from game.protocol.pings import PingState, TeamPings
from game.server.ai_interface import NullAi
from game.sim.expedition.pickups import Pickup
from game.sim.limits import MAX_SEATS
from game.sim.net_state import Signal
from game.sim.pings.state import PingKind
from game.sim.rules.teams import Sides
from game.tuning.npcs.elites import Suit
from tests.support.scenes import ARCHETYPES
from tests.support.stepper import Match
from tests.support.tables import rows
from tests.view.frames import Set


def look_at(play, point):
    play.scene.viewpoint.forward = unit(point - play.scene.viewpoint.position)
    return pick(play.scene)


def test_an_enemy_comes_before_loot_and_loot_before_the_ground():
    play = Set()
    play.cast((ARCHETYPES["grunt"], Signal.NONE, 0, 8))
    play.embark(60.0).pickups = rows(Pickup, *({"value": 10, "position": play.at(right, 8)} for right in (0, 4)))
    assert look_at(play, play.at(0.8, 8, 1)) == (PingKind.ENEMY, play.at(0, 8), MAX_SEATS + 1)
    assert look_at(play, play.at(4.5, 8, 0.5)) == (PingKind.LOOT, play.at(4, 8), None)
    kind, place, _ = look_at(play, play.at(-4, 6))
    assert (kind, length(place - play.at(-4, 6)) < 1.0) == (PingKind.PLACE, True)
    play.scene.characters[1].net_state.team = play.scene.characters[0].net_state.team
    assert look_at(play, play.at(0, 8, 1)).kind == PingKind.LOOT


def test_an_enemy_behind_the_ground_is_not_picked():
    play = Set()
    play.cast((ARCHETYPES["grunt"], Signal.NONE, 0, 200))
    assert look_at(play, play.at(0, 200, 1)).kind == PingKind.PLACE


def test_the_sky_means_the_zone_that_lies_that_way_or_else_the_ground_over_the_horizon():
    play = Set()
    zone, eye = vec(play.scene.planet.zones[1].position), play.scene.viewpoint.position
    sky = eye + tangent(zone, play.up) * 10.0 + play.up * 12.0
    assert look_at(play, sky).place == zone
    play.scene.zones["dormant"][:] = 1
    place = look_at(play, sky).place
    assert surface_distance(play.at(0, 0), place, play.scene.planet.radius) == pytest.approx(45.0, abs=0.5)
    assert length(tangent(place, play.up) - tangent(zone, play.up)) < 0.1


def test_a_crowd_shows_its_nearest_pings_and_each_is_news_once():
    play, board = Set(), PingBoard()
    pings = [PingState(slot, 0, PingKind.PLACE, tuple(play.at(0, 60 - slot)), 600) for slot in range(40)]
    board.read(TeamPings(pings))
    first = board.frame(play.scene, 0, refused=False)
    assert [ping.pinger for ping in first.shown] == [0, *range(39, 40 - MOST_SHOWN, -1)]
    assert len(first.news) == MOST_SHOWN
    for expected in ([(5, True)], []):
        board.read(TeamPings([replace(pings[0], answers=[(5, True)])]))
        assert [(news.speaker, news.coming) for news in board.frame(play.scene, 0, False).news] == expected
    play.scene.planet_tick = 600
    assert board.frame(play.scene, 0, False).shown == []


def test_an_enemy_has_one_marker_which_stays_behind_once_it_is_lost_even_if_this_client_can_hear_it():
    play, board = Set(), PingBoard()
    play.cast((ARCHETYPES["grunt"], Signal.NONE, 3, 8))
    ping = PingState(1, 0, PingKind.ENEMY, tuple(play.at(0, 8)), 600, MAX_SEATS + 1, ARCHETYPES["grunt"], Suit.CLUBS)
    for in_sight, right in ((True, 3), (False, 0)):
        board.read(TeamPings([replace(ping, pinger=pinger, in_sight=in_sight) for pinger in (1, 2)]))
        (shown,) = board.frame(play.scene, 0, False).shown
        assert (shown.place, shown.name) == (play.at(right, 8), "Shoving grunt")


def test_a_ping_shows_on_the_frame_of_the_press_sounds_once_and_reaches_a_mate_on_a_bad_link():
    match, news, refusals = Match(controller=NullAi(), mode=Sides.CO_OPERATIVE), [], []
    alice, mate = match.join("Alice", "bad", settle=0.0, fps=30), match.join("Mate", settle=0.5, fps=20)
    alice.watch = lambda _: (news.extend(alice.scene.pings.news), refusals.append(alice.scene.pings.refused))
    for _ in range(4):
        alice.controls.pressed, frame = {Control.PING}, alice.frame
        match.run_until(lambda frame=frame: alice.frame is not frame, 1.0)
        assert [ping.pinger for ping in alice.scene.pings.shown] == [alice.slot]
    assert refusals == [False, False, False, True]
    match.run(3.0)
    assert len(news) == 3
    assert [ping.place for ping in mate.scene.pings.shown] == [alice.scene.pings.shown[0].place]
