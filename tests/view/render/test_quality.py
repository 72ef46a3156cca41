"""The choice of a preset, on a manual clock."""

import itertools
import threading
from types import SimpleNamespace

import pytest

from game.client.app import main_loop
from game.client.frame import Frame, FrameStatus
from game.client.prediction.controls import Controls
from game.client.settings.preferences import Preferences
from game.view.render.quality import choose_quality


class Computer:
    """Each preset has the milliseconds of its frames, of which the last repeats. None is an interruption."""

    def __init__(self, **frames):
        self.frames, self.now, self.tried = frames, 0.0, []

    def set_up(self, name):
        self.tried.append(name)
        self.now += 5.0  # building the scenery must not count
        if name not in self.frames:
            return None
        costs = itertools.chain(self.frames[name], itertools.repeat(self.frames[name][-1]))

        def draw():
            cost = next(costs)
            self.now += (cost or 0) / 1000
            return cost is not None

        return draw

    def choose(self):
        return choose_quality(self.set_up, lambda: self.now)


@pytest.mark.parametrize(
    ("frames", "expected"),
    [
        pytest.param({"medium": [1], "high": [2]}, "high", id="a fast GPU"),
        pytest.param({"medium": [6], "high": [13]}, "medium", id="an integrated GPU"),
        pytest.param({"medium": [11], "high": [25]}, "low", id="a slow GPU"),
        pytest.param({"medium": [3000, 800, 300, 2], "high": [900, 4]}, "high", id="shaders compile"),
        pytest.param({"medium": [2], "high": [14] * 25 + [5]}, "high", id="the GPU wakes slowly"),
        pytest.param({"medium": [3, 40] * 20, "high": [5, 40] * 20}, "high", id="another program interferes"),
        pytest.param({"medium": [1, 1, 30]}, "low", id="a few frames are fast by luck"),
        pytest.param({"medium": [2]}, "medium", id="the driver refuses high"),
        pytest.param({}, "low", id="the driver refuses all buffers"),
        pytest.param({"medium": [2], "high": [50, None]}, None, id="the window is minimised"),
    ],
)
def test_the_best_preset_that_is_fast_enough_is_chosen(frames, expected):
    assert Computer(**frames).choose() == expected


def test_a_slow_computer_is_not_kept_waiting():
    computer = Computer(medium=[100], high=[400])
    assert (computer.choose(), computer.tried) == ("low", ["medium"])
    assert computer.now - 5.0 < 0.7


@pytest.mark.parametrize(("destination", "fitted_before"), [("a server", [2]), (None, [2, 3, 4])])
def test_it_is_measured_after_the_kernels_have_loaded_and_never_in_a_game(monkeypatch, destination, fitted_before):
    frames, fitted, stop = [], [], threading.Event()
    loader = SimpleNamespace(done=False)

    def draw(frame, _now):
        frames.append(frame)
        loader.done = len(frames) >= 2
        if len(frames) == 5:
            stop.set()

    app = SimpleNamespace(loader=loader, destination=destination, ending="", preferences=Preferences())
    app.compiling, app.advance = lambda: None, lambda *_: Frame(FrameStatus.LOADING, "")
    screen = SimpleNamespace(closed=False, idle=False, controls=Controls, draw=draw)
    screen.fit_quality = lambda: fitted.append(len(frames))
    monkeypatch.setattr(main_loop.time, "sleep", lambda _: None)
    main_loop.run(app, screen, stop, None, lingers=True)
    assert fitted == fitted_before
