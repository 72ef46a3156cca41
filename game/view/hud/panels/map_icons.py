"""Places the map's icons so that none lies on another. One that has to move is tied to its true place by a line."""

import math
from collections.abc import Callable

from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, Colour, faded

Point = tuple[float, float]
_Box = tuple[float, float, float, float]  # the middle, and half of the width and height

_TURNS = [side * step * math.pi / 6 for step in range(7) for side in (1, -1)][1:-1]  # the least first
_NAME_SIZE = 13


class MapIcons:
    """Add the icons in order of importance: those that come first keep their places."""

    def __init__(self, canvas: Canvas, middle: Point, radius: float) -> None:
        self.placed: list[tuple[float, float, float]] = []  # the middle and the radius of each
        self._canvas, self._middle, self._radius = canvas, middle, radius
        self._painters: list[Callable[[float, float], object]] = []
        self._names: list[tuple[int, str, Colour]] = []

    def add(
        self, point: Point, radius: float, paint: Callable[[float, float], object], is_minor: bool = False
    ) -> Point | None:
        """Returns where it goes. A minor icon is left out if there is no room right beside its place."""
        spot = self._free_spot(point, radius, 1 if is_minor else 6)
        if spot is not None:
            if math.dist(spot, point) > radius:
                self._canvas.line(*point, *spot, 1.2, faded(CREAM, 0.7))
            self.placed.append((*spot, radius))
            self._painters.append(paint)
        return spot

    def name_last(self, name: str, colour: Colour) -> None:
        self._names.append((len(self.placed) - 1, name, colour))

    def draw(self) -> None:
        canvas, taken = self._canvas, [(x, y, radius, radius) for x, y, radius in self.placed]
        for (x, y, _), paint in zip(self.placed, self._painters, strict=True):
            paint(x, y)
        for index, whole, colour in self._names:
            (x, y, radius), name = self.placed[index], canvas.shortened(whole, _NAME_SIZE, 110)
            half, rise = canvas.width_of(name, _NAME_SIZE) / 2 + 2, radius + 9
            spots = (x, y - rise), (x, y + rise), (x + radius + half + 1, y), (x - radius - half - 1, y)
            for box in ((*spot, half, 8.0) for spot in spots):
                if not any(_overlap(box, other) for other in taken):
                    taken.append(box)
                    canvas.text(box[0], box[1], name, _NAME_SIZE, colour, CENTRE)
                    break

    def _free_spot(self, point: Point, radius: float, rings: int) -> Point | None:
        """The search goes round the icon that is in the way, from the nearest side, so a moving icon slides past."""
        blocker = self._blocker(point, radius)
        if blocker is None:
            return point
        x, y, other_radius = blocker
        away = math.atan2(point[1] - y, point[0] - x)
        for ring in range(rings):
            reach = other_radius + radius * (1 + ring) + 0.1
            for turn in _TURNS:
                spot = x + reach * math.cos(away + turn), y + reach * math.sin(away + turn)
                if math.dist(spot, self._middle) <= self._radius and not self._blocker(spot, radius):
                    return spot
        return None

    def _blocker(self, point: Point, radius: float) -> tuple[float, float, float] | None:
        x, y = point
        for icon in self.placed:
            if math.hypot(icon[0] - x, icon[1] - y) < icon[2] + radius:
                return icon
        return None


def _overlap(one: _Box, other: _Box) -> bool:
    return abs(one[0] - other[0]) < one[2] + other[2] and abs(one[1] - other[1]) < one[3] + other[3]
