"""A flat picture that is painted afresh for each frame, and drawn in one call.

Its units are those of a window 720 high, from the top left corner. Angles run clockwise, in radians.
"""

import math
from enum import IntEnum
from functools import lru_cache

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import LVecBase4f

from game.core.kernels import Array
from game.core.vec import Vec3
from game.view.effects.batch import ROW_FLOATS, Batch, Colour, square
from game.view.hud.lettering import Lettering
from game.view.hud.style import CREAM
from game.view.shaders import load_shader
from game.view.uniforms import VectorInput

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_HEIGHT = 720
_LEAST_WIDTH = 1100  # in a narrower window the width sets the scale, so that nothing overlaps
_CAPITAL_HEIGHT = 0.7  # of a font's size
_SIZES = range(6, 400)  # of letters, in pixels
_SHADOW = 0.6


class _Kind(IntEnum):
    LETTER = 0
    BOX = 1
    ARC = 2
    ARROW = 3
    VIGNETTE = 4


class Canvas:
    def __init__(self, base: ShowBase, layer: int = 0) -> None:
        self.zoom = 1.0
        self.width, self.height = float(_LEAST_WIDTH), float(_HEIGHT)
        self._base = base
        self._scale = 1.0
        self._lettering = Lettering()
        self._text_rows = lru_cache(maxsize=1024)(self._place_text)
        self._batch = Batch(base.render2d, square(), load_shader("canvas.vert", "canvas.frag"), 8192).blend(layer)
        self._batch.node.set_shader_input("atlas", self._lettering.atlas)
        self._window_size = VectorInput(self._batch.node, "window_size")

    def begin(self) -> None:
        """Follow the window's size and the camera, which must already be in place."""
        width, height = max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1)
        scale = min(self.zoom * height / _HEIGHT, width / _LEAST_WIDTH)
        if scale != self._scale or self._lettering.crowded:
            self._scale = scale
            self._lettering.forget()
            self._text_rows.cache_clear()
        self.width, self.height = width / scale, height / scale
        self._window_size.set((width, height, 0.0))
        self._projection = self._base.render.get_mat(self._base.cam) * self._base.camLens.get_projection_mat()

    def finish(self) -> None:
        self._lettering.upload()
        self._batch.flush()

    def project(self, point: Vec3) -> tuple[float, float] | None:
        """Where a point of the world appears, which may be outside the window. None if it is behind the camera."""
        x, y, _, depth = self._projection.xform(LVecBase4f(*point, 1.0))
        return ((1 + x / depth) * self.width / 2, (1 - y / depth) * self.height / 2) if depth > 0.05 else None

    def span_of(self, degrees: float) -> float:
        """How far from the centre a direction appears that is so far off the line of sight."""
        half_view = math.radians(self._base.camLens.get_vfov() / 2)
        return math.tan(math.radians(min(degrees, 80.0))) / math.tan(half_view) * self.height / 2

    def text(self, x: float, y: float, text: str, size: float, colour: Colour = CREAM, align: float = LEFT) -> float:
        """One line, with the middle of its capitals at `y`. Returns its width."""
        pixels = self._pixels(size)
        width = self._lettering.lay_out(text, pixels).width
        pen, baseline = x * self._scale - width * align, y * self._scale + pixels * _CAPITAL_HEIGHT / 2
        self._batch.extend(self._text_rows(text, pixels, round(pen), round(baseline), colour))
        return width / self._scale

    def width_of(self, text: str, size: float) -> float:
        return self._lettering.lay_out(text, self._pixels(size)).width / self._scale

    def shortened(self, text: str, size: float, width: float) -> str:
        """`text`, cut with an ellipsis if it is wider than `width`."""
        while len(text) > 1 and (actual := self.width_of(text, size)) > width:
            text = text[: min(int(len(text) * width / actual), len(text) - 2)] + "…"
        return text

    def wrapped(self, text: str, size: float, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width_of(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(self.shortened(word, size, width))
        return lines

    def box(
        self, x: float, y: float, width: float, height: float, colour: Colour, corner: float = 0.0, outline: float = 0.0
    ) -> None:
        """A rectangle from its top left corner: filled, or with `outline` only its edge."""
        if width > 0.0 and height > 0.0:
            corner = min(corner, width / 2, height / 2)
            form = (_Kind.BOX, corner * self._scale, outline * self._scale)
            self._add(x + width / 2, y + height / 2, width / 2, height / 2, colour, form)

    def line(
        self, x: float, y: float, to_x: float, to_y: float, thickness: float, colour: Colour, outline: float = 0.0
    ) -> None:
        """With round ends, which reach beyond the two points: a capsule."""
        radius, half_length = thickness / 2, math.hypot(to_x - x, to_y - y) / 2
        form = (_Kind.BOX, radius * self._scale, outline * self._scale)
        angle = math.atan2(to_y - y, to_x - x)
        self._add((x + to_x) / 2, (y + to_y) / 2, half_length + radius, radius, colour, form, angle)

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._add(x, y, radius, radius, colour, (_Kind.BOX, radius * self._scale, 0.0))

    def ring(
        self, x: float, y: float, radius: float, thickness: float, colour: Colour, share: float = 1.0, start: float = 0
    ) -> None:
        """Or a share of one, from `start`, where 0 is the top."""
        if share > 0.0:
            self._add(x, y, radius, radius, colour, (_Kind.ARC, thickness * self._scale, share), start)

    def arrow(self, x: float, y: float, size: float, angle: float, colour: Colour) -> None:
        """A triangle that points up at an angle of 0."""
        self._add(x, y, size / 2, size * 0.4, colour, (_Kind.ARROW, 0.0, 0.0), angle)

    def vignette(self, colour: Colour) -> None:
        """Tint the window towards its edges."""
        x, y = self.width / 2, self.height / 2
        self._add(x, y, x, y, colour, (_Kind.VIGNETTE, 0.0, 0.0))

    def _add(
        self,
        x: float,
        y: float,
        half_width: float,
        half_height: float,
        colour: Colour,
        form: tuple[_Kind, float, float],
        angle: float = 0.0,
    ) -> None:
        scale = self._scale
        place = x * scale, y * scale, half_width * scale, half_height * scale
        self._batch.add(*place, *colour, *form, 0.0, math.cos(angle), math.sin(angle), 0.0, 0.0)

    def _pixels(self, size: float) -> int:
        return min(max(round(size * self._scale), _SIZES.start), _SIZES.stop)

    def _place_text(self, text: str, pixels: int, pen: int, baseline: int, colour: Colour) -> Array:
        letters = self._lettering.lay_out(text, pixels).letters
        rows = np.empty((len(letters), ROW_FLOATS), np.float32)
        shadow = _SHADOW if max(colour[:3]) > 0.5 else 0.0
        rows[:] = (pen, baseline, 0, 0, *colour, _Kind.LETTER, 0, 0, shadow, 1, 0, 0, 0)
        rows[:, :4] += letters[:, :4]  # the place and the size
        rows[:, 9:11] = letters[:, 4:]  # the place in the atlas
        return rows
