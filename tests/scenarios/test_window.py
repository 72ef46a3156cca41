"""A person at the real game: run_client.py and its own server, on a private X display, worked with xdotool."""

import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager

import numpy as np
import pytest
from panda3d.core import Filename, PNMImage, Texture

from tests.support.programs import command
from tests.support.screen import on_screen, unavailable

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses X11")

WIDTH, HEIGHT = 640, 360
FIRST_START_SECONDS = 600  # it may have to compile, on a busy machine
HALF_TURN = 2000  # counts of the mouse
HEALTH_BAR = np.s_[341:344, 60:150]
AMMUNITION_BAR = np.s_[347:349, 555:626]
SCENERY = np.s_[45:140, 460:630]  # clear of the HUD and of the dummies
TIMER = np.s_[8:30, 295:345]
PLAY, RESUME, ONWARD = (
    np.s_[120:132, 120:160],
    np.s_[144:156, 240:280],
    np.s_[322:332, 322:330],
)  # bare parts of buttons


class Person:
    """Sees the screen and uses the keyboard and the mouse; knows nothing else of the game."""

    def __init__(self, display, game):
        self.display, self.game = display, game

    def do(self, command):
        subprocess.run(["xdotool", *command.split()], env=os.environ | {"DISPLAY": self.display}, check=True)

    def click(self, place):
        self.do(f"mousemove {320 + place[1].start} {180 + place[0].start} click 1")

    def look(self):
        """The middle of the 1280x720 screen, where the window opens."""
        return on_screen(self.display, 320, 180, WIDTH, HEIGHT)

    def wait_until(self, what, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition(picture := self.look()):
            if self.game.poll() is not None:
                complaint = self.game.stderr.read()
                if "needs OpenGL" in complaint:
                    unavailable("Xvfb has no OpenGL")
                pytest.fail(f"The game ended before {what}: {complaint}")
            assert time.monotonic() < deadline, f"Waited in vain until {what}"
            time.sleep(0.05)
        return picture

    def wait_for_stillness(self):
        views = []

        def is_still(picture):
            views.append(picture)
            return len(views) > 10 and change(views[-10], picture) < 0.01

        return self.wait_until("the view came to rest", is_still)


def shows_full_health(picture):
    return np.abs(picture[HEALTH_BAR] - (0x7F, 0xF0, 0xA8)).max() < 8


def lit(button):
    return lambda picture: np.abs(picture[button] - (0xFF, 0xD0, 0x60)).max() < 8


def ammunition(picture):
    return (picture[AMMUNITION_BAR].max(axis=0).min(axis=1) > 215).mean()


def change(before, after):
    """The share of the scenery that looks different."""
    return (np.abs(before[SCENERY] - after[SCENERY]).max(axis=2) > 24).mean()


def read_picture(path):
    texture = Texture()
    assert texture.load(PNMImage(Filename.from_os_specific(str(path))))
    return np.frombuffer(texture.get_ram_image_as("RGB"), np.uint8).reshape(HEIGHT, WIDTH, 3)[::-1].astype(int)


@contextmanager
def playing(display, folder, *flags):
    """A person at the game, which must end cleanly and in silence when they are done."""
    if not shutil.which("xdotool"):
        unavailable("xdotool is not installed")
    arguments = command("run_client.py", folder, "--quality=low", f"--size={WIDTH}x{HEIGHT}", *flags)
    with subprocess.Popen(arguments, env=os.environ | {"DISPLAY": display}, stderr=subprocess.PIPE, text=True) as game:
        try:
            yield Person(display, game)
            game.terminate()
            _, complaints = game.communicate(timeout=60)
        finally:
            game.kill()
    assert (game.returncode, [line for line in complaints.splitlines() if "XFree86-DGA" not in line]) == (0, [])


def test_a_person_shoots_walks_and_turns_full_circle(display, tmp_path):
    report, screenshot = tmp_path / "report.json", tmp_path / "last.png"
    with playing(display, tmp_path, "--range", "--report", report, "--screenshot", screenshot) as person:
        person.wait_until("play began", shows_full_health, FIRST_START_SECONDS)
        start = person.wait_for_stillness()

        person.do("click 1")
        person.wait_until("a burst had left the magazine", lambda picture: 0.8 < ammunition(picture) < 0.92)

        person.do("keydown s")  # away from the dummies, which would jostle it
        person.wait_until("the scenery had moved", lambda picture: change(start, picture) > 0.1)
        person.do("keyup s")
        ahead = person.wait_for_stillness()

        person.do(f"mousemove_relative {HALF_TURN} 0")
        behind = person.wait_until("the view had turned", lambda picture: change(ahead, picture) > 0.2)
        person.do(f"mousemove_relative {HALF_TURN} 0")
        person.wait_until("it had come full circle", lambda picture: change(ahead, picture) < 0.03)

    measured, last = json.loads(report.read_text()), read_picture(screenshot)
    assert measured["shots"] == 3
    assert measured["distance_m"] > 0.5
    assert shows_full_health(last)
    assert change(ahead, last) < 0.03 < 0.2 < change(behind, last)
    assert len(np.unique(last.reshape(-1, 3) // 8, axis=0)) > 100  # not a blank window


def test_from_the_title_screen_through_a_round_to_the_next_planet(display, tmp_path):
    report = tmp_path / "report.json"
    # Drawn in software and at full rate, this round would take two cores for a minute.
    (tmp_path / "settings.toml").write_text("render_scale = 0.4\nframe_cap = 20\n")
    with playing(display, tmp_path, "--round-seconds=30", "--report", report) as person:

        def timer_moves(picture):
            time.sleep(2.0)
            return np.abs(person.look()[TIMER] - picture[TIMER]).max() > 60

        person.wait_until("the title showed", lit(PLAY), FIRST_START_SECONDS)
        person.click(PLAY)
        person.wait_until("the choices showed", lambda picture: not lit(PLAY)(picture))
        person.do("key Return")  # Start
        person.wait_until("play began", shows_full_health, FIRST_START_SECONDS)

        person.do("click 1")
        person.wait_until("the timer ran", timer_moves)
        person.do("key Escape")
        person.wait_until("the menu opened", lit(RESUME))
        person.wait_until("the timer stood still", lambda picture: not timer_moves(picture), 15)
        person.do("key Return")
        person.wait_until("the menu closed", lambda picture: not lit(RESUME)(picture))

        def shoots_until_the_results(picture):
            if shows_full_health(picture):
                person.do("click 1")
            return lit(ONWARD)(picture)

        sheet = person.wait_until("the results showed", shoots_until_the_results, 120)
        time.sleep(1.0)  # they ignore the fight's last presses
        person.do("key Return Return Return Return")  # the shop, the star map, a vote, ready
        person.wait_until(
            "the menu went", lambda picture: change(sheet, picture) > 0.5, 25
        )  # unready, it takes minutes
        person.wait_until("the next planet was reached", shows_full_health)

    assert json.loads(report.read_text())["shots"] > 0
    remembered = tomllib.loads((tmp_path / "settings.toml").read_text("utf-8"))
    assert ("fire" in remembered["hints_obeyed"], remembered.keys() & {"quality", "window_size"}) == (True, set())
