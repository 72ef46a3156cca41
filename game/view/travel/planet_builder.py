"""Builds the next planet's geometry ahead: on another thread, and then a buffer a frame into the GPU."""

from collections import deque
from collections.abc import Iterator
from typing import cast

from panda3d.core import GeomNode, NodePath

from game.planet.planet import Planet
from game.view.render.context import RenderContext
from game.view.render.geoms import BUILDERS, Node
from game.view.world.static_geometry import StaticGeometry

_BYTES_A_FRAME = 2**21  # or one buffer, if that is larger


class PlanetBuilder:
    def __init__(self, context: RenderContext, planet: Planet) -> None:
        self.planet, self._context = planet, context
        self._building = BUILDERS.submit(self._build)

    @property
    def geometry(self) -> StaticGeometry:
        """It waits for the thread, if need be."""
        return self._building.result()[0]

    def step(self) -> bool:
        """Call it once a frame, to upload a little more. Returns whether all is done."""
        if not self._building.done():
            return False
        _, parts = self._building.result()
        if not parts:
            return True
        uploaded = 0
        while parts and uploaded < _BYTES_A_FRAME:
            part, size = parts.popleft()
            part.prepare_scene(self._context.base.win.get_gsg())  # it is uploaded as the next frame begins
            uploaded += size
        return False

    def _build(self) -> tuple[StaticGeometry, deque[tuple[Node, int]]]:
        geometry = StaticGeometry(NodePath("unseen"), self.planet, self._context.quality)
        return geometry, deque(_parts_of(geometry.root))


def _parts_of(root: Node) -> Iterator[tuple[Node, int]]:
    """The nodes that bring new vertex buffers, with the bytes of those. Many nodes share one buffer."""
    seen: set[int] = set()
    for path in root.find_all_matches("**/+GeomNode;+s"):
        node = cast(GeomNode, path.node())
        node.get_bounds()  # or the first frame to draw it would work them out
        buffers = [buffer for geom in node.get_geoms() for buffer in geom.get_vertex_data().get_arrays()]
        sizes = {buffer.this: buffer.data_size_bytes for buffer in buffers}  # type: ignore[attr-defined]
        if new := sizes.keys() - seen:
            seen |= new
            yield path, sum(sizes[address] for address in new)
