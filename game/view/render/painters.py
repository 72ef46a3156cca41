"""Most of what the view can draw is absent at any moment, and merely looking for it is most of its cost."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from game.client.frame import Scene


class Surface(Protocol):
    @property
    def drawn(self) -> int:
        """A number that rises whenever something is drawn in this frame."""


S = TypeVar("S", bound=Surface)


class Painters(Generic[S]):
    """A full frame calls them all. A light frame calls only those that drew something in the last full one."""

    def __init__(self, *painters: Callable[[S, Scene, float], object]) -> None:
        self._all, self._active = painters, list(painters)

    def draw(self, surface: S, scene: Scene, now: float) -> None:
        if scene.is_light:
            for paint in self._active:
                paint(surface, scene, now)
            return
        self._active, drawn = [], surface.drawn
        for paint in self._all:
            paint(surface, scene, now)
            before, drawn = drawn, surface.drawn
            if drawn != before:
                self._active.append(paint)
