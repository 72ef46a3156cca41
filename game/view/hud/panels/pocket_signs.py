"""The billiard moon's pockets on the map. Twins share a number, so that a player can see where a drop would end."""

from collections.abc import Iterator

import numpy as np

from game.client.frame import Scene
from game.core.arrays import dots
from game.core.vec import Vec3, vec
from game.planet.planet import Planet
from game.sim.surface_sites import pocket_mouths
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import NIGHT, colour_of

_BRASS = colour_of(0xE8B050)
_NUMBERED_FROM = 8.0  # a smaller sign has no room for its number


class PocketSigns:
    def __init__(self) -> None:
        self._planet: Planet | None = None
        self._pockets: list[tuple[Vec3, int, list[int]]] = []  # with the pair's number and its plates

    def open_pockets(self, scene: Scene) -> Iterator[tuple[Vec3, int]]:
        """Those that still lead to their twins, each with its number."""
        if scene.planet is not self._planet:
            self._planet, self._pockets = scene.planet, _paired(scene.planet)
        for mouth, number, plates in self._pockets:
            if scene.planet.collision.states["goes"][plates].min() > scene.planet_tick:
                yield mouth, number


def pocket_sign(canvas: Canvas, x: float, y: float, radius: float, number: int) -> None:
    canvas.dot(x, y, radius, NIGHT)
    canvas.ring(x, y, radius, 1.5, _BRASS)
    if radius >= _NUMBERED_FROM:
        canvas.text(x, y, str(number), 13, _BRASS, CENTRE)


def _paired(planet: Planet) -> list[tuple[Vec3, int, list[int]]]:
    mouths, plates = pocket_mouths(planet)
    if not len(mouths):
        return []
    twins = dots(mouths[:, np.newaxis], mouths).argmin(axis=1)
    _, pairs = np.unique(np.minimum(twins, np.arange(len(twins))), return_inverse=True)
    rows = zip(mouths.tolist(), pairs.tolist(), np.stack([plates, plates[twins]], axis=1).tolist(), strict=True)
    return [(vec(mouth), pair + 1, both) for mouth, pair, both in rows]
