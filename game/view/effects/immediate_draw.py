"""Immediate-mode drawing of unlit lines, dots and discs in the world. Effects call their `ImmediateDraw` a sketch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from game.core.kernels import Array
from game.core.vec import X_AXIS, Vec3, tangent
from game.view.effects.batch import ROW_FLOATS, Colour, Squares
from game.view.effects.instance_buffer import GLOW as GLOW
from game.view.effects.instance_buffer import PEN as PEN
from game.view.effects.instance_buffer import Brush as Brush
from game.view.render.geoms import Node
from game.view.render.shaders import VectorInput, load_shader

Point = Sequence[float]


class ImmediateDraw:
    def __init__(self, parent: Node, order: int, through_walls: bool = False) -> None:
        self.root = root = parent.attach_new_node("sketch")
        root.set_two_sided(True)
        root.set_depth_test(not through_walls)
        self._window_size = VectorInput(root, "window_size")
        self._discs = Squares(root, load_shader("disc.vert", "disc.frag"), 512).blend(order)
        self._strokes = Squares(root, load_shader("stroke.vert", "stroke.frag"), 4096).blend(order + 1)
        self.discs, self.strokes = self._discs.buffer, self._strokes.buffer  # for kernels

    @property
    def drawn(self) -> int:
        return self._strokes.additions + self._discs.additions

    def line(
        self, start: Point, end: Point, radius: float, colour: Colour, brush: Brush = PEN, taper: float = 1.0
    ) -> None:
        self._strokes.add(*start, radius, *end, radius * taper, *colour, *brush)

    def dot(self, centre: Point, radius: float, colour: Colour, brush: Brush = PEN) -> None:
        self.line(centre, centre, radius, colour, brush)

    def lines(self, starts: Array, ends: Array, radii: ArrayLike, colours: ArrayLike, brushes: ArrayLike = PEN) -> None:
        """Many at once. Each of the last three is one value for all, or one for each."""
        self._strokes.extend(stroke_rows(starts, ends, radii, colours, brushes))

    def prepared(self, rows: Array | bytes) -> None:
        """Draw lines that `stroke_rows` built earlier."""
        self._strokes.extend(rows)

    def disc(self, centre: Point, normal: Vec3, radius: float, colour: Colour, hole: float = 0.0) -> None:
        """A soft spot; with a `hole` (a fraction of the radius), a ring that is strongest at its outer edge."""
        self._discs.add(*centre, radius, *normal, hole, *colour, *tangent(X_AXIS, normal), 0.0)

    def flush(self, window_size: Sequence[int]) -> None:
        self._window_size.set((*window_size, 0.0))
        self._discs.flush()
        self._strokes.flush()


def stroke_rows(starts: Array, ends: Array, radii: ArrayLike, colours: ArrayLike, brushes: ArrayLike = PEN) -> Array:
    rows = np.empty((len(starts), ROW_FLOATS), np.float32)
    rows[:, 0:3], rows[:, 3] = starts, radii
    rows[:, 4:7], rows[:, 7] = ends, radii
    rows[:, 8:12], rows[:, 12:16] = colours, brushes
    return rows
