"""The real window on a private X display. Each lives in a child process, which calls a function of this file."""

import os
import sys

import pytest

from game.view.hud.canvas import Canvas
from game.view.stage import Stage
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
