"""How Panda3D is started, and its one window opened."""

import os
import sys

from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsPipeSelection, load_prc_file_data, unload_prc_file

from game.core.errors import Failure

_SETTINGS = """
window-title Wonderfall
gl-version 3 2
depth-bits 24
textures-power-2 none
print-pipe-types false
model-cache-dir
notify-level error
default-directnotify-level error
"""
_USES_X11 = sys.platform not in ("win32", "darwin")

_NO_DISPLAY = "There is no display to open a window on. Run this from a desktop, or use --headless."
_NO_OPENGL = "Wonderfall needs OpenGL 3.3 or later, and could not get it. Install or update the graphics driver."

load_prc_file_data("wonderfall", _SETTINGS)


class _Base(ShowBase):
    def createBaseAudioManagers(self) -> None:  # noqa: N802
        """None: `Audio` opens the sound card, and copes quietly when there is none."""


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
    base = _Base(windowType="none")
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
