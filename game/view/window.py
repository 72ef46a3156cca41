"""The game's window, and how Panda3D is started for it.

window = Window((1280, 720), "high")
while not window.closed:
    window.draw(client.advance(now, window.controls()), now)
window.close()
"""

import os
import sys
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsPipeSelection, GraphicsWindow, load_prc_file_data, unload_prc_file

from game.client.controls import Controls
from game.client.frame import Frame, Status
from game.core.errors import Failure
from game.view.input.bindings import load_bindings
from game.view.input.devices import Devices
from game.view.input.hands import Hands
from game.view.input.labels import label_keys

_SETTINGS = """
window-title Wonderfall
gl-version 3 2
depth-bits 24
textures-power-2 none
audio-library-name null
print-pipe-types false
model-cache-dir
notify-level error
default-directnotify-level error
"""
_USES_X11 = sys.platform not in ("win32", "darwin")

_NO_DISPLAY = "There is no display to open a window on. Run this from a desktop, or use --headless."
_NO_OPENGL = "Wonderfall needs OpenGL 3.3 or later, and could not get it. Install or update the graphics driver."

load_prc_file_data("wonderfall", _SETTINGS)


class Window:
    def __init__(self, size: tuple[int, int], quality: str) -> None:
        from game.view.picture import Picture  # here, because the stage imports `open_window`
        from game.view.stage import Stage

        bindings = load_bindings()
        self._stage = Stage(size, quality)
        window = self._stage.base.win
        assert isinstance(window, GraphicsWindow)
        self._hands = Hands(bindings)
        self._devices = Devices(self._stage.base, window, self._hands)
        self._picture = Picture(self._stage, label_keys(bindings, window.get_keyboard_map()))

    @property
    def closed(self) -> bool:
        """The player has asked to leave. The window stays until `close`."""
        return self._hands.quit

    def controls(self) -> Controls:
        """What the player did since the last call."""
        return self._devices.take_controls()

    def draw(self, frame: Frame, now: float) -> None:
        self._hands.playing = frame.scene is not None and frame.status != Status.ENDED
        self._picture.show(frame, self._hands.panels, now)
        self._render()

    def show_progress(self, text: str, share: float) -> None:
        self._hands.playing = False
        self._picture.show_progress(text, share)
        self._render()

    def screenshot(self, path: Path | str) -> None:
        self._stage.screenshot(path)

    def close(self) -> None:
        self._devices.close()
        self._stage.close()

    def _render(self) -> None:
        self._devices.follow_focus()
        self._stage.render()


def open_window(size: tuple[int, int], offscreen: bool) -> ShowBase:
    """Panda3D, running, with one window. A process can have only one at a time."""
    if _USES_X11 and not offscreen and not os.environ.get("DISPLAY"):
        raise Failure(_NO_DISPLAY)
    silence = load_prc_file_data("silence", "notify-level fatal\nnotify-level-display fatal")
    try:
        return _open(size, offscreen)
    finally:
        unload_prc_file(silence)


def _open(size: tuple[int, int], offscreen: bool) -> ShowBase:
    module = "p3headlessgl" if _USES_X11 and offscreen else "pandagl"
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    if pipe is None:
        raise Failure(_NO_OPENGL)
    if not pipe.is_valid():
        raise Failure(_NO_OPENGL if offscreen else _NO_DISPLAY)
    base = ShowBase(windowType="none")
    base.notify.setWarning(False)
    base.pipe = pipe
    base.windowType = "offscreen" if offscreen else "onscreen"
    base.open_main_window(pipe=pipe, size=size, requireWindow=False)
    if base.win is None or _shader_version(base) < (3, 30):
        base.destroy()
        raise Failure(_NO_OPENGL)
    base.disable_mouse()
    return base


def _shader_version(base: ShowBase) -> tuple[int, int]:
    driver = base.win.get_gsg()
    return driver.get_driver_shader_version_major(), driver.get_driver_shader_version_minor()
