"""Fixtures for tests that draw. tests/conftest.py offers them to every test.

Where a machine cannot draw, they skip with the reason. With CI set they fail instead.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest

from game.core.errors import Failure


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI must be able to draw: {reason}")
    pytest.skip(reason)


@pytest.fixture
def open_stage():
    """A function that opens an offscreen stage, closing the one before: a process can have only one."""
    from game.view.stage import Stage  # here, so that tests which do not draw never load Panda3D

    stages = []

    def open_one(size=(640, 360), quality="low"):
        if stages:
            stages.pop().close()
        try:
            stages.append(Stage(size, quality, offscreen=True))
        except Failure as failure:
            unavailable(str(failure))
        return stages[0]

    yield open_one
    for stage in stages:
        stage.close()


@pytest.fixture
def stage(open_stage):
    """An offscreen stage of 640x360, on `low`, with no planet."""
    return open_stage()


@pytest.fixture
def display():
    with private_display() as name:
        yield name


@contextmanager
def private_display():
    """The name of a private 1280x720 X display, for the DISPLAY variable of child processes."""
    if not shutil.which("Xvfb"):
        unavailable("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            if not number:
                unavailable("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def pixels(stage):
    """Draw a frame and return it as (height, width, 3) sRGB integers, top row first."""
    stage.render()
    texture = stage.base.win.get_screenshot()
    rows = np.frombuffer(texture.get_ram_image_as("RGB"), np.uint8)
    return rows.reshape(texture.get_y_size(), texture.get_x_size(), 3)[::-1].astype(int)
