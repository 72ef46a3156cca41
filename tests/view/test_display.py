"""The real window on a private X display. Each lives in a child process, which calls a function of this file."""

import os
import sys
from pathlib import Path

import pytest
from panda3d.core import ConfigVariableBool

from game.view.hud.canvas import Canvas
from game.view.stage import Stage
from game.view.window import Window, open_settings
from tests.support.screen import on_display, on_screen, pixels

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses X11")

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


def shown_in_the_middle():
    return on_screen(os.environ["DISPLAY"], 640, 360, 1, 1)[0, 0].tolist()


def paint_three_colours(quality):
    stage = Stage((320, 180), quality)
    canvas, seen = Canvas(stage.base), []
    for colour in (RED, GREEN, BLUE, RED):
        canvas.begin()
        canvas.box(0, 0, canvas.width, canvas.height, (*(channel / 255 for channel in colour), 1.0))
        canvas.finish()
        if colour == BLUE:
            seen.append(pixels(stage)[90, 160].tolist())
        else:
            stage.render()
        stage.base.win.get_keyboard_map()  # a round trip, so that the X server has dealt with the swap
        seen.append(shown_in_the_middle())
    return seen


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_frame_is_on_the_screen_when_render_returns_also_round_a_screenshot(display, quality):
    assert on_display(display, paint_three_colours, quality) == [RED, GREEN, BLUE, BLUE, RED]


def open_and_note_vsync(folder):
    from game.view import display

    seen, open_for_real = [], display._open

    def noting(*arguments):
        seen.extend([ConfigVariableBool("sync-video").value, os.environ.get("vblank_mode")])  # noqa: SIM112
        return open_for_real(*arguments)

    display._open = noting
    Window(open_settings(Path(folder, "settings.toml"))).close()
    return seen


@pytest.mark.parametrize(("line", "expected"), [("", [True, None]), ("vsync = false", [False, "0"])])
def test_vsync_is_set_before_the_driver_is_loaded(display, tmp_path, line, expected):
    (tmp_path / "settings.toml").write_text(f'quality = "low"\n{line}')
    assert on_display(display, open_and_note_vsync, str(tmp_path)) == expected
