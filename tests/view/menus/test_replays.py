"""The list of recordings, the controls of a replay, and the export, with the real renderer behind them."""

import shutil
import subprocess
from contextlib import closing
from unittest.mock import Mock

import numpy as np
import pytest
from panda3d.core import Filename, PNMImage, Texture

from game.client.app.destinations import Replaying
from game.client.replay.highlights import Clip
from game.client.replay.player import ReplayPlayer
from game.replay.container import Damaged
from game.view.hud.drawing.canvas import Canvas
from game.view.input.labels import label_keys
from game.view.renderer import SceneRenderer
from game.view.replay import sinks
from game.view.window import Window
from tests.support.recordings import VERSION_1
from tests.support.screen import pixels
from tests.view.frames import paint_afresh
from tests.view.menus.rig import Rig

SIZE = 322, 181  # ffmpeg wants even sizes


class Cinema(Rig):
    """The menus over a real `ReplayPlayer`. The scene is rendered only while `drawing`."""

    picture, drawing = None, False

    def open(self):
        self.app.go(Replaying(VERSION_1))
        self.app.replay_player = self.replay_player = ReplayPlayer(VERSION_1)
        self.playhead = self.replay_player.playhead
        self.picture = SceneRenderer(self.context, label_keys(self.defaults))
        self.run()
        self.keys("p")

    def run(self, seconds=0.15):
        if self.picture is None:
            super().run(seconds)
            return
        for _ in range(3):
            self.now += seconds / 3
            frame = self.replay_player.advance(self.now, self.mapper.take_controls(0, 0))
            if self.drawing:
                self.picture.show(frame, self.mapper.panels, self.now)
            self.canvas.begin()
            self.menus.draw(frame, self.now)
            self.mapper.watch(frame.scene.spectator)
            self.canvas.finish()
            if self.drawing:
                self.context.render()

    def export(self, first, last):
        for moment, key in ((first, "["), (last, "]")):
            self.playhead.seek(moment)
            self.keys(key)
        self.keys("g", "f10")
        self.drawing = True

    def run_to(self, text):
        for _ in range(30):
            if text in self.said:
                return
            self.run(0.9)  # the real clock must not matter
        pytest.fail(f"{text!r} never came: {self.words}")


@pytest.fixture
def cinema(open_context, tmp_path, request):
    cinema = Cinema(open_context(SIZE, getattr(request, "param", "low")), tmp_path)
    cinema.open()
    with closing(cinema.replay_player):
        yield cinema


def read(path):
    texture = Texture()
    assert texture.load(PNMImage(Filename.from_os_specific(str(path))))
    return np.frombuffer(texture.get_ram_image_as("RGB"), np.uint8).reshape(*SIZE[::-1], 3)[::-1].astype(int)


def test_the_list_watches_and_deletes_only_when_told_twice(context, tmp_path):
    rig = Rig(context, tmp_path)
    rig.app.replays.mkdir()
    good, bad = rig.app.replays / "good.wfreplay", rig.app.replays / "bad.wfreplay"
    shutil.copy(VERSION_1, good)
    bad.write_text("Not one of ours")
    rig.click("Replays")
    rig.point(str(bad))
    assert {"good", "0:09", "unreadable", "It is not a Wonderfall recording."} <= rig.said.keys()
    rig.press(f"delete {bad}")
    assert bad.exists()
    rig.click("Delete", "Record solo games", "good")
    assert (bad.exists(), rig.settings.current.record_solo, rig.app.destination) == (False, False, Replaying(good))
    rig.app.ending = "It is damaged."
    rig.run(1.0)
    assert {"This recording cannot be watched", "It is damaged."} <= rig.said.keys()


def test_keys_and_the_mouse_work_the_timeline(cinema):
    playhead = cinema.playhead
    cinema.keys("home", "arrow_right", ".", ".", ",", "arrow_up", "arrow_up", "arrow_down")
    assert (playhead.position, playhead.speed, playhead.paused) == (301, 2.0, True)
    cinema.keys("l")
    cinema.point("timeline", 0.9)
    cinema.mapper.press("mouse1")
    cinema.point("timeline", 0.9)
    cinema.point("timeline", 0.25)
    cinema.mapper.release("mouse1")
    assert playhead.position == pytest.approx(0.25 * playhead.last, abs=5)

    kill, track = cinema.replay_player.recording.marks[4], cinema.menus.gui.places["timeline"]
    x = track.x + 10 + (track.width - 20) * kill.moment / playhead.last
    cinema.mapper.ui_events.pointer = x / cinema.canvas.width, (track.y + 8) / cinema.canvas.height
    cinema.keys("mouse1")
    assert (cinema.replay_player.audited, playhead.position) == (kill, kill.moment)
    cinema.click("Play")
    assert (cinema.replay_player.audited, playhead.moving) == (None, True)
    cinema.keys("l", "escape")
    assert not playhead.moving


def test_an_audit_gives_its_net_states_and_a_peril_has_none(cinema, monkeypatch):
    paint_afresh(monkeypatch)
    said, text, marks = [], Canvas.text, cinema.replay_player.recording.marks
    monkeypatch.setattr(Canvas, "text", lambda *given, **more: said.append(given[3]) or text(*given, **more))
    cinema.drawing = True
    for mark, words in (
        (marks[1], ["Alice's burst rifle", "122 ms", "Rewind 250 ms", "Near-miss sweep"]),
        (marks[0], ["In the cone", "none: a bot"]),
        (marks[4], ["A meteor", "Nobody fired"]),
    ):
        said.clear()
        cinema.replay_player.show_audit(mark)
        cinema.run()
        assert [word for word in words if word not in " ".join(said)] == []
    assert "Rewind" not in said


@pytest.mark.parametrize("cinema", ["high"], indirect=True)
def test_png_frames_are_the_stretch_at_a_fixed_rate_without_the_menus(cinema, tmp_path, monkeypatch):
    monkeypatch.setattr(sinks.shutil, "which", lambda *_, **__: None)
    cinema.keys("h")  # a notice would be in the film and gone afterwards
    cinema.export(100, 106)
    shown, show = [], cinema.picture.show
    cinema.picture.show = lambda *given: (show(*given), shown.append(cinema.playhead.position))
    cinema.click("Export")
    cinema.run_to("Exported")
    frames = [read(path) for path in sorted((tmp_path / "exports" / "version_1-0m01s").glob("*.png"))]
    assert len(frames) == 4
    assert shown[shown.index(100) :][:4] == pytest.approx([100, 102, 104, 106])

    cinema.replay_player.film(Clip(100, 106), 1 / 30)
    cinema.picture.show(
        cinema.replay_player.advance(cinema.now, cinema.mapper.take_controls(0, 0)), cinema.mapper.panels, 0
    )
    cinema.canvas.begin()
    cinema.canvas.finish()
    apart = [(np.abs(frame - pixels(cinema.context)).max(axis=2) > 40).mean() for frame in frames]
    assert apart[0] < 0.03
    assert not np.array_equal(frames[0], frames[-1])


@pytest.mark.usefixtures("ffmpeg")
def test_a_cancelled_video_can_be_played_and_overwrites_nothing(cinema, tmp_path):
    earlier = tmp_path / "exports" / "version_1-0m00s.mp4"
    earlier.parent.mkdir()
    earlier.write_text("precious")
    cinema.export(0, 500)
    cinema.click("Export")
    cinema.run()
    assert any(text.startswith("Frame ") and " of 251" in text for text in cinema.said)
    cinema.click("Cancel")
    export = cinema.menus.page.export
    probe = ["ffprobe", "-v", "error", "-select_streams", "v", "-count_frames"]
    probe += ["-show_entries", "stream=nb_read_frames", "-of", "csv=p=0"]
    assert int(subprocess.check_output([*probe, export.sink.path])) == export.written > 2
    assert ("Cancelled" in cinema.said, earlier.read_text(), cinema.replay_player.fixed_step) == (
        True,
        "precious",
        None,
    )


def test_an_export_that_cannot_be_written_says_why(cinema, tmp_path):
    (tmp_path / "exports").write_text("a file is in the way")
    cinema.export(0, 10)
    cinema.drawing = False
    cinema.click("Export")
    assert "The export failed" in cinema.said
    cinema.click("Back")
    assert (cinema.menus.page, cinema.replay_player.fixed_step) == (None, None)


@pytest.mark.usefixtures("ffmpeg")
def test_closing_the_window_keeps_what_was_filmed(cinema, tmp_path):
    cinema.export(0, 500)
    cinema.click("Export")
    Window.close(Mock(menus=cinema.menus))
    assert [path.name for path in (tmp_path / "exports").iterdir()] == ["version_1-0m00s.mp4"]


def test_damage_stops_only_the_highlights_and_their_hidden_hud_comes_back(cinema, monkeypatch):
    monkeypatch.setattr("game.client.replay.player.highlights", Mock(side_effect=Damaged("a part is torn")))
    cinema.keys("f10")
    assert "From " in cinema.words
    cinema.press("Film")
    assert cinema.mapper.panels.hud_hidden
    cinema.click("Export")
    assert "torn" in cinema.words
    cinema.click("Back")
    assert not cinema.mapper.panels.hud_hidden
