"""Fixtures for tests that draw. tests/conftest.py offers them to every test.

Where a machine cannot draw, they skip with the reason. With CI set they fail instead.
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, nullcontext

import numpy as np
import pytest
from filelock import FileLock

from assets import ROOT
from game.core.errors import Failure

_WINDOWS = sys.platform == "win32"


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI must be able to draw: {reason}")
    pytest.skip(reason)


@pytest.fixture
def ffmpeg():
    if not (shutil.which("ffmpeg") and shutil.which("ffprobe")):
        unavailable("ffmpeg is not installed")


@pytest.fixture
def desktop(tmp_path_factory):
    """Windows has one desktop for all workers, and a new window takes the focus, so tests take turns there."""
    with FileLock(tmp_path_factory.getbasetemp().parent / "desktop.lock") if _WINDOWS else nullcontext():
        yield


@pytest.fixture
def open_context(desktop, shared_meshes):
    """A function that opens an offscreen stage, closing the one before: a process can have only one."""
    from game.view.render.context import RenderContext

    _forget_states()
    contexts = []
    if _WINDOWS:  # Wine 8.0 crashes on closing an offscreen buffer. A window with no frame can have any size too
        from panda3d.core import ConfigVariableBool

        ConfigVariableBool("undecorated").value = True

    def open_one(size=(640, 360), quality="low"):
        if contexts:
            contexts.pop().close()
        try:
            contexts.append(RenderContext(size, quality, offscreen=not _WINDOWS))
        except Failure as failure:
            unavailable(str(failure))
        return contexts[0]

    yield open_one
    for context in contexts:
        context.close()


def _forget_states():
    """Panda3D's caches keep the textures of closed stages, 80 MB of each, and few tests draw long enough to sweep."""
    from panda3d.core import RenderState, TransformState

    for kind in (RenderState, TransformState):
        kind.clear_cache()
        while kind.garbage_collect():
            pass


@pytest.fixture
def context(open_context):
    """An offscreen stage of 640x360, on `low`, with no planet."""
    return open_context()


@pytest.fixture
def display():
    with private_display() as name:
        yield name


@contextmanager
def private_display(size="1280x720"):
    """The name of a private X display, for the DISPLAY variable of child processes."""
    if not shutil.which("Xvfb"):
        unavailable("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            if not number:
                unavailable("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def pixels(context):
    """Draw a frame and return it as (height, width, 3) sRGB integers, top row first."""
    from panda3d.core import Texture

    texture = Texture()
    texture.load(context.capture())
    rows = np.frombuffer(texture.get_ram_image_as("RGB"), np.uint8)
    return rows.reshape(texture.get_y_size(), texture.get_x_size(), 3)[::-1].astype(int)


class XImage(ctypes.Structure):
    _fields_ = (("layout", ctypes.c_int * 4), ("data", ctypes.c_void_p))


def on_screen(display, x, y, width, height):
    """What the X server shows in this rectangle, as `pixels` gives it."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XDefaultRootWindow.restype = ctypes.c_ulong
    x11.XGetImage.restype = ctypes.POINTER(XImage)
    connection = ctypes.c_void_p(x11.XOpenDisplay(display.encode()))
    root, all_planes, z_pixmap = ctypes.c_ulong(x11.XDefaultRootWindow(connection)), ctypes.c_ulong(-1), 2
    image = x11.XGetImage(connection, root, x, y, width, height, all_planes, z_pixmap)
    data = ctypes.string_at(image.contents.data, width * height * 4)
    x11.XDestroyImage(image)
    x11.XCloseDisplay(connection)
    return np.frombuffer(data, np.uint8).reshape(height, width, 4)[..., 2::-1].astype(int)


def on_display(display, function, *arguments, **variables):
    """Call a test module's function in a child process, which may open a window. It returns what JSON can hold."""
    call = f"{function.__name__}(*{arguments!r})"
    code = f"import json; from {function.__module__} import {function.__name__}; print(json.dumps({call}))"
    environment = os.environ | {"DISPLAY": display} | variables
    result = subprocess.run(
        [sys.executable, "-c", code], env=environment, cwd=ROOT.parent, capture_output=True, text=True, timeout=600
    )
    if "Wonderfall needs OpenGL" in result.stderr:
        unavailable("Xvfb has no OpenGL")
    assert [line for line in result.stderr.splitlines() if "XFree86-DGA" not in line] == [], result.stderr
    return json.loads(result.stdout)
