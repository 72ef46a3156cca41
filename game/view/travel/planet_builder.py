"""Builds the next planet's geometry ahead: on another thread, and then a buffer a frame into the GPU."""

from collections import deque

from panda3d.core import GeomVertexData, NodePath

from game.client.surroundings import sites_of
from game.planet.planet import Planet
from game.view.breaking.crust_map import plates_of
from game.view.render.context import RenderContext
from game.view.render.geoms import BUILDERS
from game.view.world.static_geometry import StaticGeometry

_BYTES_A_FRAME = 2**21  # or one buffer, if that is larger


class PlanetBuilder:
    def __init__(self, context: RenderContext, planet: Planet) -> None:
        self.planet, self._context = planet, context
        self._building = BUILDERS.submit(self._build)
        self.is_done = False

    @property
    def geometry(self) -> StaticGeometry:
        """It waits for the thread, if need be."""
        return self._building.result()[0]

    def step(self) -> bool:
        """Call it once a frame, to upload a little more. Returns whether all is done."""
        if not self._building.done():
            return False
        _, buffers = self._building.result()
        self.is_done, uploaded = not buffers, 0
        while buffers and uploaded < _BYTES_A_FRAME:
            buffer = buffers.popleft().modify_array(0)  # only here: while it is held, other threads cannot read it
            # It goes as the next frame begins. `prepare_scene` would upload a converted copy, which is never drawn.
            buffer.prepare(self._context.base.win.get_gsg().get_prepared_objects())
            uploaded += buffer.data_size_bytes
        return self.is_done

    def _build(self) -> tuple[StaticGeometry, deque[GeomVertexData]]:
        geometry = StaticGeometry(NodePath("unseen"), self.planet, self._context.quality)
        sites_of(self.planet), plates_of(self.planet)
        for path in geometry.root.find_all_matches("**/+GeomNode;+s"):
            path.node().get_bounds()  # or the first frame to draw it would work them out
        return geometry, deque(geometry.vertex_buffers)
