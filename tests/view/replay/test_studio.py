"""Films from the command line: their flags, their size, and their sound."""

import sys
import threading
import wave
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from panda3d.core import Filename, PNMImage

import run_client
from game.client.replay.highlights import Clip
from game.client.replay.player import ReplayPlayer
from game.client.settings.preferences import Preferences
from game.core.errors import BadSettings, Failure
from game.sim.events import EventKind
from game.view.audio.soundtrack import Soundtrack
from game.view.audio.synth import RATE
from game.view.replay import sinks
from game.view.replay.studio import FilmOrder, clips_of, shoot
from tests.support.recordings import VERSION_1, Audience


def parsed(monkeypatch, *flags):
    monkeypatch.setattr(sys, "argv", ["wonderfall", f"--replay={VERSION_1}", *flags])
    return run_client.parse_arguments()


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--highlights", "need --export"),
        ("--export=old.mp4", "never overwrites"),
        ("--export=new.gif", ".mp4"),
        ("--export=new.mp4 --from=soon", "like 95 or 1:35"),
        ("--export=new.mp4 --from=1:00 --to=59,5", "later than --from"),
    ],
)
def test_a_wrong_flag_says_what_to_write(monkeypatch, capsys, tmp_path, flags, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.mp4").touch()
    with pytest.raises(SystemExit) as ending:
        parsed(monkeypatch, *flags.split())
    assert (ending.value.code, advice in capsys.readouterr().err) == (2, True)


def test_a_name_that_is_too_long_is_no_traceback(monkeypatch, tmp_path):
    path = parsed(monkeypatch, f"--export={tmp_path / ('x' * 300)}").export
    with pytest.raises(Failure, match="The export to"):
        sinks.Stills(path)


def test_what_cannot_be_filmed_is_refused_before_anything_is_drawn(monkeypatch, tmp_path):
    order = FilmOrder(tmp_path / "film", None, (320, 180), 30)
    with closing(ReplayPlayer(VERSION_1)) as replay_player:
        assert clips_of(replay_player, replace(order, start=1.5, end=999.0)) == [Clip(90, 559)]
        with pytest.raises(BadSettings, match=r"lasts 9\.3 s"):
            clips_of(replay_player, replace(order, start=10.0))
        with pytest.raises(Failure, match="no highlights"):
            clips_of(replay_player, replace(order, start=3.0, end=4.0, highlights=True))
    monkeypatch.setattr(sinks.shutil, "which", lambda *_, **__: None)
    monkeypatch.setattr(run_client, "stop_on_signals", threading.Event)
    with pytest.raises(Failure, match=r"A film needs ffmpeg\. Install it"):
        run_client.export_film(parsed(monkeypatch, f"--export={tmp_path / 'a.mp4'}", f"--data-dir={tmp_path}"))


def test_a_film_has_a_size_of_its_own_and_sound_for_exactly_its_frames(open_context, tmp_path):
    context, order = open_context((320, 180)), FilmOrder(tmp_path / "film", None, (90, 160), 8)
    with closing(ReplayPlayer(VERSION_1)) as replay_player:
        clips = [Clip(30, 45, tuple(replay_player.recording.marks[1:2]), "A kill"), Clip(400, 408)]
        export = shoot(replay_player, clips, order, context, Preferences(), threading.Event())
    first = PNMImage(Filename.from_os_specific(str(order.path / "000000.png")))
    assert ((first.get_x_size(), first.get_y_size()), context.size) == (order.size, (320, 180))
    with wave.open(str(order.path / "sound.wav")) as sound:
        assert (export.written, sound.getnchannels(), sound.getnframes()) == (5, 2, 5 * RATE // 8)
        assert np.abs(np.frombuffer(sound.readframes(RATE), np.int16)).max() > 1000


def test_a_shot_is_heard_from_the_first_moment_of_the_frame_that_shows_it():
    audience, with_shots, without = Audience(VERSION_1), Soundtrack(30, False), Soundtrack(30, False)
    with closing(audience.replay_player):
        audience.at(60)
        while True:
            scene, clock = audience.advance(1 / 30), audience.frame.replay_clock
            is_shot = scene.events["kind"] == EventKind.SHOT
            shots = with_shots.hear(scene, clock) - without.hear(replace(scene, events=scene.events[~is_shot]), clock)
            if is_shot.any():
                break
            assert not shots.any()
    assert np.abs(shots[: RATE // 200]).max() > 0.005
