"""An offscreen copy of the window without the menus, so that an export can show its progress and not record it."""

from typing import cast

import numpy as np
from panda3d.core import BitMask32, Camera, GraphicsOutput, NodePath, PandaNode, Texture

from game.core.errors import Failure
from game.core.kernels import Array
from game.view.hud.drawing.canvas import Canvas

_CAPTURE_MASK = BitMask32.bit(20)


class CaptureTarget:
    def __init__(self, window: GraphicsOutput, menus: Canvas) -> None:
        self.size = window.get_x_size(), window.get_y_size()
        self._texture, self._cameras = Texture("export"), list["NodePath[PandaNode]"]()
        self._buffer = window.make_texture_buffer("export", *self.size, self._texture, to_ram=True)
        if self._buffer is None:
            raise Failure("The graphics driver has no buffer to export from.")
        self._buffer.set_clear_color(window.get_clear_color())
        menus.hide_from(_CAPTURE_MASK)
        for region in window.get_active_display_regions():
            if not region.camera.is_empty():
                copy = self._buffer.make_display_region(region.dimensions)
                copy.sort = region.sort
                copy.set_clear_depth_active(region.get_clear_depth_active())
                copy.camera = self._copy_camera(region.camera)

    def pixels(self) -> Array:
        """The last rendered frame: (height, width, 3) bytes of RGB, the top row first."""
        width, height = self._texture.get_x_size(), self._texture.get_y_size()
        rows = np.frombuffer(self._texture.get_ram_image_as("RGB"), np.uint8)  # type: ignore[call-overload]
        return cast(Array, rows.reshape(height, width, 3)[self.size[1] - 1 :: -1, : self.size[0]])

    def close(self) -> None:
        self._buffer.get_engine().remove_window(self._buffer)
        for camera in self._cameras:
            camera.remove_node()

    def _copy_camera(self, camera: "NodePath[PandaNode]") -> "NodePath[PandaNode]":
        twin = cast(Camera, camera.node().make_copy())  # it shares the lens
        twin.camera_mask = _CAPTURE_MASK
        self._cameras.append(camera.get_parent().attach_new_node(twin))
        return self._cameras[-1]
