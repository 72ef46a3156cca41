"""Pausing, speeds, steps, seeks, marks and audits."""

from contextlib import closing

import numpy as np
import pytest

from game.client.frame import FrameStatus
from game.client.prediction.controls import Control, Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput, SpectatorPrefs
from game.client.spectator.state import CameraKind
from game.core.vec import dot, unit, vec
from game.planet.traces import ray
from game.sim.events import EventKind
from game.view.renderer import EffectClock
from tests.support.recordings import VERSION_1, Audience
from tests.support.slow_thread import SlowThread


@pytest.fixture
def audience():
    audience = Audience(VERSION_1)
    with closing(audience.replay_player):
        audience.advance()
        yield audience


def first_kill(audience):
    return next(mark for mark in audience.replay_player.recording.marks if mark.kind == "kill" and mark.moment > 60)


def test_frames_go_on_while_a_round_is_loaded_and_built_and_none_of_it_is_missed():
    audience = Audience(VERSION_1, background=(thread := SlowThread()))
    player, playhead, thread.is_slow = audience.replay_player, audience.playhead, True

    def wait_for_round():
        """Returns the planets that were shown meanwhile, and the one after."""
        position, scenes = playhead.position, [audience.advance(), audience.advance()]
        thread.finish()
        scenes += [audience.advance(), audience.advance(controls=Controls(building=True))]
        upcoming = player.upcoming_planet
        assert audience.advance().planet is upcoming
        assert (playhead.position, audience.frame.status) == (position, FrameStatus.PLAYING)
        return [scene and scene.planet for scene in scenes], upcoming

    with closing(player):
        shown, first = wait_for_round()
        assert shown == [None] * 4
        playhead.seek(player.recording.rounds[1].start + 30)
        shown, second = wait_for_round()
        assert (all(planet is first for planet in shown), second is first) == (True, False)


def test_it_runs_at_every_speed_from_a_tenth_to_eight(audience):
    playhead, covered = audience.playhead, []
    playhead.change_speed(-99)
    for _ in range(8):
        start, clock = playhead.position, audience.frame.replay_clock.clock
        audience.advance(0.1)
        covered.append((playhead.position - start) / 6)
        assert audience.frame.replay_clock.clock - clock == pytest.approx(covered[-1] / 10)
        assert audience.frame.replay_clock.audible == (covered[-1] < 2.1)
        playhead.change_speed(1)
    assert covered == pytest.approx([0.1, 0.25, 0.5, 1, 2, 4, 8, 8])


def test_in_a_pause_only_the_camera_moves(audience):
    audience.playhead.toggle_pause()
    before = audience.at(100.5)
    roots, tracers, clock = before.characters["root"].sum(), before.tracers.tobytes(), audience.frame.replay_clock.clock
    for _ in range(5):
        scene = audience.advance(0.1, Controls(spectator=SpectatorInput(forward=1.0)))
    assert scene.characters["root"].sum() == pytest.approx(roots)
    assert (scene.tracers.tobytes(), len(scene.events), audience.frame.replay_clock.clock) == (tracers, 0, clock)
    assert not audience.frame.replay_clock.audible
    assert np.linalg.norm(scene.viewpoint.position - before.viewpoint.position) > 0.3


def test_frame_steps_go_to_whole_ticks_both_ways_and_stop_at_the_ends(audience):
    playhead, reached = audience.playhead, []
    for start, forwards in ((10.4, True), (10.4, False), (10, False), (0, False), (playhead.last, True)):
        playhead.seek(start)
        playhead.step(forwards)
        audience.advance(0.1)
        reached.append(playhead.position)
    assert reached == [11, 10, 9, 0, playhead.last]


def test_a_seek_brings_back_the_bullets_in_flight_and_no_effect_of_the_past(audience):
    flying = {}
    for moment, scene in enumerate(audience.ticks()):
        if len(scene.tracers) and not len(scene.events):
            flying[moment] = np.sort(scene.tracers["position"], axis=0)
        if len(flying) == 6:
            break
    clock = audience.frame.replay_clock.clock
    for moment, positions in reversed(list(flying.items())[:-1]):
        scene = audience.at(moment)
        assert np.sort(scene.tracers["position"], axis=0) == pytest.approx(positions, abs=0.01)
        assert len(scene.events) == 0
    assert 10.0 < audience.frame.replay_clock.clock - clock < 30.0  # it leaps once, however many seeks there are


@pytest.mark.parametrize(
    "camera", [SpectatorAction.DIRECTOR_CAMERA, SpectatorAction.FOLLOW_CAMERA, SpectatorAction.ORBIT_CAMERA]
)
def test_a_seek_keeps_the_spectators_field_of_view(audience, camera):
    wide = SpectatorPrefs(field_of_view=105.0)
    audience.playhead.toggle_pause()
    for _ in range(16):
        audience.advance(0.25, Controls(spectator=SpectatorInput(pressed=[camera], prefs=wide)))
    audience.playhead.seek(30)
    scene = audience.advance(controls=Controls(spectator=SpectatorInput(prefs=wide)))
    assert scene.viewpoint.fov_degrees == pytest.approx(105.0, abs=0.1)


def test_a_jump_to_a_mark_leads_up_to_it(audience):
    mark = [mark for mark in audience.replay_player.recording.marks if not mark.minor and mark.moment > 180][-1]
    audience.at(audience.playhead.last)
    audience.replay_player.go_to_mark(forwards=False)
    assert audience.playhead.position == mark.moment - 180
    audience.replay_player.go_to_mark(forwards=True)
    assert audience.playhead.position == mark.moment - 180
    kind = EventKind[mark.kind.upper()]
    assert any(
        event.kind == kind and event.target == mark.target for _ in range(33) for event in audience.advance(0.1).events
    )


def test_the_audit_key_stops_at_the_kill_with_the_victim_in_sight_and_then_plays_on(audience):
    kill, key = first_kill(audience), Controls(pressed={Control.TOGGLE_AUDIT})
    audience.at(kill.moment)
    scene = audience.advance(0.1, key)
    (feet,) = scene.characters["root"][scene.characters["slot"] == scene.kill_audit.victim]
    chest, view = vec(feet) + unit(vec(feet)), scene.viewpoint
    assert (audience.playhead.position, audience.playhead.paused) == (audience.replay_player.audited.moment, True)
    assert dot(unit(chest - view.position), view.forward) > 0.9
    assert not ray(scene.planet.collision, view.position, chest).hit
    scene = audience.advance(0.1, key)
    assert (scene.kill_audit, scene.spectator.camera, audience.playhead.moving) == (None, CameraKind.DIRECTOR, True)


def test_a_followed_player_has_their_hud_and_stays_followed_across_a_change_of_planet(audience):
    audience.advance(0.1, Controls(spectator=SpectatorInput(player=1, pressed=[SpectatorAction.FOLLOW_CAMERA])))
    first = audience.advance().planet
    audience.at(audience.playhead.last)
    scene = audience.advance()
    assert scene.planet is not first
    assert (scene.slot, scene.spectator.personal) == (1, True)
    assert scene.hud.health == scene.tuning.match.health.health
    assert scene.hud.ammunition == scene.tuning.weapons.weapons[scene.hud.weapon].magazine


def test_effects_never_see_time_go_back_between_games_and_replays(audience):
    clock, replay_clock = EffectClock(), audience.frame.replay_clock
    times = [clock.follow(now, shown) for now, shown in ((9e5, None), (9e5 + 1, None), (9e5 + 2, replay_clock))]
    times += [clock.follow(9e5 + 3, replay_clock), clock.follow(9e5 + 4, None)]
    assert times == [0.0, 1.0, 21.0, 21.0, 41.0]
