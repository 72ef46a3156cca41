"""An immediate-mode 2D canvas. Its shapes are rebuilt each frame, and drawn in one instanced call.

Its units are those of a window 720 high, from the top left corner. Angles run clockwise, in radians.
Building shapes in Python is expensive, so whatever seldom changes goes through `stamp` or `keep`, which cache them.
"""

import math
import struct
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVarTuple

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import BitMask32, Geom, LMatrix4f

from game.core.arrays import smoothsteps
from game.core.shapes import lathe
from game.core.vec import Vec3
from game.view.effects.batch import ROW_FLOATS, Batch, Colour, Squares
from game.view.hud.drawing.font_atlas import FontAtlas
from game.view.hud.drawing.style import CREAM
from game.view.render.display import picture_size
from game.view.render.geoms import make_geom
from game.view.render.shaders import VectorInput, load_shader

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
NEAREST = 0.05  # the near plane of `project`, in metres

_HEIGHT = 720
_LEAST_WIDTH = 1100  # in a narrower window the width sets the scale, so that nothing overlaps
_CAPITAL_HEIGHT = 0.7  # of a font's size
_SIZES = range(6, 400)  # of letters, in pixels
_SHADOW = 0.6
_ROW = struct.Struct(f"{ROW_FLOATS}f")
_OFFSET = struct.Struct("3f")  # of a row: how many pixels it is moved right and down, and its opacity
_NO_OFFSET = _OFFSET.pack(0.0, 0.0, 1.0)
_OPACITY = 7  # its column in a row

Args = TypeVarTuple("Args")
Painter = Callable[["Canvas", float, float, *Args], object]

_LETTER, _BOX, _ARC, _ARROW = range(4)  # the shapes, as canvas.frag knows them
_Form = tuple[int, float, float]  # the shape, and its two parameters for the shader


class Canvas:
    def __init__(self, base: ShowBase, layer: int = 0) -> None:
        self.zoom = 1.0
        self.width, self.height = float(_LEAST_WIDTH), float(_HEIGHT)
        self.base = base
        self._scale = 1.0
        self._font_atlas = FontAtlas()
        self._lines = lru_cache(maxsize=1024)(self._lay_out_line)
        self._stamps = lru_cache(maxsize=1024)(lambda draw, *args: self._record(draw, 0.0, 0.0, *args))
        self._kept: dict[object, tuple[object, bytes, list[Colour]]] = {}  # by painter: its key, rows and vignettes
        self._vignettes: list[Colour] = []
        self._rows: list[bytes] = []
        self._offsets: list[bytes] = []
        self._batch = Squares(base.render2d, load_shader("canvas.vert", "canvas.frag"), 8192).blend(layer)
        self._batch.node.set_shader_input("atlas", self._font_atlas.atlas)
        self._tints = Batch(base.render2d, _vignette(), load_shader("vignette.vert", "glow.frag"), 4, 4)
        self._tints.blend(layer - 2)
        self._window_size = VectorInput(self._batch.node, "window_size")
        self._sizes = 0, 0, 0.0
        self._projection: LMatrix4f | None = None

    def begin(self) -> None:
        """Follow the window's size. The camera must be in place before the first call of `project`."""
        sizes = *picture_size(self.base), self.zoom
        if sizes != self._sizes or self._font_atlas.crowded:
            width, height, _ = self._sizes = sizes
            self._scale = min(self.zoom * height / _HEIGHT, width / _LEAST_WIDTH)
            self.width, self.height = width / self._scale, height / self._scale
            self._window_size.set((width, height, 0.0))
            self.forget()
        self._projection = None

    def hide_from(self, cameras: BitMask32) -> None:
        for batch in (self._batch, self._tints):
            batch.node.hide(cameras)

    def close(self) -> None:
        for batch in (self._batch, self._tints):
            batch.node.remove_node()

    def forget(self) -> None:
        """Clear the font atlas and every cache."""
        self._font_atlas.forget()
        self._lines.cache_clear()
        self._stamps.cache_clear()
        self._kept.clear()

    def finish(self) -> None:
        self._font_atlas.upload()
        self._batch.extend(self._take_rows())
        self._batch.flush()
        while self._vignettes:
            self._tints.add(*self._vignettes.pop(0))
        self._tints.flush()

    @property
    def drawn(self) -> int:
        return len(self._rows) + len(self._vignettes)

    def stamp(self, draw: "Painter[*Args]", x: float, y: float, *args: *Args, opacity: float = 1.0) -> None:
        """Draw `draw(canvas, x, y, *args)` at the nearest pixel. It is cached, so it must depend only on `args`."""
        self._place(self._stamps(draw, *args), round(x * self._scale), round(y * self._scale), opacity)

    def snapped(self, x: float, y: float) -> tuple[float, float]:
        """The position rounded to a whole pixel, as `stamp` rounds it."""
        return round(x * self._scale) / self._scale, round(y * self._scale) / self._scale

    def keep(self, key: object, draw: Callable[["Canvas", *Args], object], *args: *Args) -> None:
        """Draw `draw(canvas, *args)`, reusing its last output while `key` stays the same."""
        kept = self._kept.get(draw)
        if kept is None or kept[0] != key:
            first = len(self._vignettes)
            kept = self._kept[draw] = key, self._record(draw, *args), self._vignettes[first:]
        else:
            self._vignettes += kept[2]
        self._place(kept[1], 0, 0, 1.0)

    @property
    def projection(self) -> LMatrix4f:
        """From the world to clip space."""
        if self._projection is None:
            self._projection = self.base.render.get_mat(self.base.cam) * self.base.camLens.get_projection_mat()
        return self._projection

    def project(self, point: Vec3) -> tuple[float, float] | None:
        """Where a point of the world appears, which may be outside the window. None if it is behind the camera."""
        x, y, _, depth = self.projection.xform((*point, 1.0))
        return ((1 + x / depth) * self.width / 2, (1 - y / depth) * self.height / 2) if depth > NEAREST else None

    def span_of(self, degrees: float) -> float:
        """The distance from the window's centre of a direction that is `degrees` off the line of sight."""
        half_view = math.radians(self.base.camLens.get_vfov() / 2)
        return math.tan(math.radians(min(degrees, 80.0))) / math.tan(half_view) * self.height / 2

    def text(self, x: float, y: float, text: str, size: float, colour: Colour = CREAM, align: float = LEFT) -> float:
        """One line, with the middle of its capitals at `y`. Returns its width."""
        scale, (red, green, blue, opacity) = self._scale, colour
        rows, width, drop = self._lines(text, size, red, green, blue)
        self._place(rows, round(x * scale - width * align), round(y * scale + drop), opacity)
        return width / scale

    def width_of(self, text: str, size: float) -> float:
        return self._font_atlas.lay_out(text, self._pixels(size)).width / self._scale

    def fitted(self, text: str, size: float, width: float) -> float:
        """The largest size, up to `size`, at which `text` is no wider than `width`. A number must not be cut."""
        return min(size, math.floor(size * width / max(self.width_of(text, size), 1.0)))

    def shortened(self, text: str, size: float, width: float) -> str:
        """`text`, cut with an ellipsis if it is wider than `width`."""
        while len(text) > 1 and (actual := self.width_of(text, size)) > width:
            text = text[: min(int(len(text) * max(width, 0) / actual), len(text) - 2)] + "…"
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
            form = (_BOX, corner * self._scale, outline * self._scale)
            self._add(x + width / 2, y + height / 2, width / 2, height / 2, colour, form)

    def line(
        self, x: float, y: float, to_x: float, to_y: float, thickness: float, colour: Colour, outline: float = 0.0
    ) -> None:
        """A capsule: its round ends reach beyond the two points."""
        radius, half_length = thickness / 2, math.hypot(to_x - x, to_y - y) / 2
        form = (_BOX, radius * self._scale, outline * self._scale)
        angle = math.atan2(to_y - y, to_x - x)
        self._add((x + to_x) / 2, (y + to_y) / 2, half_length + radius, radius, colour, form, angle)

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._add(x, y, radius, radius, colour, (_BOX, radius * self._scale, 0.0))

    def ring(
        self, x: float, y: float, radius: float, width: float, colour: Colour, fraction: float = 1.0, start: float = 0
    ) -> None:
        """A ring, or an arc of `fraction` of one from the angle `start`, where 0 is the top."""
        if fraction > 0.0:
            self._add(x, y, radius, radius, colour, (_ARC, width * self._scale, fraction), start)

    def arrow(self, x: float, y: float, size: float, angle: float, colour: Colour) -> None:
        """A triangle that points up at an angle of 0."""
        self._add(x, y, size / 2, size * 0.4, colour, (_ARROW, 0.0, 0.0), angle)

    def vignette(self, colour: Colour) -> None:
        """Tint the window towards its edges, under all else."""
        self._vignettes.append(colour)

    def _add(
        self, x: float, y: float, half_width: float, half_height: float, colour: Colour, form: _Form, angle: float = 0.0
    ) -> None:
        scale = self._scale
        place = x * scale, y * scale, half_width * scale, half_height * scale
        self._rows.append(_ROW.pack(*place, *colour, *form, 0.0, math.cos(angle), math.sin(angle), 0.0, 0.0))
        self._offsets.append(_NO_OFFSET)

    def _place(self, rows: bytes, right: int, down: int, opacity: float) -> None:
        self._rows.append(rows)
        self._offsets.append(_OFFSET.pack(right, down, opacity) * (len(rows) // _ROW.size))

    def _take_rows(self) -> bytes:
        data, offsets = b"".join(self._rows), b"".join(self._offsets)
        self._rows, self._offsets = [], []
        if offsets == _NO_OFFSET * (len(data) // _ROW.size):
            return data
        rows = np.frombuffer(bytearray(data), np.float32).reshape(-1, ROW_FLOATS)
        moves = np.frombuffer(offsets, np.float32).reshape(len(rows), -1)
        rows[:, 0] += moves[:, 0]
        rows[:, 1] += moves[:, 1]
        rows[:, _OPACITY] *= moves[:, 2]
        return rows.tobytes()

    def _record(self, draw: Callable[..., object], *args: object) -> bytes:
        around, self._rows, self._offsets = (self._rows, self._offsets), [], []
        draw(self, *args)
        rows = self._take_rows()
        self._rows, self._offsets = around
        return rows

    def _pixels(self, size: float) -> int:
        return min(max(round(size * self._scale), _SIZES.start), _SIZES.stop)

    def _lay_out_line(self, text: str, size: float, red: float, green: float, blue: float) -> tuple[bytes, int, float]:
        """Returns the text's rows at the origin, its width, and its baseline's drop below its middle, in pixels."""
        pixels = self._pixels(size)
        letters, width = self._font_atlas.lay_out(text, pixels)
        rows = np.empty((len(letters), ROW_FLOATS), np.float32)
        shadow = _SHADOW if max(red, green, blue) > 0.5 else 0.0
        rows[:] = (0, 0, 0, 0, red, green, blue, 1, _LETTER, 0, 0, shadow, 1, 0, 0, 0)
        rows[:, :4] = letters[:, :4]  # the place and the size
        rows[:, 9:11] = letters[:, 4:]  # the place in the atlas
        return rows.tobytes(), width, pixels * _CAPITAL_HEIGHT / 2


def _vignette() -> Geom:
    radii = np.linspace(1.45, 0.75, 6)
    profile = list(zip(radii, smoothsteps(radii, 0.75, 1.45), strict=True))
    return make_geom(vertex=lathe(profile, 24).corners.reshape(-1, 3))
