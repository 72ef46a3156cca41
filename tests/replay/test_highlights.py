"""Choosing a recording's best moments, and keeping the camera on them."""

from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.client.prediction.controls import Controls
from game.client.replay.highlights import Clip, highlights
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.client.spectator.state import CameraKind
from game.core.vec import dot, unit, vec
from game.planet.traces import ray
from game.replay.contents import CAPTURE, KILL, POT, TimelineMark
from game.sim.limits import ticks
from game.tuning.loading import load_watch_settings
from tests.support.recordings import VERSION_2, Audience

SETTINGS = load_watch_settings().highlights
LENGTH, DEPARTURE = 30_000, 25_000


def cut(marks, stretch=(0, LENGTH - 1), **changes):
    index = SimpleNamespace(start=0, end=LENGTH, segments=[None])
    recording = SimpleNamespace(
        marks=sorted(marks, key=lambda mark: mark.moment),
        rounds=[index],
        round_at=lambda _: index,
        round_header=lambda _: SimpleNamespace(first_tick=100, end_tick=99_999),
        segment=lambda *_: SimpleNamespace(departure=DEPARTURE + 100),
    )
    return highlights(recording, stretch, replace(SETTINGS, **changes))


def kill(moment, actor=1, target=2):
    return TimelineMark(moment, KILL, actor, target, f"{actor} felled {target}", minor=target >= 128)


def test_the_boss_and_a_triple_kill_beat_lesser_moments_and_the_burst_ends_the_film():
    lesser = [kill(500), kill(1000, target=130), TimelineMark(1500, CAPTURE, 3, 0, "zone"), kill(2000, actor=None)]
    best = [kill(3000, 4, 5), kill(3100, 4, 6), kill(3200, 4, 7), TimelineMark(9000, POT, None, 0, "potted")]
    clips = cut(lesser + best, film_seconds=14.0)
    assert [clip.caption for clip in clips] == ["4 felled 5 and 2 more", "potted", ""]
    assert clips[-1] == Clip(DEPARTURE, DEPARTURE + ticks(SETTINGS.burst_seconds))


def test_a_busy_recording_gives_a_short_film_that_shows_nothing_twice_and_keeps_to_the_stretch():
    clips = cut([kill(moment, moment % 7, 9) for moment in range(0, LENGTH, 45)], (4000, 20_000))
    assert 0 <= sum(clip.last - clip.first for clip in clips) - ticks(SETTINGS.film_seconds) < ticks(12)
    assert all(early.last < late.first for early, late in pairwise(clips))
    assert 4000 <= clips[0].first < clips[-1].last <= 20_000
    assert cut([kill(500)], (600, 900)) == []


@pytest.fixture
def audience():
    audience = Audience(VERSION_2)
    with closing(audience.replay_player):
        audience.advance()
        yield audience


def play_to(audience, moment):
    scene = audience.advance(0.0)
    while audience.playhead.position < moment:
        scene = audience.advance(0.1)
    return scene


def is_in_view(scene, slot):
    feet, view = vec(scene.characters["root"][scene.characters["slot"] == slot][0]), scene.viewpoint
    chest = feet + unit(feet)
    is_ahead = dot(unit(chest - view.position), view.forward) > 0.8
    return is_ahead and not ray(scene.planet.collision, view.position, chest).hit


@pytest.mark.parametrize("camera", [CameraKind.DIRECTOR, CameraKind.PLANET])
def test_a_jump_to_a_kill_puts_the_camera_on_it_and_then_gives_the_camera_back(audience, camera):
    audience.advance(0.0, Controls(spectator=SpectatorInput(pressed=[SpectatorAction[f"{camera.name}_CAMERA"]])))
    for mark in audience.replay_player.recording.marks:
        audience.at(mark.moment - 181)
        audience.replay_player.go_to_mark(forwards=True)
        scene = play_to(audience, mark.moment)
        assert scene.spectator.subject in (mark.actor, mark.target)
        assert is_in_view(scene, scene.spectator.subject)
    assert play_to(audience, mark.moment + 130).spectator.camera == camera
