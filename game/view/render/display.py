"""Starts Panda3D, and opens and resizes its one window."""

import ctypes
import os
import sys
from typing import cast

from direct.showbase.ShowBase import ShowBase
from panda3d import core as p3d

from game.core.errors import Failure
from game.view.render.desktop import USES_X11, primary_monitor

# NVIDIA's and Intel's drivers give exactly the version that is asked for, where Mesa gives its newest.
# With vfs-case-sensitive, Panda3D on Windows finds no file on a network share, or whose path differs in letter case.
_SETTINGS = """
window-title Wonderfall
gl-version 3 3
depth-bits 24
textures-power-2 none
transform-cache false
want-render2dp false
print-pipe-types false
model-cache-dir
vfs-case-sensitive false
notify-level error
default-directnotify-level error
"""

_NO_DISPLAY = "There is no display to open a window on. Run this from a desktop, or use --headless."
_NO_OPENGL = "Wonderfall needs OpenGL 3.3 or later, and could not get it. Install or update the graphics driver."

p3d.load_prc_file_data("wonderfall", _SETTINGS)
# Panda3D would take its own folder for a list of folders, and find no plug-in if that name holds a separator.
p3d.get_plugin_path().prepend_directory(p3d.Filename(p3d.ExecutionEnvironment.get_dtool_name()).get_dirname())
_VSYNC = p3d.ConfigVariableBool("sync-video")


class _Base(ShowBase):
    film_size: tuple[int, int] | None = None

    def adjustWindowAspectRatio(self, aspectRatio: float) -> None:  # noqa: N802, N803
        """Do nothing: `RenderContext` sets the lens itself."""

    def createBaseAudioManagers(self) -> None:  # noqa: N802
        """Do nothing: `Audio` opens the sound card, and copes quietly when there is none."""


class Display:
    """The window's size, and whether it fills the screen."""

    def __init__(self, window: p3d.GraphicsWindow) -> None:
        self.window = window
        self.desktop = window.pipe.get_display_width(), window.pipe.get_display_height()
        self._monitor = primary_monitor(window.pipe)
        self.suitable_size = self._monitor.window_size
        self.vsync = _VSYNC.value  # as the window was opened
        driver = window.get_gsg()
        self.gpu = f"{driver.driver_vendor}, {driver.driver_renderer}, OpenGL {driver.driver_version}"

    @property
    def minimised(self) -> bool:
        if sys.platform == "win32":  # there Panda3D notices only if the window was the active one
            handle = self.window.get_window_handle()
            if handle and ctypes.windll.user32.IsIconic(ctypes.c_void_p(handle.get_int_handle())):
                return True
        return bool(self.window.get_properties().minimized)

    def fits(self, size: tuple[int, int]) -> bool:
        return not all(self.desktop) or (size[0] <= self.desktop[0] and size[1] <= self.desktop[1])

    def shrunk(self, size: tuple[int, int]) -> tuple[int, int]:
        return min(size[0], self.desktop[0]), min(size[1], self.desktop[1])

    def request(self, fullscreen: bool, size: tuple[int, int]) -> None:
        """The desktop answers later, and may refuse."""
        if not self.shows(fullscreen, size):
            wanted = p3d.WindowProperties(fullscreen=fullscreen, size=self.desktop if fullscreen else size)
            if not fullscreen:
                wanted.set_origin(*self._monitor.origin_of(size))
            self.window.request_properties(wanted)

    def shows(self, fullscreen: bool, size: tuple[int, int]) -> bool:
        actual = self.window.get_properties()
        return actual.fullscreen == fullscreen and (fullscreen or (actual.get_x_size(), actual.get_y_size()) == size)


class SceneBaseline:
    """Records Panda3D's nodes, buffers and display regions, so that `restore` can remove those added later."""

    def __init__(self, base: ShowBase) -> None:
        self._base = base
        self._nodes = [*base.render.children, *base.render2d.children]
        self._outputs = list(base.graphics_engine.get_windows())
        self._regions = list(base.win.get_display_regions())

    def restore(self) -> None:
        base = self._base
        base.graphics_engine.open_windows()  # a buffer that has not been drawn yet is not listed until then
        for node in [*base.render.children, *base.render2d.children]:
            if node not in self._nodes:
                node.remove_node()
        for output in base.graphics_engine.get_windows():
            if output not in self._outputs:
                base.graphics_engine.remove_window(output)
        for region in base.win.get_display_regions():
            if region not in self._regions:
                base.win.remove_display_region(region)


def picture_size(base: ShowBase) -> tuple[int, int]:
    """What the lens, the filters and the HUD are laid out for: the window's size, or a film's while one is made."""
    return cast(_Base, base).film_size or (base.win.get_x_size() or 1, base.win.get_y_size() or 1)


def set_picture_size(base: ShowBase, film_size: tuple[int, int] | None) -> None:
    """None goes back to the window's."""
    cast(_Base, base).film_size = film_size


def set_vsync(on: bool) -> None:
    """Call it before the window opens: on every system, Panda3D tells the driver only then."""
    _VSYNC.value = on
    if USES_X11 and not on:
        # Panda3D knows only GLX_SGI_swap_control, which refuses an interval of 0. Mesa and NVIDIA read these.
        # The last stops Mesa from remarking on the first.
        for name, value in (("vblank_mode", "0"), ("__GL_SYNC_TO_VBLANK", "0"), ("MESA_DEBUG", "silent")):
            os.environ.setdefault(name, value)


def open_window(size: tuple[int, int] | None, offscreen: bool) -> ShowBase:
    """Start Panda3D with a window, sized for the monitor if `size` is None. A process can have only one."""
    if USES_X11 and not offscreen and not os.environ.get("DISPLAY"):
        raise Failure(_NO_DISPLAY)
    silence = p3d.load_prc_file_data("silence", "notify-level fatal\nnotify-level-display fatal")
    try:
        return _open(size, offscreen)
    finally:
        p3d.unload_prc_file(silence)


def _open(size: tuple[int, int] | None, offscreen: bool) -> ShowBase:
    module = "p3headlessgl" if USES_X11 and offscreen else "pandagl"
    pipe = p3d.GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    if pipe is None:
        raise Failure(_NO_OPENGL)
    if not pipe.is_valid():
        raise Failure(_NO_OPENGL if offscreen else _NO_DISPLAY)
    base = _Base(windowType="none")
    base.notify.setWarning(False)
    base.pipe = pipe
    base.windowType = "offscreen" if offscreen else "onscreen"
    properties = p3d.WindowProperties.get_default()
    if not offscreen:
        monitor = primary_monitor(pipe)
        size = size or monitor.window_size
        properties.set_origin(*monitor.origin_of(size))
    base.open_main_window(props=properties, pipe=pipe, size=size, requireWindow=False)
    driver = base.win and base.win.get_gsg()
    if not driver or (driver.driver_shader_version_major, driver.driver_shader_version_minor) < (3, 30):
        base.destroy()
        raise Failure(_NO_OPENGL)
    # Otherwise a finished frame is shown only when the next is drawn. The swap also comes before Panda3D reads the
    # window's events, so input does not grow stale during the wait for vsync.
    base.graphics_engine.auto_flip = True
    base.disable_mouse()
    base.win.set_clear_color_active(False)  # the sky covers whatever nothing else does
    base.render2d.node().remove_all_children()  # some twenty empty nodes for DirectGui, which each frame would visit
    base.camera2d.reparent_to(base.render2d)
    return base
